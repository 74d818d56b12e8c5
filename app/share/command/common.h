/* common.h - what `whirl share` and `whirl join` have in common. */
#ifndef WH_SHARE_COMMAND_COMMON_H
#define WH_SHARE_COMMAND_COMMON_H

#include "cli/command.h"
#include "share/session.h"

typedef struct {
    const char *listen, *name, *delay, *cartoon, *scenario, *root;
    wh_words include;
    bool keep_notes, allow_moving;
} wh_sharing_flags;

#define WH_SHARING_FLAG(member, argument, help)                                      \
    {                                                                                \
#member, argument, help, WH_FLAG_TEXT, offsetof(wh_sharing_flags, member), 0 \
    }

#define WH_SHARING_FLAGS                                                                          \
    WH_SHARING_FLAG(name, "NAME", "what the others see you as (default: $USER)"),                 \
        WH_SHARING_FLAG(delay, "MS",                                                              \
                        "how late others' movements are played (default: as the network needs)"), \
        WH_SHARING_FLAG(cartoon, "LEVEL",                                                         \
                        "effects on what others move: off, subtle or full (subtle)"),             \
        WH_SHARING_FLAG(scenario, "FILE", "open no window, but do this in real time")

/* Takes part, in a window or by a scenario. `settings` has its `hosts` and `invitation`. A joiner
 * with no `world` is sent the host's. */
int wh_take_part(const wh_invocation *invocation, const char *world, wh_session_settings *settings);

#endif

/* join.c - `whirl join`: takes part in a world that someone else hosts. */
#include "share/command/common.h"

static const wh_flag flags[] = {WH_SHARING_FLAGS, {0}};

static int run(const wh_invocation *invocation)
{
    wh_session_settings settings = {.hosts = false};
    wh_reason reason;
    if (!wh_invitation_read(&settings.invitation, invocation->operands.items[0], &reason))
        return wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
    return wh_take_part(invocation,
                        invocation->operands.count > 1 ? invocation->operands.items[1] : NULL,
                        &settings);
}

const wh_command wh_join_command = {
    .name = "join",
    .operands = "INVITATION [WORLD]",
    .summary = "join a shared world, which its host sends unless you name a copy",
    .least_operands = 1,
    .most_operands = 2,
    .flags = flags,
    .defaults = &(const wh_sharing_flags){0},
    .settings_size = sizeof(wh_sharing_flags),
    .run = run,
};

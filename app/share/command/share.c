/* share.c - `whirl share`: hosts a world for others to join. */
#include "share/command/common.h"

static const wh_flag flags[] = {
    WH_SHARING_FLAG(listen, "ADDRESS",
                    "where to listen, with :PORT to choose that too (127.0.0.1)"),
    WH_SHARING_FLAG(root, "DIR", "the folder whose files may be sent (the world's own)"),
    {"include", "GLOB", "also send files that a Script names only as it runs; may be repeated",
     WH_FLAG_REPEATED, offsetof(wh_sharing_flags, include), 0},
    {"keep-notes", NULL, "keep the pinned notes as review notes, in WORLD.notes/", WH_FLAG_SWITCH,
     offsetof(wh_sharing_flags, keep_notes), 0},
    {"allow-moving", NULL, "let joiners move the parts that have no sensor", WH_FLAG_SWITCH,
     offsetof(wh_sharing_flags, allow_moving), 0},
    WH_SHARING_FLAGS,
    {0},
};

static int run(const wh_invocation *invocation)
{
    const char *address = ((const wh_sharing_flags *)invocation->settings)->listen;
    wh_session_settings settings = {.hosts = true};
    wh_reason reason;
    if (!wh_invitation_read_address(&settings.invitation, wh_slice_of(address), &reason))
        return wh_complain(WH_EXIT_UNUSABLE, "--listen: %s", reason.text);
    return wh_take_part(invocation, invocation->operands.items[0], &settings);
}

const wh_command wh_share_command = {
    .name = "share",
    .operands = "WORLD",
    .summary = "host a world for others, and print their invitation",
    .least_operands = 1,
    .most_operands = 1,
    .flags = flags,
    .defaults = &(const wh_sharing_flags){.listen = "127.0.0.1"},
    .settings_size = sizeof(wh_sharing_flags),
    .run = run,
};

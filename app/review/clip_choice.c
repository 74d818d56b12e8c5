/* clip_choice.c - see clip_choice.h. */
#include "review/clip_choice.h"

bool wh_has_clip(whirl_world *world, const char *clip)
{
    const char *name;
    for (size_t i = 0; *clip && (name = whirl_world_clip(world, i, NULL)); i++)
        if (strcmp(name, clip) == 0)
            return true;
    return !*clip;
}

static bool is_pose(const char *name, double seconds)
{
    const double shortest_motion = 0.5;
    return seconds < shortest_motion || wh_slice_holds_like(wh_slice_of(name), "pose");
}

const char *wh_opening_clip(whirl_world *world)
{
    const char *name, *longest = "";
    double seconds, most = 0;
    if (!wh_scope_meta(wh_world_scope(world->core), WH_META_IMPORTED) ||
        !whirl_world_clip(world, 1, NULL))
        return "";
    for (size_t i = 0; (name = whirl_world_clip(world, i, &seconds)); i++) {
        if (!is_pose(name, seconds))
            return name;
        longest = seconds > most ? name : longest;
        most = fmax(most, seconds);
    }
    return longest;
}

bool wh_timeline_open_clip(wh_timeline *timeline, whirl_world *world, const char *clip, bool *found)
{
    *found = !*clip || whirl_world_play_clip(world, clip) == WHIRL_OK;
    if (!wh_timeline_open(timeline, world))
        return false;
    if (*found)
        return true;
    /* The clips of Inlines are only there after frame 0, which is then run again. */
    *found = whirl_world_play_clip(world, clip) == WHIRL_OK;
    if (*found)
        wh_timeline_close(timeline);
    return !*found || wh_timeline_open(timeline, world);
}

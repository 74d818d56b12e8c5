/* share.c - hands a host or a joiner, as the first byte says, any messages between its frames. With
 * WHIRL_FUZZ_SEEDS it first writes seeds into that folder. */
#include <sodium.h>
#include <stdio.h>

#include "fuzz/fuzz.h"
#include "review/joint.h"
#include "share/recorded_session.h"

/* These four read no message, and would bring most of the program with them. */
wh_joint wh_joint_at(wh_world *world, const wh_pick *pick)
{
    (void)world;
    return (wh_joint){.place = pick->place, .name = "Part"};
}

void wh_offer_follow(wh_offer *offer, const wh_world *world)
{
    (void)offer, (void)world;
}

bool wh_offer_withholds(wh_offer *offer, const wh_node *node)
{
    (void)offer, (void)node;
    return false;
}

void wh_offer_free(wh_offer *offer)
{
    wh_manifest_free(&offer->manifest);
    free(offer->world_url);
}

static void write_seed(const char *folder, int side, wh_slice opening, wh_slice rest)
{
    static unsigned number;
    char path[4096];
    snprintf(path, sizeof path, "%s/%u", folder, number++);
    FILE *file = fopen(path, "wb");
    if (!file)
        abort();
    fputc(side, file);
    fwrite(opening.chars, 1, opening.length, file);
    fwrite(rest.chars, 1, rest.length, file);
    fclose(file);
}

/* The whole of it; and the first frames, in which it joins, with each later one. */
static void write_seeds(const char *folder, int side, wh_slice recording)
{
    enum { OPENING_FRAMES = 2 };
    const uint8_t *bytes = (const uint8_t *)recording.chars;
    wh_slice opening = {recording.chars, 0};
    write_seed(folder, side, opening, recording);
    for (size_t at = 0, from = 0, frames = 0; at < recording.length;) {
        if (bytes[at++] != RECORD_STEP) {
            at += 2 + (bytes[at] | (size_t)bytes[at + 1] << 8);
            continue;
        }
        if (++frames <= OPENING_FRAMES)
            opening.length = at;
        else
            write_seed(folder, side, opening, (wh_slice){recording.chars + from, at - from});
        from = at;
    }
}

static void set_up(void)
{
    const char *folder = getenv("WHIRL_FUZZ_SEEDS");
    /* No run may leave a file for the next. */
    if (setenv("XDG_CACHE_HOME", "/dev/null", 1) != 0 || sodium_init() < 0)
        abort();
    if (!folder)
        return;
    session_side sides[2];
    wh_buffer recordings[2] = {0};
    if (!session_side_open(&sides[0], 0) || !session_side_open(&sides[1], 1))
        abort();
    record_session(sides, recordings);
    for (int side = 0; side < 2; side++) {
        write_seeds(folder, side, wh_buffer_slice(&recordings[side]));
        wh_buffer_free(&recordings[side]);
        session_side_close(&sides[side]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* So that what waits in a buffer is played. */
    static const char long_steps[] = {RECORD_KINDS, RECORD_KINDS, RECORD_STEP};
    static bool is_set_up;
    if (!is_set_up)
        set_up();
    is_set_up = true;
    session_side side;
    if (size == 0)
        return 0;
    if (!session_side_open(&side, data[0] % 2))
        abort();
    session_side_play(&side, (wh_slice){(const char *)data + 1, size - 1});
    session_side_play(&side, (wh_slice){long_steps, sizeof long_steps});
    wh_flat_scene_refresh(side.world->core, wh_world_camera(side.world->core));
    session_side_close(&side);
    return 0;
}

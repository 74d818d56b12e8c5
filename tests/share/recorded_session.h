/* recorded_session.h - a short session in one process that sends every kind of message. It makes
 * the fuzzer's seeds, and is what the sweep of failed allocations runs. It asserts nothing itself.
 */
#ifndef WH_TESTS_SHARE_RECORDED_SESSION_H
#define WH_TESTS_SHARE_RECORDED_SESSION_H

#include "api/internal.h"
#include "share/host.h"
#include "share/joiner.h"

/* A recording is what one side is handed, in order: a byte for each of these, and after a message's
 * byte, two for its length and then the message. */
enum { RECORD_STEP, RECORD_UNRELIABLE, RECORD_RELIABLE, RECORD_KINDS };
enum { JOINER_SIDE, HOST_SIDE };

/* One side, which must not move while it is open. */
typedef struct {
    whirl_world *world;
    wh_host *host;
    wh_joiner *joiner;
    wh_offer offer;
    wh_download download;
    wh_share_callbacks callbacks;
    double wall;
    bool has_hung_up;
    wh_buffer sent; /* a recording, with no steps */
} session_side;

/* Loads the world, and runs frame 0. Close it even after a failure. */
bool session_side_open(session_side *self, int side);
/* Plays a recording, whatever it holds. */
void session_side_play(session_side *self, wh_slice recording);
void session_side_close(session_side *self);

/* Called with true before each call into a side, and with false after it. May be NULL. */
extern void (*around_side)(int side, bool begins);

/* Runs the session between two open sides, and appends what each was handed. */
void record_session(session_side sides[2], wh_buffer recordings[2]);

#endif

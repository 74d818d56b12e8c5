/* player.h - drives a world through a scenario, on the virtual clock.
 *
 * wh_play() does it all. A tool that wants only the actions, or its own way to run a frame, opens
 * a player and hands it the instructions one by one. Whatever goes wrong lands in the outcome. */
#ifndef WH_SCENARIO_PLAY_PLAYER_H
#define WH_SCENARIO_PLAY_PLAYER_H

#include "scenario/outcome.h"
#include "scenario/play/event_log.h"
#include "scenario/scenario.h"

/* How far a scenario has come, for whoever has to report its crash. */
typedef struct {
    uint32_t line;
    uint64_t frame;
    FILE *journal; /* may be NULL; what is flushed to it outlasts a crash */
} wh_play_position;

typedef struct {
    whirl_options world; /* its limits and leave to use the network; the player sets the rest */
    bool update;         /* write pictures and traces instead of comparing them */
    bool checks_numbers; /* even if the scenario has no expect-finite */
    bool hears_errors;   /* `log` reports the errors of the world, so the player need not */
    bool keeps_to_root;  /* these two are as in a wh_invocation */
    const char *root;
    /* `position` and the callbacks may be NULL. `step` runs a frame in place of
     * whirl_world_step(). */
    volatile wh_play_position *position;
    whirl_status (*step)(void *user, whirl_world *world, double now);
    void (*log)(void *user, const whirl_message *message);
    /* In a shared world. `share` does an action that needs one, with the pointer at that position.
     */
    size_t (*people)(void *user);
    bool (*share)(void *user, const wh_instruction *action, const double *pointer,
                  wh_reason *reason);
    bool (*has_heard)(void *user, const char *text);
    void *user;
} wh_play_options;

/* It must not move while it is open. */
typedef struct {
    const wh_scenario *scenario;
    wh_play_options options;
    wh_outcome *outcome;
    const wh_instruction *doing;
    whirl_world *world;
    bool is_loaded;
    wh_event_log event_log; /* its `moment` is the current frame */
    double pointer[2];
    wh_buffer prints, warnings, links;
    wh_map errors; /* the text of each that the world has had */
    size_t errors_reported;
    whirl_renderer *renderer; /* made for the first picture */
    const uint8_t *pixels;    /* of the current frame, once it has been drawn */
} wh_player;

/* Loads the world and runs frame 0. Close the player even after a failure. */
bool wh_player_open(wh_player *player, const wh_scenario *scenario, const wh_play_options *options,
                    wh_outcome *outcome);
/* False if the scenario cannot go on. It can after an expectation that does not hold. */
bool wh_player_do(wh_player *player, const wh_instruction *instruction);
/* Makes the meshes that no picture has needed, since they too may pass a limit. */
void wh_player_finish(wh_player *player);
void wh_player_close(wh_player *player);

/* Plays all of a scenario, which must have an expectation. */
void wh_play(const wh_scenario *scenario, const wh_play_options *options, wh_outcome *outcome);

/* ---- For the player's own files ---- */

bool wh_player_step(wh_player *player, uint64_t frames);
/* Adds a problem with the current instruction, frame and time; the text is indented below them.
 * Returns it as wh_add_problem() does. */
wh_problem *wh_player_fail(wh_player *player, wh_verdict verdict, const char *format, ...)
    WH_PRINTF(3, 4);

bool wh_act(wh_player *player, const wh_instruction *action);
void wh_expect(wh_player *player, const wh_instruction *expectation);
void wh_expect_pixel(wh_player *player, const wh_instruction *expectation);
void wh_expect_image(wh_player *player, const wh_instruction *expectation);
void wh_expect_trace(wh_player *player, const wh_instruction *expectation);

#endif

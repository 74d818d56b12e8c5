/* command.h - what the files of `whirl bounce` share: its flags, what they ask for, and its report.
 */
#ifndef WH_BOUNCE_COMMAND_COMMAND_H
#define WH_BOUNCE_COMMAND_COMMAND_H

#include "bounce/saved_throw.h"
#include "cli/arguments.h"

typedef struct {
    const char *body, *output, *root, *velocity, *spin, *gravity;
    double seconds, mass, restitution, friction, rolling, drag;
    bool planar, json, edit;
    const char *land, *rest, *end_rotation, *end_up, *end_velocity, *end_spin;
    wh_words hits, throughs;
    const char *free, *cheat, *share;
    double most_noticeability, spread, time_limit;
    long family, jobs;
} wh_bounce_settings;

typedef struct {
    wh_physics_scene physics;
    wh_body_placement placement;
    wh_throw_problem problem; /* of `physics`, so the job must not move */
    wh_family_plan family;
} wh_bounce_job;

/* `job` starts zeroed, and is freed even after a failure. `world` has run its frame 0. */
bool wh_bounce_job_read(wh_bounce_job *job, wh_world *world, const wh_bounce_settings *settings,
                        wh_reason *reason);
void wh_bounce_job_free(wh_bounce_job *job);

/* The command line's settings, filled in from what the world has saved and then from the defaults.
 * Start it zeroed. */
typedef struct {
    wh_bounce_settings settings;
    wh_reason place; /* where in the world the saved throw is; empty if none is used */
    bool changed;    /* a flag overrides something that was saved */
    uint64_t seed;
    wh_saved_throw saved;
    wh_arguments saved_arguments;
} wh_bounce_request;

/* `world` has not run yet. Free the request even after a failure. */
bool wh_bounce_request_read(wh_bounce_request *request, wh_world *world,
                            const wh_invocation *invocation, wh_reason *reason);
/* Adds to the job what no flag holds, and makes the zeroed `attempt` the saved throw, if there is
 * one. Sets `stands` if that needs no solving. */
bool wh_bounce_request_resume(const wh_bounce_request *request, wh_bounce_job *job,
                              wh_attempt *attempt, bool *stands, wh_reason *reason);
void wh_bounce_request_free(wh_bounce_request *request);

/* Prints the attempts, and complains of each that missed. Returns the exit status. */
int wh_bounce_report(wh_world *world, const wh_bounce_job *job, const wh_bounce_settings *settings,
                     const wh_attempt *attempts);
/* Warns if the attempt will be noticed, and tries for `seconds` at most what would help. */
void wh_bounce_warn(const wh_bounce_job *job, const wh_attempt *attempt, double seconds);

#endif

/* command.h - what the files of `whirl bounce` share: its flags, what they ask for, and its report.
 */
#ifndef WH_BOUNCE_COMMAND_COMMAND_H
#define WH_BOUNCE_COMMAND_COMMAND_H

#include "bounce/family.h"
#include "cli/command.h"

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

/* Prints the attempts, and complains of each that missed. Returns the exit status. */
int wh_bounce_report(wh_world *world, const wh_bounce_job *job, const wh_bounce_settings *settings,
                     const wh_attempt *attempts);
/* Warns if the attempt will be noticed, and tries for `seconds` at most what would help. */
void wh_bounce_warn(const wh_bounce_job *job, const wh_attempt *attempt, double seconds);

#endif

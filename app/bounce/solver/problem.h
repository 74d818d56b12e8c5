/* problem.h - a throw as the animator asks for it, and how hard to look for it. */
#ifndef WH_BOUNCE_SOLVER_PROBLEM_H
#define WH_BOUNCE_SOLVER_PROBLEM_H

#include "bounce/solver/goal.h"

/* What the solver may change. */
enum {
    WH_CHEAT_IMPULSES = 1 << 0,
    WH_CHEAT_RESTITUTION = 1 << 1,
    WH_CHEAT_FLIGHT = 1 << 2,
    WH_FREE_POSITION = 1 << 3,
    WH_FREE_VELOCITY = 1 << 4,
    WH_FREE_SPIN = 1 << 5
};

typedef struct {
    wh_physics_scene *physics;
    wh_body_state start; /* as the animator gave it */
    wh_goals goals;
    unsigned freedom;
    double most_noticeability; /* INFINITY for no limit */
    uint64_t seed;
    /* The most rounds of search among other sequences of collisions; 0 only refines, as during a
     * drag. */
    int searches;
    size_t threads;    /* 0 for one on each processor; the result is the same */
    double time_limit; /* if above 0: the seconds after which it settles for the best so far */
    /* May be NULL. Called during a search, on the caller's thread; false ends it. */
    bool (*progress)(void *user, double fraction);
    /* May be NULL. Asked after each trial, on any thread; true settles for the best so far. */
    bool (*should_stop)(void *user);
    void *user;
} wh_throw_problem;

enum { WH_USUAL_SEARCHES = 12 };

#endif

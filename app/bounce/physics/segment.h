/* segment.h - the motion from one collision to just after the next, or to the end of the time. */
#ifndef WH_BOUNCE_PHYSICS_SEGMENT_H
#define WH_BOUNCE_PHYSICS_SEGMENT_H

#include "bounce/physics/obstacles.h"

/* The ways in which one segment may depart from physics. Each is a share of what is natural. */
enum {
    WH_NUDGE_PUSH = 0,  /* 3: an extra impulse, against the collision's own */
    WH_NUDGE_TWIST = 3, /* 3: an extra angular impulse, against that impulse */
    WH_NUDGE_RESTITUTION = 6,
    WH_NUDGE_GRAVITY = 7, /* 3: in its flight */
    WH_NUDGE_DRAG = 10,   /* in its flight: a share of speed in a second */
    WH_NUDGE_SIZE = 11
};

typedef struct {
    double of[WH_NUDGE_SIZE];
} wh_nudge;

typedef struct {
    wh_body_state start, end;
    wh_body_state arrival;         /* just before the collision */
    bool collides;                 /* it ends in a collision, and `end` is just after that */
    bool slides;                   /* for some time it slides, rolls or rests */
    wh_obstacle_triangle triangle; /* what it collides with */
    wh_contact_point touch;
    wh_vec3 impulse, extra_impulse;
    size_t first_arc, arc_count;
} wh_path_segment;

typedef struct {
    wh_contact_point touch;
    const wh_obstacle_triangle *triangle;
} wh_near_contact;

/* Scratch memory for segments, and the arcs that they leave. Start it zeroed, but for `physics`. */
typedef struct {
    wh_physics_scene *physics;
    WH_LIST(wh_arc) arcs;
    wh_obstacle_triangles near;
    WH_LIST(wh_near_contact) contacts;
    WH_LIST(const wh_obstacle_triangle *) undecided;
    uint64_t work; /* grows about as processor time does, but alike on every run */
    bool out_of_memory;
} wh_segment_scratch;

void wh_segment_scratch_free(wh_segment_scratch *scratch);

/* What comes next, after a stretch of flight or of sliding. */
typedef enum { WH_TIME_IS_UP, WH_COLLIDES, WH_SLIDES, WH_FLIES } wh_segment_end;

void wh_segment_scratch_add_arc(wh_segment_scratch *scratch, const wh_body_state *start,
                                wh_air air);
/* Sets `scratch->near` to the triangles that the body could reach by moving `travel`. */
void wh_segment_scratch_find_near(wh_segment_scratch *scratch, const wh_body_state *state,
                                  double travel);
/* Sets `scratch->contacts` to those with the near triangles, but for some whose gap is above
 * `reach`, or that lie behind the plane of another contact. */
void wh_segment_scratch_find_contacts(wh_segment_scratch *scratch, const wh_body_state *state,
                                      double reach);

#endif

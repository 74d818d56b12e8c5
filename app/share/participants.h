/* participants.h - the people in a shared world: their names, and where each stands and points. */
#ifndef WH_SHARE_PARTICIPANTS_H
#define WH_SHARE_PARTICIPANTS_H

#include "runtime/world.h"
#include "share/net/jitter_buffer.h"
#include "share/net/wire.h"
#include "share/protocol.h"

enum { WH_LONGEST_NAME = 32 /* characters */ };

typedef struct {
    whirl_pose pose;
    bool points;
    wh_vec3 pointer; /* in world coordinates */
    float height;    /* of the eyes of one who walks; else 0 */
} wh_presence;

static inline wh_vec3 wh_eye_of(const whirl_pose *pose)
{
    return (wh_vec3){pose->position[0], pose->position[1], pose->position[2]};
}

static inline wh_quat wh_facing_of(const whirl_pose *pose)
{
    const double *turn = pose->orientation;
    return wh_quat_about((wh_vec3){turn[0], turn[1], turn[2]}, turn[3]);
}

typedef struct {
    bool here;
    bool placed; /* `presence` is known */
    char name[4 * WH_LONGEST_NAME + 1];
    wh_presence presence;
    double moved_at;         /* when that last changed, on the clock given with it */
    float placed_height;     /* its presence's, when that was last played */
    double walked;           /* how far, along the ground */
    double vigour, paced_at; /* of its stride, from 0 when it stands to 1; and when that was */
    wh_sample_buffer buffer;
} wh_person;

typedef struct {
    wh_person people[WH_PERSON_IDS];
    uint8_t me; /* 0 until a joiner is let in */
    size_t count;
    uint64_t revision;          /* changes with all that is shown of the others */
    double looked_at[2], reach; /* this user's pointer when last seen, and how far it reached */
    uint64_t looked_in;         /* the world's revision then */
} wh_participants;

/* The name is made one short line of printable text. */
void wh_participants_add(wh_participants *participants, unsigned id, wh_slice name);
void wh_participants_remove(wh_participants *participants, unsigned id);
void wh_participants_free(wh_participants *participants);

/* Takes this user's presence from the world. */
void wh_participants_look(wh_participants *participants, wh_world *world, double now);
/* Moves a person to where they were at `time` on their sender's clock. */
void wh_participants_play(wh_participants *participants, unsigned id, double time, double now);

void wh_put_presence(wh_buffer *out, const wh_presence *presence);
/* Adds it to a person's buffer, if it is well formed and they are here. */
void wh_get_presence(wh_wire *wire, wh_person *person, double time);

#endif

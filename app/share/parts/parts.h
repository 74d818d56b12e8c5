/* parts.h - the parts that people have picked up, and where each is shown.
 *
 * A part is displaced in the flat scene alone: no field changes, and no event is sent. The host and
 * the joiner each fill this table by their own rules, in their own parts.c. */
#ifndef WH_SHARE_PARTS_PARTS_H
#define WH_SHARE_PARTS_PARTS_H

#include "runtime/cartoon/mover.h"
#include "share/parts/part_path.h"

enum { WH_MOST_PARTS = 4096 };

#define WH_MOVING_IS_OFF "the host has not allowed moving parts"

/* In the coordinates of the part's parent. It is turned about the pivot, and then shifted; a zeroed
 * one is in its place. */
typedef struct {
    double turn[4]; /* axis and angle */
    wh_vec3 shift, pivot;
} wh_displacement;

typedef enum { WH_PICK_UP, WH_CARRY, WH_PUT_DOWN, WH_PUT_BACK, WH_PUT_ALL_BACK } wh_part_verb;

typedef struct {
    wh_part_verb verb;
    uint32_t grab; /* its maker's count of what it has picked up */
    wh_part_path path;
    wh_displacement displacement;
} wh_part_request;

typedef struct {
    wh_part_path path;
    uint32_t place; /* 0 while the world has none */
    wh_displacement displacement;
    bool is_stale;          /* the flat scene has yet to hear of that */
    uint8_t holder, person; /* as the host has it; and who moved it last */
    uint32_t grab;
    bool is_own; /* this user moves it, or on a joiner, the host has yet to answer that */
    wh_sample_buffer buffer;
    wh_mover cartoon;
    wh_vec3 last_shift;
    /* The host's. */
    bool is_due, was_held; /* to be sent reliably; and in the last frame */
    double put_down_at;    /* on its holder's clock; infinite until then */
    /* What the host has, on a joiner; on the host, where it is put down. */
    wh_displacement settled;
} wh_part;

/* Set `node_ids`; the rest starts as zero. It must not move while it is open. */
typedef struct {
    wh_node_ids *node_ids;
    WH_LIST(wh_part) list;
    wh_indices by_place; /* an index of the list plus one */
    uint64_t layout;
    bool are_movable; /* by joiners; the host always may */
} wh_parts;

/* False if memory ran out. */
WH_MUST_CHECK bool wh_parts_open(wh_parts *parts);
void wh_parts_close(wh_parts *parts);

/* These give a part that moves when another is added, or NULL. */
wh_part *wh_parts_find(const wh_parts *parts, const wh_part_path *path);
wh_part *wh_part_at(const wh_parts *parts, uint32_t place);
wh_part *wh_parts_add(wh_parts *parts, const wh_part_path *path, wh_reason *reason);

void wh_part_move(wh_part *part, const wh_displacement *to, unsigned person);
bool wh_is_displaced(const wh_displacement *displacement);
/* From the coordinates of a place's parent to the world, with the assemblies above it as moved. */
wh_affine wh_shown_parent_of(const wh_parts *parts, uint32_t place);
/* After each frame: brings the flat scene and the cartoon effects up to date. */
void wh_parts_show(wh_parts *parts, unsigned me);

/* For the part's jitter buffer. False if it is full, or memory ran out. */
bool wh_part_add_sample(wh_part *part, const wh_displacement *displacement, double time,
                        bool continues);
/* As wh_sample_buffer_play(). */
bool wh_part_play(wh_part *part, double time, double heard, wh_displacement *shown);

void wh_put_displacement(wh_buffer *out, const wh_displacement *displacement);
void wh_get_displacement(wh_wire *wire, wh_displacement *displacement);

#endif

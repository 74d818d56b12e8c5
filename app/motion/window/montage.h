/* montage.h - the pieces on the browser's timeline and what is done to them, which is all that
 * undo restores, and the statements that say the same. */
#ifndef WH_MOTION_WINDOW_MONTAGE_H
#define WH_MOTION_WINDOW_MONTAGE_H

#include "base/vector.h"
#include "motion/library/combination.h"

enum { WH_MOST_PIECES = 24, WH_MOST_LIMB_MOVES = 64 };

typedef struct {
    int64_t id; /* of a motion in the library */
    char name[64];
    double duration, from, to; /* of that motion, and the part that is kept, in seconds */
    bool mirrored, reversed;
} wh_piece;

/* A hand or foot that has been dragged. */
typedef struct {
    const char *joint; /* an H-Anim name, which is never freed */
    wh_vec3 by;
    double from, to; /* seconds of the result; both 0 for all of it */
} wh_limb_move;

typedef struct {
    wh_piece pieces[WH_MOST_PIECES];
    size_t piece_count, selected;
    double blend;
    bool looped, in_place;
    wh_limb_move moves[WH_MOST_LIMB_MOVES];
    size_t move_count;
} wh_montage;

/* One whole motion. */
wh_montage wh_montage_of(const wh_entry *motion);
double wh_montage_seconds(const wh_montage *montage);
/* Puts a motion after the selected piece, and selects it. False if there is no room. */
bool wh_montage_add(wh_montage *montage, const wh_entry *motion);
/* Makes two of the piece at this time. False if there is no room, or it is at an end of one. */
bool wh_montage_split(wh_montage *montage, double seconds);
/* These take the selected piece. The last one stays. */
bool wh_montage_remove(wh_montage *montage);
bool wh_montage_reorder(wh_montage *montage, int direction);
/* Moves the end that plays first, or last, later by so many seconds, as far as it can go. */
void wh_trim_piece(wh_piece *piece, bool last, double seconds);

/* Appends the statements. The combination's motion is the first piece's. */
void wh_write_montage(const wh_montage *montage, wh_combination combination, wh_buffer *out);

#endif

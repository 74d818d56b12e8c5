/* ingest.h - all that one file gives a library, made ready before the library is touched. */
#ifndef WH_MOTION_LIBRARY_INGEST_H
#define WH_MOTION_LIBRARY_INGEST_H

#include "motion/library/catalogue.h"

typedef struct {
    char *path; /* within the scene's own tree of files */
    wh_buffer gzip;
    uint64_t hash; /* of the bytes before they were compressed */
} wh_packed_file;

typedef struct {
    wh_entry entry; /* its `model` is the index of an item, or 0 */
    wh_packed_file world;
    char *alias;            /* the name that its file gave it, if that was only a placeholder */
    wh_buffer poses;        /* the bytes of a wh_pose_sequence */
    wh_names joints, parts; /* the second has the other named parts */
    bool is_human;          /* a humanoid, or a model with a human's knee */
    bool is_whole;          /* a model made of the whole scene */
    whirl_node node;        /* while it is being measured */
} wh_ingested_item;

typedef struct {
    WH_LIST(wh_ingested_item) items; /* the scene, then its models, then its motions */
    WH_LIST(wh_packed_file) files;
} wh_ingest;

/* Splits and measures a file. With `whole`, a file of several models, none of them human, also
 * gives one that holds them all. Free `ingest` even after a failure. */
bool wh_ingest_file(wh_ingest *ingest, const char *path, const whirl_options *options, bool whole,
                    wh_reason *reason);
void wh_ingest_free(wh_ingest *ingest);

/* Of a file's first motion. */
bool wh_file_movement(const char *path, const whirl_options *options, wh_movement *movement,
                      wh_reason *reason);
/* Of the first humanoid among a file's models; NAN if there is none. */
bool wh_file_leg(const char *path, const whirl_options *options, double *leg, wh_reason *reason);

typedef struct {
    wh_labels labels;
    wh_entry_kind about; /* what the labels describe; WH_ENTRY_KINDS leaves that to be judged */
} wh_addition;

/* Stores what a file gives in one transaction, and appends the new entries to `added`. Of a file
 * that is there already, it adds only what has been removed since. */
bool wh_library_add(wh_library *library, const wh_ingest *ingest, const wh_addition *addition,
                    wh_entry_ids *added, wh_reason *reason);

/* The rest is for this folder. */

/* Sets `gzip` and `hash`; false if memory ran out. */
WH_MUST_CHECK bool wh_pack(wh_packed_file *file, wh_slice bytes);
/* Packs the files that a world has read, its own as the scene's, and sets each item's path. */
bool wh_pack_files(wh_ingest *ingest, whirl_world *world, wh_reason *reason);
/* Of a node as the world shows it, or of the whole world for NULL. */
wh_measurements wh_measure_shown(whirl_world *world, const wh_node *node);

#endif

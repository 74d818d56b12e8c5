/* catalogue.h - the entries of a library: reading, labelling and removing them. */
#ifndef WH_MOTION_LIBRARY_CATALOGUE_H
#define WH_MOTION_LIBRARY_CATALOGUE_H

#include "motion/library/library.h"
#include "motion/library/movement.h"

/* What the user says of an entry. */
typedef struct {
    const char *name, *type, *style;
    const char *const *categories;
    size_t category_count;
    double speed, start, end; /* in metres a second, and seconds */
} wh_labels;

#define WH_NO_LABELS ((wh_labels){.speed = NAN, .start = NAN, .end = NAN})

/* What is measured of a model or a scene. */
typedef struct {
    double size[3], position[3], orientation[4], color[3];
} wh_measurements;

#define WH_NO_MEASUREMENTS \
    ((wh_measurements){{NAN, NAN, NAN}, {NAN, NAN, NAN}, {NAN, NAN, NAN, NAN}, {NAN, NAN, NAN}})

typedef WH_LIST(char *) wh_names;

/* A text that is absent is NULL, and a number NAN. Free it with wh_entry_free(). */
typedef struct {
    int64_t id, scene, model; /* the last two are 0 if it belongs to none */
    wh_entry_kind kind;
    char *name, *type, *style;
    char *node;   /* its DEF name in its world */
    char *source; /* the file that it was added from */
    wh_names categories;
    double speed, start, end, duration;
    double leg;    /* of a humanoid, in metres */
    bool in_place; /* a humanoid's motion that does not travel */
    wh_measurements measured;
    bool has_signature;
    wh_signature signature;
} wh_entry;

typedef WH_LIST(int64_t) wh_entry_ids;

extern const char *const wh_entry_kind_names[WH_ENTRY_KINDS];
/* Takes the plural too. */
bool wh_entry_kind_named(const char *name, wh_entry_kind *kind, wh_reason *reason);

/* Appends the path of the user's own library. */
bool wh_library_default_path(wh_buffer *out, wh_reason *reason);

bool wh_library_entry(wh_library *library, int64_t id, wh_entry *entry, wh_reason *reason);
void wh_entry_free(wh_entry *entry);
void wh_names_free(wh_names *names);

/* In these two, WH_ENTRY_KINDS means any kind. */

/* All entries, or those that `holder` holds if it is not 0, oldest first. */
bool wh_library_list(wh_library *library, wh_entry_kind kind, int64_t holder, wh_entry_ids *ids,
                     wh_reason *reason);
/* The entry that a name or a number ("12" or "#12") means. Of several with one name, a motion goes
 * before a model and that before a scene; two of one kind are an error that lists them. */
bool wh_library_resolve(wh_library *library, wh_entry_kind kind, const char *name, int64_t *id,
                        wh_reason *reason);

/* What `like` compares of a motion: its signature and its poses. */
bool wh_library_movement(wh_library *library, int64_t id, wh_movement *movement, wh_reason *reason);

/* The parts of a model, those of them that are joints, and the files of an entry's scene. */
bool wh_library_parts(wh_library *library, int64_t id, wh_names *names, wh_reason *reason);
bool wh_library_joints(wh_library *library, int64_t id, wh_names *names, wh_reason *reason);
bool wh_library_files(wh_library *library, int64_t id, wh_names *names, wh_reason *reason);

/* What lies between these two happens whole or not at all, and no other process writes meanwhile.
 * The second returns `good`, unless the changes could not be kept. */
bool wh_library_begin(wh_library *library, wh_reason *reason);
bool wh_library_end(wh_library *library, bool good, wh_reason *reason);

/* Call these three between those. */

/* Sets the labels that are present, and adds the categories. */
bool wh_library_label(wh_library *library, int64_t id, const wh_labels *labels, wh_reason *reason);
/* Takes away "type", "style", "speed" or "interval", or else the category of that name. */
bool wh_library_unlabel(wh_library *library, int64_t id, const char *label, wh_reason *reason);
/* A scene goes with all that it holds, and with the last thing that it holds. A model leaves its
 * motions, which have their own copy of it. */
bool wh_library_remove(wh_library *library, int64_t id, wh_reason *reason);

/* A folder for temporary files, which goes when the library is closed; NULL on failure. */
const char *wh_library_scratch(wh_library *library, wh_reason *reason);
/* wh_library_get() for an entry that is known. */
bool wh_library_unpack(wh_library *library, int64_t id, wh_library_item *item, wh_reason *reason);
/* Writes an entry in the format that `path` names, and the files that it needs into a folder
 * beside that: NAME_files for NAME.wrl. */
bool wh_library_export(wh_library *library, int64_t id, const char *path,
                       const whirl_options *options, wh_reason *reason);

#endif

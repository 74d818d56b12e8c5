/* library.h - the searchable store of scenes, models and motions: one SQLite file.
 *
 * This is what motion scripts need of it. Each entry is kept as a stand-alone world, with every
 * file that the world needs. A library belongs to one thread; several processes may share a file.
 */
#ifndef WH_MOTION_LIBRARY_LIBRARY_H
#define WH_MOTION_LIBRARY_LIBRARY_H

#include <whirl/whirl.h>

#include "base/text.h"

typedef struct wh_library wh_library;

typedef enum { WH_ENTRY_MOTION, WH_ENTRY_MODEL, WH_ENTRY_SCENE, WH_ENTRY_KINDS } wh_entry_kind;

/* A NULL path means the user's own library. Without `create`, a missing file is an error. NULL on
 * failure. */
wh_library *wh_library_open(const char *path, bool create, wh_reason *reason);
/* How stored worlds are read, if entries of an older format must be measured again. The options
 * must outlast the library. */
void wh_library_use_options(wh_library *library, const whirl_options *options);
/* Also removes the files that wh_library_get() unpacked. Accepts NULL. */
void wh_library_close(wh_library *library);

/* One `attribute = value` of a WHERE clause; numbers and spans as they were written ("0-5").
 * The attribute "name" also takes an entry's number, as "#12". */
typedef struct {
    const char *attribute, *value;
} wh_condition;

typedef struct {
    int64_t id;
    double score;
    /* These last until the library is closed: */
    const char *name; /* in the library */
    const char *node; /* in the world: the DEF name of the model, or of the motion's TimeSensor */
    const char *path; /* the world, in a temporary folder beside the files that it needs */
} wh_library_item;

/* Unpacks the best hit. A motion's world holds its model too. False if nothing is near enough.
 * Since `path` goes away, whoever writes the world elsewhere copies the files that it names from
 * under wh_library_folder(). */
bool wh_library_get(wh_library *library, wh_entry_kind kind, const wh_condition *conditions,
                    size_t count, wh_library_item *item, wh_reason *reason);

/* The absolute temporary folder under which everything is unpacked; NULL until something is. */
const char *wh_library_folder(const wh_library *library);

#endif

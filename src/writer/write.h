/* write.h - writes a scope as VRML97, or as X3D in XML, classic or JSON.
 *
 * Names, sharing, PROTOs, ROUTEs and scripts are kept. What the format cannot express is
 * downgraded, or left out with a warning in the scene's diag. Translations are new nodes in the
 * scene, inert, which the next collection frees; the scope itself is not changed. */
#ifndef WH_WRITER_WRITE_H
#define WH_WRITER_WRITE_H

#include "scene/scope.h"

/* What is written in the place of parts of a scope. */
typedef struct {
    wh_map same_nodes;      /* for a node, another of its scope, of which it becomes a USE */
    wh_map stand_ins;       /* for a node, one that takes over its name, ROUTEs and IS */
    wh_map implementations; /* for an EXTERNPROTO, the PROTO behind it */
} wh_replacements;

typedef struct {
    wh_format format; /* any but VRML 1.0 */
    bool gzip;
    const char *path; /* where the text will lie, for mending relative URLs; NULL keeps them */
    bool keep_nodes;  /* none is translated: the scope was read in this dialect, with what it has */
    bool keep_spaces; /* in XML's names, which the standard forbids and whirl reads */
    bool
        advise; /* warn of what would be lost if the file were moved, or read by simpler programs */
    bool fragment;                       /* no header, and in XML no X3D or Scene element */
    const wh_replacements *replacements; /* may be NULL */
} wh_write_options;

/* Sets `format` and `gzip` by a file's name; false if that names no format that is written. */
bool wh_write_options_for(const char *path, wh_write_options *options);

/* Appends a whole file. False with an error in the scene's diag. */
bool wh_write_scope(wh_scene *scene, const wh_scope *scope, const wh_write_options *options,
                    wh_buffer *out);

#endif

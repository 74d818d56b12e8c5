/* script.h - runs motion scripts (doc/motion-scripts.md), and writes one model or motion alone. */
#ifndef WH_MOTION_SCRIPT_H
#define WH_MOTION_SCRIPT_H

#include <stdio.h>

#include "animation/model.h"
#include "cli/output_format.h"

struct wh_library;

typedef struct {
    const char *text;
    const char *path; /* names it in messages, and is the base of its files; may be NULL */
    struct wh_library *library; /* may be NULL */
    /* May be NULL. Its log gets the warnings, and the error with the line of the script. */
    const whirl_options *options;
    /* Zeroed, it gives VRML97. URLs are mended for its `path`, and the files of the library's
     * models are put into a folder beside that. */
    wh_write_options write;
    /* If it has a format, saving exports the world that `write` gives. Files are taken along from
     * its root, and from the folders of the files that the script names. */
    wh_export_options exporting;
    FILE *pairing; /* where each retargeting prints how it paired the joints; may be NULL */
} wh_motion_script;

typedef struct {
    uint32_t line, column; /* from 1; 0 if the cause has no place in the script */
    wh_reason cause;
} wh_script_error;

/* Appends the world that a script makes. */
bool wh_run_motion_script(const wh_motion_script *script, wh_buffer *world, wh_script_error *error);
/* Writes it to `write.path`, or exports it, whole or not at all. */
bool wh_save_motion_script(const wh_motion_script *script, wh_script_error *error);

/* Appends a world that holds one model of `scope`, where it stood, with the PROTOs that it needs.
 * With a motion, the world has that one too, under its name and playing in a loop; `model` may
 * then be NULL. The scope is not changed. False with an error in the scene's diag. */
bool wh_write_alone(wh_scene *scene, const wh_scope *scope, const wh_skeleton *model,
                    const wh_clip *clip, const wh_write_options *options, wh_buffer *out);

#endif

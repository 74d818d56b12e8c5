/* saved_throw.h - what a result keeps of its making, so that it can be edited again: lines of text
 * in the `info` of a WorldInfo. doc/bounce.md gives the format. */
#ifndef WH_BOUNCE_SAVED_THROW_H
#define WH_BOUNCE_SAVED_THROW_H

#include "bounce/family.h"
#include "scene/edit.h"

/* Adds the WorldInfo to the roots, in the place of any for the same body. */
void wh_save_throw(wh_editor *editor, const wh_body_placement *placement, double mass,
                   const wh_family_plan *family, const wh_throw_problem *problem,
                   const wh_attempt *attempt);

/* Start it zeroed. */
typedef struct {
    WH_LIST(char *) flags; /* each as --name=value */
    bool has_center;
    wh_vec3 center;  /* where the centre of mass is to end */
    wh_throw change; /* its start is measured from the one that the flags give */
    wh_vec3 end;     /* of the centre of mass, when the throw was saved */
} wh_saved_throw;

/* The last WorldInfo for this body, or for any if `body` is NULL; or NULL if there is none. One of
 * another version, whose body is unknown, comes before all. */
wh_node *wh_find_saved_throw(const wh_scope *scope, const char *body);
/* Fails for a newer version. */
bool wh_saved_throw_check(const wh_node *info, wh_reason *reason);
/* Free `saved` even after a failure. */
bool wh_saved_throw_read(const wh_node *info, wh_saved_throw *saved, wh_reason *reason);
void wh_saved_throw_free(wh_saved_throw *saved);

#endif

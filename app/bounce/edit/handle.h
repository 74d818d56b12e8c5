/* handle.h - the points of a path that the pointer can take hold of, and the goals that a drag of
 * each one makes. Positions of the pointer are in the camera's pixels. */
#ifndef WH_BOUNCE_EDIT_HANDLE_H
#define WH_BOUNCE_EDIT_HANDLE_H

#include "bounce/edit/edit_session.h"
#include "runtime/camera.h"

typedef enum {
    WH_HANDLE_NONE,
    WH_HANDLE_PLACE,    /* the centre of mass at the end */
    WH_HANDLE_TURN,     /* a knob on the dial around it */
    WH_HANDLE_VELOCITY, /* the tip of an arrow from the start */
    WH_HANDLE_BOUNCE,   /* collision number `index`, from 0 */
    WH_HANDLE_WAYPOINT  /* goal number `index`, which is one to pass through */
} wh_handle_kind;

typedef struct {
    wh_handle_kind kind;
    size_t index;
    wh_vec3 point;
} wh_handle;

/* The circle on which the final turn is dragged. `arm` leads from its centre to the knob. */
typedef struct {
    wh_vec3 center, axis, arm;
} wh_dial;

enum { WH_MOST_HANDLES = 64 };

typedef struct {
    wh_handle items[WH_MOST_HANDLES];
    size_t count;
    wh_dial dial;
} wh_handles;

/* The last faint hops have none, unless a goal names them. */
wh_handles wh_handles_of(const wh_edit_session *edit, const wh_camera *camera);
/* The nearest within `reach` pixels, or one of WH_HANDLE_NONE. */
wh_handle wh_handle_at(const wh_handles *handles, const wh_camera *camera, double x, double y,
                       double reach);
/* The goal that holds a handle, or NULL. */
wh_goal *wh_handle_goal(const wh_edit_session *edit, wh_handle handle);

typedef struct {
    wh_handle handle;
    double x, y; /* where it was taken */
    bool begun;  /* it has moved, so the edit has begun a change */
    bool grounded;
    wh_body_state end;
    wh_vec3 normal; /* of the surface on which it lay */
    wh_dial dial;
} wh_handle_drag;

/* Changes nothing yet. */
wh_handle_drag wh_handle_drag_begin(const wh_edit_session *edit, const wh_camera *camera,
                                    wh_handle handle, double x, double y);
/* Moves the handle's goal with the pointer, and lets the path follow. A bounce stays on the
 * obstacles, and so does a body that ended on one. Fails as the session does. */
WH_MUST_CHECK bool wh_handle_drag_move(wh_handle_drag *drag, wh_edit_session *edit,
                                       const wh_camera *camera, double x, double y);

#endif

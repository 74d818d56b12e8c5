/* setup.h - takes a body and its obstacles from a world, as that is in its present frame. */
#ifndef WH_BOUNCE_SETUP_H
#define WH_BOUNCE_SETUP_H

#include "bounce/solver/optimizer.h"
#include "runtime/world.h"

/* How the body's Transform hangs in the world. */
typedef struct {
    const char *name; /* borrowed */
    wh_affine to_parent, from_parent;
    wh_quat parent_turn, first_rotation;
    wh_vec3 center; /* the field */
    wh_vec3 pivot;  /* the point that it turns about, from the centre of mass */
} wh_body_placement;

/* Fills in the physics scene's body and obstacles. The obstacles are what would stop a user. It
 * fails if `name` is not one Transform with geometry. */
bool wh_set_up(wh_world *world, const char *name, bool planar, wh_physics_scene *physics,
               wh_body_placement *placement, wh_reason *reason);
/* Fails, naming the obstacle, if the body would be inside one with its centre at `position`. */
bool wh_check_start(wh_world *world, wh_physics_scene *physics, const wh_body_placement *placement,
                    wh_vec3 position, wh_reason *reason);

/* The Transform's `translation` in a state. */
wh_vec3 wh_translation_in(const wh_body_placement *placement, const wh_body_state *state);
/* The Transform's `rotation` in a state. */
wh_quat wh_rotation_in(const wh_body_placement *placement, const wh_body_state *state);
/* Where the Transform's `translation` lies in the world, in a state. */
wh_vec3 wh_place_in(const wh_body_placement *placement, const wh_body_state *state);

/* The command's words: for the three bits from WH_CHEAT_IMPULSES and from WH_FREE_POSITION on, and
 * for a kind of goal that a user can set. */
extern const char *const wh_cheat_names[3], *const wh_start_names[3];
const char *wh_goal_flag(wh_goal_kind kind);

/* The Transform ends at this place in the world. */
wh_goal wh_goal_to_land(const wh_body_placement *placement, wh_vec3 place);
/* The Transform ends with this `rotation`. */
wh_goal wh_goal_to_turn(const wh_body_placement *placement, wh_quat rotation);
/* The Transform ends with this direction of its own against gravity. */
wh_goal wh_goal_to_face_up(const wh_body_placement *placement, const wh_physics_scene *physics,
                           wh_vec3 own_direction);
/* A point within the body's reach of an obstacle means the nearest point of that. */
bool wh_goal_to_hit_point(wh_physics_scene *physics, size_t collision, wh_vec3 point, wh_goal *goal,
                          wh_reason *reason);
/* The goal's `triangles` are the caller's. */
bool wh_goal_to_hit_node(wh_world *world, const wh_physics_scene *physics, size_t collision,
                         const char *name, wh_goal *goal, wh_reason *reason);

/* The innermost DEF name above the obstacle that is touched, or "". */
const char *wh_obstacle_name(wh_world *world, const wh_body_placement *placement,
                             const wh_contact_point *touch, double reach);

#endif

#include "bounce/solver/opening.h"

enum { WIDEST = 8, DEEPEST = 40 }; /* in radii of the body */

/* To the nearest wall, or 0 unless there is one on every side. */
static double room_at(wh_physics_scene *physics, const wh_cup_opening *opening, wh_vec3 point)
{
    double room = INFINITY;
    for (int way = 0; way < 4; way++) {
        wh_ray ray = {point, wh_scale(opening->across[way / 2], way % 2 ? 1 : -1)};
        wh_mesh_hit hit;
        if (!wh_obstacles_cast(physics, ray, WIDEST * physics->body.radius, &hit))
            return 0;
        room = fmin(room, hit.distance);
    }
    return room;
}

wh_cup_opening wh_cup_opening_of(wh_physics_scene *physics, const wh_goals *goals)
{
    enum { STEPS_A_RADIUS = 4 };
    wh_cup_opening opening = {.up = wh_normalize(wh_scale(physics->air.gravity, -1))};
    const wh_goal *landing = wh_landing_among(goals);
    if (!landing || physics->body.planar || wh_length(opening.up) == 0)
        return opening;
    opening.across[0] = wh_perpendicular(opening.up);
    opening.across[1] = wh_cross(opening.up, opening.across[0]);
    double radius = physics->body.radius, room = 0;
    for (int step = 0; step < DEEPEST * STEPS_A_RADIUS; step++) {
        opening.center =
            wh_add(landing->target, wh_scale(opening.up, radius * step / STEPS_A_RADIUS));
        double here = room_at(physics, &opening, opening.center);
        if (here == 0) {
            opening.exists = step > 0;
            break;
        }
        room = here;
    }
    for (int i = 0; i < 2; i++)
        opening.across[i] = wh_scale(opening.across[i], fmax(0, room - radius));
    return opening;
}

/* figure.c - see figure.h. Lengths are in heights of the eyes, from the ground between the feet. */
#include "share/figure.h"

#include "geometry/solid.h"
#include "render/list/sky.h"

static const double hip_height = 0.54, leg_half = 0.26, arm_length = 0.42;

static wh_affine limb(wh_vec3 from, wh_vec3 to, double thickness)
{
    wh_vec3 along = wh_sub(to, from);
    return wh_affine_of(wh_mix(from, to, 0.5), wh_quat_between(WH_UP, wh_normalize(along)),
                        (wh_vec3){thickness, wh_length(along) * 0.58, thickness});
}

/* The end of a limb that hangs from a joint, swung forward by an angle. */
static wh_vec3 swung(wh_vec3 joint, double angle, double length)
{
    return wh_add(joint, (wh_vec3){0, -cos(angle) * length, -sin(angle) * length});
}

/* The knee bends while the leg comes forward. */
static void pose_leg(wh_affine *parts, double side, double phase, double vigour)
{
    double swing = 0.45 * vigour * sin(phase), bend = 0.9 * vigour * fmax(cos(phase), 0);
    wh_vec3 hip = {0.055 * side, hip_height, 0}, knee = swung(hip, swing, leg_half);
    wh_vec3 ankle = swung(knee, swing - bend, leg_half);
    parts[0] = limb(hip, knee, 0.052);
    parts[1] = limb(knee, ankle, 0.04);
    parts[2] = wh_affine_of(wh_add(ankle, (wh_vec3){0, 0.005, -0.035}), WH_NO_TURN,
                            (wh_vec3){0.035, 0.025, 0.075});
}

/* The way that it faces on the ground, also when it looks straight down. */
static wh_quat heading_of(wh_quat facing)
{
    wh_vec3 right = wh_rotate(facing, WH_RIGHT);
    return wh_quat_about(WH_UP, atan2(-right.z, right.x));
}

bool wh_figure_of(const wh_person *person, const wh_camera *camera, wh_figure *figure)
{
    const double elbow_room = 0.5, cycle = 0.9; /* how far two steps go */
    const wh_presence *presence = &person->presence;
    double height = presence->height;
    wh_vec3 eye = wh_eye_of(&presence->pose), apart = wh_sub(camera->position, eye);
    if (!(height > 0) || (hypot(apart.x, apart.z) < elbow_room * height && apart.y > -height &&
                          apart.y < elbow_room * height))
        return false;
    wh_quat facing = wh_facing_of(&presence->pose), heading = heading_of(facing);
    wh_affine body = wh_affine_of(wh_sub(eye, (wh_vec3){0, height, 0}), heading,
                                  (wh_vec3){height, height, height});
    wh_affine to_body, *parts = figure->parts;
    wh_affine_invert(&body, &to_body);
    double phase = 2 * WH_PI * person->walked / (cycle * height), vigour = person->vigour;
    wh_quat nod = wh_quat_mul(wh_quat_inverse(heading), facing);
    parts[WH_HEAD] = wh_affine_of(WH_UP, nod, (wh_vec3){0.072, 0.085, 0.078});
    parts[WH_VISOR] = wh_affine_of(wh_add(WH_UP, wh_rotate(nod, (wh_vec3){0, 0.008, -0.045})), nod,
                                   (wh_vec3){0.058, 0.027, 0.045});
    parts[WH_TRUNK] = wh_affine_of((wh_vec3){0, 0.71, 0}, WH_NO_TURN, (wh_vec3){0.12, 0.22, 0.08});
    pose_leg(&parts[WH_LEFT_THIGH], -1, phase, vigour);
    pose_leg(&parts[WH_RIGHT_THIGH], 1, phase + WH_PI, vigour);
    wh_vec3 left = {-0.125, 0.85, 0}, right = {0.125, 0.85, 0};
    wh_vec3 hand = swung(right, 0.4 * vigour * sin(phase), arm_length);
    wh_vec3 aim = wh_normalize(wh_sub(wh_map_point(&to_body, presence->pointer), right));
    if (presence->points && wh_length(aim) > 0)
        hand = wh_add(right, wh_scale(aim, arm_length));
    parts[WH_LEFT_ARM] = limb(left, swung(left, -0.4 * vigour * sin(phase), arm_length), 0.033);
    parts[WH_RIGHT_ARM] = limb(right, hand, 0.033);
    for (int i = 0; i < WH_BODY_PARTS; i++)
        parts[i] = wh_affine_mul(&body, &parts[i]);
    figure->crown = wh_map_point(&body, (wh_vec3){0, 1.12, 0});
    figure->hand = wh_map_point(&body, hand);
    return true;
}

/* It glows a little, so that it shows in a dark world too. */
static wh_phong_terms surface_of(wh_body_part part, wh_vec3 color)
{
    const double glow = 0.35;
    double shade = part == WH_VISOR ? 0.1 : part >= WH_LEFT_THIGH ? 0.6 : 1;
    wh_phong_terms surface = {0};
    wh_vec3_store(wh_scale(color, shade * (1 - glow)), surface.diffuse);
    wh_vec3_store(wh_scale(color, shade * glow), surface.emissive);
    return surface;
}

bool wh_list_figure(wh_draw_list *list, const wh_figure *figure, wh_vec3 color, wh_mesh *ball)
{
    wh_lighting *lighting = &list->lighting;
    if (!ball->built && !wh_solid_build(&(wh_solid){WH_SPHERE, 0, {1, 1, 1}}, ball))
        return false;
    ball->built = ball->moved = WH_OWN_MESH | WH_OWN_MESH >> 3;
    wh_box box = WH_EMPTY_BOX;
    for (int i = 0; i < WH_BODY_PARTS; i++) {
        wh_box own = wh_map_box(&figure->parts[i], &ball->bounds);
        wh_box_add_box(&box, &own);
    }
    wh_frustum frustum = wh_camera_frustum(&list->model->camera);
    if (!wh_frustum_meets_box(&frustum, &box))
        return true;
    if (!wh_lighting_choose(lighting, &box, false))
        return false;
    wh_depth_range depths = wh_depth_range_of(&lighting->view, &box);
    wh_render_layer_widen(list->model, depths);
    for (int i = 0; i < WH_BODY_PARTS; i++) {
        wh_draw_item item = {.instance.surface = surface_of((wh_body_part)i, color),
                             .mesh = ball,
                             .depth = (float)((depths.nearest + depths.farthest) / 2),
                             .clearance = (float)wh_distance_to_box(&box, lighting->view.position),
                             .magnification = INFINITY,
                             .lights = lighting->set,
                             .fog = lighting->fog,
                             .flags = WH_DRAW_FRONTS | WH_DRAW_LIT,
                             .alpha_mode = WH_ALPHA_OPAQUE};
        wh_model_view_matrix(&lighting->view, &figure->parts[i], wh_mesh_pivot(ball),
                             item.instance.model_view);
        if (!WH_PUSH(list->model->items, item))
            return false;
    }
    return true;
}

/* headset.c - sets the character in a headset's room. The world's sensors know nothing of the head.
 */
#include "../room.h"
#include "review.h"
#include "review/picture.h"
#include "runtime/standard_views.h"

/* In metres: the free floor before a character; and a model's size, distance and height below the
 * eyes on the table. */
static const double standing_gap = 1.2, table_size = 0.4, table_distance = 0.7, table_drop = 0.45;
static const double turn_rate = 1.5, walking_speed = 1; /* a second */

static wh_room *const room = &wh_the_room;

/* The character, in the world. */
static struct {
    wh_vec3 foot, top;
    bool is_on_table;
} subject;

static wh_world *core(void)
{
    return wh_the_page.world->core;
}

/* That of the first skeleton, or else of everything. */
static wh_box subject_bounds(bool *is_character)
{
    const wh_camera *camera = &wh_the_review.eye.camera;
    const wh_flat_scene *flat = wh_flat_scene_layout(core());
    *is_character = true;
    WH_EACH_PLACE_BELOW (at, flat, 0) {
        if (!wh_in_role(flat->places.items[at].node, WH_ROLE_SKELETON))
            continue;
        wh_box bounds = wh_place_bounds(core(), camera, at);
        if (!wh_box_is_empty(&bounds))
            return bounds;
    }
    wh_box all = wh_flat_scene_extent(core(), camera);
    *is_character = false;
    return wh_box_is_empty(&all) ? (wh_box){{-1, 0, -1}, {1, 2, 1}} : all;
}

/* Few formats say what their unit is, and exporters scale by 100 either way. So a character or an
 * imported model of a size that none has is taken to be in centimetres or millimetres. */
static double units_in_metre(double size, bool is_character)
{
    if (!is_character && !wh_scope_meta(wh_world_scope(core()), WH_META_IMPORTED))
        return 1;
    return size > 800 ? 1000 : size > 25 ? 100 : is_character && size < 0.05 ? 0.01 : 1;
}

WH_EXPORT double wh_review_headset_place(const double head[7], double floor, bool on_table)
{
    bool is_character;
    wh_box bounds = subject_bounds(&is_character);
    wh_quat upright = wh_upright_turn(core());
    wh_vec3 up = wh_rotate(upright, WH_UP), middle = wh_mix(bounds.min, bounds.max, 0.5);
    wh_vec3 span = wh_sub(bounds.max, bounds.min);
    double size = fmax(fmax(span.x, span.y), fmax(span.z, 1e-9));
    double depth = fabs(wh_dot(span, wh_rotate(upright, WH_AHEAD)));
    double metre = units_in_metre(size, is_character), lowest = wh_dot(bounds.min, up);
    /* Animators keep the ground at 0, also under a character that jumps or sinks into it. */
    double ground = fabs(lowest) < size / 2 && is_character ? 0 : lowest;
    subject.foot = wh_add(middle, wh_scale(up, ground - wh_dot(middle, up)));
    subject.top = wh_add(middle, wh_scale(up, wh_dot(span, up) / 2));
    subject.is_on_table = on_table;

    wh_room_pose eye = wh_room_pose_of(head);
    wh_vec3 right = wh_rotate(eye.orientation, WH_RIGHT);
    wh_quat facing = wh_quat_about(WH_UP, atan2(-right.z, right.x));
    double distance = on_table ? table_distance : standing_gap + depth / 2 / metre;
    wh_vec3 spot = wh_add(eye.position, wh_scale(wh_rotate(facing, WH_AHEAD), distance));
    spot.y = on_table ? eye.position.y - table_drop : floor;
    room->turn = wh_quat_mul(upright, wh_quat_inverse(facing));
    room->scale = on_table ? size / table_size : metre;
    room->origin = wh_sub(subject.foot, wh_scale(wh_rotate(room->turn, spot), room->scale));
    return metre;
}

WH_EXPORT void wh_review_headset_handle(const double head[7], double right, double ahead,
                                        double seconds)
{
    wh_room_turn(subject.foot, -right * turn_rate * seconds);
    if (subject.is_on_table) {
        double shrink = exp(-ahead * seconds);
        room->origin = wh_mix(subject.foot, room->origin, shrink);
        room->scale *= shrink;
        return;
    }
    wh_vec3 way = wh_rotate(wh_room_pose_of(head).orientation, WH_AHEAD);
    way.y = 0;
    room->origin = wh_add(room->origin, wh_scale(wh_rotate(room->turn, wh_normalize(way)),
                                                 ahead * walking_speed * seconds * room->scale));
}

void wh_review_headset_choose_background(const wh_world *world, whirl_draw_options *drawing)
{
    wh_choose_background(world, drawing);
    if (!drawing->view || !subject.is_on_table)
        return;
    drawing->replace_background = drawing->blend = true;
    memset(drawing->background, 0, sizeof drawing->background);
}

static bool cast(const double hand[7], wh_ray *ray, wh_pick *pick)
{
    wh_room_pose from = wh_room_to_world(hand);
    *ray = (wh_ray){from.position, wh_normalize(wh_rotate(from.orientation, WH_AHEAD))};
    return wh_pick_displayed(core(), &wh_the_review.eye.camera, ray, pick);
}

WH_EXPORT double wh_review_headset_reach(const double hand[7])
{
    wh_ray ray;
    wh_pick pick;
    return cast(hand, &ray, &pick) ? pick.distance / room->scale : 0;
}

/* A head tilts, and need not face what the hand points at. The note's camera is level, and does. */
WH_EXPORT const char *wh_review_headset_note(const double head[7], const double hand[7])
{
    wh_ray ray;
    wh_pick pick;
    bool hit = cast(hand, &ray, &pick);
    wh_camera camera = {.position = wh_room_to_world(head).position,
                        .field_of_view = WH_PI / 4,
                        .headlight = wh_the_review.eye.camera.headlight};
    wh_vec3 target = hit ? pick.point : wh_mix(subject.foot, subject.top, 0.5);
    wh_vec3 way = wh_rotate(wh_quat_inverse(room->turn), wh_sub(target, camera.position));
    camera.orientation = wh_quat_mul(
        room->turn, wh_quat_mul(wh_quat_about(WH_UP, atan2(-way.x, -way.z)),
                                wh_quat_about(WH_RIGHT, atan2(way.y, hypot(way.x, way.z)))));
    return wh_review_note_with(&camera, hit ? &pick : NULL);
}

WH_EXPORT const double *wh_review_headset_locate(double x, double y, double z)
{
    static double at[3];
    wh_vec3 point = isnan(x) ? wh_mix(subject.foot, subject.top, y) : (wh_vec3){x, y, z};
    wh_vec3 local = wh_scale(wh_rotate(wh_quat_inverse(room->turn), wh_sub(point, room->origin)),
                             1 / room->scale);
    at[0] = local.x;
    at[1] = local.y;
    at[2] = local.z;
    return at;
}

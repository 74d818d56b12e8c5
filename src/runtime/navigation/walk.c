/* walk.c - moves the user's body among solid things (VRML97 6.29).
 *
 * A flier is a ball about the eye. A walker is a capsule from the eye down to the height of a step,
 * held above the ground by rays, so that low things pass under it and are then stood upon. Where
 * there is no ground at all, a walker stays at their height rather than fall for ever. */
#include "runtime/navigation/colliders.h"
#include "runtime/navigation/state.h"

#define GRAVITY 9.81
/* The steepest that a look can be, in radians from the horizon. */
#define STEEPEST_LOOK 1.55
/* The most seconds that the first frame of a fall counts for: the one before may be long past. */
#define FIRST_FALL 0.1

enum { MOST_SLIDES = 4, MOST_STRIDES = 512 };

typedef struct {
    wh_world *world;
    wh_vec3 eye, up;
    double radius, height, step;
    bool upright, collides, has_weight;
} body;

static body body_of(wh_world *world)
{
    wh_navigator_state state;
    wh_navigation_describe(world, &state);
    const wh_navigator *navigator = world->navigator;
    bool upright = state.navigation == WHIRL_NAVIGATE_WALK;
    return (body){
        .world = world,
        .eye = world->camera.position,
        .up = navigator->view.frame.up,
        .radius =
            fmax(state.avatar[0], 1e-4 * navigator->view.frame.scale * navigator->framing.scale),
        .height = state.avatar[1],
        .step = fmin(state.avatar[2], state.avatar[1]),
        .upright = upright,
        .collides = state.collision,
        .has_weight = upright && state.gravity,
    };
}

static wh_capsule capsule_of(const body *self)
{
    double length = self->upright ? fmax(self->height - self->step - self->radius, 0) : 0;
    return (wh_capsule){self->eye, wh_sub(self->eye, wh_scale(self->up, length)), self->radius};
}

/* Goes as far as it can, and leaves in `move` what it could not. False if that is nothing. */
static bool advance(body *self, wh_vec3 *move, wh_contact *contact)
{
    wh_capsule capsule = capsule_of(self);
    uint32_t place;
    if (!self->collides || !wh_colliders_sweep(self->world, &capsule, *move, contact, &place)) {
        self->eye = wh_add(self->eye, *move);
        return false;
    }
    wh_colliders_touch(self->world, place);
    self->eye = wh_add(self->eye, wh_scale(*move, contact->fraction));
    *move = wh_scale(*move, 1 - contact->fraction);
    return true;
}

/* A `level` move is never turned up or down by what it meets. */
static void slide(body *self, wh_vec3 move, bool level)
{
    wh_vec3 wish = move, last_wall = {0, 0, 0};
    wh_contact contact;
    for (int i = 0; i < MOST_SLIDES && advance(self, &move, &contact); i++) {
        wh_vec3 wall = level ? wh_normalize(wh_across(contact.normal, self->up)) : contact.normal;
        double skin = self->radius * WH_SKIN;
        self->eye = wh_add(self->eye, wh_scale(wall, wh_clamp(skin - contact.gap, 0, skin)));
        move = wh_across(move, wall);
        if (wh_dot(move, last_wall) < 0) {
            wh_vec3 crease = wh_normalize(wh_cross(wall, last_wall));
            move = wh_scale(crease, wh_dot(move, crease));
        }
        last_wall = wall;
        if (wh_dot(move, wish) <= 1e-12 * wh_dot(wish, wish))
            return;
    }
}

/* How far the ground is below the eye. Feet have a width, so a crack is no hole. */
static double ground_below(const body *self)
{
    wh_ray ray = {self->eye, wh_scale(self->up, -1)};
    double nearest = wh_colliders_distance(self->world, &ray);
    wh_vec3 aside = wh_scale(wh_perpendicular(self->up), self->radius / 2);
    for (int i = 0; i < 4 && nearest > self->height + self->step; i++) {
        aside = wh_cross(self->up, aside);
        ray.origin = wh_add(self->eye, aside);
        double distance = wh_colliders_distance(self->world, &ray);
        if (distance >= self->height - self->step)
            nearest = fmin(nearest, distance);
    }
    return nearest;
}

/* Rises until the head meets something. */
static void rise(body *self, double distance)
{
    wh_capsule head = {self->eye, self->eye, self->radius};
    wh_vec3 move = wh_scale(self->up, distance);
    wh_contact contact;
    uint32_t place;
    if (self->collides && wh_colliders_sweep(self->world, &head, move, &contact, &place))
        move = wh_scale(move, fmax(contact.fraction - self->radius * WH_SKIN / distance, 0));
    self->eye = wh_add(self->eye, move);
}

/* Steps up or down to the ground, or begins to fall. */
static void stand(body *self)
{
    wh_avatar_state *state = &self->world->navigator->body;
    double drop = ground_below(self) - self->height;
    bool falls = isfinite(drop) && drop > (state->falling ? 0 : self->step);
    if (falls && !state->falling)
        state->fall_speed = 0;
    state->falling = falls;
    if (drop < -1e-9 * self->height)
        rise(self, -drop);
    else if (!falls && isfinite(drop) && drop > 1e-9 * self->height)
        self->eye = wh_sub(self->eye, wh_scale(self->up, drop));
}

static void stride(body *self, wh_vec3 move)
{
    if (!self->has_weight) {
        slide(self, move, true);
        return;
    }
    /* Short strides meet each stair in turn. */
    double longest = fmax(self->radius, self->step / 3);
    int strides = (int)fmin(ceil(wh_length(move) / longest), MOST_STRIDES);
    stand(self);
    for (int i = 0; i < strides; i++) {
        slide(self, wh_scale(move, 1.0 / strides), true);
        stand(self);
    }
}

/* The level direction that the camera faces, even when it looks straight up or down. */
static wh_vec3 heading_of(wh_quat orientation, wh_vec3 up)
{
    wh_vec3 ahead = wh_rotate(orientation, WH_AHEAD);
    wh_vec3 level = wh_across(ahead, up);
    if (wh_length(level) < 1e-4)
        level = wh_across(wh_scale(wh_rotate(orientation, WH_UP), -wh_dot(ahead, up)), up);
    return wh_normalize(level);
}

static wh_vec3 level_move(wh_quat orientation, wh_vec3 up, double right, double ahead)
{
    wh_vec3 heading = heading_of(orientation, up);
    return wh_add(wh_scale(heading, ahead), wh_scale(wh_cross(heading, up), right));
}

void wh_walk_move(wh_world *world, double right, double up, double ahead)
{
    body self = body_of(world);
    wh_quat orientation = world->camera.orientation;
    /* On a planet, a move keeps its height if it is level with the ground halfway along. */
    wh_vec3 way = self.upright ? level_move(orientation, self.up, right, ahead)
                               : wh_rotate(orientation, (wh_vec3){right, up, -ahead});
    wh_planet_carry(world, wh_add(self.eye, wh_scale(way, 0.5)), &self.up, &orientation);
    if (self.upright) {
        stride(&self, level_move(orientation, self.up, right, ahead));
        if (up > 0 || (up < 0 && !self.has_weight)) {
            slide(&self, wh_scale(self.up, up), false);
            world->navigator->body.falling = self.has_weight;
            world->navigator->body.fall_speed = 0;
        }
    } else {
        slide(&self, wh_rotate(orientation, (wh_vec3){right, up, -ahead}), false);
    }
    wh_planet_carry(world, self.eye, &self.up, &orientation);
    world->navigator->anchored = false;
    wh_view_put(world, self.eye, orientation);
}

void wh_walk_fall(wh_world *world)
{
    wh_navigator *navigator = world->navigator;
    wh_avatar_state *state = &navigator->body;
    if (!state->falling)
        return;
    body self = body_of(world);
    double room = self.has_weight ? ground_below(&self) - self.height : 0;
    state->falling = room > 0 && isfinite(room);
    if (!state->falling)
        return;
    double seconds = state->fall_speed > 0 ? world->interval : fmin(world->interval, FIRST_FALL);
    double gain = GRAVITY * navigator->view.frame.scale * navigator->framing.scale * seconds;
    double drop = fmin((state->fall_speed + gain / 2) * seconds, room);
    state->fall_speed += gain;
    state->falling = drop < room;
    wh_view_put(world, wh_sub(self.eye, wh_scale(self.up, drop)), world->camera.orientation);
}

void wh_walk_look(wh_world *world, double right, double up)
{
    wh_vec3 vertical = world->navigator->view.frame.up;
    wh_quat orientation = world->camera.orientation;
    double pitch = asin(wh_clamp(wh_dot(wh_rotate(orientation, WH_AHEAD), vertical), -1, 1));
    double tilt =
        wh_clamp(pitch + up, fmin(pitch, -STEEPEST_LOOK), fmax(pitch, STEEPEST_LOOK)) - pitch;
    wh_vec3 hinge = wh_cross(heading_of(orientation, vertical), vertical);
    wh_quat turn = wh_quat_mul(wh_quat_about(vertical, -right), wh_quat_about(hinge, tilt));
    world->navigator->anchored = false;
    wh_view_put(world, world->camera.position, wh_quat_mul(turn, orientation));
}

/* participants.c - see participants.h. */
#include "share/participants.h"

#include "runtime/navigation/navigator.h"
#include "runtime/pick.h"
#include "share/plain_text.h"

/* Where a presence lies in a sample. */
enum { ORIENTATION = 0, POSITION = 4, POINTER = 7, POINTS = 10, PRESENCE_WIDTH };
enum { IS_POINTING = 1, IS_WALKING = 2 };

void wh_participants_add(wh_participants *participants, unsigned id, wh_slice name)
{
    wh_participants_remove(participants, id);
    wh_person *person = &participants->people[id];
    wh_copy_plain_text(person->name, WH_LONGEST_NAME, name);
    if (!*person->name && id == WH_THE_HOST)
        snprintf(person->name, sizeof person->name, "Host");
    else if (!*person->name)
        snprintf(person->name, sizeof person->name, "Guest %u", id - WH_THE_HOST);
    person->here = true;
    participants->count++;
}

void wh_participants_remove(wh_participants *participants, unsigned id)
{
    wh_person *person = &participants->people[id];
    participants->count -= person->here;
    participants->revision++;
    wh_sample_buffer_free(&person->buffer);
    *person = (wh_person){.buffer = {.width = PRESENCE_WIDTH, .kind = WH_BLEND_ROTATION}};
}

void wh_participants_free(wh_participants *participants)
{
    for (unsigned id = 0; id < WH_PERSON_IDS; id++)
        wh_participants_remove(participants, id);
}

static wh_sample sample_of(const wh_presence *presence)
{
    wh_sample sample = {.numbers = {[POINTER] = presence->pointer.x,
                                    presence->pointer.y,
                                    presence->pointer.z,
                                    presence->points}};
    memcpy(sample.numbers + ORIENTATION, presence->pose.orientation, 4 * sizeof(double));
    memcpy(sample.numbers + POSITION, presence->pose.position, 3 * sizeof(double));
    return sample;
}

/* Returns whether that is a change. */
static bool place(wh_person *person, const double *numbers, double now)
{
    wh_sample before = sample_of(&person->presence);
    bool moved = !person->placed || person->presence.height != person->placed_height;
    person->placed_height = person->presence.height;
    for (int i = 0; i < POINTS; i++)
        moved |= before.numbers[i] != numbers[i];
    wh_presence *presence = &person->presence;
    memcpy(presence->pose.orientation, numbers + ORIENTATION, 4 * sizeof(double));
    memcpy(presence->pose.position, numbers + POSITION, 3 * sizeof(double));
    presence->pointer = (wh_vec3){numbers[POINTER], numbers[POINTER + 1], numbers[POINTER + 2]};
    presence->points = numbers[POINTS] >= 1;
    moved |= presence->points != (before.numbers[POINTS] >= 1);
    person->placed = true;
    if (moved)
        person->moved_at = now;
    return moved;
}

void wh_participants_look(wh_participants *participants, wh_world *world, double now)
{
    const double first_reach = 5;
    const wh_camera *camera = wh_world_camera(world);
    wh_navigator_state user = wh_navigator_state_of(world);
    double x = user.pointer[0], y = user.pointer[1];
    uint64_t revision = wh_world_revision(world);
    wh_vec3 axis, eye = camera->position;
    double angle = wh_quat_axis_angle(camera->orientation, &axis);
    wh_presence presence = {.pose = {{eye.x, eye.y, eye.z}, {axis.x, axis.y, axis.z, angle}},
                            .points = x >= 0 && y >= 0 && x < camera->width && y < camera->height};
    if (presence.points) {
        wh_ray ray = wh_camera_ray(camera, x, y);
        wh_pick pick;
        bool is_stale = x != participants->looked_at[0] || y != participants->looked_at[1] ||
                        revision != participants->looked_in;
        if (is_stale && wh_pick_at(world, wh_world_camera(world), x, y, &pick))
            participants->reach = pick.distance;
        presence.pointer =
            wh_add(ray.origin, wh_scale(ray.direction, participants->reach > 0 ? participants->reach
                                                                               : first_reach));
    }
    participants->looked_at[0] = x;
    participants->looked_at[1] = y;
    participants->looked_in = revision;
    wh_sample sample = sample_of(&presence);
    participants->people[participants->me].presence.height =
        user.navigation == WHIRL_NAVIGATE_WALK ? (float)user.avatar[1] : 0;
    place(&participants->people[participants->me], sample.numbers, now);
}

/* Returns whether the legs have moved. They take a moment to get going, and to come together. */
static bool pace(wh_person *person, wh_vec3 from, double now)
{
    const double easing = 0.2, full_speed = 0.5; /* in seconds, and in heights a second */
    wh_vec3 step = wh_sub(wh_eye_of(&person->presence.pose), from);
    double length = hypot(step.x, step.z), seconds = now - person->paced_at;
    double before = person->vigour;
    person->paced_at = now;
    if (!(person->presence.height > 0 && seconds > 0))
        return false;
    double wanted = fmin(length / (seconds * full_speed * person->presence.height), 1);
    person->walked += length;
    person->vigour += wh_clamp(wanted - before, -seconds / easing, seconds / easing);
    return person->vigour != before;
}

void wh_participants_play(wh_participants *participants, unsigned id, double time, double now)
{
    wh_person *person = &participants->people[id];
    wh_vec3 from = wh_eye_of(&person->presence.pose);
    bool was_placed = person->placed;
    if (wh_sample_buffer_play(&person->buffer, time - WH_PRESENCE_INTERVAL, INFINITY))
        participants->revision += place(person, person->buffer.shown.numbers, now);
    if (was_placed)
        participants->revision += pace(person, from, now);
}

void wh_put_presence(wh_buffer *out, const wh_presence *presence)
{
    wh_sample sample = sample_of(presence);
    bool walks = presence->height > 0 && presence->height <= WH_FURTHEST;
    wh_put_byte(out, (presence->points ? IS_POINTING : 0) | (walks ? IS_WALKING : 0));
    if (walks)
        wh_put_float(out, presence->height);
    for (int i = 0; i < (presence->points ? POINTS : POINTER); i++) {
        double number =
            isnan(sample.numbers[i]) ? 0 : wh_clamp(sample.numbers[i], -WH_FURTHEST, WH_FURTHEST);
        if (i < POSITION)
            wh_put_float(out, (float)number);
        else
            wh_put_double(out, number);
    }
}

void wh_get_presence(wh_wire *wire, wh_person *person, double time)
{
    uint8_t flags = wh_get_byte(wire);
    bool points = flags & IS_POINTING;
    float height = flags & IS_WALKING ? wh_get_float(wire) : 0;
    wh_require(wire, height >= 0 && height <= WH_FURTHEST);
    wh_sample sample = {.time = time, .numbers = {[POINTS] = points}, .continues = true};
    for (int i = 0; i < (points ? POINTS : POINTER); i++) {
        sample.numbers[i] = i < POSITION ? wh_get_float(wire) : wh_get_double(wire);
        wh_require(wire, fabs(sample.numbers[i]) <= WH_FURTHEST);
    }
    if (wire->bad || !person->here)
        return;
    if (time >= wh_sample_buffer_end(&person->buffer))
        person->presence.height = height;
    wh_sample_buffer_add(&person->buffer, &sample);
}

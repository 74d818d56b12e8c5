/* act.c - a scenario's actions. They go through the same queue as a user's input. */
#include "base/encoding.h"
#include "runtime/pick.h"
#include "runtime/places.h"
#include "scenario/clock.h"
#include "scenario/play/player.h"
#include "scenario/track.h"
#include "scenario/values.h"

static bool refuse(wh_player *player, const char *cause)
{
    wh_player_fail(player, WH_FAILED, "%s", cause);
    return false;
}

static bool queued(wh_player *player, whirl_status status)
{
    return status == WHIRL_OK || refuse(player, whirl_world_error(player->world));
}

static uint64_t frames_in(const wh_player *player, double seconds)
{
    return wh_frames_in(seconds, player->event_log.moment.fps);
}

static bool set(wh_player *player, const wh_instruction *action)
{
    wh_field_ref ref;
    wh_reason reason;
    if (!wh_find_field_ref(player->world, action->subject, WH_TO_SET, &ref, &reason))
        return refuse(player, reason.text);
    const wh_field *field = wh_field_ref_row(&ref);
    wh_trace_time at = player->event_log.moment;
    wh_buffer value = {0};
    wh_expand_times(&value, field->type, action->value, wh_frame_time(at.frame + 1, at.fps));
    bool sent = value.failed
                    ? refuse(player, "out of memory")
                    : queued(player, whirl_world_send(player->world, wh_chars(ref.node->name),
                                                      field->name, value.chars));
    wh_buffer_free(&value);
    return sent;
}

static bool point_at(wh_player *player, double x, double y)
{
    player->pointer[0] = x;
    player->pointer[1] = y;
    return queued(player, whirl_world_pointer(player->world, x, y));
}

static bool aim(wh_player *player, const wh_instruction *action)
{
    if (!action->subject)
        return point_at(player, action->numbers[0] + 0.5, action->numbers[1] + 0.5);
    wh_reason reason;
    wh_node *node = wh_find_named(player->world, wh_slice_of(action->subject), &reason);
    int x, y;
    if (node && wh_pick_pixel_of(player->world->core, node, &x, &y))
        return point_at(player, x + 0.5, y + 0.5);
    if (node)
        wh_fail(&reason, "no pixel shows %s: it is out of view, covered, or has no geometry",
                action->subject);
    return refuse(player, reason.text);
}

static bool button(wh_player *player, bool down)
{
    return queued(player, whirl_world_button(player->world, down));
}

static bool button_and_step(wh_player *player, bool down)
{
    return button(player, down) && wh_player_step(player, 1);
}

static bool click(wh_player *player, const wh_instruction *action)
{
    uint64_t frames = action->held > 0 ? frames_in(player, action->held) : 0;
    return aim(player, action) && wh_player_step(player, 1) && button(player, true) &&
           wh_player_step(player, frames > 0 ? frames : 1) && button_and_step(player, false);
}

static bool key(wh_player *player, uint32_t code, bool down)
{
    return queued(player, whirl_world_key(player->world, code, down));
}

static bool strike_key(wh_player *player, uint32_t code)
{
    return key(player, code, true) && wh_player_step(player, 1) && key(player, code, false) &&
           wh_player_step(player, 1);
}

static bool type(wh_player *player, wh_slice text)
{
    while (text.length > 0)
        if (!strike_key(player, wh_utf8_next(&text)))
            return false;
    return true;
}

static bool make_move(wh_player *player, const wh_move *move)
{
    const double *by = move->numbers;
    if (move->kind == WH_MOVE_POINTER)
        return point_at(player, by[0] + 0.5, by[1] + 0.5);
    return queued(
        player, whirl_world_gesture(player->world, (whirl_gesture)move->kind, by[0], by[1], by[2]));
}

static bool follow_track(wh_player *player, wh_slice text)
{
    int last_kind = WH_MOVE_NONE;
    while (text.length > 0) {
        wh_track_frame frame;
        wh_reason reason;
        if (!wh_take_track_frame(&text, &last_kind, &frame, &reason))
            return refuse(player, reason.text);
        for (; frame.repeats > 0; frame.repeats--) {
            for (size_t i = 0; i < frame.count; i++)
                if (!make_move(player, &frame.moves[i]))
                    return false;
            if (!wh_player_step(player, 1))
                return false;
        }
    }
    return true;
}

static bool drag(wh_player *player, const double *numbers)
{
    double from[2] = {player->pointer[0], player->pointer[1]};
    double to[2] = {numbers[0] + 0.5, numbers[1] + 0.5};
    uint64_t frames = frames_in(player, numbers[2]);
    if (!button_and_step(player, true))
        return false;
    for (uint64_t i = 1; i < frames; i++) {
        double share = (double)i / (double)frames;
        if (!point_at(player, from[0] + (to[0] - from[0]) * share,
                      from[1] + (to[1] - from[1]) * share) ||
            !wh_player_step(player, 1))
            return false;
    }
    return point_at(player, to[0], to[1]) && wh_player_step(player, frames > 0) &&
           button_and_step(player, false);
}

static bool walk(wh_player *player, double metres, double seconds)
{
    uint64_t frames = frames_in(player, seconds);
    uint64_t strides = frames > 0 ? frames : 1;
    for (uint64_t i = 0; i < strides; i++) {
        if (!queued(player, whirl_world_gesture(player->world, WHIRL_GESTURE_MOVE, 0, 0,
                                                metres / (double)strides)) ||
            !wh_player_step(player, frames > 0))
            return false;
    }
    return true;
}

static bool jump(wh_player *player, const wh_instruction *action)
{
    whirl_pose pose = {.orientation = {0, 0, 1, 0}};
    memcpy(pose.position, action->numbers, sizeof pose.position);
    if (action->count > 3)
        memcpy(pose.orientation, action->numbers + 3, sizeof pose.orientation);
    return queued(player, whirl_world_set_pose(player->world, &pose));
}

static bool go_to(wh_player *player, const wh_instruction *action)
{
    wh_reason reason;
    whirl_node viewpoint;
    if (!wh_find_viewpoint(player->world, action->subject, &viewpoint, &reason))
        return refuse(player, reason.text);
    return queued(player, whirl_world_go_to(player->world, viewpoint, action->numbers[0]));
}

/* Any place of the name will do. */
static void check_part(wh_player *player, const wh_instruction *action)
{
    wh_world *world = player->world->core;
    const wh_flat_scene *flat = wh_flat_scene_layout(world);
    const double *wanted = action->numbers;
    wh_vec3 middle = {NAN, NAN, NAN};
    for (uint32_t at = 0; (at = wh_next_named_place(flat, 0, at, action->subject)) != 0;) {
        wh_box box = wh_place_bounds(world, wh_world_camera(world), at);
        middle = wh_mix(box.min, box.max, 0.5);
        if (wh_length(wh_sub(middle, (wh_vec3){wanted[0], wanted[1], wanted[2]})) <=
            wh_within(action, 1e-4))
            return;
    }
    if (isnan(middle.x))
        wh_player_fail(player, WH_FAILED, "no part of that name is shown");
    else
        wh_player_fail(player, WH_FAILED, "actual:   %g %g %g", middle.x, middle.y, middle.z);
}

/* Adds a problem if what is awaited does not hold now. */
static void check_awaited(wh_player *player, const wh_instruction *action)
{
    size_t people = player->options.people ? player->options.people(player->options.user) : 1;
    if (action->verb == WH_VERB_AWAIT)
        wh_expect(player, action);
    else if (action->verb == WH_VERB_AWAIT_PART)
        check_part(player, action);
    else if (action->verb == WH_VERB_AWAIT_PEOPLE && (double)people != action->numbers[0])
        wh_player_fail(player, WH_FAILED, "actual:   %zu", people);
    else if (action->verb == WH_VERB_AWAIT_CHAT &&
             !player->options.has_heard(player->options.user, action->subject))
        wh_player_fail(player, WH_FAILED, "nobody has said that");
}

static bool await(wh_player *player, const wh_instruction *action)
{
    const double timeout = 30;
    wh_outcome *outcome = player->outcome;
    for (uint64_t left = frames_in(player, timeout);; left--) {
        wh_outcome trial = {0};
        player->outcome = &trial;
        check_awaited(player, action);
        player->outcome = outcome;
        wh_verdict verdict = trial.verdict;
        wh_outcome_free(&trial);
        if (verdict == WH_PASSED)
            return true;
        if (verdict == WH_UNREADABLE || left == 0)
            break;
        if (!wh_player_step(player, 1))
            return false;
    }
    check_awaited(player, action);
    return false;
}

static bool share(wh_player *player, const wh_instruction *action)
{
    wh_reason reason;
    if (!player->options.share)
        return refuse(player, "that needs a shared world: use whirl share or whirl join");
    if (action->verb == WH_VERB_AWAIT_CHAT)
        return await(player, action);
    if (!player->options.share(player->options.user, action, player->pointer, &reason))
        return refuse(player, reason.text);
    return wh_player_step(player, 1);
}

bool wh_act(wh_player *player, const wh_instruction *action)
{
    whirl_world *world = player->world;
    const double *numbers = action->numbers;
    switch (action->verb) {
    case WH_VERB_STEP:
        return wh_player_step(player, action->count > 0 ? (uint64_t)numbers[0] : 1);
    case WH_VERB_WAIT:
        return wh_player_step(player, frames_in(player, numbers[0]));
    case WH_VERB_AWAIT:
    case WH_VERB_AWAIT_PEOPLE:
    case WH_VERB_AWAIT_PART:
        return await(player, action);
    case WH_VERB_SAY:
    case WH_VERB_PIN:
    case WH_VERB_UNPIN:
    case WH_VERB_MOVE_PARTS:
    case WH_VERB_PART_LEVEL:
    case WH_VERB_PUT_BACK:
    case WH_VERB_AWAIT_CHAT:
        return share(player, action);
    case WH_VERB_SET:
        return set(player, action);
    case WH_VERB_POINTER:
        return aim(player, action);
    case WH_VERB_POINTER_AT:
        return point_at(player, numbers[0], numbers[1]);
    case WH_VERB_PRESS:
    case WH_VERB_RELEASE:
        return button(player, action->verb == WH_VERB_PRESS);
    case WH_VERB_CLICK:
        return click(player, action);
    case WH_VERB_DRAG:
        return drag(player, numbers);
    case WH_VERB_CAMERA:
        return jump(player, action);
    case WH_VERB_WALK:
        return walk(player, numbers[0], numbers[1]);
    case WH_VERB_TRACK:
        return follow_track(player, wh_slice_of(action->subject));
    case WH_VERB_TYPE:
        return type(player, wh_slice_of(action->subject));
    case WH_VERB_KEY:
        return strike_key(player, action->choice);
    case WH_VERB_KEY_DOWN:
    case WH_VERB_KEY_UP:
        return key(player, action->choice, action->verb == WH_VERB_KEY_DOWN);
    case WH_VERB_GESTURE:
        return queued(player, whirl_world_gesture(world, (whirl_gesture)action->choice, numbers[0],
                                                  numbers[1], numbers[2]));
    case WH_VERB_VIEWPOINT:
        return go_to(player, action);
    case WH_VERB_RESIZE:
        return queued(player, whirl_world_resize(world, (int)numbers[0], (int)numbers[1]));
    case WH_VERB_NAVIGATION:
        return queued(player, whirl_world_set_navigation(world, (whirl_navigation)action->choice));
    case WH_VERB_HEADLIGHT:
        return queued(player, whirl_world_set_headlight(world, action->choice));
    default:
        return refuse(player, "this is not an action");
    }
}

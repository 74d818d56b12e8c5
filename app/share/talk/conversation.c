/* conversation.c - see conversation.h. */
#include "share/talk/conversation.h"

#include <sodium.h>

#include "base/encoding.h"
#include "review/joint.h"
#include "share/plain_text.h"

bool wh_remark_begin(wh_remark *remark, const char *text, wh_reason *reason)
{
    *remark = (wh_remark){0};
    size_t length = 0;
    for (wh_slice rest = wh_slice_trim(wh_slice_of(text)); rest.length > 0; wh_utf8_next(&rest))
        length++;
    if (length == 0 || length > WH_LONGEST_REMARK)
        return wh_fail(reason, "a message has from 1 to %d characters", WH_LONGEST_REMARK);
    randombytes_buf(&remark->key, sizeof remark->key);
    wh_copy_plain_text(remark->text, WH_LONGEST_REMARK, wh_slice_of(text));
    return true;
}

bool wh_remark_pin(wh_remark *remark, const wh_node_ids *node_ids, double x, double y)
{
    wh_world *world = node_ids->world;
    wh_pick pick;
    remark->camera = *wh_world_camera(world);
    remark->is_note = wh_pick_in_world_at(world, &remark->camera, x, y, &pick);
    if (!remark->is_note)
        return false;
    wh_joint joint = wh_joint_at(world, &pick);
    wh_affine at_rest = wh_flat_scene_locate(world, pick.place, &remark->camera), to_shape;
    wh_invert_thickened(wh_place_matrix(wh_world_flat_scene(world), pick.place), &to_shape);
    remark->on_shape = wh_map_point(&to_shape, pick.point);
    remark->point = wh_map_point(&at_rest, remark->on_shape);
    wh_part_path_of(node_ids, pick.place, &remark->shape);
    wh_copy_plain_text(remark->part, WH_LONGEST_PART_NAME, wh_slice_of(joint.name));
    return true;
}

bool wh_remark_unpin(wh_remark *remark, uint32_t note, wh_reason *reason)
{
    char text[32];
    snprintf(text, sizeof text, "remove note %u", note);
    bool is_begun = wh_remark_begin(remark, text, reason);
    remark->removes = note;
    return is_begun && (note > 0 || wh_fail(reason, "notes count from 1"));
}

wh_vec3 wh_note_position(const wh_remark *note, const wh_node_ids *node_ids)
{
    wh_world *world = node_ids->world;
    const wh_flat_scene *flat = wh_flat_scene_refresh(world, wh_world_camera(world));
    uint32_t place = wh_place_on_path(node_ids, &note->shape);
    return place && !(flat->places.items[place].flags & WH_PLACE_HIDDEN)
               ? wh_map_point(wh_place_matrix(flat, place), note->on_shape)
               : note->point;
}

enum { PLACE_NUMBERS = 18 };

static void list_place(wh_remark *remark, double *numbers[PLACE_NUMBERS])
{
    wh_camera *camera = &remark->camera;
    double *all[PLACE_NUMBERS] = {
        &remark->point.x,       &remark->point.y,       &remark->point.z,
        &camera->position.x,    &camera->position.y,    &camera->position.z,
        &camera->orientation.x, &camera->orientation.y, &camera->orientation.z,
        &camera->orientation.w, &camera->field_of_view, &camera->window[0],
        &camera->window[1],     &camera->window[2],     &camera->window[3],
        &remark->on_shape.x,    &remark->on_shape.y,    &remark->on_shape.z};
    memcpy(numbers, all, sizeof all);
}

void wh_put_remark(wh_buffer *out, const wh_remark *remark, bool is_numbered)
{
    wh_buffer_add(out, &remark->key, sizeof remark->key);
    if (is_numbered) {
        wh_put_count(out, remark->number);
        wh_put_byte(out, remark->person);
        wh_put_text(out, remark->author);
    }
    wh_put_text(out, remark->text);
    wh_put_count(out, remark->removes);
    wh_put_byte(out, remark->is_note);
    if (!remark->is_note)
        return;
    wh_remark copy = *remark;
    double *numbers[PLACE_NUMBERS];
    list_place(&copy, numbers);
    for (int i = 0; i < PLACE_NUMBERS; i++)
        wh_put_double(out,
                      isnan(*numbers[i]) ? 0 : wh_clamp(*numbers[i], -WH_FURTHEST, WH_FURTHEST));
    wh_put_byte(out, remark->camera.orthographic);
    wh_put_byte(out, remark->camera.headlight);
    wh_put_text(out, remark->part);
    wh_put_part_path(out, &remark->shape);
    wh_put_byte(out, remark->is_removed);
}

static void get_place(wh_wire *wire, wh_remark *remark)
{
    wh_camera *camera = &remark->camera;
    double *numbers[PLACE_NUMBERS];
    list_place(remark, numbers);
    for (int i = 0; i < PLACE_NUMBERS; i++)
        wh_require(wire, fabs(*numbers[i] = wh_get_double(wire)) <= WH_FURTHEST);
    camera->orthographic = wh_get_flag(wire);
    camera->headlight = wh_get_flag(wire);
    wh_copy_plain_text(remark->part, WH_LONGEST_PART_NAME, wh_get_text(wire));
    wh_get_part_path(wire, &remark->shape);
    remark->is_removed = wh_get_flag(wire);
    wh_quat turn = camera->orientation;
    wh_require(wire, fabs(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w -
                          1) < 0.01);
}

void wh_get_remark(wh_wire *wire, wh_remark *remark, bool is_numbered)
{
    *remark = (wh_remark){0};
    wh_get_bytes(wire, &remark->key, sizeof remark->key);
    if (is_numbered) {
        remark->number = wh_get_count(wire);
        remark->person = wh_get_byte(wire);
        wh_copy_plain_text(remark->author, WH_LONGEST_NAME, wh_get_text(wire));
    }
    wh_copy_plain_text(remark->text, WH_LONGEST_REMARK, wh_get_text(wire));
    remark->removes = wh_get_count(wire);
    remark->is_note = wh_get_flag(wire);
    if (remark->is_note)
        get_place(wire, remark);
    wh_require(wire, *remark->text && remark->person < WH_PERSON_IDS &&
                         !(remark->is_note && remark->removes) &&
                         (is_numbered || !remark->is_removed));
}

static void drop_oldest_chat(wh_conversation *conversation)
{
    wh_remark *remarks = conversation->remarks.items;
    size_t oldest = 0;
    while (remarks[oldest].is_note)
        oldest++;
    memmove(remarks + oldest, remarks + oldest + 1,
            (--conversation->remarks.count - oldest) * sizeof *remarks);
}

wh_remark *wh_conversation_note(const wh_conversation *conversation, uint32_t number)
{
    for (size_t i = 0, notes = 0; i < conversation->remarks.count; i++) {
        wh_remark *remark = &conversation->remarks.items[i];
        if (remark->is_note && ++notes == number)
            return remark->is_removed ? NULL : remark;
    }
    return NULL;
}

/* It keeps its number, but not its words. */
static void remove_note(const wh_conversation *conversation, uint32_t number)
{
    wh_remark *note = wh_conversation_note(conversation, number);
    if (!note)
        return;
    note->is_removed = true;
    snprintf(note->text, sizeof note->text, "(removed)");
}

bool wh_conversation_add(wh_conversation *conversation, const wh_remark *remark,
                         const wh_share_callbacks *callbacks, wh_reason *reason)
{
    if (remark->is_note && conversation->notes == WH_MOST_NOTES)
        return wh_fail(reason, "a session holds at most %d notes", WH_MOST_NOTES);
    if (!WH_PUSH(conversation->remarks, *remark))
        return wh_fail(reason, "out of memory");
    conversation->last_number = remark->number;
    conversation->notes += remark->is_note;
    if (conversation->remarks.count - conversation->notes > WH_CHAT_KEPT)
        drop_oldest_chat(conversation);
    remove_note(conversation, remark->removes);
    if (remark->removes)
        wh_notify(callbacks, "%s removed note %u", remark->author, remark->removes);
    else if (remark->is_note)
        wh_notify(callbacks, "%s pinned note %zu%s%s: %s", remark->author, conversation->notes,
                  *remark->part ? " on " : "", remark->part, remark->text);
    else
        wh_notify(callbacks, "%s: %s", remark->author, remark->text);
    return true;
}

bool wh_conversation_holds(const wh_conversation *conversation, const char *text)
{
    for (size_t i = 0; i < conversation->remarks.count; i++) {
        const wh_remark *remark = &conversation->remarks.items[i];
        char line[sizeof remark->author + sizeof remark->text + 2];
        snprintf(line, sizeof line, "%s: %s", remark->author, remark->text);
        if (strstr(line, text))
            return true;
    }
    return false;
}

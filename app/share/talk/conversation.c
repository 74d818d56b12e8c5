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

bool wh_remark_pin(wh_remark *remark, wh_world *world, double x, double y)
{
    wh_pick pick;
    remark->camera = *wh_world_camera(world);
    remark->is_note = wh_pick_in_world_at(world, &remark->camera, x, y, &pick);
    if (!remark->is_note)
        return false;
    wh_joint joint = wh_joint_at(world, &pick);
    remark->point = pick.point;
    wh_copy_plain_text(remark->part, WH_LONGEST_PART_NAME, wh_slice_of(joint.name));
    return true;
}

enum { PLACE_NUMBERS = 15 };

static void list_place(wh_remark *remark, double *numbers[PLACE_NUMBERS])
{
    wh_camera *camera = &remark->camera;
    double *all[PLACE_NUMBERS] = {
        &remark->point.x,       &remark->point.y,       &remark->point.z,
        &camera->position.x,    &camera->position.y,    &camera->position.z,
        &camera->orientation.x, &camera->orientation.y, &camera->orientation.z,
        &camera->orientation.w, &camera->field_of_view, &camera->window[0],
        &camera->window[1],     &camera->window[2],     &camera->window[3]};
    memcpy(numbers, all, sizeof all);
}

static const double furthest = 1e12; /* so that no arithmetic on a note overflows */

void wh_put_remark(wh_buffer *out, const wh_remark *remark, bool is_numbered)
{
    wh_buffer_add(out, &remark->key, sizeof remark->key);
    if (is_numbered) {
        wh_put_count(out, remark->number);
        wh_put_byte(out, remark->person);
        wh_put_text(out, remark->author);
    }
    wh_put_text(out, remark->text);
    wh_put_byte(out, remark->is_note);
    if (!remark->is_note)
        return;
    wh_remark copy = *remark;
    double *numbers[PLACE_NUMBERS];
    list_place(&copy, numbers);
    for (int i = 0; i < PLACE_NUMBERS; i++)
        wh_put_double(out, isnan(*numbers[i]) ? 0 : wh_clamp(*numbers[i], -furthest, furthest));
    wh_put_byte(out, remark->camera.orthographic);
    wh_put_byte(out, remark->camera.headlight);
    wh_put_text(out, remark->part);
}

static void get_place(wh_wire *wire, wh_remark *remark)
{
    wh_camera *camera = &remark->camera;
    double *numbers[PLACE_NUMBERS];
    list_place(remark, numbers);
    for (int i = 0; i < PLACE_NUMBERS; i++)
        wh_require(wire, fabs(*numbers[i] = wh_get_double(wire)) <= furthest);
    camera->orthographic = wh_get_flag(wire);
    camera->headlight = wh_get_flag(wire);
    wh_copy_plain_text(remark->part, WH_LONGEST_PART_NAME, wh_get_text(wire));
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
    remark->is_note = wh_get_flag(wire);
    if (remark->is_note)
        get_place(wire, remark);
    wh_require(wire, *remark->text && remark->person < WH_PERSON_IDS);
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
    if (remark->is_note)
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

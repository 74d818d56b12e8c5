/* talk.c - what a joiner says and hears. A remark counts once the host has numbered it. */
#include "share/joiner/private.h"

static void send_remark(wh_joiner *joiner, const wh_remark *remark)
{
    wh_put_remark(wh_joiner_begin(joiner, WH_SAY), remark, false);
    wh_joiner_send(joiner, true);
}

bool wh_joiner_say(wh_joiner *joiner, const wh_remark *remark, wh_reason *reason)
{
    if (joiner->is_cut_off)
        return wh_fail(reason, "the host has gone");
    if (joiner->unanswered.count == WH_CHAT_KEPT)
        return wh_fail(reason, "too many messages wait for the host");
    if (!WH_PUSH(joiner->unanswered, *remark))
        return wh_fail(reason, "out of memory");
    send_remark(joiner, remark);
    return true;
}

void wh_joiner_repeat_remarks(wh_joiner *joiner)
{
    for (size_t i = 0; i < joiner->unanswered.count; i++)
        send_remark(joiner, &joiner->unanswered.items[i]);
}

void wh_joiner_take_remark(wh_joiner *joiner, wh_message kind, wh_wire *wire)
{
    wh_remark remark;
    wh_reason reason = {""};
    if (kind == WH_SAID) {
        wh_get_remark(wire, &remark, true);
    } else {
        wh_get_bytes(wire, &remark.key, sizeof remark.key);
        wh_get_refusal(wire, &reason);
    }
    if (wire->bad)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < joiner->unanswered.count; i++) {
        const wh_remark *own = &joiner->unanswered.items[i];
        if (own->key != remark.key)
            memmove(&joiner->unanswered.items[kept++], own, sizeof *own);
        else if (kind == WH_NOT_SAID)
            wh_notify(&joiner->callbacks, "warning: \"%s\" was %s", own->text, reason.text);
    }
    joiner->unanswered.count = kept;
    if (kind == WH_SAID && remark.number > joiner->conversation.last_number &&
        !wh_conversation_add(&joiner->conversation, &remark, &joiner->callbacks, &reason))
        wh_joiner_give_up(joiner, reason.text);
}

void wh_joiner_speak(wh_joiner *joiner, uint32_t number, wh_slice packet)
{
    wh_buffer *out = wh_joiner_begin(joiner, WH_SPEAK);
    wh_put_count(out, number);
    wh_buffer_add(out, packet.chars, packet.length);
    wh_joiner_send(joiner, false);
}

void wh_joiner_take_speech(wh_joiner *joiner, wh_wire *wire, double wall)
{
    unsigned person = wh_get_person(wire);
    if (!wire->bad && person != joiner->participants.me && joiner->participants.people[person].here)
        wh_voices_take(&joiner->voices, person, wire, wall);
}

const wh_conversation *wh_joiner_conversation(const wh_joiner *joiner)
{
    return &joiner->conversation;
}

wh_voices *wh_joiner_voices(wh_joiner *joiner)
{
    return &joiner->voices;
}

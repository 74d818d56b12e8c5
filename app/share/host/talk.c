/* talk.c - a host numbers what is said, and passes it and everyone's voice on. */
#include "share/host/private.h"

/* From one joiner. */
enum {
    REMARKS_A_SECOND = 2,
    REMARKS_IN_A_BURST = 30,
    SPEECH_A_SECOND = WH_VOICE_FRAMES_A_SECOND * 6 / 5,
    SPEECH_IN_A_BURST = WH_VOICE_FRAMES_A_SECOND
};

static bool publish(wh_host *host, wh_remark *remark, unsigned person, wh_reason *reason)
{
    const wh_remark *note = wh_conversation_note(&host->conversation, remark->removes);
    remark->ticket = person == WH_THE_HOST ? 0 : host->by_peer[person - WH_FIRST_JOINER]->ticket;
    if (remark->removes && !note)
        return wh_fail(reason, "there is no note %u", remark->removes);
    if (note && person != WH_THE_HOST && note->ticket != remark->ticket)
        return wh_fail(reason, "only its author and the host can remove a note");
    if (note)
        snprintf(remark->text, sizeof remark->text, "removed note %u", remark->removes);
    remark->number = host->conversation.last_number + 1;
    remark->person = (uint8_t)person;
    memcpy(remark->author, host->participants.people[person].name, sizeof remark->author);
    if (!wh_conversation_add(&host->conversation, remark, &host->callbacks, reason))
        return false;
    wh_put_remark(wh_host_begin(host, WH_SAID), remark, true);
    wh_host_broadcast(host, true);
    return true;
}

bool wh_host_say(wh_host *host, const wh_remark *remark, wh_reason *reason)
{
    wh_remark own = *remark;
    return publish(host, &own, WH_THE_HOST, reason);
}

void wh_host_take_remark(wh_host *host, unsigned peer, wh_wire *wire, double wall)
{
    wh_remark remark;
    wh_reason reason = {"it is malformed"};
    wh_get_remark(wire, &remark, false);
    /* One who comes back says again what it has had no answer to; the history is that answer. */
    for (size_t i = 0; i < host->conversation.remarks.count; i++)
        if (host->conversation.remarks.items[i].key == remark.key)
            return;
    if (!wh_rate_allows(&host->by_peer[peer]->remarks, REMARKS_A_SECOND, REMARKS_IN_A_BURST, wall))
        wh_fail(&reason, "messages came too fast");
    else if (!wire->bad && publish(host, &remark, WH_FIRST_JOINER + peer, &reason))
        return;
    wh_buffer *out = wh_host_begin(host, WH_NOT_SAID);
    wh_buffer_add(out, &remark.key, sizeof remark.key);
    wh_put_text(out, reason.text);
    wh_host_send(host, peer, true);
}

void wh_host_send_history(wh_host *host, unsigned peer, uint32_t after)
{
    for (size_t i = 0; i < host->conversation.remarks.count; i++) {
        if (host->conversation.remarks.items[i].number > after) {
            wh_put_remark(wh_host_begin(host, WH_SAID), &host->conversation.remarks.items[i], true);
            wh_host_send(host, peer, true);
        }
    }
}

void wh_host_speak(wh_host *host, uint32_t number, wh_slice packet)
{
    wh_buffer *out = wh_host_begin(host, WH_SPOKEN);
    wh_put_byte(out, WH_THE_HOST);
    wh_put_count(out, number);
    wh_buffer_add(out, packet.chars, packet.length);
    wh_host_broadcast(host, false);
}

void wh_host_take_speech(wh_host *host, unsigned peer, wh_wire *wire, double wall)
{
    wh_slice speech = wire->rest;
    if (!wh_rate_allows(&host->by_peer[peer]->speech, SPEECH_A_SECOND, SPEECH_IN_A_BURST, wall))
        return;
    wh_voices_take(&host->voices, WH_FIRST_JOINER + peer, wire, wall);
    if (wire->bad)
        return;
    wh_buffer *out = wh_host_begin(host, WH_SPOKEN);
    wh_put_byte(out, WH_FIRST_JOINER + peer);
    wh_buffer_add(out, speech.chars, speech.length);
    for (unsigned other = 0; other < WH_MOST_PEERS; other++)
        if (other != peer && host->by_peer[other])
            wh_host_send(host, other, false);
}

const wh_conversation *wh_host_conversation(const wh_host *host)
{
    return &host->conversation;
}

wh_voices *wh_host_voices(wh_host *host)
{
    return &host->voices;
}

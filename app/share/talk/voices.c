/* voices.c - see voices.h. */
#include "share/talk/voices.h"

#include "base/vector.h"

/* In frames. */
enum { SLOTS = 64, LEAST_DELAY = 3, LONGEST_DELAY = 20, LONGEST_GUESS = 10, SURPLUS_PERIOD = 100 };

typedef struct {
    uint32_t number;
    uint8_t size; /* 0 if the slot is empty */
    char bytes[WH_LARGEST_VOICE_PACKET];
} slot;

struct wh_heard_voice {
    wh_voice_decoder *decoder;
    slot slots[SLOTS];
    uint32_t next, end; /* the frame to play, and one more than the newest */
    bool is_playing;
    unsigned delay;   /* before a new sentence is played, as the last ones needed */
    unsigned waited;  /* of that delay; or while it plays, for a frame that is late */
    unsigned played;  /* in this period, */
    uint32_t surplus; /* and the fewest frames that have waited in it */
    double heard_at;
};

void wh_voices_take(wh_voices *voices, unsigned person, wh_wire *wire, double wall)
{
    uint32_t number = wh_get_count(wire);
    wh_heard_voice *voice = voices->by_person[person];
    if (!wh_require(wire, number < INT32_MAX && wire->rest.length > 0 &&
                              wire->rest.length <= WH_LARGEST_VOICE_PACKET))
        return;
    if (!voice && (voice = voices->by_person[person] = malloc(sizeof *voice)))
        *voice = (wh_heard_voice){.next = number, .end = number, .delay = LEAST_DELAY};
    if (!voice || number < voice->next)
        return;
    if (number >= voice->next + SLOTS || (!voice->is_playing && voice->next == voice->end))
        voice->next = number;
    if (number >= voice->end)
        voice->end = number + 1;
    slot *place = &voice->slots[number % SLOTS];
    *place = (slot){.number = number, .size = (uint8_t)wire->rest.length};
    memcpy(place->bytes, wire->rest.chars, wire->rest.length);
    voice->heard_at = wall;
}

bool wh_is_speaking(const wh_voices *voices, unsigned person, double wall)
{
    const double lately = 0.4;
    return voices->by_person[person] && wall < voices->by_person[person]->heard_at + lately;
}

static wh_slice packet_of(const wh_heard_voice *voice, uint32_t number)
{
    const slot *place = &voice->slots[number % SLOTS];
    return (wh_slice){place->bytes, place->number == number ? place->size : 0};
}

static bool begins(wh_heard_voice *voice)
{
    if (voice->next == voice->end || ++voice->waited <= voice->delay)
        return false;
    voice->waited = voice->played = 0;
    voice->surplus = SLOTS;
    return voice->is_playing = true;
}

static void shed_surplus(wh_heard_voice *voice)
{
    uint32_t waiting = voice->end - voice->next;
    voice->surplus = waiting < voice->surplus ? waiting : voice->surplus;
    if (++voice->played < SURPLUS_PERIOD)
        return;
    if (voice->surplus > LEAST_DELAY) {
        voice->next += (voice->surplus - LEAST_DELAY + 1) / 2;
        voice->delay -= voice->delay > LEAST_DELAY;
    }
    voice->played = 0;
    voice->surplus = SLOTS;
}

static void play(wh_heard_voice *voice, float frame[WH_VOICE_FRAME])
{
    if (voice->next == voice->end) {
        wh_voice_decode(voice->decoder, (wh_slice){"", 0}, false, frame);
        for (int i = 0; i < WH_VOICE_FRAME; i++)
            frame[i] *= 1 - ((float)voice->waited + (float)i / WH_VOICE_FRAME) / LONGEST_GUESS;
        voice->is_playing = ++voice->waited < LONGEST_GUESS;
        voice->waited *= voice->is_playing;
        voice->surplus = 0;
        return;
    }
    voice->delay = (unsigned)wh_min_size(voice->delay + voice->waited, LONGEST_DELAY);
    voice->waited = 0;
    wh_slice packet = packet_of(voice, voice->next++);
    bool is_lost = packet.length == 0;
    wh_voice_decode(voice->decoder, is_lost ? packet_of(voice, voice->next) : packet, is_lost,
                    frame);
    shed_surplus(voice);
}

bool wh_voices_mix(wh_voices *voices, float frame[WH_VOICE_FRAME])
{
    bool sounds = false;
    memset(frame, 0, WH_VOICE_FRAME * sizeof *frame);
    for (unsigned person = 0; person < WH_PERSON_IDS; person++) {
        wh_heard_voice *voice = voices->by_person[person];
        if (!voice || (!voice->is_playing && voice->next == voice->end) ||
            (!voice->decoder && !(voice->decoder = wh_voice_decoder_create(&voices->failure))))
            continue;
        sounds = true;
        if (!voice->is_playing && !begins(voice))
            continue;
        float own[WH_VOICE_FRAME];
        play(voice, own);
        for (int i = 0; i < WH_VOICE_FRAME; i++)
            frame[i] += own[i];
    }
    for (int i = 0; sounds && i < WH_VOICE_FRAME; i++)
        frame[i] = (float)wh_clamp(frame[i], -1, 1);
    return sounds;
}

void wh_voices_forget(wh_voices *voices, unsigned person)
{
    if (voices->by_person[person])
        free(voices->by_person[person]->decoder);
    free(voices->by_person[person]);
    voices->by_person[person] = NULL;
}

void wh_voices_free(wh_voices *voices)
{
    for (unsigned person = 0; person < WH_PERSON_IDS; person++)
        wh_voices_forget(voices, person);
}

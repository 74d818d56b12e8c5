/* midi.c - reads the tracks of a Standard MIDI File, merges them, and follows its tempo. */
#include "media/midi.h"

#include <math.h>

#include "base/binary.h"
#include "media/memory_file.h"

enum { CHUNK_HEADER = 8, META = 0xFF, END_OF_TRACK = 0x2F, TEMPO = 0x51 };

bool wh_is_midi(wh_slice file)
{
    return WH_HAS_MARK(file, 0, "MThd") || WH_HAS_MARK(file, 8, "RMID");
}

/* Past its end a track reads as 0, and `at` goes on. */
static uint8_t next_byte(wh_memory_file *track)
{
    return (uint8_t)wh_unsigned_in(track->bytes, track->at++, 1, true);
}

static uint32_t next_quantity(wh_memory_file *track)
{
    uint32_t value = 0, byte = 0x80;
    for (int i = 0; i < 4 && byte & 0x80; i++) {
        byte = next_byte(track);
        value = value << 7 | (byte & 0x7F);
    }
    return value;
}

/* Whether a system-exclusive message sets a General MIDI, GS or XG synthesizer's volume, tuning,
 * effects or parts. Resets, displays and other devices' messages do not. */
static bool changes_sound(wh_slice message)
{
    if (WH_HAS_MARK(message, 0, "\x41") && WH_HAS_MARK(message, 2, "\x42\x12"))
        return !WH_HAS_MARK(message, 4, "\x40\0\x7F") && !WH_HAS_MARK(message, 4, "\0\0\x7F");
    if (WH_HAS_MARK(message, 0, "\x43") && WH_HAS_MARK(message, 2, "\x4C"))
        return !WH_HAS_MARK(message, 3, "\0\0\x7E") && !WH_HAS_MARK(message, 3, "\0\0\x7F") &&
               !WH_HAS_MARK(message, 3, "\6") && !WH_HAS_MARK(message, 3, "\7");
    bool is_real_time = WH_HAS_MARK(message, 0, "\x7F");
    if (is_real_time && WH_HAS_MARK(message, 2, "\4")) /* device control, but for full volume */
        return !WH_HAS_MARK(message, 3, "\1") || !WH_HAS_MARK(message, 5, "\x7F");
    return (is_real_time || WH_HAS_MARK(message, 0, "\x7E")) && WH_HAS_MARK(message, 2, "\x08");
}

typedef enum { KEPT, SKIPPED, LOST, ENDED, BROKEN } outcome;

/* Of the system's messages, only a tempo is kept. */
static outcome read_event(wh_memory_file *track, uint8_t *running_status, wh_midi_event *event)
{
    uint8_t first = next_byte(track);
    event->status = first & 0x80 ? first : *running_status;
    outcome found = KEPT;
    if (event->status >= WH_MIDI_SYSTEM) {
        uint8_t type = first == META ? next_byte(track) : 0;
        size_t length = next_quantity(track), end = track->at + length;
        bool is_lost = first == WH_MIDI_SYSTEM && end <= track->bytes.length &&
                       changes_sound((wh_slice){track->bytes.chars + track->at, length});
        for (size_t i = 0; i < 3; i++)
            event->data[i] = next_byte(track);
        track->at = end;
        found = type == END_OF_TRACK ? ENDED : type == TEMPO && length == 3 ? KEPT : SKIPPED;
        found = is_lost ? LOST : found;
    } else {
        int kind = event->status & 0xF0;
        *running_status = event->status;
        event->data[0] = (first & 0x80 ? next_byte(track) : first) & 0x7F;
        if (kind != WH_MIDI_PROGRAM && kind != WH_MIDI_CHANNEL_PRESSURE)
            event->data[1] = next_byte(track) & 0x7F;
    }
    return event->status == 0 || track->at > track->bytes.length ? BROKEN : found;
}

/* Moves `tick` from the track's start to its end. */
static bool read_track(wh_memory_file track, uint64_t *tick, const wh_limits *limits, wh_midi *midi,
                       wh_reason *reason)
{
    uint8_t running_status = 0;
    for (outcome found = KEPT; found != ENDED && track.at < track.bytes.length;) {
        wh_midi_event event = {.at = *tick + next_quantity(&track),
                               .order = (uint32_t)midi->events.count};
        found = read_event(&track, &running_status, &event);
        if (found == BROKEN) {
            midi->damaged = true;
            break;
        }
        *tick = event.at;
        midi->loses_settings |= found == LOST;
        if (midi->events.count * sizeof event > limits->of[WHIRL_LIMIT_BYTES])
            return wh_limit_passed(limits, WHIRL_LIMIT_BYTES, reason);
        if (found == KEPT && !WH_PUSH(midi->events, event))
            return wh_fail(reason, "out of memory");
    }
    return true;
}

static int earlier_first(const void *first, const void *second)
{
    const wh_midi_event *a = first, *b = second;
    if (a->at != b->at)
        return a->at < b->at ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

/* `division` is the ticks in a beat, or else SMPTE's frames in a second, negated, and the ticks in
 * one. Returns the seconds until the tick `end`. */
static double convert_ticks(wh_midi *midi, unsigned division, uint64_t end)
{
    bool is_smpte = division & 0x8000;
    double frame_rate = division >> 8 == 256 - 29 ? 29.97 : 256 - (double)(division >> 8);
    double per_tick = is_smpte ? 1 / (frame_rate * (division & 0xFF)) : 0.5 / division, seconds = 0;
    uint64_t tick = 0;
    for (size_t i = 0; i < midi->events.count; i++) {
        wh_midi_event *event = &midi->events.items[i];
        seconds += (double)(event->at - tick) * per_tick;
        tick = event->at;
        event->at = (uint64_t)fmin(round(seconds * WH_MIDI_RATE), 0x1p62);
        if (event->status == META && !is_smpte)
            per_tick = (double)wh_unsigned_at((const char *)event->data, 3, true) * 1e-6 / division;
    }
    return seconds + (double)(end - tick) * per_tick;
}

bool wh_midi_read(wh_slice file, const wh_limits *limits, wh_midi *midi, wh_reason *reason)
{
    const double longest = 24 * 3600;
    *midi = (wh_midi){0};
    size_t at = 0;
    while (at < file.length && !WH_HAS_MARK(file, at, "MThd"))
        at++;
    bool in_turn = wh_unsigned_in(file, at + CHUNK_HEADER, 2, true) == 2;
    uint64_t missing = wh_unsigned_in(file, at + CHUNK_HEADER + 2, 2, true), end = 0;
    unsigned division = (unsigned)wh_unsigned_in(file, at + CHUNK_HEADER + 4, 2, true);
    if ((division & (division & 0x8000 ? 0xFF : 0xFFFF)) == 0)
        return wh_fail(reason, "it is MIDI, but its header is damaged");
    while (missing > 0 && file.length - at >= CHUNK_HEADER) {
        bool is_track = WH_HAS_MARK(file, at, "MTrk");
        size_t stated = wh_unsigned_in(file, at + 4, 4, true);
        at += CHUNK_HEADER;
        wh_slice chunk = {file.chars + at, wh_min_size(stated, file.length - at)};
        uint64_t tick = in_turn ? end : 0;
        if (is_track && !read_track((wh_memory_file){chunk, 0}, &tick, limits, midi, reason))
            return false;
        end = tick > end ? tick : end;
        midi->damaged |= chunk.length < stated;
        missing -= is_track;
        at += chunk.length;
    }
    midi->damaged |= missing > 0;
    if (midi->events.count > 0)
        qsort(midi->events.items, midi->events.count, sizeof(wh_midi_event), earlier_first);
    double seconds = convert_ticks(midi, division, end);
    if (seconds > longest)
        return wh_fail(reason, "it is MIDI that would play for over a day");
    midi->frames = (size_t)round(seconds * WH_MIDI_RATE);
    return true;
}

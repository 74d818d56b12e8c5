/* midi.h - a Standard MIDI File, as its messages in the order of time. */
#ifndef WH_MEDIA_MIDI_H
#define WH_MEDIA_MIDI_H

#include "base/limit.h"

enum { WH_MIDI_RATE = 44100 };

/* The upper half of a status byte; the lower is the channel. */
enum {
    WH_MIDI_NOTE_OFF = 0x80,
    WH_MIDI_NOTE_ON = 0x90,
    WH_MIDI_KEY_PRESSURE = 0xA0,
    WH_MIDI_CONTROL = 0xB0,
    WH_MIDI_PROGRAM = 0xC0,
    WH_MIDI_CHANNEL_PRESSURE = 0xD0,
    WH_MIDI_PITCH_BEND = 0xE0,
    WH_MIDI_SYSTEM = 0xF0
};

typedef struct {
    uint64_t at;    /* in frames of sound; in ticks while the file is being read */
    uint32_t order; /* in the file */
    uint8_t status, data[3];
} wh_midi_event;

typedef struct {
    WH_LIST(wh_midi_event) events;
    size_t frames;       /* until the last track ends */
    bool loses_settings; /* a system-exclusive message, which is dropped, would change the sound */
    bool damaged;        /* some track breaks off */
} wh_midi;

bool wh_is_midi(wh_slice file);
/* Formats 0, 1 and 2, bare or in RIFF. Its events count against the limit on bytes. The caller
 * frees them either way. */
bool wh_midi_read(wh_slice file, const wh_limits *limits, wh_midi *midi, wh_reason *reason);

#endif

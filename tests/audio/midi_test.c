/* midi_test.c - the lengths of MIDI files, and the pitches that are heard when. */
#include "base/vector.h"
#include "media/sound.h"
#include "support/support.h"

enum { RATE = 16000, BLOCK = RATE / 10 };

#define HEADER(format, tracks, division) "MThd\0\0\0\6\0" format "\0" tracks division
#define TRACK(length) "MTrk\0\0\0" length
#define END "\xFF\x2F\0"
/* At two ticks a second: a flute plays 440 Hz for a second, 880 Hz for one, and rests for one. */
#define TUNE                   \
    HEADER("\0", "\1", "\0\1") \
    TRACK("\x14") "\0\xC0\x49\0\x90\x45\x7F\2\x45\0\0\x51\x7F\2\x51\0\2" END
#define BYTES(literal) ((wh_slice){literal, sizeof(literal) - 1})

static float mixed[2 * BLOCK];

static double seconds_of(wh_slice file, bool damaged)
{
    wh_limits limits = wh_limits_from(NULL);
    wh_midi midi;
    wh_reason reason;
    bool read = wh_midi_read(file, &limits, &midi, &reason);
    WH_LIST_FREE(midi.events);
    assert_true(!read || midi.damaged == damaged);
    return read ? (double)midi.frames / WH_MIDI_RATE : -1;
}

TEST(a_length_follows_the_format_the_division_and_the_tempo)
{
#define FOUR_BEATS TRACK("\5") "\x83\0" END
#define FASTER_AFTER_TWO TRACK("\x0C") "\x81\x40\xFF\x51\3\x03\xD0\x90\0" END
    assert_near(seconds_of(BYTES(TUNE), false), 3, 0);
    assert_near(seconds_of(BYTES("RIFF\0\0\0\0RMIDdata\0\0\0\0" TUNE "LIST"), false), 3, 0);
    assert_near(seconds_of(BYTES(HEADER("\1", "\2", "\0\x60") FOUR_BEATS FASTER_AFTER_TWO), false),
                1.5, 0);
    assert_near(
        seconds_of(BYTES(HEADER("\2", "\2", "\0\x60") FOUR_BEATS "XFIH\0\0\0\1?" FOUR_BEATS),
                   false),
        4, 0);
    assert_near(seconds_of(BYTES(HEADER("\0", "\1", "\xE7\x28") FOUR_BEATS), false), 0.384, 1e-4);
    assert_near(seconds_of(BYTES(HEADER("\0", "\1", "\0\0") FOUR_BEATS), false), -1, 0);
    assert_near(
        seconds_of(BYTES(HEADER("\0", "\1", "\0\1") TRACK("\7") "\xFF\xFF\xFF\x7F" END), false), -1,
        0);
}

TEST(every_cut_of_a_file_is_refused_or_called_damaged)
{
    for (size_t length = 0; length < sizeof TUNE - 1; length++) {
        char *cut = malloc(length + 1);
        assert_non_null(cut);
        assert_true(seconds_of((wh_slice){memcpy(cut, TUNE, length), length}, true) <= 2);
        free(cut);
    }
}

/* The amplitude of one frequency in a block. */
static double strength_of(double hertz)
{
    double along = 0, across = 0;
    for (size_t i = 0; i < BLOCK; i++) {
        along += mixed[2 * i] * cos(2 * WH_PI * hertz * (double)i / RATE);
        across += mixed[2 * i] * sin(2 * WH_PI * hertz * (double)i / RATE);
    }
    return 2 * hypot(along, across) / BLOCK;
}

static void play(whirl_world *world, double seconds)
{
    for (long i = lround(seconds * 10); i > 0; i--) {
        whirl_world_mix(world, mixed, BLOCK, RATE);
        step_by(world, 0.1);
    }
}

static void assert_hears(double hertz)
{
    assert_true(strength_of(hertz) > 0.005);
    assert_true(strength_of(hertz) > 5 * strength_of(hertz / 2));
}

static whirl_world *world_with(wh_slice file, const char *fields)
{
    wh_buffer text = {0};
    scratch_bytes("tune.mid", file.chars, file.length);
    wh_buffer_printf(&text,
                     "Viewpoint { position 0 0 0 } Sound { spatialize FALSE source DEF C AudioClip "
                     "{ url \"tune.mid\" %s } }",
                     fields);
    whirl_world *world = world_after_frame_0(text.chars);
    wh_buffer_free(&text);
    return world;
}

TEST(a_tune_is_heard_in_time_and_loops)
{
    need_part("fluidsynth");
    whirl_world *world = world_with(BYTES(TUNE), "loop TRUE startTime 1000000000");
    assert_field(world, "C.duration_changed", "3");
    for (int round = 0; round < 2; round++) {
        play(world, 0.5);
        assert_hears(440);
        play(world, 1);
        assert_hears(880);
        play(world, 1.5);
        assert_true(strength_of(440) + strength_of(880) < 0.001);
    }
    assert_nothing_logged();
    whirl_world_destroy(world);
}

TEST(a_piece_of_hours_is_joined_in_the_middle_of_a_note)
{
    need_part("fluidsynth");
    /* The note begins after 16383 ticks, and lasts as many. */
    whirl_world *world = world_with(BYTES(HEADER("\0", "\1", "\0\1") TRACK(
                                        "\x0D") "\0\xC0\x49\xFF\x7F\x90\x45\x7F\xFF\x7F" END),
                                    "startTime 999990000");
    assert_field(world, "C.duration_changed", "16383");
    play(world, 0.5);
    assert_hears(440);
    whirl_world_destroy(world);
}

TEST(a_damaged_file_plays_with_a_warning)
{
    need_part("fluidsynth");
    whirl_world *world = world_with((wh_slice){TUNE, sizeof TUNE - 3}, "");
    assert_logged("\"tune.mid\": it is damaged, so only part of it is played");
    assert_field(world, "C.duration_changed", "2");
    whirl_world_destroy(world);
}

TEST(only_system_exclusive_messages_that_change_the_sound_get_a_warning)
{
#define WITH_MESSAGE(track_length, message) \
    BYTES(HEADER("\0", "\1", "\0\1") TRACK(track_length) "\0\xF0" message "\xF7\2" END)
    need_part("fluidsynth");
    const struct {
        wh_slice file;
        bool warns;
    } cases[] = {
        {WITH_MESSAGE("\x0C", "\5\x7E\x7F\x09\1"), false},                     /* General MIDI on */
        {WITH_MESSAGE("\x11", "\x0A\x41\x10\x42\x12\x40\0\x7F\0\x41"), false}, /* GS reset */
        {WITH_MESSAGE("\x0F", "\x08\x43\x10\x4C\0\0\x7E\0"), false},           /* XG on */
        {WITH_MESSAGE("\x0E", "\7\x7F\x7F\4\1\x7F\x7F"), false},               /* full volume */
        {WITH_MESSAGE("\x0E", "\7\x7F\x7F\4\1\0\x40"), true},                  /* half volume */
        {WITH_MESSAGE("\x11", "\x0A\x41\x10\x42\x12\x40\x1A\x15\2\x0F"), true}, /* GS drums */
        {WITH_MESSAGE("\x0F", "\x08\x43\x10\x4C\x08\0\7\2"), true},             /* XG drums */
    };
    for (size_t i = 0; i < WH_COUNT(cases); i++) {
        whirl_world *world = world_with(cases[i].file, "");
        if (cases[i].warns)
            assert_logged("its system-exclusive messages are ignored");
        else
            assert_nothing_logged();
        whirl_world_destroy(world);
    }
}

TEST(too_high_a_pitch_is_silent_with_a_warning)
{
    need_part("fluidsynth");
    whirl_world *world = world_with(BYTES(TUNE), "loop TRUE pitch 10000");
    assert_logged("MIDI is silent at a pitch above 8");
    assert_field(world, "C.isActive", "TRUE");
    play(world, 0.1);
    for (size_t i = 0; i < WH_COUNT(mixed); i++)
        assert_near(mixed[i], 0, 0);
    whirl_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_length_follows_the_format_the_division_and_the_tempo),
        cmocka_unit_test(every_cut_of_a_file_is_refused_or_called_damaged),
        cmocka_unit_test(a_tune_is_heard_in_time_and_loops),
        cmocka_unit_test(a_piece_of_hours_is_joined_in_the_middle_of_a_note),
        cmocka_unit_test(a_damaged_file_plays_with_a_warning),
        cmocka_unit_test(only_system_exclusive_messages_that_change_the_sound_get_a_warning),
        cmocka_unit_test(too_high_a_pitch_is_silent_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

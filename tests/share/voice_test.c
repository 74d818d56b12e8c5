/* Voices through a poor network: on a virtual clock, and from a microphone to a speaker, which are
 * files of SDL's disk driver. */
#include "io/output.h"
#include "scenario/clock.h"
#include "share/process.h"
#include "share/relay.h"
#include "share/talk/voice_devices.h"
#include "support/support.h"

static void make_tone(int16_t *samples, size_t first, size_t count, double hertz)
{
    for (size_t i = 0; i < count; i++)
        samples[i] = (int16_t)(8000 * sin(2 * WH_PI * hertz * (double)(first + i) / WH_VOICE_RATE));
}

/* The amplitude of one frequency in a frame, whose samples are `stride` apart. */
static double amplitude(const float *frame, size_t stride, double hertz)
{
    double real = 0, imaginary = 0;
    for (size_t i = 0; i < WH_VOICE_FRAME; i++) {
        real += frame[i * stride] * cos(2 * WH_PI * hertz * (double)i / WH_VOICE_RATE);
        imaginary += frame[i * stride] * sin(2 * WH_PI * hertz * (double)i / WH_VOICE_RATE);
    }
    return 2 * hypot(real, imaginary) / WH_VOICE_FRAME;
}

static bool has_both_tones(const float *frame, size_t stride)
{
    return amplitude(frame, stride, 300) > 0.1 && amplitude(frame, stride, 700) > 0.1 &&
           amplitude(frame, stride, 500) < 0.05;
}

static size_t encode_tone(wh_voice_encoder *encoder, size_t number, double hertz, char *packet)
{
    int16_t samples[WH_VOICE_FRAME];
    make_tone(samples, number * WH_VOICE_FRAME, WH_VOICE_FRAME, hertz);
    return wh_voice_encode(encoder, samples, packet);
}

TEST(two_voices_are_mixed_in_spite_of_loss_and_jitter)
{
    enum { FRAMES = 500, SETTLED = 50, END = FRAMES + 40 };
    static struct {
        double due;
        wh_buffer bytes;
    } sent[2][FRAMES];
    int lost = 0;
    for (unsigned person = 0; person < 2; person++) {
        link_model link = {person + 1, 0};
        wh_voice_encoder *encoder = wh_voice_encoder_create(&(wh_reason){""});
        assert_non_null(encoder);
        for (size_t i = 0; i < FRAMES; i++) {
            char packet[WH_LARGEST_VOICE_PACKET];
            sent[person][i].due = is_lost(&link) ? INFINITY : arrival_time(&link, (double)i * 0.02);
            lost += isinf(sent[person][i].due) && i >= SETTLED;
            wh_put_count(&sent[person][i].bytes, i);
            wh_buffer_add(&sent[person][i].bytes, packet,
                          encode_tone(encoder, i, person ? 700 : 300, packet));
        }
        free(encoder);
    }
    wh_voices voices = {0};
    int good = 0;
    bool sounds = false;
    for (int tick = 0; tick < END; tick++) {
        float frame[WH_VOICE_FRAME];
        for (unsigned person = 0; person < 2; person++)
            for (size_t i = 0; i < FRAMES; i++)
                if (floor(sent[person][i].due / 0.02) == tick)
                    wh_voices_take(&voices, person + 1,
                                   &(wh_wire){.rest = wh_buffer_slice(&sent[person][i].bytes)},
                                   tick * 0.02);
        sounds = wh_voices_mix(&voices, frame);
        good += tick >= SETTLED && tick < FRAMES && has_both_tones(frame, 1);
    }
    /* Opus takes a steady tone for noise, so a loss dulls its frame and the next. Jitter costs
     * none. */
    assert_in_range(good, FRAMES - SETTLED - 2 * lost, FRAMES);
    assert_false(sounds || wh_is_speaking(&voices, 1, END * 0.02));
    wh_voices_free(&voices);
    for (size_t i = 0; i < (size_t)2 * FRAMES; i++)
        wh_buffer_free(&sent[i % 2][i / 2].bytes);
}

static void ignore_notice(void *user, const char *text)
{
    (void)user, (void)text;
}

static size_t count_good_frames(const char *path)
{
    enum { PAIRS = 2 * WH_VOICE_FRAME };
    wh_buffer heard = {0};
    size_t good = 0;
    wh_read_file(path, &heard, &(wh_reason){""});
    for (size_t at = 0; (at + PAIRS) * sizeof(float) <= heard.length; at += PAIRS)
        good += has_both_tones((const float *)(const void *)heard.chars + at, 2);
    wh_buffer_free(&heard);
    return good;
}

TEST(a_microphone_reaches_a_speaker_by_way_of_the_host)
{
    enum { TALKER, SINGER, LISTENER, PEOPLE, WANTED_FRAMES = 40 };
    static int16_t tone[25 * WH_VOICE_RATE];
    char world[1024], heard[1024];
    make_tone(tone, 0, WH_COUNT(tone), 300);
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILEIN", scratch_file("microphone.raw", ""), 1);
    assert_true(wh_write_file(getenv("SDL_DISKAUDIOFILEIN"), tone, sizeof tone, &(wh_reason){""}));
    snprintf(heard, sizeof heard, "%s", scratch_file("speaker.raw", ""));
    setenv("SDL_DISKAUDIOFILE", heard, 1);
    snprintf(world, sizeof world, "%s", scratch_file("empty.wrl", "#VRML V2.0 utf8\n"));
    process host = start("Host", NULL, world, "await-people 4\nawait-people 1\n");
    wh_session_settings settings = {
        .invitation = invitation_of(&host), .options = {"", -1, 0}, .notice = ignore_notice};
    relay *poor = relay_open(settings.invitation.port, 1, false);
    uint16_t ports[PEOPLE] = {relay_port(poor), settings.invitation.port, settings.invitation.port};
    whirl_world *worlds[PEOPLE];
    wh_session *sessions[PEOPLE];
    wh_reason reason;
    for (int i = 0; i < PEOPLE; i++) {
        assert_int_equal(whirl_world_load(worlds[i] = whirl_world_create(NULL), world), WHIRL_OK);
        settings.invitation.port = ports[i];
        assert_non_null(sessions[i] =
                            wh_session_open(worlds[i], &settings, wh_wall_seconds(), &reason));
    }
    wh_voice_devices talker = {0}, listener = {0};
    wh_voice_encoder *singer = wh_voice_encoder_create(&reason);
    assert_true(wh_voice_devices_begin_talking(&talker, &reason));
    double began = wh_wall_seconds();
    for (size_t sung = 0, turn = 1; turn % 100 != 0 || count_good_frames(heard) < WANTED_FRAMES;
         turn++) {
        assert_true(wh_wall_seconds() < began + 25);
        for (char packet[WH_LARGEST_VOICE_PACKET]; (double)sung * 0.02 < wh_wall_seconds() - began;
             sung++)
            wh_session_speak(sessions[SINGER],
                             (wh_slice){packet, encode_tone(singer, sung, 700, packet)});
        for (int i = 0; i < PEOPLE; i++) {
            wh_session_listen(sessions[i], wh_wall_seconds() + 0.002);
            wh_session_step(sessions[i], wh_wall_seconds());
        }
        wh_voice_devices_serve(&talker, sessions[TALKER], true, wh_wall_seconds());
        wh_voice_devices_serve(&listener, sessions[LISTENER], false, wh_wall_seconds());
    }
    const wh_voices *voices = wh_session_voices(sessions[LISTENER]);
    assert_non_null(voices->by_person[wh_session_participants(sessions[TALKER])->me]);
    assert_null(voices->by_person[WH_THE_HOST]);
    wh_voice_devices_close(&talker);
    wh_voice_devices_close(&listener);
    free(singer);
    for (int i = 0; i < PEOPLE; i++) {
        wh_session_close(sessions[i]);
        whirl_world_destroy(worlds[i]);
    }
    finish(&host, 0);
    relay_close(poor);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_voices_are_mixed_in_spite_of_loss_and_jitter),
        cmocka_unit_test(a_microphone_reaches_a_speaker_by_way_of_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

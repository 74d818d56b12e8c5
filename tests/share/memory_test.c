/* Fails each allocation of a host, and of a joiner, in turn, during a session that does everything.
 */
/* link: -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc */
#include <signal.h>
#include <sodium.h>
#include <sys/wait.h>

#include "platform/clock.h"
#include "share/files/lookup.h"
#include "share/files/received_world.h"
#include "share/net/network.h"
#include "share/process.h"
#include "share/recorded_session.h"
#include "share/session.h"
#include "share/talk/note_keeper.h"
#include "support/failing_allocator.h"
#include "support/support.h"

static int failing_side;
static long countdown;
static bool is_counting;

static void count_within(int side, bool begins)
{
    if (side != failing_side || begins == is_counting)
        return;
    is_counting = begins;
    if (!begins)
        countdown = until_failure;
    until_failure = begins ? countdown : -1;
}

static void check_outcome(session_side *sides)
{
    wh_joiner *joiner = sides[JOINER_SIDE].joiner;
    const wh_parts *parts = wh_joiner_parts(joiner);
    assert_int_equal(wh_joiner_state(joiner), WH_SHARING);
    assert_true(wh_download_is_done(&sides[JOINER_SIDE].download));
    assert_int_equal(wh_joiner_conversation(joiner)->notes, 2);
    assert_null(wh_conversation_note(wh_joiner_conversation(joiner), 1));
    assert_int_equal(parts->list.count, 1);
    assert_true(parts->list.items[0].displacement.shift.y < -0.3);
    assert_contains(field_text(sides[JOINER_SIDE].world, "Made.children"), "USE C");
    assert_true(strtod(field_text(sides[HOST_SIDE].world, "Knob.translation"), NULL) > 0.2);
    assert_field(sides[HOST_SIDE].world, "Keys.keyPress", "\"k\"");
}

/* Returns whether that allocation was reached. */
static bool run_failing(int side, long allocation)
{
    session_side sides[2];
    wh_buffer recordings[2] = {0};
    failing_side = side;
    countdown = allocation;
    bool are_open = session_side_open(&sides[0], 0);
    if (session_side_open(&sides[1], 1) && are_open)
        record_session(sides, recordings);
    if (countdown >= 0)
        check_outcome(sides);
    for (int i = 0; i < 2; i++) {
        session_side_close(&sides[i]);
        wh_buffer_free(&recordings[i]);
    }
    return countdown < 0;
}

/* Most of a host's allocations are its Script's. */
static void sweep(int side, long usual_stride)
{
    long stride = getenv("WHIRL_TEST_THOROUGH") ? 1 : usual_stride, allocation = 0;
    around_side = count_within;
    while (run_failing(side, allocation))
        allocation += stride;
    print_message("%ld allocations\n", allocation);
    assert_true(allocation > 100);
}

TEST(a_joiner_outlasts_any_failed_allocation)
{
    sweep(JOINER_SIDE, 1);
}

TEST(a_host_outlasts_any_failed_allocation)
{
    sweep(HOST_SIDE, 13);
}

/* Runs it with each allocation failing in turn, and then with none, when it must succeed. */
static void sweep_call(bool (*run)(void))
{
    long allocation = 0;
    for (bool was_reached = true; was_reached; allocation++) {
        until_failure = allocation;
        bool is_done = run();
        was_reached = until_failure < 0;
        until_failure = -1;
        assert_true(is_done || was_reached);
    }
    assert_true(allocation > 3);
}

static const char *world_path;

static bool offer_and_fetch(void)
{
    whirl_options options = whirl_default_options();
    wh_offer offer = {0};
    wh_document document = {0};
    wh_fetch_request request = {.url = "PART.wrl", .base = "whirl://host/main.wrl"};
    wh_reason reason = {""};
    bool is_done = wh_offer_gather(&offer, world_path, NULL, &(wh_words){0}, &options, &reason) &&
                   wh_manifest_fetch(&offer.manifest, "whirl://host/", &(wh_fetch_rules){0},
                                     &request, &document, &reason) == WHIRL_OK;
    assert_true(is_done || reason.text[0]);
    wh_document_free(&document);
    wh_offer_free(&offer);
    return is_done;
}

/* Each run has a world of its own, or each would have more notes to read than the last. */
static bool keep_a_note(void)
{
    char name[32];
    long allocation = until_failure;
    until_failure = -1;
    snprintf(name, sizeof name, "%ld.wrl", allocation);
    world_path = scratch_file(name, "#VRML V2.0 utf8\n");
    until_failure = allocation;
    wh_remark note = {
        .author = "Guest", .text = "here", .is_note = true, .camera.orientation = WH_NO_TURN};
    wh_conversation conversation = {.remarks = {.items = &note, .count = 1}, .notes = 1};
    return wh_keep_notes(&(wh_note_keeper){.world = world_path, .fps = 24}, &conversation,
                         &(wh_reason){""});
}

TEST(so_do_gathering_files_looking_them_up_and_keeping_notes)
{
    scratch_file("part.wrl", "#VRML V2.0 utf8\nGroup {}");
    world_path = scratch_file("main.wrl", "#VRML V2.0 utf8\nInline { url \"part.wrl\" }");
    sweep_call(offer_and_fetch);
    sweep_call(keep_a_note);
}

typedef struct {
    wh_network *caller;
    bool has_arrived, has_ended;
} call_state;

static void on_opened(void *user)
{
    wh_network_send(((call_state *)user)->caller, 0, true, wh_slice_of("hello"));
}

static void on_received(void *user, unsigned peer, bool reliable, wh_slice message)
{
    ((call_state *)user)->has_arrived = peer == 0 && reliable && wh_slice_is(message, "hello");
}

static void on_closed(void *user, unsigned peer, const char *failure)
{
    (void)peer, (void)failure;
    ((call_state *)user)->has_ended = true;
}

static bool call_on_loopback(void)
{
    enum { ROUNDS = 300 };
    call_state call = {0};
    wh_network_owner owner = {on_opened, on_received, on_closed, &call, WH_PROTOCOL_VERSION, 60};
    wh_invitation invitation = {0};
    wh_reason reason;
    assert_true(wh_invitation_read_address(&invitation, wh_slice_of("127.0.0.1"), &reason));
    wh_network *listener = wh_network_listen(&invitation, &owner, &reason);
    call.caller = listener ? wh_network_connect(&invitation, &owner, &reason) : NULL;
    for (int i = 0; call.caller && !call.has_arrived && !call.has_ended && i < ROUNDS; i++) {
        wh_network_serve(call.caller, 0);
        wh_network_serve(listener, 0.001);
    }
    wh_network_abandon(call.caller);
    wh_network_abandon(listener);
    return call.has_arrived;
}

TEST(so_does_a_connection)
{
    sweep_call(call_on_loopback);
}

static wh_session_settings session_settings;

static void ignore_text(void *user, const char *text)
{
    (void)user, (void)text;
}

static bool is_in_time(void *deadline, double fraction)
{
    (void)fraction;
    assert_true(wh_wall_seconds() < *(double *)deadline);
    return true;
}

static bool download_the_world(void)
{
    whirl_options options = whirl_default_options();
    wh_received_world world;
    wh_reason reason = {""};
    wh_received_world_open(&world, &session_settings.invitation, &options, ignore_text, NULL);
    bool is_done = world.supplier.prepare(&world.supplier, is_in_time,
                                          &(double){wh_wall_seconds() + 90}, &reason);
    assert_true(is_done || reason.text[0]);
    wh_received_world_close(&world);
    return is_done;
}

static bool enter_a_session(void)
{
    long allocation = until_failure;
    until_failure = -1;
    whirl_world *world = whirl_world_create(NULL);
    assert_int_equal(whirl_world_load(world, world_path), WHIRL_OK);
    until_failure = allocation;
    wh_reason reason = {""};
    double deadline = wh_wall_seconds() + 90;
    wh_session *session = wh_session_open(world, &session_settings, wh_wall_seconds(), &reason);
    assert_true(session || reason.text[0]);
    for (bool runs = session; runs && wh_session_state(session) == WH_JOINING;) {
        wh_session_listen(session, wh_wall_seconds() + 0.001);
        runs = wh_session_step(session, wh_wall_seconds()) == WHIRL_OK && is_in_time(&deadline, 0);
    }
    bool is_inside = session && wh_session_state(session) == WH_SHARING;
    wh_session_close(session);
    whirl_world_destroy(world);
    return is_inside;
}

TEST(so_do_a_download_and_the_opening_of_a_session_with_a_real_host)
{
    char path[1024];
    snprintf(path, sizeof path, "%s", scratch_file("empty.wrl", "#VRML V2.0 utf8\nGroup {}"));
    world_path = path;
    session_settings = (wh_session_settings){.hosts = true,
                                             .invitation.address = "127.0.0.1",
                                             .options = {"", 0, 0},
                                             .invite = ignore_text,
                                             .notice = ignore_text};
    sweep_call(enter_a_session);
    process host = start("Host", NULL, path, "wait 300\n");
    session_settings.hosts = false;
    session_settings.invitation = invitation_of(&host);
    sweep_call(download_the_world);
    sweep_call(enter_a_session);
    kill(host.pid, SIGKILL);
    waitpid(host.pid, NULL, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_joiner_outlasts_any_failed_allocation),
        cmocka_unit_test(a_host_outlasts_any_failed_allocation),
        cmocka_unit_test(so_do_gathering_files_looking_them_up_and_keeping_notes),
        cmocka_unit_test(so_does_a_connection),
        cmocka_unit_test(so_do_a_download_and_the_opening_of_a_session_with_a_real_host)};
    /* With no cache, every run downloads the file. */
    if (setenv("XDG_CACHE_HOME", "/dev/null", 1) != 0 || sodium_init() < 0)
        return 1;
    return cmocka_run_group_tests(tests, NULL, NULL);
}

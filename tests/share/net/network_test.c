/* Sharing over real sockets, all on 127.0.0.1: the network's guards, and the two commands. */
#include <stdio.h>
#include <unistd.h>

#include "scenario/clock.h"
#include "share/net/network.h"
#include "share/process.h"
#include "share/relay.h"
#include "support/support.h"

/* Only there to end a failing test. */
enum { TIMEOUT = 90 };

typedef struct {
    wh_network *network;
    bool opened, closed;
    char failure[512];
    size_t messages[WH_MOST_PEERS], last_size;
} side;

static void on_opened(void *user)
{
    ((side *)user)->opened = true;
}

static void on_received(void *user, unsigned peer, bool reliable, wh_slice message)
{
    (void)reliable;
    ((side *)user)->messages[peer]++;
    ((side *)user)->last_size = message.length;
}

static void on_closed(void *user, unsigned peer, const char *failure)
{
    (void)peer;
    side *self = user;
    self->closed = true;
    snprintf(self->failure, sizeof self->failure, "%s", failure ? failure : "");
}

static void open_side(side *self, wh_invitation *invitation, uint32_t version,
                      double handshake_timeout)
{
    wh_network_owner owner = {on_opened, on_received, on_closed, self, version, handshake_timeout};
    wh_reason reason;
    *self = (side){.network = invitation->port ? wh_network_connect(invitation, &owner, &reason)
                                               : wh_network_listen(invitation, &owner, &reason)};
    assert_non_null(self->network);
}

static bool serve(side *sides, size_t count, double since)
{
    for (size_t i = 0; i < count; i++)
        wh_network_serve(sides[i].network, 0.001);
    assert_true(wh_wall_seconds() < since + TIMEOUT);
    return true;
}

#define SERVE_UNTIL(sides, condition)                     \
    for (double since = wh_wall_seconds(); !(condition);) \
    serve(sides, WH_COUNT(sides), since)

static void close_sides(side *sides, size_t count)
{
    for (size_t i = 1; i < count; i++)
        wh_network_hang_up(sides[i].network, 0);
    for (int i = 0; i < 20; i++)
        serve(sides, count, wh_wall_seconds());
    for (size_t i = 0; i < count; i++)
        wh_network_close(sides[i].network);
}

TEST(a_wrong_secret_another_version_and_silence_are_told_apart)
{
    side sides[4];
    wh_invitation invitation = {.address = "127.0.0.1"}, silent = invitation;
    int mute = loopback_socket(&silent.port);
    open_side(&sides[0], &invitation, 1, TIMEOUT);
    open_side(&sides[1], &invitation, 2, TIMEOUT);
    invitation.secret[0] ^= 1;
    open_side(&sides[2], &invitation, 1, TIMEOUT);
    open_side(&sides[3], &silent, 1, 0.1);
    SERVE_UNTIL(sides, sides[1].closed && sides[2].closed && sides[3].closed);
    assert_contains(sides[1].failure,
                    "the host speaks version 1 of the protocol, and this whirl version 2");
    assert_contains(sides[2].failure, "secret is wrong");
    assert_contains(sides[3].failure, "no host answers");
    assert_false(sides[1].opened || sides[2].opened);
    close_sides(sides, WH_COUNT(sides));
    close(mute);
}

TEST(junk_and_a_flood_are_dropped_and_others_are_still_heard)
{
    enum { FLOOD = 20000, LONG = 100000 };
    static const char long_message[LONG];
    side sides[3];
    wh_invitation invitation = {.address = "127.0.0.1"};
    open_side(&sides[0], &invitation, 1, TIMEOUT);
    open_side(&sides[1], &invitation, 1, TIMEOUT);
    for (double since = wh_wall_seconds(); !sides[1].opened;)
        serve(sides, 2, since);
    open_side(&sides[2], &invitation, 1, TIMEOUT);
    SERVE_UNTIL(sides, sides[2].opened);
    wh_network_send(sides[1].network, 0, true, wh_slice_of("hello"));
    SERVE_UNTIL(sides, sides[0].messages[0] == 1);
    uint16_t port;
    int stranger = loopback_socket(&port);
    uint64_t random = 1;
    double began = wh_wall_seconds();
    for (int i = 0; i < FLOOD; i++) {
        uint32_t junk[16];
        for (size_t j = 0; j < WH_COUNT(junk); j++)
            junk[j] = next_random(&random);
        if (i % 10 == 0)
            send_to_port(stranger, invitation.port, junk, junk[15] % sizeof junk);
        wh_network_send(sides[1].network, 0, false, wh_slice_of("flood"));
        if (i % 200 == 0)
            serve(sides, WH_COUNT(sides), began);
    }
    wh_network_send(sides[2].network, 0, true, wh_slice_of("hello"));
    SERVE_UNTIL(sides, sides[0].messages[1] == 1);
    assert_true((double)sides[0].messages[0] <= 1201 + 600 * (wh_wall_seconds() - began));
    assert_true(wh_network_traffic(sides[0].network).dropped > 0);
    wh_network_send(sides[0].network, 1, true, (wh_slice){long_message, LONG});
    SERVE_UNTIL(sides, sides[2].messages[0] == 1);
    assert_int_equal(sides[2].last_size, LONG);
    close_sides(sides, WH_COUNT(sides));
    close(stranger);
}

/* ---- The commands ---- */

#define SAME_END                                                                                 \
    "await Ball.translation 3.5 2.5 0 within 0\nawait Slide.offset 3.5 2.5 0 within 0\n"         \
    "await Dial.rotation 0 1 0 1\nawait Turn.offset 1 within 0\nawait Bell.rotation 0 0 1 0.3\n" \
    "await Swing.startTime > start\nawait Swing.isActive FALSE\nawait Count.string \"2\"\n"      \
    "await Pegs.children [ Peg { at 0 0 0 } Peg { at 0.5 0 0 } ]\n"

TEST(a_host_and_two_joiners_end_the_same_through_a_poor_network)
{
    char world[1024];
    snprintf(world, sizeof world, "%s", source_path("worlds/table.wrl"));
    process host = start("Host", NULL, world,
                         "click Add\nawait-people 3\nclick Ring\n" SAME_END "await-people 1\n");
    wh_invitation invitation = invitation_of(&host);

    wh_invitation wrong = invitation;
    wrong.secret[3] ^= 1;
    process guesser = join("Guesser", wrong, world, "step\n");
    process stray =
        join("Stray", invitation, scratch_file("other.wrl", "#VRML V2.0 utf8\n"), "step\n");

    relay *relays[] = {relay_open(invitation.port, 1, false), relay_open(invitation.port, 2, true)};
    invitation.port = relay_port(relays[0]);
    process first = join("First", invitation, world,
                         "expect Count.string \"1\"\npointer Ball\ndrag 639 0 1\n"
                         "expect Ball.translation 3.5 2.5 0\n" SAME_END);
    invitation.port = relay_port(relays[1]);
    process second =
        join("Second", invitation, world, "pointer Dial\ndrag 400 344 0.5\nclick Add\n" SAME_END);
    finish(&guesser, 2);
    await_output(&guesser, "cannot join: the invitation's secret is wrong");
    finish(&stray, 2);
    await_output(&stray, "the world is different");
    finish(&first, 0);
    finish(&second, 0);
    finish(&host, 0);
    await_output(&host, "Second has left");
    relay_close(relays[0]);
    relay_close(relays[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_secret_another_version_and_silence_are_told_apart),
        cmocka_unit_test(junk_and_a_flood_are_dropped_and_others_are_still_heard),
        cmocka_unit_test(a_host_and_two_joiners_end_the_same_through_a_poor_network),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

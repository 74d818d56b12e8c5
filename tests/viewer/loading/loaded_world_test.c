/* loaded_world_test.c - loading on a thread: by the user's choice, by a link, and cancelled. */
#include "support/support.h"

#include <unistd.h>

#include "support/http_server.h"
#include "viewer/loading/loaded_world.h"
#include "viewer/viewpoints.h"

static const char gated[] = "#VRML V2.0 utf8\nViewpoint {} DEF Gate Viewpoint { position 5 0 0 }";

static wh_loaded_world *start(const char *url, const char *referrer, bool referrer_is_private)
{
    wh_loaded_world *loaded_world = wh_loaded_world_start(&(wh_loaded_world_plan){
        .address = {(char *)url, (char *)referrer, referrer_is_private},
        .options = whirl_default_options(),
        .width = 64,
        .height = 48,
        .resource_timeout = 60,
    });
    assert_non_null(loaded_world);
    return loaded_world;
}

static wh_loaded_world *loaded(const char *url, const char *referrer, bool referrer_is_private)
{
    wh_loaded_world *loaded_world = start(url, referrer, referrer_is_private);
    while (!wh_loaded_world_is_loaded(loaded_world))
        usleep(1000);
    return loaded_world;
}

static void assert_at_gate(wh_loaded_world *loaded_world)
{
    assert_string_equal(loaded_world->failure.text, "");
    assert_near(wh_view_of(loaded_world->world).pose.position[0], 5, 1e-9);
    wh_loaded_world_end(loaded_world, 0);
}

TEST(a_world_comes_from_a_server_with_its_inlines_and_its_viewpoint)
{
    serve("/gate.wrl", "200 OK", gated);
    assert_at_gate(loaded(server_url("/gate.wrl#Gate"), NULL, false));
    serve("/outer.wrl", "200 OK", "#VRML V2.0 utf8\nInline { url \"gate.wrl\" }");
    wh_loaded_world *loaded_world = loaded(server_url("/outer.wrl"), NULL, false);
    assert_int_equal(wh_viewpoint_count(loaded_world->world), 2);
    wh_loaded_world_end(loaded_world, 0);
}

TEST(a_link_keeps_the_limits_of_the_world_that_it_is_in)
{
    static const char referrer[] = "http://example.org/a.wrl"; /* a name only: it is not fetched */
    serve("/gate.wrl", "200 OK", gated);
    int connections = server_connections();
    wh_loaded_world *loaded_world = loaded(server_url("/gate.wrl"), referrer, false);
    assert_contains(loaded_world->failure.text, "private");
    assert_int_equal(server_connections(), connections);
    wh_loaded_world_end(loaded_world, 0);
    assert_at_gate(loaded(server_url("/gate.wrl#Gate"), referrer, true));
}

TEST(a_relative_link_is_resolved_once)
{
    scratch_file("rooms/gate.wrl", gated);
    scratch_file("rooms/rooms/gate.wrl", "#VRML V2.0 utf8\n");
    scratch_file("yard/gate.wrl", gated);
    assert_int_equal(chdir(scratch_path("")), 0);
    assert_at_gate(loaded("rooms/gate.wrl#Gate", "rooms/hall.wrl", false));
    assert_at_gate(loaded("yard/gate.wrl#Gate", "rooms/hall.wrl", false));
}

TEST(a_download_that_never_ends_can_be_cancelled)
{
    serve("/slow.wrl", NULL, NULL);
    int connections = server_connections();
    wh_loaded_world *loaded_world = start(server_url("/slow.wrl"), NULL, false);
    while (server_connections() == connections)
        usleep(1000);
    assert_false(wh_loaded_world_is_loaded(loaded_world));
    wh_loaded_world_end(loaded_world, 60);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_comes_from_a_server_with_its_inlines_and_its_viewpoint),
        cmocka_unit_test(a_link_keeps_the_limits_of_the_world_that_it_is_in),
        cmocka_unit_test(a_relative_link_is_resolved_once),
        cmocka_unit_test(a_download_that_never_ends_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, start_server, stop_server);
}

/* simulated_session.c - see simulated_session.h. */
#include "share/simulated_session.h"

#include "runtime/private.h"
#include "runtime/roles/group.h"
#include "scene/proto.h"
#include "support/support.h"

static const double frame_length = 1.0 / 60;
/* No two machines' clocks agree. */
static const double skew = 777;

static void post(simulated_session *self, unsigned peer, bool to_host, bool reliable,
                 wh_slice message)
{
    simulated_joiner *one = &self->joiners[peer];
    queued_message sent = {
        arrival_time(&one->links[to_host], self->wall), peer, to_host, reliable, {0}};
    bool lost = is_lost(&one->links[to_host]);
    self->bytes_from_host += to_host ? 0 : message.length;
    if (lost && !reliable)
        return;
    if (reliable)
        sent.due = one->reliable_due[to_host] =
            fmax(sent.due + lost * 0.3, one->reliable_due[to_host]);
    wh_buffer_add(&sent.bytes, message.chars, message.length);
    if (self->tamper)
        self->tamper(self, &sent);
    assert_true(WH_PUSH(self->post, sent));
}

static void host_sends(void *user, unsigned peer, bool reliable, wh_slice message)
{
    post(user, peer, false, reliable, message);
}

static void joiner_sends(void *user, unsigned peer, bool reliable, wh_slice message)
{
    const simulated_joiner *one = user;
    post(one->simulated_session, peer + (unsigned)(one - one->simulated_session->joiners), true,
         reliable, message);
}

static void host_hangs_up(void *user, unsigned peer)
{
    ((simulated_session *)user)->joiners[peer].hung_up = true;
}

static void joiner_hangs_up(void *user, unsigned peer)
{
    ((simulated_joiner *)user)[peer].hung_up = true;
}

static void host_notices(void *user, const char *text)
{
    wh_buffer_printf(&((simulated_session *)user)->notices, "%s\n", text);
}

static void joiner_notices(void *user, const char *text)
{
    host_notices(((simulated_joiner *)user)->simulated_session, text);
}

static whirl_world *load(const char *text)
{
    whirl_options options = test_options();
    whirl_world *world = whirl_world_create(&options);
    assert_int_equal(load_text(world, text), WHIRL_OK);
    return world;
}

simulated_session *simulated_session_open(const char *text)
{
    simulated_session *self = calloc(1, sizeof *self);
    if (!self)
        abort();
    *self = (simulated_session){.text = text, .world = load(text), .wall = 100};
    wh_share_callbacks callbacks = {host_sends, host_hangs_up, host_notices, self};
    self->host = wh_host_create(self->world, &(wh_share_options){"Host", -1, 1, false}, &callbacks,
                                TEST_START - self->wall);
    assert_int_equal(wh_host_step(self->host, self->wall), WHIRL_OK);
    return self;
}

whirl_world *simulated_session_join(simulated_session *self, const char *name, const char *text)
{
    simulated_joiner *one = &self->joiners[self->count++];
    *one = (simulated_joiner){self, load(text ? text : self->text),
                              .links = {{self->count, 0}, {self->count + 9, 0}}};
    wh_share_callbacks callbacks = {joiner_sends, joiner_hangs_up, joiner_notices, one};
    one->joiner = wh_joiner_create(one->world, &(wh_share_options){name, -1, 1, false}, &callbacks);
    assert_int_equal(wh_joiner_step(one->joiner, self->wall + skew), WHIRL_OK);
    wh_joiner_request_join(one->joiner, self->wall + skew);
    for (int i = 0; i < 120 && wh_joiner_state(one->joiner) == WH_JOINING; i++)
        simulated_session_run(self, frame_length);
    simulated_session_run(self, 0.6);
    return one->world;
}

static void deliver(simulated_session *self)
{
    for (size_t i = 0; i < self->post.count;) {
        queued_message due = self->post.items[i];
        if (due.due > self->wall) {
            i++;
            continue;
        }
        memmove(self->post.items + i, self->post.items + i + 1,
                (--self->post.count - i) * sizeof due);
        const simulated_joiner *one = &self->joiners[due.peer];
        if (!due.to_host)
            wh_joiner_receive(one->joiner, due.reliable, wh_buffer_slice(&due.bytes),
                              self->wall + skew);
        else if (!one->hung_up)
            wh_host_receive(self->host, due.peer, due.reliable, wh_buffer_slice(&due.bytes),
                            self->wall);
        wh_buffer_free(&due.bytes);
    }
}

void simulated_session_run(simulated_session *self, double seconds)
{
    for (long frames = lround(seconds / frame_length); frames > 0; frames--) {
        self->wall += frame_length;
        deliver(self);
        assert_int_equal(wh_host_step(self->host, self->wall), WHIRL_OK);
        for (unsigned i = 0; i < self->count; i++)
            wh_joiner_step(self->joiners[i].joiner, self->wall + skew);
    }
}

void simulated_session_close(simulated_session *self)
{
    wh_host_destroy(self->host);
    whirl_world_destroy(self->world);
    for (unsigned i = 0; i < self->count; i++) {
        wh_joiner_destroy(self->joiners[i].joiner);
        whirl_world_destroy(self->joiners[i].world);
    }
    for (size_t i = 0; i < self->post.count; i++)
        wh_buffer_free(&self->post.items[i].bytes);
    WH_LIST_FREE(self->post);
    wh_buffer_free(&self->notices);
    free(self);
}

void point_to(simulated_session *self, whirl_world *world, double x, double y)
{
    assert_int_equal(whirl_world_pointer(world, x, y), WHIRL_OK);
    simulated_session_run(self, frame_length);
}

void hold_button(simulated_session *self, whirl_world *world, bool down)
{
    assert_int_equal(whirl_world_button(world, down), WHIRL_OK);
    simulated_session_run(self, frame_length);
}

void click_pixel(simulated_session *self, whirl_world *world, double x, double y)
{
    point_to(self, world, x, y);
    hold_button(self, world, true);
    hold_button(self, world, false);
}

static void compare_lists(wh_map *seen, wh_mf theirs, wh_mf ours);

static void compare_nodes(wh_map *seen, const wh_node *theirs, const wh_node *ours)
{
    assert_int_equal(theirs == NULL, ours == NULL);
    if (!theirs || !ours || wh_map_get(seen, WH_KEY(theirs)))
        return;
    assert_true(wh_map_set(seen, WH_KEY(theirs), seen));
    assert_string_equal(wh_node_label(theirs), wh_node_label(ours));
    for (int i = 0; i < theirs->type->field_count; i++) {
        const wh_field *row = &theirs->type->fields[i];
        const void *a = wh_field_value(theirs, i), *b = wh_field_value(ours, i);
        if (!(row->access & WHIRL_FIELD) || (theirs->type->base && row->access == WHIRL_FIELD))
            continue;
        if (wh_holds_nodes(row->type))
            compare_lists(seen, wh_elements_of(row->type, a), wh_elements_of(row->type, b));
        else if (!wh_value_equal(row->type, a, b))
            fail_msg("%s.%s is not the host's", wh_node_label(theirs), row->name);
    }
    if (theirs->type->roles & WH_ROLE_INSTANCE)
        compare_lists(seen, ((const wh_instance *)theirs)->body, ((const wh_instance *)ours)->body);
    else if (theirs->type->roles & WH_ROLE_INLINE)
        compare_lists(seen, wh_children_of(theirs), wh_children_of(ours));
}

static void compare_lists(wh_map *seen, wh_mf theirs, wh_mf ours)
{
    assert_int_equal(theirs.count, ours.count);
    for (size_t i = 0; i < theirs.count && i < ours.count; i++)
        compare_nodes(seen, theirs.nodes[i], ours.nodes[i]);
}

void assert_all_agree(simulated_session *self)
{
    simulated_session_run(self, 3);
    for (unsigned i = 0; i < self->count; i++) {
        wh_map seen = {0};
        assert_null(wh_joiner_failure(self->joiners[i].joiner));
        compare_lists(&seen, self->world->core->scope->roots,
                      self->joiners[i].world->core->scope->roots);
        wh_map_free(&seen);
    }
}

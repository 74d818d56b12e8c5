/* session.c - see session.h. */
#include "share/session.h"

#include "scenario/clock.h"
#include "share/host.h"
#include "share/net/call.h"
#include "share/plain_text.h"

static const double handshake_timeout = 10;
/* For the host's state, which may be large. */
static const double join_timeout = 120;

struct wh_session {
    wh_session_settings settings;
    wh_share_callbacks callbacks;
    double opened_at, transferred_at;
    wh_network *listener;
    wh_host *host;
    wh_call call;
    wh_joiner *joiner;
    uint32_t frames_spoken;
    size_t notes_seen;
};

/* NULL while a joiner waits to call again. */
static wh_network *network_of(const wh_session *session)
{
    return session->host ? session->listener : session->call.network;
}

static void on_send(void *user, unsigned peer, bool reliable, wh_slice message)
{
    if (network_of(user))
        wh_network_send(network_of(user), peer, reliable, message);
}

static void on_hang_up(void *user, unsigned peer)
{
    wh_session *session = user;
    if (session->listener)
        wh_network_hang_up(session->listener, peer);
    else
        wh_call_hang_up(&session->call);
}

static void on_notice(void *user, const char *text)
{
    const wh_session_settings *settings = &((wh_session *)user)->settings;
    settings->notice(settings->user, text);
}

static void on_opened(void *user)
{
    wh_joiner_request_join(((wh_session *)user)->joiner, wh_wall_seconds());
}

static void on_host_sent(void *user, bool reliable, wh_slice message)
{
    wh_joiner_receive(((wh_session *)user)->joiner, reliable, message, wh_wall_seconds());
}

static void on_dropped(void *user)
{
    wh_joiner_interrupt(((wh_session *)user)->joiner);
}

static void on_host_gone(void *user, const char *failure)
{
    wh_joiner_lose(((wh_session *)user)->joiner, failure);
}

static void on_joiner_sent(void *user, unsigned peer, bool reliable, wh_slice message)
{
    wh_host_receive(((wh_session *)user)->host, peer, reliable, message, wh_wall_seconds());
}

static void on_joiner_gone(void *user, unsigned peer, const char *failure)
{
    wh_host_lose(((wh_session *)user)->host, peer, failure);
}

static bool start_world(wh_session *session, whirl_world *world, wh_reason *reason)
{
    const wh_session_settings *settings = &session->settings;
    wh_share_callbacks callbacks = session->callbacks =
        (wh_share_callbacks){on_send, on_hang_up, on_notice, session};
    double wall = session->opened_at;
    if (settings->hosts)
        session->host =
            wh_host_create(world, &settings->options, &callbacks, settings->start_time - wall);
    else
        session->joiner = wh_joiner_create(world, &settings->options, &callbacks);
    if (session->host && settings->offer)
        wh_host_offer(session->host, settings->offer);
    if (!session->host &&
        (!session->joiner ||
         (settings->download && !wh_joiner_use_download(session->joiner, settings->download))))
        return wh_fail(reason, "out of memory");
    whirl_status status =
        session->host ? wh_host_step(session->host, wall) : wh_joiner_step(session->joiner, wall);
    return status == WHIRL_OK || status == WHIRL_ERROR_LIMIT ||
           wh_fail(reason, "%s", whirl_world_error(world));
}

static bool start_network(wh_session *session, wh_reason *reason)
{
    wh_session_settings *settings = &session->settings;
    if (!settings->hosts)
        return wh_call_open(
            &session->call, &settings->invitation,
            &(wh_call_owner){on_opened, on_host_sent, on_dropped, on_host_gone, session}, reason);
    wh_network_owner owner = {NULL,    on_joiner_sent,      on_joiner_gone,
                              session, WH_PROTOCOL_VERSION, handshake_timeout};
    session->listener = wh_network_listen(&settings->invitation, &owner, reason);
    if (!session->listener)
        return false;
    wh_buffer text = {0};
    wh_invitation_write(&text, &settings->invitation);
    bool written = !text.failed;
    if (written)
        settings->invite(settings->user, text.chars);
    wh_buffer_free(&text);
    return written || wh_fail(reason, "out of memory");
}

wh_session *wh_session_open(whirl_world *world, const wh_session_settings *settings, double wall,
                            wh_reason *reason)
{
    wh_session *session = malloc(sizeof *session);
    if (!session) {
        wh_fail(reason, "out of memory");
        return NULL;
    }
    *session = (wh_session){.settings = *settings, .opened_at = wall};
    if (wh_crypto_init(reason) && start_world(session, world, reason) &&
        start_network(session, reason))
        return session;
    wh_session_close(session);
    return NULL;
}

static void keep_new_notes(wh_session *session)
{
    const wh_conversation *conversation = wh_session_conversation(session);
    wh_note_keeper *keeper = session->settings.keeper;
    wh_reason reason;
    if (!keeper || !keeper->is_eager || conversation->notes == session->notes_seen)
        return;
    session->notes_seen = conversation->notes;
    if (!wh_keep_notes(keeper, conversation, &reason))
        wh_notify(&session->callbacks, "warning: the notes cannot be kept: %s", reason.text);
}

void wh_session_close(wh_session *session)
{
    if (!session)
        return;
    if (session->host)
        keep_new_notes(session);
    wh_host_destroy(session->host);
    wh_joiner_destroy(session->joiner);
    wh_network_close(session->listener);
    wh_call_close(&session->call);
    free(session);
}

bool wh_session_is_transferring(const wh_session *session)
{
    const double lately = 0.05;
    return wh_wall_seconds() < session->transferred_at + lately;
}

/* Each returns how long it may sleep if nothing arrives. */
static double serve_joiners(wh_session *session)
{
    wh_network_serve(session->listener, 0);
    double idle = wh_host_send_blocks(session->host, wh_wall_seconds());
    if (isinf(idle))
        return idle;
    wh_network_flush(session->listener);
    session->transferred_at = wh_wall_seconds();
    return idle;
}

static double serve_call(wh_session *session)
{
    const double between_requests = 0.002;
    wh_download *download = session->settings.download;
    wh_call_serve(&session->call);
    if (!download || download->contents_missing == 0 || !session->call.is_open ||
        session->call.has_ended)
        return INFINITY;
    wh_download_step(download, &session->callbacks, session->transferred_at = wh_wall_seconds());
    wh_network_flush(session->call.network);
    return between_requests;
}

void wh_session_listen(wh_session *session, double until)
{
    for (;;) {
        double idle = session->host ? serve_joiners(session) : serve_call(session);
        double left = until - wh_wall_seconds();
        if (left <= 0)
            break;
        if (!session->host)
            wh_call_wait(&session->call, fmin(idle, left));
        else if (idle > 0)
            wh_network_wait(session->listener, fmin(idle, left));
    }
}

whirl_status wh_session_step(wh_session *session, double wall)
{
    if (wh_session_state(session) == WH_JOINING && wall > session->opened_at + join_timeout)
        wh_joiner_lose(session->joiner, "the host has not sent the world's state");
    whirl_status status =
        session->host ? wh_host_step(session->host, wall) : wh_joiner_step(session->joiner, wall);
    if (network_of(session))
        wh_network_flush(network_of(session));
    keep_new_notes(session);
    return status;
}

bool wh_session_say(wh_session *session, const wh_remark *remark, wh_reason *reason)
{
    return session->host ? wh_host_say(session->host, remark, reason)
                         : wh_joiner_say(session->joiner, remark, reason);
}

void wh_session_speak(wh_session *session, wh_slice packet)
{
    if (session->host)
        wh_host_speak(session->host, session->frames_spoken++, packet);
    else
        wh_joiner_speak(session->joiner, session->frames_spoken++, packet);
    if (network_of(session))
        wh_network_flush(network_of(session));
}

const wh_conversation *wh_session_conversation(const wh_session *session)
{
    return session->host ? wh_host_conversation(session->host)
                         : wh_joiner_conversation(session->joiner);
}

wh_voices *wh_session_voices(wh_session *session)
{
    return session->host ? wh_host_voices(session->host) : wh_joiner_voices(session->joiner);
}

bool wh_session_use_hand(wh_session *session, wh_hand *hand, wh_reason *reason)
{
    const wh_part_request *request = &hand->request;
    bool is_done = session->host ? wh_host_move_part(session->host, request, reason)
                                 : wh_joiner_move_part(session->joiner, request, reason);
    hand->holds = is_done && (request->verb == WH_PICK_UP || request->verb == WH_CARRY);
    return is_done;
}

void wh_session_allow_moving(wh_session *session, bool allows)
{
    wh_host_allow_moving(session->host, allows);
}

wh_parts *wh_session_parts(wh_session *session)
{
    return session->host ? wh_host_parts(session->host) : wh_joiner_parts(session->joiner);
}

wh_join_state wh_session_state(const wh_session *session)
{
    return session->host ? WH_SHARING : wh_joiner_state(session->joiner);
}

const char *wh_session_failure(const wh_session *session)
{
    const char *failure = session->host ? NULL : wh_joiner_failure(session->joiner);
    return failure || wh_session_state(session) != WH_REJOINING ? failure
                                                                : "the connection was lost";
}

double wh_session_delay(const wh_session *session)
{
    return session->host ? 0 : wh_joiner_delay(session->joiner);
}

const wh_participants *wh_session_participants(const wh_session *session)
{
    return session->host ? wh_host_participants(session->host)
                         : wh_joiner_participants(session->joiner);
}

wh_traffic wh_session_traffic(wh_session *session)
{
    return network_of(session) ? wh_network_traffic(network_of(session)) : (wh_traffic){0};
}

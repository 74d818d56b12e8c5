/* received_world.c - see received_world.h. */
#include "share/files/received_world.h"

#include "platform/clock.h"
#include "share/files/lookup.h"
#include "share/plain_text.h"

static void on_send(void *user, unsigned peer, bool reliable, wh_slice message)
{
    wh_network *network = ((wh_received_world *)user)->call.network;
    if (network)
        wh_network_send(network, peer, reliable, message);
}

static void on_notice(void *user, const char *text)
{
    const wh_received_world *self = user;
    self->notice(self->user, text);
}

static wh_share_callbacks callbacks_of(wh_received_world *self)
{
    return (wh_share_callbacks){.send = on_send, .notice = on_notice, .user = self};
}

static void on_opened(void *user)
{
    wh_share_callbacks callbacks = callbacks_of(user);
    wh_download_ask(&((wh_received_world *)user)->download, &callbacks);
}

static void on_received(void *user, bool reliable, wh_slice message)
{
    wh_received_world *self = user;
    wh_share_callbacks callbacks = callbacks_of(self);
    wh_wire wire = {.rest = message};
    uint8_t kind = wh_get_byte(&wire);
    if (kind == (reliable ? WH_MANIFEST : WH_FILE_BLOCK))
        wh_download_take(&self->download, kind, &wire, &callbacks, wh_wall_seconds());
    else if (reliable && kind == WH_REFUSAL)
        wh_get_refusal(&wire, &self->failure);
}

static void on_dropped(void *user)
{
    on_notice(user, "The connection to the host is lost; trying again");
}

static void on_closed(void *user, const char *failure)
{
    wh_received_world *self = user;
    if (!self->failure.text[0])
        wh_fail(&self->failure, "%s", failure ? failure : "the host has ended the session");
}

static void receive(wh_received_world *self, bool (*progress)(void *user, double fraction),
                    void *user)
{
    const double pause = 0.002;
    const wh_download *download = &self->download;
    wh_share_callbacks callbacks = callbacks_of(self);
    while (!wh_download_is_done(download) && !self->failure.text[0]) {
        wh_call_wait(&self->call, pause);
        wh_call_serve(&self->call);
        wh_download_step(&self->download, &callbacks, wh_wall_seconds());
        if (self->call.network)
            wh_network_flush(self->call.network);
        if (download->failure.text[0])
            self->failure = download->failure;
        else if (!progress(user,
                           (double)download->bytes_received / (double)(download->bytes_wanted + 1)))
            wh_fail(&self->failure, "it was cancelled");
    }
}

static bool prepare(wh_supplier *supplier, bool (*progress)(void *user, double fraction),
                    void *user, wh_reason *reason)
{
    wh_received_world *self = (wh_received_world *)supplier;
    wh_call_owner owner = {on_opened, on_received, on_dropped, on_closed, self};
    while (atomic_exchange(&self->is_busy, true))
        wh_sleep(0.01);
    self->failure.text[0] = '\0';
    if (!wh_download_is_done(&self->download) &&
        wh_call_open(&self->call, &self->invitation, &owner, &self->failure)) {
        receive(self, progress, user);
        wh_call_close(&self->call);
    }
    bool done = wh_download_is_done(&self->download) ||
                wh_fail(reason, "cannot join: %s", self->failure.text);
    self->is_busy = false;
    return done;
}

static whirl_status fetch(wh_supplier *supplier, const wh_fetch_rules *rules,
                          const wh_fetch_request *request, wh_document *document, wh_reason *reason)
{
    const wh_received_world *self = (const wh_received_world *)supplier;
    return wh_manifest_fetch(&self->download.manifest, self->site, rules, request, document,
                             reason);
}

void wh_received_world_open(wh_received_world *world, const wh_invitation *invitation,
                            whirl_options *options, void (*notice)(void *user, const char *text),
                            void *user)
{
    *world = (wh_received_world){.supplier = {world->site, prepare, fetch},
                                 .invitation = *invitation,
                                 .download.limits = wh_limits_from(options->limits),
                                 .notice = notice,
                                 .user = user};
    snprintf(world->site, sizeof world->site, "whirl://%s/", invitation->address);
    options->fetch = wh_ask_supplier;
    options->user = &world->supplier;
}

void wh_received_world_close(wh_received_world *world)
{
    wh_download_free(&world->download);
}

/* admission.c - lets people into a host's world, and sees them go. */
#include <sodium.h>

#include "share/host/private.h"

enum { REFUSALS_TOLD = 20 }; /* in a minute, so that no stranger can flood the log */

/* What one who comes back has already. */
typedef struct {
    uint64_t ticket;
    uint32_t last_id, last_remark;
    double complete;
} resumption;

void wh_host_lose(wh_host *host, unsigned peer, const char *failure)
{
    wh_guest *lost = host->by_peer[peer];
    wh_upload_free(&host->downloaders[peer].upload);
    bool was_downloading = host->downloaders[peer].is_listed;
    host->downloaders[peer] = (wh_downloader){0};
    if (host->wall > host->refusals_since + 60) {
        host->refusals_since = host->wall;
        host->refusals = 0;
    }
    if (!lost && failure && host->refusals++ < REFUSALS_TOLD)
        wh_notify(&host->callbacks,
                  was_downloading ? "Someone who asked for the files has gone: %s"
                                  : "Someone was refused: %s",
                  failure);
    if (!lost)
        return;
    unsigned person = lost->pointer_receiver.person;
    wh_host_drop_parts(host, person);
    host->by_peer[peer] = NULL;
    lost->gone = true;
    lost->gone_at = host->wall;
    wh_notify(&host->callbacks, "%s has left%s%s", host->participants.people[person].name,
              failure ? ": " : "", failure ? failure : "");
    wh_voices_forget(&host->voices, person);
    wh_participants_remove(&host->participants, person);
    wh_put_byte(&host->replicate_sender.changes.bytes, WH_LEAVES);
    wh_put_byte(&host->replicate_sender.changes.bytes, person);
}

void wh_host_refuse(wh_host *host, unsigned peer, const char *reason)
{
    wh_put_text(wh_host_begin(host, WH_REFUSAL), reason);
    wh_host_send(host, peer, true);
    host->callbacks.hang_up(host->callbacks.user, peer);
    wh_host_lose(host, peer, reason);
}

static void put_arrival(const wh_host *host, unsigned person, wh_buffer *out)
{
    wh_put_byte(out, WH_ARRIVES);
    wh_put_byte(out, person);
    wh_put_text(out, host->participants.people[person].name);
}

static void welcome(wh_host *host, unsigned peer, const resumption *known, double wall)
{
    const wh_guest *newcomer = host->by_peer[peer];
    unsigned person = WH_FIRST_JOINER + peer;
    put_arrival(host, person, &host->replicate_sender.changes.bytes);
    wh_notify(&host->callbacks, known->ticket ? "%s is back" : "%s has joined",
              host->participants.people[person].name);
    wh_buffer *out = wh_host_begin(host, WH_WELCOME);
    wh_put_byte(out, person);
    wh_put_double(out, wall + host->epoch);
    wh_buffer_add(out, &newcomer->ticket, sizeof newcomer->ticket);
    wh_host_send(host, peer, true);
    wh_host_send_history(host, peer, known->last_remark);
    wh_put_double(wh_host_begin(host, WH_FRAME), wh_world_now(host->world->core));
    for (unsigned id = 0; id < WH_PERSON_IDS; id++)
        if (host->participants.people[id].here)
            put_arrival(host, id, out);
    wh_changes snapshot = {0};
    wh_replicate_sender_snapshot(&host->replicate_sender, known->last_id, known->complete,
                                 &snapshot);
    wh_host_snapshot_parts(host, &snapshot);
    wh_put_description(&snapshot.bytes, WH_THE_HOST, wh_chars(host->description));
    wh_put_changes(out, &snapshot, newcomer->has_copy);
    wh_changes_free(&snapshot);
    host->presence_sent_at = 0; /* its clock starts with the first motion */
    wh_host_send(host, peer, true);
}

/* The host may not yet know that the old connection is dead. */
static void end_old_connection(wh_host *host, uint64_t ticket)
{
    for (unsigned peer = 0; peer < WH_MOST_PEERS; peer++) {
        if (host->by_peer[peer] && host->by_peer[peer]->ticket == ticket) {
            host->callbacks.hang_up(host->callbacks.user, peer);
            wh_host_lose(host, peer, "the connection was lost");
        }
    }
}

void wh_host_admit(wh_host *host, unsigned peer, wh_wire *wire, double wall)
{
    uint8_t identity[WH_IDENTITY_BYTES];
    wh_get_bytes(wire, identity, sizeof identity);
    wh_slice name = wh_get_text(wire);
    resumption known;
    wh_get_bytes(wire, &known.ticket, sizeof known.ticket);
    known.last_id = wh_get_count(wire);
    known.complete = wh_get_double(wire);
    known.last_remark = wh_get_count(wire);
    bool has_copy = memcmp(identity, host->node_ids.identity, sizeof identity) == 0;
    wh_guest *newcomer = NULL;
    if (!wire->bad)
        end_old_connection(host, known.ticket);
    if (wire->bad) {
        wh_host_refuse(host, peer, "the request to join is malformed");
    } else if (!has_copy && memcmp(identity, host->node_ids.sent_identity, sizeof identity) != 0) {
        wh_host_refuse(host, peer,
                       "the world is different: some file of it is not the same as the host's");
    } else if (host->participants.count >= WH_MOST_PEOPLE ||
               host->guests.count >= 2 * WH_MOST_PEOPLE) {
        wh_host_refuse(host, peer, "the world is full");
    } else if (!WH_RESERVE(host->guests, host->guests.count + 1) ||
               !(newcomer = calloc(1, sizeof *newcomer))) {
        wh_host_refuse(host, peer, "the host is out of memory");
    } else {
        randombytes_buf(&newcomer->ticket, sizeof newcomer->ticket);
        newcomer->ticket = known.ticket ? known.ticket : newcomer->ticket | 1;
        newcomer->has_copy = has_copy;
        newcomer->pointer_receiver.node_ids = &host->node_ids;
        newcomer->pointer_receiver.person = (uint8_t)(WH_FIRST_JOINER + peer);
        host->by_peer[peer] = host->guests.items[host->guests.count++] = newcomer;
        wh_participants_add(&host->participants, newcomer->pointer_receiver.person, name);
        welcome(host, peer, &known, wall);
    }
}

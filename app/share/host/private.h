/* private.h - the members of a host, for its own files. */
#ifndef WH_SHARE_HOST_PRIVATE_H
#define WH_SHARE_HOST_PRIVATE_H

#include "api/internal.h"
#include "share/files/upload.h"
#include "share/host.h"
#include "share/net/rate_limit.h"
#include "share/plain_text.h"
#include "share/replication/pointer_receive.h"
#include "share/replication/replicate_send.h"
#include "share/sensing/view_sensing.h"

typedef struct {
    wh_pointer_receiver pointer_receiver;
    uint64_t ticket; /* by which it is known when it comes back; never 0 */
    bool has_copy;   /* of the world, so nothing is withheld from it */
    wh_rate_limit remarks, speech;
    bool gone; /* what it did last is still played */
    double gone_at;
} wh_guest;

/* A peer that has asked for the manifest, whether or not it has joined. */
typedef struct {
    bool is_listed;
    size_t entries_sent;
    wh_upload upload;
} wh_downloader;

struct wh_host {
    whirl_world *world;
    wh_share_options options;
    wh_share_callbacks callbacks;
    double epoch, wall;
    wh_node_ids node_ids;
    wh_replicate_sender replicate_sender;
    wh_participants participants;
    WH_LIST(wh_guest *) guests;
    wh_guest *by_peer[WH_MOST_PEERS];
    wh_buffer message;
    bool played_input, was_moving;
    double framed_at, presence_sent_at, refusals_since;
    unsigned presence_due, refusals;
    wh_offer *offer; /* may be NULL */
    wh_downloader downloaders[WH_MOST_PEERS];
    wh_conversation conversation;
    wh_voices voices;
    wh_parts parts;
    wh_view_sensing view_sensing;
    wh_string description; /* the last that was for everyone */
};

/* ---- host.c: one message is written at a time ---- */

wh_buffer *wh_host_begin(wh_host *host, wh_message kind);
void wh_host_send(wh_host *host, unsigned peer, bool reliable);
void wh_host_broadcast(wh_host *host, bool reliable);
/* Appends a change; `person` is the host for everyone. */
void wh_put_description(wh_buffer *out, unsigned person, const char *text);

/* ---- admission.c ---- */

void wh_host_admit(wh_host *host, unsigned peer, wh_wire *wire, double wall);
void wh_host_refuse(wh_host *host, unsigned peer, const char *reason);

/* ---- files.c ---- */

void wh_host_take_file_request(wh_host *host, unsigned peer, wh_message kind, wh_wire *wire);
/* After each frame. */
void wh_host_list_new_files(wh_host *host);

/* ---- parts.c ---- */

void wh_host_take_part_request(wh_host *host, unsigned peer, bool reliable, wh_wire *wire);
void wh_host_drop_parts(wh_host *host, unsigned person);
/* After each frame: moves the parts that joiners hold, and tells of all that have moved. */
void wh_host_send_parts(wh_host *host);
void wh_host_snapshot_parts(const wh_host *host, wh_changes *changes);

/* ---- talk.c ---- */

void wh_host_take_remark(wh_host *host, unsigned peer, wh_wire *wire, double wall);
void wh_host_take_speech(wh_host *host, unsigned peer, wh_wire *wire, double wall);
void wh_host_send_history(wh_host *host, unsigned peer, uint32_t after);

#endif

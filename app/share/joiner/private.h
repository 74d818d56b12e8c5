/* private.h - the members of a joiner, for its own files. */
#ifndef WH_SHARE_JOINER_PRIVATE_H
#define WH_SHARE_JOINER_PRIVATE_H

#include "api/internal.h"
#include "share/joiner.h"
#include "share/net/clock_sync.h"
#include "share/plain_text.h"
#include "share/replication/node_decode.h"
#include "share/replication/pointer_send.h"
#include "share/replication/replicate_receive.h"
#include "share/sensing/keys.h"

typedef struct {
    double stamp;
    wh_buffer changes;
} wh_waiting_frame;

struct wh_joiner {
    whirl_world *world;
    wh_share_options options;
    wh_share_callbacks callbacks;
    wh_join_state join_state;
    bool is_welcome; /* on this connection */
    bool is_cut_off; /* for good: it neither sends nor receives */
    uint64_t ticket; /* by which the host knows it when it comes back */
    wh_reason failure;
    double wall, stepped_at, requested_at, pinged_at, presence_sent_at;
    wh_clock_sync clock_sync;
    wh_playout playout;
    WH_LIST(wh_waiting_frame) frames;
    size_t waiting_bytes;
    wh_node_ids node_ids;
    wh_replicate_receiver replicate_receiver;
    wh_node_decoder decoder;
    wh_pointer_sender pointer_sender;
    wh_participants participants;
    wh_buffer message, input, motion;
    bool was_moving;
    wh_download *download; /* NULL if it has its own copy */
    size_t files_shown;    /* of the manifest's entries */
    wh_conversation conversation;
    WH_LIST(wh_remark) unanswered; /* this user's */
    wh_voices voices;
    wh_held_keys keys;
    wh_parts parts;
    wh_part_request carried; /* its path is empty unless this user holds a part */
};

/* ---- connection.c ---- */

/* One message is written at a time. Only a request to join goes out before the welcome. */
wh_buffer *wh_joiner_begin(wh_joiner *joiner, wh_message kind);
void wh_joiner_send(wh_joiner *joiner, bool reliable);
void wh_joiner_give_up(wh_joiner *joiner, const char *failure);
void wh_joiner_forget_others(wh_joiner *joiner);
unsigned wh_get_person(wh_wire *wire);

/* ---- parts.c ---- */

/* Reads a WH_PART that is due, or a WH_PART_SAMPLE at any time. */
void wh_joiner_take_part(wh_joiner *joiner, wh_change change, double stamp, wh_wire *wire);
void wh_joiner_take_answer(wh_joiner *joiner, wh_wire *wire);
/* These two are for the end of each frame. */
void wh_joiner_play_parts(wh_joiner *joiner);
void wh_joiner_send_carried(wh_joiner *joiner);
/* The host is out of reach, so nobody holds anything. */
void wh_joiner_drop_parts(wh_joiner *joiner);

/* ---- talk.c ---- */

/* Reads a WH_SAID or a WH_NOT_SAID. */
void wh_joiner_take_remark(wh_joiner *joiner, wh_message kind, wh_wire *wire);
void wh_joiner_take_speech(wh_joiner *joiner, wh_wire *wire, double wall);
void wh_joiner_repeat_remarks(wh_joiner *joiner);

#endif

/* joiner.h - one who follows a host's world. Its clock is the host's, less the delay of its buffer,
 * so what its timers drive fits what the host sends. It has no socket and no clock of its own:
 * messages and wall times are handed to it. */
#ifndef WH_SHARE_JOINER_H
#define WH_SHARE_JOINER_H

#include "share/files/download.h"
#include "share/parts/parts.h"
#include "share/talk/conversation.h"
#include "share/talk/voices.h"

#define WH_WITHOUT_THE_HOST                                                                     \
    "You can still look around, but Scripts, clicks, chat and voice no longer work, and drags " \
    "are not shared"

typedef struct wh_joiner wh_joiner;

typedef enum {
    WH_JOINING, /* it has yet to show the host's state */
    WH_SHARING,
    WH_REJOINING, /* its connection has dropped, and it has yet to show the present state */
    WH_HOST_GONE, /* the host has gone, and the world runs on as it was left */
    WH_JOIN_REFUSED
} wh_join_state;

/* The world has not had frame 0, and outlasts the joiner. NULL if memory ran out. */
wh_joiner *wh_joiner_create(whirl_world *world, const wh_share_options *options,
                            const wh_share_callbacks *callbacks);
void wh_joiner_destroy(wh_joiner *joiner); /* accepts NULL */

/* Before the first step, for a world that was loaded from this download, which outlasts the joiner.
 * Files that the host loads later are added to it. False if memory ran out. */
WH_MUST_CHECK bool wh_joiner_use_download(wh_joiner *joiner, wh_download *download);

/* The first call runs frame 0; after that no frame runs until the host has answered. */
whirl_status wh_joiner_step(wh_joiner *joiner, double wall);
/* Asks to be let in, after frame 0; and again on each new connection. */
void wh_joiner_request_join(wh_joiner *joiner, double wall);
void wh_joiner_receive(wh_joiner *joiner, bool reliable, wh_slice message, double wall);
/* `failure` is NULL after an orderly end. */
void wh_joiner_lose(wh_joiner *joiner, const char *failure);

/* The connection has dropped, and another is being made. */
void wh_joiner_interrupt(wh_joiner *joiner);

/* What is said while the connection is down is sent when it is back. */
bool wh_joiner_say(wh_joiner *joiner, const wh_remark *remark, wh_reason *reason);
/* Sends a frame of this user's voice. */
void wh_joiner_speak(wh_joiner *joiner, uint32_t number, wh_slice packet);

/* The host may still refuse it, and the user is then told. */
bool wh_joiner_move_part(wh_joiner *joiner, const wh_part_request *request, wh_reason *reason);

wh_parts *wh_joiner_parts(wh_joiner *joiner);
const wh_conversation *wh_joiner_conversation(const wh_joiner *joiner);
wh_voices *wh_joiner_voices(wh_joiner *joiner);
wh_join_state wh_joiner_state(const wh_joiner *joiner);
/* Why it was refused, or cut off; NULL if it was neither. */
const char *wh_joiner_failure(const wh_joiner *joiner);
/* How many seconds its world is behind the host's. */
double wh_joiner_delay(const wh_joiner *joiner);
const wh_participants *wh_joiner_participants(const wh_joiner *joiner);

#endif

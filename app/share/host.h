/* host.h - the authority of a shared world: lets people in, does what they ask, and tells them
 * what came of it. It has no socket and no clock: messages and wall times are handed to it. */
#ifndef WH_SHARE_HOST_H
#define WH_SHARE_HOST_H

#include "share/files/offer.h"
#include "share/parts/parts.h"
#include "share/talk/conversation.h"
#include "share/talk/voices.h"

typedef struct wh_host wh_host;

/* The world has not had frame 0, and outlasts the host. Its time will be the wall's plus `epoch`.
 * NULL if memory ran out. */
wh_host *wh_host_create(whirl_world *world, const wh_share_options *options,
                        const wh_share_callbacks *callbacks, double epoch);
/* Tells the joiners where all that moves has got to. Accepts NULL. */
void wh_host_destroy(wh_host *host);

whirl_status wh_host_step(wh_host *host, double wall);
void wh_host_receive(wh_host *host, unsigned peer, bool reliable, wh_slice message, double wall);
/* `failure` is NULL after an orderly end. */
void wh_host_lose(wh_host *host, unsigned peer, const char *failure);

/* Before the first step: these files, which outlast the host, go to whoever asks. */
void wh_host_offer(wh_host *host, wh_offer *offer);
/* Sends each joiner a few of the blocks that it has asked for. Returns the seconds until more are
 * due. */
double wh_host_send_blocks(wh_host *host, double wall);

bool wh_host_say(wh_host *host, const wh_remark *remark, wh_reason *reason);
/* Sends a frame of this user's voice. */
void wh_host_speak(wh_host *host, uint32_t number, wh_slice packet);

bool wh_host_move_part(wh_host *host, const wh_part_request *request, wh_reason *reason);
void wh_host_allow_moving(wh_host *host, bool allows);

wh_parts *wh_host_parts(wh_host *host);
const wh_conversation *wh_host_conversation(const wh_host *host);
wh_voices *wh_host_voices(wh_host *host);
const wh_participants *wh_host_participants(const wh_host *host);

#endif

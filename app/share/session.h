/* session.h - a shared world in real time: a host or a joiner, on the network. Wall times are those
 * of wh_wall_seconds(). */
#ifndef WH_SHARE_SESSION_H
#define WH_SHARE_SESSION_H

#include "share/files/offer.h"
#include "share/joiner.h"
#include "share/net/network.h"
#include "share/parts/hand.h"
#include "share/talk/note_keeper.h"

typedef struct wh_session wh_session;

typedef struct {
    bool hosts;
    /* Where to join; or where to listen, with port 0 for any. */
    wh_invitation invitation;
    wh_share_options options;
    double start_time; /* of a host's world */
    /* Called once, with a host's invitation. */
    void (*invite)(void *user, const char *invitation);
    /* Gets one line of news, which may hold untrusted text. */
    void (*notice)(void *user, const char *text);
    void *user;
    /* Each may be NULL, and outlasts the session. */
    wh_offer *offer;        /* a host's files */
    wh_note_keeper *keeper; /* a host's */
    wh_download *download;  /* that a joiner's world was loaded from */
} wh_session_settings;

/* Runs frame 0 of a world that does not load in the background, and that outlasts the session. A
 * host is then listening, and a joiner calling. */
wh_session *wh_session_open(whirl_world *world, const wh_session_settings *settings, double wall,
                            wh_reason *reason);
void wh_session_close(wh_session *session); /* accepts NULL */

/* Takes in what has arrived, and what arrives until that wall time. */
void wh_session_listen(wh_session *session, double until);
whirl_status wh_session_step(wh_session *session, double wall);

/* Whether blocks of files have been on their way just now, so that listening should go on. */
bool wh_session_is_transferring(const wh_session *session);

bool wh_session_say(wh_session *session, const wh_remark *remark, wh_reason *reason);
/* Sends the next frame of this user's voice. */
void wh_session_speak(wh_session *session, wh_slice packet);
const wh_conversation *wh_session_conversation(const wh_session *session);
wh_voices *wh_session_voices(wh_session *session);

/* Does what the hand asks, and notes whether it then holds a part. */
bool wh_session_use_hand(wh_session *session, wh_hand *hand, wh_reason *reason);
/* Only for a host. */
void wh_session_allow_moving(wh_session *session, bool allows);
wh_parts *wh_session_parts(wh_session *session);

/* A host is always WH_SHARING. */
wh_join_state wh_session_state(const wh_session *session);
/* Why a joiner was refused or cut off; NULL if it was neither, and for a host. */
const char *wh_session_failure(const wh_session *session);
/* How many seconds this world is behind the host's; 0 for a host. */
double wh_session_delay(const wh_session *session);
const wh_participants *wh_session_participants(const wh_session *session);
wh_traffic wh_session_traffic(wh_session *session);

#endif

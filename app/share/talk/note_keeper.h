/* note_keeper.h - keeps a session's pinned notes as review notes, beside the host's world. */
#ifndef WH_SHARE_TALK_NOTE_KEEPER_H
#define WH_SHARE_TALK_NOTE_KEEPER_H

#include "share/talk/conversation.h"

typedef struct {
    const char *world;
    double fps;    /* of its notes, if the world has none yet */
    bool is_eager; /* each note is kept as it is pinned */
    size_t kept;   /* the first so many notes */
} wh_note_keeper;

/* Saves those that are not kept yet. After a failure, the next call tries the rest again. */
bool wh_keep_notes(wh_note_keeper *keeper, const wh_conversation *conversation, wh_reason *reason);

#endif

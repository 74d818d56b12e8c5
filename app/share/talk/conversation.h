/* conversation.h - what has been said in a shared world: chat, and notes that are pinned on parts.
 *
 * The host numbers each remark, and everyone keeps the latest. */
#ifndef WH_SHARE_TALK_CONVERSATION_H
#define WH_SHARE_TALK_CONVERSATION_H

#include "runtime/camera.h"
#include "share/participants.h"

enum {
    WH_LONGEST_REMARK = 500, /* characters */
    WH_LONGEST_PART_NAME = 96,
    WH_CHAT_KEPT = 200,
    WH_MOST_NOTES = 200
};

typedef struct {
    uint64_t key;    /* its author's random choice, which tells a repeat */
    uint32_t number; /* from 1; these three are set by the host */
    uint8_t person;
    char author[4 * WH_LONGEST_NAME + 1];
    char text[4 * WH_LONGEST_REMARK + 1];
    bool is_note;
    wh_vec3 point;                           /* of a note, in world coordinates */
    char part[4 * WH_LONGEST_PART_NAME + 1]; /* may be empty */
    wh_camera camera;                        /* its author's */
} wh_remark;

/* A zeroed one is empty. */
typedef struct {
    WH_LIST(wh_remark) remarks; /* oldest first */
    uint32_t last_number;
    size_t notes;
} wh_conversation;

/* False, with a reason, if the text is empty or too long. */
bool wh_remark_begin(wh_remark *remark, const char *text, wh_reason *reason);
/* Makes it a note on what this user sees at a viewport position; false if there is nothing. */
bool wh_remark_pin(wh_remark *remark, wh_world *world, double x, double y);
/* What its author sends; and all of it, as the host does. */
void wh_put_remark(wh_buffer *out, const wh_remark *remark, bool is_numbered);
void wh_get_remark(wh_wire *wire, wh_remark *remark, bool is_numbered);

/* Adds a numbered remark, and tells the user. The oldest chat gives way to it; notes do not. */
bool wh_conversation_add(wh_conversation *conversation, const wh_remark *remark,
                         const wh_share_callbacks *callbacks, wh_reason *reason);
/* Whether some remark holds the text, with "AUTHOR: " before it. */
bool wh_conversation_holds(const wh_conversation *conversation, const char *text);

#endif

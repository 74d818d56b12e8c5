/* conversation.h - what has been said in a shared world: chat, and notes that are pinned on parts.
 *
 * The host numbers each remark, and everyone keeps the latest. */
#ifndef WH_SHARE_TALK_CONVERSATION_H
#define WH_SHARE_TALK_CONVERSATION_H

#include "runtime/camera.h"
#include "share/participants.h"
#include "share/parts/part_path.h"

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
    uint64_t ticket;  /* its author's, which only the host knows; 0 for its own */
    uint32_t removes; /* if not 0, it takes that note away; they count from 1 */
    bool is_note, is_removed;
    wh_part_path shape; /* that a note is on; may be empty */
    wh_vec3 on_shape;   /* in its coordinates */
    wh_vec3 point;      /* likewise in the world, with all parts in their places */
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
bool wh_remark_pin(wh_remark *remark, const wh_node_ids *node_ids, double x, double y);
/* Makes it the removal of a note. */
bool wh_remark_unpin(wh_remark *remark, uint32_t note, wh_reason *reason);
/* Where a note is now, in world coordinates. */
wh_vec3 wh_note_position(const wh_remark *note, const wh_node_ids *node_ids);
/* What its author sends; and all of it, as the host does. */
void wh_put_remark(wh_buffer *out, const wh_remark *remark, bool is_numbered);
void wh_get_remark(wh_wire *wire, wh_remark *remark, bool is_numbered);

/* Adds a numbered remark, and tells the user. The oldest chat gives way to it; notes do not. */
bool wh_conversation_add(wh_conversation *conversation, const wh_remark *remark,
                         const wh_share_callbacks *callbacks, wh_reason *reason);
/* The note of that number, or NULL if there is none or it has been removed. */
wh_remark *wh_conversation_note(const wh_conversation *conversation, uint32_t number);
/* Whether some remark holds the text, with "AUTHOR: " before it. */
bool wh_conversation_holds(const wh_conversation *conversation, const char *text);

#endif

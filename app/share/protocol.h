/* protocol.h - what a host and its joiners say to each other, once their link is encrypted.
 *
 * A message is a byte for its kind and then what is listed beside it. Ids, fields and numbers of
 * inputs are counts; a person is a byte; times are doubles on the sender's clock. Any change here,
 * or to the order of a node type's fields, needs a new version. */
#ifndef WH_SHARE_PROTOCOL_H
#define WH_SHARE_PROTOCOL_H

#include "base/text.h"

/* No coordinate of a person, part or note is larger, so no arithmetic on it overflows. */
#define WH_FURTHEST 1e12

enum {
    WH_PROTOCOL_VERSION = 2,
    WH_IDENTITY_BYTES = 32,
    WH_MOST_PEOPLE = 64,
    WH_MOST_PEERS = 96,  /* connections, with those that have yet to be let in */
    WH_THE_HOST = 1,     /* as a person */
    WH_FIRST_JOINER = 2, /* the person on peer 0 */
    WH_PERSON_IDS = WH_FIRST_JOINER + WH_MOST_PEERS,
    WH_MOTION_BYTES = 1000 /* after which another message is begun, so that none is fragmented */
};

typedef enum {
    /* From a joiner, reliably. */
    /* The world's identity, name; and then, each 0 but for one who comes back: its ticket, and the
     * last id, frame's time and remark that it has. */
    WH_JOIN,
    WH_INPUT,      /* time, actions; the first is input number 1 */
    WH_LIST_FILES, /* how many entries it has; it need not have joined */
    WH_SAY,        /* remark */
    WH_MOVE_PART,  /* time, verb, grab, path, displacement; to carry one, unreliably */
    /* From a joiner, unreliably. */
    WH_PING,          /* time */
    WH_JOINER_MOTION, /* time, frame length, host's time less its own, last input, actions */
    WH_WANT,  /* first number, blocks a second; for each file: hash, runs (count, block), 0 */
    WH_SPEAK, /* number, Opus packet */
    /* From the host, reliably. */
    WH_WELCOME,  /* person, time, ticket */
    WH_MANIFEST, /* count, the bounds of the withheld ids; the first entry's index, entries */
    WH_SAID,     /* numbered remark */
    WH_NOT_SAID, /* the remark's key, reason */
    WH_REFUSAL,  /* reason */
    WH_FRAME,    /* time, changes */
    /* From the host, unreliably. */
    WH_PONG,       /* the ping's time, time */
    WH_FILE_BLOCK, /* number, the index of the file's hash, block, bytes */
    WH_SPOKEN,     /* person, number, Opus packet */
    WH_HOST_MOTION /* time, frame length, changes: only WH_SAMPLE, WH_PART_SAMPLE and WH_STANDS */
} wh_message;

typedef enum {
    WH_OVER,       /* id, flag */
    WH_GRAB,       /* id */
    WH_MOVE,       /* id, field, flag: it goes on from the last; count, floats */
    WH_LET_GO,     /* id, flag: it was a click */
    WH_KEY_STROKE, /* key, flag: down */
    WH_LOOK        /* presence */
} wh_pointer_action;

typedef enum {
    WH_DECLARE, /* id, flag: a PROTO, name, count, and for each field: access, type, name */
    WH_SOURCE,  /* for the nodes that follow; source and home are each: URL, X3D version */
    WH_CREATE,  /* id, its declaration's id or else 0 and a type's name, name, flag: in a body, line
                 */
    WH_INITIAL, /* id, field, type, value */
    WH_BODY,    /* id, MFNode, actor's id */
    WH_LINKS,   /* id, count, and for each link: field, flag: inward, kind, id, field */
    WH_CONTENT, /* an Inline's id, scale, MFNode */
    WH_ROOTS,   /* flag: the world was replaced; MFNode */
    WH_FORGET,  /* id */
    WH_SET,     /* person, flag: it goes on from the last; id, field, type, value */
    WH_SAMPLE,  /* laid out as WH_SET is */
    WH_BIND,    /* person, or the host for everyone; id, flag */
    WH_PLAYED,  /* person, input */
    WH_ARRIVES, /* person, name */
    WH_LEAVES,  /* person */
    WH_STANDS,  /* person, presence */
    WH_DESCRIBES, /* person, as in WH_BIND; text */
    WH_ALLOWS,    /* flag: joiners may move parts */
    WH_PART, /* who moved it, who holds it, flag: it goes on from the last; path, displacement */
    WH_PART_SAMPLE, /* laid out as WH_PART is */
    WH_ANSWERS      /* person, a grab that has ended, why if it was refused */
} wh_change;

/* In seconds. A field that has not been written for so long has come to rest. */
#define WH_REST 0.1
/* Between presences, and the longest that either side keeps silent. */
#define WH_PRESENCE_INTERVAL 0.05

/* How a host or a joiner reaches the other side, and its user. A joiner's one peer is 0. */
typedef struct {
    void (*send)(void *user, unsigned peer, bool reliable, wh_slice message);
    void (*hang_up)(void *user, unsigned peer); /* once what was sent has arrived */
    void (*notice)(void *user, const char *text);
    void *user;
} wh_share_callbacks;

typedef struct {
    const char *name;
    double delay;       /* of the buffer, in seconds; negative to follow what is observed */
    float cartoon;      /* the strength of the effects on what others move */
    bool allows_moving; /* a host lets joiners move parts */
} wh_share_options;

#endif

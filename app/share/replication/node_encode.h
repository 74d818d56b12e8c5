/* node_encode.h - writes nodes as changes, from which node_decode.h makes them again.
 *
 * A PROTO instance goes as what it has become: its interface, the nodes of its body and the links
 * between them. So a joiner needs no template, and parses no text from the host. */
#ifndef WH_SHARE_REPLICATION_NODE_ENCODE_H
#define WH_SHARE_REPLICATION_NODE_ENCODE_H

#include "share/replication/node_ids.h"

/* A zeroed one is empty. */
typedef struct {
    wh_buffer bytes;
    WH_LIST(size_t) withheld; /* the start and end of each run that is about withheld nodes */
} wh_changes;

/* Marks what has been added since `start`. */
void wh_changes_withhold(wh_changes *changes, size_t start);
/* Appends them all, or all but what is withheld. */
void wh_put_changes(wh_buffer *out, const wh_changes *changes, bool all);
void wh_changes_free(wh_changes *changes);

/* All the nodes from this index of the id table's `ids` on. */
void wh_node_encode_from(const wh_node_ids *node_ids, size_t first, wh_changes *changes);
/* Whole changes: a node's ROUTEs and IS links, and what an Inline shows. */
void wh_node_encode_links(const wh_node_ids *node_ids, const wh_node *node, wh_buffer *out);
void wh_node_encode_content(const wh_node_ids *node_ids, const wh_node *node, wh_buffer *out);
/* The end of a change that sets a part: id, field, type and value. */
void wh_node_encode_part(const wh_node_ids *node_ids, const wh_node *node, int part,
                         wh_buffer *out);

/* Appends the way from the world's file to another, since a joiner's copy lies elsewhere. */
void wh_url_from_world(wh_buffer *out, const char *world, const char *url);

#endif

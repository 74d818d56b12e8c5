/* offer.h - the files that a host sends: those under the root that decode as what they are used
 * for.
 */
#ifndef WH_SHARE_FILES_OFFER_H
#define WH_SHARE_FILES_OFFER_H

#include "runtime/world.h"
#include "share/files/manifest.h"

/* A zeroed one is empty. */
typedef struct {
    wh_manifest manifest;
    whirl_options options;
    char *root, *world_url, *world_name;
    wh_map considered; /* URLs */
    wh_map verdicts;   /* for the URL of each source: whether it may go along */
    bool needs_copy;   /* the world itself may not, so there are no files to send */
    size_t files_seen; /* of those that the running world has read */
} wh_offer;

/* `root` may be NULL, and `include` has patterns. What is left out gets a warning in the options'
 * log. Free the offer even after a failure. */
bool wh_offer_gather(wh_offer *offer, const char *world, const char *root, const wh_words *include,
                     const whirl_options *options, wh_reason *reason);
/* Adds the pictures, sounds and movies that the running world has read since the last call. */
void wh_offer_follow(wh_offer *offer, const wh_world *world);
/* Whether a node comes from a file that may not go along. */
bool wh_offer_withholds(wh_offer *offer, const wh_node *node);
void wh_offer_free(wh_offer *offer);

#endif

/* withholding.h - which of a host's files, and so which of its nodes, may not go to a joiner. */
#ifndef WH_SHARE_FILES_WITHHOLDING_H
#define WH_SHARE_FILES_WITHHOLDING_H

#include "share/files/offer.h"

/* The reader of a world that has a wh_offer as its `user`. It bars a material library that is none,
 * and a model with a side file outside the root, whose nodes would hold what that file does. */
wh_scope *wh_read_for_offer(wh_world *world, wh_document *document,
                            const wh_build_options *options);
bool wh_offer_bars(const wh_offer *offer, const char *url);

#endif

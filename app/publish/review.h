/* review.h - what a review page carries beside its world. doc/review-web.md has the format. */
#ifndef WH_PUBLISH_REVIEW_H
#define WH_PUBLISH_REVIEW_H

#include "publish/site.h"
#include "review/notes/shot.h"

/* Sets the site's `notes` and clip from the notes on the file at `path`. `seconds` is the
 * timeline's length, or NAN. It prints its warnings, and why it fails; then there is nothing to
 * free. */
bool wh_site_take_notes(wh_site *site, const char *path, const wh_shot_request *request,
                        double seconds);

#endif

/* supplier.h - a source of all a world's files, in place of the disk and the network.
 *
 * It takes the place of a host's `fetch` callback and its `user`. Unlike that, it gets each request
 * as it was written, so it can mend a path, and say why there is no such file. */
#ifndef WH_IO_SUPPLIER_H
#define WH_IO_SUPPLIER_H

#include "io/fetch.h"

/* A reason that gets no warning: the supplier's owner has the file asked for again. */
#define WH_STILL_COMING "it has yet to come"

typedef struct wh_supplier {
    const char *url; /* that stands for its world */
    /* Gets the files, before the world is loaded. `progress` is as in whirl_options. */
    bool (*prepare)(struct wh_supplier *self, bool (*progress)(void *user, double fraction),
                    void *user, wh_reason *reason);
    /* As wh_fetch(), which then undoes gzip and applies the limits. It gets no data: URL. */
    whirl_status (*fetch)(struct wh_supplier *self, const wh_fetch_rules *rules,
                          const wh_fetch_request *request, wh_document *document,
                          wh_reason *reason);
} wh_supplier;

/* As a `fetch` callback, it marks its `user` as a supplier. */
whirl_fetch_result wh_ask_supplier(void *supplier, const char *url, whirl_reply *reply);

#endif

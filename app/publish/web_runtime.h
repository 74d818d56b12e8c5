/* web_runtime.h - finds the files that run a world in a browser. doc/web.md lists them. */
#ifndef WH_PUBLISH_WEB_RUNTIME_H
#define WH_PUBLISH_WEB_RUNTIME_H

#include "base/text.h"

/* Appends the runtime's folder. If there is none, the reason says how to get it. */
bool wh_find_web_runtime(wh_buffer *folder, wh_reason *reason);

typedef struct {
    const char *folder;
    const char *name; /* of its module and its script: "whirl", or "whirl-review" */
} wh_web_runtime;

/* `name` is the file's path in the runtime. */
typedef bool wh_runtime_visitor(void *user, const char *name, const wh_buffer *bytes,
                                wh_reason *reason);

/* Reads each file that a page with these WH_WEB_FONT_ flags needs, the script last. */
bool wh_visit_web_runtime(const wh_web_runtime *runtime, unsigned fonts, wh_runtime_visitor *visit,
                          void *user, wh_reason *reason);

#endif

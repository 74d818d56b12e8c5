#include "publish/web_runtime.h"

#include "base/path.h"
#include "io/output.h"
#include "platform/file.h"
#include "platform/process.h"
#include "publish/site.h"

#define INSTALLED WH_DATA_DIR "/web"

/* Empties `folder` unless the runtime is there. */
static bool holds_runtime(wh_buffer *folder)
{
    wh_buffer file = {0};
    wh_buffer_printf(&file, "%s/whirl.wasm", wh_buffer_text(folder));
    bool found = !folder->failed && !file.failed && wh_file_exists(file.chars);
    wh_buffer_free(&file);
    if (!found)
        wh_buffer_clear(folder);
    return found;
}

/* It lies beside the program in a build folder, and an installed tree may have been moved. */
static bool find_near_program(wh_buffer *folder)
{
    char *program = wh_own_program();
    wh_slice own = wh_path_folder(wh_slice_of(program ? program : ""));
    wh_buffer_add(folder, own.chars, own.length);
    wh_buffer_add_text(folder, "web-runtime");
    bool found = program && holds_runtime(folder);
    if (!found) {
        wh_buffer_clear(folder);
        wh_buffer_add(folder, own.chars, own.length);
        wh_buffer_add_text(folder,
                           program ? wh_path_climb(folder, WH_BIN_DIR "/", INSTALLED) : INSTALLED);
    }
    free(program);
    return found || holds_runtime(folder);
}

bool wh_find_web_runtime(wh_buffer *folder, wh_reason *reason)
{
    const char *chosen = getenv("WHIRL_WEB_RUNTIME");
    bool is_chosen = chosen && *chosen;
    if (!is_chosen && find_near_program(folder))
        return true;
    wh_buffer_add_text(folder, is_chosen ? chosen : INSTALLED);
    return holds_runtime(folder) ||
           wh_fail(
               reason,
               "the web runtime is not in %.200s%s\nTo get it, run this in whirl's source folder:\n"
               "  scripts/install-packages web && ./configure && make install\n"
               "or publish from there, with: scripts/run publish ...",
               is_chosen ? chosen : INSTALLED, is_chosen ? ", which WHIRL_WEB_RUNTIME names" : "");
}

typedef struct {
    const char *folder;
    wh_runtime_visitor *visit;
    void *user;
    wh_reason *reason;
} reader;

static bool visit_file(const reader *self, const char *start, const char *rest)
{
    wh_buffer path = {0}, bytes = {0};
    wh_buffer_printf(&path, "%s/%s%s", self->folder, start, rest);
    bool visited = path.failed ? wh_fail(self->reason, "out of memory")
                               : wh_read_file(path.chars, &bytes, self->reason) &&
                                     self->visit(self->user, path.chars + strlen(self->folder) + 1,
                                                 &bytes, self->reason);
    wh_buffer_free(&path);
    wh_buffer_free(&bytes);
    return visited;
}

bool wh_visit_web_runtime(const wh_web_runtime *runtime, unsigned fonts, wh_runtime_visitor *visit,
                          void *user, wh_reason *reason)
{
    const char *folder = runtime->folder;
    reader self = {folder, visit, user, reason};
    wh_buffer path = {0};
    wh_buffer_printf(&path, "%s/fonts", folder);
    wh_listing names = {0};
    bool visited = fonts == 0 || (!path.failed && wh_list_folder(path.chars, &names)) ||
                   wh_fail(reason, "the web runtime in %s has no fonts", folder);
    for (size_t i = 0; visited && i < names.count; i++)
        if (wh_font_is_wanted(wh_listing_name(&names, i), fonts))
            visited = visit_file(&self, "fonts/", wh_listing_name(&names, i));
    wh_listing_free(&names);
    wh_buffer_free(&path);
    return visited && visit_file(&self, "", "LICENSE") &&
           visit_file(&self, runtime->name, ".wasm") && visit_file(&self, runtime->name, ".js");
}

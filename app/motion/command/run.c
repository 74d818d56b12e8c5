/* run.c - `whirl motion run`: runs a motion script once, or again whenever it is saved. */
#include <stdatomic.h>

#include "cli/console.h"
#include "io/output.h"
#include "motion/library/library.h"
#include "motion/script.h"
#include "platform/thread.h"
#include "scenario/paths.h"
#include "viewer/viewer.h"

enum { LONGEST_SCRIPT = 16 << 20 };

typedef struct {
    const char *output, *format, *db, *root;
    bool watch, pairing;
} settings;

static const wh_flag flags[] = {
    {"output", "OUT", "in any format of convert; - or none for standard output", WH_FLAG_TEXT,
     offsetof(settings, output), 'o'},
    {"format", "NAME", "an extension, such as x3d or glb, whatever OUT is called", WH_FLAG_TEXT,
     offsetof(settings, format), 0},
    {"db", "PATH", "the library (default: your own, if you have one)", WH_FLAG_TEXT,
     offsetof(settings, db), 0},
    {"root", "DIR", "a further folder whose files an export may take along", WH_FLAG_TEXT,
     offsetof(settings, root), 0},
    {"watch", NULL, "show the world in a window, and make it again when the script is saved",
     WH_FLAG_SWITCH, offsetof(settings, watch), 0},
    {"pairing", NULL, "print which joint follows which, on standard error", WH_FLAG_SWITCH,
     offsetof(settings, pairing), 0},
    {0},
};

typedef struct {
    const wh_invocation *invocation;
    const char *script;
    wh_output_format output;
    wh_watcher *watcher;
    atomic_bool ending;
} job;

static bool read_script(const char *path, wh_buffer *text, wh_reason *reason)
{
    if (!(strcmp(path, "-") == 0 ? wh_read_stream(stdin, LONGEST_SCRIPT, text, reason)
                                 : wh_read_file(path, text, reason)))
        return false;
    return (text->length <= LONGEST_SCRIPT && strlen(wh_buffer_text(text)) == text->length) ||
           wh_fail(reason, "%s is no motion script: it is not text, or it is over 16 MB", path);
}

static bool print_world(const wh_motion_script *script, wh_script_error *error)
{
    wh_buffer world = {0};
    bool printed =
        wh_run_motion_script(script, &world, error) &&
        ((fwrite(world.chars, 1, world.length, stdout) == world.length && fflush(stdout) == 0) ||
         wh_fail(&error->cause, "cannot write to standard output"));
    wh_buffer_free(&world);
    return printed;
}

static int run_once(const job *self)
{
    const settings *chosen = self->invocation->settings;
    wh_buffer text = {0};
    wh_script_error error = {0};
    size_t errors_before = wh_errors_shown();
    wh_library *library = wh_library_open(chosen->db, false, &error.cause);
    if (library)
        wh_library_use_options(library, &self->invocation->options);
    /* Most scripts need no library, so only one that is there and cannot be used is a fault. */
    bool absent = wh_slice_starts_like(wh_slice_of(error.cause.text), "there is no");
    bool made = (library || absent) && read_script(self->script, &text, &error.cause);
    wh_motion_script script = {wh_buffer_text(&text),
                               strcmp(self->script, "-") ? self->script : "<stdin>",
                               library,
                               &self->invocation->options,
                               self->output.writing,
                               self->output.exporting,
                               chosen->pairing ? stderr : NULL};
    made =
        made && (self->output.writing.path ? wh_save_motion_script : print_world)(&script, &error);
    if (!made && wh_errors_shown() == errors_before)
        wh_complain(WH_EXIT_UNUSABLE, "%s", error.cause.text);
    wh_library_close(library);
    wh_buffer_free(&text);
    return made ? WH_EXIT_DONE : WH_EXIT_UNUSABLE;
}

/* The watcher's callback has no argument. */
static wh_semaphore *saved;

static void note_save(void)
{
    wh_semaphore_post(saved);
}

static void remake_on_saves(void *user)
{
    job *self = user;
    while (!atomic_load(&self->ending)) {
        wh_semaphore_wait(saved);
        if (wh_watcher_take_change(self->watcher))
            run_once(self);
    }
}

/* The window shows the output, and loads it again by itself whenever that is rewritten. */
static int watch(job *self)
{
    const wh_invocation *invocation = self->invocation;
    wh_viewer_settings viewer = {.world = self->output.exporting.path,
                                 .options = invocation->options,
                                 .window.width = invocation->size_given ? invocation->width : 0,
                                 .window.height = invocation->size_given ? invocation->height : 0,
                                 .fps = invocation->fps,
                                 .samples = invocation->samples};
    wh_reason reason = {"the script cannot be watched"};
    saved = wh_semaphore_create();
    self->watcher = saved ? wh_watcher_create(note_save, &reason) : NULL;
    bool good = self->watcher && wh_watcher_add(self->watcher, self->script);
    if (good)
        run_once(self);
    wh_thread *thread = good ? wh_thread_start(remake_on_saves, self) : NULL;
    good = thread && wh_viewer_run(&viewer, &reason);
    if (thread) {
        atomic_store(&self->ending, true);
        note_save();
        wh_thread_join(thread);
    }
    wh_watcher_destroy(self->watcher);
    wh_semaphore_destroy(saved);
    if (!good && reason.text[0])
        wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
    return good ? WH_EXIT_DONE : WH_EXIT_UNUSABLE;
}

static int run(const wh_invocation *invocation)
{
    const settings *chosen = invocation->settings;
    const char *out = chosen->output && strcmp(chosen->output, "-") != 0 ? chosen->output : NULL;
    job self = {.invocation = invocation, .script = invocation->operands.items[0]};
    wh_reason reason;
    if (!wh_choose_output_format(out ? out : "-", chosen->format || out ? chosen->format : "wrl",
                                 &self.output, &reason))
        return wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
    const wh_export_format *exported = self.output.exporting.format;
    self.output.exporting.root = chosen->root;
    self.output.exporting.fps = invocation->fps;
    if (chosen->watch && exported && !exported->holds_motion)
        return wh_complain(WH_EXIT_UNUSABLE, "--watch cannot show %s", exported->title);
    if (chosen->watch && (!out || strcmp(self.script, "-") == 0))
        return wh_complain(WH_EXIT_UNUSABLE,
                           "--watch needs the script in a file, and -o with a file");
    return chosen->watch ? watch(&self) : run_once(&self);
}

const wh_command wh_motion_run_command = {
    .name = "motion run",
    .operands = "SCRIPT",
    .summary = "make a world by a script that places models and edits motions",
    .least_operands = 1,
    .most_operands = 1,
    .flags = flags,
    .defaults = &(const settings){0},
    .settings_size = sizeof(settings),
    .run = run,
    .examples = "  whirl motion run lower_table.motion -o lower_table.wrl --watch\n"
                "  echo 'OPEN \"robot.wrl\"; SPEED Walk 2;' | whirl motion run - -o fast.wrl\n",
};

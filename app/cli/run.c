/* run.c - whirl run: steps a world with no window, and prints its fields, events and costs. */

#include "base/json.h"
#include "cli/console.h"
#include "cli/headless.h"
#include "platform/file.h"
#include "platform/memory.h"
#include "runtime/control.h"
#include "scenario/clock.h"
#include "scenario/play/event_log.h"

typedef struct {
    long frames;    /* negative if it is not given */
    double seconds; /* NAN likewise */
    wh_words watch;
    bool trace, draw, stats;
    const char *skinning;
    wh_view_options looks;
} settings;

static const wh_flag flags[] = {
    {"frames", "N", "run frames 0 to N", WH_FLAG_COUNT, offsetof(settings, frames), 0},
    {"seconds", "S", "or run this long (1)", WH_FLAG_NUMBER, offsetof(settings, seconds), 0},
    {"watch", "NODE.FIELD", "print its value in every frame; may be repeated", WH_FLAG_REPEATED,
     offsetof(settings, watch), 0},
    {"trace", NULL, "print every event", WH_FLAG_SWITCH, offsetof(settings, trace), 0},
    {"draw", NULL, "also draw each frame", WH_FLAG_SWITCH, offsetof(settings, draw), 0},
    {"stats", NULL, "end with a JSON line of times and memory", WH_FLAG_SWITCH,
     offsetof(settings, stats), 0},
    WH_CLIP_FLAG(settings),
    WH_SKINNING_FLAG,
    {0},
};

typedef struct {
    const wh_invocation *invocation;
    const settings *chosen;
    wh_headless run;
    wh_event_log event_log; /* of the watched eventOuts */
    wh_buffer lines;        /* that the current frame has yet to print */
    bool prints_to_terminal;
    whirl_renderer *renderer;
    whirl_draw_stats drawn; /* of the last frame */
    size_t uploaded_in_all;
    double load_seconds;
    WH_LIST(double) frame_seconds;
} runner;

static void hear(void *user, wh_node *node, int field, const void *value)
{
    runner *self = user;
    wh_trace_event(&self->lines, self->run.moment, node, field, value);
}

/* Names are looked up in each frame, because a script may replace the world. */
static void observe_watched(const runner *self)
{
    const wh_words *watch = &self->chosen->watch;
    for (size_t i = 0; i < watch->count; i++) {
        wh_field_ref target;
        wh_reason reason;
        if (wh_find_field_ref(self->run.world, watch->items[i], WH_TO_READ, &target, &reason) &&
            wh_field_ref_row(&target)->access == WHIRL_EVENT_OUT)
            wh_observe_node(target.node);
    }
}

static int add_watched(runner *self)
{
    const wh_words *watch = &self->chosen->watch;
    for (size_t i = 0; i < watch->count; i++) {
        wh_field_ref target;
        wh_reason reason;
        wh_value_ref reading;
        bool found =
            wh_find_field_ref(self->run.world, watch->items[i], WH_TO_READ, &target, &reason);
        if (found)
            reading = wh_event_log_read(&self->event_log, target.node, target.field);
        if (!found || !wh_narrow(&reading, target.indices, &reason))
            return wh_complain(self->run.moment.frame == 0 ? WH_EXIT_UNUSABLE : WH_EXIT_FAILED,
                               "--watch %s: %s", watch->items[i], reason.text);
        wh_trace_value(&self->lines, self->run.moment, watch->items[i], reading);
    }
    return WH_EXIT_DONE;
}

static int print_frame(runner *self)
{
    int status = add_watched(self);
    if (self->lines.failed || self->event_log.failed)
        return wh_complain(WH_EXIT_UNUSABLE, "out of memory");
    if (status != WH_EXIT_DONE || self->lines.length == 0)
        return status;
    if (self->prints_to_terminal)
        wh_progress_hide();
    fwrite(self->lines.chars, 1, self->lines.length, stdout);
    wh_buffer_clear(&self->lines);
    return ferror(stdout) ? WH_EXIT_UNUSABLE : WH_EXIT_DONE;
}

static size_t bytes_uploaded(const whirl_draw_stats *stats)
{
    return stats->geometry_bytes + stats->texture_bytes + stats->instance_bytes;
}

static int draw(runner *self)
{
    whirl_draw_options options = whirl_default_draw_options();
    options.width = self->invocation->width;
    options.height = self->invocation->height;
    options.samples = self->invocation->samples;
    if (!self->renderer)
        self->renderer = wh_headless_renderer(&self->run, self->chosen->skinning);
    if (!self->renderer || whirl_renderer_draw(self->renderer, &options) != WHIRL_OK)
        return wh_complain(WH_EXIT_UNUSABLE, "cannot draw: %s", whirl_world_error(self->run.world));
    whirl_renderer_stats(self->renderer, &self->drawn);
    self->uploaded_in_all += bytes_uploaded(&self->drawn);
    return WH_EXIT_DONE;
}

static int run_frame(runner *self)
{
    observe_watched(self);
    if (!self->run.begun &&
        wh_view_options_apply(self->run.world, &self->chosen->looks) != WHIRL_OK)
        return wh_complain(WH_EXIT_UNUSABLE, "%s", whirl_world_error(self->run.world));
    double began = wh_wall_seconds();
    if (!wh_headless_step(&self->run))
        return WH_EXIT_FAILED;
    bool is_first = self->run.moment.frame == 0;
    if (is_first && wh_view_options_apply(self->run.world, &self->chosen->looks) != WHIRL_OK)
        return wh_complain(WH_EXIT_UNUSABLE, "%s", whirl_world_error(self->run.world));
    if (is_first)
        self->load_seconds += wh_wall_seconds() - began;
    int status = self->chosen->draw ? draw(self) : WH_EXIT_DONE;
    if (status != WH_EXIT_DONE)
        return status;
    double seconds = wh_wall_seconds() - began;
    if (self->chosen->stats && !is_first && !WH_PUSH(self->frame_seconds, seconds))
        return wh_complain(WH_EXIT_UNUSABLE, "out of memory");
    return print_frame(self);
}

static double median(double *numbers, size_t count)
{
    if (count == 0)
        return 0;
    qsort(numbers, count, sizeof *numbers, wh_compare_doubles);
    return (numbers[(count - 1) / 2] + numbers[count / 2]) / 2;
}

static void print_stats(runner *self)
{
    wh_progress_end();
    printf("{\"load_s\": %.6f, \"ms_per_frame\": %.6f, \"peak_rss_mb\": %.1f, \"frames\": %zu",
           self->load_seconds, 1000 * median(self->frame_seconds.items, self->frame_seconds.count),
           (double)wh_peak_memory() / (1 << 20), self->frame_seconds.count);
    const whirl_draw_stats *drawn = &self->drawn;
    if (self->chosen->draw)
        printf(", \"draw_calls\": %zu, \"triangles\": %zu, \"bytes_uploaded\": %zu, "
               "\"geometry_bytes\": %zu, \"texture_bytes\": %zu, \"instance_bytes\": %zu, "
               "\"total_bytes_uploaded\": %zu",
               drawn->draw_calls, drawn->triangles, bytes_uploaded(drawn), drawn->geometry_bytes,
               drawn->texture_bytes, drawn->instance_bytes, self->uploaded_in_all);
    json_t *name = self->chosen->draw ? wh_json_text(drawn->gl_renderer) : NULL;
    if (name) {
        fputs(", \"gl_renderer\": ", stdout);
        json_dumpf(name, stdout, JSON_ENCODE_ANY);
    }
    json_decref(name);
    puts("}");
}

static int run_frames(runner *self, uint64_t last)
{
    wh_world *core = self->run.world->core;
    wh_listener listener = {.on_event = hear, .user = self, .hears_all = true};
    if (self->chosen->trace)
        wh_listen(core, &listener);
    if (self->chosen->watch.count > 0)
        wh_event_log_begin_narrow(&self->event_log, core, self->invocation->fps);
    int status = WH_EXIT_DONE;
    for (uint64_t frame = 0; status == WH_EXIT_DONE && frame <= last; frame++) {
        wh_progress("Running", (double)frame / (double)(last + 1));
        status = run_frame(self);
    }
    wh_event_log_end(&self->event_log);
    if (self->chosen->trace)
        wh_stop_listening(core, &listener);
    if (status == WH_EXIT_DONE && self->chosen->stats)
        print_stats(self);
    return status;
}

static int run(const wh_invocation *invocation)
{
    const settings *chosen = invocation->settings;
    if (chosen->frames >= 0 && !isnan(chosen->seconds))
        return wh_complain(WH_EXIT_UNUSABLE, "give --frames or --seconds, not both");
    runner self = {.invocation = invocation,
                   .chosen = chosen,
                   .prints_to_terminal = wh_stream_is_terminal(stdout),
                   .drawn.size = sizeof self.drawn};
    double began = wh_wall_seconds();
    if (!wh_check_seconds("seconds", chosen->seconds) || !wh_check_skinning(chosen->skinning) ||
        !wh_headless_open(&self.run, invocation, invocation->operands.items[0]))
        return WH_EXIT_UNUSABLE;
    self.load_seconds = wh_wall_seconds() - began;
    double seconds = isnan(chosen->seconds) ? 1 : chosen->seconds;
    int status = run_frames(&self, chosen->frames >= 0 ? (uint64_t)chosen->frames
                                                       : wh_frames_in(seconds, invocation->fps));
    whirl_renderer_destroy(self.renderer);
    wh_buffer_free(&self.lines);
    WH_LIST_FREE(self.frame_seconds);
    return wh_headless_close(&self.run, status);
}

const wh_command wh_run_command = {
    .name = "run",
    .operands = "WORLD",
    .summary = "step a world with no window",
    .least_operands = 1,
    .most_operands = 1,
    .flags = flags,
    .defaults = &(const settings){.frames = -1, .seconds = NAN},
    .settings_size = sizeof(settings),
    .run = run,
    .examples = "  whirl run door.wrl --seconds 2 --watch Door.rotation\n"
                "  whirl run city.wrl --frames 100 --draw --stats\n",
};

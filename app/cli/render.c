/* render.c - whirl render: a picture, numbered pictures or a film of a world. */
#include "base/color.h"
#include "cli/batch.h"
#include "cli/console.h"
#include "cli/frame_numbers.h"
#include "cli/headless.h"
#include "io/output.h"
#include "media/video_writer.h"
#include "platform/file.h"
#include "scenario/clock.h"
#include "scenario/picture.h"

#define DEFAULT_SECONDS 5.0

typedef struct {
    const char *output, *format, *viewpoint, *background, *stereo, *audio;
    double at, seconds; /* `seconds` is NAN if it is not given */
    bool fit, frame_numbers;
    const char *skinning;
    long jobs;
    wh_view_options looks;
} settings;

static const wh_flag flags[] = {
    {"output", "OUT",
     "NAME.png, f%04d.png, NAME.gif or NAME.mp4; - writes a PNG to standard output", WH_FLAG_TEXT,
     offsetof(settings, output), 'o'},
    {"format", "KIND", "png, gif or mp4, whatever OUT is called", WH_FLAG_TEXT,
     offsetof(settings, format), 0},
    {"at", "SECONDS", "the time of the first picture (0)", WH_FLAG_NUMBER, offsetof(settings, at),
     0},
    {"seconds", "S", "the length of a film or of numbered pictures (5)", WH_FLAG_NUMBER,
     offsetof(settings, seconds), 0},
    {"viewpoint", "NAME", "by its DEF name, description or number", WH_FLAG_TEXT,
     offsetof(settings, viewpoint), 0},
    {"fit", NULL, "frame the whole world", WH_FLAG_SWITCH, offsetof(settings, fit), 0},
    {"background", "COLOUR", "transparent, a name, #RRGGBB, or R,G,B from 0 to 1", WH_FLAG_TEXT,
     offsetof(settings, background), 0},
    {"audio", "FILE", "an MP4's voice track, which begins at frame 0", WH_FLAG_TEXT,
     offsetof(settings, audio), 0},
    {"frame-numbers", NULL, "write each frame's number in its corner", WH_FLAG_SWITCH,
     offsetof(settings, frame_numbers), 0},
    WH_VIEW_FLAGS(settings),
    WH_SKINNING_FLAG,
    WH_STEREO_FLAG(settings),
    WH_JOBS_FLAG,
    {0},
};

typedef enum { PICTURE, NUMBERED, GIF, MP4 } output_kind;

typedef struct {
    const settings *chosen;
    output_kind kind;
    uint64_t count;
    whirl_draw_options drawing;
    wh_stereo stereo;
    wh_headless run;
    whirl_renderer *renderer;
    wh_video_writer *video;
    wh_samples audio; /* the part that the film covers */
    wh_fonts *fonts;  /* for frame numbers */
} render_job;

/* The %d or %04d in a name; empty if it has none. */
static wh_slice counter_in(const char *name)
{
    for (const char *at = strchr(name, '%'); at; at = strchr(at + 1, '%')) {
        size_t digits = strspn(at + 1, "0123456789");
        if (at[1 + digits] == 'd' && (digits == 0 || (digits == 2 && at[1] == '0')))
            return (wh_slice){at, digits + 2};
    }
    return (wh_slice){name, 0};
}

static bool choose_kind(render_job *self, wh_slice name, wh_reason *reason)
{
    const char *given = self->chosen->format, *dot = strrchr(name.chars, '.');
    const char *ending = wh_slice_is(name, "-") ? "png" : dot ? dot + 1 : "";
    wh_slice format = wh_slice_of(given ? given : ending);
    if (wh_slice_like(format, "png"))
        self->kind = counter_in(name.chars).length > 0 ? NUMBERED : PICTURE;
    else if (wh_slice_like(format, "gif"))
        self->kind = GIF;
    else if (wh_slice_like(format, "mp4"))
        self->kind = MP4;
    else if (given)
        return wh_fail(reason, "--format takes png, gif or mp4, not %s", given);
    else
        return wh_fail(reason,
                       "cannot write %s: its name must end in .png, .gif or .mp4, unless "
                       "--format says which it is",
                       name.chars);
    return true;
}

static bool plan_output(render_job *self, double fps, wh_reason *reason)
{
    const settings *chosen = self->chosen;
    if (!chosen->output)
        return wh_fail(reason, "render needs -o OUT, such as -o picture.png");
    wh_slice name = wh_slice_of(chosen->output);
    if (!choose_kind(self, name, reason))
        return false;
    if (wh_slice_is(name, "-") && self->kind != PICTURE)
        return wh_fail(reason, "only a PNG can go to standard output; give a film a name");
    if (wh_slice_is(name, "-") && wh_stream_is_terminal(stdout))
        return wh_fail(reason, "standard output is a terminal, which cannot show a PNG");
    if (self->kind == PICTURE && !isnan(chosen->seconds))
        return wh_fail(reason, "--seconds needs a film, or a name such as f%%04d.png; "
                               "--at chooses the time of one picture");
    if (chosen->audio && self->kind != MP4)
        return wh_fail(reason, "--audio needs an MP4, since nothing else holds sound");
    uint64_t frames = wh_frames_in(isnan(chosen->seconds) ? DEFAULT_SECONDS : chosen->seconds, fps);
    self->count = self->kind == PICTURE || frames == 0 ? 1 : frames;
    self->drawing.replace_background = chosen->background != NULL;
    return !chosen->background || wh_parse_color(chosen->background, self->drawing.background) ||
           wh_fail(reason,
                   "--background takes transparent, a name such as white, #RRGGBB, or "
                   "R,G,B from 0 to 1, not %s",
                   chosen->background);
}

/* Keeps the samples from the first picture's time to the end of the last. Without --seconds, the
 * film ends with the track. */
static bool cut_audio(render_job *self, const wh_samples *whole, double fps, wh_reason *reason)
{
    const settings *chosen = self->chosen;
    double from = round((double)wh_frames_in(chosen->at, fps) / fps * whole->rate);
    double left = (double)whole->frames - from;
    if (left <= 0)
        return wh_fail(reason, "the sound %s is over before the film begins", chosen->audio);
    if (isnan(chosen->seconds))
        self->count = (uint64_t)fmax(ceil(left / whole->rate * fps - 1e-6), 1);
    wh_samples *part = &self->audio;
    *part =
        (wh_samples){.rate = whole->rate,
                     .channels = whole->channels,
                     .frames = (size_t)fmin(left, ceil((double)self->count / fps * whole->rate))};
    size_t channels = (size_t)part->channels;
    if (!WH_EXTEND(part->samples, part->frames * channels))
        return wh_fail(reason, "out of memory");
    for (size_t i = 0; i < part->samples.count; i++)
        part->samples.items[i] =
            wh_sample_of(whole, (size_t)from + i / channels, (int)(i % channels));
    return true;
}

static bool read_audio(render_job *self, const wh_invocation *invocation, wh_reason *reason)
{
    const char *path = self->chosen->audio;
    wh_limits limits = wh_limits_from(invocation->options.limits);
    wh_buffer file = {0};
    wh_samples whole = {0};
    wh_reason cause;
    bool good = (!wh_same_file(path, self->chosen->output) ||
                 wh_fail(reason, "the film would replace its own sound, %s", path)) &&
                wh_read_file(path, &file, reason) &&
                (wh_samples_decode(wh_buffer_slice(&file), &limits, &whole, &cause) ||
                 wh_fail(reason, "cannot read the sound %s: %s", path, cause.text)) &&
                cut_audio(self, &whole, invocation->fps, reason);
    wh_samples_free(&whole);
    wh_buffer_free(&file);
    return good;
}

/* Runs up to the first picture. The camera's moves are input, which needs a frame to arrive in;
 * for a picture of frame 0, that is one more step at frame 0's time. */
static bool run_to_start(render_job *self, wh_reason *reason)
{
    const settings *chosen = self->chosen;
    whirl_world *world = self->run.world;
    uint64_t first = wh_frames_in(chosen->at, self->run.moment.fps);
    wh_view_options unframed = chosen->looks;
    unframed.view = NULL;
    bool going = wh_view_options_apply(world, &unframed) == WHIRL_OK &&
                 wh_headless_step(&self->run) &&
                 wh_view_options_apply(world, &unframed) == WHIRL_OK;
    if (going && chosen->viewpoint) {
        whirl_node viewpoint;
        if (!wh_find_viewpoint(world, chosen->viewpoint, &viewpoint, reason))
            return false;
        going = whirl_world_go_to(world, viewpoint, 0) == WHIRL_OK;
    }
    if (going && first > 0)
        going = wh_headless_advance(&self->run, first - 1);
    if (going && chosen->fit)
        going = whirl_world_gesture(world, WHIRL_GESTURE_FIT, 0, 0, 0) == WHIRL_OK;
    if (going && chosen->looks.view)
        going = wh_view_options_apply(world, &chosen->looks) == WHIRL_OK;
    if (going && (first > 0 || chosen->viewpoint || chosen->fit || chosen->looks.view ||
                  chosen->looks.clip)) {
        self->run.begun = first > 0;
        going = wh_headless_step(&self->run);
    }
    return going || wh_fail(reason, "%s", whirl_world_error(world));
}

static bool save_numbered(const char *pattern, uint64_t number, const wh_image *picture,
                          wh_reason *reason)
{
    wh_slice counter = counter_in(pattern);
    wh_buffer path = {0};
    wh_buffer_printf(&path, "%.*s%0*llu%s", (int)(counter.chars - pattern), pattern,
                     (int)strtol(counter.chars + 1, NULL, 10), (unsigned long long)number,
                     counter.chars + counter.length);
    bool saved = path.failed ? wh_fail(reason, "out of memory")
                             : wh_image_save_png(picture, path.chars, reason);
    wh_buffer_free(&path);
    return saved;
}

static bool save(render_job *self, uint64_t number, const wh_image *picture, wh_reason *reason)
{
    const char *output = self->chosen->output;
    if (self->video)
        return wh_video_writer_add(self->video, picture, reason);
    if (self->kind == NUMBERED)
        return save_numbered(output, number, picture, reason);
    if (strcmp(output, "-") != 0)
        return wh_image_save_png(picture, output, reason);
    wh_buffer png = {0};
    bool encoded = wh_image_encode_png(picture, &png);
    if (encoded)
        fwrite(png.chars, 1, png.length, stdout);
    wh_buffer_free(&png);
    return encoded || wh_fail(reason, "out of memory");
}

/* Past some limits the flat scene is left empty, and its picture must not replace a good one. */
static bool check_shown(const render_job *self, wh_reason *reason)
{
    return wh_errors_shown() == self->run.errors_before ||
           !wh_flat_scene_is_empty(wh_world_flat_scene(self->run.world->core)) ||
           wh_fail(reason, "%s was not written, because the world cannot be shown",
                   self->chosen->output);
}

static bool write_pictures(render_job *self, wh_reason *reason)
{
    uint64_t first = self->run.moment.frame;
    for (uint64_t number = 0; number < self->count; number++) {
        wh_progress("Drawing", (double)number / (double)self->count);
        if (number > 0 && !wh_headless_step(&self->run))
            return wh_fail(reason, "%s", whirl_world_error(self->run.world));
        wh_image picture = wh_take_stereo_picture(self->run.world, &self->renderer, self->drawing,
                                                  self->stereo, reason);
        if (!picture.pixels || !check_shown(self, reason) ||
            (self->fonts && !wh_burn_in_number(self->fonts, &picture, first + number,
                                               first + self->count - 1, reason)) ||
            !save(self, number, &picture, reason))
            return false;
    }
    return true;
}

static bool write_video(render_job *self, wh_reason *reason)
{
    wh_image size = wh_blank_picture(self->run.world);
    const char *path = self->chosen->output;
    double fps = self->run.moment.fps;
    self->video =
        self->kind == GIF
            ? wh_video_writer_open(path, WH_VIDEO_GIF, size.width, size.height, fps, reason)
            : wh_video_writer_open_with_sound(path, size.width, size.height, fps,
                                              self->chosen->audio ? &self->audio : NULL, reason);
    if (!self->video)
        return false;
    if (write_pictures(self, reason))
        return wh_video_writer_finish(self->video, reason);
    wh_video_writer_abandon(self->video);
    return false;
}

/* False once the user has been told why not. */
static bool plan(render_job *self, const wh_invocation *invocation)
{
    const settings *chosen = invocation->settings;
    *self = (render_job){.chosen = chosen, .drawing = whirl_default_draw_options()};
    self->drawing.samples = invocation->samples;
    wh_reason reason;
    if (!wh_check_seconds("at", chosen->at) || !wh_check_seconds("seconds", chosen->seconds) ||
        !wh_check_skinning(chosen->skinning))
        return false;
    if (plan_output(self, invocation->fps, &reason) &&
        wh_view_options_check(&chosen->looks, &reason) &&
        wh_stereo_named(chosen->stereo, &self->stereo, &reason))
        return true;
    wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
    return false;
}

static int render_file(const wh_invocation *invocation, const char *in, const char *out)
{
    render_job self;
    wh_reason reason;
    if (!plan(&self, invocation))
        return WH_EXIT_UNUSABLE;
    settings own = *self.chosen;
    const settings *chosen = self.chosen = &own;
    own.output = out;
    if (!wh_headless_open(&self.run, invocation, in))
        return WH_EXIT_UNUSABLE;
    self.renderer = wh_headless_renderer(&self.run, chosen->skinning);
    bool done =
        (self.renderer || wh_fail(&reason, "cannot draw: %s", whirl_world_error(self.run.world))) &&
        (!chosen->audio || read_audio(&self, invocation, &reason)) &&
        (!chosen->frame_numbers || (self.fonts = wh_fonts_create(&reason))) &&
        run_to_start(&self, &reason) && wh_batch_spares_files(self.run.world, out, &reason) &&
        (self.kind >= GIF ? write_video(&self, &reason) : write_pictures(&self, &reason));
    int status = done ? WH_EXIT_DONE : wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
    if (self.fonts)
        wh_fonts_destroy(self.fonts);
    wh_samples_free(&self.audio);
    whirl_renderer_destroy(self.renderer);
    return wh_headless_close(&self.run, status);
}

static int render(const wh_invocation *invocation)
{
    const settings *chosen = invocation->settings;
    render_job unused;
    wh_file_batch batch = {invocation, "Drawing", "drawn", chosen->jobs, .run = render_file};
    return plan(&unused, invocation)
               ? wh_batch_run(&batch, invocation->operands.items[0], chosen->output)
               : WH_EXIT_UNUSABLE;
}

const wh_command wh_render_command = {
    .name = "render",
    .operands = "WORLD -o OUT",
    .summary = "draw a picture, numbered pictures, a GIF or an MP4",
    .least_operands = 1,
    .most_operands = 1,
    .flags = flags,
    .defaults = &(const settings){.seconds = NAN},
    .settings_size = sizeof(settings),
    .run = render,
    .examples =
        "  whirl render board.wrl -o board.png --fit --background transparent\n"
        "  whirl render parts/ -o 'thumbs/{}.png' --view iso --edges\n"
        "  whirl render pump.x3d -o cut.png --view right --ortho --section x=0 --hide Cover\n"
        "  whirl render robot.wrl -o walk.gif --seconds 2 --fps 25\n"
        "  whirl render shot.glb -o shot.mp4 --fps 24 --audio line.wav --frame-numbers\n",
};

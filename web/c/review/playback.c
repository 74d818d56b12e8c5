/* playback.c - keeps the world up with the playhead, in place of ../stepping.c. */
#include "base/json.h"
#include "review.h"
#include "review/clip_choice.h"
#include "scenario/clock.h"

wh_review_page wh_the_review;
static wh_review_page *const self = &wh_the_review;
static wh_page *const page = &wh_the_page;
static wh_timeline *const timeline = &wh_the_review.timeline;
static wh_transport *const transport = &wh_the_review.transport;

/* Seconds that the world may run between two pictures. */
static const double working_time = 0.08;

static double asked_seconds, least_seconds;
static double last_step = NAN; /* the page's time, while it plays */
static bool was_clicked;

WH_EXPORT void wh_review_prepare(double fps, double seconds, double last_note)
{
    *timeline = (wh_timeline){.fps = fps, .budget = WH_USUAL_BUDGET, .take = &self->take};
    *transport = (wh_transport){.fps = fps, .speed = 1};
    asked_seconds = seconds;
    least_seconds = isnan(seconds) ? last_note : 0;
}

WH_EXPORT const char *wh_review_opening_clip(void)
{
    return wh_opening_clip(page->world);
}

static double clip_seconds(void)
{
    const char *name;
    double seconds;
    for (size_t i = 0; page->looks.clip && (name = whirl_world_clip(page->world, i, &seconds)); i++)
        if (strcmp(name, page->looks.clip) == 0)
            return seconds;
    return 0;
}

static void measure_timeline(void)
{
    double seconds = isnan(asked_seconds)
                         ? wh_timeline_seconds(timeline, clip_seconds(), wh_review_page_sound())
                         : asked_seconds;
    transport->end = (uint64_t)fmax(fmax((double)wh_frames_in(seconds, transport->fps) - 1, 1),
                                    (double)wh_frames_in(least_seconds, transport->fps));
}

static whirl_status run_frame_0(void)
{
    static wh_box floor;
    wh_view_options display = page->looks;
    bool found;
    display.clip = NULL;
    wh_view_options_apply(page->world, &display); /* a fault is told of after the step */
    bool opened = wh_timeline_open_clip(timeline, page->world,
                                        page->looks.clip ? page->looks.clip : "", &found);
    if (!opened)
        wh_page_on_log(WHIRL_LOG_ERROR, "out of memory", "error: out of memory\n");
    measure_timeline();
    floor = wh_swept_box(timeline, transport->end);
    page->floor = &floor;
    page->mapping.examines_only = true;
    page->eye = &self->eye.camera;
    page->choose_background = wh_review_headset_choose_background;
    wh_page_show_looks(true);
    wh_review_reset_eye();
    return opened ? WHIRL_OK : WHIRL_ERROR_MEMORY;
}

static bool is_behind(void)
{
    return timeline->frame != wh_transport_frame(transport);
}

/* Such a frame needs the world to be loaded again. */
static bool is_forgotten(void)
{
    return wh_transport_frame(transport) < wh_timeline_first(timeline);
}

WH_EXPORT whirl_status wh_page_step(double now, double seconds)
{
    const double longest_stride = 0.5;
    if (!timeline->world)
        return run_frame_0();
    wh_input_mapping *mapping = &page->mapping;
    do {
        wh_input_mapping_feed(mapping, page->world, seconds);
        wh_review_update_eye();
        seconds = 0;
    } while (mapping->queue.count > 0);
    if (mapping->clicked)
        wh_review_play(0);
    was_clicked |= mapping->clicked;
    mapping->clicked = false;

    /* The playhead waits for a world that cannot keep up. */
    if (!is_behind() && !isnan(last_step))
        wh_transport_advance(transport, wh_clamp(now - last_step, 0, longest_stride));
    last_step = transport->direction != 0 ? now : NAN;
    self->revision += is_behind();
    if (!is_forgotten())
        wh_timeline_seek(timeline, wh_transport_frame(transport), wh_wall_seconds() + working_time);
    wh_review_update_eye();
    return WHIRL_OK;
}

WH_EXPORT double wh_page_next_step(void)
{
    bool at_once = transport->direction != 0 || (is_behind() && !is_forgotten()) ||
                   wh_page_input_waits() || wh_input_mapping_is_moving(&page->mapping) ||
                   wh_world_inputs(page->world->core)->count > 0;
    return at_once ? 0 : INFINITY;
}

WH_EXPORT double wh_page_revision(void)
{
    return self->revision;
}

WH_EXPORT const char *wh_review_state(void)
{
    const wh_soundtrack *sound = wh_review_page_sound();
    const wh_input_mapping *mapping = &page->mapping;
    json_t *click = was_clicked ? json_pack("[ff]", mapping->press_x, mapping->press_y) : NULL;
    was_clicked = false;
    return wh_review_text_of(json_pack(
        "{sI sI sI si sf so? so? sb sb sb sb sI}", "frame",
        (json_int_t)wh_transport_frame(transport), "shown", (json_int_t)timeline->frame, "end",
        (json_int_t)transport->end, "direction", transport->direction, "speed", transport->speed,
        "loop",
        transport->has_range
            ? json_pack("[II]", (json_int_t)transport->in, (json_int_t)transport->out)
            : NULL,
        "click", click, "isForgotten", is_forgotten(), "follows", self->follower.hips.node != 0,
        "hasGrid", wh_world_display(page->world->core)->grid, "hasSound", sound->cues.count > 0,
        "soundRevision", (json_int_t)sound->revision));
}

WH_EXPORT const char *wh_review_clips(void)
{
    json_t *names = json_array();
    const char *name;
    for (size_t i = 0; (name = whirl_world_clip(page->world, i, NULL)); i++)
        if (*name)
            names = wh_json_append(names, wh_json_text(name));
    return wh_review_text_of(names);
}

WH_EXPORT void wh_review_play(int direction)
{
    if (direction == 0 && transport->direction != 0)
        wh_transport_go(transport, (double)timeline->frame);
    transport->direction = direction;
    last_step = NAN;
}

WH_EXPORT void wh_review_shuttle(int direction)
{
    wh_transport_shuttle(transport, direction);
}

WH_EXPORT void wh_review_change_speed(double factor)
{
    wh_transport_change_speed(transport, factor);
}

WH_EXPORT void wh_review_go(double frame, bool is_heard)
{
    wh_review_play(0);
    double before = transport->position;
    wh_transport_go(transport, frame);
    if (is_heard && transport->position != before)
        wh_review_sound_frame();
}

WH_EXPORT void wh_review_mark(int end)
{
    if (end < 0)
        wh_transport_mark_in(transport);
    else if (end > 0)
        wh_transport_mark_out(transport);
    else
        transport->has_range = false;
}

/* reference_pane.c - a video beside the shot, at the playhead's time and an offset. */
#include "review/window/state.h"
#include "viewer/loading/world_switching.h"

static int pane_index(const wh_review *self)
{
    return 1 + wh_review_compares_beside(self);
}

static int64_t number_on_show(const wh_review *self)
{
    return wh_reference_number(&self->reference.video,
                               (double)self->timeline.frame / self->transport.fps +
                                   self->reference.offset);
}

void wh_review_open_reference(wh_viewer *viewer, const char *path)
{
    wh_review *self = wh_review_of(viewer);
    wh_reference_video video;
    wh_reason reason;
    if (!wh_reference_open(&video, path, &viewer->settings.options, &reason)) {
        wh_review_warn(viewer, "%s", reason.text);
        return;
    }
    wh_review_close_reference(viewer);
    self->reference.video = video;
}

void wh_review_close_reference(wh_viewer *viewer)
{
    wh_reference_pane *pane = &wh_review_of(viewer)->reference;
    wh_reference_close(&pane->video);
    pane->offset = 0;
    viewer->picture_stale = true;
}

static void slip(wh_viewer *viewer, double frames)
{
    wh_reference_pane *pane = &wh_review_of(viewer)->reference;
    pane->offset += frames * pane->video.period;
}

void wh_review_slip_reference_back(wh_viewer *viewer)
{
    slip(viewer, -1);
}

void wh_review_slip_reference_on(wh_viewer *viewer)
{
    slip(viewer, 1);
}

void wh_review_draw_reference(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    if (!self->reference.video.reader)
        return;
    int64_t number = number_on_show(self);
    const wh_image *frame = wh_reference_frame(&self->reference.video, number);
    wh_rect pane = wh_review_pane(viewer, pane_index(self));
    if (!frame) {
        wh_ui_label(&viewer->ui, pane, number < 0 ? "The video has not begun" : "The video is over",
                    WH_PLAIN(WH_COLOR_FAINT), WH_ALIGN_CENTER);
        return;
    }
    float scale = fminf(pane.width / (float)frame->width, pane.height / (float)frame->height);
    pane = wh_centered(pane, scale * (float)frame->width, scale * (float)frame->height);
    wh_canvas_image(viewer->ui.canvas, pane, frame->pixels, frame->width, frame->height,
                    0xFFFFFFFF);
    wh_ui_name(&viewer->ui, pane, "Reference at frame %lld", (long long)number);
}

void wh_review_show_reference(wh_viewer *viewer)
{
    const double long_step = 10;
    wh_review *self = wh_review_of(viewer);
    wh_ui *ui = &viewer->ui;
    if (!self->reference.video.reader)
        return;
    char offset[32];
    snprintf(offset, sizeof offset, "%+.3f s", round(self->reference.offset * 1000) / 1000 + 0.0);
    const char *name = wh_short_name(self->reference.video.path.chars);
    float width = wh_ui_width(ui, offset, WH_MONO(0)) + 8;
    wh_rect pane = wh_review_pane_top(viewer, pane_index(self));
    wh_rect area =
        wh_review_chip(viewer, &pane, wh_ui_button_width(ui, name) + width + 3 * WH_UI_ROW);
    bool closed = wh_ui_close_button(ui, wh_cut_right(&area, WH_UI_ROW), "the reference");
    double by = wh_ui_button(ui, wh_cut_right(&area, WH_UI_ROW), "+", false);
    wh_ui_label(ui, wh_cut_right(&area, width), offset, WH_MONO(WH_COLOR_FAINT), WH_ALIGN_CENTER);
    by -= wh_ui_button(ui, wh_cut_right(&area, WH_UI_ROW), "−", false);
    wh_ui_label(ui, wh_inset(area, 8, 0), name, WH_PLAIN(WH_COLOR_TEXT), WH_ALIGN_LEFT);
    slip(viewer, ui->with_shift ? by * long_step : by);
    if (closed)
        wh_review_close_reference(viewer);
}

/* panels.c - the order of the panels, the note's editor, and the lines that say what state the
 * review is in. */
#include "review/window/state.h"

enum { BUTTONS = 28, CHIP = 32, EDITOR_WIDTH = 360, AROUND_TEXT = 80, TALLEST_TEXT = 158 };

wh_rect wh_review_chip(wh_viewer *viewer, wh_rect *room, float width)
{
    wh_rect row = wh_cut_top(room, CHIP), chip = wh_cut_left(&row, width + 8);
    wh_cut_top(room, 6);
    wh_ui_panel(&viewer->ui, chip);
    return wh_inset(chip, 4, 4);
}

wh_rect wh_review_pane_top(const wh_viewer *viewer, int index)
{
    wh_rect pane = wh_inset(wh_review_pane(viewer, index), WH_UI_MARGIN, 0);
    wh_cut_top(&pane, WH_BAR_ROOM - 8);
    return pane;
}

const char *wh_review_range_offer(wh_viewer *viewer, const wh_note *note)
{
    const wh_review *self = wh_review_of(viewer);
    unsigned long long frame = wh_transport_frame(&self->transport);
    if (!wh_shot_has(self->settings.shot, note) || self->transport.direction != 0 ||
        frame <= wh_review_frame_of(self, note) || frame == wh_review_last_frame_of(self, note))
        return NULL;
    return wh_overlay_text(viewer, "Until %llu", frame);
}

/* Beside its point, where that leaves the point in sight. */
static wh_rect editor_place(const wh_viewer *viewer, const wh_note *note, float height)
{
    const float gap = 40;
    wh_rect room = viewer->free_area, rect = wh_centered(room, EDITOR_WIDTH, height);
    float right = room.x + room.width - rect.width, bottom = room.y + room.height - rect.height;
    wh_point point;
    rect.y = bottom;
    if (note->has_point && wh_shot_has(wh_review_of(viewer)->settings.shot, note) &&
        wh_viewer_project(viewer, note->point, &point)) {
        rect.x = (float)wh_clamp(
            point.x + gap <= right ? point.x + gap : point.x - gap - rect.width, room.x, right);
        bool covers = point.x > rect.x - gap / 2 && point.x < rect.x + rect.width + gap / 2;
        float y = !covers                   ? point.y - rect.height / 2
                  : point.y + gap <= bottom ? point.y + gap
                                            : point.y - gap - rect.height;
        rect.y = (float)wh_clamp(y, room.y, bottom);
    }
    return rect;
}

static void show_meter(wh_viewer *viewer, wh_rect row)
{
    const wh_microphone *microphone = &wh_review_of(viewer)->note_editor.microphone;
    wh_ui *ui = &viewer->ui;
    size_t tenths = microphone->sound.frames * 10 / (size_t)microphone->sound.rate;
    wh_canvas_fill(ui->canvas, wh_centered(wh_cut_left(&row, 20), 10, 10), 5, WH_COLOR_RECORDING);
    wh_ui_label(ui, wh_cut_left(&row, 180),
                wh_overlay_text(viewer, "%zu.%zu s · let go to save", tenths / 10, tenths % 10),
                WH_PLAIN(WH_COLOR_TEXT), WH_ALIGN_LEFT);
    wh_ui_progress(ui, row, sqrtf(microphone->level));
}

static void show_editor(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_note_editor *note_editor = &self->note_editor;
    const wh_note *note = wh_review_active(self);
    wh_ui *ui = &viewer->ui;

    bool cancelled = ui->escaped;
    float width = fminf(EDITOR_WIDTH, viewer->free_area.width) - 2 * WH_UI_PADDING;
    float text = fminf(wh_ui_text_area_height(ui, width, &note_editor->text), TALLEST_TEXT);
    wh_rect area = wh_ui_panel(ui, editor_place(viewer, note, AROUND_TEXT + text));
    wh_rect heading = wh_cut_top(&area, 24);
    const char *until = note_editor->replying ? NULL : wh_review_range_offer(viewer, note);
    heading.y -= 2;
    if (until &&
        wh_ui_button(ui, wh_cut_right(&heading, wh_ui_button_width(ui, until)), until, true))
        wh_note_editor_end_here(viewer);
    wh_ui_label(ui, wh_inset(heading, 2, 0),
                note_editor->replying
                    ? wh_overlay_text(viewer, "Reply to %.80s",
                                      note->author.length > 0 ? note->author.chars : "the note")
                    : wh_review_summary(viewer, note),
                WH_BOLD(WH_COLOR_NOTE), WH_ALIGN_LEFT);
    wh_ui_focus(ui, &note_editor->text);
    bool done = wh_ui_text_area(ui, wh_cut_top(&area, fminf(text, area.height - BUTTONS)),
                                &note_editor->text,
                                note_editor->replying ? "Your reply" : "What should change here?");
    wh_rect row = wh_cut_bottom(&area, BUTTONS);
    if (note_editor->microphone.device) {
        show_meter(viewer, row);
    } else {
        done |= wh_ui_button(ui, wh_cut_right(&row, 60), "Save", true);
        cancelled |= wh_ui_button(ui, wh_cut_right(&row, 70), "Cancel", false);
        wh_ui_label(ui, wh_inset(row, 2, 0),
                    note_editor->text.text[0] ? "Shift+Enter: a new line" : "Hold Tab to speak",
                    WH_PLAIN(WH_COLOR_FAINT), WH_ALIGN_LEFT);
    }
    if (done)
        wh_note_editor_commit(viewer);
    else if (cancelled)
        wh_note_editor_cancel(viewer);
}

static void show_notice(wh_viewer *viewer, wh_rgba color, const char *text)
{
    wh_ui *ui = &viewer->ui;
    wh_rect row = wh_cut_top(&viewer->free_area, 28);
    wh_rect chip = wh_cut_left(&row, wh_ui_width(ui, text, WH_PLAIN(0)) + 42);
    wh_cut_top(&viewer->free_area, 6);
    wh_ui_card(ui, chip);
    wh_canvas_fill(ui->canvas, wh_centered(wh_cut_left(&chip, 28), 9, 9), 5, color);
    wh_ui_label(ui, chip, text, WH_PLAIN(WH_COLOR_TEXT), WH_ALIGN_LEFT);
}

static void show_notices(wh_viewer *viewer)
{
    const wh_review *self = wh_review_of(viewer);
    const wh_notebook *book = self->settings.book;
    uint64_t frame = wh_transport_frame(&self->transport);
    size_t unsaved = 0;
    for (size_t i = 0; i < book->notes.count; i++)
        unsaved += book->notes.items[i]->unsaved;
    if (unsaved > 0)
        show_notice(viewer, WH_COLOR_ERROR,
                    wh_overlay_text(viewer, "%zu note%s not saved   ·   Ctrl+S tries again",
                                    unsaved, unsaved == 1 ? " is" : "s are"));
    if (book->problems.length > 0)
        show_notice(viewer, WH_COLOR_WARNING,
                    wh_overlay_text(viewer, "%.*s", (int)strcspn(book->problems.chars, "\n"),
                                    book->problems.chars));
    if (self->role == WH_PERFORMING)
        show_notice(viewer, WH_COLOR_RECORDING,
                    "Recording a take: the world has your input   ·   Esc ends it");
    else if ((self->replaying && !self->clips.switching) ||
             (!self->replaying && self->timeline.history &&
              (double)frame > (double)self->timeline.head + self->transport.fps))
        show_notice(viewer, WH_COLOR_ACCENT,
                    wh_overlay_text(viewer, "Running the world up to frame %llu",
                                    (unsigned long long)frame));
    if (self->pen.is_cut_short && !viewer->overlay.hidden)
        show_notice(viewer, WH_COLOR_WARNING, "This drawing is too large to be shown whole");
    if (self->note_editor.moving)
        show_notice(viewer, WH_COLOR_NOTE,
                    "Find the frame, and click the note's new point   ·   Esc cancels");
}

void wh_review_draw_panels(wh_viewer *viewer)
{
    const wh_review *self = wh_review_of(viewer);
    wh_ui_name(&viewer->ui, wh_review_pane(viewer, 0), "Picture");
    if (!viewer->overlay.hidden) {
        wh_review_show_bar(viewer);
        wh_review_show_list(viewer);
        wh_review_show_clips(viewer);
        wh_review_show_comparison(viewer);
        wh_review_show_reference(viewer);
        if (self->pen.is_on && self->role == WH_WATCHING)
            wh_pen_show_palette(viewer);
    }
    show_notices(viewer);
    if (self->note_editor.editing)
        show_editor(viewer);
}

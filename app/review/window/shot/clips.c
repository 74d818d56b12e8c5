/* clips.c - the clip on show, and the list to choose from. Each clip gets a fresh world, so that it
 * inherits no pose from the one before. */
#include "review/clip_choice.h"
#include "review/command.h"
#include "review/window/state.h"
#include "scenario/clock.h"
#include "viewer/loading/world_switching.h"

enum { ARROW = 26, LIST_WIDTH = 320, SEARCH = 30 };

static const char *caption_of(const char *clip)
{
    return *clip ? clip : "The file as it plays";
}

static size_t notes_on(const wh_review *self, const char *clip)
{
    return wh_count_notes_on(self->settings.book, clip);
}

/* The one that is on show, or on its way. */
static const char *current(const wh_review *self)
{
    return wh_buffer_text(self->clips.switching ? &self->clips.wanted : &self->settings.shot->clip);
}

void wh_review_forget_clips(wh_review_clips *clips)
{
    wh_map_free(&clips->names);
    clips->names = (wh_map){0};
    WH_LIST_FREE(clips->seconds);
}

static bool list_clips(wh_review_clips *clips, whirl_world *world)
{
    const char *name = "";
    double seconds = 0;
    wh_review_forget_clips(clips);
    for (size_t i = 0; name; name = whirl_world_clip(world, i++, &seconds))
        if (!wh_map_get_index(&clips->names, wh_slice_of(name), &(size_t){0}) &&
            !(WH_PUSH(clips->seconds, seconds) &&
              wh_map_set_index(&clips->names, wh_slice_of(name), clips->seconds.count - 1)))
            return false;
    return true;
}

double wh_review_clip_seconds(const wh_review *self)
{
    size_t index;
    return wh_map_get_index(&self->clips.names, wh_slice_of(current(self)), &index)
               ? self->clips.seconds.items[index]
               : 0;
}

/* ---- Opening ---- */

static void warn_of_lost_clip(wh_viewer *viewer, const char *clip)
{
    wh_review_warn(viewer, "the file no longer has the clip %.100s; its notes are kept", clip);
}

static void use_shot(wh_viewer *viewer, const char *clip)
{
    wh_review *self = wh_review_of(viewer);
    wh_shot *shot = self->settings.shot, fresh;
    wh_shot_request request = wh_review_request(self->settings.invocation);
    wh_buffer warnings = {0};
    wh_reason reason;
    if (strcmp(clip, wh_buffer_text(&shot->clip)) == 0)
        return;
    request.clip = clip;
    bool opened = wh_shot_open(&fresh, self->settings.book, &request, &warnings, &reason);
    wh_soundtrack_free(&self->audio);
    self->audio = (wh_soundtrack){0};
    wh_shot_close(shot);
    *shot = fresh;
    if (opened && shot->audio.frames > 0 && !wh_soundtrack_add(&self->audio, &shot->audio))
        opened = wh_fail(&reason, "out of memory");
    if (!opened || warnings.length > 0)
        wh_review_warn(viewer, "%.*s", (int)strcspn(opened ? warnings.chars : reason.text, "\n"),
                       opened ? warnings.chars : reason.text);
    wh_buffer_free(&warnings);
    self->transport.position =
        (double)wh_frames_in(floor(self->transport.position) / self->transport.fps, shot->fps);
    viewer->settings.fps = self->timeline.fps = self->transport.fps = shot->fps;
}

static void rewind_for_clip(wh_review *self)
{
    wh_review_take_cut(&self->take, 1);
    self->transport.position = 0;
    self->transport.has_range = false;
    self->bar.span = 0;
}

bool wh_review_open_clip(wh_viewer *viewer, wh_reason *reason)
{
    wh_review *self = wh_review_of(viewer);
    const char *given = wh_review_request(self->settings.invocation).clip;
    const char *opening = wh_opening_clip(viewer->world), *clip = current(self);
    bool may_be_typo = !self->begun && given && notes_on(self, given) == 0, found;
    self->clips.plays_one = *opening;
    if (!self->begun && !given && self->settings.book->notes.count == 0) {
        clip = opening;
    } else if (*opening && !may_be_typo && !wh_has_clip(viewer->world, clip)) {
        warn_of_lost_clip(viewer, clip);
        clip = opening;
    }
    if (self->clips.switching)
        rewind_for_clip(self);
    use_shot(viewer, clip);
    self->clips.switching = false;
    if (!wh_timeline_open_clip(&self->timeline, viewer->world, current(self), &found))
        return wh_fail(reason, "out of memory");
    if (!found && may_be_typo)
        return wh_fail(reason, "%s", whirl_world_error(viewer->world));
    if (!found) {
        warn_of_lost_clip(viewer, current(self));
        use_shot(viewer, "");
    }
    return list_clips(&self->clips, viewer->world) || wh_fail(reason, "out of memory");
}

bool wh_review_choose_clip(wh_viewer *viewer, const char *clip)
{
    wh_review *self = wh_review_of(viewer);
    wh_review_clips *clips = &self->clips;
    if (!wh_map_get_index(&clips->names, wh_slice_of(clip), &(size_t){0})) {
        warn_of_lost_clip(viewer, clip);
        return false;
    }
    if (strcmp(clip, current(self)) == 0)
        return true;
    wh_note_editor_commit(viewer);
    wh_review_play(viewer, 1);
    wh_note_set(&clips->wanted, clip);
    self->note_editor.chosen[0] = '\0';
    self->note_editor.moving = false;
    clips->switching = self->replaying = true;
    wh_world_switching_reload(viewer);
    return true;
}

/* ---- The list ---- */

/* A model by itself plays its first clip, so that row is only there for the sake of its notes. */
static bool is_offered(const wh_review *self, size_t index)
{
    return index > 0 || !self->clips.plays_one || !*current(self) || notes_on(self, "") > 0;
}

bool wh_review_has_clips(const wh_viewer *viewer)
{
    const wh_review *self = wh_review_of(viewer);
    return self->clips.seconds.count > 2 || self->settings.shot->clip.length > 0;
}

static size_t current_index(const wh_review *self)
{
    size_t index = 0;
    return wh_map_get_index(&self->clips.names, wh_slice_of(current(self)), &index) ? index : 0;
}

static void choose_beside(wh_viewer *viewer, int direction)
{
    const wh_review *self = wh_review_of(viewer);
    size_t count = self->clips.seconds.count, at = current_index(self);
    if (!wh_review_has_clips(viewer)) {
        wh_viewer_tell(viewer, "This file has no other clip");
        return;
    }
    do
        at = (at + (direction > 0 ? 1 : count - 1)) % count;
    while (!is_offered(self, at));
    wh_review_choose_clip(viewer, wh_map_key(&self->clips.names, at));
}

void wh_review_previous_clip(wh_viewer *viewer)
{
    choose_beside(viewer, -1);
}

void wh_review_next_clip(wh_viewer *viewer)
{
    choose_beside(viewer, 1);
}

void wh_review_toggle_clips(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_review_clips *clips = &self->clips;
    wh_note_editor_commit(viewer);
    clips->is_open = !clips->is_open && wh_review_has_clips(viewer);
    clips->search = (wh_line_edit){.takes_arrows = true};
    clips->searched = 0;
    clips->lit = current_index(self) - !is_offered(self, 0);
    clips->scroll.reveals = clips->lit + 1;
    viewer->overlay.hidden = false;
}

/* Each word of the search is somewhere in it, in any case. */
static bool matches(const char *name, const char *search)
{
    for (size_t length; *(search += strspn(search, " ")); search += length) {
        char word[128];
        length = strcspn(search, " ");
        snprintf(word, sizeof word, "%.*s", (int)length, search);
        if (!wh_slice_holds_like(wh_slice_of(name), word))
            return false;
    }
    return true;
}

static bool show_row(wh_viewer *viewer, wh_rect row, size_t index, bool is_lit)
{
    const wh_review *self = wh_review_of(viewer);
    const char *clip = wh_map_key(&self->clips.names, index);
    size_t notes = notes_on(self, clip);
    wh_ui *ui = &viewer->ui;
    bool clicked = wh_ui_choice(ui, row, is_lit);
    row = wh_inset(row, 6, 0);
    wh_rect length = wh_cut_right(&row, 48);
    if (index > 0)
        wh_ui_label(ui, length, wh_overlay_text(viewer, "%.1f s", self->clips.seconds.items[index]),
                    WH_PLAIN(WH_COLOR_FAINT), WH_ALIGN_RIGHT);
    if (notes > 0)
        wh_ui_label(ui, wh_cut_right(&row, 64),
                    wh_overlay_text(viewer, "%zu note%s", notes, notes == 1 ? "" : "s"),
                    WH_PLAIN(WH_COLOR_NOTE), WH_ALIGN_RIGHT);
    wh_ui_label(ui, row, caption_of(clip),
                WH_PLAIN(index == current_index(self) ? WH_COLOR_ACCENT : WH_COLOR_TEXT),
                WH_ALIGN_LEFT);
    return clicked;
}

static void move_light(wh_review_clips *clips, uint32_t arrow, size_t count)
{
    const double page = 10;
    double by = arrow == WHIRL_KEY_UP          ? -1
                : arrow == WHIRL_KEY_PAGE_UP   ? -page
                : arrow == WHIRL_KEY_PAGE_DOWN ? page
                                               : arrow != 0;
    bool typed = strlen(clips->search.text) != clips->searched;
    clips->searched = strlen(clips->search.text);
    clips->lit = typed ? 0 : (size_t)fmax(fmin((double)clips->lit + by, (double)count - 1), 0);
    if (typed || arrow)
        clips->scroll.reveals = clips->lit + 1;
}

static void show_list(wh_viewer *viewer, wh_rect room)
{
    wh_review *self = wh_review_of(viewer);
    wh_review_clips *clips = &self->clips;
    wh_ui *ui = &viewer->ui;
    WH_LIST(size_t) found = {0};
    for (size_t i = 0; i < clips->seconds.count; i++)
        if (is_offered(self, i) &&
            matches(caption_of(wh_map_key(&clips->names, i)), clips->search.text) &&
            !WH_PUSH(found, i))
            break;
    move_light(clips, ui->arrow, found.count);
    room.width = fminf(room.width, LIST_WIDTH);
    wh_rect area = wh_ui_opaque_panel(
        ui, wh_cut_top(&room, 2 * WH_UI_PADDING + SEARCH + 6 +
                                  WH_UI_ROW * (float)wh_max_size(found.count, 1)));
    wh_ui_focus(ui, &clips->search);
    bool entered =
        wh_ui_text_field(ui, wh_cut_top(&area, SEARCH), &clips->search, "Search the clips");
    size_t chosen = entered ? clips->lit : SIZE_MAX;
    wh_cut_top(&area, 6);
    if (found.count == 0)
        wh_ui_label(ui, wh_inset(area, 6, 0), "No clip has that in its name",
                    WH_PLAIN(WH_COLOR_FAINT), WH_ALIGN_LEFT);
    wh_rows rows = wh_ui_list(ui, area, &clips->scroll, found.count, WH_UI_ROW);
    for (size_t i = rows.first; i < rows.end && i < found.count; i++)
        if (show_row(viewer, wh_cut_top(&rows.area, WH_UI_ROW), found.items[i], i == clips->lit))
            chosen = i;
    if (chosen < found.count)
        wh_review_choose_clip(viewer, wh_map_key(&clips->names, found.items[chosen]));
    if (chosen < found.count || ui->escaped) {
        clips->is_open = false;
        ui->focus = NULL;
    }
    WH_LIST_FREE(found);
}

static bool show_arrow(wh_ui *ui, wh_rect rect, float direction)
{
    bool clicked = wh_ui_choice(ui, rect, false);
    wh_ui_chevron(ui, rect, (wh_point){direction, 0}, WH_COLOR_TEXT);
    wh_ui_name(ui, rect, "%s clip", direction > 0 ? "Next" : "Previous");
    return clicked;
}

void wh_review_show_clips(wh_viewer *viewer)
{
    wh_review *self = wh_review_of(viewer);
    wh_ui *ui = &viewer->ui;
    if (!wh_review_has_clips(viewer))
        return;
    char count[64];
    size_t index = current_index(self), all = self->clips.seconds.count - 1;
    if (index > 0)
        snprintf(count, sizeof count, "%zu of %zu clips", index, all);
    else
        snprintf(count, sizeof count, "%zu clips", all);
    const char *caption = caption_of(current(self));
    float count_width = wh_ui_button_width(ui, count) - 6;
    wh_rect area = wh_review_chip(viewer, &viewer->free_area,
                                  fminf(wh_ui_width(ui, caption, WH_BOLD(0)), 240) + 10 +
                                      count_width + 2 * ARROW);
    bool back = show_arrow(ui, wh_cut_left(&area, ARROW), -1);
    bool on = show_arrow(ui, wh_cut_left(&area, ARROW), 1);
    bool toggles = wh_ui_choice(ui, area, self->clips.is_open);
    wh_ui_label(ui, wh_cut_right(&area, count_width), count, WH_PLAIN(WH_COLOR_FAINT),
                WH_ALIGN_CENTER);
    wh_cut_left(&area, 6);
    wh_ui_label(ui, area, caption, WH_BOLD(WH_COLOR_TEXT), WH_ALIGN_LEFT);
    if (back || on)
        choose_beside(viewer, on ? 1 : -1);
    if (toggles)
        wh_review_toggle_clips(viewer);
    self->clips.room = viewer->free_area;
}

void wh_review_show_clip_list(wh_viewer *viewer)
{
    wh_review_clips *clips = &wh_review_of(viewer)->clips;
    clips->is_open &= wh_review_has_clips(viewer) && !viewer->overlay.hidden;
    if (clips->is_open)
        show_list(viewer, clips->room);
}

/* timeline_panel.c - the strip under the browser's picture: the playhead, the pieces, and the
 * buttons that edit them. */
#include "motion/window/browser.h"
#include "viewer/overlay/overlay.h"

enum { RULER_HEIGHT = 16, PIECE_HEIGHT = 36, GRIP_WIDTH = 8, GAP = 4, SLIDER_WIDTH = 110 };
static const double LONGEST_BLEND = 2; /* seconds */
static const float FILLED = 0.85F;     /* of the strip, so that the last piece can grow */

static bool button(wh_ui *ui, wh_rect *row, const char *text, bool chosen)
{
    bool clicked =
        wh_ui_button(ui, wh_cut_left(row, wh_ui_width(ui, text, WH_PLAIN(0)) + 16), text, chosen);
    wh_cut_left(row, 2);
    return clicked;
}

static bool toggle(wh_ui *ui, wh_rect *row, const char *text, bool *on)
{
    bool clicked = button(ui, row, text, *on);
    *on ^= clicked;
    return clicked;
}

/* A slider or a grip shows its value while it is held, and changes the montage when let go. */
static bool show_blend(wh_viewer *viewer, wh_montage *next, wh_rect row)
{
    wh_ui *ui = &viewer->ui;
    double share = next->blend / LONGEST_BLEND, before = next->blend;
    bool held = wh_ui_slider(ui, wh_cut_right(&row, SLIDER_WIDTH), &share);
    double blend = round(share * LONGEST_BLEND * 20) / 20;
    wh_ui_label(ui, wh_cut_right(&row, 90), wh_overlay_text(viewer, "Blend %.2f s", blend),
                WH_PLAIN(WH_COLOR_FAINT), WH_ALIGN_LEFT);
    next->blend = held && ui->released ? blend : before;
    return next->blend != before;
}

static bool show_playing(wh_viewer *viewer, wh_montage *next, wh_rect row)
{
    wh_browser *self = viewer->settings.mode_state;
    wh_ui *ui = &viewer->ui;
    const wh_result_player *player = &self->player;
    bool plays = player->clip && player->transport.direction;
    if (wh_ui_button(ui, wh_cut_left(&row, 68), plays ? "Pause" : "Resume", false))
        wh_browser_toggle_playing(viewer);
    wh_rect time = wh_inset(wh_cut_left(&row, 120), GAP, 0);
    if (player->clip)
        wh_ui_label(ui, time,
                    wh_overlay_text(viewer, "%.2f / %.2f s", wh_playhead_seconds(player),
                                    player->clip->duration),
                    WH_MONO(WH_COLOR_TEXT), WH_ALIGN_LEFT);
    if (button(ui, &row, "Undo", false))
        wh_browser_undo(viewer);
    if (button(ui, &row, "Redo", false))
        wh_browser_redo(viewer);
    return show_blend(viewer, next, row);
}

static bool split(wh_viewer *viewer, wh_montage *next)
{
    const wh_result_player *player = &((wh_browser *)viewer->settings.mode_state)->player;
    if (player->clip && !next->looped &&
        wh_montage_split(next, wh_playhead_seconds(player) / player->clip->duration *
                                   wh_montage_seconds(next)))
        return true;
    wh_viewer_tell(viewer, next->looped ? "Turn Loop off to split a piece"
                                        : "Put the playhead inside a piece to split it");
    return false;
}

static bool show_edits(wh_viewer *viewer, wh_montage *next, wh_rect row)
{
    wh_ui *ui = &viewer->ui;
    bool changed = button(ui, &row, "Split", false) && split(viewer, next);
    changed |= button(ui, &row, "Earlier", false) && wh_montage_reorder(next, -1);
    changed |= button(ui, &row, "Later", false) && wh_montage_reorder(next, 1);
    changed |= button(ui, &row, "Remove", false) && wh_montage_remove(next);
    changed |= toggle(ui, &row, "Mirror", &next->pieces[next->selected].mirrored);
    changed |= toggle(ui, &row, "Reverse", &next->pieces[next->selected].reversed);
    wh_ui_label(ui, wh_cut_left(&row, 70), "Result: ", WH_PLAIN(WH_COLOR_FAINT), WH_ALIGN_RIGHT);
    changed |= toggle(ui, &row, "Loop", &next->looped);
    changed |= toggle(ui, &row, "In place", &next->in_place);
    if (next->move_count > 0 && button(ui, &row, "Clear drags", false)) {
        next->move_count = 0;
        changed = true;
    }
    return changed;
}

static void draw_piece(wh_viewer *viewer, const wh_piece *piece, wh_rect box, bool selected)
{
    wh_ui *ui = &viewer->ui;
    wh_rgba edge = selected ? WH_COLOR_ACCENT : WH_COLOR_DISABLED;
    box = wh_inset(box, 1, 0);
    wh_canvas_fill(ui->canvas, box, WH_UI_SMALL_CORNER,
                   selected ? WH_COLOR_CHOSEN : WH_COLOR_HOVER);
    wh_canvas_fill(ui->canvas, wh_inset(wh_cut_left(&box, GRIP_WIDTH), 2, 6), 2, edge);
    wh_canvas_fill(ui->canvas, wh_inset(wh_cut_right(&box, GRIP_WIDTH), 2, 6), 2, edge);
    box = wh_inset(box, 2, 1);
    wh_ui_label(ui, wh_cut_top(&box, box.height / 2), piece->name, WH_BOLD(WH_COLOR_TEXT),
                WH_ALIGN_LEFT);
    wh_ui_label(ui, box,
                wh_overlay_text(viewer, "%.2f-%.2f s%s%s", piece->from, piece->to,
                                piece->mirrored ? " · mirrored" : "",
                                piece->reversed ? " · reversed" : ""),
                WH_PLAIN(WH_COLOR_FAINT), WH_ALIGN_LEFT);
}

static bool show_piece(wh_viewer *viewer, wh_montage *next, size_t index, wh_rect box, float scale)
{
    wh_browser *self = viewer->settings.mode_state;
    wh_ui *ui = &viewer->ui;
    wh_piece *piece = &next->pieces[index], shown = *piece;
    wh_rect middle = box;
    wh_rect grips[] = {wh_cut_left(&middle, GRIP_WIDTH), wh_cut_right(&middle, GRIP_WIDTH)};
    wh_ui_name(ui, middle, "Piece %zu", index + 1);
    if (ui->pressed && wh_ui_is_held(ui, box))
        next->selected = self->montage.selected = index;
    for (int last = 0; last < 2; last++) {
        wh_ui_name(ui, grips[last], "%s of piece %zu", last ? "End" : "Start", index + 1);
        if (!wh_ui_is_held(ui, grips[last]) || ui->pointer.x == ui->pressed_at.x)
            continue;
        wh_trim_piece(&shown, last, (ui->pointer.x - ui->pressed_at.x) / scale);
        float width = (float)(shown.to - shown.from) * scale;
        box.x += last ? 0 : box.width - width;
        box.width = width;
    }
    draw_piece(viewer, &shown, box, index == next->selected);
    bool changed = ui->released && (shown.from != piece->from || shown.to != piece->to);
    *piece = changed ? shown : *piece;
    return changed;
}

static void show_playhead(wh_viewer *viewer, wh_rect ruler)
{
    wh_browser *self = viewer->settings.mode_state;
    wh_ui *ui = &viewer->ui;
    wh_transport *transport = &self->player.transport;
    wh_ui_name(ui, ruler, "Playhead");
    if (self->watched && ui->pressed && wh_ui_is_held(ui, ruler))
        wh_browser_play(viewer);
    if (!self->player.clip)
        return;
    double duration = self->player.clip->duration;
    if (wh_ui_is_held(ui, ruler)) {
        transport->direction = 0;
        wh_transport_go(transport,
                        (ui->pointer.x - ruler.x) / ruler.width * duration * transport->fps);
    }
    double share = wh_playhead_seconds(&self->player) / duration;
    wh_ui_progress(ui, ruler, share);
    for (size_t i = 0; i < self->montage.move_count; i++) {
        const wh_limb_move *move = &self->montage.moves[i];
        wh_point at = {ruler.x +
                           ruler.width * (float)fmin((move->from + move->to) / 2 / duration, 1),
                       ruler.y + ruler.height / 2};
        wh_canvas_line(ui->canvas, at, at, 7, WH_COLOR_WARNING);
    }
    wh_point head = {ruler.x + ruler.width * (float)share, ruler.y + ruler.height / 2};
    wh_canvas_line(ui->canvas, head, head, 11, WH_COLOR_TEXT);
    /* A cycle lies somewhere within the pieces, so its time is not theirs. */
    if (!self->montage.looped)
        wh_canvas_line(ui->canvas, head, (wh_point){head.x, ruler.y + RULER_HEIGHT + PIECE_HEIGHT},
                       1.5F, WH_COLOR_TEXT);
}

void wh_show_timeline(wh_viewer *viewer)
{
    wh_browser *self = viewer->settings.mode_state;
    wh_montage next = self->montage;
    if (next.piece_count == 0)
        return;
    wh_rect area = wh_ui_panel(&viewer->ui, wh_cut_bottom(&viewer->free_area, WH_TIMELINE_HEIGHT));
    wh_cut_bottom(&viewer->free_area, WH_UI_MARGIN);
    bool changed = show_playing(viewer, &next, wh_cut_top(&area, WH_UI_ROW));
    wh_cut_top(&area, GAP);
    wh_rect buttons = wh_cut_bottom(&area, WH_UI_ROW), ruler = wh_cut_top(&area, RULER_HEIGHT);
    wh_rect strip = wh_cut_top(&area, PIECE_HEIGHT);
    ruler.width *= FILLED;
    float scale = ruler.width / (float)wh_montage_seconds(&next);
    for (size_t i = 0; i < next.piece_count; i++) {
        float width = (float)(next.pieces[i].to - next.pieces[i].from) * scale;
        changed |= show_piece(viewer, &next, i, wh_cut_left(&strip, width), scale);
    }
    show_playhead(viewer, ruler);
    if (show_edits(viewer, &next, buttons) || changed)
        wh_browser_edit(viewer, &next);
}

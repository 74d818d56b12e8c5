/* widgets.c - the look and behaviour of each widget. */
#include "ui/ui.h"

#include <math.h>

#include "base/encoding.h"
#include "base/vector.h"

enum { SCROLL_BAR = 10 };

/* Whether a point falls on a widget of the latest panel, and that panel was on top there in
 * the last pass. */
static bool reaches(const wh_ui *ui, wh_rect rect, wh_point point)
{
    if (!wh_rect_holds(rect, point) || ui->was_modal != ui->in_dialog)
        return false;
    for (size_t i = ui->panels_before.count; i-- > 0 && ui->panels.count > 0;) {
        wh_rect top = ui->panels_before.items[i], own = ui->panels.items[ui->panels.count - 1];
        if (wh_rect_holds(top, point))
            return top.x == own.x && top.y == own.y;
    }
    return false;
}

bool wh_ui_is_held(const wh_ui *ui, wh_rect rect)
{
    return (ui->down || ui->released) && reaches(ui, rect, ui->pressed_at);
}

wh_rect wh_ui_card(wh_ui *ui, wh_rect rect)
{
    wh_rect shadow = {rect.x, rect.y + 2, rect.width, rect.height};
    wh_canvas_shadow(ui->canvas, shadow, WH_UI_CORNER, 8, 0x00000050);
    wh_canvas_fill(ui->canvas, rect, WH_UI_CORNER, WH_COLOR_PANEL);
    wh_canvas_outline(ui->canvas, rect, WH_UI_CORNER, 1, WH_COLOR_EDGE);
    return wh_inset(rect, WH_UI_PADDING, WH_UI_PADDING);
}

bool wh_ui_take_pointer(wh_ui *ui, wh_rect rect)
{
    return WH_PUSH(ui->panels, rect);
}

wh_rect wh_ui_panel(wh_ui *ui, wh_rect rect)
{
    /* A panel that could not take input must not seem to. */
    return wh_ui_take_pointer(ui, rect) ? wh_ui_card(ui, rect) : (wh_rect){0};
}

wh_rect wh_ui_opaque_panel(wh_ui *ui, wh_rect rect)
{
    wh_canvas_fill(ui->canvas, rect, WH_UI_CORNER, WH_COLOR_PANEL | 0xFF);
    return wh_ui_panel(ui, rect);
}

bool wh_ui_heading(wh_ui *ui, wh_rect *area, const char *title)
{
    wh_rect row = wh_cut_top(area, WH_UI_ROW), button = wh_cut_right(&row, WH_UI_ROW);
    wh_cut_top(area, 4);
    wh_ui_label(ui, wh_inset(row, 6, 0), title, WH_BOLD(WH_COLOR_TEXT), WH_ALIGN_LEFT);
    return wh_ui_close_button(ui, button, title);
}

bool wh_ui_close_button(wh_ui *ui, wh_rect button, const char *title)
{
    bool closed = wh_ui_choice(ui, button, false);
    wh_ui_name(ui, button, "Close %s", title);
    wh_rect cross = wh_centered(button, 8, 8);
    float right = cross.x + cross.width, bottom = cross.y + cross.height;
    wh_canvas_line(ui->canvas, (wh_point){cross.x, cross.y}, (wh_point){right, bottom}, 1.4f,
                   WH_COLOR_FAINT);
    wh_canvas_line(ui->canvas, (wh_point){cross.x, bottom}, (wh_point){right, cross.y}, 1.4f,
                   WH_COLOR_FAINT);
    return closed;
}

float wh_ui_width(wh_ui *ui, const char *text, wh_text_style text_style)
{
    return wh_canvas_text_width(ui->canvas, wh_slice_of(text), text_style);
}

void wh_ui_label(wh_ui *ui, wh_rect rect, const char *text, wh_text_style text_style,
                 wh_align align)
{
    if (rect.height < text_style.size || rect.width < text_style.size / 4)
        return;
    wh_ui_name(ui, rect, "%s", text);
    wh_slice shown = wh_slice_of(text), ending = wh_slice_of("");
    if (wh_canvas_text_fit(ui->canvas, shown, text_style, rect.width) < shown.length) {
        wh_ui_name(ui, rect, "Cut short: %s", text);
        ending = wh_slice_of("…");
        float room = rect.width - wh_canvas_text_width(ui->canvas, ending, text_style);
        shown.length = wh_canvas_text_fit(ui->canvas, shown, text_style, room);
    }
    wh_point at = {rect.x, rect.y + rect.height / 2};
    if (align != WH_ALIGN_LEFT && ending.length == 0)
        at.x += (rect.width - wh_canvas_text_width(ui->canvas, shown, text_style)) /
                (align == WH_ALIGN_CENTER ? 2 : 1);
    at.x += wh_canvas_text(ui->canvas, at, shown, text_style);
    wh_canvas_text(ui->canvas, at, ending, text_style);
}

wh_slice wh_ui_take_line(wh_ui *ui, wh_slice *text, float width, wh_text_style text_style)
{
    wh_slice line = {text->chars, strcspn(text->chars, "\n")};
    size_t fitting = wh_canvas_text_fit(ui->canvas, line, text_style, width), taken;
    if (fitting == line.length) {
        taken = line.length + (line.length < text->length);
    } else if (fitting == 0) {
        wh_slice rest = line;
        wh_utf8_next(&rest);
        taken = line.length -= rest.length;
    } else {
        const char *space = memrchr(line.chars + 1, ' ', fitting);
        line.length = space ? (size_t)(space - line.chars) : fitting;
        taken = line.length + (space != NULL);
    }
    *text = (wh_slice){text->chars + taken, text->length - taken};
    return line;
}

float wh_ui_paragraph_height(wh_ui *ui, float width, const char *text, wh_text_style text_style)
{
    float height = 0;
    for (wh_slice rest = wh_slice_of(text); rest.length > 0 && height < ui->bounds.height;) {
        wh_ui_take_line(ui, &rest, width, text_style);
        height += WH_UI_LINE;
    }
    return height;
}

void wh_ui_paragraph(wh_ui *ui, wh_rect rect, const char *text, wh_text_style text_style)
{
    wh_ui_name(ui, rect, "%s", text);
    for (wh_slice rest = wh_slice_of(text); rest.length > 0 && rect.height > text_style.size;) {
        wh_rect row = wh_cut_top(&rect, WH_UI_LINE);
        wh_slice line = wh_ui_take_line(ui, &rest, row.width, text_style);
        if (rect.height <= text_style.size && (rest.length > 0 || !line.chars[line.length]))
            wh_ui_label(ui, row, line.chars, text_style, WH_ALIGN_LEFT);
        else
            wh_canvas_text(ui->canvas, (wh_point){row.x, row.y + row.height / 2}, line, text_style);
    }
}

bool wh_ui_is_over(const wh_ui *ui, wh_rect rect)
{
    return ui->hovering && reaches(ui, rect, ui->pointer);
}

bool wh_ui_choice(wh_ui *ui, wh_rect rect, bool chosen)
{
    bool under_pointer = wh_ui_is_over(ui, rect);
    if (chosen)
        wh_canvas_fill(ui->canvas, rect, WH_UI_SMALL_CORNER, WH_COLOR_CHOSEN);
    if (under_pointer && (!ui->down || wh_ui_is_held(ui, rect)))
        wh_canvas_fill(ui->canvas, rect, WH_UI_SMALL_CORNER,
                       ui->down ? WH_COLOR_CHOSEN : WH_COLOR_HOVER);
    return ui->released && under_pointer && wh_ui_is_held(ui, rect);
}

float wh_ui_button_width(wh_ui *ui, const char *text)
{
    return wh_ui_width(ui, text, WH_PLAIN(0)) + 2 * WH_UI_PADDING;
}

bool wh_ui_button(wh_ui *ui, wh_rect rect, const char *text, bool chosen)
{
    bool clicked = wh_ui_choice(ui, rect, chosen);
    wh_ui_label(ui, wh_inset(rect, 4, 0), text, WH_PLAIN(chosen ? WH_COLOR_ACCENT : WH_COLOR_TEXT),
                WH_ALIGN_CENTER);
    return clicked;
}

void wh_ui_tick(wh_ui *ui, wh_rect rect, wh_rgba color)
{
    wh_rect box = wh_centered(rect, 9, 7);
    wh_point low = {box.x + 3, box.y + box.height};
    wh_canvas_line(ui->canvas, (wh_point){box.x, box.y + 4}, low, 1.6f, color);
    wh_canvas_line(ui->canvas, low, (wh_point){box.x + box.width, box.y}, 1.6f, color);
}

void wh_ui_chevron(wh_ui *ui, wh_rect rect, wh_point direction, wh_rgba color)
{
    wh_point center = {rect.x + rect.width / 2, rect.y + rect.height / 2};
    wh_point tip = {center.x + 2 * direction.x, center.y + 2 * direction.y};
    for (int side = -4; side <= 4; side += 8)
        wh_canvas_line(ui->canvas, tip,
                       (wh_point){center.x - 2 * direction.x + (float)side * direction.y,
                                  center.y - 2 * direction.y + (float)side * direction.x},
                       1.4f, color);
}

bool wh_ui_check_box(wh_ui *ui, wh_rect rect, const char *text, bool *on)
{
    rect.width = fminf(rect.width, wh_ui_button_width(ui, text) + 16);
    bool clicked = wh_ui_choice(ui, rect, false);
    *on ^= clicked;
    wh_rect box = wh_centered(wh_cut_left(&rect, 26), 15, 15);
    wh_canvas_outline(ui->canvas, box, 3, 1, *on ? WH_COLOR_ACCENT : WH_COLOR_FAINT);
    if (*on)
        wh_ui_tick(ui, box, WH_COLOR_ACCENT);
    wh_ui_label(ui, rect, text, WH_PLAIN(WH_COLOR_TEXT), WH_ALIGN_LEFT);
    return clicked;
}

void wh_ui_progress(wh_ui *ui, wh_rect rect, double fraction)
{
    wh_rect track = wh_centered(rect, rect.width, 4);
    wh_canvas_fill(ui->canvas, track, 2, WH_COLOR_EDGE);
    track.width *= (float)wh_clamp(fraction, 0, 1);
    wh_canvas_fill(ui->canvas, track, 2, WH_COLOR_ACCENT);
}

bool wh_ui_slider(wh_ui *ui, wh_rect rect, double *value)
{
    const float knob = 12;
    wh_rect track = wh_inset(rect, knob / 2, 0);
    wh_ui_name(ui, track, "Slider");
    bool held = wh_ui_is_held(ui, rect) && track.width > 0;
    if (held)
        *value = wh_clamp((ui->pointer.x - track.x) / track.width, 0, 1);
    wh_ui_progress(ui, track, *value);
    wh_point center = {track.x + track.width * (float)wh_clamp(*value, 0, 1),
                       track.y + track.height / 2};
    wh_canvas_line(ui->canvas, center, center, knob, held ? WH_COLOR_ACCENT : WH_COLOR_TEXT);
    return held;
}

static void scroll_bar(wh_ui *ui, wh_rect bar, wh_scroll *scroll, size_t count, size_t shown)
{
    double hidden = (double)(count - shown);
    float thumb = fminf(fmaxf(20, bar.height * (float)shown / (float)count), bar.height - 1);
    if (wh_ui_is_held(ui, bar))
        scroll->first =
            hidden * wh_clamp((ui->pointer.y - bar.y - thumb / 2) / (bar.height - thumb), 0, 1);
    float top = bar.y + (bar.height - thumb) * (float)(scroll->first / hidden);
    wh_canvas_fill(ui->canvas, (wh_rect){bar.x + bar.width - 4, top, 4, thumb}, 2, 0xFFFFFF40);
}

wh_rows wh_ui_list(wh_ui *ui, wh_rect rect, wh_scroll *scroll, size_t count, float row_height)
{
    const double rows_a_notch = 3;
    size_t shown = wh_min_size(count, (size_t)(rect.height / row_height + 0.01f));
    if (scroll->follows_end && scroll->first + (double)shown + 0.5 >= (double)scroll->last_count)
        scroll->first = (double)count;
    scroll->last_count = count;
    double last = (double)(count - shown);
    if (scroll->reveals > 0 && shown > 0) {
        double row = (double)(scroll->reveals - 1);
        bool is_near = row >= scroll->first - 1 && row <= scroll->first + (double)shown;
        scroll->first = is_near ? wh_clamp(scroll->first, row + 1 - (double)shown, row)
                                : fmax(0, row - floor((double)shown / 2));
        scroll->reveals = 0;
    }
    scroll->first = fmin(scroll->first, last);
    if (reaches(ui, rect, ui->pointer))
        scroll->first = wh_clamp(scroll->first - ui->wheel * rows_a_notch, 0, last);
    if (shown < count && shown > 0)
        scroll_bar(ui, wh_cut_right(&rect, SCROLL_BAR), scroll, count, shown);
    size_t first = (size_t)lround(scroll->first);
    return (wh_rows){rect, first, first + shown};
}

void wh_ui_text_view(wh_ui *ui, wh_rect rect, wh_scroll *scroll, const char *text,
                     wh_text_style text_style)
{
    float width = rect.width - SCROLL_BAR;
    size_t count = 0;
    for (wh_slice rest = wh_slice_of(text); rest.length > 0; count++)
        wh_ui_take_line(ui, &rest, width, text_style);
    wh_ui_name(ui, rect, "%s", text);
    wh_rows rows = wh_ui_list(ui, rect, scroll, count, WH_UI_LINE);
    wh_slice rest = wh_slice_of(text);
    for (size_t i = 0; i < rows.end; i++) {
        wh_slice line = wh_ui_take_line(ui, &rest, width, text_style);
        if (i >= rows.first)
            wh_canvas_text(ui->canvas,
                           (wh_point){rect.x, wh_cut_top(&rect, WH_UI_LINE).y + WH_UI_LINE / 2.0f},
                           line, text_style);
    }
}

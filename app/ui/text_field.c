/* text_field.c - shows a line edit on one row or wrapped, with what an input method is composing,
 * and selects in it with the mouse. */
#include "ui/ui.h"

#include <math.h>

enum { CARET_HEIGHT = 16, INDENT = 8, AREA_MARGIN = 7 };
#define STYLE WH_PLAIN(WH_COLOR_TEXT)

void wh_ui_focus(wh_ui *ui, wh_line_edit *edit)
{
    ui->focus = edit;
    ui->focus_drawn = true;
}

static float width_of(wh_ui *ui, const char *text, size_t length)
{
    return wh_canvas_text_width(ui->canvas, (wh_slice){text, length}, STYLE);
}

/* The bytes of a text that one row shows. */
typedef struct {
    size_t from, to;
} span;

static size_t offset_at(wh_ui *ui, const wh_line_edit *edit, span row, float across)
{
    const float half_a_letter = 3;
    return row.from + wh_canvas_text_fit(ui->canvas,
                                         (wh_slice){edit->text + row.from, row.to - row.from},
                                         STYLE, across + half_a_letter);
}

static void follow_pointer(wh_ui *ui, wh_line_edit *edit, span row, float left)
{
    if (!ui->pressed && (ui->focus != edit || ui->clicks > 1))
        return;
    ui->focus = edit;
    edit->caret = offset_at(ui, edit, row, ui->pointer.x - left);
    if (ui->pressed && !ui->with_shift)
        edit->anchor = edit->caret;
    if (ui->clicks == 2)
        wh_line_edit_select_word(edit);
    else if (ui->clicks > 2)
        wh_line_edit_select_all(edit);
}

/* How far along a row an offset lies, or the nearer end of it. */
static float place_in(wh_ui *ui, const wh_line_edit *edit, span row, size_t offset)
{
    return width_of(ui, edit->text + row.from,
                    wh_min_size(wh_max_size(offset, row.from), row.to) - row.from);
}

/* The composition stands at the caret, underlined, and is no part of the text until it is done. */
static void draw_row(wh_ui *ui, wh_point at, const wh_line_edit *edit, span row, bool has_caret)
{
    const char *composition = has_caret ? ui->composition : "";
    size_t split = has_caret ? edit->caret : row.to;
    float before = place_in(ui, edit, row, edit->caret), top = at.y - CARET_HEIGHT / 2.0f;
    float composed = width_of(ui, composition, strlen(composition));
    float anchor = ui->focus == edit ? place_in(ui, edit, row, edit->anchor) : before;
    wh_canvas_fill(ui->canvas,
                   (wh_rect){at.x + fminf(before, anchor) + (anchor > before ? composed : 0), top,
                             fabsf(before - anchor), CARET_HEIGHT},
                   2, WH_COLOR_SELECTED_TEXT);
    wh_canvas_text(ui->canvas, at, (wh_slice){edit->text + row.from, split - row.from}, STYLE);
    if (!has_caret)
        return;
    at.x += before;
    wh_canvas_text(ui->canvas, at, wh_slice_of(composition), STYLE);
    wh_canvas_fill(ui->canvas, (wh_rect){at.x, top + CARET_HEIGHT, composed, 1}, 0,
                   WH_COLOR_ACCENT);
    wh_canvas_text(ui->canvas, (wh_point){at.x + composed, at.y},
                   (wh_slice){edit->text + split, row.to - split}, STYLE);
    ui->caret =
        (wh_rect){at.x + width_of(ui, composition, ui->composition_caret), top, 1, CARET_HEIGHT};
    wh_canvas_fill(ui->canvas, ui->caret, 0, WH_COLOR_TEXT);
    if (*composition)
        wh_ui_name(ui, ui->caret, "Composing: %s", composition);
}

/* Draws the box, and the hint in `first_row`. Returns whether Enter has been pressed. */
static bool draw_box(wh_ui *ui, wh_rect rect, wh_rect first_row, wh_line_edit *edit,
                     const char *hint)
{
    bool focused = ui->focus == edit, submitted = edit->submitted;
    ui->focus_drawn |= focused;
    edit->submitted = false;
    wh_ui_name(ui, rect, "Field: %s", edit->text);
    wh_canvas_fill(ui->canvas, rect, WH_UI_SMALL_CORNER, 0x00000055);
    wh_canvas_outline(ui->canvas, rect, WH_UI_SMALL_CORNER, 1,
                      focused ? WH_COLOR_ACCENT : WH_COLOR_EDGE);
    if (!edit->text[0] && !(focused && ui->composition[0]))
        wh_ui_label(ui, first_row, hint, WH_PLAIN(WH_COLOR_FAINT), WH_ALIGN_LEFT);
    return submitted;
}

static void scroll_to_caret(wh_ui *ui, wh_line_edit *edit, float width)
{
    const char *composition = ui->composition;
    float caret =
        width_of(ui, edit->text, edit->caret) + width_of(ui, composition, ui->composition_caret);
    float whole = width_of(ui, edit->text, strlen(edit->text)) +
                  width_of(ui, composition, strlen(composition));
    edit->scroll =
        fmaxf(fminf(fminf(edit->scroll, caret), whole + 2 - width), fmaxf(0, caret + 2 - width));
}

bool wh_ui_text_field(wh_ui *ui, wh_rect rect, wh_line_edit *edit, const char *hint)
{
    wh_rect inner = wh_inset(rect, INDENT, 0);
    span all = {0, strlen(edit->text)};
    if (wh_ui_is_held(ui, rect))
        follow_pointer(ui, edit, all, inner.x - edit->scroll);
    bool submitted = draw_box(ui, rect, inner, edit, hint);
    if (ui->focus == edit)
        scroll_to_caret(ui, edit, inner.width);
    wh_rect outer_clip = wh_canvas_clip(ui->canvas, inner);
    draw_row(ui, (wh_point){inner.x - edit->scroll, inner.y + inner.height / 2}, edit, all,
             ui->focus == edit);
    wh_canvas_clip(ui->canvas, outer_clip);
    return submitted;
}

/* ---- Several lines ---- */

typedef struct {
    span rows[sizeof((wh_line_edit *)0)->text];
    size_t count;
} wrapped;

static void wrap(wh_ui *ui, const wh_line_edit *edit, float width, wrapped *text)
{
    wh_slice rest = wh_slice_of(edit->text);
    size_t length = rest.length;
    text->count = 0;
    do {
        size_t from = length - rest.length;
        text->rows[text->count++] =
            (span){from, from + wh_ui_take_line(ui, &rest, width - 2 * INDENT, STYLE).length};
    } while (text->rows[text->count - 1].to < length);
}

static size_t row_of_caret(const wrapped *text, const wh_line_edit *edit)
{
    size_t row = text->count - 1;
    while (row > 0 && text->rows[row].from > edit->caret)
        row--;
    return row;
}

static span row_near(const wrapped *text, double row)
{
    return text->rows[(size_t)fmax(fmin(row, (double)text->count - 1), 0)];
}

static void move_by_rows(wh_ui *ui, const wrapped *text, wh_line_edit *edit)
{
    size_t row = row_of_caret(text, edit);
    edit->caret = offset_at(ui, edit, row_near(text, (double)row + edit->rows_to_move),
                            place_in(ui, edit, text->rows[row], edit->caret));
    if (!edit->move_selects)
        edit->anchor = edit->caret;
    edit->rows_to_move = 0;
}

float wh_ui_text_area_height(wh_ui *ui, float width, const wh_line_edit *edit)
{
    wrapped text;
    wrap(ui, edit, width, &text);
    return (float)text.count * WH_UI_LINE + 2 * AREA_MARGIN;
}

bool wh_ui_text_area(wh_ui *ui, wh_rect rect, wh_line_edit *edit, const char *hint)
{
    wh_rect inner = wh_inset(rect, INDENT, AREA_MARGIN);
    wrapped text;
    wrap(ui, edit, rect.width, &text);
    if (wh_ui_is_held(ui, rect))
        follow_pointer(ui, edit,
                       row_near(&text, (ui->pointer.y - inner.y + edit->scroll) / WH_UI_LINE),
                       inner.x);
    if (edit->rows_to_move != 0)
        move_by_rows(ui, &text, edit);
    bool submitted =
        draw_box(ui, rect, (wh_rect){inner.x, inner.y, inner.width, WH_UI_LINE}, edit, hint);
    size_t caret_row = row_of_caret(&text, edit);
    float top = (float)caret_row * WH_UI_LINE, all = (float)text.count * WH_UI_LINE;
    edit->scroll = fmaxf(fminf(fminf(edit->scroll, top), all - inner.height),
                         fmaxf(0, top + WH_UI_LINE - inner.height));
    wh_rect outer_clip = wh_canvas_clip(ui->canvas, wh_inset(rect, 1, AREA_MARGIN));
    for (size_t i = 0; i < text.count; i++)
        draw_row(ui, (wh_point){inner.x, inner.y - edit->scroll + ((float)i + 0.5f) * WH_UI_LINE},
                 edit, text.rows[i], ui->focus == edit && i == caret_row);
    wh_canvas_clip(ui->canvas, outer_clip);
    return submitted;
}

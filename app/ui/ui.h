/* ui.h - the overlay's widgets, in immediate mode: each call draws one and says what was done to
 * it.
 *
 * Layout is by cutting strips off rectangles. Input is judged against the panels of the last pass,
 * and the viewer runs a pass after each press, release and key, so none is lost or seen twice. A
 * widget's lasting state, where it has any, is the caller's. */
#ifndef WH_UI_UI_H
#define WH_UI_UI_H

#include "render/canvas/canvas.h"
#include "ui/line_edit.h"
#include "ui/widget_map.h"

#define WH_COLOR_PANEL 0x1B1E24EEu
#define WH_COLOR_EDGE 0xFFFFFF1Cu
#define WH_COLOR_HOVER 0xFFFFFF18u
#define WH_COLOR_TEXT 0xE8EAEEFFu
#define WH_COLOR_FAINT 0x98A0ADFFu
#define WH_COLOR_ACCENT 0x74B6FFFFu
#define WH_COLOR_CHOSEN 0x74B6FF33u
#define WH_COLOR_SELECTED_TEXT 0x74B6FF66u
#define WH_COLOR_DISABLED 0x98A0AD70u
#define WH_COLOR_WARNING 0xF2C46DFFu
#define WH_COLOR_ERROR 0xFF8A80FFu

enum { WH_UI_MARGIN = 12, WH_UI_PADDING = 10, WH_UI_ROW = 24, WH_UI_LINE = 18 };
/* The height of a panel with a heading and nothing else. */
enum { WH_UI_HEADED = 2 * WH_UI_PADDING + WH_UI_ROW + 4 };
enum { WH_UI_CORNER = 8, WH_UI_SMALL_CORNER = 5 };

#define WH_PLAIN(color_) ((wh_text_style){.size = 13, .color = (color_)})
#define WH_BOLD(color_) ((wh_text_style){.size = 13, .color = (color_), .bold = true})
#define WH_CAPTION ((wh_text_style){.size = 11, .color = WH_COLOR_FAINT, .bold = true})
#define WH_MONO(color_) ((wh_text_style){.size = 12, .color = (color_), .mono = true})

typedef enum { WH_ALIGN_LEFT, WH_ALIGN_CENTER, WH_ALIGN_RIGHT } wh_align;

typedef struct {
    wh_canvas *canvas;
    wh_rect bounds;
    float scale;
    double now;

    wh_point pointer, pressed_at;
    bool hovering; /* the pointer is on a panel */
    bool down, pressed, released;
    int clicks;      /* of the latest press: 2 for a double click */
    bool with_shift; /* likewise */
    float wheel;
    uint32_t dialog_key; /* Enter or Escape */
    uint32_t arrow;      /* an arrow key or Tab, in a modal or a field that `takes_arrows` */
    bool escaped;        /* Escape has just left a text field */
    wh_line_edit *focus;
    bool focus_drawn, modal, in_dialog, was_modal;
    WH_LIST(wh_rect) panels, panels_before;

    void (*copy)(const char *text); /* to the clipboard; may be NULL */
    char composition[256];          /* what an input method has not yet given to `composing_in` */
    size_t composition_caret;
    const wh_line_edit *composing_in;
    wh_rect caret; /* of the field that has the keys */

    char toast[256];
    wh_rgba toast_color;
    double toast_until;
    float toast_lift;   /* above its usual place */
    float toast_margin; /* on the right, that it keeps out of */

    wh_widget_map map;
} wh_ui;

/* The wh_cut_ functions take a strip off `rect`, and return it. */
wh_rect wh_cut_top(wh_rect *rect, float height);
wh_rect wh_cut_bottom(wh_rect *rect, float height);
wh_rect wh_cut_left(wh_rect *rect, float width);
wh_rect wh_cut_right(wh_rect *rect, float width);
wh_rect wh_inset(wh_rect rect, float across, float down);
/* No larger than `outer`. */
wh_rect wh_centered(wh_rect outer, float width, float height);

void wh_ui_free(wh_ui *ui);
/* True if the event is the widgets', and so not the world's. */
bool wh_ui_handle(wh_ui *ui, const wh_gui_event *event);
/* A pass, on a picture of so many pixels. `now` is in seconds. */
void wh_ui_begin(wh_ui *ui, int width, int height, double now);
void wh_ui_end(wh_ui *ui);
/* Lists an area in the widget map, if one is wanted. Labels, paragraphs and buttons list themselves
 * by their text, so this is for what has none. A dialog takes all that lies under it off the map.
 */
void wh_ui_name(wh_ui *ui, wh_rect rect, const char *format, ...) WH_PRINTF(3, 4);

/* What is drawn between these two takes all input, so it comes last in a pass. */
void wh_ui_begin_modal(wh_ui *ui);
void wh_ui_end_modal(wh_ui *ui);

/* A background that lets the pointer through to the world. Returns the area within its padding. */
wh_rect wh_ui_card(wh_ui *ui, wh_rect rect);
/* A background that takes the pointer, on which every widget that takes input must lie. Returns the
 * area within its padding. */
wh_rect wh_ui_panel(wh_ui *ui, wh_rect rect);
/* A panel through which no other shows. */
wh_rect wh_ui_opaque_panel(wh_ui *ui, wh_rect rect);
/* A panel that is not drawn. False if memory ran out. */
bool wh_ui_take_pointer(wh_ui *ui, wh_rect rect);
/* Cuts a heading off a panel's area; true when its close button is clicked. */
bool wh_ui_heading(wh_ui *ui, wh_rect *area, const char *title);
/* A cross, named "Close TITLE"; true when clicked. */
bool wh_ui_close_button(wh_ui *ui, wh_rect button, const char *title);

float wh_ui_width(wh_ui *ui, const char *text, wh_text_style text_style);
/* One line, ending in an ellipsis if it is too long. */
void wh_ui_label(wh_ui *ui, wh_rect rect, const char *text, wh_text_style text_style,
                 wh_align align);
/* Takes a line off `text`, which ends at a null: up to a newline, the last space that fits, or the
 * last character. */
wh_slice wh_ui_take_line(wh_ui *ui, wh_slice *text, float width, wh_text_style text_style);
/* The height of text that is wrapped at a width. */
float wh_ui_paragraph_height(wh_ui *ui, float width, const char *text, wh_text_style text_style);
/* Wrapped lines, as many as `rect` holds. */
void wh_ui_paragraph(wh_ui *ui, wh_rect rect, const char *text, wh_text_style text_style);

/* Whether the button went down in this area, and is down or has just come up. */
bool wh_ui_is_held(const wh_ui *ui, wh_rect rect);
bool wh_ui_is_over(const wh_ui *ui, wh_rect rect);
/* A bare area that lights up under the pointer; true when clicked. */
bool wh_ui_choice(wh_ui *ui, wh_rect rect, bool chosen);
float wh_ui_button_width(wh_ui *ui, const char *text);
bool wh_ui_button(wh_ui *ui, wh_rect rect, const char *text, bool chosen);
/* True when a click has changed `on`. */
bool wh_ui_check_box(wh_ui *ui, wh_rect rect, const char *text, bool *on);
/* Signs, at the centre of `rect`. A chevron points along one axis. */
void wh_ui_tick(wh_ui *ui, wh_rect rect, wh_rgba color);
void wh_ui_chevron(wh_ui *ui, wh_rect rect, wh_point direction, wh_rgba color);
/* True while it is being dragged; `value` is from 0 to 1. */
bool wh_ui_slider(wh_ui *ui, wh_rect rect, double *value);
void wh_ui_progress(wh_ui *ui, wh_rect rect, double fraction);

/* A list shows whole rows, and scrolls by the wheel and by its bar. */
typedef struct {
    double first;
    bool follows_end; /* it starts at its end, and stays there as it grows */
    size_t reveals;   /* a row to bring into view, plus one */
    size_t last_count;
} wh_scroll;

typedef struct {
    wh_rect area; /* cut each row off its top */
    size_t first, end;
} wh_rows;

wh_rows wh_ui_list(wh_ui *ui, wh_rect rect, wh_scroll *scroll, size_t count, float row_height);

/* Wrapped lines in a list. */
void wh_ui_text_view(wh_ui *ui, wh_rect rect, wh_scroll *scroll, const char *text,
                     wh_text_style text_style);

/* True when Enter is pressed in it. It has the keys from a click, or from wh_ui_focus(), until
 * Escape, a click elsewhere, or a pass without it. */
bool wh_ui_text_field(wh_ui *ui, wh_rect rect, wh_line_edit *edit, const char *hint);
/* The same for a `multiline` edit, which is wrapped; and the height that shows all of it. */
bool wh_ui_text_area(wh_ui *ui, wh_rect rect, wh_line_edit *edit, const char *hint);
float wh_ui_text_area_height(wh_ui *ui, float width, const wh_line_edit *edit);
void wh_ui_focus(wh_ui *ui, wh_line_edit *edit);

/* A line that shows for a few seconds, until `toast_until`, in place of the one before. */
void wh_ui_toast(wh_ui *ui, wh_rgba color, const char *format, ...) WH_PRINTF(3, 4);

typedef struct {
    const char *title, *text;
    wh_line_edit *field;    /* may be NULL */
    const char *buttons[3]; /* from the right, up to a NULL: Enter is the first, Escape the last */
} wh_dialog;

enum { WH_UNANSWERED = -1 };

/* Takes all input while it shows, so call it last. Returns the chosen button's index. */
int wh_ui_dialog(wh_ui *ui, const wh_dialog *dialog);

/* Widgets of the caller's, between a dialog's text and its field. */
typedef struct {
    float width, height; /* of the dialog and of the body, if the window has room */
    bool (*draw)(void *user, wh_ui *ui, wh_rect area); /* true chooses the first button */
    void *user;
} wh_dialog_body;

int wh_ui_dialog_with(wh_ui *ui, const wh_dialog *dialog, const wh_dialog_body *body);

#endif

/* line_edit.h - a line of text or a few, its caret and its selection, as keys change them. A zeroed
 * one is an empty line. */
#ifndef WH_UI_LINE_EDIT_H
#define WH_UI_LINE_EDIT_H

#include "base/text.h"
#include "input/event.h"

typedef struct {
    char text[2048];
    /* In bytes, at the start of a character. What lies between the two is selected. */
    size_t caret, anchor;
    bool submitted;    /* Enter has been pressed */
    bool takes_arrows; /* Up, Down and Tab are for its owner, who finds them in wh_ui's `arrow` */
    float scroll;      /* of the field that shows it, in points */
    bool multiline;    /* it keeps line breaks and tabs, and Shift+Enter adds a break */
    int rows_to_move;  /* Up and Down, which wait for the text area that knows the rows */
    bool move_selects; /* they came with Shift */
} wh_line_edit;

/* Replaces the selection with whole characters while there is room; other control characters become
 * spaces. */
void wh_line_edit_insert(wh_line_edit *edit, const char *text);
/* Replaces all of the text, and puts the caret at its end. */
void wh_line_edit_set(wh_line_edit *edit, const char *text);
wh_slice wh_line_edit_selection(const wh_line_edit *edit);
void wh_line_edit_select_all(wh_line_edit *edit);
/* Selects the word that the caret touches. */
void wh_line_edit_select_word(wh_line_edit *edit);
/* Takes a WH_ON_KEY_DOWN or WH_ON_TEXT; false for a key that means nothing to a line of text. */
bool wh_line_edit_handle(wh_line_edit *edit, const wh_gui_event *event);

#endif

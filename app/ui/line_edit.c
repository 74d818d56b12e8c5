/* line_edit.c - edits UTF-8. */
#include "ui/line_edit.h"

#include "base/encoding.h"

wh_slice wh_line_edit_selection(const wh_line_edit *edit)
{
    size_t from = wh_min_size(edit->caret, edit->anchor);
    return (wh_slice){edit->text + from, wh_max_size(edit->caret, edit->anchor) - from};
}

static void erase_selection(wh_line_edit *edit)
{
    size_t from = wh_min_size(edit->caret, edit->anchor),
           to = wh_max_size(edit->caret, edit->anchor);
    memmove(edit->text + from, edit->text + to, strlen(edit->text + to) + 1);
    edit->caret = edit->anchor = from;
}

void wh_line_edit_insert(wh_line_edit *edit, const char *text)
{
    if (*text)
        erase_selection(edit);
    for (wh_slice rest = wh_slice_of(text); rest.length > 0;) {
        const char *start = rest.chars;
        uint32_t code = wh_utf8_next(&rest);
        size_t size = (size_t)(rest.chars - start), length = strlen(edit->text);
        if (edit->multiline && code == '\r' && *rest.chars == '\n')
            continue;
        if (code < ' ')
            start = !edit->multiline               ? " "
                    : code == '\n' || code == '\r' ? "\n"
                    : code == '\t'                 ? "\t"
                                                   : " ";
        if (length + size >= sizeof edit->text)
            return;
        char *at = edit->text + edit->caret;
        memmove(at + size, at, length - edit->caret + 1);
        memcpy(at, start, size);
        edit->anchor = edit->caret += size;
    }
}

void wh_line_edit_set(wh_line_edit *edit, const char *text)
{
    edit->text[0] = '\0';
    edit->caret = edit->anchor = 0;
    wh_line_edit_insert(edit, text);
}

void wh_line_edit_select_all(wh_line_edit *edit)
{
    edit->anchor = 0;
    edit->caret = strlen(edit->text);
}

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

static bool parts_words(char byte)
{
    return byte == ' ' || byte == '\n' || byte == '/' || byte == ',';
}

void wh_line_edit_select_word(wh_line_edit *edit)
{
    edit->anchor = edit->caret;
    while (edit->anchor > 0 && !parts_words(edit->text[edit->anchor - 1]))
        edit->anchor--;
    while (edit->text[edit->caret] && !parts_words(edit->text[edit->caret]))
        edit->caret++;
}

static size_t before_caret(const wh_line_edit *edit, bool by_word)
{
    size_t at = edit->caret ? edit->caret - 1 : 0;
    while (at > 0 &&
           (by_word ? !parts_words(edit->text[at - 1]) : continues_character(edit->text[at])))
        at--;
    return at;
}

static size_t after_caret(const wh_line_edit *edit, bool by_word)
{
    size_t at = edit->caret + (edit->text[edit->caret] != '\0');
    while (edit->text[at] &&
           (by_word ? !parts_words(edit->text[at]) : continues_character(edit->text[at])))
        at++;
    return at;
}

/* Erases the selection or, if there is none, from the caret to `limit`. */
static void erase_up_to(wh_line_edit *edit, size_t limit)
{
    if (edit->anchor == edit->caret)
        edit->anchor = limit;
    erase_selection(edit);
}

static size_t line_start(const wh_line_edit *edit)
{
    size_t at = edit->caret;
    while (at > 0 && edit->text[at - 1] != '\n')
        at--;
    return at;
}

static bool move_caret(wh_line_edit *edit, const wh_gui_event *event)
{
    bool by_word = event->modifiers & WH_WITH_CONTROL, extends = event->modifiers & WH_WITH_SHIFT;
    bool collapses = edit->anchor != edit->caret && !extends && !by_word;
    if (event->key == WHIRL_KEY_LEFT)
        edit->caret =
            collapses ? wh_min_size(edit->caret, edit->anchor) : before_caret(edit, by_word);
    else if (event->key == WHIRL_KEY_RIGHT)
        edit->caret =
            collapses ? wh_max_size(edit->caret, edit->anchor) : after_caret(edit, by_word);
    else if (event->key == WHIRL_KEY_HOME)
        edit->caret = by_word ? 0 : line_start(edit);
    else if (event->key == WHIRL_KEY_END)
        edit->caret += strcspn(edit->text + edit->caret, by_word ? "" : "\n");
    else
        return false;
    if (!extends)
        edit->anchor = edit->caret;
    return true;
}

static bool move_by_row(wh_line_edit *edit, const wh_gui_event *event)
{
    if (!edit->multiline || (event->key != WHIRL_KEY_UP && event->key != WHIRL_KEY_DOWN))
        return false;
    edit->rows_to_move += event->key == WHIRL_KEY_UP ? -1 : 1;
    edit->move_selects = event->modifiers & WH_WITH_SHIFT;
    return true;
}

static bool type_key(wh_line_edit *edit, const wh_gui_event *event)
{
    if (!wh_is_printable_key(event->key) || event->modifiers & (WH_WITH_CONTROL | WH_WITH_ALT))
        return false;
    wh_buffer character = {0};
    wh_buffer_add_utf8(&character, event->key);
    wh_line_edit_insert(edit, wh_buffer_text(&character));
    wh_buffer_free(&character);
    return true;
}

bool wh_line_edit_handle(wh_line_edit *edit, const wh_gui_event *event)
{
    bool control = event->modifiers & WH_WITH_CONTROL;
    if (event->kind == WH_ON_TEXT)
        wh_line_edit_insert(edit, event->text);
    else if (event->key == '\n' && edit->multiline && event->modifiers & WH_WITH_SHIFT)
        wh_line_edit_insert(edit, "\n");
    else if (event->key == '\n')
        edit->submitted = true;
    else if (event->key == '\b')
        erase_up_to(edit, before_caret(edit, control));
    else if (event->key == WH_KEY_DELETE)
        erase_up_to(edit, after_caret(edit, control));
    else if (event->key == 'u' && control)
        erase_up_to(edit, line_start(edit));
    else if (event->key == 'x' && control)
        erase_selection(edit);
    else if (event->key == 'a' && control)
        wh_line_edit_select_all(edit);
    else
        return move_caret(edit, event) || move_by_row(edit, event) || type_key(edit, event);
    return true;
}

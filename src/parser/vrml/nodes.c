/* nodes.c - reads nodes and their fields in VRML97's syntax. */
#include "parser/vrml/statements.h"

#include "base/digits.h"
#include "scene/value_text.h"

static wh_slice kept_word(wh_classic *reader, int index)
{
    if (reader->words[index].failed)
        wh_builder_out_of_memory(reader->builder);
    return wh_buffer_slice(&reader->words[index]);
}

static void append_word(wh_classic *reader, int index, wh_span *span)
{
    wh_slice word = wh_lexer_word(reader->lexer, span);
    wh_buffer_add(&reader->words[index], word.chars, word.length);
}

wh_slice wh_classic_word(wh_classic *reader, int index, wh_span *span)
{
    wh_buffer_clear(&reader->words[index]);
    append_word(reader, index, span);
    return kept_word(reader, index);
}

/* Modellers number their parts as in Material#25, which is no comment, and Box[2], which is no
 * list. Returns how much of that begins the text. */
static size_t numbering_length(const char *text)
{
    if (text[0] != '[')
        return text[0] == '#' && wh_is_digit(text[1]);
    size_t inside = strcspn(text + 1, "[]{}\" \t\r\n");
    return text[1 + inside] == ']' ? inside + 2 : 0;
}

wh_slice wh_classic_name(wh_classic *reader, int index, wh_span *span)
{
    wh_lexer *lexer = reader->lexer;
    wh_slice quoted;
    if (wh_classic_word(reader, index, span).length == 0 && lexer->at[0] == '"') {
        wh_warning(lexer->diag, wh_lexer_span(lexer), "a name takes no quotes; they are ignored");
        if (wh_lexer_string(lexer, &quoted))
            wh_buffer_add(&reader->words[index], quoted.chars, quoted.length);
    }
    for (size_t length; (length = numbering_length(lexer->at)) > 0;) {
        wh_buffer_add(&reader->words[index], lexer->at, length);
        lexer->at += length;
        if ((unsigned char)lexer->at[0] > ' ' && !strchr(",#", lexer->at[0]))
            append_word(reader, index, NULL);
    }
    return kept_word(reader, index);
}

int wh_classic_peek(wh_classic *reader, const char *construct)
{
    int next = wh_lexer_peek(reader->lexer);
    reader->builder->failed |= reader->lexer->failed;
    if (reader->builder->failed)
        return WH_END;
    if (next == WH_END && construct && !reader->told_end) {
        reader->told_end = true;
        wh_warning(reader->builder->diag, wh_lexer_span(reader->lexer),
                   "the file ends here, inside %s; what came before is kept", construct);
    }
    return next;
}

void wh_classic_skip_stranger(wh_classic *reader, const char *expected)
{
    wh_lexer *lexer = reader->lexer;
    wh_slice word = wh_lexer_peek_word(lexer);
    wh_span at = wh_lexer_span(lexer);
    const char *what = *lexer->at == '"' ? "a string" : word.length ? "this word" : NULL;
    if (what)
        wh_warning(lexer->diag, at, "expected %s, not %s; it is skipped", expected, what);
    else
        wh_warning(lexer->diag, at, "expected %s, not '%c'; it is skipped", expected, *lexer->at);
    wh_lexer_skip(lexer);
}

static bool starts_number(int c)
{
    return wh_is_digit((char)c) || c == '-' || c == '+' || c == '.';
}

static bool is_capital(int c)
{
    return c >= 'A' && c <= 'Z';
}

static bool starts_statement(wh_slice word)
{
    return wh_slice_is(word, "ROUTE") || wh_slice_is(word, "PROTO") ||
           wh_slice_is(word, "EXTERNPROTO");
}

/* With no type to go by, a value is told from the next field's name by its looks. */
static void skip_value(wh_lexer *lexer)
{
    int next = wh_lexer_peek(lexer);
    if (next == '"' || starts_number(next)) {
        while ((next = wh_lexer_peek(lexer)) == '"' || starts_number(next))
            wh_lexer_skip(lexer);
        return;
    }
    wh_slice word = wh_lexer_peek_word(lexer);
    int tokens = wh_slice_is(word, "DEF")                                      ? 3
                 : wh_slice_is(word, "USE") || wh_slice_is(word, "IS")         ? 2
                 : starts_statement(word)                                      ? 0
                 : wh_slice_like(word, "true") || wh_slice_like(word, "false") ? 1
                                                                               : is_capital(next);
    for (; tokens > 0; tokens--)
        wh_lexer_word(lexer, NULL);
    next = wh_lexer_peek(lexer);
    if (next == '{' || next == '[')
        wh_lexer_skip(lexer);
}

static bool node_comes_next(wh_classic *reader)
{
    wh_slice word = wh_lexer_peek_word(reader->lexer);
    return wh_slice_is(word, "DEF") || wh_slice_is(word, "USE") ||
           wh_builder_find_type(reader->builder, word);
}

static void attach_next_node(wh_classic *reader, wh_node *holder, int field)
{
    wh_span at = wh_lexer_span(reader->lexer);
    wh_builder_attach(reader->builder, holder, field, wh_classic_node(reader), at);
}

/* A '}' in a list is a stray one if the list goes on after it; otherwise the ']' is missing. */
static bool brace_ends_list(wh_classic *reader)
{
    wh_span at = wh_lexer_span(reader->lexer);
    wh_lexer_accept(reader->lexer, '}');
    int next = wh_lexer_peek(reader->lexer);
    reader->brace_taken = next != ']' && !is_capital(next);
    wh_warning(reader->lexer->diag, at, "%s",
               reader->brace_taken ? "expected ']' before this '}'"
                                   : "this '}' closes nothing; it is skipped");
    return reader->brace_taken;
}

static void read_node_list(wh_classic *reader, wh_node *holder, int field)
{
    wh_lexer *lexer = reader->lexer;
    reader->open_lists++;
    for (int next; (next = wh_classic_peek(reader, "a list of nodes")) != WH_END;) {
        wh_span at = wh_lexer_span(lexer);
        if (wh_lexer_accept(lexer, ']') || (next == '}' && brace_ends_list(reader)))
            break;
        if (next == '}')
            continue;
        if (wh_classic_statement(reader)) {
            if (reader->builder->source->format == WH_FORMAT_VRML97)
                wh_warning(lexer->diag, at,
                           "a list holds only nodes; this statement works all the same");
        } else if (wh_lexer_accept_word(lexer, "NULL")) {
            wh_warning(lexer->diag, at, "a list of nodes cannot hold NULL; it is skipped");
        } else {
            attach_next_node(reader, holder, field);
        }
    }
    reader->open_lists--;
    if (wh_is_mf(holder->type->fields[field].type))
        wh_mf_trim(WHIRL_MFNODE, wh_field_value(holder, field));
}

static wh_value_result read_nodes(wh_classic *reader, wh_node *holder, int field)
{
    wh_lexer *lexer = reader->lexer;
    const wh_field *row = &holder->type->fields[field];
    wh_span at = wh_lexer_span(lexer);
    wh_slice word = wh_lexer_peek_word(lexer);
    bool bracket = *lexer->at == '[';
    bool is_next_field = word.length > 0 && !is_capital(*lexer->at) && !node_comes_next(reader) &&
                         wh_find_field(holder->type, word) >= 0;
    if (!bracket && (word.length == 0 || is_next_field))
        return WH_VALUE_ABSENT;

    /* A list that is given twice adds up, but replaces a PROTO's default. */
    wh_mf *list = wh_is_mf(row->type) ? wh_field_value(holder, field) : NULL;
    const wh_interface *interface = (const wh_interface *)holder->type->declaration;
    if (!list)
        wh_value_init(WHIRL_SFNODE, wh_field_value(holder, field));
    else if (interface &&
             list->items == ((wh_mf *)wh_field_value(interface->defaults, field))->items)
        wh_value_release(WHIRL_MFNODE, list);
    else if (list->count > 0)
        wh_warning(lexer->diag, at, "%s is given twice; the nodes of both are kept", row->name);

    if (bracket) {
        if (!list)
            wh_warning(lexer->diag, at, "%s takes one node, not a list; the last is used",
                       row->name);
        wh_lexer_accept(lexer, '[');
        read_node_list(reader, holder, field);
    } else if (!wh_lexer_accept_word(lexer, "NULL")) {
        attach_next_node(reader, holder, field);
    } else if (list) {
        wh_warning(lexer->diag, at, "%s is a list, so NULL is read as [ ]", row->name);
    }
    return WH_VALUE_READ;
}

/* Takes a Script's URLs one at a time, to learn the line on which its code begins. */
static wh_value_result read_script_urls(wh_classic *reader, wh_mf *urls)
{
    wh_lexer *lexer = reader->lexer;
    bool bracket = wh_lexer_accept(lexer, '['), found = false;
    if (!bracket && wh_lexer_peek(lexer) != '"')
        return WH_VALUE_ABSENT;
    wh_value_release(WHIRL_MFSTRING, urls);
    for (int next; (next = wh_classic_peek(reader, "a Script")) != WH_END && next != '}';) {
        uint32_t line = wh_lexer_span(lexer).line;
        wh_slice text;
        if (next != '"' && (!bracket || wh_lexer_accept(lexer, ']')))
            break;
        if (next != '"') {
            wh_classic_skip_stranger(reader, "a string or ']'");
        } else if (wh_lexer_string(lexer, &text)) {
            if (!wh_mf_resize(WHIRL_MFSTRING, urls, urls->count + 1) ||
                !wh_string_set(&urls->strings[urls->count - 1], text))
                wh_builder_out_of_memory(reader->builder);
            if (!found && wh_slice_holds(text, "cript:")) {
                found = true;
                wh_builder_script_begins(reader->builder, line);
            }
        }
    }
    return WH_VALUE_READ;
}

void wh_classic_value(wh_classic *reader, wh_node *holder, int field, wh_span name_at)
{
    wh_lexer *lexer = reader->lexer;
    if (field < 0) {
        skip_value(lexer);
        return;
    }
    const wh_field *row = &holder->type->fields[field];
    void *value = wh_field_value(holder, field);
    bool is_code = holder->type->roles & WH_ROLE_SCRIPT && row->flags & WH_FIELD_URL;
    lexer->field = row->name;
    wh_value_result result = wh_holds_nodes(row->type) ? read_nodes(reader, holder, field)
                             : is_code                 ? read_script_urls(reader, value)
                                                       : wh_value_read(lexer, row->type, value);
    lexer->field = NULL;
    if (result == WH_VALUE_READ) {
        wh_builder_value_set(reader->builder, row, value);
    } else if (result == WH_VALUE_FAILED) {
        reader->builder->failed = true;
    } else if (wh_lexer_peek(lexer) != WH_END) {
        /* What stands on a later line is more likely the next field than a wrong value. */
        wh_span next = wh_lexer_span(lexer);
        wh_warning(lexer->diag, next.line == name_at.line ? next : name_at,
                   "%s takes an %s value; it keeps its default", row->name,
                   wh_types[row->type].name);
        skip_value(lexer);
    }
}

/* Reads "IS name" for the field in `words[0]`, if that comes next. */
static bool read_is(wh_classic *reader, wh_span at)
{
    if (!wh_lexer_accept_word(reader->lexer, "IS"))
        return false;
    wh_builder_connect(reader->builder, kept_word(reader, 0), wh_classic_word(reader, 1, NULL), at);
    return true;
}

static void read_script_field(wh_classic *reader, whirl_access access)
{
    whirl_type type;
    wh_span at;
    int field = -1;
    if (wh_classic_declaration(reader, &type, &at))
        field = wh_builder_declare_script_field(reader->builder, access, type, kept_word(reader, 0),
                                                at);
    if (field < 0)
        skip_value(reader->lexer);
    else if (!read_is(reader, at) && access & WHIRL_FIELD)
        wh_classic_value(reader, wh_builder_node(reader->builder), field, at);
}

/* A node with no field name before it goes into the first field that suits it. */
static void adopt_next_node(wh_classic *reader, wh_node *parent)
{
    wh_span at = wh_lexer_span(reader->lexer);
    wh_node *child = wh_classic_node(reader);
    if (!child)
        return;
    for (int i = 0; i < parent->type->field_count; i++) {
        const wh_field *row = &parent->type->fields[i];
        if (row->access & WHIRL_FIELD && row->accepts & wh_roles_of(child) &&
            (wh_is_mf(row->type) || !*(wh_node **)wh_field_value(parent, i))) {
            wh_warning(reader->lexer->diag, at,
                       "%s has no field name before it; it is put in %s's %s", child->type->name,
                       parent->type->name, row->name);
            wh_builder_attach(reader->builder, parent, i, child, at);
            return;
        }
    }
    wh_warning(reader->lexer->diag, at, "%s has no field name before it; it is skipped",
               child->type->name);
}

static void read_field(wh_classic *reader, wh_node *node, wh_slice name, wh_span at)
{
    bool *flag = wh_builder_vendor_flag(reader->builder, name, at);
    if (!flag || wh_value_read(reader->lexer, WHIRL_SFBOOL, flag) != WH_VALUE_READ)
        wh_classic_value(reader, node, wh_builder_field(reader->builder, name, at), at);
}

static void read_body_element(wh_classic *reader, wh_node *node)
{
    wh_lexer *lexer = reader->lexer;
    if (is_capital(*lexer->at) && wh_find_field(node->type, wh_lexer_peek_word(lexer)) < 0) {
        if (wh_classic_statement(reader))
            return;
        if (node_comes_next(reader)) {
            adopt_next_node(reader, node);
            return;
        }
    }
    wh_span at;
    wh_slice name = wh_classic_word(reader, 0, &at);
    whirl_access access;
    if (node->type->roles & WH_ROLE_SCRIPT && wh_access_named(name, &access))
        read_script_field(reader, access);
    else if (wh_classic_peek(reader, node->type->name) != WH_END && !read_is(reader, at))
        read_field(reader, node, name, at);
}

static void read_body(wh_classic *reader)
{
    wh_lexer *lexer = reader->lexer;
    while (!reader->brace_taken) {
        wh_node *node = wh_builder_node(reader->builder);
        int next = wh_classic_peek(reader, node->type->name);
        if (next == WH_END || wh_lexer_accept(lexer, '}'))
            return;
        if (next == ']' && reader->open_lists > 0) {
            wh_warning(lexer->diag, wh_lexer_span(lexer), "expected the '}' of %s before this ']'",
                       node->type->name);
            return;
        }
        if (starts_number(next) && wh_find_field(node->type, wh_lexer_peek_word(lexer)) < 0) {
            wh_warning(lexer->diag, wh_lexer_span(lexer),
                       "expected a field of %s, not more numbers; they are skipped",
                       node->type->name);
            skip_value(lexer);
        } else if (next == '"' || next == '[' || next == ']' || next == '{') {
            wh_classic_skip_stranger(reader, "a field's name");
        } else {
            read_body_element(reader, node);
        }
    }
    reader->brace_taken = false;
}

static bool word_follows_on_line(wh_lexer *lexer, uint32_t line)
{
    return wh_lexer_peek_word(lexer).length > 0 && lexer->line == line;
}

static wh_node *read_use(wh_classic *reader)
{
    wh_span at;
    wh_slice name = wh_classic_name(reader, 0, &at);
    const wh_map *names = &wh_builder_scope(reader->builder)->names;
    enum { LONGEST_SPACED_NAME = 256 };
    while (reader->spaced_names && name.length < LONGEST_SPACED_NAME && !wh_map_get(names, name) &&
           word_follows_on_line(reader->lexer, at.line)) {
        wh_buffer_add_char(&reader->words[0], ' ');
        append_word(reader, 0, NULL);
        name = kept_word(reader, 0);
    }
    return wh_classic_peek(reader, NULL) == WH_END && name.length == 0
               ? NULL
               : wh_builder_use(reader->builder, name, at);
}

static void check_name(const wh_classic *reader, wh_slice name, wh_span at)
{
    if (starts_number(name.chars[0]) || strpbrk(name.chars, ". #['\\"))
        wh_warning(
            reader->builder->diag, at,
            "a name may not begin with a digit or sign, nor hold a dot, space, #, [, ' or \\; "
            "it works all the same");
}

/* Reads what follows DEF up to the '{': the name into `words[0]`, and the type into `words[1]`. */
static void read_definition(wh_classic *reader, wh_span *type_at)
{
    wh_lexer *lexer = reader->lexer;
    wh_span name_at;
    wh_slice name = wh_classic_name(reader, 0, &name_at),
             type = wh_classic_name(reader, 1, type_at);
    if (type.length == 0 && wh_lexer_peek(lexer) == '{') {
        wh_warning(lexer->diag, name_at, "this DEF gives no name");
        wh_buffer_add(&reader->words[1], name.chars, name.length);
        wh_buffer_clear(&reader->words[0]);
        *type_at = name_at;
        return;
    }
    while (word_follows_on_line(lexer, name_at.line) &&
           !wh_builder_find_type(reader->builder, type)) {
        wh_buffer_printf(&reader->words[0], " %s", type.chars);
        type = wh_classic_name(reader, 1, type_at);
        reader->spaced_names = true;
    }
    check_name(reader, kept_word(reader, 0), name_at);
}

wh_node *wh_classic_node(wh_classic *reader)
{
    wh_lexer *lexer = reader->lexer;
    wh_builder *builder = reader->builder;
    wh_span at;
    wh_slice first = wh_classic_word(reader, 1, &at);
    wh_buffer_clear(&reader->words[0]);
    if (first.length == 0 && !builder->failed)
        wh_classic_skip_stranger(reader, "a node");
    if (first.length == 0 || wh_slice_is(first, "NULL"))
        return NULL;
    if (wh_slice_is(first, "USE"))
        return read_use(reader);
    if (wh_slice_is(first, "DEF"))
        read_definition(reader, &at);

    wh_slice type_name = kept_word(reader, 1);
    int next = wh_classic_peek(reader, "a node");
    if (next != '{') {
        if (next != WH_END)
            wh_warning(lexer->diag, at, "expected a node, but no '{' follows %.*s; it is skipped",
                       WH_SLICE_ARGS(type_name));
        return NULL;
    }
    const wh_node_type *type = wh_builder_find_type(builder, type_name);
    if (!type) {
        wh_builder_unknown_type(builder, type_name, at);
        wh_lexer_skip(lexer);
        return NULL;
    }
    if (!wh_builder_begin_node(builder, type, kept_word(reader, 0), at))
        return NULL;
    wh_lexer_accept(lexer, '{');
    read_body(reader);
    return wh_builder_end_node(builder);
}

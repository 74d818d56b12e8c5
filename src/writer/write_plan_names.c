/* write_plan_names.c - names that the target allows, each used once in its scope. Of several nodes
 * with one name the last keeps it, since that is the one which scenarios and hosts mean. */
#include "writer/write_plan.h"

#include "scene/legal_name.h"
#include "scene/unique_name.h"

typedef struct {
    wh_diag *diag;
    wh_format format;
    bool keeps_spaces;
    wh_buffer text;
} namer;

/* Leaves the name in `self->text`, and returns whether that is as it was wanted. */
static bool spell(namer *self, const char *wanted)
{
    if (self->text.failed)
        return false;
    wh_buffer_clear(&self->text);
    bool is_trimmed = wh_slice_trim(wh_slice_of(wanted)).length == strlen(wanted);
    if (wh_has_elements(self->format) &&
        !strpbrk(wanted, self->keeps_spaces && is_trimmed ? "\t\r\n" : " \t\r\n"))
        wh_buffer_add_text(&self->text, wanted);
    else
        wh_append_legal_name(&self->text, wanted, self->format == WH_FORMAT_X3DV);
    return wh_slice_is(wh_buffer_slice(&self->text), wanted);
}

static bool claim(namer *self, const wh_namespace *taken, wh_string *name, const char *wanted,
                  wh_span at)
{
    bool legal = spell(self, wanted);
    bool claimed = wh_claim_unique_name(taken, &self->text, name);
    if (!legal)
        wh_warning(self->diag, at, "the format does not allow the name %.200s; it becomes %.200s",
                   wanted, wh_buffer_text(&self->text));
    return claimed && wh_string_set(name, wh_buffer_slice(&self->text));
}

/* Names that need no change are claimed first, then those that are mended, then new ones. */
static int precedence(namer *self, const wh_node *node, const wh_scope *scope)
{
    if (!node->name.chars)
        return 3;
    if (wh_map_get(&scope->names, wh_slice_of(node->name.chars)) != node)
        return 2;
    return spell(self, node->name.chars) ? 0 : 1;
}

/* IMPORT and EXPORT go on naming the same nodes. */
static void rename_in_statements(wh_planned_scope *out, const wh_map *renamed)
{
    for (size_t i = 0; i < out->statements.count; i++) {
        wh_planned_statement *statement = &out->statements.items[i];
        for (int word = 0; word <= (statement->kind == WH_STATEMENT_ROUTE ? 2 : 0); word += 2) {
            const wh_planned_node *node = wh_map_get(renamed, wh_slice_of(statement->words[word]));
            if (node)
                statement->words[word] = wh_chars(node->name);
        }
    }
}

static bool name_nodes(namer *self, wh_planned_scope *out, const wh_scope *scope)
{
    wh_map owners = {0}, numbers = {0}, renamed = {0};
    wh_namespace taken = {&owners, &numbers, .one_series = true};
    bool named = true;
    for (int turn = 0; turn <= 3; turn++) {
        for (size_t i = 0; named && i < out->all.count; i++) {
            wh_planned_node *node = out->all.items[i];
            const wh_node *original = node->original;
            if (node->name.chars || (!original->name.chars && !node->needs_name) ||
                precedence(self, original, scope) != turn)
                continue;
            named =
                claim(self, &taken, &node->name, wh_node_label(original), wh_node_span(original)) &&
                (turn != 1 || wh_map_set(&renamed, wh_slice_of(original->name.chars), node));
        }
    }
    rename_in_statements(out, &renamed);
    wh_map_free(&renamed);
    wh_map_free(&owners);
    wh_map_free(&numbers);
    return named;
}

/* Declarations move to the top of their scope, so none may hide another type that is in use. */
static bool name_scope(namer *self, wh_planned_scope *out, const wh_scope *scope,
                       const wh_namespace *outer)
{
    wh_map owners = {0}, numbers = {0};
    wh_namespace taken = {&owners, &numbers, outer, .one_series = true};
    bool named = name_nodes(self, out, scope);
    for (size_t i = out->protos.count; named && i-- > 0;) {
        const wh_interface *interface = &out->protos.items[i]->original->interface;
        named = claim(self, &taken, &out->protos.items[i]->name, interface->type.name,
                      wh_node_span(&interface->node));
    }
    for (size_t i = 0; named && i < out->protos.count; i++)
        named = name_scope(self, &out->protos.items[i]->body, out->protos.items[i]->original->body,
                           &taken);
    wh_map_free(&owners);
    wh_map_free(&numbers);
    return named;
}

bool wh_write_plan_name(wh_write_plan *plan, const wh_scope *scope, const wh_write_options *options,
                        wh_diag *diag)
{
    namer self = {.diag = diag, .format = options->format, .keeps_spaces = options->keep_spaces};
    bool named =
        name_scope(&self, &plan->top, scope, &(wh_namespace){.owners = &plan->built_in_types}) &&
        !self.text.failed;
    wh_buffer_free(&self.text);
    return named;
}

/* write_plan.c - the one walk over a scope that all the writers share. */
#include "writer/write_plan.h"

#include "scene/builder.h"
#include "scene/fields.h"
#include "writer/rebase_scene.h"

/* The last version that lights as VRML97 does, and the first that has UNIT. */
enum { PLAIN_X3D_VERSION = 33 };

typedef struct {
    wh_write_plan *plan;
    wh_scene *scene;
    wh_diag *diag;
    bool x3d, keep_nodes, failed, beyond_immersive;
    wh_map protos; /* each wh_planned_proto by its original */
    wh_scene_rebase urls;
    wh_replacements replacements;
    double length_unit; /* that the target cannot state; else 1 */
    bool states_unit;   /* the target has a UNIT of length */
    uint64_t depth;
} drafter;

/* One name scope. */
typedef struct {
    wh_planned_scope *out;
    const wh_proto *proto;    /* NULL at the top */
    wh_map nodes;             /* each wh_planned_node by its original */
    wh_map first_is;          /* the first of a node's connections, by the node */
    const wh_route **next_is; /* for each connection, the next of the same node */
} scope_walk;

static wh_planned_node *plan_node(drafter *self, scope_walk *walk, const wh_node *original);
static wh_planned_proto *plan_proto(drafter *self, wh_planned_scope *into, const wh_proto *proto);

static bool check_memory(drafter *self, bool enough)
{
    if (!enough && !self->failed)
        self->failed = !wh_out_of_memory(self->diag);
    return enough;
}

static bool descend(drafter *self, const wh_node *node)
{
    /* Translation and a new order of fields may nest a little more deeply than the file did. */
    if (!self->failed && self->depth / 2 > self->scene->limits.of[WHIRL_LIMIT_DEPTH])
        self->failed =
            !wh_over_limit(self->diag, wh_node_span(node), &self->scene->limits, WHIRL_LIMIT_DEPTH);
    self->depth += !self->failed;
    return !self->failed;
}

/* ---- Values ---- */

static const char *name_in_target(const drafter *self, const wh_field *row)
{
    return self->x3d && row->x3d_name ? row->x3d_name : row->name;
}

static bool is_in_target(const drafter *self, const wh_field *row)
{
    return self->x3d || self->keep_nodes || !(row->flags & WH_FIELD_X3D);
}

static whirl_type type_in_target(const drafter *self, whirl_type type)
{
    return self->x3d || self->keep_nodes ? type : wh_nearest_vrml97_type(type);
}

/* VRML97 has no UNIT, so a Transform turns lengths into metres. NULL after a failure. */
static wh_node *scaled(drafter *self, wh_source *source, double factor)
{
    wh_editor *editor = &self->plan->downgrader.editor;
    editor->at = (wh_span){.source = source};
    wh_node *transform = wh_editor_make(editor, "Transform");
    self->failed |= !transform;
    wh_set_named_vector(transform, "scale", (wh_vec3){factor, factor, factor});
    return transform;
}

/* What an Inline holds has units of its own, so that scale is undone around it. */
static wh_planned_node *unscale_inline(drafter *self, scope_walk *walk, wh_planned_node *node)
{
    if (!node || self->length_unit == 1 || node->proto ||
        strcmp(node->node->type->name, "Inline") != 0)
        return node;
    wh_node *transform = scaled(self, node->node->source, 1 / self->length_unit);
    wh_planned_node *wrapper = transform ? plan_node(self, walk, transform) : NULL;
    wh_planned_field children = {
        .prefix = "", .name = "children", .suffix = "", .type = WHIRL_MFNODE, .has_value = true};
    if (wrapper && check_memory(self, WH_PUSH(wrapper->fields, children)))
        check_memory(self, WH_PUSH(wrapper->fields.items[wrapper->fields.count - 1].nodes, node));
    return wrapper;
}

static void plan_nodes(drafter *self, scope_walk *walk, wh_planned_nodes *out, wh_mf nodes)
{
    for (size_t i = 0; i < nodes.count && !self->failed; i++) {
        wh_planned_node *node =
            nodes.nodes[i] ? unscale_inline(self, walk, plan_node(self, walk, nodes.nodes[i]))
                           : NULL;
        if (node)
            check_memory(self, WH_PUSH(*out, node));
    }
}

/* The scale would reach the defaults of a node that is absent, so one is written to hold them. */
static void plan_default_node(drafter *self, scope_walk *walk, wh_planned_nodes *out,
                              wh_source *source, const char *type)
{
    wh_editor *editor = &self->plan->downgrader.editor;
    editor->at = (wh_span){.source = source};
    wh_node *node = wh_editor_make(editor, type);
    self->failed |= !node;
    if (node && check_memory(self, wh_express_defaults_in_unit(node, self->length_unit)))
        plan_nodes(self, walk, out, wh_elements_of(WHIRL_SFNODE, &node));
}

static void plan_value(drafter *self, scope_walk *walk, wh_planned_field *field,
                       const wh_node *node, int index)
{
    const wh_field *row = &node->type->fields[index];
    const void *value = wh_field_value(node, index);
    field->has_value = true;
    if (wh_holds_nodes(row->type)) {
        plan_nodes(self, walk, &field->nodes, wh_elements_of(row->type, value));
    } else if (type_in_target(self, row->type) != row->type) {
        check_memory(self, wh_value_for_vrml97(&field->type, &field->value, value));
    } else {
        wh_value_copy(row->type, &field->value, value);
        check_memory(self, wh_rebase_field(&self->urls, node, row, &field->value));
    }
}

static wh_planned_field *add_field(drafter *self, wh_planned_fields *fields, const wh_field *row)
{
    wh_planned_field field = {.prefix = "",
                              .name = name_in_target(self, row),
                              .suffix = "",
                              .type = row->type,
                              .access = row->access};
    if (WH_PUSH(*fields, field))
        return &fields->items[fields->count - 1];
    check_memory(self, false);
    return NULL;
}

static void declare(drafter *self, wh_planned_field *field, const wh_node *owner)
{
    whirl_type type = type_in_target(self, field->type);
    field->declared_type = wh_types[type].name;
    if (type != field->type)
        wh_warning(self->diag, wh_node_span(owner), "VRML97 has no %s; %s is written as an %s",
                   wh_types[field->type].name, field->name, field->declared_type);
    if (!self->x3d && field->access == WHIRL_EXPOSED_FIELD && owner->type->roles & WH_ROLE_SCRIPT)
        wh_warning(self->diag, wh_node_span(owner),
                   "the Script keeps its exposedField %s, which strict VRML97 browsers refuse",
                   field->name);
}

/* ---- Nodes ---- */

/* What an original's field or event is in the node that is written, perhaps with another type; -1
 * if nothing. */
static int namesake(const drafter *self, const wh_planned_node *node, int field, whirl_access use)
{
    const wh_node_type *type = node->node->type;
    const wh_field *row = &node->original->type->fields[field];
    wh_slice name = wh_slice_of(row->name);
    if (node->node != node->original)
        field = use == WHIRL_EVENT_IN    ? wh_find_event_in(type, name)
                : use == WHIRL_EVENT_OUT ? wh_find_event_out(type, name)
                                         : wh_find_field(type, name);
    return field >= 0 && is_in_target(self, &type->fields[field]) ? field : -1;
}

/* Likewise, but only with the same type. */
static int counterpart(const drafter *self, const wh_planned_node *node, int field,
                       whirl_access use)
{
    int found = namesake(self, node, field, use);
    return found >= 0 &&
                   node->node->type->fields[found].type == node->original->type->fields[field].type
               ? found
               : -1;
}

static void check_exposed(drafter *self, const wh_node *node, int field, whirl_access use)
{
    const wh_field *row = &node->type->fields[field];
    if (!self->x3d && wh_is_x3d(node) && row->flags & WH_FIELD_PLAIN_IN_VRML97 &&
        use != WHIRL_FIELD)
        wh_warning(self->diag, wh_node_span(node),
                   "%s's %s keeps its events, which strict VRML97 browsers refuse",
                   node->type->name, row->name);
}

/* Sets `links`, for each field, to the IS that takes the place of its value. Any other IS becomes
 * an entry of its own. */
static void plan_connections(drafter *self, const scope_walk *walk, wh_planned_node *node,
                             const char **links)
{
    const wh_node_type *type = node->node->type;
    for (const wh_route *is = wh_map_get(&walk->first_is, WH_KEY(node->original));
         is && !self->failed; is = walk->next_is[is - walk->proto->connections.items]) {
        const wh_field *outer = &walk->proto->interface.type.fields[is->to_field];
        int index = counterpart(self, node, is->from_field, outer->access);
        if (index < 0) {
            wh_warning(self->diag, wh_node_span(node->original),
                       "%s's %s cannot be written, so its IS is left out",
                       node->original->type->name,
                       node->original->type->fields[is->from_field].name);
            continue;
        }
        check_exposed(self, node->node, index, outer->access);
        const wh_field *row = &type->fields[index];
        bool whole = row->access != WHIRL_EXPOSED_FIELD || outer->access & WHIRL_FIELD;
        if (whole && !links[index]) {
            links[index] = outer->name;
            continue;
        }
        wh_planned_field *field = add_field(self, &node->fields, row);
        if (!field)
            return;
        field->is = outer->name;
        field->prefix = !whole && outer->access == WHIRL_EVENT_IN ? "set_" : "";
        field->suffix = !whole && outer->access == WHIRL_EVENT_OUT ? "_changed" : "";
    }
}

static bool differs(const wh_node *node, const wh_node *defaults, int field)
{
    return !wh_value_equal(node->type->fields[field].type, wh_field_value(node, field),
                           wh_field_value(defaults, field));
}

static bool needs_writing(drafter *self, const wh_node *node, int field)
{
    const wh_field *row = &node->type->fields[field];
    const wh_proto *proto = wh_proto_of(node);
    const wh_node_type *type = node->type->base ? node->type->base : node->type;
    const wh_node *defaults =
        proto ? proto->interface.defaults : wh_scene_defaults(self->scene, type, self->x3d);
    wh_given_field given = {node, field};
    if (!(row->access & WHIRL_FIELD) || !check_memory(self, defaults))
        return false;
    /* In a world with no Viewpoint, writing NavigationInfo's type decides the opening view. */
    if (row->flags & WH_FIELD_CHOICE && wh_is_chosen(self->scene, node, field))
        return true;
    /* Left out, a length would be read as metres. */
    if (row->flags & WH_FIELD_LENGTH && self->states_unit)
        return true;
    if (!differs(node, defaults, field))
        return proto && wh_map_get(&proto->given, WH_KEY(given));
    if (is_in_target(self, row))
        return true;
    defaults = proto ? defaults : wh_scene_defaults(self->scene, type, true);
    if (check_memory(self, defaults) && differs(node, defaults, field))
        wh_warning(self->diag, wh_node_span(node), "%s has no %s in VRML97; it is left out",
                   type->name, row->name);
    return false;
}

/* Plain values come first, then nodes, and a Script's code last. */
static int rank_of(const wh_node_type *type, int field)
{
    const wh_field *row = &type->fields[field];
    return type->roles & WH_ROLE_SCRIPT && row->flags & WH_FIELD_URL ? 2
                                                                     : wh_holds_nodes(row->type);
}

static void plan_field(drafter *self, scope_walk *walk, wh_planned_node *out, int index,
                       const char *is)
{
    const wh_node *node = out->node;
    const wh_field *row = &node->type->fields[index];
    bool declared = node->type->base && index >= node->type->base->field_count;
    bool valued = !is && (declared ? row->access & WHIRL_FIELD : needs_writing(self, node, index));
    bool lacks_style = self->length_unit != 1 && !valued && row->accepts == WH_ROLE_FONT_STYLE;
    wh_planned_field *field =
        declared || valued || is || lacks_style ? add_field(self, &out->fields, row) : NULL;
    if (!field)
        return;
    field->is = is;
    field->is_code = rank_of(node->type, index) == 2;
    if (declared)
        declare(self, field, node);
    if (valued)
        plan_value(self, walk, field, node, index);
    if (lacks_style && is) {
        wh_warning(self->diag, wh_node_span(node),
                   "VRML97 has no UNIT, so this text changes size wherever %s is NULL", is);
    } else if (lacks_style) {
        field->has_value = true;
        plan_default_node(self, walk, &field->nodes, node->source, "FontStyle");
    }
}

static void plan_fields(drafter *self, scope_walk *walk, wh_planned_node *node)
{
    const wh_node_type *type = node->node->type;
    const char **links = calloc((size_t)type->field_count, sizeof *links);
    if (!links) {
        check_memory(self, false);
        return;
    }
    plan_connections(self, walk, node, links);
    size_t extra_links = node->fields.count;
    for (int rank = 0; rank <= 2; rank++) {
        for (int i = 0; i < type->field_count && !self->failed; i++) {
            if (rank_of(type, i) == rank)
                plan_field(self, walk, node, i, links[i]);
        }
    }
    /* A Script's field must be declared before an IS names one side of it. */
    for (size_t i = 0; type->base && i < extra_links; i++) {
        wh_planned_field first = node->fields.items[0];
        memmove(node->fields.items, node->fields.items + 1,
                (node->fields.count - 1) * sizeof first);
        node->fields.items[node->fields.count - 1] = first;
    }
    free(links);
}

static const wh_node *replaced(const wh_map *replacements, const wh_node *node)
{
    const wh_node *other = wh_map_get(replacements, WH_KEY(node));
    return other ? other : node;
}

static wh_planned_node *plan_node(drafter *self, scope_walk *walk, const wh_node *original)
{
    if (!self->x3d && !self->keep_nodes)
        original = wh_first_of_several(original, self->diag);
    original = replaced(&self->replacements.same_nodes, original);
    wh_planned_node *out = original ? wh_map_get(&walk->nodes, WH_KEY(original)) : NULL;
    if (out) {
        out->needs_name = true;
        return out;
    }
    const wh_node *node = replaced(&self->replacements.stand_ins, original);
    node = node && !self->keep_nodes ? wh_downgrade(&self->plan->downgrader, node) : node;
    self->failed |= self->plan->downgrader.editor.failed;
    if (!node || !descend(self, node))
        return NULL;
    out = calloc(1, sizeof *out);
    if (!out || !WH_PUSH(walk->out->all, out)) {
        check_memory(self, false);
        free(out);
        return NULL;
    }
    *out = (wh_planned_node){.original = original, .node = node};
    check_memory(self, wh_map_set(&walk->nodes, WH_KEY(original), out));
    if (wh_proto_of(node))
        out->proto = plan_proto(self, &self->plan->top, wh_proto_of(node));
    else
        check_memory(self,
                     wh_map_set(&self->plan->built_in_types, wh_slice_of(node->type->name), out));
    self->beyond_immersive |= node->type->x3d_only;
    plan_fields(self, walk, out);
    self->depth--;
    return out;
}

/* ---- Scopes ---- */

static void plan_route(drafter *self, scope_walk *walk, const wh_route *route)
{
    const wh_node *ends[2] = {route->from, route->to};
    const int fields[2] = {route->from_field, route->to_field};
    wh_planned_route out;
    int written[2];
    whirl_type given = route->from->type->fields[route->from_field].type, types[2];
    for (int i = 0; i < 2; i++) {
        out.nodes[i] = wh_map_get(&walk->nodes, WH_KEY(ends[i]));
        written[i] = out.nodes[i] ? namesake(self, out.nodes[i], fields[i],
                                             i ? WHIRL_EVENT_IN : WHIRL_EVENT_OUT)
                                  : -1;
        types[i] = written[i] >= 0 ? out.nodes[i]->node->type->fields[written[i]].type : given;
    }
    for (int i = 0; i < 2; i++) {
        int field = written[i];
        if (field < 0 || (types[i] != given && types[0] != types[1])) {
            wh_warning(self->diag, wh_node_span(ends[i]),
                       "%s.%s cannot be written, so its ROUTE is left out", wh_node_label(ends[i]),
                       ends[i]->type->fields[fields[i]].name);
            return;
        }
        check_exposed(self, out.nodes[i]->node, field, WHIRL_EXPOSED_FIELD);
        out.fields[i] = name_in_target(self, &out.nodes[i]->node->type->fields[field]);
    }
    out.nodes[0]->needs_name = out.nodes[1]->needs_name = true;
    check_memory(self, WH_PUSH(walk->out->routes, out));
}

static void plan_protos(drafter *self, wh_planned_scope *into, const wh_scope *scope)
{
    for (size_t i = 0; i < scope->protos.count && !self->failed; i++)
        plan_proto(self, into, scope->protos.items[i]);
}

static void plan_content(drafter *self, scope_walk *walk, const wh_scope *scope, wh_mf roots)
{
    plan_nodes(self, walk, &walk->out->roots, roots);
    for (size_t i = 0; i < scope->routes.count && !self->failed; i++)
        plan_route(self, walk, &scope->routes.items[i]);
}

/* Chains each node's connections in their order, and finds the fields that end up as URLs. */
static void index_connections(drafter *self, scope_walk *walk)
{
    const wh_route_list *connections = &walk->proto->connections;
    walk->next_is = calloc(connections->count + 1, sizeof *walk->next_is);
    for (size_t i = connections->count;
         check_memory(self, walk->next_is) && !self->failed && i-- > 0;) {
        wh_route *is = &connections->items[i];
        const wh_field *outer = &walk->proto->interface.type.fields[is->to_field];
        walk->next_is[i] = wh_map_get(&walk->first_is, WH_KEY(is->from));
        check_memory(self, wh_map_set(&walk->first_is, WH_KEY(is->from), is));
        check_memory(self, wh_note_connection(&self->urls.url_uses, is, outer));
    }
}

/* A PROTO that is declared inside a default value must be written before that value. */
static void hoist_if_used(drafter *self, wh_planned_scope *body, wh_planned_scope *into)
{
    bool used = false;
    for (size_t i = 0; i < body->all.count && !used; i++) {
        for (size_t j = 0; body->all.items[i]->proto && j < body->protos.count; j++)
            used |= body->all.items[i]->proto == body->protos.items[j];
    }
    for (size_t i = 0; used && i < body->protos.count; i++)
        check_memory(self, WH_PUSH(into->protos, body->protos.items[i]));
    body->protos.count = used ? 0 : body->protos.count;
}

static void plan_declaration(drafter *self, wh_planned_scope *into, wh_planned_proto *out)
{
    const wh_proto *proto = out->original;
    const wh_interface *interface = &proto->interface;
    scope_walk walk = {.out = &out->body, .proto = proto};
    if (proto->external) {
        wh_value_copy(WHIRL_MFSTRING, &out->urls, &proto->urls);
        check_memory(self, wh_rebase_url_list(&self->urls, &interface->node, &out->urls));
    } else {
        plan_protos(self, &out->body, proto->body);
        index_connections(self, &walk);
    }
    for (int i = interface->first_declared; i < interface->type.field_count && !self->failed; i++) {
        wh_planned_field *field = add_field(self, &out->fields, &interface->type.fields[i]);
        if (field)
            declare(self, field, &interface->node);
        if (field && !proto->external && field->access & WHIRL_FIELD)
            plan_value(self, &walk, field, interface->defaults, i);
    }
    hoist_if_used(self, &out->body, into);
    if (!proto->external)
        plan_content(self, &walk, proto->body, proto->body->roots);
    wh_map_free(&walk.nodes);
    wh_map_free(&walk.first_is);
    free(walk.next_is);
}

static bool declares(const wh_planned_proto *proto, const char *name)
{
    for (size_t i = 0; i < proto->fields.count; i++)
        if (strcmp(proto->fields.items[i].name, name) == 0)
            return true;
    return false;
}

/* The PROTO gains the fields that only its EXTERNPROTO declares. They do nothing, but values and
 * ROUTEs name them. */
static wh_planned_proto *plan_implementation(drafter *self, const wh_proto *external,
                                             const wh_proto *implementation)
{
    wh_planned_proto *out = plan_proto(self, &self->plan->top, implementation);
    const wh_interface *interface = &external->interface;
    for (int i = interface->first_declared; out && i < interface->type.field_count; i++) {
        const wh_field *row = &interface->type.fields[i];
        if (wh_proto_counterpart(row, &implementation->interface.type) >= 0 ||
            declares(out, row->name))
            continue;
        wh_planned_field *field = add_field(self, &out->fields, row);
        if (!field)
            break;
        declare(self, field, &interface->node);
        if (!implementation->external && field->access & WHIRL_FIELD)
            plan_value(self, &(scope_walk){0}, field, interface->defaults, i);
    }
    check_memory(self, wh_map_set(&self->protos, WH_KEY(external), out));
    return out;
}

/* One that is first met in an instance, as a stand-in is, goes to the top of the file. */
static wh_planned_proto *plan_proto(drafter *self, wh_planned_scope *into, const wh_proto *proto)
{
    wh_planned_proto *out = wh_map_get(&self->protos, WH_KEY(proto));
    const wh_proto *implementation = wh_map_get(&self->replacements.implementations, WH_KEY(proto));
    if (!out && implementation)
        return plan_implementation(self, proto, implementation);
    if (out || !descend(self, &proto->interface.node))
        return out;
    out = calloc(1, sizeof *out);
    if (!out || !WH_PUSH(self->plan->all_protos, out)) {
        check_memory(self, false);
        free(out);
        return NULL;
    }
    out->original = proto;
    if (check_memory(self, wh_map_set(&self->protos, WH_KEY(proto), out)))
        plan_declaration(self, into, out);
    check_memory(self, WH_PUSH(into->protos, out));
    self->depth--;
    return out;
}

static void plan_statement(drafter *self, const wh_scope *scope, const wh_statement *statement)
{
    wh_planned_statement out = {.kind = statement->kind};
    for (int i = 0; i < 4; i++)
        out.words[i] = wh_chars(statement->words[i]);
    if (out.kind == WH_STATEMENT_PROFILE) {
        self->plan->profile = out.words[0];
    } else if (out.kind >= WH_STATEMENT_EXPORT && !self->x3d) {
        wh_warning(self->diag, (wh_span){.source = scope->source, .line = statement->line},
                   "VRML97 has no IMPORT or EXPORT; this statement is left out");
    } else if (out.kind >= WH_STATEMENT_EXPORT) {
        check_memory(self, WH_PUSH(self->plan->top.statements, out));
    } else if (out.kind != WH_STATEMENT_UNIT ||
               !wh_slice_like(wh_slice_of(out.words[0]), "angle")) {
        /* Angles were turned into radians as they were read. */
        check_memory(self, WH_PUSH(self->plan->head, out));
    }
}

static void plan_statements(drafter *self, const wh_scope *scope)
{
    static const wh_statement_kind order[] = {
        WH_STATEMENT_PROFILE, WH_STATEMENT_COMPONENT, WH_STATEMENT_UNIT, WH_STATEMENT_META,
        WH_STATEMENT_IMPORT,  WH_STATEMENT_EXPORT,    WH_STATEMENT_ROUTE};
    self->plan->profile = self->beyond_immersive ? "Full" : "Immersive";
    for (size_t kind = 0; kind < WH_COUNT(order); kind++) {
        for (size_t i = 0; i < scope->statements.count; i++) {
            if (scope->statements.items[i].kind == order[kind])
                plan_statement(self, scope, &scope->statements.items[i]);
        }
    }
}

/* VRML97 scales a NavigationInfo's lengths as it does the bound Viewpoint. */
static void plan_user_size(drafter *self, scope_walk *walk, wh_source *source)
{
    const wh_map *types = &self->plan->built_in_types;
    const wh_planned_node *info = wh_map_get(types, wh_slice_of("NavigationInfo"));
    bool has_viewpoint = wh_map_get(types, wh_slice_of("Viewpoint")) != NULL;
    const wh_planned_node *part = wh_map_get(types, wh_slice_of("Inline"));
    if (has_viewpoint && part)
        wh_warning(self->diag, wh_node_span(part->node),
                   "VRML97 has no UNIT, so while a Viewpoint of an Inline is bound, this file's "
                   "NavigationInfo has the wrong avatarSize, speed and visibilityLimit");
    if (has_viewpoint && !info)
        plan_default_node(self, walk, &walk->out->roots, source, "NavigationInfo");
    else if (info && !has_viewpoint)
        wh_warning(self->diag, wh_node_span(info->node),
                   "VRML97 has no UNIT, so this NavigationInfo's lengths are read as metres; a "
                   "Viewpoint in the file would keep them");
}

bool wh_write_plan_make(wh_write_plan *plan, wh_scene *scene, const wh_scope *scope,
                        const wh_write_options *options)
{
    drafter self = {.plan = plan,
                    .scene = scene,
                    .diag = scene->diag,
                    .x3d = options->format != WH_FORMAT_VRML97,
                    .keep_nodes = options->keep_nodes,
                    .urls = {.url_rebase.destination = options->path,
                             .diag = scene->diag,
                             .x3d = options->format != WH_FORMAT_VRML97}};
    if (options->replacements)
        self.replacements = *options->replacements;
    int version = scope->source->x3d_version;
    *plan = (wh_write_plan){
        .x3d_version = version ? version : PLAIN_X3D_VERSION,
        .downgrader = {.editor = {.scene = scene, .flags = WH_NODE_TEMPLATE}, .x3d = self.x3d}};
    scope_walk walk = {.out = &plan->top};
    self.states_unit = self.x3d && scope->length_unit != 1;
    self.length_unit = self.x3d ? 1 : scope->length_unit;
    wh_node *root = self.length_unit != 1 ? scaled(&self, scope->source, self.length_unit) : NULL;
    wh_set_named(root, "children", WHIRL_MFNODE, &scope->roots);
    plan_protos(&self, &plan->top, scope);
    plan_content(&self, &walk, scope, root ? wh_elements_of(WHIRL_SFNODE, &root) : scope->roots);
    if (root)
        plan_user_size(&self, &walk, scope->source);
    plan_statements(&self, scope);
    if (!self.failed)
        check_memory(&self, wh_write_plan_name(plan, scope, options, self.diag));
    if (!self.failed && !options->fragment)
        check_memory(&self, wh_write_plan_copies(plan, scope, options->format, self.diag));
    plan->named_files = self.urls.named_files.entries.count;
    wh_map_free(&walk.nodes);
    wh_map_free(&self.protos);
    wh_scene_rebase_free(&self.urls);
    return !self.failed;
}

static void free_fields(wh_planned_fields *fields)
{
    for (size_t i = 0; i < fields->count; i++) {
        wh_value_release(fields->items[i].type, &fields->items[i].value);
        WH_LIST_FREE(fields->items[i].nodes);
    }
    WH_LIST_FREE(*fields);
}

static void free_scope(wh_planned_scope *scope)
{
    for (size_t i = 0; i < scope->all.count; i++) {
        free_fields(&scope->all.items[i]->fields);
        wh_value_release(WHIRL_SFSTRING, &scope->all.items[i]->name);
        free(scope->all.items[i]);
    }
    WH_LIST_FREE(scope->all);
    WH_LIST_FREE(scope->roots);
    WH_LIST_FREE(scope->protos);
    WH_LIST_FREE(scope->routes);
    WH_LIST_FREE(scope->statements);
}

void wh_write_plan_free(wh_write_plan *plan)
{
    for (size_t i = 0; i < plan->all_protos.count; i++) {
        wh_planned_proto *proto = plan->all_protos.items[i];
        free_fields(&proto->fields);
        free_scope(&proto->body);
        wh_value_release(WHIRL_SFSTRING, &proto->name);
        wh_value_release(WHIRL_MFSTRING, &proto->urls);
        free(proto);
    }
    free_scope(&plan->top);
    WH_LIST_FREE(plan->all_protos);
    WH_LIST_FREE(plan->head);
    wh_map_free(&plan->built_in_types);
    wh_downgrader_free(&plan->downgrader);
}

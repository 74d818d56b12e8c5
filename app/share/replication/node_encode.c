/* node_encode.c - see node_encode.h. */
#include "share/replication/node_encode.h"

#include "io/url.h"
#include "runtime/roles/group.h"
#include "runtime/roles/inline.h"
#include "scene/proto.h"
#include "share/replication/state.h"

void wh_url_from_world(wh_buffer *out, const char *world, const char *url)
{
    size_t common = wh_path_shared(world, url);
    bool is_within = !strchr(world + common, '/');
    bool stands_alone =
        wh_url_is_remote(url) ? !is_within || common == 0 : url[0] == '/' && common == 0;
    wh_buffer_add_text(out, stands_alone ? url : wh_path_climb(out, world, url));
}

void wh_changes_withhold(wh_changes *changes, size_t start)
{
    changes->bytes.failed |=
        !WH_PUSH(changes->withheld, start) || !WH_PUSH(changes->withheld, changes->bytes.length);
}

void wh_put_changes(wh_buffer *out, const wh_changes *changes, bool all)
{
    const char *bytes = wh_buffer_text(&changes->bytes);
    size_t from = 0;
    out->failed |= changes->bytes.failed;
    for (size_t i = 0; !all && i + 1 < changes->withheld.count; i += 2) {
        wh_buffer_add(out, bytes + from, changes->withheld.items[i] - from);
        from = changes->withheld.items[i + 1];
    }
    wh_buffer_add(out, bytes + from, changes->bytes.length - from);
}

void wh_changes_free(wh_changes *changes)
{
    wh_buffer_free(&changes->bytes);
    WH_LIST_FREE(changes->withheld);
}

static void begin(const wh_node_ids *node_ids, wh_change change, const wh_node *node,
                  wh_buffer *out)
{
    wh_put_byte(out, change);
    wh_put_count(out, wh_node_ids_id_of(node_ids, node));
}

static void put_source(const wh_node_ids *node_ids, const wh_source *source, wh_buffer *out)
{
    wh_buffer way = {0};
    wh_url_from_world(&way, wh_world_origin_of(node_ids->world).url,
                      source->url ? source->url : "");
    wh_put_text(out, wh_buffer_text(&way));
    wh_put_byte(out, (unsigned)source->x3d_version);
    out->failed |= way.failed;
    wh_buffer_free(&way);
}

static void put_declaration(const wh_node_ids *node_ids, const wh_node *node, wh_buffer *out)
{
    const wh_interface *interface = (const wh_interface *)node;
    const wh_node_type *type = &interface->type;
    begin(node_ids, WH_DECLARE, node, out);
    wh_put_byte(out, (type->roles & WH_ROLE_INSTANCE) != 0);
    wh_put_text(out, type->name ? type->name : "");
    wh_put_count(out, (uint32_t)(type->field_count - interface->first_declared));
    for (int i = interface->first_declared; i < type->field_count; i++) {
        wh_put_byte(out, type->fields[i].access);
        wh_put_byte(out, type->fields[i].type);
        wh_put_text(out, type->fields[i].name);
    }
}

static void put_creation(const wh_node_ids *node_ids, const wh_node *node, wh_buffer *out)
{
    begin(node_ids, WH_CREATE, node, out);
    wh_put_count(out, wh_node_ids_id_of(node_ids, node->type->declaration));
    /* An empty name announces a type of Amendment 1, whose own name X3D may have too. */
    if (node->type->amendment)
        wh_put_text(out, "");
    if (!node->type->declaration)
        wh_put_text(out, node->type->name);
    wh_put_text(out, wh_chars(node->name));
    wh_put_byte(out, (node->flags & WH_NODE_IN_BODY) != 0);
    wh_put_count(out, node->line);
}

void wh_node_encode_part(const wh_node_ids *node_ids, const wh_node *node, int part, wh_buffer *out)
{
    whirl_type type = wh_part_type(node, part);
    const wh_node_record *record = wh_node_ids_find_record(node_ids, node);
    wh_value value = {.integer = 0};
    if (!wh_is_holder_part(node, part))
        wh_part_read(node, part, &value);
    else if (record && wh_to_sensor(node)->is_active)
        value.integer = record->person;
    wh_put_count(out, wh_node_ids_id_of(node_ids, node));
    wh_put_count(out, (uint32_t)part);
    wh_put_byte(out, type);
    wh_put_value(out, type, &value, &node_ids->naming);
    wh_value_release(type, &value);
}

/* A joiner knows the defaults of built-in types only. */
static void put_values(const wh_node_ids *node_ids, const wh_node *node, wh_buffer *out)
{
    wh_scene *scene = wh_world_scene(node_ids->world);
    const wh_node *defaults =
        node->type->declaration ? NULL : wh_scene_defaults(scene, node->type, wh_is_x3d(node));
    for (int i = 0; i < node->type->field_count; i++) {
        const wh_field *row = &node->type->fields[i];
        const void *value = wh_field_value(node, i);
        bool is_default = defaults &&
                          wh_value_equal(row->type, value, wh_field_value(defaults, i)) &&
                          !(row->flags & WH_FIELD_CHOICE && wh_is_chosen(scene, node, i));
        if (!(row->access & WHIRL_FIELD) || is_default)
            continue;
        begin(node_ids, WH_INITIAL, node, out);
        wh_put_count(out, (uint32_t)i);
        wh_put_byte(out, row->type);
        wh_put_value(out, row->type, value, &node_ids->naming);
    }
}

static size_t count_links(const wh_node *node)
{
    size_t count = 0;
    for (const wh_event_source *sender = node->event_sources; sender; sender = sender->next)
        for (uint32_t i = 0; i < sender->count; i++)
            count += sender->links[i].to != NULL;
    return count;
}

void wh_node_encode_links(const wh_node_ids *node_ids, const wh_node *node, wh_buffer *out)
{
    begin(node_ids, WH_LINKS, node, out);
    wh_put_count(out, count_links(node));
    for (const wh_event_source *sender = node->event_sources; sender; sender = sender->next) {
        for (uint32_t i = 0; i < sender->count; i++) {
            if (!sender->links[i].to)
                continue;
            wh_put_count(out, (uint32_t)sender->field);
            wh_put_byte(out, sender->inward);
            wh_put_byte(out, sender->links[i].kind);
            wh_put_count(out, wh_node_ids_id_of(node_ids, sender->links[i].to));
            wh_put_count(out, (uint32_t)sender->links[i].field);
        }
    }
}

void wh_node_encode_content(const wh_node_ids *node_ids, const wh_node *node, wh_buffer *out)
{
    wh_mf roots = wh_children_of(node);
    begin(node_ids, WH_CONTENT, node, out);
    wh_put_double(out, node->type->inline_content->scale(node));
    wh_put_value(out, WHIRL_MFNODE, &roots, &node_ids->naming);
}

static void put_contents(const wh_node_ids *node_ids, const wh_node *node, wh_changes *changes)
{
    wh_buffer *out = &changes->bytes;
    size_t start = out->length;
    bool is_withheld = wh_node_ids_is_withheld(node_ids, node);
    put_values(node_ids, node, out);
    if (node->type->roles & WH_ROLE_INSTANCE) {
        const wh_instance *instance = (const wh_instance *)node;
        size_t body = out->length;
        begin(node_ids, WH_BODY, node, out);
        wh_put_value(out, WHIRL_MFNODE, &instance->body, &node_ids->naming);
        wh_put_count(out, wh_node_ids_id_of(node_ids, instance->actor));
        if (!is_withheld && instance->body.count > 0 &&
            wh_node_ids_is_withheld(node_ids, instance->body.nodes[0]))
            wh_changes_withhold(changes, body);
    }
    if (count_links(node) > 0)
        wh_node_encode_links(node_ids, node, out);
    if (is_withheld)
        wh_changes_withhold(changes, start);
}

void wh_node_encode_from(const wh_node_ids *node_ids, size_t first, wh_changes *changes)
{
    wh_buffer *out = &changes->bytes;
    const wh_scene *scene = wh_world_scene(node_ids->world);
    const wh_node *previous = NULL;
    for (size_t i = first; i < node_ids->ids.count; i++) {
        const wh_node *node = wh_node_of(scene, node_ids->ids.items[i].node);
        size_t start = out->length;
        bool is_withheld = wh_node_ids_is_withheld(node_ids, node);
        if (!previous || is_withheld != wh_node_ids_is_withheld(node_ids, previous) ||
            node->source != previous->source || node->home != previous->home) {
            wh_put_byte(out, WH_SOURCE);
            put_source(node_ids, node->source, out);
            put_source(node_ids, node->home, out);
        }
        previous = node;
        if (node->type->roles & WH_ROLE_DECLARATION)
            put_declaration(node_ids, node, out);
        else
            put_creation(node_ids, node, out);
        if (is_withheld)
            wh_changes_withhold(changes, start);
    }
    for (size_t i = first; i < node_ids->ids.count; i++) {
        const wh_node *node = wh_node_of(scene, node_ids->ids.items[i].node);
        if (!(node->type->roles & WH_ROLE_DECLARATION))
            put_contents(node_ids, node, changes);
    }
}

/* node_ids.c - see node_ids.h. */
#include "share/replication/node_ids.h"

#include "runtime/cartoon/overlay.h"
#include "runtime/roles/group.h"
#include "share/files/manifest.h"
#include "share/replication/identity.h"
#include "share/replication/state.h"
#include "share/sensing/view_sensing.h"

/* The world's hold on an id table; a service lasts as long as its world, and an id table may not.
 */
struct wh_node_ids_anchor {
    wh_node_ids *node_ids;
};

static void *create_anchor(wh_world *world)
{
    (void)world;
    return calloc(1, sizeof(struct wh_node_ids_anchor));
}

static void keep_numbered(void *state, wh_scene *scene)
{
    const wh_node_ids *node_ids = ((struct wh_node_ids_anchor *)state)->node_ids;
    for (size_t i = 0; node_ids && wh_world_is_replica(node_ids->world) && i < node_ids->ids.count;
         i++)
        wh_keep(scene, wh_node_of(scene, node_ids->ids.items[i].node));
}

static void before_events(void *state, wh_world *world)
{
    (void)world;
    const wh_node_ids *node_ids = ((struct wh_node_ids_anchor *)state)->node_ids;
    if (node_ids)
        node_ids->before_events(node_ids->interceptor.user);
}

static uint32_t name_node(const void *node_ids, const wh_node *node)
{
    return wh_node_ids_id_of(node_ids, node);
}

/* Declarations have ids, but are no field's value. */
static wh_node *named_node(const void *node_ids, uint32_t id)
{
    wh_node *node = wh_node_ids_node_of(node_ids, id);
    return node && !(node->type->roles & WH_ROLE_DECLARATION) ? node : NULL;
}

bool wh_node_ids_open(wh_node_ids *node_ids, wh_world *world)
{
    static const wh_service_kind kind = {.create = create_anchor,
                                         .destroy = free,
                                         .trace = keep_numbered,
                                         .before_events = before_events};
    node_ids->world = world;
    node_ids->naming = (wh_naming){name_node, named_node, node_ids};
    node_ids->anchor = wh_world_service(world, &kind);
    if (!node_ids->anchor)
        return false;
    node_ids->anchor->node_ids = node_ids;
    wh_world_intercept(world, &node_ids->interceptor);
    return true;
}

void wh_part_state_drop_host_value(wh_part_state *part_state)
{
    if (part_state->host_value)
        wh_value_release(part_state->type, part_state->host_value);
    free(part_state->host_value);
    part_state->host_value = NULL;
    part_state->predicted = false;
}

static void free_part_state(wh_part_state *part_state)
{
    wh_part_state_drop_host_value(part_state);
    wh_sample_buffer_free(&part_state->buffer);
    free(part_state);
}

static void clear_record(wh_node_record *record)
{
    for (wh_part_state *part_state = record->part_states, *next; part_state; part_state = next) {
        next = part_state->next;
        part_state->orphaned = true;
        if (!part_state->busy)
            free_part_state(part_state);
    }
    *record = (wh_node_record){0};
}

void wh_node_ids_close(wh_node_ids *node_ids)
{
    if (!node_ids->anchor)
        return;
    node_ids->anchor->node_ids = NULL;
    wh_world_intercept(node_ids->world, NULL);
    for (size_t i = 0; i < node_ids->records.count; i++)
        clear_record(&node_ids->records.items[i]);
    for (size_t i = 0; i < node_ids->busy.count; i++)
        free_part_state(node_ids->busy.items[i]);
    WH_LIST_FREE(node_ids->records);
    WH_LIST_FREE(node_ids->ids);
    WH_LIST_FREE(node_ids->withheld);
    WH_LIST_FREE(node_ids->busy);
}

static void skip_withheld(wh_node_ids *node_ids, size_t *bound)
{
    const wh_indices *withheld = &node_ids->withheld;
    if (node_ids->was_sent && *bound < withheld->count &&
        withheld->items[*bound] == node_ids->last_id + 1) {
        node_ids->last_id = withheld->items[*bound + 1] - 1;
        *bound += 2;
    }
}

static void note_if_withheld(wh_node_ids *node_ids, uint32_t id, bool is_withheld)
{
    if (node_ids->withholds && is_withheld != (node_ids->withheld.count % 2 == 1) &&
        !WH_PUSH(node_ids->withheld, id))
        wh_out_of_memory(wh_world_diag(node_ids->world));
}

void wh_node_ids_enter(wh_node_ids *node_ids)
{
    const wh_scene *scene = wh_world_scene(node_ids->world);
    wh_buffer types = {0};
    size_t bound = 0;
    if (wh_world_frame(node_ids->world) > 0)
        return;
    for (size_t i = 0; i < scene->slots.count; i++) {
        const wh_node *node = scene->slots.items[i].node;
        if (!node || node->flags & WH_NODE_TEMPLATE)
            continue;
        skip_withheld(node_ids, &bound);
        wh_node_ids_number(node_ids, node, node_ids->last_id + 1);
        bool is_withheld = wh_node_ids_is_withheld(node_ids, node);
        note_if_withheld(node_ids, node_ids->last_id, is_withheld);
        if (!is_withheld)
            wh_buffer_add_text(&types, node->type->name);
    }
    skip_withheld(node_ids, &bound);
    note_if_withheld(node_ids, node_ids->last_id + 1, false);
    node_ids->last_loaded_id = node_ids->last_id;
    if (types.failed)
        wh_out_of_memory(wh_world_diag(node_ids->world));
    memcpy(node_ids->sent_identity, wh_hash_of(wh_buffer_slice(&types)).bytes, WH_IDENTITY_BYTES);
    wh_buffer_free(&types);
    /* Files that were sent have been checked by their hashes. */
    if (!node_ids->was_sent)
        wh_world_identity(node_ids->world, node_ids->identity);
}

bool wh_node_ids_is_withheld(const wh_node_ids *node_ids, const wh_node *node)
{
    const wh_node_record *record =
        node && node_ids->withholds ? wh_node_ids_find_record(node_ids, node) : NULL;
    return record && record->withheld;
}

const wh_node_record *wh_node_ids_find_record(const wh_node_ids *node_ids, const wh_node *node)
{
    const wh_node_record *record =
        node->slot < node_ids->records.count ? &node_ids->records.items[node->slot] : NULL;
    return record && record->node == wh_handle_of(wh_world_scene(node_ids->world), node) ? record
                                                                                         : NULL;
}

wh_node_record *wh_node_ids_record(wh_node_ids *node_ids, const wh_node *node)
{
    if (!WH_EXTEND(node_ids->records, (size_t)node->slot + 1)) {
        wh_out_of_memory(wh_world_diag(node_ids->world));
        return NULL;
    }
    wh_node_record *record = &node_ids->records.items[node->slot];
    if (!wh_node_ids_find_record(node_ids, node)) {
        clear_record(record);
        record->node = wh_handle_of(wh_world_scene(node_ids->world), node);
    }
    return record;
}

wh_part_state *wh_node_ids_part_state(const wh_node_ids *node_ids, const wh_node *node, int field)
{
    const wh_node_record *record = wh_node_ids_find_record(node_ids, node);
    wh_part_state *part_state = record ? record->part_states : NULL;
    while (part_state && part_state->field != field)
        part_state = part_state->next;
    return part_state;
}

wh_part_state *wh_node_ids_busy_part_state(wh_node_ids *node_ids, const wh_node *node, int field)
{
    wh_part_state *part_state = wh_node_ids_part_state(node_ids, node, field);
    wh_node_record *record = part_state ? NULL : wh_node_ids_record(node_ids, node);
    if (record && (part_state = malloc(sizeof *part_state))) {
        *part_state = (wh_part_state){.next = record->part_states,
                                      .node = record->node,
                                      .field = field,
                                      .written_at = -INFINITY,
                                      .sent_at = -INFINITY};
        record->part_states = part_state;
    }
    if (part_state &&
        (part_state->busy || (part_state->busy = WH_PUSH(node_ids->busy, part_state))))
        return part_state;
    wh_out_of_memory(wh_world_diag(node_ids->world));
    return NULL;
}

bool wh_node_ids_number(wh_node_ids *node_ids, const wh_node *node, uint32_t id)
{
    wh_node_record *record = wh_node_ids_record(node_ids, node);
    if (!record || !WH_PUSH(node_ids->ids, (wh_numbered){id, record->node}))
        return wh_out_of_memory(wh_world_diag(node_ids->world));
    record->id = node_ids->last_id = id;
    record->withheld =
        node_ids->withholds && (node_ids->withholds(node_ids->interceptor.user, node) ||
                                wh_node_ids_is_withheld(node_ids, node->type->declaration));
    return true;
}

uint32_t wh_node_ids_id_of(const wh_node_ids *node_ids, const wh_node *node)
{
    const wh_node_record *record = node ? wh_node_ids_find_record(node_ids, node) : NULL;
    return record ? record->id : 0;
}

static int compare_ids(const void *id, const void *entry)
{
    uint32_t a = *(const uint32_t *)id, b = ((const wh_numbered *)entry)->id;
    return (a > b) - (a < b);
}

static wh_numbered *entry_of(const wh_node_ids *node_ids, uint32_t id)
{
    return node_ids->ids.count == 0 ? NULL
                                    : bsearch(&id, node_ids->ids.items, node_ids->ids.count,
                                              sizeof(wh_numbered), compare_ids);
}

wh_node *wh_node_ids_node_of(const wh_node_ids *node_ids, uint32_t id)
{
    const wh_numbered *entry = entry_of(node_ids, id);
    return entry ? wh_node_of(wh_world_scene(node_ids->world), entry->node) : NULL;
}

void wh_node_ids_forget(wh_node_ids *node_ids, uint32_t id)
{
    wh_numbered *entry = entry_of(node_ids, id);
    if (!entry || !entry->node)
        return;
    wh_node_record *record = &node_ids->records.items[(uint32_t)entry->node];
    if (record->node == entry->node)
        clear_record(record);
    entry->node = 0;
}

void wh_node_ids_compact(wh_node_ids *node_ids)
{
    size_t kept = 0;
    for (size_t i = 0; i < node_ids->ids.count; i++)
        if (node_ids->ids.items[i].node)
            node_ids->ids.items[kept++] = node_ids->ids.items[i];
    node_ids->ids.count = kept;
}

void wh_node_ids_each_busy(wh_node_ids *node_ids,
                           bool (*visit)(void *user, wh_node *node, wh_part_state *part_state),
                           void *user)
{
    size_t kept = 0;
    for (size_t i = 0; i < node_ids->busy.count; i++) {
        wh_part_state *part_state = node_ids->busy.items[i];
        wh_node *node = part_state->orphaned
                            ? NULL
                            : wh_node_of(wh_world_scene(node_ids->world), part_state->node);
        part_state->busy = node && visit(user, node, part_state);
        if (part_state->busy)
            node_ids->busy.items[kept++] = part_state;
        else if (part_state->orphaned)
            free_part_state(part_state);
    }
    node_ids->busy.count = kept;
}

/* A Script's outputs are the doing of whoever sent it an event in this frame. */
static wh_cause cause_at_script(wh_node_record *record, const wh_world *world, whirl_access access)
{
    wh_cause cause = wh_world_cause(world);
    if (cause.person != WH_NOBODY && wh_world_frame(world) > 0 && access & WHIRL_EVENT_IN) {
        bool by_presence = cause.kind == WH_BY_VIEW || cause.kind == WH_BY_PRESENCE;
        /* Where one person stands does not take another's click away. */
        if (!by_presence || record->by_presence || record->prompted_in != wh_world_frame(world)) {
            record->by_presence = by_presence;
            record->person = cause.person;
            record->prompted_in = wh_world_frame(world);
        }
    }
    if (!(access & WHIRL_EVENT_OUT) || (wh_world_is_replica(world) && access != WHIRL_EVENT_OUT))
        return cause;
    if (record->prompted_in != wh_world_frame(world))
        return (wh_cause){WH_BY_SCRIPT, WH_NOBODY};
    return (wh_cause){record->by_presence ? WH_BY_PRESENCE : WH_BY_SCRIPT, record->person};
}

/* A timer that the view set going stays this user's own for that run. */
static wh_cause cause_at_timer(wh_node_record *record, wh_cause cause, whirl_access access)
{
    if (access & WHIRL_EVENT_IN)
        record->personal = cause.kind == WH_BY_VIEW;
    return record->personal && cause.kind == WH_BY_CLOCK ? (wh_cause){WH_BY_VIEW, WH_LOCAL_USER}
                                                         : cause;
}

wh_cause wh_node_ids_cause_of_write(wh_node_ids *node_ids, const wh_node *node, int field)
{
    wh_cause cause = wh_world_cause(node_ids->world);
    wh_roles roles = node->type->roles;
    if (field < 0)
        return (wh_cause){WH_BY_SCRIPT, WH_NOBODY};
    whirl_access access = node->type->fields[field].access;
    /* Having no person marks such an event up to the end of its first ROUTE: see script_routes.h.
     */
    if (wh_is_common_output(node, field))
        return (wh_cause){WH_BY_VIEW, WH_NOBODY};
    if (cause.kind == WH_BY_VIEW && !(roles & WH_ROLE_INSTANCE))
        cause.person = WH_LOCAL_USER;
    if (access == WHIRL_EVENT_OUT &&
        (roles & (WH_ROLE_VIEW_SENSOR | WH_ROLE_BINDABLE) || wh_chooses_by_view(node)))
        return (wh_cause){WH_BY_VIEW, WH_LOCAL_USER};
    if (access == WHIRL_EVENT_OUT && wh_pointer_sensor_of(node) && cause.kind != WH_BY_POINTER)
        return (wh_cause){WH_BY_POINTER, WH_LOCAL_USER};
    wh_node_record *record = roles & (WH_ROLE_SCRIPT | WH_ROLE_TIME_DEPENDENT)
                                 ? wh_node_ids_record(node_ids, node)
                                 : NULL;
    if (!record)
        return cause;
    return roles & WH_ROLE_SCRIPT ? cause_at_script(record, node_ids->world, access)
                                  : cause_at_timer(record, cause, access);
}

void wh_node_ids_apply_cartoon(wh_node_ids *node_ids, wh_node *node, int field, bool remote)
{
    if (node_ids->cartoon <= 0 || !wh_is_a(node, "Transform") || field < 0 ||
        node->type->fields[field].offset != offsetof(wh_transform, translation))
        return;
    wh_node_record *record = wh_node_ids_record(node_ids, node);
    if (!record || record->has_cartoon == remote)
        return;
    record->has_cartoon = remote;
    if (!wh_cartoon_watch(node_ids->world, node, remote ? node_ids->cartoon : 0))
        wh_out_of_memory(wh_world_diag(node_ids->world));
}

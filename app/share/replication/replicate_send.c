/* replicate_send.c - see replicate_send.h. */
#include "share/replication/replicate_send.h"

#include "share/replication/state.h"

void wh_message_batch_mark(wh_message_batch *batch)
{
    size_t begun = batch->cuts.count > 0 ? batch->cuts.items[batch->cuts.count - 1] : 0;
    if (batch->bytes.length - begun >= WH_MOTION_BYTES &&
        !WH_PUSH(batch->cuts, (uint32_t)batch->bytes.length))
        batch->bytes.failed = true;
}

void wh_replicate_sender_enter(wh_replicate_sender *sender)
{
    wh_node_ids_enter(sender->node_ids);
    if (sender->scope)
        return;
    sender->scope = wh_world_scope(sender->node_ids->world);
    wh_value_assign(WHIRL_MFNODE, &sender->roots, &sender->scope->roots);
}

/* A door that opens for someone is not moved by them, and gets no cartoon effects. */
static uint8_t mover_of(wh_cause cause)
{
    return cause.kind == WH_BY_PRESENCE ? WH_NOBODY : cause.person;
}

static void note_change(wh_node_ids *node_ids, wh_node *node, int part, wh_cause cause)
{
    const wh_world *world = node_ids->world;
    wh_part_state *part_state = wh_node_ids_busy_part_state(node_ids, node, part);
    if (!part_state)
        return;
    bool is_caused_by_clock =
        cause.kind == WH_BY_CLOCK && !(node->type->roles & WH_ROLE_TIME_DEPENDENT);
    part_state->due |= !is_caused_by_clock;
    part_state->changed = part_state->unsent = true;
    part_state->written_at = wh_world_now(world);
    part_state->person = mover_of(cause);
    wh_node_record *record =
        wh_is_holder_part(node, part) ? wh_node_ids_record(node_ids, node) : NULL;
    if (record)
        record->person = cause.person;
}

wh_cause wh_replicate_sender_write(wh_replicate_sender *sender, wh_node *node, int field)
{
    wh_node_ids *node_ids = sender->node_ids;
    wh_cause cause = wh_node_ids_cause_of_write(node_ids, node, field);
    int part = field < 0 ? field : wh_part_of(node, field);
    /* Joiners load the first Inlines themselves. */
    if (part == WH_NO_PART || (field < 0 && !sender->scope))
        return cause;
    wh_node_ids_apply_cartoon(node_ids, node, part, mover_of(cause) > WH_LOCAL_USER);
    wh_part_state *part_state =
        cause.kind == WH_BY_VIEW ? wh_node_ids_part_state(node_ids, node, part) : NULL;
    if (part_state && !part_state->due)
        part_state->changed = part_state->unsent = false;
    else if (cause.kind != WH_BY_VIEW)
        note_change(node_ids, node, part, cause);
    return cause;
}

/* ---- Nodes that come and go ---- */

/* A joiner must know of a type before any node of it. */
static void number_if_new(wh_node_ids *node_ids, const wh_node *node)
{
    if (!node || node->flags & WH_NODE_TEMPLATE || wh_node_ids_id_of(node_ids, node))
        return;
    const wh_node *declaration = node->type->declaration;
    if (declaration && !wh_node_ids_id_of(node_ids, declaration))
        wh_node_ids_number(node_ids, declaration, node_ids->last_id + 1);
    wh_node_ids_number(node_ids, node, node_ids->last_id + 1);
}

static void forget_collected(wh_replicate_sender *sender)
{
    wh_node_ids *node_ids = sender->node_ids;
    for (size_t i = 0; i < node_ids->ids.count; i++) {
        wh_numbered entry = node_ids->ids.items[i];
        if (wh_node_of(wh_world_scene(node_ids->world), entry.node))
            continue;
        wh_put_byte(&sender->changes.bytes, WH_FORGET);
        wh_put_count(&sender->changes.bytes, entry.id);
        wh_node_ids_forget(node_ids, entry.id);
    }
    wh_node_ids_compact(node_ids);
}

/* A collection breaks the chain of births, but costs as much as looking at every slot. */
static void update_node_ids(wh_replicate_sender *sender)
{
    wh_node_ids *node_ids = sender->node_ids;
    const wh_world *world = node_ids->world;
    const wh_scene *scene = wh_world_scene(world);
    bool swept = wh_world_last_collection(world) != sender->collected_in ||
                 wh_world_scope(world) != sender->scope;
    if (swept)
        forget_collected(sender);
    size_t known = node_ids->ids.count;
    for (size_t i = 0; swept && i < scene->slots.count; i++)
        number_if_new(node_ids, scene->slots.items[i].node);
    uint32_t born = scene->last_born;
    for (size_t i = sender->births_seen; !swept && born && i < scene->born_since_sweep; i++) {
        number_if_new(node_ids, scene->slots.items[born - 1].node);
        born = scene->slots.items[born - 1].born_before;
    }
    sender->births_seen = scene->born_since_sweep;
    sender->collected_in = wh_world_last_collection(world);
    wh_node_encode_from(node_ids, known, &sender->changes);
}

static void put_roots(const wh_replicate_sender *sender, bool replaced, wh_buffer *out)
{
    wh_put_byte(out, WH_ROOTS);
    wh_put_byte(out, replaced);
    wh_put_value(out, WHIRL_MFNODE, &sender->roots, &sender->node_ids->naming);
}

/* The list is shared with the world's until either is written. */
static void send_roots(wh_replicate_sender *sender)
{
    const wh_scope *scope = wh_world_scope(sender->node_ids->world);
    bool replaced = scope != sender->scope;
    if (!replaced && scope->roots.items == sender->roots.items &&
        scope->roots.count == sender->roots.count)
        return;
    wh_value_assign(WHIRL_MFNODE, &sender->roots, &scope->roots);
    sender->scope = scope;
    sender->roots_changed = true;
    sender->was_replaced |= replaced;
    if (replaced)
        sender->replaced_at = wh_world_now(sender->node_ids->world);
    put_roots(sender, replaced, &sender->changes.bytes);
}

/* ---- State ---- */

typedef struct {
    wh_change kind;
    uint8_t person;
    bool continues;
} change_header;

static void put_part(const wh_node_ids *node_ids, const wh_node *node, int part, change_header how,
                     wh_buffer *out)
{
    if (part == WH_ITS_LINKS) {
        wh_node_encode_links(node_ids, node, out);
    } else if (part == WH_ITS_CONTENT) {
        wh_node_encode_content(node_ids, node, out);
    } else {
        wh_put_byte(out, how.kind);
        wh_put_byte(out, how.person);
        wh_put_byte(out, how.continues);
        wh_node_encode_part(node_ids, node, part, out);
    }
}

static void put_change(const wh_node_ids *node_ids, const wh_node *node, int part,
                       change_header how, wh_changes *changes)
{
    size_t start = changes->bytes.length;
    put_part(node_ids, node, part, how, &changes->bytes);
    if (wh_node_ids_is_withheld(node_ids, node))
        wh_changes_withhold(changes, start);
}

static bool send_part_state(void *user, wh_node *node, wh_part_state *part_state)
{
    wh_replicate_sender *sender = user;
    const wh_node_ids *node_ids = sender->node_ids;
    const wh_world *world = node_ids->world;
    change_header how = {WH_SET, part_state->person, false};
    bool is_sure = part_state->written_at < wh_world_now(world) - WH_REST;
    if (part_state->due) {
        bool blends = part_state->field >= 0 && wh_blends(wh_part_type(node, part_state->field));
        how.continues = blends && wh_world_now(world) - part_state->sent_at <=
                                      fmax(WH_REST, wh_world_interval(world) * 1.5);
        is_sure = !how.continues;
        part_state->sent_at = wh_world_now(world);
        if (blends) {
            wh_message_batch *batch = &sender->samples[wh_node_ids_is_withheld(node_ids, node)];
            put_part(node_ids, node, part_state->field,
                     (change_header){WH_SAMPLE, how.person, how.continues}, &batch->bytes);
            wh_message_batch_mark(batch);
        }
    }
    part_state->due = false;
    if (part_state->unsent &&
        (is_sure || (sender->settles && part_state->sent_at >= part_state->written_at))) {
        put_change(node_ids, node, part_state->field, how, &sender->changes);
        part_state->unsent = false;
    }
    return part_state->unsent;
}

void wh_replicate_sender_bind(wh_replicate_sender *sender, const wh_node *node, unsigned person,
                              bool bind)
{
    wh_world *world = sender->node_ids->world;
    if (!WH_PUSH(sender->bindings, (wh_binding_request){wh_handle_of(wh_world_scene(world), node),
                                                        (uint8_t)person, bind}))
        wh_out_of_memory(wh_world_diag(world));
}

static void put_binding(const wh_node_ids *node_ids, const wh_binding_request *request,
                        wh_changes *changes)
{
    const wh_node *node = wh_node_of(wh_world_scene(node_ids->world), request->node);
    size_t start = changes->bytes.length;
    wh_put_byte(&changes->bytes, WH_BIND);
    wh_put_byte(&changes->bytes, request->person);
    wh_put_count(&changes->bytes, wh_node_ids_id_of(node_ids, node));
    wh_put_byte(&changes->bytes, request->bind);
    if (wh_node_ids_is_withheld(node_ids, node))
        wh_changes_withhold(changes, start);
}

static void remember_binding(wh_replicate_sender *sender, const wh_binding_request *request)
{
    wh_world *world = sender->node_ids->world;
    size_t kept = 0;
    for (size_t i = 0; i < sender->bound.count; i++) {
        whirl_node node = sender->bound.items[i];
        if (node != request->node && wh_node_of(wh_world_scene(world), node))
            sender->bound.items[kept++] = node;
    }
    sender->bound.count = kept;
    if (request->bind && !WH_PUSH(sender->bound, request->node))
        wh_out_of_memory(wh_world_diag(world));
}

static void send_bindings(wh_replicate_sender *sender)
{
    for (size_t i = 0; i < sender->bindings.count; i++) {
        put_binding(sender->node_ids, &sender->bindings.items[i], &sender->changes);
        if (sender->bindings.items[i].person == WH_THE_HOST)
            remember_binding(sender, &sender->bindings.items[i]);
    }
    sender->bindings.count = 0;
}

void wh_replicate_sender_frame(wh_replicate_sender *sender, bool settle)
{
    if (!sender->scope)
        return;
    sender->settles = settle;
    update_node_ids(sender);
    send_roots(sender);
    wh_node_ids_each_busy(sender->node_ids, send_part_state, sender);
    send_bindings(sender);
}

void wh_replicate_sender_snapshot(const wh_replicate_sender *sender, uint32_t last_id,
                                  double complete, wh_changes *changes)
{
    wh_buffer *out = &changes->bytes;
    const wh_node_ids *node_ids = sender->node_ids;
    size_t loaded = 0;
    for (uint32_t id = 1;
         id <= node_ids->last_loaded_id || (id <= last_id && id <= node_ids->last_id); id++) {
        if (loaded < node_ids->ids.count && node_ids->ids.items[loaded].id == id) {
            loaded++;
        } else {
            wh_put_byte(out, WH_FORGET);
            wh_put_count(out, id);
        }
    }
    wh_node_encode_from(node_ids, loaded, changes);
    if (sender->roots_changed)
        put_roots(sender, sender->was_replaced && (complete == 0 || sender->replaced_at > complete),
                  out);
    for (size_t i = 0; i < node_ids->ids.count; i++) {
        const wh_node *node =
            wh_node_of(wh_world_scene(node_ids->world), node_ids->ids.items[i].node);
        const wh_node_record *record = node ? wh_node_ids_find_record(node_ids, node) : NULL;
        for (const wh_part_state *part_state = record ? record->part_states : NULL; part_state;
             part_state = part_state->next)
            if (part_state->changed)
                put_change(node_ids, node, part_state->field, (change_header){.kind = WH_SET},
                           changes);
    }
    for (size_t i = 0; complete == 0 && i < sender->bound.count; i++)
        put_binding(node_ids, &(wh_binding_request){sender->bound.items[i], WH_THE_HOST, true},
                    changes);
}

void wh_replicate_sender_free(wh_replicate_sender *sender)
{
    wh_changes_free(&sender->changes);
    for (size_t i = 0; i < WH_COUNT(sender->samples); i++) {
        wh_buffer_free(&sender->samples[i].bytes);
        WH_LIST_FREE(sender->samples[i].cuts);
    }
    WH_LIST_FREE(sender->bound);
    WH_LIST_FREE(sender->bindings);
    wh_value_release(WHIRL_MFNODE, &sender->roots);
}

/* batches.c - sorts and joins the items of a render layer. */
#include "render/gl/batches.h"

/* Across fewer pixels than this, light blended between vertices looks the same as per pixel. */
static const float unnoticed_edge = 4;
/* Shaders for positional lights are slow to compile, so a small mesh does not ask for another. */
static const size_t indices_worth_a_shader = 12000;

static bool has_positional(const wh_lighting *lighting, const wh_light_set *set)
{
    for (uint32_t i = 0; i < set->count; i++)
        if (lighting->lights.items[set->members[i]].has_location)
            return true;
    return false;
}

/* The cheapest that gives the picture of lighting per pixel. */
static wh_shading shading_of(const wh_draw_list *list, const wh_draw_item *item,
                             const wh_gpu_mesh *mesh)
{
    if (!(item->flags & WH_DRAW_LIT))
        return WH_SHADING_UNLIT;
    const wh_texture_state *textures = wh_texture_state_at(list, item->texture_state);
    const wh_light_set *lights = wh_light_set_at(&list->lighting, item->lights);
    if (textures->combined || textures->map_count > 0 || item->flags & WH_DRAW_PHYSICAL ||
        lights->environment || lights->has_shadows)
        return WH_SHADING_PER_PIXEL;
    bool positional = item->flags & WH_DRAW_LISTED_LAMPS || has_positional(&list->lighting, lights);
    if (mesh->faceted && !item->skin && !(item->flags & WH_DRAW_SHINY) && !positional)
        return WH_SHADING_PER_FACE;
    if (positional && mesh->index_count < indices_worth_a_shader)
        return WH_SHADING_PER_PIXEL;
    return mesh->longest_edge * item->magnification < unnoticed_edge ? WH_SHADING_PER_VERTEX
                                                                     : WH_SHADING_PER_PIXEL;
}

static bool add_opaque(wh_batches *batches, wh_draw_state state, wh_pass pass, uint32_t item)
{
    uint32_t batch;
    state.pass = (uint8_t)pass;
    state.flags &= ~WH_DRAW_SORTED;
    /* Text often lies in the very plane of a panel, so it joins no call that is before the panel's.
     */
    bool is_text = state.flags & WH_DRAW_GLYPHS;
    const struct {
        wh_draw_state state;
        size_t after;
    } key = {state, is_text ? batches->mesh_calls : 0};
    if (!wh_intern_table_add(&batches->states, &key, sizeof key, &batch))
        return false;
    if (batch == batches->calls.count) {
        if (!WH_PUSH(batches->calls, (wh_batch){.state = state}))
            return false;
        batches->mesh_calls = is_text ? batches->mesh_calls : batches->calls.count;
    }
    batches->calls.items[batch].count++;
    return WH_PUSH(batches->opaque, (wh_opaque_item){item, batch});
}

static bool add_blended(wh_batches *batches, wh_blended_item entry, wh_pass pass, bool backs_first)
{
    const unsigned both = WH_DRAW_FRONTS | WH_DRAW_BACKS;
    entry.state.pass = (uint8_t)pass;
    if (backs_first && (entry.state.flags & both) == both) {
        wh_blended_item backs = entry;
        backs.state.flags &= ~WH_DRAW_FRONTS;
        entry.state.flags &= ~WH_DRAW_BACKS;
        if (!WH_PUSH(batches->blended, backs))
            return false;
    }
    return WH_PUSH(batches->blended, entry);
}

static bool add_item(wh_batches *batches, wh_draw_state state, const wh_draw_item *item,
                     uint32_t index)
{
    if (item->alpha_mode == WH_ALPHA_OPAQUE || item->alpha_mode == WH_ALPHA_MASKED)
        return add_opaque(batches, state,
                          item->alpha_mode == WH_ALPHA_MASKED ? WH_PASS_MASKED : WH_PASS_OPAQUE,
                          index);
    bool may_hide_itself = state.mesh->primitive == WH_TRIANGLES && state.mesh->index_count > 6 &&
                           !(state.flags & WH_DRAW_GLYPHS);
    if (state.flags & WH_DRAW_SORTED && state.mesh->primitive == WH_TRIANGLES &&
        state.mesh->form == WH_FORM_PLAIN &&
        (state.flags & WH_DRAW_PARTICLES || !wh_gpu_mesh_is_convex(state.mesh, item->mesh)))
        may_hide_itself = false; /* the sorting sees to that */
    else
        state.flags &= ~WH_DRAW_SORTED;
    wh_blended_item entry = {state, item->depth, index};
    if (state.flags & WH_DRAW_PARTICLES)
        return add_blended(batches, entry, WH_PASS_BLENDED, false);
    if (item->alpha_mode == WH_ALPHA_BLENDED)
        return add_blended(batches, entry, WH_PASS_BLENDED, may_hide_itself);
    return add_opaque(batches, state, WH_PASS_OPAQUE_PART, index) &&
           add_blended(batches, entry, WH_PASS_BLENDED_PART,
                       may_hide_itself && item->alpha_mode != WH_ALPHA_CUT_OUT);
}

static void place_instance(wh_batches *batches, size_t at, const wh_draw_item *item)
{
    batches->instances.items[at] = item->instance;
    if (batches->has_records)
        batches->records.items[at] =
            (wh_instance_records){(float)item->glyph_run, (float)item->lamps.first,
                                  (float)(item->lamps.first + item->lamps.count)};
}

static void place_opaque(wh_batches *batches, const wh_render_layer *layer)
{
    for (wh_batch *call = batches->calls.items; call != batches->calls.items + batches->calls.count;
         call++) {
        call->first = (uint32_t)batches->instances.count;
        batches->instances.count += call->count;
        call->count = 0;
    }
    for (size_t i = 0; i < batches->opaque.count; i++) {
        wh_opaque_item entry = batches->opaque.items[i];
        wh_batch *call = &batches->calls.items[entry.batch];
        place_instance(batches, call->first + call->count++, &layer->items.items[entry.item]);
    }
}

/* A key that falls as the depth rises. */
static uint32_t farthest_first(float depth)
{
    uint32_t bits;
    depth = depth == 0 ? 0 : depth; /* not minus zero */
    memcpy(&bits, &depth, sizeof bits);
    return depth < 0 ? bits : INT32_MAX - bits;
}

/* What blended shapes must have in common to share a call. It is compared as bytes. */
typedef struct {
    wh_draw_state state;
    wh_sort_axis axis;
    char padding[sizeof(void *) - sizeof(wh_sort_axis)];
} blended_kind;

/* Lines, points, skins and glyphs reach beyond the bounds of their meshes. */
static wh_screen_area area_of(const wh_draw_state *state, const wh_draw_item *item,
                              const float projection[16], const wh_camera *camera, float margin)
{
    const wh_gpu_mesh *mesh = state->mesh;
    if (mesh->primitive != WH_TRIANGLES || mesh->form != WH_FORM_PLAIN || state->skin ||
        state->flags & WH_DRAW_GLYPHS)
        return (wh_screen_area){0, 0, camera->width - 1, camera->height - 1};
    wh_vec3 pivot = wh_vec3_of(wh_pivot_of(state));
    wh_box box = {wh_sub(item->mesh->bounds.min, pivot), wh_sub(item->mesh->bounds.max, pivot)};
    return wh_screen_area_of(&box, item->instance.model_view, projection, camera, margin);
}

/* Fills `order` and `kinds`, and leaves out what would colour no pixel. */
static bool order_blended(wh_batches *batches, const wh_render_layer *layer, float margin)
{
    wh_blend_order *order = &batches->order;
    uint32_t count = (uint32_t)batches->blended.count;
    order->shapes.count = 0;
    wh_intern_table_clear(&batches->kinds);
    if (!WH_RESERVE(order->shapes, count) || !WH_RESERVE(batches->depths, 2 * (size_t)count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        batches->depths.items[i] = (wh_keyed){farthest_first(batches->blended.items[i].depth), i};
    const wh_keyed *sorted = wh_sort_keyed(batches->depths.items, count);
    float projection[16];
    wh_projection(&layer->camera, (wh_depth_range){1, 2}, true, projection);
    for (uint32_t i = 0; i < count; i++) {
        const wh_blended_item *entry = &batches->blended.items[sorted[i].value];
        const wh_draw_item *item = &layer->items.items[entry->item];
        wh_blended_shape shape = {area_of(&entry->state, item, projection, &layer->camera, margin),
                                  .index = entry->item};
        if (wh_screen_area_is_empty(shape.area))
            continue;
        blended_kind kind = {.state = entry->state};
        if (entry->state.flags & WH_DRAW_SORTED)
            kind.axis = wh_sort_axis_of(item->instance.model_view[2]);
        if (!wh_intern_table_add(&batches->kinds, &kind, sizeof kind, &shape.kind))
            return false;
        order->shapes.items[order->shapes.count++] = shape;
    }
    return wh_blend_order_regroup(order, layer->camera.width, layer->camera.height);
}

static bool place_blended(wh_batches *batches, const wh_render_layer *layer, float margin)
{
    if (batches->blended.count == 0)
        return true;
    if (!order_blended(batches, layer, margin))
        return false;
    for (size_t i = 0; i < batches->order.shapes.count; i++) {
        const wh_blended_shape *shape = &batches->order.shapes.items[i];
        const wh_draw_item *item = &layer->items.items[shape->index];
        const blended_kind *kind = (const blended_kind *)batches->kinds.items + shape->kind;
        if ((i == 0 || shape[-1].kind != shape->kind) &&
            !WH_PUSH(batches->calls,
                     (wh_batch){.state = kind->state,
                                .first = (uint32_t)batches->instances.count,
                                .sorted = kind->state.flags & WH_DRAW_SORTED ? item->mesh : NULL,
                                .axis = kind->axis}))
            return false;
        batches->calls.items[batches->calls.count - 1].count++;
        place_instance(batches, batches->instances.count++, item);
    }
    return true;
}

static wh_mesh_form form_of(const wh_draw_list *list, const wh_draw_item *item, bool wireframe)
{
    if (item->mesh->primitive == WH_TRIANGLES)
        return wireframe ? WH_FORM_EDGES : WH_FORM_PLAIN;
    return wh_texture_state_at(list, item->texture_state)->line_width > 0 ? WH_FORM_QUADS
                                                                          : WH_FORM_PLAIN;
}

bool wh_batches_build(wh_batches *batches, const wh_draw_list *list, const wh_render_layer *layer,
                      bool wireframe, int subpixel_bits, wh_gpu_meshes *meshes)
{
    batches->calls.count = batches->instances.count = 0;
    batches->opaque.count = batches->blended.count = batches->mesh_calls = 0;
    batches->has_records = list->glyphs.records.count + list->lighting.listed_lamps.count > 0;
    wh_intern_table_clear(&batches->states);
    const wh_gpu_mesh *mesh = NULL;
    for (uint32_t i = 0; i < layer->items.count; i++) {
        const wh_draw_item *item = &layer->items.items[i];
        wh_mesh_form form = form_of(list, item, wireframe);
        if (!mesh || item->mesh != item[-1].mesh || form != mesh->form)
            mesh = wh_gpu_mesh_of(meshes, item->mesh, form);
        if (!mesh)
            return false;
        wh_draw_state state = {
            mesh,           item->texture_state,
            item->lights,   item->fog,
            item->skin,     item->clip,
            item->flags,    (uint8_t)shading_of(list, item, mesh),
            WH_PASS_OPAQUE, {item->eye_pivot[0], item->eye_pivot[1], item->eye_pivot[2], 0}};
        if (!add_item(batches, state, item, i))
            return false;
    }
    size_t count = batches->opaque.count + batches->blended.count;
    if (!WH_RESERVE(batches->instances, count) ||
        (batches->has_records && !WH_RESERVE(batches->records, count)))
        return false;
    place_opaque(batches, layer);
    /* OpenGL moves each vertex to a grid, and several samples are spread over their pixel. */
    return place_blended(batches, layer,
                         ldexpf(1, -subpixel_bits) + (list->samples == 1 ? 0 : 0.5F));
}

void wh_batches_free(wh_batches *batches)
{
    WH_LIST_FREE(batches->calls);
    WH_LIST_FREE(batches->instances);
    WH_LIST_FREE(batches->records);
    WH_LIST_FREE(batches->opaque);
    WH_LIST_FREE(batches->blended);
    WH_LIST_FREE(batches->depths);
    wh_intern_table_free(&batches->states);
    wh_intern_table_free(&batches->kinds);
    wh_blend_order_free(&batches->order);
}

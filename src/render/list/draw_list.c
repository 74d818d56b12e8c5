/* draw_list.c - walks the flat scene, culls it, and lists what is left. */
#include "render/list/draw_list.h"

#include "render/list/background.h"
#include "render/list/blur.h"
#include "render/list/display.h"
#include "render/list/sky.h"
#include "runtime/layers.h"
#include "runtime/private.h"
#include "runtime/sharing_hooks.h"

typedef struct {
    wh_draw_list *list;
    wh_world *world;
    const wh_flat_scene *flat;
    const float *background;         /* that replaces the world's, or NULL */
    const wh_cross_section *section; /* or NULL */
    wh_frustum frustum;
    bool orthographic;
    bool casters_only;
    uint32_t group;          /* whose shapes those are */
    unsigned left_out;       /* WH_PLACE_ flags */
    const wh_mesh *mesh;     /* of the shape at hand */
    uint32_t skin;           /* as in wh_draw_item, for that shape */
    double pixels_per_meter; /* one metre ahead */
    const wh_affine *warped; /* if set, replaces the matrix of the shape that is being listed */
} traversal;

static double magnification(const traversal *walk, const wh_affine *to_world, double nearest)
{
    if (!walk->orthographic && nearest <= 0)
        return INFINITY;
    double x = wh_dot(to_world->x, to_world->x), y = wh_dot(to_world->y, to_world->y);
    double z = wh_dot(to_world->z, to_world->z), longer = x > y ? x : y;
    return sqrt(longer > z ? longer : z) * walk->pixels_per_meter /
           (walk->orthographic ? 1 : nearest);
}

void wh_render_layer_widen(wh_render_layer *layer, wh_depth_range depths)
{
    if (depths.nearest < layer->depths.nearest)
        layer->depths.nearest = depths.nearest;
    if (depths.farthest > layer->depths.farthest)
        layer->depths.farthest = depths.farthest;
}

bool wh_draw_list_number(wh_draw_list *list, const wh_texture_state *state, uint32_t *number)
{
    size_t used = offsetof(wh_texture_state, layers) +
                  (size_t)wh_texture_count(state) * sizeof *state->layers;
    return wh_intern_table_add_start(&list->texture_states, state, sizeof *state, used, number);
}

/* A cube that several shapes show is drawn from the first. */
static void need_cube(const traversal *walk, wh_generated_cube needed)
{
    wh_draw_list *list = walk->list;
    if (!needed.cube || !needed.cube->id)
        return;
    for (size_t i = 0; i < list->generated_count; i++)
        if (list->generated[i].cube == needed.cube)
            return;
    if (list->generated_count < WH_MAX_GENERATED_CUBES)
        list->generated[list->generated_count++] = needed;
    else
        wh_warning(&walk->world->diag, (wh_span){.source = walk->world->scope->source},
                   "only %d GeneratedCubeMapTextures in view are drawn; the others are white",
                   WH_MAX_GENERATED_CUBES);
}

/* Notes the generated cubes that a material shows. False if one of them hides its shape. */
static bool admit_cubes(const traversal *walk, const wh_flat_shape *shape,
                        const wh_texture_state *state)
{
    for (int i = 0; i < wh_texture_count(state); i++) {
        const wh_cube_map *cube = state->layers[i].cube;
        if (cube && cube == walk->list->unseen_cube)
            return false;
        if (cube)
            need_cube(walk, (wh_generated_cube){
                                cube, wh_mix(shape->bounds.min, shape->bounds.max, 0.5), false});
    }
    return true;
}

/* Both sides of a face cast shadows, unless the shape may be the bulb around the light. */
static void make_caster(const traversal *walk, const wh_flat_shape *shape,
                        wh_shape_material *material)
{
    wh_reduce_to_caster(material);
    if (walk->orthographic ||
        wh_distance_to_box(&shape->bounds, walk->list->lighting.view.position) > 0)
        material->flags |= WH_DRAW_FRONTS | WH_DRAW_BACKS;
}

/* Replaces the layer's last item, which is a text, by its glyph runs. */
static bool split_into_runs(const traversal *walk, wh_render_layer *layer,
                            const wh_affine *to_world, wh_depth_range depths)
{
    wh_glyph_runs *runs = &walk->list->glyphs;
    wh_draw_item run = layer->items.items[--layer->items.count];
    wh_model_view_matrix(&walk->list->lighting.view, to_world, (wh_vec3){0, 0, 0},
                         run.instance.model_view);
    run.mesh = &wh_glyph_run_mesh;
    run.magnification = INFINITY;
    run.flags = (run.flags | WH_DRAW_GLYPHS) & ~WH_DRAW_SORTED;
    run.glyph_run = (uint32_t)runs->records.count;
    if (!wh_glyph_runs_add(runs, walk->mesh, walk->list->samples,
                           (const float(*)[4])run.instance.model_view, walk->orthographic,
                           walk->pixels_per_meter, &depths))
        return false;
    wh_render_layer_widen(layer, depths);
    for (; run.glyph_run < runs->records.count; run.glyph_run += 1 + WH_GLYPHS_A_RUN)
        if (!WH_PUSH(layer->items, run))
            return false;
    return true;
}

/* Samples are chosen through alpha, which then cannot be the picture's opacity too. */
static bool has_glyph_runs(const wh_draw_list *list, const wh_draw_item *item)
{
    return (list->samples == 1 || list->clear_color[3] == 1) &&
           wh_glyph_runs_suit(&list->glyphs, item->mesh, item->magnification);
}

static bool add_item(traversal *walk, const wh_flat_shape *shape, const wh_shape_material *material,
                     wh_depth_range depths)
{
    wh_draw_list *list = walk->list;
    const wh_place *place = &walk->flat->places.items[shape->place];
    wh_affine of_mesh = walk->warped ? *walk->warped : wh_mesh_to_world(walk->flat, shape);
    const wh_affine *to_world = &of_mesh;
    bool heads_up = wh_is_heads_up(place);
    wh_render_layer *layer = list->listed[heads_up ? WH_LAYER_HEADS_UP : WH_LAYER_WORLD];
    uint32_t texture_state = 0;
    if ((material->has_texture_state &&
         !wh_draw_list_number(list, &material->texture_state, &texture_state)) ||
        !WH_RESERVE(layer->items, layer->items.count + 1))
        return false;

    wh_draw_item *item = &layer->items.items[layer->items.count++];
    memset(item->eye_pivot, 0, sizeof item->eye_pivot);
    wh_find_eye_pivot(&list->lighting.view, walk->mesh, to_world, item->eye_pivot);
    wh_model_view_matrix(&list->lighting.view, to_world,
                         wh_has_eye_pivot(item->eye_pivot) ? wh_vec3_of(item->eye_pivot)
                                                           : wh_mesh_pivot(walk->mesh),
                         item->instance.model_view);
    item->instance.surface = material->surface;
    item->mesh = walk->mesh;
    item->skin = walk->skin;
    item->glyph_run = 0;
    item->depth = (float)((depths.nearest + depths.farthest) / 2);
    item->clearance =
        (float)(depths.nearest > 0 || walk->warped
                    ? depths.nearest
                    : wh_distance_to_box(&shape->bounds, list->lighting.view.position));
    item->magnification = (float)magnification(walk, to_world, depths.nearest);
    item->texture_state = texture_state;
    item->lights = material->flags & WH_DRAW_LIT ? list->lighting.set : 0;
    item->fog = heads_up || walk->casters_only ? 0 : list->lighting.fog;
    item->clip = list->lighting.clip;
    item->flags = material->flags | (wh_affine_determinant(to_world) < 0 ? WH_DRAW_MIRRORED : 0);
    item->lamps = material->flags & WH_DRAW_LIT ? list->lighting.lamps : (wh_lamp_range){0};
    if (item->lamps.count > 0)
        item->flags |= WH_DRAW_LISTED_LAMPS;
    item->alpha_mode = material->alpha_mode;
    if (material->alpha_mode >= WH_ALPHA_PARTLY_BLENDED)
        item->flags |= WH_DRAW_SORTED;
    layer->has_lines |= shape->mesh->primitive != WH_TRIANGLES;
    wh_render_layer_widen(layer, depths);
    if (!item->mesh->lettering)
        return true;
    return has_glyph_runs(list, item) ? split_into_runs(walk, layer, to_world, depths)
                                      : wh_mesh_make_arrays(shape->mesh);
}

/* Sets the walk's `mesh` and `skin`. The shapes of one humanoid come in a row, and share its
 * joints. */
static bool choose_mesh(traversal *walk, const wh_flat_shape *shape,
                        const wh_shape_material *material)
{
    wh_draw_list *list = walk->list;
    const wh_skin *skin = shape->skin;
    /* The quads of wide lines have other vertices than the skin's table is for. */
    bool on_gpu = wh_is_blended(shape) && skin->table.count <= list->gpu_skin_limit &&
                  list->joints.count + skin->joint_count <= list->gpu_skin_limit &&
                  !(material->has_texture_state && material->texture_state.line_width > 0);
    walk->mesh = on_gpu || shape->mesh->lettering ? shape->mesh : wh_posed_mesh(shape);
    walk->skin = 0;
    if (!on_gpu)
        return true;
    wh_drawn_skin drawn =
        list->skins.count ? list->skins.items[list->skins.count - 1] : (wh_drawn_skin){0};
    if (!drawn.skin || drawn.skin->pose != skin->pose) {
        if (!WH_RESERVE(list->joints, list->joints.count + skin->joint_count))
            return false;
        drawn.first_joint = (uint32_t)list->joints.count;
        memcpy(&list->joints.items[drawn.first_joint], skin->pose,
               skin->joint_count * sizeof *skin->pose);
        list->joints.count += skin->joint_count;
    }
    if (drawn.skin != skin && !WH_PUSH(list->skins, (wh_drawn_skin){skin, drawn.first_joint}))
        return false;
    walk->skin = (uint32_t)list->skins.count;
    return true;
}

/* A large shape is worth a call of its own, since uniforms are the faster to read at each pixel. */
static bool is_small(const traversal *walk, const wh_flat_shape *shape, wh_depth_range depths)
{
    const double most_pixels = 128; /* across its box */
    double most = most_pixels * (walk->orthographic ? 1 : depths.nearest) / walk->pixels_per_meter;
    wh_vec3 size = wh_sub(shape->bounds.max, shape->bounds.min);
    return shape->mesh->primitive == WH_TRIANGLES && most > 0 && wh_dot(size, size) < most * most;
}

static bool add_shape(traversal *walk, const wh_flat_shape *shape)
{
    const wh_place *place = &walk->flat->places.items[shape->place];
    wh_depth_range depths = wh_depth_range_of(&walk->list->lighting.view, &shape->bounds);
    /* One shape that a script has flung beyond what floats can draw must not cost the others. */
    if (place->flags & walk->left_out || place->layer != walk->list->layer ||
        !(depths.farthest - depths.nearest < 1e18) || !(depths.farthest < 1e18) ||
        (walk->casters_only && !wh_casts_shadow(walk->flat, shape, walk->group)))
        return true;

    if (wh_display_leaves_out(walk->flat, walk->section, shape))
        return true;

    wh_render_layer *model = walk->list->listed[WH_LAYER_WORLD];
    size_t first = model->items.count;
    wh_shape_material materials[2];
    int count =
        wh_shape_materials_of(walk->world, wh_to_shape(place->node), shape->mesh, materials);
    for (int i = 0; walk->world->display.studio_light && i < count; i++)
        wh_display_studio_material(walk->flat, shape, &materials[i]);
    if (!wh_lighting_visit(&walk->list->lighting, shape) || !choose_mesh(walk, shape, materials))
        return false;
    bool lit =
        !walk->casters_only && (materials[0].flags | materials[count - 1].flags) & WH_DRAW_LIT;
    if (lit &&
        !wh_lighting_choose(&walk->list->lighting, &shape->bounds, is_small(walk, shape, depths)))
        return false;
    bool shown = false;
    for (int i = 0; i < count; i++) {
        if (walk->casters_only)
            make_caster(walk, shape, &materials[i]);
        if (materials[i].alpha_mode == WH_ALPHA_INVISIBLE ||
            (materials[i].has_texture_state &&
             !admit_cubes(walk, shape, &materials[i].texture_state)))
            continue;
        if (!add_item(walk, shape, &materials[i], depths))
            return false;
        shown = true;
    }
    walk->list->shapes += shown;
    if (shown && shape->mesh->primitive == WH_TRIANGLES)
        walk->list->triangles += shape->mesh->index_count / 3;
    return !wh_display_alters(walk->world, place) ||
           wh_display_shape(walk->list, walk->world, shape, model, first, !walk->casters_only);
}

static bool add_shapes(traversal *walk)
{
    wh_indices *in_view = &walk->list->in_view;
    in_view->count = 0;
    if (!wh_find_in_view(walk->world, wh_shapes_of_layer(walk->flat, walk->list->layer),
                         &walk->frustum, in_view))
        return false;
    for (size_t i = 0; i < in_view->count; i++) {
        const wh_flat_shape *shape = wh_shape_at(walk->flat, in_view->items[i]);
        if (shape->changed > walk->list->moved_since && !add_shape(walk, shape))
            return false;
    }
    return true;
}

/* The flat scene's boxes do not tell where the overlay draws a shape, or where a blur reaches. */
static bool add_shapes_and_blurs(traversal *walk)
{
    wh_draw_list *list = walk->list;
    WH_EACH_SHAPE (laid_out, walk->flat, list->layer) {
        wh_flat_shape shape = *laid_out;
        if (!shape.mesh || walk->flat->places.items[shape.place].layer != list->layer)
            continue;
        wh_cartoon_subtree *subtree = wh_cartoon_around(&list->cartoons, walk->flat, shape.place);
        wh_affine drawn;
        if (subtree && subtree->warped) {
            drawn = wh_drawn_mesh_matrix(&list->cartoons, walk->flat, &shape);
            shape.bounds = wh_map_box(&drawn, &shape.mesh->bounds);
            walk->warped = &drawn;
        }
        bool listed =
            !wh_frustum_meets_box(&walk->frustum, &shape.bounds) || add_shape(walk, &shape);
        walk->warped = NULL;
        if (!listed)
            return false;
        if (subtree)
            subtree->fog = list->lighting.fog;
    }
    bool is_pass = walk->left_out & WH_PLACE_HEADS_UP;
    return is_pass || wh_add_blurs(list, walk->world, walk->left_out);
}

static bool reset(wh_draw_list *list, const wh_camera *camera, size_t render_layers,
                  const float *background)
{
    static const float black[4] = {0, 0, 0, 1};
    static const wh_texture_state plain;
    for (int i = 0; i < 4; i++)
        list->clear_color[i] = wh_unit_range((background ? background : black)[i]);
    list->width = camera->width;
    list->height = camera->height;
    while (list->layers.count < render_layers)
        if (!WH_PUSH(list->layers, (wh_render_layer){.left = 0}))
            return false;
    for (size_t i = 0; i < list->layers.count; i++)
        list->layers.items[i].items.count = 0;
    list->shapes = list->triangles = list->skins.count = list->joints.count = 0;
    list->generated_count = list->glyphs.records.count = 0;
    wh_intern_table_clear(&list->texture_states);
    wh_lighting_clear(&list->lighting);
    uint32_t first;
    return wh_draw_list_number(list, &plain, &first);
}

static void begin_render_layer(wh_draw_list *list, int kind, size_t index,
                               const wh_layer_view *view)
{
    wh_render_layer *layer = list->listed[kind] = &list->layers.items[index];
    layer->camera = view->camera;
    layer->left = view->left;
    layer->bottom = list->height - view->top - view->camera.height;
    layer->depths = (wh_depth_range){INFINITY, -INFINITY};
    layer->has_lines = false;
    layer->is_background = kind == WH_LAYER_BACKGROUND;
}

/* Lists the list's `layer`, which is drawn in this turn of so many. The headlight is `user`'s. */
static bool add_layer(traversal *walk, const wh_layer_view *view, const wh_camera *user,
                      size_t turn, size_t turns)
{
    wh_draw_list *list = walk->list;
    const wh_camera *camera = &view->camera;
    bool is_active = list->layer == walk->flat->active_layer;
    begin_render_layer(list, WH_LAYER_BACKGROUND, 2 * turn, view);
    begin_render_layer(list, WH_LAYER_WORLD, 2 * turn + 1, view);
    if (is_active)
        begin_render_layer(list, WH_LAYER_HEADS_UP, 2 * turns, view);
    double window[4];
    wh_camera_window(camera, window);
    walk->frustum = wh_camera_frustum(camera);
    walk->orthographic = camera->orthographic;
    walk->pixels_per_meter = camera->height / fabs(window[3] - window[1]);
    size_t known = list->lighting.environments.count;
    if (!wh_lighting_begin(&list->lighting, walk->world, list->layer, camera, user))
        return false;
    for (size_t i = known; i < list->lighting.environments.count; i++) {
        const wh_view_environment *own = &list->lighting.environments.items[i];
        need_cube(walk, (wh_generated_cube){own->specular, own->world_origin, true});
        need_cube(walk, (wh_generated_cube){own->diffuse, own->world_origin, true});
    }
    bool is_replaced = walk->background && (turn == 0 || is_active || list->moved_since);
    bool has_extras = is_active && !(walk->left_out & WH_PLACE_HEADS_UP);
    const wh_sharing_hooks *hooks = has_extras ? wh_sharing_hooks_of(walk->world) : NULL;
    list->model = is_active ? list->listed[WH_LAYER_WORLD] : list->model;
    return (is_replaced || walk->casters_only || wh_add_background(list, walk->world)) &&
           (list->cartoons.subtrees.count > 0 ? add_shapes_and_blurs(walk) : add_shapes(walk)) &&
           (!hooks || !hooks->draw || hooks->draw(hooks->window, list)) &&
           (!has_extras || wh_display_add_extras(list, walk->world, list->model));
}

/* `walk` comes with its list, its world, its background and what it leaves out. */
static bool build(traversal walk, const wh_camera *camera, const wh_camera *user)
{
    wh_draw_list *list = walk.list;
    const wh_flat_scene *flat = walk.flat = wh_flat_scene_refresh(walk.world, user);
    bool is_pass = walk.left_out & WH_PLACE_HEADS_UP;
    size_t turns = is_pass ? 1 : flat->drawn_count;
    if (!reset(list, camera, 2 * turns + 1, walk.background) ||
        !wh_cartoons_find(&list->cartoons, walk.world))
        return false;
    walk.section = wh_section_of(walk.world);
    list->model = NULL;
    list->layer = flat->active_layer;
    if (is_pass)
        return add_layer(&walk, &(wh_layer_view){.camera = *camera}, user, 0, 1);
    for (size_t turn = 0; turn < turns; turn++) {
        list->layer = flat->drawn[turn];
        wh_layer_view view = wh_view_of_layer(walk.world, list->layer, user);
        if (!view.is_empty && !(flat->places.items[list->layer].flags & WH_PLACE_UNSEEN) &&
            !add_layer(&walk, &view, &view.camera, turn, turns))
            return false;
    }
    return true;
}

bool wh_draw_list_build(wh_draw_list *list, wh_world *world, const wh_camera *camera,
                        const float *background)
{
    return build((traversal){list, world, .background = background, .left_out = WH_PLACE_UNSEEN},
                 camera, camera);
}

enum { NOT_IN_A_PASS = WH_PLACE_UNSEEN | WH_PLACE_HEADS_UP };

bool wh_draw_list_build_pass(wh_draw_list *list, wh_world *world, const wh_camera *camera,
                             const wh_camera *user, const float *background)
{
    return build((traversal){list, world, .background = background, .left_out = NOT_IN_A_PASS},
                 camera, user);
}

bool wh_draw_list_build_casters(wh_draw_list *list, wh_world *world, const wh_camera *camera,
                                const wh_camera *user, uint32_t group)
{
    traversal walk = {list, world, .casters_only = true, .group = group, .left_out = NOT_IN_A_PASS};
    return build(walk, camera, user);
}

void wh_draw_list_free(wh_draw_list *list)
{
    for (size_t i = 0; i < list->layers.count; i++) {
        WH_LIST_FREE(list->layers.items[i].items);
        wh_sky_free(&list->layers.items[i].sky);
    }
    WH_LIST_FREE(list->layers);
    WH_LIST_FREE(list->in_view);
    WH_LIST_FREE(list->skins);
    WH_LIST_FREE(list->joints);
    WH_LIST_FREE(list->glyphs.records);
    wh_intern_table_free(&list->texture_states);
    wh_lighting_free(&list->lighting);
    wh_cartoons_free(&list->cartoons);
    wh_mesh_clear(&list->grid.mesh);
}

/* batches.h - puts a render layer's items in the order of drawing, and joins them into instanced
 * calls.
 *
 * What is opaque comes first, grouped by its state; groups keep the order of the file, so faces
 * that coincide do not flicker. What is blended follows, from far to near wherever
 * it overlaps. */
#ifndef WH_RENDER_GL_BATCHES_H
#define WH_RENDER_GL_BATCHES_H

#include "render/gl/gpu_mesh.h"
#include "render/gl/shader_variant.h"
#include "render/list/blend_order.h"
#include "render/list/draw_list.h"

/* Which of a shape's pixels a call draws. Those of a blended shape that happen to be opaque are
 * drawn with the opaque shapes, so they hide one another rightly in any order. */
typedef enum {
    WH_PASS_OPAQUE,
    WH_PASS_MASKED,
    WH_PASS_OPAQUE_PART,
    WH_PASS_BLENDED_PART,
    WH_PASS_BLENDED
} wh_pass;

/* All that the shapes of one draw call share. */
typedef struct {
    const wh_gpu_mesh *mesh;
    uint32_t texture_state, lights, fog, skin, clip;
    uint16_t flags;     /* WH_DRAW_ */
    uint8_t shading;    /* wh_shading */
    uint8_t pass;       /* wh_pass */
    float eye_pivot[4]; /* an item's, and 0 */
} wh_draw_state;

/* What the vertices of its mesh are measured from. */
static inline const float *wh_pivot_of(const wh_draw_state *state)
{
    return wh_has_eye_pivot(state->eye_pivot) ? state->eye_pivot : state->mesh->pivot;
}

static_assert(sizeof(wh_draw_state) ==
                  sizeof(void *) + 5 * sizeof(uint32_t) + 2 * sizeof(uint16_t) + sizeof(float[4]),
              "it is compared as bytes, so it has no padding");

typedef struct {
    wh_draw_state state;
    uint32_t first, count; /* of `instances` */
    const wh_mesh *sorted; /* if set, the mesh, whose triangles are to be sorted along `axis` */
    wh_sort_axis axis;
} wh_batch;

typedef struct {
    wh_draw_state state;
    float depth;
    uint32_t item;
} wh_blended_item;

typedef struct {
    uint32_t item, batch;
} wh_opaque_item;

/* Where the shaders find the rest of an instance, in array textures. */
typedef struct {
    float glyph_run, first_lamp, end_of_lamps;
} wh_instance_records;

typedef struct {
    WH_LIST(wh_batch) calls;
    WH_LIST(wh_instance_data) instances;
    WH_LIST(wh_instance_records) records; /* one for each instance, if `has_records` */
    bool has_records;

    wh_intern_table states;
    size_t mesh_calls; /* the calls up to the last that is not of glyphs */
    WH_LIST(wh_opaque_item) opaque;
    WH_LIST(wh_blended_item) blended;
    WH_LIST(wh_keyed) depths;
    wh_intern_table kinds; /* of blended items */
    wh_blend_order order;
} wh_batches;

/* Also uploads the meshes. False if memory ran out. */
WH_MUST_CHECK bool wh_batches_build(wh_batches *batches, const wh_draw_list *list,
                                    const wh_render_layer *layer, bool wireframe, int subpixel_bits,
                                    wh_gpu_meshes *meshes);
void wh_batches_free(wh_batches *batches);

#endif

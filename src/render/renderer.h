/* renderer.h - draws a world into a host's framebuffer or off screen. whirl.h states the contract;
 * this adds drawing through any camera, for the program's own tools. */
#ifndef WH_RENDER_RENDERER_H
#define WH_RENDER_RENDERER_H

#include "render/gl/capabilities.h"
#include "render/stereo.h"

/* NULL, with the world's error set, on failure. */
whirl_renderer *wh_renderer_create(wh_world *world, bool offscreen);
void wh_renderer_destroy(whirl_renderer *renderer);

/* Skins are blended on the GPU unless this says otherwise. */
void wh_renderer_skin_on_cpu(whirl_renderer *renderer, bool on_cpu);

/* Lays the grid under a box, which must outlast the renderer. Call it again if the box changes. */
void wh_renderer_lay_grid(whirl_renderer *renderer, const wh_box *extent);

/* `camera` is NULL for the world's own; its size is taken from `options`, which must be whole. */
whirl_status wh_renderer_draw(whirl_renderer *renderer, const wh_camera *camera,
                              const whirl_draw_options *options);

/* A picture for one eye or two, or a ghost to lay over such a picture. */
typedef struct {
    const wh_camera *camera; /* NULL for the world's own */
    wh_stereo stereo;
    /* If not 0, it is a ghost of the shapes that have changed since this revision of the flat
     * scene. */
    uint64_t ghost_since;
    bool is_solid; /* the ghost keeps its own colours */
    float tint[4]; /* the ghost's colour and opacity */
} wh_composite_options;

/* A ghost must follow a picture that this call has drawn, with the same camera and options. */
whirl_status wh_renderer_composite(whirl_renderer *renderer, const wh_composite_options *composite,
                                   const whirl_draw_options *options);
const uint8_t *wh_renderer_pixels(whirl_renderer *renderer);
const whirl_draw_stats *wh_renderer_stats(const whirl_renderer *renderer);
const wh_gl_capabilities *wh_renderer_capabilities(const whirl_renderer *renderer);

#endif

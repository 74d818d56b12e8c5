/* renderer.c - joins a context, a framebuffer, a draw list and a back end. */
#include "render/renderer.h"

#include "render/gl/backend.h"
#include "render/gl/compositor.h"
#include "render/gl/context.h"
#include "render/gl/passes.h"
#include "render/gl/texture_residency.h"
#include "runtime/places.h"
#include "runtime/private.h"
#include "runtime/standard_views.h"

struct whirl_renderer {
    wh_world *world;
    wh_context *context; /* NULL if it draws in the host's */
    wh_gl_capabilities capabilities;
    wh_gl_state host_state;
    wh_framebuffer target;
    wh_backend backend;
    wh_draw_list list;
    wh_passes passes;
    wh_compositor compositor;
    wh_depth_picture depths;
    double focus;                  /* of the stereo pair being composited */
    const wh_framebuffer *picture; /* the last one, or NULL */
    WH_LIST(uint8_t) pixels;
};

static whirl_status refuse(whirl_renderer *renderer, const wh_reason *reason)
{
    return wh_refuse(&renderer->world->diag, WHIRL_ERROR_GRAPHICS, "%s", reason->text);
}

static bool begin(whirl_renderer *renderer, wh_reason *reason)
{
    if (renderer->context && !wh_context_enter(renderer->context, reason))
        return false;
    /* The first time, it is not yet known whether the context can be used at all. */
    if (renderer->capabilities.max_target_size == 0 &&
        !wh_gl_capabilities_of_current(&renderer->capabilities, reason)) {
        if (renderer->context)
            wh_context_leave(renderer->context);
        return false;
    }
    wh_gl_save_and_reset(&renderer->host_state, &renderer->capabilities);
    return true;
}

static void end(whirl_renderer *renderer)
{
    wh_gl_restore(&renderer->host_state);
    if (renderer->context)
        wh_context_leave(renderer->context);
}

whirl_renderer *wh_renderer_create(wh_world *world, bool offscreen)
{
    whirl_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        wh_refuse(&world->diag, WHIRL_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    wh_reason reason;
    renderer->world = world;
    renderer->context = offscreen ? wh_context_create(&reason) : NULL;
    if ((offscreen && !renderer->context) || !begin(renderer, &reason)) {
        refuse(renderer, &reason);
        wh_context_destroy(renderer->context);
        free(renderer);
        return NULL;
    }
    wh_backend_init(&renderer->backend, &renderer->capabilities);
    renderer->target.resolves_by_shader = renderer->capabilities.resolves_by_shader;
    wh_renderer_skin_on_cpu(renderer, false);
    renderer->list.lighting.listed_lamp_limit = wh_gpu_lamps_limit(&renderer->capabilities);
    end(renderer);
    return renderer;
}

void wh_renderer_skin_on_cpu(whirl_renderer *renderer, bool on_cpu)
{
    renderer->list.gpu_skin_limit = on_cpu ? 0 : wh_array_texture_limit(&renderer->capabilities);
}

void wh_renderer_lay_grid(whirl_renderer *renderer, const wh_box *extent)
{
    renderer->list.grid.extent = extent;
    renderer->list.grid.layout = UINT64_MAX;
}

void wh_renderer_destroy(whirl_renderer *renderer)
{
    wh_reason reason;
    if (begin(renderer, &reason)) {
        wh_backend_free(&renderer->backend);
        wh_framebuffer_free(&renderer->target);
        wh_passes_free_gl(&renderer->passes);
        wh_compositor_free(&renderer->compositor);
        wh_depth_picture_free(&renderer->depths);
        end(renderer);
    }
    wh_context_destroy(renderer->context);
    wh_draw_list_free(&renderer->list);
    wh_passes_free(&renderer->passes);
    WH_LIST_FREE(renderer->pixels);
    free(renderer);
}

/* A host's errors are its own to read, so only the library's context is asked. */
static bool finish(wh_reason *reason)
{
    glFinish();
    GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY)
        return wh_fail(reason, "OpenGL ran out of memory");
    return error == GL_NO_ERROR || wh_fail(reason, "OpenGL failed with error 0x%X", error);
}

static int samples_for(const whirl_renderer *renderer, const whirl_draw_options *options)
{
    int most = renderer->capabilities.max_samples;
    return options->samples < most ? options->samples : most;
}

/* Draws the list that has been built. With an `op`, the picture is added to the compositor's. */
static whirl_status draw_list(whirl_renderer *renderer, const whirl_draw_options *options,
                              const wh_composite_op *op)
{
    wh_diag *diag = &renderer->world->diag;
    wh_reason reason;
    const wh_framebuffer *picture = op ? &renderer->compositor.result : &renderer->target;
    if (!wh_framebuffer_begin(&renderer->target, options->width, options->height,
                              renderer->list.samples, &reason))
        return refuse(renderer, &reason);
    bool occludes = renderer->world->display.ambient_occlusion && !options->wireframe;
    wh_depth_picture_begin(&renderer->depths, &renderer->target, occludes);
    renderer->backend.depth_picture = occludes || options->share_depth ? &renderer->depths : NULL;
    whirl_status status = wh_backend_draw(&renderer->backend, &renderer->list, options, diag);
    renderer->backend.depth_picture = NULL;
    if (status != WHIRL_OK)
        return status;
    wh_framebuffer_resolve(&renderer->target);
    if (op)
        wh_compositor_add(&renderer->compositor, &renderer->target, op);
    if (renderer->context ? !finish(&reason)
                          : !wh_compositor_present(&renderer->compositor, picture,
                                                   &renderer->depths, options, &reason))
        return refuse(renderer, &reason);
    renderer->picture = picture;
    return WHIRL_OK;
}

static whirl_status check_options(whirl_renderer *renderer, const whirl_draw_options *options)
{
    wh_world *world = renderer->world;
    int most = renderer->capabilities.max_target_size;
    if (options->width < 1 || options->height < 1 || options->width > most ||
        options->height > most)
        return wh_refuse(&world->diag, WHIRL_ERROR_ARGUMENT,
                         "cannot draw %dx%d pixels; each side must be from 1 to %d", options->width,
                         options->height, most);
    if (options->samples < 1)
        return wh_refuse(&world->diag, WHIRL_ERROR_ARGUMENT,
                         "cannot draw with %d samples; 1 turns antialiasing off", options->samples);
    if (options->share_depth && !options->projection)
        return wh_refuse(&world->diag, WHIRL_ERROR_ARGUMENT,
                         "share_depth needs a projection, such as whirl_world_matrices() gives");
    return WHIRL_OK;
}

static whirl_status draw(whirl_renderer *renderer, wh_camera sized,
                         const whirl_draw_options *options, const wh_composite_op *op)
{
    wh_world *world = renderer->world;
    sized.width = options->width;
    sized.height = options->height;
    renderer->list.samples = samples_for(renderer, options);
    renderer->list.glyphs.limit =
        wh_gpu_glyphs_limit(&renderer->capabilities, renderer->list.samples, options->wireframe);
    if (!wh_draw_list_build(&renderer->list, world, &sized,
                            options->replace_background ? options->background : NULL))
        return wh_refuse(&world->diag, WHIRL_ERROR_MEMORY, "out of memory");
    wh_reason reason;
    if (!begin(renderer, &reason))
        return refuse(renderer, &reason);
    renderer->picture = NULL;
    wh_backend_begin(&renderer->backend, &renderer->list);
    whirl_status status =
        wh_make_textures_resident(&renderer->backend.textures, &renderer->list, world)
            ? wh_passes_draw(&renderer->passes, &renderer->backend, world, &renderer->list, &sized)
            : wh_refuse(&world->diag, WHIRL_ERROR_MEMORY, "out of memory");
    if (status == WHIRL_OK)
        status = draw_list(renderer, options, op);
    wh_backend_end(&renderer->backend);
    end(renderer);
    return status;
}

static whirl_status frame(wh_world *world, const whirl_draw_options *options, wh_camera *eye)
{
    const whirl_direction *from = options->frame_from;
    uint32_t place = wh_place_of_handle(world, options->frame_place);
    if (place == WH_NO_INDEX)
        return wh_refuse_place(world);
    if (from && !isfinite(from->azimuth + from->elevation))
        return wh_refuse(&world->diag, WHIRL_ERROR_ARGUMENT,
                         "a direction must be made of finite numbers");
    eye->width = options->width;
    eye->height = options->height;
    eye->visibility_limit = 0;
    wh_fit_place(world, place, from, eye);
    return WHIRL_OK;
}

whirl_status wh_renderer_draw(whirl_renderer *renderer, const wh_camera *camera,
                              const whirl_draw_options *options)
{
    wh_diag *diag = &renderer->world->diag;
    wh_camera eye = camera ? *camera : renderer->world->camera;
    if (options->view && !wh_camera_take_view(&eye, options->view))
        return wh_refuse(diag, WHIRL_ERROR_ARGUMENT,
                         "a view matrix must only turn and move, and be given column by column");
    if (options->projection && !wh_camera_take_projection(&eye, options->projection))
        return wh_refuse(diag, WHIRL_ERROR_ARGUMENT,
                         "a projection matrix must be like glFrustum's or glOrtho's, and be given "
                         "column by column");
    whirl_status status = check_options(renderer, options);
    if (status == WHIRL_OK && (options->frame_place || options->frame_from))
        status = frame(renderer->world, options, &eye);
    return status == WHIRL_OK ? draw(renderer, eye, options, NULL) : status;
}

static whirl_status begin_compositing(whirl_renderer *renderer, const whirl_draw_options *options)
{
    wh_reason reason;
    renderer->picture = NULL;
    if (!begin(renderer, &reason))
        return refuse(renderer, &reason);
    bool begun =
        wh_compositor_begin(&renderer->compositor, options->width, options->height, &reason);
    end(renderer);
    return begun ? WHIRL_OK : refuse(renderer, &reason);
}

static wh_composite_op composite_op_for(const wh_composite_options *composite, int side)
{
    static const float brightness[3] = {0.299f, 0.587f, 0.114f}, shading = 0.6f;
    bool anaglyph = composite->stereo == WH_ANAGLYPH;
    wh_composite_op op = wh_composite_copy;
    op.red = !anaglyph || side < 0;
    op.green_and_blue = !anaglyph || side > 0;
    /* The red eye gets the brightness, or it would see nothing of what is green or blue. */
    if (anaglyph)
        memcpy(op.mix[0], brightness, sizeof brightness);
    if (!composite->ghost_since || composite->is_solid)
        return op;
    for (int channel = 0; channel < 3; channel++) {
        float strength = composite->tint[channel] * composite->tint[3];
        for (int from = 0; from < 3; from++)
            op.mix[channel][from] = strength * shading * brightness[from];
        op.mix[channel][3] = strength * (1 - shading);
    }
    op.mix[3][3] = composite->tint[3];
    return op;
}

whirl_status wh_renderer_composite(whirl_renderer *renderer, const wh_composite_options *composite,
                                   const whirl_draw_options *options)
{
    wh_camera camera = composite->camera ? *composite->camera : renderer->world->camera;
    whirl_draw_options own = *options;
    camera.width = own.width = wh_eye_width(composite->stereo, options->width);
    camera.height = options->height;
    whirl_status status = check_options(renderer, options);
    if (composite->ghost_since) {
        own.replace_background = true;
        memset(own.background, 0, sizeof own.background);
    } else if (status == WHIRL_OK) {
        status = begin_compositing(renderer, options);
        renderer->focus = wh_stereo_focus(renderer->world, &camera);
    }
    renderer->list.moved_since = composite->ghost_since;
    for (int side = composite->stereo ? -1 : 0; side <= 1 && status == WHIRL_OK; side += 2) {
        wh_composite_op op = composite_op_for(composite, side);
        op.left = side > 0 ? options->width - own.width : 0;
        status = draw(renderer, wh_stereo_eye(&camera, renderer->focus, side), &own, &op);
    }
    renderer->list.moved_since = 0;
    return status;
}

const uint8_t *wh_renderer_pixels(whirl_renderer *renderer)
{
    const wh_framebuffer *target = renderer->picture;
    wh_reason reason;
    if (!target) {
        wh_refuse(&renderer->world->diag, WHIRL_ERROR_ARGUMENT, "no picture has been drawn");
        return NULL;
    }
    if (!WH_RESERVE(renderer->pixels, (size_t)target->width * (size_t)target->height * 4)) {
        wh_refuse(&renderer->world->diag, WHIRL_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    if (!begin(renderer, &reason)) {
        refuse(renderer, &reason);
        return NULL;
    }
    wh_framebuffer_read(target, renderer->pixels.items);
    end(renderer);
    return renderer->pixels.items;
}

const whirl_draw_stats *wh_renderer_stats(const whirl_renderer *renderer)
{
    return &renderer->backend.stats;
}

const wh_gl_capabilities *wh_renderer_capabilities(const whirl_renderer *renderer)
{
    return &renderer->capabilities;
}

/* capabilities.c - asks the current context for its version, extensions and limits. */
#include "render/gl/capabilities.h"

#include <stdio.h>

#include "render/gl/context.h"
#include "render/gl/state.h"

static void read_limits(wh_gl_capabilities *capabilities)
{
    GLint viewport[2];
    glGetIntegerv(GL_SUBPIXEL_BITS, &capabilities->subpixel_bits);
    glGetIntegerv(GL_MAX_SAMPLES, &capabilities->max_samples);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &capabilities->max_texture_size);
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &capabilities->max_target_size);
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    const GLint others[] = {viewport[0], viewport[1], capabilities->max_texture_size};
    for (size_t i = 0; i < WH_COUNT(others); i++)
        if (others[i] < capabilities->max_target_size)
            capabilities->max_target_size = others[i];
    capabilities->max_anisotropy = 1;
    if (epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &capabilities->max_anisotropy);
}

static void count_indexed_state(wh_gl_capabilities *capabilities, int version)
{
    bool es = capabilities->es;
    bool masks = !es || version >= 32 || epoxy_has_gl_extension("GL_OES_draw_buffers_indexed") ||
                 epoxy_has_gl_extension("GL_EXT_draw_buffers_indexed");
    bool blends = es ? masks : version >= 40 || epoxy_has_gl_extension("GL_ARB_draw_buffers_blend");
    GLint buffers = 0;
    glGetIntegerv(GL_MAX_DRAW_BUFFERS, &buffers);
    capabilities->masked_buffers = masks ? buffers : 0;
    capabilities->blended_buffers = blends ? buffers : 0;
    capabilities->viewports = 0;
    if (es ? epoxy_has_gl_extension("GL_OES_viewport_array")
           : version >= 41 || epoxy_has_gl_extension("GL_ARB_viewport_array"))
        glGetIntegerv(GL_MAX_VIEWPORTS, &capabilities->viewports);
}

bool wh_gl_capabilities_of_current(wh_gl_capabilities *capabilities, wh_reason *reason)
{
    if (!wh_gl_check_current(reason))
        return false;
    bool es = !epoxy_is_desktop_gl();
    int version = epoxy_gl_version();
    if (version < (es ? 30 : 33))
        return wh_fail(reason,
                       "drawing needs OpenGL 3.3 or OpenGL ES 3.0, but the context is \"%s\"; ask "
                       "for one of those, update the graphics driver, or " WH_GL_ADVICE,
                       (const char *)glGetString(GL_VERSION));
    const char *device = (const char *)glGetString(GL_RENDERER);
    capabilities->es = es;
    capabilities->software = strstr(device, "llvmpipe") || strstr(device, "softpipe");
    capabilities->resolves_by_shader = capabilities->software && !es;
    capabilities->clip_control =
        es ? epoxy_has_gl_extension("GL_EXT_clip_control")
           : version >= 45 || epoxy_has_gl_extension("GL_ARB_clip_control");
    capabilities->switches = wh_gl_known_switches();
    snprintf(capabilities->renderer, sizeof capabilities->renderer, "%s", device);
    count_indexed_state(capabilities, version);
    read_limits(capabilities);
    return true;
}

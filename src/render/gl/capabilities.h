/* capabilities.h - which OpenGL a context is, and what it offers beyond the common part of OpenGL
 * 3.3 core and OpenGL ES 3.0. */
#ifndef WH_RENDER_GL_CAPABILITIES_H
#define WH_RENDER_GL_CAPABILITIES_H

#include "base/text.h"

typedef struct {
    bool es;
    bool clip_control;
    bool software;           /* the CPU draws */
    bool resolves_by_shader; /* a short cut; see framebuffer.c */
    uint64_t switches;       /* wh_gl_known_switches() */
    int max_samples, max_target_size, max_texture_size, subpixel_bits;
    float max_anisotropy;
    /* How many draw buffers have a colour mask and GL_BLEND of their own, how many a blend
     * function, and how many viewports there are; each is 0 if the context has no such indexed
     * state. */
    int masked_buffers, blended_buffers, viewports;
    char renderer[256]; /* GL_RENDERER */
} wh_gl_capabilities;

/* Those of the current context. False, with a reason that says what to do, if there is no context
 * or it is too old. */
bool wh_gl_capabilities_of_current(wh_gl_capabilities *capabilities, wh_reason *reason);

#endif

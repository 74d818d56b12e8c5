/* backend.c - issues the calls of each batch, and changes only the state that differs. */
#include "render/gl/backend.h"

#include "render/gl/uniforms.h"

enum { INSTANCE_VECTORS = sizeof(wh_instance_data) / sizeof(float[4]), INDICES_A_FLUSH = 300000 };

static_assert(WH_ATTRIBUTE_ROW_X + INSTANCE_VECTORS == WH_ATTRIBUTE_TEXCOORDS,
              "each vector of an instance is one attribute");

/* ---- State ---- */

static void set_faces(const wh_layer_job *job, const wh_draw_state *state)
{
    const unsigned both = WH_DRAW_FRONTS | WH_DRAW_BACKS;
    bool is_line = state->mesh->form == WH_FORM_QUADS;
    wh_gl_set_enabled(GL_CULL_FACE, !is_line && (state->flags & both) != both);
    glCullFace(state->flags & WH_DRAW_FRONTS ? GL_BACK : GL_FRONT);
    glFrontFace(state->flags & WH_DRAW_MIRRORED ? GL_CW : GL_CCW);
    /* Faces step back, so that lines drawn on them show. */
    wh_gl_set_enabled(GL_POLYGON_OFFSET_FILL, job->has_lines && !is_line);
}

static void set_attribute(GLuint location, bool used, GLint width, size_t offset)
{
    if (!used) {
        glDisableVertexAttribArray(location);
        return;
    }
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, width, GL_FLOAT, GL_FALSE, 0, (const void *)offset);
}

static void set_vertices(const wh_draw_state *state, const wh_texture_state *texture_state)
{
    const wh_gpu_mesh *mesh = state->mesh;
    glBindBuffer(GL_ARRAY_BUFFER, mesh->moving);
    set_attribute(WH_ATTRIBUTE_POSITION, true, 3, 0);
    set_attribute(WH_ATTRIBUTE_NORMAL, mesh->has_normals, 3, mesh->normals_at);
    set_attribute(WH_ATTRIBUTE_OTHER_END, mesh->form == WH_FORM_QUADS, 3, mesh->other_ends_at);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->fixed);
    set_attribute(WH_ATTRIBUTE_COLOR, state->flags & WH_DRAW_COLORED, 4, mesh->colors_at);
    set_attribute(WH_ATTRIBUTE_TANGENT, mesh->has_tangents, 4, mesh->tangents_at);
    set_attribute(WH_ATTRIBUTE_DIRECTION, mesh->has_directions, 3, mesh->directions_at);
    unsigned sets = 0; /* the shaders make those of points and glyphs */
    bool has_sets = mesh->primitive != WH_POINTS && !(state->flags & WH_DRAW_GLYPHS);
    for (int i = 0; has_sets && i < wh_texture_count(texture_state); i++)
        sets |= 1U << texture_state->layers[i].set;
    for (int i = 0; i < WH_TEXTURE_SETS; i++)
        set_attribute((GLuint)(WH_ATTRIBUTE_TEXCOORDS + i), sets >> i & 1, 2,
                      mesh->texcoords_at[i]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices);
}

/* Neither OpenGL 3.3 nor ES 3.0 can start a call at an instance, so the attributes move to it. */
static void set_instances(const wh_backend *backend, size_t first)
{
    glBindBuffer(GL_ARRAY_BUFFER, backend->instance_buffer);
    for (GLuint i = 0; i < INSTANCE_VECTORS; i++)
        glVertexAttribPointer(
            WH_ATTRIBUTE_ROW_X + i, 4, GL_FLOAT, GL_FALSE, sizeof(wh_instance_data),
            (const void *)(first * sizeof(wh_instance_data) + i * sizeof(float[4])));
}

/* After set_vertices(), since wide lines have the same attribute for each vertex. */
static void set_records(wh_layer_job *job, bool used, size_t first)
{
    if (used != job->has_records)
        glVertexAttribDivisor(WH_ATTRIBUTE_RECORDS, used);
    job->has_records = used;
    if (!used)
        return;
    glBindBuffer(GL_ARRAY_BUFFER, job->backend->records_buffer);
    set_attribute(WH_ATTRIBUTE_RECORDS, true, sizeof(wh_instance_records) / sizeof(float),
                  first * sizeof(wh_instance_records));
}

/* The picture is opaque while this is on, and must stay so. */
static void set_alpha_to_coverage(wh_layer_job *job, bool on)
{
    if (on == job->alpha_is_coverage)
        return;
    job->alpha_is_coverage = on;
    wh_gl_set_enabled(GL_SAMPLE_ALPHA_TO_COVERAGE, on);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, !on);
}

/* ---- Drawing ---- */

static whirl_status draw_batch(wh_layer_job *job, const wh_batch *batch)
{
    static const GLenum modes[] = {
        [WH_POINTS] = GL_POINTS, [WH_LINES] = GL_LINES, [WH_TRIANGLES] = GL_TRIANGLES};
    const wh_draw_state *state = &batch->state, *previous = job->previous;
    const wh_texture_state *texture_state = wh_texture_state_at(job->list, state->texture_state);
    if ((!previous || previous->texture_state != state->texture_state) &&
        !wh_gpu_textures_bind(&job->backend->textures, texture_state))
        return wh_refuse(job->diag, WHIRL_ERROR_MEMORY, "out of memory");
    if (state->skin &&
        !wh_gpu_skins_bind(&job->backend->skins, job->list->skins.items[state->skin - 1].skin))
        return wh_refuse(job->diag, WHIRL_ERROR_MEMORY, "out of memory");
    whirl_status status = wh_use_program(job, state);
    if (status != WHIRL_OK)
        return status;
    if (!previous || previous->flags != state->flags || previous->mesh->form != state->mesh->form)
        set_faces(job, state);
    if (!previous || previous->pass != state->pass) {
        wh_gl_set_enabled(GL_BLEND, state->pass >= WH_PASS_BLENDED_PART);
        glDepthMask(state->pass < WH_PASS_BLENDED_PART);
    }
    set_alpha_to_coverage(job, state->flags & WH_DRAW_GLYPHS && job->list->samples > 1 &&
                                   state->pass < WH_PASS_BLENDED_PART);
    job->previous = state;

    const wh_gpu_mesh *mesh = state->mesh;
    set_vertices(state, texture_state);
    if (batch->sorted &&
        !wh_gpu_mesh_bind_sorted(&job->backend->meshes, mesh, batch->sorted, batch->axis))
        return wh_refuse(job->diag, WHIRL_ERROR_MEMORY, "out of memory");
    set_instances(job->backend, batch->first);
    set_records(job, state->flags & (WH_DRAW_GLYPHS | WH_DRAW_LISTED_LAMPS), batch->first);
    glDrawElementsInstanced(modes[mesh->primitive], (GLsizei)mesh->index_count, GL_UNSIGNED_INT,
                            NULL, (GLsizei)batch->count);
    job->backend->stats.draw_calls++;
    /* A software driver's other threads start on the pixels only when they are handed the work. */
    job->unflushed += mesh->index_count * batch->count;
    if (job->backend->capabilities.software && job->unflushed > INDICES_A_FLUSH) {
        glFlush();
        job->unflushed = 0;
    }
    return WHIRL_OK;
}

/* For a wireframe. If edges were lit, those of faces that look away would be black, and would hide
 * the others. */
static void make_unlit(wh_batches *batches)
{
    for (size_t i = 0; i < batches->calls.count; i++)
        batches->calls.items[i].state.shading = WH_SHADING_UNLIT;
    for (size_t i = 0; i < batches->instances.count; i++) {
        wh_phong_terms *surface = &batches->instances.items[i].surface;
        for (int part = 0; part < 3; part++)
            surface->diffuse[part] = fmaxf(surface->diffuse[part], surface->emissive[part]);
    }
}

static void stream(wh_backend *backend, GLuint buffer, const void *bytes, size_t size)
{
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
    backend->stats.instance_bytes += size;
}

static bool upload_layer(wh_backend *backend, const wh_draw_list *list,
                         const wh_render_layer *layer, bool wireframe)
{
    if (!wh_batches_build(&backend->batches, list, layer, wireframe,
                          backend->capabilities.subpixel_bits, &backend->meshes))
        return false;
    if (wireframe)
        make_unlit(&backend->batches);
    const wh_batches *batches = &backend->batches;
    stream(backend, backend->instance_buffer, batches->instances.items,
           batches->instances.count * sizeof(wh_instance_data));
    if (batches->has_records)
        stream(backend, backend->records_buffer, batches->records.items,
               batches->instances.count * sizeof(wh_instance_records));
    return true;
}

static whirl_status draw_items(wh_layer_job job, const wh_render_layer *layer,
                               wh_depth_range planes)
{
    wh_backend *backend = job.backend;
    if (!upload_layer(backend, job.list, layer, job.wireframe))
        return wh_refuse(job.diag, WHIRL_ERROR_MEMORY, "out of memory");
    job.eye = wh_view_space_of(&layer->camera);
    wh_projection(&layer->camera, planes, backend->capabilities.clip_control, job.projection);
    whirl_status status = WHIRL_OK;
    for (size_t i = 0; status == WHIRL_OK && i < backend->batches.calls.count; i++)
        status = draw_batch(&job, &backend->batches.calls.items[i]);
    set_alpha_to_coverage(&job, false);
    set_records(&job, false, 0);
    return status;
}

/* Without glClipControl one depth range cannot span from a millimetre to the horizon, so what the
 * near plane has cut is drawn over the rest, in a range of its own. */
static whirl_status draw_close_items(wh_layer_job job, const wh_render_layer *layer,
                                     wh_depth_range planes)
{
    double window[4];
    wh_camera_window(&layer->camera, window);
    wh_vec3 corner = {fmax(-window[0], window[2]), fmax(-window[1], window[3]), 1};
    double reach = planes.farthest * wh_length(corner);
    wh_render_layer *close = &job.backend->close;
    close->camera = layer->camera;
    close->items.count = 0;
    for (size_t i = 0; i < layer->items.count; i++)
        if (layer->items.items[i].clearance < reach &&
            !WH_PUSH(close->items, layer->items.items[i]))
            return wh_refuse(job.diag, WHIRL_ERROR_MEMORY, "out of memory");
    if (close->items.count == 0)
        return WHIRL_OK;
    wh_gl_clear_depth();
    return draw_items(job, close, planes);
}

static whirl_status draw_layer(wh_layer_job job, const wh_render_layer *layer, bool *has_depths)
{
    if (layer->items.count == 0)
        return WHIRL_OK;
    job.wireframe &= !layer->is_background;
    job.view[0] = (float)layer->camera.width / 2;
    job.view[1] = (float)layer->camera.height / 2;
    job.view[2] = !layer->camera.orthographic;
    job.has_lines = layer->has_lines;
    wh_gl_set_enabled(GL_DEPTH_TEST, !layer->is_background);
    glViewport(layer->left, layer->bottom, layer->camera.width, layer->camera.height);
    if (*has_depths)
        wh_gl_clear_depth();
    *has_depths = !layer->is_background;
    wh_depth_range close, planes = wh_clip_planes(&layer->camera, layer->depths,
                                                  job.backend->capabilities.clip_control);
    whirl_status status = draw_items(job, layer, planes);
    if (status == WHIRL_OK && layer == job.list->model && job.backend->depth_picture) {
        status = wh_depth_picture_take(job.backend->depth_picture, layer, planes, job.diag);
        glBindVertexArray(job.backend->vertex_array);
    }
    if (status == WHIRL_OK && wh_close_planes(&layer->camera, layer->depths, planes, &close))
        status = draw_close_items(job, layer, close);
    return status;
}

static void begin_list(wh_backend *backend, const wh_draw_list *list)
{
    backend->stats.instance_bytes += wh_gpu_skins_begin(&backend->skins, list);
    wh_gpu_glyphs_begin(&backend->glyphs, &list->glyphs, &backend->stats);
    glBindVertexArray(backend->vertex_array);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (backend->capabilities.clip_control)
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glDepthFunc(GL_GEQUAL);
    glPolygonOffset(-1, -4);
}

whirl_status wh_backend_draw(wh_backend *backend, const wh_draw_list *list,
                             const whirl_draw_options *options, wh_diag *diag)
{
    const float *color = list->clear_color, alpha = color[3];
    if (!wh_gpu_lamps_begin(&backend->lamps, &list->lighting, &backend->stats))
        return wh_refuse(diag, WHIRL_ERROR_MEMORY, "out of memory");
    begin_list(backend, list);
    wh_gl_clear_depth();
    glClearBufferfv(GL_COLOR, 0,
                    (const GLfloat[]){color[0] * alpha, color[1] * alpha, color[2] * alpha, alpha});
    const wh_layer_job job = {.backend = backend,
                              .list = list,
                              .diag = diag,
                              .wireframe = options->wireframe,
                              .antialiased = options->samples > 1};
    whirl_status status = WHIRL_OK;
    bool has_depths = false;
    for (size_t i = 0; status == WHIRL_OK && i < list->layers.count; i++)
        status = draw_layer(job, &list->layers.items[i], &has_depths);
    glViewport(0, 0, list->width, list->height);
    return status;
}

whirl_status wh_backend_draw_depth(wh_backend *backend, const wh_draw_list *list,
                                   wh_depth_range planes, wh_diag *diag)
{
    begin_list(backend, list);
    glEnable(GL_DEPTH_TEST);
    return draw_items((wh_layer_job){.backend = backend, .list = list, .diag = diag},
                      list->listed[WH_LAYER_WORLD], planes);
}

void wh_backend_begin(wh_backend *backend, const wh_draw_list *picture)
{
    backend->stats = (whirl_draw_stats){
        .size = sizeof backend->stats, .shapes = picture->shapes, .triangles = picture->triangles};
    backend->meshes.uploaded = backend->textures.uploaded = backend->skins.uploaded = 0;
}

void wh_backend_end(wh_backend *backend)
{
    backend->stats.geometry_bytes += backend->meshes.uploaded + backend->skins.uploaded;
    backend->stats.texture_bytes = backend->textures.uploaded;
    wh_cache_end_frame(&backend->meshes.cache);
    wh_cache_end_frame(&backend->textures.cache);
    wh_cache_end_frame(&backend->skins.tables);
    wh_cache_end_frame(&backend->programs);
}

void wh_backend_init(wh_backend *backend, const wh_gl_capabilities *capabilities)
{
    *backend = (wh_backend){.capabilities = *capabilities, .stats.size = sizeof backend->stats};
    wh_gpu_meshes_init(&backend->meshes);
    wh_gpu_textures_init(&backend->textures, capabilities);
    wh_gpu_skins_init(&backend->skins);
    wh_programs_init(&backend->programs);
    glGenBuffers(1, &backend->instance_buffer);
    glGenBuffers(1, &backend->records_buffer);
    glGenVertexArrays(1, &backend->vertex_array);
    glBindVertexArray(backend->vertex_array);
    for (GLuint i = 0; i < INSTANCE_VECTORS; i++) {
        glEnableVertexAttribArray(WH_ATTRIBUTE_ROW_X + i);
        glVertexAttribDivisor(WH_ATTRIBUTE_ROW_X + i, 1);
    }
}

void wh_backend_free(wh_backend *backend)
{
    glDeleteVertexArrays(1, &backend->vertex_array);
    glDeleteBuffers(1, &backend->instance_buffer);
    glDeleteBuffers(1, &backend->records_buffer);
    wh_gpu_glyphs_free(&backend->glyphs);
    wh_gpu_lamps_free(&backend->lamps);
    wh_cache_empty(&backend->meshes.cache);
    wh_gpu_textures_free(&backend->textures);
    wh_gpu_skins_free(&backend->skins);
    wh_shadow_atlas_free(&backend->shadow_atlas);
    wh_cache_empty(&backend->programs);
    wh_batches_free(&backend->batches);
    WH_LIST_FREE(backend->close.items);
}

/* picture.c - see picture.h. */
#include "review/picture.h"

#include "media/rgba.h"
#include "render/renderer.h"
#include "review/drawing.h"
#include "review/framing.h"
#include "scenario/clock.h"

static const float grey[4] = {0.24f, 0.255f, 0.28f, 1};

static void paint_ring(wh_image *image, double x, double y, double half_width,
                       const uint8_t color[4])
{
    const double radius = 14;
    int top = (int)fmax(y - 2 * radius, 0), bottom = (int)fmin(y + 2 * radius, image->height);
    int left = (int)fmax(x - 2 * radius, 0), right = (int)fmin(x + 2 * radius, image->width);
    for (int row = top; row < bottom; row++) {
        for (int column = left; column < right; column++) {
            double off = fabs(hypot(column + 0.5 - x, row + 0.5 - y) - radius);
            double cover = wh_clamp(half_width + 0.5 - off, 0, 1);
            uint8_t *pixel =
                image->pixels + ((size_t)row * (size_t)image->width + (size_t)column) * 4;
            for (int i = 0; i < 4; i++)
                pixel[i] = (uint8_t)lround(pixel[i] + (color[i] - pixel[i]) * cover);
        }
    }
}

void wh_choose_background(const wh_world *world, whirl_draw_options *drawing)
{
    drawing->replace_background = !wh_bound(world, WH_BIND_BACKGROUND);
    memcpy(drawing->background, grey, sizeof grey);
}

static bool render(const wh_note_renderer *note_renderer, const wh_note *note, bool is_kept,
                   wh_buffer *png, wh_reason *reason)
{
    wh_timeline *timeline = note_renderer->timeline;
    if (!wh_timeline_seek(timeline, wh_frames_in(note->time, timeline->fps), INFINITY))
        return wh_fail(reason, "that frame is no longer in memory; use whirl review --export");
    wh_world *world = timeline->world->core;
    wh_image image = {note_renderer->drawing.width, note_renderer->drawing.height, 4, NULL};
    wh_camera camera = note->has_camera ? note->camera : *wh_world_camera(world);
    whirl_draw_options drawing = note_renderer->drawing;
    wh_choose_background(world, &drawing);
    camera.width = image.width;
    camera.height = image.height;
    /* A kept picture's view must follow from its note alone, for strokes to be placed on it. */
    double gate[4];
    if (!is_kept && wh_shares_gate(&camera, world) && wh_find_gate(world, gate))
        wh_fit_gate(&camera, gate);
    if (!is_kept)
        wh_make_room_for_drawing(note, &camera);
    if (wh_renderer_draw(note_renderer->renderer, &camera, &drawing) == WHIRL_OK)
        image.pixels = (uint8_t *)wh_renderer_pixels(note_renderer->renderer);
    if (!image.pixels)
        return wh_fail(reason, "cannot draw: %s", whirl_world_error(timeline->world));
    double x, y;
    if (note->has_point && wh_camera_project(&camera, note->point, &x, &y) && x >= 0 &&
        x < image.width && y >= 0 && y < image.height) {
        paint_ring(&image, x, y, 2.75, (const uint8_t[]){0x20, 0x18, 0x08, 0xFF});
        paint_ring(&image, x, y, 1.5, (const uint8_t[]){0xFF, 0xC2, 0x47, 0xFF});
    }
    if (!is_kept)
        wh_paint_drawing(note, &camera, &image);
    return wh_image_encode_png(&image, png) || wh_fail(reason, "out of memory");
}

bool wh_take_note_picture(const wh_note_renderer *note_renderer, const wh_note *note,
                          wh_buffer *png, wh_reason *reason)
{
    return render(note_renderer, note, true, png, reason);
}

bool wh_render_note(const wh_note_renderer *note_renderer, const wh_note *note, wh_buffer *png,
                    wh_reason *reason)
{
    return render(note_renderer, note, false, png, reason);
}

/* Widens a camera's viewport and view together, by whole pixels on each side. */
static void add_margin(const wh_note *note, wh_camera *camera)
{
    wh_camera wider = *camera;
    double window[4], needed[4];
    wh_make_room_for_drawing(note, &wider);
    wh_camera_window(&wider, needed);
    wh_camera_window(camera, window);
    double pixel = (window[2] - window[0]) / camera->width;
    int *sides[2] = {&camera->width, &camera->height};
    for (int i = 0; i < 2; i++) {
        double margin = fmin(fmax(round((window[i] - needed[i]) / pixel), 0), *sides[i]);
        *sides[i] += 2 * (int)margin;
        camera->window[i] = window[i] - margin * pixel;
        camera->window[i + 2] = window[i + 2] + margin * pixel;
    }
    camera->exact_window = true;
}

/* The whole image is RGBA, and grey around the picture. */
static void copy_to_middle(const wh_image *picture, wh_image *whole)
{
    for (size_t i = 0; i < wh_image_size(whole); i++)
        whole->pixels[i] = (uint8_t)lroundf(255 * grey[i % 4]);
    size_t left = (size_t)(whole->width - picture->width) / 2;
    size_t top = (size_t)(whole->height - picture->height) / 2;
    wh_image row = {picture->width, 1, picture->components, picture->pixels};
    for (size_t y = 0; y < (size_t)picture->height; y++, row.pixels += wh_image_size(&row))
        wh_image_copy_as_rgba(&row, whole->pixels + 4 * ((top + y) * (size_t)whole->width + left));
}

bool wh_add_drawing_to_picture(const wh_note *note, wh_buffer *png, wh_reason *reason)
{
    wh_limits limits = wh_limits_from(NULL);
    wh_image picture = {0};
    if (!note->has_camera)
        return wh_fail(reason, "its drawing has no camera");
    if (!wh_image_decode(wh_buffer_slice(png), &limits, &picture, reason))
        return false;
    wh_camera camera = note->camera;
    camera.width = picture.width;
    camera.height = picture.height;
    add_margin(note, &camera);
    wh_image whole = {camera.width, camera.height, 4, NULL};
    bool good =
        wh_image_size_is_allowed(whole.width, whole.height, &limits, reason) &&
        ((whole.pixels = malloc(wh_image_size(&whole))) || wh_fail(reason, "out of memory"));
    if (good && whole.pixels) {
        copy_to_middle(&picture, &whole);
        wh_paint_drawing(note, &camera, &whole);
        wh_buffer_clear(png);
        good = wh_image_encode_png(&whole, png) || wh_fail(reason, "out of memory");
    }
    free(whole.pixels);
    wh_image_free(&picture);
    return good;
}

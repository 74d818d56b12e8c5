#include "publish/poster.h"

#include "api/internal.h"
#include "base/encoding.h"
#include "cli/headless.h"
#include "review/clip_choice.h"
#include "scenario/clock.h"
#include "scenario/picture.h"

enum { POSTER_WIDTH = 960, POSTER_HEIGHT = 540, THUMBNAIL_WIDTH = 320 };

/* Appends a PNG in which each pixel is the mean of a square, `factor` pixels wide, of an RGBA
 * picture. */
static bool encode_shrunk(const wh_image *picture, int factor, wh_buffer *out)
{
    wh_image small = {picture->width / factor, picture->height / factor, 3, NULL};
    uint8_t *to = small.pixels = malloc(wh_image_size(&small));
    for (size_t i = 0; to && i < wh_image_size(&small); i++) {
        size_t x = i / 3 % (size_t)small.width * (size_t)factor,
               y = i / 3 / (size_t)small.width * (size_t)factor;
        int sum = 0;
        for (size_t row = y; row < y + (size_t)factor; row++)
            for (size_t column = x; column < x + (size_t)factor; column++)
                sum += picture->pixels[4 * (row * (size_t)picture->width + column) + i % 3];
        to[i] = (uint8_t)(sum / (factor * factor));
    }
    bool encoded = to && wh_image_encode_png(&small, out);
    wh_image_free(&small);
    return encoded;
}

static void draw_poster(wh_site *site, whirl_world *world, int samples)
{
    whirl_renderer *renderer = NULL;
    whirl_draw_options options = whirl_default_draw_options();
    options.samples = samples;
    wh_reason reason;
    wh_image picture = wh_take_picture(world, &renderer, options, &reason);
    int factor = picture.width / THUMBNAIL_WIDTH;
    if (picture.pixels)
        wh_needs_check_memory(&site->needs,
                              encode_shrunk(&picture, 1, &site->poster) &&
                                  encode_shrunk(&picture,
                                                factor > 1 && factor <= picture.height ? factor : 1,
                                                &site->thumbnail));
    else
        wh_warning(site->needs.diag, WH_NOWHERE, "the page gets no poster: %s", reason.text);
    whirl_renderer_destroy(renderer);
}

/* Framing is input, which needs one more step at frame 0's time. */
static bool show_as_page_will(wh_headless *run, const wh_view_options *looks)
{
    if (wh_view_options_apply(run->world, looks) != WHIRL_OK)
        return false;
    wh_headless_step(run);
    run->begun = !looks->view && !looks->clip;
    return wh_view_options_apply(run->world, looks) == WHIRL_OK;
}

/* A review's clip may come from its notes, and the file may have lost it since. */
static wh_view_options looks_of(wh_site *site, whirl_world *world)
{
    wh_view_options looks = *site->looks;
    if (site->chooses_clip)
        wh_buffer_add_text(&site->clip, wh_opening_clip(world));
    if (site->clip.length > 0 && wh_has_clip(world, site->clip.chars))
        looks.clip = site->clip.chars;
    return looks;
}

void wh_site_try_world(wh_site *site, const wh_invocation *invocation, const char *path,
                       double seconds)
{
    wh_invocation quiet = *invocation;
    quiet.options.log = NULL; /* the files' faults are reported as they are gathered */
    quiet.keeps_to_root = true;
    quiet.root = site->needs.rules.root;
    if (!invocation->size_given) {
        quiet.width = POSTER_WIDTH;
        quiet.height = POSTER_HEIGHT;
    }
    wh_headless run;
    if (!wh_headless_open(&run, &quiet, path)) {
        site->needs.failed = true;
        return;
    }
    wh_view_options looks = looks_of(site, run.world);
    if (!show_as_page_will(&run, &looks)) {
        wh_complain(WH_EXIT_UNUSABLE, "%s", whirl_world_error(run.world));
        site->needs.failed = true;
        whirl_world_destroy(run.world);
        return;
    }
    wh_headless_advance(&run, wh_frames_in(seconds, invocation->fps));
    if (!wh_has_clip(run.world, wh_buffer_text(&site->clip)))
        wh_warning(site->needs.diag, WH_NOWHERE,
                   "the page opens on the notes' clip %.100s, which the file has lost; use --clip",
                   site->clip.chars);
    if (run.troubled)
        wh_warning(site->needs.diag, WH_NOWHERE, "the world does not run well: %s",
                   whirl_world_error(run.world));
    whirl_info info = {.size = sizeof info};
    whirl_world_info(run.world, &info);
    if (site->title.length == 0)
        wh_append_as_utf8(&site->title, wh_slice_trim(wh_slice_of(info.title)));
    for (size_t i = 1; whirl_world_file(run.world, i); i++)
        wh_site_include_read(site, whirl_world_file(run.world, i));
    draw_poster(site, run.world, invocation->samples);
    whirl_world_destroy(run.world);
}

/* stepping.c - runs the page's world forwards, on the page's clock. The review page has
 * review/playback.c and review/sound.c in its place. */
#include "page.h"

static wh_page *const page = &wh_the_page;

/* Framing is input, which needs one more step at the same time. */
static whirl_status run_frame_0(double now)
{
    wh_view_options_apply(page->world, &page->looks); /* a fault is told of after the step */
    whirl_status status = whirl_world_step(page->world, now);
    wh_page_show_looks(true);
    return page->looks.view || page->looks.clip ? whirl_world_step(page->world, now) : status;
}

WH_EXPORT whirl_status wh_page_step(double now, double seconds)
{
    page->mapping.world_has_keys = wh_page_wants_keys();
    /* Before frame 0 there is no view to steer. */
    if (!wh_world_is_running(page->world->core))
        return run_frame_0(now);
    wh_input_mapping_feed(&page->mapping, page->world, seconds);
    return whirl_world_step(page->world, now);
}

WH_EXPORT double wh_page_next_step(void)
{
    bool at_once = wh_page_input_waits() || wh_input_mapping_is_moving(&page->mapping);
    return at_once ? 0 : whirl_world_next_step(page->world);
}

WH_EXPORT double wh_page_revision(void)
{
    return (double)whirl_world_revision(page->world);
}

WH_EXPORT bool wh_page_mix(float *samples, size_t pairs, int rate)
{
    return whirl_world_mix(page->world, samples, pairs, rate);
}

/* running.c - feeds, draws and describes the page's world. */
#include "page.h"
#include "render/renderer.h"

static wh_page *const page = &wh_the_page;

WH_EXPORT bool wh_page_resize(int width, int height)
{
    page->mapping.width = width;
    page->mapping.height = height;
    return whirl_world_resize(page->world, width, height) == WHIRL_OK;
}

WH_EXPORT void wh_page_input(wh_gui_event_kind kind, unsigned modifiers, double x, double y,
                             wh_mouse_button button, double notches, uint32_t key, uint32_t place)
{
    wh_gui_event event = {kind,       .modifiers = modifiers, .x = x,
                          .y = y,     .button = button,       .notches = notches,
                          .key = key, .place = place};
    if (!wh_input_mapping_push(&page->mapping, &event))
        wh_page_on_log(WHIRL_LOG_ERROR, "out of memory", "error: out of memory\n");
}

WH_EXPORT void wh_page_stick(double right, double ahead)
{
    page->mapping.stick[0] = right;
    page->mapping.stick[1] = ahead;
}

WH_EXPORT bool wh_page_input_waits(void)
{
    return page->mapping.queue.count > 0;
}

WH_EXPORT whirl_status wh_page_draw(int width, int height, int samples, uint32_t framebuffer,
                                    const double *view, const double *projection)
{
    whirl_draw_options options = whirl_default_draw_options();
    options.width = width;
    options.height = height;
    options.samples = samples;
    options.framebuffer = framebuffer;
    options.view = view;
    options.projection = projection;
    if (page->choose_background)
        page->choose_background(page->world->core, &options);
    if (!page->renderer && (page->renderer = whirl_renderer_create(page->world)) && page->floor)
        wh_renderer_lay_grid(page->renderer, page->floor);
    return page->renderer ? wh_renderer_draw(page->renderer, page->eye, &options)
                          : WHIRL_ERROR_GRAPHICS;
}

WH_EXPORT void wh_page_drop_renderer(void)
{
    whirl_renderer_destroy(page->renderer);
    page->renderer = NULL;
}

/* ---- Fields ---- */

static const char *text_of(whirl_node node, const char *field)
{
    static wh_buffer text;
    int length = whirl_node_get_text(page->world, node, field, NULL, 0);
    if (length < 0)
        return NULL;
    wh_buffer_free(&text);
    char *room = wh_buffer_extend(&text, (size_t)length + 1);
    if (room)
        whirl_node_get_text(page->world, node, field, room, (size_t)length + 1);
    else
        wh_refuse(wh_world_diag(page->world->core), WHIRL_ERROR_MEMORY, "out of memory");
    return room;
}

WH_EXPORT const char *wh_page_get(const char *node, const char *field)
{
    whirl_node handle = whirl_world_find(page->world, node);
    return handle ? text_of(handle, field) : NULL;
}

static void on_event(void *user, const whirl_event *event)
{
    const char *text = text_of(event->node, event->field);
    if (text)
        wh_page_on_event((int)(intptr_t)user, text, event->time);
}

WH_EXPORT whirl_status wh_page_observe(const char *node, const char *field, int observer, bool on)
{
    whirl_node handle = whirl_world_find(page->world, node);
    void *user = (void *)(intptr_t)observer; /* NOLINT(performance-no-int-to-ptr) */
    return handle ? whirl_node_observe(page->world, handle, field, on ? on_event : NULL, user)
                  : WHIRL_ERROR_NOT_FOUND;
}

/* ---- The toolbar ---- */

WH_EXPORT const char *wh_page_title(void)
{
    whirl_info info = {.size = sizeof info};
    whirl_world_info(page->world, &info);
    return info.title;
}

WH_EXPORT const char *wh_page_description(void)
{
    const char *pointed_at = wh_page_view().description;
    return *pointed_at ? pointed_at : wh_world_description(page->world->core);
}

WH_EXPORT bool wh_page_is_over_sensor(void)
{
    whirl_view view = wh_page_view();
    return view.over_sensor || view.over_link;
}

WH_EXPORT bool wh_page_wants_keys(void)
{
    return wh_page_view().wants_keys;
}

WH_EXPORT whirl_navigation wh_page_navigation(void)
{
    return wh_page_view().navigation;
}

WH_EXPORT const char *wh_page_viewpoint_description(size_t index)
{
    whirl_node viewpoint = whirl_world_viewpoint(page->world, index);
    whirl_value value;
    if (!viewpoint)
        return NULL;
    if (whirl_node_get(page->world, viewpoint, "description", &value) != WHIRL_OK)
        return "";
    const char *text = *(const char *const *)value.items;
    return text ? text : "";
}

WH_EXPORT int wh_page_bound_viewpoint(void)
{
    whirl_node bound = wh_page_view().viewpoint, other;
    for (int i = 0; (other = whirl_world_viewpoint(page->world, (size_t)i)); i++)
        if (other == bound)
            return i;
    return -1;
}

WH_EXPORT void wh_page_go_to(int index, double seconds)
{
    whirl_world_go_to(page->world,
                      index < 0 ? 0 : whirl_world_viewpoint(page->world, (size_t)index), seconds);
}

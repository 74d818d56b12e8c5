/* page.h - the calls between the element's JavaScript and its world, beyond whirl.h's own.
 *
 * Each world has a WebAssembly instance to itself, so there is one of everything. Node handles have
 * 64 bits and stay on this side. web/src/wasm.d.ts has the same calls. */
#ifndef WH_WEB_PAGE_H
#define WH_WEB_PAGE_H

#include "api/internal.h"
#include "api/view_options.h"
#include "input/input_mapping.h"
#include "platform/web/browser.h"

typedef struct {
    whirl_world *world;
    whirl_renderer *renderer; /* made for the first picture */
    wh_input_mapping mapping;
    wh_view_options looks;
    const wh_camera *eye; /* NULL for the world's own */
    void (*choose_background)(const wh_world *world, whirl_draw_options *drawing); /* or NULL */
    const wh_box *floor; /* what the grid lies under; NULL for the model as it is */
} wh_page;

extern wh_page wh_the_page;

static inline whirl_view wh_page_view(void)
{
    whirl_view view = {.size = sizeof view};
    whirl_world_view(wh_the_page.world, &view);
    return view;
}

/* ---- The page supplies these ---- */

void wh_page_on_log(whirl_log_level level, const char *text, const char *formatted);
void wh_page_on_link(const char *const *urls, size_t url_count, const char *const *parameters,
                     size_t parameter_count, whirl_link_cause cause);
void wh_page_on_event(int observer, const char *value, double time);

/* ---- Loading ---- */

/* Makes a new world in place of the last one, and reads the file. */
whirl_status wh_page_load(const char *url, bool allow_network);
/* Whether some node may want a file or a font, so that a trial run is worth its time. */
bool wh_page_names_files(void);
/* A frame of a trial run, which asks for the files that frame 0 will want, without waiting for any.
 * Returns whether some are still pending. The world must be loaded anew afterwards. */
bool wh_page_trial_step(double now);
/* From now on files arrive when they are ready. */
void wh_page_load_in_background(void);
whirl_world *wh_page_world(void);

/* ---- Running ---- */

/* Sets one of the element's attributes that are view flags. Each name of `only` or `hide` comes by
 * itself. A NULL name forgets them all. */
void wh_page_look(const char *name, const char *value);
/* Shows a running world as those now say. Otherwise frame 0 does so. */
void wh_page_show_looks(bool frames);

bool wh_page_resize(int width, int height);
/* The members of a wh_gui_event. */
void wh_page_input(wh_gui_event_kind kind, unsigned modifiers, double x, double y,
                   wh_mouse_button button, double notches, uint32_t key, uint32_t place);
void wh_page_stick(double right, double ahead);
bool wh_page_input_waits(void);
/* Held keys act for `seconds`. */
whirl_status wh_page_step(double now, double seconds);
/* As whirl_world_next_step(), with the input that waits. */
double wh_page_next_step(void);
double wh_page_revision(void);
/* As whirl_world_mix(). */
bool wh_page_mix(float *samples, size_t pairs, int rate);
/* `view` and `projection` are those of whirl_draw_options. */
whirl_status wh_page_draw(int width, int height, int samples, uint32_t framebuffer,
                          const double *view, const double *projection);
void wh_page_drop_renderer(void);

/* ---- Fields, and what the toolbar shows ---- */

/* The text lasts until the next call; NULL on failure. */
const char *wh_page_get(const char *node, const char *field);
whirl_status wh_page_observe(const char *node, const char *field, int observer, bool on);
const char *wh_page_title(void);
/* That of the sensor or Anchor under the pointer, or else the world's own. */
const char *wh_page_description(void);
bool wh_page_is_over_sensor(void);
/* Whether a key sensor is enabled. It then has all keys, and none moves the user. */
bool wh_page_wants_keys(void);
whirl_navigation wh_page_navigation(void);
/* NULL past the last. */
const char *wh_page_viewpoint_description(size_t index);
/* -1 if none is bound. */
int wh_page_bound_viewpoint(void);
/* -1 is the bound one. */
void wh_page_go_to(int index, double seconds);

/* ---- A headset. Poses are in the room: a position, then a quaternion ---- */

/* Places the room in the world, about a head that has this pose. */
void wh_headset_begin(const double head[7]);
/* Before a step: moves the user with the head, and by a stick for `seconds`. */
void wh_headset_move(const double head[7], double right, double ahead, double seconds);
void wh_headset_turn(const double head[7], double radians);
/* Aims the world's pointer. Returns how far the ray goes in the room, or 0 if it hits nothing. */
double wh_headset_aim(const double hand[7]);
/* Walks at once to where the ray hits, as far as walls allow. */
void wh_headset_teleport(const double hand[7]);
/* After a step: moves the room to where the world has put the user. */
void wh_headset_follow(const double head[7]);
/* The matrix from the world to that eye; it lasts until the next call. */
const double *wh_headset_view(const double eye[7]);

#endif

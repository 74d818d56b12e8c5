/* eye.c - the reviewer's camera, and what lies under a position in its picture. */
#include "review.h"
#include "review/drawing.h"
#include "runtime/binding.h"
#include "runtime/standard_views.h"

static wh_review_page *const self = &wh_the_review;
static wh_page *const page = &wh_the_page;
static wh_free_camera *const eye = &wh_the_review.eye;

WH_EXPORT const double *wh_review_gate(void)
{
    static double gate[4];
    const wh_world *core = page->world->core;
    bool is_in_use = !eye->is_free || wh_shares_gate(&eye->camera, core);
    return is_in_use && wh_find_gate(core, gate) ? gate : NULL;
}

static void follow(void)
{
    wh_free_camera_follow(eye, page->world->core, page->mapping.width, page->mapping.height);
    wh_follower_update(&self->follower, page->world->core, eye);
    const double *gate = wh_review_gate();
    if (gate && !eye->is_free)
        wh_fit_gate(&eye->camera, gate);
}

void wh_review_update_eye(void)
{
    wh_input input;
    follow();
    while (wh_timeline_intercept(&self->timeline, &input)) {
        wh_free_camera_input(eye, page->world->core, &input);
        self->revision += input.kind != WH_INPUT_POINTER && input.kind != WH_INPUT_KEY;
    }
    follow();
}

/* A file with no camera is framed, with room for its character to move in. */
WH_EXPORT void wh_review_reset_eye(void)
{
    wh_world *core = page->world->core;
    wh_view_options looks = {.view = page->looks.view};
    if (!looks.view && !wh_bound(core, WH_BIND_VIEWPOINT))
        looks.view = "25,10";
    wh_set_host_framing(core, (wh_host_framing){.margin = 0.1 * page->mapping.height});
    *eye = (wh_free_camera){0};
    self->follower = (wh_follower){0};
    self->revision++;
    wh_view_options_apply(page->world, &looks);
    wh_review_update_eye();
}

/* Free the note in any case. */
static bool read_camera(const char *text, wh_note *note)
{
    json_t *json = json_loads(text, 0, NULL);
    wh_reason ignored;
    bool has_camera = wh_note_from_json(note, json, &ignored) && note->has_camera;
    json_decref(json);
    return has_camera;
}

WH_EXPORT void wh_review_look_as(const char *text)
{
    wh_note note = {0};
    if (read_camera(text, &note)) {
        *eye = (wh_free_camera){.camera = note.camera, .is_free = true};
        self->follower = (wh_follower){0};
        self->revision++;
        follow();
        const double *gate = wh_review_gate();
        if (gate)
            wh_fit_gate(&eye->camera, gate);
        /* As a lens, the wider view holds when the picture changes its shape. */
        wh_camera wider = eye->camera;
        wh_make_room_for_drawing(&note, &wider);
        if (wider.exact_window)
            wh_fit_gate(&eye->camera, wider.window);
    }
    wh_note_free(&note);
}

WH_EXPORT bool wh_review_sees_as(const char *text)
{
    wh_note note = {0};
    bool sees = !read_camera(text, &note) || wh_is_same_view(&eye->camera, &note.camera);
    wh_note_free(&note);
    return sees;
}

WH_EXPORT bool wh_review_follow_character(bool follows)
{
    self->follower = (wh_follower){0};
    self->revision++;
    if (!follows || !wh_follower_start(&self->follower, page->world->core, eye))
        return !follows;
    wh_follower_fit(&self->follower, &self->timeline, self->transport.end, eye);
    return true;
}

WH_EXPORT void wh_review_show_grid(bool shown)
{
    whirl_display display = *wh_world_display(page->world->core);
    display.size = sizeof display;
    display.grid = shown;
    whirl_world_set_display(page->world, &display);
    self->revision++;
}

const char *wh_review_note_with(const wh_camera *camera, const wh_pick *pick)
{
    wh_note note = {.time = (double)self->timeline.frame / self->timeline.fps,
                    .fps = self->timeline.fps,
                    .camera = *camera,
                    .has_camera = true,
                    .has_point = pick != NULL};
    if (pick) {
        wh_joint joint = wh_joint_at(page->world->core, pick);
        note.point = pick->point;
        wh_note_set(&note.node, joint.name);
    }
    const char *text = wh_review_text_of(wh_note_to_json(&note));
    wh_note_free(&note);
    return text;
}

WH_EXPORT const char *wh_review_note_at(double x, double y)
{
    wh_pick pick;
    follow();
    bool hit = x >= 0 && wh_pick_in_world_at(page->world->core, &eye->camera, x, y, &pick);
    return wh_review_note_with(&eye->camera, hit ? &pick : NULL);
}

WH_EXPORT const double *wh_review_project(double x, double y, double z)
{
    static double at[2];
    follow();
    return wh_camera_project(&eye->camera, (wh_vec3){x, y, z}, &at[0], &at[1]) ? at : NULL;
}

WH_EXPORT const double *wh_review_window(void)
{
    static double window[4];
    follow();
    wh_camera_window(&eye->camera, window);
    return window;
}

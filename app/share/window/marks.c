/* marks.c - shows where the others in a shared world stand, look and point. */
#include "share/window/mode.h"
#include "viewer/viewer.h"

static const wh_rgba outline = 0x101216D0;

static wh_vec3 rgb_of_person(unsigned id)
{
    const double golden_angle = 137.508;
    return wh_hsv_to_rgb((wh_vec3){fmod(id * golden_angle + 260, 360), 0.62, 1});
}

wh_rgba wh_color_of_person(unsigned id)
{
    wh_vec3 rgb = rgb_of_person(id);
    return (wh_rgba)(rgb.x * 255) << 24 | (wh_rgba)(rgb.y * 255) << 16 |
           (wh_rgba)(rgb.z * 255) << 8 | 0xFF;
}

static bool place_of(const wh_viewer *viewer, wh_vec3 point, wh_point *place)
{
    const float far_outside = 4000;
    return wh_viewer_project(viewer, point, place) &&
           wh_rect_holds(wh_inset(viewer->ui.bounds, -far_outside, -far_outside), *place);
}

static const wh_text_style tag_style = {.size = 12, .color = 0x101216FF, .bold = true};

static float tag_width(wh_ui *ui, const char *name)
{
    return fminf(wh_ui_width(ui, name, tag_style), 160) + 14;
}

static void draw_tag(wh_ui *ui, wh_point at, const char *name, wh_rgba color)
{
    wh_rect tag = {at.x, at.y, tag_width(ui, name), 20};
    tag.x = fminf(tag.x, ui->bounds.width - tag.width);
    wh_canvas_fill(ui->canvas, wh_inset(tag, -1, -1), 7, outline);
    wh_canvas_fill(ui->canvas, tag, 6, color);
    wh_ui_label(ui, wh_inset(tag, 6, 0), name, tag_style, WH_ALIGN_CENTER);
}

static void draw_dot(wh_ui *ui, wh_point at, float width, wh_rgba color)
{
    wh_canvas_line(ui->canvas, at, at, width + 3, outline);
    wh_canvas_line(ui->canvas, at, at, width, color);
}

/* A pyramid that opens the way they look, the same size on the screen at any distance. */
static void draw_gaze(wh_viewer *viewer, const whirl_pose *pose, wh_point apex, wh_rgba color)
{
    static const wh_vec3 corners[] = {
        {-0.6, -0.4, -1}, {0.6, -0.4, -1}, {0.6, 0.4, -1}, {-0.6, 0.4, -1}};
    wh_quat facing = wh_facing_of(pose);
    wh_vec3 eye = wh_eye_of(pose);
    double size = 0.05 * wh_length(wh_sub(eye, wh_world_camera(viewer->world->core)->position));
    wh_point places[WH_COUNT(corners)];
    for (size_t i = 0; i < WH_COUNT(corners); i++)
        if (!place_of(viewer, wh_add(eye, wh_rotate(facing, wh_scale(corners[i], size))),
                      &places[i]))
            return;
    for (size_t i = 0; i < WH_COUNT(corners); i++) {
        wh_canvas_line(viewer->ui.canvas, apex, places[i], 1.5F, color);
        wh_canvas_line(viewer->ui.canvas, places[i], places[(i + 1) % WH_COUNT(corners)], 2, color);
    }
}

static void draw_pointer(wh_ui *ui, wh_point tip, const char *name, wh_rgba color)
{
    static const wh_point strokes[] = {{1, 12}, {10, 7}, {9, 15}};
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < WH_COUNT(strokes); i++)
            wh_canvas_line(ui->canvas, tip, (wh_point){tip.x + strokes[i].x, tip.y + strokes[i].y},
                           pass == 0 ? 6 : 3, pass == 0 ? outline : color);
    draw_tag(ui, (wh_point){tip.x + 13, tip.y + 16}, name, color);
}

/* The name shows through walls, so that people can find each other. */
static void label_figure(wh_viewer *viewer, const wh_figure *figure, const char *name,
                         wh_rgba color, const wh_point *tip)
{
    wh_ui *ui = &viewer->ui;
    wh_point at;
    if (tip && place_of(viewer, figure->hand, &at))
        wh_canvas_line(ui->canvas, at, *tip, 1, (color & 0xFFFFFF00) | 0x70);
    if (place_of(viewer, figure->crown, &at) && wh_rect_holds(ui->bounds, at))
        draw_tag(ui, (wh_point){at.x - tag_width(ui, name) / 2, at.y - 22}, name, color);
}

static void draw_person(wh_viewer *viewer, const wh_person *person, wh_rgba color, bool is_followed,
                        bool speaks)
{
    char name[sizeof person->name + 16];
    snprintf(name, sizeof name, speaks ? "%s (speaking)" : "%s", person->name);
    const double same_place = 0.05;
    wh_ui *ui = &viewer->ui;
    const wh_presence *presence = &person->presence;
    wh_vec3 eye = wh_eye_of(&presence->pose);
    wh_point at, tip;
    bool is_seen =
        !is_followed && presence->height == 0 && place_of(viewer, eye, &at) &&
        wh_length(wh_sub(eye, wh_world_camera(viewer->world->core)->position)) > same_place;
    bool points = presence->points && place_of(viewer, presence->pointer, &tip);
    wh_figure figure;
    if (!is_followed && wh_figure_of(person, wh_world_camera(viewer->world->core), &figure))
        label_figure(viewer, &figure, name, color, points ? &tip : NULL);
    if (is_seen && points)
        wh_canvas_line(ui->canvas, at, tip, 1, (color & 0xFFFFFF00) | 0x70);
    if (is_seen && wh_rect_holds(ui->bounds, at)) {
        draw_gaze(viewer, &presence->pose, at, color);
        draw_dot(ui, at, 12, color);
        draw_tag(ui, (wh_point){at.x + 10, at.y - 32}, name, color);
    }
    if (points && wh_rect_holds(ui->bounds, tip))
        draw_pointer(ui, tip, name, color);
}

void wh_draw_people(wh_viewer *viewer, const wh_participants *participants, unsigned followed,
                    const bool *speaks)
{
    for (unsigned id = 0; id < WH_PERSON_IDS; id++)
        if (id != participants->me && participants->people[id].placed)
            draw_person(viewer, &participants->people[id], wh_color_of_person(id), id == followed,
                        speaks[id]);
    if (followed)
        wh_canvas_outline(viewer->ui.canvas, viewer->ui.bounds, 0, 3, wh_color_of_person(followed));
}

bool wh_draw_figures(void *state, void *list)
{
    wh_share_mode_state *self = state;
    const wh_participants *participants = wh_session_participants(self->session);
    for (unsigned id = 0; id < WH_PERSON_IDS; id++) {
        wh_figure figure;
        if (id != participants->me && id != self->followed && participants->people[id].placed &&
            wh_figure_of(&participants->people[id], &((wh_draw_list *)list)->model->camera,
                         &figure) &&
            !wh_list_figure(list, &figure, rgb_of_person(id), &self->ball))
            return false;
    }
    return true;
}

/* It shows its text while the pointer is on its number. Returns whether it is to be removed. */
static bool draw_note(wh_viewer *viewer, const wh_remark *note, const char *label, wh_rgba color,
                      bool is_removable)
{
    enum { CARD_WIDTH = 240 };
    const wh_share_mode_state *self = viewer->settings.mode_state;
    wh_ui *ui = &viewer->ui;
    wh_point at;
    if (!place_of(viewer, wh_note_position(note, wh_session_parts(self->session)->node_ids), &at) ||
        !wh_rect_holds(ui->bounds, at))
        return false;
    wh_point top = {fminf(at.x + 10, ui->bounds.width - tag_width(ui, label)), at.y - 22};
    wh_canvas_line(ui->canvas, at, top, 2, color);
    draw_dot(ui, at, 7, color);
    draw_tag(ui, (wh_point){top.x, top.y - 14}, label, color);
    wh_rect number = {top.x, top.y - 14, 24, 20}, cross = {top.x - 21, number.y, 20, 20};
    wh_rect card = {fminf(at.x, ui->bounds.width - CARD_WIDTH), at.y + 10, CARD_WIDTH, 0};
    if (*note->text && wh_ui_take_pointer(ui, number) && wh_rect_holds(number, ui->pointer)) {
        card.height =
            wh_ui_paragraph_height(ui, CARD_WIDTH - 2 * WH_UI_PADDING, note->text, WH_PLAIN(0)) +
            2 * WH_UI_PADDING;
        wh_ui_paragraph(ui, wh_ui_card(ui, card), note->text, WH_PLAIN(WH_COLOR_TEXT));
    }
    if (!is_removable)
        return false;
    wh_canvas_fill(ui->canvas, cross, 6, outline);
    wh_ui_take_pointer(ui, cross);
    return wh_ui_close_button(ui, cross, "note");
}

void wh_draw_notes(wh_viewer *viewer, const wh_share_mode_state *self)
{
    const wh_conversation *conversation = wh_session_conversation(self->session);
    const wh_participants *participants = wh_session_participants(self->session);
    uint32_t notes = 0, removed = 0;
    for (size_t i = 0; i < conversation->remarks.count; i++) {
        const wh_remark *remark = &conversation->remarks.items[i];
        notes += remark->is_note;
        if (!remark->is_note || remark->is_removed)
            continue;
        char label[sizeof remark->text + 24];
        snprintf(label, sizeof label, "%u  %s", notes, remark->text);
        bool is_own = strcmp(remark->author, participants->people[participants->me].name) == 0;
        if (draw_note(viewer, remark, label, wh_color_of_person(remark->person),
                      is_own || self->settings.hosts))
            removed = notes;
    }
    if (self->note.is_note)
        draw_note(viewer, &self->note, "New note", WH_COLOR_TEXT, false);
    wh_remark removal;
    wh_reason reason;
    if (removed && !(wh_remark_unpin(&removal, removed, &reason) &&
                     wh_session_say(self->session, &removal, &reason)))
        wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "Not removed: %s", reason.text);
}

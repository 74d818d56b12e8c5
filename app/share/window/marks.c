/* marks.c - shows where the others in a shared world stand, look and point. */
#include "share/window/mode.h"
#include "viewer/viewer.h"

static const wh_rgba outline = 0x101216D0;

wh_rgba wh_color_of_person(unsigned id)
{
    const double golden_angle = 137.508;
    wh_vec3 rgb = wh_hsv_to_rgb((wh_vec3){fmod(id * golden_angle + 260, 360), 0.62, 1});
    return (wh_rgba)(rgb.x * 255) << 24 | (wh_rgba)(rgb.y * 255) << 16 |
           (wh_rgba)(rgb.z * 255) << 8 | 0xFF;
}

static bool place_of(const wh_viewer *viewer, wh_vec3 point, wh_point *place)
{
    const float far_outside = 4000;
    return wh_viewer_project(viewer, point, place) &&
           wh_rect_holds(wh_inset(viewer->ui.bounds, -far_outside, -far_outside), *place);
}

static void draw_tag(wh_ui *ui, wh_point at, const char *name, wh_rgba color)
{
    wh_text_style text_style = {.size = 12, .color = outline | 0xFF, .bold = true};
    wh_rect tag = {at.x, at.y, fminf(wh_ui_width(ui, name, text_style), 160) + 14, 20};
    tag.x = fminf(tag.x, ui->bounds.width - tag.width);
    wh_canvas_fill(ui->canvas, wh_inset(tag, -1, -1), 7, outline);
    wh_canvas_fill(ui->canvas, tag, 6, color);
    wh_ui_label(ui, wh_inset(tag, 6, 0), name, text_style, WH_ALIGN_CENTER);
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
    const double *turn = pose->orientation;
    wh_quat facing = wh_quat_about((wh_vec3){turn[0], turn[1], turn[2]}, turn[3]);
    wh_vec3 eye = {pose->position[0], pose->position[1], pose->position[2]};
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

static void draw_person(wh_viewer *viewer, const wh_person *person, wh_rgba color, bool is_followed,
                        bool speaks)
{
    char name[sizeof person->name + 16];
    snprintf(name, sizeof name, speaks ? "%s (speaking)" : "%s", person->name);
    const double same_place = 0.05;
    wh_ui *ui = &viewer->ui;
    const wh_presence *presence = &person->presence;
    const double *position = presence->pose.position;
    wh_vec3 eye = {position[0], position[1], position[2]};
    wh_point at, tip;
    bool is_seen =
        !is_followed && place_of(viewer, eye, &at) &&
        wh_length(wh_sub(eye, wh_world_camera(viewer->world->core)->position)) > same_place;
    bool points = presence->points && place_of(viewer, presence->pointer, &tip);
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

/* It shows its text while the pointer is on it. */
static void draw_note(wh_viewer *viewer, const wh_remark *note, const char *label, wh_rgba color)
{
    enum { CARD_WIDTH = 240 };
    wh_ui *ui = &viewer->ui;
    wh_point at;
    if (!place_of(viewer, note->point, &at) || !wh_rect_holds(ui->bounds, at))
        return;
    wh_point top = {at.x + 10, at.y - 22};
    wh_canvas_line(ui->canvas, at, top, 2, color);
    draw_dot(ui, at, 7, color);
    draw_tag(ui, (wh_point){top.x, top.y - 14}, label, color);
    wh_rect card = {fminf(at.x, ui->bounds.width - CARD_WIDTH), at.y + 10, CARD_WIDTH, 0};
    if (!*note->text || !wh_ui_take_pointer(ui, (wh_rect){top.x, top.y - 14, 24, 20}) ||
        !wh_rect_holds((wh_rect){top.x, top.y - 14, 24, 20}, ui->pointer))
        return;
    card.height =
        wh_ui_paragraph_height(ui, CARD_WIDTH - 2 * WH_UI_PADDING, note->text, WH_PLAIN(0)) +
        2 * WH_UI_PADDING;
    wh_ui_paragraph(ui, wh_ui_card(ui, card), note->text, WH_PLAIN(WH_COLOR_TEXT));
}

void wh_draw_notes(wh_viewer *viewer, const wh_share_mode_state *self)
{
    const wh_conversation *conversation = wh_session_conversation(self->session);
    for (size_t i = 0, notes = 0; i < conversation->remarks.count; i++) {
        const wh_remark *remark = &conversation->remarks.items[i];
        if (!remark->is_note)
            continue;
        char label[sizeof remark->text + 24];
        snprintf(label, sizeof label, "%zu  %s", ++notes, remark->text);
        draw_note(viewer, remark, label, wh_color_of_person(remark->person));
    }
    if (self->note.is_note)
        draw_note(viewer, &self->note, "New note", WH_COLOR_TEXT);
}

#include "viewer/files/saving.h"

#include "io/url.h"
#include "parser/file_endings.h"
#include "platform/file.h"
#include "viewer/files/writing.h"
#include "viewer/loading/world_switching.h"
#include "viewer/overlay/overlay.h"

typedef struct {
    const char *name, *use;
    const char *endings[2]; /* none for a folder */
    bool can_pack;
} file_format;

static const file_format exports[] = {
    {"glTF binary", "Hierarchy, materials and clips, in one file", {".glb"}, false},
    {"glTF", "The same, with files beside it", {".gltf"}, false},
    {"STL", "Triangles, for printing", {".stl"}, false},
    {"3MF", "Triangles and colours, for printing", {".3mf"}, false},
    {"OBJ", "Triangles, materials and textures", {".obj"}, false},
    {"PLY", "Triangles and colours", {".ply"}, false},
    {"BVH", "A skeleton and one clip", {".bvh"}, false},
    {"X3D", "The whole world, as XML", {".x3d"}, true},
    {"X3D classic", "The whole world, in VRML syntax", {".x3dv"}, true},
    {"X3D JSON", "The whole world, as JSON", {".x3dj"}, true},
    {"VRML97", "The whole world, for older programs", {".wrl"}, true},
};

static const file_format publications[] = {
    {"One file", "A page that also opens from disk", {".html"}, false},
    {"A folder", "For any web server; it loads sooner", {NULL}, false},
};

static size_t format_count(const wh_saving *saving)
{
    return saving->publishes ? WH_COUNT(publications) : WH_COUNT(exports);
}

static const file_format *format_at(const wh_saving *saving, size_t index)
{
    return saving->publishes ? &publications[index] : &exports[index];
}

static const file_format *chosen_format(const wh_saving *saving)
{
    return format_at(saving, saving->formats[saving->publishes]);
}

static const char *url_on_show(const wh_viewer *viewer)
{
    return viewer->switching.shown->plan.address.url;
}

static void begin(wh_viewer *viewer, bool publishes)
{
    wh_saving *saving = &viewer->saving;
    if (wh_has_file_dialog(viewer))
        return;
    saving->stage = WH_SAVING_ASKS_FORMAT;
    saving->publishes = publishes;
    saving->scroll = (wh_scroll){.reveals = saving->formats[publishes] + 1};
}

void wh_begin_export(wh_viewer *viewer)
{
    begin(viewer, false);
}

/* The command would trust a link's address as it does the user's, and cannot read a pipe again. */
void wh_begin_publishing(wh_viewer *viewer)
{
    const wh_loaded_world_plan *plan = &viewer->switching.shown->plan;
    const char *file = whirl_world_file(viewer->world, 0);
    bool is_remote = wh_url_is_remote(plan->address.url);
    if (is_remote ? plan->address.referrer || !wh_url_is_http(plan->address.url)
                  : plan->content.chars || !file || wh_file_kind_of(file) != WH_FILE_REGULAR)
        wh_ui_toast(&viewer->ui, WH_COLOR_WARNING,
                    "Only a file, or a URL that you opened yourself, can be published");
    else
        begin(viewer, true);
}

void wh_saving_withdraw(wh_viewer *viewer)
{
    wh_saving *saving = &viewer->saving;
    if (saving->stage == WH_SAVING_NOTHING || saving->stage > WH_SAVING_DUE)
        return;
    saving->stage = WH_SAVING_NOTHING;
    wh_chooser_free(&saving->chooser);
    wh_ui_toast(&viewer->ui, WH_COLOR_WARNING, "Nothing was written: another world has opened");
}

/* ---- The questions ---- */

static bool show_formats(void *user, wh_ui *ui, wh_rect area)
{
    wh_saving *saving = user;
    size_t *chosen = &saving->formats[saving->publishes], count = format_count(saving);
    if (ui->arrow == WHIRL_KEY_UP || ui->arrow == WHIRL_KEY_DOWN) {
        *chosen = (*chosen + (ui->arrow == WHIRL_KEY_DOWN ? 1 : count - 1)) % count;
        saving->scroll.reveals = *chosen + 1;
    }
    wh_rect option = wh_cut_bottom(&area, saving->publishes ? 0 : WH_UI_ROW);
    if (chosen_format(saving)->can_pack)
        wh_ui_check_box(ui, option, "Put its Inlines, scripts and media inside", &saving->packs);
    bool accepted = false;
    wh_rows rows = wh_ui_list(ui, area, &saving->scroll, count, WH_UI_ROW);
    for (size_t i = rows.first; i < rows.end; i++) {
        const file_format *format = format_at(saving, i);
        wh_rect row = wh_cut_top(&rows.area, WH_UI_ROW);
        if (wh_ui_choice(ui, row, i == *chosen)) {
            accepted = ui->clicks > 1;
            *chosen = i;
        }
        row = wh_inset(row, 6, 0);
        wh_ui_label(ui, wh_cut_left(&row, 92), format->name, WH_PLAIN(WH_COLOR_TEXT),
                    WH_ALIGN_LEFT);
        wh_ui_label(ui, wh_cut_left(&row, 52), *format->endings ? *format->endings : "",
                    WH_MONO(WH_COLOR_ACCENT), WH_ALIGN_LEFT);
        wh_ui_label(ui, row, format->use, WH_PLAIN(WH_COLOR_FAINT), WH_ALIGN_LEFT);
    }
    return accepted;
}

static void open_chooser(wh_viewer *viewer)
{
    wh_saving *saving = &viewer->saving;
    const file_format *format = chosen_format(saving);
    const char *world = wh_name_on_show(viewer);
    size_t stem = wh_world_stem_length(world);
    char name[256];
    snprintf(name, sizeof name, "%.*s%s",
             (int)wh_min_size(stem ? stem : strcspn(world, ".?#"), 200), world,
             *format->endings ? *format->endings : "-site");
    wh_file_request request = {WH_CHOOSE_NEW_NAME, saving->publishes ? "Publish as" : "Export as",
                               wh_folder_on_show(viewer), name,
                               *format->endings ? format->endings : NULL};
    wh_chooser_open(&saving->chooser, &request, false);
}

static wh_saving_stage ask_format(wh_viewer *viewer)
{
    wh_saving *saving = &viewer->saving;
    wh_dialog exporting = {
        "Export",
        "Writes the world as it is now, with any edits. Only X3D and VRML keep hidden parts.",
        NULL,
        {"Next", "Cancel"}};
    wh_dialog publishing = {"Publish",
                            "Makes a web page that runs the world's file, as it is on disk.",
                            NULL,
                            {"Next", "Cancel"}};
    wh_dialog_body body = {500, (float)(format_count(saving) + !saving->publishes) * WH_UI_ROW + 4,
                           show_formats, saving};
    int button =
        wh_ui_dialog_with(&viewer->ui, saving->publishes ? &publishing : &exporting, &body);
    if (button == 0)
        open_chooser(viewer);
    return button == 0               ? WH_SAVING_ASKS_NAME
           : button == WH_UNANSWERED ? saving->stage
                                     : WH_SAVING_NOTHING;
}

static wh_saving_stage ask_name(wh_viewer *viewer)
{
    wh_saving *saving = &viewer->saving;
    wh_chooser *chooser = &saving->chooser;
    if (!wh_chooser_show(chooser, &viewer->ui))
        return saving->stage;
    if (chooser->paths.entries.count == 0)
        return WH_SAVING_NOTHING;
    const char *name = wh_map_key(&chooser->paths, 0), *ending = *chosen_format(saving)->endings;
    bool is_page =
        wh_slice_ending_like(wh_slice_of(name), (const char *const[]){".html", ".htm", NULL});
    bool is_whole = !ending || (saving->publishes ? is_page : wh_is_export_name(name));
    wh_buffer_clear(&saving->path);
    wh_buffer_clear(&saving->taken);
    wh_buffer_printf(&saving->path, "%s%s", name, is_whole ? "" : ending);
    saving->replaces_others = false;
    const char *path = wh_buffer_text(&saving->path);
    /* A desktop's chooser asks about files, and not about folders. */
    bool has_asked = chooser->has_asked && is_whole && ending;
    return wh_file_exists(path) && !has_asked ? WH_SAVING_ASKS_TO_REPLACE : WH_SAVING_DUE;
}

static wh_saving_stage ask_to_replace(wh_viewer *viewer)
{
    wh_saving *saving = &viewer->saving;
    const char *path = wh_buffer_text(&saving->path);
    bool about_others = saving->taken.length > 0;
    wh_dialog dialog = {"Replace this file?", path, NULL, {"Replace", "Cancel"}};
    if (about_others) {
        dialog.title = "Replace these files, which go beside it?";
        dialog.text = saving->taken.chars;
    } else if (wh_file_kind_of(path) == WH_FILE_FOLDER) {
        dialog.title = "Replace the files of the same names in this folder?";
    }
    int button = wh_ui_dialog(&viewer->ui, &dialog);
    saving->replaces_others = about_others;
    return button == 0               ? WH_SAVING_DUE
           : button == WH_UNANSWERED ? saving->stage
                                     : WH_SAVING_NOTHING;
}

/* ---- The work ---- */

static const char *name_written(const wh_saving *saving)
{
    return wh_short_name(wh_buffer_text(&saving->path));
}

static wh_saving_stage export_now(wh_viewer *viewer)
{
    wh_saving *saving = &viewer->saving;
    wh_buffer_clear(&saving->taken);
    wh_world_export work = {viewer->world, wh_buffer_text(&saving->path),
                            saving->packs && chosen_format(saving)->can_pack,
                            saving->replaces_others ? NULL : &saving->taken,
                            .report = &saving->report};
    if (!wh_viewer_lend_world(viewer, wh_export_world, &work,
                              wh_overlay_text(viewer, "Exporting %s", name_written(saving))))
        wh_buffer_add_text(&saving->report, "out of memory");
    saving->worked = work.worked;
    if (saving->taken.length > 0)
        return WH_SAVING_ASKS_TO_REPLACE;
    if (!work.worked || saving->report.length > 0)
        return WH_SAVING_REPORTS;
    wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "Exported %s", name_written(saving));
    return WH_SAVING_NOTHING;
}

static wh_saving_stage start_publishing(wh_viewer *viewer)
{
    wh_saving *saving = &viewer->saving;
    const char *url = url_on_show(viewer);
    wh_publication *work = calloc(1, sizeof *work);
    if (work) {
        /* A name must not pass for a flag. */
        wh_buffer world = {0};
        const char *file = wh_url_is_remote(url) ? url : whirl_world_file(viewer->world, 0);
        wh_buffer_printf(&world, "%s%s", file && *file == '-' ? "./" : "", file ? file : "");
        *work = (wh_publication){world.chars, strdup(wh_buffer_text(&saving->path)),
                                 .allow_network = viewer->settings.options.allow_network};
        if (!world.failed && work->world && work->path)
            saving->publisher =
                wh_background_task_start(wh_publish_world, wh_publication_free, work);
        else
            wh_publication_free(work);
    }
    if (saving->publisher)
        return WH_SAVING_RUNS;
    wh_buffer_add_text(&saving->report, "out of memory");
    return WH_SAVING_REPORTS;
}

static void end_publishing(wh_saving *saving, double seconds)
{
    wh_background_task_end(saving->publisher, seconds);
    saving->publisher = NULL;
}

void wh_saving_update(wh_viewer *viewer)
{
    wh_saving *saving = &viewer->saving;
    const wh_publication *published = wh_background_task_result(saving->publisher);
    viewer->overlay_stale |=
        published || saving->stage == WH_SAVING_DUE || wh_chooser_is_due(&saving->chooser);
    if (saving->stage == WH_SAVING_DUE) {
        wh_buffer_clear(&saving->report);
        saving->worked = false;
        saving->scroll = (wh_scroll){0};
        saving->stage = saving->publishes ? start_publishing(viewer) : export_now(viewer);
    } else if (published) {
        saving->worked = published->worked;
        wh_buffer_add_text(&saving->report, wh_buffer_text(&published->report));
        saving->stage = WH_SAVING_REPORTS;
        end_publishing(saving, 0);
    }
}

static wh_saving_stage wait_for_publisher(wh_viewer *viewer)
{
    wh_saving *saving = &viewer->saving;
    wh_dialog dialog = {"Publishing", wh_buffer_text(&saving->path), NULL, {"Cancel"}};
    viewer->ui.dialog_key = viewer->ui.dialog_key == '\n' ? 0 : viewer->ui.dialog_key;
    if (wh_ui_dialog(&viewer->ui, &dialog) == WH_UNANSWERED)
        return saving->stage;
    end_publishing(saving, 0);
    return WH_SAVING_NOTHING;
}

static bool show_report(void *user, wh_ui *ui, wh_rect area)
{
    wh_saving *saving = user;
    wh_ui_text_view(ui, area, &saving->scroll, wh_buffer_text(&saving->report),
                    WH_MONO(!saving->worked     ? WH_COLOR_ERROR
                            : saving->publishes ? WH_COLOR_TEXT
                                                : WH_COLOR_WARNING));
    return false;
}

static wh_saving_stage report(wh_viewer *viewer)
{
    const float width = 640, frame = 50;
    wh_saving *saving = &viewer->saving;
    wh_ui *ui = &viewer->ui;
    const char *outcome = saving->publishes ? (saving->worked ? "published" : "not published")
                          : saving->worked  ? "exported, with warnings"
                                            : "not exported";
    wh_dialog dialog = {
        wh_overlay_text(viewer, "%s was %s", name_written(saving), outcome), "", NULL, {"Close"}};
    float height =
        wh_ui_paragraph_height(ui, fminf(width, ui->bounds.width - 2 * WH_UI_MARGIN) - frame,
                               wh_buffer_text(&saving->report), WH_MONO(0));
    wh_dialog_body body = {width, height + 1, show_report, saving};
    return wh_ui_dialog_with(ui, &dialog, &body) == WH_UNANSWERED ? saving->stage
                                                                  : WH_SAVING_NOTHING;
}

bool wh_show_saving_dialog(wh_viewer *viewer)
{
    static wh_saving_stage (*const dialogs[])(wh_viewer *) = {[WH_SAVING_ASKS_FORMAT] = ask_format,
                                                              [WH_SAVING_ASKS_NAME] = ask_name,
                                                              [WH_SAVING_ASKS_TO_REPLACE] =
                                                                  ask_to_replace,
                                                              [WH_SAVING_RUNS] = wait_for_publisher,
                                                              [WH_SAVING_REPORTS] = report};
    wh_saving_stage stage = viewer->saving.stage;
    if (dialogs[stage])
        viewer->saving.stage = dialogs[stage](viewer);
    viewer->overlay_stale |= viewer->saving.stage != stage;
    return stage != WH_SAVING_NOTHING;
}

void wh_saving_free(wh_saving *saving)
{
    const double seconds_to_stop = 2;
    end_publishing(saving, seconds_to_stop);
    wh_chooser_free(&saving->chooser);
    wh_buffer_free(&saving->path);
    wh_buffer_free(&saving->taken);
    wh_buffer_free(&saving->report);
}

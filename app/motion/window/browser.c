/* browser.c - see browser.h. */
#include "motion/window/browser.h"

#include "motion/library/upgrade.h"
#include "motion/script.h"
#include "scenario/paths.h"
#include "viewer/actions.h"
#include "viewer/loading/world_switching.h"

enum { MOST_HITS = 200 };

static void forget_hits(wh_browser *self)
{
    for (size_t i = 0; i < self->hits.count; i++)
        wh_entry_free(&self->hits.items[i].entry);
    WH_LIST_FREE(self->hits);
}

static bool read_query(const wh_browser *self, wh_query *query, wh_reason *reason)
{
    wh_query_start(query, self->kind);
    query->most = MOST_HITS;
    return wh_query_add_text(query, self->library, self->searched.text, reason);
}

/* A query that is only half typed leaves the hits as they were. */
void wh_browser_search(wh_browser *browser)
{
    wh_query query;
    wh_matches matches = {0};
    wh_reason *problem = &browser->query_problem;
    browser->searched = browser->query;
    *problem = (wh_reason){""};
    bool found = read_query(browser, &query, problem) &&
                 wh_library_find(browser->library, &query, &matches, problem);
    if (found) {
        forget_hits(browser);
        browser->hit_scroll = (wh_scroll){0};
        found = WH_RESERVE(browser->hits, matches.count) || wh_fail(problem, "out of memory");
    }
    for (size_t i = 0; found && i < matches.count; i++) {
        wh_browser_hit *hit = &browser->hits.items[i];
        hit->score = query.term_count ? matches.items[i].score : NAN;
        found = wh_library_entry(browser->library, matches.items[i].id, &hit->entry, problem);
        browser->hits.count += found;
    }
    WH_LIST_FREE(matches);
}

static void complain(wh_viewer *viewer, const wh_reason *reason)
{
    wh_ui_toast(&viewer->ui, WH_COLOR_ERROR, "%s", reason->text);
}

void wh_browser_watch(wh_viewer *viewer, int64_t id)
{
    wh_browser *self = viewer->settings.mode_state;
    wh_library_item item;
    wh_reason reason;
    self->watched = id;
    self->keeps_view = false;
    if (wh_library_unpack(self->library, id, &item, &reason))
        wh_world_switching_open(viewer, item.path);
    else
        complain(viewer, &reason);
}

static void forget_choice(wh_browser_choice *choice)
{
    wh_entry_free(&choice->entry);
    wh_names_free(&choice->joints);
    *choice = (wh_browser_choice){0};
}

static void load_choice(wh_viewer *viewer, wh_browser_choice *choice, int64_t id)
{
    wh_browser *self = viewer->settings.mode_state;
    wh_reason reason;
    forget_choice(choice);
    self->pairs.count = 0;
    if (!wh_library_upgrade_entry(self->library, id, &reason) ||
        !wh_library_entry(self->library, id, &choice->entry, &reason) ||
        !wh_library_joints(self->library, choice == &self->motion ? choice->entry.model : id,
                           &choice->joints, &reason))
        complain(viewer, &reason);
}

static void replace_montage(wh_viewer *viewer, wh_montage montage, wh_montages *kept)
{
    wh_browser *self = viewer->settings.mode_state;
    if (self->montage.piece_count > 0 && !WH_PUSH(*kept, self->montage))
        complain(viewer, &(wh_reason){"Out of memory"});
    self->montage = montage;
    if (montage.pieces[0].id != self->motion.entry.id)
        load_choice(viewer, &self->motion, montage.pieces[0].id);
    wh_browser_play(viewer);
}

void wh_browser_edit(wh_viewer *viewer, const wh_montage *montage)
{
    wh_browser *self = viewer->settings.mode_state;
    self->undone.count = 0;
    replace_montage(viewer, *montage, &self->earlier);
}

void wh_browser_undo(wh_viewer *viewer)
{
    wh_browser *self = viewer->settings.mode_state;
    if (self->earlier.count > 0)
        replace_montage(viewer, self->earlier.items[--self->earlier.count], &self->undone);
}

void wh_browser_redo(wh_viewer *viewer)
{
    wh_browser *self = viewer->settings.mode_state;
    if (self->undone.count > 0)
        replace_montage(viewer, self->undone.items[--self->undone.count], &self->earlier);
}

void wh_browser_toggle_playing(wh_viewer *viewer)
{
    wh_browser *self = viewer->settings.mode_state;
    if (self->player.clip)
        self->player.transport.direction = !self->player.transport.direction;
    else
        wh_toggle_pause(viewer);
}

void wh_browser_choose(wh_viewer *viewer, const wh_entry *entry)
{
    wh_browser *self = viewer->settings.mode_state;
    wh_query query;
    wh_reason reason;
    if (entry->kind != WH_ENTRY_MOTION) {
        load_choice(viewer, &self->model, entry->id);
        wh_browser_play(viewer);
        self->keeps_view = false;
        return;
    }
    if (!read_query(self, &query, &reason) ||
        !wh_combination_apply_query(&self->combination, &query, &reason))
        complain(viewer, &reason);
    wh_montage whole = wh_montage_of(entry);
    wh_browser_edit(viewer, &whole);
    self->keeps_view = false;
}

int wh_browser_pair_of(const wh_browser *browser, const char *joint)
{
    for (size_t i = 0; i < browser->pairs.count; i++) {
        if (browser->pairs.items[i].from == joint || browser->pairs.items[i].to == joint)
            return (int)i;
    }
    return -1;
}

void wh_browser_pick(wh_viewer *viewer, wh_browser_choice *side, const char *joint)
{
    wh_browser *self = viewer->settings.mode_state;
    int paired = wh_browser_pair_of(self, joint);
    if (paired >= 0) {
        wh_joint_pair *pair = &self->pairs.items[paired];
        memmove(pair, pair + 1, (--self->pairs.count - (size_t)paired) * sizeof *pair);
        wh_browser_play(viewer);
        return;
    }
    side->picked = side->picked == joint ? NULL : joint;
    if (!self->motion.picked || !self->model.picked)
        return;
    if (!WH_PUSH(self->pairs, (wh_joint_pair){self->motion.picked, self->model.picked}))
        complain(viewer, &(wh_reason){"Out of memory"});
    self->motion.picked = self->model.picked = NULL;
    wh_browser_play(viewer);
}

/* Keeps what is said about the statements, and not about the files that they read. */
static void note_warning(void *user, const whirl_message *message)
{
    if (message->level == WHIRL_LOG_WARNING && strcmp(message->file, "<script>") == 0)
        wh_fail(user, "%s", message->text);
}

static bool make_file(wh_viewer *viewer, wh_output_format format, wh_script_error *error)
{
    wh_browser *self = viewer->settings.mode_state;
    whirl_options options = viewer->settings.options;
    options.log = note_warning;
    options.user = &self->problem;
    format.exporting.fps = viewer->settings.fps;
    wh_motion_script script = {.text = wh_buffer_text(&self->statements),
                               .library = self->library,
                               .options = &options,
                               .write = format.writing,
                               .exporting = format.exporting};
    return wh_save_motion_script(&script, error);
}

void wh_browser_save(wh_viewer *viewer)
{
    const wh_browser *self = viewer->settings.mode_state;
    const char *path = self->output.text;
    wh_output_format format;
    wh_script_error error;
    if (wh_choose_output_format(path, NULL, &format, &error.cause)
            ? make_file(viewer, format, &error)
            : wh_save_buffer(path, &self->statements, &error.cause))
        wh_ui_toast(&viewer->ui, WH_COLOR_TEXT, "Saved %s", path);
    else
        complain(viewer, &error.cause);
}

/* Each run has a file of its own, since the last may still be loading. */
static bool run_statements(wh_viewer *viewer, wh_browser *self)
{
    const char *folder = wh_library_scratch(self->library, &self->problem);
    if (!folder)
        return false;
    wh_buffer path = {0};
    wh_buffer_printf(&path, "%s/result-%u.x3dv", folder, ++self->runs);
    wh_output_format format = {.writing = {.format = WH_FORMAT_X3DV, .path = path.chars}};
    wh_script_error error = {.cause = {"out of memory"}};
    bool ran = !path.failed && !self->statements.failed && make_file(viewer, format, &error);
    if (ran)
        wh_world_switching_open(viewer, path.chars);
    else
        self->problem = error.cause;
    wh_buffer_free(&path);
    return ran;
}

void wh_browser_play(wh_viewer *viewer)
{
    wh_browser *self = viewer->settings.mode_state;
    wh_combination *combination = &self->combination;
    combination->model = self->model.entry.id ? &self->model.entry : NULL;
    combination->motion = self->motion.entry.id ? &self->motion.entry : NULL;
    combination->pairs = self->pairs.items;
    combination->pair_count = self->pairs.count;
    wh_buffer_clear(&self->statements);
    wh_write_montage(&self->montage, *combination, &self->statements);
    self->problem = (wh_reason){""};
    if (!combination->motion)
        return;
    self->keeps_view = self->player.clip && !self->watched;
    /* After a failure the model is shown at rest, for its joints to be clicked. */
    if (!run_statements(viewer, self) && combination->model)
        wh_browser_watch(viewer, self->model.entry.id);
    self->watched = 0;
}

void wh_browser_free(wh_browser *browser)
{
    forget_hits(browser);
    forget_choice(&browser->motion);
    forget_choice(&browser->model);
    WH_LIST_FREE(browser->pairs);
    WH_LIST_FREE(browser->earlier);
    WH_LIST_FREE(browser->undone);
    wh_buffer_free(&browser->statements);
}

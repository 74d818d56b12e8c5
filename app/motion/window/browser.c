/* browser.c - see browser.h. */
#include "motion/window/browser.h"

#include "motion/library/upgrade.h"
#include "motion/script.h"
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

void wh_browser_choose(wh_viewer *viewer, const wh_entry *entry)
{
    wh_browser *self = viewer->settings.mode_state;
    bool is_motion = entry->kind == WH_ENTRY_MOTION;
    wh_browser_choice *choice = is_motion ? &self->motion : &self->model;
    wh_query query;
    wh_reason reason;
    forget_choice(choice);
    self->pairs.count = 0;
    if (!wh_library_upgrade_entry(self->library, entry->id, &reason) ||
        !wh_library_entry(self->library, entry->id, &choice->entry, &reason) ||
        !wh_library_joints(self->library, is_motion ? entry->model : entry->id, &choice->joints,
                           &reason) ||
        (is_motion && !(read_query(self, &query, &reason) &&
                        wh_combination_apply_query(&self->combination, &query, &reason))))
        complain(viewer, &reason);
    wh_browser_play(viewer);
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

/* Each run has a file of its own, since the last may still be loading. */
static bool run_statements(wh_viewer *viewer, wh_browser *self)
{
    const char *folder = wh_library_scratch(self->library, &self->problem);
    if (!folder)
        return false;
    wh_buffer path = {0};
    wh_buffer_printf(&path, "%s/result-%u.x3dv", folder, ++self->runs);
    whirl_options options = viewer->settings.options;
    options.log = NULL;
    wh_motion_script script = {.text = wh_buffer_text(&self->statements),
                               .library = self->library,
                               .options = &options,
                               .write = {.format = WH_FORMAT_X3DV, .path = path.chars}};
    wh_script_error error = {.cause = {"out of memory"}};
    bool ran = !path.failed && !self->statements.failed && wh_save_motion_script(&script, &error);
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
    wh_write_combination(combination, &self->statements);
    self->problem = (wh_reason){""};
    if (!combination->model || !combination->motion)
        return;
    /* After a failure the model is shown at rest, for its joints to be clicked. */
    if (!run_statements(viewer, self))
        wh_browser_watch(viewer, self->model.entry.id);
    self->watched = 0;
}

void wh_browser_free(wh_browser *browser)
{
    forget_hits(browser);
    forget_choice(&browser->motion);
    forget_choice(&browser->model);
    WH_LIST_FREE(browser->pairs);
    wh_buffer_free(&browser->statements);
}

#include "viewer/loading/display_transfer.h"

#include "runtime/loading/loader.h"
#include "runtime/places.h"
#include "viewer/model/display.h"
#include "viewer/overlay/overlay.h"

void wh_plan_display(const wh_viewer *viewer, wh_switch_kind kind, wh_loaded_world_plan *plan)
{
    const wh_view_options *given = &viewer->settings.looks;
    const char *url = plan->address.url;
    bool is_named = (viewer->settings.world && strcmp(url, viewer->settings.world) == 0) ||
                    (viewer->settings.list &&
                     wh_map_get_index(viewer->settings.list, wh_slice_of(url), &(size_t){0}));
    plan->frame_margin = WH_BAR_ROOM * viewer->state.scale;
    plan->display = wh_display_of(viewer);
    plan->display.section &= kind == WH_SWITCH_RELOAD;
    plan->frames_model = !viewer->settings.mode;
    plan->lights_model = !viewer->chose_studio_light;
    if (viewer->world && plan->lights_model && viewer->switching.shown->is_lit_as_model)
        plan->display.studio_light = false;
    /* The switches hold for the first world; after that the user's own do. */
    if (!viewer->world)
        plan->looks = *given;
    bool is_fresh = is_named && (kind != WH_SWITCH_RELOAD || !viewer->world);
    plan->looks.clip = is_named ? given->clip : NULL;
    plan->looks.view = is_fresh && kind != WH_SWITCH_HISTORY ? given->view : NULL;
    plan->looks.section = is_fresh ? given->section : NULL;
    plan->looks.only = is_fresh ? given->only : (wh_words){0};
    plan->looks.hide = is_fresh ? given->hide : (wh_words){0};
}

void wh_carried_marks_free(wh_carried_marks *carried)
{
    for (size_t i = 0; i < carried->count; i++)
        wh_buffer_free(&carried->items[i].path);
    WH_LIST_FREE(*carried);
}

static void carry(wh_viewer *viewer, const wh_scene_path *path, unsigned marks)
{
    if (path->count > 0 && WH_PUSH(viewer->carried, (wh_carried_mark){.marks = marks}))
        wh_path_save(viewer->world, path, &viewer->carried.items[viewer->carried.count - 1].path);
}

void wh_carry_marks(wh_viewer *viewer)
{
    if (viewer->carried.count > 0) /* this world went before it got them */
        return;
    const wh_flat_scene *flat = wh_flat_scene_layout(viewer->world->core);
    wh_scene_path path = viewer->inspector.path;
    path.count = wh_min_size(path.count, viewer->inspector.chosen + 1);
    carry(viewer, &path, WHIRL_MARK_HIGHLIGHTED);
    path = (wh_scene_path){0};
    WH_EACH_PLACE_BELOW (place, flat, 0) {
        unsigned marks =
            wh_own_marks(&flat->places.items[place]) & ~(unsigned)WHIRL_MARK_HIGHLIGHTED;
        if (!marks)
            continue;
        wh_path_to_place(viewer->world, place, &path);
        carry(viewer, &path, marks);
    }
    WH_LIST_FREE(path);
}

static void restore_marks(wh_viewer *viewer)
{
    wh_inspector *inspector = &viewer->inspector;
    wh_scene_path path = {0};
    for (size_t i = 0; i < viewer->carried.count; i++) {
        const wh_carried_mark *mark = &viewer->carried.items[i];
        bool is_own;
        if (mark->marks == WHIRL_MARK_HIGHLIGHTED && inspector->world) {
            wh_path_restore(viewer->world, &mark->path, &inspector->path);
            wh_inspector_take_path(inspector);
        } else if (mark->marks != WHIRL_MARK_HIGHLIGHTED &&
                   wh_path_restore(viewer->world, &mark->path, &path)) {
            whirl_place place = wh_path_locate(viewer->world, &path, path.count, &is_own);
            whirl_place_mark(viewer->world, place, mark->marks, is_own);
        }
        viewer->picture_stale = true;
    }
    WH_LIST_FREE(path);
    wh_carried_marks_free(&viewer->carried);
}

void wh_settle_display(wh_viewer *viewer)
{
    wh_loaded_world *shown = viewer->switching.shown;
    if (!viewer->world || (shown->has_looks && viewer->carried.count == 0) ||
        !wh_world_is_running(viewer->world->core) ||
        wh_loader_pending(wh_world_loader(viewer->world->core)) > 0)
        return;
    restore_marks(viewer);
    if (shown->has_looks)
        return;
    shown->has_looks = viewer->picture_stale = viewer->step_wanted = true;
    if (wh_view_options_apply(viewer->world, &shown->plan.looks) == WHIRL_OK)
        return;
    if (viewer->switching.history.entries.count == 1 && !viewer->settings.list &&
        viewer->switching.kind != WH_SWITCH_RELOAD)
        wh_viewer_give_up(viewer, whirl_world_error(viewer->world));
    else
        wh_ui_toast(&viewer->ui, WH_COLOR_WARNING, "%s", whirl_world_error(viewer->world));
}

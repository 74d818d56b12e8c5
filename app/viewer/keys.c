#include "viewer/keys.h"

#include "viewer/actions.h"
#include "viewer/camera_actions.h"
#include "viewer/loading/world_switching.h"
#include "viewer/viewpoints.h"

void wh_give_keys_to_world(wh_viewer *viewer)
{
    viewer->input_mapping.world_has_keys = true;
    viewer->key_claim.automatic = viewer->key_claim.withheld = false;
    wh_viewer_tell(viewer, viewer->overlay.hidden ? "The world has the keys until Esc" : "");
}

void wh_take_keys_back(wh_viewer *viewer)
{
    viewer->input_mapping.world_has_keys = viewer->key_claim.automatic = false;
    viewer->key_claim.withheld = true;
    wh_viewer_tell(viewer, "The viewer has the keys; K gives them back");
}

void wh_reset_keys(wh_viewer *viewer)
{
    viewer->input_mapping.world_has_keys &= !viewer->key_claim.automatic;
    viewer->key_claim = (wh_key_claim){0};
}

void wh_follow_key_sensors(wh_viewer *viewer)
{
    wh_key_claim *claim = &viewer->key_claim;
    bool *has_keys = &viewer->input_mapping.world_has_keys;
    bool wanted =
        viewer->world && !viewer->mode->has_toolbar && wh_view_of(viewer->world).wants_keys;
    if (wanted == claim->wanted)
        return;
    claim->wanted = wanted;
    if (wanted ? !*has_keys && !claim->withheld : claim->automatic) {
        *has_keys = claim->automatic = wanted;
        viewer->overlay_stale = true;
        if (wanted && viewer->overlay.hidden)
            wh_viewer_tell(viewer, "The world has the keys until Esc");
    }
}

bool wh_mode_has_key(const wh_mode *mode, const wh_shortcut *command)
{
    for (size_t i = 0; command->key && i < mode->shortcut_count; i++)
        if (mode->shortcuts[i].key == command->key &&
            mode->shortcuts[i].modifiers == command->modifiers)
            return true;
    return false;
}

static bool is_worlds_key(const wh_viewer *viewer, const wh_gui_event *event,
                          const wh_shortcut *shortcut)
{
    return viewer->input_mapping.world_has_keys && event->key != WH_KEY_ESCAPE &&
           (shortcut->yields_key || !(event->modifiers & WH_WITH_CONTROL));
}

static bool gives_way(const wh_viewer *viewer, const wh_gui_event *event,
                      const wh_shortcut *shortcut)
{
    if (is_worlds_key(viewer, event, shortcut))
        return !shortcut->keeps_key || !viewer->key_claim.automatic;
    return shortcut->yields_key &&
           (wh_is_moving_key(event) || (shortcut->is_offered && !shortcut->is_offered(viewer)));
}

static bool run_one_of(wh_viewer *viewer, const wh_gui_event *event, const wh_shortcut *shortcuts,
                       size_t count)
{
    uint32_t key = event->key < 0x80 ? (uint32_t)wh_lower((char)event->key) : event->key;
    unsigned modifiers = event->modifiers & ~(wh_is_printable_key(key) ? WH_WITH_SHIFT : 0u);
    for (const wh_shortcut *shortcut = shortcuts; count-- > 0; shortcut++) {
        if (!shortcut->act || shortcut->key != key || shortcut->modifiers != modifiers ||
            gives_way(viewer, event, shortcut))
            continue;
        viewer->overlay.menu.is_open = false;
        bool is_shared = shortcut->yields_key || is_worlds_key(viewer, event, shortcut);
        if ((viewer->world || !shortcut->needs_world) && (shortcut->repeats || !event->repeat))
            shortcut->act(viewer);
        if (is_shared)
            wh_viewer_give_to_world(viewer, event);
        return true;
    }
    return false;
}

bool wh_run_shortcut(wh_viewer *viewer, const wh_gui_event *event)
{
    if (event->kind == WH_ON_PRESS && event->button >= WH_MOUSE_BACK) {
        wh_world_switching_through_history(viewer, event->button == WH_MOUSE_BACK ? -1 : 1);
        return true;
    }
    bool world_has_keys = viewer->input_mapping.world_has_keys;
    if (event->kind != WH_ON_KEY_DOWN)
        return false;
    if (run_one_of(viewer, event, viewer->mode->shortcuts, viewer->mode->shortcut_count) ||
        run_one_of(viewer, event, wh_shortcuts, wh_shortcut_count))
        return true;
    if (!viewer->world || world_has_keys || event->key < '1' || event->key > '9' || event->repeat)
        return false;
    wh_go_to_viewpoint(viewer, whirl_world_viewpoint(viewer->world, event->key - '1'));
    return true;
}

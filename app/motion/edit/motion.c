/* motion.c - takes motions out of their wiring, and keeps their lists of tracks. */
#include "motion/edit/motion.h"

#include "animation/hanim_motion.h"
#include "runtime/roles/interpolator.h"
#include "scene/proto.h"

static bool is_in_body(const wh_node *node)
{
    return node->flags & WH_NODE_IN_BODY;
}

/* Splines and easing have fields besides, which new keys would not suit. */
static bool is_plain(const wh_node *interpolator)
{
    return !is_in_body(interpolator) &&
           interpolator->type->field_count == WH_INTERPOLATOR_FIELD_COUNT;
}

static void free_track(wh_motion_track *track)
{
    wh_curve_free(&track->base.curve);
    wh_value_release(WHIRL_SFSTRING, &track->label);
}

void wh_motion_free(wh_motion *motion)
{
    for (size_t i = 0; i < motion->tracks.count; i++)
        free_track(&motion->tracks.items[i]);
    WH_LIST_FREE(motion->tracks);
    wh_value_release(WHIRL_SFSTRING, &motion->name);
    free(motion);
}

static wh_motion *create(wh_workspace *work, const char *name, wh_motion content)
{
    wh_motion *motion = malloc(sizeof *motion);
    if (!motion || !WH_PUSH(work->motions, motion)) {
        wh_editor_need(&work->editor, false);
        free(motion);
        return NULL;
    }
    *motion = content;
    wh_editor_need(&work->editor, wh_string_set(&motion->name, wh_slice_of(name)));
    return motion;
}

/* Appends a track with a copy of its curve. */
static void add_copy(wh_editor *editor, wh_motion *motion, wh_motion_track track)
{
    const wh_curve curve = track.base.curve;
    wh_value_retain(&track.label);
    bool whole = wh_curve_copy(&track.base.curve, &curve);
    if (!wh_editor_need(editor, whole && WH_PUSH(motion->tracks, track)))
        free_track(&track);
}

static bool is_fraction_route(const wh_route *route, const wh_node *timer)
{
    return route->from == timer &&
           strcmp(timer->type->fields[route->from_field].name, "fraction_changed") == 0;
}

static bool has_plain_track(const wh_motion *motion, const wh_node *interpolator)
{
    for (size_t i = 0; i < motion->tracks.count; i++)
        if (motion->tracks.items[i].base.interpolator == interpolator)
            return !motion->tracks.items[i].locked;
    return false;
}

static void add_tracks(wh_editor *editor, wh_motion *motion, const wh_clip *clip)
{
    motion->duration = clip->duration;
    motion->held_back = clip->held_back;
    for (size_t i = 0; i < clip->tracks.count; i++) {
        const wh_node *keys = clip->tracks.items[i].interpolator;
        add_copy(editor, motion,
                 (wh_motion_track){.base = clip->tracks.items[i],
                                   .label = keys ? keys->name : (wh_string){0},
                                   .locked = keys && !is_plain(keys)});
    }
}

wh_motion *wh_motion_adopt(wh_workspace *work, const wh_clip *clip)
{
    wh_editor *editor = &work->editor;
    wh_motion *motion =
        create(work, clip->name, (wh_motion){.timer = clip->timer, .written = clip->written});
    if (motion)
        add_tracks(editor, motion, clip);
    wh_curve fraction = {.width = 1,
                         .times = {(double[]){0, clip->duration}, 2, 2},
                         .values = {(float[]){0, 1}, 2, 2}};
    for (size_t i = 0; motion && i < editor->scope->routes.count; i++) {
        const wh_route *route = &editor->scope->routes.items[i];
        if (is_fraction_route(route, motion->timer) && !has_plain_track(motion, route->to))
            add_copy(editor, motion,
                     (wh_motion_track){.base = {NULL, route->to, route->to_field, fraction},
                                       .relay = true});
    }
    return editor->failed ? NULL : motion;
}

void wh_motions_adopt(wh_workspace *work, const wh_scope *scope)
{
    wh_clip_list clips = {0};
    wh_skeleton_list models = {0};
    wh_editor_need(&work->editor,
                   wh_find_all_clips(scope, &clips) && wh_find_models(scope, &models));
    for (size_t i = 0; !work->editor.failed && i < clips.count; i++) {
        wh_motion *motion = wh_motion_adopt(work, &clips.items[i]);
        const wh_skeleton *model = wh_model_moved_by(&models, &clips.items[i]);
        if (motion)
            motion->file = scope;
        if (motion && model)
            motion->origin = motion->model = model->bones[0].node;
        else if (motion && motion->tracks.count > 0 &&
                 !is_in_body(motion->tracks.items[0].base.target))
            motion->origin = motion->model = motion->tracks.items[0].base.target;
    }
    wh_clips_free(&clips);
    wh_models_free(&models);
}

static void reload_frames(wh_workspace *work, wh_motion *motion)
{
    wh_clip_list clips = {0};
    wh_editor_need(&work->editor,
                   wh_find_all_clips(wh_workspace_scope_of(work, motion->written), &clips));
    for (size_t i = 0; i < clips.count; i++) {
        if (clips.items[i].timer != motion->timer)
            continue;
        while (motion->tracks.count > 0)
            free_track(&motion->tracks.items[--motion->tracks.count]);
        add_tracks(&work->editor, motion, &clips.items[i]);
    }
    wh_clips_free(&clips);
}

void wh_motions_reload_frames(wh_workspace *work)
{
    for (size_t i = 0; !work->editor.failed && i < work->motions.count; i++)
        if (wh_is_hanim_motion(work->motions.items[i]->timer))
            reload_frames(work, work->motions.items[i]);
}

bool wh_motion_blend_frames(wh_motion *motion)
{
    bool stepped = false;
    for (size_t i = 0; i < motion->tracks.count; i++) {
        stepped |= motion->tracks.items[i].base.curve.stepped;
        motion->tracks.items[i].base.curve.stepped = false;
    }
    return stepped;
}

static bool plays(const wh_workspace *work, const wh_motion *motion)
{
    return !motion->held_back && wh_timer_plays(work, motion->timer);
}

bool wh_motion_loops(const wh_motion *motion)
{
    return *(bool *)wh_named_value(motion->timer, "loop", WHIRL_SFBOOL);
}

/* Gives the motion a TimeSensor of its own, so that nothing of its old wiring comes along. */
static void detach(wh_workspace *work, wh_motion *motion)
{
    wh_node *timer = wh_editor_make(&work->editor, "TimeSensor");
    if (!timer)
        return;
    wh_set_named_bool(timer, "loop", wh_motion_loops(motion));
    wh_timer_stop(work, timer);
    motion->timer = motion->written = timer;
    motion->open = true;
    motion->held_back = false;
    bool any_locked = false;
    for (size_t i = 0; i < motion->tracks.count; i++)
        any_locked |=
            motion->tracks.items[i].locked && !is_in_body(motion->tracks.items[i].base.target);
    size_t kept = 0;
    for (size_t i = 0; i < motion->tracks.count; i++) {
        wh_motion_track track = motion->tracks.items[i];
        track.base.interpolator = NULL;
        track.muted = true;
        track.locked = false;
        if ((track.relay && any_locked) || is_in_body(track.base.target))
            free_track(&track);
        else
            motion->tracks.items[kept++] = track;
    }
    motion->tracks.count = kept;
}

wh_motion *wh_motion_copy(wh_workspace *work, const wh_motion *motion, const char *name)
{
    wh_motion *copy = create(work, name,
                             (wh_motion){.timer = motion->timer,
                                         .written = motion->written,
                                         .duration = motion->duration,
                                         .origin = motion->origin,
                                         .model = motion->model});
    for (size_t i = 0; copy && i < motion->tracks.count; i++) {
        wh_motion_track track = motion->tracks.items[i];
        track.label = (wh_string){0};
        add_copy(&work->editor, copy, track);
    }
    if (copy)
        detach(work, copy);
    return work->editor.failed ? NULL : copy;
}

/* Cuts the ROUTE that brings a track's values to its target. */
static void drop_value_route(wh_editor *editor, const wh_track *track)
{
    wh_route_list *routes = &editor->scope->routes;
    for (size_t i = routes->count; track->interpolator && i-- > 0;) {
        if (i >= routes->count)
            continue;
        wh_route route = routes->items[i];
        if (route.to == track->target && route.to_field == track->field &&
            (is_in_body(track->interpolator) ? wh_proto_of(route.from) != NULL
                                             : route.from == track->interpolator))
            wh_editor_drop_routes(editor, route);
    }
}

static bool moves_inside_proto(const wh_motion *motion)
{
    for (size_t i = 0; i < motion->tracks.count; i++)
        if (is_in_body(motion->tracks.items[i].base.target))
            return true;
    return false;
}

bool wh_motion_is_convertible(const wh_motion *motion)
{
    return wh_is_hanim_motion(motion->timer) && !is_in_body(motion->timer) &&
           !moves_inside_proto(motion);
}

/* Whether a ROUTE or a Script of the world refers to a node. */
static bool is_referred_to(wh_editor *editor, wh_node *node)
{
    bool referred = wh_editor_count_routes(editor, (wh_route){node, NULL, -1, -1}) > 0 ||
                    wh_editor_count_routes(editor, (wh_route){NULL, node, -1, -1}) > 0;
    wh_node_list nodes = {0};
    wh_editor_need(editor, wh_list_written(editor->scope->roots, &nodes));
    for (size_t i = 0; !referred && i < nodes.count; i++)
        referred = nodes.items[i]->type->roles & WH_ROLE_SCRIPT &&
                   wh_editor_finds(editor, wh_elements_of(WHIRL_SFNODE, &nodes.items[i]), node);
    WH_LIST_FREE(nodes);
    return referred;
}

/* Gives a motion of the world, whose timer is an HAnimMotion or lies in a PROTO, a TimeSensor that
 * plays in that one's place. */
static bool replace_timer(wh_workspace *work, wh_motion *motion)
{
    wh_editor *editor = &work->editor;
    bool played = plays(work, motion), frames = wh_is_hanim_motion(motion->timer);
    if (frames ? !wh_motion_is_convertible(motion) : moves_inside_proto(motion))
        return wh_editor_fail(editor, "%s moves nodes inside %s%s, so only its timing can change",
                              wh_chars(motion->name),
                              wh_proto_of(motion->written) ? "the PROTO " : "a PROTO",
                              wh_proto_of(motion->written) ? motion->written->type->name : "");
    if (frames && is_referred_to(editor, motion->timer))
        wh_warning(editor->scene->diag, editor->at,
                   "the HAnimMotion %s becomes a TimeSensor, so the ROUTEs and Scripts that used "
                   "it no longer do",
                   wh_node_label(motion->timer));
    if (frames)
        wh_workspace_remove(work, motion->timer);
    for (size_t i = 0; i < motion->tracks.count; i++)
        drop_value_route(editor, &motion->tracks.items[i].base);
    detach(work, motion);
    wh_motion_place(editor, motion, editor->scope->roots);
    if (played)
        wh_timer_schedule(work, motion->timer, (wh_time_span){0, INFINITY});
    return !editor->failed;
}

bool wh_motion_open(wh_workspace *work, wh_motion *motion)
{
    wh_editor *editor = &work->editor;
    if (motion->open)
        return true;
    if (!wh_editor_holds(editor, motion->written)) {
        /* It would otherwise come along with its humanoid, and play against the new timer. */
        if (wh_motion_is_convertible(motion))
            wh_workspace_remove(work, motion->timer);
        detach(work, motion);
        return !editor->failed;
    }
    if (is_in_body(motion->timer) || wh_is_hanim_motion(motion->timer))
        return replace_timer(work, motion);
    motion->open = true;
    for (size_t i = 0; i < motion->tracks.count; i++) {
        wh_motion_track *track = &motion->tracks.items[i];
        wh_node *interpolator = track->base.interpolator;
        if (track->relay) {
            wh_editor_drop_routes(
                editor, (wh_route){motion->timer, track->base.target, -1, track->base.field});
        } else if (interpolator && !track->locked &&
                   wh_editor_count_routes(editor,
                                          (wh_route){NULL, interpolator, -1, WH_SET_FRACTION}) >
                       wh_editor_count_routes(editor,
                                              (wh_route){motion->timer, interpolator, -1, -1})) {
            /* Another motion shares it, and keeps it as it is. */
            wh_editor_drop_routes(editor, (wh_route){motion->timer, interpolator, -1, -1});
            track->base.interpolator = NULL;
        }
    }
    return true;
}

void wh_motion_unlock(wh_editor *editor, wh_motion *motion)
{
    for (size_t i = 0; i < motion->tracks.count; i++) {
        wh_motion_track *track = &motion->tracks.items[i];
        if (track->locked && !is_in_body(track->base.target)) {
            drop_value_route(editor, &track->base);
            track->base.interpolator = NULL;
            track->locked = false;
        }
    }
}

/* Parts a track from its interpolator, which goes if it drives nothing else. */
static void disconnect(wh_editor *editor, wh_motion_track *track)
{
    wh_node *interpolator = track->base.interpolator;
    drop_value_route(editor, &track->base);
    if (interpolator && !track->locked &&
        wh_editor_count_routes(editor, (wh_route){interpolator, NULL, -1, -1}) == 0)
        wh_editor_remove(editor, interpolator);
    track->base.interpolator = NULL;
    track->locked = false;
}

static void drop_track(wh_editor *editor, wh_motion *motion, size_t index)
{
    wh_motion_track *track = &motion->tracks.items[index];
    disconnect(editor, track);
    free_track(track);
    memmove(track, track + 1, (--motion->tracks.count - index) * sizeof *track);
}

wh_motion_track *wh_motion_track_of(const wh_motion *motion, const wh_node *target, int field)
{
    for (size_t i = 0; i < motion->tracks.count; i++)
        if (motion->tracks.items[i].base.target == target &&
            motion->tracks.items[i].base.field == field)
            return &motion->tracks.items[i];
    return NULL;
}

void wh_motion_put(wh_editor *editor, wh_motion *motion, wh_track track, bool muted)
{
    wh_motion_track made = {.base = track, .muted = muted};
    const wh_motion_track *old = wh_motion_track_of(motion, track.target, track.field);
    if (old) {
        wh_value_copy(WHIRL_SFSTRING, &made.label, &old->label);
        drop_track(editor, motion, (size_t)(old - motion->tracks.items));
    }
    if (!wh_editor_need(editor, WH_PUSH(motion->tracks, made)))
        free_track(&made);
}

/* What a PROTO's own sensor moves inside it belongs to that instance. */
static bool is_within(const wh_map *set, const wh_motion *motion, const wh_motion_track *track)
{
    const wh_node *target = is_in_body(track->base.target) ? motion->written : track->base.target;
    return wh_map_get(set, WH_KEY(target)) != NULL;
}

size_t wh_motion_count_within(wh_editor *editor, const wh_motion *motion, wh_mf nodes,
                              bool even_muted)
{
    wh_map set = {0};
    size_t count = 0;
    wh_editor_gather(editor, nodes, &set);
    for (size_t i = 0; i < motion->tracks.count; i++)
        count += (even_muted || !motion->tracks.items[i].muted) &&
                 is_within(&set, motion, &motion->tracks.items[i]);
    wh_map_free(&set);
    return count;
}

void wh_motion_drop(wh_editor *editor, wh_motion *motion, wh_mf nodes, bool within)
{
    wh_map set = {0};
    wh_editor_gather(editor, nodes, &set);
    for (size_t i = motion->tracks.count; i-- > 0;)
        if (is_within(&set, motion, &motion->tracks.items[i]) == within)
            drop_track(editor, motion, i);
    wh_map_free(&set);
}

void wh_motion_place(wh_editor *editor, wh_motion *motion, wh_mf nodes)
{
    wh_map set = {0};
    wh_editor_gather(editor, nodes, &set);
    for (size_t i = 0; i < motion->tracks.count; i++)
        if (is_within(&set, motion, &motion->tracks.items[i]))
            motion->tracks.items[i].muted = false;
    wh_map_free(&set);
    if (!wh_editor_holds(editor, motion->written)) {
        wh_editor_name(editor, motion->timer, "%s",
                       motion->name.chars ? motion->name.chars : "Motion");
        wh_editor_add(editor, NULL, motion->timer);
    }
}

bool wh_motion_conflicts(wh_workspace *work, const wh_motion *motion, const wh_motion *other,
                         wh_node *model)
{
    if (motion == other || motion->has_span)
        return false;
    wh_map set = {0};
    bool shares = false;
    wh_editor_gather(&work->editor, wh_elements_of(WHIRL_SFNODE, &model), &set);
    for (size_t i = 0; !shares && i < motion->tracks.count; i++) {
        const wh_motion_track *track = &motion->tracks.items[i];
        shares = !track->muted && is_within(&set, motion, track) &&
                 wh_motion_track_of(other, track->base.target, track->base.field);
    }
    wh_map_free(&set);
    return shares && plays(work, motion) && wh_editor_holds(&work->editor, motion->written);
}

void wh_motion_mute(wh_editor *editor, wh_motion *motion, wh_mf nodes)
{
    wh_map set = {0};
    wh_editor_gather(editor, nodes, &set);
    for (size_t i = 0; i < motion->tracks.count; i++) {
        wh_motion_track *track = &motion->tracks.items[i];
        if (is_within(&set, motion, track)) {
            disconnect(editor, track);
            track->muted = true;
        }
    }
    wh_map_free(&set);
}

void wh_motion_stop_on(wh_workspace *work, wh_motion *motion, wh_node *model)
{
    wh_editor *editor = &work->editor;
    wh_mf nodes = wh_elements_of(WHIRL_SFNODE, &model);
    if (is_in_body(motion->timer) && !wh_motion_open(work, motion))
        return;
    if (wh_motion_count_within(editor, motion, nodes, false) ==
        wh_motion_count_within(editor, motion, editor->scope->roots, false))
        wh_timer_stop(work, motion->timer);
    else if (wh_motion_open(work, motion))
        wh_motion_mute(editor, motion, nodes);
}

void wh_motions_remove_node(wh_workspace *work, wh_node *node)
{
    wh_editor *editor = &work->editor;
    wh_map gone = {0}, held = {0};
    wh_workspace_remove(work, node);
    wh_editor_gather(editor, wh_elements_of(WHIRL_SFNODE, &node), &gone);
    wh_editor_gather(editor, editor->scope->roots, &held);
    for (size_t i = 0; i < work->motions.count; i++) {
        wh_motion *motion = work->motions.items[i];
        for (size_t j = motion->tracks.count;
             wh_map_get(&held, WH_KEY(motion->written)) && j-- > 0;) {
            wh_motion_track *track = &motion->tracks.items[j];
            if (!is_within(&gone, motion, track) || is_within(&held, motion, track))
                continue;
            /* The curve stays, for USE to give to another model. */
            disconnect(editor, track);
            track->muted = true;
        }
    }
    wh_map_free(&gone);
    wh_map_free(&held);
}

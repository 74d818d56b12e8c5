/* schedule.c - makes things happen some time after the world loads. */
#include "animation/hanim_motion.h"
#include "motion/edit/workspace.h"
#include "parser/read.h"
#include "runtime/time_dependent.h"

static const char DELAY[] =
    "Script { eventIn SFTime loaded  field SFTime begins 0  field SFTime ends 0\n"
    "  eventOut SFTime startTime  eventOut SFTime stopTime\n"
    "  url \"javascript: function loaded(now) { startTime = now + begins; stopTime = now + ends; "
    "}\" }";
static const char CHOOSER[] =
    "Script { eventIn SFBool active  field SFBool inside TRUE  eventOut SFInt32 choice\n"
    "  url \"javascript: function active(on) { choice = on == inside ? 0 : -1; }\" }";

static wh_node *add_script(wh_editor *editor, const char *text)
{
    wh_scope *scope = editor->failed ? NULL
                                     : wh_read_text(editor->scene, wh_slice_of(text), "<motion>",
                                                    editor->at.source, &(wh_build_options){0});
    wh_node *script = scope && scope->roots.count ? scope->roots.nodes[0] : NULL;
    wh_scope_free(scope);
    editor->failed |= !script;
    wh_editor_add(editor, NULL, script);
    return script;
}

static wh_node *loaded(wh_workspace *work)
{
    wh_editor *editor = &work->editor;
    if (!work->loaded) {
        work->loaded = wh_add_load_sensor(editor, WH_EVERYWHERE);
        wh_editor_name(editor, work->loaded, "Loaded");
    }
    return work->loaded;
}

static bool starts_at_load(const wh_workspace *work, const wh_route *route, const wh_node *timer)
{
    const float *size = wh_named_value(route->from, "size", WHIRL_SFVEC3F);
    bool own = route->from->type->roles & WH_ROLE_SCRIPT && work->loaded &&
               wh_editor_count_routes(&work->editor, (wh_route){work->loaded, route->from, -1, -1});
    return route->to == timer &&
           (route->to_field == WH_START_TIME || route->to_field == WH_STOP_TIME) &&
           (own || (size && size[0] >= 1000 &&
                    strcmp(route->from->type->fields[route->from_field].name, "enterTime") == 0));
}

bool wh_timer_plays(const wh_workspace *work, wh_node *timer)
{
    const wh_time_dependent *timed = wh_in_role(timer, WH_ROLE_TIME_DEPENDENT);
    bool plays = !timed || (timed->loop && timed->stop_time <= timed->start_time);
    for (size_t i = 0; !plays && i < work->editor.scope->routes.count; i++)
        plays = starts_at_load(work, &work->editor.scope->routes.items[i], timer);
    return plays && *(bool *)wh_named_value(timer, "enabled", WHIRL_SFBOOL);
}

void wh_timer_stop(wh_workspace *work, wh_node *timer)
{
    wh_route_list *routes = &work->editor.scope->routes;
    for (size_t i = routes->count; i-- > 0;)
        if (i < routes->count && starts_at_load(work, &routes->items[i], timer))
            wh_editor_drop_routes(&work->editor, routes->items[i]);
    if (wh_is_hanim_motion(timer))
        wh_set_named_bool(timer, "enabled", false);
    else
        wh_hold_timer(timer);
}

void wh_timer_loop(wh_node *timer)
{
    const wh_time_dependent *timed = wh_in_role(timer, WH_ROLE_TIME_DEPENDENT);
    if (timed->loop)
        return;
    wh_set_named_bool(timer, "loop", true);
    wh_hold_timer(timer);
}

void wh_timer_schedule(wh_workspace *work, wh_node *timer, wh_time_span span)
{
    wh_editor *editor = &work->editor;
    if (!timer)
        return;
    wh_timer_stop(work, timer);
    wh_set_named_bool(timer, "enabled", true);
    if (span.from == 0)
        wh_editor_route(editor, loaded(work), "enterTime", timer, WH_START_TIME);
    if (span.from == 0 && isinf(span.to))
        return;
    wh_node *delay = add_script(editor, DELAY);
    wh_editor_name(editor, delay, "%s_when", wh_node_label(timer));
    wh_set_named(delay, "begins", WHIRL_SFTIME, &span.from);
    wh_editor_route_to(editor, loaded(work), "enterTime", delay, "loaded");
    if (span.from > 0)
        wh_editor_route(editor, delay, "startTime", timer, WH_START_TIME);
    if (isfinite(span.to)) {
        wh_set_named(delay, "ends", WHIRL_SFTIME, &span.to);
        wh_editor_route(editor, delay, "stopTime", timer, WH_STOP_TIME);
    }
}

void wh_workspace_show_during(wh_workspace *work, wh_node *node, wh_time_span span, bool inside)
{
    wh_editor *editor = &work->editor;
    wh_node *choice = wh_workspace_wrap(work, node, "Switch");
    wh_node *timer = wh_editor_make(editor, "TimeSensor"), *chooser = add_script(editor, CHOOSER);
    if (editor->failed)
        return;
    wh_editor_name(editor, choice, "%s_shown", wh_node_label(node));
    wh_editor_name(editor, timer, "%s_span", wh_node_label(node));
    wh_editor_name(editor, chooser, "%s_chooser", wh_node_label(node));
    wh_set_named(choice, "whichChoice", WHIRL_SFINT32,
                 &(int32_t){(span.from == 0) == inside ? 0 : -1});
    wh_set_named_bool(timer, "loop", true);
    wh_set_named_bool(chooser, "inside", inside);
    wh_editor_add(editor, NULL, timer);
    wh_timer_schedule(work, timer, span);
    wh_editor_route_to(editor, timer, "isActive", chooser, "active");
    wh_editor_route_to(editor, chooser, "choice", choice, "whichChoice");
}

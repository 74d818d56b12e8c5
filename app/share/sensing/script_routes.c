/* script_routes.c - see script_routes.h. */
#include "share/sensing/script_routes.h"

#include "runtime/roles/sensor.h"

/* ROUTEs may form loops, and a search is made for each event. */
enum { MOST_STEPS = 2048, DEEPEST_INTERFACE = 16, LONGEST_CHAIN = 6 };

typedef struct {
    wh_route_target *ends;
    size_t count;
    int *steps;
} search;

static void find_ends(search *self, const wh_node *node, int field, bool inward, int depth)
{
    const wh_event_source *sender = wh_event_source_find(node, field, inward);
    for (uint32_t i = 0; sender && i < sender->count && ++*self->steps < MOST_STEPS; i++) {
        wh_link link = sender->links[i];
        if (!link.to)
            continue;
        if (!(link.to->type->roles & WH_ROLE_INSTANCE)) {
            if (self->count < WH_MOST_ROUTE_ENDS)
                self->ends[self->count++] = (wh_route_target){link.to, link.field};
        } else if (depth < DEEPEST_INTERFACE) {
            if (inward || link.kind == WH_LINK_ROUTE)
                find_ends(self, link.to, link.field, true, depth + 1);
            if (!inward)
                find_ends(self, link.to, link.field, false, depth + 1);
        }
    }
}

/* A binding is each person's own, and so is all that follows from it. */
static bool leads_to_script(const wh_node *node, int field, int *steps, int chain)
{
    const wh_node_type *type = node->type;
    if (type->roles & WH_ROLE_SCRIPT)
        return true;
    if (chain == LONGEST_CHAIN || type->roles & (WH_ROLE_BINDABLE | WH_SENSOR_ROLES))
        return false;
    bool only_repeats = type->fields[field].access == WHIRL_EXPOSED_FIELD &&
                        !(type->roles & WH_ROLE_TIME_DEPENDENT);
    wh_route_target ends[WH_MOST_ROUTE_ENDS];
    search found = {ends, 0, steps};
    for (const wh_event_source *sender = node->event_sources; sender; sender = sender->next)
        if (!only_repeats || sender->field == field)
            find_ends(&found, node, sender->field, false, 0);
    for (size_t i = 0; i < found.count; i++)
        if (leads_to_script(ends[i].node, ends[i].field, steps, chain + 1))
            return true;
    return false;
}

size_t wh_routes_to_scripts(const wh_node *node, int field,
                            wh_route_target ends[WH_MOST_ROUTE_ENDS])
{
    search found = {ends, 0, &(int){0}};
    size_t kept = 0;
    find_ends(&found, node, field, false, 0);
    for (size_t i = 0; i < found.count; i++)
        if (leads_to_script(ends[i].node, ends[i].field, &(int){0}, 0))
            ends[kept++] = ends[i];
    return kept;
}

bool wh_sensor_leads_to_script(const wh_node *sensor)
{
    wh_route_target ends[WH_MOST_ROUTE_ENDS];
    for (const wh_event_source *sender = sensor->event_sources; sender; sender = sender->next)
        if (sensor->type->fields[sender->field].access == WHIRL_EVENT_OUT &&
            wh_routes_to_scripts(sensor, sender->field, ends) > 0)
            return true;
    return false;
}

bool wh_is_sensed_for_everyone(const wh_world *world, const wh_node *node, int field)
{
    wh_cause cause = wh_world_cause(world);
    return cause.kind == WH_BY_VIEW && cause.person == WH_NOBODY &&
           !(node->type->roles & WH_ROLE_INSTANCE) && leads_to_script(node, field, &(int){0}, 0);
}

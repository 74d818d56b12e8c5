/* script_routes.h - tells which ROUTEs lead to a Script. Those of proximity, visibility and key
 * sensors speak for everyone, and the others for each person alone. */
#ifndef WH_SHARE_SENSING_SCRIPT_ROUTES_H
#define WH_SHARE_SENSING_SCRIPT_ROUTES_H

#include "share/replication/node_ids.h"

typedef struct {
    wh_node *node;
    int field;
} wh_route_target;

enum { WH_MOST_ROUTE_ENDS = 256 };

/* Finds where an output's ROUTEs end, through any PROTO interfaces, and keeps those that lead to a
 * Script: directly, or through timers, interpolators, event utilities and exposedFields. Returns
 * how many there are. */
size_t wh_routes_to_scripts(const wh_node *node, int field,
                            wh_route_target ends[WH_MOST_ROUTE_ENDS]);
/* Whether any output of a sensor has one. */
bool wh_sensor_leads_to_script(const wh_node *sensor);

/* Whether an arriving event is one of this user's own view, on a ROUTE that speaks for everyone. */
bool wh_is_sensed_for_everyone(const wh_world *world, const wh_node *node, int field);

#endif

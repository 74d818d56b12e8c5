/* holders.h - tells whoever fails to get a drag sensor who holds it. */
#ifndef WH_SHARE_REPLICATION_HOLDERS_H
#define WH_SHARE_REPLICATION_HOLDERS_H

#include "share/participants.h"
#include "share/replication/node_ids.h"

/* Before a frame: sets `lost_to` if the waiting input presses on a sensor that another holds. */
void wh_note_press_on_held_sensor(wh_node_ids *node_ids);
/* After it. */
void wh_tell_of_lost_grab(wh_node_ids *node_ids, const wh_participants *participants,
                          const wh_share_callbacks *callbacks);

#endif

/* upgrade.h - measures again the entries that came from version 1 of the format.
 *
 * That takes as long as adding them did, so it is done bit by bit, each entry in a transaction of
 * its own. An entry that cannot be measured keeps what it had, with a warning; only a fault of the
 * library is a failure. Call none of these within a transaction. */
#ifndef WH_MOTION_LIBRARY_UPGRADE_H
#define WH_MOTION_LIBRARY_UPGRADE_H

#include "motion/library/library.h"

/* One entry, if it is waiting. */
bool wh_library_upgrade_entry(wh_library *library, int64_t id, wh_reason *reason);
/* As many as a few seconds allow, once while the library is open, and tells how many are left. */
bool wh_library_catch_up(wh_library *library, wh_reason *reason);
/* All of them, and those that failed before. */
bool wh_library_upgrade(wh_library *library, wh_reason *reason);

#endif

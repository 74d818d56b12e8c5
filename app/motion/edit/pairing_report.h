/* pairing_report.h - tells the user how two models were paired, and what was left out. */
#ifndef WH_MOTION_EDIT_PAIRING_REPORT_H
#define WH_MOTION_EDIT_PAIRING_REPORT_H

#include <stdio.h>

#include "motion/rig/humanoid_retarget.h"
#include "scene/edit.h"

void wh_print_pairing(FILE *out, wh_rig from, wh_rig to, const wh_bone_pair *pairs);

/* Names the joints within a humanoid that move, and that nothing follows. */
void wh_warn_of_unpaired(wh_editor *editor, wh_rig from, const wh_pose_samples *samples, wh_rig to,
                         const wh_bone_pair *pairs);

#endif

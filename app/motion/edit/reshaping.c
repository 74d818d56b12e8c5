/* reshaping.c - see reshaping.h. */
#include "motion/edit/reshaping.h"

#include "motion/edit/sampled_motion.h"
#include "motion/edit/timing.h"
#include "motion/rig/mirror.h"

/* `unchanged` says why, if nothing comes of it. */
static void reshape(wh_workspace *work, wh_motion *motion,
                    bool (*change)(wh_rig rig, wh_pose_samples *samples), const char *unchanged)
{
    wh_editor *editor = &work->editor;
    if (!wh_motion_open(work, motion))
        return;
    wh_motion_need_blending(editor, motion);
    wh_sampled_motions all = wh_sample_on_all_models(work, motion);
    bool changed = false;
    for (size_t i = 0; !editor->failed && i < all.count; i++) {
        wh_sampled_motion *own = &all.items[i];
        if (wh_editor_need(editor, change(wh_rig_of(own), &own->samples)))
            changed |= wh_bake_changes(editor, motion, &own->skeleton, &own->samples);
    }
    if (!changed && !editor->failed)
        wh_warning(editor->scene->diag, editor->at, "%s stays as it is, since %s",
                   wh_chars(motion->name), unchanged);
    wh_sampled_motions_free(&all);
}

void wh_motion_mirror(wh_workspace *work, wh_motion *motion)
{
    reshape(work, motion, wh_mirror_samples, "no turn or path in it tells left from right");
}

static bool remove_any_travel(wh_rig rig, wh_pose_samples *samples)
{
    return rig.body->root < 0 || wh_remove_travel(rig, samples);
}

void wh_motion_keep_in_place(wh_workspace *work, wh_motion *motion)
{
    reshape(work, motion, remove_any_travel, "it carries nothing over the floor");
}

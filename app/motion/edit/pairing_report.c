/* pairing_report.c - a table for --pairing, and one warning for each USE. */
#include "motion/edit/pairing_report.h"

enum { MOST_NAMED = 6 };

static const char *label_of(wh_rig rig, int bone)
{
    return wh_node_label(rig.skeleton->bones[bone].node);
}

static void print_body(FILE *out, const char *part, wh_rig rig)
{
    const wh_humanoid *body = rig.body;
    if (!wh_is_humanoid(body))
        fprintf(out, "%s %s: no humanoid, as %s\n", part, label_of(rig, 0), body->doubt);
    else
        fprintf(out, "%s %s: a humanoid (confidence %.2f), leg %.3g units of %.3g m, standing %s\n",
                part, label_of(rig, 0), body->confidence, body->leg_length, body->metres_per_unit,
                body->rest_stands ? "at rest" : "as its motion shows");
}

void wh_print_pairing(FILE *out, wh_rig from, wh_rig to, const wh_bone_pair *pairs)
{
    print_body(out, "from", from);
    print_body(out, "to", to);
    for (int i = 0; i < to.skeleton->count; i++) {
        const char *role = wh_is_humanoid(to.body) ? to.body->roles[i] : NULL;
        if (role || pairs[i].source >= 0)
            fprintf(out, "  %-20s %s = %s\n", role ? role : "",
                    pairs[i].source >= 0 ? label_of(from, pairs[i].source) : "(nothing)",
                    label_of(to, i));
    }
}

static bool is_lost(wh_rig from, const wh_pose_samples *samples, wh_rig to,
                    const wh_bone_pair *pairs, int bone)
{
    for (int i = 0; i < to.skeleton->count; i++)
        if (pairs[i].source == bone)
            return false;
    return wh_bone_is_within(from.skeleton, bone, from.body->root) && !wh_shapes_body(from, bone) &&
           wh_bone_ever_moves(from.skeleton, samples, bone);
}

void wh_warn_of_unpaired(wh_editor *editor, wh_rig from, const wh_pose_samples *samples, wh_rig to,
                         const wh_bone_pair *pairs)
{
    wh_buffer names = {0};
    int count = 0;
    for (int i = 0; i < from.skeleton->count; i++) {
        if (!is_lost(from, samples, to, pairs, i) || ++count > MOST_NAMED + 1)
            continue;
        wh_buffer_add_text(&names, count > 1 ? ", " : "");
        wh_buffer_add_text(&names, count > MOST_NAMED ? "..." : label_of(from, i));
    }
    if (count > 0)
        wh_warning(editor->scene->diag, editor->at,
                   "nothing in %s follows %d moving joint%s (%s); MAP can pair more",
                   label_of(to, 0), count, count == 1 ? "" : "s", wh_buffer_text(&names));
    wh_buffer_free(&names);
    const wh_rig rigs[] = {from, to};
    for (size_t i = 0; i < WH_COUNT(rigs); i++)
        if (rigs[i].body->sides_guessed)
            wh_warning(editor->scene->diag, editor->at,
                       "nothing tells the left of %s from its right, so it is taken to face +Z",
                       label_of(rigs[i], 0));
}

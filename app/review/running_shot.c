/* running_shot.c - see running_shot.h. Notes come in order of time, so it keeps no history. */
#include "review/running_shot.h"

#include "cli/console.h"
#include "platform/clock.h"
#include "review/clip_choice.h"
#include "review/command.h"
#include "scenario/field_ref.h"

static bool start(wh_running_shot *self, const char *clip, double fps, wh_reason *reason)
{
    const wh_review_flags *own = self->invocation->settings;
    wh_view_options looks = own->looks;
    whirl_node viewpoint;
    looks.clip = NULL;
    reason->text[0] = '\0';
    wh_running_shot_close(self);
    self->world = wh_open_world(self->invocation, self->invocation->operands.items[0]);
    if (!self->world ||
        (own->viewpoint && !wh_find_viewpoint(self->world, own->viewpoint, &viewpoint, reason)))
        return false;
    if (own->viewpoint)
        whirl_world_go_to(self->world, viewpoint, 0);
    self->timeline = (wh_timeline){.fps = fps, .take = &self->take};
    wh_buffer_add_text(&self->clip, clip);
    wh_view_options_apply(self->world, &looks); /* a fault is told of after frame 0 */
    if (self->clip.failed ||
        !wh_timeline_open_clip(&self->timeline, self->world, clip, &self->has_clip))
        return wh_fail(reason, "out of memory");
    return wh_view_options_apply(self->world, &looks) == WHIRL_OK ||
           wh_fail(reason, "%s", whirl_world_error(self->world));
}

bool wh_running_shot_seek(wh_running_shot *self, const wh_note *note, wh_reason *reason)
{
    const double slice = 0.2;
    const char *clip = wh_buffer_text(&note->clip);
    uint64_t frame = wh_note_frame(note);
    bool suits = self->world && self->timeline.fps == note->fps &&
                 strcmp(wh_buffer_text(&self->clip), clip) == 0 &&
                 frame >= wh_timeline_first(&self->timeline);
    if (!suits && !start(self, clip, note->fps, reason))
        return false;
    while (!wh_timeline_seek(&self->timeline, frame, wh_wall_seconds() + slice))
        wh_progress("Running", (double)self->timeline.frame / (double)frame);
    wh_progress_end();
    return true;
}

void wh_running_shot_close(wh_running_shot *self)
{
    wh_timeline_close(&self->timeline);
    wh_review_take_free(&self->take);
    whirl_renderer_destroy(self->renderer);
    whirl_world_destroy(self->world);
    wh_buffer_free(&self->clip);
    *self = (wh_running_shot){.invocation = self->invocation};
}

/* timeline.c - chooses between the history and running on, and feeds the world its take. */
#include "review/timeline.h"

#include "review/keyframed.h"
#include "runtime/control.h"
#include "runtime/time_dependent.h"
#include "scenario/clock.h"

void wh_review_take_cut(wh_review_take *take, uint64_t from)
{
    while (take->count > 0 && take->items[take->count - 1].frame >= from)
        wh_input_release(&take->items[--take->count].input);
}

void wh_review_take_free(wh_review_take *take)
{
    wh_review_take_cut(take, 0);
    WH_LIST_FREE(*take);
}

static bool discard(void *user, wh_input *input)
{
    (void)user;
    wh_input_release(input);
    return false;
}

typedef struct {
    wh_input *oldest;
    bool found;
} oldest_search;

static bool take_oldest(void *user, wh_input *input)
{
    oldest_search *search = user;
    if (search->found)
        return true;
    search->found = input->kind != WH_INPUT_EVENT;
    *search->oldest = *input;
    return discard(NULL, input);
}

bool wh_timeline_intercept(wh_timeline *timeline, wh_input *input)
{
    oldest_search search = {.oldest = input};
    wh_world_filter_inputs(timeline->world->core, take_oldest, &search);
    return search.found;
}

typedef struct {
    wh_review_take *take; /* with room for all that waits */
    uint64_t frame;
} take_end;

/* Nodes belong to one world, so no event of a take carries any. */
static bool move_to_take(void *user, wh_input *input)
{
    const take_end *end = user;
    if (input->kind == WH_INPUT_EVENT && wh_holds_nodes(input->event.type))
        return discard(NULL, input);
    end->take->items[end->take->count++] = (wh_taken_input){end->frame, *input};
    return false;
}

static bool take_inputs(wh_timeline *timeline, uint64_t frame)
{
    wh_world *core = timeline->world->core;
    wh_review_take *take = timeline->take;
    if (!WH_RESERVE(*take, take->count + wh_world_inputs(core)->count))
        return false;
    wh_world_filter_inputs(core, move_to_take, &(take_end){take, frame});
    return true;
}

/* The file may have been edited since the take was made. */
static bool still_fits(const wh_world *world, const wh_input *input)
{
    if (input->kind != WH_INPUT_EVENT)
        return true;
    const wh_node *node = wh_node_of(wh_world_scene(world), input->event.node);
    return node && input->event.field < node->type->field_count &&
           node->type->fields[input->event.field].type == input->event.type;
}

static void run_frame(wh_timeline *timeline, uint64_t frame)
{
    wh_world *core = timeline->world->core;
    const wh_review_take *take = timeline->take;
    wh_world_filter_inputs(core, discard, NULL);
    for (; timeline->next_input < take->count && take->items[timeline->next_input].frame <= frame;
         timeline->next_input++) {
        const wh_input *input = &take->items[timeline->next_input].input;
        if (still_fits(core, input) && !wh_world_queue(core, input))
            wh_out_of_memory(wh_world_diag(core));
    }
    /* Past a limit the world goes on, and its log has told why. */
    whirl_world_step(timeline->world, wh_frame_time(frame, timeline->fps));
    timeline->frame = frame;
}

static bool has_performance(const wh_review_take *take)
{
    return take->count > 0 && take->items[take->count - 1].frame > 0;
}

bool wh_timeline_open(wh_timeline *timeline, whirl_world *world)
{
    *timeline = (wh_timeline){
        .fps = timeline->fps, .budget = timeline->budget, .take = timeline->take, .world = world};
    if (timeline->take->count == 0 && !take_inputs(timeline, 0))
        return false;
    run_frame(timeline, 0);
    wh_soundtrack_listen(&timeline->track, world->core, 0);
    if (!has_performance(timeline->take) && wh_is_keyframed(world->core, &timeline->clocks))
        return true;
    timeline->history = wh_frame_history_create(world->core, timeline->budget);
    return timeline->history != NULL;
}

void wh_timeline_close(wh_timeline *timeline)
{
    wh_frame_history_destroy(timeline->history);
    wh_soundtrack_free(&timeline->track);
    WH_LIST_FREE(timeline->clocks);
    timeline->history = NULL;
    timeline->world = NULL;
}

static void move_head(wh_timeline *timeline)
{
    run_frame(timeline, ++timeline->head);
    wh_frame_history_record(timeline->history);
    wh_soundtrack_listen(&timeline->track, timeline->world->core,
                         (double)timeline->head / timeline->fps);
}

uint64_t wh_timeline_first(const wh_timeline *timeline)
{
    return timeline->history ? wh_frame_history_first(timeline->history) : 0;
}

bool wh_timeline_seek(wh_timeline *timeline, uint64_t frame, double deadline)
{
    if (frame == timeline->frame)
        return true;
    if (!timeline->history) {
        wh_world_seek(timeline->world->core, &timeline->clocks,
                      wh_frame_time(frame, timeline->fps) - 1 / timeline->fps);
        run_frame(timeline, frame);
        return true;
    }
    uint64_t first = wh_timeline_first(timeline);
    timeline->frame = frame < first ? first : frame > timeline->head ? timeline->head : frame;
    wh_frame_history_show(timeline->history, timeline->frame);
    while (timeline->frame < frame) {
        move_head(timeline);
        if (wh_wall_seconds() > deadline)
            break;
    }
    return timeline->frame == frame;
}

bool wh_timeline_perform(wh_timeline *timeline)
{
    if (!timeline->history || timeline->frame != timeline->head)
        return false;
    wh_review_take_cut(timeline->take, timeline->head + 1);
    if (!take_inputs(timeline, timeline->head + 1))
        return false;
    move_head(timeline);
    return true;
}

double wh_timeline_longest_cycle(const wh_timeline *timeline)
{
    const wh_node_list *awake = wh_world_awake_nodes(timeline->world->core);
    double longest = 0;
    for (size_t i = 0; i < awake->count; i++) {
        const wh_time_dependent *timed = wh_in_role(awake->items[i], WH_ROLE_TIME_DEPENDENT);
        if (timed && timed->is_active)
            longest = fmax(longest, timed->cycle);
        if (awake->items[i]->type->playing_cycle)
            longest = fmax(longest, awake->items[i]->type->playing_cycle(awake->items[i]));
    }
    return longest;
}

double wh_timeline_seconds(const wh_timeline *timeline, double clip, const wh_soundtrack *sound)
{
    const double open_ended = 10, longest = 3600;
    double seconds =
        fmax(clip > 0 ? clip : wh_timeline_longest_cycle(timeline), wh_soundtrack_length(sound));
    if ((timeline->history && clip == 0) || seconds == 0)
        seconds = fmax(seconds, open_ended);
    return fmin(seconds, longest);
}

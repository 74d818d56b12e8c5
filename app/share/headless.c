/* headless.c - see headless.h. */
#include "share/headless.h"

#include "api/internal.h"
#include "scenario/clock.h"

typedef struct {
    wh_session_settings settings;
    const whirl_options *options;
    double frame_length;
    whirl_world *world;
    wh_session *session;
    double due; /* the wall time of the next frame */
    wh_reason failure;
    bool moves_parts;
    wh_hand hand;
    double pointer[2];
} runner;

/* While parts are being moved, the button is the hand's. */
static bool offer_to_hand(void *user, wh_input *input)
{
    runner *self = user;
    wh_hand *hand = &self->hand;
    const wh_parts *parts = wh_session_parts(self->session);
    wh_reason reason;
    bool is_done = true;
    if (input->kind == WH_INPUT_POINTER) {
        self->pointer[0] = input->pointer.x;
        self->pointer[1] = input->pointer.y;
        if (wh_hand_move(hand, parts, input->pointer.x, input->pointer.y))
            wh_session_use_hand(self->session, hand, &reason);
    }
    if (input->kind != WH_INPUT_BUTTON || !(self->moves_parts || hand->holds))
        return true;
    if (hand->holds) {
        hand->request.verb = WH_PUT_DOWN;
        is_done = wh_session_use_hand(self->session, hand, &reason);
    } else if (input->button_down) {
        is_done =
            wh_hand_reach(hand, parts, WH_PICK_UP, self->pointer[0], self->pointer[1], &reason) &&
            wh_session_use_hand(self->session, hand, &reason);
    }
    if (!is_done) {
        wh_fail(&reason, "Not moved: %s", reason.text);
        self->settings.notice(self->settings.user, reason.text);
    }
    return false;
}

/* A host keeps to its frames' times even when it is late, since its scenario counts on them. A
 * joiner that is late skips ahead: its time is the host's. */
static whirl_status run_frame(runner *self)
{
    self->due += self->frame_length;
    if (!self->settings.hosts)
        self->due = fmax(self->due, wh_wall_seconds());
    wh_session_listen(self->session, self->due);
    wh_world_filter_inputs(self->world->core, offer_to_hand, self);
    return wh_session_step(self->session, self->due);
}

static whirl_status step(void *user, whirl_world *world, double now)
{
    runner *self = user;
    if (self->session)
        return run_frame(self);
    self->world = world;
    self->settings.start_time = now;
    self->due = wh_wall_seconds();
    self->session = wh_session_open(world, &self->settings, self->due, &self->failure);
    while (self->session && wh_session_state(self->session) == WH_JOINING)
        run_frame(self);
    return WHIRL_OK;
}

static void pass_on(void *user, const whirl_message *message)
{
    const whirl_options *options = ((runner *)user)->options;
    if (options->log)
        options->log(options->user, message);
}

static size_t count_people(void *user)
{
    return wh_session_participants(((runner *)user)->session)->count;
}

static bool put_back(runner *self, bool all, const double *pointer, wh_reason *reason)
{
    wh_hand *hand = &self->hand;
    hand->request = (wh_part_request){WH_PUT_ALL_BACK, .grab = hand->request.grab + 1};
    return (all || wh_hand_reach(hand, wh_session_parts(self->session), WH_PUT_BACK, pointer[0],
                                 pointer[1], reason)) &&
           wh_session_use_hand(self->session, hand, reason);
}

static bool share(void *user, const wh_instruction *action, const double *pointer,
                  wh_reason *reason)
{
    runner *self = user;
    wh_remark remark;
    switch (action->verb) {
    case WH_VERB_MOVE_PARTS:
        self->moves_parts = action->choice != WH_PARTS_OFF;
        self->hand.turns = action->choice == WH_PARTS_TURN;
        return true;
    case WH_VERB_PART_LEVEL:
        self->hand.level = (unsigned)fmin(action->numbers[0], WH_HIGHEST_PART_LEVEL);
        return true;
    case WH_VERB_PUT_BACK:
        return put_back(self, action->choice == WH_ALL_PARTS, pointer, reason);
    case WH_VERB_UNPIN:
        return wh_remark_unpin(&remark, (uint32_t)fmin(action->numbers[0], UINT32_MAX), reason) &&
               wh_session_say(self->session, &remark, reason);
    default:
        return wh_remark_begin(&remark, action->subject, reason) &&
               (action->verb != WH_VERB_PIN ||
                wh_remark_pin(&remark, wh_session_parts(self->session)->node_ids, pointer[0],
                              pointer[1]) ||
                wh_fail(reason, "the pointer is on no part")) &&
               wh_session_say(self->session, &remark, reason);
    }
}

static bool has_heard(void *user, const char *text)
{
    return wh_conversation_holds(wh_session_conversation(((runner *)user)->session), text);
}

static bool is_allowed(wh_player *player, const runner *self, const wh_instruction *instruction)
{
    if (self->settings.hosts || instruction->verb != WH_VERB_SET ||
        wh_slice_ends_like(wh_slice_of(instruction->subject), "bind"))
        return true;
    player->doing = instruction;
    wh_player_fail(player, WH_FAILED,
                   "only the host sets fields; a joiner clicks, drags and binds");
    return false;
}

void wh_share_headless(const wh_scenario *scenario, const wh_session_settings *settings,
                       const whirl_options *options, wh_outcome *outcome)
{
    runner self = {
        .settings = *settings, .options = options, .frame_length = 1 / scenario->settings.fps};
    wh_play_options play = {.world = *options,
                            .step = step,
                            .log = pass_on,
                            .people = count_people,
                            .share = share,
                            .has_heard = has_heard,
                            .user = &self};
    wh_player player;
    bool opened = wh_player_open(&player, scenario, &play, outcome);
    bool is_inside = self.session && wh_session_state(self.session) != WH_JOIN_REFUSED;
    bool goes_on = opened && is_inside;
    for (size_t i = 0; goes_on && i < scenario->instructions.count; i++) {
        const wh_instruction *instruction = &scenario->instructions.items[i];
        goes_on = is_allowed(&player, &self, instruction) && wh_player_do(&player, instruction);
    }
    const char *cause = self.session ? wh_session_failure(self.session) : self.failure.text;
    if (opened && cause)
        wh_add_problem(outcome, is_inside ? WH_FAILED : WH_UNREADABLE, "whirl: cannot %s: %s",
                       is_inside         ? "go on sharing"
                       : settings->hosts ? "share"
                                         : "join",
                       cause);
    wh_player_finish(&player);
    wh_session_close(self.session);
    wh_player_close(&player);
}

/* player.c - see player.h. */
#include "scenario/play/player.h"

#include "base/number.h"
#include "import/import.h"
#include "runtime/loading/supplied.h"
#include "scenario/clock.h"
#include "scenario/paths.h"
#include "scenario/tokens.h"

enum { LONGEST_LOG = 1 << 16, MOST_ERRORS = 20 };

static void add_to_log(wh_buffer *log, const char *text)
{
    if (log->length >= LONGEST_LOG)
        return;
    wh_buffer_add_text(log, text);
    if (log->length >= LONGEST_LOG)
        wh_buffer_add_text(log, "(the rest of the log is left out)\n");
}

static void on_log(void *user, const whirl_message *message)
{
    wh_player *player = user;
    if (message->level == WHIRL_LOG_PRINT)
        wh_buffer_printf(&player->prints, "%s\n", message->text);
    else if (message->level != WHIRL_LOG_NOTE)
        wh_buffer_add_text(&player->warnings, message->formatted);
    /* An error of the load has ended it, and is reported there. */
    if (message->level != WHIRL_LOG_ERROR || !player->is_loaded)
        add_to_log(&player->outcome->log, message->formatted);
    else if (!player->options.hears_errors && player->errors.entries.count < MOST_ERRORS)
        player->event_log.failed |=
            !wh_map_set(&player->errors, wh_slice_of(message->formatted), player);
    if (player->options.log)
        player->options.log(player->options.user, message);
}

static void on_link(void *user, const char *const *urls, size_t url_count,
                    const char *const *parameters, size_t parameter_count)
{
    (void)parameters;
    (void)parameter_count;
    wh_player *player = user;
    for (size_t i = 0; i < url_count; i++)
        wh_buffer_printf(&player->links, "%s\n", urls[i]);
    wh_buffer note = {0};
    wh_buffer_printf(&note, "note: the world leads on to %s, which is not opened here\n", urls[0]);
    if (!strstr(wh_buffer_text(&player->outcome->log), wh_buffer_text(&note)))
        add_to_log(&player->outcome->log, wh_buffer_text(&note));
    wh_buffer_free(&note);
}

wh_problem *wh_player_fail(wh_player *player, wh_verdict verdict, const char *format, ...)
{
    const wh_instruction *doing = player->doing;
    wh_trace_time at = player->event_log.moment;
    wh_problem *problem = wh_add_problem(
        player->outcome, verdict, "%s:%u: frame %llu, time %s s: %.200s", player->scenario->path,
        doing ? doing->line : player->scenario->world_line, (unsigned long long)at.frame,
        wh_format_double(round((double)at.frame / at.fps * 1e6) / 1e6).text,
        doing ? doing->text : "world");
    wh_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    wh_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    for (wh_slice rest = wh_buffer_slice(&text); problem && rest.length > 0;) {
        wh_slice line = wh_take_line(&rest);
        wh_buffer_printf(&problem->message, "  %.*s\n", (int)line.length, line.chars);
    }
    wh_buffer_free(&text);
    return problem;
}

/* A world goes on past a limit, and so does its scenario; but that has failed. */
static void report_errors(wh_player *player)
{
    for (; player->errors_reported < player->errors.entries.count; player->errors_reported++)
        wh_player_fail(player, WH_FAILED, "%s",
                       wh_map_key(&player->errors, player->errors_reported));
}

static bool run_frame(wh_player *player, uint64_t frame)
{
    const wh_play_options *options = &player->options;
    double now = wh_frame_time(frame, player->event_log.moment.fps);
    player->event_log.moment.frame = frame;
    player->pixels = NULL;
    if (options->position)
        options->position->frame = frame;
    whirl_status status = options->step ? options->step(options->user, player->world, now)
                                        : whirl_world_step(player->world, now);
    report_errors(player);
    if (player->event_log.failed)
        wh_player_fail(player, WH_FAILED, "out of memory");
    else if (status != WHIRL_OK && status != WHIRL_ERROR_LIMIT)
        wh_player_fail(player, WH_FAILED, "%s", whirl_world_error(player->world));
    else
        return true;
    return false;
}

bool wh_player_step(wh_player *player, uint64_t frames)
{
    for (uint64_t i = 0; i < frames; i++) {
        if (!run_frame(player, player->event_log.moment.frame + 1))
            return false;
    }
    return true;
}

static bool says(const wh_scenario *scenario, wh_verb first, wh_verb last)
{
    for (size_t i = 0; i < scenario->instructions.count; i++) {
        wh_verb verb = scenario->instructions.items[i].verb;
        if (verb >= first && verb <= last)
            return true;
    }
    return false;
}

static bool load_world(wh_player *player)
{
    const wh_scenario *scenario = player->scenario;
    whirl_options options = whirl_default_options();
    memcpy(options.limits, player->options.world.limits, sizeof options.limits);
    options.allow_network = player->options.world.allow_network;
    options.seed = scenario->settings.seed;
    options.user = player;
    options.log = on_log;
    options.link = on_link;
    player->world = whirl_world_create(&options);
    if (player->world && wh_supplier_in(&player->options.world))
        wh_world_set_supplier(player->world->core, wh_supplier_in(&player->options.world));

    wh_buffer path = {0};
    if (scenario->given_world)
        wh_buffer_add_text(&path, scenario->given_world);
    else
        wh_path_beside(&path, scenario->path, scenario->world);
    bool ready = player->world && !path.failed;
    wh_reason reason;
    bool rooted = ready && (!player->options.keeps_to_root ||
                            wh_world_set_root(player->world->core, player->options.root, path.chars,
                                              &reason));
    if (ready && !rooted)
        wh_refuse(wh_world_diag(player->world->core), WHIRL_ERROR_NOT_FOUND, "%s", reason.text);
    bool loaded = rooted && wh_load_any(player->world, path.chars) == WHIRL_OK &&
                  whirl_world_resize(player->world, scenario->settings.width,
                                     scenario->settings.height) == WHIRL_OK;
    if (!loaded)
        wh_add_problem(player->outcome, WH_UNREADABLE, "%s:%u: error: cannot load the world: %s",
                       scenario->path, scenario->world_line,
                       ready ? whirl_world_error(player->world) : "out of memory");
    wh_buffer_free(&path);
    return loaded;
}

bool wh_player_open(wh_player *player, const wh_scenario *scenario, const wh_play_options *options,
                    wh_outcome *outcome)
{
    *player = (wh_player){
        .scenario = scenario, .options = *options, .outcome = outcome, .pointer = {-1, -1}};
    if (options->position)
        options->position->line = scenario->world_line;
    if (!load_world(player))
        return false;
    player->is_loaded = true;
    wh_event_log_begin(&player->event_log, player->world->core, scenario->settings.fps);
    player->event_log.keeps_trace = says(scenario, WH_VERB_EXPECT_TRACE, WH_VERB_EXPECT_TRACE);
    player->event_log.checks_numbers =
        options->checks_numbers || says(scenario, WH_VERB_EXPECT_FINITE, WH_VERB_EXPECT_FINITE);
    return run_frame(player, 0);
}

bool wh_player_do(wh_player *player, const wh_instruction *instruction)
{
    bool goes_on = true;
    player->doing = instruction;
    if (player->options.position)
        player->options.position->line = instruction->line;
    if (wh_is_expectation(instruction->verb))
        wh_expect(player, instruction);
    else
        goes_on = wh_act(player, instruction);
    report_errors(player);
    player->doing = NULL;
    return goes_on;
}

void wh_player_finish(wh_player *player)
{
    if (!player->is_loaded)
        return;
    wh_flat_scene_refresh(player->world->core, wh_world_camera(player->world->core));
    report_errors(player);
    if (player->event_log.failed && player->outcome->verdict == WH_PASSED)
        wh_player_fail(player, WH_FAILED, "out of memory");
}

void wh_player_close(wh_player *player)
{
    wh_trace_time end = player->event_log.moment;
    wh_event_log_end(&player->event_log);
    player->event_log.moment = end;
    whirl_renderer_destroy(player->renderer);
    whirl_world_destroy(player->world);
    report_errors(player); /* of the scripts' shutdown */
    wh_map_free(&player->errors);
    wh_buffer_free(&player->prints);
    wh_buffer_free(&player->warnings);
    wh_buffer_free(&player->links);
}

void wh_play(const wh_scenario *scenario, const wh_play_options *options, wh_outcome *outcome)
{
    if (!says(scenario, WH_VERB_AWAIT, WH_VERB_COUNT)) {
        wh_add_problem(outcome, WH_UNREADABLE,
                       "%s: error: it has no expectation, so it tests nothing", scenario->path);
        return;
    }
    wh_player player;
    bool goes_on = wh_player_open(&player, scenario, options, outcome);
    for (size_t i = 0; goes_on && i < scenario->instructions.count; i++)
        goes_on = wh_player_do(&player, &scenario->instructions.items[i]);
    wh_player_finish(&player);
    wh_player_close(&player);
}

/* common.c - see common.h. */
#include "share/command/common.h"

#include "base/escape.h"
#include "base/number.h"
#include "cli/console.h"
#include "share/files/received_world.h"
#include "share/headless.h"
#include "share/window/mode.h"
#include "viewer/viewer.h"

static void print_invitation(void *user, const char *invitation)
{
    (void)user;
    puts(invitation);
    fflush(stdout);
    fputs("Others join with: whirl join INVITATION\n", stderr);
}

static void print_notice(void *user, const char *text)
{
    (void)user;
    wh_progress_hide();
    wh_write_escaped(stderr, text, WH_ESCAPE_CELL);
    fputc('\n', stderr);
}

static bool read_options(const wh_sharing_flags *flags, wh_share_options *options,
                         wh_reason *reason)
{
    static const struct {
        const char *name;
        float strength;
    } levels[] = {{"off", 0}, {"subtle", 0.4F}, {"full", 1}};
    const char *name = flags->name ? flags->name : getenv("USER");
    const char *level = flags->cartoon ? flags->cartoon : "subtle";
    double delay = -1;
    if (flags->delay &&
        !(wh_parse_double(flags->delay, &delay) && delay >= 0 && delay <= WH_LONGEST_DELAY * 1000))
        return wh_fail(reason, "--delay takes milliseconds from 0 to %d, not %s",
                       WH_LONGEST_DELAY * 1000, flags->delay);
    for (size_t i = 0; i < WH_COUNT(levels); i++) {
        if (strcmp(level, levels[i].name) == 0) {
            *options = (wh_share_options){name ? name : "", delay / 1000, levels[i].strength,
                                          flags->allow_moving};
            return true;
        }
    }
    return wh_fail(reason, "--cartoon takes off, subtle or full, not %s", level);
}

static int follow_scenario(const wh_invocation *invocation, const char *world,
                           const wh_session_settings *settings)
{
    wh_scenario scenario = {.path = ((const wh_sharing_flags *)invocation->settings)->scenario,
                            .settings = {invocation->fps, invocation->width, invocation->height,
                                         invocation->samples, invocation->options.seed},
                            .given_world = world};
    wh_outcome outcome = {0};
    wh_reason reason;
    if (wh_scenario_read(&scenario, &reason))
        wh_share_headless(&scenario, settings, &invocation->options, &outcome);
    else
        wh_add_problem(&outcome, WH_UNREADABLE, "%s", reason.text);
    for (size_t i = 0; i < outcome.problems.count; i++)
        wh_write_escaped(stderr, wh_buffer_text(&outcome.problems.items[i].message),
                         WH_ESCAPE_LINES);
    int status = (int)outcome.verdict;
    wh_outcome_free(&outcome);
    wh_scenario_free(&scenario);
    return status;
}

static int open_window(const wh_invocation *invocation, const char *world,
                       const wh_session_settings *settings)
{
    wh_share_mode_state sharing = {.settings = *settings};
    wh_viewer_settings viewer = {.world = world,
                                 .options = invocation->options,
                                 .fps = invocation->fps,
                                 .samples = invocation->samples,
                                 .mode = &wh_share_mode,
                                 .mode_state = &sharing};
    if (invocation->size_given) {
        viewer.window.width = invocation->width;
        viewer.window.height = invocation->height;
    }
    wh_reason reason;
    if (wh_viewer_run(&viewer, &reason))
        return WH_EXIT_DONE;
    return reason.text[0] ? wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text) : WH_EXIT_UNUSABLE;
}

static int run_session(const wh_invocation *invocation, const char *world,
                       const wh_session_settings *settings)
{
    const wh_sharing_flags *flags = invocation->settings;
    return (flags->scenario ? follow_scenario : open_window)(invocation, world, settings);
}

static int host(const wh_invocation *invocation, const char *world, wh_session_settings settings)
{
    const wh_sharing_flags *flags = invocation->settings;
    wh_offer offer = {0};
    wh_note_keeper keeper = {.world = world, .fps = invocation->fps, .is_eager = flags->keep_notes};
    wh_reason reason;
    settings.offer = &offer;
    settings.keeper = &keeper;
    int status =
        wh_crypto_init(&reason) && wh_offer_gather(&offer, world, flags->root, &flags->include,
                                                   &invocation->options, &reason)
            ? run_session(invocation, world, &settings)
            : wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
    wh_offer_free(&offer);
    return status;
}

static bool show_progress(void *user, double fraction)
{
    (void)user;
    wh_progress("Downloading", fraction);
    return true;
}

static int join_without_copy(wh_invocation invocation, wh_session_settings settings)
{
    /* A window that is closed leaves its load to end by itself, so this has to last. */
    static wh_received_world world;
    wh_supplier *supplier = &world.supplier;
    wh_reason reason;
    wh_received_world_open(&world, &settings.invitation, &invocation.options, print_notice, NULL);
    settings.download = &world.download;
    if (!((const wh_sharing_flags *)invocation.settings)->scenario)
        return open_window(&invocation, supplier->url, &settings);
    bool prepared = supplier->prepare(supplier, show_progress, NULL, &reason);
    wh_progress_end();
    int status = prepared ? follow_scenario(&invocation, supplier->url, &settings)
                          : wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
    wh_received_world_close(&world);
    return status;
}

int wh_take_part(const wh_invocation *invocation, const char *world, wh_session_settings *settings)
{
    const wh_sharing_flags *flags = invocation->settings;
    wh_reason reason;
    if (!read_options(flags, &settings->options, &reason))
        return wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
    if (world && strcmp(world, "-") == 0)
        return wh_complain(WH_EXIT_UNUSABLE, "a shared world must be a file or a URL");
    settings->invite = print_invitation;
    settings->notice = print_notice;
    if (settings->hosts)
        return host(invocation, world, *settings);
    return world ? run_session(invocation, world, settings)
                 : join_without_copy(*invocation, *settings);
}

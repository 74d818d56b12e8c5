/* command.c - `whirl bounce`: simulates a thrown body, optimizes its path to some goals, and
 * keyframes it.
 */
#include "bounce/command/command.h"

#include "api/internal.h"
#include "bounce/bake.h"
#include "bounce/window/mode.h"
#include "cli/console.h"
#include "cli/headless.h"
#include "cli/output_format.h"
#include "platform/clock.h"

#define FLAG(name, argument, help, kind, member)                                      \
    {                                                                                 \
        name, argument, help, WH_FLAG_##kind, offsetof(wh_bounce_settings, member), 0 \
    }

static const wh_flag flags[] = {
    FLAG("body", "NODE", "the DEF name of the Transform that is thrown", TEXT, body),
    FLAG("velocity", "X,Y,Z", "at the start, in metres a second", TEXT, velocity),
    FLAG("spin", "X,Y,Z", "at the start, in radians a second", TEXT, spin),
    FLAG("seconds", "S", "how long it moves", NUMBER, seconds),
    {"output", "OUT", "the world, with the motion as keyframes", WH_FLAG_TEXT,
     offsetof(wh_bounce_settings, output), 'o'},
    FLAG("root", "DIR", "the folder whose files an export may take along (the world's own)", TEXT,
         root),
    FLAG("json", NULL, "report as one JSON object", SWITCH, json),
    FLAG("edit", NULL, "direct it in a window, and save from there", SWITCH, edit),
    FLAG("planar", NULL, "move in the plane of X and Y, among the barriers in it", SWITCH, planar),
    FLAG("mass", "KG", "matters to drag, and to the impulses reported (1)", NUMBER, mass),
    FLAG("restitution", "E", "the share of its speed that a bounce gives back (0.6)", NUMBER,
         restitution),
    FLAG("friction", "MU", "Coulomb's coefficient (0.3)", NUMBER, friction),
    FLAG("rolling", "MU", "resistance to rolling (0)", NUMBER, rolling),
    FLAG("gravity", "G", "downward, or X,Y,Z (9.81)", TEXT, gravity),
    FLAG("drag", "K", "newtons for each metre a second (0)", NUMBER, drag),
    FLAG("land", "X,Y,Z", "goal: where it ends", TEXT, land),
    FLAG("rest", "X,Y,Z", "goal: it ends there, at rest", TEXT, rest),
    FLAG("end-rotation", "X,Y,Z,A", "goal: the Transform's last rotation", TEXT, end_rotation),
    FLAG("end-up", "X,Y,Z", "goal: the direction of its own that ends on top", TEXT, end_up),
    FLAG("end-velocity", "X,Y,Z", "goal: its last velocity", TEXT, end_velocity),
    FLAG("end-spin", "X,Y,Z", "goal: its last spin", TEXT, end_spin),
    FLAG("hit", "K:WHERE", "goal: bounce K is on a NODE, or at X,Y,Z; may be repeated", REPEATED,
         hits),
    FLAG("through", "X,Y,Z", "goal: its centre passes there; may be repeated", REPEATED, throughs),
    FLAG("free", "LIST", "let the start change: position,velocity,spin", TEXT, free),
    FLAG("cheat", "LIST", "also allow: restitution,flight; none forbids impulses", TEXT, cheat),
    FLAG("max-noticeability", "N", "fail rather than cheat more than this", NUMBER,
         most_noticeability),
    FLAG("time-limit", "SECONDS", "search that long at most, and give the best that was found",
         NUMBER, time_limit),
    FLAG("jobs", "N", "search on this many threads (one for each processor)", COUNT, jobs),
    FLAG("family", "N", "make N related throws, which play in turn", COUNT, family),
    FLAG("share", "end|start", "what a family's throws have in common (end)", TEXT, share),
    FLAG("spread", "METRES", "how far apart their other ends are (0.5)", NUMBER, spread),
    {0},
};

typedef struct {
    double began, limit;
} search_clock;

static bool show_search(void *user, double fraction)
{
    const search_clock *clock = user;
    wh_progress("Searching", fmax(fraction, (wh_wall_seconds() - clock->began) / clock->limit));
    return true;
}

static const wh_attempt *most_noticeable(const wh_attempt *attempts, size_t count)
{
    const wh_attempt *most = attempts;
    for (size_t i = 1; i < count; i++)
        most = attempts[i].noticeability > most->noticeability ? &attempts[i] : most;
    return most;
}

static wh_bake_plan result_of(const wh_world *world, const wh_bounce_job *job,
                              const wh_bounce_settings *settings)
{
    return (wh_bake_plan){world,       &job->placement,  settings->mass,
                          job->family, settings->output, settings->root};
}

/* A result that misses is reported but not saved, so that it never replaces a good one. */
static int optimize_and_save(wh_world *world, wh_bounce_job *job, const wh_bounce_request *request)
{
    const wh_bounce_settings *settings = &request->settings;
    size_t count = job->family.count;
    wh_attempt *attempts = calloc(count, sizeof *attempts);
    if (!attempts)
        return wh_complain(WH_EXIT_UNUSABLE, "out of memory");
    wh_reason reason;
    bool stands;
    bool good = wh_bounce_request_resume(request, job, attempts, &stands, &reason) &&
                ((stands && attempts->reached && count == 1) ||
                 wh_family_optimize(world, &job->placement, &job->problem, &job->family, attempts,
                                    &reason));
    wh_progress_end();
    int status = good ? wh_bounce_report(world, job, settings, attempts) : WH_EXIT_UNUSABLE;
    wh_bake_plan result = result_of(world, job, settings);
    if (status == WH_EXIT_DONE && settings->output)
        good = wh_bake(&result, &job->problem, attempts, &reason);
    const search_clock *clock = job->problem.user;
    if (good && status == WH_EXIT_DONE)
        wh_bounce_warn(job, most_noticeable(attempts, count),
                       clock->began + clock->limit - wh_wall_seconds());
    for (size_t i = 0; i < count; i++)
        wh_trajectory_free(&attempts[i].path);
    free(attempts);
    return good ? status : wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
}

/* The window begins with the saved attempt or the one that the flags ask for, even if that misses.
 */
static int edit(wh_world *world, wh_bounce_job *job, const wh_bounce_request *request,
                const wh_invocation *invocation)
{
    wh_attempt attempt = {0};
    wh_bounce_editor_settings editor_settings = {result_of(world, job, &request->settings),
                                                 &job->problem, &attempt};
    wh_viewer_settings window = {.world = invocation->operands.items[0],
                                 .options = invocation->options,
                                 .window.width = invocation->size_given ? invocation->width : 0,
                                 .window.height = invocation->size_given ? invocation->height : 0,
                                 .fps = invocation->fps,
                                 .samples = invocation->samples};
    wh_reason reason;
    bool stands;
    bool good = wh_bounce_request_resume(request, job, &attempt, &stands, &reason) &&
                (stands || wh_optimize(&job->problem, &attempt, &reason));
    wh_progress_end();
    good = good && wh_bounce_editor_run(window, &editor_settings, &reason);
    wh_trajectory_free(&attempt.path);
    if (!good && reason.text[0])
        wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
    return good ? WH_EXIT_DONE : WH_EXIT_UNUSABLE;
}

/* What stands in the way of --edit, or NULL. */
static const char *why_not_editable(const wh_bounce_settings *settings, const char *world)
{
    return !settings->output         ? "needs -o OUT, to save to"
           : settings->family != 1   ? "directs one throw, not a --family; give --family 1"
           : settings->json          ? "shows its figures in the window, not as --json"
           : strcmp(world, "-") == 0 ? "needs a file, not standard input"
                                     : NULL;
}

static int direct(wh_headless *headless, const wh_bounce_request *request,
                  const wh_invocation *invocation)
{
    const wh_bounce_settings *settings = &request->settings;
    const char *bar =
        settings->edit ? why_not_editable(settings, invocation->operands.items[0]) : NULL;
    if (bar)
        return wh_complain(WH_EXIT_UNUSABLE, "--edit %s", bar);
    if (!wh_headless_step(headless))
        return WH_EXIT_UNUSABLE;
    wh_world *world = headless->world->core;
    wh_bounce_job job = {0};
    wh_reason reason;
    bool good = wh_bounce_job_read(&job, world, settings, &reason);
    search_clock clock = {wh_wall_seconds(), settings->time_limit};
    job.problem.progress = show_search;
    job.problem.user = &clock;
    const char *place = request->changed ? "" : request->place.text;
    int status =
        !good ? wh_complain(WH_EXIT_UNUSABLE, "%s%s%s", place, *place ? ": " : "", reason.text)
        : settings->edit ? edit(world, &job, request, invocation)
                         : optimize_and_save(world, &job, request);
    wh_bounce_job_free(&job);
    return status;
}

static int run(const wh_invocation *invocation)
{
    const wh_bounce_settings *given = invocation->settings;
    wh_output_format format;
    wh_reason reason;
    if (given->output && !wh_choose_output_format(given->output, NULL, &format, &reason))
        return wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
    wh_headless headless;
    if (!wh_headless_open(&headless, invocation, invocation->operands.items[0]))
        return WH_EXIT_UNUSABLE;
    wh_bounce_request request = {0};
    int status = wh_bounce_request_read(&request, headless.world->core, invocation, &reason)
                     ? direct(&headless, &request, invocation)
                     : wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
    wh_bounce_request_free(&request);
    return wh_headless_close(&headless, status);
}

const wh_command wh_bounce_command = {
    .name = "bounce",
    .operands = "WORLD",
    .summary = "throw a body, and steer its bounces to where it should land",
    .least_operands = 1,
    .most_operands = 1,
    .flags = flags,
    /* These mark what is not given; request.c has the defaults. */
    .defaults = &(const wh_bounce_settings){.seconds = NAN,
                                            .mass = NAN,
                                            .restitution = NAN,
                                            .friction = NAN,
                                            .rolling = NAN,
                                            .drag = NAN,
                                            .most_noticeability = NAN,
                                            .spread = NAN,
                                            .family = -1,
                                            .time_limit = INFINITY},
    .settings_size = sizeof(wh_bounce_settings),
    .run = run,
    .examples = "  whirl bounce room.wrl --body Ball --velocity 2,1,0 --seconds 3 -o thrown.wrl\n"
                "  whirl bounce room.wrl --body Ball --velocity 2,1,0 --seconds 3 \\\n"
                "      --hit 2:Table --land 4,0.1,0.5 -o directed.wrl\n"
                "  whirl bounce directed.wrl --edit -o directed.wrl\n",
};

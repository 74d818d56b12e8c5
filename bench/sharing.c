/* sharing.c - measures sharing in real time, over sockets on 127.0.0.1. Usage: sharing table.wrl
 *
 * It prints one JSON line for each of: the jitter buffer against none, on the same packets; a drag
 * from one joiner to the host and on to another; and a crowd on one host.
 *
 * `sharing --transfer WHIRL` times that program joining a world of 50 MB, beside a plain TCP copy
 * and a load. */
#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "platform/file.h"
#include "scenario/clock.h"
#include "share/relay.h"
#include "share/session.h"

enum { FPS = 60, WARM_FRAMES = 5 * FPS, FRAMES = 15 * FPS, CROWD = 32 };

/* A hand that sweeps to and fro every two seconds, from -1 to 1. */
static double sweep(double time)
{
    return sin(time * WH_PI);
}

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "sharing: %s\n", what);
    exit(1);
}

typedef struct {
    double times[FRAMES], values[FRAMES];
} recording;

typedef struct {
    double lag, error; /* the error is a share of the true velocity, both as RMS */
} verdict;

/* The lag is the shift that fits the positions best; velocities are compared after that shift. */
static verdict judge(const recording *seen)
{
    double best = INFINITY, lag = 0, wrong = 0, whole = 0;
    for (int ms = 0; ms < 1000; ms++) {
        double squares = 0;
        for (int i = 0; i < FRAMES; i++)
            squares += pow(seen->values[i] - sweep(seen->times[i] - ms / 1e3), 2);
        lag = squares < best ? ms / 1e3 : lag;
        best = fmin(best, squares);
    }
    for (int i = 1; i < FRAMES; i++) {
        double moved = sweep(seen->times[i] - lag) - sweep(seen->times[i - 1] - lag);
        wrong += pow(seen->values[i] - seen->values[i - 1] - moved, 2);
        whole += moved * moved;
    }
    return (verdict){lag, sqrt(wrong / whole)};
}

static void record(recording *seen, int frame, double time, double value)
{
    if (frame < WARM_FRAMES)
        return;
    seen->times[frame - WARM_FRAMES] = time;
    seen->values[frame - WARM_FRAMES] = value;
}

/* ---- The buffer against none ---- */

typedef struct {
    wh_playout playout;
    wh_sample_buffer reel;
    float newest;
} receiver;

static void ignore_opening(void *user)
{
    (void)user;
}

static void on_closed(void *user, unsigned peer, const char *failure)
{
    (void)user;
    (void)peer;
    require(!failure, failure);
}

static void on_sample(void *user, unsigned peer, bool reliable, wh_slice message)
{
    (void)peer;
    (void)reliable;
    receiver *self = user;
    wh_wire wire = {.rest = message};
    double stamp = wh_get_double(&wire);
    float value = wh_get_float(&wire);
    if (stamp > self->playout.newest)
        self->newest = value;
    wh_playout_note(&self->playout, stamp, 1.0 / FPS, wh_wall_seconds());
    wh_sample_buffer_add_floats(&self->reel, WHIRL_SFFLOAT, &value, stamp, true);
}

static void measure_buffer(void)
{
    static recording with, without;
    static receiver got;
    wh_network_owner owner = {ignore_opening, on_sample, on_closed, &got, WH_PROTOCOL_VERSION, 10};
    wh_invitation invitation = {.address = "127.0.0.1"};
    wh_reason reason;
    wh_network *listener = wh_network_listen(&invitation, &owner, &reason);
    require(listener, reason.text);
    relay *poor = relay_open(invitation.port, 1, false);
    invitation.port = relay_port(poor);
    wh_network *sender = wh_network_connect(&invitation, &owner, &reason);
    require(sender, reason.text);
    double start = wh_wall_seconds();
    for (int frame = 0; frame < WARM_FRAMES + FRAMES; frame++) {
        double now = start + (double)frame / FPS;
        wh_network_serve(listener, fmax(now - wh_wall_seconds(), 0));
        wh_buffer message = {0};
        wh_put_double(&message, now);
        wh_put_float(&message, (float)sweep(now));
        wh_network_send(sender, 0, false, wh_buffer_slice(&message));
        wh_network_serve(sender, 0);
        wh_buffer_free(&message);
        if (got.playout.count > 0)
            wh_sample_buffer_play(&got.reel, wh_playout_time(&got.playout, now, -1, 0),
                                  got.playout.newest);
        record(&with, frame, now, got.reel.shown.numbers[0]);
        record(&without, frame, now, got.newest);
    }
    verdict buffered = judge(&with), raw = judge(&without);
    printf(
        "{\"velocity_error_without\": %.3f, \"velocity_error_with\": %.3f, \"times_lower\": %.1f, "
        "\"lag_ms_without\": %.0f, \"lag_ms_with\": %.0f}\n",
        raw.error, buffered.error, raw.error / buffered.error, raw.lag * 1e3, buffered.lag * 1e3);
    wh_network_close(sender);
    wh_network_close(listener);
    relay_close(poor);
    wh_sample_buffer_free(&got.reel);
}

/* ---- Whole sessions ---- */

typedef struct {
    whirl_world *world;
    wh_session *session;
    wh_invitation invitation;
} participant;

static void keep_invitation(void *user, const char *text)
{
    wh_reason reason;
    require(wh_invitation_read(&((participant *)user)->invitation, text, &reason), reason.text);
}

static void ignore_notice(void *user, const char *text)
{
    (void)user;
    (void)text;
}

/* With no invitation it hosts. */
static void enter(participant *self, const char *path, const wh_invitation *invitation)
{
    wh_session_settings settings = {.hosts = !invitation,
                                    .invitation.address = "127.0.0.1",
                                    .options = {"", -1, 0.4F, false},
                                    .start_time = WH_SCENARIO_START,
                                    .invite = keep_invitation,
                                    .notice = ignore_notice,
                                    .user = self};
    wh_reason reason;
    if (invitation)
        settings.invitation = *invitation;
    self->world = whirl_world_create(NULL);
    require(self->world && whirl_world_load(self->world, path) == WHIRL_OK,
            "cannot load the world");
    self->session = wh_session_open(self->world, &settings, wh_wall_seconds(), &reason);
    require(self->session, reason.text);
}

static void leave(const participant *self)
{
    wh_session_close(self->session);
    whirl_world_destroy(self->world);
}

static void step_all(const participant *all, int count, double now)
{
    for (int i = 0; i < count; i++) {
        wh_session_listen(all[i].session, now);
        wh_session_step(all[i].session, now);
    }
}

static double ball_x(const participant *self)
{
    whirl_value value;
    require(whirl_node_get(self->world, whirl_world_find(self->world, "Ball"), "translation",
                           &value) == WHIRL_OK,
            "the world has no Ball");
    return *(const float *)value.items;
}

/* Takes the ball by its front, 9.5 m away, and moves it to `x`. */
static void drag_ball(const participant *self, int frame, double x)
{
    enum { GRAB_FRAME = 3 * FPS };
    whirl_world_pointer(self->world, 320 + (frame > GRAB_FRAME) * x * 240 / (9.5 * tan(WH_PI / 8)),
                        240);
    whirl_world_button(self->world, frame >= GRAB_FRAME);
}

static void measure_drag(const char *path)
{
    static recording seen[3];
    participant all[3];
    relay *relays[2];
    enter(&all[0], path, NULL);
    for (int i = 0; i < 2; i++) {
        wh_invitation invitation = all[0].invitation;
        relays[i] = relay_open(invitation.port, (uint64_t)i + 1, false);
        invitation.port = relay_port(relays[i]);
        enter(&all[i + 1], path, &invitation);
    }
    double start = wh_wall_seconds();
    for (int frame = 0; frame < WARM_FRAMES + FRAMES; frame++) {
        double now = start + (double)frame / FPS;
        drag_ball(&all[1], frame, sweep(now));
        step_all(all, 3, now);
        for (int i = 0; i < 3; i++)
            record(&seen[i], frame, now, ball_x(&all[i]));
    }
    for (int i = 0; i < 3; i++) {
        verdict result = judge(&seen[i]);
        printf("{\"drag_seen_by\": \"%s\", \"velocity_error\": %.3f, \"lag_ms\": %.0f}\n",
               (const char *[]){"host", "its maker", "another joiner"}[i], result.error,
               result.lag * 1e3);
    }
    for (int i = 0; i < 3; i++)
        leave(&all[i]);
    relay_close(relays[0]);
    relay_close(relays[1]);
}

/* Everyone moves the pointer in every frame, and one drags. */
static void be_a_crowd(const char *path, const wh_invitation *invitation)
{
    participant all[CROWD - 1];
    for (int i = 0; i < CROWD - 1; i++)
        enter(&all[i], path, invitation);
    double start = wh_wall_seconds();
    for (int frame = 0; wh_session_state(all[0].session) < WH_HOST_GONE; frame++) {
        double now = start + (double)frame / FPS;
        drag_ball(&all[0], frame, sweep(now));
        for (int i = 1; i < CROWD - 1; i++)
            whirl_world_pointer(all[i].world, 320 + 200 * sweep(now + i / 16.0), 60 + 10 * i);
        step_all(all, CROWD - 1, now);
    }
    _exit(0);
}

static void measure_crowd(const char *path)
{
    participant host;
    enter(&host, path, NULL);
    fflush(stdout);
    pid_t crowd = fork();
    require(crowd >= 0, "cannot fork");
    if (crowd == 0)
        be_a_crowd(path, &host.invitation);
    double start = wh_wall_seconds();
    clock_t used = 0;
    wh_traffic before = {0};
    for (int frame = 0; frame < WARM_FRAMES + FRAMES; frame++) {
        if (frame == WARM_FRAMES) {
            used = clock();
            before = wh_session_traffic(host.session);
        }
        step_all(&host, 1, start + (double)frame / FPS);
    }
    wh_traffic after = wh_session_traffic(host.session);
    printf(
        "{\"participants\": %zu, \"host_cpu_ms_per_frame\": %.2f, \"host_sends_kb_per_s\": %.0f, "
        "\"host_receives_kb_per_s\": %.0f}\n",
        wh_session_participants(host.session)->count,
        (double)(clock() - used) * 1e3 / CLOCKS_PER_SEC / FRAMES,
        (double)(after.bytes_sent - before.bytes_sent) / 1e3 * FPS / FRAMES,
        (double)(after.bytes_received - before.bytes_received) / 1e3 * FPS / FRAMES);
    leave(&host);
    waitpid(crowd, NULL, 0);
}

/* ---- A large world ---- */

static void write_large_world(const char *path)
{
    enum { BYTES = 50000000, POINTS = 3000 };
    FILE *out = fopen(path, "w");
    uint64_t random = 1;
    require(out, "cannot write the large world");
    fputs("#VRML V2.0 utf8\n", out);
    while (ftell(out) < BYTES) {
        fputs("Shape { geometry IndexedFaceSet { coord Coordinate { point [\n", out);
        for (int i = 0; i < 3 * POINTS; i++)
            fprintf(out, "%.4f%s", next_random(&random) / 4e7, i % 3 == 2 ? ",\n" : " ");
        fputs("] } coordIndex [\n", out);
        for (int i = 0; i + 2 < POINTS; i++)
            fprintf(out, "%d %d %d -1,\n", i, i + 1, i + 2);
        fputs("] } }\n", out);
    }
    require(fclose(out) == 0, "cannot write the large world");
}

static void pour(int from, int to)
{
    static char bytes[1 << 18];
    for (ssize_t size; (size = read(from, bytes, sizeof bytes)) > 0;)
        require(write(to, bytes, (size_t)size) == size, "cannot copy");
    close(from);
    close(to);
}

static double time_tcp_copy(const char *from, const char *to)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    require(bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 1) == 0 &&
                getsockname(listener, (struct sockaddr *)&address, &size) == 0,
            "cannot listen");
    remove(to);
    pid_t sender = fork();
    if (sender == 0) {
        pour(open(from, O_RDONLY), accept(listener, NULL, NULL));
        _exit(0);
    }
    double start = wh_wall_seconds();
    int caller = socket(AF_INET, SOCK_STREAM, 0);
    require(sender > 0 && connect(caller, (struct sockaddr *)&address, size) == 0,
            "cannot connect");
    pour(caller, open(to, O_WRONLY | O_CREAT, 0600));
    double seconds = wh_wall_seconds() - start;
    waitpid(sender, NULL, 0);
    close(listener);
    return seconds;
}

static double time_command(const char *command)
{
    double start = wh_wall_seconds();
    require(system(command) == 0, command); /* NOLINT(cert-env33-c): the commands are constants */
    return wh_wall_seconds() - start;
}

static double time_join(const wh_invitation *invitation)
{
    wh_buffer text = {0};
    wh_invitation_write(&text, invitation);
    setenv("INVITATION", wh_buffer_text(&text), 1);
    wh_buffer_free(&text);
    wh_remove_tree("whirl");
    return time_command("\"$WHIRL\" join \"$INVITATION\" --scenario one.scenario");
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Both are whole programs that end after one frame of the world. The cache starts empty. */
static void measure_transfer(const char *program)
{
    enum { RUNS = 5 };
    wh_buffer folder = {0};
    char *whirl = wh_real_path(program), line[400];
    require(whirl && wh_make_temporary_folder("sharing", &folder) && chdir(folder.chars) == 0,
            "cannot find whirl, or make a folder");
    setenv("WHIRL", whirl, 1);
    setenv("XDG_CACHE_HOME", folder.chars, 1);
    write_large_world("large.wrl");
    time_command("echo step >one.scenario; printf 'world copy.wrl\\nstep\\nexpect-warnings 0\\n' "
                 ">load.scenario; echo 'wait 3600' >host.scenario");
    FILE *host =
        popen("echo $$; exec \"$WHIRL\" share large.wrl --scenario host.scenario 2>/dev/null",
              "r"); /* NOLINT(cert-env33-c) */
    wh_invitation invitation;
    wh_reason reason;
    require(host && fgets(line, sizeof line, host), "cannot host");
    pid_t host_id = (pid_t)strtol(line, NULL, 10);
    require(fgets(line, sizeof line, host) && wh_invitation_read(&invitation, line, &reason),
            "no invitation");
    double copies[RUNS], loads[RUNS], joins[RUNS];
    for (int i = 0; i < RUNS; i++) {
        copies[i] = time_tcp_copy("large.wrl", "copy.wrl");
        loads[i] = time_command("\"$WHIRL\" test load.scenario >/dev/null");
        joins[i] = time_join(&invitation);
    }
    qsort(copies, RUNS, sizeof(double), compare_times);
    qsort(loads, RUNS, sizeof(double), compare_times);
    qsort(joins, RUNS, sizeof(double), compare_times);
    printf("{\"world_mb\": 50, \"tcp_copy_s\": %.3f, \"load_s\": %.3f, \"join_s\": %.3f, "
           "\"ratio\": %.2f}\n",
           copies[RUNS / 2], loads[RUNS / 2], joins[RUNS / 2],
           joins[RUNS / 2] / (copies[RUNS / 2] + loads[RUNS / 2]));
    fflush(stdout);
    relay *poor = relay_open(invitation.port, 1, false);
    invitation.port = relay_port(poor);
    printf("{\"world_mb\": 50, \"join_through_poor_network_s\": %.1f}\n", time_join(&invitation));
    relay_close(poor);
    kill(host_id, SIGTERM);
    pclose(host);
    wh_remove_tree(folder.chars);
    wh_buffer_free(&folder);
    free(whirl);
}

int main(int count, char **words)
{
    require(count == 2 || (count == 3 && strcmp(words[1], "--transfer") == 0),
            "give the path of worlds/table.wrl, or --transfer and that of whirl");
    if (count == 3) {
        measure_transfer(words[2]);
        return 0;
    }
    measure_buffer();
    measure_drag(words[1]);
    measure_crowd(words[1]);
    return 0;
}

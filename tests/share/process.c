/* process.c - see process.h. */
#include "share/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/output.h"
#include "scenario/clock.h"
#include "support/support.h"

/* Only there to end a failing test. */
enum { TIMEOUT = 90 };

process start(const char *name, const char *invitation, const char *world, const char *scenario)
{
    process self;
    char file[64];
    snprintf(file, sizeof file, "%s.scenario", name);
    snprintf(self.log, sizeof self.log, "%s", scratch_file(name, ""));
    const char *words[] = {whirl_program(),
                           invitation ? "join" : "share",
                           "--name",
                           name,
                           "--scenario",
                           scratch_file(file, scenario),
                           invitation ? invitation : world,
                           invitation ? world : "--allow-moving",
                           NULL};
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, self.log, O_WRONLY | O_APPEND, 0);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    assert_int_equal(posix_spawn(&self.pid, words[0], &files, NULL, (char *const *)words, environ),
                     0);
    posix_spawn_file_actions_destroy(&files);
    return self;
}

const char *await_output(const process *self, const char *text)
{
    static char line[512];
    for (double since = wh_wall_seconds();; usleep(10000)) {
        wh_buffer log = {0};
        wh_reason reason;
        assert_true(wh_read_file(self->log, &log, &reason));
        const char *at = strstr(wh_buffer_text(&log), text);
        bool found = at && strchr(at, '\n');
        if (found)
            snprintf(line, sizeof line, "%.*s", (int)strcspn(at, "\n"), at);
        else if (wh_wall_seconds() > since + TIMEOUT)
            fail_msg("no \"%s\" in:\n%s", text, wh_buffer_text(&log));
        wh_buffer_free(&log);
        if (found)
            return line;
    }
}

void finish(const process *self, int wanted)
{
    int status;
    assert_int_equal(waitpid(self->pid, &status, 0), self->pid);
    if (WIFEXITED(status) && WEXITSTATUS(status) == wanted)
        return;
    wh_buffer log = {0};
    wh_reason reason;
    wh_read_file(self->log, &log, &reason);
    fail_msg("the status is %#x, after:\n%s", (unsigned)status, wh_buffer_text(&log));
}

process join(const char *name, wh_invitation invitation, const char *world, const char *scenario)
{
    wh_buffer text = {0};
    wh_invitation_write(&text, &invitation);
    process self = start(name, text.chars, world, scenario);
    wh_buffer_free(&text);
    return self;
}

wh_invitation invitation_of(const process *host)
{
    wh_invitation invitation;
    wh_reason reason;
    assert_true(wh_invitation_read(&invitation, await_output(host, "whirl://127.0.0.1:"), &reason));
    return invitation;
}

size_t count_output(const process *self, const char *text)
{
    wh_buffer log = {0};
    size_t count = 0;
    assert_true(wh_read_file(self->log, &log, &(wh_reason){""}));
    for (const char *at = wh_buffer_text(&log); (at = strstr(at, text)); at++)
        count++;
    wh_buffer_free(&log);
    return count;
}

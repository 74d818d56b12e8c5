/* process.h - runs `whirl share` and `whirl join` by a scenario, and reads what they print. */
#ifndef WH_TESTS_SHARE_PROCESS_H
#define WH_TESTS_SHARE_PROCESS_H

#include <sys/types.h>

#include "share/net/crypto.h"

typedef struct {
    pid_t pid;
    char log[1024];
} process;

/* With no invitation it hosts, and allows moving parts. A joiner's world may be NULL. */
process start(const char *name, const char *invitation, const char *world, const char *scenario);
process join(const char *name, wh_invitation invitation, const char *world, const char *scenario);
wh_invitation invitation_of(const process *host);
/* Waits until its output has the text, and returns the rest of that line. */
const char *await_output(const process *self, const char *text);
size_t count_output(const process *self, const char *text);
/* Waits for its end, which must have that status. */
void finish(const process *self, int wanted);

#endif

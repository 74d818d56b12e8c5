/* motion_find.c - times `whirl motion find` over 100,000 motions, from the start of its process to
 * the end, and prints a JSON line for each query. The peer is SQLite alone, scoring in SQL. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "motion/library/database.h"
#include "motion/library/ingest.h"
#include "scenario/clock.h"

enum { MOTIONS = 100000, IN_A_FILE = 1000, ACTIONS = 64, RUNS = 15, MOST_WORDS = 9 };

static unsigned draw(uint64_t *state, unsigned choices)
{
    *state = *state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (unsigned)(*state >> 33) % choices;
}

/* A humanoid's rows: one of a few actions, each a cycle of its own in every channel, with a style,
 * a pace and a phase of this take's. So some 1,500 others are near, and all must be told apart. */
static void add_poses(wh_buffer *out, double duration, uint64_t *random)
{
    wh_pose_sequence poses = {.count = (size_t)fmin(duration * WH_POSES_A_SECOND, WH_MOST_POSES)};
    uint64_t action = draw(random, ACTIONS);
    unsigned pace = 12 + draw(random, 12), start = draw(random, 256);
    for (int i = 0; i < WH_SUMMARY_SIZE; i++)
        poses.summary.features[i] = (int8_t)(draw(&action, 48) + draw(random, 16));
    for (int channel = 0; channel < WH_POSE_CHANNELS; channel++) {
        int mean = (int)draw(&action, 24) + (int)draw(random, 8) - 16;
        int swing = (int)draw(&action, 24);
        unsigned phase = start + draw(&action, 256);
        for (size_t i = 0; i < poses.count; i++, phase += pace)
            poses.rows[i][channel] =
                (int8_t)(mean + swing * (abs((int)(phase % 256) - 128) - 64) / 64);
    }
    wh_slice bytes = wh_pose_sequence_bytes(&poses);
    wh_buffer_add(out, bytes.chars, bytes.length);
}

static bool add_item(wh_ingest *ingest, unsigned number, uint64_t *random)
{
    char name[32];
    snprintf(name, sizeof name, "take_%u", draw(random, 1U << 30));
    wh_ingested_item item = {.entry = {.kind = number ? WH_ENTRY_MOTION : WH_ENTRY_SCENE,
                                       .duration = 1 + draw(random, 200) / 10.0,
                                       .leg = 0.84,
                                       .has_signature = true,
                                       .measured = WH_NO_MEASUREMENTS}};
    for (int i = 0; i < WH_SIGNATURE_SIZE; i++)
        item.entry.signature.features[i] = (uint8_t)draw(random, 128);
    if (!WH_PUSH(ingest->items, item))
        return false;
    wh_ingested_item *added = &ingest->items.items[number];
    char **texts[] = {&added->entry.name, &added->entry.node, &added->entry.source,
                      &added->world.path};
    for (size_t i = 0; i < WH_COUNT(texts); i++) {
        if (!(*texts[i] = strdup(name)))
            return false;
    }
    if (number) /* The first is the example, and is as long as any. */
        add_poses(&added->poses, number == 1 ? INFINITY : added->entry.duration, random);
    return !added->poses.failed &&
           wh_pack(&added->world, wh_slice_of(number ? "#VRML V2.0 utf8\n" : name));
}

static bool label(wh_library *library, int64_t id, uint64_t *random, wh_reason *reason)
{
    static const char *const types[] = {"Run",  "Walk",  "Wave", "Kick",
                                        "Jump", "Dance", "Sit",  "Climb"};
    static const char *const styles[] = {"normal", "fast", "happily", "merrily", "sluggish"};
    wh_labels labels = WH_NO_LABELS;
    labels.type = types[draw(random, WH_COUNT(types))];
    labels.style = styles[draw(random, WH_COUNT(styles))];
    labels.speed = draw(random, 150) / 10.0;
    labels.start = draw(random, 20);
    labels.end = labels.start + 1 + draw(random, 20);
    return wh_library_label(library, id, &labels, reason);
}

static bool add_file(wh_library *library, uint64_t *random, wh_reason *reason)
{
    wh_ingest ingest = {0};
    wh_entry_ids ids = {0};
    bool good = true;
    for (unsigned i = 0; good && i <= IN_A_FILE; i++)
        good = add_item(&ingest, i, random) || wh_fail(reason, "out of memory");
    good = good &&
           wh_library_add(library, &ingest, &(wh_addition){WH_NO_LABELS, WH_ENTRY_KINDS}, &ids,
                          reason) &&
           wh_library_begin(library, reason);
    for (size_t i = 1; good && i < ids.count; i++)
        good = label(library, ids.items[i], random, reason);
    wh_ingest_free(&ingest);
    WH_LIST_FREE(ids);
    return wh_library_end(library, good, reason);
}

static bool fill(wh_library *library, wh_reason *reason)
{
    uint64_t random = 1;
    bool good = true;
    for (int i = 0; good && i < MOTIONS / IN_A_FILE; i++)
        good = add_file(library, &random, reason);
    return good;
}

static bool run_quietly(char *const *words)
{
    posix_spawn_file_actions_t actions;
    pid_t child;
    int status = -1;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    if (posix_spawn(&child, words[0], &actions, NULL, words, environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    return status == 0;
}

static bool run_peer(wh_library *library)
{
    wh_reason reason;
    return wh_sql_run(
        wh_sql_start(
            library,
            "SELECT id, 0.5 * (type LIKE 'run') + 0.2 * (style LIKE 'normal')"
            " + 0.15 * min(speed, 5) / max(speed, 5)"
            " + 0.15 * max(0, min(finish, 5) - start) / max(finish, 5) AS score"
            " FROM entry WHERE kind = 'motion' AND score >= 0.5 ORDER BY score DESC LIMIT 50",
            ""),
        NULL, &reason);
}

static int ascending(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

/* Of this process and its children that have ended, which other programs' load does not stretch. */
static double processor_seconds(void)
{
    struct rusage children;
    getrusage(RUSAGE_CHILDREN, &children);
    return (double)clock() / CLOCKS_PER_SEC +
           (double)(children.ru_utime.tv_sec + children.ru_stime.tv_sec) +
           (double)(children.ru_utime.tv_usec + children.ru_stime.tv_usec) / 1e6;
}

static double median_ms(double *seconds)
{
    qsort(seconds, RUNS, sizeof *seconds, ascending);
    return seconds[RUNS / 2] * 1e3;
}

/* With no `words`, the peer. */
static bool time_query(const char *title, char *const *words, wh_library *library)
{
    double wall[RUNS], processor[RUNS];
    for (int i = 0; i < RUNS; i++) {
        double began = wh_wall_seconds(), used = processor_seconds();
        if (!(words ? run_quietly(words) : run_peer(library)))
            return false;
        wall[i] = wh_wall_seconds() - began;
        processor[i] = processor_seconds() - used;
    }
    printf("{\"query\": \"%s\", \"motions\": %d, \"wall_ms\": %.1f, \"processor_ms\": %.1f}\n",
           title, MOTIONS, median_ms(wall), median_ms(processor));
    return true;
}

int main(int argc, char **argv)
{
    static char *const queries[][MOST_WORDS] = {
        {"attributes", "--type=running", "--style=normal", "--interval=0-5", "--speed=5"},
        {"movement", "--like=#2"},
        {"movement, with no threshold", "--like=#2", "--threshold=0"},
        {"plain words", "running"},
    };
    wh_reason reason = {"usage: motion_find WHIRL LIBRARY (which is made if it is not there)"};
    bool is_new = argc == 3 && access(argv[2], F_OK) != 0;
    wh_library *library = argc == 3 ? wh_library_open(argv[2], true, &reason) : NULL;
    bool good = library && (!is_new || fill(library, &reason));
    for (size_t i = 0; good && i < WH_COUNT(queries); i++) {
        char *words[5 + MOST_WORDS] = {argv[1], "motion", "find", "--db", argv[2]};
        memcpy((void *)(words + 5), (const void *)(queries[i] + 1),
               (MOST_WORDS - 1) * sizeof *words);
        good = time_query(queries[i][0], words, NULL) || wh_fail(&reason, "%s failed", argv[1]);
    }
    good = good && time_query("attributes, in SQL alone", NULL, library);
    wh_library_close(library);
    if (!good)
        fprintf(stderr, "%s\n", reason.text);
    return good ? 0 : 2;
}

#include "bounce/solver/rounds.h"

#include "base/random.h"
#include "platform/system.h"
#include "platform/thread.h"

enum { SEARCHES = 16 /* in a round */, LEAST_WORK = 250000 };

/* By round: the root of the cost that makes it needless, and its work. */
static const struct {
    double good_enough;
    uint64_t work;
} schedule[WH_USUAL_SEARCHES] = {{0.05, 1}, {0.08, 2}, {0.1, 4},  {0.13, 6}, {0.16, 8}, {0.2, 8},
                                 {0.3, 12}, {0.4, 12}, {0.6, 16}, {1, 16},   {2, 16},   {4, 16}};

static size_t row_of(int round)
{
    return wh_min_size((size_t)round, WH_COUNT(schedule) - 1);
}

typedef struct {
    wh_search_space *space;
    int number;
    wh_search_plan plans[SEARCHES];
    wh_search_result *results;
    atomic_size_t taken;
} round_of_searches;

static bool run_next(round_of_searches *round)
{
    size_t index = round->taken++;
    if (index >= SEARCHES || round->space->stopped)
        return false;
    round->results[index] = wh_search_throws(round->space, &round->plans[index]);
    return true;
}

static void help(void *round)
{
    while (run_next(round)) {
    }
}

static void report_progress(round_of_searches *round)
{
    const wh_throw_problem *problem = round->space->problem;
    double done = round->number + (double)wh_min_size(round->taken, SEARCHES) / SEARCHES;
    if (problem->progress && !problem->progress(problem->user, done / problem->searches))
        round->space->stopped = true;
}

/* A thread that cannot be started leaves its share to the others. */
static void run_round(round_of_searches *round)
{
    size_t threads = round->space->problem->threads;
    size_t count = wh_min_size(threads ? threads : wh_processor_count(), SEARCHES) - 1;
    wh_thread *helpers[SEARCHES];
    for (size_t i = 0; i < count; i++)
        helpers[i] = wh_thread_start(help, round);
    do
        report_progress(round);
    while (run_next(round));
    for (size_t i = 0; i < count; i++)
        if (helpers[i])
            wh_thread_join(helpers[i]);
}

/* The guess of the first `count` results with the least score above `*score`; NULL if none. */
static const wh_guess *next_promising(const wh_search_results *results, size_t count, double weight,
                                      double *score)
{
    const wh_guess *chosen = NULL;
    double floor = *score, least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const wh_guess *guess = &results->items[i].promising;
        double own = guess->cost + pow(weight * guess->miss, 2);
        if (own > floor && own < least) {
            *score = least = own;
            chosen = guess;
        }
    }
    return chosen;
}

/* Some searches go on from the most promising so far, and the others begin anew. Their nudges grow
 * while the goals are missed. */
static void plan_round(round_of_searches *round, wh_problem_scale scale, const wh_guess *best,
                       const wh_search_results *results, uint64_t *random)
{
    enum { CONTINUED = 10, LEAST_TRIALS = 4 };
    uint64_t work = scale.work * LEAST_TRIALS > LEAST_WORK ? scale.work * LEAST_TRIALS : LEAST_WORK;
    double spread = 0.1 * pow(1.2, (double)row_of(round->number)), score = -1;
    double weight = 6 / scale.reach;
    if (best->miss <= WH_MET)
        spread = fmin(spread, fmax(0.03, 0.6 * sqrt(best->cost)));
    const wh_guess *from = NULL;
    for (size_t i = 0; i < SEARCHES; i++) {
        if (i % 2 == 0)
            from = i < CONTINUED
                       ? next_promising(results, results->count - SEARCHES, 5 * weight, &score)
                       : NULL;
        round->results[i] = (wh_search_result){.best.miss = INFINITY, .promising.miss = INFINITY};
        round->plans[i] = (wh_search_plan){.seed = (uint64_t)(wh_random(random) * 0x1p53),
                                           .from = from,
                                           .work = work * schedule[row_of(round->number)].work,
                                           .spread = spread,
                                           .weight = weight,
                                           .aims = i % 4 != 0,
                                           .descends = i % 2 == 0};
    }
}

static size_t count_sequences(const wh_search_results *results)
{
    size_t count = 0;
    for (size_t i = 0; i < results->count; i++) {
        size_t same = 0;
        while (results->items[same].sequence != results->items[i].sequence)
            same++;
        count += same == i && results->items[i].best.miss <= WH_MET;
    }
    return count;
}

/* When searches that began anew all come to the best, there is hardly a better one. */
static bool searches_agree(const round_of_searches *round, const wh_guess *best)
{
    enum { WITNESSES = 3, ROUNDS_OF_DOUBT = 4 };
    bool met = best->miss <= WH_MET;
    int count = 0;
    for (size_t i = 0; i < SEARCHES; i++) {
        const wh_guess *own = &round->results[i].best;
        count +=
            !round->plans[i].from && (met ? own->miss <= WH_MET && own->cost < 1.05 * best->cost
                                          : own->miss < 1.001 * best->miss);
    }
    /* Unless the paths are smooth, short searches agree merely by finding nothing. */
    const wh_search_space *space = round->space;
    bool smooth = space->problem->physics->body.corners.count == 1 && !space->opening.exists;
    return count >= WITNESSES && ((met && smooth) || round->number >= ROUNDS_OF_DOUBT);
}

bool wh_run_rounds(wh_search_space *space, wh_problem_scale scale, size_t sequences, wh_guess *best,
                   wh_search_results *results)
{
    enum { ROUNDS_FOR_SEQUENCES = 3 };
    const wh_throw_problem *problem = space->problem;
    uint64_t random = problem->seed;
    bool agreed = false;
    for (int number = 0; number < problem->searches && !wh_search_space_must_stop(space);
         number++) {
        double enough = fmin(schedule[row_of(number)].good_enough, problem->most_noticeability);
        bool wants_more =
            sequences > 1 && number < ROUNDS_FOR_SEQUENCES && count_sequences(results) < sequences;
        if (!wants_more &&
            (agreed || (best->miss <= WH_NEAR_ENOUGH && best->cost <= enough * enough)))
            break;
        if (!WH_EXTEND(*results, results->count + SEARCHES))
            return false;
        round_of_searches round = {.space = space,
                                   .number = number,
                                   .results = results->items + results->count - SEARCHES};
        plan_round(&round, scale, best, results, &random);
        run_round(&round);
        for (size_t i = 0; i < SEARCHES; i++) {
            if (round.results[i].out_of_memory)
                return false;
            if (wh_guess_is_better(&round.results[i].best, best))
                *best = round.results[i].best;
        }
        agreed = searches_agree(&round, best);
    }
    return true;
}

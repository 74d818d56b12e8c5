/* scenario.h - a scenario file, read into its settings and instructions. doc/testing.md gives the
 * format, which may be extended but never changed. */
#ifndef WH_SCENARIO_SCENARIO_H
#define WH_SCENARIO_SCENARIO_H

#include <whirl/whirl.h>

#include "scenario/tokens.h"

enum { WH_LARGEST_SIDE = 16384, WH_MOST_SAMPLES = 64 };

typedef enum {
    /* Settings */
    WH_VERB_WORLD,
    WH_VERB_FPS,
    WH_VERB_SIZE,
    WH_VERB_SEED,
    WH_VERB_SAMPLES,
    /* Actions */
    WH_VERB_STEP,
    WH_VERB_WAIT,
    WH_VERB_SET,
    WH_VERB_POINTER,
    WH_VERB_POINTER_AT,
    WH_VERB_PRESS,
    WH_VERB_RELEASE,
    WH_VERB_CLICK,
    WH_VERB_DRAG,
    WH_VERB_CAMERA,
    WH_VERB_WALK,
    WH_VERB_TRACK,
    WH_VERB_TYPE,
    WH_VERB_KEY,
    WH_VERB_KEY_DOWN,
    WH_VERB_KEY_UP,
    WH_VERB_GESTURE,
    WH_VERB_VIEWPOINT,
    WH_VERB_RESIZE,
    WH_VERB_NAVIGATION,
    WH_VERB_HEADLIGHT,
    WH_VERB_SAY,
    WH_VERB_PIN,
    WH_VERB_UNPIN,
    WH_VERB_MOVE_PARTS,
    WH_VERB_PART_LEVEL,
    WH_VERB_PUT_BACK,
    WH_VERB_AWAIT_PART,
    WH_VERB_AWAIT,
    WH_VERB_AWAIT_PEOPLE,
    WH_VERB_AWAIT_CHAT,
    /* Expectations */
    WH_VERB_EXPECT,
    WH_VERB_EXPECT_COUNT,
    WH_VERB_EXPECT_PRINT,
    WH_VERB_EXPECT_WARNING,
    WH_VERB_EXPECT_LINK,
    WH_VERB_EXPECT_PIXEL,
    WH_VERB_EXPECT_IMAGE,
    WH_VERB_EXPECT_TRACE,
    WH_VERB_EXPECT_CAMERA,
    WH_VERB_EXPECT_WARNINGS,
    WH_VERB_EXPECT_SCRIPT_ERRORS,
    WH_VERB_EXPECT_FINITE,
    WH_VERB_COUNT
} wh_verb;

/* The choices of move-parts, and of put-back. */
enum { WH_PARTS_OFF, WH_PARTS_SLIDE, WH_PARTS_TURN };
enum { WH_ONE_PART, WH_ALL_PARTS };

typedef struct {
    wh_verb verb;
    uint32_t line;
    char *text;      /* as written, without its comment */
    char *subject;   /* a name, path or text; NULL if there is none */
    char *value;     /* in VRML syntax; NULL if there is none */
    uint32_t choice; /* the key, gesture, navigation or switch that the subject names */
    double numbers[7];
    size_t count;             /* of those; the rest are 0 */
    wh_comparison comparison; /* of an expectation; `value` is what follows it */
    double held;              /* the seconds of a click; negative if they are not given */
    double within;            /* negative if it is not given */
} wh_instruction;

typedef struct {
    double fps;
    int width, height, samples;
    uint64_t seed;
} wh_scenario_settings;

#define WH_DEFAULT_SETTINGS \
    ((wh_scenario_settings){.fps = 60, .width = 640, .height = 480, .samples = 4, .seed = 1})

/* Set `path` and `settings`, which are the defaults, before reading into it. */
typedef struct {
    const char *path; /* borrowed; "-" is standard input */
    wh_scenario_settings settings;
    char *world;             /* as written */
    const char *given_world; /* borrowed; if set beforehand, it is loaded in place of `world` */
    uint32_t world_line;
    WH_LIST(wh_instruction) instructions; /* actions and expectations */
} wh_scenario;

/* A reason begins with the file and line. Free the scenario even after a failure. */
bool wh_scenario_read(wh_scenario *scenario, wh_reason *reason);
bool wh_scenario_parse(wh_scenario *scenario, wh_slice text, wh_reason *reason);
void wh_scenario_free(wh_scenario *scenario);

/* Reads one line that has no comment. Free the instruction even after a failure. */
bool wh_instruction_parse(wh_instruction *instruction, wh_slice line, wh_reason *reason);
void wh_instruction_free(wh_instruction *instruction);

static inline bool wh_is_expectation(wh_verb verb)
{
    return verb >= WH_VERB_EXPECT;
}

static inline double wh_within(const wh_instruction *instruction, double otherwise)
{
    return instruction->within < 0 ? otherwise : instruction->within;
}

/* Appends the settings of a scenario that will be saved at `path`, whose folder exists. */
bool wh_scenario_add_settings(wh_buffer *out, const char *path, const whirl_world *world,
                              const wh_scenario_settings *settings, wh_reason *reason);
/* Appends the settings of a scenario that will be saved at `path`, for a world that is not loaded.
 * `viewpoint` may be NULL. */
bool wh_scenario_add_settings_for(wh_buffer *out, const char *path, const char *url,
                                  const char *viewpoint, const wh_scenario_settings *settings,
                                  wh_reason *reason);

#endif

/* command.h - what the program's commands share. Each command is one thin file that defines a
 * wh_command; main.c lists them, parses the command line by their tables and prints their help. */
#ifndef WH_CLI_COMMAND_H
#define WH_CLI_COMMAND_H

#include <whirl/whirl.h>

#include "api/view_options.h"

enum { WH_EXIT_DONE = 0, WH_EXIT_FAILED = 1, WH_EXIT_UNUSABLE = 2 };

typedef enum {
    WH_FLAG_SWITCH,  /* bool */
    WH_FLAG_COUNT,   /* long, from 0 */
    WH_FLAG_NUMBER,  /* double */
    WH_FLAG_TEXT,    /* const char * */
    WH_FLAG_REPEATED /* wh_words */
} wh_flag_kind;

typedef struct {
    const char *name;     /* without dashes */
    const char *argument; /* in the help, such as "SECONDS"; NULL for a switch */
    const char *help;
    wh_flag_kind kind;
    size_t offset; /* in the command's settings */
    char letter;   /* the short form, or 0 */
} wh_flag;

/* For a command whose settings have the text `stereo`. */
#define WH_STEREO_FLAG(settings)                                                      \
    {                                                                                 \
        "stereo", "KIND", "anaglyph (red on the left) or side-by-side", WH_FLAG_TEXT, \
            offsetof(settings, stereo), 0                                             \
    }

/* For a command whose settings have the wh_view_options `looks`. */
#define WH_LOOKS_FLAG(settings, member, name, argument, kind, help)               \
    {                                                                             \
        name, argument, help, WH_FLAG_##kind, offsetof(settings, looks.member), 0 \
    }
#define WH_CLIP_FLAG(settings) \
    WH_LOOKS_FLAG(settings, clip, "clip", "NAME", TEXT, "play this clip, in a loop")
#define WH_VIEW_FLAGS(settings)                                                                 \
    WH_LOOKS_FLAG(                                                                              \
        settings, view, "view", "NAME", TEXT,                                                   \
        "frame it from front, back, left, right, top, bottom, iso, auto or AZIMUTH,ELEVATION"), \
        WH_LOOKS_FLAG(settings, up, "up", "y|z", TEXT,                                          \
                      "the model's up axis, for views, the grid and turning"),                  \
        WH_LOOKS_FLAG(settings, ortho, "ortho", NULL, SWITCH, "orthographic projection"),       \
        WH_LOOKS_FLAG(settings, grid, "grid", NULL, SWITCH, "a floor grid with axes"),          \
        WH_LOOKS_FLAG(settings, edges, "edges", NULL, SWITCH, "outline creases and borders"),   \
        WH_LOOKS_FLAG(settings, ambient_occlusion, "ambient-occlusion", NULL, SWITCH,           \
                      "darken corners and hollows"),                                            \
        WH_LOOKS_FLAG(settings, section, "section", "x|y|z=VALUE", TEXT,                        \
                      "cut away what lies above that value"),                                   \
        WH_LOOKS_FLAG(settings, only, "only", "NAME", REPEATED,                                 \
                      "show only this part; may be repeated"),                                  \
        WH_LOOKS_FLAG(settings, hide, "hide", "NAME", REPEATED,                                 \
                      "hide this part; may be repeated"),                                       \
        WH_CLIP_FLAG(settings)

typedef struct {
    wh_words operands;
    const void *settings; /* the command's own */
    /* From the flags that all commands share: */
    whirl_options options; /* with a log that writes to standard error */
    double fps;
    int width, height, samples;
    bool fps_given, size_given;
    /* From a command that carries files off: the world reads only those under `root`, or if that is
     * NULL under its own folder. */
    bool keeps_to_root;
    const char *root;
} wh_invocation;

typedef struct wh_command {
    const char *name;     /* of a subcommand: both words, as in "motion add" */
    const char *operands; /* in the help, such as "IN OUT" */
    const char *summary;
    size_t least_operands, most_operands;
    const wh_flag *flags; /* ends with a NULL name; may be NULL */
    const void *defaults; /* of its settings */
    size_t settings_size;
    int (*run)(const wh_invocation *invocation);
    const char *examples;                        /* whole lines for its help; may be NULL */
    const struct wh_command *const *subcommands; /* in place of `run`; ends with NULL */
    const char *left_out; /* in place of `run`: the tool that the build lacks */
} wh_command;

#define WH_LEFT_OUT_COMMAND(word, tool)                                                           \
    {                                                                                             \
        .name = (word), .operands = "", .summary = "(left out of this build)", .left_out = (tool) \
    }

extern const wh_command wh_view_command, wh_check_command, wh_info_command, wh_run_command,
    wh_render_command, wh_test_command, wh_convert_command;
extern const wh_command wh_motion_command, wh_motion_run_command;
extern const wh_command wh_publish_command;
extern const wh_command wh_bounce_command;
extern const wh_command wh_review_command;
extern const wh_command wh_share_command, wh_join_command;

/* Prints "whirl: " and a line to standard error, and returns `status`. */
int wh_complain(int status, const char *format, ...) WH_PRINTF(2, 3);

/* Loads a path, a URL or "-", with progress on a terminal, and sets its viewport. NULL once the
 * user has been told why not. */
whirl_world *wh_open_world(const wh_invocation *invocation, const char *path);

#endif

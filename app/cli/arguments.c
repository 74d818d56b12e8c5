/* arguments.c - see arguments.h. */
#include "cli/arguments.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>

#include "base/limit.h"
#include "base/number.h"
#include "cli/console.h"
#include "scenario/scenario.h"
#include "scenario/tokens.h"

typedef struct {
    double fps;
    long samples;
    const char *size, *seed;
    wh_words limits;
    bool allow_network, help, version;
} shared;

static const wh_flag shared_flags[] = {
    {"fps", "N", "frames in a second (60)", WH_FLAG_NUMBER, offsetof(shared, fps), 0},
    {"size", "WxH", "the viewport in pixels (640x480 without a window)", WH_FLAG_TEXT,
     offsetof(shared, size), 0},
    {"samples", "N", "antialiasing; 1 is off (4)", WH_FLAG_COUNT, offsetof(shared, samples), 0},
    {"seed", "N", "seeds Math.random (1)", WH_FLAG_TEXT, offsetof(shared, seed), 0},
    {"allow-network", NULL, "let a local world fetch http and https URLs", WH_FLAG_SWITCH,
     offsetof(shared, allow_network), 0},
    {"limit", "NAME=N", "change a limit on what a world may consume; may be repeated",
     WH_FLAG_REPEATED, offsetof(shared, limits), 0},
    {"help", NULL, "show this help", WH_FLAG_SWITCH, offsetof(shared, help), 'h'},
    {"version", NULL, "show the version", WH_FLAG_SWITCH, offsetof(shared, version), 0},
    {0},
};

/* One word that begins with a dash: --name, --name=value, -n or -nvalue. */
typedef struct {
    wh_slice name;
    bool is_long;
    const char *value; /* NULL if the word holds none */
} flag_word;

static flag_word split(const char *word)
{
    if (word[1] != '-')
        return (flag_word){{word + 1, 1}, false, word[2] ? word + 2 + (word[2] == '=') : NULL};
    const char *equals = strchr(word, '=');
    return (flag_word){{word + 2, strcspn(word + 2, "=")}, true, equals ? equals + 1 : NULL};
}

static const wh_flag *find_flag(const wh_flag *flags, flag_word word)
{
    for (; flags && flags->name; flags++) {
        if (word.is_long ? wh_slice_is(word.name, flags->name)
                         : word.name.chars[0] == flags->letter)
            return flags;
    }
    return NULL;
}

static bool is_flag(const char *word)
{
    return word[0] == '-' && word[1];
}

size_t wh_shared_flag_length(const char *word)
{
    const wh_flag *flag = is_flag(word) ? find_flag(shared_flags, split(word)) : NULL;
    return !flag ? 0 : flag->kind == WH_FLAG_SWITCH || split(word).value ? 1 : 2;
}

static bool refuse_flag(const wh_command *command, const char *word, wh_reason *reason)
{
    const char *name = word + strspn(word, "-");
    wh_suggestion suggestion = {.wanted = {name, strcspn(name, "=")}};
    const wh_flag *tables[] = {command->flags, shared_flags};
    for (size_t i = 0; i < WH_COUNT(tables); i++) {
        for (const wh_flag *flag = tables[i]; flag && flag->name; flag++)
            wh_suggest(&suggestion, flag->name);
    }
    if (suggestion.best)
        return wh_fail(reason, "%s has no flag %s; did you mean --%s?", command->name, word,
                       suggestion.best);
    return wh_fail(reason, "%s has no flag %s", command->name, word);
}

static bool store(const wh_flag *flag, const char *value, void *settings, wh_reason *reason)
{
    void *place = (char *)settings + flag->offset;
    uint64_t count;
    switch (flag->kind) {
    case WH_FLAG_COUNT:
        if (!wh_parse_whole(value, &count) || count > LONG_MAX)
            return wh_fail(reason, "--%s takes a whole number, not %s", flag->name, value);
        *(long *)place = (long)count;
        return true;
    case WH_FLAG_NUMBER:
        return wh_parse_double(value, place) ||
               wh_fail(reason, "--%s takes a number, not %s", flag->name, value);
    case WH_FLAG_TEXT:
        *(const char **)place = value;
        return true;
    default:
        return WH_PUSH(*(wh_words *)place, value) || wh_fail(reason, "out of memory");
    }
}

/* Reads the flag at `*words`, and leaves that at its last word. */
static bool read_flag(wh_arguments *arguments, shared *common, char *const **words,
                      wh_reason *reason)
{
    flag_word word = split(**words);
    const wh_flag *flag = find_flag(arguments->command->flags, word);
    void *settings = flag ? arguments->settings : common;
    if (!flag)
        flag = find_flag(shared_flags, word);
    if (!flag || (!word.is_long && word.value && flag->kind == WH_FLAG_SWITCH))
        return refuse_flag(arguments->command, **words, reason);
    if (flag->kind == WH_FLAG_SWITCH) {
        *(bool *)((char *)settings + flag->offset) = true;
        return !word.value || wh_fail(reason, "--%s takes no value", flag->name);
    }
    const char *value = word.value ? word.value : (*words)[1];
    if (!value || !*value)
        return wh_fail(reason, "--%s needs %s", flag->name, flag->argument);
    *words += !word.value;
    return store(flag, value, settings, reason);
}

static bool read_size(const char *text, wh_invocation *invocation)
{
    char *cross, *end;
    long width = strtol(text, &cross, 10);
    if (wh_lower(*cross) != 'x')
        return false;
    long height = strtol(cross + 1, &end, 10);
    invocation->width = (int)width;
    invocation->height = (int)height;
    invocation->size_given = true;
    return !*end && width >= 1 && width <= WH_LARGEST_SIDE && height >= 1 &&
           height <= WH_LARGEST_SIDE;
}

static bool read_limit(const char *text, uint64_t *limits, wh_reason *reason)
{
    wh_slice name = {text, strcspn(text, "=")};
    double value = 0;
    wh_fail(reason, "there is no limit %.*s; there are", WH_SLICE_ARGS(name));
    for (int limit = 0; limit < WH_LIMIT_COUNT; limit++) {
        if (wh_slice_is(name, wh_limit_name((whirl_limit)limit))) {
            if (!text[name.length] || !wh_parse_double(text + name.length + 1, &value) ||
                value < 1 || value > 1e19 || value != floor(value))
                return wh_fail(reason, "--limit takes NAME=N with a whole N from 1, not %s", text);
            limits[limit] = (uint64_t)value;
            return true;
        }
        wh_reason so_far = *reason;
        wh_fail(reason, "%s%s %s", so_far.text, limit ? "," : "",
                wh_limit_name((whirl_limit)limit));
    }
    return false;
}

static bool apply_shared(const shared *common, wh_invocation *invocation, wh_reason *reason)
{
    if (common->fps < 1e-6 || common->fps > 1e6)
        return wh_fail(reason, "--fps takes a number from 0.000001 to 1000000");
    if (common->samples < 1 || common->samples > WH_MOST_SAMPLES)
        return wh_fail(reason, "--samples takes a number from 1 to %d", WH_MOST_SAMPLES);
    if (common->size && !read_size(common->size, invocation))
        return wh_fail(reason, "--size takes WxH, each from 1 to %d, not %s", WH_LARGEST_SIDE,
                       common->size);
    if (common->seed && !wh_parse_whole(common->seed, &invocation->options.seed))
        return wh_fail(reason, "--seed takes a whole number, not %s", common->seed);
    for (size_t i = 0; i < common->limits.count; i++) {
        if (!read_limit(common->limits.items[i], invocation->options.limits, reason))
            return false;
    }
    invocation->fps_given = !isnan(common->fps);
    if (invocation->fps_given)
        invocation->fps = common->fps;
    invocation->samples = (int)common->samples;
    invocation->options.allow_network = common->allow_network;
    return true;
}

static bool read_words(wh_arguments *arguments, shared *common, char *const *words,
                       wh_reason *reason)
{
    for (bool flags_ended = false; *words; words++) {
        if (flags_ended || !is_flag(*words)) {
            if (!WH_PUSH(arguments->invocation.operands, *words))
                return wh_fail(reason, "out of memory");
        } else if (strcmp(*words, "--") == 0) {
            flags_ended = true;
        } else if (!read_flag(arguments, common, &words, reason)) {
            return false;
        }
    }
    return true;
}

static bool check_operands(const wh_command *command, const wh_words *operands, wh_reason *reason)
{
    if (operands->count < command->least_operands)
        return wh_fail(reason, "%s needs %s", command->name, command->operands);
    if (operands->count > command->most_operands)
        return wh_fail(reason, "%s takes %s, so %s is one too many", command->name,
                       command->operands, operands->items[command->most_operands]);
    return true;
}

bool wh_arguments_read(wh_arguments *arguments, const wh_command *command, char *const *words,
                       wh_reason *reason)
{
    wh_scenario_settings defaults = WH_DEFAULT_SETTINGS;
    *arguments =
        (wh_arguments){.command = command, .settings = calloc(1, command->settings_size + 1)};
    if (!arguments->settings)
        return wh_fail(reason, "out of memory");
    if (command->defaults)
        memcpy(arguments->settings, command->defaults, command->settings_size);
    wh_invocation *invocation = &arguments->invocation;
    *invocation = (wh_invocation){.settings = arguments->settings,
                                  .options = whirl_default_options(),
                                  .fps = defaults.fps,
                                  .width = defaults.width,
                                  .height = defaults.height};
    invocation->options.log = wh_console_log;

    shared common = {.fps = NAN, .samples = defaults.samples};
    bool read = read_words(arguments, &common, words, reason);
    arguments->help = common.help;
    arguments->version = common.version;
    if (read && !common.help && !common.version)
        read = apply_shared(&common, invocation, reason) &&
               check_operands(command, &invocation->operands, reason);
    WH_LIST_FREE(common.limits);
    return read;
}

void wh_arguments_free(wh_arguments *arguments)
{
    const wh_flag *flag = arguments->command->flags;
    for (; arguments->settings && flag && flag->name; flag++) {
        if (flag->kind == WH_FLAG_REPEATED)
            WH_LIST_FREE(*(wh_words *)((char *)arguments->settings + flag->offset));
    }
    free(arguments->settings);
    WH_LIST_FREE(arguments->invocation.operands);
}

static void print_flags(const char *heading, const wh_flag *flags)
{
    printf("\n%s:\n", heading);
    for (; flags->name; flags++) {
        int width = flags->letter ? printf("  -%c, ", flags->letter) : printf("      ");
        width += printf("--%s %s", flags->name, flags->argument ? flags->argument : "");
        printf("%*s %s\n", width < 26 ? 26 - width : 0, "", flags->help);
    }
}

void wh_print_shared_help(void)
{
    print_flags("Flags of every command", shared_flags);
    wh_limits defaults = wh_limits_from(NULL);
    puts("\nLimits:");
    for (int limit = 0; limit < WH_LIMIT_COUNT; limit++)
        printf("      %-20s %llu\n", wh_limit_name((whirl_limit)limit),
               (unsigned long long)defaults.of[limit]);
}

const char *wh_command_word(const wh_command *command)
{
    const char *space = strrchr(command->name, ' ');
    return space ? space + 1 : command->name;
}

void wh_print_commands(const wh_command *const *commands)
{
    puts("\nCommands:");
    for (; *commands; commands++) {
        int width = printf("  %s %s", wh_command_word(*commands), (*commands)->operands);
        printf("%*s %s\n", width < 26 ? 26 - width : 0, "", (*commands)->summary);
    }
}

void wh_print_command_help(const wh_command *command)
{
    printf("whirl %s - %s\n\nUsage: whirl %s %s [FLAG...]\n", command->name, command->summary,
           command->name, command->operands);
    if (command->subcommands)
        wh_print_commands(command->subcommands);
    if (command->flags && command->flags->name)
        print_flags("Flags", command->flags);
    print_flags("Flags of every command", shared_flags);
    if (command->examples)
        printf("\nExamples:\n%s", command->examples);
}

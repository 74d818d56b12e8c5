/* instruction.c - the grammar of one line of a scenario. */
#include <math.h>

#include "base/number.h"
#include "scenario/scenario.h"
#include "scenario/tokens.h"
#include "scenario/track.h"

typedef enum {
    NO_SUBJECT,
    ONE_WORD,
    KEY_NAME,
    WHOLE_LINE,
    NODE_OR_PIXEL,
    FIELD,          /* NODE.FIELD */
    FIELD_AND_VALUE /* and then the rest of the line */
} subject_kind;

typedef struct {
    const char *name, *usage;
    subject_kind subject;
    /* A letter of `number_kinds` for each. The numbers may end at a '|'. */
    const char *numbers;
    bool takes_within;
    bool compares;              /* a comparison may come before its value or number */
    const char *const *choices; /* of the subject */
} grammar;

#define POSE "X Y Z [AX AY AZ ANGLE]"
#define PLACE "X Y, or NODE"

static const char *const part_tools[] = {"off", "slide", "turn", NULL};
static const char *const part_scopes[] = {"part", "all", NULL};

static const grammar grammars[WH_VERB_COUNT] = {
    [WH_VERB_WORLD] = {"world", "PATH", .subject = WHOLE_LINE},
    [WH_VERB_FPS] = {"fps", "N", .numbers = "f"},
    [WH_VERB_SIZE] = {"size", "W H", .numbers = "ss"},
    [WH_VERB_SEED] = {"seed", "N", .subject = ONE_WORD},
    [WH_VERB_SAMPLES] = {"samples", "N", .numbers = "a"},
    [WH_VERB_STEP] = {"step", "[N]", .numbers = "|c"},
    [WH_VERB_WAIT] = {"wait", "SECONDS", .numbers = "t"},
    [WH_VERB_SET] = {"set", "NODE.FIELD VALUE", .subject = FIELD_AND_VALUE},
    [WH_VERB_POINTER] = {"pointer", PLACE, .subject = NODE_OR_PIXEL, .numbers = "|nn"},
    [WH_VERB_POINTER_AT] = {"pointer-at", "X Y", .numbers = "nn"},
    [WH_VERB_PRESS] = {"press", .usage = "nothing"},
    [WH_VERB_RELEASE] = {"release", .usage = "nothing"},
    [WH_VERB_CLICK] = {"click", PLACE ", then [for SECONDS]", .subject = NODE_OR_PIXEL,
                       .numbers = "|nn"},
    [WH_VERB_DRAG] = {"drag", "X Y SECONDS", .numbers = "nnt"},
    [WH_VERB_CAMERA] = {"camera", POSE, .numbers = "nnn|nnnn"},
    [WH_VERB_WALK] = {"walk", "METRES SECONDS", .numbers = "nt"},
    [WH_VERB_TRACK] = {"track", "moves, with a comma between frames", .subject = WHOLE_LINE},
    [WH_VERB_TYPE] = {"type", "\"TEXT\"", .subject = WHOLE_LINE},
    [WH_VERB_KEY] = {"key", "NAME", .subject = KEY_NAME},
    [WH_VERB_KEY_DOWN] = {"key-down", "NAME", .subject = KEY_NAME},
    [WH_VERB_KEY_UP] = {"key-up", "NAME", .subject = KEY_NAME},
    [WH_VERB_GESTURE] = {"gesture", "grab, orbit, pan, zoom, look, move or fit, then [X [Y [Z]]]",
                         ONE_WORD, "|n|n|n", .choices = wh_gesture_names},
    [WH_VERB_VIEWPOINT] = {"viewpoint", "NAME [SECONDS]", ONE_WORD, .numbers = "|t"},
    [WH_VERB_RESIZE] = {"resize", "W H", .numbers = "ss"},
    [WH_VERB_NAVIGATION] = {"navigation", "EXAMINE, WALK, FLY or NONE", ONE_WORD,
                            .choices = wh_navigation_names},
    [WH_VERB_HEADLIGHT] = {"headlight", "on or off", ONE_WORD, .choices = wh_switch_names},
    [WH_VERB_AWAIT] = {"await", "NODE.FIELD VALUE [within E]", FIELD_AND_VALUE,
                       .takes_within = true, .compares = true},
    [WH_VERB_AWAIT_PEOPLE] = {"await-people", "N", .numbers = "c"},
    [WH_VERB_SAY] = {"say", "\"TEXT\"", .subject = WHOLE_LINE},
    [WH_VERB_PIN] = {"pin", "\"TEXT\"", .subject = WHOLE_LINE},
    [WH_VERB_UNPIN] = {"unpin", "N", .numbers = "c"},
    [WH_VERB_MOVE_PARTS] = {"move-parts", "slide, turn or off", ONE_WORD, .choices = part_tools},
    [WH_VERB_PART_LEVEL] = {"part-level", "N", .numbers = "c"},
    [WH_VERB_PUT_BACK] = {"put-back", "part or all", ONE_WORD, .choices = part_scopes},
    [WH_VERB_AWAIT_PART] = {"await-part", "NAME X Y Z [within E]", ONE_WORD, .numbers = "nnn",
                            .takes_within = true},
    [WH_VERB_AWAIT_CHAT] = {"await-chat", "\"TEXT\"", .subject = WHOLE_LINE},
    [WH_VERB_EXPECT] = {"expect", "NODE.FIELD VALUE [within E]", FIELD_AND_VALUE,
                        .takes_within = true, .compares = true},
    [WH_VERB_EXPECT_COUNT] = {"expect-count", "NODE.EVENT N", FIELD, .numbers = "c",
                              .compares = true},
    [WH_VERB_EXPECT_PRINT] = {"expect-print", "\"TEXT\"", .subject = WHOLE_LINE},
    [WH_VERB_EXPECT_WARNING] = {"expect-warning", "\"TEXT\"", .subject = WHOLE_LINE},
    [WH_VERB_EXPECT_LINK] = {"expect-link", "\"TEXT\"", .subject = WHOLE_LINE},
    [WH_VERB_EXPECT_PIXEL] = {"expect-pixel", "X Y R G B [within N]", .numbers = "ccbbb",
                              .takes_within = true},
    [WH_VERB_EXPECT_IMAGE] = {"expect-image", "FILE.png [within PERCENT]", WHOLE_LINE,
                              .takes_within = true},
    [WH_VERB_EXPECT_TRACE] = {"expect-trace", "FILE [within E]", WHOLE_LINE, .takes_within = true},
    [WH_VERB_EXPECT_CAMERA] = {"expect-camera", POSE " [within E]", .numbers = "nnn|nnnn",
                               .takes_within = true},
    [WH_VERB_EXPECT_WARNINGS] = {"expect-warnings", "N", .numbers = "c", .compares = true},
    [WH_VERB_EXPECT_SCRIPT_ERRORS] = {"expect-script-errors", "N", .numbers = "c",
                                      .compares = true},
    [WH_VERB_EXPECT_FINITE] = {"expect-finite", .usage = "nothing"},
};

static const struct number_kind {
    char letter;
    bool whole;
    double least, most;
    const char *description;
} number_kinds[] = {
    {'n', false, -INFINITY, INFINITY, "a number"},
    {'t', false, 0, INFINITY, "a number that is not negative"},
    {'c', true, 0, 1e15, "a whole number that is not negative"},
    {'f', false, 1e-6, 1e6, "a number from 0.000001 to 1000000"},
    {'s', true, 1, WH_LARGEST_SIDE, "a whole number from 1 to 16384"},
    {'a', true, 1, WH_MOST_SAMPLES, "a whole number from 1 to 64"},
    {'b', false, 0, 255, "a number from 0 to 255"},
};

static bool misused(const grammar *rule, wh_reason *reason)
{
    return wh_fail(reason, "%s takes %s", rule->name, rule->usage);
}

static bool read_number(wh_slice word, char letter, double *number, wh_reason *reason)
{
    const struct number_kind *kind = number_kinds;
    while (kind->letter != letter)
        kind++;
    if (wh_word_as_number(word, number) && *number >= kind->least && *number <= kind->most &&
        (!kind->whole || *number == floor(*number)))
        return true;
    return wh_fail(reason, "expected %s, not %.*s", kind->description, WH_SLICE_ARGS(word));
}

static bool read_numbers(wh_instruction *instruction, wh_slice rest, wh_reason *reason)
{
    const grammar *rule = &grammars[instruction->verb];
    const char *letter = rule->numbers ? rule->numbers : "";
    if (rule->compares && rule->numbers &&
        (instruction->comparison = wh_take_comparison(&rest)) == WH_CONTAINS)
        return misused(rule, reason);
    for (; rest.length > 0 && *letter; letter++) {
        if (*letter != '|' && !read_number(wh_take_word(&rest), *letter,
                                           &instruction->numbers[instruction->count++], reason))
            return false;
    }
    return (rest.length == 0 && (!*letter || *letter == '|')) || misused(rule, reason);
}

/* Takes a keyword and its number, such as "within E", off the end. */
static bool read_ending(const grammar *rule, const char *keyword, wh_slice *rest, double *number,
                        wh_reason *reason)
{
    wh_slice words = *rest, last = {"", 0}, before = last;
    while (words.length > 0) {
        before = last;
        last = wh_take_word(&words);
    }
    if (wh_slice_is(last, keyword))
        return misused(rule, reason);
    if (!wh_slice_is(before, keyword))
        return true;
    *rest = wh_slice_trim((wh_slice){rest->chars, (size_t)(before.chars - rest->chars)});
    return read_number(last, 't', number, reason);
}

static bool check_track(wh_slice text, wh_reason *reason)
{
    int last_kind = WH_MOVE_NONE;
    for (wh_track_frame frame; text.length > 0;)
        if (!wh_take_track_frame(&text, &last_kind, &frame, reason))
            return false;
    return true;
}

static bool check_subject(wh_instruction *instruction, wh_reason *reason)
{
    const grammar *rule = &grammars[instruction->verb];
    const char *subject = instruction->subject;
    if (!*subject)
        return misused(rule, reason);
    if (instruction->verb == WH_VERB_TRACK)
        return check_track(wh_slice_of(subject), reason);
    if (rule->subject == KEY_NAME && !wh_key_named(subject, &instruction->choice))
        return wh_fail(reason, "there is no key %s; give one character, or a name such as Up",
                       subject);
    if (rule->subject == FIELD || rule->subject == FIELD_AND_VALUE) {
        const char *dot = strrchr(subject, '.');
        return (dot && dot != subject && dot[1]) || misused(rule, reason);
    }
    for (; rule->choices && rule->choices[instruction->choice]; instruction->choice++) {
        if (wh_slice_like(wh_slice_of(subject), rule->choices[instruction->choice]))
            return true;
    }
    return !rule->choices || misused(rule, reason);
}

static bool read_subject(wh_instruction *instruction, wh_slice *rest, wh_reason *reason)
{
    const grammar *rule = &grammars[instruction->verb];
    wh_slice after = *rest;
    wh_slice subject = wh_take_word(&after);
    if (rule->subject == NO_SUBJECT || (rule->subject == NODE_OR_PIXEL && after.length > 0))
        return true;
    if (rule->subject == WHOLE_LINE && !wh_slice_starts_like(subject, "\"")) {
        subject = *rest;
        after.length = 0;
    }
    if (rule->subject == FIELD_AND_VALUE) {
        if (rule->compares)
            instruction->comparison = wh_take_comparison(&after);
        if (after.length == 0)
            return misused(rule, reason);
        instruction->value = strndup(after.chars, after.length);
        if (!instruction->value)
            return wh_fail(reason, "out of memory");
        after.length = 0;
    }
    *rest = after;
    instruction->subject = wh_unquote(subject);
    return instruction->subject ? check_subject(instruction, reason)
                                : wh_fail(reason, "out of memory");
}

static bool read_verb(wh_instruction *instruction, wh_slice name, wh_reason *reason)
{
    wh_suggestion suggestion = {.wanted = name};
    for (int verb = 0; verb < WH_VERB_COUNT; verb++) {
        instruction->verb = (wh_verb)verb;
        if (wh_slice_is(name, grammars[verb].name))
            return true;
        wh_suggest(&suggestion, grammars[verb].name);
    }
    return wh_fail(reason, "there is no command %.*s%s", WH_SLICE_ARGS(name),
                   wh_did_you_mean(suggestion.best).text);
}

bool wh_instruction_parse(wh_instruction *instruction, wh_slice line, wh_reason *reason)
{
    *instruction =
        (wh_instruction){.held = -1, .within = -1, .text = strndup(line.chars, line.length)};
    if (!instruction->text)
        return wh_fail(reason, "out of memory");
    if (!read_verb(instruction, wh_take_word(&line), reason))
        return false;
    const grammar *rule = &grammars[instruction->verb];
    /* A node may be named "for". */
    bool may_be_held = instruction->verb == WH_VERB_CLICK && !wh_slice_is(line, "for");
    return (!rule->takes_within ||
            read_ending(rule, "within", &line, &instruction->within, reason)) &&
           (!may_be_held || read_ending(rule, "for", &line, &instruction->held, reason)) &&
           read_subject(instruction, &line, reason) && read_numbers(instruction, line, reason);
}

void wh_instruction_free(wh_instruction *instruction)
{
    free(instruction->text);
    free(instruction->subject);
    free(instruction->value);
    *instruction = (wh_instruction){0};
}

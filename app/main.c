/* main.c - the whirl program: finds the command, and runs it. */
#include <errno.h>
#include <stdio.h>

#include "cli/arguments.h"
#include "platform/file.h"
#include "platform/memory.h"
#include "platform/temporary.h"

static const wh_command *const commands[] = {
    &wh_view_command,    &wh_check_command,
    &wh_info_command,    &wh_run_command,
    &wh_render_command,  &wh_test_command,
    &wh_convert_command, &wh_publish_command,
    &wh_review_command,  &wh_share_command,
    &wh_join_command,    &wh_motion_command,
    &wh_bounce_command,  NULL,
};

static void print_help(void)
{
    puts("whirl - open, test, draw and convert VRML and X3D worlds\n\n"
         "Usage: whirl WORLD                 open it in a window\n"
         "       whirl COMMAND ARGUMENT...\n"
         "       whirl COMMAND --help\n\n"
         "A WORLD is a path, an http or https URL, or - for standard input. It may also\n"
         "be an X3DOM page, or a model: STL, OBJ, PLY, glTF, COLLADA, FBX or BVH.");
    wh_print_commands(commands);
    wh_print_shared_help();
    puts("\nExit status: 0 done, warnings allowed; 1 a check or an expectation failed;\n"
         "2 wrong usage, or input that cannot be read.");
}

static const wh_command *find_command(const wh_command *const *among, const char *name,
                                      wh_suggestion *suggestion)
{
    *suggestion = (wh_suggestion){.wanted = wh_slice_of(name)};
    for (const wh_command *const *command = among; *command; command++) {
        if (strcmp(name, wh_command_word(*command)) == 0)
            return *command;
        wh_suggest(suggestion, wh_command_word(*command));
    }
    return NULL;
}

static bool could_be_world(const char *word)
{
    return word[0] == '-' || strpbrk(word, "./:") || wh_file_exists(word);
}

static int refuse_command(const char *name, const char *hint)
{
    if (hint)
        return wh_complain(WH_EXIT_UNUSABLE, "there is no command or file %s; did you mean %s?",
                           name, hint);
    return wh_complain(WH_EXIT_UNUSABLE, "there is no command or file %s; see whirl --help", name);
}

/* With no `command`, only --help and --version make sense. */
static int run(const wh_command *command, char *const *words)
{
    static const wh_command nothing = {
        .name = "whirl", .operands = "a WORLD or a COMMAND", .least_operands = 1};
    wh_arguments arguments;
    wh_reason reason;
    int status = WH_EXIT_DONE;
    if (!wh_arguments_read(&arguments, command ? command : &nothing, words, &reason))
        status = wh_complain(WH_EXIT_UNUSABLE, "%s\nSee: whirl %s%s--help", reason.text,
                             command ? command->name : "", command ? " " : "");
    else if (arguments.help && command)
        wh_print_command_help(command);
    else if (arguments.help)
        print_help();
    else if (arguments.version)
        printf("whirl %s\n", whirl_version());
    else if (command)
        status = command->run(&arguments.invocation);
    wh_arguments_free(&arguments);
    return status;
}

/* Finds a command's name, and takes it out of `words` if it is one of `among`. The flags that all
 * commands share may come before it. `*name` is NULL if there is no such word. */
static const wh_command *take_command(const wh_command *const *among, char **words,
                                      const char **name, wh_suggestion *suggestion)
{
    static char help_flag[] = "--help";
    size_t at = 0, count = 0;
    while (words[count])
        count++;
    if (count > 0 && strcmp(words[0], "help") == 0)
        words[0] = help_flag;
    while (at < count && wh_shared_flag_length(words[at]) > 0)
        at += wh_shared_flag_length(words[at]);
    *name = at < count ? words[at] : NULL;
    const wh_command *command = *name ? find_command(among, *name, suggestion) : NULL;
    if (command)
        memmove(words + at, words + at + 1, (count - at) * sizeof *words);
    return command;
}

static int run_subcommand(const wh_command *group, char **words)
{
    const char *name;
    wh_suggestion suggestion;
    const wh_command *command = take_command(group->subcommands, words, &name, &suggestion);
    if (command || !name)
        return run(command ? command : group, words);
    return wh_complain(WH_EXIT_UNUSABLE, "%s has no subcommand %s%s\nSee: whirl %s --help",
                       group->name, name, wh_did_you_mean(suggestion.best).text, group->name);
}

static int dispatch(char **words)
{
    const char *name;
    wh_suggestion suggestion;
    const wh_command *command = take_command(commands, words, &name, &suggestion);
    if (command && command->left_out && !(words[0] && strcmp(words[0], "--help") == 0))
        return wh_complain(WH_EXIT_UNUSABLE,
                           "whirl was built without the %s tool; configure it with --enable-%s",
                           command->left_out, command->left_out);
    if (command && command->subcommands)
        return run_subcommand(command, words);
    if (command || !name)
        return run(command, words);
    return could_be_world(name) ? run(&wh_view_command, words)
                                : refuse_command(name, suggestion.best);
}

int main(int argc, char **argv)
{
    if (argc < 1)
        return WH_EXIT_UNUSABLE;
    /* A software renderer allocates and frees megabytes in every frame. Giving them back to the
     * system each time costs more than the drawing. Page faults are also a quarter of a load. */
    wh_tune_heap();
    wh_remove_temporaries_on_signals();
    int status = dispatch(argv + 1);
    errno = 0;
    if (fflush(stdout) != 0 || ferror(stdout))
        return wh_complain(WH_EXIT_UNUSABLE, "cannot write to standard output%s%s",
                           errno ? ": " : "", errno ? strerror(errno) : "");
    return status;
}

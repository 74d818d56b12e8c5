/* command.c - whirl publish: a world as a web page, with all that it needs. */
#include "api/internal.h"
#include "base/encoding.h"
#include "base/escape.h"
#include "base/path.h"
#include "cli/batch.h"
#include "cli/console.h"
#include "cli/headless.h"
#include "import/import.h"
#include "parser/file_endings.h"
#include "platform/file.h"
#include "publish/gallery.h"
#include "publish/page.h"
#include "publish/poster.h"
#include "publish/review.h"
#include "scenario/paths.h"

typedef struct {
    const char *output, *root, *title;
    wh_words include;
    double at;
    long jobs;
    wh_view_options looks;
    bool review;
    const char *audio;
    double seconds;

    /* No flags set these. */
    wh_web_runtime runtime;
    const wh_gallery *gallery; /* NULL for one world */
    bool shares_runtime;
} settings;

static const wh_flag flags[] = {
    {"output", "OUT", "a folder, or NAME.html for one file", WH_FLAG_TEXT,
     offsetof(settings, output), 'o'},
    {"include", "GLOB", "also take files that a Script names only as it runs; may be repeated",
     WH_FLAG_REPEATED, offsetof(settings, include), 0},
    {"root", "DIR", "the folder whose files may be taken along (the world's own)", WH_FLAG_TEXT,
     offsetof(settings, root), 0},
    {"title", "TEXT", "of the page, or of a gallery (the world's own)", WH_FLAG_TEXT,
     offsetof(settings, title), 0},
    {"at", "SECONDS", "the time of the poster (0)", WH_FLAG_NUMBER, offsetof(settings, at), 0},
    {"review", NULL, "a page with a timeline, where visitors read and leave notes", WH_FLAG_SWITCH,
     offsetof(settings, review), 0},
    {"audio", "FILE", "that page's voice track (the notes' own)", WH_FLAG_TEXT,
     offsetof(settings, audio), 0},
    {"seconds", "S", "the length of its timeline (the longest clip or sound)", WH_FLAG_NUMBER,
     offsetof(settings, seconds), 0},
    WH_VIEW_FLAGS(settings),
    WH_JOBS_FLAG,
    {0},
};

static bool is_one_file(const char *out)
{
    return wh_slice_ends_like(wh_slice_of(out), ".html") ||
           wh_slice_ends_like(wh_slice_of(out), ".htm");
}

static void walk_all(wh_needs *needs)
{
    for (size_t i = 0; i < needs->files.count && !needs->failed; i++) {
        wh_progress("Gathering", (double)i / (double)needs->files.count);
        wh_needs_walk(needs, needs->files.items[i]);
    }
}

static void name_site(wh_site *site)
{
    const wh_needed_file *world = site->needs.files.items[0];
    const char *meta = wh_scope_meta(world->scope, "title"), *name = wh_path_name(world->url);
    size_t stem = wh_world_stem_length(name);
    if (site->title.length == 0)
        wh_append_as_utf8(&site->title, meta && *meta
                                            ? wh_slice_of(meta)
                                            : (wh_slice){name, stem ? stem : strlen(name)});
    wh_needs_check_memory(&site->needs, !site->title.failed);
}

static void gather(wh_site *site, const wh_invocation *invocation, const char *in)
{
    const settings *chosen = invocation->settings;
    wh_needs *needs = &site->needs;
    if (chosen->title && !chosen->gallery)
        wh_append_as_utf8(&site->title, wh_slice_of(chosen->title));
    for (size_t i = 0; i < chosen->include.count; i++)
        wh_site_include(site, chosen->include.items[i]);
    walk_all(needs);
    if (!needs->failed)
        wh_site_try_world(site, invocation, in, chosen->at);
    walk_all(needs);
    name_site(site);
    site->fonts = wh_fonts_wanted(needs);
    site->files = calloc(needs->files.count, sizeof *site->files);
    wh_needs_check_memory(needs, site->files != NULL);
    for (size_t i = 0; site->files && i < needs->files.count && !needs->failed; i++) {
        wh_needed_file *file = needs->files.items[i];
        wh_progress("Converting", (double)i / (double)needs->files.count);
        site->files[i] = (wh_site_file){
            .source = file, .keeps_name = i > 0 && wh_map_get(&site->included, WH_KEY(file))};
        wh_site_convert_media(site, &site->files[i]);
    }
    if (!needs->failed)
        wh_site_lay_out(site);
}

static void print_line(const char *label, const char *path, const char *remark, const char *other)
{
    printf("%-8s", label);
    wh_write_escaped(stdout, path, WH_ESCAPE_CELL);
    if (remark) {
        printf(" (%s", remark);
        wh_write_escaped(stdout, other, WH_ESCAPE_CELL);
        putchar(')');
    }
    putchar('\n');
}

static void report(const wh_site *site, const char *out)
{
    for (size_t i = 0; i < site->needs.files.count; i++) {
        const wh_site_file *file = &site->files[i];
        const char *remark = file->only_renamed ? "renamed from "
                             : file->ending     ? "converted from "
                             : file->rewritten  ? "its URLs were mended"
                                                : NULL;
        if (!file->skipped)
            print_line("took", file->path, remark,
                       file->ending ? wh_path_name(file->source->url) : "");
    }
    for (size_t i = 0; i < site->needs.missing.entries.count; i++)
        print_line("missing", wh_map_key(&site->needs.missing, i), NULL, "");
    print_line(
        "wrote", out,
        is_one_file(out) ? NULL : "put it on any web server; its page does not open from disk", "");
}

static int write_site(const wh_site *site, const settings *chosen, const char *out)
{
    wh_buffer page = {0}, way_up = {0};
    wh_reason reason = {"out of memory"};
    if (chosen->gallery) {
        wh_buffer_add_text(&page, out + chosen->gallery->folder.length);
        if (!is_one_file(out) && !wh_slice_ends_like(wh_slice_of(out), "/"))
            wh_buffer_add_char(&page, '/');
        wh_path_climb(&way_up, wh_buffer_text(&page), "");
    }
    bool written =
        !page.failed && !way_up.failed &&
        (is_one_file(out)
             ? wh_write_site_file(site, &chosen->runtime, out, &reason)
             : wh_write_site_folder(site, &chosen->runtime, out,
                                    chosen->shares_runtime ? way_up.chars : NULL, &reason));
    if (written && chosen->gallery)
        wh_note_gallery_card(site, wh_buffer_text(&page));
    else if (written)
        report(site, out);
    wh_buffer_free(&page);
    wh_buffer_free(&way_up);
    return written ? WH_EXIT_DONE : wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
}

static void free_site(wh_site *site)
{
    for (size_t i = 0; site->files && i < site->needs.files.count; i++)
        free(site->files[i].path);
    free(site->files);
    free(site->poster_path);
    wh_needs_free(&site->needs);
    wh_map_free(&site->included);
    wh_map_free(&site->paths);
    wh_buffer_free(&site->title);
    wh_buffer_free(&site->poster);
    wh_buffer_free(&site->thumbnail);
    wh_buffer_free(&site->notes);
    wh_buffer_free(&site->clip);
}

static int publish_document(wh_world *world, wh_document *document, const wh_invocation *invocation,
                            const char *in, const char *out)
{
    static const wh_needs_options options = {.links = true, .advice = "name them with --include"};
    const settings *chosen = invocation->settings;
    wh_view_options looks = chosen->looks;
    wh_site site = {.viewpoint = document->fragment, .looks = &looks};
    wh_shot_request shot = {invocation->fps, invocation->fps_given, looks.clip, chosen->audio};
    if (chosen->review && !wh_site_take_notes(&site, document->url, &shot, chosen->seconds))
        return WH_EXIT_UNUSABLE;
    if (chosen->review && site.clip.length == 0)
        looks.clip = NULL;
    wh_buffer text = {0}; /* the reader uses up the document's */
    wh_buffer_add(&text, wh_buffer_text(&document->bytes), document->bytes.length);
    size_t errors_before = wh_errors_shown();
    wh_scope *scope = wh_read_any(world, document, &(wh_build_options){.as_written = true});
    bool opened = scope && wh_needs_open(&site.needs, world, scope, &options) &&
                  wh_needs_check_memory(&site.needs, !text.failed);
    if (opened) {
        site.needs.files.items[0]->bytes = text;
        site.needs.files.items[0]->gzipped = document->gzipped;
        gather(&site, invocation, in);
    } else {
        wh_buffer_free(&text);
    }
    wh_progress_end();
    wh_diag *diag = wh_world_diag(world);
    wh_diag_summarize(diag);
    int status = opened && !site.needs.failed ? write_site(&site, chosen, out) : WH_EXIT_UNUSABLE;
    if (diag->status != WHIRL_OK && wh_errors_shown() == errors_before)
        wh_complain(status, "%s", diag->error);
    free_site(&site);
    wh_scope_free(scope);
    return status;
}

static int publish_world(const wh_invocation *invocation, const char *in, const char *out)
{
    const settings *chosen = invocation->settings;
    whirl_world *world = whirl_world_create(&invocation->options);
    if (!world)
        return wh_complain(WH_EXIT_UNUSABLE, "out of memory");
    wh_import_enable(world);
    wh_document document = {0};
    wh_reason reason;
    int status;
    if (!wh_world_set_root(world->core, chosen->root, in, &reason))
        status = wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
    else if (wh_fetch(wh_world_fetch_rules(world->core), &(wh_fetch_request){.url = in}, &document,
                      &reason) != WHIRL_OK)
        status = wh_complain(WH_EXIT_UNUSABLE, "%s: %s", in, reason.text);
    else
        status = publish_document(world->core, &document, invocation, in, out);
    wh_document_free(&document);
    whirl_world_destroy(world);
    return status;
}

static int finish_gallery(const wh_gallery *gallery, const settings *chosen, const char *in)
{
    char *real = wh_real_path(in);
    wh_buffer path = {0};
    wh_reason reason;
    bool written =
        (!chosen->shares_runtime ||
         wh_copy_web_runtime(&chosen->runtime, gallery->fonts ? WH_ALL_WEB_FONTS : 0,
                             chosen->output, &reason)) &&
        wh_write_gallery(gallery, chosen->title ? chosen->title : wh_path_name(real ? real : in),
                         &path, &reason);
    if (written)
        print_line("wrote", path.chars, NULL, "");
    wh_buffer_free(&path);
    free(real);
    return written ? WH_EXIT_DONE : wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text);
}

/* With no {} in the output, each world gets a folder in it, and all share one runtime. */
static int publish_folder(const wh_invocation *invocation, settings *chosen, const char *in)
{
    const char *out = chosen->output;
    chosen->shares_runtime = !strstr(out, "{}") && !is_one_file(out);
    wh_buffer pattern = {0};
    wh_buffer_add_text(&pattern, out);
    if (chosen->shares_runtime)
        wh_buffer_add_text(&pattern, wh_slice_ends_like(wh_slice_of(out), "/") ? "{}/" : "/{}/");
    if (pattern.failed)
        return wh_complain(WH_EXIT_UNUSABLE, "out of memory");
    const char *mark = strstr(pattern.chars, "{}");
    wh_gallery gallery = {.folder = wh_path_folder((wh_slice){
                              pattern.chars, mark ? (size_t)(mark - pattern.chars) : 0})};
    chosen->gallery = &gallery;
    wh_file_batch batch = {invocation,    "Publishing",        "published", chosen->jobs,
                           publish_world, wh_add_gallery_card, &gallery};
    int status = wh_batch_run(&batch, in, pattern.chars);
    if ((gallery.cards.length > 0 || gallery.cards.failed) &&
        finish_gallery(&gallery, chosen, in) != WH_EXIT_DONE)
        status = WH_EXIT_UNUSABLE;
    chosen->gallery = NULL;
    wh_buffer_free(&gallery.cards);
    wh_buffer_free(&pattern);
    return status;
}

static int publish(const wh_invocation *given)
{
    settings chosen = *(const settings *)given->settings;
    wh_invocation invocation = *given;
    invocation.settings = &chosen;
    const char *in = given->operands.items[0];
    if (!chosen.output)
        return wh_complain(WH_EXIT_UNUSABLE,
                           "publish needs -o OUT, such as -o site/ or -o page.html");
    if (strcmp(in, "-") == 0 || strcmp(chosen.output, "-") == 0)
        return wh_complain(WH_EXIT_UNUSABLE,
                           "publish takes no standard input or output; give it names");
    if (!wh_check_seconds("at", chosen.at))
        return WH_EXIT_UNUSABLE;
    if (!chosen.review && (chosen.audio || !isnan(chosen.seconds)))
        return wh_complain(WH_EXIT_UNUSABLE, "--%s needs --review",
                           chosen.audio ? "audio" : "seconds");
    if (chosen.seconds <= 0 || chosen.seconds > WH_LATEST_NOTE)
        return wh_complain(WH_EXIT_UNUSABLE, "--seconds must be above 0, and at most %d",
                           WH_LATEST_NOTE);
    wh_buffer runtime = {0};
    wh_reason reason;
    bool found =
        wh_view_options_check(&chosen.looks, &reason) && wh_find_web_runtime(&runtime, &reason);
    chosen.runtime = (wh_web_runtime){runtime.chars, chosen.review ? "whirl-review" : "whirl"};
    int status = !found                     ? wh_complain(WH_EXIT_UNUSABLE, "%s", reason.text)
                 : wh_is_folder_operand(in) ? publish_folder(&invocation, &chosen, in)
                                            : publish_world(&invocation, in, chosen.output);
    wh_buffer_free(&runtime);
    return status;
}

const wh_command wh_publish_command = {
    .name = "publish",
    .operands = "WORLD -o OUT",
    .summary = "write a web page that runs it, with all that it needs",
    .least_operands = 1,
    .most_operands = 1,
    .flags = flags,
    .defaults = &(const settings){.seconds = NAN},
    .settings_size = sizeof(settings),
    .run = publish,
    .examples = "  whirl publish door.wrl -o site/\n"
                "  whirl publish door.wrl -o door.html\n"
                "  whirl publish game.wrl -o site/ --include 'levels/*.wrl'\n"
                "  whirl publish shot.glb --review --fps 24 --audio line.wav -o shot.html\n"
                "  whirl publish worlds/ -o gallery/\n",
};

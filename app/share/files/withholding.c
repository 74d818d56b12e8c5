/* withholding.c - see withholding.h. */
#include "share/files/withholding.h"

#include "base/encoding.h"
#include "import/import.h"
#include "io/asset_root.h"
#include "io/url.h"
#include "runtime/loading/content.h"

/* It names a material, or has only comments. */
static bool is_material_library(const char *text)
{
    bool has_statements = false;
    for (; *(text += strspn(text, " \t\r\n")); text += strcspn(text, "\r\n")) {
        if (wh_slice_like((wh_slice){text, strcspn(text, " \t\r\n")}, "newmtl"))
            return true;
        has_statements |= *text != '#';
    }
    return !has_statements;
}

static bool is_found_without_root(const wh_world *world, const char *url, const char *base)
{
    wh_fetch_rules rules = *wh_world_fetch_rules(world);
    wh_fetch_request request = {.url = url, .base = base, .origin = base};
    wh_document document;
    rules.root = NULL;
    bool is_found = wh_url_is_local(url) && !wh_url_is_remote(base) &&
                    wh_fetch(&rules, &request, &document, &(wh_reason){""}) == WHIRL_OK;
    if (is_found)
        wh_document_free(&document);
    return is_found;
}

static void bar(wh_world *world, const char *url, const char *why)
{
    wh_offer *offer = wh_world_options(world)->user;
    if (!wh_offer_bars(offer, url))
        wh_warning(wh_world_diag(world), WH_NOWHERE, "%s is left out: %s", url, why);
    if (!wh_map_set_index(&offer->verdicts, wh_slice_of(url), false))
        wh_out_of_memory(wh_world_diag(world));
}

static bool fetch_side_file(void *world, const char *noun, const char *url, wh_span at,
                            wh_document *out)
{
    bool fetched = wh_content_options(world).fetch(world, noun, url, at, out);
    if (!fetched && is_found_without_root(world, url, at.source->url))
        bar(world, at.source->url,
            "a file of that model lies outside the root; name a wider --root");
    if (fetched && out->url && strcmp(noun, "material library") == 0 &&
        !(wh_decode_unicode(&out->bytes) && is_material_library(wh_buffer_text(&out->bytes))))
        bar(world, out->url, "it is no material library");
    return fetched;
}

wh_scope *wh_read_for_offer(wh_world *world, wh_document *document, const wh_build_options *options)
{
    wh_build_options own = *options;
    own.fetch = fetch_side_file;
    return wh_read_any(world, document, &own);
}

bool wh_offer_bars(const wh_offer *offer, const char *url)
{
    size_t allowed;
    return wh_map_get_index(&offer->verdicts, wh_slice_of(url), &allowed) && !allowed;
}

static bool is_barred(wh_offer *offer, const wh_source *source)
{
    for (; source; source = source->includer) {
        size_t allowed;
        if (!source->url || !*source->url || strcmp(source->url, offer->world_url) == 0)
            continue;
        if (!wh_map_get_index(&offer->verdicts, wh_slice_of(source->url), &allowed)) {
            allowed = wh_root_allows(offer->root, source->url, &(wh_reason){""});
            if (!wh_map_set_index(&offer->verdicts, wh_slice_of(source->url), allowed))
                return !allowed;
        }
        if (!allowed)
            return true;
    }
    return false;
}

bool wh_offer_withholds(wh_offer *offer, const wh_node *node)
{
    return is_barred(offer, node->source) ||
           (node->home != node->source && is_barred(offer, node->home));
}

/* site.h - a world on its way to the web: the files that go along, and the page that shows it. */
#ifndef WH_PUBLISH_SITE_H
#define WH_PUBLISH_SITE_H

#include "api/view_options.h"
#include "export/needs/needs.h"

/* One for each needed file, with the same number. */
typedef struct {
    wh_needed_file *source; /* its `bytes` become what is published */
    char *path;             /* within the site */
    const char *ending;     /* that it gets in place of its own; else NULL */
    bool only_renamed;      /* it has a new ending, but its format is the same */
    bool keeps_name;        /* a Script may make its name up */
    bool rewritten;
    bool skipped; /* it stays inside another file, or another has its path and content */
} wh_site_file;

typedef struct {
    wh_needs needs;
    wh_map included; /* the wh_needed_files that no URL names */
    wh_site_file *files;
    wh_map paths;          /* those that are taken, in lower case */
    const char *viewpoint; /* to open with; may be NULL */
    const wh_view_options *looks;
    wh_buffer title;
    wh_buffer poster, thumbnail; /* PNG files; empty if the world could not be drawn */
    char *poster_path;
    wh_buffer notes; /* a review page's JSON; empty for a plain page */
    wh_buffer clip;  /* that it opens on, unless it `chooses_clip` itself */
    bool chooses_clip;
    unsigned fonts; /* WH_WEB_FONT_ flags */
} wh_site;

enum {
    WH_WEB_FONT_SERIF = 1 << 0, /* set whenever there may be text */
    WH_WEB_FONT_SANS = 1 << 1,
    WH_WEB_FONT_MONO = 1 << 2,
    WH_WEB_FONT_BOLD = 1 << 3,
    WH_WEB_FONT_ITALIC = 1 << 4,
    WH_WEB_FONT_BEYOND_LATIN = 1 << 5,
    WH_WEB_FONT_SHAPER = 1 << 6,
    WH_WEB_FONT_FIRST_SCRIPT = 1 << 7, /* and one more for each of wh_script_fonts */
    WH_ALL_WEB_FONTS = (1 << 30) - 1
};

/* Failures are in `needs.failed`, with an error in diag. */

/* ---- include.c ---- */

/* Takes the files that match a pattern with *, ? and **, from the world's folder or else from the
 * current one. */
void wh_site_include(wh_site *site, const char *pattern);
/* Takes a file that the running world has read, if it may go along. It does not warn. */
void wh_site_include_read(wh_site *site, const char *url);

/* ---- media.c ---- */

/* Converts a picture, sound or movie that browsers cannot decode. */
void wh_site_convert_media(wh_site *site, wh_site_file *file);

/* ---- layout.c ---- */

/* Whether its ending is that of a world, a script or media. By another, a server might send it as
 * a page or run it, whatever else it decodes as. */
bool wh_has_known_ending(const char *path);
/* Gives each file, and the poster, its path, and mends the URLs in worlds and scripts. */
void wh_site_lay_out(wh_site *site);

/* ---- fonts.c ---- */

/* The WH_WEB_FONT_ flags of all that the site's text could use. Warns of text that has no font. */
unsigned wh_fonts_wanted(const wh_needs *needs);
/* Whether a file in the runtime's folder of fonts is among those. */
bool wh_font_is_wanted(const char *name, unsigned fonts);

#endif

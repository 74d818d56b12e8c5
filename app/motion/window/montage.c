/* montage.c - see montage.h. */
#include "motion/window/montage.h"

#include "motion/edit/timing.h"
#include <stdio.h>

#include "base/number.h"

static const double SHORTEST_PIECE = 0.1; /* seconds */

static wh_piece piece_of(const wh_entry *motion)
{
    wh_piece piece = {.id = motion->id, .duration = motion->duration, .to = motion->duration};
    size_t length = wh_min_size(strlen(motion->name), sizeof piece.name - 1);
    while (length > 0 && (motion->name[length] & 0xC0) == 0x80)
        length--;
    for (size_t i = 0; i < length; i++)
        piece.name[i] = (char)((unsigned char)motion->name[i] < ' ' ? ' ' : motion->name[i]);
    return piece;
}

wh_montage wh_montage_of(const wh_entry *motion)
{
    return (wh_montage){.pieces = {piece_of(motion)}, .piece_count = 1, .blend = WH_USUAL_BLEND};
}

double wh_montage_seconds(const wh_montage *montage)
{
    double seconds = 0;
    for (size_t i = 0; i < montage->piece_count; i++)
        seconds += montage->pieces[i].to - montage->pieces[i].from;
    return seconds;
}

static bool insert(wh_montage *montage, size_t at, wh_piece piece)
{
    if (montage->piece_count == WH_MOST_PIECES)
        return false;
    memmove(montage->pieces + at + 1, montage->pieces + at,
            (montage->piece_count++ - at) * sizeof piece);
    montage->pieces[montage->selected = at] = piece;
    return true;
}

bool wh_montage_add(wh_montage *montage, const wh_entry *motion)
{
    return insert(montage, montage->selected + 1, piece_of(motion));
}

void wh_trim_piece(wh_piece *piece, bool last, double seconds)
{
    double *end = last != piece->reversed ? &piece->to : &piece->from;
    double wanted = round((*end + (piece->reversed ? -seconds : seconds)) * 100) / 100;
    *end = end == &piece->to ? fmin(fmax(wanted, piece->from + SHORTEST_PIECE), piece->duration)
                             : fmax(fmin(wanted, piece->to - SHORTEST_PIECE), 0);
}

bool wh_montage_split(wh_montage *montage, double seconds)
{
    for (size_t i = 0; i < montage->piece_count; i++) {
        wh_piece *piece = &montage->pieces[i], rest = *piece;
        double length = piece->to - piece->from;
        if (seconds >= SHORTEST_PIECE && seconds <= length - SHORTEST_PIECE) {
            wh_trim_piece(&rest, false, seconds);
            if (!insert(montage, i + 1, rest))
                return false;
            *(rest.reversed ? &piece->from : &piece->to) = rest.reversed ? rest.to : rest.from;
            return true;
        }
        seconds -= length;
    }
    return false;
}

bool wh_montage_remove(wh_montage *montage)
{
    wh_piece *piece = &montage->pieces[montage->selected];
    if (montage->piece_count < 2)
        return false;
    memmove(piece, piece + 1, (--montage->piece_count - montage->selected) * sizeof *piece);
    montage->selected = wh_min_size(montage->selected, montage->piece_count - 1);
    return true;
}

bool wh_montage_reorder(wh_montage *montage, int direction)
{
    size_t other = montage->selected + (size_t)direction;
    if (other >= montage->piece_count)
        return false;
    wh_piece piece = montage->pieces[other];
    montage->pieces[other] = montage->pieces[montage->selected];
    montage->pieces[montage->selected] = piece;
    montage->selected = other;
    return true;
}

static void add_span(wh_buffer *out, double from, double to, bool open)
{
    wh_buffer_printf(out, " WHEN %s", wh_format_float((float)from).text);
    if (!open)
        wh_buffer_printf(out, "-%s", wh_format_float((float)to).text);
}

/* Ends a piece's GET, and adds what is done to it alone. */
static void finish_piece(const wh_piece *piece, const char *name, wh_buffer *out)
{
    if (piece->from > 0 || piece->to < piece->duration)
        add_span(out, piece->from, piece->to, piece->to == piece->duration);
    wh_buffer_add_text(out, ";\n");
    if (piece->mirrored)
        wh_buffer_printf(out, "MIRROR %s;\n", name);
    if (piece->reversed)
        wh_buffer_printf(out, "REVERSE %s;\n", name);
}

static void add_edits(const wh_montage *montage, const char *name, wh_buffer *out)
{
    finish_piece(&montage->pieces[0], name, out);
    for (size_t i = 1; i < montage->piece_count; i++) {
        const wh_piece *piece = &montage->pieces[i];
        char own[96];
        snprintf(own, sizeof own, "%s_%zu",
                 wh_slice_starts_like(wh_slice_of(name), "piece") ? name : "piece", i + 1);
        wh_buffer_printf(out, "# %s\nGET %s WHERE name = \"#%lld\"", piece->name, own,
                         (long long)piece->id);
        finish_piece(piece, own, out);
        wh_buffer_printf(out, "JOIN %s WITH %s BLEND %s;\n", name, own,
                         wh_format_float((float)montage->blend).text);
    }
    if (montage->looped)
        wh_buffer_printf(out, "LOOP %s;\n", name);
    if (montage->in_place)
        wh_buffer_printf(out, "IN PLACE %s;\n", name);
}

static void add_move(const wh_limb_move *move, const char *name, wh_buffer *out)
{
    wh_buffer_printf(out, "RETARGET %s %s BY (%s, %s, %s)", name, move->joint,
                     wh_format_float((float)move->by.x).text,
                     wh_format_float((float)move->by.y).text,
                     wh_format_float((float)move->by.z).text);
    if (move->to > 0)
        add_span(out, move->from, move->to, false);
    wh_buffer_add_text(out, ";\n");
}

/* The edits go after the combination's GET, so that its speed and interval are the result's. */
void wh_write_montage(const wh_montage *montage, wh_combination combination, wh_buffer *out)
{
    wh_buffer plain = {0};
    wh_entry joined = combination.motion ? *combination.motion : (wh_entry){0};
    joined.duration = wh_montage_seconds(montage);
    combination.motion = combination.motion ? &joined : NULL;
    wh_write_combination(&combination, &plain);
    const char *text = wh_buffer_text(&plain), *get = strstr(text, "\nGET ");
    const char *end = get ? strstr(get, ";\n") : NULL;
    out->failed |= plain.failed;
    if (end) {
        char name[64];
        get += strlen("\nGET ");
        snprintf(name, sizeof name, "%.*s", (int)strcspn(get, " "), get);
        wh_buffer_add(out, text, (size_t)(end - text));
        add_edits(montage, name, out);
        wh_buffer_add_text(out, end + strlen(";\n"));
        for (size_t i = 0; i < montage->move_count; i++)
            add_move(&montage->moves[i], name, out);
    } else {
        wh_buffer_add_text(out, text);
    }
    wh_buffer_free(&plain);
}

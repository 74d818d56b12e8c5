/* note.c - see note.h. */
#include "review/notes/note.h"

#include <time.h>

#include "base/encoding.h"
#include "base/json.h"
#include "platform/clock.h"
#include "platform/system.h"
#include "review/notes/edits.h"
#include "scenario/clock.h"

void wh_note_set(wh_buffer *member, const char *text)
{
    wh_buffer_clear(member);
    wh_append_as_utf8(member, wh_slice_of(text ? text : ""));
}

static const char *user_name(void)
{
    const char *name = getenv("WHIRL_AUTHOR");
    return name && *name ? name : wh_user_name();
}

void wh_note_begin(wh_note *note, const char *author)
{
    double now = wh_date_seconds();
    struct tm date;
    char stamp[32];
    gmtime_r(&(time_t){(time_t)now}, &date);
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", &date);
    snprintf(note->id, sizeof note->id, "%s-%06u%08x", stamp, (unsigned)(fmod(now, 1) * 1e6),
             (unsigned)wh_unique_bits());
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", &date);
    wh_note_set(&note->created, stamp);
    wh_note_set(&note->author, author ? author : user_name());
}

void wh_note_free(wh_note *note)
{
    wh_buffer *buffers[] = {&note->text,      &note->author,     &note->node,  &note->created,
                            &note->clip,      &note->track,      &note->voice, &note->picture,
                            &note->new_voice, &note->new_picture};
    for (size_t i = 0; i < WH_COUNT(buffers); i++)
        wh_buffer_free(buffers[i]);
    json_decref(note->replies);
    json_decref(note->drawing);
    json_decref(note->stored);
    *note = (wh_note){0};
}

bool wh_note_is_on(const wh_note *note, const char *clip)
{
    return strcmp(wh_buffer_text(&note->clip), clip) == 0;
}

uint64_t wh_note_frame(const wh_note *note)
{
    return wh_frames_in(note->time, note->fps);
}

uint64_t wh_note_last_frame(const wh_note *note)
{
    return wh_frames_in(note->time + note->duration, note->fps);
}

/* ---- Replies and strokes ---- */

static const char *text_of(const json_t *object, const char *name)
{
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

/* Takes the item. The array is not changed in place, since `stored` may share it. */
static bool append(json_t **array, json_t *item)
{
    json_t *longer = wh_json_append(*array ? json_copy(*array) : json_array(), item);
    if (!longer)
        return false;
    json_decref(*array);
    *array = longer;
    return true;
}

wh_reply wh_note_reply(const wh_note *note, size_t index)
{
    const json_t *reply = json_array_get(note->replies, index);
    return (wh_reply){text_of(reply, "author"), text_of(reply, "created"), text_of(reply, "text"),
                      text_of(reply, "voice")};
}

bool wh_note_add_reply(wh_note *note, const char *author, const char *text, const char *voice)
{
    wh_note stamp = {0};
    wh_note_begin(&stamp, author);
    bool added = !stamp.author.failed && !stamp.created.failed &&
                 append(&note->replies,
                        json_pack("{ss ss ss so ss?}", "id", stamp.id, "author",
                                  wh_buffer_text(&stamp.author), "created", stamp.created.chars,
                                  "text", wh_json_text(text), "voice", voice));
    wh_note_free(&stamp);
    return added;
}

wh_stroke wh_note_stroke(const wh_note *note, size_t index)
{
    const json_t *stroke = json_array_get(note->drawing, index);
    const json_t *places = json_object_get(stroke, "points");
    return (wh_stroke){(uint32_t)strtoul(text_of(stroke, "color") + 1, NULL, 16),
                       json_number_value(json_object_get(stroke, "width")),
                       json_array_size(places) / 2, places};
}

void wh_stroke_place(const wh_stroke *stroke, size_t index, double *x, double *y)
{
    *x = json_number_value(json_array_get(stroke->places, 2 * index));
    *y = json_number_value(json_array_get(stroke->places, 2 * index + 1));
}

bool wh_note_add_stroke(wh_note *note, uint32_t rgb, double width, const double *places,
                        size_t count)
{
    json_t *points = json_array();
    for (size_t i = 0; i < 2 * count; i++)
        points = wh_json_append(points, json_real(places[i]));
    return append(&note->drawing,
                  json_pack("{so sf so}", "color", json_sprintf("#%06x", (unsigned)rgb & 0xFFFFFF),
                            "width", width, "points", points));
}

/* ---- Writing ---- */

static json_t *vector_json(wh_vec3 v)
{
    return json_pack("[fff]", v.x, v.y, v.z);
}

static json_t *camera_json(const wh_camera *camera)
{
    wh_quat turn = camera->orientation;
    const double *window = camera->window;
    return json_pack("{so s[ffff] sf sb so}", "position", vector_json(camera->position),
                     "quaternion", turn.x, turn.y, turn.z, turn.w, "field_of_view",
                     camera->field_of_view, "headlight", camera->headlight, "orthographic",
                     camera->orthographic
                         ? json_pack("[ffff]", window[0], window[1], window[2], window[3])
                         : json_null());
}

static json_t *text_json(const wh_buffer *text)
{
    return text->failed ? NULL : json_string(wh_buffer_text(text));
}

static json_t *text_or_null(const wh_buffer *text)
{
    return text->length > 0 || text->failed ? text_json(text) : json_null();
}

static json_t *list_json(json_t *list)
{
    return list ? json_incref(list) : json_array();
}

json_t *wh_note_to_json(const wh_note *note)
{
    json_t *own = json_pack(
        "{si ss sf sI sf so so so sb so so so so so sf so so so so}", "version", WH_NOTE_VERSION,
        "id", note->id, "time", note->time, "frame", (json_int_t)wh_note_frame(note), "fps",
        note->fps, "text", text_json(&note->text), "author", text_json(&note->author), "created",
        text_json(&note->created), "resolved", note->resolved, "point",
        note->has_point ? vector_json(note->point) : json_null(), "node", text_or_null(&note->node),
        "camera", note->has_camera ? camera_json(&note->camera) : json_null(), "voice",
        text_or_null(&note->voice), "picture", text_or_null(&note->picture), "duration",
        note->duration, "clip", text_or_null(&note->clip), "track", text_or_null(&note->track),
        "replies", list_json(note->replies), "drawing", list_json(note->drawing));
    json_t *whole = note->stored ? json_deep_copy(note->stored) : json_object();
    bool made = own && whole && json_object_update_recursive(whole, own) == 0;
    json_decref(own);
    if (made)
        return whole;
    json_decref(whole);
    return NULL;
}

/* ---- Reading ---- */

static const char *const files[] = {"voice", "picture", "track"};

/* NULL stands for a member that is absent or null. */
static json_t *member(const json_t *object, const char *name)
{
    json_t *value = json_object_get(object, name);
    return json_is_null(value) ? NULL : value;
}

static bool read_vector(json_t *json, wh_vec3 *v)
{
    return json_unpack(json, "[FFF!]", &v->x, &v->y, &v->z) == 0;
}

static bool read_camera(json_t *json, wh_camera *camera)
{
    wh_quat *turn = &camera->orientation;
    double *window = camera->window;
    json_t *orthographic = member(json, "orthographic");
    camera->headlight = !json_is_false(member(json, "headlight"));
    camera->orthographic = orthographic != NULL;
    camera->field_of_view = json_number_value(member(json, "field_of_view"));
    return read_vector(member(json, "position"), &camera->position) &&
           json_unpack(member(json, "quaternion"), "[FFFF!]", &turn->x, &turn->y, &turn->z,
                       &turn->w) == 0 &&
           fabs(hypot(hypot(turn->x, turn->y), hypot(turn->z, turn->w)) - 1) < 1e-3 &&
           camera->field_of_view > 0 && camera->field_of_view < WH_PI &&
           (!orthographic || (json_unpack(orthographic, "[FFFF!]", window, window + 1, window + 2,
                                          window + 3) == 0 &&
                              window[0] != window[2] && window[1] != window[3]));
}

/* Notes are sent from one person to another, so a name must not lead out of their folder. */
static bool is_plain_name(const json_t *name)
{
    return !name || (json_is_string(name) && !strchr(json_string_value(name), '/'));
}

static bool has_texts(const json_t *object, const char *const *names, const char **fault)
{
    for (; *names; names++)
        if (member(object, *fault = *names) && !json_is_string(member(object, *names)))
            return false;
    return true;
}

static bool is_reply(const json_t *json)
{
    static const char *const texts[] = {"text", "author", "created", NULL};
    const char *fault;
    return json_is_object(json) && has_texts(json, texts, &fault) &&
           is_plain_name(member(json, "voice"));
}

static bool is_coordinate(const json_t *json)
{
    return json_is_number(json) && fabs(json_number_value(json)) < 1e30;
}

static bool is_stroke(const json_t *json)
{
    const char *color = text_of(json, "color");
    const json_t *points = member(json, "points"), *width = member(json, "width");
    size_t count = json_array_size(points);
    for (size_t i = 0; i < count; i++)
        if (!is_coordinate(json_array_get(points, i)))
            return false;
    return count > 0 && count % 2 == 0 && is_coordinate(width) && json_number_value(width) > 0 &&
           strlen(color) == 7 && color[0] == '#' &&
           strspn(color + 1, "0123456789abcdefABCDEF") == 6;
}

static bool is_list_of(const json_t *list, bool (*is_item)(const json_t *))
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!is_item(json_array_get(list, i)))
            return false;
    return !list || json_is_array(list);
}

static bool nests_within(json_t *json, int levels)
{
    for (size_t i = 0; levels > 0 && i < json_array_size(json); i++)
        if (!nests_within(json_array_get(json, i), levels - 1))
            return false;
    for (void *at = json_object_iter(json); levels > 0 && at; at = json_object_iter_next(json, at))
        if (!nests_within(json_object_iter_value(at), levels - 1))
            return false;
    return levels > 0;
}

/* A value lies deeper in its entry of "edits", where it must still be within a reader's limit. */
static const char *find_deep_member(const json_t *json)
{
    const int deepest = 100, depth_of_entry = 3;
    const char *name;
    json_t *value;
    json_object_foreach(
        (json_t *)json, name,
        value) if (!nests_within(value, deepest + (strcmp(name, "edits") == 0 ? depth_of_entry
                                                                              : 0))) return name;
    return NULL;
}

/* These two read its numbers, and return the name of a member that is wrong, or NULL. */
static const char *find_fault_of_time(const json_t *json, wh_note *read)
{
    read->time = json_number_value(member(json, "time"));
    read->fps = json_number_value(member(json, "fps"));
    if (!json_is_number(member(json, "time")) || read->time < 0 || read->time > WH_LATEST_NOTE)
        return "time";
    if (!(read->fps >= 1e-6 && read->fps <= 1e6))
        return "fps";
    return NULL;
}

static const char *find_optional_fault(const json_t *json, wh_note *read)
{
    static const char *const texts[] = {"text", "author", "created", "node", "clip", NULL};
    const char *fault;
    json_t *point = member(json, "point"), *camera = member(json, "camera");
    read->duration = json_number_value(member(json, "duration"));
    if ((member(json, "duration") && !json_is_number(member(json, "duration"))) ||
        read->duration < 0 || read->duration > WH_LATEST_NOTE)
        return "duration";
    if (!has_texts(json, texts, &fault))
        return fault;
    if (member(json, "resolved") && !json_is_boolean(member(json, "resolved")))
        return "resolved";
    if (point && !read_vector(point, &read->point))
        return "point";
    if (camera && !read_camera(camera, &read->camera))
        return "camera";
    for (size_t i = 0; i < WH_COUNT(files); i++)
        if (!is_plain_name(member(json, files[i])))
            return files[i];
    if (!is_list_of(member(json, "replies"), is_reply))
        return "replies";
    if (!is_list_of(member(json, "drawing"), is_stroke))
        return "drawing";
    return find_deep_member(json);
}

static bool are_good_members(const json_t *members, bool is_place)
{
    wh_note read = {0};
    return !(is_place && find_fault_of_time(members, &read)) &&
           !find_optional_fault(members, &read);
}

static const char *find_fault(const json_t *json, wh_note *read)
{
    const char *fault = find_fault_of_time(json, read);
    if (fault || (fault = find_optional_fault(json, read)))
        return fault;
    return wh_edits_are_sound(json) && wh_edits_all_pass(json, are_good_members) ? NULL : "edits";
}

static bool check(const json_t *json, wh_note *read, wh_reason *reason)
{
    json_int_t version = json_integer_value(member(json, "version"));
    if (version > WH_NOTE_VERSION)
        return wh_fail(
            reason, "it has format version %lld, and this whirl knows only %d; use a newer whirl",
            (long long)version, WH_NOTE_VERSION);
    const char *fault = version < 1 ? "version" : find_fault(json, read);
    return !fault || wh_fail(reason, "its \"%s\" is missing or wrong", fault);
}

bool wh_note_check(const json_t *json, wh_reason *reason)
{
    return check(json, &(wh_note){0}, reason);
}

static void hold(json_t **holder, json_t *json)
{
    json_incref(json);
    json_decref(*holder);
    *holder = json;
}

bool wh_note_from_json(wh_note *note, json_t *json, wh_reason *reason)
{
    wh_note read = {0};
    if (!check(json, &read, reason))
        return false;
    note->duration = read.duration;
    note->time = read.time;
    note->fps = read.fps;
    note->point = read.point;
    note->camera = read.camera;
    note->has_point = member(json, "point") != NULL;
    note->has_camera = member(json, "camera") != NULL;
    note->resolved = json_is_true(member(json, "resolved"));
    wh_note_set(&note->text, json_string_value(member(json, "text")));
    wh_note_set(&note->author, json_string_value(member(json, "author")));
    wh_note_set(&note->created, json_string_value(member(json, "created")));
    wh_note_set(&note->node, json_string_value(member(json, "node")));
    wh_note_set(&note->voice, json_string_value(member(json, "voice")));
    wh_note_set(&note->picture, json_string_value(member(json, "picture")));
    wh_note_set(&note->clip, json_string_value(member(json, "clip")));
    wh_note_set(&note->track, json_string_value(member(json, "track")));
    hold(&note->replies, member(json, "replies"));
    hold(&note->drawing, member(json, "drawing"));
    hold(&note->stored, json);
    return true;
}

/* ---- Attachments ---- */

static bool add_attachments(json_t *names, const json_t *json)
{
    for (size_t i = 0; i < WH_COUNT(files); i++) {
        const char *name = text_of(json, files[i]);
        if (*name && json_object_set_new(names, name, json_true()) != 0)
            return false;
    }
    return true;
}

json_t *wh_note_attachments(const json_t *json)
{
    json_t *names = json_object(), *rivals = wh_edits_rivals(json);
    const json_t *replies = member(json, "replies");
    bool good = names && rivals && add_attachments(names, json);
    for (size_t i = 0; good && i < json_array_size(replies); i++)
        good = add_attachments(names, json_array_get(replies, i));
    for (size_t i = 0; good && i < json_array_size(rivals); i++)
        good = add_attachments(names, json_array_get(rivals, i));
    json_decref(rivals);
    if (good)
        return names;
    json_decref(names);
    return NULL;
}

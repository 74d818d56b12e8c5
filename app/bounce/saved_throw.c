#include "bounce/saved_throw.h"

#include "base/number.h"

#define HEADING "whirl bounce version "
#define VERSION "1"
#define BODY_FLAG "--body="

/* ---- Writing ---- */

typedef struct {
    wh_editor *editor;
    wh_node *info;
    wh_buffer line;
} writer;

/* Ends the line with some text, and numbers that read back exactly. */
static void put(writer *self, const char *text, const double *numbers, size_t count)
{
    wh_buffer_add_text(&self->line, text);
    for (size_t i = 0; i < count; i++)
        wh_buffer_printf(&self->line, "%s%s", i ? "," : "",
                         wh_format_double(numbers[i] + 0.0).text);
    wh_editor_need(self->editor,
                   !self->line.failed &&
                       wh_add_named_text(self->info, "info", wh_buffer_text(&self->line)));
    wh_buffer_free(&self->line);
}

static void put_vector(writer *self, const char *text, wh_vec3 v)
{
    put(self, text, (double[]){v.x, v.y, v.z}, 3);
}

/* Gives back the digits that the user typed, which a change of coordinates has blurred. */
static wh_vec3 rounded(wh_vec3 v)
{
    return (wh_vec3){round(v.x * 1e9) / 1e9, round(v.y * 1e9) / 1e9, round(v.z * 1e9) / 1e9};
}

static void put_choices(writer *self, const char *flag, const char *const names[3], unsigned bits)
{
    wh_buffer_printf(&self->line, "%s%s", flag, bits & 1 ? names[0] : "none");
    for (unsigned i = 1; i < 3; i++)
        if (bits >> i & 1)
            wh_buffer_printf(&self->line, ",%s", names[i]);
    put(self, "", NULL, 0);
}

static void put_settings(writer *self, double mass, const wh_throw_problem *problem)
{
    const wh_physics_scene *physics = problem->physics;
    if (physics->body.planar)
        put(self, "--planar", NULL, 0);
    put(self, "--seconds=", &physics->seconds, 1);
    put_vector(self, "--velocity=", problem->start.velocity);
    put_vector(self, "--spin=", rounded(wh_spin_of(&physics->body, &problem->start)));
    put(self, "--mass=", &mass, 1);
    put(self, "--restitution=", &physics->restitution, 1);
    put(self, "--friction=", &physics->friction, 1);
    put(self, "--rolling=", &physics->rolling, 1);
    put(self, "--drag=", &(double){physics->air.drag * mass}, 1);
    put_vector(self, "--gravity=", physics->air.gravity);
    put_choices(self, "--cheat=", wh_cheat_names, problem->freedom / WH_CHEAT_IMPULSES);
    put_choices(self, "--free=", wh_start_names, problem->freedom / WH_FREE_POSITION);
    if (isfinite(problem->most_noticeability))
        put(self, "--max-noticeability=", &problem->most_noticeability, 1);
    wh_buffer_printf(&self->line, "--seed=%llu", (unsigned long long)problem->seed);
    put(self, "", NULL, 0);
}

static void put_goal(writer *self, const wh_body_placement *placement, const wh_goal *goal)
{
    wh_vec3 v = goal->target;
    if (goal->kind == WH_GOAL_LAND) {
        if (wh_length(wh_sub(goal->on_body, placement->pivot)) > 1e-6) {
            put_vector(self, "center ", v);
            return;
        }
        v = wh_sub(v, wh_map_vector(&placement->from_parent, placement->center));
    } else if (goal->kind == WH_GOAL_UP) {
        v = wh_rotate(wh_quat_inverse(placement->first_rotation),
                      wh_normalize(wh_map_normal(&placement->to_parent, goal->on_body)));
    }
    wh_buffer_printf(&self->line, "%s=", wh_goal_flag(goal->kind));
    if (wh_goal_kind_is_hit(goal->kind))
        wh_buffer_printf(&self->line, "%zu:", goal->collision + 1);
    if (goal->kind == WH_GOAL_HIT_TRIANGLES) {
        put(self, goal->node, NULL, 0);
    } else if (goal->kind == WH_GOAL_TURN) {
        double angle =
            wh_quat_axis_angle(wh_rotation_in(placement, &(wh_body_state){.turn = goal->turn}), &v);
        put(self, "", (double[]){v.x, v.y, v.z, angle}, 4);
    } else {
        put_vector(self, "", rounded(v));
    }
}

static void put_change(writer *self, const char *text, wh_vec3 change)
{
    if (wh_length(change) > 0)
        put_vector(self, text, change);
}

static void put_throw(writer *self, const wh_body_state *given, const wh_attempt *attempt)
{
    const wh_throw *throw = &attempt->throw;
    put_change(self, "position ", wh_sub(throw->start.position, given->position));
    put_change(self, "velocity ", wh_sub(throw->start.velocity, given->velocity));
    put_change(self, "momentum ", wh_sub(throw->start.momentum, given->momentum));
    for (size_t i = 0; i < WH_NUDGED_SEGMENTS; i++) {
        size_t count = WH_NUDGE_SIZE;
        while (count > 0 && throw->nudges[i].of[count - 1] == 0)
            count--;
        if (count == 0)
            continue;
        wh_buffer_printf(&self->line, "nudge %zu ", i + 1);
        put(self, "", throw->nudges[i].of, count);
    }
    put_vector(self, "end ", wh_trajectory_end(&attempt->path)->position);
}

void wh_save_throw(wh_editor *editor, const wh_body_placement *placement, double mass,
                   const wh_family_plan *family, const wh_throw_problem *problem,
                   const wh_attempt *attempt)
{
    wh_node *earlier = wh_find_saved_throw(editor->scope, placement->name);
    if (earlier)
        wh_editor_remove(editor, earlier);
    writer self = {editor, wh_editor_make(editor, "WorldInfo"), {0}};
    if (!self.info)
        return;
    wh_editor_name(editor, self.info, "BounceSettings");
    wh_editor_add(editor, NULL, self.info);
    put(&self, HEADING VERSION, NULL, 0);
    wh_buffer_add_text(&self.line, BODY_FLAG);
    put(&self, placement->name, NULL, 0);
    put_settings(&self, mass, problem);
    if (family->count > 1) {
        put(&self, "--family=", &(double){(double)family->count}, 1);
        put(&self, family->share_start ? "--share=start" : "--share=end", NULL, 0);
        put(&self, "--spread=", &family->spread, 1);
    }
    for (size_t i = 0; i < problem->goals.count; i++)
        put_goal(&self, placement, &problem->goals.items[i]);
    put_throw(&self, &problem->start, attempt);
}

/* ---- Reading ---- */

static const wh_mf *lines_of(const wh_node *info)
{
    return wh_named_value((wh_node *)info, "info", WHIRL_MFSTRING);
}

/* The rest of a line that begins so, or NULL. */
static const char *after(const wh_node *info, size_t index, const char *beginning)
{
    const wh_mf *lines = lines_of(info);
    const char *line = lines && index < lines->count ? wh_chars(lines->strings[index]) : "";
    return strncmp(line, beginning, strlen(beginning)) == 0 ? line + strlen(beginning) : NULL;
}

wh_node *wh_find_saved_throw(const wh_scope *scope, const char *body)
{
    wh_node *found = NULL;
    for (size_t i = 0; i < scope->roots.count; i++) {
        wh_node *node = scope->roots.nodes[i];
        const char *version = node && wh_is_a(node, "WorldInfo") ? after(node, 0, HEADING) : NULL;
        if (!version)
            continue;
        if (strcmp(version, VERSION) != 0)
            return node;
        const char *own = after(node, 1, BODY_FLAG);
        if (!body || (own && strcmp(own, body) == 0))
            found = node;
    }
    return found;
}

bool wh_saved_throw_check(const wh_node *info, wh_reason *reason)
{
    const char *version = after(info, 0, HEADING);
    return strcmp(version, VERSION) == 0 ||
           wh_fail(reason,
                   "it has format version %s, and this whirl reads only version " VERSION
                   "; use a newer whirl",
                   version);
}

static bool read_nudge(const char *text, wh_throw *throw)
{
    double numbers[1 + WH_NUDGE_SIZE] = {0};
    if (wh_parse_doubles(text, numbers, WH_COUNT(numbers)) < 2 || numbers[0] < 1 ||
        numbers[0] > WH_NUDGED_SEGMENTS)
        return false;
    for (size_t i = 1; i < WH_COUNT(numbers); i++)
        if (fabs(numbers[i]) > 100)
            return false;
    memcpy(throw->nudges[(size_t)numbers[0] - 1].of, numbers + 1, sizeof(wh_nudge));
    return true;
}

static bool read_line(const wh_node *info, size_t index, wh_saved_throw *saved)
{
    const struct {
        const char *word;
        wh_vec3 *vector;
    } vectors[] = {{"center ", &saved->center},
                   {"position ", &saved->change.start.position},
                   {"velocity ", &saved->change.start.velocity},
                   {"momentum ", &saved->change.start.momentum},
                   {"end ", &saved->end}};
    for (size_t i = 0; i < WH_COUNT(vectors); i++) {
        const char *text = after(info, index, vectors[i].word);
        double n[3];
        if (text && wh_parse_doubles(text, n, 3) == 3) {
            *vectors[i].vector = (wh_vec3){n[0], n[1], n[2]};
            saved->has_center |= vectors[i].vector == &saved->center;
            return wh_length(*vectors[i].vector) < 1e9;
        }
    }
    const char *text = after(info, index, "nudge ");
    return text && read_nudge(text, &saved->change);
}

bool wh_saved_throw_read(const wh_node *info, wh_saved_throw *saved, wh_reason *reason)
{
    for (size_t i = 1; i < lines_of(info)->count; i++) {
        const char *line = after(info, i, "");
        if (after(info, i, "--")) {
            char *copy = strdup(line);
            if (!copy || !WH_PUSH(saved->flags, copy)) {
                free(copy);
                return wh_fail(reason, "out of memory");
            }
        } else if (!read_line(info, i, saved)) {
            return wh_fail(reason, "\"%s\" is not understood", line);
        }
    }
    return true;
}

void wh_saved_throw_free(wh_saved_throw *saved)
{
    for (size_t i = 0; i < saved->flags.count; i++)
        free(saved->flags.items[i]);
    WH_LIST_FREE(saved->flags);
}

/* trim.c - cuts a surface's grid along contours.
 *
 * The contours are split at the lines of the grid, and a line sweeps upwards. What is kept of each
 * cell becomes trapezoids, each of which grows until either of its sides ends. A corner that lies
 * on a neighbour's side becomes a corner of that one too, or the curved surface would crack. */
#include "geometry/nurbs/tessellate.h"

/* Costs, in vertices: of a step of the sweep, and of an edge or a trapezoid. */
static const double step_cost = 1.0 / 16, shape_cost = 2;

typedef struct {
    double x, y;
} point;

/* Part of a contour within one cell, or a line between columns. */
typedef struct {
    point low, high;
    size_t column;
    double x; /* in the middle of the present band */
    /* The trapezoid that it is the left side of, if `band` is the present one or the last. */
    size_t band, right, row;
    double bottom;
} edge;

typedef struct {
    point corners[4]; /* anticlockwise from the bottom left */
    size_t column, row;
} trapezoid;

/* A corner of trapezoids, and the vertex that was last made for it. */
typedef struct {
    point at;
    uint32_t vertex;
    size_t pieces[2];
} corner;

typedef struct {
    point at; /* with x and y exchanged */
    corner *same;
} transposed;

typedef struct {
    const wh_nurbs_cuts *u, *v;
    double cost, most_cost;
    WH_LIST(edge) edges; /* first the lines, then the others by their low ends */
    WH_LIST(double) heights;
    wh_indices crossing, open, was_open;
    size_t band, row; /* a band lies between two heights; they count from 2 */
    double bottom;
    WH_LIST(trapezoid) trapezoids;
    WH_LIST(corner) by_row;
    WH_LIST(transposed) by_column;
    wh_indices ring;
    wh_nurbs_triangles *out;
} trimmer;

static bool can_go_on(const trimmer *self)
{
    return self->cost <= self->most_cost;
}

/* Also for whatever begins with a point. */
static int compare_points(const void *a, const void *b)
{
    const point *first = a, *second = b;
    return first->y != second->y ? wh_compare_doubles(&first->y, &second->y)
                                 : wh_compare_doubles(&first->x, &second->x);
}

static int compare_edges(const void *a, const void *b)
{
    int order = compare_points(a, b);
    return order ? order : compare_points(&((const edge *)a)->high, &((const edge *)b)->high);
}

/* ---- Edges ---- */

static double cut_at(const wh_nurbs_cuts *cuts, size_t index)
{
    return cuts->items[index].parameter.at;
}

/* How many cuts are not above a value. */
static size_t cuts_until(const wh_nurbs_cuts *cuts, double value)
{
    size_t low = 0, high = cuts->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (cut_at(cuts, middle) <= value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The first cut on the way from one value to another, or that other. */
static double next_cut(const wh_nurbs_cuts *cuts, double from, double to)
{
    size_t passed = cuts_until(cuts, from);
    if (to > from)
        return passed < cuts->count ? fmin(cut_at(cuts, passed), to) : to;
    passed -= passed > 0 && cut_at(cuts, passed - 1) == from;
    return passed > 0 ? fmax(cut_at(cuts, passed - 1), to) : to;
}

static double x_at(point low, point high, double y)
{
    double x = low.x + (high.x - low.x) * ((y - low.y) / (high.y - low.y));
    return y == high.y ? high.x : wh_clamp(x, fmin(low.x, high.x), fmax(low.x, high.x));
}

/* What lies beside the grid is laid on its border, where it still switches. */
static bool add_edge(trimmer *self, point low, point high)
{
    if (low.y == high.y || low.y < 0 || high.y > 1)
        return true;
    low.x = wh_clamp(low.x, 0, 1);
    high.x = wh_clamp(high.x, 0, 1);
    size_t column = wh_min_size(cuts_until(self->u, fmin(low.x, high.x)), self->u->count - 1) - 1;
    return WH_PUSH(self->edges, (edge){.low = low, .high = high, .column = column}) &&
           WH_PUSH(self->heights, low.y) && WH_PUSH(self->heights, high.y);
}

static bool split_segment(trimmer *self, point low, point high)
{
    for (point at = low, next; at.y < high.y && can_go_on(self); at = next) {
        next.y = next_cut(self->v, at.y, high.y);
        double x = wh_clamp(x_at(low, high, next.y), fmin(at.x, high.x), fmax(at.x, high.x));
        next.x = next_cut(self->u, at.x, x);
        if (next.x != x)
            next.y = wh_clamp(low.y + (high.y - low.y) * ((next.x - low.x) / (high.x - low.x)),
                              at.y, next.y);
        self->cost += shape_cost;
        if (!add_edge(self, at, next))
            return false;
    }
    return true;
}

static point in_reach(wh_vec3 v)
{
    const double far = 1e9;
    return (point){v.x > -far ? fmin(v.x, far) : -far, v.y > -far ? fmin(v.y, far) : -far};
}

/* Sets `largest` to the signed area of the largest contour, twice over. */
static bool list_edges(trimmer *self, const wh_nurbs_contours *contours, double *largest)
{
    bool done = true;
    for (size_t i = 0; done && i < self->u->count; i++)
        done = WH_PUSH(self->edges, (edge){.low = {cut_at(self->u, i), 0},
                                           .high = {cut_at(self->u, i), 1},
                                           .column = wh_min_size(i, self->u->count - 2)});
    for (size_t i = 0; done && i < self->v->count; i++)
        done = WH_PUSH(self->heights, cut_at(self->v, i));
    for (size_t loop = 0, start = 0; done && loop < contours->ends.count; loop++) {
        size_t end = contours->ends.items[loop];
        double area = 0;
        for (size_t i = start; done && i < end; i++) {
            point from = in_reach(contours->points.items[i]);
            point to = in_reach(contours->points.items[i + 1 < end ? i + 1 : start]);
            area += from.x * to.y - to.x * from.y;
            done = from.y < to.y ? split_segment(self, from, to) : split_segment(self, to, from);
        }
        *largest = fabs(area) > fabs(*largest) ? area : *largest;
        start = end;
    }
    if (done && can_go_on(self) && self->edges.items && self->heights.items) {
        qsort(self->edges.items + self->u->count, self->edges.count - self->u->count, sizeof(edge),
              compare_edges);
        qsort(self->heights.items, self->heights.count, sizeof(double), wh_compare_doubles);
    }
    return done;
}

/* ---- The sweep ---- */

static bool close_trapezoid(trimmer *self, const edge *left)
{
    const edge *right = &self->edges.items[left->right];
    trapezoid made = {.column = left->column, .row = left->row};
    for (int top = 0; top < 2; top++) {
        double y = top ? self->bottom : left->bottom;
        double from = x_at(left->low, left->high, y), to = x_at(right->low, right->high, y);
        if (to < from) /* the contours cross */
            from = to = (from + to) / 2;
        made.corners[top ? 3 : 0] = (point){from, y};
        made.corners[top ? 2 : 1] = (point){to, y};
    }
    self->cost += shape_cost;
    bool is_empty =
        made.corners[0].x == made.corners[1].x && made.corners[2].x == made.corners[3].x;
    return is_empty || WH_PUSH(self->trapezoids, made);
}

static bool keep_between(trimmer *self, size_t left_index, size_t right)
{
    edge *left = &self->edges.items[left_index];
    bool was_open = left->band == self->band - 1;
    if (!was_open || left->right != right || left->row != self->row) {
        if (was_open && !close_trapezoid(self, left))
            return false;
        left->right = right;
        left->row = self->row;
        left->bottom = self->bottom;
    }
    left->band = self->band;
    self->cost += step_cost;
    return WH_PUSH(self->open, (uint32_t)left_index);
}

/* Closes the trapezoids that the present band has not gone on with. */
static bool end_band(trimmer *self)
{
    for (size_t i = 0; i < self->was_open.count; i++) {
        const edge *left = &self->edges.items[self->was_open.items[i]];
        if (left->band != self->band && !close_trapezoid(self, left))
            return false;
    }
    wh_indices spare = self->was_open;
    self->was_open = self->open;
    self->open = spare;
    self->open.count = 0;
    self->band++;
    return true;
}

static bool lies_right_of(const edge *a, const edge *b)
{
    return a->column != b->column ? a->column > b->column : a->x > b->x;
}

/* Drops the edges that have ended, and sorts the rest, which are nearly in order. */
static void order_crossing(trimmer *self, double top)
{
    edge *edges = self->edges.items;
    uint32_t *items = self->crossing.items;
    size_t kept = 0;
    for (size_t i = 0; i < self->crossing.count && can_go_on(self); i++) {
        uint32_t index = items[i];
        edge *own = &edges[index];
        if (own->high.y <= self->bottom)
            continue;
        own->x = x_at(own->low, own->high, self->bottom) + x_at(own->low, own->high, top);
        size_t at = kept++;
        for (; at > 0 && lies_right_of(&edges[items[at - 1]], own); at--)
            items[at] = items[at - 1];
        items[at] = index;
        self->cost += step_cost * (double)(kept - at);
    }
    self->crossing.count = kept;
}

static bool fill_band(trimmer *self, bool kept)
{
    size_t left = 0;
    for (size_t i = 0; i <= self->crossing.count; i++, kept = !kept) {
        size_t right = i < self->crossing.count ? self->crossing.items[i] : self->u->count - 1;
        size_t last = self->edges.items[right].column;
        for (size_t column = self->edges.items[left].column; kept && column <= last; column++) {
            if (!keep_between(self, left, column < last ? column + 1 : right))
                return false;
            left = column + 1;
        }
        left = right;
    }
    return end_band(self);
}

static bool sweep(trimmer *self, bool outside_is_kept)
{
    size_t next = self->u->count;
    for (size_t i = 0; i < self->heights.count && can_go_on(self); i++) {
        double top = self->heights.items[i];
        if (top == self->bottom)
            continue;
        self->row += self->bottom == cut_at(self->v, self->row + 1);
        for (; next < self->edges.count && self->edges.items[next].low.y < top; next++)
            if (!WH_PUSH(self->crossing, (uint32_t)next))
                return false;
        order_crossing(self, top);
        if (!fill_band(self, outside_is_kept))
            return false;
        self->bottom = top;
    }
    return end_band(self);
}

/* ---- Triangles ---- */

static bool list_corners(trimmer *self)
{
    size_t count = 4 * self->trapezoids.count;
    if (!WH_RESERVE(self->by_row, count))
        return false;
    corner *all = self->by_row.items;
    for (size_t i = 0; i < count; i++)
        all[i] = (corner){self->trapezoids.items[i / 4].corners[i % 4], .vertex = WH_NO_INDEX};
    qsort(all, count, sizeof *all, compare_points);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && compare_points(&all[i], &all[self->by_row.count - 1]) == 0)
            continue;
        corner *own = &all[self->by_row.count++];
        *own = all[i];
        if (!WH_PUSH(self->by_column, (transposed){{own->at.y, own->at.x}, own}))
            return false;
    }
    qsort(self->by_column.items, self->by_column.count, sizeof(transposed), compare_points);
    return true;
}

static bool add_vertex(trimmer *self, const trapezoid *shape, point at)
{
    wh_nurbs_vertex vertex = {{at.x, self->u->items[shape->column].parameter.span},
                              {at.y, self->v->items[shape->row].parameter.span}};
    return self->out->vertices.count < INT32_MAX && WH_PUSH(self->out->vertices, vertex);
}

static bool add_to_ring(trimmer *self, const trapezoid *shape, corner *at)
{
    size_t pieces[2] = {self->u->items[shape->column].piece, self->v->items[shape->row].piece};
    if (at->vertex == WH_NO_INDEX || memcmp(at->pieces, pieces, sizeof pieces) != 0) {
        at->vertex = (uint32_t)self->out->vertices.count;
        memcpy(at->pieces, pieces, sizeof pieces);
        if (!add_vertex(self, shape, at->at))
            return false;
    }
    self->cost += step_cost;
    return WH_PUSH(self->ring, at->vertex);
}

/* Adds the corners along a side, but for its last. A slanting side has no neighbour. */
static bool add_side(trimmer *self, const trapezoid *shape, point from, point to)
{
    int way = compare_points(&to, &from);
    if (from.x == to.x) {
        const transposed *at = bsearch(&(point){from.y, from.x}, self->by_column.items,
                                       self->by_column.count, sizeof *at, compare_points);
        for (; at && at->same->at.y != to.y; at += way)
            if (!add_to_ring(self, shape, at->same))
                return false;
        return true;
    }
    corner *at = bsearch(&from, self->by_row.items, self->by_row.count, sizeof *at, compare_points);
    if (at && from.y != to.y)
        return add_to_ring(self, shape, at);
    for (; at && at->at.x != to.x; at += way)
        if (!add_to_ring(self, shape, at))
            return false;
    return true;
}

static bool add_trapezoid(trimmer *self, const trapezoid *shape)
{
    const point *corners = shape->corners;
    point middle = {0, 0};
    size_t sides = 0;
    self->ring.count = 0;
    for (size_t i = 0; i < 4; i++) {
        sides += compare_points(&corners[i], &corners[(i + 1) % 4]) != 0;
        middle = (point){middle.x + corners[i].x / 4, middle.y + corners[i].y / 4};
        if (!add_side(self, shape, corners[i], corners[(i + 1) % 4]))
            return false;
    }
    /* A fan from a corner would have flat triangles along a side with more points. */
    size_t count = self->ring.count, from_corner = count == sides;
    uint32_t hub = from_corner ? self->ring.items[0] : (uint32_t)self->out->vertices.count;
    if (!from_corner && !add_vertex(self, shape, middle))
        return false;
    wh_indices *indices = &self->out->indices;
    for (size_t i = from_corner; i + from_corner < count; i++)
        if (!WH_PUSH(*indices, hub) || !WH_PUSH(*indices, self->ring.items[i]) ||
            !WH_PUSH(*indices, self->ring.items[(i + 1) % count]))
            return false;
    return true;
}

bool wh_nurbs_trim(const wh_nurbs_cuts cuts[2], const wh_nurbs_contours *contours, double most_cost,
                   double *cost, wh_nurbs_triangles *triangles)
{
    trimmer self = {&cuts[0], &cuts[1], *cost, most_cost, .band = 2, .out = triangles};
    double largest = 0;
    bool done = list_edges(&self, contours, &largest) && sweep(&self, largest <= 0) &&
                (!can_go_on(&self) || self.trapezoids.count == 0 || list_corners(&self));
    for (size_t i = 0; done && i < self.trapezoids.count && can_go_on(&self); i++)
        done = add_trapezoid(&self, &self.trapezoids.items[i]);
    *cost = self.cost;
    WH_LIST_FREE(self.edges);
    WH_LIST_FREE(self.heights);
    WH_LIST_FREE(self.crossing);
    WH_LIST_FREE(self.open);
    WH_LIST_FREE(self.was_open);
    WH_LIST_FREE(self.trapezoids);
    WH_LIST_FREE(self.by_row);
    WH_LIST_FREE(self.by_column);
    WH_LIST_FREE(self.ring);
    return done;
}

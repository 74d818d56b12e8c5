#include "bounce/physics/support.h"

enum { CELLS = 16 /* along a side of the cube map */, FEW_CORNERS = 24 };

static size_t cell_along(double part, double largest)
{
    double place = (part / largest + 1) * (CELLS / 2.0);
    return place >= CELLS ? CELLS - 1 : place > 0 ? (size_t)place : 0;
}

static size_t cell_of(wh_vec3 direction)
{
    const double parts[] = {direction.x, direction.y, direction.z};
    size_t axis = fabs(parts[1]) > fabs(parts[0]);
    axis = fabs(parts[2]) > fabs(parts[axis]) ? 2 : axis;
    double largest = fabs(parts[axis]);
    size_t side = 2 * axis + (parts[axis] < 0);
    return (side * CELLS + cell_along(parts[(axis + 1) % 3], largest)) * CELLS +
           cell_along(parts[(axis + 2) % 3], largest);
}

static wh_vec3 middle_of(size_t cell)
{
    size_t row = cell / CELLS, side = row / CELLS, axis = side / 2;
    double parts[3];
    parts[axis] = side % 2 ? -1 : 1;
    parts[(axis + 1) % 3] = (double)(2 * (row % CELLS) + 1) / CELLS - 1;
    parts[(axis + 2) % 3] = (double)(2 * (cell % CELLS) + 1) / CELLS - 1;
    return (wh_vec3){parts[0], parts[1], parts[2]};
}

bool wh_support_map_build(wh_support_map *map, const wh_points *corners, const wh_hull *hull)
{
    if (corners->count <= FEW_CORNERS)
        return true;
    size_t edges = 3 * hull->count;
    if (!WH_EXTEND(map->first_neighbour, corners->count + 1) || !WH_EXTEND(map->neighbours, edges))
        return false;
    uint32_t *first = map->first_neighbour.items;
    for (size_t i = 0; i < edges; i++)
        first[hull->items[i / 3].corners[i % 3]]++;
    for (size_t i = 0; i < corners->count; i++)
        first[i + 1] += first[i];
    for (size_t i = 0; i < edges; i++) {
        const uint32_t *face = hull->items[i / 3].corners;
        map->neighbours.items[--first[face[i % 3]]] = face[(i + 1) % 3];
    }
    for (size_t cell = 0; cell < (size_t)6 * CELLS * CELLS; cell++)
        if (!WH_PUSH(map->starts,
                     wh_support(corners->items, corners->count, NULL, middle_of(cell))))
            return false;
    return true;
}

void wh_support_map_free(wh_support_map *map)
{
    WH_LIST_FREE(map->neighbours);
    WH_LIST_FREE(map->first_neighbour);
    WH_LIST_FREE(map->starts);
}

/* On a convex hull, a corner with no higher neighbour is the highest. */
static uint32_t climb(const wh_vec3 *points, const wh_support_map *map, wh_vec3 direction)
{
    const uint32_t *first = map->first_neighbour.items;
    uint32_t best = map->starts.items[cell_of(direction)];
    double reach = wh_dot(points[best], direction);
    for (uint32_t from = WH_NO_INDEX; from != best;) {
        from = best;
        for (uint32_t i = first[from]; i < first[from + 1]; i++) {
            double along = wh_dot(points[map->neighbours.items[i]], direction);
            if (along > reach) {
                reach = along;
                best = map->neighbours.items[i];
            }
        }
    }
    return best;
}

uint32_t wh_support(const wh_vec3 *points, size_t count, const wh_support_map *map,
                    wh_vec3 direction)
{
    if (map && map->starts.count > 0)
        return climb(points, map, direction);
    uint32_t best = 0;
    double reach = wh_dot(points[0], direction);
    for (uint32_t i = 1; i < count; i++) {
        double along = wh_dot(points[i], direction);
        if (along > reach) {
            reach = along;
            best = i;
        }
    }
    return best;
}

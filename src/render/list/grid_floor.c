/* grid_floor.c - the mesh lies in the plane y = 0, and its unit is one cell. */
#include "render/list/grid_floor.h"

#include "runtime/mesh_cache.h"
#include "runtime/private.h"
#include "runtime/standard_views.h"

/* Each line is cut into pieces, along which it fades. */
enum { PIECES = 8, CELLS_A_MAJOR_LINE = 10 };
/* The share of the model's size by which the floor lies below it, to be hidden by a flat one. */
#define CLEARANCE 2e-3

/* `number` counts the lines from the world's axis, and `offset` is from the floor's middle. */
static void add_line(wh_mesh *mesh, wh_vec3 along, const float axis_color[4], double number,
                     double offset, double radius)
{
    const float grey[4] = {0.5F, 0.5F, 0.5F, fmod(number, CELLS_A_MAJOR_LINE) == 0 ? 0.9F : 0.5F};
    double reach = sqrt(fmax(radius * radius - offset * offset, 0));
    for (int i = 0; i <= PIECES; i++) {
        uint32_t vertex = (uint32_t)mesh->vertex_count++;
        wh_vec3 point = wh_add(wh_scale(along, reach * (2.0 * i / PIECES - 1)),
                               wh_scale((wh_vec3){along.z, 0, along.x}, offset));
        float *color =
            memcpy(&mesh->colors[4 * (size_t)vertex], number == 0 ? axis_color : grey, sizeof grey);
        color[3] *= (float)fmax(1 - pow(wh_length(point) / radius, number == 0 ? 6 : 2), 0);
        wh_vec3_store(point, &mesh->positions[3 * (size_t)vertex]);
        if (i > 0) {
            mesh->indices[mesh->index_count++] = vertex - 1;
            mesh->indices[mesh->index_count++] = vertex;
        }
    }
}

bool wh_grid_floor_update(wh_grid_floor *grid, wh_world *world, const wh_camera *camera)
{
    static const float red[4] = {0.9F, 0.2F, 0.2F, 1}, green[4] = {0.25F, 0.75F, 0.25F, 1},
                       blue[4] = {0.25F, 0.45F, 1, 1};
    const wh_flat_scene *flat = &world->flat;
    if (grid->mesh.positions && grid->layout == flat->layout && grid->marking == flat->marking &&
        grid->up == world->display.up)
        return true;
    const wh_quat turn = wh_upright_turn(world);
    wh_affine upright = wh_affine_of((wh_vec3){0}, wh_quat_inverse(turn), (wh_vec3){1, 1, 1});
    wh_box box = grid->extent ? *grid->extent : wh_place_bounds(world, camera, 0);
    box = wh_map_box(&upright, &box);
    double size = wh_length(wh_sub(box.max, box.min));
    if (!(size > 0 && isfinite(size))) {
        box = (wh_box){0};
        size = 10;
    }
    double cell = pow(10, round(log10(size / 14))), radius = size / cell;
    wh_vec3 middle = wh_scale(wh_mix(box.min, box.max, 0.5), 1 / cell);
    middle = (wh_vec3){round(middle.x), (box.min.y - CLEARANCE * size) / cell, round(middle.z)};
    int most = (int)radius;
    size_t lines = 2 * (2 * (size_t)most + 1);
    wh_mesh *mesh = &grid->mesh;
    if (!wh_mesh_allocate(mesh, &(wh_mesh_plan){WH_LINES, lines * (PIECES + 1), lines * 2 * PIECES,
                                                .colors = true}))
        return false;
    mesh->vertex_count = mesh->index_count = 0;
    for (int i = -most; i <= most; i++) {
        add_line(mesh, WH_RIGHT, red, middle.z + i, i, radius);
        add_line(mesh, (wh_vec3){0, 0, 1}, world->display.up == WHIRL_UP_Z ? green : blue,
                 middle.x + i, i, radius);
    }
    wh_mesh_measure(mesh);
    mesh->translucent = true;
    mesh->built = mesh->moved = wh_new_mesh_state(world);
    grid->to_world =
        wh_affine_of(wh_rotate(turn, wh_scale(middle, cell)), turn, (wh_vec3){cell, cell, cell});
    grid->layout = flat->layout;
    grid->marking = flat->marking;
    grid->up = world->display.up;
    return true;
}

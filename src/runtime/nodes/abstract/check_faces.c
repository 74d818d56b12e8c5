/* check_faces.c - warns about indices that point past their lists. It runs on every mesh that is
 * read, so sound data costs one pass of vector instructions. */
#include "runtime/nodes/abstract/composed_geometry.h"
#include "runtime/world.h"

enum { BLOCK = 64 };

typedef struct {
    const char *field, *index, *values, *remedy;
} attribute_words;

typedef struct {
    const wh_node *node;
    const wh_faces *faces;
    const char *index_name;
    wh_diag *diag;
} inspection;

/* The first index outside 0 to limit - 1, or NULL. With `separated`, -1 is allowed too. */
static const int32_t *find_stray(const int32_t *index, size_t count, size_t limit, bool separated)
{
    uint32_t shift = separated, end = (uint32_t)wh_min_size(limit, INT32_MAX) + shift;
    size_t at = 0;
    for (; at + BLOCK <= count; at += BLOCK) {
        const int32_t *block = index + at;
        uint32_t strays = 0;
        for (size_t i = 0; i < BLOCK; i++)
            strays += (uint32_t)block[i] + shift >= end;
        if (strays)
            break;
    }
    for (; at < count; at++)
        if ((uint32_t)index[at] + shift >= end)
            return &index[at];
    return NULL;
}

static size_t count_faces(const wh_faces *faces)
{
    if (faces->face_size)
        return faces->index_count / faces->face_size;
    size_t count = 0;
    for (size_t i = 0; i < faces->index_count; i++)
        count += faces->index[i] != -1 && (i == 0 || faces->index[i - 1] == -1);
    return count;
}

/* An index may leave out its last -1. */
static size_t count_corners(const wh_faces *faces)
{
    size_t count = faces->index_count;
    while (faces->index && count > 0 && faces->index[count - 1] == -1)
        count--;
    return count;
}

/* How many values a list needs to serve by the faces' own numbers, or by the points'. */
static size_t values_needed(const wh_faces *faces, const wh_attribute *attribute)
{
    if (attribute->per_face)
        return count_faces(faces);
    if (!faces->index)
        return wh_min_size(faces->index_count, faces->point_count);
    size_t needed = 0;
    for (size_t i = 0; i < faces->index_count && attribute->count < faces->point_count; i++)
        if (faces->index[i] >= 0 && (size_t)faces->index[i] < faces->point_count)
            needed = wh_max_size(needed, (size_t)faces->index[i] + 1);
    return needed;
}

static void check_attribute(const inspection *in, const wh_attribute *attribute,
                            const attribute_words *words)
{
    const char *type = in->node->type->name;
    if (attribute->count == 0)
        return;
    if (attribute->index_count == 0) {
        size_t needed = values_needed(in->faces, attribute);
        if (needed > attribute->count)
            wh_warning(in->diag, wh_node_span(in->node), "%s's %s has %zu %s, but %s needs %zu; %s",
                       type, words->field, attribute->count, words->values, in->index_name, needed,
                       words->remedy);
        return;
    }
    size_t needed = attribute->per_face ? count_faces(in->faces) : count_corners(in->faces);
    const int32_t *stray = find_stray(attribute->index, wh_min_size(needed, attribute->index_count),
                                      attribute->count, !attribute->per_face);
    if (stray)
        wh_warning(in->diag, wh_node_span(in->node), "%s's %s holds %d, but %s has %zu %s; %s",
                   type, words->index, (int)*stray, words->field, attribute->count, words->values,
                   words->remedy);
    if (attribute->index_count < needed)
        wh_warning(in->diag, wh_node_span(in->node),
                   "%s's %s has %zu entries, but %s needs %zu; the rest count as if it were empty",
                   type, words->index, attribute->index_count, in->index_name, needed);
}

static void check_points(const inspection *in)
{
    const wh_faces *faces = in->faces;
    const char *type = in->node->type->name;
    const int32_t *stray = faces->index ? find_stray(faces->index, faces->index_count,
                                                     faces->point_count, faces->face_size == 0)
                                        : NULL;
    if (stray)
        wh_warning(
            in->diag, wh_node_span(in->node),
            "%s's %s holds %d, but coord has %zu points; each %s with such an index is skipped",
            type, in->index_name, (int)*stray, faces->point_count,
            faces->primitive == WH_TRIANGLES ? "face" : "line");
}

void wh_check_has_index(const wh_meshing *job, const wh_faces *faces, const char *index_name)
{
    const wh_node *node = job->node;
    /* Exporters leave such a node to hold the points that other shapes USE. */
    const wh_node *coord = ((const wh_composed *)node)->coord;
    if (!job->only_points && faces->point_count > 0 && faces->index_count == 0 &&
        !coord->name.chars && !(node->flags & (WH_NODE_ROUTED_TO | WH_NODE_IN_BODY)))
        wh_warning(wh_world_diag(job->world), wh_node_span(node),
                   "%s has points but no %s, so nothing is drawn; a PointSet would show them",
                   node->type->name, index_name);
}

void wh_check_faces(const wh_node *node, const wh_faces *faces, const char *index_name,
                    wh_diag *diag)
{
    static const attribute_words normals = {"normal", "normalIndex", "vectors",
                                            "the missing ones are generated"};
    static const attribute_words colors = {"color", "colorIndex", "colours",
                                           "the last stands in for the missing ones"};
    static const attribute_words texcoords = {"texCoord", "texCoordIndex", "points",
                                              "the last stands in for the missing ones"};
    /* The points often come later, from an interpolator or a script. */
    if (faces->point_count == 0)
        return;
    inspection in = {node, faces, index_name, diag};
    check_points(&in);
    check_attribute(&in, &faces->normals, &normals);
    check_attribute(&in, &faces->colors, &colors);
    for (int set = 0; set < faces->texture_sets; set++) {
        const wh_attribute *given = &faces->texcoords[set];
        check_attribute(&in, given, &texcoords);
        const wh_node *source = wh_texture_set(((const wh_composed *)node)->tex_coord, set);
        if (source &&
            (wh_is_a(source, "NurbsTextureCoordinate") || wh_is_a(source, "NurbsTextureSurface")))
            wh_warning(diag, wh_node_span(node), "%s is ignored on %s, which is no NURBS surface",
                       source->type->name, node->type->name);
        if (given->count > 0 && given->width == 3 && faces->fog_depths.count > 0)
            wh_warning(diag, wh_node_span(node),
                       "fogCoord is ignored beside a TextureCoordinate3D");
    }
}

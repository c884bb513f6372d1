#include "game/assets/nodes.h"

#include "base/text.h"
#include "content/model/store.h"
#include "game/file_kind.h"
#include "game/game.h"

#include <string.h>

#define LEAST_SCALE 1e-6f

// A file may give one name to many nodes. The second is "Lamp 2".
static const char *unique_name(drift_pieces *pieces, const char *given, drift_map *uses)
{
    char *plain = drift_arena_copy_text(&pieces->arena, given, strlen(given));
    for (char *slash = plain; (slash = strpbrk(slash, "/\\"));) {
        *slash = '_';
    }
    const char *name = plain;
    uint32_t number = 1;
    drift_map_find(uses, drift_hash_text(plain), &number);
    while (drift_map_find(&pieces->by_name, drift_hash_text(name), NULL)) {
        name = drift_arena_print(&pieces->arena, "%s %u", plain, ++number);
    }
    drift_map_set(uses, drift_hash_text(plain), number);
    return name;
}

// An entity cannot be sheared or flat. What is lost of that is made up in the piece's own parts.
static drift_transform transform_within(const drift_transform *parent, const drift_affine *world)
{
    const drift_affine outer = drift_transform_to_affine(parent);
    const drift_affine inverse = drift_affine_inverse(&outer);
    const drift_affine within = drift_affine_multiply(&inverse, world);
    const drift_joint_pose pose = drift_joint_pose_from_affine(&within);
    const drift_vec3 size = drift_vec3_multiply(pose.scale, parent->scale);
    const float least = drift_min(fabsf(size.x), drift_min(fabsf(size.y), fabsf(size.z)));
    return (drift_transform){within.origin, pose.rotation,
                             least < LEAST_SCALE ? drift_vec3_splat(1) : pose.scale};
}

static uint32_t add_piece(drift_pieces *pieces, const char *name, uint32_t node, uint32_t parent)
{
    const drift_transform *outer = &pieces->items[parent].world;
    const drift_transform local = transform_within(outer, &pieces->model->nodes[node].world);
    pieces->items[pieces->count] =
        (drift_piece){name, node, parent, local, .world = drift_transform_combine(outer, &local)};
    drift_map_set(&pieces->by_name, drift_hash_text(name), pieces->count);
    return pieces->count++;
}

static void share_out_parts(drift_pieces *pieces, const uint32_t *owners)
{
    const drift_model *model = pieces->model;
    for (uint32_t i = 0; i < model->part_count; ++i) {
        pieces->items[owners[model->parts[i].node]].part_count += 1;
    }
    for (uint32_t i = 0, first = 0; i < pieces->count; ++i) {
        pieces->items[i].first_part = first;
        first += pieces->items[i].part_count;
        pieces->items[i].part_count = 0;
    }
    pieces->parts = DRIFT_ARENA_NEW(&pieces->arena, uint32_t, model->part_count);
    for (uint32_t i = 0; i < model->part_count; ++i) {
        drift_piece *owner = &pieces->items[owners[model->parts[i].node]];
        pieces->parts[owner->first_part + owner->part_count++] = i;
    }
}

drift_pieces *drift_pieces_make(const drift_allocator *allocator, const drift_model *model)
{
    drift_pieces *pieces = drift_allocate(allocator, 1, sizeof(*pieces));
    *pieces =
        (drift_pieces){{.allocator = allocator}, model, .count = 1, .by_name.allocator = allocator};
    pieces->items = DRIFT_ARENA_NEW(&pieces->arena, drift_piece, (size_t)model->node_count + 1);
    pieces->items[0] = (drift_piece){"", DRIFT_NONE, .local = drift_transform_defaults(),
                                     .world = drift_transform_defaults()};
    drift_map_set(&pieces->by_name, drift_hash_text(""), 0);
    uint32_t *owners = DRIFT_ARENA_NEW(&pieces->arena, uint32_t, model->node_count);
    drift_map uses = {.allocator = allocator};
    for (uint32_t i = 0; i < model->node_count; ++i) {
        const drift_model_node *node = &model->nodes[i];
        const uint32_t above = node->parent == DRIFT_NONE ? 0 : owners[node->parent];
        const bool matters = *node->name || node->light != DRIFT_NONE || node->extras;
        owners[i] =
            node->in_scene && matters
                ? add_piece(pieces, unique_name(pieces, *node->name ? node->name : "node", &uses),
                            i, above)
                : above;
    }
    drift_map_release(&uses);
    share_out_parts(pieces, owners);
    return pieces;
}

void drift_pieces_destroy(drift_pieces *pieces)
{
    if (pieces) {
        const drift_allocator *allocator = pieces->arena.allocator;
        drift_map_release(&pieces->by_name);
        drift_arena_release(&pieces->arena);
        drift_free(allocator, pieces);
    }
}

const drift_piece *drift_pieces_find(const drift_pieces *pieces, const char *name,
                                     drift_error *error)
{
    uint32_t index;
    if (drift_map_find(&pieces->by_name, drift_hash_text(name), &index)) {
        return &pieces->items[index];
    }
    drift_suggestion suggestion = {.wrong = name};
    for (uint32_t i = 1; i < pieces->count; ++i) {
        drift_suggestion_offer(&suggestion, pieces->items[i].name);
    }
    drift_fail(error, DRIFT_ERROR_ARGUMENT, "it has no node called \"%s\"; %s", name,
               drift_suggestion_advice(&suggestion));
    return NULL;
}

static void add_part(drift_model *own, const drift_model *whole, uint32_t index,
                     const drift_affine *inverse)
{
    const drift_geometry *geometry = whole->geometries[whole->parts[index].geometry];
    if (own->geometry_count == 0 || own->geometries[own->geometry_count - 1] != geometry) {
        own->geometries[own->geometry_count++] = geometry;
    }
    drift_model_part *part = &own->parts[own->part_count++];
    *part = whole->parts[index];
    part->geometry = own->geometry_count - 1;
    part->node = 0;
    part->instance = DRIFT_NONE;
    part->transform = drift_affine_multiply(inverse, &part->transform);
    part->bounds = drift_bounds_transform(drift_geometry_bounds(geometry), &part->transform);
    own->bounds = drift_bounds_union(own->bounds, part->bounds);
    own->triangle_count += geometry->topology == DRIFT_TRIANGLES ? geometry->index_count / 3 : 0;
}

const drift_model *drift_piece_model(drift_pieces *pieces, const drift_piece *piece)
{
    drift_arena *arena = &pieces->arena;
    const drift_model *whole = pieces->model;
    drift_model *own = DRIFT_ARENA_NEW(arena, drift_model, 1);
    *own = (drift_model){.images = whole->images,
                         .materials = whole->materials,
                         .primitives = whole->primitives,
                         .nodes = DRIFT_ARENA_NEW(arena, drift_model_node, 1),
                         .variants = whole->variants,
                         .image_count = whole->image_count,
                         .material_count = whole->material_count,
                         .primitive_count = whole->primitive_count,
                         .node_count = 1,
                         .variant_count = whole->variant_count,
                         .hulls_wanted = whole->hulls_wanted,
                         .geometries =
                             DRIFT_ARENA_NEW(arena, const drift_geometry *, piece->part_count),
                         .parts = DRIFT_ARENA_NEW(arena, drift_model_part, piece->part_count),
                         .bounds = drift_bounds_empty()};
    own->nodes[0] = drift_model_blank_node();
    own->nodes[0].name = piece->name;
    own->nodes[0].in_scene = true;
    const drift_affine pivot = drift_transform_to_affine(&piece->world);
    const drift_affine inverse = drift_affine_inverse(&pivot);
    for (uint32_t i = 0; i < piece->part_count; ++i) {
        add_part(own, whole, pieces->parts[piece->first_part + i], &inverse);
    }
    return own;
}

const char *drift_piece_mark(const char *name)
{
    for (const char *mark = strchr(name, '#'); mark; mark = strchr(mark + 1, '#')) {
        if (drift_names_model(name, (size_t)(mark - name))) {
            return mark;
        }
    }
    return NULL;
}

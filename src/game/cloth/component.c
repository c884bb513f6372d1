// The component's table, and the shape that it describes.
#include "game/cloth/cloth.h"
#include "game/fields.h"
#include "sim/physics/cloth/fields.h"

static const drift_field index_item = {.type = DRIFT_FIELD_U32};
static const drift_field uv_item = {.type = DRIFT_FIELD_VEC2, DRIFT_RANGE(-1e9, 1e9)};

#define TRIANGLES(member) DRIFT_FIELD(drift_cloth_triangles, member, LIST)
static const drift_field triangle_fields[] = {
    {TRIANGLES(positions), .item = &drift_point_item, DRIFT_RANGE(0, DRIFT_CLOTH_MAX_VERTICES),
     .help = "Each [x, y, z]; those in one place move as one"},
    {TRIANGLES(indices), .item = &index_item, DRIFT_RANGE(0, DRIFT_CLOTH_MAX_INDICES),
     .help = "Three for each triangle"},
    {TRIANGLES(uvs), .item = &uv_item, DRIFT_RANGE(0, DRIFT_CLOTH_MAX_VERTICES),
     .help = "None, or one for each position"},
};
static const drift_schema triangles_schema =
    DRIFT_SCHEMA("triangles", drift_cloth_triangles, triangle_fields, "Any shape, at rest.");

static const char *const forms[] = {"grid", "model", "triangles", NULL};
static const char *const pinnings[] = {"none",        "top",     "left", "top_and_bottom",
                                       "top_corners", "corners", NULL};

#define CLOTH(member, kind) DRIFT_FIELD(drift_cloth_component, member, kind)
static const drift_field fields[] = {
    {CLOTH(form, VARIANT), .choices = forms},
    {CLOTH(grid, STRUCT), .schema = &drift_cloth_grid_schema},
    {CLOTH(model, PATH), .help = "A model's file, all of whose triangles make one sheet"},
    {CLOTH(triangles, STRUCT), .schema = &triangles_schema},
    {CLOTH(pinned, ENUM), .choices = pinnings, .help = "The edges or corners that are pinned"},
    {CLOTH(pins, LIST), .item = &drift_point_item, DRIFT_RANGE(0, 1024),
     .help = "More pins: the nearest vertex to each [x, y, z], in the entity's axes"},
    {CLOTH(holder, ENTITY), .help = "What those pins move with; none means this entity"},
    DRIFT_FABRIC_FIELDS(drift_cloth_component),
    {CLOTH(wind, VEC3), DRIFT_WIND_RANGE, .unit = "m/s", .given = "has_wind",
     .help = "Takes the place of the `weather`'s"},
    {CLOTH(has_wind, BOOL)},
    {CLOTH(shadows, BOOL), .initial = {1}, .help = "Whether it casts them"},
};
DRIFT_DEFINE_SCHEMA("cloth", drift_cloth_component, fields,
                    "A sheet that hangs, drapes and blows about, drawn with the entity's material.")

static void make_grid(const drift_cloth_grid *grid, drift_geometry *made)
{
    made->vertex_count = grid->columns * grid->rows;
    made->index_count = drift_cloth_grid_indices(grid);
    made->positions = drift_allocate(made->allocator, made->vertex_count, sizeof(drift_vec3));
    made->uvs[0] = drift_allocate(made->allocator, made->vertex_count, sizeof(drift_vec2));
    made->indices = drift_allocate(made->allocator, made->index_count, sizeof(uint32_t));
    drift_cloth_grid_fill(grid, made->positions, made->indices);
    for (uint32_t i = 0; i < made->vertex_count; ++i) {
        made->uvs[0][i] = (drift_vec2){0.5f + made->positions[i].x / grid->size.x,
                                       0.5f - made->positions[i].y / grid->size.y};
    }
}

static bool add_part(drift_geometry *whole, const drift_geometry *part, const drift_affine *place,
                     drift_error *error)
{
    if (part->vertex_count > DRIFT_CLOTH_MAX_VERTICES - whole->vertex_count ||
        part->index_count > DRIFT_CLOTH_MAX_INDICES - whole->index_count) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "a cloth may have at most %d vertices and %d indices",
                          DRIFT_CLOTH_MAX_VERTICES, DRIFT_CLOTH_MAX_INDICES);
    }
    const drift_geometry bare = {DRIFT_TRIANGLES,         part->vertex_count,
                                 part->index_count,       .positions = part->positions,
                                 .uvs = {part->uvs[0]},   .colors = part->colors,
                                 .indices = part->indices};
    drift_geometry_append(whole, &bare, place, (drift_vec4){1, 1, 1, 1});
    return true;
}

static bool read_triangles(const drift_entities *entities, const drift_cloth_triangles *from,
                           drift_geometry *made, drift_error *error)
{
    drift_geometry read = {0};
    uint32_t uv_count;
    read.positions =
        (void *)drift_list_read(entities, from->positions, sizeof(drift_vec3), &read.vertex_count);
    read.indices =
        (void *)drift_list_read(entities, from->indices, sizeof(uint32_t), &read.index_count);
    read.uvs[0] = (void *)drift_list_read(entities, from->uvs, sizeof(drift_vec2), &uv_count);
    if (uv_count != 0 && uv_count != read.vertex_count) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "cloth.triangles.uvs has %u items, but there are %u positions", uv_count,
                          read.vertex_count);
    }
    drift_error cause;
    return drift_geometry_check(&read, &cause)
               ? add_part(made, &read, NULL, error)
               : drift_fail(error, cause.code, "cloth.triangles: %s", cause.message);
}

static bool read_model(drift_game *game, drift_text name, drift_geometry *made, drift_error *error)
{
    const drift_model *model = drift_game_model(game, drift_text_read(game->entities, name), error);
    bool sound = model;
    for (uint32_t i = 0; sound && i < model->part_count; ++i) {
        const drift_geometry *part = model->geometries[model->parts[i].geometry];
        sound = part->topology != DRIFT_TRIANGLES ||
                add_part(made, part, &model->parts[i].transform, error);
    }
    return sound;
}

bool drift_cloth_geometry(drift_game *game, const drift_cloth_component *cloth,
                          drift_geometry *geometry, drift_error *error)
{
    *geometry = (drift_geometry){.allocator = game->desc.allocator};
    if (cloth->form != DRIFT_CLOTH_GRID) {
        return (cloth->form == DRIFT_CLOTH_MODEL
                    ? read_model(game, cloth->model, geometry, error)
                    : read_triangles(game->entities, &cloth->triangles, geometry, error)) &&
               (geometry->index_count > 0 ||
                drift_fail(error, DRIFT_ERROR_ARGUMENT, "the cloth has no triangles"));
    }
    const bool sound = drift_cloth_grid_check(&cloth->grid, error);
    if (sound) {
        make_grid(&cloth->grid, geometry);
    }
    return sound;
}

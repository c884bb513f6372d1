// Each sheet's mesh, rewritten for every picture.
#include "game/cloth/cloth.h"
#include "game/drawing/drawing.h"

#include <string.h>

// Apart from the entity's mesh, if it has one too.
#define DRIFT_CLOTH_ID (DRIFT_MESH_ID | (uint64_t)1 << 61)

static void release(const drift_game_cloth_data *self, drift_shown_cloth *shown)
{
    if (shown->mesh.generation) {
        drift_mesh_destroy(self->renderer, shown->mesh);
    }
    drift_geometry_release(&shown->geometry);
    *shown = (drift_shown_cloth){0};
}

// drift_geometry_make_tangents() would allocate, and may split vertices.
static void find_tangents(drift_geometry *geometry)
{
    const drift_vec3 *positions = geometry->positions;
    const drift_vec2 *uvs = geometry->uvs[0];
    memset(geometry->tangents, 0, geometry->vertex_count * sizeof(drift_vec4));
    for (uint32_t first = 0; first < geometry->index_count; first += 3) {
        const uint32_t *at = geometry->indices + first;
        const drift_vec2 b = {uvs[at[1]].x - uvs[at[0]].x, uvs[at[1]].y - uvs[at[0]].y};
        const drift_vec2 c = {uvs[at[2]].x - uvs[at[0]].x, uvs[at[2]].y - uvs[at[0]].y};
        const float turn = b.x * c.y > c.x * b.y ? 1 : -1;
        const drift_vec3 along = drift_vec3_add_scaled(
            drift_vec3_scale(drift_vec3_subtract(positions[at[1]], positions[at[0]]), c.y),
            drift_vec3_subtract(positions[at[2]], positions[at[0]]), -b.y);
        for (uint32_t corner = 0; corner < 3; ++corner) {
            drift_vec4 *sum = &geometry->tangents[at[corner]];
            *sum = drift_vec4_from(drift_vec3_add_scaled(drift_vec4_xyz(*sum), along, turn), -turn);
        }
    }
    for (uint32_t i = 0; i < geometry->vertex_count; ++i) {
        const drift_vec3 sum = drift_vec4_xyz(geometry->tangents[i]);
        const drift_vec3 normal = geometry->normals[i];
        geometry->tangents[i] = drift_vec4_from(
            drift_vec3_normalize(drift_vec3_add_scaled(sum, normal, -drift_vec3_dot(sum, normal))),
            geometry->tangents[i].w);
    }
}

// NULL if it has no sheet that fits its component.
static drift_shown_cloth *find_shown(drift_game_cloth_data *self, drift_cloth_link link,
                                     const drift_cloth_component *cloth)
{
    const drift_allocator *allocator = self->game->desc.allocator;
    const uint32_t count = drift_cloth_vertices(self->cloths, link.cloth);
    if (count == 0) {
        return NULL;
    }
    if (link.cloth.slot >= self->shown.count) {
        DRIFT_ARRAY_RESIZE(allocator, &self->shown, link.cloth.slot + 1);
    }
    drift_shown_cloth *shown = &self->shown.items[link.cloth.slot];
    drift_geometry *geometry = &shown->geometry;
    if (shown->recipe != link.recipe) {
        release(self, shown);
        shown->recipe = link.recipe;
        drift_error reported_already;
        if (drift_cloth_geometry(self->game, cloth, geometry, &reported_already)) {
            geometry->normals =
                drift_allocate(allocator, geometry->vertex_count, sizeof(drift_vec3));
        }
    }
    shown->seen = true;
    return geometry->normals && geometry->vertex_count == count ? shown : NULL;
}

static bool draw_cloth(drift_game_cloth_data *self, drift_game_drawer *drawer, drift_entity entity,
                       float blend, drift_error *error)
{
    drift_game *game = self->game;
    drift_cloth_component cloth;
    drift_entity_get(game->entities, entity, &drift_cloth_component_schema, &cloth);
    const drift_cloth_link link = drift_cloth_link_of(self, entity);
    drift_shown_cloth *shown = find_shown(self, link, &cloth);
    if (!shown) {
        return true;
    }
    drift_geometry *geometry = &shown->geometry;
    const drift_dvec3 origin =
        drift_cloth_read(self->cloths, link.cloth, blend, geometry->positions, geometry->normals);
    if (!geometry->tangents && geometry->uvs[0] && drift_needs_tangents(game->entities, entity)) {
        geometry->tangents =
            drift_allocate(geometry->allocator, geometry->vertex_count, sizeof(drift_vec4));
    }
    if (geometry->tangents) {
        find_tangents(geometry);
    }
    if (!shown->mesh.generation) {
        shown->mesh = drift_mesh_create(self->renderer, &(drift_geometry){0}, error);
    }
    if (!shown->mesh.generation ||
        !drift_mesh_update(self->renderer, shown->mesh, geometry, error)) {
        return false;
    }
    const drift_shown_mesh placed = {entity, .shape_size = {1, 1, 1},
                                     .transform = drift_affine_at(origin), .shadows = cloth.shadows,
                                     .double_sided = true};
    drift_mesh_overlay overlay;
    drift_draw draw = drift_draw_of(game, drawer, &placed, &overlay);
    draw.mesh = shown->mesh;
    draw.id = DRIFT_CLOTH_ID | drift_entity_to_number(entity);
    drift_render_draw(self->renderer, &draw);
    return true;
}

bool drift_draw_cloths(drift_game *game, void *data, drift_game_drawing *drawing,
                       drift_error *error)
{
    drift_game_cloth_data *self = data;
    const drift_schema *schema = &drift_cloth_component_schema;
    drift_game_drawer *drawer = drift_game_module_data(game, &drift_drawing_module);
    if (!drawer || !drawer->renderer) {
        return true;
    }
    self->renderer = drawer->renderer;
    bool drawn = true;
    for (uint32_t row = 0; drawn && row < drift_component_count(game->entities, schema); ++row) {
        drawn = draw_cloth(self, drawer, drift_component_owner(game->entities, schema, row),
                           drawing->frame->blend, error);
    }
    for (uint32_t i = 0; i < self->shown.count; ++i) {
        if (!self->shown.items[i].seen) {
            release(self, &self->shown.items[i]);
        }
        self->shown.items[i].seen = false;
    }
    return drawn;
}

void drift_forget_shown_cloths(drift_game *game, void *data)
{
    drift_game_cloth_data *self = data;
    for (uint32_t i = 0; i < self->shown.count; ++i) {
        release(self, &self->shown.items[i]);
    }
    DRIFT_ARRAY_FREE(game->desc.allocator, &self->shown);
}

// The mesh of each `geometry` component, rewritten in place as that changes.
#include "game/drawing/drawing.h"

#include <string.h>

#define PACED_SECONDS 0.002 // of a frame

enum {
    POSITIONS,
    NORMALS,
    TANGENTS,
    UVS,
    SECOND_UVS,
    COLORS,
    TRAITS,
    ATTRIBUTES,
};

static const struct {
    const char *name;
    size_t size;
} attributes[ATTRIBUTES] = {
    {"positions", sizeof(drift_vec3)},       {"normals", sizeof(drift_vec3)},
    {"tangents", sizeof(drift_vec4)},        {"uvs", sizeof(drift_vec2)},
    {"second_uvs", sizeof(drift_vec2)},      {"colors", sizeof(drift_vec4)},
    {"traits", sizeof(drift_vertex_traits)},
};

typedef struct recipe {
    drift_geometry_component given;
    drift_list lists[ATTRIBUTES];
    drift_simplifying simplifying;
    bool simplified, needs_tangents;
} recipe;

static uint64_t key_of(drift_entity entity)
{
    return drift_hash_mix(drift_entity_to_number(entity));
}

bool drift_needs_tangents(const drift_entities *entities, drift_entity entity)
{
    drift_maps_component maps;
    drift_surface surface;
    drift_entity_get(entities, entity, &drift_maps_component_schema, &maps);
    drift_entity_get(entities, entity, &drift_surface_schema, &surface);
    const drift_text *files = maps.files;
    return files[DRIFT_MAP_NORMAL].id || files[DRIFT_MAP_CLEARCOAT_NORMAL].id ||
           files[DRIFT_MAP_WHOLE_NORMAL].id || files[DRIFT_MAP_WRINKLES].id ||
           files[DRIFT_MAP_ANISOTROPY].id || surface.anisotropy > 0 ||
           surface.shading != DRIFT_SHADING_STANDARD ||
           drift_entity_has(entities, entity, &drift_shader_component_schema);
}

static recipe recipe_of(const drift_entities *entities, drift_entity entity)
{
    drift_geometry_component given;
    drift_entity_get(entities, entity, &drift_geometry_component_schema, &given);
    recipe made = {given, .lists = {given.positions, given.normals, given.tangents, given.uvs,
                                    given.second_uvs, given.colors, given.traits}};
    made.simplified =
        drift_entity_get(entities, entity, &drift_simplifying_schema, &made.simplifying);
    made.needs_tangents = drift_needs_tangents(entities, entity);
    return made;
}

static uint64_t hash_of(const drift_entities *entities, const recipe *from)
{
    const uint32_t choices[] = {from->given.topology, from->given.smooth, from->simplified,
                                from->needs_tangents};
    uint64_t hash = drift_hash_bytes(&from->simplifying, sizeof(from->simplifying),
                                     drift_hash_bytes(choices, sizeof(choices), 0));
    for (uint32_t i = 0; i < ATTRIBUTES; ++i) {
        hash = drift_list_hash(entities, from->lists[i], hash);
    }
    return drift_list_hash(entities, from->given.indices, hash);
}

// It borrows the lists. With no indices of its own it has a count, but no array.
static bool read_geometry(const drift_entities *entities, const recipe *from, drift_geometry *read,
                          drift_error *error)
{
    void *arrays[ATTRIBUTES];
    uint32_t counts[ATTRIBUTES];
    for (uint32_t i = 0; i < ATTRIBUTES; ++i) {
        arrays[i] =
            (void *)drift_list_read(entities, from->lists[i], attributes[i].size, &counts[i]);
        if (counts[i] != 0 && counts[i] != counts[POSITIONS]) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "geometry.%s has %u items, but there are %u positions",
                              attributes[i].name, counts[i], counts[POSITIONS]);
        }
    }
    *read =
        (drift_geometry){from->given.topology,           counts[POSITIONS],
                         .positions = arrays[POSITIONS], .normals = arrays[NORMALS],
                         .tangents = arrays[TANGENTS],   .uvs = {arrays[UVS], arrays[SECOND_UVS]},
                         .colors = arrays[COLORS],       .traits = arrays[TRAITS]};
    read->indices = (void *)drift_list_read(entities, from->given.indices, sizeof(uint32_t),
                                            &read->index_count);
    drift_error cause;
    if (!drift_geometry_check(read, &cause)) {
        return drift_fail(error, cause.code, "geometry: %s", cause.message);
    }
    const uint32_t corners = read->topology == DRIFT_TRIANGLES ? 3
                             : read->topology == DRIFT_LINES   ? 2
                                                               : 1;
    read->index_count = read->indices ? read->index_count : read->vertex_count;
    return read->index_count % corners == 0 ||
           drift_fail(
               error, DRIFT_ERROR_ARGUMENT,
               "with no geometry.indices, the positions are taken %u at a time, but there are %u",
               corners, read->vertex_count);
}

bool drift_load_sculpture(drift_game *game, drift_entity entity, drift_error *error)
{
    const drift_entities *entities = game->entities;
    if (!drift_entity_has(entities, entity, &drift_geometry_component_schema)) {
        return true;
    }
    if (drift_entity_has(entities, entity, &drift_mesh_component_schema)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a `geometry` takes the place of a `mesh`; give only one");
    }
    const recipe from = recipe_of(entities, entity);
    return read_geometry(entities, &from, &(drift_geometry){0}, error);
}

// Keeps the array that it is given if that is of the right length, so that steady play allocates
// nothing.
static void *refill(const drift_allocator *allocator, void *array, uint32_t held, const void *items,
                    uint32_t count, size_t size)
{
    if (held != count || !array) {
        drift_free(allocator, array);
        array = count > 0 ? drift_allocate(allocator, count, size) : NULL;
    }
    return items && array ? memcpy(array, items, count * size) : array;
}

#define REFILL(member, wanted)                                                                     \
    refill(own->allocator, own->member, own->vertex_count, read->member,                           \
           (wanted) ? read->vertex_count : 0, sizeof(*own->member))

static void copy_geometry(drift_geometry *own, const drift_geometry *read, bool makes_normals)
{
    *own = (drift_geometry){
        .topology = read->topology,
        .vertex_count = read->vertex_count,
        .index_count = read->index_count,
        .positions = REFILL(positions, true),
        .normals = REFILL(normals, read->normals || makes_normals),
        .tangents = REFILL(tangents, read->tangents),
        .uvs = {REFILL(uvs[0], read->uvs[0]), REFILL(uvs[1], read->uvs[1])},
        .colors = REFILL(colors, read->colors),
        .traits = REFILL(traits, read->traits),
        .indices = refill(own->allocator, own->indices, own->index_count, read->indices,
                          read->index_count, sizeof(uint32_t)),
        .allocator = own->allocator,
    };
    for (uint32_t i = 0; !read->indices && i < own->index_count; ++i) {
        own->indices[i] = i;
    }
}

static void make(drift_geometry *own, const drift_geometry *read, const recipe *from)
{
    const bool triangles = read->topology == DRIFT_TRIANGLES && read->index_count > 0;
    const bool makes_normals = triangles && from->given.smooth && !read->normals;
    copy_geometry(own, read, makes_normals);
    if (makes_normals) {
        drift_geometry_make_smooth_normals(own);
    }
    if (triangles && from->simplified) {
        drift_geometry whole = *own;
        *own = drift_geometry_simplify(whole.allocator, &whole, &from->simplifying);
        drift_geometry_release(&whole);
    }
    if (triangles && from->needs_tangents && own->uvs[0] && !own->tangents) {
        if (!own->normals) {
            drift_geometry_make_flat_normals(own);
        }
        drift_geometry_make_tangents(own, 0);
    }
}

// Its steps borrow the geometry.
static void stop_sending(const drift_game_drawer *drawer, drift_sculpture *each)
{
    if (each->coming.generation) {
        drift_mesh_destroy(drawer->renderer, each->coming);
        each->coming = (drift_mesh){0};
    }
}

static void remake(drift_game *game, const drift_game_drawer *drawer, drift_sculpture *each,
                   const recipe *from)
{
    drift_geometry read = {0};
    drift_error cause;
    const bool sound = read_geometry(game->entities, from, &read, &cause);
    if (!sound && !each->reported) {
        drift_report(game->desc.logger, DRIFT_LOG_WARNING,
                     "entity %u \"%s\" shows its last sound geometry, if any: %s",
                     each->entity.slot, drift_entity_name(game->entities, each->entity),
                     cause.message);
    }
    each->reported = !sound;
    if (sound) {
        stop_sending(drawer, each);
        make(&each->geometry, &read, from);
        each->bounds =
            read.vertex_count > 0 ? drift_geometry_bounds(&each->geometry) : (drift_bounds){0};
        each->unsent = true;
    }
}

uint32_t drift_sculpture_find(drift_game *game, drift_game_drawer *drawer, drift_entity entity)
{
    drift_sculptures *sculptures = &drawer->sculptures;
    const uint64_t key = key_of(entity);
    uint32_t index = sculptures->all.count;
    if (!drift_map_find(&sculptures->by_entity, key, &index)) {
        drift_map_set(&sculptures->by_entity, key, index);
        DRIFT_ARRAY_PUSH(game->desc.allocator, &sculptures->all,
                         (drift_sculpture){entity, .geometry.allocator = game->desc.allocator});
    }
    drift_sculpture *each = &sculptures->all.items[index];
    const recipe from = recipe_of(game->entities, entity);
    const uint64_t hash = hash_of(game->entities, &from);
    each->paced = from.given.paced;
    each->shadows = from.given.shadows;
    // What is on its way arrives first, or one that is always changing would never show.
    if (hash != each->hash && (!each->coming.generation || !each->paced || sculptures->at_once)) {
        each->hash = hash;
        remake(game, drawer, each, &from);
    }
    const bool waits =
        each->coming.generation || (each->unsent && each->paced && !sculptures->at_once);
    each->arrived = waits ? each->arrived : each->hash;
    return index;
}

drift_mesh drift_sculpture_mesh(drift_game_drawer *drawer, uint32_t index, drift_error *error)
{
    drift_sculpture *each = &drawer->sculptures.all.items[index];
    if (!each->mesh.generation) {
        each->mesh = drift_mesh_create(drawer->renderer, &(drift_geometry){0}, error);
    }
    bool sent = true;
    if (each->unsent && each->paced && !drawer->sculptures.at_once) {
        each->coming = drift_mesh_begin_upload(drawer->renderer, &each->geometry, error);
        sent = each->coming.generation;
    } else if (each->unsent) {
        sent = drift_mesh_update(drawer->renderer, each->mesh, &each->geometry, error);
    }
    each->unsent = !sent;
    return sent ? each->mesh : (drift_mesh){0};
}

static void send_more(drift_game_drawer *drawer, drift_sculpture *each)
{
    drift_budget *budget = &drawer->sculptures.budget;
    while (each->coming.generation && (drawer->sculptures.at_once || drift_budget_allows(budget))) {
        const drift_gpu_progress progress =
            drift_mesh_upload_step(drawer->renderer, each->coming, NULL);
        drift_budget_end_step(budget, "geometry", drift_clock_seconds());
        if (progress == DRIFT_GPU_READY) {
            drift_mesh_destroy(drawer->renderer, each->mesh);
            each->mesh = each->coming;
            each->arrived = each->hash;
        }
        if (progress != DRIFT_GPU_PENDING) {
            each->coming = (drift_mesh){0};
        }
    }
}

static void release(drift_game_drawer *drawer, uint32_t index)
{
    drift_sculptures *sculptures = &drawer->sculptures;
    drift_sculpture *each = &sculptures->all.items[index];
    stop_sending(drawer, each);
    if (each->mesh.generation) {
        drift_mesh_destroy(drawer->renderer, each->mesh);
    }
    drift_geometry_release(&each->geometry);
    const drift_sculpture last = sculptures->all.items[--sculptures->all.count];
    drift_map_set(&sculptures->by_entity, key_of(last.entity), index);
    drift_map_remove(&sculptures->by_entity, key_of(each->entity));
    *each = last;
}

void drift_sculptures_begin_frame(drift_game *game, drift_game_drawer *drawer, bool cut)
{
    drift_sculptures *sculptures = &drawer->sculptures;
    sculptures->at_once = cut;
    for (uint32_t i = sculptures->all.count; i-- > 0;) {
        if (!drift_entity_has(game->entities, sculptures->all.items[i].entity,
                              &drift_geometry_component_schema)) {
            release(drawer, i);
        }
    }
    drift_budget_begin(&sculptures->budget, PACED_SECONDS, drift_clock_seconds());
    for (uint32_t i = 0; i < sculptures->all.count; ++i) {
        send_more(drawer, &sculptures->all.items[i]);
    }
}

void drift_release_sculptures(drift_game *game, drift_game_drawer *drawer)
{
    while (drawer->sculptures.all.count > 0) {
        release(drawer, 0);
    }
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->sculptures.all);
    drift_map_release(&drawer->sculptures.by_entity);
}

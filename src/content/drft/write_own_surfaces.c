// dMAT and dGEO.
#include "content/drft/writer.h"
#include "content/geometry/vertices.h"

static bool is_plain(const drift_model_map *map, drift_buffer *record)
{
    record->size = 0;
    drift_drft_put_record(record, &drift_mapping_schema, &map->mapping);
    return map->image == DRIFT_NONE && record->size == DRIFT_DRFT_WORD;
}

static void put_material(drift_buffer *chunk, const drift_model_material *material)
{
    drift_drft_put_text(chunk, material->name);
    drift_drft_put_u32(chunk, material->substance != NULL);
    if (material->substance) {
        drift_drft_put_text(chunk, material->substance);
    }
    drift_drft_put_record(chunk, &drift_surface_schema, &material->surface);
    const size_t start = chunk->size;
    uint32_t count = 0;
    drift_drft_put_u32(chunk, count);
    drift_buffer record = {.allocator = chunk->allocator};
    for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
        if (!is_plain(&material->maps[kind], &record)) {
            drift_drft_put_text(chunk, drift_drft_map_names[kind]);
            drift_drft_put_u32(chunk, material->maps[kind].image);
            drift_buffer_append(chunk, record.bytes, record.size);
            ++count;
        }
    }
    drift_buffer_release(&record);
    memcpy(chunk->bytes + start, &count, sizeof(count));
}

static void write_materials(drift_drft_writer *writer)
{
    const drift_model *model = writer->model;
    drift_buffer chunk = drift_drft_begin(writer);
    drift_drft_put_u32(&chunk, DRIFT_DRFT_OWN_VERSION);
    drift_drft_put_u32(&chunk, model->image_count);
    for (uint32_t i = 0; i < model->image_count; ++i) {
        drift_drft_put_u32(&chunk, writer->textures[i]);
        drift_drft_put_u32(&chunk, writer->own_images[i]);
        drift_drft_put_u32(&chunk, model->images[i].srgb ? DRIFT_DRFT_SRGB : 0);
    }
    drift_drft_put_u32(&chunk, model->material_count);
    for (uint32_t i = 0; i < model->material_count; ++i) {
        put_material(&chunk, &model->materials[i]);
    }
    drift_drft_add(writer, DRIFT_DRFT_OWN_MATERIALS, &chunk);
}

typedef struct extra_writer {
    drift_buffer *chunk;
    uint32_t vertex_count;
    uint32_t count;
} extra_writer;

// No `values` leaves it out, and no `width` says that it is in MORP.
static void put_extra(extra_writer *out, drift_drft_extra_kind kind, uint32_t which,
                      const void *values, uint32_t width, drift_drft_packing packing)
{
    if (!values) {
        return;
    }
    drift_buffer *chunk = out->chunk;
    drift_drft_put_u32(chunk, kind);
    drift_drft_put_u32(chunk, which);
    drift_drft_put_u32(chunk, 0);
    const size_t start = chunk->size;
    if (width > 0) {
        drift_drft_put_block(chunk, values, out->vertex_count, width, packing);
    }
    const uint32_t size = (uint32_t)(chunk->size - start);
    memcpy(chunk->bytes + start - sizeof(size), &size, sizeof(size));
    ++out->count;
}

// They are never quantised, since a sway just under 0 means something else.
static void put_traits(extra_writer *out, const drift_vertex_traits *traits, drift_arena *arena)
{
    float *values = DRIFT_ARENA_NEW(arena, float, out->vertex_count);
    for (uint32_t trait = 0; trait < DRIFT_DRFT_TRAITS; ++trait) {
        for (uint32_t i = 0; i < out->vertex_count; ++i) {
            values[i] = drift_drft_get_trait(&traits[i], (drift_drft_trait)trait);
        }
        put_extra(out, DRIFT_DRFT_EXTRA_TRAIT, trait, values, 1, DRIFT_DRFT_PACK_EXACT);
    }
}

static void put_extras(const drift_drft_writer *writer, drift_buffer *chunk,
                       const drift_model_primitive *primitive, const drift_drft_view *view,
                       drift_arena *arena)
{
    const drift_geometry *geometry = &primitive->geometry;
    const drift_drft_packing packing =
        writer->writing.quantise ? DRIFT_DRFT_PACK_RANGE : DRIFT_DRFT_PACK_EXACT;
    extra_writer out = {chunk, geometry->vertex_count, 0};
    const size_t start = chunk->size;
    drift_drft_put_u32(chunk, 0);
    for (uint32_t set = view && !view->exact_uvs ? 0 : 1; set < DRIFT_UV_SETS; ++set) {
        put_extra(&out, DRIFT_DRFT_EXTRA_UVS, set, geometry->uvs[set], 2, packing);
    }
    put_extra(&out, DRIFT_DRFT_EXTRA_COLORS, 0, geometry->colors, 4, packing);
    if (geometry->traits) {
        put_traits(&out, geometry->traits, arena);
    }
    for (uint32_t i = 0; i < primitive->morph_count; ++i) {
        const drift_model_morph *morph = &primitive->morphs[i];
        put_extra(&out, DRIFT_DRFT_EXTRA_MORPH_POSITIONS, i, morph->positions, view ? 0 : 3,
                  DRIFT_DRFT_PACK_EXACT);
        put_extra(&out, DRIFT_DRFT_EXTRA_MORPH_NORMALS, i, morph->normals, 3, packing);
        put_extra(&out, DRIFT_DRFT_EXTRA_MORPH_TANGENTS, i, morph->tangents, 3, packing);
    }
    memcpy(chunk->bytes + start, &out.count, sizeof(out.count));
}

// For each joint of SKIN up to the last that the skin has, its place in that skin.
static void put_slots(const drift_drft_writer *writer, drift_buffer *chunk,
                      const drift_model_skin *skin, drift_arena *arena)
{
    uint32_t *slots = DRIFT_ARENA_NEW(arena, uint32_t, skin ? writer->joint_count : 0);
    uint32_t count = 0;
    for (uint32_t i = 0; skin && i < skin->joint_count; ++i) {
        const uint32_t row = writer->row_of_node[skin->joints[i]];
        slots[row] = i;
        count = drift_max_u32(count, row + 1);
    }
    drift_drft_put_u32(chunk, count);
    drift_buffer_append(chunk, slots, count * sizeof(*slots));
}

static void put_primitive(const drift_drft_writer *writer, drift_buffer *chunk, uint32_t index,
                          drift_arena *arena)
{
    const drift_model_primitive *primitive = &writer->model->primitives[index];
    const drift_geometry *geometry = &primitive->geometry;
    const uint32_t number = writer->exact_views[index];
    const drift_drft_view *view = number == DRIFT_NONE ? NULL : &writer->views[number];
    drift_drft_put_u32(chunk, drift_topology_corners(geometry->topology));
    drift_drft_put_u32(chunk, primitive->material);
    drift_drft_put_u32(chunk, primitive->variant_materials != NULL);
    if (primitive->variant_materials) {
        drift_buffer_append(chunk, primitive->variant_materials,
                            writer->model->variant_count * sizeof(uint32_t));
    }
    drift_drft_put_u32(chunk, number);
    if (!view) {
        const drift_drft_mesh mesh = drift_drft_mesh_of(writer, geometry, NULL, arena);
        drift_drft_put_mesh(chunk, &mesh, writer->writing.quantise);
    }
    const bool has_uvs = geometry->uvs[0] && (!view || view->exact_uvs);
    drift_drft_put_u32(chunk, (geometry->normals ? DRIFT_DRFT_BIT(NORMAL) : 0) |
                                  (has_uvs ? DRIFT_DRFT_BIT(UV) : 0) |
                                  (geometry->tangents ? DRIFT_DRFT_BIT(TANGENT) : 0) |
                                  (geometry->influences ? DRIFT_DRFT_BIT(JOINTS) : 0));
    put_slots(writer, chunk, view ? view->skin : NULL, arena);
    drift_drft_put_u32(chunk, primitive->morph_count);
    put_extras(writer, chunk, primitive, view, arena);
}

static void write_geometry(drift_drft_writer *writer)
{
    const drift_model *model = writer->model;
    drift_buffer chunk = drift_drft_begin(writer);
    drift_drft_put_u32(&chunk, DRIFT_DRFT_OWN_VERSION);
    drift_drft_put_u32(&chunk, model->variant_count);
    for (uint32_t i = 0; i < model->variant_count; ++i) {
        drift_drft_put_text(&chunk, model->variants[i]);
    }
    drift_drft_put_u32(&chunk, model->primitive_count);
    drift_arena arena = {.allocator = writer->writing.allocator};
    for (uint32_t i = 0; i < model->primitive_count; ++i) {
        put_primitive(writer, &chunk, i, &arena);
        drift_arena_reset(&arena);
    }
    drift_arena_release(&arena);
    const uint32_t mesh_count = drift_max_u32(writer->view_count, 1);
    drift_drft_put_u32(&chunk, mesh_count);
    for (uint32_t i = 0; i < mesh_count; ++i) {
        drift_drft_put_u32(&chunk,
                           i < writer->view_count ? writer->views[i].primitive : DRIFT_NONE);
    }
    drift_drft_add(writer, DRIFT_DRFT_OWN_GEOMETRY, &chunk);
}

void drift_drft_write_own_surfaces(drift_drft_writer *writer)
{
    write_materials(writer);
    write_geometry(writer);
}

// One standard mesh's arrays, with the material's values in its vertices.
#include "content/drft/writer.h"
#include "content/geometry/vertices.h"

static const drift_mat3 mirror = {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static void give(drift_drft_mesh *mesh, drift_drft_attribute attribute, const void *values,
                 drift_drft_encoding encoding)
{
    if (values) {
        mesh->present |= 1u << attribute;
        mesh->blocks[attribute].body = values;
        mesh->blocks[attribute].encoding = (uint8_t)encoding;
    }
}

static void *make_array(drift_drft_mesh *mesh, drift_drft_attribute attribute, drift_arena *arena)
{
    float *values = drift_arena_take(arena, mesh->vertex_count,
                                     drift_drft_attributes[attribute].width * sizeof(float));
    mesh->present |= 1u << attribute;
    mesh->blocks[attribute].body = values;
    mesh->blocks[attribute].encoding = DRIFT_DRFT_RAW;
    return values;
}

static void give_influences(const drift_drft_writer *writer, drift_drft_mesh *mesh,
                            const drift_influences *influences, const drift_model_skin *skin,
                            drift_arena *arena)
{
    float *joints[] = {make_array(mesh, DRIFT_DRFT_JOINTS, arena),
                       make_array(mesh, DRIFT_DRFT_MORE_JOINTS, arena)};
    float *weights[] = {make_array(mesh, DRIFT_DRFT_WEIGHTS, arena),
                        make_array(mesh, DRIFT_DRFT_MORE_WEIGHTS, arena)};
    bool needs_more = false;
    for (size_t vertex = 0; vertex < mesh->vertex_count; ++vertex) {
        for (uint32_t i = 0; i < DRIFT_MOST_INFLUENCES; ++i) {
            const uint32_t slot = influences[vertex].joints[i];
            const float weight = influences[vertex].weights[i];
            const size_t place = vertex * DRIFT_DRFT_JOINT_SET + i % DRIFT_DRFT_JOINT_SET;
            if (weight != 0) {
                joints[i / DRIFT_DRFT_JOINT_SET][place] =
                    (float)(skin ? writer->row_of_node[skin->joints[slot]] : slot);
                weights[i / DRIFT_DRFT_JOINT_SET][place] = weight;
                needs_more |= i >= DRIFT_DRFT_JOINT_SET;
            }
        }
    }
    if (!needs_more) {
        mesh->present &= ~(DRIFT_DRFT_BIT(MORE_JOINTS) | DRIFT_DRFT_BIT(MORE_WEIGHTS));
    }
}

drift_drft_mesh drift_drft_mesh_of(const drift_drft_writer *writer, const drift_geometry *geometry,
                                   const drift_model_skin *skin, drift_arena *arena)
{
    drift_drft_mesh mesh = drift_drft_bare_mesh(geometry->vertex_count, 0);
    mesh.index_count = geometry->index_count;
    mesh.indices = geometry->indices;
    give(&mesh, DRIFT_DRFT_POSITION, geometry->positions, DRIFT_DRFT_RAW);
    give(&mesh, DRIFT_DRFT_NORMAL, geometry->normals, DRIFT_DRFT_RAW);
    give(&mesh, DRIFT_DRFT_TANGENT, geometry->tangents, DRIFT_DRFT_RAW);
    give(&mesh, DRIFT_DRFT_UV, geometry->uvs[0], DRIFT_DRFT_RAW);
    if (geometry->influences) {
        give_influences(writer, &mesh, geometry->influences, skin, arena);
    }
    return mesh;
}

// A standard material has no way to place a map, so the UVs take that in. Returns whether they are
// still the first set.
static bool give_uvs(drift_drft_mesh *mesh, const drift_geometry *geometry,
                     const drift_mapping *mapping, drift_arena *arena)
{
    const drift_vec2 *given = mapping && geometry->uvs[mapping->uv_set]
                                  ? geometry->uvs[mapping->uv_set]
                                  : geometry->uvs[0];
    if (!mapping || !given ||
        (mapping->scale.x == 1 && mapping->scale.y == 1 && mapping->offset.x == 0 &&
         mapping->offset.y == 0 && mapping->rotation == 0)) {
        give(mesh, DRIFT_DRFT_UV, given, DRIFT_DRFT_RAW);
        return given == geometry->uvs[0];
    }
    const float sine = (float)drift_sin(mapping->rotation);
    const float cosine = (float)drift_cos(mapping->rotation);
    drift_vec2 *uvs = make_array(mesh, DRIFT_DRFT_UV, arena);
    for (uint32_t i = 0; i < mesh->vertex_count; ++i) {
        const float u = given[i].x * mapping->scale.x;
        const float v = given[i].y * mapping->scale.y;
        uvs[i] = (drift_vec2){cosine * u + sine * v + mapping->offset.x,
                              cosine * v - sine * u + mapping->offset.y};
    }
    return false;
}

static void give_shares(drift_drft_mesh *mesh, const drift_geometry *geometry,
                        const drift_drft_material *entry, const drift_surface *surface,
                        drift_arena *arena)
{
    const struct {
        drift_drft_attribute attribute;
        drift_drft_trait trait;
        float factor;
    } shares[] = {
        {DRIFT_DRFT_EMISSIVE, DRIFT_DRFT_TRAIT_EMISSION, entry->emissive},
        {DRIFT_DRFT_SPECULAR, DRIFT_DRFT_TRAIT_SPECULAR, entry->specular},
        {DRIFT_DRFT_ROUGHNESS, DRIFT_DRFT_TRAIT_ROUGHNESS, entry->roughness},
        {DRIFT_DRFT_GRAIN, DRIFT_DRFT_TRAIT_GRAIN, surface->grain},
        {DRIFT_DRFT_RELIEF, DRIFT_DRFT_TRAIT_RELIEF, drift_min(surface->relief, 1)},
    };
    const uint32_t count = geometry->traits ? mesh->vertex_count : 1;
    for (uint32_t i = 0; i < DRIFT_COUNT(shares); ++i) {
        if (shares[i].factor == 0 && shares[i].attribute != DRIFT_DRFT_ROUGHNESS) {
            continue;
        }
        float *values = DRIFT_ARENA_NEW(arena, float, count);
        for (uint32_t vertex = 0; vertex < count; ++vertex) {
            values[vertex] =
                shares[i].factor *
                (geometry->traits ? drift_drft_get_trait(&geometry->traits[vertex], shares[i].trait)
                                  : 1);
        }
        give(mesh, shares[i].attribute, values,
             geometry->traits ? DRIFT_DRFT_RAW : DRIFT_DRFT_CONSTANT);
    }
}

static void give_colors(drift_drft_mesh *mesh, const drift_geometry *geometry,
                        const drift_drft_material *entry, drift_arena *arena)
{
    give(mesh, DRIFT_DRFT_COLOR, &entry->color, DRIFT_DRFT_CONSTANT);
    give(mesh, DRIFT_DRFT_EMISSIVE_COLOR, entry->emissive > 0 ? &entry->emissive_color : NULL,
         DRIFT_DRFT_CONSTANT);
    drift_vec3 *colors = geometry->colors ? make_array(mesh, DRIFT_DRFT_COLOR, arena) : NULL;
    for (uint32_t i = 0; colors && i < mesh->vertex_count; ++i) {
        colors[i] = drift_vec3_multiply(entry->color, drift_vec4_xyz(geometry->colors[i]));
    }
}

static void give_layers_and_channels(drift_drft_mesh *mesh, const drift_geometry *geometry,
                                     const drift_surface *surface, drift_bounds bounds,
                                     drift_arena *arena)
{
    const bool fades = geometry->colors && surface->alpha_mode != DRIFT_ALPHA_OPAQUE;
    if (!geometry->traits && !fades && surface->sway == 0) {
        return;
    }
    float *layers = make_array(mesh, DRIFT_DRFT_LAYER, arena);
    drift_vec4 *channels = make_array(mesh, DRIFT_DRFT_CHANNEL, arena);
    const float lean = drift_min(surface->sway / DRIFT_DRFT_FULL_SWAY, 1);
    const float tallness = drift_max(bounds.max.y - bounds.min.y, FLT_MIN);
    bool layered = false;
    for (uint32_t i = 0; i < mesh->vertex_count; ++i) {
        const drift_vertex_traits traits =
            geometry->traits ? geometry->traits[i] : drift_vertex_traits_defaults();
        const float height = (geometry->positions[i].y - bounds.min.y) / tallness;
        channels[i] = (drift_vec4){lean * (traits.sway < 0 ? height * height : traits.sway),
                                   traits.sun, fades ? geometry->colors[i].w : 1, 0};
        layers[i] = (float)traits.slice;
        layered |= traits.slice > 0;
    }
    if (!layered || !(mesh->present & DRIFT_DRFT_BIT(UV))) {
        mesh->present &= ~DRIFT_DRFT_BIT(LAYER);
    }
}

// What the view has done to the primitive's directions at one vertex.
static drift_mat3 turn_at(const drift_drft_view *view, const drift_geometry *own,
                          const drift_joint_matrix *palette, uint32_t vertex)
{
    if (!palette) {
        return view->mirrored ? mirror : drift_mat3_identity();
    }
    const drift_joint_matrix blend = drift_influences_blend(&own->influences[vertex], palette);
    return drift_joint_matrix_basis(&blend);
}

static const drift_joint_matrix *palette_at_rest(const drift_model *model,
                                                 const drift_model_skin *skin, drift_arena *arena)
{
    drift_joint_matrix *palette = DRIFT_ARENA_NEW(arena, drift_joint_matrix, skin->joint_count);
    for (uint32_t i = 0; i < skin->joint_count; ++i) {
        const drift_joint_matrix world =
            drift_joint_matrix_from_affine(&model->nodes[skin->joints[i]].world);
        palette[i] = drift_joint_matrix_multiply(&world, &skin->inverse_binds[i]);
    }
    return palette;
}

static void put_morphs(const drift_drft_writer *writer, drift_drft_view *view, drift_arena *arena)
{
    const drift_model_primitive *primitive = &writer->model->primitives[view->primitive];
    const uint32_t count = primitive->morph_count;
    const drift_joint_matrix *palette =
        view->skin && !view->exact ? palette_at_rest(writer->model, view->skin, arena) : NULL;
    drift_vec3 *offsets = DRIFT_ARENA_NEW(arena, drift_vec3, count);
    drift_drft_put_u32(&view->morphs, count);
    drift_drft_put_u32(&view->morphs, (uint32_t)(view - writer->views));
    for (uint32_t vertex = 0; vertex < primitive->geometry.vertex_count; ++vertex) {
        const drift_mat3 turn = turn_at(view, &primitive->geometry, palette, vertex);
        for (uint32_t i = 0; i < count; ++i) {
            const drift_vec3 *own = primitive->morphs[i].positions;
            if (own) {
                offsets[i] = view->exact ? own[vertex] : drift_mat3_apply(turn, own[vertex]);
            }
        }
        drift_buffer_append(&view->morphs, offsets, count * sizeof(*offsets));
    }
}

static drift_geometry mirrored_copy(const drift_geometry *geometry,
                                    const drift_allocator *allocator)
{
    drift_geometry copy = drift_geometry_copy(geometry, allocator);
    for (uint32_t i = 0; i < copy.vertex_count; ++i) {
        copy.positions[i].x = -copy.positions[i].x;
        drift_geometry_turn_vertex(&copy, i, mirror);
    }
    drift_reverse_winding(copy.indices, copy.index_count);
    return copy;
}

void drift_drft_encode_view(const drift_drft_writer *writer, drift_drft_view *view)
{
    const drift_model *model = writer->model;
    const drift_model_primitive *primitive = &model->primitives[view->primitive];
    const drift_geometry *shown =
        view->exact ? &primitive->geometry
                    : model->geometries[drift_drft_part_of(writer, view, 0)->geometry];
    drift_geometry copy =
        view->mirrored ? mirrored_copy(shown, writer->writing.allocator) : (drift_geometry){0};
    drift_geometry geometry = view->mirrored ? copy : *shown;
    geometry.influences = view->skin ? primitive->geometry.influences : NULL;
    view->bounds = drift_geometry_bounds(&geometry);
    view->mesh = view->morphs = drift_drft_begin(writer);

    drift_arena arena = {.allocator = writer->writing.allocator};
    const drift_surface surface = drift_drft_material_of(writer, view).surface;
    drift_drft_mesh mesh = drift_drft_mesh_of(writer, &geometry, view->skin, &arena);
    view->exact_uvs = give_uvs(&mesh, &geometry, view->mapping, &arena);
    give_colors(&mesh, &geometry, &view->entry, &arena);
    give_shares(&mesh, &geometry, &view->entry, &surface, &arena);
    give_layers_and_channels(&mesh, &geometry, &surface, view->bounds, &arena);
    drift_drft_put_mesh(&view->mesh, &mesh, writer->writing.quantise);
    if (primitive->morph_count > 0) {
        put_morphs(writer, view, &arena);
    }
    drift_arena_release(&arena);
    drift_geometry_release(&copy);
}

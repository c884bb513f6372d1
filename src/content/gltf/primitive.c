// Decodes a planned primitive into lists and floats.
#include "content/gltf/primitive.h"

#include "base/sort.h"
#include "content/geometry/vertices.h"

typedef struct decoding {
    drift_gltf_reader *reader;
    const drift_gltf_plan *plan;
    drift_geometry *geometry;
    uint32_t *sources; // the file's number for each vertex, or NULL if they are the same
} decoding;

static void *take(const decoding *work, size_t count, size_t item_size)
{
    drift_gltf_reader *reader = work->reader;
    void *items =
        reader->failed ? NULL : drift_try_allocate(work->geometry->allocator, count, item_size);
    if (!items) {
        drift_gltf_fail_as(reader, DRIFT_ERROR_LIMIT, work->plan->json, "is too large for memory");
    }
    return items;
}

// Which of the file's `count` indices stands at this corner of the list.
static uint32_t corner_source(drift_gltf_mode mode, uint32_t corner, uint32_t count)
{
    const uint32_t triangle = corner / 3;
    const uint32_t place = corner % 3;
    switch (mode) {
    case DRIFT_GLTF_LINE_LOOP:
    case DRIFT_GLTF_LINE_STRIP:
        return (corner + 1) / 2 % count;
    case DRIFT_GLTF_TRIANGLE_STRIP:
        return triangle + (triangle % 2 && place ? 3 - place : place);
    case DRIFT_GLTF_TRIANGLE_FAN:
        return place == 2 ? 0 : triangle + place + 1;
    default:
        return corner;
    }
}

static bool decode_indices(const decoding *work)
{
    const drift_gltf_plan *plan = work->plan;
    drift_geometry *geometry = work->geometry;
    geometry->vertex_count = plan->base.positions->count;
    geometry->index_count = plan->corner_count;
    geometry->indices = take(work, plan->corner_count, sizeof(uint32_t));
    if (!geometry->indices) {
        return false;
    }
    const uint32_t count = plan->indices ? plan->indices->count : geometry->vertex_count;
    for (uint32_t corner = 0; corner < plan->corner_count; ++corner) {
        const uint32_t source = corner_source(plan->mode, corner, count);
        const uint32_t index =
            plan->indices ? drift_gltf_read_index(plan->indices, source) : source;
        if (plan->indices && index >= geometry->vertex_count) {
            return drift_gltf_fail(
                work->reader, plan->indices->json,
                "holds the index %u at element %u, but its primitive has %u vertices", index,
                source, geometry->vertex_count);
        }
        geometry->indices[corner] = index;
    }
    return true;
}

// Some exporters give all primitives one set of vertices, of which each uses a few.
static void keep_used_vertices(decoding *work)
{
    drift_geometry *geometry = work->geometry;
    const uint32_t count = geometry->index_count;
    work->sources = take(work, count, sizeof(uint32_t));
    uint64_t *keys = take(work, count, 2 * sizeof(uint64_t));
    if (!keys || !work->sources) {
        return;
    }
    for (uint32_t corner = 0; corner < count; ++corner) {
        keys[corner] = (uint64_t)geometry->indices[corner] << 32 | corner;
    }
    drift_sort(keys, keys + count, count, 32);
    geometry->vertex_count = 0;
    for (uint32_t i = 0; i < count; ++i) {
        if (i == 0 || keys[i] >> 32 != keys[i - 1] >> 32) {
            work->sources[geometry->vertex_count++] = (uint32_t)(keys[i] >> 32);
        }
        geometry->indices[(uint32_t)keys[i]] = geometry->vertex_count - 1;
    }
    drift_free(geometry->allocator, keys);
}

static uint32_t source_of(const decoding *work, uint32_t vertex)
{
    return work->sources ? work->sources[vertex] : vertex;
}

// `width` floats a vertex. What the accessor lacks is 1, and what is not finite is 0.
static void *decode_floats(const decoding *work, const drift_gltf_accessor *accessor,
                           uint32_t width)
{
    const uint32_t count = work->geometry->vertex_count;
    float *floats = accessor ? take(work, count, width * sizeof(float)) : NULL;
    for (uint32_t vertex = 0; floats && vertex < count; ++vertex) {
        float element[] = {1, 1, 1, 1};
        drift_gltf_read_element(accessor, source_of(work, vertex), element);
        for (uint32_t i = 0; i < width; ++i) {
            floats[(size_t)vertex * width + i] = isfinite(element[i]) ? element[i] : 0;
        }
    }
    return floats;
}

static drift_vec3 *decode_positions(const decoding *work, const drift_gltf_accessor *accessor)
{
    const uint32_t count = work->geometry->vertex_count;
    drift_vec3 *positions = accessor ? take(work, count, sizeof(drift_vec3)) : NULL;
    for (uint32_t vertex = 0; positions && vertex < count; ++vertex) {
        float element[3] = {0};
        drift_gltf_read_element(accessor, source_of(work, vertex), element);
        positions[vertex] = drift_vec3_make(element[0], element[1], element[2]);
        if (!drift_model_point_in_range(positions[vertex])) {
            drift_gltf_fail(work->reader, accessor->json,
                            "holds a position that is not finite or is past %g, at element %u",
                            DRIFT_MODEL_MAX_MAGNITUDE, source_of(work, vertex));
            break;
        }
    }
    return positions;
}

// Integers here mean fractions, even where an exporter forgot to say so.
static drift_vec4 *decode_fractions(const decoding *work, const drift_gltf_accessor *accessor)
{
    if (!accessor) {
        return NULL;
    }
    drift_gltf_accessor fractions = *accessor;
    fractions.normalized = true;
    drift_vec4 *values = decode_floats(work, &fractions, 4);
    for (uint32_t i = 0; values && i < work->geometry->vertex_count; ++i) {
        values[i] = (drift_vec4){drift_clamp(values[i].x, 0, 1), drift_clamp(values[i].y, 0, 1),
                                 drift_clamp(values[i].z, 0, 1), drift_clamp(values[i].w, 0, 1)};
    }
    return values;
}

static void read_influences(const decoding *work, uint32_t set, uint32_t source,
                            drift_influences *influences)
{
    drift_gltf_accessor fractions = *work->plan->weights[set];
    fractions.normalized = true;
    float *weights = &influences->weights[4 * set];
    float joints[4] = {0};
    drift_gltf_read_element(&fractions, source, weights);
    drift_gltf_read_element(work->plan->joints[set], source, joints);
    for (uint32_t i = 0; i < DRIFT_COUNT(joints); ++i) {
        if (joints[i] >= 0 && joints[i] <= UINT16_MAX && joints[i] == floorf(joints[i])) {
            influences->joints[4 * set + i] = (uint16_t)joints[i];
        } else if (weights[i] > 0) {
            drift_gltf_fail(work->reader, work->plan->joints[set]->json,
                            "holds %g, which is not the number of a joint", joints[i]);
        }
    }
}

static drift_influences *decode_influences(const decoding *work)
{
    const uint32_t count = work->geometry->vertex_count;
    drift_influences *all = work->plan->joints[0] ? take(work, count, sizeof(*all)) : NULL;
    bool weighted = true;
    for (uint32_t vertex = 0; all && vertex < count && !work->reader->failed; ++vertex) {
        for (uint32_t set = 0; set < DRIFT_GLTF_JOINT_SETS && work->plan->joints[set]; ++set) {
            read_influences(work, set, source_of(work, vertex), &all[vertex]);
        }
        weighted &= drift_influences_mend(&all[vertex]);
    }
    if (!weighted) {
        drift_gltf_note(work->reader, "weights that sum to zero (their first joint carries them)");
    }
    return all;
}

static drift_vertex_traits *decode_traits(const decoding *work)
{
    const uint32_t count = work->geometry->vertex_count;
    drift_vertex_traits *traits =
        work->plan->has_traits ? take(work, count, sizeof(*traits)) : NULL;
    for (uint32_t vertex = 0; traits && vertex < count; ++vertex) {
        drift_vertex_traits *own = &traits[vertex];
        float slice = 0;
        float *const fields[DRIFT_GLTF_TRAITS] = {&own->emission,  &own->roughness, &own->specular,
                                                  &own->thickness, &own->grain,     &own->relief,
                                                  &own->sun,       &own->sway,      &slice};
        *own = drift_vertex_traits_defaults();
        for (uint32_t i = 0; i < DRIFT_GLTF_TRAITS; ++i) {
            if (work->plan->traits[i]) {
                drift_gltf_read_element(work->plan->traits[i], source_of(work, vertex), fields[i]);
                *fields[i] =
                    *fields[i] > 0
                        ? drift_min(*fields[i], fields[i] == &slice ? DRIFT_MAX_SLICES - 1 : 1)
                        : 0;
            }
        }
        own->slice = (uint32_t)(slice + 0.5f);
    }
    return traits;
}

static void decode_vertices(const decoding *work, drift_model_primitive *primitive)
{
    const drift_gltf_plan *plan = work->plan;
    drift_geometry *geometry = work->geometry;
    geometry->positions = decode_positions(work, plan->base.positions);
    geometry->normals = decode_floats(work, plan->base.normals, 3);
    geometry->tangents = decode_floats(work, plan->base.tangents, 4);
    for (uint32_t set = 0; set < DRIFT_UV_SETS; ++set) {
        geometry->uvs[set] = decode_floats(work, plan->uvs[set], 2);
    }
    geometry->colors = decode_fractions(work, plan->colors);
    geometry->traits = decode_traits(work);
    geometry->influences = decode_influences(work);
    if (plan->target_count == 0) {
        return;
    }
    primitive->morph_count = plan->target_count;
    primitive->morphs =
        DRIFT_ARENA_NEW(&work->reader->store->arena, drift_model_morph, plan->target_count);
    for (uint32_t i = 0; i < plan->target_count; ++i) {
        primitive->morphs[i].positions = decode_positions(work, plan->targets[i].positions);
        primitive->morphs[i].normals = decode_floats(work, plan->targets[i].normals, 3);
        primitive->morphs[i].tangents = decode_floats(work, plan->targets[i].tangents, 3);
    }
}

void drift_gltf_decode_primitive(drift_gltf_reader *reader, const drift_gltf_plan *plan)
{
    drift_model_primitive *primitive = drift_model_new_primitive(reader->store);
    primitive->material = plan->material;
    drift_geometry *geometry = &primitive->geometry;
    geometry->allocator = reader->options.allocator;
    if (plan->mode < DRIFT_GLTF_TRIANGLES) {
        geometry->topology = plan->mode == DRIFT_GLTF_POINTS ? DRIFT_POINTS : DRIFT_LINES;
    }
    primitive->variant_materials = plan->variant_materials;
    decoding work = {reader, plan, geometry, NULL};
    if (!decode_indices(&work)) {
        return;
    }
    if (geometry->vertex_count > geometry->index_count) {
        keep_used_vertices(&work);
    }
    decode_vertices(&work, primitive);
    drift_free(geometry->allocator, work.sources);
    if (!reader->failed) {
        drift_model_complete_primitive(&reader->store->model, primitive);
    }
}

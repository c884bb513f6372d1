// A primitive's Draco data, which the tools' decoder turns into accessors of its own.
#include "content/decoders.h"
#include "content/gltf/primitive.h"

typedef struct unpacking {
    drift_gltf_reader *reader;
    const drift_json *extension;
} unpacking;

static void *take(void *user, uint64_t size)
{
    const unpacking *work = user;
    return drift_gltf_take(work->reader, work->extension, size);
}

static drift_gltf_accessor packed_accessor(const drift_json *json, uint32_t component,
                                           uint32_t rows, uint32_t count, const void *data)
{
    const uint32_t size = drift_gltf_component_size(component);
    return (drift_gltf_accessor){.json = json,
                                 .count = count,
                                 .component = (drift_gltf_component)component,
                                 .rows = rows,
                                 .columns = 1,
                                 .component_size = size,
                                 .column_size = rows * size,
                                 .stride = rows * size,
                                 .data = data};
}

static bool decode(unpacking *work, const drift_json *ids, drift_draco_mesh *mesh)
{
    drift_gltf_reader *reader = work->reader;
    const uint32_t view =
        drift_gltf_get_index(reader, work->extension, "bufferView", &reader->views);
    mesh->attributes = DRIFT_ARENA_NEW(&reader->scratch, drift_draco_attribute, ids->count);
    mesh->attribute_count = ids->count;
    for (uint32_t i = 0; i < ids->count; ++i) {
        mesh->attributes[i].id = drift_gltf_get_whole(reader, ids, ids->items[i].key, DRIFT_NONE);
    }
    drift_error fault;
    return !reader->failed &&
           (reader->options.decoders->draco(mesh, reader->view_data[view].bytes, &fault) ||
            drift_gltf_fail_as(reader, fault.code, work->extension, "cannot be decoded: %s",
                               fault.message));
}

void drift_gltf_unpack_draco(drift_gltf_reader *reader, drift_gltf_plan *plan)
{
    unpacking work = {reader,
                      drift_gltf_extension(reader, plan->json, "KHR_draco_mesh_compression")};
    // Positions that have data of their own are an uncompressed fallback.
    if (!work.extension || plan->base.positions->data) {
        return;
    }
    if (!reader->options.decoders || !reader->options.decoders->draco) {
        drift_gltf_fail_as(reader, DRIFT_ERROR_UNCONVERTED, plan->json,
                           "needs KHR_draco_mesh_compression, which only the tools read");
        return;
    }
    drift_gltf_require(reader, work.extension, "bufferView");
    drift_gltf_require(reader, work.extension, "attributes");
    const drift_json *ids = drift_gltf_get(reader, work.extension, "attributes", DRIFT_JSON_OBJECT);
    if (ids && ids->count > DRIFT_GLTF_MAX_PACKED) {
        drift_gltf_fail_as(reader, DRIFT_ERROR_LIMIT, ids, "has %u members, and the limit is %d",
                           ids->count, DRIFT_GLTF_MAX_PACKED);
    }
    drift_draco_mesh mesh = {.take = take, .user = &work};
    if (!ids || !drift_gltf_require(reader, ids, "POSITION") || !decode(&work, ids, &mesh)) {
        return;
    }
    plan->packed_ids = ids;
    plan->packed = DRIFT_ARENA_NEW(&reader->scratch, drift_gltf_accessor, ids->count + 1);
    for (uint32_t i = 0; i < ids->count; ++i) {
        const drift_draco_attribute *attribute = &mesh.attributes[i];
        plan->packed[i] =
            packed_accessor(&ids->items[i], attribute->component_type, attribute->component_count,
                            mesh.vertex_count, attribute->values);
        plan->packed[i].normalized = attribute->normalized;
    }
    plan->packed[ids->count] =
        packed_accessor(work.extension, DRIFT_GLTF_UNSIGNED_INT, 1, mesh.index_count, mesh.indices);
    plan->indices = &plan->packed[ids->count];
    plan->mode = DRIFT_GLTF_TRIANGLES;
    plan->base.positions = drift_gltf_get_attribute(reader, plan, "POSITION", "VEC3");
}

const drift_gltf_accessor *drift_gltf_get_attribute(drift_gltf_reader *reader,
                                                    const drift_gltf_plan *plan, const char *name,
                                                    const char *types)
{
    const drift_json *attributes = drift_json_find(plan->json, "attributes");
    const drift_json *id = drift_json_find(plan->packed_ids, name);
    // Exporters often state the count from before Draco merged or split any vertices.
    const drift_gltf_accessor *stated = drift_gltf_get_accessor(
        reader, attributes, name, types, id ? DRIFT_NONE : plan->base.positions->count);
    if (!id || !stated) {
        return stated;
    }
    drift_gltf_accessor *packed = &plan->packed[id - plan->packed_ids->items];
    packed->normalized |= stated->normalized;
    if (packed->rows != stated->rows) {
        drift_gltf_fail(reader, id, "has %u components, but its accessor is %s", packed->rows,
                        stated->type);
    }
    return reader->failed ? NULL : packed;
}

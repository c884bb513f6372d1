#include "tools/bake/import/draco.h"

#include <draco/compression/decode.h>

#include <exception>

namespace
{

// As glTF numbers it; 0 for a type that glTF lacks.
uint32_t component_type(draco::DataType type)
{
    switch (type) {
    case draco::DT_INT8:
        return 5120;
    case draco::DT_UINT8:
        return 5121;
    case draco::DT_INT16:
        return 5122;
    case draco::DT_UINT16:
        return 5123;
    case draco::DT_INT32: // only ever the numbers of joints
    case draco::DT_UINT32:
        return 5125;
    case draco::DT_FLOAT32:
        return 5126;
    default:
        return 0;
    }
}

bool refuse_size(drift_error *error)
{
    return drift_fail(error, DRIFT_ERROR_LIMIT, "it is too large for memory");
}

bool copy_attribute(const draco::Mesh &source, const drift_draco_mesh *mesh,
                    drift_draco_attribute *wanted, drift_error *error)
{
    const draco::PointAttribute *attribute = source.GetAttributeByUniqueId(wanted->id);
    if (!attribute || component_type(attribute->data_type()) == 0) {
        return drift_fail(error, DRIFT_ERROR_FORMAT, "it has no attribute %u of a type of glTF's",
                          wanted->id);
    }
    wanted->component_type = component_type(attribute->data_type());
    wanted->component_count = attribute->num_components();
    wanted->normalized = attribute->normalized();
    const size_t size =
        size_t{wanted->component_count} * draco::DataTypeLength(attribute->data_type());
    auto *values = static_cast<uint8_t *>(mesh->take(mesh->user, size * mesh->vertex_count));
    if (!values) {
        return refuse_size(error);
    }
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; ++vertex) {
        const draco::AttributeValueIndex index = attribute->mapped_index(draco::PointIndex(vertex));
        if (index.value() >= attribute->size()) {
            return drift_fail(error, DRIFT_ERROR_FORMAT, "its attribute %u is damaged", wanted->id);
        }
        memcpy(values + vertex * size, attribute->GetAddress(index), size);
    }
    wanted->values = values;
    return true;
}

bool copy_indices(const draco::Mesh &source, drift_draco_mesh *mesh, drift_error *error)
{
    const uint64_t count = uint64_t{source.num_faces()} * 3;
    auto *indices = static_cast<uint32_t *>(mesh->take(mesh->user, count * sizeof(uint32_t)));
    if (!indices) {
        return refuse_size(error);
    }
    mesh->index_count = static_cast<uint32_t>(count);
    for (uint32_t i = 0; i < mesh->index_count; ++i) {
        indices[i] = source.face(draco::FaceIndex(i / 3))[i % 3].value();
    }
    mesh->indices = indices;
    return true;
}

bool decode(drift_draco_mesh *mesh, drift_bytes bytes, drift_error *error)
{
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(bytes.data), bytes.size);
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        return drift_fail(error, DRIFT_ERROR_FORMAT, "%s", decoded.status().error_msg());
    }
    const draco::Mesh &source = *decoded.value();
    mesh->vertex_count = source.num_points();
    bool copied = copy_indices(source, mesh, error);
    for (uint32_t i = 0; copied && i < mesh->attribute_count; ++i) {
        copied = copy_attribute(source, mesh, &mesh->attributes[i], error);
    }
    return copied;
}

} // namespace

bool drift_tools_decode_draco(drift_draco_mesh *mesh, drift_bytes bytes, drift_error *error)
{
    try {
        return decode(mesh, bytes, error);
    } catch (const std::exception &) {
        return refuse_size(error);
    }
}

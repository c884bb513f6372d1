// Packs a vertex for the GPU.
#include "view/render/resources.h"

// A NaN becomes the least.
static int32_t scaled(float value, float least, float most)
{
    const float kept = value > least ? drift_min(value, 1) : least;
    return (int32_t)(kept * most + (kept < 0 ? -0.5f : 0.5f));
}

static void pack_direction(int16_t packed[4], drift_vec4 value)
{
    const float parts[4] = {value.x, value.y, value.z, value.w};
    for (int i = 0; i < 4; ++i) {
        packed[i] = (int16_t)scaled(parts[i], -1, INT16_MAX);
    }
}

static void pack_color(uint16_t packed[4], drift_vec4 value)
{
    const float parts[4] = {value.x, value.y, value.z, value.w};
    for (int i = 0; i < 4; ++i) {
        packed[i] = (uint16_t)scaled(parts[i], 0, UINT16_MAX);
    }
}

static void pack_shares(uint8_t packed[4], drift_vec4 value)
{
    const float parts[4] = {value.x, value.y, value.z, value.w};
    for (int i = 0; i < 4; ++i) {
        packed[i] = (uint8_t)scaled(parts[i], 0, UINT8_MAX);
    }
}

// A stem bends more the farther it is from its root.
static float sway_by_height(float y, const drift_bounds *bounds)
{
    const float height = (y - bounds->min.y) / drift_max(bounds->max.y - bounds->min.y, FLT_MIN);
    return height * height;
}

drift_vertex drift_vertex_pack(const drift_geometry *geometry, uint32_t index,
                               const drift_bounds *bounds)
{
    drift_vertex vertex = {0};
    if (geometry->normals) {
        pack_direction(vertex.normal, drift_vec4_from(geometry->normals[index], 0));
    }
    if (geometry->tangents) {
        pack_direction(vertex.tangent, geometry->tangents[index]);
    }
    for (int set = 0; set < DRIFT_UV_SETS; ++set) {
        vertex.uvs[set] = geometry->uvs[set] ? geometry->uvs[set][index] : vertex.uvs[0];
    }
    pack_color(vertex.color, geometry->colors ? geometry->colors[index] : (drift_vec4){1, 1, 1, 1});

    const drift_vertex_traits traits =
        geometry->traits ? geometry->traits[index] : drift_vertex_traits_defaults();
    const float sway =
        traits.sway < 0 ? sway_by_height(geometry->positions[index].y, bounds) : traits.sway;
    pack_shares(vertex.shares,
                (drift_vec4){traits.sun, traits.emission, traits.roughness, traits.specular});
    pack_shares(vertex.other_shares,
                (drift_vec4){traits.thickness, traits.grain, traits.relief, sway});
    vertex.normal[3] =
        (int16_t)(geometry->traits ? drift_min_u32(traits.slice, DRIFT_MAX_SLICES - 1) + 1 : 0);
    return vertex;
}

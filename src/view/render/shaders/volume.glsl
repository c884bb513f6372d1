// The boxes of probes, grids and mirrors, and the texture that holds every probe.
#include "probe.glsl"

layout(set = 0, binding = 8) uniform texture2DArray probes;

struct volume {
    mat3 from_world;
    vec3 position; // of the point, in its axes
    vec3 half_size;
    float layer;
    vec4 place, traits;
};

// False if the point is nowhere near it.
bool load_volume(int index, vec3 position, out volume box)
{
    ivec2 record = data_texel(view.first_volume + index * VOLUME_TEXELS);
    vec4 sphere = data_floats(record, 0);
    if (dot(position - sphere.xyz, position - sphere.xyz) > sphere.w) {
        return false;
    }
    mat3x4 rows = mat3x4(data_floats(record, 1), data_floats(record, 2), data_floats(record, 3));
    vec4 half_size_layer = data_floats(record, 4);
    box = volume(transpose(mat3(rows)), vec4(position, 1.0) * rows, half_size_layer.xyz,
                 half_size_layer.w, data_floats(record, 5), data_floats(record, 6));
    return true;
}

// From the nearest point of the box to the point.
vec3 way_out(volume box)
{
    return box.position - clamp(box.position, -box.half_size, box.half_size);
}

vec4 read_probes(vec2 uv, float layer, float level)
{
    return textureLod(sampler2DArray(probes, linear_sampler), vec3(uv, layer), level);
}

// Places a vertex by its instance's record.
#include "view.glsl"

layout(set = 0, binding = 2) uniform utexture2D objects;
layout(set = 0, binding = 4) uniform utexture2D members;

layout(location = 0) in uint in_object;
layout(location = 1) in vec3 in_position;

// The lit pass must land on the very depth that an earlier pass wrote.
invariant gl_Position;

uvec4 object_texel(ivec2 first, int offset)
{
    if (in_object >= TOP_BIT) {
        return texelFetch(usampler2D(members, data_sampler), first + ivec2(offset, 0), 0);
    }
    return texelFetch(usampler2D(objects, data_sampler), first + ivec2(offset, 0), 0);
}

uvec4 member_texel(int index)
{
    return texelFetch(usampler2D(members, data_sampler), data_texel(index), 0);
}

uvec4 dial_texel(int first, int offset)
{
    if (in_object >= TOP_BIT) {
        return member_texel(first + offset);
    }
    return data_bits(data_texel(first + offset), 0);
}

#include "rig.glsl"

object_record load_object()
{
    ivec2 first = data_texel(int(in_object & ~TOP_BIT) * OBJECT_TEXELS);
    object_record object;
    object.rows[0] = uintBitsToFloat(object_texel(first, 0));
    object.rows[1] = uintBitsToFloat(object_texel(first, 1));
    object.rows[2] = uintBitsToFloat(object_texel(first, 2));
    object.cell_material = ivec4(object_texel(first, 3));
    object.tint = uintBitsToFloat(object_texel(first, 4));
    return object;
}

mat3 object_basis(object_record object)
{
    return transpose(mat3(object.rows[0].xyz, object.rows[1].xyz, object.rows[2].xyz));
}

// From the origin.
vec3 place_of(object_record object)
{
    vec3 cells = vec3(object.cell_material.xyz - view.origin_cell.xyz);
    vec3 offset =
        vec3(object.rows[0].w, object.rows[1].w, object.rows[2].w) - view.origin_offset.xyz;
    return cells * CELL_METRES + offset;
}

vec3 position_from_origin(object_record object, posed_vertex vertex)
{
    return place_of(object) + object_basis(object) * vertex.position;
}

// A view model has its own zoom, and the nearest part of the depth. It is nowhere in other sights.
vec4 clip_when_held(vec3 position)
{
    vec3 on_axis = view.eye.xyz + view.forward_is_orthographic.xyz * distance_ahead(position);
    vec4 clip = view.clip_from_world * vec4(on_axis + (position - on_axis) * view.model_zoom, 1.0);
    clip.z = mix(clip.z, clip.w, HELD_DEPTH);
    return view.model_zoom > 0.0 ? clip : vec4(0.0, 0.0, 2.0, 1.0);
}

#version 450
#extension GL_GOOGLE_include_directive : require
#include "object.glsl"

#include "wind.glsl"

layout(location = 2) in vec4 in_normal; // w is its slice plus one, or 0 if it has no traits
layout(location = 3) in vec4 in_tangent;
layout(location = 4) in vec4 in_uvs;
layout(location = 5) in vec4 in_color;
layout(location = 6) in vec4 in_shares;       // sun, emission, roughness, specular
layout(location = 7) in vec4 in_other_shares; // thickness, grain, relief, sway

#define INTERPOLATED out
#include "varyings.glsl"

// Depth across a plane is linear on the screen, so this lifts all of it by one share of a pixel's
// slope, however steeply it is seen. The limit is the whole draw's, or the plane would tilt.
float lift_of_layer(float layer, vec3 middle)
{
    const float MOST_GRAZING = 0.005;
    bool orthographic = view.forward_is_orthographic.w != 0.0;
    vec3 ray = mix(position - view.eye.xyz, view.forward_is_orthographic.xyz, bvec3(orthographic));
    float to_plane = abs(dot(normalize_or(normal, normalize_or(ray, ray)), ray));
    float least = MOST_GRAZING * (orthographic ? 1.0 : max(distance(middle, view.eye.xyz), 1.0));
    return layer * view.layer_lift * gl_Position.w / max(to_plane, least);
}

// Returns its depth layer, or -1 if it is held.
float apply_dials(int first)
{
    ivec4 words = ivec4(dial_texel(first, 0));
    vec4 cell = uintBitsToFloat(dial_texel(first, 1));
    vec4 region = uintBitsToFloat(dial_texel(first, 2));
    vec4 values = uintBitsToFloat(dial_texel(first, 3));
    int fade = int(round(values.x * float(FADE_LEVELS))) * (1 << DRAWN_FADE_SHIFT);
    drawn =
        ivec4(words.xy, drawn.z, drawn.w | fade | words.z | (values.y != 1.0 ? DRAWN_SHARES : 0));
    uvs = uvs * vec4(cell.zw, region.zw) + vec4(cell.xy, region.xy);
    shares.y *= values.y;
    return words.w != 0 ? -1.0 : values.z;
}

void turn_with_object(mat3 basis, vec3 own_normal)
{
    // Cofactors turn normals as the inverse transpose does, and exist even for a flattened object.
    vec3 squares = vec3(dot(basis[0], basis[0]), dot(basis[1], basis[1]), dot(basis[2], basis[2]));
    mat3 axes = basis * inversesqrt(max(squares.x + squares.y + squares.z, 1e-30));
    mat3 cofactors =
        mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    normal = normalize_or(cofactors * own_normal * handedness, vec3(0.0));
    tangent = vec4(normalize_or(axes * in_tangent.xyz, vec3(0.0)), in_tangent.w * handedness);
    local_position = in_position * sqrt(squares);
    axis_scale = vec4(axes[2], handedness);
    if (USES(USES_GLASS | USES_SKIN)) {
        axis_scale.w *= pow(max(abs(determinant(basis)), 1e-30), 1.0 / 3.0);
    }
}

void main()
{
    const float SLICES_IN_A_UNIT = 32767.0;
    object_record object = load_object();
    posed_vertex vertex = pose_vertex(rig_of(object), in_position, 0.0);
    mat3 basis = HAS(FEATURE_RIGS) ? object_basis(object) * vertex.turn : object_basis(object);
    turn_with_object(basis, in_normal.xyz + vertex.normal_change);
    uvs = in_uvs;
    color = in_color;
    tint = object.tint;
    shares = in_shares;
    other_shares = in_other_shares.xyz;
    int traits = int(in_normal.w * SLICES_IN_A_UNIT + 0.5);
    drawn = ivec4(object.cell_material.w, 0, max(traits - 1, 0), min(traits, 1) * DRAWN_SHARES);
    float layer = 0.0;
    if (drawn.x < 0) {
        layer = apply_dials(int(uint(drawn.x) & ~TOP_BIT));
    }
    if (!USES(USES_LAYERS)) {
        color *= tint;
    }
    position = position_from_origin(object, vertex);
    if (USES(USES_SWAY)) {
        int annex = int(data_bits(material_texel(drawn.x), 3).z);
        float sway = data_floats(data_texel(annex + ANNEX_MIXED), 0).x * in_other_shares.w;
        position += sway_of(object, sway, view.wind_gusts, 0.0);
    }
    gl_Position = view.clip_from_world * vec4(position, 1.0);
    if (layer > 0.0) {
        gl_Position.z += lift_of_layer(layer, place_of(object));
    } else if (layer < 0.0) {
        gl_Position = clip_when_held(position);
    }
    gl_PointSize = 1.0;
}

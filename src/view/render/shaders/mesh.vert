#version 450
#extension GL_GOOGLE_include_directive : require
#include "object.glsl"

layout(location = 2) in vec4 in_normal;
layout(location = 3) in vec4 in_tangent;
layout(location = 4) in vec4 in_uvs;
layout(location = 5) in vec4 in_color;

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec4 tangent;
layout(location = 3) out vec4 uvs;
layout(location = 4) out vec4 color;
layout(location = 5) flat out int drawn;   // the last word of its object's cell
layout(location = 6) flat out float scale; // negative if it is mirrored

void main()
{
    object_record object = load_object();
    mat3 basis = object_basis(object);
    // Cofactors turn normals as the inverse transpose does, and exist even for a flattened object.
    mat3 axes =
        basis *
        inversesqrt(max(dot(basis[0], basis[0]) + dot(basis[1], basis[1]) + dot(basis[2], basis[2]),
                        1e-30));
    mat3 cofactors =
        mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;

    position = position_from_origin(object);
    normal = normalize_or(cofactors * in_normal.xyz * handedness, vec3(0.0));
    tangent = vec4(normalize_or(axes * in_tangent.xyz, vec3(0.0)), in_tangent.w * handedness);
    uvs = in_uvs;
    color = in_color * object.tint;
    drawn = object.cell_material.w;
    scale = handedness;
    if (LAYERED) {
        scale *= pow(max(abs(determinant(basis)), 1e-30), 1.0 / 3.0);
    }
    gl_Position = view.clip_from_world * vec4(position, 1.0);
    gl_PointSize = 1.0;
}

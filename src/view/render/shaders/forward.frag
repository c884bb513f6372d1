#version 450
#extension GL_GOOGLE_include_directive : require
#include "material.glsl"

#include "interpolated.glsl"
#include "light.glsl"

layout(location = 0) out vec4 result;

void main()
{
    surface_point point = surface(interpolated_inputs(), load_material(material_handedness.x));
    if (point.cut_out) {
        discard;
    }
    result = vec4(storable(light(point)), 1.0) * point.alpha;
    // The scene's alpha is the share that is metered. A blend needs its own for the blending.
    if (ALPHA_MODE != ALPHA_BLEND && point.unlit) {
        result.a = 0.0;
    }
}

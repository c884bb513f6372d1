#version 450
#extension GL_GOOGLE_include_directive : require
#include "material.glsl"

#include "interpolated.glsl"

// Keeps the holes of a masked or blended material out of a shadow.
void main()
{
    material_head material = load_material(material_handedness.x);
    if (base_color(interpolated_inputs(), material).a < material.emissive_cutoff.w) {
        discard;
    }
}

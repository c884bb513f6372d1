#version 450
#extension GL_GOOGLE_include_directive : require
#include "material.glsl"

#include "interpolated.glsl"

// Keeps the holes of a masked or blended material out of a shadow.
void main()
{
    material_head material = load_material(drawn);
    if (base_color(interpolated_inputs(), material).a < material.emissive_cutoff.w ||
        (material.flags.w & MATERIAL_CLEAR) != 0) {
        discard;
    }
}

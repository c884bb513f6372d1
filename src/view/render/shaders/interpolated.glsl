// A surface's inputs, and the surface, of the fragment being shaded.
#include "material.glsl"

#define INTERPOLATED in
#include "varyings.glsl"

surface_inputs interpolated_inputs()
{
    // A mirror reverses the winding, and with it which side the rasteriser calls the front.
    bool front = !TRIANGLES || gl_FrontFacing == (axis_scale.w > 0.0);
    float detail = 1.0 - view.finer;
    return surface_inputs(
        position, dFdx(position), dFdy(position), local_position, dFdx(local_position),
        dFdy(local_position), normal, dFdx(normal), dFdy(normal), tangent,
        uv_frame(uvs, dFdx(uvs) * detail, dFdy(uvs) * detail, float(drawn.z), vec2(0.0)), color,
        tint, shares, other_shares, axis_scale.xyz, front ? 1.0 : -1.0, abs(axis_scale.w), drawn.x,
        drawn.y, drawn.w);
}

// From 0 up to FADE_LEVELS, by Bayer's 8x8 pattern.
int dither_level()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec2 bits = ivec2(pixel.x ^ pixel.y, pixel.y);
    bits = (bits & 1) << 4 | (bits & 2) << 1 | (bits & 4) >> 2;
    return (bits.x * 2 + bits.y + view.dither_shift) & (FADE_LEVELS - 1);
}

bool is_faded_out()
{
    int fade = drawn.w >> DRAWN_FADE_SHIFT;
    return fade != 0 && (dither_level() < abs(fade)) == (fade > 0);
}

// The passes that cut holes cull nothing, so that one pipeline does for every sidedness.
bool is_hidden(surface_inputs inputs, surface_point point)
{
    bool one_sided = (point.traits & MATERIAL_DOUBLE_SIDED) == 0 && view.purpose != SIGHT_GRID;
    return is_faded_out() || (one_sided && inputs.facing < 0.0);
}

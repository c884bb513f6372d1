#version 450
#extension GL_GOOGLE_include_directive : require
#include "interpolated.glsl"

// A blended surface has holes only in its shadow, and a mask is dithered only there or under TAA.
bool is_hole(surface_point point, bool for_shadow)
{
    float threshold = (float(dither_level()) + 0.5) / float(FADE_LEVELS);
    bool by_alpha = (point.traits & (MATERIAL_MASKED | (for_shadow ? MATERIAL_BLENDED : 0))) != 0;
    bool dithered =
        (point.traits & MATERIAL_DITHERED) != 0 && (for_shadow || view.dither_shift != 0);
    return point.cut_out ||
           (by_alpha && (dithered ? coverage_of(point) < threshold : point.alpha < point.cutoff));
}

// Keeps a surface's holes out of depth. The lit pass then draws only where that is its own.
void main()
{
    surface_inputs inputs = interpolated_inputs();
    surface_point point = surface(inputs);
    bool for_shadow = view.purpose == SIGHT_SHADOW;
    if (is_hole(point, for_shadow) || (!for_shadow && is_hidden(inputs, point))) {
        discard;
    }
}

#ifdef CUSTOM_SURFACE
#include "game_surface.glsl"
#endif

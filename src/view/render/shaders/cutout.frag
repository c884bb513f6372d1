#version 450
#extension GL_GOOGLE_include_directive : require
#include "interpolated.glsl"

bool casts_no_shadow(surface_point point)
{
    float threshold = (float(dither_level()) + 0.5) / float(FADE_LEVELS);
    bool by_alpha = (point.traits & (MATERIAL_MASKED | MATERIAL_BLENDED)) != 0;
    bool dithered = (point.traits & MATERIAL_DITHERED) != 0;
    return point.cut_out ||
           (by_alpha && (dithered ? coverage_of(point) < threshold : point.alpha < point.cutoff));
}

// Keeps a surface's holes out of depth. The lit pass then draws only where that is its own.
void main()
{
    surface_inputs inputs = interpolated_inputs();
    surface_point point = surface(inputs);
    bool for_shadow = view.purpose == SIGHT_SHADOW;
    if (for_shadow ? casts_no_shadow(point) : is_cut_out(point) || is_hidden(inputs, point)) {
        discard;
    }
}

#ifdef CUSTOM_SURFACE
#include "game_surface.glsl"
#endif

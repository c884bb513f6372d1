// What time and wear do to the faces that wear one slice.
#include "windows.glsl"

// Its first texel in the annex.
int effect_of(surface_inputs inputs, material_head material)
{
    vec4 counts = annex_floats(material, ANNEX_COUNTS);
    return int(counts.w + min(inputs.uv.slice, counts.z - 1.0) * float(EFFECT_TEXELS));
}

void animate_uvs(inout uv_frame frame, material_head material, int effect)
{
    vec4 scroll_sheet = annex_floats(material, effect);
    vec2 sheet = scroll_sheet.zw;
    float frames = sheet.x * sheet.y;
    frame.scroll = scroll_sheet.xy;
    if (frames > 1.0) {
        frame.uvs.xy += scrolled(frame.scroll);
        frame.scroll = vec2(0.0);
        float shown = floor(cycle(annex_floats(material, effect + 1).x / frames) * frames);
        float row = floor((shown + 0.5) / sheet.x);
        frame.uvs.xy = (vec2(shown - row * sheet.x, row) + fract(frame.uvs.xy)) / sheet;
        frame.dx.xy /= sheet;
        frame.dy.xy /= sheet;
    }
}

// `timing` is its flipbook's rate, its pulse and that one's rate, and its flicker.
float glow_left(surface_point point, vec4 timing, vec2 fade, float slice)
{
    const float FLICKERS_A_SECOND = 12.0;
    const float FLICKERS = 1024.0;
    float pulse = timing.y * (0.5 - 0.5 * cos(2.0 * PI * cycle(timing.z)));
    float flicker =
        timing.w * square(hash(vec2(cycle(FLICKERS_A_SECOND / FLICKERS) * FLICKERS, slice)));
    float faded =
        saturate((distance(point.position, view.eye.xyz) - fade.x) / max(fade.y - fade.x, 1e-6));
    return (1.0 - pulse) * (1.0 - flicker) * (1.0 - faded * float(fade.y > 0.0));
}

// `amounts` are of dust, grime and streaks.
void add_wear(inout surface_point point, surface_inputs inputs, vec3 amounts, vec3 dust_color)
{
    const vec3 BLOTCHES_A_METRE = vec3(1.5);
    const vec3 STREAKS_A_METRE = vec3(7.0, 0.25, 7.0);
    const vec3 DIRT = vec3(0.34, 0.3, 0.25);
    const float MATTE = 0.95;
    vec3 world = world_position(point.position);
    float pixel = max(length(inputs.position_dx), length(inputs.position_dy));
    vec2 noise = vec2(0.5); // blotches, and streaks
    for (int i = 0; i < 4; ++i) {
        vec2 kind = vec2(1 - (i & 1), i & 1);
        vec3 scale = (BLOTCHES_A_METRE * kind.x + STREAKS_A_METRE * kind.y) * (i < 2 ? 1.0 : 4.0);
        noise += kind * (even_noise(world * scale) - 0.5) * resolved_share(pixel * scale.x) *
                 (i < 2 ? 0.7 : 0.3);
    }
    float upward = point.smooth_normal.y;
    float grime = amounts.y * smoothstep(0.25, 0.9, noise.x);
    float streak = amounts.z * smoothstep(0.4, 0.9, noise.y) * (1.0 - abs(upward));
    float dirt = 1.0 - (1.0 - grime) * (1.0 - streak);
    float dust = saturate(amounts.x * smoothstep(0.2, 0.9, upward) * (1.5 - noise.x));
    point.color = mix(point.color * mix(vec3(1.0), DIRT, dirt), dust_color, dust);
    point.roughness = mix(point.roughness, MATTE, max(dust, 0.6 * dirt));
    point.metallic *= 1.0 - dust;
}

void apply_effect(inout surface_point point, surface_inputs inputs, material_head material,
                  int effect)
{
    vec4 fade_dirt = annex_floats(material, effect + 2);
    vec4 dust = annex_floats(material, effect + 3);
    vec4 grid = annex_floats(material, effect + 4);
    vec4 light_dry = annex_floats(material, effect + 6);
    if (dust.w + fade_dirt.z + fade_dirt.w > 0.0) {
        add_wear(point, inputs, vec3(dust.w, fade_dirt.zw), dust.rgb);
    }
    if (grid.x * grid.y > 0.0) {
        add_windows(point, inputs, grid, annex_floats(material, effect + 5), light_dry.rgb);
    }
    point.emissive *=
        glow_left(point, annex_floats(material, effect + 1), fade_dirt.xy, inputs.uv.slice);
    point.traits |= int(light_dry.w) * MATERIAL_DRY;
}

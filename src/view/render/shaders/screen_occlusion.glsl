// What the prepass found: ambient occlusion, and the distance to each pixel, at half size.
layout(set = 0, binding = 10) uniform texture2D occlusion_and_distance;

// From the four nearest texels, as far as they are on this surface.
float screen_occlusion(vec3 position)
{
    const float SAME_SURFACE = 0.02; // in doublings of the distance
    if (view.has_occlusion == 0 || BLENDED || !TRIANGLES) {
        return 1.0;
    }
    ivec2 size = textureSize(sampler2D(occlusion_and_distance, data_sampler), 0);
    vec4 clip = view.clip_from_world * vec4(position, 1.0);
    vec2 place = uv_from_clip(clip.xy / clip.w) * vec2(size) - 0.5;
    float own = unpack_distance(pack_distance(distance_ahead(position)));
    vec2 sum = vec2(1e-5);
    for (int i = 0; i < 4; ++i) {
        vec2 texel = floor(place) + vec2(i & 1, i >> 1);
        vec4 found = texelFetch(sampler2D(occlusion_and_distance, data_sampler),
                                clamp(ivec2(texel), ivec2(0), size - 1), 0);
        vec2 nearness = 1.01 - abs(place - texel);
        sum += vec2(found.x, 1.0) * nearness.x * nearness.y /
               (1.0 + square(square((unpack_distance(found.yz) - own) / SAME_SURFACE)));
    }
    return sum.x / sum.y;
}

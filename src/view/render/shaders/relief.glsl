// Grain and bumps that need no map. They go by the object's axes, and so move with it.

void add_relief(inout surface_point point, surface_inputs inputs, vec4 relief)
{
    const float RELIEF_VARIANCE = 0.5; // of the slopes, at a relief of 1
    float pixel = max(length(inputs.local_dx), length(inputs.local_dy));
    relief.xz *= inputs.other_shares.yz * vec2(view.grain, view.relief);
    if (relief.x > 0.0) {
        float speck = 2.0 * even_noise(inputs.local * relief.y) - 1.0;
        point.color *= 1.0 + relief.x * speck * resolved_share(pixel * relief.y);
    }
    if (relief.z > 0.0) {
        float span = pixel * relief.w;
        vec3 slope =
            noise_and_gradient(inputs.local * relief.w).xyz * relief.z * resolved_share(span);
        point.normal = normalize_or(point.normal - surface_gradient(inputs, point.smooth_normal,
                                                                    dot(slope, inputs.local_dx),
                                                                    dot(slope, inputs.local_dy)),
                                    point.normal);
        // What a pixel cannot show as bumps it shows as roughness, or they would sparkle.
        point.variance += RELIEF_VARIANCE * square(relief.z) * saturate(square(4.0 * span));
    }
}

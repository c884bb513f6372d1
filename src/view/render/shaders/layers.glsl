// Up to five surfaces, blended by a mask.

struct surface_layer {
    vec4 tint_slice;
    vec4 ranges; // of roughness, and of metal
    vec2 repeat;
    float normal_strength, specular;
    vec3 emissive;
};

surface_layer load_layer(material_head material, int index)
{
    int first = ANNEX_LAYERS + index * LAYER_TEXELS;
    vec4 mixed = annex_floats(material, first + 2);
    return surface_layer(annex_floats(material, first), annex_floats(material, first + 1), mixed.xy,
                         mixed.z, mixed.w, annex_floats(material, first + 3).rgb);
}

// Of the four after the first, which has what they leave.
vec4 layer_weights(material_head material, vec4 mask, float upward, int count, bool summed)
{
    const float EDGE = 0.15;
    vec4 weights = vec4(0.0);
    float left = 1.0;
    for (int i = count - 1; i > 0; --i) {
        vec4 own = vec4(equal(ivec4(1, 2, 3, 4), ivec4(i)));
        float reach = annex_floats(material, ANNEX_LAYERS + i * LAYER_TEXELS + 3).w;
        float lowest = 1.0 - reach;
        float weight =
            max(saturate(dot(mask, own)), saturate((upward - lowest) / EDGE) * float(reach > 0.0));
        weights += own * weight * (summed ? 1.0 : left);
        left -= weight * left;
    }
    return weights / max(dot(weights, vec4(1.0)), 1.0);
}

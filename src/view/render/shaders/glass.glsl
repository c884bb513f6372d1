// What is seen through a surface, from a copy of the scene before any glass.

struct sight_through {
    vec3 share; // that gets through
    vec3 light; // from behind, before that
};

vec3 behind_glass(vec3 position, float roughness, float ior)
{
    const float FROST = 0.2; // of the picture's height, at full roughness
    const float ASIDE = 0.4;
    vec2 size = vec2(textureSize(sampler2DArray(reflections, linear_sampler), 0).xy);
    float pixels = FROST * size.y * square(roughness) * saturate(2.0 * ior - 2.0);
    float level = log2(max(pixels, 1.0));
    vec2 uv = own_uv_of(position);
    // Four reads round a texel of that level, or its squares would show.
    vec2 aside = vec2(ASIDE * max(pixels - 1.0, 0.0));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; ++i) {
        sum += read_reflections(uv + aside / size, float(view.glass_layer), level).rgb;
        aside = vec2(-aside.y, aside.x);
    }
    return sum / 4.0;
}

sight_through look_through(surface_point point, reflector r)
{
    const float OPAQUE_IOR = 1e3; // what an index of 0 stands for
    surface_extensions glass = point.extensions;
    float ior = glass.ior > 0.0 ? max(glass.ior, 1.0) : OPAQUE_IOR;
    vec3 way = refract(-point.toward_eye, point.normal, 1.0 / ior) * glass.thickness;
    sight_through found =
        sight_through(r.through * exp(-glass.absorption * glass.thickness), vec3(0.0));
    if (view.glass_layer >= 0) {
        found.light = behind_glass(point.position + way, glass.roughness, ior);
    }
    return found;
}

// What screen shaders and shader passes both have. `values`, the sampler and the two maps come
// first.

// White if there is no such map. `which` is 0 or 1.
vec4 drift_map(int which, vec2 uv)
{
    vec4 texel = which == 0 ? texture(sampler2DArray(input_table, smooth_sampler), vec3(uv, 0.0))
                            : texture(sampler2DArray(other_table, smooth_sampler), vec3(uv, 0.0));
    texel = (values.maps & (which == 0 ? 4 : 8)) != 0 ? texel.rrra : texel;
    return mix(vec4(1.0), texel, bvec4((values.maps & (which == 0 ? 1 : 2)) != 0));
}

// From 0 up to 1, the same for the same two numbers.
float drift_random(int index, int salt)
{
    return hash_of_cell(ivec2(index, salt));
}

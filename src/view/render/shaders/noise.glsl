// Smooth noise from 0 to 1 in w, and its gradient. It repeats every 1,024 units.
vec4 noise_and_gradient(vec3 place)
{
    vec3 within = fract(place);
    vec3 eased = within * within * (3.0 - 2.0 * within);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 8; ++i) {
        vec3 corner = vec3(ivec3(i, i >> 1, i >> 2) & 1);
        ivec3 lattice = ivec3(floor(place) + corner) & 1023;
        vec3 weights = mix(1.0 - eased, eased, corner);
        sum += hash(vec2(lattice.x + 1024 * lattice.z, lattice.y)) *
               vec4((2.0 * corner - 1.0) * weights.yzx * weights.zxy,
                    weights.x * weights.y * weights.z);
    }
    return sum * vec4(6.0 * within * (1.0 - within), 1.0);
}

// The same, spread so that each value is about as likely as any other.
float even_noise(vec3 place)
{
    const float SPREAD = 8.8;
    return 1.0 / (1.0 + exp(SPREAD * (0.5 - noise_and_gradient(place).w)));
}

// How much of noise still shows when a pixel spans this many of its units.
float resolved_share(float span)
{
    return 1.0 - smoothstep(0.2, 0.7, span);
}

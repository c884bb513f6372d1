// Fibres, after Marschner and others (2003) and Karis (2016): a white highlight off the outside, a
// glow through them, a coloured highlight from within, and what has scattered among many.

// Its integral over `sines` is 1.
float hair_cone(float width, float sines)
{
    return exp(-0.5 * square(sines / width)) / (sqrt(2.0 * PI) * width);
}

// Nits for each lux across the light. `hair` is its tilt and its scatter.
vec3 hair_lobes(vec3 strand, vec3 normal, vec3 eye, vec3 light, vec3 color, float alpha, vec2 hair,
                float highlight)
{
    const float HEAD_ON = 0.0465; // of keratin
    const float WRAP = 0.5;
    const float NARROWEST = 0.02;
    float eye_sine = dot(strand, eye);
    float light_sine = dot(strand, light);
    float sines = eye_sine + light_sine;
    float turn = dot(normalize_or(eye - strand * eye_sine, normal),
                     normalize_or(light - strand * light_sine, normal));
    float cosine = sqrt(saturate(1.0 - square(eye_sine)));
    float tilt = 2.0 * hair.x * cosine;
    float width = max(alpha, NARROWEST);

    float outside = mix(HEAD_ON, 1.0, fresnel_weight(sqrt(saturate(0.5 + 0.5 * dot(eye, light)))));
    float inside = mix(HEAD_ON, 1.0, fresnel_weight(0.5 * cosine));
    float entering = 1.0 - mix(HEAD_ON, 1.0, fresnel_weight(cosine));
    float off = hair_cone(width, sines - tilt) * 0.25 * sqrt(saturate(0.5 + 0.5 * turn)) * outside;
    float through = hair_cone(0.5 * width, sines + 0.5 * tilt) * exp(-3.65 * turn - 3.98);
    float within = hair_cone(2.0 * width, sines + 1.5 * tilt) * exp(17.0 * turn - 16.78) * inside;
    float scattered = max(dot(normal, light) + WRAP, 0.0) / (PI * square(1.0 + WRAP));

    vec3 inner = mix(sqrt(color) * through, color * scattered, hair.y) * (1.0 - inside);
    return off * highlight + entering * (inner + color * within * highlight);
}

// GGX with height-correlated Smith masking. `alpha` is roughness squared.

float ggx_distribution(float normal_half, float alpha)
{
    float alpha_squared = alpha * alpha;
    return alpha_squared /
           (PI * square(1.0 + normal_half * normal_half * (alpha_squared - 1.0)) + 1e-20);
}

// Masking, divided by 4 cos cos.
float ggx_visibility(float normal_eye, float normal_light, float alpha)
{
    float alpha_squared = alpha * alpha;
    float eye = normal_light * sqrt(mix(normal_eye * normal_eye, 1.0, alpha_squared));
    float light = normal_eye * sqrt(mix(normal_light * normal_light, 1.0, alpha_squared));
    return 0.5 / max(eye + light, 1e-6);
}

float fresnel_weight(float cosine)
{
    float away = 1.0 - cosine;
    return square(square(away)) * away;
}

// Point `index` of `count` spread evenly over the unit square.
vec2 lattice_point(int index, float count)
{
    const float GOLDEN_RATIO = 0.61803399;
    return vec2((float(index) + 0.5) / count, fract(float(index) * GOLDEN_RATIO));
}

vec3 round_z(float cosine, float turns)
{
    float sine = sqrt(saturate(1.0 - cosine * cosine));
    return vec3(sine * cos(2.0 * PI * turns), sine * sin(2.0 * PI * turns), cosine);
}

// A microfacet's normal, about +Z, as likely as its projected area.
vec3 ggx_sample(vec2 point, float alpha)
{
    return round_z(sqrt((1.0 - point.x) / (1.0 + (alpha * alpha - 1.0) * point.x)), point.y);
}

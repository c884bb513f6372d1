// The glow of cloth at its edges: Estevez and Kulla's fibres, with Neubelt and Pettineo's masking.

float sheen_lobe(float roughness, float normal_half, float normal_eye, float normal_light)
{
    const float SMOOTHEST = 0.07;
    float sharpness = 1.0 / square(max(roughness, SMOOTHEST));
    float fibres = (2.0 + sharpness) * pow(max(1.0 - square(normal_half), 1e-7), 0.5 * sharpness);
    return fibres / (8.0 * PI * max(normal_light + normal_eye - normal_light * normal_eye, 1e-4));
}

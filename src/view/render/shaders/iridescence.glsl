// A thin film's colours: Airy's sum of its echoes, after Belcour and Barla (2017), with each of
// red, green and blue taken as a bell curve of wavelengths.

float head_on_between(float ior, float other)
{
    return square((ior - other) / (ior + other));
}

// The head-on reflectance that, by Schlick's curve, gives what the film reflects at this angle.
vec3 under_film(vec3 head_on, float cosine, float ior, float nanometres)
{
    const vec3 WAVELENGTHS = vec3(608.0, 542.0, 452.0);
    const vec3 BANDWIDTHS = vec3(22.0, 26.0, 22.0);
    const float THINNEST = 30.0; // below which a film fades to none
    const int ECHOES = 3;
    ior = mix(1.0, ior, smoothstep(0.0, THINNEST, nanometres));
    float inner_cosine = sqrt(saturate(1.0 - (1.0 - square(cosine)) / square(ior)));
    float grazing = fresnel_weight(cosine);
    float outer = mix(head_on_between(ior, 1.0), 1.0, grazing * saturate(20.0 * (ior - 1.0)));
    vec3 root = sqrt(min(head_on, 0.9999));
    vec3 base_ior = (1.0 + root) / (1.0 - root);
    vec3 amplitude = (base_ior - ior) / (base_ior + ior);
    vec3 inner = mix(amplitude * amplitude, vec3(1.0), fresnel_weight(inner_cosine));

    // Light that comes back off a denser base is half a wave behind.
    vec3 echo = -sign(amplitude) * sqrt(outer * inner);
    vec3 phase = 4.0 * PI * ior * nanometres * inner_cosine / WAVELENGTHS;
    vec3 blur = phase * BANDWIDTHS / WAVELENGTHS;
    vec3 through = square(1.0 - outer) * inner / max(1.0 - outer * inner, 1e-5);
    vec3 total = outer + through;
    vec3 strength = 2.0 * (through - (1.0 - outer));
    for (int i = 1; i <= ECHOES; ++i) {
        strength *= echo;
        total += strength * cos(float(i) * phase) * exp(-0.5 * float(i * i) * blur * blur);
    }
    return clamp((total - grazing) / max(1.0 - grazing, 1e-4), 0.0, 1.0);
}

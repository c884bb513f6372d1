// A highlight that is drawn out along a grain, as KHR_materials_anisotropy has it.

// GGX and its masking. `grain` lies in the surface, and is of unit length.
float stretched_lobe(vec3 normal, vec3 grain, float alpha, float anisotropy, vec3 eye, vec3 light)
{
    mat3 axes = mat3(grain, cross(normal, grain), normal);
    vec3 widths = vec3(mix(alpha, 1.0, square(anisotropy)), alpha, 1.0);
    vec3 facet = normalize_or(eye + light, normal) * axes / widths;
    eye = eye * axes;
    light = light * axes;
    float masking =
        max(light.z, 0.0) * length(eye * widths) + max(eye.z, 1e-3) * length(light * widths);
    return (0.5 / PI) / (widths.x * widths.y * square(dot(facet, facet)) * masking);
}

// A probe has only round lobes, so it is read as if the surface curved along its grain.
vec3 normal_along_grain(vec3 normal, vec3 grain, float anisotropy, float roughness, vec3 eye)
{
    vec3 across = cross(normal, grain);
    vec3 facing = normalize_or(eye - across * dot(eye, across), normal);
    return normalize_or(mix(facing, normal, square(square(1.0 - anisotropy * (1.0 - roughness)))),
                        normal);
}

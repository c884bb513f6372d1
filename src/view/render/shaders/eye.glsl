// An iris that lies behind a cornea. `eye` is its depth, its radius and the cornea's index.

// Moves the UVs to where the bent sight meets the iris. The cornea is a dome, deepest in the
// middle.
void look_into_eye(inout surface_inputs inputs, surface_point point, vec3 eye)
{
    const float FLATTEST = 0.2;
    vec2 from_middle = (inputs.uv.uvs.xy - 0.5) / eye.y;
    float depth = eye.x * saturate(1.0 - dot(from_middle, from_middle));
    vec3 axis = normalize_or(inputs.axis, point.smooth_normal);
    vec3 ray = refract(-point.toward_eye, point.smooth_normal, 1.0 / eye.z);
    float inward = -dot(ray, axis);
    vec3 aside = (ray + axis * inward) * depth / max(inward, FLATTEST);
    uv_frame frame = inputs.uv;
    inputs.uv.uvs.xy += aside * mat2x3(surface_gradient(inputs, axis, frame.dx.x, frame.dy.x),
                                       surface_gradient(inputs, axis, frame.dx.y, frame.dy.y));
}

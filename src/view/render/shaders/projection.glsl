// Lays maps along the world's planes.

struct map_plane {
    uv_frame frame;
    mat3 axes; // right, up and out of the image
    float weight;
};

// The first is level. `projection` is its scale, its sharpness and the count of planes.
map_plane world_plane(int index, surface_inputs inputs, vec3 normal, vec3 projection)
{
    vec3 axis = vec3(index == 1, index == 0, index == 2);
    vec3 weights = pow(abs(normal) + 1e-6, projection.yyy);
    bool alone = projection.z == 1.0;
    float side = !alone && dot(normal, axis) < 0.0 ? -1.0 : 1.0;
    vec3 up = vec3(0.0, 1.0 - axis.y, -side * axis.y);
    vec3 right = cross(up, axis * side);
    mat2x3 to_uv = mat2x3(right, -up) * projection.x;
    return map_plane(uv_frame((world_position(inputs.position) * to_uv).xyxy,
                              (inputs.position_dx * to_uv).xyxy, (inputs.position_dy * to_uv).xyxy,
                              inputs.uv.slice, inputs.uv.scroll),
                     mat3(right, up, axis * side),
                     alone ? 1.0 : dot(weights, axis) / max(dot(weights, vec3(1.0)), 1e-30));
}

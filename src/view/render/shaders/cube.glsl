// Six faces in three columns, one for each axis, with the positive ones on top. As
// drift_cube_face() has them.

struct cube_point {
    vec3 along; // right, up and ahead, in the face's own axes
    vec2 cell;
};

cube_point place_on_cube(vec3 direction)
{
    vec3 size = abs(direction);
    bool on_x = size.x >= max(size.y, size.z);
    bool on_y = size.y >= size.z;
    vec3 turned = mix(mix(direction, direction.zxy, bvec3(on_y)), direction.yzx, bvec3(on_x));
    float backward = float(turned.z < 0.0);
    float side = 1.0 - 2.0 * backward;
    return cube_point(turned * vec3(-side, 1.0, side),
                      vec2(float(!on_x) * (2.0 - float(on_y)), backward));
}

// In texels, and never so near a face's edge that a filtered read would cross it.
vec2 cube_texel(cube_point point, float lens, float side)
{
    vec2 within = uv_from_clip(point.along.xy * (lens / point.along.z)) * side;
    return point.cell * side + clamp(within, 0.5, side - 0.5);
}

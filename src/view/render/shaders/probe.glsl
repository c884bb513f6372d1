// A sphere of directions unfolded onto a square, with +Y in the middle. The outermost texels lie
// exactly on the fold, so filtering never needs to cross it. The last row and column are spare,
// which puts texels on the creases through the middle too.

vec2 signs(vec2 v)
{
    return vec2(v.x < 0.0 ? -1.0 : 1.0, v.y < 0.0 ? -1.0 : 1.0);
}

vec2 probe_uv(vec3 direction, float side)
{
    vec2 flat_point = direction.xz / (abs(direction.x) + abs(direction.y) + abs(direction.z));
    if (direction.y < 0.0) {
        flat_point = (1.0 - abs(flat_point.yx)) * signs(flat_point);
    }
    return (0.5 + (0.5 + 0.5 * flat_point) * (side - 2.0)) / side;
}

vec3 probe_direction(vec2 uv, float side)
{
    vec2 flat_point = min(2.0 * (uv * side - 0.5) / (side - 2.0) - 1.0, 1.0);
    float height = 1.0 - abs(flat_point.x) - abs(flat_point.y);
    if (height < 0.0) {
        flat_point = (1.0 - abs(flat_point.yx)) * signs(flat_point);
    }
    return normalize(vec3(flat_point.x, height, flat_point.y));
}

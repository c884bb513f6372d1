// The radius of a point's blur in texels at half size, negative if it is nearer than the focus.
float blur_at(vec2 place)
{
    float depth = depth_at(place);
    float beyond = (distance_of(depth, values.ahead) - values.focus_distance) / values.focus_range;
    return is_held(depth, values.ahead)
               ? HELD_BLUR
               : sign(beyond) * saturate(abs(beyond) - 1.0) * values.radius;
}

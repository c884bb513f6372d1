// Fireflies that wander near their homes, and flee the point in values[0]. The first state is where
// one is, and the second how fast it goes.
vec3 three_random(int index, int salt)
{
    return vec3(drift_random(index, salt), drift_random(index, salt + 1),
                drift_random(index, salt + 2));
}

void compute(inout drift_cell cell)
{
    vec3 home = three_random(cell.index, 0) * vec3(16.0, 1.6, 14.0) + vec3(-8.0, 0.3, -9.0);
    vec3 position = cell.fresh ? home : cell.state[0].xyz;
    vec3 velocity = cell.state[1].xyz;
    vec3 wander = sin(cell.time * (0.5 + three_random(cell.index, 3)) + 3.0 * position.yzx);
    vec3 away = position - cell.values[0].xyz;
    vec3 fear = 6.0 * away * exp(-dot(away, away));
    float seconds = min(cell.seconds, 0.1);
    velocity += seconds * (0.5 * wander + fear + 0.6 * (home - position) - velocity);
    cell.state[0].xyz = position + seconds * velocity;
    cell.state[1].xyz = velocity;
}

void place(inout drift_vertex vertex)
{
    float blink =
        smoothstep(-0.2, 0.8, sin(1.3 * vertex.time + 6.283 * drift_random(vertex.instance, 6)));
    vertex.position = vertex.state[0].xyz;
    vertex.offset = 0.016 * vertex.corner;
    vertex.color = vec4(5.0, 4.2, 0.6, blink);
}

void paint(inout drift_fragment fragment)
{
    float falloff = max(1.0 - dot(fragment.corner, fragment.corner), 0.0);
    fragment.color.a *= falloff * falloff;
}

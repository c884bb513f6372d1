// A pass for tests. Each cell counts seconds and steps, and hands its index on to the right. Each
// instance is a square a metre across, in a row along X, that shows what values[0].x chooses.
void compute(inout drift_cell cell)
{
    cell.state[0].xy += vec2(cell.seconds, 1.0);
    cell.state[0].z =
        cell.fresh ? float(cell.index) : drift_state_at(0, cell.place - ivec2(1, 0)).z;
    // No half float holds this.
    cell.state[1] = vec4(cell.fresh ? 4096.25 : cell.state[1].x, vec2(cell.place) / vec2(cell.grid),
                         1.0 / cell.values[3].x);
}

void place(inout drift_vertex vertex)
{
    vertex.position = vec3(2.0 * float(vertex.instance), 0.0, 0.0);
    vertex.offset = 0.5 * vertex.corner;
    vertex.color = vec4(vertex.state[0].xyz, vertex.values[0].y);
    vertex.data = vertex.state[1];
}

void paint(inout drift_fragment fragment)
{
    int mode = int(fragment.values[0].x);
    float across = abs(dFdx(fragment.corner.x));
    if (mode == 1) {
        fragment.color.rgb = vec3(fract(fragment.data.x), fragment.data.w, across);
    } else if (mode == 2) {
        fragment.color.rgb =
            vec3(drift_color_at(fragment.uv).g, drift_distance_at(fragment.uv), fragment.distance);
    } else if (mode == 3) {
        fragment.color.rgb = vec3(fragment.corner + 1.0, fragment.eye.z);
    } else if (mode == 4) {
        vec2 uv = 0.5 + vec2(0.5, -0.5) * fragment.corner;
        fragment.color.rgb =
            0.5 * drift_map(0, uv).rgb * drift_map(1, uv).rgb * float(fragment.front);
    }
}

// Rain on water. The first state is a cell's height and its speed, and the second its normal.
float height_at(ivec2 place)
{
    return drift_state_at(0, place).x;
}

// A drop falls somewhere in each tenth of a second.
float drop_on(drift_cell cell)
{
    int drop = int(10.0 * cell.time);
    vec2 middle = vec2(drift_random(drop, 0), drift_random(drop, 1)) * vec2(cell.grid);
    float away = distance(vec2(cell.place), middle) / 1.6;
    bool falls = drop != int(10.0 * (cell.time - cell.seconds));
    return falls ? (away * away - 1.0) * exp(-away * away) : 0.0;
}

void compute(inout drift_cell cell)
{
    vec4 round_it = vec4(height_at(cell.place + ivec2(1, 0)), height_at(cell.place - ivec2(1, 0)),
                         height_at(cell.place + ivec2(0, 1)), height_at(cell.place - ivec2(0, 1)));
    // A longer step would blow up, so a slow frame slows the water.
    float steps = min(60.0 * cell.seconds, 1.5);
    float height = cell.state[0].x;
    float speed = cell.state[0].y + 0.5 * steps * (dot(round_it, vec4(0.25)) - height);
    speed *= 1.0 - 0.02 * steps;
    cell.state[0].xy = vec2(height + speed * steps + drop_on(cell), speed);

    vec3 normal = normalize(vec3(round_it.y - round_it.x, round_it.z - round_it.w, 3.5));
    cell.state[1] = vec4(0.5 * normal + 0.5, 1.0);
}

// Rooms behind a wall's windows, and their lights at night.

// `hit` runs from 0 to 1 across, down and into the room.
vec3 bare_room(vec3 hit, vec2 room)
{
    const float ON_WALL = 0.999;
    vec3 paint = mix(vec3(0.9, 0.78, 0.6), vec3(0.7, 0.76, 0.8), hash(room + 31.0));
    vec3 from_lamp = hit - vec3(0.5, 0.1, 0.5);
    paint *= mix(vec3(hit.z > ON_WALL ? 1.0 : 0.7), vec3(0.45, 0.32, 0.22), float(hit.y > ON_WALL));
    return paint / (1.0 + 2.5 * dot(from_lamp, from_lamp));
}

// Where the sight meets the room's walls.
vec3 trace_room(surface_inputs inputs, surface_point point, vec2 within, vec4 change, float depth)
{
    vec3 across = surface_gradient(inputs, point.face_normal, change.x, change.z);
    vec3 down = surface_gradient(inputs, point.face_normal, change.y, change.w);
    vec3 ray = -point.toward_eye * mat3(across, down, -point.face_normal * length(across) / depth);
    vec3 start = vec3(within, 0.0);
    vec3 reach = abs(step(0.0, ray) - start) / max(abs(ray), 1e-9);
    return start + ray * min(reach.x, min(reach.y, reach.z));
}

// Each room has its own moment to light up, and to go dark.
float room_is_lit(vec2 room, float lit_share, float late_share)
{
    bool awake = hash(room + 17.0) < late_share || hash(room + 53.0) >= view.lateness;
    return float(hash(room) < lit_share && hash(room + 71.0) < view.night && awake);
}

// `grid` is the windows' count and size; `rooms` their depth, slice, and lit and late shares.
void add_windows(inout surface_point point, surface_inputs inputs, vec4 grid, vec4 rooms,
                 vec3 light)
{
    const float DAYLIGHT_INDOORS = 0.2;
    const float GLASS_ROUGHNESS = 0.06;
    const float MEAN_BRIGHTNESS = 0.4;
    vec2 cell = inputs.uv.uvs.xy * grid.xy;
    vec4 change = vec4(inputs.uv.dx.xy, inputs.uv.dy.xy) * grid.xyxy;
    vec2 span = abs(change.xy) + abs(change.zw) + 1e-6;
    vec2 within = fract(cell);
    vec2 inside = clamp((0.5 * grid.zw - abs(within - 0.5)) / span + 0.5, 0.0, 1.0);
    float resolved = resolved_share(0.5 * max(span.x, span.y));
    float glass = mix(grid.z * grid.w, inside.x * inside.y, resolved);

    // Faces that look different ways have different rooms, though their UVs are alike.
    vec2 room = floor(cell) + round(point.smooth_normal.xz * 3.0) * 101.0;
    vec3 hit = trace_room(inputs, point, within, change, rooms.x);
    vec3 color = bare_room(hit, room);
    if (rooms.y >= 0.0) {
        map_place place =
            map_place(vec3(0.5 + (hit.xy - 0.5) / (1.0 + hit.z), rooms.y), change.xy, change.zw);
        color = READ_MAP(color, place).rgb;
    } else {
        color = mix(vec3(MEAN_BRIGHTNESS), color, resolved);
    }
    float mean_lit = rooms.z * view.night * mix(1.0, rooms.w, view.lateness);
    float lit = mix(mean_lit, room_is_lit(room, rooms.z, rooms.w), resolved);
    point.color = mix(point.color, color * DAYLIGHT_INDOORS, glass);
    point.roughness = mix(point.roughness, GLASS_ROUGHNESS, glass);
    point.metallic *= 1.0 - glass;
    point.normal = normalize_or(mix(point.normal, point.smooth_normal, glass), point.normal);
    point.emissive += color * light * (lit * glass);
}

// Rooms behind a wall's windows, and their lights at night.

float within_box(vec2 place, vec2 middle, vec2 half_size)
{
    const float SHARPNESS = 150.0;
    vec2 inside = clamp((half_size - abs(place - middle)) * SHARPNESS, 0.0, 1.0);
    return inside.x * inside.y;
}

// Paint, a picture and a cupboard, under a lamp. `hit` runs from 0 to 1 across, down and inward.
vec3 bare_room(vec3 hit, vec2 room)
{
    const float ON_WALL = 0.999;
    const vec3 WOOD = vec3(0.26, 0.13, 0.06);
    vec3 luck = vec3(hash(room + 31.0), hash(room + 37.0), hash(room + 41.0));
    vec3 paint = mix(vec3(0.9, 0.74, 0.52), vec3(0.6, 0.72, 0.76), luck.x);
    vec2 on_wall = vec2(hit.z > ON_WALL ? hit.x : hit.z, hit.y);
    paint = mix(paint, 0.05 + 0.3 * luck.zyx,
                within_box(on_wall, vec2(0.25 + 0.5 * luck.y, 0.42), vec2(0.1, 0.11)));
    paint = mix(paint, WOOD, within_box(on_wall, vec2(0.2 + 0.6 * luck.z, 1.0), vec2(0.17, 0.3)));
    paint = mix(paint, WOOD, float(hit.y > 0.96));
    vec3 from_lamp = hit - vec3(0.5, 0.1, 0.5);
    // Corners are darker. On a wall, one of the three is as far out as it goes.
    vec3 outward = pow(abs(2.0 * hit - 1.0) + 1e-6, vec3(10.0));
    float open = 1.0 - 0.35 * saturate(outward.x + outward.y + outward.z - 1.0);
    return paint * open / (0.6 + 3.5 * dot(from_lamp, from_lamp));
}

// A bare room's window has no picture of a frame round it, so it is given one, and bars.
float frame_of(vec2 from_middle, vec2 half_size, vec2 span)
{
    const vec2 WIDTH = vec2(0.016);
    vec2 to_bar = min(half_size - from_middle - 0.5 * WIDTH, from_middle + 0.5 * WIDTH);
    vec2 on_bar = clamp((WIDTH - to_bar) / span + 0.5, 0.0, 1.0) * min(WIDTH / span, 1.0);
    return max(on_bar.x, on_bar.y);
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
    const float DAYLIGHT_INDOORS = 0.08;
    const vec3 FRAME = vec3(0.6);
    const float GLASS_ROUGHNESS = 0.06;
    const float ROOF = 0.7; // what is more level than this has none
    const float MEAN_BRIGHTNESS = 0.4;
    vec2 cell = inputs.uv.uvs.xy * grid.xy;
    vec4 change = vec4(inputs.uv.dx.xy, inputs.uv.dy.xy) * grid.xyxy;
    vec2 span = abs(change.xy) + abs(change.zw) + 1e-6;
    vec2 within = fract(cell);
    vec2 inside = clamp((0.5 * grid.zw - abs(within - 0.5)) / span + 0.5, 0.0, 1.0);
    float resolved = resolved_share(0.5 * max(span.x, span.y));
    float glass =
        mix(grid.z * grid.w, inside.x * inside.y, resolved) * step(abs(point.face_normal.y), ROOF);

    // Faces that look different ways have different rooms, though their UVs are alike.
    vec2 room = floor(cell) + round(point.smooth_normal.xz * 3.0) * 101.0;
    vec3 hit = trace_room(inputs, point, within, change, rooms.x);
    vec3 color = bare_room(hit, room);
    float frame = 0.0;
    if (rooms.y >= 0.0) {
        map_place place =
            map_place(vec3(0.5 + (hit.xy - 0.5) / (1.0 + hit.z), rooms.y), change.xy, change.zw);
        color = READ_MAP(color, place).rgb;
    } else {
        color = mix(vec3(MEAN_BRIGHTNESS), color, resolved);
        frame = frame_of(abs(within - 0.5), 0.5 * grid.zw, span);
    }
    float mean_lit = rooms.z * view.night * mix(1.0, rooms.w, view.lateness);
    float lit = mix(mean_lit, room_is_lit(room, rooms.z, rooms.w), resolved);
    point.color = mix(point.color, mix(color * DAYLIGHT_INDOORS, FRAME, frame), glass);
    point.roughness = mix(point.roughness, GLASS_ROUGHNESS, glass);
    point.variance *= 1.0 - glass;
    point.metallic *= 1.0 - glass;
    point.normal = normalize_or(mix(point.normal, point.smooth_normal, glass), point.normal);
    point.emissive += color * light * (lit * glass * (1.0 - frame));
}

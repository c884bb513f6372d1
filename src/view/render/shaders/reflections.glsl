// Reflections of the scene itself: in a mirror's picture, or traced across the screen's.
layout(set = 0, binding = 13) uniform texture2DArray reflections;

// Where in one of the pictures a surface's reflection lies.
struct reflection {
    float share; // of the probes' light that it replaces
    vec2 uv;
    float layer;
    float beyond; // the share of the light's whole way that lies before the surface
};

vec2 uv_of(vec3 position)
{
    vec4 clip = view.clip_from_world * vec4(position, 1.0);
    return uv_from_clip(clip.xy / max(clip.w, 1e-6));
}

// The share of the picture's height that a metre takes at a point.
float metre_on_screen(vec3 position)
{
    mat4 rows = transpose(view.clip_from_world);
    return 0.5 * length(rows[1].xyz) / max(dot(rows[3], vec4(position, 1.0)), 1e-6);
}

// A view model is drawn this many times as far from the axis as it is.
float own_zoom()
{
    return gl_FragCoord.z >= HELD_DEPTH ? view.model_zoom : 1.0;
}

// Of a point on or in the surface that is being drawn.
vec2 own_uv_of(vec3 position)
{
    vec3 on_axis = view.eye.xyz + view.forward_is_orthographic.xyz * distance_ahead(position);
    return uv_of(position + (position - on_axis) * (own_zoom() - 1.0));
}

vec4 read_reflections(vec2 uv, float layer, float level)
{
    return textureLod(sampler2DArray(reflections, linear_sampler), vec3(uv, layer), level);
}

// A mirror's picture is the wrong way round, so that its triangles keep their fronts.
vec2 mirror_uv(vec3 position)
{
    vec2 uv = uv_of(position);
    return vec2(1.0 - uv.x, uv.y);
}

reflection find_in_mirror(volume mirror, surface_point point)
{
    const float FACING = 0.9;
    const float FARTHEST = 0.9;
    const float ROUGHEST_LEVEL = 6.0;
    vec3 normal = mirror.place.xyz;
    bool in_plane = abs(dot(mirror.place, vec4(point.position, 1.0))) < mirror.traits.x &&
                    dot(point.smooth_normal, normal) > FACING && way_out(mirror) == vec3(0.0);
    if (!in_plane) {
        return reflection(0.0, vec2(0.0), 0.0, 0.0);
    }
    // Bumps and roughness move what is far from the mirror, but not what touches it.
    float level = point.roughness * ROUGHEST_LEVEL;
    float beyond = read_reflections(mirror_uv(point.position), mirror.layer, level).a;
    beyond = clamp(beyond, 0.0, FARTHEST);
    vec3 ray = reflect(reflect(-point.toward_eye, point.normal), normal);
    float reach = distance(point.position, view.eye.xyz) * beyond / (1.0 - beyond);
    return reflection(1.0, mirror_uv(point.position + ray * reach), mirror.layer, beyond);
}

// How far a point lies behind what the screen shows there.
float behind_screen(vec3 position)
{
    vec2 size = vec2(textureSize(sampler2D(occlusion_and_distance, data_sampler), 0));
    ivec2 texel = ivec2(clamp(uv_of(position) * size, vec2(0.0), size - 1.0));
    vec4 found = texelFetch(sampler2D(occlusion_and_distance, data_sampler), texel, 0);
    return distance_ahead(position) - exp2(unpack_distance(found.yz));
}

// How far a ray goes before it leaves the view.
float reach_on_screen(vec4 start, vec4 way, float most)
{
    vec4 room = start.w + vec4(start.xy, -start.xy);
    vec4 closing = -(way.w + vec4(way.xy, -way.xy));
    vec4 reach = mix(vec4(most), max(room, 0.0) / max(closing, 1e-9), step(1e-9, closing));
    return min(min(min(reach.x, reach.y), min(reach.z, reach.w)), most);
}

reflection trace_screen(surface_point point)
{
    const int STEPS = 32;
    const int HALVINGS = 6;
    const float LIFT = 1.5;        // in texels, so that a surface does not meet itself
    const float THICKNESS = 0.025; // in heights of the picture: what is on it is taken to have that
    const float LONGEST = 8.0;     // in heights of the picture
    const float EDGE = 0.06;       // of the picture, over which a reflection fades
    float metre = metre_on_screen(point.position);
    float texel =
        1.0 / (metre * float(textureSize(sampler2D(occlusion_and_distance, data_sampler), 0).y));
    vec3 origin = point.position + point.face_normal * LIFT * texel;
    vec3 ray = reflect(-point.toward_eye, point.normal);
    ray -= point.face_normal * min(dot(ray, point.face_normal), 0.0);
    vec4 start = view.clip_from_world * vec4(origin, 1.0);
    vec4 way = view.clip_from_world * vec4(ray, 0.0);
    float reach = 0.99 * reach_on_screen(start, way, LONGEST / metre);
    float end_w = start.w + way.w * reach;

    // Steps grow as the square, across the screen.
    float before = 0.0;
    bool was_behind = false;
    for (int i = 1; i <= STEPS; ++i) {
        float across = square(float(i) / float(STEPS));
        float along = reach * across * start.w / mix(end_w, start.w, across);
        float depth = behind_screen(origin + ray * along);
        bool is_behind = depth > 0.0;
        if (is_behind && !was_behind) {
            vec2 span = vec2(before, along);
            for (int halving = 0; halving < HALVINGS; ++halving) {
                float middle = (span.x + span.y) / 2.0;
                float there = behind_screen(origin + ray * middle);
                span = there > 0.0 ? vec2(span.x, middle) : vec2(middle, span.y);
                depth = there > 0.0 ? there : depth;
            }
            vec3 hit = origin + ray * span.y;
            float thickness =
                max(THICKNESS, texel * metre) / metre_on_screen(hit) + span.y - span.x;
            if (depth < thickness) {
                vec2 uv = uv_of(hit);
                vec2 inside = smoothstep(0.0, EDGE, min(uv, 1.0 - uv) / max(across, 0.1));
                float whole = span.y + distance(point.position, view.eye.xyz);
                return reflection(inside.x * inside.y * saturate(2.0 - 2.0 * depth / thickness), uv,
                                  float(view.mirror_count), span.y / whole);
            }
        }
        before = along;
        was_behind = is_behind;
    }
    return reflection(0.0, vec2(0.0), 0.0, 0.0);
}

// A lobe seen from the side is long toward the eye and narrow across, which draws lamps out into
// streaks on a wet street.
vec3 blurred(reflection found, surface_point point, reflector r)
{
    const int TAPS = 9;
    const float ASIDE = 0.3;
    const float REACH = 2.2; // in half widths of the lobe
    vec2 size = vec2(textureSize(sampler2DArray(reflections, linear_sampler), 0).xy);
    float pixels = 2.0 * square(point.roughness) * found.beyond * size.y *
                   metre_on_screen(point.position) * distance(point.position, view.eye.xyz);
    vec3 nudge = r.normal * 0.01 / metre_on_screen(point.position);
    vec2 way = (uv_of(point.position + nudge) - uv_of(point.position)) * size;
    way.x *= found.layer < float(view.mirror_count) ? -1.0 : 1.0;
    way *= pixels * REACH * sqrt(1.0 - square(r.normal_eye)) / max(length(way), 1e-6) / size;
    float level = log2(max(pixels * max(r.normal_eye, 2.0 * REACH / float(TAPS)), 1.0));
    // Each tap is two reads across a texel of that level, or its squares would show.
    vec2 aside = ASIDE * (exp2(min(level, float(REFLECTION_LEVELS - 1))) - 1.0) / size;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < TAPS; ++i) {
        float along = 2.0 * (float(i) + 0.5) / float(TAPS) - 1.0;
        vec2 uv = found.uv + way * along;
        vec3 pair = read_reflections(uv + aside, found.layer, level).rgb +
                    read_reflections(uv - aside, found.layer, level).rgb;
        sum += vec4(pair, 2.0) / square(1.0 + square(along * REACH));
        aside.y = -aside.y;
    }
    return sum.rgb / sum.a;
}

// The light that a surface reflects of the scene, and in alpha how much of the probes' it replaces.
vec4 scene_reflection(surface_point point, reflector r)
{
    const float ROUGH_FADE = 0.7;
    volume box;
    reflection found = reflection(0.0, vec2(0.0), 0.0, 0.0);
    float strength = 0.0;
    int first = view.grid_count + view.probe_count;
    for (int i = 0; HAS(FEATURE_MIRRORS) && i < view.mirror_count && found.share == 0.0; ++i) {
        if (load_volume(first + i, point.position, box)) {
            found = find_in_mirror(box, point);
            strength = found.share * box.traits.y;
        }
    }
    bool traced = (point.traits & MATERIAL_SCREEN_REFLECTIONS) != 0;
    for (int i = view.box_count - 1; HAS(FEATURE_SCREEN) && i >= 0 && found.share == 0.0; --i) {
        if (load_volume(first + view.mirror_count + i, point.position, box) &&
            way_out(box) == vec3(0.0)) {
            traced = true;
            strength = box.traits.y;
        }
    }
    if (HAS(FEATURE_SCREEN) && found.share == 0.0 && traced && view.has_screen != 0 &&
        point.roughness < view.screen_roughness) {
        found = trace_screen(point);
        found.share *= 1.0 - smoothstep(ROUGH_FADE, 1.0, point.roughness / view.screen_roughness);
    }
    vec3 returned = strength > 0.0 ? vec3(strength) : r.one_bounce;
    return found.share > 0.0 ? vec4(blurred(found, point, r) * returned, 1.0) * found.share
                             : vec4(0.0);
}

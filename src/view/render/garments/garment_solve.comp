#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
// One workgroup takes one garment through a whole advance, so a set is one dispatch, and between
// colours only that workgroup waits. kernels.c is its twin, and says why each part is as it is.
#define CLOTH_ACCESS coherent
#include "common.glsl"

layout(local_size_x = 256, local_size_x_id = 0) in;
layout(constant_id = 1) const int THREADS = 256; // the same, as twgsl cannot read gl_WorkGroupSize

#define JOB jobs[gl_WorkGroupID.x]
// WGSL allows a barrier only where it can prove that all threads come, which it cannot of JOB. So
// every workgroup takes as many turns as the busiest, and idles through those that it has no use
// for.
#define FIRST_JOB jobs[0]
#define SECTION(section) (JOB.cloth + (section)*JOB.particle_room)
#define AT(section) cloth[SECTION(section) + particle]
// A particle always has the same thread, which needs no barrier to see what it wrote there.
#define EACH_PARTICLE                                                                              \
    for (int particle = int(gl_LocalInvocationID.x); particle < JOB.particle_room;                 \
         particle += THREADS)

void wait_for_all()
{
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer,
                   gl_SemanticsAcquireRelease);
}

vec3 keep_in(vec3 point, vec3 center, float radius)
{
    float apart = distance(point, center);
    return point + (point - center) * (min(radius - apart, 0.0) / max(apart, TINY));
}

vec3 keep_out(vec3 point, vec3 center, float radius)
{
    float apart = distance(point, center);
    return point + (point - center) * (max(radius - apart, 0.0) / max(apart, TINY));
}

vec3 collide(vec3 point, int collider)
{
    vec4 start = tape[collider];
    vec4 axis = tape[collider + 1];
    vec4 taper = tape[collider + 2];
    vec3 way = point - start.xyz;
    float along = dot(way, axis.xyz);
    float aside = sqrt(max(dot(way, way) - along * along, 0.0));
    float nearest = clamp(along + aside * taper.y, 0.0, axis.w);
    return keep_out(point, start.xyz + axis.xyz * nearest, start.w + nearest * taper.x);
}

vec3 between(vec3 from, vec3 to, float share)
{
    return from + (to - from) * share;
}

vec3 anchor_at(int particle, float progress)
{
    return between(AT(CLOTH_ANCHOR).xyz, AT(CLOTH_SKIN).xyz, progress);
}

vec3 front_at(int particle, float progress)
{
    return between(AT(CLOTH_ANCHOR_FRONT).xyz, AT(CLOTH_SKIN_FRONT).xyz, progress);
}

// What is held is not written, since other threads read it as their tether.
void limit(int section, int moment)
{
    float progress = tape[moment + MOMENT_PROGRESS].y;
    EACH_PARTICLE
    {
        vec4 given = AT(section);
        vec4 limits = AT(CLOTH_LIMITS);
        vec3 anchor = anchor_at(particle, progress);
        vec3 tether = cloth[SECTION(section) + int(AT(CLOTH_REST_FRONT).w)].xyz;
        vec3 point = keep_in(given.xyz, tether, limits.w);
        if (JOB.has_stops != 0) {
            vec3 front = direction_of(front_at(particle, progress));
            point = keep_out(point, anchor - front * (limits.y + JOB.stop_radius), JOB.stop_radius);
            point = keep_out(point, anchor + front * (limits.z + JOB.stop_radius), JOB.stop_radius);
        }
        point = keep_in(point, anchor, limits.x);
        for (int i = 0; i < JOB.collider_count; ++i) {
            point = collide(point, moment + MOMENT_COLLIDERS + i * COLLIDER_TEXELS);
        }
        if (given.w > 0.0) {
            AT(section) = vec4(point, given.w);
        }
    }
}

void skin()
{
    EACH_PARTICLE
    {
        mat3x4 matrix = mat3x4(0.0);
        for (int i = 0; i < INFLUENCE_TEXELS; ++i) {
            vec4 pairs = cloth[SECTION(CLOTH_INFLUENCES) + particle * INFLUENCE_TEXELS + i];
            if (pairs.y == 0.0) {
                break;
            }
            matrix += blend_pairs(JOB.palette, pairs);
        }
        vec4 rest = AT(CLOTH_REST);
        AT(CLOTH_SKIN) = vec4(vec4(rest.xyz, 1.0) * matrix, rest.w);
        AT(CLOTH_SKIN_FRONT) = vec4(vec4(AT(CLOTH_REST_FRONT).xyz, 0.0) * matrix, 0.0);
    }
}

void restart(int now)
{
    if (JOB.restarts != 0) {
        EACH_PARTICLE
        {
            vec4 place = AT(CLOTH_SKIN);
            AT(CLOTH_ANCHOR) = place;
            AT(CLOTH_POSITION) = place;
            AT(CLOTH_ANCHOR_FRONT) = AT(CLOTH_SKIN_FRONT);
            AT(CLOTH_LAG) = vec4(0.0);
        }
    }
    wait_for_all();
    if (JOB.restarts != 0) {
        limit(CLOTH_POSITION, now);
        EACH_PARTICLE
        {
            AT(CLOTH_PAST) = AT(CLOTH_POSITION);
        }
    }
}

vec3 span(int section, vec2 pair)
{
    return cloth[SECTION(section) + int(pair.x)].xyz - cloth[SECTION(section) + int(pair.y)].xyz;
}

void begin_step(int moment)
{
    EACH_PARTICLE
    {
        vec4 pairs = AT(CLOTH_NEIGHBORS);
        vec3 facing = cross(span(CLOTH_POSITION, pairs.xy), span(CLOTH_POSITION, pairs.zw));
        vec3 lag = AT(CLOTH_POSITION).xyz - anchor_at(particle, tape[moment + MOMENT_PROGRESS].x);
        AT(CLOTH_FACING) = vec4(direction_of(facing), 0.0);
        AT(CLOTH_LAG) = vec4(lag, 0.0);
    }
}

vec3 blow(int particle, vec3 move, int moment)
{
    vec4 wind = tape[moment + MOMENT_WIND];
    vec3 facing = AT(CLOTH_FACING).xyz;
    vec3 air = wind.xyz - move;
    float speed = length(air);
    float across = dot(facing, air) + dot(AT(CLOTH_WAVES), tape[moment + MOMENT_WAVES]) * speed;
    float grip = wind.w * speed;
    return move + between(facing * across, air, EDGE_ON_DRAG) * (grip / (1.0 + grip));
}

void advance(int moment)
{
    mat3x4 carry = tape_matrix(moment + MOMENT_CARRY);
    vec4 fall = tape[moment + MOMENT_FALL];
    vec4 progress = tape[moment + MOMENT_PROGRESS];
    EACH_PARTICLE
    {
        vec4 point = AT(CLOTH_POSITION);
        vec3 past = vec4(point.xyz, 1.0) * carry;
        vec3 wearers = point.xyz - past;
        vec3 last = vec4(point.xyz - AT(CLOTH_PAST).xyz, 0.0) * carry;
        vec3 own = clamp(last - wearers, -progress.z, progress.z);
        vec3 next = past + blow(particle, wearers + own * fall.w + fall.xyz, moment);
        AT(CLOTH_POSITION) = vec4(point.w > 0.0 ? next : anchor_at(particle, progress.y), point.w);
        AT(CLOTH_PAST) = vec4(past, 0.0);
    }
}

// The spare particle is in many links of one colour, so it must not be written.
void nudge(int texel, vec4 point, vec3 impulse)
{
    if (point.w > 0.0) {
        cloth[texel] = vec4(point.xyz + impulse * point.w, point.w);
    }
}

void solve_link(int link)
{
    ivec4 at = JOB.cloth + ivec4(cloth[link]);
    vec4 rest = cloth[link + 1];
    vec4 a = cloth[at.x];
    vec4 b = cloth[at.y];
    vec4 c = cloth[at.z];
    vec4 d = cloth[at.w];
    vec3 edge = b.xyz - a.xyz;
    float square = max(dot(edge, edge), LEAST_SQUARE);
    float apart = sqrt(square);
    float give = max(a.w + b.w + rest.y * JOB.square_rate, LEAST_GIVE);
    vec3 pull = edge * ((apart - rest.x) / (give * apart));

    vec3 to_c = c.xyz - a.xyz;
    vec3 to_d = d.xyz - a.xyz;
    vec3 normal_c = cross(edge, to_c);
    vec3 normal_d = cross(to_d, edge);
    float over_c = apart / max(dot(normal_c, normal_c), LEAST_SQUARE * LEAST_SQUARE);
    float over_d = apart / max(dot(normal_d, normal_d), LEAST_SQUARE * LEAST_SQUARE);
    vec3 turn_c = normal_c * over_c;
    vec3 turn_d = normal_d * over_d;
    vec3 turn_b = (turn_c * dot(to_c, edge) + turn_d * dot(to_d, edge)) / square;
    vec3 turn_a = turn_c + turn_d - turn_b;

    float unit = sqrt(over_c) * sqrt(over_d);
    float sine = dot(normal_c, to_d) * unit;
    float cosine = dot(normal_c, normal_d) * unit / apart;
    float bend = sine * inversesqrt(max(2.0 + 2.0 * cosine, LEAST_FOLD)) - rest.z;
    float yield = (c.w * over_c + d.w * over_d) * apart + a.w * dot(turn_a, turn_a) +
                  b.w * dot(turn_b, turn_b) + rest.w * JOB.square_rate;
    float push = -2.0 * bend / max(yield, LEAST_GIVE);
    nudge(at.x, a, pull - turn_a * push);
    nudge(at.y, b, -pull - turn_b * push);
    nudge(at.z, c, turn_c * push);
    nudge(at.w, d, turn_d * push);
}

void solve_colors(int count)
{
    for (int color = 0; color < FIRST_JOB.most_colors; ++color) {
        ivec2 run = color < count ? ivec2(cloth[JOB.cloth + JOB.colors + color].xy) : ivec2(0);
        wait_for_all();
        for (int link = run.x + int(gl_LocalInvocationID.x); link < run.y; link += THREADS) {
            solve_link(SECTION(CLOTH_SECTIONS) + link * LINK_TEXELS);
        }
    }
}

void take_step(int moment, bool wanted)
{
    wait_for_all();
    if (wanted) {
        begin_step(moment);
    }
    for (int substep = 0; substep < FIRST_JOB.substeps; ++substep) {
        wait_for_all();
        if (wanted) {
            advance(moment + substep * JOB.moment_texels);
        }
        solve_colors(wanted ? JOB.color_count : 0);
        wait_for_all();
        if (wanted) {
            limit(CLOTH_POSITION, moment + substep * JOB.moment_texels);
        }
    }
}

void show()
{
    EACH_PARTICLE
    {
        vec4 point = AT(CLOTH_POSITION);
        vec3 anchor = anchor_at(particle, JOB.progress);
        vec3 front = front_at(particle, JOB.progress);
        vec3 offset = between(AT(CLOTH_LAG).xyz, point.xyz - anchor, JOB.between);
        AT(CLOTH_SHOWN) = vec4(AT(CLOTH_SKIN).xyz + offset, point.w);
        AT(CLOTH_ANCHOR) = vec4(anchor, 0.0);
        AT(CLOTH_ANCHOR_FRONT) = vec4(front, 0.0);
    }
}

void make_frames()
{
    EACH_PARTICLE
    {
        vec4 pairs = AT(CLOTH_NEIGHBORS);
        vec3 u = span(CLOTH_SHOWN, pairs.xy);
        vec3 v = span(CLOTH_SHOWN, pairs.zw);
        vec3 n = direction_of(cross(u, v));
        vec3 dual_u = AT(CLOTH_DUAL_U).xyz;
        vec3 dual_v = AT(CLOTH_DUAL_V).xyz;
        vec3 dual_n = direction_of(cross(dual_u, dual_v));
        vec3 shown = AT(CLOTH_SHOWN).xyz;
        vec3 rest = AT(CLOTH_REST).xyz * 0.5;
        for (int i = 0; i < MATRIX_TEXELS; ++i) {
            vec3 row = dual_u * u[i] + dual_v * v[i] + dual_n * n[i];
            cloth[SECTION(CLOTH_FRAMES) + particle * MATRIX_TEXELS + i] =
                vec4(row, shown[i] - dot(row, rest));
        }
    }
}

void main()
{
    int step_texels = JOB.substeps * JOB.moment_texels;
    int now = JOB.moments + JOB.step_count * step_texels;
    skin();
    restart(now);
    for (int turn = 0; turn < FIRST_JOB.most_steps; ++turn) {
        take_step(JOB.moments + turn * step_texels, turn < JOB.step_count);
    }
    show();
    wait_for_all();
    limit(CLOTH_SHOWN, now);
    wait_for_all();
    make_frames();
}

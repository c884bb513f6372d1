// The twin of garment_solve.comp and garment_dress.comp, function for function.
#include "view/render/garments/kernels.h"

#include "view/render/garments/lanes.h"

#ifdef DRIFT_KERNELS_AVX2
#define SOLVE drift_garment_solve_avx2
#else
#define SOLVE drift_garment_solve_portable
#endif

// The eight particles from `first`, in one section.
#define AT(section) (work->cloth + (ptrdiff_t)(section)*work->job.particle_room + first)
#define EACH_EIGHT(count) for (ptrdiff_t first = 0; first < (count); first += DRIFT_LANES)
#define ZERO drift_wide_splat(0)
#define ONE drift_wide_splat(1)

DRIFT_WIDE_LONG matrices blend_joints(const drift_garment_work *work, const drift_vec4 *records,
                                      ptrdiff_t record_texels)
{
    return blend(work->tape + work->job.palette, records, record_texels, 2 * INFLUENCE_TEXELS,
                 true);
}

DRIFT_WIDE_INLINE drift_wide3 keep_in(drift_wide3 point, drift_wide3 center, drift_wide radius)
{
    const drift_wide3 way = drift_wide3_subtract(point, center);
    const drift_wide length = drift_wide3_length(way);
    const drift_wide move = drift_wide_min(drift_wide_subtract(radius, length), ZERO);
    return drift_wide3_add_scaled(point, way, ratio(move, length));
}

DRIFT_WIDE_INLINE drift_wide3 keep_out(drift_wide3 point, drift_wide3 center, drift_wide radius)
{
    const drift_wide3 way = drift_wide3_subtract(point, center);
    const drift_wide length = drift_wide3_length(way);
    const drift_wide move = drift_wide_max(drift_wide_subtract(radius, length), ZERO);
    return drift_wide3_add_scaled(point, way, ratio(move, length));
}

DRIFT_WIDE_INLINE drift_wide3 collide(drift_wide3 point, const drift_vec4 *collider)
{
    const texels start = splat_texel(collider[0]);
    const texels axis = splat_texel(collider[1]);
    const drift_wide3 way = drift_wide3_subtract(point, start.xyz);
    const drift_wide along = drift_wide3_dot(way, axis.xyz);
    const drift_wide aside =
        drift_wide_subtract(drift_wide3_dot(way, way), drift_wide_multiply(along, along));
    const drift_wide past =
        drift_wide_subtract(along, drift_wide_max(drift_wide_min(along, axis.w), ZERO));
    if (drift_wide_greatest(drift_wide_negate(drift_wide_add_scaled(aside, past, past))) <
        -collider[2].z) {
        return point;
    }
    const drift_wide tapered = drift_wide_add_scaled(
        along, drift_wide_sqrt(drift_wide_max(aside, ZERO)), drift_wide_splat(collider[2].y));
    const drift_wide nearest = drift_wide_max(drift_wide_min(tapered, axis.w), ZERO);
    return keep_out(point, drift_wide3_add_scaled(start.xyz, axis.xyz, nearest),
                    drift_wide_add_scaled(start.w, nearest, drift_wide_splat(collider[2].x)));
}

DRIFT_WIDE_INLINE drift_wide3 anchor_at(const drift_garment_work *work, ptrdiff_t first,
                                        float progress)
{
    return mix(load(AT(CLOTH_ANCHOR)).xyz, load(AT(CLOTH_SKIN)).xyz, drift_wide_splat(progress));
}

DRIFT_WIDE_INLINE drift_wide3 front_at(const drift_garment_work *work, ptrdiff_t first,
                                       float progress)
{
    return mix(load(AT(CLOTH_ANCHOR_FRONT)).xyz, load(AT(CLOTH_SKIN_FRONT)).xyz,
               drift_wide_splat(progress));
}

// Colliders come last, since it matters most to keep out of the body.
static void limit(const drift_garment_work *work, int section, const drift_vec4 *moment)
{
    const float progress = moment[MOMENT_PROGRESS].y;
    const drift_wide radius = drift_wide_splat(work->job.stop_radius);
    EACH_EIGHT(work->job.particle_room)
    {
        const texels given = load(AT(section));
        const texels limits = load(AT(CLOTH_LIMITS));
        const drift_wide3 anchor = anchor_at(work, first, progress);
        const places tethers = named_by(AT(CLOTH_REST_FRONT), 1, 3);
        drift_wide3 point = keep_in(given.xyz, gather(AT(section) - first, tethers).xyz, limits.w);
        if (work->job.has_stops) {
            const drift_wide3 front = direction_of(front_at(work, first, progress));
            const drift_wide behind = drift_wide_negate(drift_wide_add(limits.xyz.y, radius));
            const drift_wide before = drift_wide_add(limits.xyz.z, radius);
            point = keep_out(point, drift_wide3_add_scaled(anchor, front, behind), radius);
            point = keep_out(point, drift_wide3_add_scaled(anchor, front, before), radius);
        }
        point = keep_in(point, anchor, limits.xyz.x);
        for (int i = 0; i < work->job.collider_count; ++i) {
            point = collide(point, moment + MOMENT_COLLIDERS + i * COLLIDER_TEXELS);
        }
        store(AT(section), drift_wide3_select(drift_wide_greater(given.w, ZERO), point, given.xyz),
              given.w);
    }
}

static void skin(const drift_garment_work *work)
{
    EACH_EIGHT(work->job.particle_room)
    {
        const matrices matrix = blend_joints(
            work, AT(CLOTH_INFLUENCES) + (INFLUENCE_TEXELS - 1) * first, INFLUENCE_TEXELS);
        const texels rest = load(AT(CLOTH_REST));
        store(AT(CLOTH_SKIN), apply(&matrix, rest.xyz), rest.w);
        store(AT(CLOTH_SKIN_FRONT), turn(&matrix, load(AT(CLOTH_REST_FRONT)).xyz), ZERO);
    }
}

static void copy_section(const drift_garment_work *work, int to, int from)
{
    const ptrdiff_t first = 0;
    memcpy(AT(to), AT(from), work->job.particle_room * sizeof(drift_vec4));
}

// What is in a collider comes out of it with no speed.
static void restart(const drift_garment_work *work, const drift_vec4 *now)
{
    copy_section(work, CLOTH_ANCHOR, CLOTH_SKIN);
    copy_section(work, CLOTH_ANCHOR_FRONT, CLOTH_SKIN_FRONT);
    copy_section(work, CLOTH_POSITION, CLOTH_SKIN);
    memset(work->cloth + CLOTH_LAG * work->job.particle_room, 0,
           work->job.particle_room * sizeof(drift_vec4));
    limit(work, CLOTH_POSITION, now);
    copy_section(work, CLOTH_PAST, CLOTH_POSITION);
}

// Between the first pair of each particle's neighbours, or the second.
DRIFT_WIDE_LONG drift_wide3 span(const drift_garment_work *work, ptrdiff_t first, int section,
                                 int pair)
{
    const drift_vec4 *all = AT(section) - first;
    return drift_wide3_subtract(gather(all, named_by(AT(CLOTH_NEIGHBORS), 1, 2 * pair)).xyz,
                                gather(all, named_by(AT(CLOTH_NEIGHBORS), 1, 2 * pair + 1)).xyz);
}

static void begin_step(const drift_garment_work *work, const drift_vec4 *moment)
{
    EACH_EIGHT(work->job.particle_room)
    {
        const drift_wide3 facing = drift_wide3_cross(span(work, first, CLOTH_POSITION, 0),
                                                     span(work, first, CLOTH_POSITION, 1));
        store(AT(CLOTH_FACING), direction_of(facing), ZERO);
        store(AT(CLOTH_LAG),
              drift_wide3_subtract(load(AT(CLOTH_POSITION)).xyz,
                                   anchor_at(work, first, moment[MOMENT_PROGRESS].x)),
              ZERO);
    }
}

// The air's pull is implicit, so that no wind can overshoot.
DRIFT_WIDE_INLINE drift_wide3 blow(const drift_garment_work *work, ptrdiff_t first,
                                   drift_wide3 move, const drift_vec4 *moment)
{
    const texels wind = splat_texel(moment[MOMENT_WIND]);
    const texels weights = splat_texel(moment[MOMENT_WAVES]);
    const texels waves = load(AT(CLOTH_WAVES));
    const drift_wide3 facing = load(AT(CLOTH_FACING)).xyz;
    const drift_wide3 air = drift_wide3_subtract(wind.xyz, move);
    const drift_wide speed = drift_wide3_length(air);
    const drift_wide ripple =
        drift_wide_add_scaled(drift_wide3_dot(waves.xyz, weights.xyz), waves.w, weights.w);
    const drift_wide across = drift_wide_add_scaled(drift_wide3_dot(facing, air), ripple, speed);
    const drift_wide3 pull =
        mix(drift_wide3_scale(facing, across), air, drift_wide_splat(EDGE_ON_DRAG));
    const drift_wide grip = drift_wide_multiply(wind.w, speed);
    return drift_wide3_add_scaled(move, pull, drift_wide_divide(grip, drift_wide_add(ONE, grip)));
}

static void advance(const drift_garment_work *work, const drift_vec4 *moment)
{
    const matrices carry = {{splat_texel(moment[MOMENT_CARRY]),
                             splat_texel(moment[MOMENT_CARRY + 1]),
                             splat_texel(moment[MOMENT_CARRY + 2])}};
    const texels fall = splat_texel(moment[MOMENT_FALL]);
    const drift_vec4 progress = moment[MOMENT_PROGRESS];
    EACH_EIGHT(work->job.particle_room)
    {
        const texels point = load(AT(CLOTH_POSITION));
        const drift_wide3 past = apply(&carry, point.xyz);
        const drift_wide3 wearers = drift_wide3_subtract(point.xyz, past);
        const drift_wide3 last =
            turn(&carry, drift_wide3_subtract(point.xyz, load(AT(CLOTH_PAST)).xyz));
        const drift_wide3 own = drift_wide3_limit(drift_wide3_subtract(last, wearers), progress.z);
        const drift_wide3 move =
            drift_wide3_add(drift_wide3_add_scaled(wearers, own, fall.w), fall.xyz);
        const drift_wide3 next = drift_wide3_add(past, blow(work, first, move, moment));
        store(AT(CLOTH_PAST), past, ZERO);
        store(AT(CLOTH_POSITION),
              drift_wide3_select(drift_wide_greater(point.w, ZERO), next,
                                 anchor_at(work, first, progress.y)),
              point.w);
    }
}

// Stretching acts along the edge and bending across it, so one look at the four serves both.
DRIFT_WIDE_INLINE void solve_links(drift_vec4 *positions, const drift_vec4 *links,
                                   drift_wide square_rate)
{
    const places at[] = {named_by(links, LINK_TEXELS, 0), named_by(links, LINK_TEXELS, 1),
                         named_by(links, LINK_TEXELS, 2), named_by(links, LINK_TEXELS, 3)};
    const texels a = gather(positions, at[0]);
    const texels b = gather(positions, at[1]);
    const texels c = gather(positions, at[2]);
    const texels d = gather(positions, at[3]);
    const texels rest = load_every(links + 1, LINK_TEXELS);
    const drift_wide3 edge = drift_wide3_subtract(b.xyz, a.xyz);
    const drift_wide square =
        drift_wide_max(drift_wide3_dot(edge, edge), drift_wide_splat(LEAST_SQUARE));
    const drift_wide length = drift_wide_sqrt(square);
    const drift_wide inverse_square = drift_wide_divide(ONE, square);
    const drift_wide give =
        drift_wide_add_scaled(drift_wide_add(a.w, b.w), rest.xyz.y, square_rate);
    const drift_wide3 pull = drift_wide3_scale(
        edge,
        ratio(drift_wide_subtract(length, rest.xyz.x),
              drift_wide_multiply(drift_wide_max(give, drift_wide_splat(LEAST_GIVE)), length)));

    // The angle's gradient at each wing, and its negative at each end.
    const drift_wide3 to_c = drift_wide3_subtract(c.xyz, a.xyz);
    const drift_wide3 to_d = drift_wide3_subtract(d.xyz, a.xyz);
    const drift_wide along_c = drift_wide_multiply(drift_wide3_dot(to_c, edge), inverse_square);
    const drift_wide along_d = drift_wide_multiply(drift_wide3_dot(to_d, edge), inverse_square);
    const drift_wide3 normal_c = drift_wide3_cross(edge, to_c);
    const drift_wide3 normal_d = drift_wide3_cross(to_d, edge);
    const drift_wide least = drift_wide_splat(LEAST_SQUARE * LEAST_SQUARE);
    const drift_wide over_c =
        drift_wide_divide(length, drift_wide_max(drift_wide3_dot(normal_c, normal_c), least));
    const drift_wide over_d =
        drift_wide_divide(length, drift_wide_max(drift_wide3_dot(normal_d, normal_d), least));
    const drift_wide3 turn_c = drift_wide3_scale(normal_c, over_c);
    const drift_wide3 turn_d = drift_wide3_scale(normal_d, over_d);
    const drift_wide3 turn_b =
        drift_wide3_add_scaled(drift_wide3_scale(turn_c, along_c), turn_d, along_d);
    const drift_wide3 turn_a = drift_wide3_subtract(drift_wide3_add(turn_c, turn_d), turn_b);

    const drift_wide unit = drift_wide_multiply(drift_wide_sqrt(over_c), drift_wide_sqrt(over_d));
    const drift_wide sine = drift_wide_multiply(drift_wide3_dot(normal_c, to_d), unit);
    const drift_wide cosine =
        drift_wide_multiply(drift_wide_multiply(drift_wide3_dot(normal_c, normal_d), unit),
                            drift_wide_multiply(length, inverse_square));
    const drift_wide twice_half_cosine = drift_wide_sqrt(
        drift_wide_max(drift_wide_add_scaled(drift_wide_splat(2), cosine, drift_wide_splat(2)),
                       drift_wide_splat(LEAST_FOLD)));
    const drift_wide bend =
        drift_wide_subtract(drift_wide_divide(sine, twice_half_cosine), rest.xyz.z);

    drift_wide yield = drift_wide_multiply(
        drift_wide_add_scaled(drift_wide_multiply(c.w, over_c), d.w, over_d), length);
    yield = drift_wide_add_scaled(yield, a.w, drift_wide3_dot(turn_a, turn_a));
    yield = drift_wide_add_scaled(yield, b.w, drift_wide3_dot(turn_b, turn_b));
    yield = drift_wide_add_scaled(yield, rest.w, square_rate);
    const drift_wide push = drift_wide_divide(drift_wide_multiply(bend, drift_wide_splat(-2)),
                                              drift_wide_max(yield, drift_wide_splat(LEAST_GIVE)));
    const drift_wide3 on_a = drift_wide3_subtract(pull, drift_wide3_scale(turn_a, push));
    const drift_wide3 off_b = drift_wide3_add_scaled(pull, turn_b, push);
    scatter(positions, at[0], drift_wide3_add_scaled(a.xyz, on_a, a.w), a.w);
    scatter(positions, at[1], drift_wide3_subtract(b.xyz, drift_wide3_scale(off_b, b.w)), b.w);
    scatter(positions, at[2], drift_wide3_add_scaled(c.xyz, turn_c, drift_wide_multiply(push, c.w)),
            c.w);
    scatter(positions, at[3], drift_wide3_add_scaled(d.xyz, turn_d, drift_wide_multiply(push, d.w)),
            d.w);
}

// Each colour is whole eights, so they can all be taken in one run.
static void solve_colors(const drift_garment_work *work)
{
    const drift_vec4 *links = work->cloth + CLOTH_SECTIONS * work->job.particle_room;
    for (; links < work->cloth + work->job.colors; links += DRIFT_LANES * LINK_TEXELS) {
        solve_links(work->cloth, links, drift_wide_splat(work->job.square_rate));
    }
}

// The cloth's offset from the skin is what is interpolated, so it never lags behind its wearer.
static void show(const drift_garment_work *work)
{
    EACH_EIGHT(work->job.particle_room)
    {
        const texels point = load(AT(CLOTH_POSITION));
        const drift_wide3 anchor = anchor_at(work, first, work->job.progress);
        store(AT(CLOTH_ANCHOR), anchor, ZERO);
        store(AT(CLOTH_ANCHOR_FRONT), front_at(work, first, work->job.progress), ZERO);
        const drift_wide3 offset =
            mix(load(AT(CLOTH_LAG)).xyz, drift_wide3_subtract(point.xyz, anchor),
                drift_wide_splat(work->job.between));
        store(AT(CLOTH_SHOWN), drift_wide3_add(load(AT(CLOTH_SKIN)).xyz, offset), point.w);
    }
}

// A frame is the cloth's gradient about the particle. Taking half of it gives a vertex the mean of
// the triangle's flat guess and the corners' tangent ones, whose errors cancel: Phong deformation.
static void make_frames(const drift_garment_work *work)
{
    EACH_EIGHT(work->job.particle_room)
    {
        const drift_wide3 u = span(work, first, CLOTH_SHOWN, 0);
        const drift_wide3 v = span(work, first, CLOTH_SHOWN, 1);
        const drift_wide3 n = direction_of(drift_wide3_cross(u, v));
        const drift_wide3 dual_u = load(AT(CLOTH_DUAL_U)).xyz;
        const drift_wide3 dual_v = load(AT(CLOTH_DUAL_V)).xyz;
        const drift_wide3 dual_n = direction_of(drift_wide3_cross(dual_u, dual_v));
        const drift_wide3 shown = load(AT(CLOTH_SHOWN)).xyz;
        const drift_wide3 rest =
            drift_wide3_scale(load(AT(CLOTH_REST)).xyz, drift_wide_splat(0.5f));
        const drift_wide parts[MATRIX_TEXELS][4] = {
            {u.x, v.x, n.x, shown.x}, {u.y, v.y, n.y, shown.y}, {u.z, v.z, n.z, shown.z}};
        for (int i = 0; i < MATRIX_TEXELS; ++i) {
            drift_wide3 row = drift_wide3_scale(dual_u, parts[i][0]);
            row = drift_wide3_add_scaled(row, dual_v, parts[i][1]);
            row = drift_wide3_add_scaled(row, dual_n, parts[i][2]);
            scatter(AT(CLOTH_FRAMES) + (MATRIX_TEXELS - 1) * first + i,
                    every(MATRIX_TEXELS * sizeof(drift_vec4)), row,
                    drift_wide_subtract(parts[i][3], drift_wide3_dot(row, rest)));
        }
    }
}

static void dress(const drift_garment_work *work)
{
    const garment_job *job = &work->job;
    const drift_vec4 *frames = work->cloth + CLOTH_FRAMES * job->particle_room;
    EACH_EIGHT(job->vertex_room)
    {
        const drift_vec4 *bound = work->binding + first * BOUND_TEXELS;
        const texels place = load_every(bound + BOUND_PLACE, BOUND_TEXELS);
        matrices matrix = blend(frames, bound + BOUND_CORNERS, BOUND_TEXELS, 3, false);
        drift_wide3 position = apply(&matrix, place.xyz);
        const drift_wide skin_share =
            drift_wide_subtract(ONE, drift_wide_multiply(place.w, drift_wide_splat(job->fade)));
        if (drift_wide_greatest(skin_share) > 0) {
            const drift_vec4 *skinned =
                work->binding + job->vertex_room * BOUND_TEXELS + first * SKINNED_TEXELS;
            const matrices joints = blend_joints(work, skinned + 1, SKINNED_TEXELS);
            position =
                mix(position, apply(&joints, load_every(skinned, SKINNED_TEXELS).xyz), skin_share);
            for (int i = 0; i < MATRIX_TEXELS; ++i) {
                matrix.rows[i].xyz = mix(matrix.rows[i].xyz, joints.rows[i].xyz, skin_share);
            }
        }
        const texels rest_normal = load_every(bound + BOUND_NORMAL, BOUND_TEXELS);
        const texels rest_tangent = load_every(bound + BOUND_TANGENT, BOUND_TEXELS);
        const drift_wide3 normal = direction_of(turn(&matrix, rest_normal.xyz));
        const drift_wide3 tangent = direction_of(turn(&matrix, rest_tangent.xyz));
        scatter(work->positions + first, every(sizeof(drift_vec3)),
                drift_wide3_scale(position, drift_wide_splat(job->scale)), ZERO);
        scatter(work->vertices + first * VERTEX_WORDS, every(VERTEX_WORDS * sizeof(uint32_t)),
                drift_wide3_make(pack_shorts(normal.x, normal.y),
                                 pack_shorts(normal.z, rest_normal.w),
                                 pack_shorts(tangent.x, tangent.y)),
                pack_shorts(tangent.z, rest_tangent.w));
    }
}

void SOLVE(const drift_garment_work *work)
{
    const garment_job *job = &work->job;
    const drift_vec4 *moment = work->tape + job->moments;
    const drift_vec4 *now = moment + job->step_count * job->substeps * job->moment_texels;
    skin(work);
    if (job->restarts) {
        restart(work, now);
    }
    for (int step = 0; step < job->step_count; ++step) {
        begin_step(work, moment);
        for (int substep = 0; substep < job->substeps; ++substep, moment += job->moment_texels) {
            advance(work, moment);
            solve_colors(work);
            limit(work, CLOTH_POSITION, moment);
        }
    }
    show(work);
    limit(work, CLOTH_SHOWN, now);
    make_frames(work);
    dress(work);
}

// Turning time and poses into the jobs and the tape, which either solver then plays.
#include "content/tailoring/tailor.h"
#include "view/render/garments/garments.h"

#define SETTLING_DAMPING 5.0f // a second
#define FASTEST 30.0f         // metres a second, about its wearer
#define MOST_TAPER 0.999f     // the sine; with more, one end's sphere holds the other
#define RIPPLE_STRENGTH 0.5f  // of each, at a flutter of 1
#define STEP_ROUNDING 1e-4    // so that a frame of one step's seconds takes that step

// The steps of one advance.
typedef struct steps_due {
    uint32_t steps;
    float spanned; // in steps, from the end of the last advance's last to now
    float felt;    // the share of the time that was not dropped
} steps_due;

static uint32_t most_steps(const drift_garment_stepping *stepping)
{
    return stepping->most_steps ? stepping->most_steps : stepping->rate;
}

static uint32_t settling_steps(const drift_garment_set *set, const drift_garment_entry *garment)
{
    return garment->started ? 0 : (uint32_t)(garment->fabric.settle * (float)set->stepping.rate);
}

static size_t texels_for(const drift_garment_set *set, const drift_garment_entry *garment,
                         uint32_t steps)
{
    return garment->joint_count * MATRIX_TEXELS +
           ((size_t)steps * set->stepping.substeps + 1) * garment->job.moment_texels;
}

size_t drift_garment_tape_texels(const drift_garment_set *set, const drift_garment_entry *garment)
{
    return texels_for(set, garment, most_steps(&set->stepping));
}

static drift_vec3 end_of(const drift_garment_entry *garment, int end)
{
    const drift_garment_collider *collider = &garment->colliders[end / 2];
    return end % 2 ? drift_joint_matrix_apply(&garment->palette[collider->end_joint],
                                              collider->end_center)
                   : drift_joint_matrix_apply(&garment->palette[collider->joint], collider->center);
}

static float radius_of(const drift_garment_entry *garment, int end)
{
    const drift_garment_collider *collider = &garment->colliders[end / 2];
    return (end % 2 ? collider->end_radius : collider->radius) + garment->fabric.thickness;
}

static drift_vec3 end_at(const drift_garment_entry *garment, int end, float progress)
{
    return drift_vec3_lerp(garment->stepped_ends[end], end_of(garment, end), progress);
}

static void write_colliders(const drift_garment_entry *garment, drift_vec4 *moment)
{
    const float progress = moment[MOMENT_PROGRESS].y;
    drift_vec4 *texels = moment + MOMENT_COLLIDERS;
    for (int end = 0; end < 2 * garment->job.collider_count; end += 2, texels += COLLIDER_TEXELS) {
        const drift_vec3 start = end_at(garment, end, progress);
        const drift_vec3 way = drift_vec3_subtract(end_at(garment, end + 1, progress), start);
        const float radii[] = {radius_of(garment, end), radius_of(garment, end + 1)};
        const float greater = drift_max(radii[0], radii[1]);
        const float length = drift_vec3_length(way);
        const bool round = length * length < LEAST_SQUARE;
        const float growth = round ? 0 : (radii[1] - radii[0]) / length;
        const float sine = drift_clamp(growth, -MOST_TAPER, MOST_TAPER);
        texels[0] = drift_vec4_from(start, round ? greater : radii[0]);
        texels[1] = drift_vec4_from(drift_vec3_normalize(way), length);
        texels[2] = (drift_vec4){growth, sine / sqrtf(1 - sine * sine), greater * greater, 0};
    }
}

static drift_wearer wearer_at(const drift_garment_entry *garment, float progress)
{
    const drift_wearer *from = &garment->stepped_wearer;
    return (drift_wearer){drift_dvec3_lerp(from->origin, garment->wearer.origin, progress),
                          drift_quat_blend(from->rotation, garment->wearer.rotation, progress)};
}

// A point that keeps still in the world moves like this about a wearer who makes that share of a
// turn and a move.
static void write_carry(drift_vec4 *moment, drift_mat3 shape, drift_quat turn, drift_vec3 move)
{
    drift_mat3 change = drift_mat3_from_quat(turn);
    change.x.x -= 1;
    change.y.y -= 1;
    change.z.z -= 1;
    const drift_mat3 rows = drift_mat3_transpose(
        drift_mat3_multiply(drift_mat3_inverse(shape), drift_mat3_multiply(change, shape)));
    moment[MOMENT_CARRY] = (drift_vec4){rows.x.x + 1, rows.x.y, rows.x.z, -move.x};
    moment[MOMENT_CARRY + 1] = (drift_vec4){rows.y.x, rows.y.y + 1, rows.y.z, -move.y};
    moment[MOMENT_CARRY + 2] = (drift_vec4){rows.z.x, rows.z.y, rows.z.z + 1, -move.z};
}

// They run down the cloth at some share of the speed of the air that passes it.
static drift_vec4 move_ripples(drift_garment_entry *garment, float air_passed)
{
    const float radians_a_metre[] = {5.3f, 7.1f};
    const float strength = garment->fabric.flutter * RIPPLE_STRENGTH;
    float weights[4];
    for (uint32_t i = 0; i < 2; ++i) {
        const float phase = garment->ripples[i] + radians_a_metre[i] * air_passed;
        garment->ripples[i] = phase - 2 * DRIFT_PIF * floorf(phase / (2 * DRIFT_PIF));
        weights[2 * i] = strength * (float)drift_cos(garment->ripples[i]);
        weights[2 * i + 1] = strength * (float)drift_sin(garment->ripples[i]);
    }
    return (drift_vec4){weights[0], weights[1], weights[2], weights[3]};
}

// Its progress has been written.
static void write_substep(const drift_garment_set *set, drift_garment_entry *garment,
                          drift_vec4 *moment, float inertia, bool settling)
{
    const drift_garment_fabric *fabric = &garment->fabric;
    const float seconds = 1 / (float)(set->stepping.rate * set->stepping.substeps);
    const drift_wearer before = wearer_at(garment, moment[MOMENT_PROGRESS].x);
    const drift_wearer after = wearer_at(garment, moment[MOMENT_PROGRESS].y);
    const drift_quat back = drift_quat_inverse(after.rotation);
    const drift_mat3 from_world =
        drift_mat3_multiply(drift_mat3_inverse(garment->shape), drift_mat3_from_quat(back));
    const drift_vec3 move = drift_mat3_apply(
        from_world, drift_vec3_scale(drift_dvec3_difference(after.origin, before.origin), inertia));
    const drift_quat turn = drift_quat_multiply(back, before.rotation);
    write_carry(moment, garment->shape, drift_quat_blend(drift_quat_identity(), turn, inertia),
                move);

    const float damping = drift_max(fabric->damping, settling ? SETTLING_DAMPING : 0);
    const drift_vec3 fall = drift_vec3_scale(set->stepping.gravity, seconds * seconds);
    const drift_vec3 wind = drift_mat3_apply(from_world, drift_vec3_scale(garment->wind, seconds));
    const float metres = drift_vec3_length(garment->shape.x); // in one of its own units
    moment[MOMENT_FALL] =
        drift_vec4_from(drift_mat3_apply(from_world, fall), 1 / (1 + damping * seconds));
    moment[MOMENT_WIND] = drift_vec4_from(wind, fabric->drag * metres);
    moment[MOMENT_WAVES] = move_ripples(garment, drift_distance_between(wind, move));
    moment[MOMENT_PROGRESS].z = FASTEST * seconds * drift_vec3_length(from_world.x);
    write_colliders(garment, moment);
}

// Makes that much of the way to the newest pose the start of the next step.
static void catch_up(drift_garment_entry *garment, float progress)
{
    garment->stepped_wearer = progress == 1 ? garment->wearer : wearer_at(garment, progress);
    for (int end = 0; end < 2 * garment->job.collider_count; ++end) {
        garment->stepped_ends[end] = end_at(garment, end, progress);
    }
}

static float fade_of(const drift_garment_entry *garment)
{
    const float shown = garment->age - garment->fabric.settle;
    const float share = shown >= garment->fabric.fade ? 1
                        : shown > 0                   ? shown / garment->fabric.fade
                                                      : 0;
    return share * share * (3 - 2 * share);
}

static void schedule_garment(drift_garment_set *set, drift_garment_entry *garment, steps_due time)
{
    const int substeps = (int)set->stepping.substeps;
    const uint32_t settling = settling_steps(set, garment);
    garment_job *job = &garment->job;
    if (garment->restarts) {
        catch_up(garment, 1);
        garment->age = garment->started ? 0 : FLT_MAX;
    } else {
        garment->age += (float)set->owed;
    }
    job->restarts = garment->restarts;
    job->step_count = (int)(settling + time.steps);
    job->substeps = substeps;
    job->square_rate = (float)set->stepping.rate * (float)substeps;
    job->square_rate *= job->square_rate;
    job->stop_radius = garment->fabric.stop_radius;
    job->progress = time.steps > 0 ? (float)time.steps / time.spanned : 0;
    job->between = (float)set->leftover;
    job->fade = fade_of(garment);
    job->palette = (int)set->tape.count;
    job->moments = job->palette + (int)garment->joint_count * MATRIX_TEXELS;
    const size_t texels = set->tape.count + texels_for(set, garment, job->step_count);
    DRIFT_ARRAY_RESIZE(set->renderer->allocator, &set->tape, texels);
    memcpy(set->tape.items + job->palette, garment->palette,
           garment->joint_count * sizeof(*garment->palette));

    drift_vec4 *moment = set->tape.items + job->moments;
    const float inertia = garment->fabric.inertia * job->fade * time.felt;
    const int count = job->step_count * substeps;
    for (int i = 0; i < count; ++i, moment += job->moment_texels) {
        const float share = job->progress / (float)count;
        moment[MOMENT_PROGRESS] = (drift_vec4){(float)i * share, (float)(i + 1) * share, 0, 0};
        write_substep(set, garment, moment, inertia,
                      job->fade == 0 || i < (int)settling * substeps);
    }
    moment[MOMENT_PROGRESS] = (drift_vec4){1, 1, 0, 0};
    write_colliders(garment, moment);
    catch_up(garment, job->progress);
    garment->restarts = false;
    garment->started = true;
    DRIFT_ARRAY_PUSH(set->renderer->allocator, &set->jobs, *job);
}

void drift_garments_schedule(drift_garment_set *set)
{
    const double due = set->leftover + set->owed * set->stepping.rate;
    const double whole = floor(due + STEP_ROUNDING);
    const uint32_t most = most_steps(&set->stepping);
    const uint32_t steps = whole < most ? (uint32_t)whole : most;
    set->leftover = due - whole > STEP_ROUNDING ? due - whole : 0;
    const double spanned = steps + set->leftover;
    const steps_due time = {steps, (float)spanned, steps < whole ? (float)(spanned / due) : 1};
    set->jobs.count = set->tape.count = 0;
    for (uint32_t slot = 0; slot < set->garments.generations.count; ++slot) {
        drift_garment_entry *garment = drift_garment_due(set, slot);
        if (garment) {
            schedule_garment(set, garment, time);
        }
    }
    set->owed = 0;
}

static drift_bounds grown(drift_bounds box, float margin)
{
    return (drift_bounds){drift_vec3_subtract(box.min, drift_vec3_splat(margin)),
                          drift_vec3_add(box.max, drift_vec3_splat(margin))};
}

// A particle is within its reach of the skin, or else on a collider.
drift_bounds drift_garment_bounds(const drift_garment_entry *garment)
{
    drift_bounds box = drift_bounds_empty();
    for (uint32_t i = 0; i < garment->joint_count; ++i) {
        const drift_garment_joint *joint = &garment->joints[i];
        const drift_affine place = drift_affine_from_joint_matrix(&garment->palette[i]);
        box = drift_bounds_union(box,
                                 grown(drift_bounds_transform(joint->box, &place), joint->margin));
    }
    for (int end = 0; end < 2 * garment->job.collider_count; ++end) {
        const drift_vec3 center = end_of(garment, end);
        box =
            drift_bounds_union(box, grown((drift_bounds){center, center}, radius_of(garment, end)));
    }
    box = grown(box, garment->bulge);
    return (drift_bounds){drift_vec3_scale(box.min, garment->job.scale),
                          drift_vec3_scale(box.max, garment->job.scale)};
}

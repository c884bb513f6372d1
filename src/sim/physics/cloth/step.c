// A tick of each sheet, by extended position-based dynamics: many substeps, of one pass each.
#include "sim/physics/body.h"
#include "sim/physics/cloth/work.h"

#define MAX_SPEED ((float)DRIFT_CLOTH_MAX_SPEED)
#define WANDER 8.0f // metres that a sheet may go before its origin follows

enum {
    SUBSTEPS_A_SEARCH = 4 // for the points that are near each other
};

static void shift_origin(drift_sheet *sheet, drift_vec3 shift)
{
    const drift_dvec3 origin = drift_limit_position(drift_dvec3_offset(sheet->origin, shift));
    sheet->air = drift_dvec3_offset(sheet->air, drift_dvec3_difference(sheet->origin, origin));
    sheet->origin = origin;
}

// Gives each pinned point the velocity that takes it to its pin. If all would be too fast, it
// moves the sheet instead, and returns false.
static bool aim_at_pins(drift_cloths *cloths, uint32_t slot, drift_sheet_work *work)
{
    const drift_sheet_anchor *last = NULL;
    drift_dvec3 position = {0};
    drift_quat rotation = drift_quat_identity();
    bool holds = false;
    bool within_reach = false;
    drift_vec3 jump = {0};
    work->tethered = false;
    for (uint32_t i = 0; i < work->count; i++) {
        const drift_sheet_anchor *anchor = &work->anchors[i];
        if (!anchor->held_by) {
            continue;
        }
        if (!last || last->held_by != anchor->held_by || last->holder != anchor->holder) {
            holds = drift_holder_pose(cloths, anchor, &position, &rotation);
        }
        last = anchor;
        if (!holds) {
            drift_anchor_release(cloths, slot, i);
            continue;
        }
        const drift_dvec3 pin =
            anchor->held_by == DRIFT_HELD_BY_WORLD
                ? anchor->pin
                : drift_dvec3_offset(position,
                                     drift_quat_rotate(rotation, drift_vec3_from(anchor->pin)));
        jump = drift_vec3_subtract(drift_dvec3_difference(pin, work->sheet->origin),
                                   work->points[i].position);
        const drift_vec3 velocity = drift_vec3_scale(jump, 1 / work->tick);
        within_reach = within_reach || drift_is_within(velocity, MAX_SPEED);
        work->points[i].velocity = drift_hold_within(velocity, MAX_SPEED);
        work->tethered = true;
    }
    if (work->tethered && !within_reach) {
        shift_origin(work->sheet, jump);
    }
    return within_reach || !work->tethered;
}

static void *take(drift_cloths *cloths, uint32_t count, size_t size)
{
    return drift_arena_take_raw(&cloths->scratch, count, size);
}

static void prepare(drift_cloths *cloths, uint32_t slot, drift_sheet_work *work)
{
    drift_sheet *sheet = drift_state_edit(cloths->sheets, slot);
    const uint32_t count = sheet->count[DRIFT_RUN_ANCHORS];
    *work = (drift_sheet_work){.world = cloths->world,
                               .sheet = sheet,
                               .count = count,
                               .anchors = drift_run_read(cloths, sheet, DRIFT_RUN_ANCHORS),
                               .triangles = drift_run_read(cloths, sheet, DRIFT_RUN_TRIANGLES),
                               .links = drift_run_read(cloths, sheet, DRIFT_RUN_LINKS),
                               .hinges = drift_run_read(cloths, sheet, DRIFT_RUN_HINGES),
                               .tick = drift_tick_seconds(cloths->world)};
    work->step = work->tick / (float)sheet->fabric.substeps;
    work->points = drift_run_edit(cloths, sheet, DRIFT_RUN_POINTS);
    work->particles = take(cloths, count, sizeof(*work->particles));
    work->winds = take(cloths, count, sizeof(*work->winds));
    work->forces = DRIFT_ARENA_NEW(&cloths->scratch, drift_vec3, count);
    work->touches = take(cloths, DRIFT_TOUCHES_A_POINT * count, sizeof(*work->touches));
    if (sheet->fabric.push > 0) {
        const uint32_t bodies = cloths->world->arrays.bodies->capacity;
        work->proxies = take(cloths, drift_min_u32(DRIFT_TOUCHES_A_POINT * count, bodies) + 1,
                             sizeof(*work->proxies));
    }
    if (sheet->fabric.self_distance > 0) {
        work->bucket_mask = UINT32_MAX >> __builtin_clz(2 * count);
        work->heads = take(cloths, work->bucket_mask + 1, sizeof(*work->heads));
        work->chain = take(cloths, count, sizeof(*work->chain));
        work->pairs = take(cloths, DRIFT_NEAR_PAIRS_A_POINT * count, sizeof(*work->pairs));
    }
    if (!aim_at_pins(cloths, slot, work)) {
        aim_at_pins(cloths, slot, work);
    }
    if (sheet->tethering != DRIFT_TETHERS_FOUND) {
        drift_find_tethers(cloths, sheet);
    }
}

static void predict(drift_sheet_work *work)
{
    const float step = work->step;
    const drift_vec3 fall = drift_vec3_scale(drift_world_settings(work->world)->gravity, step);
    const float kept = 1 / (1 + work->sheet->fabric.damping * step);
    for (uint32_t i = 0; i < work->count; i++) {
        drift_sheet_point *point = &work->points[i];
        drift_particle *particle = &work->particles[i];
        if (particle->weight > 0) {
            const drift_vec3 velocity = drift_vec3_add_scaled(
                drift_vec3_add(point->velocity, fall), work->forces[i], particle->weight * step);
            point->velocity = drift_vec3_scale(velocity, kept);
        }
        particle->position = drift_vec3_add_scaled(point->position, point->velocity, step);
    }
}

// With no weight in it, so that adding it to a particle changes only the position.
static inline drift_quad direction_of(drift_quad difference)
{
    return difference * (drift_quad){1, 1, 1, 0};
}

static inline float length_of(drift_quad direction)
{
    const drift_quad squares = direction * direction;
    return sqrtf(squares[0] + squares[1] + squares[2]);
}

static void solve_links(drift_sheet_work *work)
{
    const float softness = work->sheet->fabric.stretch / (work->step * work->step);
    drift_particle *particles = work->particles;
    const drift_sheet_link *links = work->links;
    const uint32_t count = work->sheet->count[DRIFT_RUN_LINKS];
    for (uint32_t i = 0; i < count; i++) {
        const drift_sheet_link link = links[i];
        const drift_particle a = particles[link.points[0]];
        const drift_particle b = particles[link.points[1]];
        const drift_quad span = direction_of(b.all - a.all);
        const float length = length_of(span);
        const float divisor = length * (a.weight + b.weight + softness * link.give);
        if (divisor > FLT_EPSILON * FLT_EPSILON) {
            const drift_quad pull = span * ((length - link.length) / divisor);
            particles[link.points[0]].all = a.all + pull * a.weight;
            particles[link.points[1]].all = b.all - pull * b.weight;
        }
    }
}

static void solve_hinges(drift_sheet_work *work)
{
    const float firmness = work->sheet->fabric.stiffness * work->step * work->step;
    drift_particle *particles = work->particles;
    const drift_sheet_hinge *hinges = work->hinges;
    const uint32_t count = firmness > 0 ? work->sheet->count[DRIFT_RUN_HINGES] : 0;
    for (uint32_t i = 0; i < count; i++) {
        const drift_sheet_hinge *hinge = &hinges[i];
        drift_particle *a = &particles[hinge->points[0]];
        drift_particle *b = &particles[hinge->points[1]];
        drift_particle *c = &particles[hinge->points[2]];
        drift_particle *d = &particles[hinge->points[3]];
        const float along = hinge->shares[0];
        const float across = hinge->shares[1];
        const drift_quad gap =
            direction_of(a->all - c->all + (b->all - a->all) * along - (d->all - c->all) * across);
        const drift_quad shares = {1 - along, along, across - 1, -across};
        const drift_quad parts = shares * (drift_quad){a->weight, b->weight, c->weight, d->weight};
        const drift_quad weights = parts * shares;
        const float weight = weights[0] + weights[1] + weights[2] + weights[3];
        float pull = firmness / (firmness * weight + hinge->give + FLT_MIN);
        if (hinge->gap > 0) {
            pull *= 1 - hinge->gap / (length_of(gap) + FLT_EPSILON * hinge->gap);
        }
        const drift_quad moves = parts * pull;
        a->all -= gap * moves[0];
        b->all -= gap * moves[1];
        c->all -= gap * moves[2];
        d->all -= gap * moves[3];
    }
}

// One pass carries a pull only a few links, so without these a long sheet would be elastic.
static void solve_tethers(drift_sheet_work *work)
{
    for (uint32_t i = 0; i < work->count; i++) {
        const float length = work->anchors[i].tether_length;
        const drift_vec3 pin = work->particles[work->anchors[i].tether].position;
        const drift_vec3 span = drift_vec3_subtract(work->particles[i].position, pin);
        const float square = drift_vec3_dot(span, span);
        if (square > length * length) {
            work->particles[i].position = drift_vec3_add_scaled(pin, span, length / sqrtf(square));
        }
    }
}

// A velocity gains only what the solver changed, so the rounding of positions is no drag on it.
static void advance(drift_sheet_work *work)
{
    const float step = work->step;
    const float rate = 1 / step;
    for (uint32_t i = 0; i < work->count; i++) {
        drift_sheet_point *point = &work->points[i];
        const drift_vec3 position = work->particles[i].position;
        const drift_vec3 change = drift_vec3_subtract(
            position, drift_vec3_add_scaled(point->position, point->velocity, step));
        point->velocity =
            drift_hold_within(drift_vec3_add_scaled(point->velocity, change, rate), MAX_SPEED);
        point->position = drift_hold_within(position, DRIFT_SHEET_REACH);
    }
}

static void begin(drift_sheet_work *work)
{
    drift_vec3 shift = work->points[0].position;
    if (drift_is_within(shift, WANDER)) {
        shift = drift_vec3_splat(0);
    }
    shift_origin(work->sheet, shift);
    for (uint32_t i = 0; i < work->count; i++) {
        drift_sheet_point *point = &work->points[i];
        point->position =
            drift_hold_within(drift_vec3_subtract(point->position, shift), DRIFT_SHEET_REACH);
        point->before = point->position;
        work->particles[i].weight = work->anchors[i].held_by
                                        ? 0
                                        : 1 / (work->anchors[i].area * work->sheet->fabric.density);
    }
}

static void step_sheet(drift_sheet_work *work)
{
    const drift_fabric *fabric = &work->sheet->fabric;
    begin(work);
    drift_sample_wind(work);
    drift_find_touches(work);
    if (work->proxies) {
        drift_find_proxies(work);
    }
    for (uint32_t substep = 0; substep < fabric->substeps; substep++) {
        if (fabric->drag + fabric->lift > 0 && substep % DRIFT_SUBSTEPS_A_BLOW == 0) {
            drift_blow(work);
        }
        if (work->pairs && substep % SUBSTEPS_A_SEARCH == 0) {
            drift_find_near_pairs(work, (float)SUBSTEPS_A_SEARCH * work->step);
        }
        predict(work);
        if (work->tethered && fabric->stretch == 0) {
            solve_tethers(work);
        }
        solve_hinges(work);
        solve_links(work);
        drift_part_near_pairs(work);
        drift_solve_touches(work, (float)(fabric->substeps - substep - 1) * work->step);
        advance(work);
    }
}

static void step_sheets(void *user, uint32_t begin_at, uint32_t end, uint32_t thread)
{
    (void)thread;
    for (uint32_t i = begin_at; i < end; i++) {
        step_sheet((drift_sheet_work *)user + i);
    }
}

void drift_cloths_step(drift_cloths *cloths)
{
    if (cloths->runs[DRIFT_RUN_POINTS]->count == 0) {
        return;
    }
    drift_sheet_work *works = take(cloths, cloths->sheets->count, sizeof(*works));
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < cloths->sheets->count; slot++) {
        if (((const drift_sheet *)drift_state_read(cloths->sheets, slot))->generation & 1) {
            prepare(cloths, slot, &works[count++]);
        }
    }
    drift_jobs_for(cloths->world->jobs, count, 1, step_sheets, works);
    for (uint32_t i = 0; i < count; i++) {
        drift_push_bodies(cloths->world, &works[i]);
    }
    drift_arena_reset(&cloths->scratch);
}

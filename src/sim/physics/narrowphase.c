// Finds the points of each awake contact, and carries last tick's impulses over to them.
#include "sim/physics/contacts.h"
#include "sim/physics/islands.h"
#include "sim/physics/shape.h"

#define SAME_POINT 0.02f
#define SAME_PATCH 0.9f // a cosine

enum {
    CONTACT_GRAIN = 64
};

// What a contact needs done that would disturb other threads.
enum {
    NEEDS_REMOVING = 1,
    NEEDS_WAKING = 2,
    NEEDS_PARKING = 4, // neither body is awake
    NEEDS_PART = 8,
};

// The old point that a spot continues: the one with its id, or else one in nearly the same place.
static float inherited_impulse(const drift_contact *old, const drift_spot *spot, uint32_t *taken)
{
    uint32_t best = DRIFT_NO_INDEX;
    float best_square = SAME_POINT * SAME_POINT;
    for (uint32_t index = 0; index < old->point_count; index++) {
        if (*taken >> index & 1) {
            continue;
        }
        if (old->points[index].id == spot->id) {
            best = index;
            break;
        }
        const drift_vec3 offset = drift_vec3_subtract(old->points[index].anchor, spot->point);
        if (drift_vec3_dot(offset, offset) < best_square) {
            best_square = drift_vec3_dot(offset, offset);
            best = index;
        }
    }
    if (best == DRIFT_NO_INDEX) {
        return 0;
    }
    *taken |= 1u << best;
    return old->points[best].impulse;
}

// Returns whether the contact began or ceased to touch. A NULL patch has no points.
static bool adopt(drift_contact *contact, const drift_patch *patch)
{
    const uint32_t count = patch ? patch->count : 0;
    const bool changed = (count > 0) != (contact->point_count > 0);
    if (count == 0 || drift_vec3_dot(contact->normal, patch->normal) < SAME_PATCH) {
        contact->point_count = 0;
        contact->friction_impulse = drift_vec3_splat(0);
        contact->twist_impulse = 0;
        contact->rolling_impulse = drift_vec3_splat(0);
        contact->total_impulse = 0;
    }
    drift_contact_point points[DRIFT_CONTACT_POINTS] = {0};
    uint32_t taken = 0;
    for (uint32_t index = 0; index < count; index++) {
        const drift_spot *spot = &patch->spots[index];
        const float impulse = inherited_impulse(contact, spot, &taken);
        points[index] = (drift_contact_point){spot->point, spot->separation, impulse, spot->id};
    }
    for (uint32_t index = 0; index < DRIFT_CONTACT_POINTS; index++) {
        contact->points[index] = points[index];
    }
    contact->point_count = count;
    contact->normal = count > 0 ? patch->normal : drift_vec3_splat(0);
    return changed;
}

static const drift_patch *take_patch(const drift_quilt *quilt, drift_vec3 normal, float cosine,
                                     uint32_t *taken)
{
    uint32_t best = DRIFT_NO_INDEX;
    for (uint32_t index = 0; index < quilt->count; index++) {
        const float likeness = drift_vec3_dot(quilt->patches[index].normal, normal);
        if (!(*taken >> index & 1) && likeness > cosine) {
            cosine = likeness;
            best = index;
        }
    }
    if (best == DRIFT_NO_INDEX) {
        return NULL;
    }
    *taken |= 1u << best;
    return &quilt->patches[best];
}

// Deals patches to a chain of contacts: to each the one that it had, and then the new ones.
static uint32_t adopt_quilt(drift_world *world, uint32_t head, const drift_quilt *quilt)
{
    drift_contact *parts[DRIFT_MAX_PATCHES];
    const drift_patch *patches[DRIFT_MAX_PATCHES];
    uint32_t count = 0;
    uint32_t taken = 0;
    for (uint32_t link = head; link != DRIFT_NO_INDEX;
         link = drift_link_at(world, link)->next_part) {
        parts[count] = drift_contact_edit(world, link);
        patches[count] = take_patch(quilt, parts[count]->normal, SAME_PATCH, &taken);
        count++;
    }
    if (count < quilt->count) {
        return NEEDS_PART;
    }
    uint32_t needs = 0;
    for (uint32_t part = 0; part < count; part++) {
        const drift_patch *patch =
            patches[part] ? patches[part] : take_patch(quilt, drift_vec3_splat(0), -1, &taken);
        needs |= adopt(parts[part], patch) ? NEEDS_WAKING : 0;
    }
    return needs;
}

static void add_piece(void *quilt, const drift_convex *piece)
{
    drift_quilt_add(quilt, piece);
}

// For a pair in which either is a mesh, a hull or a compound.
static uint32_t touch_parts(drift_world *world, const drift_contact *contact, float margin)
{
    const drift_body_record *first = drift_body_at(world, contact->bodies[0]);
    const drift_body_record *second = drift_body_at(world, contact->bodies[1]);
    const drift_place *place = drift_place_of(world, second);
    const drift_parts parts = drift_body_parts(world, second);
    drift_quilt whole;
    drift_quilt_start(&whole, NULL, margin, parts.count > 1);
    for (uint32_t index = 0; index < parts.count; index++) {
        drift_vec3 center;
        const drift_convex piece = drift_piece_at(&parts, index, place->rotation, &center);
        const drift_probe probe =
            drift_probe_make(drift_dvec3_offset(place->position, center),
                             drift_vec3_add(drift_convex_extent(&piece), drift_vec3_splat(margin)),
                             drift_vec3_splat(0), NULL);
        drift_quilt quilt;
        drift_quilt_start(&quilt, &piece, margin, parts.count > 1);
        drift_body_probe(world, first, &probe, add_piece, &quilt);
        drift_quilt_finish(&quilt);
        drift_quilt_join(&whole, &quilt, center, index);
    }
    drift_quilt_finish(&whole);
    return adopt_quilt(world, contact->link, &whole);
}

static uint32_t touch_nothing(drift_world *world, const drift_contact *contact)
{
    drift_quilt empty;
    drift_quilt_start(&empty, NULL, 0, false);
    return adopt_quilt(world, contact->link, &empty);
}

static float swing_speed(const drift_world *world, const drift_body_record *body)
{
    if (body->set != DRIFT_SET_AWAKE) {
        return 0;
    }
    const drift_vec3 spin = drift_motion_at(world, body->row)->angular_velocity;
    return drift_vec3_length(spin) * drift_shape_swing(&body->shape);
}

// As far as the pair may close in a tick, up to where sweeping takes over.
static float margin_for(const drift_world *world, const drift_body_record *first,
                        const drift_body_record *second)
{
    const drift_vec3 closing =
        drift_vec3_subtract(drift_velocity_of(world, first), drift_velocity_of(world, second));
    const float speed =
        drift_vec3_length(closing) + swing_speed(world, first) + swing_speed(world, second);
    return DRIFT_CONTACT_MARGIN +
           drift_min(speed * drift_tick_seconds(world), drift_shape_lookahead(&second->shape));
}

// A character is a wall to the solver, so under its feet it would pin the body that carries it.
static bool carries(const drift_world *world, uint32_t slot, const drift_body_record *rider)
{
    if (rider->role != DRIFT_ROLE_CHARACTER) {
        return false;
    }
    const drift_body ground = drift_walker_at(world, rider->walker)->ground;
    return ground.slot == slot && drift_body_find(world, ground);
}

static uint32_t update_contact(drift_world *world, drift_contact *contact)
{
    const drift_body_record *first = drift_body_at(world, contact->bodies[0]);
    const drift_body_record *second = drift_body_at(world, contact->bodies[1]);
    const drift_place *from = drift_place_of(world, first);
    const drift_place *to = drift_place_of(world, second);
    const bool asleep = second->set == DRIFT_SET_SLEEPING || first->set == DRIFT_SET_SLEEPING;
    if (!drift_bounds_overlap(&from->fat, &to->fat)) {
        return NEEDS_REMOVING | (asleep && contact->point_count > 0 ? NEEDS_WAKING : 0);
    }
    const float margin = margin_for(world, first, second);
    uint32_t needs;
    if (carries(world, contact->bodies[1], first)) {
        needs = touch_nothing(world, contact);
    } else if (!drift_shape_is_plain(&first->shape) || !drift_shape_is_plain(&second->shape)) {
        needs = touch_parts(world, contact, margin);
    } else {
        const drift_vec3 offset = drift_dvec3_difference(from->position, to->position);
        const drift_convex a = drift_shape_convex(&first->shape, offset, from->rotation);
        const drift_convex b =
            drift_shape_convex(&second->shape, drift_vec3_splat(0), to->rotation);
        drift_patch patch;
        drift_patch_between(&a, &b, margin, &patch);
        needs = adopt(contact, &patch) ? NEEDS_WAKING : 0;
    }
    if (!asleep) {
        return needs & NEEDS_PART;
    }
    const bool disturbed = second->set == DRIFT_SET_AWAKE ? first->role == DRIFT_ROLE_DYNAMIC
                                                          : drift_body_disturbs(world, first);
    const bool idle = first->set != DRIFT_SET_AWAKE && second->set != DRIFT_SET_AWAKE;
    return needs | (disturbed && contact->point_count > 0 ? NEEDS_WAKING : 0) |
           (idle ? NEEDS_PARKING : 0);
}

typedef struct chore {
    uint32_t link, needs;
} chore;

typedef struct contact_job {
    drift_world *world;
    chore *chores;
} contact_job;

static void update_contacts(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const contact_job *job = user;
    drift_state_array *contacts = job->world->arrays.contacts[DRIFT_SET_AWAKE];
    for (uint32_t row = begin; row < end; row++) {
        drift_contact *contact = drift_state_edit(contacts, row);
        const uint32_t needs = contact->part == 0 ? update_contact(job->world, contact) : 0;
        job->chores[row] = (chore){contact->link, needs};
    }
}

static void do_chore(drift_world *world, chore work)
{
    while (work.needs & NEEDS_PART) {
        drift_contact_add_part(world, work.link);
        work.needs = update_contact(world, drift_contact_edit(world, work.link));
    }
    const drift_link pair = *drift_link_at(world, work.link);
    bool awake = false;
    for (uint32_t side = 0; side < 2; side++) {
        const drift_body_record *body = drift_body_at(world, pair.bodies[side]);
        if ((work.needs & NEEDS_WAKING) && body->role == DRIFT_ROLE_DYNAMIC) {
            drift_wake(world, pair.bodies[side]);
        }
        awake = awake || body->set == DRIFT_SET_AWAKE;
    }
    if (work.needs & NEEDS_REMOVING) {
        drift_contact_remove(world, work.link);
        return;
    }
    for (uint32_t link = work.link; !awake && link != DRIFT_NO_INDEX;
         link = drift_link_at(world, link)->next_part) {
        drift_contact_change_set(world, link, DRIFT_SET_SLEEPING);
    }
}

void drift_update_contacts(drift_world *world)
{
    const uint32_t count = world->arrays.contacts[DRIFT_SET_AWAKE]->count;
    contact_job job = {world, drift_arena_take_raw(&world->scratch, count, sizeof(chore))};
    drift_jobs_for(world->jobs, count, CONTACT_GRAIN, update_contacts, &job);
    for (uint32_t row = 0; row < count; row++) {
        if (job.chores[row].needs) {
            do_chore(world, job.chores[row]);
        }
    }
}

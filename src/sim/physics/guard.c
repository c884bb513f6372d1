// The guard's order of work, with the checks of the world's own record and its plain lists.
#include "sim/physics/guard.h"

#include "sim/physics/contacts.h"
#include "sim/physics/fields.h"
#include "sim/physics/joints/graph.h"

bool drift_guard_refuse(const drift_guard *guard, const char *array, uint32_t row,
                        const char *fault)
{
    if (row == DRIFT_NO_INDEX) {
        return drift_fail(guard->error, DRIFT_ERROR_FORMAT, "physics.%s %s", array, fault);
    }
    return drift_fail(guard->error, DRIFT_ERROR_FORMAT, "physics.%s[%u] %s", array, row, fault);
}

bool drift_guard_numbers(const drift_guard *guard, const drift_schema *schema, uint32_t row,
                         const void *record)
{
    drift_error cause;
    return drift_schema_check(schema, record, &cause) ||
           drift_fail(guard->error, DRIFT_ERROR_FORMAT, "physics.%s[%u] is impossible: %s",
                      schema->name, row, cause.message);
}

bool drift_guard_take_color(drift_guard *guard, const uint32_t bodies[2], uint32_t color)
{
    const uint64_t bit = color < DRIFT_COLORS ? (uint64_t)1 << color : 0;
    for (uint32_t side = 0; side < 2; side++) {
        if (drift_slot_is_dynamic(guard->world, bodies[side])) {
            const drift_body_record *body = drift_body_at(guard->world, bodies[side]);
            if (body->set != DRIFT_SET_AWAKE || guard->colors[body->row] & bit) {
                return false;
            }
            guard->colors[body->row] |= bit;
        }
    }
    return color <= DRIFT_CROWDED_COLOR;
}

static bool check_colors(const drift_guard *guard)
{
    for (uint32_t row = 0; row < drift_awake_count(guard->world); row++) {
        if (drift_motion_at(guard->world, row)->colors != guard->colors[row]) {
            return drift_guard_refuse(guard, "awake", row,
                                      "has other colours than its contacts and joints");
        }
    }
    return true;
}

static bool check_settings(const drift_guard *guard)
{
    typedef struct settings {
        uint32_t tick_rate, substeps;
        drift_vec3 gravity;
        bool sleep;
    } settings;
    static const drift_field fields[] = {DRIFT_WORLD_FIELDS(settings)};
    static const drift_schema schema = DRIFT_SCHEMA("world", settings, fields, NULL);
    const drift_world_arrays *arrays = &guard->world->arrays;
    if (arrays->world->count != 1) {
        return drift_guard_refuse(guard, "world", DRIFT_NO_INDEX, "is not one record");
    }
    const drift_world_record *record = drift_world_settings(guard->world);
    for (uint32_t kind = 0; kind < DRIFT_SHELF_COUNT; kind++) {
        if (record->sleeping[kind] > arrays->shelves[kind]->count) {
            return drift_guard_refuse(guard, "world", 0, "has more asleep than there are");
        }
    }
    const settings kept = {record->tick_rate, record->substeps, record->gravity, record->sleep};
    return drift_guard_numbers(guard, &schema, 0, &kept);
}

// Slots are never given back, so even a stale handle has one.
static bool is_handle(const drift_guard *guard, drift_body body)
{
    return body.slot < guard->world->arrays.bodies->count && (body.generation & 1);
}

// Each record begins with two handles.
static bool check_sorted(const drift_guard *guard, const drift_state_array *array, const char *name)
{
    uint64_t least = 0;
    for (uint32_t row = 0; row < array->count; row++) {
        const drift_body *bodies = drift_state_read(array, row);
        const uint64_t key = (uint64_t)bodies[0].slot << 32 | bodies[1].slot;
        if (!is_handle(guard, bodies[0]) || !is_handle(guard, bodies[1]) || key < least) {
            return drift_guard_refuse(guard, name, row, "names no body, or is out of order");
        }
        least = key + 1;
    }
    return true;
}

static bool check_reporters(drift_guard *guard)
{
    const drift_world_arrays *arrays = &guard->world->arrays;
    bool *seen = DRIFT_ARENA_NEW(&guard->arena, bool, arrays->bodies->count);
    for (uint32_t row = 0; row < arrays->reporters->count; row++) {
        const drift_body body = *(const drift_body *)drift_state_read(arrays->reporters, row);
        const bool lives = drift_body_find(guard->world, body);
        if (!is_handle(guard, body) || (lives && seen[body.slot])) {
            return drift_guard_refuse(guard, "reporters", row, "names no body, or one twice");
        }
        seen[body.slot] |= lives;
    }
    return true;
}

static bool check_lists(drift_guard *guard)
{
    const drift_world_arrays *arrays = &guard->world->arrays;
    for (uint32_t row = 0; row < arrays->moved->count; row++) {
        if (*(const uint32_t *)drift_state_read(arrays->moved, row) >= arrays->bodies->count) {
            return drift_guard_refuse(guard, "moved", row, "names no body");
        }
    }
    for (uint32_t row = 0; row < arrays->members->count; row++) {
        const drift_group_member *member = drift_state_read(arrays->members, row);
        if (!is_handle(guard, member->body)) {
            return drift_guard_refuse(guard, "groups", row, "names no body");
        }
    }
    return check_reporters(guard) && check_sorted(guard, arrays->overlaps, "overlaps") &&
           check_sorted(guard, arrays->touching, "touching");
}

static bool check_pools(const drift_guard *guard)
{
    for (uint32_t row = 0; row < guard->world->arrays.pools->count; row++) {
        const drift_pool *pool = drift_state_read(guard->world->arrays.pools, row);
        if (!is_handle(guard, pool->sensor) || !drift_dvec3_finite(pool->position)) {
            return drift_guard_refuse(guard, "liquids", row, "names no body, or is nowhere");
        }
        if (!drift_guard_numbers(guard, &drift_liquid_limits, row, &pool->liquid)) {
            return false;
        }
    }
    return true;
}

bool drift_world_guard(void *world, drift_error *error)
{
    drift_guard guard = {.world = world, .error = error};
    guard.arena.allocator = guard.world->allocator;
    guard.colors = DRIFT_ARENA_NEW(&guard.arena, uint64_t, drift_awake_count(world));
    const bool sound = check_settings(&guard) && drift_guard_bodies(&guard) &&
                       drift_guard_pairs(&guard) && drift_guard_joints(&guard) &&
                       check_colors(&guard) && check_lists(&guard) && check_pools(&guard);
    drift_arena_release(&guard.arena);
    return sound;
}

#include "sim/physics/world.h"

#include "base/sort.h"
#include "sim/physics/broadphase.h"
#include "sim/physics/fields.h"
#include "sim/physics/guard.h"
#include "sim/physics/shape.h"
#include "sim/physics/solver/kernels.h"

enum {
    MAX_EXPECTED_BODIES = 1 << 22,
    PAIRS_A_BODY = 12,
    CONTACTS_A_BODY = 6,
    ANNEXES_A_BODY = 3,
    SCRATCH_BYTES_A_BODY = 1024,
    ROOM_BYTES_A_BODY = 1536,
    ROOM_SPARE_DIVISOR = 8,
};

static const drift_field world_fields[] = {
    DRIFT_WORLD_FIELDS(drift_world_desc),
    {DRIFT_FIELD(drift_world_desc, expected_bodies, U32), DRIFT_RANGE(0, MAX_EXPECTED_BODIES),
     .help = "Room to reserve up front"},
};
static const drift_schema world_schema =
    DRIFT_SCHEMA("world", drift_world_desc, world_fields, "A space of rigid bodies");

drift_world_desc drift_world_defaults(void)
{
    drift_world_desc desc;
    drift_schema_defaults(&world_schema, &desc);
    return desc;
}

static void reserve(drift_world *world, uint32_t bodies)
{
    const drift_world_arrays *arrays = &world->arrays;
    drift_state_reserve(arrays->bodies, bodies);
    for (uint32_t set = 0; set < DRIFT_SET_COUNT; set++) {
        drift_state_reserve(arrays->places[set], bodies);
    }
    drift_state_reserve(arrays->moved, 2 * bodies);
    drift_state_reserve(arrays->overlaps, bodies);
    drift_state_reserve(arrays->touching, bodies);
    drift_state_reserve(arrays->shelves[DRIFT_PAIRS], PAIRS_A_BODY * bodies);
    drift_state_reserve(arrays->shelves[DRIFT_CONTACTS], CONTACTS_A_BODY * bodies);
    drift_state_reserve(arrays->annexes, ANNEXES_A_BODY * bodies);
    drift_tree_reserve(&world->static_tree, bodies);
    drift_tree_reserve(&world->mover_tree, bodies);
    DRIFT_ARRAY_RESERVE(world->allocator, &world->keys, PAIRS_A_BODY * bodies);
    DRIFT_ARRAY_RESERVE(world->allocator, &world->waking, bodies);
    drift_world_room(world, (size_t)bodies * ROOM_BYTES_A_BODY);
    DRIFT_ARRAY_RESERVE(world->allocator, &world->enters, bodies);
    DRIFT_ARRAY_RESERVE(world->allocator, &world->exits, bodies);
    DRIFT_ARRAY_RESERVE(world->allocator, &world->stays, bodies);
    DRIFT_ARRAY_RESERVE(world->allocator, &world->contact_enters, bodies);
    DRIFT_ARRAY_RESERVE(world->allocator, &world->contact_stays, bodies);
    DRIFT_ARRAY_RESERVE(world->allocator, &world->contact_exits, bodies);
    DRIFT_ARRAY_RESERVE(world->allocator, &world->overlaps, bodies);
    drift_arena_take_raw(&world->scratch, bodies, SCRATCH_BYTES_A_BODY);
    drift_arena_reset(&world->scratch);
}

static bool lacks_content(const drift_world *world, uint32_t slot)
{
    const drift_shape_record *shape = &drift_body_at(world, slot)->shape;
    return shape->content && !drift_shape_content(world, shape);
}

// Not at the restore, since the shape may be given just after it.
static void report_missing_content(drift_world *world)
{
    for (uint32_t slot = 0; world->may_lack_content && slot < world->arrays.bodies->count; slot++) {
        if (lacks_content(world, slot)) {
            drift_report(world->logger, DRIFT_LOG_ERROR,
                         "body %u was restored without its mesh, hull or compound, and nothing "
                         "will touch it until drift_world_add_shape() gives the world that shape",
                         slot);
        }
    }
    world->may_lack_content = false;
}

static void mend_caches(void *user)
{
    drift_world *world = user;
    world->move_count = 0;
    world->breaks.count = 0;
    world->enters.count = 0;
    world->exits.count = 0;
    world->stays.count = 0;
    world->contact_enters.count = 0;
    world->contact_stays.count = 0;
    world->contact_exits.count = 0;
    drift_mend_trees(world);
    const drift_state_array *bodies = world->arrays.bodies;
    for (uint32_t slot = 0, end = 0; drift_state_next_restored(bodies, &slot, &end);) {
        for (; slot < drift_min_u32(end, bodies->count); slot++) {
            world->may_lack_content |= lacks_content(world, slot);
        }
    }
}

drift_world *drift_world_create(const drift_world_desc *desc, drift_error *error)
{
    if (!drift_schema_check(&world_schema, desc, error)) {
        return NULL;
    }
    if (desc->state && drift_world_arrays_taken(desc->state)) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "world.state already holds a world");
        return NULL;
    }
    const drift_allocator *allocator = desc->allocator;
    drift_world *world = drift_allocate(allocator, 1, sizeof(*world));
    *world = (drift_world){.allocator = allocator,
                           .logger = desc->logger,
                           .jobs = desc->jobs,
                           .state = desc->state ? desc->state : drift_state_create(allocator),
                           .owns_state = !desc->state,
                           .kernels = drift_kernels_best(),
                           .content_rows = {.allocator = allocator},
                           .static_tree = {.allocator = allocator},
                           .mover_tree = {.allocator = allocator},
                           .scratch = {.allocator = allocator}};
    drift_world_arrays_register(&world->arrays, world->state);
    drift_world_record *record = drift_state_push(world->arrays.world);
    *record = (drift_world_record){.tick_rate = desc->tick_rate,
                                   .substeps = desc->substeps,
                                   .sleep = desc->sleep,
                                   .gravity = desc->gravity,
                                   .first_free_body = DRIFT_NO_INDEX,
                                   .first_free_annex = DRIFT_NO_INDEX};
    drift_state_watch(world->state, mend_caches, world);
    drift_state_guard(world->state, drift_world_guard, world);
    reserve(world, desc->expected_bodies);
    return world;
}

void drift_world_destroy(drift_world *world)
{
    if (!world) {
        return;
    }
    drift_state_unwatch(world->state, world);
    drift_world_arrays_unregister(&world->arrays, world->state);
    if (world->owns_state) {
        drift_state_destroy(world->state);
    }
    for (uint32_t row = 0; row < world->contents.count; row++) {
        drift_shared_release(world->contents.items[row]);
    }
    drift_map_release(&world->content_rows);
    drift_tree_release(&world->static_tree);
    drift_tree_release(&world->mover_tree);
    drift_arena_release(&world->scratch);
    DRIFT_ARRAY_FREE(world->allocator, &world->contents);
    DRIFT_ARRAY_FREE(world->allocator, &world->keys);
    DRIFT_ARRAY_FREE(world->allocator, &world->waking);
    DRIFT_ARRAY_FREE(world->allocator, &world->nearby);
    DRIFT_ARRAY_FREE(world->allocator, &world->blows);
    DRIFT_ARRAY_FREE(world->allocator, &world->grounds);
    drift_free(world->allocator, world->room);
    DRIFT_ARRAY_FREE(world->allocator, &world->breaks);
    DRIFT_ARRAY_FREE(world->allocator, &world->enters);
    DRIFT_ARRAY_FREE(world->allocator, &world->exits);
    DRIFT_ARRAY_FREE(world->allocator, &world->stays);
    DRIFT_ARRAY_FREE(world->allocator, &world->contact_enters);
    DRIFT_ARRAY_FREE(world->allocator, &world->contact_stays);
    DRIFT_ARRAY_FREE(world->allocator, &world->contact_exits);
    DRIFT_ARRAY_FREE(world->allocator, &world->overlaps);
    drift_free(world->allocator, world);
}

drift_state *drift_world_state(const drift_world *world)
{
    return world->state;
}

bool drift_world_set_tick_rate(drift_world *world, uint32_t tick_rate, drift_error *error)
{
    drift_world_desc desc = drift_world_defaults();
    desc.tick_rate = tick_rate;
    if (!drift_schema_check(&world_schema, &desc, error)) {
        return false;
    }
    ((drift_world_record *)drift_state_edit(world->arrays.world, 0))->tick_rate = tick_rate;
    return true;
}

void *drift_world_room(drift_world *world, size_t bytes)
{
    if (bytes + DRIFT_CACHE_LINE > world->room_size) {
        drift_free(world->allocator, world->room);
        world->room_size = bytes + bytes / ROOM_SPARE_DIVISOR + DRIFT_CACHE_LINE;
        world->room = drift_reallocate(world->allocator, NULL, world->room_size, 1);
    }
    return world->room + (0 - (uintptr_t)world->room) % DRIFT_CACHE_LINE;
}

void drift_world_sort(drift_world *world, uint64_t *keys, uint32_t count)
{
    drift_sort(keys, drift_arena_take_raw(&world->scratch, count, sizeof(*keys)), count, 0);
}

void drift_world_step(drift_world *world)
{
    report_missing_content(world);
    drift_float_bodies(world);
    drift_find_pairs(world);
    drift_tidy(world);
    drift_update_contacts(world);
    drift_brace_characters(world);
    drift_solve(world);
    drift_count_blows(world);
    drift_report_contacts(world);
    drift_break_joints(world);
    drift_stop_fast_bodies(world);
    drift_cover_awake_bodies(world);
    drift_stop_bullets(world);
    drift_step_characters(world);
    drift_update_sensors(world);
    drift_report_moves_and_sleep(world);
    world->travel_count = 0;
    drift_arena_reset(&world->scratch);
}

drift_world_counts drift_world_count(const drift_world *world)
{
    const drift_world_arrays *arrays = &world->arrays;
    drift_world_counts counts = {.awake = drift_awake_count(world),
                                 .contacts = arrays->shelves[DRIFT_PAIRS]->count};
    for (uint32_t set = 0; set < DRIFT_SET_COUNT; set++) {
        counts.bodies += arrays->places[set]->count;
    }
    return counts;
}

const drift_move_event *drift_world_moves(const drift_world *world, uint32_t *count)
{
    *count = world->move_count;
    return world->moves;
}

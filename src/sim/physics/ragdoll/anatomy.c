// Which of a skeleton's joints have bones.
#include "sim/physics/ragdoll/anatomy.h"

#include "base/arena.h"

#define COARSER 1.25f // by which the smallest bone grows, while there are too many

static const drift_field rig_fields[] = {DRIFT_SMALLEST_BONE_FIELD(drift_ragdoll_rig)};
static const drift_schema rig_schema = DRIFT_SCHEMA("ragdoll", drift_ragdoll_rig, rig_fields, NULL);

// What is known of one joint.
typedef struct tally {
    drift_bounds flesh; // round its own points
    drift_bounds span;  // round all that its bone would cover
    uint32_t points;    // of it and of all below it
    uint32_t children, last_child;
    bool within, has_bone;
} tally;

drift_ragdoll_rig drift_ragdoll_rig_defaults(void)
{
    drift_ragdoll_rig rig;
    drift_schema_defaults(&rig_schema, &rig);
    return rig;
}

static bool is_near(drift_vec3 point)
{
    return drift_vec3_length(point) <= DRIFT_FIGURE_REACH / 2;
}

static bool check(const drift_ragdoll_rig *rig, drift_error *error)
{
    if (rig->joint_count == 0 || !rig->parents || !rig->positions ||
        (rig->point_count > 0 && !(rig->points && rig->owners))) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the rig has no joints, or one of its arrays is NULL");
    }
    for (uint32_t i = 0; i < rig->joint_count; i++) {
        if ((rig->parents[i] >= i && rig->parents[i] != DRIFT_NO_INDEX) ||
            !is_near(rig->positions[i])) {
            return drift_fail(
                error, DRIFT_ERROR_ARGUMENT,
                "joint %u must come after its parent, and lie within %g m of the origin", i,
                DRIFT_FIGURE_REACH / 2);
        }
    }
    for (uint32_t i = 0; i < rig->point_count; i++) {
        if (rig->owners[i] >= rig->joint_count || !is_near(rig->points[i])) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "point %u must belong to a joint, and lie within %g m of the origin",
                              i, DRIFT_FIGURE_REACH / 2);
        }
    }
    return drift_schema_check(&rig_schema, rig, error);
}

static void count_up(const drift_ragdoll_rig *rig, tally *tallies)
{
    for (uint32_t i = 0; i < rig->joint_count; i++) {
        tallies[i].flesh = drift_bounds_empty();
    }
    for (uint32_t i = 0; i < rig->point_count; i++) {
        tally *owner = &tallies[rig->owners[i]];
        owner->flesh = drift_bounds_include(owner->flesh, rig->points[i]);
        owner->points++;
    }
    for (uint32_t i = rig->joint_count; i-- > 0;) {
        if (rig->parents[i] != DRIFT_NO_INDEX) {
            tallies[rig->parents[i]].points += tallies[i].points;
            tallies[rig->parents[i]].children++;
            tallies[rig->parents[i]].last_child = i;
        }
    }
}

// The last joint that has all of the skin below it. With no skin, the first that does not merely
// stand at the origin to carry a figure that branches. DRIFT_NO_INDEX if there are several trees.
static uint32_t find_root(const drift_ragdoll_rig *rig, const tally *tallies)
{
    uint32_t root = DRIFT_NO_INDEX;
    uint32_t trees = 0;
    bool branches = false;
    for (uint32_t i = 0; i < rig->joint_count; i++) {
        root = tallies[i].points == rig->point_count ? i : root;
        trees += rig->parents[i] == DRIFT_NO_INDEX;
        branches |= tallies[i].children > 1;
    }
    if (rig->point_count > 0) {
        return root;
    }
    root = 0;
    while (branches && tallies[root].children == 1 &&
           drift_vec3_length(rig->positions[root]) == 0) {
        root = tallies[root].last_child;
    }
    return trees == 1 ? root : DRIFT_NO_INDEX;
}

static void measure(drift_anatomy *anatomy, tally *tallies)
{
    const drift_ragdoll_rig *rig = anatomy->rig;
    const uint32_t root = find_root(rig, tallies);
    anatomy->bounds = drift_bounds_empty();
    for (uint32_t i = 0; i < rig->joint_count; i++) {
        const uint32_t parent = rig->parents[i];
        const bool tops =
            root == DRIFT_NO_INDEX && (rig->point_count == 0 || tallies[i].points > 0);
        tallies[i].within = i == root || (parent == DRIFT_NO_INDEX ? tops : tallies[parent].within);
        if (tallies[i].within) {
            anatomy->bounds = drift_bounds_union(
                drift_bounds_include(anatomy->bounds, rig->positions[i]), tallies[i].flesh);
        }
    }
    const drift_vec3 sides = drift_bounds_size(anatomy->bounds);
    anatomy->size =
        drift_max(drift_max(sides.x, sides.y), drift_max(sides.z, (float)DRIFT_PHYSICS_MIN_SIZE));
}

// From the tips inward, so that small parts add up to a bone. Returns how many have one.
static uint32_t choose(const drift_ragdoll_rig *rig, tally *tallies, float least)
{
    uint32_t first = DRIFT_NO_INDEX;
    for (uint32_t i = rig->joint_count; i-- > 0;) {
        tallies[i].span = drift_bounds_include(tallies[i].flesh, rig->positions[i]);
        first = tallies[i].within ? i : first;
    }
    uint32_t count = 0;
    for (uint32_t i = rig->joint_count; i-- > 0;) {
        tally *own = &tallies[i];
        own->has_bone =
            i == first || (own->within && drift_vec3_length(drift_bounds_size(own->span)) >= least);
        count += own->has_bone;
        if (own->within && rig->parents[i] != DRIFT_NO_INDEX) {
            drift_bounds *span = &tallies[rig->parents[i]].span;
            *span = own->has_bone ? drift_bounds_include(*span, rig->positions[i])
                                  : drift_bounds_union(*span, own->span);
        }
    }
    return count;
}

// Other trees hang from the first bone, so that it is all one piece.
static void list_bones(drift_anatomy *anatomy, const tally *tallies)
{
    const drift_ragdoll_rig *rig = anatomy->rig;
    for (uint32_t i = 0; i < rig->joint_count; i++) {
        const uint32_t parent = rig->parents[i];
        const uint32_t above =
            parent != DRIFT_NO_INDEX && tallies[parent].within ? anatomy->bone_of[parent] : 0;
        anatomy->bone_of[i] = tallies[i].within ? above : DRIFT_NO_INDEX;
        if (tallies[i].has_bone) {
            anatomy->bone_of[i] = anatomy->count;
            anatomy->bones[anatomy->count++] =
                (drift_bone){.joint = i, .parent = above, .head = rig->positions[i]};
        }
    }
}

uint32_t drift_ragdoll_find_bones(const drift_ragdoll_rig *rig,
                                  drift_bone bones[DRIFT_RAGDOLL_MAX_BONES], drift_error *error)
{
    if (!check(rig, error)) {
        return 0;
    }
    drift_arena arena = {.allocator = rig->allocator};
    tally *tallies = DRIFT_ARENA_NEW(&arena, tally, rig->joint_count);
    drift_anatomy anatomy = {rig, .bone_of = DRIFT_ARENA_NEW(&arena, uint32_t, rig->joint_count),
                             .bones = bones};
    count_up(rig, tallies);
    measure(&anatomy, tallies);
    float least = rig->smallest * anatomy.size;
    while (choose(rig, tallies, least) > DRIFT_RAGDOLL_MAX_BONES) {
        least *= COARSER;
    }
    list_bones(&anatomy, tallies);
    drift_fit_capsules(&anatomy);
    drift_find_limits(&anatomy);
    drift_arena_release(&arena);
    return anatomy.count;
}

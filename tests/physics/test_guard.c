// Records from a file: the guard refuses by name those that are unsound, and what it accepts plays.
#include "physics/joints.h"
#include "physics/solids.h"

#include "base/snapshot.h"
#include "sim/physics/contacts.h"
#include "sim/physics/guard.h"
#include "sim/physics/joints/graph.h"

#include <stdlib.h>
#include <string.h>

// The slots of the yard's bodies.
enum {
    GROUND,
    SENSOR,
    SLEEPER,
    STACKED,
    ROLLER,
    RIDER,
    BOB,
    HERO,
    SOLIDS,
    DEAD = SOLIDS + 6,
};

typedef struct yard {
    drift_world *world;
    drift_snapshot *sound, *damaged, *backup;
    test_logger log;
} yard;

static void add_joints(drift_world *world)
{
    drift_joint_desc desc = drift_joint_defaults();
    desc.a = drift_body_handle(world, BOB);
    desc.anchor = AT(0, 6, -5);
    drift_joint_create(world, &desc, NULL);
    desc.type = DRIFT_JOINT_HINGE;
    desc.a = drift_body_handle(world, SLEEPER);
    desc.b = drift_body_handle(world, STACKED);
    desc.anchor = AT(-5, 1, 0);
    desc.collide = true;
    drift_joint_create(world, &desc, NULL);
    drift_joint_destroy(world, drift_joint_create(world, &desc, NULL));
}

// It has something in every array.
static void start_yard(yard *made)
{
    test_logger_start(&made->log);
    drift_world_desc settings = drift_world_defaults();
    settings.logger = &made->log.logger;
    drift_world *world = drift_world_create(&settings, NULL);
    const float heights[25] = {0};
    const drift_heightfield_desc field = {
        .heights = heights, .columns = 5, .rows = 5, .size = {40, 40}};
    drift_body_desc desc = scene_body(
        drift_shape_mesh(drift_collision_mesh_create_heightfield(NULL, &field, NULL)), AT(0, 0, 0));
    desc.type = DRIFT_BODY_STATIC;
    solid_add(world, desc);
    desc = scene_block(AT(-6, 0, -1), AT(-4, 3, 1));
    desc.sensor = true;
    scene_add(world, desc);
    desc = scene_body(BOX(1, 1, 1), AT(-5, 0.5, 0));
    desc.report_contacts = true;
    drift_world_add_group(world, 1, &desc, 1, NULL, NULL);
    scene_add(world, scene_body(BOX(1, 1, 1), AT(-5, 1.5, 0)));
    scene_add(world, scene_body(BOX(1, 1, 1), AT(5, 0.5, 0)));
    scene_add(world, scene_body(BOX(1, 1, 1), AT(5, 1.5, 0)));
    desc = scene_body(drift_shape_sphere(0.2f), AT(1, 6, -5));
    desc.bullet = desc.gyroscopic = true;
    scene_add(world, desc);
    scene_add_walker(world, scene_walker(AT(3.5, 0, 0)), VEC(1, 0, 0));
    drift_random random = {3};
    for (uint32_t slot = SOLIDS; slot <= DEAD; slot++) {
        solid_add(world, scene_body(solid_any(&random), AT(0, 1 + 0.8 * (slot - SOLIDS), 8)));
    }
    add_joints(world);
    scene_run(world, 70);
    drift_body_destroy(world, drift_body_handle(world, DEAD));
    assert_false(drift_body_awake(world, drift_body_handle(world, SLEEPER)));
    drift_body_set_pose(world, drift_body_handle(world, SOLIDS), AT(0, 9, 8),
                        drift_quat_identity());
    made->world = world;
    made->sound = drift_snapshot_create(NULL);
    made->damaged = drift_snapshot_create(NULL);
    made->backup = drift_snapshot_create(NULL);
    drift_state_save(world->state, made->sound);
}

static void end_yard(yard *made)
{
    drift_snapshot_destroy(made->sound);
    drift_snapshot_destroy(made->damaged);
    drift_snapshot_destroy(made->backup);
    drift_world_destroy(made->world);
}

// Has the sound world load the records as they now are. A refusal must leave it untouched.
static bool admit(yard *made, drift_error *error)
{
    drift_state *state = made->world->state;
    drift_state_save(state, made->damaged);
    assert_true(drift_state_restore(state, made->sound, NULL));
    const uint64_t before = drift_state_fingerprint(state);
    const bool admitted = drift_state_admit(state, made->damaged, made->backup, error);
    assert_true(admitted || drift_state_fingerprint(state) == before);
    return admitted;
}

static void require_refusal(yard *made, const char *words)
{
    drift_error error;
    if (admit(made, &error)) {
        fail_msg("it was not refused with \"%s\"", words);
    }
    assert_contains(error.message, words);
}

#define REFUSED(damage, words) ((damage), require_refusal(&made, words))
#define SETTINGS ((drift_world_record *)drift_state_edit(made.world->arrays.world, 0))
#define BODY(slot) drift_body_edit(made.world, slot)
#define MOTION(slot) drift_motion_edit(made.world, BODY(slot)->row)
#define PAIR(a, b) drift_pair_edit(made.world, drift_pair_find(made.world, a, b))
#define CONTACT(a, b) drift_contact_edit(made.world, PAIR(a, b)->contact)
#define JOINT(slot) drift_joint_edit(made.world, slot)
#define FIRST(type, array) ((type *)drift_state_edit(made.world->arrays.array, 0))

TEST(unsound_settings_and_bodies_are_refused_by_name)
{
    yard made;
    start_yard(&made);
    assert_true(admit(&made, NULL));
    REFUSED(drift_state_resize(made.world->arrays.world, 0), "physics.world is not one record");
    REFUSED(SETTINGS->substeps = 1 << 30, "substeps");
    REFUSED(SETTINGS->sleeping[DRIFT_PAIRS] = 9999, "more asleep");
    REFUSED(SETTINGS->first_free_body = RIDER, "in the free list, but in use");
    REFUSED(BODY(DEAD)->row = DEAD, "physics.bodies has a broken free list");
    REFUSED(BODY(RIDER)->role = 9, "physics.bodies[5] has an impossible role");
    REFUSED(BODY(RIDER)->set = DRIFT_SET_STATIC, "role or set");
    REFUSED(BODY(RIDER)->row = BODY(ROLLER)->row, "not its own");
    REFUSED(BODY(RIDER)->sensor = 0, "not its own");
    REFUSED(BODY(HERO)->walker = DRIFT_NO_INDEX, "not its own");
    REFUSED(drift_state_push(made.world->arrays.sensors), "lacks the body");
    REFUSED(BODY(RIDER)->shape.kind = 99, "impossible shape");
    REFUSED(BODY(RIDER)->shape.kind = DRIFT_SHAPE_MESH, "impossible shape");
    REFUSED(BODY(RIDER)->shape.inner = 0, "impossible shape");
    REFUSED(BODY(RIDER)->friction = NAN, "friction");
    REFUSED(BODY(RIDER)->inverse_mass = 0, "impossible mass");
    REFUSED(BODY(RIDER)->lock_rotation = 8, "or trait");
    REFUSED(MOTION(RIDER)->place.position.x = 1e12, "position");
    REFUSED(MOTION(RIDER)->place.rotation.w = 3, "impossible rotation");
    REFUSED(MOTION(RIDER)->velocity.x = 1e6f, "faster");
    REFUSED(FIRST(drift_walker, walkers)->wanted.x = INFINITY, "physics.characters[0]");
    end_yard(&made);
}

TEST(unsound_pairs_and_contacts_are_refused_by_name)
{
    yard made;
    start_yard(&made);
    const uint32_t pair = drift_pair_find(made.world, ROLLER, RIDER);
    REFUSED(PAIR(ROLLER, RIDER)->bodies[0] = DEAD, "names no body");
    REFUSED(PAIR(ROLLER, RIDER)->bodies[1] = HERO, "cannot touch");
    REFUSED(PAIR(ROLLER, RIDER)->next[0] = 2 * pair, "broken list of pairs");
    REFUSED(PAIR(ROLLER, RIDER)->next[1] = 9999, "broken list of pairs");
    REFUSED(drift_pair_add(made.world, ROLLER, RIDER), "broken list of pairs");
    REFUSED((BODY(RIDER)->first_end = DRIFT_NO_INDEX, BODY(RIDER)->end_count = 0), "no body lists");
    REFUSED(SETTINGS->sleeping[DRIFT_PAIRS]++, "sleeps while");
    REFUSED(SETTINGS->sleeping[DRIFT_CONTACTS]++, "broken chain");
    REFUSED(CONTACT(ROLLER, RIDER)->next_part = 9999, "broken chain");
    REFUSED(CONTACT(SLEEPER, STACKED)->next_part = PAIR(SLEEPER, STACKED)->contact, "annex");
    REFUSED(PAIR(ROLLER, RIDER)->contact = DRIFT_NO_INDEX, "no pair names");
    REFUSED(CONTACT(ROLLER, RIDER)->point_count = 5, "impossible count");
    REFUSED(CONTACT(ROLLER, RIDER)->annex = DRIFT_NO_INDEX, "impossible count");
    REFUSED(CONTACT(ROLLER, RIDER)->point.impulse = NAN, "impulse");
    REFUSED(CONTACT(ROLLER, RIDER)->color = DRIFT_ALL_COLORS, "a colour that it cannot have");
    REFUSED(CONTACT(ROLLER, RIDER)->color = CONTACT(GROUND, ROLLER)->color, "cannot have");
    REFUSED(CONTACT(SLEEPER, STACKED)->color = 7, "a colour that it cannot have");
    REFUSED(MOTION(RIDER)->colors = 0, "other colours");
    REFUSED(SETTINGS->first_free_annex = CONTACT(ROLLER, RIDER)->annex, "physics.annexes has");
    REFUSED(FIRST(drift_annex, annexes)->points[2].separation = NAN, "physics.annexes[0]");
    end_yard(&made);
}

TEST(unsound_joints_and_lists_are_refused_by_name)
{
    yard made;
    start_yard(&made);
    REFUSED(JOINT(0)->bodies[1] = DRIFT_NO_INDEX, "physics.joints[0] names no body");
    REFUSED(JOINT(0)->type = 77, "impossible type");
    REFUSED(JOINT(0)->motored = 1 << 9, "impossible type");
    REFUSED(JOINT(0)->row = 5, "not awake as its bodies are");
    REFUSED(JOINT(1)->row = 0, "not awake as its bodies are");
    REFUSED(JOINT(0)->color = 200, "a colour that it cannot have");
    REFUSED(JOINT(0)->next[1] = 1, "broken list of joints");
    REFUSED((BODY(BOB)->first_joint = DRIFT_NO_INDEX, BODY(BOB)->joint_count = 0), "no body lists");
    REFUSED(JOINT(0)->rows[2].freedom.stiffness = -1, "stiffness");
    REFUSED(FIRST(drift_joint_load, joints.loads)->holds[1] = NAN, "not finite");
    REFUSED(drift_state_resize(made.world->arrays.joints.loads, 1), "as many as their loads");
    REFUSED(drift_state_push(made.world->arrays.joints.awake), "list of the awake");
    REFUSED(*FIRST(uint32_t, joints.free) = 0, "physics.joints has a broken free list");
    REFUSED(*FIRST(uint32_t, moved) = 999, "physics.moved[0]");
    REFUSED(FIRST(drift_body, reporters)->slot = 999, "physics.reporters[0]");
    REFUSED(FIRST(drift_group_member, members)->body.slot = 999, "physics.groups[0]");
    REFUSED(FIRST(drift_sensor_event, overlaps)->visitor.slot = HERO, "physics.overlaps[1]");
    REFUSED(FIRST(drift_touching, touching)->other.slot = 999, "physics.touching[0]");
    end_yard(&made);
}

TEST(a_shape_of_another_kind_than_its_content_is_missing)
{
    yard made;
    start_yard(&made);
    drift_body_desc desc = scene_body(solid_any(&(drift_random){0}), AT(0, 0, 0));
    for (drift_random random = {0}; desc.shape.kind != DRIFT_SHAPE_HULL;) {
        drift_shape_release(&desc.shape);
        desc.shape = solid_any(&random);
    }
    const drift_body hull = solid_add(made.world, desc);
    BODY(GROUND)->shape.content = BODY(hull.slot)->shape.content;
    assert_true(admit(&made, NULL));
    assert_true(drift_body_lacks_shape(made.world, drift_body_handle(made.world, GROUND)));
    scene_run(made.world, 5);
    assert_contains(made.log.last, "body 0 was restored without");
    end_yard(&made);
}

TEST(an_impulse_that_overflows_stops_its_bodies_for_one_tick)
{
    yard made;
    start_yard(&made);
    CONTACT(ROLLER, RIDER)->point.impulse = 3e38f;
    FIRST(drift_joint_load, joints.loads)->holds[0] = 3e38f;
    assert_true(admit(&made, NULL));
    for (uint32_t tick = 0; tick < 10; tick++) {
        scene_run(made.world, 1);
    }
    assert_near(drift_body_position(made.world, drift_body_handle(made.world, RIDER)).y, 1.5, 0.05);
    assert_at_least(drift_vec3_length(MOTION(BOB)->velocity), 0.1);
    end_yard(&made);
}

static void damage_a_word(const drift_state *state, drift_random *random)
{
    static const float numbers[] = {0,   -1,    1,    1e-38f, 1e-12f, 1e-4f,
                                    900, -9e4f, 1e9f, 1e20f,  3e38f};
    uint32_t arrays = 0;
    while (drift_state_array_at(state, arrays)) {
        arrays++;
    }
    drift_state_array *array = NULL;
    while (!array || array->count == 0) {
        array = drift_state_array_at(state, drift_random_below(random, arrays));
    }
    uint32_t *word = drift_state_edit(array, drift_random_below(random, array->count));
    word += drift_random_below(random, array->record_size / sizeof(*word));
    const uint32_t way = drift_random_below(random, 4);
    if (way == 0) {
        *word = drift_random_below(random, 20) - 1;
    } else if (way == 1) {
        *word ^= 1u << drift_random_below(random, 32);
    } else {
        memcpy(word, &numbers[drift_random_below(random, DRIFT_COUNT(numbers))], sizeof(*word));
    }
}

TEST(damage_that_is_accepted_plays_and_leaves_the_world_sound)
{
    yard made;
    start_yard(&made);
    drift_world *world = made.world;
    drift_random random = {5};
    const uint32_t rounds = getenv("DRIFT_TEST_LONG") ? 20000 : 2000;
    uint32_t accepted = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        assert_true(drift_state_restore(world->state, made.sound, NULL));
        damage_a_word(world->state, &random);
        drift_error error;
        if (!admit(&made, &error)) {
            continue;
        }
        accepted++;
        for (uint32_t tick = 0; tick < 3; tick++) {
            drift_world_step(world);
            const drift_body body = drift_body_handle(world, drift_random_below(&random, DEAD));
            (tick == 0 ? drift_body_wake : drift_body_destroy)(world, body);
        }
        scene_require_sound(world);
    }
    assert_in_range(accepted, rounds / 4, 3 * rounds / 4);
    end_yard(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unsound_settings_and_bodies_are_refused_by_name),
        cmocka_unit_test(unsound_pairs_and_contacts_are_refused_by_name),
        cmocka_unit_test(unsound_joints_and_lists_are_refused_by_name),
        cmocka_unit_test(a_shape_of_another_kind_than_its_content_is_missing),
        cmocka_unit_test(an_impulse_that_overflows_stops_its_bodies_for_one_tick),
        cmocka_unit_test(damage_that_is_accepted_plays_and_leaves_the_world_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// What a world keeps from tick to tick to save work is as good as working it out afresh.
#include "physics/joints.h"
#include "physics/solids.h"

#include "sim/physics/contacts.h"

enum {
    CROWD_SIDE = 12,
    CROWD_TICKS = 70,
    SAVED_TICK = 25,
    SLEEPERS = 20,
};

static void require_sound_list(const drift_world *world, uint32_t slot)
{
    const drift_body_record *body = drift_body_at(world, slot);
    uint32_t count = 0;
    uint32_t previous = DRIFT_NO_INDEX;
    for (uint32_t end = body->first_end; end != DRIFT_NO_INDEX; end = drift_end_next(world, end)) {
        assert_int_equal(drift_pair_at(world, end / 2)->bodies[end % 2], slot);
        assert_int_equal(drift_pair_at(world, end / 2)->previous[end % 2], previous);
        previous = end;
        count++;
    }
    assert_int_equal(count, body->end_count);
    assert_int_equal(drift_place_of(world, body)->slot, slot);
}

// Returns how many contacts it has.
static uint32_t require_sound_pair(const drift_world *world, uint32_t row)
{
    const drift_pair *pair = drift_pair_at(world, row);
    const bool awake = drift_body_at(world, pair->bodies[0])->set == DRIFT_SET_AWAKE ||
                       drift_body_at(world, pair->bodies[1])->set == DRIFT_SET_AWAKE;
    assert_int_equal(row >= drift_first_awake(world, DRIFT_PAIRS), awake);
    uint32_t count = 0;
    for (uint32_t part = pair->contact; part != DRIFT_NO_INDEX;
         part = drift_next_part(world, part)) {
        const drift_contact *contact = drift_contact_at(world, part);
        assert_int_equal(contact->pair, row);
        assert_memory_equal(contact->bodies, pair->bodies, sizeof(pair->bodies));
        assert_in_range(contact->point_count, 1, contact->annex == DRIFT_NO_INDEX ? 1 : 4);
        assert_int_equal(part >= drift_first_awake(world, DRIFT_CONTACTS), awake);
        count++;
    }
    return count;
}

static void require_leaf(const drift_world *world, uint32_t slot)
{
    const drift_body_record *body = drift_body_at(world, slot);
    const drift_tree *tree =
        body->role == DRIFT_ROLE_STATIC ? &world->static_tree : &world->mover_tree;
    const drift_bounds *fat = &drift_place_of(world, body)->fat;
    assert_true(drift_tree_has(tree, slot));
    assert_true(drift_bounds_contain(fat, &tree->nodes.items[tree->leaves.items[slot]].bounds));
    for (uint32_t node = tree->leaves.items[slot]; node; node = tree->nodes.items[node].parent) {
        assert_true(drift_bounds_contain(&tree->nodes.items[node].bounds, fat));
    }
}

static void require_sound(drift_world *world)
{
    scene_require_sound(world);
    for (uint32_t slot = 0; slot < world->arrays.bodies->count; slot++) {
        if (drift_body_lives(drift_body_at(world, slot))) {
            require_sound_list(world, slot);
            require_leaf(world, slot);
        }
    }
    uint32_t contacts = 0;
    for (uint32_t row = 0; row < drift_world_count(world).contacts; row++) {
        contacts += require_sound_pair(world, row);
    }
    assert_int_equal(contacts, world->arrays.shelves[DRIFT_CONTACTS]->count);
}

// A pile that is large enough to be tidied, beside tables that sleep on the same ground.
static drift_world *start_crowd(drift_jobs *jobs)
{
    drift_world_desc desc = drift_world_defaults();
    desc.jobs = jobs;
    drift_world *world = drift_world_create(&desc, NULL);
    scene_add(world, scene_ground());
    for (uint32_t index = 0; index < SLEEPERS; index++) {
        solid_add(world, scene_body(solid_table(), AT(-14, 0.8, 1.5 * index - 15)));
    }
    scene_run(world, 45);
    assert_int_equal(drift_world_count(world).awake, 0);
    scene_pile(world, CROWD_SIDE, 4);
    return world;
}

static uint64_t play_crowd(drift_world *world, uint32_t tick)
{
    if (tick % 10 == 5) {
        drift_body_destroy(world, drift_body_handle(world, 1 + tick / 10));
        drift_body_destroy(world, drift_body_handle(world, 100 + tick));
        drift_body_wake(world, drift_body_handle(world, SLEEPERS - tick / 10));
        scene_add(world, scene_block(AT(-14, 0, -3), AT(-13.9, 0.1 + 0.001 * tick, -2.9)));
    }
    drift_world_step(world);
    require_sound(world);
    assert_true(drift_state_audit(drift_world_state(world), NULL));
    return drift_state_fingerprint(drift_world_state(world));
}

TEST(a_tidied_crowd_is_sound_and_the_same_on_any_threads_and_after_a_restore)
{
    drift_world *world = start_crowd(NULL);
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    uint64_t fingerprints[CROWD_TICKS];
    uint32_t tidyings = 0;
    for (uint32_t tick = 0; tick < CROWD_TICKS; tick++) {
        if (tick == SAVED_TICK) {
            drift_state_save(drift_world_state(world), snapshot);
        }
        fingerprints[tick] = play_crowd(world, tick);
        tidyings += tick > SAVED_TICK && drift_world_settings(world)->untidiness == 0;
    }
    assert_in_range(tidyings, 1, 6);

    drift_jobs *jobs = drift_jobs_create(NULL, 3);
    drift_world *worlds[] = {world, start_crowd(jobs)};
    for (uint32_t index = 0; index < DRIFT_COUNT(worlds); index++) {
        assert_true(drift_state_restore(drift_world_state(worlds[index]), snapshot, NULL));
        require_sound(worlds[index]);
        for (uint32_t tick = SAVED_TICK; tick < CROWD_TICKS; tick++) {
            assert_true(play_crowd(worlds[index], tick) == fingerprints[tick]);
        }
        drift_world_destroy(worlds[index]);
    }
    drift_jobs_destroy(jobs);
    drift_snapshot_destroy(snapshot);
}

static drift_body add_drifter(drift_world *world, drift_shape shape, drift_dvec3 position,
                              drift_vec3 velocity)
{
    drift_body_desc desc = scene_body(shape, position);
    desc.velocity = velocity;
    desc.linear_damping = 0;
    desc.angular_damping = 0;
    return solid_add(world, desc);
}

TEST(a_kept_point_follows_two_balls_that_creep_past_each_other)
{
    drift_world *world = scene_weightless_world();
    const drift_body still =
        add_drifter(world, drift_shape_sphere(0.5f), AT(0, 0, 0), VEC(0, 0, 0));
    const drift_body mover =
        add_drifter(world, drift_shape_sphere(0.5f), AT(1.002, -0.1, 0), VEC(0, 0.03, 0));
    uint32_t kept = 0;
    for (uint32_t tick = 0; tick < 400; tick++) {
        drift_world_step(world);
        const drift_vec3 offset = drift_dvec3_difference(drift_body_position(world, mover),
                                                         drift_body_position(world, still));
        assert_int_equal(drift_pair_at(world, 0)->contact, 0);
        const drift_contact *contact = drift_contact_at(world, 0);
        assert_near(contact->point.separation, drift_vec3_length(offset) - 1, 2e-5);
        assert_vec3_near(contact->normal, drift_vec3_normalize(offset), 0.006);
        kept += contact->age > 0;
        drift_body_wake(world, mover);
    }
    assert_in_range(kept, 300, 380);
    drift_world_destroy(world);
}

TEST(a_pair_that_was_apart_meets_when_one_only_turns)
{
    drift_random random = {3};
    const drift_shape beams[] = {
        BOX(2, 0.2, 0.2), drift_shape_cylinder(0.1f, 2),
        solid_box_hull(VEC(2, 0.2, 0.2), VEC(0, 0, 0), drift_quat_identity())};
    for (uint32_t index = 0; index < DRIFT_COUNT(beams); index++) {
        drift_world *world = scene_weightless_world();
        drift_body_desc beam = scene_body(beams[index], AT(0, 0, 0));
        beam.type = DRIFT_BODY_KINEMATIC;
        beam.rotation = scene_turn(VEC(0, 0, 1), index == 1 ? -70 : 20);
        beam.angular_velocity = VEC(0, 0, 0.5);
        solid_add(world, beam);
        const drift_body rock =
            add_drifter(world, solid_rock(&random, 0.2f, 40), AT(0.3, 0.7, 0), VEC(0, 0, 0));
        // The beam's side is no nearer than 0.2 m to the rock's centre until it is at 44 degrees.
        scene_run(world, 45);
        assert_int_equal(drift_world_count(world).contacts, 1);
        assert_near(drift_vec3_length(drift_body_velocity(world, rock)), 0, 0);
        scene_run(world, 20);
        assert_at_most(drift_body_velocity(world, rock).x, -0.1);
        drift_world_destroy(world);
    }
}

// Bodies with joints and bodies without have their impulses applied again in different ways.
TEST(a_joint_that_bears_nothing_does_not_change_how_a_stack_stands)
{
    drift_world *world = scene_world(false);
    scene_add(world, scene_ground());
    drift_body stacks[2][5];
    for (uint32_t index = 0; index < 10; index++) {
        const uint32_t stack = index / 5;
        stacks[stack][index % 5] =
            scene_add(world, scene_body(BOX(1, 1, 1), AT(4 * stack, 0.5 + index % 5, 0)));
    }
    drift_joint_desc slack = scene_joint(DRIFT_JOINT_SIX_AXIS, stacks[1][1], WORLD, AT(4, 1.5, 0));
    drift_freedom *freedoms[] = {&slack.slide, &slack.slide_y, &slack.slide_z};
    for (uint32_t index = 0; index < DRIFT_COUNT(freedoms); index++) {
        freedoms[index]->lower = -1;
        freedoms[index]->upper = 1;
    }
    scene_join(world, slack);
    for (uint32_t tick = 0; tick < 60; tick++) {
        drift_world_step(world);
        assert_near(drift_body_position(world, stacks[1][4]).y,
                    drift_body_position(world, stacks[0][4]).y, 2e-4);
    }
    assert_near(drift_body_position(world, stacks[0][4]).y, 4.5, SINK);
    drift_world_destroy(world);
}

static double cost_of(const drift_tree *tree, uint32_t index)
{
    const drift_tree_node *node = &tree->nodes.items[index];
    return node->height == 0 ? 0
                             : drift_bounds_cost(node->bounds) + cost_of(tree, node->children[0]) +
                                   cost_of(tree, node->children[1]);
}

TEST(a_tree_of_boxes_that_mingle_stays_nearly_as_good_as_a_new_one)
{
    enum {
        BOXES = 500
    };
    drift_tree trees[2] = {0};
    drift_random random = {1};
    drift_vec3 centers[BOXES];
    drift_vec3 steps[BOXES];
    for (uint32_t item = 0; item < BOXES; item++) {
        centers[item] = solid_random_vector(&random, 20);
        steps[item] = solid_random_vector(&random, 0.3f);
    }
    for (uint32_t move = 0; move <= 200; move++) {
        for (uint32_t item = 0; item < BOXES; item++) {
            centers[item] = drift_vec3_add(centers[item], steps[item]);
            const drift_bounds box = {centers[item], drift_vec3_add(centers[item], VEC(1, 1, 1))};
            drift_tree_set(&trees[0], item, box);
            if (move == 200) {
                drift_tree_set(&trees[1], item, box);
            }
        }
    }
    assert_at_most(cost_of(&trees[0], trees[0].root), 1.3 * cost_of(&trees[1], trees[1].root));
    drift_tree_release(&trees[0]);
    drift_tree_release(&trees[1]);
}

// The tree is tightened beside the pairs' work, and must be when there is none too.
TEST(a_world_keeps_its_tree_tight_with_or_without_pairs)
{
    for (uint32_t mask = 0; mask < 2; mask++) {
        drift_world *world = scene_world(false);
        drift_random random = {1};
        for (uint32_t item = 0; item < 500; item++) {
            const drift_vec3 at = solid_random_vector(&random, 20);
            drift_body_desc desc = scene_body(drift_shape_sphere(0.5f), AT(at.x, at.y, at.z));
            desc.velocity = solid_random_vector(&random, 10);
            desc.gravity_scale = 0;
            desc.mask = mask;
            scene_add(world, desc);
        }
        scene_run(world, 120);
        assert_int_equal(drift_world_count(world).contacts > 0, mask);
        drift_tree fresh = {0};
        for (uint32_t row = 0; row < drift_awake_count(world); row++) {
            drift_tree_set(&fresh, row, drift_motion_at(world, row)->place.fat);
        }
        assert_at_most(cost_of(&world->mover_tree, world->mover_tree.root),
                       1.3 * cost_of(&fresh, fresh.root));
        drift_tree_release(&fresh);
        drift_world_destroy(world);
    }
}

TEST(a_resting_bullet_that_is_swept_from_under_its_load_lets_it_fall)
{
    drift_world *world = scene_world(false);
    scene_add(world, scene_ground());
    drift_body_desc desc = scene_body(BOX(1, 1, 1), AT(0, 0.5, 0));
    desc.bullet = true;
    const drift_body support = scene_add(world, desc);
    const drift_body load = scene_add(world, scene_body(drift_shape_sphere(0.5f), AT(0, 1.5, 0)));
    desc = scene_body(BOX(0.2, 0.4, 2), AT(-1.7, 0.5, 0));
    desc.type = DRIFT_BODY_KINEMATIC;
    const drift_body bat = scene_add(world, desc);
    scene_run(world, 30);
    drift_body_set_velocity(world, bat, VEC(120, 0, 0));
    scene_run(world, 1);
    assert_near(drift_body_position(world, support).x, 0.9, 0.05);
    drift_body_destroy(world, bat);
    scene_run(world, 3);
    assert_near(drift_body_velocity(world, load).y, -GRAVITY * 3 / 60, 0.01);
    drift_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tidied_crowd_is_sound_and_the_same_on_any_threads_and_after_a_restore),
        cmocka_unit_test(a_kept_point_follows_two_balls_that_creep_past_each_other),
        cmocka_unit_test(a_pair_that_was_apart_meets_when_one_only_turns),
        cmocka_unit_test(a_joint_that_bears_nothing_does_not_change_how_a_stack_stands),
        cmocka_unit_test(a_tree_of_boxes_that_mingle_stays_nearly_as_good_as_a_new_one),
        cmocka_unit_test(a_world_keeps_its_tree_tight_with_or_without_pairs),
        cmocka_unit_test(a_resting_bullet_that_is_swept_from_under_its_load_lets_it_fall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

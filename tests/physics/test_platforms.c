// Riders on platforms.
#include "physics/scene.h"

#define STILL VEC(0, 0, 0)

typedef struct ride {
    drift_world *world;
    drift_body deck, rider;
    drift_dvec3 position;
    double yaw;
    bool unstoppable;
} ride;

static ride board(drift_character_desc rider, double width)
{
    ride on = {.world = scene_world(true)};
    drift_body_desc desc = scene_body(BOX(width, 0.2, width), AT(0, 0, 0));
    desc.type = DRIFT_BODY_KINEMATIC;
    on.deck = scene_add(on.world, desc);
    on.rider = scene_add_walker(on.world, rider, STILL);
    return on;
}

static bool advance(ride *on, drift_vec3 shift, double turn)
{
    const drift_platform_step step = {&on->deck, 1, drift_dvec3_offset(on->position, shift),
                                      drift_quat_yaw_pitch((float)(on->yaw + turn), 0),
                                      on->unstoppable};
    const bool goes = drift_platform_advance(on->world, &step);
    on->position = goes ? step.position : on->position;
    on->yaw += goes ? turn : 0;
    drift_world_step(on->world);
    assert_at_most(scene_distance(drift_body_position(on->world, on->deck), on->position), 1e-5);
    return goes;
}

static drift_vec3 place_on_deck(const ride *on)
{
    const drift_vec3 offset = drift_dvec3_difference(drift_body_position(on->world, on->rider),
                                                     drift_body_position(on->world, on->deck));
    return drift_quat_rotate(drift_quat_inverse(drift_body_rotation(on->world, on->deck)), offset);
}

TEST(clearance_holds_within_20_microns_over_every_change_of_tick_rate)
{
    const uint32_t rates[] = {120, 60, 30, 15};
    for (uint32_t trial = 0; trial < 16; trial++) {
        ride on = board(scene_walker(AT(0.5, 0.3, 0)), 4);
        assert_true(drift_world_set_tick_rate(on.world, rates[trial / 4], NULL));
        scene_run(on.world, rates[trial / 4]);
        const double clearance = place_on_deck(&on).y;
        assert_near(clearance, 0.1, SKIN);
        for (uint32_t tick = 0; tick < 90; tick++) {
            const uint32_t rate = rates[tick % 20 < 10 ? trial % 4 : trial / 4];
            const double before = drift_body_position(on.world, on.rider).y;
            drift_world_set_tick_rate(on.world, rate, NULL);
            advance(&on, VEC(0, (tick < 60 ? 0.6 : -0.6) / rate, 0), 0);
            assert_near(fabs(drift_body_position(on.world, on.rider).y - before), 0.6 / rate,
                        20e-6);
            assert_near(place_on_deck(&on).y, clearance, 20e-6);
        }
        drift_world_destroy(on.world);
    }
}

TEST(a_restore_goes_on_alike_through_90_steps_of_mixed_length)
{
    ride on = board(scene_walker(AT(0.5, 0.1, 0)), 4);
    drift_state *state = drift_world_state(on.world);
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    drift_state_save(state, snapshot);
    uint64_t prints[90];
    for (uint32_t pass = 0; pass < 2; pass++) {
        ride again = on;
        drift_state_restore(state, snapshot, NULL);
        for (uint32_t tick = 0; tick < 90; tick++) {
            const uint32_t rate = 15u << (tick * tick / 3 % 4);
            drift_world_set_tick_rate(on.world, rate, NULL);
            advance(&again, VEC(0.3 / rate, 0.6 / rate, 0), 0.5 / rate);
            assert_true(pass == 0 || prints[tick] == drift_state_fingerprint(state));
            prints[tick] = drift_state_fingerprint(state);
        }
    }
    assert_true(prints[0] != prints[89]);
    drift_snapshot_destroy(snapshot);
    drift_world_destroy(on.world);
}

TEST(it_is_carried_from_its_first_tick_through_a_whole_turn_at_any_pace)
{
    const uint32_t paces[] = {600, 120, 16};
    for (uint32_t index = 0; index < DRIFT_COUNT(paces); index++) {
        ride on = board(scene_walker(AT(8, 0.1, 3)), 20);
        double turned = 0;
        for (uint32_t tick = 0; tick < paces[index]; tick++) {
            assert_true(advance(&on, VEC(tick % 40 < 20 ? 0.05 : -0.05, 0.01, 0),
                                2 * DRIFT_PI / paces[index]));
            assert_vec3_near(place_on_deck(&on), VEC(8, 0.1, 3), 0.0005);
            turned += drift_character_get_status(on.world, on.rider).turned;
        }
        assert_near(turned, -2 * DRIFT_PI, 1e-3);
        drift_world_destroy(on.world);
    }
}

TEST(a_ceiling_holds_it_until_its_rider_has_left)
{
    ride on = board(scene_walker(AT(0, 0.1, 0)), 2);
    scene_add(on.world, scene_block(AT(-9, 3, -9), AT(9, 4, 9)));
    uint32_t ticks = 0;
    while (advance(&on, VEC(0, 0.02, 0), 0) && ++ticks < 100) {
    }
    assert_near(on.position.y, 1.1, 0.02);
    assert_false(advance(&on, VEC(0, 0.02, 0), 0));
    assert_true(advance(&on, VEC(0.02, -0.02, 0), 0));
    drift_body_set_pose(on.world, on.rider, AT(5, 0, 0), drift_quat_identity());
    assert_true(advance(&on, VEC(0, 0.2, 0), 0));
    drift_world_destroy(on.world);
}

// The post is clear of both ends of the step and of the straight line between them.
TEST(a_post_on_the_arc_of_one_step_holds_a_turn)
{
    for (uint32_t has_post = 0; has_post < 2; has_post++) {
        const double half = DRIFT_PI / 16;
        ride on = board(scene_walker(AT(-9 * sin(half), 0.1, -9 * cos(half))), 20);
        scene_add(on.world, scene_block(AT(-0.05, 0.2, -9.6), AT(0.05, 3, has_post ? -9.3 : -9.4)));
        assert_int_equal(advance(&on, STILL, 2 * half), !has_post);
        drift_world_destroy(on.world);
    }
}

TEST(an_unstoppable_one_scrapes_its_rider_off_and_a_floor_stops_none)
{
    ride on = board(scene_walker(AT(0, 0.1, 0)), 2);
    scene_add(on.world, scene_block(AT(1, 0.3, -9), AT(1.1, 4, 9)));
    on.unstoppable = true;
    for (uint32_t tick = 0; tick < 90; tick++) {
        assert_true(advance(&on, VEC(0.05, 0, 0), 0));
        assert_at_most(drift_body_position(on.world, on.rider).x, 0.65 + SKIN);
    }
    assert_at_most(drift_body_position(on.world, on.rider).y, -1);
    drift_world_destroy(on.world);

    on = board(scene_walker(AT(0, 0.1, 0)), 2);
    scene_add(on.world, scene_block(AT(-3, -2, -3), AT(3, -1, 3)));
    for (uint32_t tick = 0; tick < 60; tick++) {
        assert_true(advance(&on, VEC(0, -0.05, 0), 0));
    }
    assert_near(drift_body_position(on.world, on.rider).y, -1, SKIN);
    drift_world_destroy(on.world);
}

TEST(a_jump_leaves_with_only_the_momentum_that_it_inherits)
{
    for (uint32_t inherit = 0; inherit < 2; inherit++) {
        drift_character_desc desc = scene_walker(AT(0, 0.1, 0));
        desc.inherit = (float)inherit;
        ride on = board(desc, 20);
        for (uint32_t tick = 0; tick < 120; tick++) {
            if (tick == 10) {
                drift_character_jump(on.world, on.rider);
            }
            advance(&on, VEC(0.05, 0, 0), 0);
            const drift_character_status status = drift_character_get_status(on.world, on.rider);
            assert_true(tick != 30 ||
                        (!status.grounded && fabs(status.velocity.x - 3.0 * inherit) < 1e-3));
        }
        assert_near(place_on_deck(&on).x, inherit ? 0 : -3 * 10 / GRAVITY, 0.11);
        assert_near(drift_character_get_status(on.world, on.rider).velocity.x, 3, 1e-3);
        drift_world_destroy(on.world);
    }
}

TEST(riders_that_touch_keep_their_places_and_one_walks_at_its_own_pace)
{
    ride on = board(scene_walker(AT(0, 0.1, 0)), 20);
    const drift_body ahead = scene_add_walker(on.world, scene_walker(AT(0.7, 0.1, 0)), STILL);
    const drift_body walker =
        scene_add_walker(on.world, scene_walker(AT(0, 0.1, 3)), VEC(-2, 0, 0));
    for (uint32_t tick = 0; tick < 60; tick++) {
        assert_true(advance(&on, VEC(0.1, 0, 0), 0));
    }
    assert_near(drift_body_position(on.world, on.rider).x, 6, 1e-4);
    assert_near(drift_body_position(on.world, ahead).x, 6.7, 1e-4);
    assert_near(drift_body_position(on.world, walker).x, 4, 1e-4);
    drift_world_destroy(on.world);
}

TEST(jumping_or_standing_on_a_crate_does_not_let_a_held_lift_go_on)
{
    for (uint32_t has_crate = 0; has_crate < 2; has_crate++) {
        ride on = board(scene_walker(AT(0, 0.1 + 0.5 * has_crate, 0)), 4);
        scene_add(on.world, scene_body(BOX(1, 0.5, 1), AT(has_crate ? 0 : 1.2, 0.35, 0)));
        scene_add(on.world, scene_block(AT(-9, 3, -9), AT(9, 4, 9)));
        for (uint32_t tick = 0; tick < 200; tick++) {
            drift_character_jump(on.world, tick > 70 && !has_crate ? on.rider : (drift_body){0});
            advance(&on, VEC(0, 0.02, 0), 0);
        }
        // A crate hops by v^2 / 2g when the lift stops, and the lift may follow it so far.
        assert_near(on.position.y, 1.1 - 0.5 * has_crate,
                    has_crate ? 1.2 * 1.2 / (2 * GRAVITY) : 0.02);
        assert_at_most(scene_across(drift_body_position(on.world, on.rider), AT(0, 0, 0)), 0.02);
        drift_world_destroy(on.world);
    }
}

TEST(a_low_ledge_holds_it_and_a_wall_that_is_only_brushed_does_not)
{
    ride on = board(scene_walker(AT(0, 0.1, 0)), 2);
    scene_add(on.world, scene_block(AT(1, 0.12, -9), AT(9, 0.3, 9)));
    for (uint32_t tick = 0; tick < 60; tick++) {
        advance(&on, VEC(0.04, 0, 0), 0);
    }
    assert_vec3_near(place_on_deck(&on), VEC(0, 0.1, 0), 0.002);
    drift_world_destroy(on.world);

    on = board(scene_walker(AT(0, 0.1, 0)), 2);
    drift_body_desc wall = scene_block(AT(0.5, -9, -9), AT(1, 9, 9));
    wall.rotation = scene_turn(VEC(0, 0, 1), 1);
    scene_add(on.world, wall);
    drift_character_move(on.world, on.rider, VEC(2, 0, 0));
    for (uint32_t tick = 0; tick < 60; tick++) {
        assert_true(advance(&on, VEC(0, 0.1, 0), 0));
    }
    drift_world_destroy(on.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clearance_holds_within_20_microns_over_every_change_of_tick_rate),
        cmocka_unit_test(a_restore_goes_on_alike_through_90_steps_of_mixed_length),
        cmocka_unit_test(it_is_carried_from_its_first_tick_through_a_whole_turn_at_any_pace),
        cmocka_unit_test(a_ceiling_holds_it_until_its_rider_has_left),
        cmocka_unit_test(a_post_on_the_arc_of_one_step_holds_a_turn),
        cmocka_unit_test(an_unstoppable_one_scrapes_its_rider_off_and_a_floor_stops_none),
        cmocka_unit_test(a_jump_leaves_with_only_the_momentum_that_it_inherits),
        cmocka_unit_test(riders_that_touch_keep_their_places_and_one_walks_at_its_own_pace),
        cmocka_unit_test(jumping_or_standing_on_a_crate_does_not_let_a_held_lift_go_on),
        cmocka_unit_test(a_low_ledge_holds_it_and_a_wall_that_is_only_brushed_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Contact and sensor events, and bodies that come and go by group.
#include "physics/scene.h"

typedef struct events {
    const drift_contact_event *enters, *stays, *exits;
    uint32_t enter_count, stay_count, exit_count;
} events;

static events step(drift_world *world)
{
    drift_world_step(world);
    events seen;
    seen.enters = drift_world_contact_enters(world, &seen.enter_count);
    seen.stays = drift_world_contact_stays(world, &seen.stay_count);
    seen.exits = drift_world_contact_exits(world, &seen.exit_count);
    return seen;
}

static drift_body_desc reporting(drift_body_desc desc, uint64_t user)
{
    desc.report_contacts = true;
    desc.user = user;
    return desc;
}

TEST(a_bounce_reports_its_place_and_the_momentum_that_it_turned)
{
    drift_world *world = scene_weightless_world();
    scene_add(world, reporting(scene_ground(), 1));
    drift_body_desc desc = reporting(scene_body(drift_shape_sphere(0.5f), AT(3, 2.05, -4)), 2);
    desc.velocity.y = -6;
    desc.restitution = 0.5f;
    const double mass = drift_body_mass(world, scene_add(world, desc));
    uint32_t enters = 0;
    uint32_t exits = 0;
    for (uint32_t tick = 0; tick < 40; tick++) {
        const events seen = step(world);
        for (uint32_t index = 0; index < seen.enter_count; index++) {
            const drift_contact_event *event = &seen.enters[index];
            assert_true(event->body_user == 1 + index && event->other_user == 2 - index);
            assert_near(event->impulse / mass, 9, 0.01);
            assert_vec3_near(event->normal, VEC(0, index ? 1 : -1, 0), 1e-5);
            assert_vec3_near(drift_vec3_from(event->point), VEC(3, 0, -4), 0.05);
        }
        enters += seen.enter_count;
        exits += seen.exit_count;
    }
    assert_true(enters == 2 && exits == 2);
    drift_world_destroy(world);
}

TEST(a_resting_box_stays_with_its_weight_asleep_or_awake_until_its_floor_goes)
{
    drift_world *world = scene_world(true);
    scene_quads quads = {0};
    scene_grid(&quads, -4, -4, 8, 8, 1, 0);
    scene_wall(&quads, 0.5, 0, 2, -4, 4);
    const drift_body floor = scene_add_mesh(world, &quads, AT(0, 0, 0));
    const drift_body box =
        scene_add(world, reporting(scene_body(BOX(1, 1, 1), AT(0, 0.5, 0.3)), 7));
    scene_add(world, scene_body(BOX(1, 1, 1), AT(-3, 0.5, 0)));
    events seen = step(world);
    assert_true(seen.enter_count == 1 && seen.stay_count == 0);
    for (uint32_t tick = 1; tick < 90; tick++) {
        seen = step(world);
        assert_true(seen.enter_count == 0 && seen.stay_count == 1 && seen.exit_count == 0);
    }
    assert_false(drift_body_awake(world, box));
    assert_near(seen.stays->impulse, 1000 * GRAVITY / 60, 1);
    assert_vec3_near(drift_vec3_from(seen.stays->point), VEC(0, 0, 0.3), 0.01);

    drift_body_destroy(world, floor);
    const drift_body newcomer = scene_add(world, scene_ground());
    assert_int_equal(newcomer.slot, floor.slot);
    seen = step(world);
    assert_true(seen.exit_count == 1 && seen.exits->other.generation == floor.generation);
    assert_true(seen.enter_count == 1 && seen.enters->other.generation == newcomer.generation);
    drift_body_destroy(world, box);
    seen = step(world);
    assert_true(seen.exit_count == 1 && seen.exits->body_user == 7 && seen.stay_count == 0);
    drift_world_destroy(world);
}

TEST(every_enter_in_a_pile_is_in_order_and_is_still_staying_or_has_left)
{
    drift_world *world = scene_world(true);
    scene_add(world, reporting(scene_ground(), 0));
    scene_add(world, reporting(scene_block(AT(-1, 0, -1), AT(1, 0.3, 1)), 0));
    scene_pile(world, 4, 4);
    uint32_t touching = 0;
    for (uint32_t tick = 0; tick < 200; tick++) {
        const events seen = step(world);
        assert_int_equal(seen.stay_count + seen.exit_count, touching);
        touching = seen.stay_count + seen.enter_count;
        for (uint32_t index = 1; index < seen.stay_count; index++) {
            const drift_contact_event *pair = &seen.stays[index - 1];
            assert_true(pair[0].body.slot < pair[1].body.slot ||
                        (pair[0].body.slot == pair[1].body.slot &&
                         pair[0].other.slot < pair[1].other.slot));
        }
    }
    assert_at_least(touching, 30);
    drift_world_destroy(world);
}

TEST(a_visitor_stays_in_a_sensor_for_each_tick_between_entering_and_leaving)
{
    drift_world *world = scene_weightless_world();
    drift_body_desc desc = scene_block(AT(0, -1, -1), AT(2, 1, 1));
    desc.sensor = true;
    scene_add(world, desc);
    desc = scene_body(drift_shape_sphere(0.5f), AT(-1.05, 0, 0));
    desc.velocity.x = 6;
    scene_add(world, desc);
    for (uint32_t tick = 1; tick < 50; tick++) {
        drift_world_step(world);
        uint32_t stays;
        drift_world_sensor_stays(world, &stays);
        assert_int_equal(stays, tick > 6 && tick < 36);
    }
    drift_world_destroy(world);
}

TEST(a_group_comes_whole_or_not_at_all_and_drops_what_stood_on_it)
{
    drift_world *world = scene_world(true);
    drift_body_desc cell[] = {scene_block(AT(0, -1, 0), AT(4, 0, 4)),
                              scene_block(AT(4, -1, 0), AT(8, 0, 4)),
                              scene_block(AT(8, -1, 0), AT(12, 0, 4))};
    cell[1].friction = -1;
    drift_error error;
    assert_false(drift_world_add_group(world, 5, cell, 2, NULL, &error));
    assert_contains(error.message, "body 1 of the group: body.friction");
    assert_int_equal(drift_world_count(world).bodies, 0);

    cell[1].friction = 1;
    drift_body made[2];
    assert_true(drift_world_add_group(world, 5, cell, 2, made, NULL));
    assert_true(drift_world_add_group(world, 6, cell + 2, 1, NULL, NULL));
    drift_body_destroy(world, made[1]);
    const drift_body falls = scene_add(world, scene_body(BOX(1, 1, 1), AT(2, 0.5, 2)));
    const drift_body stands = scene_add(world, scene_body(BOX(1, 1, 1), AT(10, 0.5, 2)));
    scene_run(world, 60);
    assert_int_equal(drift_world_remove_group(world, 5), 1);
    assert_int_equal(drift_world_remove_group(world, 5), 0);
    scene_run(world, 60);
    assert_near(drift_body_velocity(world, falls).y, -GRAVITY, 0.01);
    assert_false(drift_body_awake(world, stands));
    assert_int_equal(drift_world_remove_group(world, 6), 1);
    drift_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bounce_reports_its_place_and_the_momentum_that_it_turned),
        cmocka_unit_test(a_resting_box_stays_with_its_weight_asleep_or_awake_until_its_floor_goes),
        cmocka_unit_test(every_enter_in_a_pile_is_in_order_and_is_still_staying_or_has_left),
        cmocka_unit_test(a_visitor_stays_in_a_sensor_for_each_tick_between_entering_and_leaving),
        cmocka_unit_test(a_group_comes_whole_or_not_at_all_and_drops_what_stood_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The `vehicle` component, from scenes, C and scripts. tests/physics has how one drives.
#include "drift/saving.h"
#include "drift/vehicle_component.h"
#include "game/studio.h"

#define BOX_AT(more)                                                                               \
    "{'name': 'car', 'transform': {'position': [0, 0.85, 0]}, 'collider': {'box': [2, 1, 4]}, "    \
    "'body': {}" more "}"
#define CAR BOX_AT(", 'mesh': {'box': [2, 1, 4]}, 'vehicle': {'player': 0}")
#define WHEEL(name, x, z)                                                                          \
    "{'name': '" name "', 'parent': 'car', 'wheel': {}, 'transform': {'position': [" x             \
    ", -0.5, " z "], 'rotation': {'roll': 1.5707964}}}"
#define WHEELS                                                                                     \
    WHEEL("a", "-1", "-1.5")                                                                       \
    "," WHEEL("b", "1", "-1.5") "," WHEEL("c", "-1", "1.5") "," WHEEL("d", "1", "1.5")

static drift_vehicle_component car_of(const drift_game *game)
{
    drift_vehicle_component car;
    assert_true(drift_entity_get(game->entities, named(game, "car"),
                                 &drift_vehicle_component_schema, &car));
    return car;
}

static drift_wheel_component wheel_of(const drift_game *game, const char *name)
{
    drift_wheel_component wheel;
    assert_true(
        drift_entity_get(game->entities, named(game, name), &drift_wheel_component_schema, &wheel));
    return wheel;
}

static void hold(drift_game *game, uint32_t ticks, float x, float y, float jump)
{
    drift_input input = {0};
    input.actions[0][DRIFT_ACTION_MOVE] = (drift_vec2){x, y};
    input.actions[0][DRIFT_ACTION_JUMP].x = jump;
    run_ticks(game, ticks, &input);
}

TEST(a_box_is_driven_by_its_player_from_the_very_tick_and_two_keys_give_all_of_each)
{
    drift_game *game = make_game(GROUND "," CAR, NULL);
    hold(game, 1, 0, 1, 0);
    assert_true(car_of(game).speed > 0.05f);
    hold(game, 59, 0, 1, 0);
    assert_near(car_of(game).speed, 7, 0.1);
    assert_near(place_of(game, "car").z, -3.5, 0.1);
    assert_int_equal(car_of(game).grounded, 4);
    assert_near(car_of(game).rpm, 7000 * 7 / (55 * 1.6 / 5.6), 250);
    hold(game, 30, sqrtf(0.5f), sqrtf(0.5f), 0);
    assert_near(car_of(game).throttle, 1, 1e-6);
    assert_near(car_of(game).steer, 1, 1e-6);
    assert_true(place_of(game, "car").x > 0.2f);
    hold(game, 120, 0, -1, 0);
    assert_int_equal(car_of(game).gear, DRIFT_GEAR_REVERSE);
    drift_game_destroy(game);
}

TEST(its_children_spring_steer_roll_and_report)
{
    drift_game *game = make_game(GROUND "," CAR "," WHEELS, NULL);
    hold(game, 30, 1, 0, 0);
    const drift_vec3 cylinder_axis = {0, 1, 0};
    const drift_vec3 front = drift_quat_rotate(transform_of(game, "b").rotation, cylinder_axis);
    assert_near(front.z / front.x, tan(0.55) / (1 - tan(0.55) / 3), 1e-3);
    assert_vec3_near(drift_quat_rotate(transform_of(game, "d").rotation, cylinder_axis),
                     drift_vec3_make(1, 0, 0), 1e-5);
    assert_near(wheel_of(game, "a").load, 8000 * 9.81 / 4, 20);
    hold(game, 30, 0, 0, 0);
    hold(game, 20, 0, 0.3f, 0);
    const drift_vec3 spoke =
        drift_quat_rotate(transform_of(game, "d").rotation, drift_vec3_make(0, 0, -1));
    assert_near(0.35 * atan2(-spoke.y, -spoke.z), -place_of(game, "car").z, 0.015);
    hold(game, 60, 0, 1, 0);
    hold(game, 10, 0, 0, 1);
    assert_near(wheel_of(game, "c").slip, -1, 1e-3);
    assert_near(wheel_of(game, "a").slip, 0, 0.05);
    assert_true(transform_of(game, "a").position.y > -0.497);
    assert_near(drift_entity_world_transform(game->entities, named(game, "a")).position.y, 0.35,
                1e-3);
    drift_game_destroy(game);
}

TEST(it_follows_its_body_its_wheels_and_its_own_removal)
{
    drift_game *game = make_game(GROUND "," CAR "," WHEELS, NULL);
    const drift_entity car = named(game, "car");
    drift_collider_component collider;
    drift_entity_get(game->entities, car, &drift_collider_component_schema, &collider);
    collider.density = 100;
    drift_entity_set(game->entities, car, &drift_collider_component_schema, &collider, NULL);
    run_ticks(game, 20, NULL);
    assert_near(wheel_of(game, "a").load, 800 * 9.81 / 4, 5);
    drift_entity_set_parked(game->entities, car, true);
    run_ticks(game, 1, NULL);
    assert_int_equal(drift_game_vehicle(game, car).generation, 0);
    drift_entity_set_parked(game->entities, car, false);
    run_ticks(game, 20, NULL);
    assert_near(place_of(game, "car").y, 0.85, 1e-3);
    drift_entity_destroy(game->entities, named(game, "d"));
    run_ticks(game, 1, NULL);
    assert_int_equal(car_of(game).grounded, 3);
    drift_entity_remove(game->entities, car, &drift_vehicle_component_schema);
    run_ticks(game, 90, NULL);
    assert_near(place_of(game, "car").y, 0.5, 0.02);
    drift_game_destroy(game);
}

TEST(a_checkpoint_goes_on_alike_in_another_game)
{
    drift_game *game = make_game(GROUND "," CAR "," WHEELS, NULL);
    drift_game *other = make_game(GROUND "," CAR "," WHEELS, NULL);
    hold(game, 70, 0.5f, 1, 0);
    const test_path path = test_scratch_path("car.checkpoint");
    assert_true(drift_checkpoint_save(game, path.text, NULL));
    assert_true(drift_checkpoint_load(other, path.text, NULL));
    hold(game, 30, -1, 1, 1);
    hold(other, 30, -1, 1, 1);
    assert_true(fingerprint_of(game) == fingerprint_of(other));
    drift_game_destroy(game);
    drift_game_destroy(other);
}

TEST(it_stands_on_a_pad_from_the_first_tick_and_from_the_first_after_a_checkpoint)
{
    drift_game *game = make_game("{'ground': {}}," CAR, NULL);
    drift_game *other = make_game("{'ground': {}}," CAR, NULL);
    hold(game, 1, 0, 1, 0);
    assert_int_equal(car_of(game).grounded, 4);
    const test_path path = test_scratch_path("pad.checkpoint");
    assert_true(drift_checkpoint_save(game, path.text, NULL));
    assert_true(drift_checkpoint_load(other, path.text, NULL));
    hold(game, 5, 0, 1, 0);
    hold(other, 5, 0, 1, 0);
    assert_true(fingerprint_of(game) == fingerprint_of(other));
    drift_game_destroy(game);
    drift_game_destroy(other);
}

TEST(its_player_drives_it_only_once_a_cinematic_has_ended)
{
    drift_game *game =
        make_game(GROUND "," CAR ", {'cinematic': {'playing': true, 'duration': 1}}", NULL);
    hold(game, 55, 0, 1, 0);
    assert_near(place_of(game, "car").z, 0, 1e-3);
    hold(game, 65, 0, 1, 0);
    assert_near(car_of(game).speed, 7, 0.3);
    drift_game_destroy(game);
}

TEST(a_scene_with_a_bad_vehicle_is_refused_by_name)
{
    const char *const cases[][2] = {
        {"{'vehicle': {}}", "needs a dynamic `body`"},
        {BOX_AT(", 'vehicle': {'gears': 0}"), "gears"},
        {BOX_AT("") "," WHEELS, "must have a `vehicle`"},
        {CAR "," WHEEL("a", "1e6", "0"), "wheel.position"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        assert_scene_refused(cases[i][0], cases[i][1]);
    }
}

static const char script[] =
    "import { drive, brake, shift, speed, wheels, wheelGround, wheelContact, wheelNormal, "
    "wheelLoad, wheelSlip } from \"drift/vehicle\"\n"
    "import { named } from \"drift/entities\"\n"
    "import { ticks } from \"drift/game\"\n"
    "fn start(world: World) {\n"
    "    let e = entities.named(\"car\")\n"
    "    e.vehicle = vehicle { manual: true }\n"
    "    vehicle.shift(e, 1)\n"
    "    vehicle.drive(e, 5, 0)\n"
    "    vehicle.drive(entities.named(\"ground\"), 1, 1)\n"
    "}\n"
    "system Watch { update {\n"
    "    let e = entities.named(\"car\")\n"
    "    if game.ticks() == 71 { vehicle.brake(e, 0, 1) }\n"
    "    if game.ticks() == 80 {\n"
    "        assertEqual(vehicle.wheels(e), 4)\n"
    "        assertEqual(vehicle.speed(e), e.vehicle.speed)\n"
    "        assertEqual(vehicle.wheelGround(e, 0), some(entities.named(\"ground\")))\n"
    "        assertEqual(vehicle.wheelGround(e, 4), none)\n"
    "        assert(vehicle.wheelLoad(e, 0) > vehicle.wheelLoad(e, 2))\n"
    "        assert(vehicle.wheelContact(e, 0).x < -0.9 && vehicle.wheelNormal(e, 0).y > 0.99)\n"
    "        assert(vehicle.wheelSlip(e, 3).y < -0.99)\n"
    "        vehicle.shift(e, -99)\n"
    "    }\n"
    "} }\n";

TEST(a_script_makes_one_and_drives_shifts_and_reads_it_and_play_allocates_nothing)
{
    studio s;
    open_studio(&s, LIST(GROUND, BOX_AT(", 'mesh': {'box': [2, 1, 4]}")), script);
    run_ticks(s.game, 10, NULL);
    play(&s);
    play(&s);
    const long allocations = s.counter.allocations;
    run_ticks(s.game, 60, NULL);
    draw(&s);
    assert_int_equal(s.counter.allocations, allocations);
    assert_near(car_of(s.game).speed, 7 * 1.6 / 2.6, 0.1);
    run_ticks(s.game, 10, NULL);
    assert_int_equal(car_of(s.game).gear, DRIFT_GEAR_REVERSE);
    close_studio(&s, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_box_is_driven_by_its_player_from_the_very_tick_and_two_keys_give_all_of_each),
        cmocka_unit_test(its_children_spring_steer_roll_and_report),
        cmocka_unit_test(it_follows_its_body_its_wheels_and_its_own_removal),
        cmocka_unit_test(a_checkpoint_goes_on_alike_in_another_game),
        cmocka_unit_test(
            it_stands_on_a_pad_from_the_first_tick_and_from_the_first_after_a_checkpoint),
        cmocka_unit_test(its_player_drives_it_only_once_a_cinematic_has_ended),
        cmocka_unit_test(a_scene_with_a_bad_vehicle_is_refused_by_name),
        cmocka_unit_test(
            a_script_makes_one_and_drives_shifts_and_reads_it_and_play_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

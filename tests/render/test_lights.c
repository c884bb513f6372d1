// What lights, shadow maps and probes cost and refuse, counted on the null back end.
#include "sight.h"

enum {
    FACES = 6,
    SETTLING_FRAMES = 40,
};

typedef struct street {
    uint32_t lamps; // in a row along X, ten metres apart, each over a box
    float walker;   // where along it a box has got to
    bool reversed;  // the order in which the boxes are given
    bool with_a_sun;
} street;

static drift_render_stats show(test_stage *stage, street scene)
{
    stage->settings.shadows = true;
    stage->view.height = 1000;
    drift_light lamp = lamp_of(DRIFT_LIGHT_POINT, 10);
    lamp.range = 4;
    for (uint32_t i = 0; i < scene.lamps; ++i) {
        const uint32_t box = scene.reversed ? scene.lamps - 1 - i : i;
        stage_lamp(stage, &lamp, vec3(10 * (float)i, 2, 0));
        stage_draw(stage, stage->box, (drift_material){0}, vec3(10 * (float)box, 0, 0), all(1));
    }
    stage_draw(stage, stage->box, (drift_material){0}, vec3(scene.walker, -1, 1), all(0.2f));
    if (scene.with_a_sun) {
        stage_sun(stage, vec3(0.3f, 1, 0.2f), 1);
    }
    return stage_frame(stage);
}

static void a_still_scene_redraws_no_map_in_whatever_order_it_is_given(void **state)
{
    test_stage *stage = *state;
    street scene = {20, .with_a_sun = true};
    assert_int_equal(show(stage, scene).shadow_maps_drawn, 20 * FACES + 4);
    for (int frame = 0; frame < SETTLING_FRAMES; ++frame) {
        scene.reversed = frame % 3 == 0;
        const drift_render_stats stats = show(stage, scene);
        assert_true(stats.shadow_maps_drawn == 0 && stats.lamp_shadows == 20);
    }
}

static void a_mover_redraws_only_the_faces_that_it_is_on_and_only_itself(void **state)
{
    test_stage *stage = *state;
    street scene = {.lamps = 20};
    const drift_render_stats first = show(stage, scene);
    const uint64_t unshadowed = show(stage, scene).triangles;
    assert_true(first.triangles > unshadowed);
    for (int frame = 0; frame < 4; ++frame) {
        scene.walker += 0.1f;
        const drift_render_stats stats = show(stage, scene);
        assert_int_equal(stats.shadow_maps_drawn, 1);
        assert_int_equal(stats.shadow_maps_from_cache, frame > 0);
        // A box, and the triangle that copies the cache.
        assert_true(frame == 0 || stats.triangles == unshadowed + 12 + 1);
    }
    for (int frame = 0; frame < SETTLING_FRAMES; ++frame) {
        assert_int_equal(show(stage, scene).shadow_maps_drawn, 0);
    }
}

static void new_maps_keep_to_their_budget_and_the_statistics_say_who_has_none(void **state)
{
    test_stage *stage = *state;
    stage->settings.new_shadow_faces = 2 * FACES;
    stage->settings.lamp_shadows = 9;
    show(stage, (street){.lamps = 3});
    for (uint32_t frame = 1; frame <= 4; ++frame) {
        const drift_render_stats stats = show(stage, (street){.lamps = 12});
        assert_int_equal(stats.lamp_shadows, drift_min_u32(3 + 2 * frame, 9));
        assert_int_equal(stats.shadows_left_out, 12 - stats.lamp_shadows);
        assert_int_equal(stats.shadow_maps_drawn, frame < 4 ? 2 * FACES : 0);
    }
}

static void of_ten_thousand_lights_the_budget_shine_and_the_rest_are_counted(void **state)
{
    test_stage *stage = *state;
    drift_light lamp = lamp_of(DRIFT_LIGHT_POINT, 10);
    lamp.range = 0.5f;
    for (int i = 0; i < 10000; ++i) {
        // Half are out of view.
        stage_lamp(stage, &lamp, vec3(0.0007f * (float)i, i % 2 ? 100 : 0, 0));
    }
    const drift_render_stats stats = stage_frame(stage);
    assert_int_equal(stats.lights, 10000);
    assert_int_equal(stats.lights_shown, 1024);
    assert_int_equal(stats.lights_left_out, 5000 - 1024);
    assert_in_range(stats.lights_faded, 100, 130);
}

static void give_volumes(test_stage *stage, uint32_t count, bool live)
{
    drift_reflection_probe probe = drift_reflection_probe_defaults();
    drift_probe_grid grid = drift_probe_grid_defaults();
    drift_mirror mirror = drift_mirror_defaults();
    const drift_reflection_box box = drift_reflection_box_defaults();
    const drift_fog fog = drift_fog_defaults();
    probe.live = grid.live = live;
    grid.spacing = 5;
    mirror.normal = vec3(0, 0, 1);
    for (uint32_t i = 0; i < count; ++i) {
        const drift_affine place = place_at(vec3((float)i, 0, 0));
        drift_render_reflection_probe(stage->renderer, &probe, &place, (drift_texture){0});
        drift_render_probe_grid(stage->renderer, &grid, &place);
        drift_render_mirror(stage->renderer, &mirror, &place);
        drift_render_reflection_box(stage->renderer, &box, &place);
    }
    drift_render_fog(stage->renderer, &fog);
}

static void volumes_past_their_limits_are_counted_and_each_is_baked_once(void **state)
{
    test_stage *stage = *state;
    const uint32_t given = 20;
    for (int frame = 0; frame < 3; ++frame) {
        give_volumes(stage, given, false);
        const drift_render_stats stats = show(stage, (street){.lamps = 3});
        assert_int_equal(stats.volumes_left_out, 4 * given - DRIFT_MAX_REFLECTION_PROBES -
                                                     DRIFT_MAX_PROBE_GRIDS - DRIFT_MAX_MIRRORS -
                                                     DRIFT_MAX_REFLECTION_BOXES);
        const uint32_t probes = DRIFT_MAX_REFLECTION_PROBES + DRIFT_MAX_PROBE_GRIDS * 8 * 2;
        assert_int_equal(stats.probe_faces_drawn, frame == 0 ? FACES * probes : 0);
    }
}

static void a_probe_that_comes_later_leaves_the_others_baked(void **state)
{
    test_stage *stage = *state;
    const drift_reflection_probe probe = drift_reflection_probe_defaults();
    for (uint32_t count = 1; count <= DRIFT_MAX_REFLECTION_PROBES; ++count) {
        for (uint32_t i = 0; i < count; ++i) {
            const drift_affine place = place_at(vec3((float)i, 0, 0));
            drift_render_reflection_probe(stage->renderer, &probe, &place, (drift_texture){0});
        }
        // With the fifth, the texture that holds them grows to its full size.
        assert_int_equal(stage_frame(stage).probe_faces_drawn, count == 5 ? 5 * FACES : FACES);
    }
}

static void a_live_probe_that_moves_keeps_to_a_face_a_frame(void **state)
{
    test_stage *stage = *state;
    drift_reflection_probe probe = drift_reflection_probe_defaults();
    probe.live = true;
    for (int frame = 0; frame < 20; ++frame) {
        const drift_affine place = place_at(vec3((float)frame, 0, 0));
        drift_render_reflection_probe(stage->renderer, &probe, &place, (drift_texture){0});
        assert_int_equal(stage_frame(stage).probe_faces_drawn, frame == 0 ? FACES : 1);
    }
}

static void a_probe_bakes_once_more_when_a_spread_grid_has_had_its_last_bounce(void **state)
{
    test_stage *stage = *state;
    const drift_reflection_probe probe = drift_reflection_probe_defaults();
    drift_probe_grid grid = drift_probe_grid_defaults();
    grid.spacing = 5;
    grid.faces_per_frame = 2 * FACES;
    for (int live = 0; live < 2; ++live) {
        const drift_affine place = place_at(vec3((float)live, 0, 0));
        grid.live = live;
        uint32_t bakes = 0;
        for (int frame = 0; frame < SETTLING_FRAMES; ++frame) {
            drift_render_probe_grid(stage->renderer, &grid, &place);
            drift_render_reflection_probe(stage->renderer, &probe, &place, (drift_texture){0});
            bakes += stage_frame(stage).probe_faces_drawn % grid.faces_per_frame / FACES;
        }
        assert_int_equal(bakes, 2);
    }
}

static void live_probes_and_moving_shadows_allocate_and_create_nothing(void **state)
{
    test_stage *stage = *state;
    long allocations = 0;
    drift_gpu_stats before = {0};
    for (int frame = 0; frame < 10 * SETTLING_FRAMES; ++frame) {
        if (frame == SETTLING_FRAMES) {
            allocations = stage->memory.allocations;
            before = drift_gpu_get_stats(stage->gpu);
        }
        give_volumes(stage, 2, true);
        stage->view.position.x = frame;
        const street scene = {40, (float)frame, .with_a_sun = true};
        assert_true(show(stage, scene).probe_faces_drawn > 0);
    }
    const drift_gpu_stats after = drift_gpu_get_stats(stage->gpu);
    assert_int_equal(stage->memory.allocations, allocations);
    assert_int_equal(after.resources_created, before.resources_created);
    assert_int_equal(after.pipelines_created, before.pipelines_created);
}

static void assert_refused(const drift_light *light, const char *part)
{
    drift_error error;
    assert_false(drift_light_check(light, &error));
    assert_contains(error.message, part);
}

static void a_bad_light_mirror_or_fog_is_refused_by_name(void **state)
{
    test_stage *stage = *state;
    drift_light light = lamp_of(DRIFT_LIGHT_SPOT, 1);
    light.falloff = 2;
    assert_refused(&light, "light.falloff is 2, which needs a light.range");
    light.direction = all(0);
    assert_refused(&light, "light.direction is zero");
    light.channels = 0;
    assert_refused(&light, "light.channels");
    light.intensity = NAN;
    assert_refused(&light, "light.intensity");
    for (int i = 0; i < 2; ++i) {
        stage_lamp(stage, &light, all(0));
        assert_int_equal(stage_frame(stage).lights, 0);
    }
    stage_expect_warning(stage, "light.intensity");

    drift_fog fog = drift_fog_defaults();
    fog.type = DRIFT_FOG_LINEAR;
    fog.start = fog.end;
    drift_error error;
    assert_false(drift_fog_check(&fog, &error));
    assert_contains(error.message, "fog.end");

    drift_mirror mirror = drift_mirror_defaults();
    mirror.normal = all(0);
    const drift_affine place = place_at(all(0));
    drift_render_mirror(stage->renderer, &mirror, &place);
    stage_frame(stage);
    stage_expect_warning(stage, "mirror.normal is zero");
}

static void ambients_stop_at_their_limit_and_an_empty_cookie_is_refused(void **state)
{
    test_stage *stage = *state;
    drift_error error;
    drift_harmonics light = {.coefficients[4].y = INFINITY};
    assert_int_equal(drift_ambient_create(stage->renderer, &light, &error).generation, 0);
    assert_contains(error.message, "coefficients[4]");
    light.coefficients[4].y = 0;
    for (int i = 0; i <= DRIFT_MAX_AMBIENTS; ++i) {
        assert_int_equal(drift_ambient_create(stage->renderer, &light, &error).generation != 0,
                         i < DRIFT_MAX_AMBIENTS);
    }
    assert_contains(error.message, "limit");
    const drift_image empty = {0};
    assert_int_equal(drift_light_pattern_from_image(stage->renderer, &empty, &error).generation, 0);
    assert_contains(error.message, "empty image");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NULL_TEST(a_still_scene_redraws_no_map_in_whatever_order_it_is_given),
        NULL_TEST(a_mover_redraws_only_the_faces_that_it_is_on_and_only_itself),
        NULL_TEST(new_maps_keep_to_their_budget_and_the_statistics_say_who_has_none),
        NULL_TEST(of_ten_thousand_lights_the_budget_shine_and_the_rest_are_counted),
        NULL_TEST(volumes_past_their_limits_are_counted_and_each_is_baked_once),
        NULL_TEST(a_probe_that_comes_later_leaves_the_others_baked),
        NULL_TEST(a_live_probe_that_moves_keeps_to_a_face_a_frame),
        NULL_TEST(a_probe_bakes_once_more_when_a_spread_grid_has_had_its_last_bounce),
        NULL_TEST(live_probes_and_moving_shadows_allocate_and_create_nothing),
        NULL_TEST(a_bad_light_mirror_or_fog_is_refused_by_name),
        NULL_TEST(ambients_stop_at_their_limit_and_an_empty_cookie_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

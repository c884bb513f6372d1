// Probe grids, against form factors and the series of bounces in a closed room.
#include "subjects.h"

static const drift_dvec3 middle = {0, 0, 2};

static drift_probe_grid grid_of(drift_vec3 size, float spacing, uint32_t bounces, uint32_t version)
{
    drift_probe_grid grid = drift_probe_grid_defaults();
    grid.size = size;
    grid.spacing = spacing;
    grid.bounces = bounces;
    grid.version = version;
    return grid;
}

static void give(test_stage *stage, const drift_probe_grid *grid)
{
    const drift_affine place = drift_affine_at(middle);
    drift_render_probe_grid(stage->renderer, grid, &place);
}

// Every wall glows, and returns half of what it gets.
static float room_glowing(test_stage *stage, const drift_probe_grid *grid, float nits)
{
    drift_material_desc desc = surface_of(all(0.5f), 0, 1);
    desc.surface.emissive = all(nits);
    const drift_material wall = stage_material(stage, &desc);
    stage_room(stage, (drift_material[6]){wall, wall, wall, wall, wall, wall}, middle, all(4));
    if (grid) {
        give(stage, grid);
    }
    stage->view.position.z = 3;
    return seen(stage, stage_radiance(stage), 0.7f, -0.4f).x;
}

static float glow_of_room(test_stage *stage, const drift_probe_grid *grid)
{
    return room_glowing(stage, grid, 1);
}

static void each_sweep_adds_one_bounce(void **state)
{
    test_stage *stage = *state;
    assert_near(glow_of_room(stage, NULL), 1, HALF_PRECISION);
    for (uint32_t bounces = 1; bounces <= 3; ++bounces) {
        const drift_probe_grid grid = grid_of(all(4), 4, bounces, 0);
        assert_near(glow_of_room(stage, &grid), 2 - pow(0.5, bounces), 0.04);
    }
    const drift_probe_grid grid = grid_of(all(4), 4, 1, 0);
    stage->settings.gi = DRIFT_GI_NONE;
    assert_near(glow_of_room(stage, &grid), 1, HALF_PRECISION);
}

static void spread_over_frames_it_is_unread_until_full_and_then_the_same(void **state)
{
    test_stage *stage = *state;
    drift_probe_grid grid = grid_of(all(4), 2, 1, 1);
    grid.faces_per_frame = 18;
    for (int frame = 0; frame < 4; ++frame) {
        assert_near(glow_of_room(stage, &grid), frame < 2 ? 1 : 1.5, 0.02);
        const uint32_t faces[] = {18, 18, 12, 0};
        assert_int_equal(drift_render_get_stats(stage->renderer).probe_faces_drawn, faces[frame]);
    }
}

// Two probes, so a sweep and a fade take two frames each.
static void spread_over_frames_a_new_version_keeps_the_old_light_and_then_none_of_it(void **state)
{
    test_stage *stage = *state;
    drift_probe_grid grid = grid_of(vec3(4, 4, 4.5f), 2.9f, 3, 6);
    const float bounced = glow_of_room(stage, &grid) - 1;
    assert_near(bounced, 0.875, 0.04);
    grid.faces_per_frame = 6;
    grid.version += 1;
    const float shares[] = {1, 1, 1, 1, 1, 1, 0.5f, 0};
    for (uint32_t frame = 0; frame < DRIFT_COUNT(shares); ++frame) {
        assert_near(room_glowing(stage, &grid, 0), shares[frame] * bounced, 0.005);
    }
    grid.version += 1;
    for (uint32_t frame = 1; frame < DRIFT_COUNT(shares); ++frame) {
        glow_of_room(stage, &grid);
    }
    assert_near(glow_of_room(stage, &grid) - 1, bounced, 0.005);
}

static const drift_image *wall_by_glowing_floor(test_stage *stage, const drift_probe_grid *grid)
{
    const drift_material walls[6] = {
        [2] = stage_glow(stage, vec3(1, 0, 0)), [4] = red_paint(stage)};
    stage_room(stage, walls, middle, all(4));
    if (grid) {
        give(stage, grid);
    }
    return stage_radiance(stage);
}

// Sixty-four probes, which is more than one batch. They stand half a metre from the wall.
static void a_glowing_floor_lights_a_wall_by_its_form_factor(void **state)
{
    test_stage *stage = *state;
    const drift_vec3 floor_before_probes[] = {
        {-2, -2, 0.5f}, {2, -2, 0.5f}, {2, -2, 4}, {-2, -2, 4}};
    const drift_probe_grid grid = grid_of(all(4), 1, 1, 2);
    const drift_image *image = wall_by_glowing_floor(stage, &grid);
    assert_int_equal(drift_render_get_stats(stage->renderer).probe_faces_drawn, 64 * 6);
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column) {
            const drift_vec3 point = {(float)column - 1.5f, (float)row - 1.5f, 0.5f};
            const float share = form_factor(point, vec3(0, 0, 1), floor_before_probes);
            assert_near(lux_shown_by(seen(stage, image, point.x, point.y)) / DRIFT_PIF, share,
                        0.15 * share + 0.005);
        }
    }
    assert_near(sum_of(wall_by_glowing_floor(stage, NULL)).x, 0, 0);
}

// Two rooms with a thin wall between them, at x = 0.3, and one of them has a glowing end.
static void light_does_not_leak_through_a_wall_and_the_outside_has_the_sky(void **state)
{
    test_stage *stage = *state;
    const drift_material paint = stage_surface(stage, all(0.5f), 0, 1);
    const drift_material walls[6] = {
        stage_glow(stage, vec3(10, 0, 0)), paint, paint, paint, paint, paint};
    const drift_probe_grid grid = grid_of(vec3(8, 4, 4), 2, 2, 3);
    stage_surround(stage, vec3(0, 0, 1));
    for (int outside = 0; outside < 2; ++outside) {
        stage_room(stage, walls, middle, grid.size);
        stage_draw(stage, stage->box, paint, vec3(0.3f, 0, 2), vec3(0.1f, 4, 4));
        stage_draw(stage, stage->box, paint, vec3(0, 0, 4.15f), vec3(8, 4, 0.2f));
        give(stage, &grid);
        stage->view.position.z = outside ? 10 : 3;
        const drift_image *image = stage_radiance(stage);
        if (outside) {
            assert_vec3_near(seen(stage, image, -2, 0), vec3(0, 0, 0.5f), 0.03);
            continue;
        }
        const float lit = seen(stage, image, -0.2f, 0).x;
        assert_true(lit > 0.3f);
        for (int step = 0; step < 12; ++step) {
            const drift_vec3 nits =
                seen(stage, image, 0.45f + 0.3f * (float)step, 0.13f * (float)step);
            assert_near(nits.x / lit, 0, 0.02);
            assert_near(nits.z, 0, 0.01);
        }
    }
}

static void under_an_open_sky_it_changes_nothing_and_a_buried_probe_is_ignored(void **state)
{
    test_stage *stage = *state;
    const drift_probe_grid grid = grid_of(vec3(8, 2, 4), 2, 1, 4);
    const drift_material white = stage_surface(stage, all(1), 0, 1);
    stage_surround(stage, all(3));
    stage_card(stage, white, 0, 0, 20);
    stage_draw(stage, stage->box, stage_glow(stage, all(3)), vec3(1, 0, 1), all(0.3f));

    // A tint without end, times a colour of none.
    drift_draw speck = draw_of(stage->box, stage_glow(stage, all(0)), vec3(-3, 0, 4), all(0.2f));
    speck.tint = (drift_vec4){INFINITY, NAN, INFINITY, 1};
    drift_render_draw(stage->renderer, &speck);
    give(stage, &grid);
    stage->view.position.z = 0.5;
    const drift_image *image = stage_radiance(stage);
    for (int step = -7; step <= 7; ++step) {
        assert_vec3_near(seen(stage, image, (float)step, 0), all(3), 0.06);
    }
}

static void a_live_one_follows_the_light_with_no_step(void **state)
{
    test_stage *stage = *state;
    drift_probe_grid grid = grid_of(vec3(4, 4, 2), 2, 1, 5);
    grid.live = true;
    grid.faces_per_frame = 6;
    const drift_material walls[6] = {
        [2] = stage_surface(stage, all(1), 0, 1), [4] = red_paint(stage)};
    const int warm = 12;
    float levels[24];
    for (int frame = 0; frame < (int)DRIFT_COUNT(levels); ++frame) {
        stage_room(stage, walls, middle, all(4));
        const float height = 0.3f + 0.025f * (float)frame;
        stage_sun(stage, vec3(sqrtf(1 - height * height), height, 0), 1);
        give(stage, &grid);
        levels[frame] = seen(stage, stage_radiance(stage), 0, -1).x;
        if (frame > warm) {
            assert_near((levels[frame] - levels[frame - 1]) / (levels[warm] - levels[warm - 1]), 1,
                        0.3);
        }
    }
    assert_true(levels[warm] > levels[warm - 1]);
}

static void the_setting_fits_one_to_a_scene_that_has_none(void **state)
{
    test_stage *stage = *state;
    const drift_material walls[6] = {
        [2] = stage_glow(stage, vec3(1, 0, 0)), [4] = red_paint(stage)};
    const drift_vec3 floor[] = {{-4, -0.5f, 0.5f}, {4, -0.5f, 0.5f}, {4, -0.5f, 1}, {-4, -0.5f, 1}};
    stage->settings.gi = DRIFT_GI_PROBES;
    stage->view.cut = true;
    stage_room(stage, walls, (drift_dvec3){0, 0, 0.5}, vec3(8, 1, 1));
    const float share = form_factor(vec3(0, 0, 0.5f), vec3(0, 0, 1), floor);
    assert_near(lux_shown_by(seen(stage, stage_radiance(stage), 0, 0)) / DRIFT_PIF, share,
                0.2 * share);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(each_sweep_adds_one_bounce),
    STAGE_TEST(spread_over_frames_it_is_unread_until_full_and_then_the_same),
    STAGE_TEST(spread_over_frames_a_new_version_keeps_the_old_light_and_then_none_of_it),
    STAGE_TEST(a_glowing_floor_lights_a_wall_by_its_form_factor),
    STAGE_TEST(light_does_not_leak_through_a_wall_and_the_outside_has_the_sky),
    STAGE_TEST(under_an_open_sky_it_changes_nothing_and_a_buried_probe_is_ignored),
    STAGE_TEST(a_live_one_follows_the_light_with_no_step),
    STAGE_TEST(the_setting_fits_one_to_a_scene_that_has_none),
};
const test_subject grid_tests = {tests, DRIFT_COUNT(tests)};

// What is culled and what is drawn together, counted on the null back end.
#include "sight.h"

#include "drift/random.h"

enum {
    BOX_TRIANGLES = 12,
    OPAQUE_PASSES = 2, // for early depth, and lit
};

// Ends the frame, and gives its counts less those of an empty one.
static drift_render_stats count_frame(test_stage *stage)
{
    drift_render_stats stats = stage_frame(stage);
    const drift_render_stats empty = stage_frame(stage);
    stats.draws -= empty.draws;
    stats.triangles -= empty.triangles;
    return stats;
}

static test_stage *start(void **state)
{
    test_stage *stage = *state;
    stage_look(stage, all(0), vec3(0, 0, -1));
    stage_frame(stage); // the first fills the probe
    return stage;
}

static void draw_box(test_stage *stage, drift_material material, drift_vec3 position)
{
    stage_draw(stage, stage->box, material, position, all(1));
}

static void specks_are_kept_exactly_when_they_project_into_the_picture(void **state)
{
    test_stage *stage = start(state);
    const uint32_t count = 4000;
    drift_random random = {7};
    for (int pass = 0; pass < 4; ++pass) {
        stage_look(stage, vec3(3, 1, 2), vec3(0, 2, -1));
        stage->view.fov *= (float)(pass % 2);
        stage->view.near_distance = 2;
        stage->view.far_distance = pass < 2 ? 0 : 9;
        const drift_vec3 forward = drift_quat_rotate(stage->view.rotation, vec3(0, 0, -1));
        uint32_t inside = 0;
        for (uint32_t i = 0; i < count; ++i) {
            drift_vec3 point;
            point.x = drift_random_range(&random, -12, 12);
            point.y = drift_random_range(&random, -12, 12);
            point.z = drift_random_range(&random, -12, 12);
            const drift_vec2 pixel = project(&stage->view, point);
            const float ahead = drift_vec3_dot(drift_vec3_subtract(point, vec3(3, 1, 2)), forward);
            inside += ahead > 2 && (pass < 2 || ahead < 9) && pixel.x > 0 && pixel.y > 0 &&
                      pixel.x < STAGE_WIDTH && pixel.y < STAGE_HEIGHT;
            stage_draw(stage, stage->box, (drift_material){0}, point, all(1e-6f));
        }
        const drift_render_stats stats = count_frame(stage);
        assert_in_range(inside, 100, count / 2);
        assert_int_equal(stats.objects, count);
        assert_int_equal(stats.visible, inside);
        assert_int_equal(stats.triangles, inside * BOX_TRIANGLES * OPAQUE_PASSES);
    }
}

static void a_thing_is_kept_if_only_its_end_is_in_view(void **state)
{
    test_stage *stage = start(state);
    drift_draw beam = draw_of(stage->box, (drift_material){0}, vec3(0, 15, -10), vec3(20, 1, 1));
    drift_render_draw(stage->renderer, &beam);
    assert_int_equal(count_frame(stage).visible, 0);
    beam.transform = drift_affine_make(
        beam.transform.origin, drift_quat_axis_angle(vec3(0, 0, 1), DRIFT_PIF / 2), vec3(20, 1, 1));
    drift_render_draw(stage->renderer, &beam);
    assert_int_equal(count_frame(stage).visible, 1);
}

static void draws_are_one_call_for_each_mesh_set_of_maps_and_pipeline(void **state)
{
    test_stage *stage = start(state);
    drift_material materials[6];
    drift_material_desc desc = drift_material_defaults();
    for (uint32_t i = 0; i < DRIFT_COUNT(materials); ++i) {
        desc.surface.roughness = 0.1f * (float)i;
        if (i == 2 || i == 4) {
            desc.maps[DRIFT_MAP_COLOR].texture =
                stage_texture(stage, 1, 1, "rgba", DRIFT_IMAGE_COLOR);
        }
        desc.surface.double_sided = i == 5;
        materials[i] = stage_material(stage, &desc);
    }
    const uint32_t kinds[] = {1, 1, 2, 2, 3, 4};
    for (uint32_t used = 1; used <= DRIFT_COUNT(materials); ++used) {
        for (uint32_t i = 0; i < 600; ++i) {
            const drift_mesh mesh = i % 7 < 3 ? stage->box : stage->card;
            stage_draw(stage, mesh, materials[i % used], vec3(0, 0, -2 - (float)i), all(1));
        }
        assert_int_equal(count_frame(stage).draws, 2 * kinds[used - 1] * OPAQUE_PASSES);
    }
    for (int i = 0; i < 10; ++i) {
        stage_draw(stage, stage->box, materials[0], vec3(0, 0, -5), vec3(i % 2 ? -1 : 1, 1, 1));
    }
    assert_int_equal(count_frame(stage).draws, 2 * OPAQUE_PASSES);
}

static void blends_share_a_call_only_with_their_neighbours_in_depth(void **state)
{
    test_stage *stage = start(state);
    drift_material_desc desc = drift_material_defaults();
    desc.surface.alpha_mode = DRIFT_ALPHA_BLEND;
    const drift_material glass = stage_material(stage, &desc);
    for (int woven = 0; woven < 2; ++woven) {
        for (int i = 0; i < 50; ++i) {
            draw_box(stage, glass, vec3(0, 0, -5 - (float)i));
            stage_draw(stage, stage->card, glass, vec3(0, 0, (woven ? -5.5f : -99) - (float)i),
                       all(1));
        }
        assert_int_equal(count_frame(stage).draws, woven ? 100 : 2);
    }
}

static uint64_t shadow_triangles(test_stage *stage, drift_vec3 position, uint32_t flags)
{
    drift_draw draw = draw_of(stage->box, (drift_material){0}, position, all(1));
    draw.flags = flags;
    drift_render_draw(stage->renderer, &draw);
    stage_sun(stage, vec3(0, 1, 0), 1);
    const drift_render_stats stats = count_frame(stage);
    return stats.triangles - stats.visible * BOX_TRIANGLES * OPAQUE_PASSES;
}

static void a_caster_is_drawn_only_into_the_cascades_that_it_can_shade(void **state)
{
    test_stage *stage = start(state);
    stage->settings.shadows = true;
    assert_int_equal(shadow_triangles(stage, vec3(0, 500, -2), 0), 4 * BOX_TRIANGLES);
    assert_int_equal(shadow_triangles(stage, vec3(0, 500, -90), 0), BOX_TRIANGLES);
    assert_int_equal(shadow_triangles(stage, vec3(0, -500, -2), 0), 0);
    assert_int_equal(shadow_triangles(stage, vec3(500, 0, -2), 0), 0);
    assert_int_equal(shadow_triangles(stage, vec3(0, 0, -2), DRIFT_DRAW_NO_SHADOW), 0);
}

static void solid_casters_of_one_mesh_are_one_call_whatever_their_maps(void **state)
{
    test_stage *stage = start(state);
    stage->settings.shadows = true;
    drift_material_desc desc = drift_material_defaults();
    for (uint32_t mode = DRIFT_ALPHA_OPAQUE; mode <= DRIFT_ALPHA_MASK; ++mode) {
        for (int i = 0; i < 20; ++i) {
            desc.surface.alpha_mode = mode;
            desc.maps[DRIFT_MAP_COLOR].texture =
                stage_texture(stage, 1, 1, "rgba", DRIFT_IMAGE_COLOR);
            draw_box(stage, stage_material(stage, &desc), vec3(0, 500, -90));
        }
        stage_sun(stage, vec3(0, 1, 0), 1);
        // In the second frame only one cascade has changed, and clearing it is a draw.
        assert_int_equal(count_frame(stage).draws, mode == DRIFT_ALPHA_MASK ? 20 + 1 : 1);
    }
}

static void objects_and_draws_share_one_list_and_one_call(void **state)
{
    test_stage *stage = start(state);
    const drift_draw draw = draw_of(stage->box, (drift_material){0}, vec3(0, 0, -5), all(1));
    const drift_draw behind = draw_of(stage->box, (drift_material){0}, vec3(0, 0, 5), all(1));
    const uint32_t idle_draws = stage_frame(stage).draws;
    drift_object objects[300];
    for (uint32_t i = 0; i < DRIFT_COUNT(objects); ++i) {
        drift_render_draw(stage->renderer, i % 3 ? &draw : &behind);
        objects[i] = drift_object_create(stage->renderer, &draw);
    }
    drift_render_stats stats = stage_frame(stage);
    assert_int_equal(stats.objects, 600);
    assert_int_equal(stats.visible, 500);
    assert_int_equal(stats.draws, idle_draws + OPAQUE_PASSES);
    assert_int_equal(stage_frame(stage).visible, 300);

    for (uint32_t i = 0; i < 100; ++i) {
        drift_object_destroy(stage->renderer, objects[3 * i]);
        drift_object_update(stage->renderer, objects[3 * i + 1], &behind);
    }
    drift_render_draw(stage->renderer, &draw);
    stats = stage_frame(stage);
    assert_int_equal(stats.objects, 201);
    assert_int_equal(stats.visible, 101);
}

// Of boxes behind the eye, which wear two sets of maps by turns.
static drift_render_stats frame_with_mirror(test_stage *stage, const drift_material materials[2],
                                            int count)
{
    drift_mirror mirror = drift_mirror_defaults();
    mirror.normal = vec3(0, 0, 1);
    const drift_affine place = place_at(all(0));
    drift_render_mirror(stage->renderer, &mirror, &place);
    for (int i = 0; i < count; ++i) {
        draw_box(stage, materials[i % 2], vec3(0, 0, 12 + (float)i));
    }
    return stage_frame(stage);
}

static void a_mirror_draws_each_material_in_one_call_however_they_were_given(void **state)
{
    test_stage *stage = *state;
    drift_material materials[2];
    for (int i = 0; i < 2; ++i) {
        drift_material_desc desc = drift_material_defaults();
        desc.maps[DRIFT_MAP_COLOR].texture = stage_texture(stage, 1, 1, "abcd", DRIFT_IMAGE_COLOR);
        materials[i] = stage_material(stage, &desc);
    }
    frame_with_mirror(stage, materials, 1);
    const drift_render_stats one = frame_with_mirror(stage, materials, 1);
    const drift_render_stats two = frame_with_mirror(stage, materials, 2);
    const drift_render_stats many = frame_with_mirror(stage, materials, 40);
    assert_true(two.draws > one.draws);
    assert_int_equal(many.draws, two.draws);
    assert_int_equal(many.triangles - two.triangles, 38 * (two.triangles - one.triangles));
}

static void a_list_culls_a_heavy_mesh_by_instance_and_a_light_one_by_clump(void **state)
{
    enum {
        COUNT = 4000,
        CLUMP_TRIANGLES = 16384 / 3
    };
    test_stage *stage = *state;
    drift_geometry sphere = drift_geometry_sphere(NULL, 0.5f, 96);
    const drift_mesh meshes[] = {stage_mesh(stage, &sphere), stage->box};
    assert_true(sphere.index_count / 3 > CLUMP_TRIANGLES);
    drift_geometry_release(&sphere);
    drift_draw *draws = drift_allocate(NULL, COUNT, sizeof(*draws));
    stage_frame(stage);
    for (int light = 0; light < 2; ++light) {
        for (int i = 0; i < COUNT; ++i) {
            draws[i] = draw_of(meshes[light], (drift_material){0}, vec3(3 * (float)i - 6000, 0, 0),
                               all(1));
            drift_render_draw(stage->renderer, &draws[i]);
        }
        const drift_render_stats singly = stage_frame(stage);
        assert_int_equal(singly.visible, 5);
        const drift_draw placing = drift_draw_defaults();
        drift_render_list(stage->renderer,
                          drift_draw_list_create(stage->renderer, draws, COUNT, NULL), &placing);
        // In the pass of depth, and the lit one.
        assert_in_range(stage_frame(stage).triangles, singly.triangles,
                        singly.triangles + (light ? 2 * CLUMP_TRIANGLES : 0));
    }
    drift_free(NULL, draws);
}

static void only_turning_a_kind_of_lighting_on_or_off_makes_its_pipelines_again(void **state)
{
    test_stage *stage = *state;
    const drift_gi steps[] = {DRIFT_GI_PLACED, DRIFT_GI_PROBES, DRIFT_GI_NONE, DRIFT_GI_NONE};
    drift_render_settings settings = drift_renderer_get_settings(stage->renderer);
    uint64_t made = 0;
    for (uint32_t i = 0; i < DRIFT_COUNT(steps); ++i) {
        settings.gi = steps[i];
        assert_true(drift_renderer_set_settings(stage->renderer, &settings, NULL));
        const uint64_t now = drift_gpu_get_stats(stage->gpu).pipelines_created;
        assert_int_equal(now > made, i % 2 == 0);
        made = now;
    }
}

static void each_view_is_culled_by_itself(void **state)
{
    test_stage *stage = start(state);
    drift_view views[2] = {stage->view, stage->view};
    views[1].rotation = drift_quat_yaw_pitch(DRIFT_PIF, 0);
    stage->frame.views = views;
    stage->frame.view_count = 2;
    draw_box(stage, (drift_material){0}, vec3(0, 0, -5));
    draw_box(stage, (drift_material){0}, vec3(0, 0, 5));
    draw_box(stage, (drift_material){0}, vec3(0, 50, 0));
    const drift_render_stats stats = count_frame(stage);
    assert_int_equal(stats.visible, 2);
    assert_int_equal(stats.draws, 2 * OPAQUE_PASSES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NULL_TEST(specks_are_kept_exactly_when_they_project_into_the_picture),
        NULL_TEST(a_thing_is_kept_if_only_its_end_is_in_view),
        NULL_TEST(draws_are_one_call_for_each_mesh_set_of_maps_and_pipeline),
        NULL_TEST(blends_share_a_call_only_with_their_neighbours_in_depth),
        NULL_TEST(a_caster_is_drawn_only_into_the_cascades_that_it_can_shade),
        NULL_TEST(solid_casters_of_one_mesh_are_one_call_whatever_their_maps),
        NULL_TEST(objects_and_draws_share_one_list_and_one_call),
        NULL_TEST(a_mirror_draws_each_material_in_one_call_however_they_were_given),
        NULL_TEST(a_list_culls_a_heavy_mesh_by_instance_and_a_light_one_by_clump),
        NULL_TEST(only_turning_a_kind_of_lighting_on_or_off_makes_its_pipelines_again),
        NULL_TEST(each_view_is_culled_by_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Meshes that are hulls, compounds and heightfields, against the colliders of the same fields.
#include "base/text.h"
#include "game/drawing/drawing.h"
#include "game/support.h"

#define WEDGE "'hull': [[-1, 0, -1], [1, 0.2, -1], [1, 0, 1], [-1, 0, 1], [0.3, 1, 0], [0, 0.1, 0]]"
#define CAIRN                                                                                      \
    "'compound': [{'box': [3, 0.2, 3], 'rotation': [0, 0.1, 0.1, 1]}, {" WEDGE                     \
    ", 'position': [0.4, 0, 0], 'rotation': [0.2, 1, 0, 1]}]"
// The height is x times z.
#define SADDLE                                                                                     \
    "'heightfield': {'heights': [2, 1, 0, -1, -2, 0, 0, 0, 0, 0, -2, -1, 0, 1, 2], 'columns': 5, " \
    "'size': [4, 2]}"

static drift_game *game_with(const char *form, const char *scale, const drift_game_desc *desc)
{
    drift_buffer text = {0};
    drift_buffer_print(&text,
                       "{'name': 'thing', 'transform': {'scale': [%s]}, 'mesh': {%s}, "
                       "'collider': {%s}}",
                       scale, form, form);
    drift_game *game = make_game(text.bytes, desc);
    drift_buffer_release(&text);
    return game;
}

// Of the highest triangle that the first mesh shows to an eye above.
static double drawn_height(drift_game *game, double x, double z)
{
    const drift_shown_mesh shown = drift_show_mesh(game, 0, 1);
    const drift_game_drawer *drawer = drift_game_module_data(game, &drift_drawing_module);
    const drift_geometry *drawn = &drawer->solids.items[shown.solid].geometry;
    const double facing = drift_mat3_determinant(shown.transform.basis);
    double highest = -INFINITY;
    for (uint32_t first = 0; first < drawn->index_count; first += 3) {
        drift_dvec3 corners[3];
        for (uint32_t i = 0; i < 3; ++i) {
            corners[i] =
                drift_affine_apply(&shown.transform, drawn->positions[drawn->indices[first + i]]);
        }
        double area = 0;
        double sum = 0;
        bool inside = true;
        for (uint32_t i = 0; i < 3; ++i) {
            const drift_dvec3 a = corners[(i + 1) % 3];
            const drift_dvec3 b = corners[(i + 2) % 3];
            const double weight = (a.z - z) * (b.x - x) - (a.x - x) * (b.z - z);
            inside = inside && weight * facing >= 0;
            area += weight;
            sum += weight * corners[i].y;
        }
        highest = inside && area != 0 ? fmax(highest, sum / area) : highest;
    }
    return highest;
}

static double ray_height(drift_game *game, double x, double z)
{
    const drift_cast down = {.origin = {x, 10, z}, .translation = {0, -20, 0}};
    drift_hit hit;
    assert_true(drift_world_cast_ray(drift_game_world(game), &down, &hit));
    return hit.point.y;
}

// Of the underside of a small ball that falls straight down.
static double resting_height(drift_game *game, double x, double z)
{
    drift_world *world = drift_game_world(game);
    drift_body_desc desc = drift_body_defaults();
    desc.shape = drift_shape_sphere(0.01f);
    desc.position = (drift_dvec3){x, 2.5, z};
    desc.lock_position = DRIFT_AXES_XZ;
    const drift_body ball = drift_body_create(world, &desc, NULL);
    run_ticks(game, 90, NULL);
    const double height = drift_body_position(world, ball).y - 0.01;
    drift_body_destroy(world, ball);
    return height;
}

TEST(between_the_vertices_of_a_saddle_the_mesh_a_ray_and_a_body_agree)
{
    const char *const scales[] = {"1, 1, 1", "-1, 1, 1", "1, -0.5, 2", "-1, 1, -1"};
    for (uint32_t i = 0; i < DRIFT_COUNT(scales); ++i) {
        drift_game *game = game_with(SADDLE, scales[i], NULL);
        if (i == 0) {
            // Flat triangles, and not the 0.25 of x times z.
            assert_near(drawn_height(game, 0.5, 0.5), 0.5, 1e-6);
        }
        for (uint32_t spot = 0; spot < 12; ++spot) {
            const double x = -1.7 + 0.31 * spot;
            const double z = 0.8 * sin(2.4 * spot + 1);
            assert_near(ray_height(game, x, z), drawn_height(game, x, z), 1e-4);
            assert_near(resting_height(game, x, z), drawn_height(game, x, z), 0.02);
        }
        drift_game_destroy(game);
    }
}

TEST(hulls_and_compounds_are_drawn_where_rays_meet_them)
{
    const char *const cases[][2] = {
        {WEDGE, "1, 1, 1"}, {WEDGE, "-2, 3, 1"}, {CAIRN, "1, 1, 1"}, {CAIRN, "-2, 2, 2"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_game *game = game_with(cases[i][0], cases[i][1], NULL);
        for (uint32_t spot = 0; spot < 40; ++spot) {
            const double x = -0.9 + 0.045 * spot;
            const double z = 0.9 * sin(2.4 * spot + 1);
            assert_near(ray_height(game, x, z), drawn_height(game, x, z), 1e-3);
        }
        drift_game_destroy(game);
    }
    drift_game *game = game_with(WEDGE, "2, 3, 1", NULL);
    assert_vec3_near(drift_game_bounds(game).max, drift_vec3_make(2, 3, 1), 1e-6);
    assert_vec3_near(drift_game_bounds(game).min, drift_vec3_make(-2, 0, -1), 1e-6);
    drift_game_destroy(game);
}

TEST(a_bad_mesh_in_a_file_is_refused_by_name)
{
    const char *const cases[][2] = {
        {"{'mesh': {'hull': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]}}", "hull is degenerate"},
        {"{'mesh': {'compound': [{'sphere': 1}, {'model': 'absent.glb'}]}}", "mesh.compound[1]"},
        {"{'mesh': {'heightfield': {'heights': [0, 0, 0, 0, 0]}}}", "whole rows of 2"},
        {"{'mesh': {'heightfield': {}}}", "heightfield.heights has 0 items"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_game *game = make_game(GROUND, NULL);
        drift_error error;
        assert_false(
            drift_game_load_scene(game, write_scene("bad.json", cases[i][0]).text, &error));
        assert_contains(error.message, cases[i][1]);
        drift_game_destroy(game);
    }
}

static float height_with_spire(drift_game *game, float height)
{
    const drift_vec3 points[] = {{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}, {0, height, 0}};
    drift_entities *entities = drift_game_entities(game);
    drift_mesh_component mesh = drift_mesh_component_defaults();
    mesh.form = DRIFT_FORM_HULL;
    mesh.hull = drift_list_make(entities, points, DRIFT_COUNT(points), sizeof(*points));
    assert_true(drift_entity_set(entities, drift_entity_create(entities, NULL, NULL),
                                 &drift_mesh_component_schema, &mesh, NULL));
    return drift_game_bounds(game).max.y;
}

TEST(a_hull_made_in_c_is_not_mistaken_after_a_rewind_and_a_flat_one_is_reported_once)
{
    test_logger log;
    test_logger_start(&log);
    drift_game_desc desc = drift_game_defaults();
    desc.logger = &log.logger;
    drift_game *game = make_game(GROUND, &desc);
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    drift_state_save(drift_game_state(game), snapshot);
    assert_near(height_with_spire(game, 7), 7, 0);
    assert_true(drift_state_restore(drift_game_state(game), snapshot, NULL));
    assert_near(height_with_spire(game, 3), 3, 0);
    height_with_spire(game, 0);
    height_with_spire(game, 0);
    assert_int_equal(log.count, 1);
    assert_contains(log.last, "has no mesh: the hull is degenerate");
    drift_snapshot_destroy(snapshot);
    drift_game_destroy(game);
}

TEST(steady_play_with_solids_and_debug_lines_allocates_nothing)
{
    test_allocator counter;
    test_allocator_start(&counter);
    drift_gpu_desc device = drift_gpu_defaults();
    device.backend = DRIFT_GPU_NULL;
    drift_renderer_desc renderer = drift_renderer_defaults();
    renderer.allocator = &counter.allocator;
    renderer.gpu = drift_gpu_create(&device, NULL);
    drift_game_desc desc = drift_game_defaults();
    desc.allocator = &counter.allocator;
    drift_game *game = make_game(
        "{'mesh': {" SADDLE "}, 'collider': {" SADDLE "}}, {'name': 'bob', 'transform': "
        "{'position': [3, 6, 0]}, 'body': {}, 'mesh': {" CAIRN "}, 'collider': {" CAIRN "}}, "
        "{'joint': {'type': 'cone-twist', 'a': 'bob', 'anchor': [0, 6, 0]}}",
        &desc);
    drift_game_frame frame = {drift_renderer_create(&renderer, NULL), 64, 36, true, .blend = 1};
    frame.view = drift_game_view(game, &frame, (drift_camera_turn){0});
    assert_true(drift_game_draw(game, &frame, NULL));
    const uint64_t plain_draws = drift_render_get_stats(frame.renderer).draws;
    renderer.settings.debug_lines = DRIFT_DEBUG_LINES_ALL;
    assert_true(drift_renderer_set_settings(frame.renderer, &renderer.settings, NULL));
    long before = 0;
    for (uint32_t tick = 0; tick < 120; ++tick) {
        before = tick < 5 ? counter.allocations : before;
        assert_true(drift_game_draw(game, &frame, NULL));
        assert_true(tick > 0 || drift_render_get_stats(frame.renderer).draws != plain_draws);
        drift_game_step(game, NULL);
    }
    assert_int_equal(counter.allocations, before);
    assert_int_equal(drift_render_get_stats(frame.renderer).pipelines_created_in_play, 0);
    drift_game_destroy(game);
    drift_renderer_destroy(frame.renderer);
    drift_gpu_destroy(renderer.gpu);
    assert_int_equal(counter.live, 0);
}

TEST(a_hull_that_takes_the_id_of_a_collected_one_is_drawn_as_itself)
{
    drift_game *game = game_with(WEDGE, "1, 1, 1", NULL);
    drift_entities *entities = drift_game_entities(game);
    drift_entity_remove(entities, named(game, "thing"), &drift_collider_component_schema);
    drift_mesh_component mesh;
    drift_entity_get(entities, named(game, "thing"), &drift_mesh_component_schema, &mesh);
    const uint32_t first_id = mesh.hull.id;
    bool reused = false;
    for (int i = 0; i < 3000; ++i) {
        const float top = 1 + (float)i / 1000;
        const drift_vec3 points[] = {{-1, 0, -1}, {1, 0, -1}, {0, 0, 2}, {0, top, 0}};
        mesh.hull = drift_list_make(entities, points, DRIFT_COUNT(points), sizeof(*points));
        drift_entity_set(entities, named(game, "thing"), &drift_mesh_component_schema, &mesh, NULL);
        reused |= mesh.hull.id == first_id;
        assert_near(drawn_height(game, 0, 0.001), top, 0.01);
        drift_game_step(game, NULL);
    }
    assert_true(reused);
    drift_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(between_the_vertices_of_a_saddle_the_mesh_a_ray_and_a_body_agree),
        cmocka_unit_test(hulls_and_compounds_are_drawn_where_rays_meet_them),
        cmocka_unit_test(a_bad_mesh_in_a_file_is_refused_by_name),
        cmocka_unit_test(
            a_hull_made_in_c_is_not_mistaken_after_a_rewind_and_a_flat_one_is_reported_once),
        cmocka_unit_test(steady_play_with_solids_and_debug_lines_allocates_nothing),
        cmocka_unit_test(a_hull_that_takes_the_id_of_a_collected_one_is_drawn_as_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

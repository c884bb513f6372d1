// Geometry that scenes and scripts give, simplifying, and lists, by what they send to the GPU.
#include "game/drawing/drawing.h"
#include "game/studio.h"

#define EYE "{'transform': {'position': [0, 0, 500]}, 'camera': {}}"
#define NO_SUN "{'environment': {'type': 'none'}}"
#define TRIANGLE "'geometry': {'positions': [[0, 0, 0], [1, 0, 0], [0, 1, 0]]}"

static drift_render_stats stats_of(const studio *s)
{
    return drift_render_get_stats(s->frame.renderer);
}

// Each is drawn for occlusion, for depth and for light. `empty` is a frame's count with none.
static uint64_t triangles_of(const studio *s, uint64_t empty)
{
    return (stats_of(s).triangles - empty) / 3;
}

static uint64_t draw_empty(studio *s, const char *name)
{
    drift_entities *entities = drift_game_entities(s->game);
    drift_entity_set_parked(entities, drift_entity_find(entities, name), true);
    draw(s);
    draw(s);
    drift_entity_set_parked(entities, drift_entity_find(entities, name), false);
    return stats_of(s).triangles;
}

// A level sheet of twice `side` squared triangles.
static void give_sheet(studio *s, const char *name, uint32_t side, bool paced)
{
    drift_entities *entities = drift_game_entities(s->game);
    float *heights = drift_allocate(NULL, (size_t)(side + 1) * (side + 1), sizeof(*heights));
    drift_geometry sheet =
        drift_geometry_heightfield(NULL, heights, side + 1, side + 1, (drift_vec2){1, 1}, NULL);
    const drift_geometry_component given = {
        .positions =
            drift_list_make(entities, sheet.positions, sheet.vertex_count, sizeof(drift_vec3)),
        .indices = drift_list_make(entities, sheet.indices, sheet.index_count, sizeof(uint32_t)),
        .shadows = true,
        .paced = paced};
    assert_true(drift_entity_set(entities, drift_entity_find(entities, name),
                                 &drift_geometry_component_schema, &given, NULL));
    drift_geometry_release(&sheet);
    drift_free(NULL, heights);
}

TEST(a_script_rewrites_a_geometry_in_every_tick_and_the_picture_allocates_nothing)
{
    studio s;
    open_studio(&s, LIST(EYE, "{'name': 'it', 'geometry': {'smooth': true}}"),
                "import { ticks } from \"drift/game\"\n"
                "system Grow { update { for e in query<geometry>() {\n"
                "e.geometry.positions = [vec3(0, 0, 0), vec3(f32.nearest(game.ticks()), 0, 0), "
                "vec3(0, 1, 1)] } } }");
    for (int i = 0; i < 5; ++i) {
        play(&s);
    }
    drift_game_step(s.game, NULL);
    const long allocations = s.counter.allocations;
    const uint64_t resources = drift_gpu_get_stats(s.gpu).resources_created;
    draw(&s);
    assert_int_equal(s.counter.allocations, allocations);
    assert_int_equal(drift_gpu_get_stats(s.gpu).resources_created, resources);
    assert_near(drift_game_bounds(s.game).max.x, 5, 0);
    const drift_game_drawer *drawer = drift_game_module_data(s.game, &drift_drawing_module);
    assert_vec3_near(drawer->sculptures.all.items->geometry.normals[1],
                     drift_vec3_make(0, -sqrtf(0.5f), sqrtf(0.5f)), 1e-6);
    drift_entity_destroy(s.game->entities, drift_entity_find(s.game->entities, "it"));
    draw(&s);
    assert_int_equal(drawer->sculptures.all.count, 0);
    close_studio(&s, 0);
}

TEST(a_geometry_that_an_edit_has_spoilt_is_reported_once_and_keeps_its_shape)
{
    studio s;
    open_studio(&s, LIST(EYE, NO_SUN, "{'name': 'it', " TRIANGLE "}"),
                "import { ticks } from \"drift/game\"\n"
                "system Spoil { update { for e in query<geometry>() {\n"
                "e.geometry.indices = [0, 1, 3 + u32.clamp(game.ticks())] } } }");
    const uint64_t empty = draw_empty(&s, "it");
    draw(&s);
    play(&s);
    play(&s);
    assert_int_equal(triangles_of(&s, empty), 1);
    assert_contains(s.log.last, "\"it\" shows its last sound geometry");
    close_studio(&s, 1);
}

TEST(a_paced_geometry_shows_its_old_shape_until_the_new_is_whole_or_there_is_a_cut)
{
    studio s;
    open_studio(&s, LIST(EYE, NO_SUN, "{'name': 'it', " TRIANGLE "}"), "");
    const uint64_t empty = draw_empty(&s, "it");
    draw(&s);
    give_sheet(&s, "it", 100, true);
    int pictures = 0;
    for (; pictures == 0 || triangles_of(&s, empty) == 1; ++pictures) {
        assert_true(pictures < 10);
        draw(&s);
    }
    assert_true(pictures > 1);
    assert_int_equal(triangles_of(&s, empty), 20000);
    give_sheet(&s, "it", 80, true);
    draw(&s);
    give_sheet(&s, "it", 50, true);
    drift_game_cut(s.game);
    draw(&s);
    assert_int_equal(triangles_of(&s, empty), 5000);
    give_sheet(&s, "it", 60, true);
    draw(&s);
    close_studio(&s, 0);
}

static drift_model *sheet_model(void)
{
    const float heights[81] = {0};
    drift_geometry sheet =
        drift_geometry_heightfield(NULL, heights, 9, 9, (drift_vec2){1, 1}, NULL);
    drift_model *model = drift_model_create(NULL);
    const drift_affine unmoved = drift_affine_identity();
    drift_model_add_node(model, drift_model_add_mesh(model, &sheet, DRIFT_NONE), &unmoved);
    return model;
}

// A level sheet keeps its border of 32 corners, which is 30 triangles, or 32 round one more.
TEST(a_geometry_a_heightfield_and_a_model_are_simplified)
{
    studio s;
    open_studio(&s, LIST(EYE, NO_SUN, "{'name': 'it', 'mesh': {'box': [1, 1, 1]}}"), "");
    drift_entities *entities = s.game->entities;
    const drift_entity it = drift_entity_find(entities, "it");
    const uint64_t empty = draw_empty(&s, "it");
    assert_true(drift_game_add_model(s.game, "sheet", sheet_model(), NULL));
    const float heights[81] = {0};
    drift_mesh_component mesh = drift_mesh_component_defaults();
    for (int kind = 0; kind < 3; ++kind) {
        mesh.form = kind == 0 ? DRIFT_FORM_HEIGHTFIELD : DRIFT_FORM_MODEL;
        mesh.heightfield =
            (drift_heightfield){drift_list_make(entities, heights, 81, sizeof(float)), 9, {1, 1}};
        mesh.model = drift_text_make(entities, "sheet");
        assert_true(drift_entity_set(entities, it, &drift_mesh_component_schema, &mesh, NULL));
        if (kind == 2) {
            give_sheet(&s, "it", 8, false);
        }
        drift_entity_remove(entities, it, &drift_simplifying_schema);
        draw(&s);
        assert_int_equal(triangles_of(&s, empty), 128);
        assert_true(drift_entity_set(entities, it, &drift_simplifying_schema, NULL, NULL));
        draw(&s);
        assert_in_range(triangles_of(&s, empty), 30, 32);
    }
    close_studio(&s, 0);
}

TEST(a_decal_is_cut_from_a_model_as_that_is_simplified)
{
    studio s;
    open_studio(
        &s,
        LIST(EYE, NO_SUN, "{'name': 'it'}", "{'name': 'mark', 'baked_decal': {'size': [2, 2, 2]}}"),
        "");
    drift_entities *entities = s.game->entities;
    const drift_entity it = drift_entity_find(entities, "it");
    assert_true(drift_game_add_model(s.game, "sheet", sheet_model(), NULL));
    drift_mesh_component mesh = drift_mesh_component_defaults();
    mesh.form = DRIFT_FORM_MODEL;
    mesh.model = drift_text_make(entities, "sheet");
    assert_true(drift_entity_set(entities, it, &drift_mesh_component_schema, &mesh, NULL));
    const uint64_t empty = draw_empty(&s, "it");
    draw(&s);
    assert_int_equal(stats_of(&s).triangles - empty, 6 * 128);
    assert_true(drift_entity_set(entities, it, &drift_simplifying_schema, NULL, NULL));
    draw(&s);
    assert_in_range(stats_of(&s).triangles - empty, 6 * 30, 6 * 32);
    close_studio(&s, 0);
}

#define MEMBER(name, more)                                                                         \
    "{'name': '" name "', 'parent': 'list', 'mesh': {'box': [1, 1, 1]}" more "}"

TEST(a_list_is_one_batch_that_follows_its_members_its_edition_and_a_rewind)
{
    studio s;
    open_studio(&s,
                LIST(EYE, NO_SUN, "{'name': 'list', 'draw_list': {}}", MEMBER("a", ""),
                     MEMBER("b", ""), "{'parent': 'b', 'mesh': {'box': [1, 1, 1]}}",
                     MEMBER("apart", ", 'overlay': {}")),
                "");
    drift_entities *entities = s.game->entities;
    const drift_entity list = drift_entity_find(entities, "list");
    const drift_entity a = drift_entity_find(entities, "a");
    const uint64_t empty = draw_empty(&s, "list");
    draw(&s);
    assert_true(stats_of(&s).objects == 2 && triangles_of(&s, empty) == 4 * 12);
    drift_snapshot *before = drift_snapshot_create(NULL);
    drift_state_save(s.game->state, before);

    drift_transform moved = drift_transform_defaults();
    moved.position.x = 1;
    drift_entity_set(entities, list, &drift_transform_schema, &moved, NULL);
    const long allocations = s.counter.allocations;
    draw(&s);
    assert_int_equal(s.counter.allocations, allocations);

    drift_entity_destroy(entities, drift_entity_find(entities, "b"));
    draw(&s);
    assert_int_equal(triangles_of(&s, empty), 2 * 12);
    drift_entity_remove(entities, a, &drift_mesh_component_schema);
    drift_entity_set(entities, list, &drift_draw_list_component_schema,
                     &(drift_draw_list_component){1}, NULL);
    draw(&s);
    assert_int_equal(triangles_of(&s, empty), 12);

    assert_true(drift_state_restore(s.game->state, before, NULL));
    draw(&s);
    assert_true(stats_of(&s).objects == 2 && triangles_of(&s, empty) == 4 * 12);
    drift_entity_remove(entities, list, &drift_draw_list_component_schema);
    draw(&s);
    assert_true(stats_of(&s).objects == 4 && triangles_of(&s, empty) == 4 * 12);
    drift_snapshot_destroy(before);
    close_studio(&s, 0);
}

TEST(a_scenes_traits_start_as_a_programs_do)
{
    const drift_vertex_traits wanted = drift_vertex_traits_defaults();
    drift_vertex_traits traits;
    drift_schema_defaults(&drift_vertex_traits_schema, &traits);
    assert_memory_equal(&traits, &wanted, sizeof(traits));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_script_rewrites_a_geometry_in_every_tick_and_the_picture_allocates_nothing),
        cmocka_unit_test(a_geometry_that_an_edit_has_spoilt_is_reported_once_and_keeps_its_shape),
        cmocka_unit_test(
            a_paced_geometry_shows_its_old_shape_until_the_new_is_whole_or_there_is_a_cut),
        cmocka_unit_test(a_geometry_a_heightfield_and_a_model_are_simplified),
        cmocka_unit_test(a_list_is_one_batch_that_follows_its_members_its_edition_and_a_rewind),
        cmocka_unit_test(a_decal_is_cut_from_a_model_as_that_is_simplified),
        cmocka_unit_test(a_scenes_traits_start_as_a_programs_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Other people's files, against their twins in other formats.
#include "bake/importing.h"
#include "bake/posing.h"
#include "content/geometry/vertices.h"
#include "content/model/store.h"

#include <stdio.h>

static void need_zlib(void)
{
    if (!DRIFT_WITH_ZLIB) {
        print_message("skipped: this build lacks zlib\n");
        skip();
    }
}

static drift_model *load(const char *name)
{
    const drift_import_options options = {.model = {.skip_images = true}};
    drift_model *model = drift_import_model(test_data_path(name).text, &options, NULL);
    assert_non_null(model);
    return model;
}

// Its first part, as its nodes now pose it. Destroys the model.
static drift_geometry posed_shape(drift_model *model, float scale)
{
    const drift_model_node *node = &model->nodes[model->parts[0].node];
    drift_geometry own = drift_model_at_rest(drift_model_store_of(model), node,
                                             &model->primitives[model->parts[0].primitive]);
    const drift_affine size =
        drift_affine_make((drift_dvec3){0}, drift_quat_identity(), drift_vec3_splat(scale));
    const drift_affine place = drift_affine_multiply(&size, &model->parts[0].transform);
    drift_geometry shape = {0};
    drift_geometry_append(&shape, &own, &place, (drift_vec4){1, 1, 1, 1});
    // Quantised UVs rely on their map's transform.
    const uint32_t material = model->parts[0].material;
    for (uint32_t i = 0; shape.uvs[0] && material != DRIFT_NONE && i < shape.vertex_count; ++i) {
        const drift_mapping *mapping = &model->materials[material].maps[DRIFT_MAP_COLOR].mapping;
        shape.uvs[0][i].x = shape.uvs[0][i].x * mapping->scale.x + mapping->offset.x;
        shape.uvs[0][i].y = shape.uvs[0][i].y * mapping->scale.y + mapping->offset.y;
    }
    drift_geometry_release(&own);
    drift_model_destroy(model);
    return shape;
}

static bool has_twin(const drift_geometry *a, uint32_t vertex, const drift_geometry *b,
                     float distance, float least_cosine)
{
    const drift_vec2 uv = a->uvs[0] ? a->uvs[0][vertex] : (drift_vec2){0};
    for (uint32_t i = 0; i < b->vertex_count; ++i) {
        const drift_vec2 other = b->uvs[0] ? b->uvs[0][i] : (drift_vec2){0};
        if (drift_vec3_length(drift_vec3_subtract(a->positions[vertex], b->positions[i])) <=
                distance &&
            drift_vec3_dot(a->normals[vertex], b->normals[i]) >= least_cosine &&
            fabsf(uv.x - other.x) + fabsf(uv.y - other.y) < 2e-3f) {
            return true;
        }
    }
    return false;
}

// The vertices of either that have none in the other with their place, normal and UV. It releases
// both.
static uint32_t count_unlike(drift_geometry a, drift_geometry b, float distance, float least_cosine)
{
    assert_int_equal(a.index_count, b.index_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < a.vertex_count; ++i) {
        count += !has_twin(&a, i, &b, distance, least_cosine);
    }
    for (uint32_t i = 0; i < b.vertex_count; ++i) {
        count += !has_twin(&b, i, &a, distance, least_cosine);
    }
    drift_geometry_release(&a);
    drift_geometry_release(&b);
    return count;
}

static drift_geometry shape_at(const char *name, double seconds)
{
    drift_model *model = load(name);
    if (model->animation_count > 0) {
        pose_at(model, 0, seconds);
    }
    return posed_shape(model, 1);
}

TEST(the_barrel_is_the_same_in_three_formats)
{
    need_zlib();
    static const char original[] = "gltf/KayKitDungeon/barrel_large.glb";
    static const char *const copies[] = {"models/fbx/barrel_large.fbx",
                                         "models/obj/barrel/barrel_large.obj"};
    for (uint32_t i = 0; i < DRIFT_COUNT(copies); ++i) {
        assert_int_equal(count_unlike(shape_at(copies[i], 0), shape_at(original, 0), 1e-5f, 0.999f),
                         0);
        drift_model *got = drift_import_model(test_data_path(copies[i]).text, NULL, NULL);
        drift_model *want = drift_import_model(test_data_path(original).text, NULL, NULL);
        assert_near(got->materials[0].surface.roughness, want->materials[0].surface.roughness,
                    1e-5);
        assert_memory_equal(texels_of(got, 0, DRIFT_MAP_COLOR), texels_of(want, 0, DRIFT_MAP_COLOR),
                            drift_image_size(want->images));
        drift_model_destroy(got);
        drift_model_destroy(want);
    }
}

TEST(suzanne_matches_her_obj)
{
    need_zlib();
    assert_int_equal(count_unlike(shape_at("models/fbx/blender_282_suzanne_7400_binary.fbx", 0),
                                  shape_at("models/fbx/blender_282_suzanne.obj", 0), 1e-5f, 0.999f),
                     0);
}

static uint32_t count_unlike_character(int frame, float least_cosine)
{
    return count_unlike(shape_at("models/fbx/maya_kenney_character_7700_binary.fbx", frame / 24.0),
                        posed_shape(load("models/fbx/maya_kenney_character_4.obj"), 0.01f), 1e-4f,
                        least_cosine);
}

TEST(the_character_matches_its_obj_at_frame_4_and_not_at_frame_5)
{
    need_zlib();
    assert_int_equal(count_unlike_character(4, -2), 0);
    assert_true(count_unlike_character(5, -2) > 1000);
    // Maya makes the OBJ's 1,029 normals again from the posed faces, so skinned ones are only near.
    assert_true(count_unlike_character(4, 0.9f) < 2 * 1029 / 20);
}

// The fox is 150 long, and has no normals but those of its quantised faces.
TEST(compressed_models_move_as_their_originals)
{
    assert_int_equal(count_unlike(shape_at("gltf/Fox-Meshopt/Fox.glb", 0.5),
                                  shape_at("gltf/Fox/Fox.glb", 0.5), 0.2f, 0.99f),
                     0);
    if (!DRIFT_WITH_DRACO) {
        print_message("skipped: this build lacks Draco\n");
        skip();
    }
    assert_int_equal(count_unlike(shape_at("gltf/RiggedFigure-Draco/RiggedFigure.gltf", 0.5),
                                  shape_at("gltf/RiggedFigure/RiggedFigure.glb", 0.5), 2e-3f,
                                  0.99f),
                     0);
}

TEST(models_that_need_a_decoder_have_their_listed_counts)
{
    FILE *table = fopen(test_data_path("expected.tsv").text, "r");
    assert_non_null(table);
    char name[256];
    char counts[128];
    int rows = 0;
    while (fscanf(table, " %255[^\t]\t%127[^\r\n]", name, counts) == 2) {
        if ((DRIFT_WITH_DRACO && strstr(name, "Draco")) || strstr(name, "KTX2")) {
            drift_model *model = load(name);
            char got[128];
            snprintf(got, sizeof(got), "%u\t%u\t%u\t%u\t%llu", model->mesh_count,
                     model->material_count, model->animation_count, model->skin_count,
                     (unsigned long long)model->triangle_count);
            assert_string_equal(got, counts);
            drift_model_destroy(model);
            ++rows;
        }
    }
    assert_true(rows > 0);
    fclose(table);
}

TEST(the_other_files_load_with_no_warning_and_all_their_faces)
{
    need_zlib();
    static const struct {
        const char *name;
        uint32_t triangles, animations;
    } files[] = {
        {"models/fbx/blender_293_embedded_textures_7400_binary.fbx", 12, 0},
        {"models/fbx/max2009_cube_anim_6100_ascii.fbx", 12, 1},
        {"models/fbx/max_physical_material_properties_7500_binary.fbx", 12, 0},
        {"models/fbx/maya_blend_shape_cube_7700_binary.fbx", 12, 1},
        {"models/fbx/maya_game_sausage_7500_ascii_combined.fbx", 44, 3},
        {"models/obj/spider/spider.obj", 1368, 0},
        {"models/obj/concave_polygon.obj", 64, 0},
        {"models/obj/cube_usemtl.obj", 12, 0},
        {"models/obj/cube_with_vertexcolors.obj", 12, 0},
        {"models/stl/Spider_binary.stl", 1368, 0},
        {"models/stl/sphereWithHole.stl", 285, 0},
        {"models/stl/triangle_with_two_solids.stl", 2, 0},
        {"models/ply/cube_binary.ply", 12, 0},
        {"models/ply/cube_uv.ply", 12, 0},
        {"models/ply/float-color.ply", 1, 0},
        {"models/ply/points.ply", 0, 0},
        {"models/3mf/box.3mf", 12, 0},
        {"models/3mf/multiple_cylinders.3mf", 528, 0},
        {"models/3mf/pyramid_vertexcolor.3mf", 4, 0},
        {"models/3mf/torus.3mf", 2200, 0},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(files); ++i) {
        const test_path path = test_data_path(files[i].name);
        test_logger log;
        test_logger_start(&log);
        test_allocator counter;
        test_allocator_start(&counter);
        const drift_import_options options = {
            .model = {.allocator = &counter.allocator, .logger = &log.logger}};
        drift_model *model = drift_import_model(path.text, &options, NULL);
        assert_non_null(model);
        assert_string_equal(log.last, "");
        assert_int_equal(model->triangle_count, files[i].triangles);
        assert_int_equal(model->animation_count, files[i].animations);
        drift_model_destroy(model);
        assert_int_equal(counter.live, 0);
    }
}

// 3ds Max saved the pose of frame 45 beside the curves, in inches.
TEST(an_old_take_passes_through_the_pose_that_was_saved)
{
    drift_model *model = load("models/fbx/max2009_cube_anim_6100_ascii.fbx");
    const drift_model_node *box = node_named(model, "Box01");
    const drift_affine saved = box->world;
    pose_at(model, 0, 1);
    assert_near(box->world.origin.x, -70 * 0.0254, 1e-5);
    pose_at(model, 0, 1.5);
    assert_vec3_near(box->world.basis.x, saved.basis.x, 1e-4);
    drift_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_barrel_is_the_same_in_three_formats),
        cmocka_unit_test(suzanne_matches_her_obj),
        cmocka_unit_test(the_character_matches_its_obj_at_frame_4_and_not_at_frame_5),
        cmocka_unit_test(compressed_models_move_as_their_originals),
        cmocka_unit_test(models_that_need_a_decoder_have_their_listed_counts),
        cmocka_unit_test(the_other_files_load_with_no_warning_and_all_their_faces),
        cmocka_unit_test(an_old_take_passes_through_the_pose_that_was_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// USD. The crates among the seeds were made from the text beside them, by OpenUSD's own tools.
#include "bake/importing.h"
#include "bake/likeness.h"
#include "bake/posing.h"

#include <stdio.h>

#define USD_SEEDS DRIFT_SOURCE_FOLDER "/tests/seeds/usd"

static drift_model *load(const char *path)
{
    test_logger log;
    test_logger_start(&log);
    const drift_import_options options = {{.logger = &log.logger}, DRIFT_BLENDER_NEVER};
    drift_error error = {0};
    drift_model *model = drift_import_model(path, &options, &error);
    assert_string_equal(error.message, "");
    return model;
}

static drift_bounds bounds_at(drift_model *model, double seconds)
{
    pose_at(model, 0, seconds);
    drift_geometry shape = whole_shape(model);
    const drift_bounds bounds = drift_geometry_bounds(&shape);
    drift_geometry_release(&shape);
    return bounds;
}

static void expect_props(const char *path)
{
    drift_model *model = load(path);
    expect_bounds(model, VEC3(0, -0.25f, -1), VEC3(5, 1.5f, 0.25f));
    assert_near(volume_of(model), (4 + 4 + 1) / 8.0, 1e-5);
    const drift_model_primitive *sides = model->primitives;
    const drift_model_primitive *base = sides + 1;
    assert_vec3_near(model->materials[sides->material].surface.color, VEC3(0, 1, 0), 0);
    assert_vec3_near(model->materials[base->material].surface.color, VEC3(1, 0, 0), 0);
    assert_near(model->materials[base->material].surface.roughness, 0.25, 0);
    assert_near(base->geometry.uvs[0]->x, 0.25, 0);
    assert_near(base->geometry.uvs[0]->y, 1, 0);
    // The two tiles share a mesh. One makes a whole turn about its middle, and carries the box.
    assert_int_equal(model->mesh_count, 3);
    pose_at(model, 0, 0.5);
    assert_vec3_near(drift_vec3_from(node_named(model, "Box")->world.origin), VEC3(5, 0, -1), 1e-5);
    drift_model_destroy(model);
}

TEST(references_variants_subsets_and_transforms_read_alike_from_text_and_crate)
{
    expect_props(USD_SEEDS "/props.usda");
    expect_props(USD_SEEDS "/props.usdc");
}

TEST(a_skeleton_carries_its_skin_and_drives_its_blend_shapes)
{
    static const char *const paths[] = {USD_SEEDS "/rig.usda", USD_SEEDS "/rig.usdz"};
    for (uint32_t i = 0; i < DRIFT_COUNT(paths); ++i) {
        drift_model *model = load(paths[i]);
        assert_vec3_near(bounds_at(model, 1).min, VEC3(-3, 0, 0), 1e-5);
        assert_vec3_near(bounds_at(model, 0).max, VEC3(1, 1, 0), 1e-5);
        drift_model_destroy(model);
    }
}

TEST(a_layer_is_in_centimetres_unless_it_says_and_may_be_left_handed)
{
    drift_model *model =
        import_text("a.USD", "\xEF\xBB\xBF#usda 1.0\r\ndef Mesh 'M' { # note\r\n"
                             "int[] faceVertexCounts = [3] int[] faceVertexIndices = [0, 2, 1]\r\n"
                             "point3f[] points = [(100, 0, 0), (0, 1e2, 0), (0, 0, 100.)]\r\n"
                             "token subdivisionScheme = 'none' token orientation = 'leftHanded' }");
    assert_near(volume_of(model), 1 / 6.0, 1e-6);
    drift_model_destroy(model);
}

TEST(a_texture_gives_the_channel_that_is_asked_for)
{
    const test_file png = test_png_pixel(10, 20, 30);
    save_file("maps/Parts.png", &png);
    drift_model *model = import_text(
        "a.usda",
        "#usda 1.0\ndef Cube 'C' { rel material:binding = </M> }\n"
        "def Material 'M' { token outputs:surface.connect = <S.outputs:surface>\n"
        "def Shader 'S' { token info:id = 'UsdPreviewSurface'\n"
        "float inputs:roughness.connect = <../T.outputs:r> }\n"
        "def Shader 'T' { token info:id = 'UsdUVTexture' token inputs:wrapS = 'mirror'\n"
        "asset inputs:file = @.\\maps\\parts.png@ float4 inputs:scale = (0.5, 1, 1, 1) } }");
    assert_int_equal(texels_of(model, 0, DRIFT_MAP_METALLIC_ROUGHNESS)[1], 10);
    assert_near(model->materials->surface.roughness, 0.5, 0);
    assert_int_equal(model->materials->maps[DRIFT_MAP_METALLIC_ROUGHNESS].mapping.wrap_u,
                     DRIFT_WRAP_MIRROR);
    drift_model_destroy(model);
}

TEST(what_cannot_be_composed_is_refused_by_name)
{
    static const char *const cases[][2] = {
        {"(subLayers = [@under.usd@])", "the sublayer \"under.usd\""},
        {"def 'A' (payload = @far.usd@</B>) {}", "\"A\" refers to the layer \"far.usd\""},
        {"def 'A' (references = </B> (offset = 5)) {} def 'B' {}", "shifts time"},
        {"def PointInstancer 'Trees' {}", "\"Trees\" is a PointInstancer"},
        {"def 'A' (references = </Gone>) {}", "\"Gone\", which is not in the file"},
        {"def 'A' (references = </A>) {}", "form a loop"},
        {"def Mesh 'A' { int[] faceVertexCounts = [3] }", "too few indices"},
        {"def Mesh 'A' {\nint[] faceVertexCounts = [3", "a.usda:3: expected a value"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        char text[256];
        const int size = snprintf(text, sizeof(text), "#usda 1.0\n%s", cases[i][0]);
        import_refusal("a.usda", text, (size_t)size, cases[i][1]);
    }
    drift_arena arena = {0};
    drift_bytes crate;
    assert_true(drift_file_read(&arena, USD_SEEDS "/props.usdc", &crate, NULL));
    for (size_t size = 8; size < crate.size - 32; size += 97) {
        import_refusal("a.usdc", crate.data, size, "truncated");
    }
    drift_arena_release(&arena);
}

TEST(public_files_match_their_gltf_twins)
{
    static const char *const twins[][2] = {
        {"models/usd/TextureCoordinateTest.usda",
         "gltf/TextureCoordinateTest/TextureCoordinateTest.glb"},
        {"models/usd/RiggedFigure.usdz", "gltf/RiggedFigure/RiggedFigure.glb"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(twins); ++i) {
        drift_model *got = load(test_data_path(twins[i][0]).text);
        drift_model *want = load(test_data_path(twins[i][1]).text);
        if (want->skin_count > 0) {
            pose_at(got, 0, 0.5);
            pose_at(want, 0, 0.5);
        }
        assert_int_equal(count_differences(whole_shape(got), whole_shape(want), 1e-4f), 0);
        drift_model_destroy(got);
        drift_model_destroy(want);
    }
}

// The twin has a clip for each of its cubes, and rests elsewhere.
TEST(time_samples_move_as_their_twins_linear_clips_do)
{
    drift_model *got = load(test_data_path("models/usd/InterpolationTest.usdz").text);
    drift_model *want = load(test_data_path("gltf/InterpolationTest/InterpolationTest.glb").text);
    assert_int_equal(got->triangle_count, want->triangle_count);
    uint32_t compared = 0;
    for (uint32_t i = 0; i < want->animation_count; ++i) {
        if (!strstr(want->animations[i].name, "Linear")) {
            continue;
        }
        pose_at(got, 0, 0.25);
        pose_at(want, i, 0.25);
        const drift_model_node *moved = &want->nodes[want->animations[i].tracks->node];
        const char *dot = strchr(moved->name, '.');
        char name[32];
        snprintf(name, sizeof(name), "Cube_%s", dot + 1);
        const drift_vec3 corner = {1, 1, 1};
        assert_vec3_near(drift_vec3_from(drift_affine_apply(&node_named(got, name)->world, corner)),
                         drift_vec3_from(drift_affine_apply(&moved->world, corner)), 1e-3);
        ++compared;
    }
    assert_int_equal(compared, 3);
    drift_model_destroy(got);
    drift_model_destroy(want);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(references_variants_subsets_and_transforms_read_alike_from_text_and_crate),
        cmocka_unit_test(a_skeleton_carries_its_skin_and_drives_its_blend_shapes),
        cmocka_unit_test(a_layer_is_in_centimetres_unless_it_says_and_may_be_left_handed),
        cmocka_unit_test(a_texture_gives_the_channel_that_is_asked_for),
        cmocka_unit_test(what_cannot_be_composed_is_refused_by_name),
        cmocka_unit_test(public_files_match_their_gltf_twins),
        cmocka_unit_test(time_samples_move_as_their_twins_linear_clips_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

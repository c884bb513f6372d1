// The files of settings beside a model, and what they do to it.
#include "files.h"

#include "base/file.h"
#include "drift/drft.h"
#include "drift/import.h"

// A box of 100 by 200 by 400 about (50, 0, 300), on a root that a clip moves; in "Steel".
static drift_model *make_crate(void)
{
    static const float times[] = {0, 1};
    static const float keys[] = {0, 0, 7, 50, 0, 300, 0, 0, 7, 0, 0, 7, 50, 0, 400, 0, 0, 7};
    drift_model *model = drift_model_create(NULL);
    drift_model_material steel = drift_model_material_defaults();
    steel.name = "Steel";
    drift_geometry box = drift_geometry_box(NULL, (drift_vec3){100, 200, 400});
    drift_free(NULL, box.tangents);
    box.tangents = NULL;
    drift_joint_pose rest = drift_joint_pose_defaults();
    rest.position = (drift_vec3){50, 0, 300};
    const uint32_t mesh =
        drift_model_add_mesh(model, &box, drift_model_add_material(model, &steel));
    const drift_model_track track = {drift_model_add_joint(model, "crate", DRIFT_NONE, &rest, mesh),
                                     DRIFT_CHANNEL_POSITION,
                                     DRIFT_INTERPOLATE_CUBIC,
                                     2,
                                     times,
                                     keys};
    drift_model_add_animation(model, &(drift_model_animation){"rise", &track, 1});
    return model;
}

// `own` and `folders` are the two files' texts. Under that name, it is not taken for a baked one.
static drift_model *load(const char *name, const char *own, const char *folders, drift_error *error)
{
    drift_model *made = make_crate();
    const test_path path = test_scratch_file(name, "");
    assert_true(drift_drft_save(made, path.text, NULL, NULL));
    drift_model_destroy(made);
    char settings[sizeof(path.text)];
    strcpy(stpcpy(settings, name), DRIFT_ASSET_SETTINGS);
    test_scratch_file(settings, own);
    test_scratch_file(DRIFT_FOLDER_SETTINGS, folders);
    return drift_model_load(path.text, NULL, error);
}

#define AT(x, y, z) drift_vec3_make(x, y, z)

TEST(z_up_centimetres_come_to_stand_on_the_floor_with_their_clips)
{
    drift_model *model = load("crate.glb", "\xEF\xBB\xBF// mine\r\n{\"pivot\": \"floor\",}",
                              "{\"up\": \"z\", \"scale\": 0.01}", NULL);
    assert_vec3_near(model->bounds.min, AT(-0.5f, 0, -1), 1e-6);
    assert_vec3_near(model->bounds.max, AT(0.5f, 4, 1), 1e-6);
    const drift_vec3 *keys = (const drift_vec3 *)model->animations[0].tracks[0].values;
    assert_vec3_near(keys[4], AT(0, 3, 0), 1e-6);
    assert_vec3_near(keys[5], AT(0, 0.07f, 0), 1e-6);
    const drift_joint_pose rest = model->nodes[0].rest;
    assert_vec3_near(
        drift_vec3_add(
            rest.position,
            drift_quat_rotate(rest.rotation, drift_vec3_multiply(rest.scale, AT(50, 100, 200)))),
        AT(0.5f, 4, -1), 1e-5);
    drift_model_destroy(model);
}

TEST(each_axis_is_brought_up_by_a_turn_and_never_a_mirror)
{
    static const drift_vec3 axes[] = {{0, 1, 0},  {0, 0, 1},  {1, 0, 0},
                                      {0, -1, 0}, {0, 0, -1}, {-1, 0, 0}};
    for (uint32_t up = 0; up < DRIFT_COUNT(axes); ++up) {
        drift_model *model = make_crate();
        drift_import_settings settings = drift_import_settings_defaults();
        settings.up = up;
        assert_true(drift_model_adjust(model, &settings, NULL));
        const drift_mat3 basis = model->parts[0].transform.basis;
        assert_vec3_near(drift_mat3_apply(basis, axes[up]), AT(0, 1, 0), 0);
        assert_near(drift_mat3_determinant(basis), 1, 0);
        assert_vec3_near(drift_quat_rotate(model->nodes[0].rest.rotation, AT(1, 2, 3)),
                         drift_mat3_apply(basis, AT(1, 2, 3)), 1e-6);
        drift_model_destroy(model);
    }
}

TEST(a_size_fits_it_and_a_box_encloses_it_and_a_baked_file_passes_by_its_folder)
{
    drift_model *model =
        load("crate.glb", "{\"size\": 2, \"pivot\": \"center\", \"collider\": \"box\"}",
             "{\"scale\": 5}", NULL);
    assert_vec3_near(model->bounds.max, AT(0.25f, 0.5f, 1), 1e-6);
    assert_int_equal(model->hull_count, 1);
    assert_vec3_near(model->hulls[0].points[0], AT(-0.25f, -0.5f, -1), 1e-6);
    drift_model_destroy(model);
    model = load("crate.glb", "{\"scale\": 2}", "{\"size\": 1}", NULL);
    assert_near(model->bounds.max.y, 200, 0);
    drift_model_destroy(model);
    model = load("crate.drft", "{}", "{\"scale\": 5}", NULL);
    assert_near(model->bounds.max.y, 100, 0);
    drift_model_destroy(model);
}

TEST(materials_are_changed_by_name_and_a_new_normal_map_brings_tangents)
{
    const test_file png = test_png_pixel(128, 128, 255);
    assert_true(
        drift_file_write(test_scratch_file("maps/dents.png", "").text, png.bytes, png.size, NULL));
    drift_model *model = load("crate.glb",
                              "{\"materials\": {\"Steel\": {\"metallic\": 1, \"maps\": "
                              "{\"normal\": \"maps\\\\dents.png\"}}}}",
                              "{\"materials\": {\"*\": {\"roughness\": 0.25}, \"Oak\": {}}}", NULL);
    const drift_model_material *steel = &model->materials[0];
    assert_true(steel->surface.metallic == 1 && steel->surface.roughness == 0.25f);
    assert_int_equal(((uint8_t *)model->images[steel->maps[DRIFT_MAP_NORMAL].image].pixels)[2],
                     255);
    assert_non_null(model->geometries[0]->tangents);
    drift_model_destroy(model);
}

TEST(a_named_material_goes_over_the_star_wherever_that_stands)
{
    drift_model *model =
        load("crate.glb",
             "{\"materials\": {\"Steel\": {\"roughness\": 0.25}, \"*\": {\"roughness\": 1}}}", "{}",
             NULL);
    assert_true(model->materials[0].surface.roughness == 0.25f);
    drift_model_destroy(model);
}

// Or a game that reads no images would have a model that another lacks.
TEST(a_missing_map_is_a_check_and_refuses_the_model_only_if_images_are_required)
{
    drift_model_destroy(load("crate.glb", "{}", "{}", NULL));
    test_scratch_file("crate.glb" DRIFT_ASSET_SETTINGS,
                      "{\"materials\": {\"Steel\": {\"maps\": {\"color\": \"no.png\"}}}}");
    test_logger log;
    test_logger_start(&log);
    drift_model_options options = {.logger = &log.logger};
    drift_model *model = drift_model_load(test_scratch_path("crate.glb").text, &options, NULL);
    const uint8_t magenta[] = {255, 0, 255, 255};
    assert_memory_equal(model->images[model->materials[0].maps[DRIFT_MAP_COLOR].image].pixels,
                        magenta, sizeof(magenta));
    assert_contains(log.last, "crate.glb.import.json:1:");
    drift_model_destroy(model);
    options.require_images = true;
    drift_error error;
    assert_null(drift_model_load(test_scratch_path("crate.glb").text, &options, &error));
    assert_contains(error.message, "no.png");
}

TEST(bad_settings_refuse_the_model_with_their_place)
{
    static const char *const cases[][3] = {
        {"{\"scael\": 1}", "{}", "crate.glb.import.json:1:2: "},
        {"{\"up\": \"w\"}", "{}", "import.up"},
        {"{\"scale\": 0}", "{}", "import.scale"},
        {"{\"materials\": {\"Stele\": {}}}", "{}", "did you mean \"Steel\""},
        {"{\"variants\": [{\"file\": \"a\", \"format\": \"bc9\"}]}", "{}", "there is no format"},
        {"{}", "{\"variants\": []}", "drift.import.json:1:2: variants belong to one asset"},
        {"[]", "{}", "an object"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_error error;
        assert_null(load("crate.glb", cases[i][0], cases[i][1], &error));
        assert_contains(error.message, cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(z_up_centimetres_come_to_stand_on_the_floor_with_their_clips),
        cmocka_unit_test(each_axis_is_brought_up_by_a_turn_and_never_a_mirror),
        cmocka_unit_test(
            a_size_fits_it_and_a_box_encloses_it_and_a_baked_file_passes_by_its_folder),
        cmocka_unit_test(materials_are_changed_by_name_and_a_new_normal_map_brings_tangents),
        cmocka_unit_test(a_named_material_goes_over_the_star_wherever_that_stands),
        cmocka_unit_test(
            a_missing_map_is_a_check_and_refuses_the_model_only_if_images_are_required),
        cmocka_unit_test(bad_settings_refuse_the_model_with_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

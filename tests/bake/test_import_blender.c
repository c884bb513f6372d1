// The route through Blender: with a script that stands in for it, and with the real one.
#include "bake/importing.h"
#include "bake/likeness.h"
#include "bake/posing.h"
#include "base/text.h"
#include "tools/process/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

static const char scenes[] = DRIFT_SOURCE_FOLDER "/tests/bake/blend_scenes.py";
static const char outside[] = "#usda 1.0\ndef \"Chair\" (references = @chair.usd@) {}";

typedef struct outcome {
    drift_model *model;
    drift_error error;
    char heard[4096]; // the log, and the files that were read
} outcome;

static void note_file(void *user, const char *text)
{
    outcome *result = user;
    const size_t used = strlen(result->heard);
    snprintf(result->heard + used, sizeof(result->heard) - used, "%s\n", text);
}

static void note_line(void *user, drift_log_level level, const char *message)
{
    (void)level;
    note_file(user, message);
}

static outcome load_as(const char *name, drift_import_options options)
{
    outcome result = {0};
    const drift_logger logger = {note_line, &result};
    options.model.logger = &logger;
    options.model.reading = note_file;
    options.model.user = &result;
    result.model = drift_import_model(test_scratch_path(name).text, &options, &result.error);
    return result;
}

static outcome load(const char *name, drift_blender_use use)
{
    return load_as(name, (drift_import_options){.blender = use});
}

// Runs with the script as Blender, in which $folder is where it is to write.
static outcome load_with(const char *script, drift_import_options options)
{
    char text[2048];
    snprintf(text, sizeof(text), "#!/bin/sh\nfor folder; do :; done\nhere=$(dirname \"$0\")\n%s\n",
             script);
    const test_path program = test_scratch_file("stand in", text);
    assert_int_equal(chmod(program.text, S_IRWXU), 0);
    test_scratch_file("room $(x).usda", outside);
    drift_arena arena = {0};
    const char *before = getenv("DRIFT_BLENDER");
    before = drift_arena_print(&arena, "%s", before ? before : "");
    setenv("DRIFT_BLENDER", program.text, 1);
    const outcome result = load_as("room $(x).usda", options);
    setenv("DRIFT_BLENDER", before, 1);
    drift_arena_release(&arena);
    return result;
}

static void save_export(void)
{
    const test_file corners = test_triangle();
    const test_file glb = test_glb(TEST_TRIANGLE_MESH "'nodes':[{'mesh':0}]", &corners);
    save_file("made.glb", &glb);
}

TEST(what_blender_exports_is_read_and_the_route_is_told)
{
    save_export();
    struct rlimit before;
    getrlimit(RLIMIT_DATA, &before);
    setrlimit(RLIMIT_DATA, &(struct rlimit){(rlim_t)1 << 50, before.rlim_max});
    const outcome result = load_with(
        "cp \"$here/made.glb\" \"$folder/model.glb\"\n"
        "test $(ulimit -S -d) = $(ulimit -H -d) || exit 1\n"
        "printf 'version 9.9\\nunit 2\\nreads chair.usd\\nnotes %s\\n' \"$*\" > \"$folder/report\"",
        (drift_import_options){0});
    setrlimit(RLIMIT_DATA, &before);
    assert_non_null(result.model);
    expect_bounds(result.model, VEC3(0, 0, 0), VEC3(2, 2, 0));
    assert_contains(result.heard, test_scratch_path("chair.usd").text);
    assert_contains(result.heard,
                    "room $(x).usda: read through Blender 9.9, since the prim \"Chair\"");
    assert_contains(result.heard, "--factory-startup --disable-autoexec");
    const char *last = strstr(result.heard, "room $(x).usda /");
    assert_non_null(last);
    char folder[1024];
    assert_int_equal(sscanf(strchr(last, '/'), "%1023[^\n]", folder), 1);
    assert_contains(folder, "drift-blender-");
    assert_false(drift_folder_exists(folder));
    drift_model_destroy(result.model);
}

TEST(images_that_blender_cannot_find_are_sought_as_any_others)
{
    static const char script[] =
        "cd \"$folder\"; echo version 9.9 > report\n"
        "test -e found || { printf 'seeks gone.png\\nseeks ../old/wall.tga\\n' >> report; exit; }\n"
        "cp \"$here/made.glb\" model.glb; echo \"notes $(tr '\\n' '|' < found)\" >> report";
    save_export();
    const test_path wall = test_scratch_file("textures/Wall.png", "");
    const outcome result = load_with(script, (drift_import_options){0});
    assert_non_null(result.model);
    char answers[sizeof(wall.text) + 8];
    snprintf(answers, sizeof(answers), ": |%s|\n", wall.text);
    assert_contains(result.heard, answers);
    assert_contains(result.heard, test_scratch_path("gone.png").text);
    drift_model_destroy(result.model);
    const outcome strict = load_with(script, (drift_import_options){.model.require_images = true});
    assert_null(strict.model);
    assert_contains(strict.error.message, "gone.png");
}

TEST(a_refusal_says_why_blender_is_needed_and_what_to_do)
{
    static const char *const cases[][2] = {
        {"exit 0", "did not start as Blender"},
        {"echo version 3.4 > \"$folder/report\"; exit 139", "Blender 3.4 crashed"},
        {"printf 'version 3.4\\nrefusal lacks it' > \"$folder/report\"",
         "but Blender 3.4 lacks it"},
        {"echo version 3.4 > \"$folder/report\"", "export cannot be read"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        const outcome result = load_with(cases[i][0], (drift_import_options){0});
        assert_null(result.model);
        assert_contains(result.error.message, "needs Blender, since the prim \"Chair\" refers to");
        assert_contains(result.error.message, cases[i][1]);
    }
    const outcome forbidden = load_with("touch \"$here/started\"",
                                        (drift_import_options){.blender = DRIFT_BLENDER_NEVER});
    assert_contains(forbidden.error.message, "--direct forbids that");
    assert_false(drift_file_exists(test_scratch_path("started").text));
    import_refusal("a.usda", outside, strlen(outside), "must be self-contained");
}

static void make_scenes(void)
{
    drift_arena arena = {0};
    const char *chosen = getenv("DRIFT_BLENDER");
    const char *blender = drift_process_find(&arena, chosen && *chosen ? chosen : "blender");
    const bool wanted = blender && getenv("DRIFT_TEST_LONG");
    if (wanted && !drift_file_exists(test_scratch_path("all.blend").text)) {
        const test_path folder = test_scratch_path(".");
        const char *const arguments[] = {blender,
                                         "--background",
                                         "--factory-startup",
                                         "--python-exit-code",
                                         "1",
                                         "--python",
                                         scenes,
                                         "--",
                                         folder.text,
                                         NULL};
        assert_true(drift_process_run(arguments, test_scratch_path("log").text, 300, NULL));
    }
    drift_arena_release(&arena);
    if (!wanted) {
        print_message("skipped: this needs Blender, and is run only by make test-long\n");
        skip();
    }
}

static void expect_same_map(const drift_model *got, uint32_t own, const drift_model *want,
                            uint32_t other, drift_map_kind kind)
{
    const drift_model_map *a = &got->materials[own].maps[kind];
    const drift_model_map *b = &want->materials[other].maps[kind];
    assert_int_equal(a->image == DRIFT_NONE, b->image == DRIFT_NONE);
    if (a->image != DRIFT_NONE) {
        const size_t skipped = kind == DRIFT_MAP_METALLIC_ROUGHNESS;
        assert_memory_equal(texels_of(got, own, kind) + skipped,
                            texels_of(want, other, kind) + skipped, 3);
        assert_vec3_near(VEC3(a->mapping.offset.x, a->mapping.offset.y, a->mapping.rotation),
                         VEC3(b->mapping.offset.x, b->mapping.offset.y, b->mapping.rotation), 1e-5);
        assert_vec3_near(VEC3(a->mapping.scale.x, a->mapping.scale.y, a->mapping.strength),
                         VEC3(b->mapping.scale.x, b->mapping.scale.y, b->mapping.strength), 1e-5);
        assert_int_equal(a->mapping.uv_set, b->mapping.uv_set);
        assert_int_equal(a->mapping.wrap_u, b->mapping.wrap_u);
    }
}

static void expect_same_materials(const drift_model *got, const drift_model *want)
{
    assert_int_equal(got->material_count, 4);
    for (uint32_t i = 0; i < got->material_count; ++i) {
        uint32_t k = 0;
        while (strcmp(got->materials[i].name, want->materials[k].name) != 0) {
            assert_true(++k < want->material_count);
        }
        const drift_surface *a = &got->materials[i].surface;
        const drift_surface *b = &want->materials[k].surface;
        assert_vec3_near(a->color, b->color, 1e-5);
        assert_vec3_near(a->emissive, b->emissive, 1e-5);
        assert_vec3_near(VEC3(a->alpha, a->metallic, a->roughness),
                         VEC3(b->alpha, b->metallic, b->roughness), 1e-5);
        assert_vec3_near(VEC3(a->alpha_cutoff, a->sway, a->double_sided),
                         VEC3(b->alpha_cutoff, b->sway, b->double_sided), 1e-5);
        assert_int_equal(a->alpha_mode, b->alpha_mode);
        for (uint32_t kind = 0; kind <= DRIFT_MAP_EMISSIVE; ++kind) {
            expect_same_map(got, i, want, k, (drift_map_kind)kind);
        }
    }
}

// The node that carries the light of that type; or the camera, if there is no such light.
static const drift_model_node *pointer_of(const drift_model *model, drift_light_type type)
{
    const drift_model_node *node = model->nodes;
    while (type == DRIFT_LIGHT_RECTANGLE
               ? node->camera == DRIFT_NONE
               : node->light == DRIFT_NONE || model->lights[node->light].type != type) {
        assert_true(++node < model->nodes + model->node_count);
    }
    return node;
}

static void expect_same_lights_and_camera(const drift_model *got, const drift_model *want)
{
    for (drift_light_type type = DRIFT_LIGHT_SUN; type <= DRIFT_LIGHT_RECTANGLE; ++type) {
        const drift_model_node *a = pointer_of(got, type);
        const drift_model_node *b = pointer_of(want, type);
        assert_vec3_near(drift_vec3_from(a->world.origin), drift_vec3_from(b->world.origin), 1e-5);
        assert_vec3_near(drift_vec3_normalize(a->world.basis.z),
                         drift_vec3_normalize(b->world.basis.z), 1e-5);
        if (type != DRIFT_LIGHT_RECTANGLE) {
            const drift_light *own = &got->lights[a->light];
            const drift_light *other = &want->lights[b->light];
            assert_vec3_near(own->color, other->color, 1e-5);
            assert_vec3_near(
                VEC3(own->intensity / other->intensity, own->inner_angle, own->outer_angle),
                VEC3(1, other->inner_angle, other->outer_angle), 1e-5);
        }
    }
    assert_near(got->cameras->fov, want->cameras->fov, 1e-4);
}

// Each of the two animations moves one thing, which the other leaves at rest.
static drift_geometry shape_in(drift_model *model, const char *action, double seconds)
{
    uint32_t index = 0;
    while (!strstr(model->animations[index].name, action)) {
        assert_true(++index < model->animation_count);
    }
    pose_at(model, index, seconds);
    return whole_shape(model);
}

TEST(the_direct_route_matches_blenders_own_export)
{
    make_scenes();
    const outcome direct = load("all.blend", DRIFT_BLENDER_NEVER);
    const outcome exported = load("all.blend", DRIFT_BLENDER_ALWAYS);
    assert_string_equal(direct.error.message, "");
    assert_string_equal(exported.error.message, "");
    assert_contains(direct.heard, "all.blend: read directly");
    assert_contains(direct.heard, "color.png");
    assert_contains(exported.heard, "color.png");
    assert_int_equal(
        count_differences(whole_shape(direct.model), whole_shape(exported.model), 1e-4f), 0);
    expect_same_materials(direct.model, exported.model);
    expect_same_lights_and_camera(direct.model, exported.model);
    assert_string_equal(node_named(direct.model, "Parent")->extras,
                        node_named(exported.model, "Parent")->extras);
    for (int frame = 4; frame < 25; frame += 9) {
        for (uint32_t i = 0; i < 2; ++i) {
            const char *action = i ? "Child" : "Key";
            assert_int_equal(count_differences(shape_in(direct.model, action, frame / 24.0),
                                               shape_in(exported.model, action, frame / 24.0),
                                               1e-4f),
                             0);
        }
    }
    assert_true(count_differences(whole_shape(direct.model), shape_in(exported.model, "Child", 0),
                                  1e-4f) > 0);
    drift_model_destroy(direct.model);
    drift_model_destroy(exported.model);
}

TEST(a_modifier_goes_through_blender_which_runs_no_script_of_the_files)
{
    make_scenes();
    const outcome result = load("it's a \"row\" $(x).blend", DRIFT_BLENDER_IF_NEEDED);
    assert_string_equal(result.error.message, "");
    assert_contains(result.heard, "since the object \"Row\" has the modifier \"Three\"");
    expect_bounds(result.model, VEC3(-0.5f, 0, -0.5f), VEC3(2.5f, 1, 0.5f));
    assert_false(drift_file_exists(test_scratch_path("ran").text));
    assert_memory_equal(texels_of(result.model, 0, DRIFT_MAP_COLOR), "\0\xFF\0\xFF", 4);
    drift_model_destroy(result.model);
}

TEST(a_map_that_only_blender_reads_goes_through_it)
{
    make_scenes();
    const outcome result = load("scan.blend", DRIFT_BLENDER_IF_NEEDED);
    assert_contains(result.heard, "since the image \"scan.TIF\" is TIFF");
    assert_memory_equal(texels_of(result.model, 0, DRIFT_MAP_COLOR), "\0\0\xFF\xFF", 4);
    drift_model_destroy(result.model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_blender_exports_is_read_and_the_route_is_told),
        cmocka_unit_test(images_that_blender_cannot_find_are_sought_as_any_others),
        cmocka_unit_test(a_refusal_says_why_blender_is_needed_and_what_to_do),
        cmocka_unit_test(the_direct_route_matches_blenders_own_export),
        cmocka_unit_test(a_modifier_goes_through_blender_which_runs_no_script_of_the_files),
        cmocka_unit_test(a_map_that_only_blender_reads_goes_through_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

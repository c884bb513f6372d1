// OBJ and its materials, and with them what all the readers of polygons share.
#include "bake/importing.h"
#include "content/model/store.h"

#include <stdio.h>

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"

TEST(an_untidy_file_reads_like_a_clean_one)
{
    static const char text[] =
        "\xEF\xBB\xBFv 1 -0.5 -0.5\r\nmtllib not here.mtl\r\no Pyramide \xE9t\xE9\r\n\r\n"
        "v\t1.0\t-.5\t+0.5\r\nv  1e0  5.0E-01  0,5  \r\nv 1 0.5 \\\r\n -0.5\rvt 0 0\r\nvn -1 0 "
        "0\r\n"
        "usemtl pierre grise\r\ns off\r\nf -4/1/1 -3/1/1 -2/1/1 -1/1/1\r\nv 3.5 0 0\r\n"
        "f 2/1 1/1 5/1 # side\r\nf\t-3 -4 -1 \r\nf 4//1 3//1 5//1\r\nf 1 4 5";
    drift_model *model = import_bytes("pyramide été.OBJ", text, strlen(text), "not here.mtl");
    assert_int_equal(model->triangle_count, 6);
    expect_bounds(model, VEC3(1, -0.5f, -0.5f), VEC3(3.5f, 0.5f, 0.5f));
    assert_near(volume_of(model), 2.5 / 3, 1e-5);
    assert_string_equal(model->nodes[0].name, "Pyramide été");
    assert_string_equal(model->materials[0].name, "pierre grise");
    drift_model_destroy(model);
}

TEST(a_concave_face_with_a_hole_is_covered_exactly)
{
    // A 4 by 4 square, less a notch of 4 and a hole of a half, in both windings.
    static const char *const faces[] = {"f 1 2 3 4 5 6 1 7 8 9 7", "f 7 9 8 7 1 6 5 4 3 2 1"};
    for (uint32_t i = 0; i < DRIFT_COUNT(faces); ++i) {
        char text[256];
        snprintf(text, sizeof(text),
                 "v 0 0 0\nv 2 0 0\nv 4 0 0\nv 4 4 0\nv 2 2 0\nv 0 4 0\n"
                 "v 1 0.5 0\nv 1 1.5 0\nv 2 0.5 0\n%s\n",
                 faces[i]);
        drift_model *model = import_text("a.obj", text);
        const drift_geometry *geometry = model->geometries[0];
        double area = 0;
        for (const uint32_t *at = geometry->indices; at < geometry->indices + geometry->index_count;
             at += 3) {
            const drift_vec3 *points = geometry->positions;
            const float twice = drift_vec3_cross(drift_vec3_subtract(points[at[1]], points[at[0]]),
                                                 drift_vec3_subtract(points[at[2]], points[at[0]]))
                                    .z;
            assert_true(i ? twice <= 0 : twice >= 0);
            area += fabsf(twice) / 2;
        }
        assert_near(area, 11.5, 1e-6);
        drift_model_destroy(model);
    }
}

TEST(smoothing_groups_decide_the_normals_that_are_made)
{
    static const struct {
        const char *first, *second;
        uint32_t vertices;
    } cases[] = {{"", "", 6}, {"s 1", "", 4}, {"s 1", "s 2", 6}, {"s off", "", 6}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        char text[256];
        snprintf(text, sizeof(text),
                 "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n%s\nf 1 2 3\n%s\nf 2 1 4\n", cases[i].first,
                 cases[i].second);
        drift_model *model = import_text("a.obj", text);
        assert_int_equal(model->geometries[0]->vertex_count, cases[i].vertices);
        assert_vec3_near(model->geometries[0]->normals[0],
                         drift_vec3_normalize(VEC3(0, cases[i].vertices == 4, 1)), 1e-6);
        drift_model_destroy(model);
    }
}

TEST(groups_become_nodes_and_keep_lines_points_and_colours)
{
    drift_model *model = import_text("a.obj", "v 0 0 0 1 0.5 0\nv 1 0 0\nv 0 1 0\n"
                                              "g a\nf 1 2 3\ng b\nl 1 2 3\np 1\ng a\nf 3 2 1\n");
    assert_int_equal(model->node_count, 2);
    assert_int_equal(model->primitives[0].geometry.index_count, 6);
    assert_near(model->primitives[0].geometry.colors[0].y, 0.21404, 1e-4);
    assert_int_equal(model->primitives[1].geometry.topology, DRIFT_LINES);
    assert_int_equal(model->primitives[1].geometry.index_count, 4);
    assert_int_equal(model->primitives[2].geometry.topology, DRIFT_POINTS);
    drift_model_destroy(model);
}

// A square, as a soup of triangles, that wears the material.
static drift_model *wearing(const char *library, const drift_import_options *options)
{
    static const char text[] = SQUARE "v 0 0 0\nv 1 1 0\nusemtl m\nmtllib LOOK.mtl\n"
                                      "f 1/1 2/2 3/3\nf 5/1 6/3 4/4\n";
    test_scratch_file("look.mtl", library);
    return options ? drift_import_read(test_scratch_path("a.obj").text, text, strlen(text), options,
                                       NULL)
                   : import_text("a.obj", text);
}

TEST(phong_becomes_metallic_roughness)
{
    drift_model *model =
        wearing("\xEF\xBB\xBFnewmtl m\r\nKd 0.5 1 0\r\nKs 1\r\nNs 30\r\nTr 0.25\r\n"
                "Ke 2 0 0\r\nnewmtl unused\r\nmap_Kd absent.png",
                NULL);
    const drift_surface *surface = &model->materials[0].surface;
    assert_vec3_near(surface->color, VEC3(0.21404f, 1, 0), 1e-4);
    assert_near(surface->roughness, 0.5, 1e-6); // whose square is sqrt(2 / (30 + 2))
    assert_true(surface->alpha == 0.75f && surface->alpha_mode == DRIFT_ALPHA_BLEND);
    assert_true(surface->emissive.x == 2 && surface->metallic == 0);
    drift_model_destroy(model);

    model = wearing("# Blender 3.4.1 MTL File\nnewmtl m\nKd 0.5\nNs 490\nKa 1\nillum 3", NULL);
    surface = &model->materials[0].surface;
    assert_true(surface->color.x == 0.5f && surface->metallic == 1);
    assert_near(surface->roughness, 0.3, 1e-6);
    drift_model_destroy(model);
}

static void save_greys(const char *name, const uint8_t levels[4])
{
    test_file png = test_png_start(4, 1, 8, 0);
    test_png_finish(&png, (const uint8_t[]){0, levels[0], levels[1], levels[2], levels[3]}, 5);
    save_file(name, &png);
}

TEST(separate_maps_are_packed)
{
    const test_file red = test_png_pixel(200, 0, 0);
    save_file("Textures/red paint.png", &red);
    save_greys("cut.png", (const uint8_t[]){0, 255, 255, 0});
    save_greys("rough.png", (const uint8_t[]){10, 20, 30, 40});
    drift_model *model = wearing("newmtl m\nKd 0\nmap_Kd -s 2 4 -o 0.5 0.25 -clamp on "
                                 "D:\\art\\Red Paint.TGA\nmap_d cut.png\nmap_Ns rough.png\n"
                                 "map_Pm cut.png\n",
                                 NULL);
    const drift_model_material *material = model->materials;
    assert_memory_equal(texels_of(model, 0, DRIFT_MAP_COLOR), "\310\0\0\0\310\0\0\377", 8);
    assert_int_equal(material->surface.alpha_mode, DRIFT_ALPHA_MASK);
    const uint8_t *packed = texels_of(model, 0, DRIFT_MAP_METALLIC_ROUGHNESS);
    assert_true(packed[1] == 245 && packed[2] == 0 && packed[5] == 235 && packed[6] == 255);
    assert_true(material->surface.color.x == 1 && material->surface.metallic == 1);
    // The file's v of 0 is our 1, and must land a quarter above the image's bottom.
    const drift_mapping *mapping = &material->maps[DRIFT_MAP_COLOR].mapping;
    assert_true(model->geometries[0]->uvs[0][0].y == 1 && mapping->wrap_u == DRIFT_WRAP_CLAMP);
    assert_near(mapping->scale.y + mapping->offset.y, 0.75, 1e-6);
    drift_model_destroy(model);
}

TEST(a_bump_map_is_heights_only_if_it_is_grey_and_a_soup_welds_fully)
{
    const test_file tilted = test_png_pixel(100, 128, 250);
    save_file("tilted.png", &tilted);
    drift_model *model = wearing("newmtl m\nmap_Bump -bm 0.5 tilted.png", NULL);
    assert_int_equal(*texels_of(model, 0, DRIFT_MAP_NORMAL), 100);
    assert_true(model->materials[0].maps[DRIFT_MAP_NORMAL].mapping.strength == 0.5f);
    assert_int_equal(model->geometries[0]->vertex_count, 4);
    assert_vec3_near(drift_vec4_xyz(model->geometries[0]->tangents[0]), VEC3(1, 0, 0), 1e-6);
    drift_model_destroy(model);

    save_greys("ridge.png", (const uint8_t[]){0, 128, 255, 128});
    model = wearing("newmtl m\nbump ridge.png", NULL);
    const uint8_t *normals = texels_of(model, 0, DRIFT_MAP_NORMAL);
    assert_true(normals[4] < 127 && normals[12] > 128 && normals[6] == 255);
    drift_model_destroy(model);
}

static void count_file(void *user, const char *path)
{
    (void)path;
    ++*(int *)user;
}

TEST(the_options_for_images_are_honoured)
{
    static const char library[] = "newmtl m\nmap_Kd cut.png\nmap_Ke absent.png\n";
    save_greys("cut.png", (const uint8_t[]){0, 255, 255, 0});
    test_logger log;
    test_logger_start(&log);
    int files = 0;
    drift_import_options options = {
        .model = {
            .logger = &log.logger, .skip_images = true, .reading = count_file, .user = &files}};
    drift_model_destroy(wearing(library, &options));
    assert_true(files == 1 && log.count == 0);

    options.model.skip_images = false;
    options.model.defer_images = true;
    drift_model *model = wearing(library, &options);
    assert_true(files == 4 && log.count == 1);
    assert_null(texels_of(model, 0, DRIFT_MAP_COLOR));
    assert_int_equal(drift_model_store_of(model)->encoded.count, 1);
    assert_true(model->materials[0].surface.emissive.x == 0);
    drift_model_destroy(model);

    static const char text[] = SQUARE "mtllib look.mtl\nusemtl m\nf 1 2 3\n";
    drift_error error;
    options.model.require_images = true;
    assert_null(
        drift_import_read(test_scratch_path("a.obj").text, text, strlen(text), &options, &error));
    assert_contains(error.message, "absent.png");
}

TEST(what_cannot_be_read_is_refused_at_its_line)
{
    static const char *const cases[][2] = {
        {"v 0 0 0\r\n\r\nf 1 2 3\r\n", "a.obj:3: \"2\" names no vertex"},
        {SQUARE "f 1/5 2/1 3/1\n", "a.obj:9: \"5\" names no UV"},
        {SQUARE "f 0 1 2\n", "names no vertex"},
        {SQUARE "f 1 2 3\nf 1 2", "truncated"},
        {SQUARE "f 1/1 2/2 3/3 4", "a.obj:9: the file is truncated"},
        {SQUARE "f 1/1 2/2 3/", "truncated"},
        {SQUARE "vn 0 0 1\nf 1/1/1 2/2/1 3/3", "truncated"},
        {SQUARE "f 1 2 3\nvt 0.", "truncated"},
        {"v 0 0 0\nv 1 0 0.2", "a.obj:2: the file is truncated"},
        {"v 1 2\n", "a.obj:1: \"v\" needs three numbers"},
        {"v 0 0 nan\nf 1 1 1\n", "not finite"},
        {SQUARE "surf 0 1 0 1 1 2 3 4\n", "free-form surfaces"},
        {"mtllib a.mtl\n" SQUARE, "self-contained"},
        {"Dear Sir,\n", "not an OBJ model"},
        {"", "empty"},
        {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        import_refusal("a.obj", cases[i][0], strlen(cases[i][0]), cases[i][1]);
    }
    static const char half_copied[1024] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    import_refusal("a.obj", half_copied, sizeof(half_copied), "not copied whole");
    drift_model_destroy(import_bytes("padded.obj", half_copied, 64, NULL));
    drift_model_destroy(import_text("a.obj", SQUARE "f 1/1 2/2 3/3 4/4 "));
    drift_model_destroy(import_text("a.obj", SQUARE "f 1/1 2/2 3/3 # the end"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_untidy_file_reads_like_a_clean_one),
        cmocka_unit_test(a_concave_face_with_a_hole_is_covered_exactly),
        cmocka_unit_test(smoothing_groups_decide_the_normals_that_are_made),
        cmocka_unit_test(groups_become_nodes_and_keep_lines_points_and_colours),
        cmocka_unit_test(phong_becomes_metallic_roughness),
        cmocka_unit_test(separate_maps_are_packed),
        cmocka_unit_test(a_bump_map_is_heights_only_if_it_is_grey_and_a_soup_welds_fully),
        cmocka_unit_test(the_options_for_images_are_honoured),
        cmocka_unit_test(what_cannot_be_read_is_refused_at_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

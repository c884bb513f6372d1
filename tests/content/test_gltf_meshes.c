// Accessors, primitive modes, and the normals and tangents that are made or mended.
#include "content/files.h"

#include "content/geometry/vertices.h"

#include <stdio.h>

#define POINTS "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0}}]}]"

// Two points, one byte into the view and 13 apart, so that nothing is aligned.
static void expect_points(int component, bool normalized, const void *values, size_t size,
                          drift_vec3 want)
{
    test_file buffer = {.size = 14};
    test_file_add(&buffer, values, size);
    buffer.size = 26;
    char json[512];
    snprintf(json, sizeof(json),
             "'bufferViews':[{'buffer':0,'byteLength':26,'byteStride':13}],"
             "'accessors':[{'bufferView':0,'byteOffset':1,'componentType':%d,'normalized':%s,"
             "'type':'VEC3','count':2}]," POINTS,
             component, normalized ? "true" : "false");
    drift_model *model = test_model(json, &buffer);
    assert_vec3_near(model->primitives[0].geometry.positions[0], drift_vec3_splat(0), 0);
    assert_vec3_near(model->primitives[0].geometry.positions[1], want, 1e-7);
    drift_model_destroy(model);
}

TEST(every_component_type_reads_strided_and_unaligned)
{
    const int8_t bytes[] = {-128, 127, -1};
    expect_points(5120, false, bytes, 3, drift_vec3_make(-128, 127, -1));
    expect_points(5120, true, bytes, 3, drift_vec3_make(-1, 1, -1 / 127.0f));
    expect_points(5121, false, bytes, 3, drift_vec3_make(128, 127, 255));
    expect_points(5121, true, bytes, 3, drift_vec3_make(128 / 255.0f, 127 / 255.0f, 1));
    const int16_t shorts[] = {-32768, 32767, -1};
    expect_points(5122, false, shorts, 6, drift_vec3_make(-32768, 32767, -1));
    expect_points(5122, true, shorts, 6, drift_vec3_make(-1, 1, -1 / 32767.0f));
    expect_points(5123, false, shorts, 6, drift_vec3_make(32768, 32767, 65535));
    expect_points(5123, true, shorts, 6, drift_vec3_make(32768 / 65535.0f, 32767 / 65535.0f, 1));
    expect_points(5125, false, (const uint32_t[]){1, 70000, 1u << 31}, 12,
                  drift_vec3_make(1, 70000, 2147483648.0f));
    expect_points(5126, false, (const float[]){0.5f, -2, 3}, 12, drift_vec3_make(0.5f, -2, 3));
}

TEST(matrix_columns_are_padded_to_four_bytes)
{
    static const struct {
        const char *type;
        int component, size;
    } cases[] = {{"MAT2", 5121, 8}, {"MAT3", 5121, 12}, {"MAT3", 5123, 24}, {"MAT2", 5123, 8}};
    const test_file buffer = {.size = 24};
    for (uint32_t i = 0; i < 2 * DRIFT_COUNT(cases); ++i) {
        char json[256];
        snprintf(json, sizeof(json),
                 "'bufferViews':[{'buffer':0,'byteLength':%d}],'accessors':"
                 "[{'bufferView':0,'componentType':%d,'type':'%s','count':1}]",
                 cases[i / 2].size - (int)(i % 2), cases[i / 2].component, cases[i / 2].type);
        const test_file file = test_glb(json, &buffer);
        if (i % 2) {
            test_refusal("test.glb", file.bytes, file.size, "accessors[0] needs");
        } else {
            drift_model_destroy(test_model(json, &buffer));
        }
    }
}

#define SPARSE                                                                                     \
    "'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':2,"                            \
    "'values':{'bufferView':0,'byteOffset':36},'indices':{'bufferView':0,'byteOffset':60,'"        \
    "componentType':5121}}}],"

TEST(sparse_values_replace_a_view_or_zeros)
{
    test_file buffer = test_triangle();
    TEST_ADD(&buffer, float, 4, 5, 6, 7, 8, 9);
    TEST_ADD(&buffer, uint8_t, 0, 2);
    const char *const files[] = {TEST_VIEW(62) "'accessors':[{" SPARSE POINTS,
                                 TEST_VIEW(62) "'accessors':[{'bufferView':0," SPARSE POINTS};
    for (uint32_t viewed = 0; viewed < 2; ++viewed) {
        drift_model *model = test_model(files[viewed], &buffer);
        const float want[] = {4, 5, 6, (float)viewed, 0, 0, 7, 8, 9};
        assert_memory_equal(model->primitives[0].geometry.positions, want, sizeof(want));
        drift_model_destroy(model);
    }
}

TEST(all_seven_modes_become_lists)
{
    // Each vertex's x is its number. The orders are those of the specification.
    static const struct {
        int count;
        drift_topology topology;
        const char *order;
    } modes[] = {{3, DRIFT_POINTS, "012"},         {4, DRIFT_LINES, "0123"},
                 {3, DRIFT_LINES, "011220"},       {3, DRIFT_LINES, "0112"},
                 {6, DRIFT_TRIANGLES, "012345"},   {5, DRIFT_TRIANGLES, "012132234"},
                 {5, DRIFT_TRIANGLES, "120230340"}};
    test_file buffer = {0};
    for (int i = 0; i < 6; ++i) {
        TEST_ADD(&buffer, float, (float)i, (float)(i * i), 0);
    }
    for (uint32_t mode = 0; mode < DRIFT_COUNT(modes); ++mode) {
        char json[512];
        snprintf(
            json, sizeof(json),
            TEST_VIEW(
                72) "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':%d}],"
                    "'meshes':[{'primitives':[{'mode':%u,'attributes':{'POSITION':0}}]}],'nodes':[{"
                    "'mesh':0}]",
            modes[mode].count, mode);
        drift_model *model = test_model(json, &buffer);
        const drift_geometry *geometry = model->geometries[0];
        char order[16] = "";
        for (uint32_t i = 0; i < geometry->index_count; ++i) {
            order[i] = (char)('0' + (int)geometry->positions[geometry->indices[i]].x);
        }
        assert_string_equal(order, modes[mode].order);
        assert_int_equal(geometry->topology, modes[mode].topology);
        assert_int_equal(model->triangle_count, mode >= 4 ? strlen(order) / 3 : 0);
        drift_model_destroy(model);
    }
}

TEST(a_primitive_keeps_only_its_share_of_common_vertices)
{
    test_file buffer = {0};
    TEST_ADD(&buffer, float, 9, 9, 9, 0, 0, 0, 1, 0, 0, 9, 9, 9, 0, 1, 0);
    TEST_ADD(&buffer, uint8_t, 4, 1, 2);
    TEST_ADD(&buffer, uint8_t, 9, 9, 9, 0, 0, 0, 0, 0, 0, 9, 9, 9, 255, 51, 0);
    drift_model *model = test_model(
        TEST_VIEW(
            78) "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':5},"
                "{'bufferView':0,'byteOffset':60,'componentType':5121,'type':'SCALAR','count':3},"
                "{'bufferView':0,'byteOffset':63,'componentType':5121,'normalized':true,'type':'"
                "VEC3','count':5}],"
                "'meshes':[{'primitives':[{'attributes':{}},{'indices':1,'attributes':{'POSITION':"
                "0,'COLOR_0':2}}]}],'nodes':[{'mesh':0}]",
        &buffer);
    assert_int_equal(model->primitive_count, 1);
    const drift_geometry *geometry = model->geometries[0];
    assert_int_equal(geometry->vertex_count, 3);
    assert_vec3_near(geometry->positions[geometry->indices[0]], drift_vec3_make(0, 1, 0), 0);
    assert_memory_equal(&geometry->colors[geometry->indices[0]], ((const float[]){1, 0.2f, 0, 1}),
                        sizeof(drift_vec4));
    assert_vec3_near(geometry->normals[0], drift_vec3_make(0, 0, 1), 0);
    assert_vec3_near(model->bounds.max, drift_vec3_make(1, 1, 0), 0);
    drift_model_destroy(model);
}

static void a_vertex_takes_its_traits_from_attributes_within_their_ranges(void **state)
{
    (void)state;
    test_file buffer = test_triangle();
    TEST_ADD(&buffer, float, 0.25f, 7, NAN);
    drift_model *model = test_model(
        TEST_VIEW(
            48) "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':3},"
                "{'bufferView':0,'byteOffset':36,'componentType':5126,'type':'SCALAR','count':3}],"
                "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'_DRIFT_SUN':1,'_DRIFT_SLICE'"
                ":1}}]}],"
                "'nodes':[{'mesh':0}]",
        &buffer);
    const drift_geometry *geometry = model->geometries[0];
    const float suns[] = {0.25f, 1, 0};
    for (uint32_t i = 0; i < 3; ++i) {
        const drift_vertex_traits *traits = &geometry->traits[geometry->indices[i]];
        assert_near(traits->sun, suns[i], 0);
        assert_int_equal(traits->slice, i == 1 ? 7 : 0);
        assert_true(traits->emission == 1 && traits->sway < 0);
    }
    drift_model_destroy(model);
}

// A triangle whose normal map lies on its second UV set, in which U runs along +Y.
static drift_model *mapped_triangle(const char *more_attributes)
{
    test_file buffer = test_triangle();
    TEST_ADD(&buffer, float, 0, 0, 0, 0, 0, 7, NAN, 0, 0);
    TEST_ADD(&buffer, float, 0, 0, 0, 1, 1, 0);
    TEST_ADD(&buffer, float, 0, 0, 0, 1, -3, 0, 3, -1, 0, 0, 1, 1);
    const test_file png = test_png_pixel(128, 128, 255);
    test_file_add(&buffer, png.bytes, png.size);
    char json[1024];
    snprintf(json, sizeof(json),
             "'bufferViews':[{'buffer':0,'byteLength':144},{'buffer':0,'byteOffset':144,'"
             "byteLength':%zu}],"
             "'accessors':[" TEST_CORNERS
             ",{'bufferView':0,'byteOffset':36,'componentType':5126,'type':'VEC3','count':3},"
             "{'bufferView':0,'byteOffset':72,'componentType':5126,'type':'VEC2','count':3},"
             "{'bufferView':0,'byteOffset':96,'componentType':5126,'type':'VEC4','count':3},"
             "{'componentType':5126,'type':'VEC2','count':3}],'images':[{'bufferView':1}],'"
             "textures':[{'source':0}],"
             "'materials':[{'normalTexture':{'index':0,'texCoord':1}}],"
             "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0,'TEXCOORD_0':4,'"
             "TEXCOORD_1':2%s}}]}]",
             png.size, more_attributes);
    return test_model(json, &buffer);
}

TEST(normals_and_tangents_are_made_or_mended)
{
    const char *const attributes[] = {"", ",'NORMAL':1", ",'TANGENT':3", ",'NORMAL':1,'TANGENT':3"};
    for (uint32_t i = 0; i < DRIFT_COUNT(attributes); ++i) {
        drift_model *model = mapped_triangle(attributes[i]);
        const drift_geometry *geometry = &model->primitives[0].geometry;
        for (uint32_t corner = 0; corner < 3; ++corner) {
            const uint32_t vertex = geometry->indices[corner];
            const bool given = i == 3 && corner == 1;
            assert_vec3_near(geometry->normals[vertex], drift_vec3_make(0, 0, 1), 0);
            assert_vec3_near(drift_vec4_xyz(geometry->tangents[vertex]),
                             given ? drift_vec3_make(-1, 0, 0) : drift_vec3_make(0, 1, 0), 1e-6);
            assert_true(geometry->tangents[vertex].w == (given ? -1 : 1));
        }
        drift_model_destroy(model);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_vertex_takes_its_traits_from_attributes_within_their_ranges),
        cmocka_unit_test(every_component_type_reads_strided_and_unaligned),
        cmocka_unit_test(matrix_columns_are_padded_to_four_bytes),
        cmocka_unit_test(sparse_values_replace_a_view_or_zeros),
        cmocka_unit_test(all_seven_modes_become_lists),
        cmocka_unit_test(a_primitive_keeps_only_its_share_of_common_vertices),
        cmocka_unit_test(normals_and_tangents_are_made_or_mended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

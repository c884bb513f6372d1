// The meshopt decoder, against its specification, its makers' encoder and the files of Khronos.
#include "base/base64.h"
#include "content/files.h"
#include "content/gltf/meshopt.h"

#include <stdio.h>

TEST(the_specifications_example_gives_its_deltas)
{
    test_file stream = {0};
    TEST_ADD(&stream, uint8_t, 0xA0, 2, 0x17, 0x5F, 0xF0, 0xBC, 0x77, 0xA9, 0x21, 0, 0x34, 0xB5);
    stream.size += 3 + 32; // the other bytes never change, and all start from zero
    const drift_meshopt_layout layout = {.count = 16, .stride = 4};
    uint8_t out[16][4];
    assert_true(drift_meshopt_decode(&layout, (drift_bytes){stream.bytes, stream.size}, *out));
    const int deltas[] = {-1, -4, -3, 26, -91, 0, -6, 6, -4, -4, 5, -5, 1, -1, 0, 0};
    int sum = 0;
    for (uint32_t i = 0; i < 16; ++i) {
        sum += deltas[i];
        assert_int_equal(out[i][0], (uint8_t)sum);
    }
}

// As meshoptimizer 1.3 encodes the numbers below: with all four controls, and all three channel
// modes, one of them rotated.
static test_file version_1_stream(void)
{
    static const char text[] =
        "oW13rqUAAAECAQECAgEAAgBK3o0GmtE9VuqBEqbFMWL2dR6yuSVu/Wkqvq0ZevFdNsqhDYblUUIAAmDFxsUADMbF"
        "gADGAFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWBUqqqqqqqqqqqqqAAAAETVZfaHF6Q0x"
        "VXmdweUJLVF1mb3hBSlNcZW53QElSW2Rtdn9IUVpKQAAVVYiIiIzMzM0RERERVUAAAAAAA80P24HYEduPzRPTjc4"
        "Z05vBB9ON3B3Ll8kDy5HOHduLzR/DmdAZyoKM6MzozozOjOjM6M6MzozozOjOgAAAAANKqqqqgICAgI6eU0hCjZi"
        "jrrm7cH/AJVpPREaRnKeAAAAAAAAB2MAAGDqBQCAPwAAAAAAATIA";
    test_file stream = {0};
    test_file_add(&stream, text, strlen(text));
    assert_true(drift_base64_decode(stream.bytes, &stream.size));
    return stream;
}

static const drift_meshopt_layout version_1_layout = {.count = 40, .stride = 16};

TEST(version_1_gives_what_was_encoded)
{
    const test_file stream = version_1_stream();
    uint32_t out[40][4];
    assert_true(drift_meshopt_decode(&version_1_layout, (drift_bytes){stream.bytes, stream.size},
                                     (uint8_t *)out));
    for (uint32_t i = 0; i < DRIFT_COUNT(out); ++i) {
        assert_int_equal(out[i][0], (i >> 3) + ((i * i * 37 & 255) << 8) + (7 << 16) +
                                        ((i % 13 == 0 ? 99 : 0) << 24));
        assert_int_equal(out[i][1], i * 300 + ((60000 - i * i * 9) << 16));
        assert_int_equal(out[i][2], ((i * i * 29 + i) & 255) << 4 ^ 0x3F800005);
        assert_int_equal(out[i][3], i * 5 % 7 + ((i < 20 ? i : i * i * 11 & 255) << 8));
    }
}

TEST(a_stream_of_any_other_length_is_refused)
{
    const test_file stream = version_1_stream();
    uint8_t out[40 * 16];
    for (size_t size = 0; size < stream.size + 8; ++size) {
        assert_int_equal(
            drift_meshopt_decode(&version_1_layout, (drift_bytes){stream.bytes, size}, out),
            size == stream.size);
    }
}

// The points 0, 2 and 1 of a triangle, by indices that are compressed.
static test_file indexed_points(const char *layout)
{
    test_file buffer = test_triangle();
    TEST_ADD(&buffer, uint8_t, 0xD1, 0, 2 << 2, 1 << 1, 0, 0, 0, 0);
    char json[1024];
    snprintf(json, sizeof(json),
             "'extensionsRequired':['EXT_meshopt_compression'],'buffers':[{'byteLength':44},"
             "{'byteLength':6,'uri':'absent.bin','extensions':{'EXT_meshopt_compression':"
             "{'fallback':true}}}],'bufferViews':[{'buffer':0,'byteLength':36},{'buffer':1,"
             "'byteLength':6,'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteOffset':36,"
             "'byteLength':8,%s}}}],'accessors':[" TEST_CORNERS ",{'bufferView':1,"
             "'componentType':5123,'type':'SCALAR','count':3}],'meshes':[{'primitives':[{'mode':0,"
             "'attributes':{'POSITION':0},'indices':1}]}]",
             layout);
    return test_glb(json, &buffer);
}

TEST(a_view_is_decoded_and_its_fallback_never_opened)
{
    const test_file file = indexed_points("'mode':'INDICES','count':3,'byteStride':2");
    drift_model *model = drift_model_read("a.glb", file.bytes, file.size, NULL, NULL);
    assert_non_null(model);
    assert_memory_equal(model->primitives[0].geometry.indices, ((uint32_t[]){0, 2, 1}), 12);
    drift_model_destroy(model);
}

TEST(a_bad_view_is_refused_by_name)
{
    const char *const cases[][2] = {
        {"'mode':'INDICES','count':4,'byteStride':2", "is damaged"},
        {"'mode':'TRIANGLES','count':3,'byteStride':2", "is damaged"},
        {"'mode':'INDICES','count':3,'byteStride':3", "do not go together"},
        {"'mode':'STRIPS','count':3,'byteStride':2", "do not go together"},
        {"'mode':'ATTRIBUTES','filter':'QUATERNION','count':3,'byteStride':4", "do not go"},
        {"'mode':'ATTRIBUTES','count':4000000000,'byteStride':256", "the limit"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        const test_file file = indexed_points(cases[i][0]);
        assert_contains(test_refusal("a.glb", file.bytes, file.size, cases[i][1]).message,
                        "bufferViews[1].extensions.EXT_meshopt_compression");
    }
}

static void expect_same_corner(const drift_geometry *got, uint32_t a, const drift_geometry *want,
                               uint32_t b)
{
    assert_vec3_near(got->positions[a], want->positions[b], 1e-3);
    assert_vec3_near(got->normals[a], want->normals[b], 0.02);
    assert_int_equal(!got->colors, !want->colors);
    if (got->colors && want->colors) {
        assert_vec3_near(drift_vec4_xyz(got->colors[a]), drift_vec4_xyz(want->colors[b]), 0.02);
        assert_near(got->colors[a].w, want->colors[b].w, 0.02);
    }
}

// Its first five cubes are plain, and each later row is those in another mode, filter or version.
TEST(each_cube_of_the_khronos_test_is_like_its_plain_one)
{
    const drift_model_options options = {.skip_images = true};
    drift_model *model = drift_model_load(
        test_data_path("gltf/MeshoptCubeTest/MeshoptCubeTest.gltf").text, &options, NULL);
    assert_non_null(model);
    const drift_model_part *cubes = model->parts + 10;
    for (uint32_t i = 5; i < 25; ++i) {
        const drift_geometry *got = model->geometries[cubes[i].geometry];
        const drift_geometry *want = model->geometries[cubes[i % 5].geometry];
        assert_int_equal(got->index_count, 36);
        for (uint32_t corner = 0; corner < got->index_count; ++corner) {
            // A triangle may start from any of its corners.
            const uint32_t first = corner / 3 * 3;
            const uint32_t turn = got->indices[first] == want->indices[first]       ? 0
                                  : got->indices[first] == want->indices[first + 1] ? 1
                                                                                    : 2;
            expect_same_corner(got, got->indices[corner], want,
                               want->indices[first + (corner + turn) % 3]);
        }
    }
    const drift_model_track *tracks = model->animations[0].tracks;
    for (uint32_t i = 1; i < 5; ++i) {
        for (uint32_t key = 0; key < tracks[0].key_count; ++key) {
            const drift_quat *got = (const drift_quat *)tracks[i].values + key;
            const drift_quat *want = (const drift_quat *)tracks[0].values + key;
            assert_near(fabsf(drift_quat_dot(*got, *want)), 1, 1e-3);
        }
    }
    drift_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_specifications_example_gives_its_deltas),
        cmocka_unit_test(version_1_gives_what_was_encoded),
        cmocka_unit_test(a_stream_of_any_other_length_is_refused),
        cmocka_unit_test(a_view_is_decoded_and_its_fallback_never_opened),
        cmocka_unit_test(a_bad_view_is_refused_by_name),
        cmocka_unit_test(each_cube_of_the_khronos_test_is_like_its_plain_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

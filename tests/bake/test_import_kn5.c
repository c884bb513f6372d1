// .kn5 files, written here from the public descriptions.
#include "bake/importing.h"

typedef struct car {
    uint32_t version;
    uint8_t blending, tested;
    float reference, nearest;
    uint16_t last_index;
    bool skinned, hidden;
} car;

static void add_text(test_file *file, const char *text)
{
    TEST_ADD(file, uint32_t, (uint32_t)strlen(text));
    test_file_add(file, text, strlen(text));
}

static void add_place(test_file *file, float x, float z)
{
    TEST_ADD(file, float, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, z, 1);
}

// Its picture is a DDS of two texels, red and then blue: a word of two letters.
static void add_material(test_file *file, car made)
{
    TEST_ADD(file, uint32_t, 1, 1);
    add_text(file, "Plate.dds");
    TEST_ADD(file, uint32_t, 136, 0x20534444, 124, 0x100F, 1, 2, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
             0, 0);
    TEST_ADD(file, uint32_t, 32, 0x41, 0, 32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000, 0x1000, 0, 0, 0,
             0);
    TEST_ADD(file, uint32_t, 0xFF0000FF, 0xFFFF0000, 1);
    add_text(file, "plate");
    add_text(file, "ksPerPixelAlpha");
    TEST_ADD(file, uint8_t, made.blending, made.tested);
    test_file_add(file, &(uint32_t){0}, made.version == 4 ? 0 : 4);
    TEST_ADD(file, uint32_t, 1);
    add_text(file, "ksAlphaRef");
    TEST_ADD(file, float, made.reference, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    TEST_ADD(file, uint32_t, 2);
    for (uint32_t i = 0; i < 2; ++i) {
        add_text(file, i ? "txMaps" : "txDiffuse");
        TEST_ADD(file, uint32_t, i);
        add_text(file, "plate.DDS");
    }
}

// A plate on its nose, at z = 2, facing forward. Its exporters negate V.
static test_file write_car(car made)
{
    test_file file = {0};
    test_file_add(&file, "sc6969", 6);
    test_file_add(&file, (uint32_t[]){made.version ? made.version : 5, 0},
                  made.version > 5 ? 8 : 4);
    add_material(&file, made);
    TEST_ADD(&file, uint32_t, 1);
    add_text(&file, "Body");
    TEST_ADD(&file, uint8_t, 1, 0, 0, 0, 1);
    add_place(&file, 0.5f, 2);
    TEST_ADD(&file, uint32_t, made.skinned ? 3 : 2);
    add_text(&file, "Plate");
    TEST_ADD(&file, uint8_t, 0, 0, 0, 0, 1, 1, !made.hidden, 0);
    if (made.skinned) {
        TEST_ADD(&file, uint32_t, 1);
        add_text(&file, "Body");
        add_place(&file, 3, 0);
    }
    TEST_ADD(&file, uint32_t, 3);
    for (uint32_t i = 0; i < 3; ++i) {
        TEST_ADD(&file, float, i == 1, i == 2, 0, 0, 0, 1, i == 1, i == 2 ? -1.0f : 0, 1, 0, 0);
        test_file_add(&file, (float[]){1, 0, 0, 0, 0, -1, -1, -1}, made.skinned ? 32 : 0);
    }
    TEST_ADD(&file, uint32_t, 3);
    TEST_ADD(&file, uint16_t, 0, 1, made.last_index ? made.last_index : 2);
    TEST_ADD(&file, uint32_t, 0, 0);
    TEST_ADD(&file, float, made.nearest, 500);
    test_file_add(&file, (uint8_t[17]){[16] = 1}, made.skinned ? 0 : 17);
    return file;
}

static drift_model *read_car(const char *name, car made)
{
    const test_file file = write_car(made);
    return import_bytes(name, file.bytes, file.size, "untried on real files");
}

TEST(a_car_with_lettering_reads_forwards)
{
    drift_model *model = read_car("car.kn5", (car){.version = 6});
    expect_bounds(model, VEC3(0.5f, 0, 2), VEC3(1.5f, 1, 2));
    // To someone in front of it, +X is to the right, and the picture's top is up.
    const drift_geometry *plate = &model->primitives->geometry;
    assert_true(volume_of(model) > 0);
    for (uint32_t i = 0; i < plate->vertex_count; ++i) {
        assert_near(plate->uvs[0][i].x, plate->positions[i].x, 0);
        assert_near(plate->uvs[0][i].y, -plate->positions[i].y, 0);
    }
    assert_memory_equal(texels_of(model, 0, DRIFT_MAP_COLOR), "\xFF\0\0\xFF\0\0\xFF\xFF", 8);
    for (uint32_t kind = DRIFT_MAP_COLOR + 1; kind < DRIFT_MAP_COUNT; ++kind) {
        assert_int_equal(model->materials->maps[kind].image, DRIFT_NONE);
    }
    drift_model_destroy(model);
}

TEST(blending_comes_from_flags_and_a_reference_of_zero_is_a_half)
{
    static const struct {
        car made;
        drift_alpha_mode mode;
        float cutoff;
    } cases[] = {{{0}, DRIFT_ALPHA_OPAQUE, 0.5f},
                 {{.blending = 1}, DRIFT_ALPHA_BLEND, 0.5f},
                 {{.version = 4, .tested = 1, .reference = 0.75f}, DRIFT_ALPHA_MASK, 0.75f},
                 {{.tested = 1}, DRIFT_ALPHA_MASK, 0.5f},
                 {{.blending = 2, .reference = 0.25f}, DRIFT_ALPHA_MASK, 0.25f}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_model *model = read_car("car.kn5", cases[i].made);
        assert_int_equal(model->materials->surface.alpha_mode, cases[i].mode);
        assert_near(model->materials->surface.alpha_cutoff, cases[i].cutoff, 0);
        drift_model_destroy(model);
    }
}

TEST(a_skin_follows_its_bone_and_the_collider_beside_it_is_preferred)
{
    const test_file collider = write_car((car){.hidden = true});
    save_file("van/Collider.kn5", &collider);
    drift_model *model = read_car("van/van.kn5", (car){.skinned = true});
    expect_bounds(model, VEC3(3.5f, 0, 2), VEC3(4.5f, 1, 2));
    drift_geometry solid = drift_model_triangles(model, NULL, NULL);
    assert_vec3_near(drift_geometry_bounds(&solid).max, VEC3(1.5f, 1, 2), 0);
    drift_geometry_release(&solid);
    drift_model_destroy(model);
    model = read_car("car.kn5", (car){.hidden = true});
    assert_int_equal(model->part_count, 0);
    drift_model_destroy(model);
}

TEST(a_stand_in_for_the_distance_is_kept_but_not_shown)
{
    drift_model *model = read_car("car.kn5", (car){.nearest = 30});
    assert_int_equal(model->mesh_count, 1);
    assert_int_equal(model->part_count, 0);
    drift_model_destroy(model);
}

TEST(encrypted_unknown_and_damaged_files_are_refused_by_name)
{
    test_file file = write_car((car){.version = 7});
    import_refusal("car.kn5", file.bytes, file.size, "version 7");
    file = write_car((car){.last_index = 3});
    import_refusal("car.kn5", file.bytes, file.size, "\"Plate\" uses a vertex that it lacks");
    file = write_car((car){0});
    for (size_t size = 6; size < file.size; size += 7) {
        import_refusal("car.kn5", file.bytes, size, "truncated");
    }
    add_text(&file, "__AC_SHADERS_PATCH_KN5ENC_v1__");
    TEST_ADD(&file, uint32_t, 0, 1);
    import_refusal("car.kn5", file.bytes, file.size, "encrypted");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_car_with_lettering_reads_forwards),
        cmocka_unit_test(blending_comes_from_flags_and_a_reference_of_zero_is_a_half),
        cmocka_unit_test(a_skin_follows_its_bone_and_the_collider_beside_it_is_preferred),
        cmocka_unit_test(a_stand_in_for_the_distance_is_kept_but_not_shown),
        cmocka_unit_test(encrypted_unknown_and_damaged_files_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

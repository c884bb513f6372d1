// The files and images that a model names, and the extras that it carries.
#include "content/decoders.h"
#include "content/files.h"
#include "content/finder.h"

#include <stdio.h>

static void save(const char *name, uint8_t red)
{
    drift_arena arena = {0};
    const test_path path = test_scratch_path(name);
    const test_file png = test_png_pixel(red, 0, 0);
    assert_true(drift_folder_make(drift_path_beside(&arena, path.text, "."), NULL));
    assert_true(drift_file_write(path.text, png.bytes, png.size, NULL));
    drift_arena_release(&arena);
}

static void remember(void *user, const char *path)
{
    snprintf(user, sizeof(test_path), "%s", path);
}

// The red of the colour map. The check that stands in for a lost one has 255.
static uint8_t red_of(const char *uri, test_path *read)
{
    char json[2048];
    snprintf(json, sizeof(json),
             "'images':[{'uri':'%s'}],'textures':[{'source':0}],"
             "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]",
             uri);
    const test_file file = test_glb(json, NULL);
    test_logger log;
    test_logger_start(&log);
    const drift_model_options options = {.logger = &log.logger, .reading = remember, .user = read};
    drift_model *model = drift_model_read(test_scratch_path("kit/source/car.glb").text, file.bytes,
                                          file.size, &options, NULL);
    assert_non_null(model);
    const uint8_t red = *(uint8_t *)model->images[0].pixels;
    assert_int_equal(log.count, red == 255);
    drift_model_destroy(model);
    return red;
}

TEST(an_image_is_found_where_people_leave_it)
{
    static const struct {
        const char *uri, *file;
    } cases[] = {
        {"PARTS\\\\\\\\door\\\\\\\\Red%20Paint.PNG", "kit/source/Parts/Door/red paint.png"},
        {"C:\\\\Users\\\\Zoé\\\\work\\\\tyre.png", "kit/source/tyre.png"},
        {"/home/zoe/glass/base.png", "kit/source/glass/base.png"},
        {"file:///D:/art/wheel/base.png", "kit/source/Textures/wheel/base.png"},
        {"../../old/seat.png", "kit/textures/seat.png"},
        {"lamp.png", "kit/source/car.fbm/lamp.png"},
        {"roof.tga", "kit/source/maps/Roof.PNG"},
        {"façade.png", "kit/source/FAÇADE.PNG"},
        {"Été.png", "kit/source/e\xCC\x81te\xCC\x81.png"}, // as macOS saves it
        {"E\xCC\x80te\xCC\x80.png", "kit/source/ètè.png"},
        {"Ørn.png", "kit/source/ørn.png"},
    };
    save("kit/source/base.png", 99); // which a longer match comes before
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        save(cases[i].file, (uint8_t)i);
        test_path read = {""};
        assert_int_equal(red_of(cases[i].uri, &read), i);
        assert_true(drift_same_file(read.text, test_scratch_path(cases[i].file).text));
    }
}

TEST(an_absolute_path_is_never_opened)
{
    save("kit/source/other.png", 1);
    save("private/secret.png", 2);
    test_path read = {""};
    assert_int_equal(red_of(test_scratch_path("private/secret.png").text, &read), 255);
    assert_string_equal(read.text, test_scratch_path("kit/source/secret.png").text);
}

TEST(only_an_image_may_have_another_extension)
{
    save("alone/data.png", 1);
    drift_arena arena = {0};
    drift_finder finder = {.arena = &arena};
    const test_path model = test_scratch_path("alone/a.gltf");
    assert_non_null(drift_finder_find(&finder, model.text, "data.bin", true));
    assert_null(drift_finder_find(&finder, model.text, "data.bin", false));
    drift_finder_release(&finder);
    drift_arena_release(&arena);
}

#define WEBP "RIFF....WEBPVP8L"

// A block, whose first byte is the last of the file; but it refuses one that ends with "!".
static bool decode_webp(drift_image *image, const drift_allocator *allocator, const char *name,
                        drift_bytes bytes, drift_error *error)
{
    if (bytes.data[bytes.size - 1] == '!') {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "%s: this decoder cannot", name);
    }
    uint8_t *block = drift_allocate(allocator, 8, 1);
    *block = bytes.data[bytes.size - 1];
    *image = (drift_image){4, 4, DRIFT_IMAGE_BC1, block, .allocator = allocator};
    return true;
}

static const drift_decoders decoders = {.image = decode_webp};

static drift_model *read_texture(const char *extension, bool has_fallback, const char *content,
                                 const drift_model_options *options, drift_error *error)
{
    save("plain.png", 7);
    test_scratch_file("packed.webp", content);
    char json[1024];
    snprintf(json, sizeof(json),
             "'extensionsRequired':['%s'],'images':[{'uri':'plain.png'},{'uri':'packed.webp'}],"
             "'textures':[{%s'extensions':{'%s':{'source':1}}}],"
             "'materials':[{'emissiveTexture':{'index':0}}]",
             extension, has_fallback ? "'source':0," : "", extension);
    const test_file file = test_glb(json, NULL);
    return drift_model_read(test_scratch_path("a.glb").text, file.bytes, file.size, options, error);
}

// Destroys the model.
static uint8_t first_byte(drift_model *model)
{
    assert_non_null(model);
    const uint32_t image = model->materials[0].maps[DRIFT_MAP_EMISSIVE].image;
    assert_null(model->images[!image].pixels);
    const uint8_t byte = *(uint8_t *)model->images[image].pixels;
    drift_model_destroy(model);
    return byte;
}

TEST(a_texture_takes_the_best_image_that_can_be_read)
{
    static const char *const extensions[] = {"EXT_texture_webp", "EXT_texture_avif",
                                             "KHR_texture_basisu", "MSFT_texture_dds"};
    test_logger log;
    test_logger_start(&log);
    const drift_model_options plain = {.logger = &log.logger};
    const drift_model_options tools = {.logger = &log.logger, .decoders = &decoders};
    for (uint32_t i = 0; i < DRIFT_COUNT(extensions); ++i) {
        assert_int_equal(first_byte(read_texture(extensions[i], true, WEBP, &plain, NULL)), 7);
        assert_int_equal(first_byte(read_texture(extensions[i], true, WEBP "!", &tools, NULL)), 7);
        assert_contains(log.last, "their fallbacks show");
        assert_int_equal(first_byte(read_texture(extensions[i], true, WEBP, &tools, NULL)), 'L');
    }
}

TEST(an_image_that_only_the_tools_read_needs_their_decoder)
{
    drift_error error = {0};
    assert_null(read_texture("EXT_texture_webp", false, WEBP, NULL, &error));
    assert_int_equal(error.code, DRIFT_ERROR_UNCONVERTED);
    assert_contains(error.message, "packed.webp");
    const drift_model_options later = {.decoders = &decoders, .defer_images = true};
    assert_int_equal(first_byte(read_texture("EXT_texture_webp", false, WEBP, &later, NULL)), 'L');
    const drift_model_options bare = {.skip_images = true};
    drift_model *model = read_texture("EXT_texture_webp", false, WEBP, &bare, NULL);
    assert_non_null(model);
    drift_model_destroy(model);
}

TEST(extras_are_kept_and_core_values_win_over_glossiness)
{
    drift_model *model = test_model(
        "'nodes':[{'extras':{'body':{'mass':2}}},{'extras':{}},{'extras':3}],"
        "'materials':[{'extras':{'substance':'oak'}},{'pbrMetallicRoughness':{'baseColorFactor':"
        "[1,0,0,1]},'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[0,1,0,1]}"
        "}}]",
        NULL);
    assert_string_equal(model->nodes[0].extras, "{\"body\": {\"mass\": 2}}");
    assert_null(model->nodes[1].extras);
    assert_null(model->nodes[2].extras);
    assert_string_equal(model->materials[0].substance, "oak");
    assert_null(model->materials[1].substance);
    assert_true(model->materials[0].surface.metallic == 1);
    assert_vec3_near(model->materials[1].surface.color, drift_vec3_make(1, 0, 0), 0);
    drift_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_is_found_where_people_leave_it),
        cmocka_unit_test(an_absolute_path_is_never_opened),
        cmocka_unit_test(only_an_image_may_have_another_extension),
        cmocka_unit_test(a_texture_takes_the_best_image_that_can_be_read),
        cmocka_unit_test(an_image_that_only_the_tools_read_needs_their_decoder),
        cmocka_unit_test(extras_are_kept_and_core_values_win_over_glossiness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Merging, dropping, resizing and encoding a model's images.
#include "bake/baking.h"
#include "content/image/formats.h"
#include "tools/bake/passes/pictures.h"

enum {
    SIDE = 64
};

typedef uint32_t painter(uint32_t x, uint32_t y); // as 0xAABBGGRR

static uint32_t stripes(uint32_t x, uint32_t y)
{
    (void)y;
    return x % 2 ? 0xFFFFFFFF : 0xFF000000;
}

static uint32_t noise(uint32_t x, uint32_t y)
{
    return (uint32_t)drift_hash_mix(y * SIDE + x) | 0xFF000000;
}

static uint32_t fading(uint32_t x, uint32_t y)
{
    return (noise(x, y) & 0xFFFFFF) | (4 * x) << 24;
}

static uint32_t tilted(uint32_t x, uint32_t y)
{
    (void)x;
    (void)y;
    return 0xFFE6CC80; // (0, 0.6, 0.8)
}

static drift_picture painted(painter *paint, bool as_png)
{
    drift_picture picture = {0};
    drift_image_create(&picture.image, NULL, SIDE, SIDE, DRIFT_IMAGE_RGBA8, NULL);
    for (uint32_t i = 0; i < SIDE * SIDE; ++i) {
        ((uint32_t *)picture.image.pixels)[i] = paint(i % SIDE, i / SIDE);
    }
    if (as_png) {
        picture.file = drift_encode_png(&picture.image, NULL);
        drift_image_release(&picture.image);
    }
    return picture;
}

// Adds a material with that one map, on a shape of its own.
static drift_model_material *add_use(drift_model *model, drift_picture picture, drift_map_kind kind)
{
    drift_model_material material = drift_model_material_defaults();
    material.maps[kind].image = drift_give_picture(model, &picture);
    const uint32_t index = drift_model_add_material(model, &material);
    add_shape(model, drift_geometry_plane(NULL, (drift_vec2){1, 1}), index, NULL);
    return &model->materials[index];
}

static uint32_t image_of(const drift_model *model, uint32_t shape, drift_map_kind kind)
{
    return model->materials[model->primitives[shape].material].maps[kind].image;
}

// The first byte of its file; or 0 if it has none.
static uint8_t mark_of(drift_model *model, uint32_t shape, drift_map_kind kind)
{
    const drift_model_store *store = drift_model_store_of(model);
    for (uint32_t i = 0; i < store->encoded.count; ++i) {
        if (store->encoded.items[i].index == image_of(model, shape, kind)) {
            return (uint8_t)store->encoded.items[i].data.bytes[0];
        }
    }
    return 0;
}

enum {
    PNG_MARK = 0x89,
    JPEG_MARK = 0xFF,
};

static uint8_t green_of(const drift_model *model, uint32_t shape, drift_map_kind kind)
{
    drift_image pixels;
    assert_true(
        drift_image_decompress(&pixels, NULL, &model->images[image_of(model, shape, kind)], NULL));
    const uint8_t green = ((const uint8_t *)pixels.pixels)[1];
    drift_image_release(&pixels);
    return green;
}

static void convert(drift_baker *baker, drift_model *model)
{
    drift_bake_tidy(baker, model);
    assert_true(drift_bake_convert_images(baker, model, 0, 0));
}

BAKING_TEST(what_is_unused_goes_and_what_is_equal_merges_unless_it_has_its_own_name)
{
    drift_model *model = drift_model_create(NULL);
    add_use(model, painted(noise, true), DRIFT_MAP_COLOR);
    model->primitives[0].material = DRIFT_NONE;
    add_use(model, painted(stripes, true), DRIFT_MAP_COLOR)->name = "wood";
    add_use(model, painted(stripes, true), DRIFT_MAP_COLOR)->name = "wood.001";
    add_use(model, painted(stripes, true), DRIFT_MAP_COLOR)->name = "door";
    drift_model_material *shiny = add_use(model, painted(stripes, true), DRIFT_MAP_COLOR);
    shiny->name = "wood.002";
    shiny->surface.clearcoat = 1;
    drift_bake_tidy(*state, model);
    assert_int_equal(model->image_count, 1);
    assert_int_equal(model->material_count, 3);
    assert_int_equal(model->parts[2].material, 0);
    assert_string_equal(model->materials[model->parts[3].material].name, "door");
    drift_model *loaded = through_a_file(model, false);
    assert_int_equal(((const uint32_t *)loaded->images[0].pixels)[1], stripes(1, 0));
    drift_model_destroy(loaded);
    drift_model_destroy(model);
}

BAKING_TEST(an_image_with_two_meanings_is_halved_by_each)
{
    drift_baker *baker = *state;
    baker->options.max_texture = 20;
    drift_model *model = drift_model_create(NULL);
    add_use(model, painted(stripes, false), DRIFT_MAP_COLOR);
    add_use(model, painted(stripes, false), DRIFT_MAP_METALLIC_ROUGHNESS);
    convert(baker, model);
    assert_int_equal(mark_of(model, 0, DRIFT_MAP_COLOR), PNG_MARK);
    drift_model *loaded = through_a_file(model, false);
    assert_int_equal(loaded->images[0].width, 16);
    assert_near(green_of(loaded, 0, DRIFT_MAP_COLOR), 187.5, 0.5);
    assert_near(green_of(loaded, 1, DRIFT_MAP_METALLIC_ROUGHNESS), 127.5, 0.5);
    drift_model_destroy(loaded);
    drift_model_destroy(model);
}

BAKING_TEST(jpeg_spares_alpha_and_unless_asked_normal_maps)
{
    drift_baker *baker = *state;
    for (uint32_t all = 0; all < 2; ++all) {
        baker->options.codec = all ? DRIFT_BAKE_JPEG_ALL : DRIFT_BAKE_JPEG;
        drift_model *model = drift_model_create(NULL);
        add_use(model, painted(noise, true), DRIFT_MAP_COLOR);
        add_use(model, painted(fading, true), DRIFT_MAP_COLOR);
        add_use(model, painted(noise, true), DRIFT_MAP_NORMAL);
        convert(baker, model);
        assert_int_equal(mark_of(model, 0, DRIFT_MAP_COLOR), JPEG_MARK);
        assert_int_equal(mark_of(model, 1, DRIFT_MAP_COLOR), PNG_MARK);
        assert_int_equal(mark_of(model, 2, DRIFT_MAP_NORMAL), all ? JPEG_MARK : PNG_MARK);
        drift_model_destroy(model);
    }
}

BAKING_TEST(green_is_inverted_only_where_it_is_a_normal)
{
    drift_baker *baker = *state;
    baker->options.normals_directx = true;
    drift_model *model = drift_model_create(NULL);
    add_use(model, painted(tilted, true), DRIFT_MAP_COLOR);
    add_use(model, painted(tilted, true), DRIFT_MAP_NORMAL);
    convert(baker, model);
    drift_model *loaded = through_a_file(model, false);
    assert_int_equal(green_of(loaded, 0, DRIFT_MAP_COLOR), 0xCC);
    assert_int_equal(green_of(loaded, 1, DRIFT_MAP_NORMAL), 0xFF - 0xCC);
    drift_model_destroy(loaded);
    drift_model_destroy(model);
}

BAKING_TEST(blocks_go_by_use_and_have_every_mip)
{
    static const drift_map_kind kinds[] = {DRIFT_MAP_COLOR, DRIFT_MAP_COLOR, DRIFT_MAP_NORMAL,
                                           DRIFT_MAP_OCCLUSION};
    static const drift_image_format formats[][4] = {
        {DRIFT_IMAGE_BC7, DRIFT_IMAGE_BC7, DRIFT_IMAGE_BC5, DRIFT_IMAGE_BC4},
        {DRIFT_IMAGE_ETC2_RGB, DRIFT_IMAGE_ETC2_RGBA, DRIFT_IMAGE_EAC_RG, DRIFT_IMAGE_EAC_R}};
    drift_baker *baker = *state;
    for (uint32_t family = 0; family < 2; ++family) {
        baker->options.blocks = family ? DRIFT_BAKE_ETC2 : DRIFT_BAKE_BC;
        drift_model *model = drift_model_create(NULL);
        add_use(model, painted(stripes, true), kinds[0])->surface.alpha_mode = DRIFT_ALPHA_MASK;
        add_use(model, painted(fading, true), kinds[1])->surface.alpha_mode = DRIFT_ALPHA_MASK;
        add_use(model, painted(tilted, true), kinds[2]);
        add_use(model, painted(stripes, true), kinds[3]);
        convert(baker, model);
        for (uint32_t i = 0; i < DRIFT_COUNT(kinds); ++i) {
            const drift_image *image = &model->images[image_of(model, i, kinds[i])];
            assert_int_equal(image->format, formats[family][i]);
            assert_int_equal(image->levels, 7);
        }
        assert_near(green_of(model, 2, DRIFT_MAP_NORMAL), 0xCC, 1);
        assert_near(model->materials[0].maps[DRIFT_MAP_COLOR].mapping.strength, 1, 0);
        assert_near(model->materials[1].maps[DRIFT_MAP_COLOR].mapping.strength, 0, 0);
        drift_model_destroy(model);
    }
}

BAKING_TEST(blocks_shrink_by_their_own_mips_and_are_decoded_on_request)
{
    drift_baker *baker = *state;
    drift_model *model = drift_model_create(NULL);
    add_use(model, painted(noise, false), DRIFT_MAP_COLOR);
    baker->options.blocks = DRIFT_BAKE_BC;
    convert(baker, model);
    const drift_image second = drift_image_part(&model->images[0], 1, 0);
    const size_t size = (size_t)drift_image_size(&second);
    const uint64_t hash = drift_hash_bytes(second.pixels, size, 0);

    baker->options.blocks = DRIFT_BAKE_NO_BLOCKS;
    baker->options.max_texture = SIDE / 2;
    convert(baker, model);
    assert_int_equal(model->images[0].levels, 6);
    assert_true(drift_hash_bytes(model->images[0].pixels, size, 0) == hash);

    baker->options.decode_dds = true;
    convert(baker, model);
    assert_int_equal(mark_of(model, 0, DRIFT_MAP_COLOR), PNG_MARK);
    drift_model_destroy(model);
}

BAKING_TEST(damage_within_a_model_refuses_it)
{
    drift_model *model = drift_model_create(NULL);
    drift_picture picture = painted(noise, true);
    picture.file.size /= 2;
    add_use(model, picture, DRIFT_MAP_COLOR);
    assert_false(drift_bake_inspect_images(*state, model, NULL));
    assert_contains(((drift_baker *)*state)->error.message, "an embedded image");
    drift_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        baking_test(what_is_unused_goes_and_what_is_equal_merges_unless_it_has_its_own_name),
        baking_test(an_image_with_two_meanings_is_halved_by_each),
        baking_test(jpeg_spares_alpha_and_unless_asked_normal_maps),
        baking_test(green_is_inverted_only_where_it_is_a_normal),
        baking_test(blocks_go_by_use_and_have_every_mip),
        baking_test(blocks_shrink_by_their_own_mips_and_are_decoded_on_request),
        baking_test(damage_within_a_model_refuses_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The pace and the lifetimes of uploads and of encoding in the background, on the null device.
#include "stage.h"

#include "device/gpu/front.h"
#include "view/render/renderer.h"

#include <stdlib.h>

static drift_image blank(drift_image_format format, uint32_t side, uint32_t layers)
{
    drift_image image = {side, side, format, .layers = layers};
    assert_true(drift_image_allocate(&image, NULL, NULL));
    return image;
}

static drift_gpu_texture_desc held(const test_stage *stage, drift_texture texture)
{
    return drift_gpu_texture_describe(stage->gpu,
                                      drift_texture_find(stage->renderer, texture)->texture);
}

// The image is released.
static drift_texture created(test_stage *stage, drift_image image, drift_image_meaning meaning)
{
    const drift_texture texture = drift_texture_create(stage->renderer, &image, meaning, NULL);
    drift_image_release(&image);
    assert_int_not_equal(texture.generation, 0);
    return texture;
}

static drift_render_stats finish_encoding(test_stage *stage)
{
    while (stage->renderer->recodings) {
        stage_frame(stage);
    }
    return drift_render_get_stats(stage->renderer);
}

static void each_step_does_a_bounded_share_of_the_work(void **state)
{
    test_stage *stage = *state;
    // A level of 1 MiB is four steps to send, four to halve and sixteen to decode.
    const struct {
        drift_image_format format;
        drift_image_meaning meaning;
        uint32_t hidden, least, most;
    } cases[] = {{DRIFT_IMAGE_BC7, DRIFT_IMAGE_COLOR, 0, 1, 2},
                 {DRIFT_IMAGE_RGBA8, DRIFT_IMAGE_COLOR, 0, 9, 11},
                 {DRIFT_IMAGE_RGBA8, DRIFT_IMAGE_NORMAL, 0, 6, 8},
                 {DRIFT_IMAGE_BC7, DRIFT_IMAGE_COLOR, DRIFT_BLOCKS_BC, 18, 20}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_gpu_hide_blocks(stage->gpu, cases[i].hidden);
        drift_image image = blank(cases[i].format, 512, 1);
        const drift_texture texture =
            drift_texture_begin_upload(stage->renderer, &image, cases[i].meaning, NULL);
        uint32_t steps = 1;
        while (drift_texture_upload_step(stage->renderer, texture, NULL) == DRIFT_GPU_PENDING) {
            ++steps;
        }
        assert_in_range(steps, cases[i].least, cases[i].most);
        assert_int_equal(drift_texture_upload_step(stage->renderer, texture, NULL),
                         DRIFT_GPU_READY);
        drift_image_release(&image);
    }
}

static void an_upload_can_be_given_up_at_any_step(void **state)
{
    test_stage *stage = *state;
    drift_gpu_hide_blocks(stage->gpu, DRIFT_BLOCKS_BC);
    drift_image image = blank(DRIFT_IMAGE_BC1, 96, 6);
    for (uint32_t i = 0; i < 32; ++i) {
        image.cube = i % 2;
        const drift_texture texture =
            drift_texture_begin_upload(stage->renderer, &image, DRIFT_IMAGE_COLOR_ALPHA, NULL);
        for (uint32_t step = 0; step < i / 2; ++step) {
            drift_texture_upload_step(stage->renderer, texture, NULL);
        }
        drift_texture_destroy(stage->renderer, texture);
        drift_error error;
        assert_int_equal(drift_texture_upload_step(stage->renderer, texture, &error),
                         DRIFT_GPU_FAILED);
    }
    assert_int_equal(stage_frame(stage).textures_waiting, 0);
    // And one is left for the renderer to free.
    drift_texture_begin_upload(stage->renderer, &image, DRIFT_IMAGE_COLOR, NULL);
    drift_image_release(&image);
}

static void each_format_becomes_the_etc2_that_suits_it_one_at_a_time(void **state)
{
    test_stage *stage = *state;
    drift_gpu_hide_blocks(stage->gpu, DRIFT_BLOCKS_BC | DRIFT_BLOCKS_ASTC);
    const struct {
        drift_image_format format;
        uint32_t side;
        drift_image_meaning meaning;
        drift_gpu_format wanted;
    } cases[] = {{DRIFT_IMAGE_BC1, 1030, DRIFT_IMAGE_COLOR, DRIFT_FORMAT_ETC2_RGB_SRGB},
                 {DRIFT_IMAGE_BC3, 8, DRIFT_IMAGE_COLOR_ALPHA, DRIFT_FORMAT_ETC2_RGBA_SRGB},
                 {DRIFT_IMAGE_BC4, 8, DRIFT_IMAGE_DATA, DRIFT_FORMAT_EAC_R},
                 {DRIFT_IMAGE_BC5, 8, DRIFT_IMAGE_NORMAL, DRIFT_FORMAT_EAC_RG},
                 {DRIFT_IMAGE_ASTC_10X5, 270, DRIFT_IMAGE_DATA, DRIFT_FORMAT_ETC2_RGB},
                 {DRIFT_IMAGE_BC6H, 8, DRIFT_IMAGE_LIGHT, DRIFT_FORMAT_RGB9E5}};
    drift_texture textures[DRIFT_COUNT(cases)];
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        textures[i] = created(stage, blank(cases[i].format, cases[i].side, 1), cases[i].meaning);
    }
    assert_int_equal(stage_frame(stage).textures_waiting, 5);
    assert_null(stage->renderer->recodings->next->errand);
    const drift_render_stats stats = finish_encoding(stage);
    assert_true(stats.textures_decoded == 6 && stats.textures_reencoded == 5);
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        assert_int_equal(held(stage, textures[i]).format, cases[i].wanted);
    }
    assert_int_equal(held(stage, textures[0]).levels, 11);
}

static void what_is_replaced_or_destroyed_meanwhile_is_not_swapped(void **state)
{
    test_stage *stage = *state;
    drift_gpu_hide_blocks(stage->gpu, DRIFT_BLOCKS_BC);
    drift_image pixels = blank(DRIFT_IMAGE_RGBA8, 8, 1);
    const drift_texture replaced = created(stage, blank(DRIFT_IMAGE_BC1, 8, 1), DRIFT_IMAGE_DATA);
    const drift_texture destroyed = created(stage, blank(DRIFT_IMAGE_BC1, 8, 1), DRIFT_IMAGE_DATA);
    stage_frame(stage);
    assert_true(drift_texture_update(stage->renderer, replaced, 0, &pixels, NULL));
    drift_texture_destroy(stage->renderer, destroyed);
    const drift_texture in_its_slot = created(stage, pixels, DRIFT_IMAGE_DATA);
    assert_int_equal(finish_encoding(stage).textures_reencoded, 0);
    assert_int_equal(held(stage, replaced).format, DRIFT_FORMAT_RGBA8);
    assert_int_equal(held(stage, in_its_slot).format, DRIFT_FORMAT_RGBA8);
    created(stage, blank(DRIFT_IMAGE_BC1, 8, 1), DRIFT_IMAGE_DATA);
    stage_frame(stage);
}

static void a_slice_goes_into_what_its_array_has_become(void **state)
{
    test_stage *stage = *state;
    drift_image blocks = blank(DRIFT_IMAGE_BC1, 8, 1);
    drift_image pixels = blank(DRIFT_IMAGE_RGBA8, 8, 1);
    const drift_texture of_pixels =
        created(stage, blank(DRIFT_IMAGE_RGBA8, 8, 2), DRIFT_IMAGE_COLOR);
    assert_true(drift_texture_update(stage->renderer, of_pixels, 1, &blocks, NULL));
    assert_int_equal(held(stage, of_pixels).format, DRIFT_FORMAT_RGBA8_SRGB);

    drift_gpu_hide_blocks(stage->gpu, DRIFT_BLOCKS_BC);
    const drift_texture of_blocks = created(stage, blank(DRIFT_IMAGE_BC1, 8, 2), DRIFT_IMAGE_COLOR);
    finish_encoding(stage);
    assert_true(drift_texture_update(stage->renderer, of_blocks, 1, &blocks, NULL));
    assert_int_equal(held(stage, of_blocks).format, DRIFT_FORMAT_ETC2_RGB_SRGB);
    drift_error error;
    assert_false(drift_texture_update(stage->renderer, of_blocks, 1, &pixels, &error));
    assert_contains(error.message, "one is 8x8 bc1 and another 8x8 rgba8");
    ((uint8_t *)blocks.pixels)[4] = 3;
    assert_false(drift_texture_update(stage->renderer, of_blocks, 1, &blocks, &error));
    assert_contains(error.message, "has alpha");
    drift_image_release(&blocks);
    drift_image_release(&pixels);
}

static void blocks_are_decoded_where_their_size_will_not_do(void **state)
{
    test_stage *stage = *state;
    stage->gpu->common.whole_blocks = DRIFT_BLOCKS_BC | DRIFT_BLOCKS_ETC2;
    const drift_texture odd = created(stage, blank(DRIFT_IMAGE_BC7, 6, 1), DRIFT_IMAGE_DATA);
    assert_int_equal(held(stage, odd).format, DRIFT_FORMAT_RGBA8);
    assert_null(stage->renderer->recodings);

    stage->gpu->common.info.max_texture_side = 8;
    for (uint32_t levels = 1; levels <= 2; ++levels) {
        drift_image large = {16, 16, DRIFT_IMAGE_BC7, .levels = levels};
        assert_true(drift_image_allocate(&large, NULL, NULL));
        const drift_gpu_texture_desc desc = held(stage, created(stage, large, DRIFT_IMAGE_DATA));
        stage_expect_warning(stage, "drawn at 8x8");
        assert_int_equal(desc.format, levels == 2 ? DRIFT_FORMAT_BC7 : DRIFT_FORMAT_RGBA8);
        assert_int_equal(desc.levels, levels == 2 ? 1 : 4);
    }
}

static void formats_are_listed_by_preference_less_those_that_are_hidden(void **state)
{
    test_stage *stage = *state;
    drift_image_format formats[DRIFT_IMAGE_FORMAT_COUNT];
    assert_int_equal(drift_texture_list_formats(stage->renderer, formats), 26);
    assert_true(formats[0] == DRIFT_IMAGE_BC7 && formats[7] == DRIFT_IMAGE_ASTC_4X4);

    drift_gpu_desc desc = drift_gpu_defaults();
    desc.backend = DRIFT_GPU_NULL;
    desc.hidden_blocks = DRIFT_BLOCKS_BC;
    setenv("DRIFT_HIDE_BLOCKS", "astc", 1);
    drift_gpu *gpu = drift_gpu_create(&desc, NULL);
    unsetenv("DRIFT_HIDE_BLOCKS");
    assert_int_equal(drift_gpu_get_info(gpu).block_format_count, 8);
    assert_int_equal(drift_gpu_get_info(gpu).block_formats[0], DRIFT_FORMAT_EAC_RG);
    drift_gpu_destroy(gpu);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NULL_TEST(each_step_does_a_bounded_share_of_the_work),
        NULL_TEST(an_upload_can_be_given_up_at_any_step),
        NULL_TEST(each_format_becomes_the_etc2_that_suits_it_one_at_a_time),
        NULL_TEST(what_is_replaced_or_destroyed_meanwhile_is_not_swapped),
        NULL_TEST(a_slice_goes_into_what_its_array_has_become),
        NULL_TEST(blocks_are_decoded_where_their_size_will_not_do),
        NULL_TEST(formats_are_listed_by_preference_less_those_that_are_hidden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

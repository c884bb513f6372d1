// Temporal anti-aliasing and DriftTR.
#include "subjects.h"

#include <stdio.h>
#include <stdlib.h>

#define FLICKER 2 // levels, by which a pixel may change from frame to frame unseen

static void use_taa(test_stage *stage, float upscale)
{
    stage->settings.antialias = DRIFT_ANTIALIAS_TAA;
    stage->settings.upscale = upscale;
}

static void turned_card(test_stage *stage, drift_material material, drift_vec3 place,
                        drift_vec3 size, float angle)
{
    drift_draw draw = draw_of(stage->card, material, place, size);
    draw.transform = drift_affine_make(drift_dvec3_from(place),
                                       drift_quat_axis_angle(vec3(0, 0, 1), angle), size);
    drift_render_draw(stage->renderer, &draw);
}

// Bars from a third of a pixel wide, upright and leaning, and a spark, in pixels of that size.
static void draw_grilles(test_stage *stage, const drift_material paints[2], float pixel)
{
    for (int i = 0; i < 48; ++i) {
        const float width = pixel * (0.3f + 0.04f * (float)i);
        const float along = (float)i / 7;
        turned_card(stage, paints[0], vec3(along - 7.5f, 0, 0), vec3(width, 8, 1), 0);
        turned_card(stage, paints[0], vec3(along + 0.3f, 0, 0), vec3(width, 6, 1),
                    0.003f * (float)(i * i % 47));
        turned_card(stage, paints[0], vec3(0, along - 3.4f, -1), vec3(width, 6, 1), 1.5f);
    }
    stage_card(stage, paints[1], 6, 4.2f, pixel / 2);
}

// In the frames of the next period and more.
static int flickering_pixels(test_stage *stage, const drift_material paints[2], float pixel)
{
    const int pixels = (int)(stage->frame.width * stage->frame.height);
    uint8_t *ranges = drift_allocate(NULL, pixels, 2);
    for (int frame = 0; frame < 13; ++frame) {
        draw_grilles(stage, paints, pixel);
        const uint8_t *levels = stage_picture(stage)->pixels;
        for (size_t i = 0; i < (size_t)pixels; ++i) {
            ranges[2 * i] = (uint8_t)drift_max_u32(ranges[2 * i], levels[4 * i]);
            ranges[2 * i + 1] = (uint8_t)drift_max_u32(ranges[2 * i + 1], 255 - levels[4 * i]);
        }
    }
    int count = 0;
    for (size_t i = 0; i < (size_t)pixels; ++i) {
        count += ranges[2 * i] - (255 - ranges[2 * i + 1]) > FLICKER;
    }
    drift_free(NULL, ranges);
    return count;
}

static void settle_grilles(test_stage *stage, const drift_material paints[2], float pixel)
{
    for (uint32_t frame = 0; frame < drift_render_frames_to_settle(&stage->settings); ++frame) {
        draw_grilles(stage, paints, pixel);
        stage_frame(stage);
    }
}

static void paused_grilles_do_not_flicker(void **state)
{
    test_stage *stage = *state;
    const drift_material paints[] = {stage_glow(stage, all(0.9f)), stage_glow(stage, all(40))};
    const uint32_t times =
        getenv("DRIFT_TEST_LONG") || !drift_gpu_get_info(stage->gpu).software ? 5 : 1;
    const float pixel = 1 / (float)(times * PIXELS_A_METRE);
    stage->frame.width *= times;
    stage->frame.height *= times;
    use_taa(stage, 1);
    stage->settings.bloom = true;
    const int at_first = flickering_pixels(stage, paints, pixel);
    settle_grilles(stage, paints, pixel);
    const int at_rest = flickering_pixels(stage, paints, pixel);
    printf("Flickering pixels at %up: %d at first, %d at rest\n", stage->frame.height, at_first,
           at_rest);
    assert_true(at_first > 1000);
    assert_in_range(at_rest, 0, 3);
}

static float distance_between(const drift_image *image, const drift_image *finer)
{
    const int times = (int)(finer->width / image->width);
    double sum = 0;
    for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
        float mean = 0;
        for (int i = 0; i < times * times; ++i) {
            mean += red_at(finer, pixel % STAGE_WIDTH * times + i % times,
                           pixel / STAGE_WIDTH * times + i / times);
        }
        sum += pow(pixel_of(image, pixel).x - mean / (float)(times * times), 2);
    }
    return (float)sqrt(sum / STAGE_PIXELS);
}

static void upscaling_by_two_is_nearer_the_truth_than_full_size_without_anti_aliasing(void **state)
{
    test_stage *stage = *state;
    const drift_material paints[] = {stage_glow(stage, all(1)), stage_glow(stage, all(1))};
    const float pixel = 1.0f / PIXELS_A_METRE;
    draw_grilles(stage, paints, pixel);
    const drift_image *plain = stage_radiance(stage);
    stage->frame.width *= 6;
    stage->frame.height *= 6;
    draw_grilles(stage, paints, pixel);
    const drift_image *truth = stage_radiance(stage);
    stage->frame.width = STAGE_WIDTH;
    stage->frame.height = STAGE_HEIGHT;

    use_taa(stage, 2);
    draw_grilles(stage, paints, pixel);
    const float at_first = distance_between(stage_radiance(stage), truth);
    assert_int_equal(drift_render_get_stats(stage->renderer).drawn_width, STAGE_WIDTH / 2);
    settle_grilles(stage, paints, pixel);
    draw_grilles(stage, paints, pixel);
    const drift_image *rebuilt = stage_radiance(stage);
    printf("RMS error: %.3f with no anti-aliasing; upscaled, %.3f at first and %.3f at rest\n",
           distance_between(plain, truth), at_first, distance_between(rebuilt, truth));
    assert_true(distance_between(rebuilt, truth) < distance_between(plain, truth) / 2);
    assert_true(at_first > distance_between(plain, truth));
    assert_near(sum_of(rebuilt).x * 36 / sum_of(truth).x, 1, 0.03);
    assert_in_range(flickering_pixels(stage, paints, pixel), 0, 3);
}

// Stripes with and without red, so that no neighbour's range can hide a red trail by itself.
static drift_material striped_wall(test_stage *stage)
{
    uint32_t texels[256];
    for (uint32_t i = 0; i < DRIFT_COUNT(texels); ++i) {
        texels[i] = i % 2 ? RED_TEXEL : BLUE_TEXEL;
    }
    drift_material_desc desc = unlit_of(all(1));
    desc.maps[DRIFT_MAP_COLOR].texture =
        stage_slices(stage, 1, DRIFT_COUNT(texels), 1, texels, DRIFT_IMAGE_COLOR);
    return stage_material(stage, &desc);
}

// The most red that a runner adds where it was until three frames ago.
static float trail_of(test_stage *stage, drift_material runner, uint32_t flags, float speed)
{
    enum {
        FRAMES = 10
    };
    const drift_material wall = striped_wall(stage);
    const drift_image *images[2];
    for (int present = 0; present < 2; ++present) {
        for (int frame = 0; frame <= FRAMES; ++frame) {
            stage->view.cut = frame == 0;
            stage_draw(stage, stage->card, wall, vec3(0, 0, -2), all(32));
            drift_draw draw =
                draw_of(stage->card, runner,
                        vec3(2 + speed * (float)(frame - FRAMES) / PIXELS_A_METRE, 0, 0), all(4));
            draw.flags = flags;
            draw.visibility = present;
            drift_render_draw(stage->renderer, &draw);
            if (frame < FRAMES) {
                stage_frame(stage);
            }
        }
        images[present] = stage_radiance(stage);
    }
    assert_true(seen(stage, images[1], 2, 0).x > 0.9f);
    float most = 0;
    for (int column = (int)(-FRAMES * speed); column < (int)floorf(-3 * speed); ++column) {
        float added = 0;
        for (int row = -16; row < 16; ++row) {
            added += red_at(images[1], STAGE_WIDTH / 2 + column, STAGE_HEIGHT / 2 + row) -
                     red_at(images[0], STAGE_WIDTH / 2 + column, STAGE_HEIGHT / 2 + row);
        }
        // The wall is half red already.
        most = fmaxf(most, added / 32 / 0.5f);
    }
    return most;
}

static void what_moves_leaves_no_trail_whether_solid_or_blended(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = unlit_of(vec3(1, 0, 0));
    const drift_material solid = stage_material(stage, &desc);
    desc.surface.alpha_mode = DRIFT_ALPHA_BLEND;
    const drift_material pane = stage_material(stage, &desc);
    use_taa(stage, 1);
    // Gathered, and with no depth, a pane has no motion of its own.
    assert_true(trail_of(stage, pane, DRIFT_DRAW_GATHERED, 4) > 0.2f);
    assert_near(trail_of(stage, pane, 0, 4), 0, 0);
    const float at_full_size = trail_of(stage, solid, 0, 1.3f);
    use_taa(stage, 2);
    const float upscaled = trail_of(stage, solid, 0, 4);
    printf("Left after three frames: %.1f%%, and upscaled %.1f%%\n", 100 * at_full_size,
           100 * upscaled);
    assert_true(at_full_size < 0.05f && upscaled < 0.05f);
}

static void a_change_of_light_shows_at_once_and_a_cut_leaves_no_trace(void **state)
{
    test_stage *stage = *state;
    const drift_material paints[] = {stage_glow(stage, all(0.9f)), stage_glow(stage, all(1))};
    const float pixel = 1.0f / PIXELS_A_METRE;
    use_taa(stage, 1);
    stage_surround(stage, all(0.2f));
    draw_grilles(stage, paints, 2 * pixel);
    const drift_image *fresh = picture_of_cut(stage);
    settle_grilles(stage, paints, pixel);
    // Across a step of the targets' scale too.
    const drift_vec3 lights[] = {{0.2f, 0.1f, 0.4f}, all(0.2f), all(3.2f), all(0.2f)};
    for (uint32_t i = 0; i < DRIFT_COUNT(lights); ++i) {
        stage_surround(stage, lights[i]);
        draw_grilles(stage, paints, pixel);
        assert_vec3_near(pixel_at(stage_radiance(stage), 3, 3), lights[i], 0.005);
    }
    draw_grilles(stage, paints, 2 * pixel);
    assert_near(largest_difference(picture_of_cut(stage), fresh), 0, 0);
    // The frame of the cut may be one that is refused.
    assert_false(drift_render_frame(stage->renderer, &(drift_frame){0}, &(drift_error){0}));
    draw_grilles(stage, paints, 2 * pixel);
    assert_near(largest_difference(stage_picture(stage), fresh), 0, 0);
}

static void a_panning_view_stays_sharp_and_text_never_jitters(void **state)
{
    test_stage *stage = *state;
    const drift_material white = stage_glow(stage, all(1));
    drift_label label = drift_label_defaults();
    label.position = (drift_vec2){4, 4};
    const drift_image *plain = NULL;
    const drift_image *image = NULL;
    for (int frame = 0; frame < 24; ++frame) {
        stage->view.position.x = (23 - frame) * 1.37 / PIXELS_A_METRE;
        stage_card(stage, white, 3, 0, 6);
        drift_render_text(stage->renderer, &label, "Score");
        if (frame == 0) {
            plain = stage_picture(stage);
            use_taa(stage, 1.5f);
        } else if (frame == 23) {
            image = stage_picture(stage);
        } else {
            stage_frame(stage);
        }
    }
    assert_near(linear_of(red_at(image, STAGE_WIDTH / 2 - 2, 72)), 0, 0.05);
    assert_near(linear_of(red_at(image, STAGE_WIDTH / 2 + 1, 72)), 1, 0.05);
    for (int pixel = 0; pixel < 64 * 24; ++pixel) {
        assert_near(red_at(image, pixel % 64, pixel / 64), red_at(plain, pixel % 64, pixel / 64),
                    0);
    }
}

// Of what they truly hide of the wall, which is a third of a pixel each.
static float share_of_wires_kept(test_stage *stage, float height_over_wall)
{
    enum {
        WIRES = 20
    };
    const drift_material materials[] = {stage_glow(stage, all(1)), stage_glow(stage, all(0))};
    const drift_image *image = NULL;
    for (int frame = 0; frame < 24; ++frame) {
        stage->view.cut = frame == 0;
        stage->view.position.x = frame * 0.11 / PIXELS_A_METRE;
        stage_card(stage, materials[0], 0, 0, 40);
        for (int i = 0; i < WIRES; ++i) {
            glow_at(stage, materials[1], vec3(9.37f * (float)i - 90, 0, height_over_wall),
                    (drift_vec2){1.0f / 3, 400});
        }
        image = stage_radiance(stage);
    }
    return (STAGE_PIXELS - sum_of(image).x) / (WIRES * STAGE_HEIGHT / 3.0f);
}

static void wires_stay_while_the_view_moves(void **state)
{
    use_taa(*state, 1);
    assert_near(share_of_wires_kept(*state, 3), 1, 0.25);
    // With no depth to tell them by, each frame that misses one wipes it out.
    assert_true(share_of_wires_kept(*state, 0.01f) < 0.5f);
}

static void a_dithered_mask_and_a_fade_become_smooth(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = unlit_of(all(1));
    drift_draw fading = draw_of(stage->card, stage_material(stage, &desc), all(0), all(9));
    fading.fade = 0.7f;
    desc.surface.alpha_mode = DRIFT_ALPHA_MASK;
    desc.surface.dithered = true;
    desc.surface.alpha = 0.3f;
    const drift_draw draws[] = {fading,
                                draw_of(stage->card, stage_material(stage, &desc), all(0), all(9))};
    use_taa(stage, 1);
    for (uint32_t i = 0; i < DRIFT_COUNT(draws); ++i) {
        for (int frame = 0; frame < 20; ++frame) {
            stage->view.cut = frame == 0;
            drift_render_draw(stage->renderer, &draws[i]);
            stage_frame(stage);
        }
        drift_render_draw(stage->renderer, &draws[i]);
        const drift_image *image = stage_radiance(stage);
        assert_near(mean_of_card(image).x, 0.3, 0.02);
        // A still pattern's is 0.46.
        assert_true(deviation_of_card(image) < 0.1f);
    }
}

static void occlusion_keeps_still_under_the_jitter(void **state)
{
    test_stage *stage = *state;
    const drift_material white = stage_surface(stage, all(1), 0, 1);
    use_taa(stage, 1);
    stage->settings.ao = true;
    stage->frame.width = STAGE_WIDTH / 4;
    stage->frame.height = STAGE_HEIGHT / 4;
    stage_surround(stage, all(0.8f));
    stage_look(stage, vec3(2, 3, 4), all(0));
    const uint32_t frames = drift_render_frames_to_settle(&stage->settings);
    const drift_image *last = NULL;
    for (uint32_t frame = 0; frame < frames + 3; ++frame) {
        stage_draw(stage, stage->box, white, vec3(0, -0.5f, 0), vec3(100, 1, 100));
        stage_draw(stage, stage->ball, white, vec3(0, 1, 0), all(2));
        const drift_image *image = stage_picture(stage);
        if (frame == 1 || frame >= frames) {
            assert_int_equal(largest_difference(image, last) > FLICKER, frame == 1);
        }
        last = image;
    }
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(paused_grilles_do_not_flicker),
    STAGE_TEST(upscaling_by_two_is_nearer_the_truth_than_full_size_without_anti_aliasing),
    STAGE_TEST(what_moves_leaves_no_trail_whether_solid_or_blended),
    STAGE_TEST(a_change_of_light_shows_at_once_and_a_cut_leaves_no_trace),
    STAGE_TEST(a_panning_view_stays_sharp_and_text_never_jitters),
    STAGE_TEST(wires_stay_while_the_view_moves),
    STAGE_TEST(a_dithered_mask_and_a_fade_become_smooth),
    STAGE_TEST(occlusion_keeps_still_under_the_jitter),
};
const test_subject temporal_tests = {tests, DRIFT_COUNT(tests)};

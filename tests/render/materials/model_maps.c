// What mips may change of a model's maps, and what glTF says that they may not.
#include "base/hash.h"
#include "subjects.h"

#include <string.h>

enum {
    MASK_SIDE = 512,
    CARD_METRES = 8,
};

static const drift_vec3 head_on = {0, 0, 1};

static float peak_of(float roughness)
{
    return 1 / (4 * DRIFT_PIF * powf(roughness, 4));
}

// A slab the size of the card, as a model that takes the image for its map of that kind.
static const drift_image *show_model(test_stage *stage, drift_model_material material,
                                     drift_map_kind kind, drift_image image)
{
    drift_model *model = drift_model_create(NULL);
    drift_geometry slab = drift_geometry_box(NULL, vec3(CARD_METRES, CARD_METRES, 0.1f));
    const drift_affine place = place_at(all(0));
    material.maps[kind].image = drift_model_add_image(model, &image);
    const uint32_t look = drift_model_add_material(model, &material);
    drift_model_add_node(model, drift_model_add_mesh(model, &slab, look), &place);
    const drift_render_model handle = drift_render_model_create(stage->renderer, model, NULL);
    drift_model_destroy(model);
    const drift_draw draw = drift_draw_defaults();
    drift_render_model_draw(stage->renderer, handle, &draw);
    const drift_image *shown = stage_radiance(stage);
    drift_render_model_destroy(stage->renderer, handle);
    return shown;
}

static drift_image blank_image(uint32_t side)
{
    return (drift_image){.width = side,
                         .height = side,
                         .format = DRIFT_IMAGE_RGBA8,
                         .pixels = drift_allocate(NULL, (size_t)side * side, 4)};
}

// The share of the card that shows, where a pixel averages 16 texels.
static float share_shown(test_stage *stage, uint8_t (*alpha_at)(uint32_t), float cutoff)
{
    drift_image image = blank_image(MASK_SIDE);
    uint8_t(*texels)[4] = image.pixels;
    for (uint32_t i = 0; i < MASK_SIDE * MASK_SIDE; ++i) {
        texels[i][0] = UINT8_MAX;
        texels[i][3] = alpha_at(i);
    }
    drift_model_material material = drift_model_material_defaults();
    material.surface = unlit_of(all(1)).surface;
    material.surface.alpha_mode = DRIFT_ALPHA_MASK;
    material.surface.alpha_cutoff = cutoff;
    return mean_of_card(show_model(stage, material, DRIFT_MAP_COLOR, image)).x;
}

static uint8_t ramp(uint32_t texel)
{
    return (uint8_t)(texel / 2);
}

// Three in ten, at random.
static uint8_t needles(uint32_t texel)
{
    return (uint8_t)drift_hash_bytes(&texel, sizeof(texel), 0) < 77 ? UINT8_MAX : 0;
}

static void
a_ramp_of_alpha_is_cut_at_its_cutoff_from_afar_while_needles_keep_their_cover(void **state)
{
    test_stage *stage = *state;
    for (int quarters = 1; quarters < 4; ++quarters) {
        const float cutoff = 0.25f * (float)quarters;
        assert_near(share_shown(stage, ramp, cutoff), 1 - cutoff, 0.01);
    }
    assert_near(share_shown(stage, needles, 0.5f), 0.35, 0.1);
}

// Flat, and nine tenths as long as it should be.
static drift_image short_normal(void)
{
    const uint8_t texel[4] = {128, 128, 128 + 114, 255};
    const drift_image image = blank_image(1);
    memcpy(image.pixels, texel, sizeof(texel));
    return image;
}

static void a_normal_that_was_saved_short_is_no_rougher(void **state)
{
    test_stage *stage = *state;
    drift_model_material material = drift_model_material_defaults();
    material.surface = surface_of(all(1), 1, 0.2f).surface;
    stage_sun(stage, head_on, 1);
    const drift_image *metal = show_model(stage, material, DRIFT_MAP_NORMAL, short_normal());
    assert_near(seen(stage, metal, 0, 0).x / peak_of(0.2f), 1, 0.01);

    material.surface = glow_of(all(0)).surface;
    material.surface.clearcoat = 1;
    material.surface.clearcoat_roughness = 0.2f;
    stage_sun(stage, head_on, 1);
    const drift_image *coat =
        show_model(stage, material, DRIFT_MAP_CLEARCOAT_NORMAL, short_normal());
    assert_near(seen(stage, coat, 0, 0).x / (DIELECTRIC * peak_of(0.2f)), 1, 0.01);
}

// KHR_materials_clearcoat gives a coat the lobe of a plain black surface.
static void ribs_too_fine_to_see_roughen_a_coat_as_they_do_a_base(void **state)
{
    test_stage *stage = *state;
    const uint32_t ribs[] = {0xC080EEFF, 0x4080EEFF, 0xC080EEFF, 0x4080EEFF};
    drift_material_map map = {stage_slices(stage, 2, 2, 1, ribs, DRIFT_IMAGE_DATA),
                              drift_mapping_defaults()};
    map.mapping.scale = (drift_vec2){256, 256};
    drift_material_desc bare = surface_of(all(0), 0, 0.1f);
    bare.maps[DRIFT_MAP_NORMAL] = map;
    drift_material_desc coated = glow_of(all(0));
    coated.surface.clearcoat = 1;
    coated.surface.clearcoat_roughness = 0.1f;
    coated.maps[DRIFT_MAP_CLEARCOAT_NORMAL] = map;
    assert_near(under_sun(stage, &coated, head_on).x / under_sun(stage, &bare, head_on).x, 1, 0.03);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(a_ramp_of_alpha_is_cut_at_its_cutoff_from_afar_while_needles_keep_their_cover),
    STAGE_TEST(a_normal_that_was_saved_short_is_no_rougher),
    STAGE_TEST(ribs_too_fine_to_see_roughen_a_coat_as_they_do_a_base),
};
const test_subject model_map_tests = {tests, DRIFT_COUNT(tests)};

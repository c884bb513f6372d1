// Small textures and set-ups that the tests of materials share. A texel is written 0xRRGGBBAA.
#ifndef DRIFT_TESTS_SAMPLES_H
#define DRIFT_TESTS_SAMPLES_H

#include "drift/surfaces.h"
#include "sight.h"

#define RED_TEXEL 0xFF0000FFu
#define GREEN_TEXEL 0x00FF00FFu
#define BLUE_TEXEL 0x0000FFFFu
#define WHITE_TEXEL 0xFFFFFFFFu
#define BLACK_TEXEL 0x000000FFu

// Of up to 4,096 texels in all.
drift_texture stage_slices(test_stage *stage, uint32_t width, uint32_t height, uint32_t slices,
                           const uint32_t *texels, drift_image_meaning meaning);
drift_texture stage_texel(test_stage *stage, uint32_t texel, drift_image_meaning meaning);
// By atan(38 / 121), toward +U.
drift_texture stage_leaning_normal(test_stage *stage);
// Red and green over blue and white, with sharp edges.
drift_material_map stage_quarters(test_stage *stage);
// Its red is U and its green V, within the middles of the outermost of 64 texels.
drift_texture stage_ramps(test_stage *stage);

// It shows its colour as that many nits.
drift_material_desc unlit_of(drift_vec3 color);
// The middle of a card under one lux.
drift_vec3 under_sun(test_stage *stage, const drift_material_desc *desc, drift_vec3 toward_sun);
// A card of 8 m, which is 128 pixels.
const drift_image *stage_show(test_stage *stage, const drift_material_desc *desc);
// Over the pixels of the middle 128 by 128.
drift_vec3 mean_of_card(const drift_image *image);
// Likewise, of red.
float deviation_of_card(const drift_image *image);

#endif

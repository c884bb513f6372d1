// The glow of what is bright: the picture halved again and again, and the halves added back up.
#include "view/render/post/post.h"

enum {
    RINGS = 6,
    TALLEST_RING = 760, // so that the glow is about as wide in a picture of any size
};

static drift_vec4 share_of(drift_vec3 tint)
{
    return drift_vec4_from(drift_vec3_scale(tint, 1.0f / (float)RINGS), 0);
}

drift_graph_texture drift_add_bloom_passes(const drift_view_plan *view)
{
    drift_renderer *renderer = view->frame->renderer;
    const drift_lens *lens = &view->desc->lens;
    const drift_vec3 tints[RINGS] = {lens->bloom_tint_1, lens->bloom_tint_2, lens->bloom_tint_3,
                                     lens->bloom_tint_4, lens->bloom_tint_5, lens->bloom_tint_6};
    bloom_values values = {.exposure = view->exposure,
                           .threshold = lens->bloom_threshold,
                           .knee = drift_min(lens->bloom_knee, lens->bloom_threshold)};
    drift_effect_call call = {view->size,
                              {view->picture, [DRIFT_READ_CORRECTION] = view->correction},
                              DRIFT_VALUES(values)};
    drift_graph_texture rings[RINGS];
    drift_size sizes[RINGS];
    for (uint32_t ring = 0; ring < RINGS; ring += call.size.height <= TALLEST_RING) {
        call.size = sizes[ring] = drift_half_of(call.size);
        call.reads[0] = rings[ring] = drift_add_effect(renderer, DRIFT_EFFECT_BLOOM_DOWN, &call);
        values.threshold = -1;
    }
    drift_graph_texture wider = rings[RINGS - 1];
    values.wider_tint = share_of(tints[RINGS - 1]);
    for (uint32_t ring = RINGS - 1; ring-- > 0;) {
        values.tint = share_of(tints[ring]);
        wider = drift_add_effect(
            renderer, DRIFT_EFFECT_BLOOM_UP,
            &(drift_effect_call){sizes[ring], {rings[ring], wider}, DRIFT_VALUES(values)});
        values.wider_tint = (drift_vec4){1, 1, 1, 0};
    }
    return wider;
}

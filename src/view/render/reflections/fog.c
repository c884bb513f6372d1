#include "view/render/frame.h"

bool drift_fog_check(const drift_fog *fog, drift_error *error)
{
    if (!drift_schema_check(&drift_fog_schema, fog, error)) {
        return false;
    }
    return fog->type != DRIFT_FOG_LINEAR || fog->end > fog->start ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "fog.end is %g, but must be past fog.start, %g",
                      fog->end, fog->start);
}

void drift_render_fog(drift_renderer *renderer, const drift_fog *fog)
{
    drift_error error;
    if (drift_fog_check(fog, &error)) {
        renderer->reflections.fog = *fog;
        renderer->reflections.has_fog = true;
    } else {
        drift_warn_of_refusal(renderer, &error);
    }
}

fog_uniforms drift_describe_fog(const drift_frame_plan *frame, drift_dvec3 origin)
{
    const drift_fog *fog = &frame->renderer->reflections.fog;
    if (!frame->renderer->reflections.has_fog) {
        return (fog_uniforms){0};
    }
    const float exposure = frame->lighting.pre_exposure;
    const drift_vec3 haze = drift_vec3_scale(frame->lighting.haze_nits, exposure);
    const drift_vec3 color =
        drift_vec3_add_scaled(drift_vec3_multiply(haze, fog->color), fog->glow, exposure);
    const float depth = fog->has_water_level ? (float)(fog->water_level - origin.y) : 0;
    return (fog_uniforms){
        .color = drift_vec4_from(color, 1),
        .water_color_density =
            drift_vec4_from(drift_vec3_multiply(haze, fog->water_color), fog->water_density),
        .density = fog->type == DRIFT_FOG_HEIGHT ? fog->density : 0,
        .falloff = fog->falloff,
        .base = (float)(fog->base - origin.y),
        .start = fog->start,
        .ramp = fog->type == DRIFT_FOG_LINEAR ? 1 / (fog->end - fog->start) : 0,
        .under_water = drift_clamp(depth / fog->water_transition, 0, 1),
    };
}

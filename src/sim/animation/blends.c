// From a state's tree of blends to the weights of its clips.
#include "sim/animation/arc.h"
#include "sim/animation/graph.h"

#define FARTHEST 1e9 // of a parameter, as a blend sees it
#define NEGLIGIBLE 1e-4f

double drift_parameter_at(drift_instant now, uint32_t parameter)
{
    const drift_animator_parameter *own = &now.animator->parameters[parameter];
    return now.blend >= 1 ? own->value : own->past + (own->value - own->past) * now.blend;
}

static float narrow_parameter(drift_instant now, uint32_t parameter)
{
    const double value = parameter == DRIFT_NONE ? 0 : drift_parameter_at(now, parameter);
    return (float)(value > -FARTHEST ? (value < FARTHEST ? value : FARTHEST) : -FARTHEST);
}

float drift_amount_at(drift_instant now, drift_amount amount)
{
    return amount.parameter == DRIFT_NONE ? amount.number : narrow_parameter(now, amount.parameter);
}

// Johansen's gradient bands: a point's weight falls to 0 toward each of the others, and is the
// least of those. Along one axis, that is a straight blend between neighbours.
static float weight_of_point(const drift_blend *points, uint32_t count, uint32_t own, drift_vec2 at)
{
    const drift_vec2 here = points[own].at;
    float weight = 1;
    for (uint32_t other = 0; other < count && weight > 0; ++other) {
        const float across = points[other].at.x - here.x;
        const float along = points[other].at.y - here.y;
        if (other != own) {
            weight = drift_min(weight, 1 - ((at.x - here.x) * across + (at.y - here.y) * along) /
                                               (across * across + along * along));
        }
    }
    return weight > NEGLIGIBLE ? weight : 0;
}

static void mix_in(drift_instant now, const drift_blend *blend, float weight, drift_mix *mix)
{
    if (blend->point_count == 0) {
        mix->clips[mix->count++] = (drift_blended_clip){blend, weight};
        return;
    }
    const drift_blend *points = &now.graph->blends.items[blend->first_point];
    const drift_vec2 at = {narrow_parameter(now, blend->axes[0]),
                           narrow_parameter(now, blend->axes[1])};
    float weights[DRIFT_MOST_BLENDED];
    float sum = 0;
    for (uint32_t i = 0; i < blend->point_count; ++i) {
        weights[i] = weight_of_point(points, blend->point_count, i, at);
        sum += weights[i];
    }
    for (uint32_t i = 0; i < blend->point_count; ++i) {
        if (weights[i] > 0) {
            mix_in(now, &points[i], weight * weights[i] / sum, mix);
        }
    }
}

void drift_mix_state(drift_instant now, uint32_t state, drift_mix *mix)
{
    mix->count = 0;
    mix_in(now, &now.graph->blends.items[now.graph->states.items[state].blend], 1, mix);
}

float drift_mix_seconds(const drift_mix *mix)
{
    float seconds = 0;
    float weight = 0;
    for (const drift_blended_clip *each = mix->clips; each < mix->clips + mix->count; ++each) {
        if (each->blend->synced) {
            seconds += each->weight * drift_clip_seconds(each->blend->clip) / each->blend->rate;
            weight += each->weight;
        }
    }
    return weight > 0 ? seconds / weight : 0;
}

double drift_blend_time(drift_instant now, const drift_blend *blend, const drift_play *play)
{
    const double back = 1 - now.blend;
    if (blend->synced) {
        return (play->phase - play->phase_step * back) * drift_clip_seconds(blend->clip);
    }
    return blend->rate * (blend->clock == DRIFT_NONE ? play->time - play->time_step * back
                                                     : drift_parameter_at(now, blend->clock));
}

float drift_play_weight(const drift_play *play, float blend)
{
    const float share = drift_share(play->weight - play->weight_step * (1 - blend));
    return share * share * (3 - 2 * share);
}

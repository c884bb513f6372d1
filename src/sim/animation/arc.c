#include "sim/animation/arc.h"

enum {
    FAR_TERMS = 24 // each of which is at most half the one before
};

static drift_vec2 next_terms(drift_vec2 terms, drift_vec2 shares, int power, float gap)
{
    const float square = (float)(power * power);
    const float scale = gap / (float)(power * (2 * power + 1));
    return (drift_vec2){terms.x * (shares.x * shares.x - square) * scale,
                        terms.y * (shares.y * shares.y - square) * scale};
}

drift_arc drift_arc_make(float share)
{
    drift_arc arc = {{{1 - share, share}}};
#pragma GCC unroll 4
    for (int power = 1; power < DRIFT_ARC_TERMS; ++power) {
        arc.terms[power] = next_terms(arc.terms[power - 1], arc.terms[0], power, 1);
    }
    return arc;
}

drift_vec2 drift_arc_far_weights(const drift_arc *arc, float cosine_less_one)
{
    const float negligible = 1e-8f;
    drift_vec2 terms = arc->terms[0];
    drift_vec2 rest = {0, 0};
    for (int power = 1; power < FAR_TERMS && terms.x + terms.y > negligible; ++power) {
        terms = next_terms(terms, arc->terms[0], power, cosine_less_one);
        rest = (drift_vec2){rest.x + terms.x, rest.y + terms.y};
    }
    return (drift_vec2){arc->terms[0].x + rest.x, arc->terms[0].y + rest.y};
}

drift_quat drift_slerp(drift_quat a, drift_quat b, float share)
{
    const drift_arc arc = drift_arc_make(share);
    return drift_arc_follow(&arc, a, b);
}

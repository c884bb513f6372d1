// It starts from the colours' longest axis, and then by turns gives each colour its nearest step
// and moves the ends to where those steps have the least squared error.
#include "tools/bake/textures/fit.h"

#include "content/image/blocks/bptc.h"

#include <float.h>

enum {
    AXIS_ROUNDS = 4,
    MOST_REFITS = 3,
};

#define TINY 1e-6f
// What a level of alpha costs, against one of colour, where it ought to be just clear or opaque.
#define EXTREME_ALPHA_COST 1e4f

typedef drift_fit_color color;

typedef struct fitting {
    const drift_fit_rules *rules;
    uint32_t count;
    color colors[DRIFT_BLOCK_TEXELS]; // the members', without the channels that are left out
    uint8_t places[DRIFT_BLOCK_TEXELS];
    color mean, brightest;
} fitting;

// Where the ends belong, and how the error grows as they miss by a and b: by the factors of a * a,
// a * b and b * b.
typedef struct aim {
    color ends[2];
    float first, both, second;
} aim;

static color splat(float value)
{
    return (color){value, value, value, value};
}

static float dot(color a, color b)
{
    const color product = a * b;
    return (product[0] + product[2]) + (product[1] + product[3]);
}

static color choose(drift_fit_code condition, color yes, color no)
{
    return (color)((condition & (drift_fit_code)yes) | (~condition & (drift_fit_code)no));
}

static color clamp(color value, color most)
{
    return choose(value > 0, choose(value < most, value, most), splat(0));
}

// Toward zero.
static color whole(color value)
{
    return __builtin_convertvector(__builtin_convertvector(value, drift_fit_code), color);
}

static color value_of(const drift_fit_rules *rules, color code)
{
    return choose(code > 0, whole(code * rules->scale + rules->offset), splat(0));
}

drift_fit_rules drift_fit_byte_rules(drift_fit_code bits, uint32_t steps)
{
    drift_fit_rules rules = {.steps = steps};
    for (uint32_t i = 0; i <= DRIFT_ALPHA; ++i) {
        const float levels = (float)(1 << bits[i]);
        rules.largest_code[i] = levels - 1;
        rules.scale[i] = bits[i] == 8 ? 1 : 256 / levels + 256 / (levels * levels);
    }
    for (uint32_t i = 0; i < steps; ++i) {
        rules.shares[i] = (float)i / (float)(steps - 1);
    }
    return rules;
}

void drift_fit_use_bptc_steps(drift_fit_rules *rules, uint32_t index_bits)
{
    rules->steps = 1u << index_bits;
    for (uint32_t i = 0; i < rules->steps; ++i) {
        rules->shares[i] = (float)drift_bptc_weight(i, index_bits) / (float)DRIFT_BPTC_FULL_WEIGHT;
    }
}

typedef struct spread {
    color rows[4];
    color widest; // the row of the channel that varies most, which lies near the longest axis
    float total;
} spread;

static inline spread spread_of(const drift_moments *moments)
{
    const color sum = moments->sum;
    const color mean = sum * (1 / moments->count);
    spread made = {
        .rows = {moments->products[0] - mean * sum[0], moments->products[1] - mean * sum[1],
                 moments->products[2] - mean * sum[2], moments->products[3] - mean * sum[3]}};
    const color own = {made.rows[0][0], made.rows[1][1], made.rows[2][2], made.rows[3][3]};
    const uint32_t first = own[1] > own[0];
    const uint32_t second = 2 + (own[3] > own[2]);
    made.widest = made.rows[own[second] > own[first] ? second : first];
    made.total = dot(own, splat(1));
    return made;
}

static inline color stretch(const spread *by, color axis)
{
    return (by->rows[0] * axis[0] + by->rows[1] * axis[1]) +
           (by->rows[2] * axis[2] + by->rows[3] * axis[3]);
}

// What lies off the longest axis is lost, and so is a share of what lies along it.
float drift_fit_estimate(const drift_moments *moments, uint32_t steps)
{
    const spread colors = spread_of(moments);
    const color axis = stretch(&colors, colors.widest);
    const float along = dot(axis, axis) / drift_max(dot(axis, colors.widest), TINY);
    return colors.total - drift_min(along, colors.total) * (1 - 1 / (float)(steps * steps));
}

static aim aim_along_axis(const fitting *work)
{
    drift_moments moments = {0};
    for (uint32_t i = 0; i < work->count; ++i) {
        const drift_moments one = drift_moments_of(work->colors[i] - work->mean);
        drift_moments_add(&moments, &one);
    }
    const spread colors = spread_of(&moments);
    const float shrink = 1 / (colors.total + TINY);
    color axis = colors.widest * shrink;
    for (uint32_t round = 0; round < AXIS_ROUNDS; ++round) {
        axis = stretch(&colors, axis) * shrink;
    }
    float least = 0;
    float most = 0;
    for (uint32_t i = 0; i < work->count; ++i) {
        const float along = dot(work->colors[i] - work->mean, axis);
        least = drift_min(least, along);
        most = drift_max(most, along);
    }
    axis *= 1 / drift_max(dot(axis, axis), FLT_MIN);
    return (aim){{work->mean + axis * least, work->mean + axis * most}, 1, 1, 1};
}

// A step between two codes can come nearer to the mean than any code does.
static aim aim_at_mean(const fitting *work)
{
    const float share = work->rules->shares[work->rules->steps / 3];
    const float rest = 1 - share;
    return (aim){{work->mean, work->mean}, rest * rest, 2 * rest * share, share * share};
}

// Returns false if all the colours are at one step.
static bool aim_at_steps(const fitting *work, const drift_fit *fit, aim *made)
{
    float shares = 0;
    float squares = 0;
    color lean = splat(0);
    for (uint32_t i = 0; i < work->count; ++i) {
        const float share = work->rules->shares[fit->steps[work->places[i]]];
        shares += share;
        squares += share * share;
        lean += (work->colors[i] - work->mean) * share;
    }
    const float count = (float)work->count;
    const float variance = squares - shares * shares / count;
    if (variance < 1e-3f) {
        return false;
    }
    const color span = lean / variance;
    const color start = work->mean - span * (shares / count);
    *made =
        (aim){{start, start + span}, count - 2 * shares + squares, 2 * (shares - squares), squares};
    return true;
}

// The codes on either side of an end, and by how much each misses.
typedef struct bracket {
    color codes[2], misses[2];
    float penalty;
} bracket;

static bracket bracket_of(const drift_fit_rules *rules, color end, uint32_t low_bit)
{
    const float stride = rules->low_bit ? 2 : 1;
    const drift_fit_code used = rules->largest_code > 0;
    const color low = choose(used, splat((float)low_bit), splat(0));
    const color most = whole(rules->largest_code / stride);
    // The quarter makes up for the rounding down of a code's value.
    const color exact = ((end + 0.25f - rules->offset) / rules->scale - low) / stride;
    const color below = whole(clamp(exact, most));
    bracket made = {.codes = {below * stride + low, clamp(below + 1, most) * stride + low}};
    made.misses[0] = value_of(rules, made.codes[0]) - end;
    made.misses[1] = value_of(rules, made.codes[1]) - end;
    const float alpha = end[DRIFT_ALPHA];
    const bool spoils = low_bit ? alpha < 0.5f : alpha > UINT8_MAX - 0.5f;
    made.penalty = rules->low_bit && used[DRIFT_ALPHA] && spoils ? EXTREME_ALPHA_COST : 0;
    return made;
}

// Each channel takes the best of its four pairs. Returns the cost.
static float pair_up(const aim *goal, const bracket *first, const bracket *second, color codes[2])
{
    color least = splat(FLT_MAX);
    codes[0] = first->codes[0];
    codes[1] = second->codes[0];
    for (uint32_t i = 0; i < 4; ++i) {
        const color a = first->misses[i % 2];
        const color b = second->misses[i / 2];
        const color cost = a * (a * goal->first + b * goal->both) + b * b * goal->second;
        const drift_fit_code better = cost < least;
        least = choose(better, cost, least);
        codes[0] = choose(better, first->codes[i % 2], codes[0]);
        codes[1] = choose(better, second->codes[i / 2], codes[1]);
    }
    return dot(least, splat(1)) + first->penalty + second->penalty;
}

static void quantize(const drift_fit_rules *rules, const aim *goal, color codes[2])
{
    const uint32_t choices = rules->low_bit ? 2 : 1;
    bracket brackets[2][2];
    for (uint32_t bit = 0; bit < choices; ++bit) {
        brackets[0][bit] = bracket_of(rules, goal->ends[0], bit);
        brackets[1][bit] = bracket_of(rules, goal->ends[1], bit);
    }
    float least = pair_up(goal, &brackets[0][0], &brackets[1][0], codes);
    const uint32_t first = rules->low_bit == DRIFT_FIT_LOW_BIT_FOR_BOTH ? 3 : 1;
    for (uint32_t bits = first; bits < choices * choices; ++bits) {
        color tried[2];
        const float cost = pair_up(goal, &brackets[0][bits % 2], &brackets[1][bits / 2], tried);
        if (cost < least) {
            least = cost;
            memcpy(codes, tried, sizeof(tried));
        }
    }
}

static drift_fit fit_to(const fitting *work, const aim *goal)
{
    const drift_fit_rules *rules = work->rules;
    color codes[2];
    aim allowed = *goal;
    for (uint32_t i = 0; rules->capped && i < 2; ++i) {
        allowed.ends[i] = clamp(goal->ends[i], work->brightest);
    }
    quantize(rules, &allowed, codes);
    const color start = value_of(rules, codes[0]);
    const color span = value_of(rules, codes[1]) - start;
    color palette[DRIFT_BLOCK_TEXELS];
    for (uint32_t i = 0; i < rules->steps; ++i) {
        palette[i] = whole(start + span * rules->shares[i] + 0.5f);
    }
    drift_fit fit = {.ends = {__builtin_convertvector(codes[0], drift_fit_code),
                              __builtin_convertvector(codes[1], drift_fit_code)}};
    const color ruler = span * ((float)(rules->steps - 1) / (dot(span, span) + TINY));
    const float last_gap = (float)(rules->steps - 2);
    for (uint32_t i = 0; i < work->count; ++i) {
        const int step = (int)drift_clamp(dot(work->colors[i] - start, ruler), 0, last_gap);
        const color before = work->colors[i] - palette[step];
        const color after = work->colors[i] - palette[step + 1];
        const float errors[] = {dot(before, before), dot(after, after)};
        fit.steps[work->places[i]] = (uint8_t)(step + (errors[1] < errors[0]));
        fit.error += drift_min(errors[0], errors[1]);
    }
    return fit;
}

static bool improve(const fitting *work, const aim *goal, drift_fit *best)
{
    const drift_fit tried = fit_to(work, goal);
    const bool better = tried.error < best->error;
    if (better) {
        *best = tried;
    }
    return better;
}

drift_fit drift_fit_ends(const drift_fit_rules *rules, const drift_fit_color *colors,
                         uint32_t members)
{
    fitting work = {.rules = rules};
    for (; members; members &= members - 1) {
        const int place = __builtin_ctz(members);
        work.places[work.count] = (uint8_t)place;
        const color member = choose(rules->largest_code > 0, colors[place], splat(0));
        work.colors[work.count++] = member;
        work.mean += member;
        work.brightest = choose(member > work.brightest, member, work.brightest);
    }
    work.mean /= (float)work.count;
    aim goal = aim_along_axis(&work);
    const color span = (goal.ends[1] - goal.ends[0]) / rules->scale;
    drift_fit best = fit_to(&work, &goal);
    if (best.error > 0 && dot(span, span) < 1) {
        goal = aim_at_mean(&work);
        improve(&work, &goal, &best);
    }
    for (uint32_t round = 0; round < MOST_REFITS && best.error > 0; ++round) {
        if (!aim_at_steps(&work, &best, &goal) || !improve(&work, &goal, &best)) {
            break;
        }
    }
    return best;
}

void drift_fit_reverse(drift_fit *fit, uint32_t steps)
{
    const drift_fit_code first = fit->ends[0];
    fit->ends[0] = fit->ends[1];
    fit->ends[1] = first;
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        fit->steps[i] = (uint8_t)(steps - 1 - fit->steps[i]);
    }
}

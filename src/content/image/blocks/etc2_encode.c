// Encodes ETC2 and EAC quickly: each mode is fitted once, and the best is kept.
#include "content/image/blocks/etc2.h"

#include <stdlib.h>

enum {
    COLORS = 3,
    ALL_TEXELS = 0xFFFF,
    // Sums of squared errors, below which nothing more is tried.
    GOOD_ENOUGH = DRIFT_BLOCK_TEXELS * COLORS,
    FAIR = 32 * GOOD_ENOUGH,
};

typedef struct attempt {
    uint64_t word;
    uint32_t error;
} attempt;

// Some of a block's texels.
typedef struct group {
    uint32_t count;
    uint8_t numbers[DRIFT_BLOCK_TEXELS];
    int sums[COLORS];
} group;

static void store(uint64_t word, uint8_t *block)
{
    word = __builtin_bswap64(word);
    memcpy(block, &word, sizeof(word));
}

// Lays a value's bits out under a mask.
static uint64_t scatter(uint32_t value, uint64_t mask)
{
    uint64_t word = 0;
    for (; mask; mask &= mask - 1, value >>= 1) {
        word |= value & 1 ? mask & -mask : 0;
    }
    return word;
}

static inline uint32_t distance(drift_texel a, drift_texel b)
{
    const int red = a.channels[0] - b.channels[0];
    const int green = a.channels[1] - b.channels[1];
    const int blue = a.channels[2] - b.channels[2];
    return (uint32_t)(red * red + green * green + blue * blue);
}

static inline int brightness(drift_texel color)
{
    return color.channels[0] + color.channels[1] + color.channels[2];
}

static group group_of(const drift_texel *texels, uint32_t members)
{
    group made = {0};
    for (; members; members &= members - 1) {
        const uint32_t i = (uint32_t)__builtin_ctz(members);
        made.numbers[made.count++] = (uint8_t)i;
        for (uint32_t channel = 0; channel < COLORS; ++channel) {
            made.sums[channel] += texels[i].channels[channel];
        }
    }
    return made;
}

// The level of so many bits that is nearest to sum / count.
static int quantize(int sum, uint32_t count, uint32_t bits)
{
    const int full = (int)drift_max_u32(count, 1) * UINT8_MAX;
    const int kept = sum < 0 ? 0 : sum > full ? full : sum;
    return (kept * ((1 << bits) - 1) + full / 2) / full;
}

static void choose_indices(attempt *made, const drift_texel *texels, const group *members,
                           const drift_texel palette[4])
{
    for (uint32_t i = 0; i < members->count; ++i) {
        const uint32_t number = members->numbers[i];
        uint32_t best = UINT32_MAX;
        for (uint32_t index = 0; index < 4; ++index) {
            best = drift_min_u32(best, distance(texels[number], palette[index]) << 2 | index);
        }
        made->error += best >> 2;
        made->word |= ((best & 2) << 15 | (best & 1)) << number;
    }
}

// A step changes only brightness, so the rest of the error is the same for every table.
static uint32_t choose_table(const drift_texel *texels, const group *half, drift_texel color)
{
    int16_t offsets[DRIFT_BLOCK_TEXELS / 2];
    for (uint32_t i = 0; i < DRIFT_COUNT(offsets); ++i) {
        offsets[i] = (int16_t)abs(brightness(texels[half->numbers[i]]) - brightness(color));
    }
    uint32_t best = UINT32_MAX;
    for (uint32_t table = 0; table < DRIFT_ETC_TABLES; ++table) {
        const int small = COLORS * drift_etc_steps[table][0];
        const int large = COLORS * drift_etc_steps[table][1];
        int error = 0;
        for (uint32_t i = 0; i < DRIFT_COUNT(offsets); ++i) {
            const int16_t left =
                (int16_t)(offsets[i] - (2 * offsets[i] > small + large ? large : small));
            error += left * left;
        }
        best = drift_min_u32(best, (uint32_t)error << 3 | table);
    }
    return best & 7;
}

static attempt try_halves(const drift_texel *texels, bool flip)
{
    const uint32_t first = flip ? 0x3333 : 0x00FF;
    const group halves[] = {group_of(texels, first), group_of(texels, ALL_TEXELS ^ first)};
    bool deltas = true;
    for (uint32_t channel = 0; channel < COLORS; ++channel) {
        const int delta = quantize(halves[1].sums[channel], DRIFT_BLOCK_TEXELS / 2, 5) -
                          quantize(halves[0].sums[channel], DRIFT_BLOCK_TEXELS / 2, 5);
        deltas &= delta >= -4 && delta <= 3;
    }
    const uint32_t bits = deltas ? 5 : 4;
    attempt made = {(uint64_t)deltas << DRIFT_ETC_DELTA_BIT | (uint64_t)flip << DRIFT_ETC_FLIP_BIT,
                    0};
    drift_texel colors[2] = {0};
    for (uint32_t channel = 0; channel < COLORS; ++channel) {
        uint32_t levels[2];
        for (uint32_t half = 0; half < 2; ++half) {
            levels[half] =
                (uint32_t)quantize(halves[half].sums[channel], DRIFT_BLOCK_TEXELS / 2, bits);
            colors[half].channels[channel] = drift_widen_to_byte(levels[half], bits);
        }
        const uint64_t byte =
            levels[0] << (8 - bits) | (deltas ? (levels[1] - levels[0]) & 7 : levels[1]);
        made.word |= byte << (56 - 8 * channel);
    }
    for (uint32_t half = 0; half < 2; ++half) {
        const uint32_t table = choose_table(texels, &halves[half], colors[half]);
        drift_texel palette[4];
        drift_etc_palette(colors[half], table, palette);
        made.word |= (uint64_t)table << (37 - 3 * half);
        choose_indices(&made, texels, &halves[half], palette);
    }
    return made;
}

// Sets the spare bits of a channel's byte so that its delta overflows, which chooses the mode.
static uint64_t overflow(uint64_t word, uint32_t channel)
{
    const uint32_t lowest = 56 - 8 * channel;
    const bool upward = drift_bit_field(word, lowest + 3, 2) + drift_bit_field(word, lowest, 2) > 3;
    return word | (uint64_t)(upward ? 0xE0 : 0x04) << lowest | (uint64_t)1 << DRIFT_ETC_DELTA_BIT;
}

// Fits the plane by least squares.
static attempt try_plane(const drift_texel *texels)
{
    const uint32_t divisor = 80;
    uint32_t corners[3] = {0};
    uint32_t error = 0;
    for (uint32_t channel = 0; channel < COLORS; ++channel) {
        const uint32_t bits = channel == 1 ? 7 : 6;
        int sum = 0;
        int across = 0;
        int down = 0;
        for (int i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
            const int value = texels[i].channels[channel];
            sum += value;
            across += (i / 4 * 2 - 3) * value;
            down += (i % 4 * 2 - 3) * value;
        }
        const int origin = 5 * sum - 3 * (across + down);
        const int fitted[] = {origin, origin + 8 * across, origin + 8 * down};
        int levels[3];
        for (uint32_t i = 0; i < 3; ++i) {
            const uint32_t level = (uint32_t)quantize(fitted[i], divisor, bits);
            corners[i] = corners[i] << bits | level;
            levels[i] = drift_widen_to_byte(level, bits);
        }
        for (int i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
            const int slope = i / 4 * (levels[1] - levels[0]) + i % 4 * (levels[2] - levels[0]);
            const int left =
                drift_clamp_to_byte((slope + 4 * levels[0] + 2) >> 2) - texels[i].channels[channel];
            error += (uint32_t)(left * left);
        }
    }
    uint64_t word =
        scatter(corners[0], 0x7F7F1B8) << 36 | scatter(corners[1], 0x7DFFF8) << 16 | corners[2];
    // Red and green must not overflow, and a top bit that matches the delta's sign sees to that.
    word |= (word & (uint64_t)0x0404 << 48) << 5;
    return (attempt){overflow(word, 2), error};
}

// Those on one side of the middle of the widest channel.
static uint32_t split(const drift_texel *texels)
{
    uint32_t widest = 0;
    uint32_t members = 0;
    for (uint32_t channel = 0; channel < COLORS; ++channel) {
        uint32_t least = UINT8_MAX;
        uint32_t most = 0;
        for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
            least = drift_min_u32(least, texels[i].channels[channel]);
            most = drift_max_u32(most, texels[i].channels[channel]);
        }
        if (most - least > widest) {
            widest = most - least;
            members = 0;
            for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
                members |= (uint32_t)(2u * texels[i].channels[channel] > least + most) << i;
            }
        }
    }
    return members;
}

// One colour for the `lone` texels, and three shades of another for the rest.
static attempt try_two_colors(const drift_texel *texels, uint32_t lone)
{
    const group groups[] = {group_of(texels, lone), group_of(texels, ALL_TEXELS ^ lone)};
    drift_texel palette[4] = {0};
    uint32_t colors[2] = {0};
    for (uint32_t i = 0; i < 2 * COLORS; ++i) {
        const uint32_t level =
            (uint32_t)quantize(groups[i % 2].sums[i / 2], groups[i % 2].count, 4);
        colors[i % 2] = colors[i % 2] << 4 | level;
        palette[i % 2 * 2].channels[i / 2] = drift_widen_to_byte(level, 4);
    }
    int spread = 0;
    for (uint32_t i = 0; i < groups[1].count; ++i) {
        spread += abs(brightness(texels[groups[1].numbers[i]]) - brightness(palette[2]));
    }
    uint32_t table = 0;
    while (table + 1 < DRIFT_ETC_TABLES &&
           2 * drift_etc_distances[table] * (int)groups[1].count < spread) {
        ++table;
    }
    palette[1] = drift_etc_brighten(palette[2], drift_etc_distances[table]);
    palette[3] = drift_etc_brighten(palette[2], -drift_etc_distances[table]);
    const uint64_t word =
        scatter(colors[0], 0x1BFF) << 48 | (uint64_t)colors[1] << 36 | scatter(table, 0xD) << 32;
    attempt made = {overflow(word, 0), 0};
    choose_indices(&made, texels, &groups[0], palette);
    choose_indices(&made, texels, &groups[1], palette);
    return made;
}

static attempt better(attempt a, attempt b)
{
    return b.error < a.error ? b : a;
}

void drift_encode_etc2(const drift_texel *texels, uint8_t *block)
{
    drift_texel columns[DRIFT_BLOCK_TEXELS];
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        columns[i] = texels[drift_etc_transpose(i)];
    }
    attempt best = try_plane(columns);
    for (uint32_t flip = 0; flip < 2 && best.error > GOOD_ENOUGH; ++flip) {
        best = better(best, try_halves(columns, flip));
    }
    const uint32_t side = best.error > FAIR ? split(columns) : 0;
    if (side) {
        best = better(best, try_two_colors(columns, side));
        best = better(best, try_two_colors(columns, ALL_TEXELS ^ side));
    }
    store(best.word, block);
}

// Stretches a table over the values' range. The scale is never 0, so that eight bits and eleven
// read the block alike.
static attempt try_steps(const uint8_t *values, int least, int most, uint32_t table)
{
    const int lowest = drift_eac_step(table, DRIFT_EAC_STEPS / 2 - 1);
    const int span = drift_eac_step(table, DRIFT_EAC_STEPS - 1) - lowest;
    const int scale = (int)drift_max_u32((uint32_t)((most - least + span - 1) / span), 1);
    // A cutout's ends must be exact, and clamping makes them so.
    const int base = drift_clamp_to_byte((least + most + scale + 1) / 2);
    uint16_t best[DRIFT_BLOCK_TEXELS];
    memset(best, UINT8_MAX, sizeof(best));
    for (uint32_t index = 0; index < DRIFT_EAC_STEPS; ++index) {
        const int level = drift_clamp_to_byte(base + scale * drift_eac_step(table, index));
        for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
            const uint16_t ranked = (uint16_t)((uint32_t)abs(values[i] - level) << 3 | index);
            best[i] = ranked < best[i] ? ranked : best[i];
        }
    }
    attempt made = {(uint32_t)base << 8 | (uint32_t)scale << 4 | table, 0};
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        made.word = made.word << 3 | (best[i] & 7);
        made.error += (uint32_t)((best[i] >> 3) * (best[i] >> 3));
    }
    return made;
}

void drift_encode_eac(const drift_texel *texels, uint32_t channel, uint8_t *block)
{
    // The first has a step of 0. The others are evenly spaced, or bunched at the middle or the
    // ends.
    static const uint8_t tables[] = {13, 15, 11, 1, 3, 14};
    uint8_t values[DRIFT_BLOCK_TEXELS];
    uint32_t least = UINT8_MAX;
    uint32_t most = 0;
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        values[i] = texels[drift_etc_transpose(i)].channels[channel];
        least = drift_min_u32(least, values[i]);
        most = drift_max_u32(most, values[i]);
    }
    attempt best = {0, UINT32_MAX};
    for (uint32_t i = 0; i < DRIFT_COUNT(tables) && best.error > 0; ++i) {
        best = better(best, try_steps(values, (int)least, (int)most, tables[i]));
    }
    store(best.word, block);
}

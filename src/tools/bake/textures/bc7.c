// BC7. Its modes are tried from the simplest until one is good enough, each with the partition or
// the lone channel that an estimate likes best.
#include "tools/bake/textures/encoders.h"

#include <float.h>

enum {
    THIRDS_OF_8_STEPS = 0,
    HALVES_OF_8_STEPS = 1,
    THIRDS_OF_4_STEPS = 2,
    HALVES_OF_4_STEPS = 3,
    COARSE_PLANES = 4,
    FINE_PLANES = 5,
    ONE_LINE = 6,
    HALVES_WITH_ALPHA = 7,
};

enum {
    ROW_GROUPS = 1 << DRIFT_BLOCK_SIDE
};

// Sums of squared errors, under which a block is not worth the time of more modes.
#define NEARLY_EXACT 12.0f
#define TOO_CLOSE_FOR_HALVES 24.0f
#define TOO_CLOSE_FOR_COARSE_ENDS 96.0f
#define TOO_CLOSE_FOR_THIRDS 384.0f

typedef struct candidate {
    uint32_t mode, partition, rotation, index_choice;
    drift_fit fits[DRIFT_BPTC_MOST_SUBSETS]; // with two planes, of the colour and the lone channel
    float error;
} candidate;

typedef struct search {
    const drift_bc7_tables *tables;
    drift_fit_color colors[DRIFT_BLOCK_TEXELS];
    candidate best;
} search;

// Those of every group of the texels of each row.
typedef struct row_moments {
    drift_moments groups[DRIFT_BLOCK_SIDE][ROW_GROUPS];
} row_moments;

void drift_bc7_tables_fill(drift_bc7_tables *tables)
{
    *tables = (drift_bc7_tables){0};
    for (uint32_t subsets = 1; subsets <= DRIFT_BPTC_MOST_SUBSETS; ++subsets) {
        for (uint32_t partition = 0; partition < DRIFT_BPTC_PARTITIONS; ++partition) {
            uint16_t *members = tables->members[subsets - 1][partition];
            for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
                members[drift_bptc_subset(subsets, partition, i)] |= (uint16_t)(1 << i);
            }
        }
    }
}

static drift_fit fit_part(const drift_fit_color *colors, uint32_t members, drift_fit_code bits,
                          drift_fit_low_bit low_bit, uint32_t index_bits, uint32_t anchor)
{
    drift_fit_rules rules = drift_fit_byte_rules(bits, 0);
    rules.low_bit = low_bit;
    drift_fit_use_bptc_steps(&rules, index_bits);
    drift_fit fit = drift_fit_ends(&rules, colors, members);
    if (fit.steps[anchor] >= rules.steps / 2) {
        drift_fit_reverse(&fit, rules.steps);
    }
    return fit;
}

static void try_subsets(search *work, uint32_t number, uint32_t partition)
{
    const drift_bc7_mode *mode = &drift_bc7_modes[number];
    const drift_fit_low_bit low_bit = mode->endpoint_low_bit ? DRIFT_FIT_LOW_BIT_EACH
                                      : mode->subset_low_bit ? DRIFT_FIT_LOW_BIT_FOR_BOTH
                                                             : DRIFT_FIT_NO_LOW_BIT;
    const int color = mode->color + (low_bit != DRIFT_FIT_NO_LOW_BIT);
    const drift_fit_code bits = {color, color, color, mode->alpha ? color : 0};
    const uint16_t *members = work->tables->members[mode->subsets - 1][partition];
    candidate tried = {.mode = number, .partition = partition};
    const uint32_t subsets = drift_min_u32(mode->subsets, DRIFT_BPTC_MOST_SUBSETS);
    for (uint32_t i = 0; i < subsets && tried.error < work->best.error; ++i) {
        const drift_fit fit = fit_part(work->colors, members[i], bits, low_bit, mode->index,
                                       drift_bptc_anchor(mode->subsets, partition, i));
        tried.fits[i] = fit;
        tried.error += fit.error;
    }
    if (tried.error < work->best.error) {
        work->best = tried;
    }
}

// The lone channel changes places with alpha, and has steps of its own.
static void try_planes(search *work, uint32_t number, uint32_t lone, uint32_t index_choice)
{
    const drift_bc7_mode *mode = &drift_bc7_modes[number];
    drift_fit_color colors[DRIFT_BLOCK_TEXELS];
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        colors[i] = work->colors[i];
        colors[i][lone] = work->colors[i][DRIFT_ALPHA];
        colors[i][DRIFT_ALPHA] = work->colors[i][lone];
    }
    const drift_fit_code bits[] = {{mode->color, mode->color, mode->color, 0},
                                   {0, 0, 0, mode->alpha}};
    candidate tried = {.mode = number, .rotation = (lone + 1) % 4, .index_choice = index_choice};
    for (uint32_t i = 0; i < 2 && tried.error < work->best.error; ++i) {
        tried.fits[i] = fit_part(colors, DRIFT_ALL_TEXELS, bits[i], DRIFT_FIT_NO_LOW_BIT,
                                 i == index_choice ? mode->index : mode->second_index, 0);
        tried.error += tried.fits[i].error;
    }
    if (tried.error < work->best.error) {
        work->best = tried;
    }
}

// The one without which the others lie nearest to a line.
static uint32_t choose_lone_channel(const search *work)
{
    drift_moments all = {0};
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        const drift_moments one = drift_moments_of(work->colors[i] - work->colors[0]);
        drift_moments_add(&all, &one);
    }
    uint32_t best = DRIFT_ALPHA;
    float least = FLT_MAX;
    for (uint32_t lone = DRIFT_ALPHA + 1; lone-- > 0;) {
        drift_moments others = all;
        others.sum[lone] = 0;
        for (uint32_t i = 0; i <= DRIFT_ALPHA; ++i) {
            others.products[i][lone] = 0;
            others.products[lone][i] = 0;
        }
        const float estimate = drift_fit_estimate(&others, DRIFT_BLOCK_TEXELS);
        if (estimate < least) {
            least = estimate;
            best = lone;
        }
    }
    return best;
}

static void measure_rows(const search *work, row_moments *rows)
{
    for (uint32_t row = 0; row < DRIFT_BLOCK_SIDE; ++row) {
        drift_moments *groups = rows->groups[row];
        groups[0] = (drift_moments){0};
        for (uint32_t group = 1; group < ROW_GROUPS; ++group) {
            const uint32_t texel = row * DRIFT_BLOCK_SIDE + (uint32_t)__builtin_ctz(group);
            groups[group] = drift_moments_of(work->colors[texel] - work->colors[0]);
            drift_moments_add(&groups[group], &groups[group & (group - 1)]);
        }
    }
}

static uint32_t choose_partition(const search *work, const row_moments *rows, uint32_t number)
{
    const drift_bc7_mode *mode = &drift_bc7_modes[number];
    uint32_t best = 0;
    float least = FLT_MAX;
    for (uint32_t partition = 0; partition < 1u << mode->partition; ++partition) {
        const uint16_t *members = work->tables->members[mode->subsets - 1][partition];
        float estimate = 0;
        for (uint32_t i = 0; i < mode->subsets; ++i) {
            drift_moments subset = rows->groups[0][members[i] % ROW_GROUPS];
#pragma GCC unroll 3
            for (uint32_t row = 1; row < DRIFT_BLOCK_SIDE; ++row) {
                const uint32_t group =
                    drift_bit_field(members[i], row * DRIFT_BLOCK_SIDE, DRIFT_BLOCK_SIDE);
                drift_moments_add(&subset, &rows->groups[row][group]);
            }
            estimate += drift_fit_estimate(&subset, 1u << mode->index);
        }
        if (estimate < least) {
            least = estimate;
            best = partition;
        }
    }
    return best;
}

static void try_partitions(search *work, bool opaque)
{
    row_moments rows;
    measure_rows(work, &rows);
    if (!opaque) {
        try_subsets(work, HALVES_WITH_ALPHA, choose_partition(work, &rows, HALVES_WITH_ALPHA));
        return;
    }
    const uint32_t halves = choose_partition(work, &rows, HALVES_OF_4_STEPS);
    try_subsets(work, HALVES_OF_4_STEPS, halves);
    try_subsets(work, HALVES_OF_8_STEPS, halves);
    if (work->best.error > TOO_CLOSE_FOR_THIRDS) {
        try_subsets(work, HALVES_OF_8_STEPS, choose_partition(work, &rows, HALVES_OF_8_STEPS));
        try_subsets(work, THIRDS_OF_4_STEPS, choose_partition(work, &rows, THIRDS_OF_4_STEPS));
        try_subsets(work, THIRDS_OF_8_STEPS, choose_partition(work, &rows, THIRDS_OF_8_STEPS));
    }
}

static void try_modes(search *work, bool opaque)
{
    try_subsets(work, ONE_LINE, 0);
    if (work->best.error < NEARLY_EXACT) {
        return;
    }
    const uint32_t lone = choose_lone_channel(work);
    try_planes(work, FINE_PLANES, lone, 0);
    if (work->best.error > TOO_CLOSE_FOR_HALVES) {
        try_partitions(work, opaque);
    }
    if (work->best.error > TOO_CLOSE_FOR_COARSE_ENDS) {
        try_planes(work, COARSE_PLANES, lone, 0);
        try_planes(work, COARSE_PLANES, lone, 1);
    }
}

// Any colour is exactly at the second step between two neighbouring codes of seven bits.
static candidate flat_candidate(drift_texel texel)
{
    candidate flat = {.mode = FINE_PLANES};
    for (uint32_t channel = 0; channel < DRIFT_ALPHA; ++channel) {
        const int level = texel.channels[channel];
        flat.fits[0].ends[0][channel] = level / 2;
        flat.fits[0].ends[1][channel] = level / 2 + level % 2 - (level > INT8_MAX);
    }
    memset(flat.fits[0].steps, 1, sizeof(flat.fits[0].steps));
    flat.fits[1].ends[0][DRIFT_ALPHA] = texel.channels[DRIFT_ALPHA];
    flat.fits[1].ends[1][DRIFT_ALPHA] = texel.channels[DRIFT_ALPHA];
    return flat;
}

static void put_endpoints(drift_block_writer *writer, const candidate *chosen)
{
    const drift_bc7_mode *mode = &drift_bc7_modes[chosen->mode];
    const uint32_t low_bits = mode->endpoint_low_bit | mode->subset_low_bit;
    for (uint32_t channel = 0; channel <= DRIFT_ALPHA; ++channel) {
        const bool alpha = channel == DRIFT_ALPHA;
        const drift_fit *fits = chosen->fits + (alpha && mode->second_index);
        for (uint32_t i = 0; i < 2u * mode->subsets; ++i) {
            drift_block_put(writer, (uint32_t)fits[i / 2].ends[i % 2][channel] >> low_bits,
                            alpha ? mode->alpha : mode->color);
        }
    }
    for (uint32_t i = 0; i < 2u * mode->subsets; i += 1u + mode->subset_low_bit) {
        drift_block_put(writer, (uint32_t)chosen->fits[i / 2].ends[i % 2][0], low_bits);
    }
}

static void put_indices(drift_block_writer *writer, const drift_fit *fits, uint32_t subsets,
                        uint32_t partition, uint32_t bits)
{
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        const uint32_t subset = drift_bptc_subset(subsets, partition, i);
        const bool anchor = i == drift_bptc_anchor(subsets, partition, subset);
        drift_block_put(writer, fits[subset].steps[i], bits - anchor);
    }
}

static void write_block(const candidate *chosen, uint8_t *block)
{
    const drift_bc7_mode *mode = &drift_bc7_modes[chosen->mode];
    drift_block_writer writer = {0};
    drift_block_put(&writer, 1u << chosen->mode, chosen->mode + 1);
    drift_block_put(&writer, chosen->partition, mode->partition);
    drift_block_put(&writer, chosen->rotation, mode->rotation);
    drift_block_put(&writer, chosen->index_choice, mode->index_choice);
    put_endpoints(&writer, chosen);
    put_indices(&writer, &chosen->fits[chosen->index_choice], mode->subsets, chosen->partition,
                mode->index);
    if (mode->second_index) {
        put_indices(&writer, &chosen->fits[1 - chosen->index_choice], 1, 0, mode->second_index);
    }
    memcpy(block, writer.words, sizeof(writer.words));
}

void drift_encode_bc7(const drift_bc7_tables *tables, const drift_texel *texels, uint8_t *block)
{
    if (memcmp(texels, texels + 1, (DRIFT_BLOCK_TEXELS - 1) * sizeof(*texels)) == 0) {
        const candidate flat = flat_candidate(texels[0]);
        write_block(&flat, block);
        return;
    }
    bool opaque = true;
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        opaque &= texels[i].channels[DRIFT_ALPHA] == UINT8_MAX;
    }
    search work = {.tables = tables, .best = {.error = FLT_MAX}};
    drift_fit_colors_of(texels, work.colors);
    try_modes(&work, opaque);
    write_block(&work.best, block);
}

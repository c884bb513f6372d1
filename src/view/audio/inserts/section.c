#include "view/audio/inserts/section.h"

drift_section_shape drift_section_design(drift_insert_type type, double frequency, double q,
                                         double decibels)
{
    const double tangent = drift_tan(DRIFT_PI * frequency / (double)DRIFT_AUDIO_RATE);
    const double damping = 1 / q;
    const double root = drift_exp(decibels * DRIFT_NEPERS_A_DECIBEL / 2);
    const double gain = root * root;
    switch (type) {
    case DRIFT_INSERT_HIGH_PASS:
        return (drift_section_shape){tangent, damping, 1, -damping, -1};
    case DRIFT_INSERT_BAND_PASS:
        return (drift_section_shape){tangent, damping, 0, damping, 0};
    case DRIFT_INSERT_NOTCH:
        return (drift_section_shape){tangent, damping, 1, -damping, 0};
    case DRIFT_INSERT_PEAK:
        return (drift_section_shape){tangent, damping / root, 1, damping / root * (gain - 1), 0};
    case DRIFT_INSERT_LOW_SHELF:
        return (drift_section_shape){tangent / sqrt(root), damping, 1, damping * (root - 1),
                                     gain - 1};
    case DRIFT_INSERT_HIGH_SHELF:
        return (drift_section_shape){tangent * sqrt(root), damping, gain, damping * (root - gain),
                                     1 - gain};
    default:
        return (drift_section_shape){tangent, damping, 0, 0, 1};
    }
}

drift_section_shape drift_section_weaken(drift_section_shape shape, double share)
{
    shape.input = 1 + (shape.input - 1) * share;
    shape.band *= share;
    shape.low *= share;
    return shape;
}

double drift_section_ring_frames(drift_section_shape shape)
{
    // The slower pole dies at least this fast, whether it rings or creeps.
    const double slower = drift_min((float)shape.damping, (float)(2 / shape.damping));
    const double nepers_a_frame = slower * shape.tangent / (1 + shape.tangent * shape.tangent);
    return DRIFT_TAIL_NEPERS / nepers_a_frame;
}

static bool is_transparent(const drift_section_shape *shape)
{
    return shape->input == 1 && shape->band == 0 && shape->low == 0;
}

// Leaves it near where it would be had it run: a high corner follows the sound, and a low one not.
static void rest(drift_section *section, const drift_stereo_block *block)
{
    for (int side = 0; side < 2; ++side) {
        const float last = block->sides[side][DRIFT_BLOCK_FRAMES - 1];
        section->band[side] = 0;
        section->low[side] = section->shape.tangent > 1 ? last : 0;
    }
}

static drift_section_shape between(const drift_section_shape *a, const drift_section_shape *b,
                                   double share)
{
    return (drift_section_shape){
        a->tangent + (b->tangent - a->tangent) * share,
        a->damping + (b->damping - a->damping) * share,
        a->input + (b->input - a->input) * share,
        a->band + (b->band - a->band) * share,
        a->low + (b->low - a->low) * share,
    };
}

void drift_section_run(drift_section *section, drift_section_shape next, drift_stereo_block *block)
{
    const drift_section_shape before = section->shape;
    section->shape = next;
    if (is_transparent(&before) && is_transparent(&next)) {
        rest(section, block);
        return;
    }
    for (int i = 0; i < DRIFT_BLOCK_FRAMES; ++i) {
        const drift_section_shape now =
            between(&before, &next, (i + 1.0) / (int)DRIFT_BLOCK_FRAMES);
        const double kept = 1 / (1 + now.tangent * (now.tangent + now.damping));
        const double taken = now.tangent * kept;
        for (int side = 0; side < 2; ++side) {
            const double input = block->sides[side][i];
            const double band = kept * section->band[side] + taken * (input - section->low[side]);
            const double low = section->low[side] + now.tangent * band;
            section->band[side] = 2 * band - section->band[side];
            section->low[side] = 2 * low - section->low[side];
            block->sides[side][i] =
                drift_flush(now.input * input + now.band * band + now.low * low);
        }
    }
    for (int side = 0; side < 2; ++side) {
        if (fabs(section->band[side]) + fabs(section->low[side]) < DRIFT_FAINTEST) {
            section->band[side] = 0;
            section->low[side] = 0;
        }
    }
}

// A feedback delay network of sixteen lines, fed through three stages that turn a click to noise.
//
// Each stage delays its lines and mixes them by a Hadamard matrix, which loses nothing and colours
// nothing. Each line then loses what its length calls for, so that every path dies at one rate.
#include "view/audio/inserts/glide.h"
#include "view/audio/inserts/kernels.h"
#include "view/audio/inserts/kinds.h"

#include "drift/random.h"

#define HADAMARD_SCALE 0.25
#define TREBLE_HASTE 4.0f // at full damping, treble dies faster by so many times the rate
#define LEAST_TREBLE 1e-3f
// What has not yet been round the loop comes all at once, and at this level joins the rest evenly.
#define EARLY_LEVEL 0.6f
#define ONSET_FRAMES 600.0 // after which it is as if at full strength

enum {
    LINES = DRIFT_REVERB_LINES,
    DIFFUSERS = 3,
    LOOP = DIFFUSERS,
    STAGES,
};

enum {
    LOG_SECONDS = DRIFT_LEVEL_COUNT,
    DAMPING,
    GLIDE_COUNT,
};

static const uint16_t diffuser_spans[DIFFUSERS] = {260, 610, 1270};
// Primes, by near equal ratios, in no order.
static const uint16_t loop_lengths[LINES] = {2999, 1327, 5413, 2131, 3833, 1693, 4789, 1051,
                                             2381, 6089, 1489, 3391, 1901, 4283, 1181, 2683};

// Signs that share each side evenly among the lines both before the matrix and after it, so that
// no one line's length is heard as an echo.
static const uint16_t side_signs[2] = {0x7888, 0x111E};

// A ring of whole blocks. The first is repeated after the last, so that no read is split.
typedef struct line {
    uint32_t start, room, cursor;
    uint32_t length; // of its delay
    float sign;
} line;

typedef struct losses {
    float gains[STAGES][LINES];
    float treble[LINES]; // in the loop, as a share of the bass
} losses;

typedef struct reverb {
    drift_processor processor;
    drift_glide glides[GLIDE_COUNT];
    line lines[STAGES][LINES];
    losses losses;
    float bass[LINES];
    float store[];
} reverb;

// Returns how many values they take.
static uint32_t lay_out(line lines[STAGES][LINES])
{
    drift_random random = {1};
    uint32_t start = 0;
    for (uint32_t stage = 0; stage < STAGES; ++stage) {
        for (uint32_t i = 0; i < LINES; ++i) {
            uint32_t length = loop_lengths[i];
            if (stage != LOOP) {
                // One in each sixteenth of the span, in another order at each stage.
                const uint32_t span = diffuser_spans[stage];
                const uint32_t place = i * (2 * stage + 3) % LINES;
                length = (place * span + drift_random_below(&random, span)) / LINES;
            }
            const uint32_t room = (length / DRIFT_BLOCK_FRAMES + 2) * DRIFT_BLOCK_FRAMES;
            const float sign = drift_random_below(&random, 2) ? 1 : -1;
            lines[stage][i] = (line){start, room, 0, length, sign};
            start += room + DRIFT_BLOCK_FRAMES;
        }
    }
    return start;
}

// Of the level that goes in, so that as much comes out however long it rings.
static double input_gain(double nepers_a_frame)
{
    double mean_length = 0;
    for (int i = 0; i < LINES; ++i) {
        mean_length += loop_lengths[i] / (double)LINES;
    }
    return sqrt(2 * nepers_a_frame * mean_length) * drift_exp(nepers_a_frame * ONSET_FRAMES);
}

static void find_losses(reverb *self)
{
    const double frames = drift_exp(self->glides[LOG_SECONDS].value) * (double)DRIFT_AUDIO_RATE;
    const double nepers_a_frame = DRIFT_REVERB_NEPERS / frames;
    for (int stage = 0; stage < STAGES; ++stage) {
        const double scale = HADAMARD_SCALE * (stage == 0 ? input_gain(nepers_a_frame) : 1);
        for (int i = 0; i < LINES; ++i) {
            const line *each = &self->lines[stage][i];
            self->losses.gains[stage][i] =
                each->sign * (float)(scale * drift_exp(-nepers_a_frame * each->length));
        }
    }
    const double haste = TREBLE_HASTE * self->glides[DAMPING].value;
    for (int i = 0; i < LINES; ++i) {
        const double treble = drift_exp(-haste * nepers_a_frame * loop_lengths[i]);
        self->losses.treble[i] = drift_max((float)treble, LEAST_TREBLE);
    }
}

static void write_line(reverb *self, line *to, const float values[DRIFT_BLOCK_FRAMES])
{
    const drift_insert_kernels *kernels = drift_insert_kernels_here();
    float *ring = self->store + to->start;
    kernels->copy_block(ring + to->cursor, values);
    if (to->cursor == 0) {
        kernels->copy_block(ring + to->room, values);
    }
}

// What is due in this block.
static const float *read_line(const reverb *self, const line *from)
{
    const uint32_t wrap = from->cursor < from->length ? from->room : 0;
    return self->store + from->start + from->cursor + wrap - from->length;
}

static void advance_lines(reverb *self)
{
    for (int stage = 0; stage < STAGES; ++stage) {
        for (line *each = self->lines[stage]; each < self->lines[stage] + LINES; ++each) {
            each->cursor += DRIFT_BLOCK_FRAMES;
            each->cursor = each->cursor < each->room ? each->cursor : 0;
        }
    }
}

static void diffuse(reverb *self, const losses *before, const drift_stereo_block *block,
                    drift_reverb_rows *rows)
{
    const drift_insert_kernels *kernels = drift_insert_kernels_here();
    for (int stage = 0; stage < DIFFUSERS; ++stage) {
        for (int i = 0; i < LINES; ++i) {
            line *each = &self->lines[stage][i];
            write_line(self, each, stage == 0 ? block->sides[i % 2] : rows->lines[i]);
            kernels->copy_block(rows->lines[i], read_line(self, each));
        }
        kernels->scatter(rows, before->gains[stage], self->losses.gains[stage]);
    }
}

static void process(drift_processor *processor, drift_stereo_block *block)
{
    reverb *self = (reverb *)processor;
    const losses before = self->losses;
    if (drift_glides_advance(self->glides + LOG_SECONDS, GLIDE_COUNT - LOG_SECONDS)) {
        find_losses(self);
    }
    drift_reverb_rows early;
    diffuse(self, &before, block, &early);

    const drift_insert_kernels *kernels = drift_insert_kernels_here();
    drift_reverb_rows late;
    for (int i = 0; i < LINES; ++i) {
        kernels->copy_block(late.lines[i], read_line(self, &self->lines[LOOP][i]));
    }
    kernels->dull(&late, self->bass, before.treble, self->losses.treble);
    kernels->scatter(&late, before.gains[LOOP], self->losses.gains[LOOP]);

    drift_stereo_block wet;
    for (int side = 0; side < 2; ++side) {
        for (int i = 0; i < DRIFT_BLOCK_FRAMES; ++i) {
            wet.sides[side][i] = EARLY_LEVEL * early.lines[side][i];
        }
        kernels->gather(&late, side_signs[side], wet.sides[side]);
    }
    for (int i = 0; i < LINES; ++i) {
        kernels->add(late.lines[i], early.lines[i], DRIFT_BLOCK_FRAMES);
        write_line(self, &self->lines[LOOP][i], late.lines[i]);
    }
    advance_lines(self);
    drift_mix_wet(self->glides, &wet, block);
}

static void set(drift_processor *processor, const drift_insert_desc *desc)
{
    reverb *self = (reverb *)processor;
    self->glides[DRIFT_WET].target = desc->wet;
    self->glides[DRIFT_DRY].target = desc->dry;
    self->glides[LOG_SECONDS].target = (float)drift_log(desc->seconds);
    self->glides[DAMPING].target = desc->damping;
    const double seconds = desc->seconds * DRIFT_TAIL_NEPERS / DRIFT_REVERB_NEPERS;
    drift_processor_ring_for(processor, seconds * (double)DRIFT_AUDIO_RATE);
}

static drift_processor_size measure(const drift_processor_plan *plan)
{
    (void)plan;
    line lines[STAGES][LINES];
    return (drift_processor_size){sizeof(reverb) + lay_out(lines) * sizeof(float), sizeof(reverb)};
}

static void build(drift_processor *processor, const drift_processor_plan *plan)
{
    reverb *self = (reverb *)processor;
    *processor = (drift_processor){.process = process, .set = set};
    lay_out(self->lines);
    set(processor, plan->desc);
    drift_glides_arrive(self->glides, GLIDE_COUNT);
    find_losses(self);
}

const drift_processor_kind drift_reverb_kind = {.measure = measure, .build = build};

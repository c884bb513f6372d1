// The one copy of stb's Vorbis code, fed a packet at a time. It has one block of memory, and no
// function of libc's that could differ between machines.
#include "content/sound/vorbis.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

// stb compares the result with whole numbers, and casts it to an int.
static double whole_power(double base, int exponent)
{
    const double ceiling = 1 << 30;
    double power = 1;
    for (int i = 0; i < exponent && power < ceiling; ++i) {
        power *= base;
    }
    return power < ceiling ? power : ceiling;
}

typedef int comparison(const void *, const void *);

static void swap_items(uint8_t *items, size_t one, size_t other, size_t size)
{
    for (size_t i = 0; i < size; ++i) {
        const uint8_t byte = items[one * size + i];
        items[one * size + i] = items[other * size + i];
        items[other * size + i] = byte;
    }
}

static void sift_down(uint8_t *items, size_t root, size_t count, size_t size, comparison *compare)
{
    for (size_t child; (child = 2 * root + 1) < count; root = child) {
        child += child + 1 < count && compare(items + child * size, items + (child + 1) * size) < 0;
        if (compare(items + root * size, items + child * size) >= 0) {
            return;
        }
        swap_items(items, root, child, size);
    }
}

// It needs no memory, and orders equal items alike everywhere.
static void heap_sort(void *items, size_t count, size_t size, comparison *compare)
{
    for (size_t root = count / 2; root-- > 0;) {
        sift_down(items, root, count, size, compare);
    }
    while (count-- > 1) {
        swap_items(items, 0, count, size);
        sift_down(items, 0, count, size, compare);
    }
}

#define qsort heap_sort
#define sin drift_sin
#define cos drift_cos
#define exp(x) drift_exp(x)
#define log drift_log
#define pow whole_power
#undef assert
#define assert(condition) ((void)0)
// This is never reached, as it is given its memory.
#undef alloca
#define alloca(size) NULL

// What it exports is renamed, so that a game may bring its own copy.
#define stb_vorbis_close drift_stb_vorbis_close
#define stb_vorbis_get_comment drift_stb_vorbis_get_comment
#define stb_vorbis_get_error drift_stb_vorbis_get_error
#define stb_vorbis_get_file_offset drift_stb_vorbis_get_file_offset
#define stb_vorbis_get_info drift_stb_vorbis_get_info
#define stb_vorbis_get_sample_offset drift_stb_vorbis_get_sample_offset

// Its call of decode_residue() is sent to the function below. That call's first argument is `f`,
// and the definition's is `vorb *f`, which is how the two are told apart.
struct stb_vorbis;
static void decode_any_residue(struct stb_vorbis *stb, float **vectors, int count, int size,
                               int index, uint8_t *silent);
// clang-format off
#define decode_residue(first, ...) RESIDUE_##first, __VA_ARGS__) // NOLINT(bugprone-macro-parentheses)
#define RESIDUE_vorb decode_stb_residue(vorb
#define RESIDUE_f decode_any_residue(f
// clang-format on

#define STB_VORBIS_NO_CRT
#define STB_VORBIS_NO_PUSHDATA_API
#define STB_VORBIS_NO_PULLDATA_API
#define STB_VORBIS_NO_INTEGER_CONVERSION
#define STB_VORBIS_MAX_CHANNELS 32
#include <stb_vorbis.h>

_Static_assert(STB_VORBIS_MAX_CHANNELS == DRIFT_MAX_SOUND_CHANNELS, "stb needs a plain number");

enum {
    USUAL_MEMORY = 256 << 10,
    MOST_MEMORY = 16 << 20,
    INTERLEAVED_RESIDUE = 2,
    MOST_SUBMAPS = 15, // one fewer than the format allows
};

struct drift_vorbis_decoder {
    stb_vorbis stb;
    _Alignas(8) char memory[];
};

// stb takes an interleaved residue to be of two channels, which turns 5.1 into noise. So any other
// is decoded as one long vector, and dealt out here.
static void decode_any_residue(stb_vorbis *stb, float **vectors, int count, int size, int index,
                               uint8_t *silent)
{
    if (stb->residue_types[index] != INTERLEAVED_RESIDUE || count == 2) {
        decode_stb_residue(stb, vectors, count, size, index, silent);
        return;
    }
    if (!memchr(silent, false, (size_t)count)) {
        return;
    }
    Residue *residue = &stb->residue_config[index];
    const Residue stated = *residue;
    const int mark = stb->temp_offset;
    const int length = count * size;
    float *all = setup_temp_malloc(stb, length * (int)sizeof(float));
    residue->begin = drift_min_u32(stated.begin, (uint32_t)length);
    residue->end = drift_min_u32(stated.end, (uint32_t)length);
    decode_stb_residue(stb, &all, 1, length, index, &(uint8_t){false});
    for (int channel = 0; channel < count; ++channel) {
        for (int i = 0; !silent[channel] && i < size; ++i) {
            vectors[channel][i] = all[i * count + channel];
        }
    }
    *residue = stated;
    stb->temp_offset = mark;
}

static void feed(stb_vorbis *stb, drift_bytes pages)
{
    stb->stream = (uint8 *)pages.data;
    stb->stream_start = stb->stream;
    stb->stream_end = stb->stream + pages.size;
    stb->stream_len = (uint32)pages.size;
    stb->eof = false;
    stb->next_seg = -1;
}

// Covers for what stb takes on trust.
static bool make_safe(stb_vorbis *stb)
{
    for (int i = 0; i < stb->codebook_count; ++i) {
        if (!stb->codebooks[i].sorted_values) {
            stb->codebooks[i].sparse = false;
        }
    }
    for (int i = 0; i < stb->mapping_count; ++i) {
        if (stb->mapping[i].submaps > MOST_SUBMAPS) {
            return false;
        }
    }
    // Its own estimate of a packet's scratch is too low for interleaved residues.
    const size_t length = (size_t)stb->blocksize_1 / 2 * stb->channels;
    size_t scratch = sizeof(float) * stb->blocksize_1;
    for (int i = 0; i < stb->residue_count; ++i) {
        const size_t parts = length / stb->residue_config[i].part_size;
        const size_t needed = (parts + 3) * stb->channels * sizeof(void *) + length * sizeof(float);
        scratch = needed > scratch ? needed : scratch;
    }
    if (scratch > (size_t)(stb->temp_offset - stb->setup_offset)) {
        stb->error = VORBIS_outofmem;
        return false;
    }
    // The first block would be trimmed by rules that do not hold after a seek.
    stb->first_decode = false;
    return true;
}

drift_vorbis_decoder *drift_vorbis_decoder_create(const drift_allocator *allocator,
                                                  drift_bytes pages, const char **reason)
{
    *reason = "need too much memory";
    for (int size = USUAL_MEMORY; size <= MOST_MEMORY; size *= 2) {
        drift_vorbis_decoder *decoder = drift_try_allocate(allocator, 1, sizeof(*decoder) + size);
        if (!decoder) {
            break;
        }
        vorbis_init(&decoder->stb, &(stb_vorbis_alloc){decoder->memory, size});
        feed(&decoder->stb, pages);
        if (start_decoder(&decoder->stb) && make_safe(&decoder->stb)) {
            return decoder;
        }
        const enum STBVorbisError cause = decoder->stb.error;
        drift_free(allocator, decoder);
        if (cause != VORBIS_outofmem) {
            *reason = cause == VORBIS_feature_not_supported
                          ? "use floor 0, which is obsolete; save it again"
                          : "are damaged";
            break;
        }
    }
    return NULL;
}

uint32_t drift_vorbis_block_size(const drift_vorbis_decoder *decoder, uint8_t first_byte)
{
    const stb_vorbis *stb = &decoder->stb;
    const int mode = first_byte >> 1 & ((1 << ilog(stb->mode_count - 1)) - 1);
    if (first_byte & 1 || mode >= stb->mode_count) {
        return 0;
    }
    return (uint32_t)stb->blocksize[stb->mode_config[mode].blockflag];
}

bool drift_vorbis_decode(drift_vorbis_decoder *decoder, drift_bytes page, bool follows,
                         drift_vorbis_block *block)
{
    stb_vorbis *stb = &decoder->stb;
    feed(stb, page);
    if (!follows) {
        stb->previous_length = 0;
    }
    int length = 0;
    int left = 0;
    int right = 0;
    if (!vorbis_decode_packet(stb, &length, &left, &right)) {
        return false;
    }
    vorbis_finish_frame(stb, length, left, right);
    const uint8_t first_byte = page.data[DRIFT_OGG_HEADER_SIZE + page.data[DRIFT_OGG_SEGMENTS_AT]];
    const uint32_t start =
        follows ? (uint32_t)left : drift_vorbis_block_size(decoder, first_byte) / 2;
    *block = (drift_vorbis_block){stb->channel_buffers, start, (uint32_t)right};
    return true;
}

#include "content/gltf/meshopt.h"

#include "base/bytes.h"
#include "drift/math.h"

#include <string.h>

enum {
    ATTRIBUTES_HEADER = 0xA0, // plus the version
    TRIANGLES_HEADER = 0xE1,
    INDICES_HEADER = 0xD1,
    WIDEST_ELEMENT = 256,
    CHANNEL_SIZE = 4,
    GROUP_SIZE = 16,
    MOST_BLOCK_BYTES = 8192,
    MOST_BLOCK_ELEMENTS = 256,
    QUEUE_SIZE = 16,
    TABLE_SIZE = 16,
    INDICES_PADDING = 4,
};

// How one byte of every element in a block is stored. The first three pick a row of bit widths.
typedef enum control {
    NARROW_GROUPS,
    WIDE_GROUPS,
    ALL_ZERO,
    LITERAL,
    VERSION_0_GROUPS,
} control;

// Reading past the end gives zeros, and is remembered.
typedef struct cursor {
    const uint8_t *at, *end;
    bool damaged;
} cursor;

static const uint8_t *take(cursor *stream, size_t size)
{
    static const uint8_t zeros[MOST_BLOCK_ELEMENTS] = {0};
    if (size > (size_t)(stream->end - stream->at)) {
        stream->damaged = true;
        return zeros;
    }
    stream->at += size;
    return stream->at - size;
}

static uint32_t unzigzag(uint32_t value)
{
    return value & 1 ? ~(value >> 1) : value >> 1;
}

static uint32_t two_bits(const uint8_t *packed, uint32_t index)
{
    return packed[index / 4] >> index % 4 * 2 & 3;
}

// ---- Attributes

static void read_group(cursor *stream, uint32_t bits, uint8_t *deltas)
{
    if (bits == 0) {
        memset(deltas, 0, GROUP_SIZE);
        return;
    }
    const uint8_t *packed = take(stream, GROUP_SIZE * bits / 8);
    if (bits == 8) {
        memcpy(deltas, packed, GROUP_SIZE);
        return;
    }
    const uint32_t escape = (1u << bits) - 1;
    for (uint32_t i = 0; i < GROUP_SIZE; ++i) {
        // Single bits run from the low end of a byte, and wider values from the high end.
        const uint32_t shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
        const uint32_t value = packed[i * bits / 8] >> shift & escape;
        deltas[i] = value == escape ? *take(stream, 1) : (uint8_t)value;
    }
}

static void read_deltas(cursor *stream, control kind, uint32_t count, uint8_t *deltas)
{
    static const uint8_t widths[][4] = {[NARROW_GROUPS] = {0, 1, 2, 4},
                                        [WIDE_GROUPS] = {1, 2, 4, 8},
                                        [VERSION_0_GROUPS] = {0, 2, 4, 8}};
    if (kind == ALL_ZERO) {
        memset(deltas, 0, count);
    } else if (kind == LITERAL) {
        memcpy(deltas, take(stream, count), count);
    } else {
        const uint32_t groups = (count + GROUP_SIZE - 1) / GROUP_SIZE;
        const uint8_t *header = take(stream, (groups + 3) / 4);
        for (uint32_t group = 0; group < groups; ++group) {
            read_group(stream, widths[kind][two_bits(header, group)], deltas + group * GROUP_SIZE);
        }
    }
}

// A channel's mode is 0 for deltas of bytes, 1 for those of pairs, or 2 for an exclusive or, with
// a rotation in its high half.
static bool is_channel_mode(uint32_t mode)
{
    return mode <= 1 || (mode & 15) == 2;
}

static uint32_t apply_delta(uint32_t mode, uint32_t value, uint32_t delta)
{
    if (mode > 1) {
        const uint32_t turn = mode >> 4;
        return value ^ (delta >> turn | delta << (-turn & 31));
    }
    // All the lanes at once. Their top bits are added apart, so that no carry crosses over.
    const uint32_t lows = mode ? 0x00010001u : 0x01010101u;
    const uint32_t tops = mode ? 0x80008000u : 0x80808080u;
    const uint32_t change = (delta >> 1 & ~tops) ^ (delta & lows) * (mode ? 0xFFFFu : 0xFFu);
    return ((value & ~tops) + (change & ~tops)) ^ ((value ^ change) & tops);
}

// `modes` is NULL in version 0. `before` is the element that comes before the block.
static void read_block(cursor *stream, const uint8_t *modes, const uint8_t *before, uint32_t count,
                       uint32_t stride, uint8_t *out)
{
    const uint8_t *controls = modes ? take(stream, stride / CHANNEL_SIZE) : NULL;
    for (uint32_t first = 0; first < stride; first += CHANNEL_SIZE) {
        uint8_t deltas[CHANNEL_SIZE][MOST_BLOCK_ELEMENTS];
        for (uint32_t i = 0; i < CHANNEL_SIZE; ++i) {
            const control kind = modes ? (control)two_bits(controls, first + i) : VERSION_0_GROUPS;
            read_deltas(stream, kind, count, deltas[i]);
        }
        const uint32_t mode = modes ? modes[first / CHANNEL_SIZE] : 0;
        stream->damaged |= !is_channel_mode(mode);
        uint32_t value = drift_little_endian(before + first, CHANNEL_SIZE);
        for (uint32_t i = 0; i < count; ++i) {
            const uint8_t delta[] = {deltas[0][i], deltas[1][i], deltas[2][i], deltas[3][i]};
            value = apply_delta(mode, value, drift_little_endian(delta, CHANNEL_SIZE));
            drift_put_little_endian(out + i * stride + first, CHANNEL_SIZE, value);
        }
    }
}

// Takes `size` bytes off the end. NULL if there are too few.
static const uint8_t *take_tail(cursor *stream, size_t size)
{
    stream->damaged |= size > (size_t)(stream->end - stream->at);
    return stream->damaged ? NULL : (stream->end -= size);
}

static void read_attributes(cursor *stream, uint32_t count, uint32_t stride, uint8_t *out)
{
    static const uint32_t least_tails[] = {32, 24};
    const uint32_t version = *take(stream, 1) ^ ATTRIBUTES_HEADER;
    if (version >= DRIFT_COUNT(least_tails)) {
        stream->damaged = true;
        return;
    }
    const uint32_t tail_size = stride + version * stride / CHANNEL_SIZE;
    const uint32_t padded_size = drift_max_u32(tail_size, least_tails[version]);
    const uint8_t *padded = take_tail(stream, padded_size);
    if (!padded) {
        return;
    }
    const uint8_t *before = padded + padded_size - tail_size;
    const uint8_t *modes = version ? before + stride : NULL;
    const uint32_t most =
        drift_min_u32(MOST_BLOCK_BYTES / stride / GROUP_SIZE * GROUP_SIZE, MOST_BLOCK_ELEMENTS);
    while (count > 0 && !stream->damaged) {
        const uint32_t in_block = drift_min_u32(count, most);
        read_block(stream, modes, before, in_block, stride, out);
        count -= in_block;
        out += in_block * stride;
        before = out - stride;
    }
}

// ---- Indices

static uint32_t read_varint(cursor *stream)
{
    uint32_t value = 0;
    for (uint32_t shift = 0; shift < 32; shift += 7) {
        const uint32_t byte = *take(stream, 1);
        value |= (byte & 0x7F) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    stream->damaged = true;
    return 0;
}

static void read_indices(cursor *stream, uint32_t count, uint32_t stride, uint8_t *out)
{
    stream->damaged |= *take(stream, 1) != INDICES_HEADER;
    take_tail(stream, INDICES_PADDING);
    uint32_t baselines[2] = {0};
    for (uint32_t i = 0; i < count && !stream->damaged; ++i) {
        const uint32_t code = read_varint(stream);
        baselines[code & 1] += unzigzag(code >> 1);
        drift_put_little_endian(out + (size_t)i * stride, stride, baselines[code & 1]);
    }
}

// ---- Triangles

// What half of a code can say, besides how far back in a queue to look.
enum {
    NEXT_VERTEX = 0,
    BEFORE_LAST = 13,
    AFTER_LAST = 14,
    SPELT_OUT = 15,
};

typedef struct queue {
    uint32_t items[QUEUE_SIZE];
    uint32_t pushed;
} queue;

typedef struct triangle_reader {
    cursor *data;
    const uint8_t *table;
    uint32_t next, last;
    queue vertices, edge_starts, edge_ends;
} triangle_reader;

static void push(queue *recent, uint32_t item)
{
    recent->items[recent->pushed++ % QUEUE_SIZE] = item;
}

static uint32_t recall(triangle_reader *work, const queue *recent, uint32_t age)
{
    work->data->damaged |= age >= recent->pushed;
    return recent->items[(recent->pushed - 1 - age) % QUEUE_SIZE];
}

static void push_edge(triangle_reader *work, uint32_t start, uint32_t end)
{
    push(&work->edge_starts, start);
    push(&work->edge_ends, end);
}

static uint32_t read_new_vertex(triangle_reader *work, uint32_t code)
{
    if (code == NEXT_VERTEX) {
        return work->next++;
    }
    work->last += code == SPELT_OUT    ? unzigzag(read_varint(work->data))
                  : code == AFTER_LAST ? 1
                                       : UINT32_MAX;
    return work->last;
}

static void read_on_edge(triangle_reader *work, uint32_t age, uint32_t code, uint32_t corners[3])
{
    corners[0] = recall(work, &work->edge_starts, age);
    corners[1] = recall(work, &work->edge_ends, age);
    if (code != NEXT_VERTEX && code < BEFORE_LAST) {
        corners[2] = recall(work, &work->vertices, code);
    } else {
        corners[2] = read_new_vertex(work, code);
        push(&work->vertices, corners[2]);
    }
}

static void read_apart(triangle_reader *work, uint32_t code, uint32_t corners[3])
{
    const bool in_table = code < AFTER_LAST;
    const uint32_t pair = in_table ? work->table[code] : *take(work->data, 1);
    if (!in_table && pair == 0) {
        work->next = 0;
    }
    const uint32_t codes[] = {code == SPELT_OUT ? SPELT_OUT : NEXT_VERTEX, pair >> 4, pair & 15};
    bool fresh[3];
    for (uint32_t i = 0; i < 3; ++i) {
        fresh[i] = codes[i] == NEXT_VERTEX || codes[i] == SPELT_OUT;
        corners[i] = fresh[i] ? read_new_vertex(work, codes[i])
                              : recall(work, &work->vertices, codes[i] - 1);
    }
    for (uint32_t i = 0; i < 3; ++i) {
        if (fresh[i]) {
            push(&work->vertices, corners[i]);
        }
    }
    push_edge(work, corners[1], corners[0]);
}

static void read_triangles(cursor *stream, uint32_t count, uint32_t stride, uint8_t *out)
{
    stream->damaged |= *take(stream, 1) != TRIANGLES_HEADER;
    triangle_reader work = {stream, .table = take_tail(stream, TABLE_SIZE)};
    const uint8_t *codes = take(stream, count / 3);
    for (uint32_t triangle = 0; triangle < count / 3 && !stream->damaged; ++triangle) {
        const uint32_t high = codes[triangle] >> 4;
        const uint32_t low = codes[triangle] & 15;
        uint32_t corners[3];
        if (high == SPELT_OUT) {
            read_apart(&work, low, corners);
        } else {
            read_on_edge(&work, high, low, corners);
        }
        push_edge(&work, corners[2], corners[1]);
        push_edge(&work, corners[0], corners[2]);
        for (uint32_t i = 0; i < 3; ++i, out += stride) {
            drift_put_little_endian(out, stride, corners[i]);
        }
    }
}

bool drift_meshopt_layout_is_valid(const drift_meshopt_layout *layout)
{
    const uint32_t stride = layout->stride;
    if (layout->mode != DRIFT_MESHOPT_ATTRIBUTES) {
        return layout->mode < DRIFT_MESHOPT_MODES && layout->filter == DRIFT_MESHOPT_UNFILTERED &&
               (stride == 2 || stride == 4) &&
               (layout->mode == DRIFT_MESHOPT_INDICES || layout->count % 3 == 0);
    }
    switch (layout->filter) {
    case DRIFT_MESHOPT_UNFILTERED:
    case DRIFT_MESHOPT_EXPONENTIAL:
        return stride > 0 && stride % CHANNEL_SIZE == 0 && stride <= WIDEST_ELEMENT;
    case DRIFT_MESHOPT_OCTAHEDRAL:
    case DRIFT_MESHOPT_COLOR:
        return stride == 4 || stride == 8;
    case DRIFT_MESHOPT_QUATERNION:
        return stride == 8;
    default:
        return false;
    }
}

bool drift_meshopt_decode(const drift_meshopt_layout *layout, drift_bytes stream, uint8_t *out)
{
    static void (*const readers[])(cursor *, uint32_t, uint32_t,
                                   uint8_t *) = {read_attributes, read_triangles, read_indices};
    if (stream.size == 0) {
        return false;
    }
    cursor rest = {stream.data, stream.data + stream.size, false};
    readers[layout->mode](&rest, layout->count, layout->stride, out);
    if (rest.damaged || rest.at != rest.end) {
        return false;
    }
    drift_meshopt_apply_filter(layout, out);
    return true;
}

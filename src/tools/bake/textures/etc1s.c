// A BasisLZ texture's global data: its codebooks, and where its slices are.
#include "tools/bake/textures/etc1s.h"

#include "content/image/blocks/etc2.h"
#include "content/image/parts.h"
#include "tools/bake/textures/basis.h"

// Offsets in the header, and in the description of each part that follows it.
enum {
    SECTION_SIZES = 4,
    HEADER_SIZE = 20,
    SLICE_RANGES = 4,
    RANGE_SIZE = 8,
    DESCRIPTION_SIZE = 20,
};

enum {
    ENDPOINTS,
    SELECTORS,
    TABLES,
    SECTIONS
};

enum {
    COLORS = 3,
    COLOR_BITS = 5,
    FIRST_COLOR = 16,
    DARK_COLORS = 10, // at each end, so many levels have their own table of steps
    COLOR_TABLES = 3,
    PREDICTED_FRAME = 2, // a flag
};

static drift_etc1s_endpoint endpoint_of(const uint32_t color[COLORS], uint32_t contrast)
{
    drift_texel middle = {0};
    for (uint32_t i = 0; i < COLORS; ++i) {
        middle.channels[i] = drift_widen_to_byte(color[i], COLOR_BITS);
    }
    const uint8_t *steps = drift_etc_steps[contrast];
    return (drift_etc1s_endpoint){
        {drift_etc_brighten(middle, -steps[1]), drift_etc_brighten(middle, -steps[0]),
         drift_etc_brighten(middle, steps[0]), drift_etc_brighten(middle, steps[1])}};
}

// Each is a step from the last. `tables` is room for those of the colours and one of the contrast.
static void read_endpoints(drift_bit_stream *stream, drift_huffman *tables,
                           drift_etc1s_books *books)
{
    for (uint32_t i = 0; i <= COLOR_TABLES; ++i) {
        drift_stream_table(stream, &tables[i]);
    }
    const uint32_t levels = 1 << COLOR_BITS;
    const uint32_t channels = drift_stream_bits(stream, 1) ? 1 : COLORS;
    uint32_t color[COLORS] = {FIRST_COLOR, FIRST_COLOR, FIRST_COLOR};
    uint32_t contrast = 0;
    for (uint32_t i = 0; i < books->endpoint_count && !stream->damaged; ++i) {
        contrast =
            (contrast + drift_stream_symbol(stream, &tables[COLOR_TABLES])) % DRIFT_ETC_TABLES;
        for (uint32_t channel = 0; channel < COLORS; ++channel) {
            const uint32_t last = color[channel];
            const uint32_t table = (last >= DARK_COLORS) + (last >= levels - DARK_COLORS);
            color[channel] = channel < channels
                                 ? (last + drift_stream_symbol(stream, &tables[table])) % levels
                                 : color[0];
        }
        books->endpoints[i] = endpoint_of(color, contrast);
    }
}

// Unless they are plain, each row is given by how it differs from the last selector's.
static void read_selectors(drift_bit_stream *stream, drift_huffman *table, drift_etc1s_books *books)
{
    if (drift_stream_bits(stream, 2) != 0) {
        stream->damaged = true;
    }
    const bool plain = drift_stream_bits(stream, 1);
    if (!plain) {
        drift_stream_table(stream, table);
    }
    for (uint32_t i = 0; i < books->selector_count && !stream->damaged; ++i) {
        const bool whole = plain || i == 0;
        uint32_t selector = whole ? drift_stream_bits(stream, 32) : books->selectors[i - 1];
        for (uint32_t row = 0; !whole && row < DRIFT_BLOCK_SIDE; ++row) {
            selector ^= (drift_stream_symbol(stream, table) & UINT8_MAX) << 8 * row;
        }
        books->selectors[i] = selector;
    }
}

static void read_tables(drift_bit_stream *stream, drift_etc1s_books *books)
{
    drift_stream_table(stream, &books->predictions);
    drift_stream_table(stream, &books->endpoint_steps);
    drift_stream_table(stream, &books->selector_choices);
    drift_stream_table(stream, &books->selector_runs);
    books->history_size = drift_stream_bits(stream, DRIFT_ETC1S_HISTORY_BITS);
}

static bool find_sections(const drift_ktx2 *file, drift_bit_stream sections[SECTIONS])
{
    const drift_bytes data = file->global_data;
    size_t at = HEADER_SIZE + (size_t)DESCRIPTION_SIZE * drift_image_part_count(&file->shape);
    if (at > data.size) {
        return false;
    }
    for (uint32_t i = 0; i < SECTIONS; ++i) {
        const size_t size =
            drift_little_endian(data.data + SECTION_SIZES + sizeof(uint32_t) * i, 4);
        if (size > data.size - at) {
            return false;
        }
        sections[i] = (drift_bit_stream){.bytes = {data.data + at, size}};
        at += size;
    }
    return true;
}

// NULL if they are damaged. Their counts have 16 bits, so they take under 2 MB.
static const drift_etc1s_books *read_books(const drift_ktx2 *file, drift_arena *arena)
{
    drift_bit_stream sections[SECTIONS];
    if (!find_sections(file, sections)) {
        return NULL;
    }

    drift_etc1s_books *books = DRIFT_ARENA_NEW(arena, drift_etc1s_books, 1);
    books->endpoint_count = drift_little_endian(file->global_data.data, 2);
    books->selector_count = drift_little_endian(file->global_data.data + 2, 2);
    if (books->endpoint_count == 0 || books->selector_count == 0) {
        return NULL;
    }
    books->endpoints = DRIFT_ARENA_NEW(arena, drift_etc1s_endpoint, books->endpoint_count);
    books->selectors = DRIFT_ARENA_NEW(arena, uint32_t, books->selector_count);
    drift_huffman *scratch = DRIFT_ARENA_NEW(arena, drift_huffman, COLOR_TABLES + 1);
    read_endpoints(&sections[ENDPOINTS], scratch, books);
    read_selectors(&sections[SELECTORS], scratch, books);
    read_tables(&sections[TABLES], books);
    const bool damaged =
        sections[ENDPOINTS].damaged || sections[SELECTORS].damaged || sections[TABLES].damaged;
    return damaged ? NULL : books;
}

static bool read_part(const drift_image_reading *reading, const drift_ktx2 *file,
                      const drift_etc1s_books *books, uint32_t index)
{
    const uint8_t *description = file->global_data.data + HEADER_SIZE + index * DESCRIPTION_SIZE;
    if (description[0] & PREDICTED_FRAME) {
        return drift_reading_refuse(reading, DRIFT_ERROR_UNSUPPORTED,
                                    "is a video; save its frames as an array");
    }
    const drift_image part = drift_image_part_at(reading->image, index);
    const drift_bytes level = file->levels[index / file->shape.layers].bytes;
    for (uint32_t slice = 0; slice < (file->sample_count > 1 ? 2 : 1); ++slice) {
        const uint8_t *range = description + SLICE_RANGES + slice * RANGE_SIZE;
        const size_t start = drift_little_endian(range, 4);
        const size_t size = drift_little_endian(range + sizeof(uint32_t), 4);
        if (start > level.size || size > level.size - start ||
            !drift_decode_etc1s_slice(books, (drift_bytes){level.data + start, size}, slice == 1,
                                      &part)) {
            return drift_reading_refuse(reading, DRIFT_ERROR_FORMAT, "has a damaged ETC1S slice");
        }
    }
    return true;
}

bool drift_read_etc1s(const drift_image_reading *reading, const drift_ktx2 *file)
{
    drift_arena arena = {.allocator = reading->allocator};
    const drift_etc1s_books *books = read_books(file, &arena);
    bool read =
        books ? drift_reading_allocate(reading)
              : drift_reading_refuse(reading, DRIFT_ERROR_FORMAT, "has damaged ETC1S codebooks");
    for (uint32_t i = 0; read && i < drift_image_part_count(&file->shape); ++i) {
        read = read_part(reading, file, books, i);
    }
    drift_arena_release(&arena);
    return read;
}

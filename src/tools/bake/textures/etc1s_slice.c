// One slice of a BasisLZ texture: an endpoint and a selector for each block.
#include "tools/bake/textures/etc1s.h"

// Where a block's endpoint comes from.
enum {
    FROM_LEFT,
    FROM_ABOVE,
    FROM_ABOVE_LEFT,
    FROM_STEP,
};

enum {
    MOST_COLUMNS = DRIFT_IMAGE_MAX_SIDE / DRIFT_BLOCK_SIDE,
    REPEATED_PREDICTIONS = 256, // a symbol, as is the next
    LONG_SELECTOR_RUN = 63,
    SHORTEST_RUN = 3,
    PREDICTION_PIECE_BITS = 4,
    SELECTOR_PIECE_BITS = 7,
};

typedef struct slice_reader {
    const drift_etc1s_books *books;
    drift_bit_stream stream;

    uint8_t predictions[MOST_COLUMNS / 2]; // two bits for each block of a square of four
    uint32_t last_predictions, prediction_run;
    uint16_t endpoints[2][MOST_COLUMNS]; // of the even and the odd row
    uint32_t last_endpoint;

    // New selectors go round its second half, and each use moves one halfway to the front.
    uint16_t history[1 << DRIFT_ETC1S_HISTORY_BITS];
    uint32_t history_place, selector_run;
} slice_reader;

static uint32_t give_up(slice_reader *reader)
{
    reader->stream.damaged = true;
    return 0;
}

static uint32_t read_predictions(slice_reader *reader)
{
    if (reader->prediction_run > 0) {
        --reader->prediction_run;
        return reader->last_predictions;
    }
    const uint32_t symbol = drift_stream_symbol(&reader->stream, &reader->books->predictions);
    if (symbol > REPEATED_PREDICTIONS) {
        return give_up(reader);
    }
    if (symbol == REPEATED_PREDICTIONS) {
        reader->prediction_run =
            drift_stream_number(&reader->stream, PREDICTION_PIECE_BITS) + SHORTEST_RUN - 1;
    } else {
        reader->last_predictions = symbol;
    }
    return reader->last_predictions;
}

static uint32_t read_endpoint(slice_reader *reader, uint32_t column, uint32_t row)
{
    if (column % 2 == 0 && row % 2 == 0) {
        reader->predictions[column / 2] = (uint8_t)read_predictions(reader);
    }
    const uint16_t *above = reader->endpoints[1 - row % 2];
    switch (drift_bit_field(reader->predictions[column / 2], 4 * (row % 2) + 2 * (column % 2), 2)) {
    case FROM_LEFT:
        return column > 0 ? reader->last_endpoint : give_up(reader);
    case FROM_ABOVE:
        return row > 0 ? above[column] : give_up(reader);
    case FROM_ABOVE_LEFT:
        return column > 0 && row > 0 ? above[column - 1] : give_up(reader);
    default:
        return (reader->last_endpoint +
                drift_stream_symbol(&reader->stream, &reader->books->endpoint_steps)) %
               reader->books->endpoint_count;
    }
}

static void remember(slice_reader *reader, uint32_t selector)
{
    const uint32_t size = reader->books->history_size;
    reader->history[reader->history_place] = (uint16_t)selector;
    if (++reader->history_place >= size) {
        reader->history_place = size / 2;
    }
}

static uint32_t recall(slice_reader *reader, uint32_t place)
{
    if (place >= reader->books->history_size) {
        return give_up(reader);
    }
    const uint16_t selector = reader->history[place];
    reader->history[place] = reader->history[place / 2];
    reader->history[place / 2] = selector;
    return selector;
}

// The symbols are the selectors, the places in the history, and last a run of its first.
static uint32_t read_selector(slice_reader *reader)
{
    const drift_etc1s_books *books = reader->books;
    if (reader->selector_run == 0) {
        const uint32_t symbol = drift_stream_symbol(&reader->stream, &books->selector_choices);
        if (symbol < books->selector_count) {
            remember(reader, symbol);
            return symbol;
        }
        if (symbol != books->selector_count + books->history_size) {
            return recall(reader, symbol - books->selector_count);
        }
        const uint32_t run = drift_stream_symbol(&reader->stream, &books->selector_runs);
        reader->selector_run =
            SHORTEST_RUN + (run == LONG_SELECTOR_RUN
                                ? drift_stream_number(&reader->stream, SELECTOR_PIECE_BITS)
                                : run);
    }
    --reader->selector_run;
    return recall(reader, 0);
}

static void paint(const drift_image *part, uint32_t left, uint32_t top,
                  const drift_etc1s_endpoint *endpoint, uint32_t selector, bool alpha)
{
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        const size_t x = left + i % DRIFT_BLOCK_SIDE;
        const size_t y = top + i / DRIFT_BLOCK_SIDE;
        if (x >= part->width || y >= part->height) {
            continue;
        }
        const drift_texel color = endpoint->colors[drift_bit_field(selector, 2 * i, 2)];
        drift_texel *texel = (drift_texel *)part->pixels + y * part->width + x;
        if (alpha) {
            texel->channels[DRIFT_ALPHA] = color.channels[1];
        } else {
            *texel = color;
        }
    }
}

bool drift_decode_etc1s_slice(const drift_etc1s_books *books, drift_bytes slice, bool alpha,
                              const drift_image *part)
{
    slice_reader reader = {
        .books = books, .stream = {.bytes = slice}, .history_place = books->history_size / 2};
    for (uint32_t row = 0; row * DRIFT_BLOCK_SIDE < part->height && !reader.stream.damaged; ++row) {
        for (uint32_t column = 0; column * DRIFT_BLOCK_SIDE < part->width; ++column) {
            reader.last_endpoint = read_endpoint(&reader, column, row);
            reader.endpoints[row % 2][column] = (uint16_t)reader.last_endpoint;
            const uint32_t selector = books->selectors[read_selector(&reader)];
            paint(part, column * DRIFT_BLOCK_SIDE, row * DRIFT_BLOCK_SIDE,
                  &books->endpoints[reader.last_endpoint], selector, alpha);
        }
    }
    return !reader.stream.damaged && reader.prediction_run == 0;
}

// Reading .cube files: a keyword a line, and then a colour a line.
#include "base/encoding.h"
#include "base/file.h"
#include "content/color/table.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define BLANKS " \t\f\v\x1a"
#define LINE_ENDS "\r\n"
#define LARGEST_NUMBER 1e37

enum {
    CHANNELS = 3,
    SHORTEST_ROW = sizeof "0 0 0" - 1,
};

// The text is cut into words where it lies.
typedef struct reader {
    const char *path;
    char *rest;
    char *words[CHANNELS + 1]; // the first of the current line's
    uint32_t word_count;
    uint32_t line, lines_passed;
    drift_color_stage curves, cube;
    drift_bounds domain; // of whichever table comes first
    drift_error *error;
} reader;

static bool refuse(const reader *in, drift_error_code code, const char *format, ...)
    DRIFT_PRINTF(3, 4);

static bool refuse(const reader *in, drift_error_code code, const char *format, ...)
{
    char cause[DRIFT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    drift_fail(in->error, code, "%s:%u: %s", in->path, in->line, cause);
    return false;
}

static void split_line(reader *in, char *at)
{
    for (at += strspn(at, BLANKS); *at; at += strspn(at, BLANKS)) {
        if (in->word_count < DRIFT_COUNT(in->words)) {
            in->words[in->word_count] = at;
        }
        ++in->word_count;
        at += strcspn(at, BLANKS);
        if (*at) {
            *at++ = '\0';
        }
    }
}

// Moves to the next line that has words, or leaves none at the end of the file.
static void next_line(reader *in)
{
    in->word_count = 0;
    while (in->word_count == 0 && *in->rest) {
        char *line = in->rest;
        char *end = line + strcspn(line, LINE_ENDS);
        in->rest = end + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
        ++in->lines_passed;
        *end = '\0';
        line[strcspn(line, "#")] = '\0';
        split_line(in, line);
    }
    in->line = in->word_count > 0 ? in->lines_passed : in->line;
}

// The line must have just `count` numbers, from its word `first` on.
static bool read_numbers(const reader *in, uint32_t first, uint32_t count, float *values)
{
    const uint32_t found = in->word_count - first;
    for (uint32_t i = 0; i < count && i < found; ++i) {
        const char *word = in->words[first + i];
        double value = 0;
        if (drift_parse_numbers(word, &value, 1) != 1) {
            return refuse(in, DRIFT_ERROR_FORMAT, "\"%.32s\" should be a number, such as 0.5",
                          word);
        }
        if (fabs(value) > LARGEST_NUMBER) {
            return refuse(in, DRIFT_ERROR_LIMIT, "a number is %g; the limit is %g", value,
                          LARGEST_NUMBER);
        }
        values[i] = (float)value;
    }
    return found == count || refuse(in, DRIFT_ERROR_FORMAT, "%s has %u values, and should have %u",
                                    first > 0 ? in->words[0] : "the row", found, count);
}

static bool read_color(const reader *in, uint32_t first, drift_vec3 *color)
{
    float values[CHANNELS] = {0};
    const bool read = read_numbers(in, first, CHANNELS, values);
    *color = drift_vec3_make(values[0], values[1], values[2]);
    return read;
}

static bool read_side(const reader *in, uint32_t most, drift_color_stage *stage)
{
    float side = 0;
    if (!read_numbers(in, 1, 1, &side)) {
        return false;
    }
    if (side < 2 || side != floorf(side)) {
        return refuse(in, DRIFT_ERROR_FORMAT, "%s is %g, and should be whole and at least 2",
                      in->words[0], (double)side);
    }
    if (side > (float)most) {
        return refuse(in, DRIFT_ERROR_LIMIT, "%s is %g; the limit is %u", in->words[0],
                      (double)side, most);
    }
    stage->side = (uint32_t)side;
    return true;
}

static bool read_range(const reader *in, drift_color_stage *stage)
{
    float ends[2] = {0};
    const bool read = read_numbers(in, 1, DRIFT_COUNT(ends), ends);
    stage->domain = drift_bounds_make(drift_vec3_splat(ends[0]), drift_vec3_splat(ends[1]));
    return read;
}

static bool read_keyword(reader *in)
{
    const char *word = in->words[0];
    if (drift_text_matches(word, "LUT_1D_SIZE")) {
        return read_side(in, DRIFT_COLOR_TABLE_MAX_CURVE, &in->curves);
    }
    if (drift_text_matches(word, "LUT_3D_SIZE")) {
        return read_side(in, DRIFT_COLOR_TABLE_MAX_SIDE, &in->cube);
    }
    if (drift_text_matches(word, "LUT_1D_INPUT_RANGE")) {
        return read_range(in, &in->curves);
    }
    if (drift_text_matches(word, "LUT_3D_INPUT_RANGE")) {
        return read_range(in, &in->cube);
    }
    if (drift_text_matches(word, "DOMAIN_MIN")) {
        return read_color(in, 1, &in->domain.min);
    }
    if (drift_text_matches(word, "DOMAIN_MAX")) {
        return read_color(in, 1, &in->domain.max);
    }
    // Passing over another, such as LUT_IN_VIDEO_RANGE, could give the wrong colours.
    return drift_text_matches(word, "TITLE") ||
           refuse(in, DRIFT_ERROR_FORMAT, "\"%.32s\" is not a .cube keyword that Drift reads",
                  word);
}

static bool check_domain(const reader *in, const drift_color_stage *stage)
{
    const drift_vec3 size = drift_bounds_size(stage->domain);
    return (size.x > 0 && size.y > 0 && size.z > 0) ||
           refuse(in, DRIFT_ERROR_FORMAT, "the domain or input range should end above its start");
}

static bool read_header(reader *in)
{
    for (next_line(in); in->word_count > 0 && !strchr("+-.0123456789", in->words[0][0]);
         next_line(in)) {
        if (!read_keyword(in)) {
            return false;
        }
    }
    drift_color_stage *first = in->curves.side > 0 ? &in->curves : &in->cube;
    if (first->side == 0) {
        return refuse(in, DRIFT_ERROR_FORMAT,
                      "not a .cube file: LUT_3D_SIZE or LUT_1D_SIZE should come before the rows");
    }
    if (!drift_color_domain_is_unit(in->domain)) {
        first->domain = in->domain;
    }
    return check_domain(in, &in->curves) && check_domain(in, &in->cube);
}

static bool read_rows(reader *in, drift_vec3 *rows, uint32_t count)
{
    uint32_t found = 0;
    for (; in->word_count > 0; next_line(in)) {
        if (found == count) {
            return refuse(in, DRIFT_ERROR_FORMAT, "there is more after the table's %u rows", count);
        }
        if (!read_color(in, 0, &rows[found++])) {
            return false;
        }
    }
    return found == count ||
           refuse(in, DRIFT_ERROR_FORMAT, "the file ends after %u of its %u rows", found, count);
}

static bool read_tables(reader *in, drift_color_table *table)
{
    const uint32_t count = in->curves.side + in->cube.side * in->cube.side * in->cube.side;
    // No more rows than this can follow, so a short file cannot ask for much memory.
    const uint32_t room = drift_min_u32(count, (uint32_t)(strlen(in->rest) / SHORTEST_ROW) + 2);
    drift_vec3 *rows = drift_try_allocate(table->allocator, room, sizeof *rows);
    if (!rows) {
        return refuse(in, DRIFT_ERROR_LIMIT, "there is no memory for %u rows", count);
    }
    bool read = read_rows(in, rows, count);
    if (read) {
        in->curves.rows = rows;
        in->cube.rows = rows + in->curves.side;
        read = drift_color_table_bake(table, &in->curves, &in->cube) ||
               refuse(in, DRIFT_ERROR_LIMIT, "there is no memory for the table");
    }
    drift_free(table->allocator, rows);
    return read;
}

bool drift_color_table_read(drift_color_table *table, const char *path, const void *bytes,
                            size_t size, const drift_allocator *allocator, drift_error *error)
{
    *table = (drift_color_table){0};
    if (size > DRIFT_COLOR_TABLE_MAX_SIZE) {
        drift_fail(error, DRIFT_ERROR_LIMIT, "%s: it has %zu bytes; the limit is %d", path, size,
                   DRIFT_COLOR_TABLE_MAX_SIZE);
        return false;
    }
    drift_buffer text = {.allocator = allocator};
    drift_buffer_append_decoded(&text, bytes, size);
    for (size_t i = 0; i < text.size; ++i) {
        if (text.bytes[i] == '\0') {
            text.bytes[i] = ' '; // or it would hide the rest of the file
        }
    }
    const drift_bounds unit = {{0, 0, 0}, {1, 1, 1}};
    reader in = {.path = path,
                 .rest = text.bytes,
                 .line = 1,
                 .curves.domain = unit,
                 .cube.domain = unit,
                 .domain = unit,
                 .error = error};
    drift_color_table made = {.allocator = allocator};
    const bool read = read_header(&in) && read_tables(&in, &made);
    if (read) {
        *table = made;
    }
    drift_buffer_release(&text);
    return read;
}

bool drift_color_table_load(drift_color_table *table, const char *path,
                            const drift_allocator *allocator, drift_error *error)
{
    *table = (drift_color_table){0};
    drift_arena arena = {.allocator = allocator};
    drift_bytes bytes;
    const bool read =
        drift_file_read_up_to(&arena, path, DRIFT_COLOR_TABLE_MAX_SIZE, &bytes, error) &&
        drift_color_table_read(table, path, bytes.data, bytes.size, allocator, error);
    drift_arena_release(&arena);
    return read;
}

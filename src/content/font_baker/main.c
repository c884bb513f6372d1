// Usage: drift_font_baker FONT.otf OUT.c. Writes the definition of drift_font_built_in().
#include "content/font_baker/outline.h"

#include "base/file.h"
#include "base/text.h"
#include "content/font.h"

#include <stdlib.h>
#include <string.h>

enum {
    ATLAS_SIDE = 512,
    MARGIN = 4, // texels round each outline, over which its distance runs out
    MOST_TEXELS_AN_EM = 64,
    MAX_GLYPHS = 256, // a class of kerning is a byte

    SOFT_HYPHEN = 0xAD,
};

#define LEAST_KERNING 0.008f // ems

static const struct {
    int first, last;
} ranges[] = {
    {0x20, 0x7E},     {0xA0, 0xFF},     // ASCII and Latin-1
    {0x2013, 0x2014}, {0x2018, 0x2019}, // dashes and single quotes
    {0x201C, 0x201D}, {0x2022, 0x2022}, // double quotes and the bullet
    {0x2026, 0x2026}, {0x20AC, 0x20AC}, // the ellipsis and the euro
    {0x2190, 0x2193}, {0x2212, 0x2212}, // arrows and minus
};

typedef struct letter {
    int code_point, glyph;
    float advance;
    float shift; // to the right, which centres a digit in the shared advance
    drift_outline outline;
    drift_vec2 corner; // of its cell, in ems
    uint32_t x, y, width, height;
} letter;

// Letters that kern alike on one side share a class.
typedef struct kerning_classes {
    int16_t kerning[MAX_GLYPHS][MAX_GLYPHS]; // of each letter on that side, with every other
    uint32_t count;
    uint8_t of_letter[MAX_GLYPHS];
    uint8_t first[MAX_GLYPHS]; // letter of each class
} kerning_classes;

typedef struct baker {
    stbtt_fontinfo face;
    float unit; // ems in one of the font's units
    uint32_t texels_an_em;
    uint32_t count;
    letter letters[MAX_GLYPHS];
    kerning_classes rows, columns;
} baker;

static bool is_digit(const letter *entry)
{
    return entry->code_point >= '0' && entry->code_point <= '9';
}

static void read_letters(baker *font)
{
    for (uint32_t range = 0; range < DRIFT_COUNT(ranges); ++range) {
        for (int code = ranges[range].first; code <= ranges[range].last; ++code) {
            letter *entry = &font->letters[font->count++];
            entry->code_point = code;
            const bool unseen = code == SOFT_HYPHEN;
            entry->glyph = stbtt_FindGlyphIndex(&font->face, unseen ? ' ' : code);
            int advance = 0;
            stbtt_GetGlyphHMetrics(&font->face, entry->glyph, &advance, NULL);
            entry->advance = unseen ? 0 : (float)advance * font->unit;
            entry->outline = drift_outline_read(&font->face, entry->glyph);
        }
    }
}

static void even_out_digits(baker *font)
{
    letter *digits = &font->letters['0' - ranges[0].first];
    const float advance = digits[0].advance;
    for (letter *digit = digits; is_digit(digit); ++digit) {
        digit->shift = (advance - digit->advance) / 2;
        digit->advance = advance;
    }
}

static void sort_into_classes(kerning_classes *classes, uint32_t letter_count)
{
    for (uint32_t i = 0; i < letter_count; ++i) {
        uint32_t found = 0;
        while (found < classes->count &&
               memcmp(classes->kerning[classes->first[found]], classes->kerning[i],
                      sizeof(classes->kerning[i])) != 0) {
            ++found;
        }
        if (found == classes->count) {
            classes->first[classes->count++] = (uint8_t)i;
        }
        classes->of_letter[i] = (uint8_t)found;
    }
}

// Digits are never kerned, which would undo their shared advance.
static void read_kerning(baker *font)
{
    for (uint32_t left = 0; left < font->count; ++left) {
        for (uint32_t right = 0; right < font->count; ++right) {
            const letter *first = &font->letters[left];
            const letter *second = &font->letters[right];
            const int units = stbtt_GetGlyphKernAdvance(&font->face, first->glyph, second->glyph);
            if (!is_digit(first) && !is_digit(second) &&
                (float)abs(units) * font->unit >= LEAST_KERNING) {
                font->rows.kerning[left][right] = (int16_t)units;
                font->columns.kerning[right][left] = (int16_t)units;
            }
        }
    }
    sort_into_classes(&font->rows, font->count);
    sort_into_classes(&font->columns, font->count);
}

static void size_cell(letter *entry, float texels_an_em)
{
    if (drift_bounds_is_empty(entry->outline.bounds)) {
        return;
    }
    const drift_vec3 size = drift_bounds_size(entry->outline.bounds);
    const drift_vec3 center = drift_bounds_center(entry->outline.bounds);
    entry->width = (uint32_t)ceilf(size.x * texels_an_em) + 2 * MARGIN;
    entry->height = (uint32_t)ceilf(size.y * texels_an_em) + 2 * MARGIN;
    entry->corner = (drift_vec2){center.x - (float)entry->width / 2 / texels_an_em,
                                 center.y - (float)entry->height / 2 / texels_an_em};
}

// In shelves, tallest first.
static bool pack(baker *font)
{
    for (uint32_t i = 0; i < font->count; ++i) {
        size_cell(&font->letters[i], (float)font->texels_an_em);
    }
    uint32_t x = 0;
    uint32_t shelf_top = 0;
    uint32_t shelf_bottom = 0;
    for (uint32_t height = ATLAS_SIDE; height > 0; --height) {
        for (letter *entry = font->letters; entry < font->letters + font->count; ++entry) {
            if (entry->height != height) {
                continue;
            }
            if (x + entry->width > ATLAS_SIDE) {
                x = 0;
                shelf_top = shelf_bottom;
            }
            entry->x = x;
            entry->y = shelf_top;
            x += entry->width;
            shelf_bottom = drift_max_u32(shelf_bottom, shelf_top + height);
        }
    }
    return shelf_bottom <= ATLAS_SIDE;
}

// The outermost texels of a cell come out as 0, so that neighbours never bleed into each other.
static float distance_range(const baker *font)
{
    return (2 * MARGIN - 1) / (float)font->texels_an_em;
}

// Where it is, in steps from the glyph's origin, so that a letter with an accent repeats the
// strokes of the plain one and compresses well.
typedef struct pen {
    int x, y;
} pen;

static int in_steps(const baker *font, float ems)
{
    return (int)floorf(ems * (float)(font->texels_an_em * DRIFT_STROKE_STEPS) + 0.5f);
}

static void move_pen(const baker *font, pen *at, drift_vec2 to, drift_buffer *text)
{
    const pen end = {in_steps(font, to.x), in_steps(font, to.y)};
    drift_buffer_print(text, "%d,%d,", end.x - at->x, end.y - at->y);
    *at = end;
}

static void write_segment(const baker *font, pen *at, const drift_outline_segment *segment,
                          drift_buffer *text)
{
    const drift_vec2 *points = segment->points;
    if (at->x != in_steps(font, points[0].x) || at->y != in_steps(font, points[0].y)) {
        drift_buffer_print(text, "0,");
        move_pen(font, at, points[0], text);
    }
    drift_buffer_print(text, "%d,",
                       DRIFT_STROKE_DRAWN | (segment->buried ? 0 : DRIFT_STROKE_RIM) |
                           (segment->straight ? 0 : DRIFT_STROKE_CURVED));
    for (uint32_t i = segment->straight ? 3 : 1; i <= 3; ++i) {
        move_pen(font, at, points[i], text);
    }
}

static void write_strokes(const baker *font, drift_buffer *text)
{
    drift_buffer_print(text, "static const int16_t strokes[] = {\n");
    for (const letter *entry = font->letters; entry < font->letters + font->count; ++entry) {
        pen at = {in_steps(font, entry->corner.x), in_steps(font, entry->corner.y)};
        for (uint32_t i = 0; i < entry->outline.segments.count; ++i) {
            write_segment(font, &at, &entry->outline.segments.items[i], text);
        }
        drift_buffer_print(text, "DRIFT_STROKE_FINISHED,\n");
    }
    drift_buffer_print(text, "};\n\n");
}

static void write_pair(drift_buffer *text, float x, float y, float divisor)
{
    drift_buffer_print(text, ", {%.8ef, %.8ef}", x / divisor, y / divisor);
}

static void write_glyphs(const baker *font, drift_buffer *text)
{
    drift_buffer_print(text, "static const drift_glyph glyphs[] = {\n");
    for (const letter *entry = font->letters; entry < font->letters + font->count; ++entry) {
        drift_buffer_print(text, "{%d, %.8ef", entry->code_point, entry->advance);
        write_pair(text, entry->corner.x + entry->shift, entry->corner.y, 1);
        write_pair(text, (float)entry->width, (float)entry->height, (float)font->texels_an_em);
        write_pair(text, (float)entry->x, (float)entry->y, ATLAS_SIDE);
        write_pair(text, (float)entry->width, (float)entry->height, ATLAS_SIDE);
        const ptrdiff_t index = entry - font->letters;
        drift_buffer_print(text, ", %u, %u},\n", font->rows.of_letter[index],
                           font->columns.of_letter[index]);
    }
    drift_buffer_print(text, "};\n\n");
}

static void write_kerning(const baker *font, drift_buffer *text)
{
    drift_buffer_print(text, "static const int16_t kerning[] = {\n");
    for (uint32_t row = 0; row < font->rows.count; ++row) {
        for (uint32_t column = 0; column < font->columns.count; ++column) {
            drift_buffer_print(
                text, "%d,",
                font->rows.kerning[font->rows.first[row]][font->columns.first[column]]);
        }
        drift_buffer_print(text, "\n");
    }
    drift_buffer_print(text, "};\n\n");
}

static void write_font(const baker *font, drift_buffer *text)
{
    int ascent = 0;
    int descent = 0;
    int gap = 0;
    stbtt_GetFontVMetrics(&font->face, &ascent, &descent, &gap);
    drift_buffer_print(text, "// Generated from Inter, by the Inter Project Authors, under the SIL "
                             "Open Font License 1.1.\n#include \"content/font.h\"\n\n");
    write_strokes(font, text);
    write_glyphs(font, text);
    write_kerning(font, text);
    drift_buffer_print(text,
                       "const drift_font *drift_font_built_in(void)\n{\n"
                       "    static const drift_font font = {\n"
                       "        .atlas_width = %d, .atlas_height = %d, .strokes = strokes,\n"
                       "        .texels_an_em = %u,\n"
                       "        .distance_range = %.8ef, .cap_height = %.8ef,\n"
                       "        .line_height = %.8ef, .kerning_unit = %.8ef,\n"
                       "        .glyph_count = DRIFT_COUNT(glyphs), .glyphs = glyphs,\n"
                       "        .kerning_columns = %u, .kerning = kerning,\n"
                       "    };\n    return &font;\n}\n",
                       ATLAS_SIDE, ATLAS_SIDE, font->texels_an_em, distance_range(font),
                       -font->letters['H' - ranges[0].first].outline.bounds.min.y,
                       (float)(ascent - descent + gap) * font->unit, font->unit,
                       font->columns.count);
}

static bool bake(drift_arena *arena, const char *font_path, const char *output_path)
{
    drift_bytes bytes;
    if (!drift_file_read(arena, font_path, &bytes, NULL)) {
        return false;
    }
    baker *font = DRIFT_ARENA_NEW(arena, baker, 1);
    if (bytes.size < sizeof(uint32_t) || stbtt_GetFontOffsetForIndex(bytes.data, 0) != 0 ||
        !stbtt_InitFont(&font->face, bytes.data, 0)) {
        return drift_fail(NULL, DRIFT_ERROR_FORMAT, "%s: this is not an OpenType font", font_path);
    }
    font->unit = stbtt_ScaleForMappingEmToPixels(&font->face, 1);
    read_letters(font);
    even_out_digits(font);
    read_kerning(font);
    font->texels_an_em = MOST_TEXELS_AN_EM;
    while (!pack(font)) {
        --font->texels_an_em;
    }
    drift_buffer text = {0};
    write_font(font, &text);
    for (uint32_t i = 0; i < font->count; ++i) {
        DRIFT_ARRAY_FREE(NULL, &font->letters[i].outline.segments);
    }
    const bool written = drift_file_write(output_path, text.bytes, text.size, NULL);
    drift_buffer_release(&text);
    return written;
}

int main(int argument_count, char **arguments)
{
    if (argument_count != 3) {
        drift_fail(NULL, DRIFT_ERROR_ARGUMENT, "usage: drift_font_baker FONT.otf OUT.c");
        return EXIT_FAILURE;
    }
    drift_arena arena = {0};
    const bool baked = bake(&arena, arguments[1], arguments[2]);
    drift_arena_release(&arena);
    return baked ? EXIT_SUCCESS : EXIT_FAILURE;
}

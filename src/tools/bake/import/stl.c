// STL, as text or binary. Its faces are flat, and their stated normals are too often wrong to use.
#include "tools/bake/import/formats.h"
#include "tools/bake/import/looks.h"
#include "tools/bake/import/polygons.h"

#include <string.h>

enum {
    COUNT_AT = 80,
    FIRST_FACET_AT = 84,
    FACET_SIZE = 50,
    CORNERS_IN_FACET = 12,
    COLOR_IN_FACET = 48,
    COLOR_FLAG = 1 << 15,
    BRIGHTEST = 31,
};

// That which a binary file would have, by its count of facets.
static uint64_t stated_size(drift_bytes file)
{
    return file.size < FIRST_FACET_AT
               ? FIRST_FACET_AT
               : FIRST_FACET_AT + FACET_SIZE * drift_little_bits(file.data + COUNT_AT, 4);
}

// Many binary files start with "solid" too.
static bool is_text(drift_bytes file)
{
    const drift_words opening = drift_bytes_opening(file);
    drift_words rest = opening;
    return drift_bytes_start_with(file, "\xFF\xFEs") ||
           (stated_size(file) != file.size && drift_words_are(drift_words_take(&rest), "solid") &&
            !memchr(opening.at, 0, drift_words_size(opening)));
}

bool drift_is_stl(drift_bytes file)
{
    return (file.size > FIRST_FACET_AT && stated_size(file) == file.size) ||
           (is_text(file) && drift_words_find(drift_bytes_opening(file), "facet"));
}

// Materialise says COLOR= in the header, clears the flag and puts red lowest. Others do the
// reverse.
static bool read_color(const uint8_t *facet, bool materialise, drift_vec4 *color)
{
    const uint32_t bits = drift_little_endian(facet + COLOR_IN_FACET, 2);
    if ((bits >= COLOR_FLAG) == materialise) {
        return false;
    }
    const drift_vec3 levels = drift_vec3_make((float)(bits >> (materialise ? 0 : 10) & BRIGHTEST),
                                              (float)(bits >> 5 & BRIGHTEST),
                                              (float)(bits >> (materialise ? 10 : 0) & BRIGHTEST));
    *color =
        drift_vec4_from(drift_color_to_linear(drift_vec3_scale(levels, 1 / (float)BRIGHTEST)), 1);
    return true;
}

static void read_binary(drift_builder *builder, drift_bytes file)
{
    const uint64_t size = stated_size(file);
    if (size > file.size) {
        drift_builder_fail(builder, DRIFT_ERROR_FORMAT,
                           "the file is truncated, or is not STL: it has %zu of its %llu bytes",
                           file.size, (unsigned long long)size);
        return;
    }
    const drift_words header = drift_words_of_bytes((drift_bytes){file.data, COUNT_AT});
    // Some exporters say so, and then leave every facet black.
    bool materialise = false;
    for (size_t at = FIRST_FACET_AT; at < size; at += FACET_SIZE) {
        materialise |= drift_little_bits(file.data + at + COLOR_IN_FACET, 2) != 0;
    }
    materialise &= drift_words_find(header, "COLOR=") != NULL;
    drift_polygons polygons = {.builder = builder};
    for (size_t at = FIRST_FACET_AT; at < size; at += FACET_SIZE) {
        drift_polygon_vertex vertex = drift_polygon_vertex_at((drift_vec3){0}, 0);
        polygons.has_colors |= read_color(file.data + at, materialise, &vertex.color);
        const uint8_t *number = file.data + at + CORNERS_IN_FACET;
        for (uint32_t corner = 0; corner < 3; ++corner) {
            float parts[3];
            for (uint32_t i = 0; i < 3; ++i, number += sizeof(float)) {
                parts[i] = (float)drift_little_number(number, sizeof(float), DRIFT_NUMBER_FLOAT);
            }
            vertex.position = drift_vec3_make(parts[0], parts[1], parts[2]);
            drift_polygons_add_corner(&polygons, &vertex);
        }
        drift_polygons_end_face(&polygons, DRIFT_NONE, 0);
    }
    drift_polygons_show(&polygons, drift_words_of(""));
}

static void read_solid(drift_builder *builder, drift_words whole, drift_words *rest)
{
    drift_words name;
    drift_words_take_line(rest, &name);
    drift_polygons polygons = {.builder = builder};
    uint32_t corners = 0;
    for (drift_words word = drift_words_take(rest);
         !builder->failed && !drift_words_are(word, "endsolid"); word = drift_words_take(rest)) {
        float at[3] = {0};
        if (word.at == word.end) {
            drift_builder_fail_at(builder, whole, word.at,
                                  "the file is truncated: it has no \"endsolid\"");
        } else if (drift_words_are(word, "vertex")) {
            if (drift_words_take_floats(rest, at, 3) < 3) {
                drift_builder_fail_at(builder, whole, word.at, "a vertex needs three numbers");
            }
            const drift_polygon_vertex vertex =
                drift_polygon_vertex_at(drift_vec3_make(at[0], at[1], at[2]), 0);
            drift_polygons_add_corner(&polygons, &vertex);
            ++corners;
        } else if (drift_words_are(word, "endfacet")) {
            if (corners < 3) {
                drift_builder_fail_at(builder, whole, word.at, "a facet needs three vertices");
            }
            drift_polygons_end_face(&polygons, DRIFT_NONE, 0);
            corners = 0;
        }
    }
    drift_polygons_show(&polygons, drift_words_trim(name));
    drift_words_take_line(rest, &name);
}

void drift_read_stl(drift_builder *builder, drift_bytes file)
{
    if (!is_text(file)) {
        read_binary(builder, file);
        return;
    }
    const drift_words whole = drift_builder_decode_text(builder, file);
    drift_words rest = whole;
    while (!builder->failed && rest.at < rest.end) {
        if (drift_words_are(drift_words_take(&rest), "solid")) {
            read_solid(builder, whole, &rest);
        }
    }
}

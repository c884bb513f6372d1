// Finding and checking a mesh's arrays.
#include "content/drft/mesh.h"

enum {
    LAYERS_AT_ONCE = 256,
    // Loops of a fixed length are the ones that every compiler turns into vectors.
    LANES = 64,
};

const drift_drft_array_kind drift_drft_attributes[DRIFT_DRFT_ATTRIBUTES] = {
    {"positions", 3, {0}},
    {"normals", 3, {0}},
    {"colours", 3, {0}},
    {"emissive values", 1, {0}},
    {"specular values", 1, {0}},
    {"UVs", 2, {0}},
    {"emissive colours", 3, {-1, -1, -1}},
    {"roughness values", 1, {DRIFT_DRFT_PLAIN_ROUGHNESS}},
    {"grain values", 1, {0}},
    {"relief values", 1, {0}},
    {"tangents", 4, {1, 0, 0, 1}},
    {"joints", 4, {0}},
    {"weights", 4, {0}},
    {"layers", 1, {0}},
    {"channels", 4, {0, 1, 1, 0}},
    {"second joints", 4, {0}},
    {"second weights", 4, {0}},
};

drift_drft_mesh drift_drft_bare_mesh(uint32_t vertex_count, uint32_t stored_set)
{
    drift_drft_mesh mesh = {.vertex_count = vertex_count,
                            .present = stored_set << DRIFT_DRFT_SPECULAR | DRIFT_DRFT_ALWAYS};
    for (uint32_t i = 0; i < DRIFT_DRFT_ATTRIBUTES; ++i) {
        const drift_drft_array_kind *kind = &drift_drft_attributes[i];
        mesh.blocks[i] = (drift_drft_block){kind->absent, vertex_count, DRIFT_DRFT_CONSTANT,
                                            (uint8_t)kind->width};
    }
    return mesh;
}

bool drift_drft_check_attributes(const drift_drft_cursor *cursor, uint32_t stored_set)
{
    static const drift_drft_attribute needs[][2] = {
        {DRIFT_DRFT_JOINTS, DRIFT_DRFT_WEIGHTS},
        {DRIFT_DRFT_WEIGHTS, DRIFT_DRFT_JOINTS},
        {DRIFT_DRFT_MORE_JOINTS, DRIFT_DRFT_MORE_WEIGHTS},
        {DRIFT_DRFT_MORE_WEIGHTS, DRIFT_DRFT_MORE_JOINTS},
        {DRIFT_DRFT_MORE_JOINTS, DRIFT_DRFT_JOINTS},
        {DRIFT_DRFT_LAYER, DRIFT_DRFT_UV},
    };
    if (stored_set >> (DRIFT_DRFT_ATTRIBUTES - DRIFT_DRFT_SPECULAR)) {
        return drift_drft_fail(cursor, DRIFT_ERROR_UNSUPPORTED,
                               "its attributes 0x%X include one that Drift does not know",
                               stored_set);
    }
    const uint32_t present = stored_set << DRIFT_DRFT_SPECULAR;
    for (uint32_t i = 0; i < DRIFT_COUNT(needs); ++i) {
        DRIFT_DRFT_REQUIRE(cursor, !(present >> needs[i][0] & 1) || present >> needs[i][1] & 1,
                           "it has %s but no %s", drift_drft_attributes[needs[i][0]].name,
                           drift_drft_attributes[needs[i][1]].name);
    }
    return drift_drft_ok(cursor);
}

static uint64_t body_size(const drift_drft_block *block)
{
    const uint64_t values = (uint64_t)block->count * block->width;
    const uint64_t pairs = (uint64_t)block->count * 2 * sizeof(int16_t);
    switch (block->encoding) {
    case DRIFT_DRFT_RAW:
        return values * sizeof(float);
    case DRIFT_DRFT_CONSTANT:
        return block->width * sizeof(float);
    case DRIFT_DRFT_RANGE:
        return 2 * sizeof(float) * block->width + values * sizeof(uint16_t);
    case DRIFT_DRFT_OCTAHEDRAL:
        return pairs;
    default:
        return pairs + block->count;
    }
}

drift_drft_block drift_drft_parse_block(drift_drft_cursor *cursor, uint32_t count, uint32_t width,
                                        const char *what)
{
    uint8_t start[DRIFT_DRFT_WORD];
    drift_drft_copy(cursor, start, sizeof(start));
    drift_drft_block block = {NULL, count, start[0], start[1]};
    DRIFT_DRFT_REQUIRE(cursor, block.width == width, "its %s have the width %u, and not %u", what,
                       block.width, width);
    DRIFT_DRFT_REQUIRE(cursor, block.encoding <= DRIFT_DRFT_SIGNED_OCTAHEDRAL,
                       "its %s have the unknown encoding %u", what, block.encoding);
    const uint32_t direction_width = block.encoding == DRIFT_DRFT_OCTAHEDRAL ? 3 : 4;
    DRIFT_DRFT_REQUIRE(cursor, block.encoding < DRIFT_DRFT_OCTAHEDRAL || width == direction_width,
                       "its %s have encoding %u, which is for a width of %u", what, block.encoding,
                       direction_width);
    block.body = drift_drft_take(cursor, body_size(&block), 1, what);
    drift_drft_align(cursor);
    return block;
}

bool drift_drft_parse_mesh(drift_drft_cursor *cursor, bool quantised, drift_drft_mesh *mesh)
{
    const uint32_t vertex_count = drift_drft_u32(cursor);
    const uint32_t index_count = drift_drft_u32(cursor);
    const uint32_t stored_set = drift_drft_u32(cursor);
    const uint32_t flags = drift_drft_u32(cursor);
    drift_drft_check_attributes(cursor, stored_set);
    *mesh = drift_drft_bare_mesh(vertex_count, stored_set);
    for (uint32_t i = 0; i < DRIFT_DRFT_ATTRIBUTES; ++i) {
        const drift_drft_array_kind *kind = &drift_drft_attributes[i];
        drift_drft_block *block = &mesh->blocks[i];
        if (!(mesh->present >> i & 1)) {
            continue;
        }
        if (quantised) {
            *block = drift_drft_parse_block(cursor, vertex_count, kind->width, kind->name);
        } else {
            block->encoding = DRIFT_DRFT_RAW;
            block->body = drift_drft_take(cursor, body_size(block), 1, kind->name);
        }
    }
    mesh->index_count = index_count;
    mesh->short_indices = quantised && (flags & DRIFT_DRFT_SHORT_INDICES);
    mesh->indices = drift_drft_take(
        cursor, index_count, mesh->short_indices ? sizeof(uint16_t) : sizeof(uint32_t), "indices");
    drift_drft_align(cursor);
    return drift_drft_ok(cursor);
}

// Whether no word is above `most`, once masked.
static bool words_at_most(const void *words, size_t count, uint32_t mask, uint32_t most)
{
    uint32_t over = 0;
    size_t at = 0;
    for (; at + LANES <= count; at += LANES) {
        for (size_t i = 0; i < LANES; ++i) {
            over |= (drift_drft_word(words, at + i) & mask) > most;
        }
    }
    for (; at < count; ++at) {
        over |= (drift_drft_word(words, at) & mask) > most;
    }
    return !over;
}

// A float's bits, less its sign, rise with its size, and go on to infinity and NaN.
bool drift_drft_within(const float *values, size_t count, float most)
{
    return words_at_most(values, count, INT32_MAX, drift_drft_word(&most, 0));
}

static bool indices_are_in_range(const drift_drft_mesh *mesh)
{
    const uint32_t count = mesh->index_count;
    if (count == 0 || mesh->vertex_count == 0) {
        return count == 0;
    }
    const uint32_t last = mesh->vertex_count - 1;
    if (!mesh->short_indices) {
        return words_at_most(mesh->indices, count, UINT32_MAX, last);
    }
    const uint32_t high_half = (uint32_t)UINT16_MAX << 16;
    return last >= UINT16_MAX || (words_at_most(mesh->indices, count / 2, UINT16_MAX, last) &&
                                  words_at_most(mesh->indices, count / 2, high_half, last << 16) &&
                                  ((const uint16_t *)mesh->indices)[count - 1] <= last);
}

bool drift_drft_check_indices(const drift_drft_cursor *cursor, const drift_drft_mesh *mesh,
                              uint32_t corners)
{
    return DRIFT_DRFT_REQUIRE(cursor, mesh->index_count % corners == 0,
                              "its %u indices do not make whole %s", mesh->index_count,
                              corners == 2 ? "lines" : "triangles") &&
           DRIFT_DRFT_REQUIRE(cursor, indices_are_in_range(mesh),
                              "it has an index past its %u vertices", mesh->vertex_count);
}

bool drift_drft_is_layer(float value)
{
    return value >= 0 && value <= FLT_MAX && value == floorf(value);
}

bool drift_drft_check_mesh(const drift_drft_cursor *cursor, const drift_drft_mesh *mesh,
                           uint32_t corners)
{
    const drift_drft_block *block = &mesh->blocks[DRIFT_DRFT_LAYER];
    const uint32_t count =
        block->encoding == DRIFT_DRFT_CONSTANT ? drift_min_u32(block->count, 1) : block->count;
    drift_drft_check_indices(cursor, mesh, corners);
    for (uint32_t first = 0; first < count && drift_drft_ok(cursor); first += LAYERS_AT_ONCE) {
        float layers[LAYERS_AT_ONCE];
        const uint32_t taken = drift_min_u32(count - first, LAYERS_AT_ONCE);
        drift_drft_decode(block, first, taken, layers);
        for (uint32_t i = 0; i < taken; ++i) {
            DRIFT_DRFT_REQUIRE(cursor, drift_drft_is_layer(layers[i]),
                               "the layer %g is not a whole number from 0", layers[i]);
        }
    }
    return drift_drft_ok(cursor);
}

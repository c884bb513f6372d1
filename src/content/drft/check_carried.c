// The rules of the binary chunks that no model holds.
#include "content/drft/chunks.h"

enum {
    MOST_CLUSTERS = 1 << 20,
    CLUSTER_FLOATS = 10,

    RUN_KIND_SHIFT = 30,
    RUN_OF_VALUES = 2,
    LIGHT_SAMPLE_SIZE = 16,

    MOST_COMPONENTS = 4,
    LAST_ADDRESS_MODE = 3,
    REGISTERS = 16,
    MOST_WRITTEN_TILES = 1 << 16,
};

typedef struct splat_block {
    uint32_t count, total, words, harmonics;
    drift_bounds bounds;
} splat_block;

void drift_drft_check_splats(drift_drft_cursor *cursor, drift_drft_file *file)
{
    (void)file;
    splat_block block;
    drift_drft_copy(cursor, &block, sizeof(block));
    DRIFT_DRFT_REQUIRE(cursor, block.count <= block.total, "it has %u splats of a total of %u",
                       block.count, block.total);
    DRIFT_DRFT_REQUIRE(cursor, block.words > 0, "its records have no words");
    drift_drft_take(cursor, block.count, (uint64_t)block.words * DRIFT_DRFT_WORD, "records");
}

void drift_drft_check_all_splats(const drift_drft_file *file, drift_drft_verdict *verdict)
{
    const uint32_t count = file->counts[DRIFT_DRFT_SPLT];
    const uint32_t *rows = file->rows[DRIFT_DRFT_SPLT];
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const drift_drft_cursor cursor = drift_drft_enter(file, rows[i], verdict);
        const splat_block *first = file->drft.chunks[rows[0]].data;
        const splat_block *block = cursor.chunk->data;
        sum += block->count;
        DRIFT_DRFT_REQUIRE(&cursor, block->words == first->words && block->total == first->total,
                           "its record width or total differs from the first block's");
        DRIFT_DRFT_REQUIRE(&cursor, i + 1 < count || sum == block->total,
                           "the blocks hold %llu splats, and not their total of %u",
                           (unsigned long long)sum, block->total);
    }
}

void drift_drft_check_clusters(drift_drft_cursor *cursor, drift_drft_file *file)
{
    (void)file;
    const uint32_t count = drift_drft_u32(cursor);
    const uint32_t index_count = drift_drft_u32(cursor);
    DRIFT_DRFT_REQUIRE(cursor, count <= MOST_CLUSTERS, "it has %u clusters, and may have %d", count,
                       MOST_CLUSTERS);
    DRIFT_DRFT_REQUIRE(cursor, index_count % 3 == 0, "its %u indices do not make whole triangles",
                       index_count);
    const uint32_t *firsts = drift_drft_take(cursor, count, DRIFT_DRFT_WORD, "clusters");
    const uint32_t *sizes = drift_drft_take(cursor, count, DRIFT_DRFT_WORD, "clusters");
    drift_drft_take(cursor, count, CLUSTER_FLOATS * sizeof(float), "clusters");
    drift_drft_take(cursor, index_count, DRIFT_DRFT_WORD, "indices");
    for (uint32_t i = 0; i < count && drift_drft_ok(cursor); ++i) {
        DRIFT_DRFT_REQUIRE(cursor, (uint64_t)firsts[i] + sizes[i] <= index_count / 3,
                           "cluster %u lies outside the %u triangles", i, index_count / 3);
    }
}

// UINT64_MAX if it is more.
static uint64_t volume_of(uint32_t width, uint32_t height, uint32_t depth)
{
    uint64_t volume;
    return __builtin_mul_overflow((uint64_t)width * height, (uint64_t)depth, &volume) ? UINT64_MAX
                                                                                      : volume;
}

void drift_drft_check_light_volume(drift_drft_cursor *cursor, drift_drft_file *file)
{
    (void)file;
    struct {
        drift_vec3 origin;
        float spacing;
        uint32_t size[3];
    } grid;
    drift_drft_copy(cursor, &grid, sizeof(grid));
    uint64_t left = volume_of(grid.size[0], grid.size[1], grid.size[2]);
    DRIFT_DRFT_REQUIRE(cursor, grid.spacing > 0, "its spacing %g is not above 0", grid.spacing);
    DRIFT_DRFT_REQUIRE(cursor, left > 0, "a dimension is 0");
    while (left > 0 && drift_drft_ok(cursor)) {
        const uint32_t run = drift_drft_u32(cursor);
        const uint32_t kind = run >> RUN_KIND_SHIFT;
        const uint32_t count = run - (kind << RUN_KIND_SHIFT);
        DRIFT_DRFT_REQUIRE(cursor, kind <= RUN_OF_VALUES, "a run is of the unknown kind %u", kind);
        DRIFT_DRFT_REQUIRE(cursor, count > 0, "a run is empty");
        DRIFT_DRFT_REQUIRE(cursor, count <= left, "a run goes past the last sample");
        drift_drft_take(cursor, kind == RUN_OF_VALUES ? count : 0, LIGHT_SAMPLE_SIZE, "samples");
        left -= count;
    }
}

void drift_drft_check_fields(drift_drft_cursor *cursor, drift_drft_file *file)
{
    (void)file;
    uint32_t count;
    const drift_drft_field_entry *entries =
        drift_drft_list(cursor, &count, sizeof(*entries), "entries");
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t *size = entries[i].size;
        const uint64_t samples = volume_of(size[0], size[1], size[2]);
        DRIFT_DRFT_REQUIRE(cursor, samples >= 1 && samples <= DRIFT_DRFT_MOST_FIELD_SAMPLES,
                           "field %u is %u x %u x %u, and must have 1 to 512^3 samples", i, size[0],
                           size[1], size[2]);
        drift_drft_take(cursor, samples, sizeof(float), "samples");
    }
}

static void check_slots(drift_drft_cursor *cursor, uint64_t count, uint32_t limit, const char *what)
{
    const uint32_t *slots = drift_drft_take(cursor, count, DRIFT_DRFT_WORD, "polygons");
    for (uint64_t i = 0; slots && i < count; ++i) {
        DRIFT_DRFT_REQUIRE(cursor, slots[i] == DRIFT_NONE || slots[i] < limit,
                           "the %s %d is out of range", what, (int32_t)slots[i]);
    }
}

void drift_drft_check_navigation(drift_drft_cursor *cursor, drift_drft_file *file)
{
    (void)file;
    struct {
        uint32_t vertices, polygons, slots;
        float origin[2], cell_size;
    } mesh;
    drift_drft_copy(cursor, &mesh, sizeof(mesh));
    DRIFT_DRFT_REQUIRE(cursor, mesh.slots >= 3, "a polygon has %u slots, and needs 3", mesh.slots);
    drift_drft_take(cursor, mesh.vertices, 2 * sizeof(int32_t), "vertices");
    check_slots(cursor, (uint64_t)mesh.polygons * mesh.slots, mesh.vertices, "corner");
    check_slots(cursor, (uint64_t)mesh.polygons * mesh.slots, mesh.polygons, "neighbour");
    drift_drft_take(cursor, mesh.polygons, sizeof(int32_t), "regions");
}

typedef struct program {
    uint32_t material, width, height, components, channel_count, node_count, result, address_mode;
    uint32_t inputs, outputs, hidden_count, weight_count, tile_count, tile_edge;
} program;

typedef struct program_node {
    uint32_t operation, a, b, output;
} program_node;

static void check_program_nodes(drift_drft_cursor *cursor, const program *head)
{
    const program_node *nodes = drift_drft_take(cursor, head->node_count, sizeof(*nodes), "nodes");
    bool has_result = false;
    for (uint32_t i = 0; nodes && i < head->node_count; ++i) {
        DRIFT_DRFT_REQUIRE(cursor, nodes[i].output < REGISTERS,
                           "node %u writes register %u, and there are %d", i, nodes[i].output,
                           REGISTERS);
        has_result |= nodes[i].output == head->result;
    }
    DRIFT_DRFT_REQUIRE(cursor, has_result, "no node writes the result register %u", head->result);
}

static uint64_t tiles_along(uint32_t side, uint32_t edge)
{
    return ((uint64_t)side + edge - 1) / edge;
}

static void check_latent(drift_drft_cursor *cursor, const program *head)
{
    const uint32_t count = head->tile_count;
    const uint32_t edge = head->tile_edge;
    const uint32_t *offsets = drift_drft_take(cursor, count, DRIFT_DRFT_WORD, "tiles");
    const uint32_t *sizes = drift_drft_take(cursor, count, DRIFT_DRFT_WORD, "tiles");
    drift_drft_take(cursor, count, sizeof(uint64_t), "tiles");
    drift_drft_take(cursor, head->weight_count, sizeof(float), "weights");
    const bool tiled_rightly = edge ? count > 0 && count == tiles_along(head->width, edge) *
                                                                tiles_along(head->height, edge)
                                    : count == 0;
    DRIFT_DRFT_REQUIRE(cursor, tiled_rightly, "%u tiles with an edge of %u do not make %u x %u",
                       count, edge, head->width, head->height);
    if (count == 0) {
        drift_drft_take(cursor, volume_of(head->width, head->height, head->components), 1,
                        "latent");
    }
    for (uint32_t i = 0; i < count && drift_drft_ok(cursor); ++i) {
        DRIFT_DRFT_REQUIRE(cursor, (uint64_t)offsets[i] + sizes[i] <= drift_drft_left(cursor),
                           "tile %u lies outside the latent", i);
    }
}

void drift_drft_check_program(drift_drft_cursor *cursor, drift_drft_file *file)
{
    (void)file;
    program head;
    drift_drft_copy(cursor, &head, sizeof(head));
    DRIFT_DRFT_REQUIRE(cursor, head.components >= 1 && head.components <= MOST_COMPONENTS,
                       "it has %u components, and must have 1 to %d", head.components,
                       MOST_COMPONENTS);
    DRIFT_DRFT_REQUIRE(cursor, head.node_count > 0, "it has no nodes");
    DRIFT_DRFT_REQUIRE(cursor, head.address_mode <= LAST_ADDRESS_MODE,
                       "it has the unknown address mode %u", head.address_mode);
    drift_drft_take(cursor, head.hidden_count, DRIFT_DRFT_WORD, "hidden widths");
    drift_drft_take(cursor, head.channel_count, DRIFT_DRFT_WORD, "channels");
    check_program_nodes(cursor, &head);
    check_latent(cursor, &head);
}

void drift_drft_check_written_program(drift_drft_cursor *cursor, uint32_t material_count)
{
    program head;
    drift_drft_copy(cursor, &head, sizeof(head));
    DRIFT_DRFT_REQUIRE(cursor, head.material < material_count,
                       "it names material %u, and there are %u", head.material, material_count);
    DRIFT_DRFT_REQUIRE(cursor, head.tile_count <= MOST_WRITTEN_TILES,
                       "it has %u tiles, and may have %d", head.tile_count, MOST_WRITTEN_TILES);
}

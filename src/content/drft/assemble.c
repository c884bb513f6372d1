// Chunks into a file, in the order that streams best.
#include "base/sort.h"
#include "content/drft/chunks.h"
#include "content/drft/put.h"

// A sort key, from its top: the kind, the mesh that it goes with, its place among that mesh's
// chunks, and its place among those given.
enum {
    GIVEN_BITS = 24,
    MESH_SHIFT = 26,
    KIND_SHIFT = 56,
};

typedef struct ordering {
    const drift_drft_piece *pieces;
    uint32_t *meshes; // the piece of each
    uint32_t mesh_count;
    bool *claimed;  // by an earlier region
    uint32_t start; // the first mesh that the present region is first to need
} ordering;

// Nothing has been checked yet. What does not parse goes anywhere, and is refused afterward.
typedef struct peek {
    drift_drft_chunk chunk;
    drift_error error;
    drift_drft_verdict verdict;
} peek;

static drift_drft_cursor peek_into(peek *room, const drift_drft_piece *piece)
{
    room->chunk = (drift_drft_chunk){.data = piece->head.data, .size = (uint32_t)piece->head.size};
    room->verdict = (drift_drft_verdict){"", &room->error, false};
    return (drift_drft_cursor){&room->verdict, &room->chunk, 0, 0};
}

static bool claim(ordering *work, uint32_t mesh)
{
    if (mesh >= work->mesh_count || work->claimed[mesh]) {
        return false;
    }
    work->claimed[mesh] = true;
    work->start = drift_min_u32(work->start, mesh);
    return true;
}

static void claim_level(void *user, const drift_drft_cursor *region, uint32_t mesh, uint32_t level)
{
    (void)region;
    (void)level;
    ordering *work = user;
    if (!claim(work, mesh) ||
        drift_drft_kind_of(work->pieces[work->meshes[mesh]].code) != DRIFT_DRFT_MSHC) {
        return;
    }
    peek room;
    drift_drft_cursor cursor = peek_into(&room, &work->pieces[work->meshes[mesh]]);
    const drift_drft_assembly assembly = drift_drft_parse_assembly(&cursor);
    for (uint32_t i = 0; i < assembly.copy_count; ++i) {
        claim(work, drift_drft_word(assembly.copies + i, 0));
    }
}

static void claim_prop(void *user, const drift_drft_cursor *region, const drift_drft_group *group)
{
    (void)region;
    claim(user, group->mesh);
}

static uint64_t place_of(ordering *work, uint32_t index, uint32_t *meshes_seen)
{
    const drift_drft_kind kind = drift_drft_kind_of(work->pieces[index].code);
    if (kind < DRIFT_DRFT_REGN || kind > DRIFT_DRFT_MSHC) {
        return (uint64_t)kind << KIND_SHIFT;
    }
    peek room;
    drift_drft_cursor cursor = peek_into(&room, &work->pieces[index]);
    work->start = work->mesh_count;
    if (kind == DRIFT_DRFT_REGN) {
        drift_drft_parse_region(&cursor,
                                &(drift_drft_region_visitor){claim_level, claim_prop, work});
    } else if (kind == DRIFT_DRFT_MORP) {
        work->start = drift_min_u32(drift_drft_parse_morphs(&cursor).mesh, work->mesh_count);
    } else {
        work->start = (*meshes_seen)++;
    }
    const uint64_t rank = drift_min_u32(kind, DRIFT_DRFT_MESH) - DRIFT_DRFT_REGN;
    return (uint64_t)DRIFT_DRFT_REGN << KIND_SHIFT | (uint64_t)work->start << MESH_SHIFT |
           rank << GIVEN_BITS;
}

static const uint64_t *put_in_order(drift_arena *arena, const drift_drft_piece *pieces,
                                    uint32_t count)
{
    ordering work = {pieces, DRIFT_ARENA_NEW(arena, uint32_t, count),
                     .claimed = DRIFT_ARENA_NEW(arena, bool, count)};
    for (uint32_t i = 0; i < count; ++i) {
        if (drift_drft_is_mesh(drift_drft_kind_of(pieces[i].code))) {
            work.meshes[work.mesh_count++] = i;
        }
    }
    uint64_t *keys = DRIFT_ARENA_NEW(arena, uint64_t, 2 * (size_t)count);
    uint32_t meshes_seen = 0;
    for (uint32_t i = 0; i < count; ++i) {
        keys[i] = place_of(&work, i, &meshes_seen) | i;
    }
    drift_sort(keys, keys + count, count, GIVEN_BITS);
    return keys;
}

static uint64_t size_of(const drift_drft_piece *piece)
{
    return (uint64_t)piece->head.size + piece->body.size + piece->zeros;
}

static uint8_t *copy_bytes(uint8_t *to, drift_bytes bytes)
{
    return bytes.size ? (uint8_t *)memcpy(to, bytes.data, bytes.size) + bytes.size : to;
}

static void lay_out(const drift_file_view *view, const drift_drft_piece *pieces, uint32_t count)
{
    drift_drft_header header = {.major = DRIFT_DRFT_MAJOR,
                                .minor = DRIFT_DRFT_MINOR,
                                .least_reader = DRIFT_DRFT_MAJOR,
                                .flags = DRIFT_DRFT_LITTLE_ENDIAN,
                                .chunk_count = count,
                                .size = (uint32_t)view->size};
    memcpy(header.magic, DRIFT_DRFT_MAGIC, sizeof(header.magic));
    memcpy(view->data, &header, sizeof(header));
    drift_arena arena = {.allocator = view->allocator};
    drift_map seen = {.allocator = view->allocator};
    const uint64_t *keys = put_in_order(&arena, pieces, count);
    size_t offset = sizeof(header) + count * sizeof(drift_drft_row);
    for (uint32_t i = 0; i < count; ++i) {
        const drift_drft_piece *piece = &pieces[keys[i] % (1 << GIVEN_BITS)];
        uint32_t earlier = 0;
        drift_map_find(&seen, drift_drft_word(piece->code, 0), &earlier);
        drift_map_set(&seen, drift_drft_word(piece->code, 0), earlier + 1);
        drift_drft_row row = {.offset = (uint32_t)offset,
                              .size = (uint32_t)size_of(piece),
                              .flags = drift_drft_kind_is_required(drift_drft_kind_of(piece->code)),
                              .index = (uint16_t)earlier};
        memcpy(row.code, piece->code, sizeof(row.code));
        memcpy(view->data + sizeof(header) + i * sizeof(row), &row, sizeof(row));
        uint8_t *end = copy_bytes(copy_bytes(view->data + offset, piece->head), piece->body);
        offset += (size_t)drift_drft_padded(row.size);
        memset(end, 0, (size_t)(view->data + offset - end));
    }
    drift_map_release(&seen);
    drift_arena_release(&arena);
}

static bool is_readable(const drift_file_view *view, const char *name, drift_error *error)
{
    drift_drft_file *file = drift_drft_open_bytes(view, name, error);
    const bool readable =
        file && drift_drft_check_written(file, &(drift_drft_verdict){name, error, false});
    drift_drft_close((drift_drft *)file);
    return readable;
}

drift_data drift_drft_join(const drift_allocator *allocator, const char *name,
                           const drift_drft_piece *pieces, uint32_t count, drift_error *error)
{
    uint64_t size = sizeof(drift_drft_header);
    for (uint32_t i = 0; i < count; ++i) {
        size += sizeof(drift_drft_row) + drift_drft_padded(size_of(&pieces[i]));
    }
    if (size > DRIFT_MAX_FILE_SIZE || count > DRIFT_DRFT_MAX_CHUNKS) {
        drift_fail(error, DRIFT_ERROR_LIMIT,
                   "%s: it would be %llu bytes in %u chunks, and the limits are 2 GiB and %d", name,
                   (unsigned long long)size, count, DRIFT_DRFT_MAX_CHUNKS);
        return (drift_data){0};
    }
    drift_file_view view;
    if (!drift_file_view_allocate(&view, allocator, name, (size_t)size + 1, error)) {
        return (drift_data){0};
    }
    view.data[--view.size] = 0;
    lay_out(&view, pieces, count);
    if (!is_readable(&view, name, error)) {
        drift_file_view_close(&view);
    }
    return (drift_data){(char *)view.data, view.size, view.allocator};
}

drift_data drift_drft_assemble(const drift_allocator *allocator, const drift_drft_chunk *chunks,
                               uint32_t count, drift_error *error)
{
    drift_drft_piece *pieces = drift_allocate(allocator, count, sizeof(*pieces));
    for (uint32_t i = 0; i < count; ++i) {
        pieces[i].head = (drift_bytes){chunks[i].data, chunks[i].size};
        memcpy(pieces[i].code, chunks[i].code, DRIFT_DRFT_CODE_SIZE);
    }
    const drift_data data = drift_drft_join(allocator, "the new .drft", pieces, count, error);
    drift_free(allocator, pieces);
    return data;
}

// A file's frame: its header and table, and its lifetime.
#include "content/drft/file.h"

#include "base/sort.h"

enum {
    ROW_BITS = 32
};

drift_drft_file *drift_drft_file_create(const drift_allocator *allocator, const char *path)
{
    drift_drft_file *file = drift_allocate(allocator, 1, sizeof(*file));
    atomic_init(&file->users, 1);
    file->allocator = allocator;
    file->arena.allocator = allocator;
    file->path = drift_arena_copy_text(&file->arena, path, strlen(path));
    return file;
}

void drift_drft_close(const drift_drft *file)
{
    drift_drft_file *each = drift_drft_file_of(file);
    while (each && atomic_fetch_sub(&each->users, 1) == 1) {
        drift_drft_file *outer = each->outer;
        drift_file_view_close(&each->view);
        drift_arena_release(&each->arena);
        drift_free(each->allocator, each);
        each = outer;
    }
}

static uint64_t table_end(uint32_t chunk_count)
{
    return sizeof(drift_drft_header) + (uint64_t)chunk_count * sizeof(drift_drft_row);
}

bool drift_drft_check_header(const drift_drft_header *header, drift_drft_verdict *verdict)
{
    const drift_drft_cursor whole = {.verdict = verdict};
    DRIFT_DRFT_REQUIRE(&whole, memcmp(header->magic, DRIFT_DRFT_MAGIC, sizeof(header->magic)) == 0,
                       "this is not a .drft file, which starts with \"" DRIFT_DRFT_MAGIC "\"");
    if (header->least_reader > DRIFT_DRFT_MAJOR) {
        drift_drft_fail(&whole, DRIFT_ERROR_UNSUPPORTED,
                        "this is .drft %u.%u, which needs a reader of version %u, and Drift reads "
                        "%d.%d",
                        header->major, header->minor, header->least_reader, DRIFT_DRFT_MAJOR,
                        DRIFT_DRFT_MINOR);
    }
    DRIFT_DRFT_REQUIRE(&whole, table_end(header->chunk_count) <= header->size,
                       "its table of %u chunks reaches past its %u bytes", header->chunk_count,
                       header->size);
    if (header->chunk_count > DRIFT_DRFT_MAX_CHUNKS) {
        drift_drft_fail(&whole, DRIFT_ERROR_LIMIT, "it has %u chunks, and the limit is %d",
                        header->chunk_count, DRIFT_DRFT_MAX_CHUNKS);
    }
    if (header->size > DRIFT_MAX_FILE_SIZE) {
        drift_drft_fail(&whole, DRIFT_ERROR_LIMIT, "too large: the limit is 2 GiB");
    }
    return !verdict->failed;
}

static void read_row(drift_drft_file *file, uint32_t number, drift_drft_chunk *chunk,
                     drift_drft_verdict *verdict)
{
    drift_drft_row row;
    memcpy(&row, file->view.data + table_end(number), sizeof(row));
    *chunk = (drift_drft_chunk){.size = row.size,
                                .offset = row.offset,
                                .index = row.index,
                                .required = row.flags & DRIFT_DRFT_REQUIRED};
    memcpy(chunk->code, row.code, sizeof(row.code));
    const drift_drft_kind kind = drift_drft_kind_of(row.code);
    file->kinds[number] = (uint8_t)kind;
    ++file->counts[kind];

    const drift_drft_cursor cursor = drift_drft_enter(file, number, verdict);
    if (DRIFT_DRFT_REQUIRE(&cursor, (uint64_t)row.offset + row.size <= file->drft.size,
                           "its %u bytes at %u reach past the file's %u", row.size, row.offset,
                           file->drft.size)) {
        chunk->data = file->view.data + row.offset;
    }
    DRIFT_DRFT_REQUIRE(&cursor, row.offset % DRIFT_DRFT_WORD == 0,
                       "its offset %u is not a multiple of 4", row.offset);
    if (kind == DRIFT_DRFT_OTHER && chunk->required) {
        drift_drft_fail(&cursor, DRIFT_ERROR_UNSUPPORTED,
                        "it is required, and is of a kind that Drift does not know");
    }
}

// With shared bytes, a small file could ask for endless checking, and a change to one array could
// spoil another.
static void refuse_overlaps(const drift_drft_file *file, drift_drft_verdict *verdict)
{
    const uint32_t count = file->drft.chunk_count;
    uint64_t *keys = drift_allocate(file->allocator, count, 2 * sizeof(uint64_t));
    for (uint32_t row = 0; row < count; ++row) {
        keys[row] = (uint64_t)file->drft.chunks[row].offset << ROW_BITS | row;
    }
    drift_sort(keys, keys + count, count, ROW_BITS);
    uint64_t end = table_end(count);
    for (uint32_t i = 0; i < count; ++i) {
        const drift_drft_cursor cursor = drift_drft_enter(file, (uint32_t)keys[i], verdict);
        if (cursor.chunk->size > 0) {
            DRIFT_DRFT_REQUIRE(&cursor, cursor.chunk->offset >= end,
                               "it overlaps the table or another chunk");
            end = (uint64_t)cursor.chunk->offset + cursor.chunk->size;
        }
    }
    drift_free(file->allocator, keys);
}

static void list_by_kind(drift_drft_file *file)
{
    const uint32_t *counts = file->counts;
    file->meshes = DRIFT_ARENA_NEW(&file->arena, drift_drft_mesh_facts,
                                   counts[DRIFT_DRFT_MESH] + counts[DRIFT_DRFT_MSHQ] +
                                       counts[DRIFT_DRFT_MSHC]);
    for (uint32_t kind = 0; kind < DRIFT_DRFT_KINDS; ++kind) {
        file->rows[kind] = DRIFT_ARENA_NEW(&file->arena, uint32_t, counts[kind]);
        file->counts[kind] = 0;
    }
    for (uint32_t row = 0; row < file->drft.chunk_count; ++row) {
        const drift_drft_kind kind = file->kinds[row];
        file->rows[kind][file->counts[kind]++] = row;
        if (drift_drft_is_mesh(kind)) {
            file->meshes[file->mesh_count++] =
                (drift_drft_mesh_facts){row, .morphs = DRIFT_NONE, .last_region = DRIFT_NONE};
        }
    }
    file->drft.level_count = counts[DRIFT_DRFT_LODF];
}

bool drift_drft_check_table(drift_drft_file *file, drift_drft_verdict *verdict)
{
    drift_drft_header header;
    memcpy(&header, file->view.data, sizeof(header));
    drift_drft_chunk *chunks = DRIFT_ARENA_NEW(&file->arena, drift_drft_chunk, header.chunk_count);
    file->kinds = DRIFT_ARENA_NEW(&file->arena, uint8_t, header.chunk_count);
    file->drft = (drift_drft){.major = header.major,
                              .minor = header.minor,
                              .chunks = chunks,
                              .chunk_count = header.chunk_count,
                              .size = header.size};
    for (uint32_t row = 0; row < header.chunk_count; ++row) {
        read_row(file, row, &chunks[row], verdict);
    }
    refuse_overlaps(file, verdict);
    list_by_kind(file);
    return DRIFT_DRFT_REQUIRE(&(drift_drft_cursor){.verdict = verdict},
                              file->counts[DRIFT_DRFT_HEAD] > 0, "it has no HEAD chunk");
}

static bool check_frame(drift_drft_file *file, drift_drft_verdict *verdict)
{
    const drift_drft_cursor whole = {.verdict = verdict};
    const size_t size = file->view.size;
    drift_drft_header header;
    if (!DRIFT_DRFT_REQUIRE(&whole, size >= sizeof(header),
                            "the file is truncated: it has %zu bytes, and a header takes %zu", size,
                            sizeof(header))) {
        return false;
    }
    memcpy(&header, file->view.data, sizeof(header));
    return drift_drft_check_header(&header, verdict) &&
           DRIFT_DRFT_REQUIRE(&whole, header.size <= size,
                              "the file is truncated: it has %zu of its %u bytes", size,
                              header.size) &&
           drift_drft_check_table(file, verdict);
}

static drift_drft_file *keep_if_sound(drift_drft_file *file, drift_error *error)
{
    drift_drft_verdict verdict = {file->path, error, false};
    bool sound = check_frame(file, &verdict);
    for (uint32_t row = 0; sound && row < file->drft.chunk_count; ++row) {
        sound = drift_drft_check_chunk(file, row, &verdict);
    }
    if (sound && drift_drft_check_whole(file, &verdict)) {
        return file;
    }
    drift_drft_close(&file->drft);
    return NULL;
}

drift_drft_file *drift_drft_open_view(drift_file_view *view, const char *path, drift_error *error)
{
    drift_drft_file *file = drift_drft_file_create(view->allocator, path);
    file->view = *view;
    *view = (drift_file_view){0};
    return keep_if_sound(file, error);
}

drift_drft_file *drift_drft_open_bytes(const drift_file_view *view, const char *path,
                                       drift_error *error)
{
    drift_drft_file *file = drift_drft_file_create(view->allocator, path);
    file->view = (drift_file_view){view->data, view->size, &drift_borrowed, false};
    return keep_if_sound(file, error);
}

drift_drft_file *drift_drft_open_level(drift_drft_file *outer, uint32_t row, drift_error *error)
{
    const drift_drft_chunk *chunk = &outer->drft.chunks[row];
    drift_drft_file *file = drift_drft_file_create(outer->allocator, "");
    file->path = drift_arena_print(&file->arena, "%s: LODF (chunk %u)", outer->path, row);
    file->view =
        (drift_file_view){outer->view.data + chunk->offset, chunk->size, &drift_borrowed, false};
    file->depth = outer->depth + 1;
    file->outer = outer;
    atomic_fetch_add(&outer->users, 1);
    return keep_if_sound(file, error);
}

const drift_drft *drift_drft_load(const drift_allocator *allocator, const char *path,
                                  drift_error *error)
{
    drift_file_view view;
    return drift_file_view_open(&view, allocator, path, DRIFT_DRFT_MAGIC, error)
               ? (const drift_drft *)drift_drft_open_view(&view, path, error)
               : NULL;
}

const drift_drft *drift_drft_read(const drift_allocator *allocator, const char *path,
                                  const void *bytes, size_t size, drift_error *error)
{
    path = path ? path : "model";
    drift_file_view view;
    if (!drift_file_view_allocate(&view, allocator, path, size, error)) {
        return NULL;
    }
    if (size > 0) {
        memcpy(view.data, bytes, size);
    }
    return (const drift_drft *)drift_drft_open_view(&view, path, error);
}

const drift_drft_chunk *drift_drft_find(const drift_drft *file, const char *code, uint32_t nth)
{
    for (uint32_t row = 0; row < file->chunk_count; ++row) {
        if (strcmp(file->chunks[row].code, code) == 0 && nth-- == 0) {
            return &file->chunks[row];
        }
    }
    return NULL;
}

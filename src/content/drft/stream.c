// A file that arrives in pieces. Chunks are checked in the table's order, each once it is whole.
#include "base/bytes.h"
#include "content/drft/reader.h"

struct drift_drft_stream {
    drift_model_options options;
    drift_drft_file *file;
    drift_error fault;
    drift_drft_verdict verdict;
    drift_drft_header header;
    uint32_t received;
    bool has_table, has_bounds, complete;
    uint32_t next_row;
    drift_model *outline;
    uint32_t outline_level, outline_version;
};

drift_drft_stream *drift_drft_stream_create(const char *path, const drift_model_options *options)
{
    const drift_allocator *allocator = options ? options->allocator : NULL;
    drift_drft_stream *stream = drift_allocate(allocator, 1, sizeof(*stream));
    if (options) {
        stream->options = *options;
    }
    stream->file = drift_drft_file_create(allocator, path ? path : "model");
    stream->verdict = (drift_drft_verdict){stream->file->path, &stream->fault, false};
    return stream;
}

void drift_drft_stream_destroy(drift_drft_stream *stream)
{
    if (stream) {
        drift_model_destroy(stream->outline);
        drift_drft_close(&stream->file->drft);
        drift_free(stream->options.allocator, stream);
    }
}

// Copies what fits before `end` into `whole`, and steps past it.
static void receive(drift_drft_stream *stream, drift_bytes *bytes, void *whole, uint32_t end)
{
    const size_t room = end - stream->received;
    const size_t size = bytes->size < room ? bytes->size : room;
    if (size > 0) {
        memcpy((uint8_t *)whole + stream->received, drift_bytes_take(bytes, size), size);
        stream->received += (uint32_t)size;
    }
}

static void receive_header(drift_drft_stream *stream, drift_bytes *bytes)
{
    drift_drft_file *file = stream->file;
    receive(stream, bytes, &stream->header, sizeof(stream->header));
    if (stream->received < sizeof(stream->header) ||
        !drift_drft_check_header(&stream->header, &stream->verdict)) {
        return;
    }
    if (drift_file_view_allocate(&file->view, file->allocator, file->path, stream->header.size,
                                 &stream->fault)) {
        memcpy(file->view.data, &stream->header, sizeof(stream->header));
    } else {
        stream->verdict.failed = true;
    }
}

static bool came_before(const drift_drft_file *file, uint32_t row, const drift_drft_cursor *cursor)
{
    return file->drft.chunks[row].offset < cursor->chunk->offset;
}

static void check_kit_order(const drift_drft_file *file, drift_drft_cursor *cursor)
{
    uint32_t count;
    const uint32_t *pieces = drift_drft_list(cursor, &count, DRIFT_DRFT_WORD, "pieces");
    for (uint32_t i = 0; i < count; ++i) {
        DRIFT_DRFT_REQUIRE(cursor, !came_before(file, file->meshes[pieces[i]].row, cursor),
                           "it arrives after its piece %u", pieces[i]);
    }
}

static void check_assembly_order(const drift_drft_file *file, drift_drft_cursor *cursor)
{
    const uint32_t kit = drift_drft_last(file, DRIFT_DRFT_KITS);
    DRIFT_DRFT_REQUIRE(cursor, kit != DRIFT_NONE && came_before(file, kit, cursor),
                       "it arrives before KITS");
    const drift_drft_assembly assembly = drift_drft_parse_assembly(cursor);
    for (uint32_t i = 0; i < assembly.copy_count; ++i) {
        const uint32_t piece = assembly.copies[i].piece;
        DRIFT_DRFT_REQUIRE(
            cursor, piece < file->mesh_count && came_before(file, file->meshes[piece].row, cursor),
            "it arrives before the piece %u that it copies", piece);
    }
}

static void show_outline(drift_drft_stream *stream, const drift_drft_cursor *cursor)
{
    if (stream->outline && cursor->chunk->index < stream->outline_level) {
        return;
    }
    drift_model_destroy(stream->outline);
    stream->outline =
        drift_drft_read_outline(stream->file, cursor->row, &stream->options, &stream->fault);
    stream->verdict.failed = !stream->outline;
    stream->outline_level = cursor->chunk->index;
    ++stream->outline_version;
}

static void take_chunk(drift_drft_stream *stream, uint32_t row)
{
    drift_drft_file *file = stream->file;
    drift_drft_cursor cursor = drift_drft_enter(file, row, &stream->verdict);
    if (!drift_drft_check_chunk(file, row, &stream->verdict)) {
        return;
    }
    const drift_drft_kind kind = file->kinds[row];
    stream->has_bounds |= kind == DRIFT_DRFT_HEAD;
    if (kind == DRIFT_DRFT_LODM) {
        show_outline(stream, &cursor);
    } else if (kind == DRIFT_DRFT_KITS) {
        check_kit_order(file, &cursor);
    } else if (kind == DRIFT_DRFT_MSHC) {
        check_assembly_order(file, &cursor);
    }
}

static void take_what_is_whole(drift_drft_stream *stream)
{
    drift_drft_file *file = stream->file;
    const size_t table_end =
        sizeof(stream->header) + stream->header.chunk_count * sizeof(drift_drft_row);
    if (!stream->has_table && stream->received >= table_end) {
        stream->has_table = drift_drft_check_table(file, &stream->verdict);
    }
    while (stream->has_table && stream->next_row < file->drft.chunk_count &&
           !stream->verdict.failed) {
        const drift_drft_chunk *chunk = &file->drft.chunks[stream->next_row];
        if (chunk->offset + chunk->size > stream->received) {
            break;
        }
        take_chunk(stream, stream->next_row++);
    }
    if (stream->received == stream->header.size && !stream->verdict.failed) {
        stream->complete = drift_drft_check_whole(file, &stream->verdict);
    }
}

static bool report(const drift_drft_stream *stream, drift_error *error)
{
    return !stream->verdict.failed ||
           drift_fail(error, stream->fault.code, "%s", stream->fault.message);
}

bool drift_drft_stream_feed(drift_drft_stream *stream, const void *bytes, size_t size,
                            drift_error *error)
{
    drift_bytes rest = {bytes, size};
    if (!stream->verdict.failed && !stream->file->view.data) {
        receive_header(stream, &rest);
    }
    if (!stream->verdict.failed && stream->file->view.data && !stream->complete) {
        receive(stream, &rest, stream->file->view.data, stream->header.size);
        take_what_is_whole(stream);
    }
    return report(stream, error);
}

drift_drft_progress drift_drft_stream_progress(const drift_drft_stream *stream)
{
    const uint32_t size = (uint32_t)stream->file->view.size;
    const drift_model *outline = stream->outline;
    return (drift_drft_progress){
        .received = stream->received,
        .size = size,
        .share = size ? (float)((double)stream->received / size) : 0,
        .complete = stream->complete,
        .has_bounds = stream->has_bounds,
        .bounds = stream->file->drft.bounds,
        .outline = outline && outline->geometry_count ? outline->geometries[0] : NULL,
        .outline_version = stream->outline_version,
    };
}

drift_model *drift_drft_stream_finish(drift_drft_stream *stream, drift_error *error)
{
    if (!report(stream, error)) {
        return NULL;
    }
    if (!stream->complete) {
        drift_fail(error, DRIFT_ERROR_FORMAT, "%s: the file is truncated: it ends after %u bytes",
                   stream->file->path, stream->received);
        return NULL;
    }
    stream->outline_version += stream->outline != NULL;
    drift_model_destroy(stream->outline);
    stream->outline = NULL;
    return drift_drft_model(&stream->file->drft, &stream->options, error);
}

// An open .drft: its bytes, its table, and what checking it found out.
#ifndef DRIFT_CONTENT_DRFT_FILE_H
#define DRIFT_CONTENT_DRFT_FILE_H

#include "base/file_view.h"
#include "base/hash.h"
#include "content/drft/cursor.h"
#include "content/drft/layout.h"

#include <stdatomic.h>

// docs/drft.md states these.
enum {
    DRIFT_DRFT_MAX_CHUNKS = 1 << 20,
    DRIFT_DRFT_MAX_NESTING = 4, // of files within LODF
};

enum {
    DRIFT_DRFT_IS_PIECE = 1,
    DRIFT_DRFT_IS_INSTANCED = 2,
    DRIFT_DRFT_IS_PROP = 4,
    DRIFT_DRFT_IS_LEVEL = 8,
    DRIFT_DRFT_IS_COARSE = 16, // a level, but not its region's finest
};

typedef struct drift_drft_mesh_facts {
    uint32_t row;
    uint32_t present; // a bit for each attribute
    uint64_t vertex_count, index_count;
    uint32_t roles;
    uint32_t morphs;      // the row of its MORP; DRIFT_NONE
    uint32_t last_region; // the row of the last that has it as a prop; DRIFT_NONE
} drift_drft_mesh_facts;

typedef struct drift_drft_file {
    drift_drft drft;
    atomic_uint users;
    const drift_allocator *allocator;
    const char *path;
    drift_arena arena;
    drift_file_view view;
    struct drift_drft_file *outer; // whose bytes these are, if it is a level
    uint32_t depth;
    // The rows of each kind, in order.
    uint32_t *rows[DRIFT_DRFT_KINDS];
    uint32_t counts[DRIFT_DRFT_KINDS];
    uint8_t *kinds; // of each row
    drift_drft_mesh_facts *meshes;
    uint32_t mesh_count;
} drift_drft_file;

static inline drift_drft_file *drift_drft_file_of(const drift_drft *drft)
{
    return (drift_drft_file *)drft;
}

static inline bool drift_drft_is_mesh(drift_drft_kind kind)
{
    return kind >= DRIFT_DRFT_MESH && kind <= DRIFT_DRFT_MSHC;
}

// The one that counts, of a kind that a file should have once; or DRIFT_NONE.
static inline uint32_t drift_drft_last(const drift_drft_file *file, drift_drft_kind kind)
{
    return file->counts[kind] ? file->rows[kind][file->counts[kind] - 1] : DRIFT_NONE;
}

static inline drift_drft_cursor drift_drft_enter(const drift_drft_file *file, uint32_t row,
                                                 drift_drft_verdict *verdict)
{
    return (drift_drft_cursor){verdict, &file->drft.chunks[row], row, 0};
}

drift_drft_kind drift_drft_kind_of(const char code[DRIFT_DRFT_CODE_SIZE]);
bool drift_drft_kind_is_required(drift_drft_kind kind);

// These check a whole file. The first takes the view, even if it refuses; the second borrows it.
drift_drft_file *drift_drft_open_view(drift_file_view *view, const char *path, drift_error *error);
drift_drft_file *drift_drft_open_bytes(const drift_file_view *view, const char *path,
                                       drift_error *error);
drift_drft_file *drift_drft_open_level(drift_drft_file *outer, uint32_t row, drift_error *error);

// Their steps, for a stream: each needs only the bytes up to what it checks.
drift_drft_file *drift_drft_file_create(const drift_allocator *allocator, const char *path);
bool drift_drft_check_header(const drift_drft_header *header, drift_drft_verdict *verdict);
bool drift_drft_check_table(drift_drft_file *file, drift_drft_verdict *verdict);
bool drift_drft_check_chunk(drift_drft_file *file, uint32_t row, drift_drft_verdict *verdict);
bool drift_drft_check_whole(drift_drft_file *file, drift_drft_verdict *verdict);
// The rules that bind only a writer.
bool drift_drft_check_written(drift_drft_file *file, drift_drft_verdict *verdict);

#endif

// drift/drft.h: the .drft container, version 1.24, which DriftEngine also reads and writes.
//
// drift_model_load() reads one as it does any model. This header is for the rest: writing,
// streaming, coarser levels, and the chunks that a model has no place for.
#ifndef DRIFT_DRFT_H
#define DRIFT_DRFT_H

#include "drift/model.h"

DRIFT_BEGIN_DECLARATIONS

// ---- Reading

typedef struct drift_drft_chunk {
    char code[5]; // four letters, such as "NAVM"
    const void *data;
    uint32_t size;
    // A writer works out the rest.
    uint32_t offset; // in the file; `data` is aligned to 4
    uint32_t index;  // as stored: how many earlier chunks have this code
    bool required;
} drift_drft_chunk;

// A file whose every chunk has passed the rules of its kind. Several threads may use one at once.
typedef struct drift_drft {
    uint32_t major, minor;
    const char *name, *generator;
    float unit_scale;    // metres in a unit of its source. It is reported, and not applied
    drift_bounds bounds; // as the file gives them
    const drift_drft_chunk *chunks;
    uint32_t chunk_count;
    uint32_t level_count; // of coarser levels
    uint32_t size;        // in bytes
} drift_drft;

// Maps a large file, as drift_model_load() does.
const drift_drft *drift_drft_load(const drift_allocator *allocator, const char *path,
                                  drift_error *error);
// Copies the bytes. `path` is for messages.
const drift_drft *drift_drft_read(const drift_allocator *allocator, const char *path,
                                  const void *bytes, size_t size, drift_error *error);
// Its models stay usable. NULL is ignored.
void drift_drft_close(const drift_drft *file);
// The file that a model was read from, which lasts as long as the model; or NULL.
const drift_drft *drift_model_drft(const drift_model *model);
// The `nth` chunk with that code, from 0; or NULL.
const drift_drft_chunk *drift_drft_find(const drift_drft *file, const char *code, uint32_t nth);

// Each of these gives a new model, which the caller destroys. `options` may be NULL. Arrays are
// used where they lie, so two models of one level share them: change neither's in place.
drift_model *drift_drft_model(const drift_drft *file, const drift_model_options *options,
                              drift_error *error);
// The stand-in to show while loading. NULL, with no error, if there is none.
drift_model *drift_drft_outline(const drift_drft *file, const drift_model_options *options,
                                drift_error *error);
// Level 0 is the finest of the coarser ones.
drift_model *drift_drft_level(const drift_drft *file, uint32_t level,
                              const drift_model_options *options, drift_error *error);
// How far that level strays from the model, in metres; negative if the file does not say.
float drift_drft_level_error(const drift_drft *file, uint32_t level);

// ---- Streaming

typedef struct drift_drft_stream drift_drft_stream;

typedef struct drift_drft_progress {
    uint32_t received, size; // in bytes; `size` is 0 until the header has come
    float share;             // from 0 to 1
    bool complete;
    bool has_bounds;
    drift_bounds bounds;
    // The finest so far, with a colour at each vertex; or NULL. The stream owns it, until the
    // version changes.
    const drift_geometry *outline;
    uint32_t outline_version;
} drift_drft_progress;

// `path` is for messages. `options` may be NULL.
drift_drft_stream *drift_drft_stream_create(const char *path, const drift_model_options *options);
void drift_drft_stream_destroy(drift_drft_stream *stream);
// Takes the next bytes, of any number, and checks each chunk that they complete. Once it has
// refused, it refuses everything for that cause.
bool drift_drft_stream_feed(drift_drft_stream *stream, const void *bytes, size_t size,
                            drift_error *error);
drift_drft_progress drift_drft_stream_progress(const drift_drft_stream *stream);
// Gives the model, which the caller destroys, and drops the outline. It refuses a file that is not
// complete.
drift_model *drift_drft_stream_finish(drift_drft_stream *stream, drift_error *error);

// ---- Writing

typedef struct drift_drft_coarser {
    const drift_model *model; // it is stored whole, with its own images
    float error;              // how far it strays, in metres
} drift_drft_coarser;

// One signed distance field for the whole model, in its axes.
typedef struct drift_drft_field {
    uint32_t size[3];     // samples along X, Y and Z: at least 1 each, and at most 512^3 in all
    drift_bounds bounds;  // the samples are as far apart on one axis as on another
    const float *samples; // in metres, negative inside; X varies fastest, then Y
} drift_drft_field;

// A zeroed one writes a model without loss.
typedef struct drift_drft_writing {
    const drift_allocator *allocator;
    const drift_logger *logger; // hears of what cannot be carried over
    drift_jobs *jobs;           // the bytes are the same with any number of threads
    const char *name;           // NULL keeps that of the .drft that it came from, if any
    // True stores positions, UVs, colours and weights as 16 bits of their range, and normals and
    // tangents to within 0.00005 radians.
    bool quantise;
    const drift_geometry *outline;    // triangles in the model's axes; NULL
    const drift_drft_coarser *levels; // from finer to coarser
    uint32_t level_count;
    const drift_drft_field *field; // NULL
    // More to carry, of any kind that does not describe the model itself. Where a DTEX or an SDFV
    // has a mesh's number, give a primitive's.
    const drift_drft_chunk *chunks;
    uint32_t chunk_count;
    // A model from a .drft keeps that file's outline, levels and other such chunks, but for the
    // kinds that are given here. True drops them: for a model that has been moved or reshaped.
    bool drop_carried;
} drift_drft_writing;

// A model's parts must be current. Its images are stored as they are: one that was deferred as its
// PNG or JPEG, and any other as its pixels or blocks. `writing` may be NULL.
drift_data drift_drft_encode(const drift_model *model, const drift_drft_writing *writing,
                             drift_error *error);
// The file appears whole or not at all.
bool drift_drft_save(const drift_model *model, const char *path, const drift_drft_writing *writing,
                     drift_error *error);
// Makes a file of any chunks, put in the order that streams best. Meshes keep their order, as do
// chunks of one code. It refuses what a reader would.
drift_data drift_drft_assemble(const drift_allocator *allocator, const drift_drft_chunk *chunks,
                               uint32_t count, drift_error *error);

DRIFT_END_DECLARATIONS
#endif

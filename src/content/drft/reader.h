// The state of one checked .drft being made into a model.
#ifndef DRIFT_CONTENT_DRFT_READER_H
#define DRIFT_CONTENT_DRFT_READER_H

#include "content/drft/chunks.h"
#include "content/drft/own.h"
#include "content/drft/source.h"
#include "content/model/limits.h"

typedef struct drift_drft_extra {
    drift_drft_extra_kind kind;
    uint32_t which;         // the UV set, trait or morph
    drift_drft_block block; // with no body, it is that target of the mesh's MORP
} drift_drft_extra;

// What a standard mesh's vertices say of its surface: each the most that any of them has.
typedef struct drift_drft_look {
    drift_drft_material entry;
    drift_vec3 color, emissive;
    float specular, roughness, grain, relief, sway;
    uint32_t glows_as_albedo;
} drift_drft_look;

// The decoding of one primitive, which has the same index.
typedef struct drift_drft_task {
    uint32_t row;
    uint32_t number; // of its mesh; DRIFT_NONE
    drift_drft_mesh mesh;
    uint32_t used;         // the attributes that are the primitive's own
    const uint32_t *slots; // each joint's place in its skin; NULL if that is its number
    uint32_t slot_count;
    drift_drft_morphs morphs;
    drift_drft_extra *extras;
    uint32_t extra_count;
    bool standard; // its look is in its vertices
    bool outline;  // and its colours are to stay there

    drift_drft_look look;
    const char *fault;
    bool sound;     // its normals and tangents need no mending
    uint32_t reach; // how many joints it needs
} drift_drft_task;

typedef struct drift_drft_reader {
    drift_drft_file *file;
    drift_model_options options;
    drift_drft_verdict verdict;
    drift_arena scratch; // all that the model does not keep
    drift_model_store *store;
    drift_drft_source *source;
    uint64_t bytes_made;
    DRIFT_ARRAY(drift_drft_task) tasks;
} drift_drft_reader;

// For the last chunk of the kind. False if there is none, or the reader has failed.
bool drift_drft_enter_kind(drift_drft_reader *reader, drift_drft_kind kind,
                           drift_drft_cursor *cursor);
// Counts memory that is about to be needed, and fails once the file has asked for too much.
bool drift_drft_spend(drift_drft_reader *reader, const drift_drft_cursor *cursor, uint64_t count,
                      uint64_t item_size);
// The same, and gives that room from the model's arena. NULL on failure.
void *drift_drft_keep(drift_drft_reader *reader, const drift_drft_cursor *cursor, uint32_t count,
                      size_t item_size);
void drift_drft_warn(const drift_drft_reader *reader, const char *format, ...) DRIFT_PRINTF(2, 3);
bool drift_drft_check_transform(const drift_drft_cursor *cursor, const drift_affine *transform);
// Adds a node that the scene shows, and works out its `world`. NULL on failure.
drift_model_node *drift_drft_add_node(drift_drft_reader *reader, const drift_drft_cursor *cursor,
                                      uint32_t parent, const drift_affine *local);

// Adds a primitive with no material, and its task. NULL on failure.
drift_drft_task *drift_drft_add_task(drift_drft_reader *reader, const drift_drft_cursor *cursor);
// Points the task at one of the file's meshes, and at its morphs.
void drift_drft_aim_task(drift_drft_reader *reader, drift_drft_task *task, uint32_t number);
// Of the last primitive.
bool drift_drft_add_morphs(drift_drft_reader *reader, const drift_drft_cursor *cursor,
                           uint32_t count);
// Prices every task, and then does them side by side.
void drift_drft_decode_primitives(drift_drft_reader *reader);
// Once they have their materials: makes or mends only the normals and tangents that need it.
void drift_drft_complete_primitives(drift_drft_reader *reader);

// Fills the task's look, and the geometry's colours and traits. False if there is no room.
bool drift_drft_find_look(drift_drft_task *task, drift_geometry *geometry, drift_arena *scratch);
drift_model_material drift_drft_material_of_look(const drift_drft_look *look);

// `rows` has a TEXS, a dIMG or DRIFT_NONE for each image. The materials must have been read.
void drift_drft_read_images(drift_drft_reader *reader, const uint32_t *rows);
// The collision of REGN, and the hulls of COLL.
void drift_drft_read_collision(drift_drft_reader *reader);
void drift_drft_read_hulls(drift_drft_reader *reader);
void drift_drft_check_hulls(drift_drft_reader *reader, const drift_drft_cursor *cursor);

// From the standard chunks alone. The first two are parts of the third.
void drift_drft_read_standard_surfaces(drift_drft_reader *reader);
// `hosts` starts as DRIFT_NONE for each mesh, and gets its node if just one names it.
void drift_drft_read_standard_rigs(drift_drft_reader *reader, uint32_t *hosts);
void drift_drft_read_standard(drift_drft_reader *reader);
void drift_drft_read_standard_outline(drift_drft_reader *reader, uint32_t row);

// From Drift's own chunks. The first two are parts of the third.
void drift_drft_read_own_materials(drift_drft_reader *reader, drift_drft_cursor *cursor,
                                   uint32_t **image_rows);
void drift_drft_read_own_geometry(drift_drft_reader *reader, drift_drft_cursor *cursor);
void drift_drft_read_own(drift_drft_reader *reader);

// Needs only that chunk to have been checked.
drift_model *drift_drft_read_outline(drift_drft_file *file, uint32_t row,
                                     const drift_model_options *options, drift_error *error);

#endif

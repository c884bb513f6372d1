// The state of one model being written.
//
// The standard chunks show the model's scene at rest, as far as they can. Drift's own then refer to
// whatever there is exact, and hold the rest.
#ifndef DRIFT_CONTENT_DRFT_WRITER_H
#define DRIFT_CONTENT_DRFT_WRITER_H

#include "content/drft/own.h"
#include "content/drft/put.h"
#include "content/drft/source.h"

// One standard mesh: a geometry, and its parts of one handedness.
typedef struct drift_drft_view {
    uint32_t primitive;
    const uint64_t *parts; // in their low bits
    uint32_t part_count;
    const drift_model_skin *skin; // NULL if it is rigid
    // It is stored with X negated, since INST does not turn a mirrored copy's faces back.
    bool mirrored;
    bool exact;     // it is the primitive's own geometry, which is then stored nowhere else
    bool exact_uvs; // and so are its UVs
    drift_drft_material entry;
    const drift_mapping *mapping; // that its UVs have been through; NULL
    drift_buffer mesh, morphs;
    drift_bounds bounds; // of the vertices as they are stored
} drift_drft_view;

typedef struct drift_drft_writer {
    const drift_model *model;
    drift_drft_writing writing;
    const drift_drft_source *source; // whose chunks are carried; NULL
    const char *name;                // for messages
    drift_error *error;
    drift_arena arena;
    DRIFT_ARRAY(drift_drft_piece) pieces;
    DRIFT_ARRAY(drift_data) owned;

    // For each image, its number among the TEXS and among the dIMG; DRIFT_NONE.
    uint32_t *textures, *own_images;
    uint32_t texture_count;
    uint32_t white_texture; // DRIFT_NONE until a plain metal needs it

    drift_drft_view *views;
    uint32_t view_count;
    uint32_t *exact_views, *first_views; // for each primitive; DRIFT_NONE

    // NODE starts with the joints of the one SKIN, so a track's number means the same in both.
    uint32_t *row_of_node, *node_of_row;
    uint32_t joint_count;
} drift_drft_writer;

static inline drift_buffer drift_drft_begin(const drift_drft_writer *writer)
{
    return (drift_buffer){.allocator = writer->writing.allocator};
}

static inline const drift_model_part *drift_drft_part_of(const drift_drft_writer *writer,
                                                         const drift_drft_view *view, uint32_t nth)
{
    return &writer->model->parts[(uint32_t)view->parts[nth]];
}

// Takes the buffer as a chunk's head. The result may be given a body, until the next is added.
drift_drft_piece *drift_drft_add(drift_drft_writer *writer, const char *code, drift_buffer *head);

// The geometry's own arrays, in a mesh whose other attributes are absent. Joints are renumbered by
// `skin`, unless that is NULL.
drift_drft_mesh drift_drft_mesh_of(const drift_drft_writer *writer, const drift_geometry *geometry,
                                   const drift_model_skin *skin, drift_arena *arena);
void drift_drft_encode_view(const drift_drft_writer *writer, drift_drft_view *view);
drift_model_material drift_drft_material_of(const drift_drft_writer *writer,
                                            const drift_drft_view *view);
uint32_t drift_drft_white_texture(drift_drft_writer *writer);

// The stages, in the order that they run.
void drift_drft_write_images(drift_drft_writer *writer);
void drift_drft_order_nodes(drift_drft_writer *writer);
void drift_drft_plan_views(drift_drft_writer *writer);
void drift_drft_write_materials(drift_drft_writer *writer);
void drift_drft_write_views(drift_drft_writer *writer);
void drift_drft_write_rigs(drift_drft_writer *writer);
void drift_drft_write_fittings(drift_drft_writer *writer);
void drift_drft_write_own_surfaces(drift_drft_writer *writer);
void drift_drft_write_own_scene(drift_drft_writer *writer);
// The outline, levels, field and carried chunks.
bool drift_drft_write_additions(drift_drft_writer *writer);

// Whether a model has no place for it, so that it is copied from its file as it is.
bool drift_drft_is_carried(const drift_drft_chunk *chunk);
bool drift_drft_hulls_are_standard(const drift_model *model);
// As drift_drft_encode(), with a name for messages.
drift_data drift_drft_write(const drift_model *model, const drift_drft_writing *writing,
                            const char *name, drift_error *error);

#endif

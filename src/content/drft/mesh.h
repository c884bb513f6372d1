// The arrays of MESH, MSHQ and MSHC.
#ifndef DRIFT_CONTENT_DRFT_MESH_H
#define DRIFT_CONTENT_DRFT_MESH_H

#include "content/drft/file.h"

// In the order of a file.
typedef enum drift_drft_attribute {
    DRIFT_DRFT_POSITION,
    DRIFT_DRFT_NORMAL,
    DRIFT_DRFT_COLOR,
    DRIFT_DRFT_EMISSIVE,
    DRIFT_DRFT_SPECULAR, // the first that is optional, and so bit 0 of a stored set
    DRIFT_DRFT_UV,
    DRIFT_DRFT_EMISSIVE_COLOR,
    DRIFT_DRFT_ROUGHNESS,
    DRIFT_DRFT_GRAIN,
    DRIFT_DRFT_RELIEF,
    DRIFT_DRFT_TANGENT,
    DRIFT_DRFT_JOINTS,
    DRIFT_DRFT_WEIGHTS,
    DRIFT_DRFT_LAYER,
    DRIFT_DRFT_CHANNEL,
    DRIFT_DRFT_MORE_JOINTS,
    DRIFT_DRFT_MORE_WEIGHTS,
    DRIFT_DRFT_ATTRIBUTES
} drift_drft_attribute;

#define DRIFT_DRFT_BIT(attribute) (1u << DRIFT_DRFT_##attribute)

enum {
    DRIFT_DRFT_ALWAYS = (1 << DRIFT_DRFT_SPECULAR) - 1,
    DRIFT_DRFT_WIDEST = 4,
    DRIFT_DRFT_JOINT_SET = 4, // influences in one pair of arrays
    DRIFT_DRFT_SHORT_INDICES = 1,
};

// Of the four in `channel`.
enum {
    DRIFT_DRFT_SWAY_LANE,
    DRIFT_DRFT_SUN_LANE,
    DRIFT_DRFT_ALPHA_LANE,
};

typedef struct drift_drft_array_kind {
    const char *name;
    uint32_t width;
    float absent[DRIFT_DRFT_WIDEST];
} drift_drft_array_kind;
extern const drift_drft_array_kind drift_drft_attributes[DRIFT_DRFT_ATTRIBUTES];

typedef enum drift_drft_encoding {
    DRIFT_DRFT_RAW,
    DRIFT_DRFT_CONSTANT,
    DRIFT_DRFT_RANGE,
    DRIFT_DRFT_OCTAHEDRAL,
    DRIFT_DRFT_SIGNED_OCTAHEDRAL,
} drift_drft_encoding;

typedef struct drift_drft_block {
    const void *body;
    uint32_t count;
    uint8_t encoding, width;
} drift_drft_block;

// An absent attribute is a constant block of its default.
typedef struct drift_drft_mesh {
    uint32_t vertex_count, index_count;
    uint32_t present; // a bit for each attribute
    drift_drft_block blocks[DRIFT_DRFT_ATTRIBUTES];
    const void *indices;
    bool short_indices;
} drift_drft_mesh;

// With every attribute absent, and the bits of those that a stored set names.
drift_drft_mesh drift_drft_bare_mesh(uint32_t vertex_count, uint32_t stored_set);
// The rules about which attributes go together.
bool drift_drft_check_attributes(const drift_drft_cursor *cursor, uint32_t stored_set);
drift_drft_block drift_drft_parse_block(drift_drft_cursor *cursor, uint32_t count, uint32_t width,
                                        const char *what);
// Finds the arrays of a MESH, or of an MSHQ. It looks into none of them.
bool drift_drft_parse_mesh(drift_drft_cursor *cursor, bool quantised, drift_drft_mesh *mesh);
// The rules about what is in them. `corners` is 3 for triangles.
bool drift_drft_check_mesh(const drift_drft_cursor *cursor, const drift_drft_mesh *mesh,
                           uint32_t corners);
bool drift_drft_check_indices(const drift_drft_cursor *cursor, const drift_drft_mesh *mesh,
                              uint32_t corners);
bool drift_drft_is_layer(float value);

// Fills `values` with those of `count` vertices.
void drift_drft_decode(const drift_drft_block *block, uint32_t first, uint32_t count,
                       float *values);
void drift_drft_decode_indices(const drift_drft_mesh *mesh, uint32_t *indices);
// Whether all are finite, and none is farther from zero than `most`.
bool drift_drft_within(const float *values, size_t count, float most);

typedef struct drift_drft_assembly {
    uint32_t stored_set, surface_count, copy_count;
    const drift_drft_surface *surfaces;
    const drift_drft_copy_of_piece *copies;
} drift_drft_assembly;
drift_drft_assembly drift_drft_parse_assembly(drift_drft_cursor *cursor);
// Makes a checked MSHC into plain arrays in the arena. False if there is no room.
bool drift_drft_expand(const drift_drft_file *file, uint32_t number, drift_arena *arena,
                       drift_drft_mesh *mesh);

#endif

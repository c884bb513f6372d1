// Drift's own chunks, which hold what the standard ones cannot. docs/drft.md lays them out.
#ifndef DRIFT_CONTENT_DRFT_OWN_H
#define DRIFT_CONTENT_DRFT_OWN_H

#include "content/drft/file.h"

// The standard codes are all capitals, so these can never meet a later one.
#define DRIFT_DRFT_OWN_SCENE "dSCN"
#define DRIFT_DRFT_OWN_MATERIALS "dMAT"
#define DRIFT_DRFT_OWN_GEOMETRY "dGEO"
#define DRIFT_DRFT_OWN_ANIMATIONS "dANM"
#define DRIFT_DRFT_OWN_IMAGE "dIMG"
#define DRIFT_DRFT_OWN_LEVELS "dLOD"
// The format of a dIMG that holds a whole image file.
#define DRIFT_DRFT_IMAGE_FILE "file"

enum {
    DRIFT_DRFT_OWN_VERSION = 1, // the first word of each
    DRIFT_DRFT_CUBE = 2,        // beside DRIFT_DRFT_SRGB
};

typedef struct drift_drft_own_image {
    uint32_t width, height, levels, layers, flags, size;
} drift_drft_own_image;

// Which of a node's optional fields follow, in this order.
enum {
    DRIFT_DRFT_NODE_HIDDEN = 1 << 0,
    DRIFT_DRFT_NODE_MESH = 1 << 1,
    DRIFT_DRFT_NODE_SKIN = 1 << 2,
    DRIFT_DRFT_NODE_CAMERA = 1 << 3,
    DRIFT_DRFT_NODE_LIGHT = 1 << 4,
    DRIFT_DRFT_NODE_ORIGIN = 1 << 5,
    DRIFT_DRFT_NODE_BASIS = 1 << 6,
    DRIFT_DRFT_NODE_WORLD = 1 << 7,
    DRIFT_DRFT_NODE_WEIGHTS = 1 << 8,
    DRIFT_DRFT_NODE_INSTANCES = 1 << 9,
    DRIFT_DRFT_NODE_EXTRAS = 1 << 10,
};

// The arrays that a primitive may have besides its mesh's.
typedef enum drift_drft_extra_kind {
    DRIFT_DRFT_EXTRA_UVS,
    DRIFT_DRFT_EXTRA_COLORS,
    DRIFT_DRFT_EXTRA_TRAIT,
    DRIFT_DRFT_EXTRA_MORPH_POSITIONS,
    DRIFT_DRFT_EXTRA_MORPH_NORMALS,
    DRIFT_DRFT_EXTRA_MORPH_TANGENTS,
    DRIFT_DRFT_EXTRA_KINDS
} drift_drft_extra_kind;

// In the order of their numbers. The last is a whole number, and the rest are floats.
typedef enum drift_drft_trait {
    DRIFT_DRFT_TRAIT_EMISSION,
    DRIFT_DRFT_TRAIT_ROUGHNESS,
    DRIFT_DRFT_TRAIT_SPECULAR,
    DRIFT_DRFT_TRAIT_THICKNESS,
    DRIFT_DRFT_TRAIT_GRAIN,
    DRIFT_DRFT_TRAIT_RELIEF,
    DRIFT_DRFT_TRAIT_SUN,
    DRIFT_DRFT_TRAIT_SWAY,
    DRIFT_DRFT_TRAIT_SLICE,
    DRIFT_DRFT_TRAITS
} drift_drft_trait;
float drift_drft_get_trait(const drift_vertex_traits *traits, drift_drft_trait trait);
void drift_drft_set_trait(drift_vertex_traits *traits, drift_drft_trait trait, float value);

extern const char *const drift_drft_map_names[DRIFT_MAP_COUNT];

bool drift_drft_is_own(const drift_drft_chunk *chunk);
// A cursor just past the version of the first chunk with that code. False if there is none.
bool drift_drft_enter_own(const drift_drft_file *file, const char *code,
                          drift_drft_verdict *verdict, drift_drft_cursor *cursor);
// Its defaults, and then the fields that are named. One that the schema lacks is passed over.
void drift_drft_read_record(drift_drft_cursor *cursor, const drift_schema *schema, void *record);

static inline bool drift_drft_text_is(drift_bytes text, const char *name)
{
    return text.size == strlen(name) && memcmp(text.data, name, text.size) == 0;
}

// Whether it moves nothing by more than `tolerance`, in metres or for each metre.
bool drift_drft_is_identity(const drift_affine *transform, float tolerance);
// False if it has none that a model may hold.
bool drift_drft_invert(const drift_affine *transform, drift_affine *inverse);
// Of a joint's world and its inverse bind together, for a mesh that rests as it was bound.
#define DRIFT_DRFT_BIND_TOLERANCE 1e-4f

#endif

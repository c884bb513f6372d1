// The fixed records and numbers of the standard chunks, as they lie in a file.
#ifndef DRIFT_CONTENT_DRFT_LAYOUT_H
#define DRIFT_CONTENT_DRFT_LAYOUT_H

#include "drift/drft.h"

#define DRIFT_DRFT_MAGIC "DRFT"
#define DRIFT_DRFT_PLAIN_ROUGHNESS 0.4277f
// The lean, in metres, that a vertex's whole share of the wind stands for.
#define DRIFT_DRFT_FULL_SWAY 0.25f
// In SDFV, in place of a mesh's number.
#define DRIFT_DRFT_WHOLE_FILE UINT32_MAX

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "arrays are used as they are stored");

enum {
    DRIFT_DRFT_MAJOR = 1,
    DRIFT_DRFT_MINOR = 24,
    DRIFT_DRFT_LITTLE_ENDIAN = 1,
    DRIFT_DRFT_REQUIRED = 1,
    DRIFT_DRFT_MOST_HULLS = 32,
    DRIFT_DRFT_MOST_HULL_POINTS = 64,
    DRIFT_DRFT_MOST_FIELD_SAMPLES = 512 * 512 * 512,
};

// In the order in which they are written. Meshes of any kind share one place, with REGN and MORP.
typedef enum drift_drft_kind {
    DRIFT_DRFT_HEAD,
    DRIFT_DRFT_LODM,
    DRIFT_DRFT_LODF,
    DRIFT_DRFT_MATL,
    DRIFT_DRFT_SPLT,
    DRIFT_DRFT_NODE,
    DRIFT_DRFT_INST,
    DRIFT_DRFT_KITS,
    DRIFT_DRFT_LITE,
    DRIFT_DRFT_SKIN,
    DRIFT_DRFT_ANIM,
    DRIFT_DRFT_DTEX,
    DRIFT_DRFT_NAVM,
    DRIFT_DRFT_ENTS,
    DRIFT_DRFT_REGN,
    DRIFT_DRFT_MORP,
    DRIFT_DRFT_MESH,
    DRIFT_DRFT_MSHQ,
    DRIFT_DRFT_MSHC,
    DRIFT_DRFT_LVOL,
    DRIFT_DRFT_TEXS,
    DRIFT_DRFT_SUBS,
    DRIFT_DRFT_SDFV,
    DRIFT_DRFT_NNET,
    DRIFT_DRFT_NGRF,
    DRIFT_DRFT_COLL,
    DRIFT_DRFT_MSHL,
    DRIFT_DRFT_OTHER, // any code that the format does not define, such as Drift's own
    DRIFT_DRFT_KINDS
} drift_drft_kind;

typedef struct drift_drft_header {
    char magic[4];
    uint16_t major, minor, least_reader, flags;
    uint32_t chunk_count, size;
    uint32_t reserved[3];
} drift_drft_header;

typedef struct drift_drft_row {
    char code[4];
    uint32_t offset, size;
    uint16_t flags, index;
} drift_drft_row;

typedef struct drift_drft_node {
    uint32_t parent;
    drift_vec3 position;
    drift_quat rotation;
    drift_vec3 scale;
    uint32_t mesh;
} drift_drft_node;

enum {
    DRIFT_DRFT_BLENDED = 1,
    DRIFT_DRFT_TWO_SIDED = 2,
};

typedef struct drift_drft_material {
    drift_vec3 color;
    float specular, roughness, emissive;
    drift_vec3 emissive_color;
    float opacity;
    uint32_t albedo_map;
    float reflectivity;
    uint32_t normal_map, orm_map, emissive_map;
    float roughness_scale, metallic_scale, occlusion_strength, cutout;
    uint32_t flags;
    float transmission, frost;
    drift_vec3 tint;
} drift_drft_material;
extern const drift_drft_material drift_drft_plain_material;

typedef enum drift_drft_codec {
    DRIFT_DRFT_PNG = 1,
    DRIFT_DRFT_JPEG,
    DRIFT_DRFT_WEBP,
    DRIFT_DRFT_PIXELS,
    DRIFT_DRFT_BLOCKS,
} drift_drft_codec;

typedef struct drift_drft_texture {
    uint32_t codec, width, height, size;
} drift_drft_texture;

enum {
    DRIFT_DRFT_SRGB = 1,
    DRIFT_DRFT_BLOCK_FORMATS = 8,
};

typedef struct drift_drft_blocks {
    uint32_t format, flags, levels, reserved;
} drift_drft_blocks;
// By the n of BCn; RGBA8 where the format has none.
extern const drift_image_format drift_drft_block_formats[DRIFT_DRFT_BLOCK_FORMATS];

typedef struct drift_drft_track {
    uint32_t joint, path, key_count;
} drift_drft_track;

typedef enum drift_drft_light_kind {
    DRIFT_DRFT_POINT,
    DRIFT_DRFT_SPOT,
    DRIFT_DRFT_SUN,
} drift_drft_light_kind;

typedef struct drift_drft_light {
    uint32_t kind, name;
    drift_vec3 position, direction, color;
    float intensity, range, inner_angle, outer_angle, reserved;
} drift_drft_light;

typedef struct drift_drft_surface {
    drift_vec3 color;
    float emissive, specular;
    drift_vec3 emissive_color;
    float roughness, grain, relief, layer;
} drift_drft_surface;

typedef struct drift_drft_copy_of_piece {
    uint32_t piece, surface;
    drift_mat3 basis;
    drift_vec3 origin, stretch_u, stretch_v;
    drift_vec2 shift;
} drift_drft_copy_of_piece;

typedef struct drift_drft_field_entry {
    uint32_t mesh, size[3];
    drift_bounds bounds;
} drift_drft_field_entry;

_Static_assert(sizeof(drift_drft_header) == 32 && sizeof(drift_drft_row) == 16 &&
                   sizeof(drift_drft_node) == 48 && sizeof(drift_drft_material) == 100 &&
                   sizeof(drift_drft_light) == 64 && sizeof(drift_drft_surface) == 48 &&
                   sizeof(drift_drft_copy_of_piece) == 88 && sizeof(drift_drft_field_entry) == 40,
               "these are the format's sizes");

#endif

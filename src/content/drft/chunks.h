// The standard chunks' contents. Each parser checks what its chunk can show by itself, and the
// checks, the reader and the writer all go through it.
#ifndef DRIFT_CONTENT_DRFT_CHUNKS_H
#define DRIFT_CONTENT_DRFT_CHUNKS_H

#include "content/drft/mesh.h"

// Of MATL or NODE. Their parsers leave the cursor at the names.
typedef struct drift_drft_entries {
    const uint8_t *bytes;
    uint32_t count, stride;
} drift_drft_entries;
drift_drft_entries drift_drft_parse_materials(drift_drft_cursor *cursor);
drift_drft_entries drift_drft_parse_nodes(drift_drft_cursor *cursor);
// A field that the stride leaves out has its default, and a map that is not there is DRIFT_NONE.
drift_drft_material drift_drft_material_at(const drift_drft_entries *entries, uint32_t index);
drift_drft_node drift_drft_node_at(const drift_drft_entries *entries, uint32_t index);

// Gives the data.
const uint8_t *drift_drft_parse_texture(drift_drft_cursor *cursor, drift_drft_texture *texture);

// Its parser leaves the cursor at the names.
typedef struct drift_drft_skin {
    uint32_t joint_count;
    const uint32_t *parents;
    const drift_mat4 *inverse_binds;
} drift_drft_skin;
drift_drft_skin drift_drft_parse_skin(drift_drft_cursor *cursor);

// Its parser leaves the cursor at the keys.
typedef struct drift_drft_clip {
    drift_bytes name;
    float duration;
    const drift_drft_track *tracks;
    uint32_t track_count;
} drift_drft_clip;
drift_drft_clip drift_drft_parse_clip(drift_drft_cursor *cursor);
// Takes the next keys. The result's node is the track's joint.
drift_model_track drift_drft_parse_keys(drift_drft_cursor *cursor, const drift_drft_track *track);

typedef struct drift_drft_morphs {
    uint32_t target_count, mesh;
    const drift_vec3 *offsets; // every target's for one vertex, and then the next's
} drift_drft_morphs;
drift_drft_morphs drift_drft_parse_morphs(drift_drft_cursor *cursor);

typedef struct drift_drft_hulls {
    uint32_t count;
    const uint32_t *starts;
    const drift_vec3 *points;
} drift_drft_hulls;
drift_drft_hulls drift_drft_parse_hulls(drift_drft_cursor *cursor);

// Those of INST, or a region's props.
typedef struct drift_drft_group {
    uint32_t mesh, copy_count;
    const drift_mat4 *matrices;
} drift_drft_group;
uint32_t drift_drft_count_groups(drift_drft_cursor *cursor);
drift_drft_group drift_drft_parse_group(drift_drft_cursor *cursor);

// Either function may be NULL.
typedef struct drift_drft_region_visitor {
    void (*level)(void *user, const drift_drft_cursor *cursor, uint32_t mesh, uint32_t level);
    void (*prop)(void *user, const drift_drft_cursor *cursor, const drift_drft_group *group);
    void *user;
} drift_drft_region_visitor;

typedef struct drift_drft_region {
    uint32_t id, level_count, occluder_count;
    drift_drft_mesh collision; // with only positions, and indices that are not checked here
} drift_drft_region;
drift_drft_region drift_drft_parse_region(drift_drft_cursor *cursor,
                                          const drift_drft_region_visitor *visitor);

static inline bool drift_drft_check_mesh_number(const drift_drft_cursor *cursor,
                                                const drift_drft_file *file, uint32_t mesh)
{
    return DRIFT_DRFT_REQUIRE(cursor, mesh < file->mesh_count, "it names mesh %u, and there are %u",
                              mesh, file->mesh_count);
}

// The checks of the kinds that no model holds.
typedef void drift_drft_check(drift_drft_cursor *cursor, drift_drft_file *file);
drift_drft_check drift_drft_check_splats, drift_drft_check_clusters, drift_drft_check_program,
    drift_drft_check_light_volume, drift_drft_check_fields, drift_drft_check_navigation,
    drift_drft_check_entities, drift_drft_check_networks, drift_drft_check_graphs;

// Parts of drift_drft_check_whole() and drift_drft_check_written().
void drift_drft_check_all_splats(const drift_drft_file *file, drift_drft_verdict *verdict);
void drift_drft_check_written_program(drift_drft_cursor *cursor, uint32_t material_count);

#endif

// The kinds of chunk, and the rules that one of each must keep by itself.
#include "content/drft/chunks.h"

#define LEAST_DETERMINANT 1e-12

enum {
    ASSEMBLY_ATTRIBUTES = 0x67F
};

static void check_head(drift_drft_cursor *cursor, drift_drft_file *file)
{
    drift_drft *drft = &file->drft;
    drft->unit_scale = drift_drft_f32(cursor);
    drift_drft_copy(cursor, &drft->bounds, sizeof(drft->bounds));
    drft->name = drift_drft_name(cursor, &file->arena);
    drft->generator = drift_drft_name(cursor, &file->arena);
}

static void check_mesh(drift_drft_cursor *cursor, drift_drft_file *file)
{
    drift_drft_mesh mesh;
    if (drift_drft_parse_mesh(cursor, file->kinds[cursor->row] == DRIFT_DRFT_MSHQ, &mesh)) {
        drift_drft_check_mesh(cursor, &mesh, 3);
    }
}

static void check_level(drift_drft_cursor *cursor, drift_drft_file *file)
{
    if (file->depth == DRIFT_DRFT_MAX_NESTING) {
        drift_drft_fail(cursor, DRIFT_ERROR_LIMIT, "levels are nested past the limit of %d",
                        DRIFT_DRFT_MAX_NESTING);
        return;
    }
    drift_drft_file *level = drift_drft_open_level(file, cursor->row, cursor->verdict->error);
    cursor->verdict->failed = !level;
    drift_drft_close((drift_drft *)level);
}

static void check_materials(drift_drft_cursor *cursor, drift_drft_file *file)
{
    const drift_drft_entries entries = drift_drft_parse_materials(cursor);
    const uint32_t textures = file->counts[DRIFT_DRFT_TEXS];
    DRIFT_DRFT_REQUIRE(cursor, entries.count == 0 || entries.count == file->mesh_count,
                       "it has %u materials for %u meshes", entries.count, file->mesh_count);
    for (uint32_t i = 0; i < entries.count; ++i) {
        const drift_drft_material material = drift_drft_material_at(&entries, i);
        const uint32_t maps[] = {material.albedo_map, material.normal_map, material.orm_map,
                                 material.emissive_map};
        for (uint32_t map = 0; map < DRIFT_COUNT(maps); ++map) {
            DRIFT_DRFT_REQUIRE(cursor, maps[map] == DRIFT_NONE || maps[map] < textures,
                               "material %u names texture %u, and there are %u", i, maps[map],
                               textures);
        }
    }
}

static void check_texture(drift_drft_cursor *cursor, drift_drft_file *file)
{
    (void)file;
    drift_drft_parse_texture(cursor, &(drift_drft_texture){0});
}

static void check_substances(drift_drft_cursor *cursor, drift_drft_file *file)
{
    (void)file;
    const uint32_t count = drift_drft_count(cursor, 2 * DRIFT_DRFT_WORD, "entries");
    for (uint32_t i = 0; i < count; ++i) {
        drift_drft_u32(cursor);
        drift_drft_list(cursor, &(uint32_t){0}, 1, "text");
    }
}

static void check_parent(drift_drft_cursor *cursor, uint32_t parent, uint32_t child,
                         const char *what)
{
    DRIFT_DRFT_REQUIRE(cursor, drift_drft_reference(parent) == DRIFT_NONE || parent < child,
                       "%s %u has the parent %u, which must come before it", what, child, parent);
    drift_drft_text(cursor);
}

static void check_nodes(drift_drft_cursor *cursor, drift_drft_file *file)
{
    (void)file;
    const drift_drft_entries entries = drift_drft_parse_nodes(cursor);
    for (uint32_t i = 0; i < entries.count; ++i) {
        check_parent(cursor, drift_drft_node_at(&entries, i).parent, i, "node");
    }
}

static void check_skin(drift_drft_cursor *cursor, drift_drft_file *file)
{
    (void)file;
    const drift_drft_skin skin = drift_drft_parse_skin(cursor);
    for (uint32_t i = 0; i < skin.joint_count; ++i) {
        check_parent(cursor, skin.parents[i], i, "joint");
    }
}

static void check_clip(drift_drft_cursor *cursor, drift_drft_file *file)
{
    (void)file;
    const drift_drft_clip clip = drift_drft_parse_clip(cursor);
    for (uint32_t i = 0; i < clip.track_count; ++i) {
        const drift_model_track track = drift_drft_parse_keys(cursor, &clip.tracks[i]);
        for (uint32_t key = 1; key < track.key_count; ++key) {
            DRIFT_DRFT_REQUIRE(cursor, track.times[key] >= track.times[key - 1],
                               "the times of track %u do not ascend", i);
        }
    }
}

static void check_morphs(drift_drft_cursor *cursor, drift_drft_file *file)
{
    const drift_drft_morphs morphs = drift_drft_parse_morphs(cursor);
    if (drift_drft_check_mesh_number(cursor, file, morphs.mesh)) {
        file->meshes[morphs.mesh].morphs = cursor->row;
    }
}

static void check_hulls(drift_drft_cursor *cursor, drift_drft_file *file)
{
    (void)file;
    drift_drft_parse_hulls(cursor);
}

static void check_lights(drift_drft_cursor *cursor, drift_drft_file *file)
{
    const uint32_t count = drift_drft_u32(cursor);
    const uint32_t name_count = drift_drft_count(cursor, DRIFT_DRFT_WORD, "names");
    drift_map seen = {.allocator = file->allocator};
    for (uint32_t i = 0; i < name_count && drift_drft_ok(cursor); ++i) {
        const drift_bytes name = drift_drft_text(cursor);
        const uint64_t key = drift_hash_bytes(name.data, name.size, 0);
        DRIFT_DRFT_REQUIRE(cursor, !drift_map_find(&seen, key, NULL),
                           "name %u repeats an earlier one", i);
        drift_map_set(&seen, key, i);
    }
    drift_map_release(&seen);
    const drift_drft_light *lights = drift_drft_take(cursor, count, sizeof(*lights), "lights");
    for (uint32_t i = 0; lights && i < count; ++i) {
        DRIFT_DRFT_REQUIRE(cursor, lights[i].kind <= DRIFT_DRFT_SUN,
                           "light %u is of the unknown kind %u", i, lights[i].kind);
    }
}

static void check_instances(drift_drft_cursor *cursor, drift_drft_file *file)
{
    const uint32_t count = drift_drft_count_groups(cursor);
    for (uint32_t i = 0; i < count; ++i) {
        drift_drft_check_mesh_number(cursor, file, drift_drft_parse_group(cursor).mesh);
    }
}

static void check_region(drift_drft_cursor *cursor, drift_drft_file *file)
{
    (void)file;
    const drift_drft_region region =
        drift_drft_parse_region(cursor, &(drift_drft_region_visitor){0});
    if (drift_drft_ok(cursor)) {
        drift_drft_check_indices(cursor, &region.collision, 3);
    }
}

static void check_kit(drift_drft_cursor *cursor, drift_drft_file *file)
{
    uint32_t count;
    const uint32_t *pieces = drift_drft_list(cursor, &count, DRIFT_DRFT_WORD, "pieces");
    for (uint32_t i = 0; i < count; ++i) {
        DRIFT_DRFT_REQUIRE(cursor, i == 0 || pieces[i] > pieces[i - 1], "its pieces do not ascend");
        drift_drft_check_mesh_number(cursor, file, pieces[i]);
    }
}

static double determinant(drift_mat3 m)
{
    return m.x.x * ((double)m.y.y * m.z.z - (double)m.y.z * m.z.y) +
           m.x.y * ((double)m.y.z * m.z.x - (double)m.y.x * m.z.z) +
           m.x.z * ((double)m.y.x * m.z.y - (double)m.y.y * m.z.x);
}

static void check_assembly(drift_drft_cursor *cursor, drift_drft_file *file)
{
    (void)file;
    const drift_drft_assembly assembly = drift_drft_parse_assembly(cursor);
    const uint32_t present = assembly.stored_set << DRIFT_DRFT_SPECULAR;
    DRIFT_DRFT_REQUIRE(cursor, !(assembly.stored_set & ~ASSEMBLY_ATTRIBUTES),
                       "its attributes 0x%X lie outside 0x%X", assembly.stored_set,
                       ASSEMBLY_ATTRIBUTES);
    drift_drft_check_attributes(cursor, assembly.stored_set);
    DRIFT_DRFT_REQUIRE(cursor, !(present & DRIFT_DRFT_BIT(UV)) || present & DRIFT_DRFT_BIT(TANGENT),
                       "it has UVs but no tangents");
    for (uint32_t i = 0; i < assembly.surface_count; ++i) {
        const drift_drft_surface *surface = &assembly.surfaces[i];
        DRIFT_DRFT_REQUIRE(
            cursor,
            drift_drft_within((const float *)surface, sizeof(*surface) / sizeof(float), FLT_MAX),
            "surface %u is not finite", i);
        DRIFT_DRFT_REQUIRE(cursor, drift_drft_is_layer(surface->layer),
                           "the layer %g is not a whole number from 0", surface->layer);
    }
    for (uint32_t i = 0; i < assembly.copy_count; ++i) {
        const drift_drft_copy_of_piece *copy = &assembly.copies[i];
        const size_t size = sizeof(*copy) - offsetof(drift_drft_copy_of_piece, basis);
        DRIFT_DRFT_REQUIRE(cursor, copy->surface < assembly.surface_count,
                           "copy %u names surface %u, and there are %u", i, copy->surface,
                           assembly.surface_count);
        DRIFT_DRFT_REQUIRE(
            cursor, drift_drft_within((const float *)&copy->basis, size / sizeof(float), FLT_MAX),
            "copy %u is not finite", i);
        DRIFT_DRFT_REQUIRE(cursor, fabs(determinant(copy->basis)) >= LEAST_DETERMINANT,
                           "copy %u is flattened to nothing", i);
    }
}

static const struct {
    char code[DRIFT_DRFT_CODE_SIZE + 1];
    bool required;
    drift_drft_check *check;
} kinds[DRIFT_DRFT_KINDS] = {
    [DRIFT_DRFT_HEAD] = {"HEAD", true, check_head},
    [DRIFT_DRFT_LODM] = {"LODM", false, check_mesh},
    [DRIFT_DRFT_LODF] = {"LODF", false, check_level},
    [DRIFT_DRFT_MATL] = {"MATL", false, check_materials},
    [DRIFT_DRFT_SPLT] = {"SPLT", false, drift_drft_check_splats},
    [DRIFT_DRFT_NODE] = {"NODE", false, check_nodes},
    [DRIFT_DRFT_INST] = {"INST", true, check_instances},
    [DRIFT_DRFT_KITS] = {"KITS", true, check_kit},
    [DRIFT_DRFT_LITE] = {"LITE", false, check_lights},
    [DRIFT_DRFT_SKIN] = {"SKIN", false, check_skin},
    [DRIFT_DRFT_ANIM] = {"ANIM", false, check_clip},
    [DRIFT_DRFT_DTEX] = {"DTEX", false, drift_drft_check_program},
    [DRIFT_DRFT_NAVM] = {"NAVM", false, drift_drft_check_navigation},
    [DRIFT_DRFT_ENTS] = {"ENTS", false, drift_drft_check_entities},
    [DRIFT_DRFT_REGN] = {"REGN", true, check_region},
    [DRIFT_DRFT_MORP] = {"MORP", false, check_morphs},
    [DRIFT_DRFT_MESH] = {"MESH", true, check_mesh},
    [DRIFT_DRFT_MSHQ] = {"MSHQ", true, check_mesh},
    [DRIFT_DRFT_MSHC] = {"MSHC", true, check_assembly},
    [DRIFT_DRFT_LVOL] = {"LVOL", false, drift_drft_check_light_volume},
    [DRIFT_DRFT_TEXS] = {"TEXS", false, check_texture},
    [DRIFT_DRFT_SUBS] = {"SUBS", false, check_substances},
    [DRIFT_DRFT_SDFV] = {"SDFV", false, drift_drft_check_fields},
    [DRIFT_DRFT_NNET] = {"NNET", false, drift_drft_check_networks},
    [DRIFT_DRFT_NGRF] = {"NGRF", false, drift_drft_check_graphs},
    [DRIFT_DRFT_COLL] = {"COLL", false, check_hulls},
    [DRIFT_DRFT_MSHL] = {"MSHL", false, drift_drft_check_clusters},
};

drift_drft_kind drift_drft_kind_of(const char code[DRIFT_DRFT_CODE_SIZE])
{
    uint32_t kind = 0;
    while (kind < DRIFT_DRFT_OTHER && memcmp(code, kinds[kind].code, DRIFT_DRFT_CODE_SIZE) != 0) {
        ++kind;
    }
    return (drift_drft_kind)kind;
}

bool drift_drft_kind_is_required(drift_drft_kind kind)
{
    return kinds[kind].required;
}

bool drift_drft_check_chunk(drift_drft_file *file, uint32_t row, drift_drft_verdict *verdict)
{
    drift_drft_cursor cursor = drift_drft_enter(file, row, verdict);
    if (file->kinds[row] != DRIFT_DRFT_OTHER) {
        kinds[file->kinds[row]].check(&cursor, file);
    }
    return !verdict->failed;
}

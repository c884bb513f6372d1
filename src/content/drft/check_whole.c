// The rules that tie one chunk to another. Each has already passed by itself.
#include "content/drft/chunks.h"

static void mark_pieces(drift_drft_file *file, drift_drft_verdict *verdict)
{
    if (!file->counts[DRIFT_DRFT_KITS]) {
        return;
    }
    drift_drft_cursor cursor =
        drift_drft_enter(file, drift_drft_last(file, DRIFT_DRFT_KITS), verdict);
    uint32_t count;
    const uint32_t *pieces = drift_drft_list(&cursor, &count, DRIFT_DRFT_WORD, "pieces");
    for (uint32_t i = 0; i < count; ++i) {
        drift_drft_mesh_facts *mesh = &file->meshes[pieces[i]];
        DRIFT_DRFT_REQUIRE(&cursor, file->kinds[mesh->row] != DRIFT_DRFT_MSHC,
                           "the piece %u is itself an MSHC", pieces[i]);
        mesh->roles |= DRIFT_DRFT_IS_PIECE;
    }
}

static void measure_assembly(drift_drft_file *file, drift_drft_cursor *cursor, uint32_t number)
{
    drift_drft_mesh_facts *mesh = &file->meshes[number];
    const drift_drft_assembly assembly = drift_drft_parse_assembly(cursor);
    mesh->present = drift_drft_bare_mesh(0, assembly.stored_set).present;
    const uint32_t needed =
        mesh->present & (DRIFT_DRFT_BIT(UV) | DRIFT_DRFT_BIT(TANGENT) | DRIFT_DRFT_BIT(CHANNEL));
    for (uint32_t i = 0; i < assembly.copy_count; ++i) {
        const uint32_t piece = assembly.copies[i].piece;
        if (!DRIFT_DRFT_REQUIRE(
                cursor, piece < number && file->meshes[piece].roles & DRIFT_DRFT_IS_PIECE,
                "copy %u names mesh %u, which is not an earlier piece in KITS", i, piece)) {
            return;
        }
        DRIFT_DRFT_REQUIRE(cursor, (file->meshes[piece].present & needed) == needed,
                           "the piece %u lacks the UVs, tangents or channels that it needs", piece);
        mesh->vertex_count += file->meshes[piece].vertex_count;
        mesh->index_count += file->meshes[piece].index_count;
    }
}

static void measure_mesh(drift_drft_file *file, uint32_t number, drift_drft_verdict *verdict)
{
    drift_drft_mesh_facts *facts = &file->meshes[number];
    drift_drft_cursor cursor = drift_drft_enter(file, facts->row, verdict);
    if (file->kinds[facts->row] == DRIFT_DRFT_MSHC) {
        measure_assembly(file, &cursor, number);
        return;
    }
    drift_drft_mesh mesh;
    drift_drft_parse_mesh(&cursor, file->kinds[facts->row] == DRIFT_DRFT_MSHQ, &mesh);
    facts->present = mesh.present;
    facts->vertex_count = mesh.vertex_count;
    facts->index_count = mesh.index_count;
}

static void check_morph_sizes(const drift_drft_file *file, drift_drft_verdict *verdict)
{
    for (uint32_t i = 0; i < file->counts[DRIFT_DRFT_MORP] && !verdict->failed; ++i) {
        drift_drft_cursor cursor = drift_drft_enter(file, file->rows[DRIFT_DRFT_MORP][i], verdict);
        const drift_drft_morphs morphs = drift_drft_parse_morphs(&cursor);
        drift_drft_take(&cursor, file->meshes[morphs.mesh].vertex_count,
                        (uint64_t)morphs.target_count * sizeof(drift_vec3), "mesh's offsets");
        DRIFT_DRFT_REQUIRE(&cursor, drift_drft_left(&cursor) == 0,
                           "it has more offsets than mesh %u has vertices", morphs.mesh);
    }
}

static drift_drft_mesh_facts *name_in_region(drift_drft_file *file, const drift_drft_cursor *cursor,
                                             uint32_t mesh)
{
    const bool named = drift_drft_check_mesh_number(cursor, file, mesh) &&
                       DRIFT_DRFT_REQUIRE(cursor, !(file->meshes[mesh].roles & DRIFT_DRFT_IS_PIECE),
                                          "it names mesh %u, which is a kit piece", mesh) &&
                       DRIFT_DRFT_REQUIRE(cursor, !(file->meshes[mesh].roles & DRIFT_DRFT_IS_LEVEL),
                                          "it names mesh %u, which is already a level", mesh);
    return named ? &file->meshes[mesh] : NULL;
}

static void mark_level(void *user, const drift_drft_cursor *cursor, uint32_t mesh, uint32_t level)
{
    drift_drft_mesh_facts *facts = name_in_region(user, cursor, mesh);
    if (facts && DRIFT_DRFT_REQUIRE(cursor, !facts->roles,
                                    "a level names mesh %u, which is already a prop", mesh)) {
        facts->roles |= DRIFT_DRFT_IS_LEVEL | (level > 0 ? DRIFT_DRFT_IS_COARSE : 0);
    }
}

static void mark_prop(void *user, const drift_drft_cursor *cursor, const drift_drft_group *group)
{
    drift_drft_mesh_facts *facts = name_in_region(user, cursor, group->mesh);
    if (facts && DRIFT_DRFT_REQUIRE(cursor, facts->last_region != cursor->row,
                                    "it has two groups of the prop %u", group->mesh)) {
        facts->roles |= DRIFT_DRFT_IS_PROP;
        facts->last_region = cursor->row;
    }
}

static void mark_regions(drift_drft_file *file, drift_drft_verdict *verdict)
{
    const drift_drft_region_visitor visitor = {mark_level, mark_prop, file};
    drift_map ids = {.allocator = file->allocator};
    for (uint32_t i = 0; i < file->counts[DRIFT_DRFT_REGN] && !verdict->failed; ++i) {
        drift_drft_cursor cursor = drift_drft_enter(file, file->rows[DRIFT_DRFT_REGN][i], verdict);
        const uint32_t id = drift_drft_parse_region(&cursor, &visitor).id;
        DRIFT_DRFT_REQUIRE(&cursor, !drift_map_find(&ids, id, NULL),
                           "its id %u is another region's too", id);
        drift_map_set(&ids, id, i);
    }
    drift_map_release(&ids);
}

static void mark_instanced(drift_drft_file *file, drift_drft_verdict *verdict)
{
    if (!file->counts[DRIFT_DRFT_INST]) {
        return;
    }
    drift_drft_cursor cursor =
        drift_drft_enter(file, drift_drft_last(file, DRIFT_DRFT_INST), verdict);
    const uint32_t count = drift_drft_count_groups(&cursor);
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t mesh = drift_drft_parse_group(&cursor).mesh;
        uint32_t *roles = &file->meshes[mesh].roles;
        DRIFT_DRFT_REQUIRE(&cursor, !(*roles & ~DRIFT_DRFT_IS_INSTANCED),
                           "it names mesh %u, which is %s", mesh,
                           *roles & DRIFT_DRFT_IS_PIECE ? "a kit piece" : "in a region");
        *roles |= DRIFT_DRFT_IS_INSTANCED;
    }
}

static bool has_networks(const drift_drft_file *file, drift_drft_kind kind)
{
    return file->counts[kind] &&
           drift_drft_word(file->drft.chunks[drift_drft_last(file, kind)].data, 0) > 0;
}

bool drift_drft_check_whole(drift_drft_file *file, drift_drft_verdict *verdict)
{
    DRIFT_DRFT_REQUIRE(&(drift_drft_cursor){.verdict = verdict},
                       file->mesh_count > 0 || file->counts[DRIFT_DRFT_SPLT] > 0 ||
                           has_networks(file, DRIFT_DRFT_NNET) ||
                           has_networks(file, DRIFT_DRFT_NGRF),
                       "it has no content: no mesh, splats or network");
    mark_pieces(file, verdict);
    for (uint32_t i = 0; i < file->mesh_count && !verdict->failed; ++i) {
        measure_mesh(file, i, verdict);
    }
    check_morph_sizes(file, verdict);
    mark_regions(file, verdict);
    mark_instanced(file, verdict);
    drift_drft_check_all_splats(file, verdict);
    return !verdict->failed;
}

static void check_written_instances(const drift_drft_file *file, drift_drft_cursor *cursor)
{
    bool *seen = drift_allocate(file->allocator, file->mesh_count, sizeof(bool));
    const uint32_t count = drift_drft_count_groups(cursor);
    for (uint32_t i = 0; i < count && drift_drft_ok(cursor); ++i) {
        const drift_drft_group group = drift_drft_parse_group(cursor);
        DRIFT_DRFT_REQUIRE(cursor, !seen[group.mesh] && group.copy_count > 0,
                           "mesh %u must have one group, of at least one copy", group.mesh);
        seen[group.mesh] = true;
    }
    drift_free(file->allocator, seen);
}

bool drift_drft_check_written(drift_drft_file *file, drift_drft_verdict *verdict)
{
    static const drift_drft_kind single[] = {
        DRIFT_DRFT_HEAD, DRIFT_DRFT_MATL, DRIFT_DRFT_NODE, DRIFT_DRFT_SUBS, DRIFT_DRFT_COLL,
        DRIFT_DRFT_SDFV, DRIFT_DRFT_NNET, DRIFT_DRFT_NGRF, DRIFT_DRFT_NAVM, DRIFT_DRFT_ENTS,
        DRIFT_DRFT_INST, DRIFT_DRFT_LITE, DRIFT_DRFT_LVOL, DRIFT_DRFT_KITS};
    for (uint32_t i = 0; i < DRIFT_COUNT(single); ++i) {
        if (file->counts[single[i]] > 1) {
            const drift_drft_cursor cursor =
                drift_drft_enter(file, drift_drft_last(file, single[i]), verdict);
            drift_drft_fail(&cursor, DRIFT_ERROR_ARGUMENT, "a file may have only one");
        }
    }
    uint32_t material_count = 0;
    for (uint32_t row = 0; row < file->drft.chunk_count; ++row) {
        drift_drft_cursor cursor = drift_drft_enter(file, row, verdict);
        if (file->kinds[row] == DRIFT_DRFT_MATL) {
            material_count = drift_drft_parse_materials(&cursor).count;
        } else if (file->kinds[row] == DRIFT_DRFT_INST) {
            check_written_instances(file, &cursor);
        } else if (file->kinds[row] == DRIFT_DRFT_DTEX) {
            drift_drft_check_written_program(&cursor, material_count);
        }
    }
    return !verdict->failed;
}

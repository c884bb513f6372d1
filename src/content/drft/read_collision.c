// What a model collides by, where that is not what it draws.
#include "content/drft/reader.h"

void drift_drft_check_hulls(drift_drft_reader *reader, const drift_drft_cursor *cursor)
{
    const drift_model *model = &reader->store->model;
    for (uint32_t i = 0; i < model->hull_count; ++i) {
        const drift_model_hull *hull = &model->hulls[i];
        DRIFT_DRFT_REQUIRE(
            cursor,
            drift_drft_within((const float *)hull->points, 3 * (size_t)hull->point_count,
                              DRIFT_MODEL_MAX_MAGNITUDE),
            "hull %u has a point that is not finite or is past %g", i, DRIFT_MODEL_MAX_MAGNITUDE);
    }
}

void drift_drft_read_hulls(drift_drft_reader *reader)
{
    drift_model *model = &reader->store->model;
    drift_drft_cursor cursor;
    if (!drift_drft_enter_kind(reader, DRIFT_DRFT_COLL, &cursor)) {
        return;
    }
    const drift_drft_hulls hulls = drift_drft_parse_hulls(&cursor);
    model->hulls = DRIFT_ARENA_NEW(&reader->store->arena, drift_model_hull, hulls.count);
    model->hull_count = hulls.count;
    for (uint32_t i = 0; i < hulls.count; ++i) {
        model->hulls[i] = (drift_model_hull){hulls.points + hulls.starts[i],
                                             hulls.starts[i + 1] - hulls.starts[i]};
    }
    drift_drft_check_hulls(reader, &cursor);
}

static drift_drft_mesh collision_of(drift_drft_reader *reader, uint32_t region,
                                    drift_drft_cursor *cursor)
{
    *cursor = drift_drft_enter(reader->file, reader->file->rows[DRIFT_DRFT_REGN][region],
                               &reader->verdict);
    return drift_drft_parse_region(cursor, &(drift_drft_region_visitor){0}).collision;
}

static void append_collision(drift_geometry *whole, const drift_drft_mesh *mesh)
{
    drift_drft_decode(&mesh->blocks[DRIFT_DRFT_POSITION], 0, mesh->vertex_count,
                      (float *)(whole->positions + whole->vertex_count));
    for (uint32_t i = 0; i < mesh->index_count; ++i) {
        whole->indices[whole->index_count++] =
            whole->vertex_count + drift_drft_word(mesh->indices, i);
    }
    whole->vertex_count += mesh->vertex_count;
}

// It is never larger than the file, so it needs no limit.
void drift_drft_read_collision(drift_drft_reader *reader)
{
    const uint32_t region_count = reader->file->counts[DRIFT_DRFT_REGN];
    drift_drft_cursor cursor = {.verdict = &reader->verdict};
    uint32_t vertex_count = 0;
    uint32_t index_count = 0;
    for (uint32_t i = 0; i < region_count && drift_drft_ok(&cursor); ++i) {
        const drift_drft_mesh mesh = collision_of(reader, i, &cursor);
        DRIFT_DRFT_REQUIRE(&cursor,
                           drift_drft_within(mesh.blocks[DRIFT_DRFT_POSITION].body,
                                             3 * (size_t)mesh.vertex_count,
                                             DRIFT_MODEL_MAX_MAGNITUDE),
                           "its collision has a point that is not finite or is past %g",
                           DRIFT_MODEL_MAX_MAGNITUDE);
        vertex_count += mesh.vertex_count;
        index_count += mesh.index_count;
    }
    if (index_count == 0 || !drift_drft_ok(&cursor)) {
        return;
    }
    drift_geometry *whole = &reader->store->model.collision;
    whole->allocator = reader->options.allocator;
    whole->positions = drift_try_allocate(whole->allocator, vertex_count, sizeof(drift_vec3));
    whole->indices = drift_try_allocate(whole->allocator, index_count, sizeof(uint32_t));
    if (!whole->positions || !whole->indices) {
        drift_drft_fail(&cursor, DRIFT_ERROR_LIMIT, "its collision is too large for memory");
        return;
    }
    for (uint32_t i = 0; i < region_count; ++i) {
        const drift_drft_mesh mesh = collision_of(reader, i, &cursor);
        append_collision(whole, &mesh);
    }
}

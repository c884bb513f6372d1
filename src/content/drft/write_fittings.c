// LITE, COLL, and a REGN for triangles that are only collided with.
#include "content/drft/writer.h"
#include "content/geometry/vertices.h"

static drift_drft_light light_at(const drift_light *light, const drift_affine *world)
{
    drift_drft_light stored = {
        .kind = light->type == DRIFT_LIGHT_SUN     ? DRIFT_DRFT_SUN
                : light->type == DRIFT_LIGHT_POINT ? DRIFT_DRFT_POINT
                                                   : DRIFT_DRFT_SPOT,
        .position = drift_vec3_from(world->origin),
        .direction = drift_direction_or(drift_mat3_apply(world->basis, light->direction),
                                        drift_vec3_make(0, 0, -1)),
        .color = light->color,
        .intensity = light->intensity,
        .range = light->range,
        .inner_angle = drift_min(light->inner_angle, light->outer_angle),
        .outer_angle = light->outer_angle,
    };
    // From afar, a panel is a spot that fills half of space.
    if (light->type == DRIFT_LIGHT_RECTANGLE) {
        stored.intensity = drift_min(light->intensity * light->size.x * light->size.y, FLT_MAX);
        stored.inner_angle = 0;
        stored.outer_angle = DRIFT_PIF / 2;
    }
    return stored;
}

static void write_lights(drift_drft_writer *writer)
{
    const drift_model *model = writer->model;
    drift_buffer chunk = drift_drft_begin(writer);
    drift_buffer lights = drift_drft_begin(writer);
    drift_map names = {.allocator = writer->writing.allocator};
    uint32_t counts[2] = {0};
    drift_buffer_append(&chunk, counts, sizeof(counts));
    for (uint32_t i = 0; i < model->node_count; ++i) {
        const drift_model_node *node = &model->nodes[i];
        if (!node->in_scene || node->light == DRIFT_NONE) {
            continue;
        }
        drift_drft_light stored = light_at(&model->lights[node->light], &node->world);
        if (!drift_map_find(&names, drift_hash_text(node->name), &stored.name)) {
            stored.name = counts[1]++;
            drift_map_set(&names, drift_hash_text(node->name), stored.name);
            drift_drft_put_text(&chunk, node->name);
        }
        drift_buffer_append(&lights, &stored, sizeof(stored));
        ++counts[0];
    }
    if (counts[0] > 0) {
        memcpy(chunk.bytes, counts, sizeof(counts));
        drift_buffer_append(&chunk, lights.bytes, lights.size);
        drift_drft_add(writer, "LITE", &chunk);
    }
    drift_map_release(&names);
    drift_buffer_release(&lights);
    drift_buffer_release(&chunk);
}

bool drift_drft_hulls_are_standard(const drift_model *model)
{
    bool standard = model->hull_count <= DRIFT_DRFT_MOST_HULLS;
    for (uint32_t i = 0; i < model->hull_count; ++i) {
        const uint32_t count = model->hulls[i].point_count;
        standard &= count >= 1 && count <= DRIFT_DRFT_MOST_HULL_POINTS;
    }
    return standard;
}

static void write_hulls(drift_drft_writer *writer)
{
    const drift_model *model = writer->model;
    uint32_t starts[DRIFT_DRFT_MOST_HULLS + 1] = {0};
    for (uint32_t i = 0; i < model->hull_count; ++i) {
        starts[i + 1] = starts[i] + model->hulls[i].point_count;
    }
    drift_buffer chunk = drift_drft_begin(writer);
    drift_drft_put_u32(&chunk, model->hull_count);
    drift_drft_put_u32(&chunk, starts[model->hull_count]);
    drift_buffer_append(&chunk, starts, (model->hull_count + 1) * sizeof(*starts));
    for (uint32_t i = 0; i < model->hull_count; ++i) {
        drift_buffer_append(&chunk, model->hulls[i].points,
                            model->hulls[i].point_count * sizeof(drift_vec3));
    }
    drift_drft_add(writer, "COLL", &chunk);
}

static void write_collision(drift_drft_writer *writer)
{
    const drift_geometry *collision = &writer->model->collision;
    const struct {
        uint32_t id;
        drift_bounds bounds;
        uint32_t level_count;
        float error;
        uint32_t mesh_count, prop_count, occluder_count, vertex_count, index_count;
    } region = {.bounds = drift_geometry_bounds(collision),
                .level_count = 1,
                .vertex_count = collision->vertex_count,
                .index_count = collision->index_count};
    drift_buffer chunk = drift_drft_begin(writer);
    drift_buffer_append(&chunk, &region, sizeof(region));
    drift_buffer_append(&chunk, collision->positions, collision->vertex_count * sizeof(drift_vec3));
    drift_buffer_append(&chunk, collision->indices, collision->index_count * sizeof(uint32_t));
    drift_drft_add(writer, "REGN", &chunk);
}

void drift_drft_write_fittings(drift_drft_writer *writer)
{
    const drift_model *model = writer->model;
    write_lights(writer);
    if (model->hull_count > 0 && drift_drft_hulls_are_standard(model)) {
        write_hulls(writer);
    }
    if (model->collision.index_count > 0) {
        write_collision(writer);
    }
}

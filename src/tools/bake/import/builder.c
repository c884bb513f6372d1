// A builder's life: its refusals and limits, and the finish.
#include "tools/bake/import/builder.h"

#include "base/encoding.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define MOST_MADE (16384 * DRIFT_MEBIBYTE)

enum {
    MOST_EXPANSION = 256, // bytes made for a byte read, beyond the allowance
};

void drift_builder_begin(drift_builder *builder, const char *path, size_t file_size,
                         const drift_import_options *options, drift_error *error)
{
    const drift_allocator *allocator = options->model.allocator;
    drift_model *model = drift_model_create(allocator);
    *builder = (drift_builder){.path = path,
                               .options = *options,
                               .allocator = allocator,
                               .model = model,
                               .store = drift_model_store_of(model),
                               .scratch = {.allocator = allocator},
                               .unit = 1,
                               .error = error,
                               .bytes_read = file_size,
                               .notes = {.allocator = allocator},
                               .finder = {.arena = &builder->scratch},
                               .known_images = {.allocator = allocator}};
}

DRIFT_PRINTF(4, 0)
static void fail(drift_builder *builder, drift_error_code code, const char *place,
                 const char *format, va_list arguments)
{
    if (!builder->failed) {
        char fault[DRIFT_MESSAGE_SIZE];
        vsnprintf(fault, sizeof(fault), format, arguments);
        drift_fail(builder->error, code, "%s%s: %s", builder->path, place, fault);
        builder->failed = true;
    }
}

bool drift_builder_fail(drift_builder *builder, drift_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail(builder, code, "", format, arguments);
    va_end(arguments);
    return false;
}

bool drift_builder_defer(drift_builder *builder, const char *format, ...)
{
    builder->deferred |= !builder->failed;
    va_list arguments;
    va_start(arguments, format);
    fail(builder, DRIFT_ERROR_UNSUPPORTED, "", format, arguments);
    va_end(arguments);
    return false;
}

bool drift_builder_fail_at(drift_builder *builder, drift_words whole, const char *at,
                           const char *format, ...)
{
    char place[DRIFT_NUMBER_TEXT_SIZE];
    snprintf(place, sizeof(place), ":%u", builder->failed ? 0 : drift_words_line_of(whole, at));
    va_list arguments;
    va_start(arguments, format);
    fail(builder, DRIFT_ERROR_FORMAT, place, format, arguments);
    va_end(arguments);
    return false;
}

void drift_builder_refuse_depth(drift_builder *builder, const char *things)
{
    drift_builder_fail(builder, DRIFT_ERROR_LIMIT, "its %s nest over %d deep, the limit", things,
                       DRIFT_IMPORT_MAX_DEPTH);
}

void drift_builder_note(drift_builder *builder, const char *what)
{
    drift_buffer *notes = &builder->notes;
    if (notes->size == 0 || (notes->size < DRIFT_MESSAGE_SIZE && !strstr(notes->bytes, what))) {
        drift_buffer_print(notes, "%s%s", notes->size ? ", " : "", what);
    }
}

bool drift_builder_spend(drift_builder *builder, uint64_t bytes)
{
    uint64_t most = DRIFT_FIXED_ALLOWANCE + MOST_EXPANSION * builder->bytes_read;
    most = most < MOST_MADE ? most : MOST_MADE;
    if (bytes > most - builder->bytes_made) {
        return drift_builder_fail(builder, DRIFT_ERROR_LIMIT,
                                  "reading it takes over %u MiB, the limit for a file of this size",
                                  (uint32_t)(most / DRIFT_MEBIBYTE));
    }
    builder->bytes_made += bytes;
    return !builder->failed;
}

void *drift_builder_take(drift_builder *builder, uint64_t count, size_t item_size)
{
    if (!drift_builder_spend(builder, count < MOST_MADE ? count * item_size : UINT64_MAX)) {
        return NULL;
    }
    void *room = drift_arena_try_take(&builder->scratch, (size_t)count, item_size);
    if (!room) {
        drift_builder_fail(builder, DRIFT_ERROR_LIMIT, "it is too large for memory");
    }
    return room;
}

static drift_words copy_decoded(drift_arena *arena, const void *bytes, size_t size)
{
    drift_buffer text = {.allocator = arena->allocator};
    drift_buffer_append_decoded(&text, bytes, size);
    const char *copy = drift_arena_copy_text(arena, text.size ? text.bytes : "", text.size);
    const drift_words words = {copy, copy + text.size};
    drift_buffer_release(&text);
    return words;
}

drift_words drift_builder_decode_text(drift_builder *builder, drift_bytes bytes)
{
    return copy_decoded(&builder->scratch, bytes.data, bytes.size);
}

static const char *copy_words(drift_builder *builder, drift_arena *arena, drift_words words)
{
    const size_t size = drift_words_size(words);
    return size > 0 && drift_builder_spend(builder, size) ? copy_decoded(arena, words.at, size).at
                                                          : "";
}

const char *drift_builder_copy_text(drift_builder *builder, drift_words text)
{
    return copy_words(builder, &builder->scratch, text);
}

const char *drift_builder_keep_name(drift_builder *builder, drift_words name)
{
    return copy_words(builder, &builder->store->arena, name);
}

// ---- The finish

static void scale_points(drift_vec3 *points, uint32_t count, double unit)
{
    for (uint32_t i = 0; points && i < count; ++i) {
        points[i] =
            drift_vec3_make(drift_narrow(points[i].x * unit), drift_narrow(points[i].y * unit),
                            drift_narrow(points[i].z * unit));
    }
}

// Every length changes, so that no node is left with a scale of 0.01 for what hangs from it.
static void scale_to_metres(drift_model *model, double unit)
{
    for (uint32_t i = 0; i < model->primitive_count; ++i) {
        const drift_model_primitive *primitive = &model->primitives[i];
        scale_points(primitive->geometry.positions, primitive->geometry.vertex_count, unit);
        for (uint32_t morph = 0; morph < primitive->morph_count; ++morph) {
            scale_points(primitive->morphs[morph].positions, primitive->geometry.vertex_count,
                         unit);
        }
    }
    for (uint32_t i = 0; i < model->node_count; ++i) {
        drift_dvec3 *origin = &model->nodes[i].local.origin;
        *origin = drift_dvec3_make(origin->x * unit, origin->y * unit, origin->z * unit);
        scale_points(&model->nodes[i].rest.position, 1, unit);
    }
    for (uint32_t i = 0; i < model->skin_count; ++i) {
        for (uint32_t row = 0; row < 3 * model->skins[i].joint_count; ++row) {
            drift_vec4 *values = &model->skins[i].inverse_binds[row / 3].rows[row % 3];
            values->w = drift_narrow(values->w * unit);
        }
    }
}

static bool points_in_range(const drift_vec3 *points, uint32_t count)
{
    for (uint32_t i = 0; points && i < count; ++i) {
        if (!drift_model_point_in_range(points[i])) {
            return false;
        }
    }
    return true;
}

static bool refuse_range(drift_builder *builder, const char *kind, const char *name)
{
    return drift_builder_fail(builder, DRIFT_ERROR_FORMAT,
                              "the %s \"%.80s\" has a number that is not finite or is past %g",
                              kind, name, DRIFT_MODEL_MAX_MAGNITUDE);
}

static void complete_mesh(drift_builder *builder, const drift_model_mesh *mesh)
{
    for (uint32_t i = 0; i < mesh->primitive_count; ++i) {
        drift_model_primitive *primitive = &builder->model->primitives[mesh->first_primitive + i];
        const drift_geometry *geometry = &primitive->geometry;
        bool in_range = points_in_range(geometry->positions, geometry->vertex_count);
        for (uint32_t morph = 0; morph < primitive->morph_count; ++morph) {
            in_range &= points_in_range(primitive->morphs[morph].positions, geometry->vertex_count);
        }
        if (!in_range) {
            refuse_range(builder, "mesh", mesh->name);
            return;
        }
        drift_model_complete_primitive(builder->model, primitive);
    }
}

static void place_node(drift_builder *builder, drift_model_node *node)
{
    drift_model *model = builder->model;
    node->first_weight = model->weight_count;
    model->weight_count += node->weight_count;
    node->world = drift_model_world_of(model, node);
    if (node->parent != DRIFT_NONE) {
        node->in_scene &= model->nodes[node->parent].in_scene;
    }
    if (!drift_model_transform_in_range(&node->local) ||
        !drift_model_transform_in_range(&node->world)) {
        refuse_range(builder, "node", node->name);
    }
}

static void check_skin(drift_builder *builder, const drift_model_skin *skin)
{
    for (uint32_t i = 0; i < skin->joint_count; ++i) {
        const drift_affine bind = drift_affine_from_joint_matrix(&skin->inverse_binds[i]);
        if (skin->joints[i] >= builder->model->node_count) {
            drift_builder_fail(builder, DRIFT_ERROR_FORMAT,
                               "the skin \"%.80s\" has a joint that is not in the scene",
                               skin->name);
        } else if (!drift_model_transform_in_range(&bind)) {
            refuse_range(builder, "skin", skin->name);
        }
    }
}

static void show_node(drift_builder *builder, uint32_t index)
{
    const drift_model *model = builder->model;
    const drift_model_node *node = &model->nodes[index];
    const drift_model_mesh *mesh = &model->meshes[node->mesh];
    for (uint32_t i = 0; i < mesh->primitive_count && !builder->failed; ++i) {
        const drift_model_primitive *primitive = &model->primitives[mesh->first_primitive + i];
        const drift_geometry *geometry = &primitive->geometry;
        if (drift_model_is_skinned(node, primitive) &&
            drift_influences_reach(geometry->influences, geometry->vertex_count) >
                model->skins[node->skin].joint_count) {
            drift_builder_fail(builder, DRIFT_ERROR_FORMAT,
                               "the mesh \"%.80s\" uses a joint that its skin lacks", mesh->name);
        }
        const uint64_t copied = drift_model_is_posed(node, primitive) ? geometry->vertex_count : 0;
        drift_builder_spend(builder, sizeof(drift_model_part) + copied * DRIFT_POSED_VERTEX_SIZE);
    }
    if (!builder->failed && node->in_scene && !drift_model_show_node(builder->store, index)) {
        refuse_range(builder, "node", node->name);
    }
}

static void complete(drift_builder *builder)
{
    drift_model *model = builder->model;
    model->camera_count = builder->cameras.count;
    model->cameras = drift_model_keep(builder->store, builder->cameras.items, model->camera_count,
                                      sizeof(drift_model_camera));
    model->light_count = builder->lights.count;
    model->lights = drift_model_keep(builder->store, builder->lights.items, model->light_count,
                                     sizeof(drift_light));
    if (!model->primitive_count && !model->animation_count && !model->camera_count &&
        !model->light_count) {
        drift_builder_fail(builder, DRIFT_ERROR_FORMAT,
                           "it holds no mesh, animation, light or camera");
    }
    scale_to_metres(model, builder->unit);
    for (uint32_t i = 0; i < model->mesh_count && !builder->failed; ++i) {
        complete_mesh(builder, &model->meshes[i]);
    }
    for (uint32_t i = 0; i < model->node_count && !builder->failed; ++i) {
        place_node(builder, &model->nodes[i]);
    }
    for (uint32_t i = 0; i < model->skin_count && !builder->failed; ++i) {
        check_skin(builder, &model->skins[i]);
    }
    for (uint32_t i = 0; i < model->node_count && !builder->failed; ++i) {
        if (model->nodes[i].mesh != DRIFT_NONE) {
            show_node(builder, i);
        }
    }
    drift_builder_read_images(builder);
}

static void report(const drift_builder *builder)
{
    const drift_logger *logger = builder->options.model.logger;
    if (builder->model->primitive_count == 0 && builder->model->animation_count > 0) {
        drift_report(logger, DRIFT_LOG_WARNING,
                     "%s: this holds only animation, and no mesh; play its clips on another model",
                     builder->path);
    }
    if (builder->notes.size > 0) {
        drift_report(logger, DRIFT_LOG_WARNING, "%s: left out or approximated: %s", builder->path,
                     builder->notes.bytes);
    }
}

drift_model *drift_builder_finish(drift_builder *builder)
{
    if (!builder->failed) {
        complete(builder);
    }
    if (builder->failed) {
        drift_model_destroy(builder->model);
    } else {
        report(builder);
    }
    DRIFT_ARRAY_FREE(builder->allocator, &builder->images);
    DRIFT_ARRAY_FREE(builder->allocator, &builder->cameras);
    DRIFT_ARRAY_FREE(builder->allocator, &builder->lights);
    DRIFT_ARRAY_FREE(builder->allocator, &builder->tracks);
    drift_map_release(&builder->known_images);
    drift_finder_release(&builder->finder);
    drift_buffer_release(&builder->notes);
    drift_arena_release(&builder->scratch);
    return builder->failed ? NULL : builder->model;
}

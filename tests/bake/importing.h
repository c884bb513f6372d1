// What the suites of the tools' model readers share.
#ifndef DRIFT_TESTS_BAKE_IMPORTING_H
#define DRIFT_TESTS_BAKE_IMPORTING_H

#include "base/file.h"
#include "content/files.h"
#include "tools/bake/import/import.h"

#define VEC3(...) ((drift_vec3){__VA_ARGS__})

// As a file of the scratch folder. It must load, and warn of that, or of nothing if it is NULL.
static inline drift_model *import_bytes(const char *name, const void *bytes, size_t size,
                                        const char *warning)
{
    test_logger log;
    test_logger_start(&log);
    const drift_import_options options = {.model = {.logger = &log.logger}};
    drift_model *model =
        drift_import_read(test_scratch_path(name).text, bytes, size, &options, NULL);
    assert_non_null(model);
    if (warning) {
        assert_contains(log.last, warning);
    } else {
        assert_string_equal(log.last, "");
    }
    return model;
}

// With ' in place of ".
static inline test_file quoted(const char *text)
{
    test_file file = {0};
    test_file_add(&file, text, strlen(text));
    for (size_t i = 0; i < file.size; ++i) {
        file.bytes[i] = file.bytes[i] == '\'' ? '"' : file.bytes[i];
    }
    return file;
}

static inline drift_model *import_text(const char *name, const char *text)
{
    const test_file file = quoted(text);
    return import_bytes(name, file.bytes, file.size, NULL);
}

// It must be refused by name, with `part` in the message, and leave no memory behind.
static inline drift_error_code import_refusal(const char *name, const void *bytes, size_t size,
                                              const char *part)
{
    test_allocator counter;
    test_allocator_start(&counter);
    const drift_import_options options = {
        .model = {.allocator = &counter.allocator, .self_contained = true}};
    drift_error error = {0};
    assert_null(drift_import_read(name, bytes, size, &options, &error));
    assert_memory_equal(error.message, name, strlen(name));
    assert_contains(error.message, part);
    assert_int_equal(counter.live, 0);
    return error.code;
}

static inline void expect_bounds(const drift_model *model, drift_vec3 min, drift_vec3 max)
{
    assert_vec3_near(model->bounds.min, min, 1e-5);
    assert_vec3_near(model->bounds.max, max, 1e-5);
}

// What its triangles enclose, which is negative if they face inward.
static inline double volume_of(const drift_model *model)
{
    drift_geometry all = drift_model_triangles(model, NULL, NULL);
    double volume = 0;
    for (const uint32_t *at = all.indices; at < all.indices + all.index_count; at += 3) {
        volume += drift_vec3_dot(all.positions[at[0]],
                                 drift_vec3_cross(all.positions[at[1]], all.positions[at[2]]));
    }
    drift_geometry_release(&all);
    return volume / 6;
}

static inline const drift_model_node *node_named(const drift_model *model, const char *name)
{
    uint32_t i = 0;
    while (i + 1 < model->node_count && strcmp(model->nodes[i].name, name) != 0) {
        ++i;
    }
    assert_string_equal(model->nodes[i].name, name);
    return &model->nodes[i];
}

static inline void save_file(const char *name, const test_file *file)
{
    drift_arena arena = {0};
    const test_path path = test_scratch_path(name);
    assert_true(drift_folder_make(drift_path_beside(&arena, path.text, "."), NULL));
    assert_true(drift_file_write(path.text, file->bytes, file->size, NULL));
    drift_arena_release(&arena);
}

static inline const uint8_t *texels_of(const drift_model *model, uint32_t material,
                                       drift_map_kind kind)
{
    assert_in_range(model->materials[material].maps[kind].image, 0, model->image_count - 1);
    return model->images[model->materials[material].maps[kind].image].pixels;
}

#endif

#include "base/archive.h"
#include "base/file_view.h"
#include "base/hash.h"
#include "content/sound/kind.h"
#include "drift/animator.h"
#include "drift/drft.h"
#include "drift/import.h"
#include "drift/rhythm.h"
#include "game/file_kind.h"
#include "tools/cache.h"
#include "tools/command.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

// The same facts, as a table or as JSON.
typedef struct report {
    drift_buffer text;
    bool json;
} report;

static void add_name(report *r, const char *name)
{
    if (r->json) {
        drift_buffer_print(&r->text, "%s", r->text.size ? ", " : "{");
        drift_json_write_string(&r->text, name);
        drift_buffer_print(&r->text, ": ");
    } else {
        drift_buffer_print(&r->text, "%s%-11s ", r->text.size ? "\n" : "", name);
    }
}

static void add_count(report *r, const char *name, uint64_t count)
{
    add_name(r, name);
    drift_buffer_print(&r->text, "%" PRIu64, count);
}

static void add_kind(report *r, const char *kind)
{
    add_name(r, "kind");
    drift_buffer_print(&r->text, r->json ? "\"%s\"" : "%s", kind);
}

static void add_point(report *r, const char *before, drift_vec3 point)
{
    const float parts[] = {point.x, point.y, point.z};
    drift_buffer_print(&r->text, "%s", before);
    for (uint32_t i = 0; i < DRIFT_COUNT(parts); ++i) {
        drift_buffer_print(&r->text, "%s", i ? ", " : "[");
        if (r->json) {
            drift_json_write_number(&r->text, parts[i], true);
        } else {
            drift_buffer_print(&r->text, "%.5g", parts[i]);
        }
    }
    drift_buffer_print(&r->text, "]");
}

static void add_bounds(report *r, drift_bounds bounds)
{
    bounds = drift_bounds_is_empty(bounds) ? (drift_bounds){0} : bounds;
    add_name(r, "bounds");
    add_point(r, r->json ? "{\"min\": " : "", bounds.min);
    add_point(r, r->json ? ", \"max\": " : " to ", bounds.max);
    drift_buffer_print(&r->text, "%s", r->json ? "}" : " m");
}

static void add_item(report *r, uint32_t index, const char *name)
{
    drift_buffer_print(&r->text, "%s", index ? ", " : r->json ? "[" : "");
    drift_json_write_string(&r->text, name);
}

// As an animator's file and the components would name them.
static void add_clips_and_joints(report *r, const drift_model *model)
{
    drift_animator_graph *graph =
        drift_animator_graph_create(&(drift_animator_graph_desc){.model = model}, NULL);
    for (uint32_t i = 0; graph && drift_animator_graph_clip(graph, i); ++i) {
        if (i == 0) {
            add_name(r, "clips");
        }
        add_item(r, i, drift_animator_graph_name(graph, DRIFT_ANIMATOR_CLIP, i));
        drift_buffer_print(&r->text, "%s",
                           r->json && !drift_animator_graph_clip(graph, i + 1) ? "]" : "");
    }
    if (graph && model->node_count > 0) {
        add_name(r, "joints");
        for (uint32_t i = 0; i < model->node_count; ++i) {
            add_item(r, i, drift_animator_graph_skeleton(graph)->names[i]);
        }
        drift_buffer_print(&r->text, "%s", r->json ? "]" : "");
    }
    drift_animator_graph_destroy(graph);
}

static void add_text(report *r, const char *name, const char *text)
{
    add_name(r, name);
    drift_json_write_string(&r->text, text);
}

typedef struct chunk_total {
    const char *code;
    uint32_t count;
    uint64_t size;
} chunk_total;

// By code, in the order in which each first appears.
static void add_chunks(report *r, const drift_drft *file)
{
    chunk_total *totals = drift_allocate(NULL, file->chunk_count, sizeof(*totals));
    drift_map places = {0};
    for (uint32_t i = 0; i < file->chunk_count; ++i) {
        const drift_drft_chunk *chunk = &file->chunks[i];
        uint32_t place = places.count;
        drift_map_find(&places, drift_hash_text(chunk->code), &place);
        drift_map_set(&places, drift_hash_text(chunk->code), place);
        totals[place] =
            (chunk_total){chunk->code, totals[place].count + 1, totals[place].size + chunk->size};
    }
    for (uint32_t i = 0; i < places.count; ++i) {
        if (i == 0 || !r->json) {
            add_name(r, i == 0 ? "chunks" : "");
        }
        drift_buffer_print(&r->text, "%s", !r->json ? "" : i ? ", {\"code\": " : "[{\"code\": ");
        drift_json_write_string(&r->text, totals[i].code);
        drift_buffer_print(&r->text,
                           r->json ? ", \"count\": %u, \"bytes\": %" PRIu64 "}"
                                   : " x %-5u %10" PRIu64 " bytes",
                           totals[i].count, totals[i].size);
    }
    drift_buffer_print(&r->text, "%s", r->json ? "]" : "");
    drift_map_release(&places);
    drift_free(NULL, totals);
}

static void add_container(report *r, const drift_drft *file)
{
    char version[DRIFT_NUMBER_TEXT_SIZE];
    snprintf(version, sizeof(version), "%u.%u", file->major, file->minor);
    add_text(r, "version", version);
    add_text(r, "name", file->name);
    add_text(r, "generator", file->generator);
    add_count(r, "levels", file->level_count);
    add_chunks(r, file);
}

static bool describe_model(report *r, const char *path, drift_jobs *jobs, drift_error *error)
{
    drift_model *model = drift_model_load(
        path, &(drift_model_options){.jobs = jobs, .convert = drift_convert_in_cache}, error);
    if (!model) {
        return false;
    }
    add_kind(r, "model");
    add_count(r, "nodes", model->node_count);
    add_count(r, "meshes", model->mesh_count);
    add_count(r, "materials", model->material_count);
    add_count(r, "images", model->image_count);
    add_count(r, "animations", model->animation_count);
    add_count(r, "skins", model->skin_count);
    add_count(r, "cameras", model->camera_count);
    add_count(r, "lights", model->light_count);
    add_count(r, "triangles", model->triangle_count);
    add_bounds(r, model->bounds);
    if (model->animation_count + model->skin_count > 0) {
        add_clips_and_joints(r, model);
    }
    if (drift_model_drft(model)) {
        add_container(r, drift_model_drft(model));
    }
    drift_model_destroy(model);
    return true;
}

static bool describe_scene(report *r, const char *path, drift_jobs *jobs, drift_error *error)
{
    drift_game *game = drift_subject_open(path, jobs, error);
    if (!game) {
        return false;
    }
    const drift_entities *entities = drift_game_entities(game);
    add_kind(r, "scene");
    add_count(r, "entities", drift_entity_count(entities));
    for (uint32_t i = 0; drift_component_at(entities, i); ++i) {
        add_count(r, drift_component_at(entities, i)->name,
                  drift_component_count(entities, drift_component_at(entities, i)));
    }
    add_bounds(r, drift_game_bounds(game));
    drift_game_destroy(game);
    return true;
}

static bool describe_image(report *r, const char *path, drift_error *error)
{
    drift_image image;
    if (!drift_image_load_converted(
            &image, path, &(drift_model_options){.convert = drift_convert_in_cache}, error)) {
        return false;
    }
    const bool high_range = image.format == DRIFT_IMAGE_RGBA32F || image.format == DRIFT_IMAGE_BC6H;
    add_kind(r, image.cube ? "cube" : high_range ? "HDR image" : "image");
    add_count(r, "width", image.width);
    add_count(r, "height", image.height);
    add_name(r, "format");
    drift_buffer_print(&r->text, r->json ? "\"%s\"" : "%s", drift_image_block(image.format).name);
    add_count(r, "levels", drift_max_u32(image.levels, 1));
    add_count(r, "layers", drift_max_u32(image.layers, 1));
    drift_image_release(&image);
    return true;
}

static void add_real(report *r, const char *name, double value, int decimals)
{
    add_name(r, name);
    drift_buffer_print(&r->text, "%.*f", decimals, value);
}

// Of the file itself, and not of what it is converted to.
static const char *sound_format_name(const char *path)
{
    drift_file_view view;
    drift_file_view_open(&view, NULL, path, "", &(drift_error){0});
    const drift_sound_kind kind = drift_sound_kind_of((drift_bytes){view.data, view.size});
    drift_file_view_close(&view);
    return drift_sound_kind_name(kind);
}

static float peak_of(drift_sound_file *file)
{
    const drift_samples_format format = drift_sound_file_format(file);
    float values[64 * DRIFT_MAX_SOUND_CHANNELS];
    const uint32_t room = DRIFT_COUNT(values) / format.channels;
    float peak = 0;
    for (uint32_t first = 0; first < format.frames; first += room) {
        const uint32_t count = drift_min_u32(room, format.frames - first);
        drift_sound_file_read(file, first, count, values, NULL);
        for (uint32_t i = 0; i < count * format.channels; ++i) {
            peak = drift_max(peak, fabsf(values[i]));
        }
    }
    return peak;
}

static bool describe_sound(report *r, const char *path, drift_error *error)
{
    drift_sound_file *file = drift_sound_file_open(
        path, &(drift_samples_options){.convert = drift_convert_in_cache}, error);
    drift_rhythm rhythm;
    if (!file || !drift_rhythm_analyze_file(&rhythm, file, NULL, error)) {
        drift_sound_file_close(file);
        return false;
    }
    const drift_samples_format format = drift_sound_file_format(file);
    add_kind(r, "sound");
    add_name(r, "format");
    drift_buffer_print(&r->text, r->json ? "\"%s\"" : "%s", sound_format_name(path));
    add_count(r, "rate", format.rate);
    add_count(r, "channels", format.channels);
    add_count(r, "frames", format.frames);
    add_real(r, "seconds", (double)format.frames / format.rate, 3);
    add_real(r, "peak", peak_of(file), 4);
    if (format.loop_end > 0) {
        add_count(r, "loop_start", format.loop_start);
        add_count(r, "loop_end", format.loop_end);
    }
    add_count(r, "kicks", rhythm.beat_count);
    if (rhythm.confidence > 0) {
        add_real(r, "tempo", rhythm.grid.tempo, 2);
        add_real(r, "first_beat", rhythm.grid.origin, 3);
        add_real(r, "confidence", rhythm.confidence, 2);
    }
    drift_rhythm_release(&rhythm);
    drift_sound_file_close(file);
    return true;
}

static bool describe_archive(report *r, drift_arena *arena, const char *path, drift_bytes bytes,
                             drift_error *error)
{
    const drift_archive_kind kind = drift_archive_kind_of(bytes);
    drift_archive archive;
    if (!drift_archive_open(&archive, arena, path, bytes, kind, error)) {
        return false;
    }
    add_kind(r, drift_archive_kind_name(kind));
    for (uint32_t i = 0; i < archive.header->count; ++i) {
        const drift_json *member = &archive.header->items[i];
        if (member->type == DRIFT_JSON_ARRAY || member->type == DRIFT_JSON_OBJECT) {
            add_count(r, member->key, member->count);
        } else {
            add_name(r, member->key);
            drift_json_write(&r->text, member);
        }
    }
    return true;
}

// These have no extension of their own. `error` already says that the file is of no known kind.
static bool describe_by_content(report *r, const char *path, drift_error *error)
{
    drift_arena arena = {0};
    drift_bytes bytes;
    const bool described = drift_file_read(&arena, path, &bytes, &(drift_error){0}) &&
                           drift_archive_kind_of(bytes) != DRIFT_ARCHIVE_KINDS &&
                           describe_archive(r, &arena, path, bytes, error);
    drift_arena_release(&arena);
    return described;
}

static bool describe(report *r, const char *path, drift_jobs *jobs, drift_error *error)
{
    if (drift_names_sound(path) && !drift_folder_exists(path)) {
        return describe_sound(r, path, error);
    }
    switch (drift_file_kind_of(path, error)) {
    case DRIFT_FILE_MODEL:
        return describe_model(r, path, jobs, error);
    case DRIFT_FILE_SCENE:
        return describe_scene(r, path, jobs, error);
    case DRIFT_FILE_IMAGE:
        return describe_image(r, path, error);
    default:
        return describe_by_content(r, path, error);
    }
}

static int info(const drift_options *options)
{
    drift_error error;
    report r = {.json = options->json};
    drift_jobs *jobs = drift_jobs_create(NULL, 0);
    const bool described = describe(&r, options->file, jobs, &error);
    if (described) {
        printf("%s%s\n", r.text.bytes, r.json ? "}" : "");
    }
    drift_buffer_release(&r.text);
    drift_jobs_destroy(jobs);
    return drift_exit_status(described, &error);
}

const drift_subcommand drift_info_command = {
    .name = "info",
    .line = "Check a model, scene, image, sound or replay, and say what it holds",
    .usage =
        {
            .program = "drift info",
            .operand = "FILE",
            .summary =
                "Reads the whole of a model, scene, image, sound, checkpoint, replay or ghost, and "
                "says what it holds.\n"
                "Triangles are counted as drawn, with every instance.",
            .example = "level.glb --json",
            .options = DRIFT_OPTIONS_JSON,
        },
    .run = info,
};

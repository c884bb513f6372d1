#include "game/saving/checkpoint.h"
#include "game/saving/migration.h"

#include <inttypes.h>

static void write_layout(drift_buffer *buffer, const drift_state_array *array)
{
    const drift_state_layout layout = drift_state_layout_of(array);
    if (layout.field_count == 0) {
        drift_buffer_print(buffer, "{\"value\": %u", array->record_size);
    }
    for (uint32_t i = 0; i < layout.field_count; ++i) {
        drift_buffer_print(buffer, "%s", i ? ", " : "{");
        drift_json_write_key(buffer, layout.fields[i].name);
        drift_buffer_print(buffer, "%u", layout.fields[i].size);
    }
    drift_buffer_print(buffer, "}");
}

static void start_entry(drift_buffer *header, const char **separator, const char *name,
                        uint32_t count)
{
    drift_buffer_print(header, "%s\n{\"name\": ", *separator);
    drift_json_write_string(header, name);
    drift_buffer_print(header, ", \"count\": %u, \"fields\": ", count);
    *separator = ",";
}

static void write_header(drift_buffer *header, drift_game *game)
{
    drift_buffer_print(header, "{");
    drift_write_origin(header, game);
    drift_buffer_print(header, ", \"tick_rate\": %u, \"fingerprint\": \"%016" PRIx64 "\", ",
                       game->desc.settings.tick_rate, drift_state_fingerprint(game->state));
    drift_write_action_names(header, game);
    drift_buffer_print(header, ",\n\"components\": [");
    const char *separator = "";
    for (uint32_t i = 0; drift_component_at(game->entities, i); ++i) {
        const drift_schema *schema = drift_component_at(game->entities, i);
        const uint32_t count = drift_component_array(game->entities, schema, NULL)->count;
        if (count > 0) {
            start_entry(header, &separator, schema->name, count);
            drift_types_write(header, schema);
            drift_buffer_print(header, "}");
        }
    }
    drift_buffer_print(header, "],\n\"arrays\": [");
    separator = "";
    for (uint32_t i = 0; drift_state_array_at(game->state, i); ++i) {
        const drift_state_array *array = drift_state_array_at(game->state, i);
        if (!drift_is_component_array(array)) {
            start_entry(header, &separator, drift_state_layout_of(array).name, array->count);
            write_layout(header, array);
            drift_buffer_print(header, "}");
        }
    }
    drift_buffer_print(header, "]}\n");
}

static void append_records(drift_buffer *file, const drift_state_array *array)
{
    drift_buffer_append(file, array->records, (size_t)array->count * array->record_size);
}

static void write_body(drift_buffer *file, const drift_game *game)
{
    for (uint32_t i = 0; drift_component_at(game->entities, i); ++i) {
        const drift_schema *schema = drift_component_at(game->entities, i);
        append_records(file, drift_component_array(game->entities, schema, NULL));
        for (uint32_t k = 0; k < schema->field_count; ++k) {
            append_records(file, drift_component_array(game->entities, schema, &schema->fields[k]));
        }
    }
    for (uint32_t i = 0; drift_state_array_at(game->state, i); ++i) {
        if (!drift_is_component_array(drift_state_array_at(game->state, i))) {
            append_records(file, drift_state_array_at(game->state, i));
        }
    }
}

drift_data drift_checkpoint_write(drift_game *game, drift_error *error)
{
    drift_error cause;
    if (!drift_game_check_between_ticks(game, "write a checkpoint", error)) {
        return (drift_data){0};
    }
    if (!drift_entities_check_values(game->entities, &cause)) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "cannot write a checkpoint: %s", cause.message);
        return (drift_data){0};
    }
    drift_game_catch_up(game, NULL);
    drift_buffer header = {.allocator = game->desc.allocator};
    drift_buffer file = {.allocator = game->desc.allocator};
    write_header(&header, game);
    drift_archive_begin(&file, DRIFT_ARCHIVE_CHECKPOINT, &header);
    drift_buffer_release(&header);
    write_body(&file, game);
    return drift_archive_end(&file, error);
}

bool drift_checkpoint_save(drift_game *game, const char *path, drift_error *error)
{
    return drift_archive_save(drift_checkpoint_write(game, error), path, error);
}

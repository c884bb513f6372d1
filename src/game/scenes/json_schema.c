// The JSON Schema of a scene file, from the game's own tables.
#include "base/file.h"
#include "base/schema.h"
#include "game/game.h"

static void write_components(drift_buffer *buffer, const drift_entities *entities)
{
    for (uint32_t i = 0; drift_component_at(entities, i); ++i) {
        drift_buffer_print(buffer, "%s\n  ", i ? "," : "");
        drift_json_write_key(buffer, drift_component_at(entities, i)->name);
        drift_buffer_print(buffer, "{\"anyOf\": [");
        drift_schema_write_json_schema(buffer, drift_component_at(entities, i));
        drift_buffer_print(buffer, ", {\"type\": \"null\"}]}");
    }
}

void drift_scene_write_json_schema(drift_buffer *buffer, const drift_game *game)
{
    drift_buffer_print(
        buffer,
        "{\"$schema\": \"http://json-schema.org/draft-07/schema#\", \"title\": \"Drift scene\",\n"
        " \"allowComments\": true, \"allowTrailingCommas\": true,\n"
        " \"type\": \"object\", \"required\": [\"drift\"], \"additionalProperties\": false,\n"
        " \"properties\": {\n"
        "  \"$schema\": {\"type\": \"string\"},\n"
        "  \"drift\": {\"const\": %d, \"description\": \"The version of the format\"},\n"
        "  \"root\": {\"type\": \"string\", \"description\": \"The entity that the rest are "
        "children of\"},\n"
        "  \"entities\": {\"type\": \"array\", \"items\": {\"$ref\": \"#/definitions/entity\"}},\n"
        "  \"scripts\": {\"type\": \"array\", \"items\": {\"type\": \"string\"}},\n"
        "  \"settings\": ",
        DRIFT_SCENE_VERSION);
    drift_schema_write_json_schema(buffer, &drift_simulation_settings_schema);
    drift_buffer_print(buffer, ",\n  \"render\": ");
    drift_schema_write_json_schema(buffer, &drift_render_settings_schema);
    drift_buffer_print(buffer, "},\n \"definitions\": {\"entity\": {\"type\": \"object\", "
                               "\"additionalProperties\": false, \"properties\": {\n"
                               "  \"name\": {\"type\": \"string\", \"pattern\": \"^([^#]|$)\"},\n"
                               "  \"overrides\": {\"type\": \"object\", \"description\": \"Changes "
                               "to the prefab's entities, by name\",\n"
                               "    \"additionalProperties\": {\"anyOf\": [{\"$ref\": "
                               "\"#/definitions/entity\"}, {\"type\": \"null\"}]}},");
    write_components(buffer, game->entities);
    drift_buffer_print(buffer, "}}}}\n");
}

bool drift_game_save_json_schema(const drift_game *game, const char *path, drift_error *error)
{
    drift_buffer text = {.allocator = game->desc.allocator};
    drift_scene_write_json_schema(&text, game);
    const bool written = drift_file_write(path, text.bytes, text.size, error);
    drift_buffer_release(&text);
    return written;
}

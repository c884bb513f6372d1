// The JSON Schema of a scene file and of drift.json, from the game's own tables.
#include "base/file.h"
#include "base/schema.h"
#include "game/flow/folder.h"

#include <string.h>

#define REFERENCE(name) "{\"$ref\": \"#/definitions/" name "\"}"
#define TEXT "\"type\": \"string\", \"minLength\": 1"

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

static void write_actions(drift_buffer *buffer)
{
    static const char *const directions[] = {"up", "down", "left", "right"};
    drift_buffer_print(buffer, " \"button\": {\"enum\": [");
    for (drift_button button = DRIFT_KEY_A; button < DRIFT_BUTTON_COUNT; ++button) {
        drift_buffer_print(buffer, "%s\"%s\"", button == DRIFT_KEY_A ? "" : ", ",
                           drift_button_name(button));
    }
    for (uint32_t index = 0; drift_pad_raw_button(index) != DRIFT_PAD_RAW_12; ++index) {
        drift_buffer_print(buffer, ", \"pad_%u\"", index);
    }
    drift_buffer_print(
        buffer,
        "]},\n \"buttons\": {\"anyOf\": [" REFERENCE(
            "button") ", {\"type\": \"array\", "
                      "\"maxItems\": %d, \"items\": " REFERENCE(
                          "button") "}]},\n"
                                    " \"direction\": {\"type\": \"object\", "
                                    "\"additionalProperties\": false, \"properties\": {",
        DRIFT_MAX_BINDINGS);
    for (uint32_t i = 0; i < DRIFT_COUNT(directions); ++i) {
        drift_buffer_print(buffer, "\"%s\": " REFERENCE("buttons") ", ", directions[i]);
    }
    drift_buffer_print(
        buffer, "\"per_axis\": {\"type\": \"boolean\"}, \"pointer\": {\"type\": \"boolean\"}, ");
    drift_buffer_print(buffer, "\"stick\": {\"enum\": [\"none\", \"left\", \"right\"]}}},\n");
}

// A file that has a "scene" is a drift.json.
static void write_manifest_keys(drift_buffer *buffer)
{
    drift_buffer_print(
        buffer,
        "  \"scene\": {" TEXT ", \"description\": \"In drift.json: the first scene's file\"},\n"
        "  \"title\": {" TEXT ", \"description\": \"In drift.json: the name of the window\"},\n"
        "  \"id\": {" TEXT
        ", \"description\": \"In drift.json: names the folder of its saves; never change it\"},\n"
        "  \"version\": {\"type\": \"integer\", \"minimum\": 0, \"maximum\": %u,\n"
        "   \"description\": \"In drift.json: raise it with each patch\"},\n"
        "  \"layers\": {\"type\": \"array\", \"maxItems\": %d, \"uniqueItems\": true, \"items\": "
        "{" TEXT "},\n"
        "   \"description\": \"In drift.json: names for `layers` and `mask`\"},\n"
        "  \"actions\": {\"type\": \"object\", \"description\": \"In drift.json: what the player "
        "can do\",\n"
        "   \"propertyNames\": {\"not\": {\"enum\": [\"\", \"heading\"]}},\n"
        "   \"additionalProperties\": {\"anyOf\": [" REFERENCE("buttons") ", " REFERENCE(
            "direction") "]}},\n",
        UINT32_MAX, DRIFT_MAX_LAYERS);
}

// Those of a sounds file, whose schemas leave out what is keyed by name.
static void write_parts(drift_buffer *buffer, const drift_described_part *parts)
{
    static const char opening[] = "\"properties\": {";
    for (; parts->schema; ++parts) {
        drift_buffer own = {.allocator = buffer->allocator};
        drift_schema_write_json_schema(&own, parts->schema);
        const char *rest = strstr(own.bytes, opening) + strlen(opening);
        drift_buffer_print(buffer, " \"%s\": %.*s%s%s,\n", parts->name, (int)(rest - own.bytes),
                           own.bytes, parts->more, rest);
        drift_buffer_release(&own);
    }
}

void drift_scene_write_json_schema(drift_buffer *buffer, const drift_game *game)
{
    drift_buffer_print(
        buffer,
        "{\"$schema\": \"http://json-schema.org/draft-07/schema#\", \"title\": \"Drift scene or "
        "drift.json\",\n"
        " \"allowComments\": true, \"allowTrailingCommas\": true,\n"
        " \"type\": \"object\", \"required\": [\"drift\"], \"additionalProperties\": false,\n"
        " \"if\": {\"required\": [\"scene\"]},\n"
        " \"then\": {\"properties\": {\"root\": false, \"entities\": false}},\n"
        " \"dependencies\": {\"title\": [\"scene\"], \"id\": [\"scene\"], \"version\": "
        "[\"scene\"],\n"
        "  \"layers\": [\"scene\"], \"actions\": [\"scene\"], \"input\": [\"scene\"]},\n"
        " \"properties\": {\n"
        "  \"$schema\": {\"type\": \"string\"},\n"
        "  \"drift\": {\"const\": %d, \"description\": \"The version of the format\"},\n"
        "  \"root\": {\"type\": \"string\", \"description\": \"The entity that the rest are "
        "children of\"},\n"
        "  \"entities\": {\"type\": \"array\", \"items\": {\"$ref\": \"#/definitions/entity\"}},\n"
        "  \"scripts\": {\"type\": \"array\", \"items\": {\"type\": \"string\"}},\n",
        DRIFT_SCENE_VERSION);
    write_manifest_keys(buffer);
    drift_buffer_print(buffer,
                       "  \"sounds\": {" TEXT
                       ", \"description\": \"The file of buses and slots\"},\n"
                       "  %s\n",
                       game->ears ? game->ears->parts->more : "");
    drift_buffer_print(buffer, "  \"input\": ");
    drift_schema_write_json_schema(buffer, &drift_input_settings_schema);
    drift_buffer_print(buffer, ",\n  \"settings\": ");
    drift_schema_write_json_schema(buffer, &drift_simulation_settings_schema);
    drift_buffer_print(buffer, ",\n  \"render\": ");
    drift_schema_write_json_schema(buffer, &drift_render_settings_schema);
    drift_buffer_print(buffer, "},\n \"definitions\": {\n");
    write_actions(buffer);
    if (game->ears) {
        write_parts(buffer, game->ears->parts + 1);
    }
    drift_buffer_print(buffer, " \"entity\": {\"type\": \"object\", "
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

#include "base/file.h"
#include "base/schema.h"
#include "drift/import.h"
#include "drift/input.h"
#include "game/game.h"
#include "tools/command.h"

#include <stdio.h>

static void write_manual(drift_buffer *page, const drift_game *game)
{
    drift_map shown = {0};
    drift_buffer_print(page,
                       "# Scene reference\n\nEvery field of a scene file, as `drift reference` "
                       "prints it from the engine's own tables.\n\n## Settings\n");
    drift_schema_document(page, &shown, &drift_simulation_settings_schema);
    drift_schema_document(page, &shown, &drift_input_settings_schema);
    drift_schema_document(page, &shown, &drift_render_settings_schema);
    drift_schema_document(page, &shown, &drift_import_settings_schema);
    drift_buffer_print(page, "\n## Components\n");
    for (uint32_t i = 0; drift_component_at(drift_game_entities(game), i); ++i) {
        drift_schema_document(page, &shown, drift_component_at(drift_game_entities(game), i));
    }
    drift_buffer_print(page, "\n## Sounds files\n");
    for (const drift_described_part *part = game->ears->parts + 1; part->schema; ++part) {
        drift_schema_document(page, &shown, part->schema);
    }
    drift_map_release(&shown);
}

static int reference(const drift_options *options)
{
    drift_error error;
    drift_game_desc desc = drift_game_defaults();
    desc.scene = options->file;
    desc.scripting = drift_scripting_defaults();
    desc.skip_images = true;
    drift_game *game = drift_game_create(&desc, &error);
    if (!game) {
        return drift_exit_status(false, &error);
    }
    drift_buffer page = {0};
    if (options->json) {
        drift_scene_write_json_schema(&page, game);
    } else {
        write_manual(&page, game);
    }
    bool written = true;
    if (options->output) {
        written = drift_file_write(options->output, page.bytes, page.size, &error);
    } else {
        fputs(page.bytes, stdout);
    }
    drift_buffer_release(&page);
    drift_game_destroy(game);
    return drift_exit_status(written, &error);
}

const drift_subcommand drift_reference_command = {
    .name = "reference",
    .line = "List every setting, component and field of a scene file",
    .usage =
        {
            .program = "drift reference",
            .operand = "[GAME]",
            .summary =
                "Prints every setting, component and field of a scene file, as Markdown; or with "
                "--json,\nas a JSON Schema for editors. With a game's folder or scene, its "
                "scripts' components are there too.",
            .example = "-o reference.md",
            .options = DRIFT_OPTIONS_OUTPUT | DRIFT_OPTIONS_JSON,
        },
    .run = reference,
};

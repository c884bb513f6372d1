#include "game/flow/folder.h"
#include "game/names.h"
#include "support/fuzz.h"

#include <stdlib.h>
#include <string.h>

static bool names_a_file(const drift_json *json)
{
    bool found =
        json->key && (strcmp(json->key, "model") == 0 || strcmp(json->key, "panorama") == 0 ||
                      strcmp(json->key, "prefab") == 0 || strcmp(json->key, "sound") == 0 ||
                      strcmp(json->key, "music") == 0);
    const bool has_items = json->type == DRIFT_JSON_ARRAY || json->type == DRIFT_JSON_OBJECT;
    for (uint32_t i = 0; has_items && i < json->count; ++i) {
        found |= names_a_file(&json->items[i]);
    }
    return found;
}

// What it describes must be a game, with its scene and scripts taken away.
static void read_as_manifest(const uint8_t *data, size_t size)
{
    drift_arena arena = {0};
    drift_game_desc desc = drift_game_bare();
    drift_manifest manifest = {.arena = &arena, .desc = &desc};
    if (drift_manifest_parse(&manifest, DRIFT_MANIFEST, data, size, &(drift_error){0})) {
        desc.scripting.files = NULL;
        drift_game *game = drift_game_create(&desc, NULL);
        if (!game) {
            abort();
        }
        drift_game_destroy(game);
    }
    drift_arena_release(&arena);
}

// Whatever loads must also run, and be written again. It opens no other file.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_as_manifest(data, size);
    drift_scene scene = {0};
    drift_game_desc desc = drift_game_defaults();
    desc.logger = &fuzz_quiet;
    desc.flow = &drift_flow_module;
    drift_error error;
    const bool parsed = drift_scene_parse(&scene, "fuzz.json", data, size, &error) &&
                        !names_a_file(scene.root) &&
                        drift_scene_read_settings(&scene, &desc, &error);
    drift_game *game = parsed ? drift_game_create(&desc, &error) : NULL;
    if (game && drift_scene_add_entities(&scene, game, &error)) {
        const drift_input input = {.actions[0] = {{1, 1}, {1, 0}}};
        for (int tick = 0; tick < 3; ++tick) {
            drift_game_step(game, &input);
            drift_state_fingerprint(drift_game_state(game));
        }
        drift_game_view(game, &(drift_game_frame){.blend = 1}, (drift_camera_turn){0});
        drift_buffer text = {0};
        drift_write_components(&text, drift_game_entities(game), (drift_entity){0, 1});
        drift_buffer_release(&text);
    }
    drift_game_destroy(game);
    drift_arena_release(&scene.arena);
    return 0;
}

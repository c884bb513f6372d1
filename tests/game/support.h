// Small games for the game layer's tests.
#ifndef DRIFT_TESTS_GAME_SUPPORT_H
#define DRIFT_TESTS_GAME_SUPPORT_H

#include "drift/flow.h"
#include "game/quest.h"
#include "support/test.h"

// Scenes are written with single quotes, which become double ones.
#define GROUND                                                                                     \
    "{'name': 'ground', 'transform': {'position': [0, -0.5, 0]}, 'collider': {'box': [80, 1, "     \
    "80]}, 'mesh': {'box': [80, 1, 80]}}"
#define PLAYER "{'name': 'player', 'character': {'player': 0}, 'mesh': {'capsule': {}}}"
// A triangle at a height of 1.
#define FLOOR_MODEL                                                                                \
    "{'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}], 'meshes': [{'primitives': "             \
    "[{'attributes': {'POSITION': 0}}]}], 'accessors': [{'bufferView': 0, 'componentType': 5126, " \
    "'count': 3, 'type': 'VEC3'}], 'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': "  \
    "[{'byteLength': 36, 'uri': "                                                                  \
    "'data:application/octet-stream;base64,AACgwQAAgD8AAKBBAACgQQAAgD8AAKBBAAAAAAAAgD8AAKDB'}]}"

test_path write_json(const char *name, const char *text);
test_path write_scene(const char *name, const char *entities);
// `desc` may be NULL.
drift_game *make_game(const char *entities, const drift_game_desc *desc);
// With those words, and its place in the file.
void assert_scene_refused(const char *entities, const char *words);
// Of the folder "game", with a flow and with its slots in memory. `desc` and `log` may be NULL.
drift_game *open_folder(const drift_game_desc *desc, test_logger *log);
void run_ticks(drift_game *game, uint32_t ticks, const drift_input *input);
drift_entity named(const drift_game *game, const char *name);
drift_transform transform_of(const drift_game *game, const char *name);
drift_vec3 place_of(const drift_game *game, const char *name);
uint64_t fingerprint_of(const drift_game *game);

#define FIXTURE(name) DRIFT_SOURCE_FOLDER "/tests/fixtures/" name

// In the fixtures' scene, unless `desc` has one. `log` may be NULL.
drift_game *make_quest(drift_game_desc desc, test_logger *log);
void play_quest(drift_game *game, uint32_t until);
// Of a patched quest that has loaded the end of the first.
void assert_hero_was_carried_over(drift_game *game);
// Swings it for two seconds.
void assert_bob_still_hangs(drift_game *game);

#endif

// What the fuzz targets of stored games share.
#ifndef DRIFT_TESTS_GAME_FUZZ_QUEST_H
#define DRIFT_TESTS_GAME_FUZZ_QUEST_H

#include "base/archive.h"
#include "drift/flow.h"
#include "game/quest.h"
#include "support/fuzz.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

typedef enum fuzz_file {
    FUZZ_CHECKPOINT,
    FUZZ_REPLAY,
    FUZZ_SAVE,
} fuzz_file;

static inline drift_game *fuzz_quest_start(bool patched)
{
    drift_game_desc desc = quest_describe(patched);
    desc.scene = DRIFT_SOURCE_FOLDER "/tests/fixtures/quest.json";
    desc.flow = &drift_flow_module;
    desc.logger = &fuzz_quiet;
    return drift_game_create(&desc, NULL);
}

// A stack that falls asleep in a sensor and reports its contacts, and a pile that is still falling.
static inline void fuzz_quest_crowd(drift_game *game)
{
    drift_entities *entities = drift_game_entities(game);
    for (uint32_t index = 0; index < 7; ++index) {
        const drift_entity entity = drift_entity_create(entities, NULL, NULL);
        drift_transform transform = drift_transform_defaults();
        drift_collider_component collider = drift_collider_component_defaults();
        transform.position = index < 3 ? drift_dvec3_make(-9, 0.5 + index % 2, 9)
                                       : drift_dvec3_make(0.2 * index - 9, 1.3 * index, -9);
        collider.form = DRIFT_FORM_BOX;
        collider.box = drift_vec3_splat(1);
        collider.sensor = index == 2;
        collider.report_contacts = index % 3 == 0;
        drift_entity_set(entities, entity, &drift_transform_schema, &transform, NULL);
        drift_entity_set(entities, entity, &drift_collider_component_schema, &collider, NULL);
        if (!collider.sensor) {
            drift_entity_set(entities, entity, &drift_body_component_schema, NULL, NULL);
        }
    }
}

static inline drift_data fuzz_quest_play(fuzz_file file, bool crowded)
{
    drift_game *game = fuzz_quest_start(false);
    if (crowded) {
        fuzz_quest_crowd(game);
    }
    const uint32_t ticks = file == FUZZ_REPLAY ? QUEST_TICKS / 3 : QUEST_TICKS;
    drift_recorder *recorder = drift_recorder_create(game, QUEST_TICKS / 4, NULL);
    for (uint32_t tick = 0; tick < ticks; ++tick) {
        const drift_input input = quest_input(tick);
        drift_recorder_step(recorder, &input);
    }
    const drift_data data = file == FUZZ_REPLAY ? drift_recorder_write(recorder, NULL)
                            : file == FUZZ_SAVE ? drift_save_write(game, NULL)
                                                : drift_checkpoint_write(game, NULL);
    drift_recorder_destroy(recorder);
    drift_game_destroy(game);
    return data;
}

// In the folder that the fuzzer adds to, which is the first that it is given.
static inline bool fuzz_seed_path(char path[FILENAME_MAX], int count, char *const *arguments,
                                  const char *name)
{
    int folder = 1;
    while (folder < count && arguments[folder][0] == '-') {
        ++folder;
    }
    return folder < count && snprintf(path, FILENAME_MAX, "%s/%s", arguments[folder], name) > 0;
}

// Stored seeds soon have an older layout, whose physics is dropped unread. So this writes seeds of
// today's.
static inline void fuzz_quest_sow(int count, char *const *arguments, fuzz_file file)
{
    char path[FILENAME_MAX];
    for (uint32_t crowded = 0; crowded <= (file == FUZZ_CHECKPOINT); ++crowded) {
        // It fails when given one input to run, and then no seed is wanted.
        drift_error ignored;
        if (fuzz_seed_path(path, count, arguments, crowded ? "crowded" : "quest")) {
            drift_archive_save(fuzz_quest_play(file, crowded), path, &ignored);
        }
    }
}

// Most changes of size only break the envelope, so mostly this changes a few bytes where they are.
static inline size_t fuzz_mutate_in_place(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    const size_t window = 8;
    if (size <= window || seed % 8 == 0) {
        return LLVMFuzzerMutate(data, size, most);
    }
    LLVMFuzzerMutate(data + seed / 8 % (size - window), window, window);
    return size;
}

// Whatever `load` accepts must play and be saved again, and whatever it refuses must change
// nothing. The input's size chooses the version of the game, so that both are tried.
static inline void fuzz_quest(const uint8_t *data, size_t size,
                              bool (*load)(drift_game *game, const uint8_t *data, size_t size))
{
    // Making a game would take most of each run.
    static drift_game *games[2];
    const bool patched = size % 4 == 3;
    games[patched] = games[patched] ? games[patched] : fuzz_quest_start(patched);
    drift_game *game = games[patched];
    const uint64_t before = drift_state_fingerprint(drift_game_state(game));
    if (!load(game, data, size) && drift_state_fingerprint(drift_game_state(game)) != before) {
        abort();
    }
    for (uint32_t tick = 0; tick < 3; ++tick) {
        const drift_input input = quest_input(19 + tick);
        drift_game_step(game, &input);
    }
    drift_error error;
    drift_data save = drift_save_write(game, &error);
    drift_data_release(&save);
    drift_game_restart(game, NULL);
}

#endif

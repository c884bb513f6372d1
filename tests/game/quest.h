// A small game in two versions, for the tests of stored files. The fixtures were written by the
// first, so what it saves must not change.
#ifndef DRIFT_TESTS_GAME_QUEST_H
#define DRIFT_TESTS_GAME_QUEST_H

#include "drift/drift.h"

typedef enum mood {
    MOOD_CALM,
    MOOD_ANGRY,
    MOOD_ASLEEP,
} mood;

typedef struct item {
    drift_text name;
    uint32_t count;
} item;

typedef struct hero {
    uint64_t seed;
    float health;
    int32_t gold, luck;
    mood mood;
    drift_text title;
    drift_list items;
    drift_entity quarry;
    float shield;
    bool has_shield;
} hero;
extern const drift_schema hero_schema;

// The patch drops `luck`, makes `gold` a double and `health` at most 80, reorders the moods, and
// adds `stamina` and each item's `weight`.
typedef struct patched_item {
    float weight;
    uint32_t count;
    drift_text name;
} patched_item;

typedef struct patched_hero {
    double gold;
    uint64_t seed;
    uint32_t mood; // "bored", "asleep", "angry" or "calm"
    float stamina, health;
    drift_list items;
    drift_text title;
    drift_entity quarry;
    float shield;
    bool has_shield;
} patched_hero;
extern const drift_schema patched_hero_schema;

// A command that makes a named, persistent ball.
typedef struct throw_ball {
    const char *name;
    drift_dvec3 from;
    float radius;
} throw_ball;
extern const drift_schema throw_ball_schema;

enum {
    QUEST_TICKS = 90
};

// With no scene; give it tests/fixtures/quest.json.
drift_game_desc quest_describe(bool patched);
// Input for each of QUEST_TICKS, in which the hero walks, takes a key, and throws a ball.
drift_input quest_input(uint32_t tick);

#endif

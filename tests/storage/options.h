// A game's preferences, with one field of each sort.
#ifndef DRIFT_TESTS_STORAGE_OPTIONS_H
#define DRIFT_TESTS_STORAGE_OPTIONS_H

#include "drift/math.h"
#include "drift/preferences.h"

typedef struct mouse {
    float speed;
    int32_t smoothing;
} mouse;

typedef struct options {
    float volume;
    uint32_t quality;
    bool subtitles;
    drift_vec2 window;
    mouse mouse;
    const char *name;
    uint64_t seed;
    bool has_frame_limit;
    uint32_t frame_limit;
} options;

static const char *const qualities[] = {"low", "medium", "high", NULL};

static const drift_field mouse_fields[] = {
    {DRIFT_FIELD(mouse, speed, F32), .initial = {1}, DRIFT_RANGE(0.1, DRIFT_PI)},
    {DRIFT_FIELD(mouse, smoothing, I32), .initial = {2}, DRIFT_RANGE(-5, 5)},
};
static const drift_schema mouse_schema = DRIFT_SCHEMA("mouse", mouse, mouse_fields, NULL);

static const drift_field options_fields[] = {
    {DRIFT_FIELD(options, volume, F32), .initial = {0.75}, DRIFT_RANGE(0, 1)},
    {DRIFT_FIELD(options, quality, ENUM), .initial = {1}, .choices = qualities},
    {DRIFT_FIELD(options, subtitles, BOOL), .initial = {true}},
    {DRIFT_FIELD(options, window, VEC2), .initial = {1280, 720}, DRIFT_RANGE(320, 8192)},
    {DRIFT_FIELD(options, mouse, STRUCT), .schema = &mouse_schema},
    {DRIFT_FIELD(options, name, STRING)},
    {DRIFT_FIELD(options, seed, U64)},
    {DRIFT_FIELD(options, has_frame_limit, BOOL)},
    {DRIFT_FIELD(options, frame_limit, U32), .initial = {60}, .given = "has_frame_limit"},
};
static const drift_schema options_schema = DRIFT_SCHEMA("options", options, options_fields, NULL);

static inline drift_preferences_desc options_desc(drift_store *store, const drift_logger *logger)
{
    drift_preferences_desc desc = drift_preferences_defaults();
    desc.store = store;
    desc.logger = logger;
    desc.schema = &options_schema;
    return desc;
}

#endif

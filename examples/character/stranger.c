// Every rig has its own names. A game would write those in its animator's file; this example takes
// any model, so it guesses.
#include "character.h"

#include <ctype.h>
#include <string.h>

enum {
    GUESSES = 4,
    LONGEST_NAME = 64,
    MOST_SPARES = 64,
};

typedef struct guess {
    const char *name;
    const char *endings[GUESSES]; // the likeliest first
} guess;

static const guess clips[] = {
    {"idle", {"idle", "survey"}},
    {"walk", {"walk", "walking", "walkinga", "idle"}},
    {"run", {"run", "running", "runninga", "walk"}},
    {"jump", {"jump", "jumpidle", "run"}},
    {"fall", {"fall", "falling", "jumpidle", "jump"}},
    {"land", {"land", "landing", "idle"}},
    {"wave", {"wave", "cheer", "idle"}},
};

static const guess joints[] = {
    {"hips", {"hips", "pelvis"}},
    {"chest", {"chest", "spine2", "torso"}},
    {"head", {"head"}},
    {"right_arm", {"rightarm", "upperarmr", "armright"}},
    {"left_foot", {"leftfoot", "footl"}},
    {"right_foot", {"rightfoot", "footr"}},
};

// In small letters, and with only letters and digits. Returns how many come before it, or -1.
static int ends_with(const char *name, const char *ending)
{
    char plain[LONGEST_NAME] = "";
    size_t length = 0;
    for (; *name && length + 1 < sizeof(plain); ++name) {
        if (isalnum((unsigned char)*name)) {
            plain[length++] = (char)tolower((unsigned char)*name);
        }
    }
    const size_t before = length - strlen(ending);
    return before <= length && strcmp(plain + before, ending) == 0 ? (int)before : -1;
}

// Of records that start with their name: the shortest that has the likeliest ending.
static uint32_t find_best(const guess *wanted, const void *records, uint32_t count, size_t size)
{
    uint32_t best = DRIFT_NONE;
    int shortest = LONGEST_NAME;
    for (uint32_t turn = 0; turn < GUESSES && wanted->endings[turn] && best == DRIFT_NONE; ++turn) {
        for (uint32_t i = 0; i < count; ++i) {
            const char *name = *(const char *const *)((const char *)records + i * size);
            const int before = ends_with(name, wanted->endings[turn]);
            if (before >= 0 && before < shortest) {
                shortest = before;
                best = i;
            }
        }
    }
    return best;
}

static void name_clips(drift_model *model)
{
    for (uint32_t i = 0; i < DRIFT_COUNT(clips); ++i) {
        const uint32_t found = find_best(&clips[i], model->animations, model->animation_count,
                                         sizeof(*model->animations));
        drift_model_animation copy = model->animations[found == DRIFT_NONE ? 0 : found];
        copy.name = clips[i].name;
        drift_model_add_animation(model, &copy);
    }
}

drift_model *load_stranger(const char *path, drift_error *error)
{
    drift_model *model = drift_model_load(path, NULL, error);
    if (!model || model->animation_count == 0) {
        if (model) {
            drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s: it has no animations", path);
        }
        drift_model_destroy(model);
        return NULL;
    }
    name_clips(model);
    for (uint32_t i = 0; i < DRIFT_COUNT(joints); ++i) {
        const uint32_t found =
            find_best(&joints[i], model->nodes, model->node_count, sizeof(*model->nodes));
        if (found != DRIFT_NONE) {
            model->nodes[found].name = joints[i].name;
        }
    }
    if (find_node(model, "right_arm") == DRIFT_NONE) {
        drift_model_add_joint(model, "right_arm", DRIFT_NONE, NULL, DRIFT_NONE);
    }
    return model;
}

uint32_t find_node(const drift_model *model, const char *name)
{
    for (uint32_t i = 0; i < model->node_count; ++i) {
        if (strcmp(model->nodes[i].name, name) == 0) {
            return i;
        }
    }
    return DRIFT_NONE;
}

drift_list list_spares(drift_entities *entities, const drift_model *model)
{
    drift_text spares[MOST_SPARES];
    uint32_t count = 0;
    for (uint32_t i = 0; i + 1 < model->node_count && count < MOST_SPARES; ++i) {
        const drift_model_node *node = &model->nodes[i];
        const bool held =
            node->parent != DRIFT_NONE && strstr(model->nodes[node->parent].name, "slot");
        if (ends_with(node->name, "cape") >= 0 || (held && node[1].parent == node->parent)) {
            spares[count++] = drift_text_make(entities, node->name);
        }
    }
    return drift_list_make(entities, spares, count, sizeof(*spares));
}

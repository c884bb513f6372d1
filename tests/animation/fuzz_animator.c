// Any bytes must be refused by name, or give rules that can be played and posed.
#include "drift/animator.h"
#include "support/fuzz.h"

#include <stdlib.h>
#include <string.h>

static drift_model *make_model(void)
{
    static const char *const names[] = {"hips", "chest", "arm"};
    static const float times[] = {0, 0.5f, 1};
    static const float values[] = {0, 1, 0, 1, 0, 1, 1, 0, 0, 2, 0, 1};
    drift_model *model = drift_model_create(NULL);
    const drift_joint_pose rest = {{0, 1, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    for (uint32_t i = 0; i < DRIFT_COUNT(names); ++i) {
        drift_model_add_joint(model, names[i], i - 1, &rest, DRIFT_NONE);
    }
    const drift_model_track tracks[] = {
        {0, DRIFT_CHANNEL_POSITION, DRIFT_INTERPOLATE_LINEAR, 3, times, values},
        {1, DRIFT_CHANNEL_ROTATION, DRIFT_INTERPOLATE_LINEAR, 3, times, values},
        {2, DRIFT_CHANNEL_ROTATION, DRIFT_INTERPOLATE_CUBIC, 1, times, values}};
    drift_model_add_animation(model, &(drift_model_animation){"walk", tracks, 2});
    drift_model_add_animation(model, &(drift_model_animation){"idle", tracks + 2, 1});
    return model;
}

static const drift_model *open_library(void *model, const char *name, drift_error *error)
{
    (void)name;
    (void)error;
    return model;
}

static void hear(void *user, const char *name)
{
    *(size_t *)user += strlen(name);
}

static void play(const drift_animator_graph *graph)
{
    drift_poser *poser = drift_poser_create(NULL, graph);
    drift_animator animator;
    drift_animator_start(graph, &animator);
    size_t heard = 0;
    for (uint32_t tick = 0; tick < 12; ++tick) {
        animator.parameters[tick % 4].wanted = tick % 3;
        drift_animator_play(graph, &animator, tick / 2, tick % 2 ? 0.5f : 0);
        drift_animator_advance(graph, &animator,
                               &(drift_animator_step){0.3f, {1, 2, 3}, tick % 2, hear, &heard, 0});
        const drift_pose *pose = drift_poser_pose(poser, &animator, 0.5f);
        if (!drift_vec3_finite(pose->joints->position)) {
            abort();
        }
        drift_poser_resolve(poser);
    }
    drift_poser_destroy(poser);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    drift_model *model = make_model();
    const drift_animator_graph_desc desc = {NULL, model,        "fuzz.json", data,
                                            size, open_library, model};
    drift_error error = {0};
    drift_animator_graph *graph = drift_animator_graph_create(&desc, &error);
    if (graph) {
        play(graph);
    } else if (strstr(error.message, "fuzz.json") != error.message) {
        abort();
    }
    drift_animator_graph_destroy(graph);
    drift_model_destroy(model);
    return 0;
}

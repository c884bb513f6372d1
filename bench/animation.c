// A thousand figures of 60 joints that each blend two clips, beside three.js; and a crowd.
#include "bench.h"

#include "base/text.h"
#include "drift/animated.h"
#include "drift/crowd.h"

#include <stdio.h>
#include <string.h>

#define POSING_TARGET 4.0 // milliseconds
#define TIMES_THREE 5.0
#define STEP (1.0f / 60)
#define RULES                                                                                      \
    "{\"parameters\": {\"pace\": 0.4}, \"states\": {\"move\": {\"blend\": \"pace\", \"points\": "  \
    "[\"walk\", \"run\"]}}}"

enum {
    FIGURES = 1000,
    JOINTS = 60,
    LIMB_JOINTS = 12,
    KEYS = 31,
    FRAMES = 121,
    MEMBERS = 10000,
    MEMBERS_IN_A_ROW = 100,
};

// peers/three_mixer.js makes the same: every joint moves and turns, in both clips.
static void add_clip(drift_model *model, const char *name, float seconds, float seed)
{
    float times[KEYS];
    drift_vec3 positions[JOINTS][KEYS];
    drift_quat rotations[JOINTS][KEYS];
    drift_model_track tracks[2 * JOINTS];
    for (size_t joint = 0; joint < JOINTS; ++joint) {
        for (uint32_t key = 0; key < KEYS; ++key) {
            const float share = (float)key / (KEYS - 1);
            const float wave = sinf(2 * DRIFT_PIF * share + seed * (float)joint);
            times[key] = share * seconds;
            positions[joint][key] = drift_vec3_make(0.01f * wave, 0.1f, 0);
            rotations[joint][key] = drift_quat_axis_angle(drift_vec3_make(1, seed, 0), 0.6f * wave);
        }
        tracks[2 * joint] = (drift_model_track){
            (uint32_t)joint, DRIFT_CHANNEL_POSITION, DRIFT_INTERPOLATE_LINEAR, KEYS,
            times,           &positions[joint]->x};
        tracks[2 * joint + 1] = (drift_model_track){
            (uint32_t)joint, DRIFT_CHANNEL_ROTATION, DRIFT_INTERPOLATE_LINEAR, KEYS,
            times,           &rotations[joint]->x};
    }
    drift_model_add_animation(model, &(drift_model_animation){name, tracks, DRIFT_COUNT(tracks)});
}

static drift_model *make_figure(void)
{
    drift_model *model = drift_model_create(NULL);
    const drift_joint_pose rest = {{0, 0.1f, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    for (uint32_t joint = 0; joint < JOINTS; ++joint) {
        drift_model_add_joint(model, NULL, joint > 0 && joint % LIMB_JOINTS == 0 ? 0 : joint - 1,
                              &rest, DRIFT_NONE);
    }
    drift_geometry body = drift_geometry_capsule(NULL, 0.3f, 1.8f, 16);
    body.influences = drift_allocate(NULL, body.vertex_count, sizeof(drift_influences));
    for (uint32_t i = 0; i < body.vertex_count; ++i) {
        body.influences[i] = (drift_influences){{(uint16_t)(i % JOINTS), 0}, {0.1f, 0.9f}};
    }
    drift_model_add_skinned(model, NULL, drift_model_add_mesh(model, &body, DRIFT_NONE));
    add_clip(model, "walk", 1, 1);
    add_clip(model, "run", 0.7f, 2);
    return model;
}

// From clocks to palettes.
static double time_posing(const drift_model *model)
{
    const drift_animator_graph_desc desc = {.model = model, .text = RULES, .size = strlen(RULES)};
    drift_animator_graph *graph = drift_animator_graph_create(&desc, NULL);
    drift_poser *poser = drift_poser_create(NULL, graph);
    drift_animator *animators = drift_allocate(NULL, FIGURES, sizeof(*animators));
    drift_joint_matrix *palettes =
        drift_allocate(NULL, (size_t)FIGURES * JOINTS, sizeof(*palettes));
    for (uint32_t i = 0; i < FIGURES; ++i) {
        drift_animator_start(graph, &animators[i]);
        drift_animator_seek(graph, &animators[i], 0, 0.37 * i);
    }
    double samples[FRAMES];
    for (uint32_t frame = 0; frame < FRAMES; ++frame) {
        const double start = bench_thread_milliseconds();
        for (size_t i = 0; i < FIGURES; ++i) {
            drift_animator_advance(graph, &animators[i], &(drift_animator_step){.seconds = STEP});
            drift_poser_pose(poser, &animators[i], 1);
            drift_model_skin_palette(model->skins, drift_poser_resolve(poser).nodes,
                                     &palettes[i * JOINTS]);
        }
        samples[frame] = bench_thread_milliseconds() - start;
    }
    drift_free(NULL, palettes);
    drift_free(NULL, animators);
    drift_poser_destroy(poser);
    drift_animator_graph_destroy(graph);
    return bench_median(samples, FRAMES);
}

// Its mixers alone, and those with its matrices and palettes.
static bool time_three(double milliseconds[2])
{
    char line[DRIFT_MESSAGE_SIZE] = "";
    FILE *output = popen("node build/peers/three_mixer.mjs 2>/dev/null", "r");
    const bool read = output && fgets(line, sizeof(line), output);
    line[strcspn(line, "\n")] = 0;
    return output && pclose(output) == 0 && read && drift_parse_numbers(line, milliseconds, 2) == 2;
}

static void report_posing(bench_run *run, const drift_model *model)
{
    const char *against = "animation: the same, against three.js";
    const double own = time_posing(model);
    bench_report(run,
                 (bench_figure){"animation: 1,000 figures posed", own, "ms", NULL, POSING_TARGET});
    bench_note("60 joints each, blending two clips, from clocks to palettes, on one core");
    double three[2];
    if (!time_three(three)) {
        bench_skip(against,
                   "three.js is not in build/peers; use `make bench`, from the project's root");
        return;
    }
    char peer[32];
    snprintf(peer, sizeof(peer), "three.js %.1f", three[0]);
    bench_report(run, (bench_figure){against, own, "ms", peer, three[0] / TIMES_THREE});
    bench_note("that is its mixers alone; with its matrices and palettes it takes %.1f ms",
               three[1]);
}

static drift_affine place_in_rows(uint32_t index)
{
    const uint32_t row = index / MEMBERS_IN_A_ROW;
    return drift_affine_at(
        drift_dvec3_make(index % MEMBERS_IN_A_ROW - MEMBERS_IN_A_ROW / 2.0, -8, -30.0 - row));
}

static bool add_figures(drift_game *game, drift_error *error)
{
    drift_entities *entities = drift_game_entities(game);
    drift_mesh_component mesh = drift_mesh_component_defaults();
    mesh.form = DRIFT_FORM_MODEL;
    mesh.model = drift_text_make(entities, "figure");
    drift_animator_component animator = drift_animator_component_defaults();
    animator.file = drift_text_make(entities, "rules");
    bool added = drift_game_add_model(game, "figure", make_figure(), error) &&
                 drift_game_add_animator(game, "rules", RULES, error);
    for (uint32_t i = 0; added && i < FIGURES; ++i) {
        const drift_entity entity = drift_entity_create(entities, NULL, error);
        drift_transform transform = drift_transform_defaults();
        transform.position = place_in_rows(i).origin;
        animator.time = 0.37 * i;
        added =
            drift_entity_set(entities, entity, &drift_transform_schema, &transform, error) &&
            drift_entity_set(entities, entity, &drift_mesh_component_schema, &mesh, error) &&
            drift_entity_set(entities, entity, &drift_animator_component_schema, &animator, error);
    }
    return added;
}

static void report_game(bench_run *run, drift_renderer *renderer)
{
    drift_game_desc desc = drift_game_defaults();
    desc.start = add_figures;
    drift_game *game = drift_game_create(&desc, NULL);
    const drift_game_frame frame = {
        renderer, 1920, 1080, true, .seconds = STEP, .blend = 0.5f, .view = drift_view_defaults()};
    double ticks[FRAMES] = {0};
    double pictures[FRAMES] = {0};
    for (uint32_t i = 0; game && i < FRAMES; ++i) {
        const double start = bench_thread_milliseconds();
        drift_game_step(game, NULL);
        ticks[i] = bench_thread_milliseconds() - start;
        drift_game_draw(game, &frame, NULL);
        pictures[i] = bench_thread_milliseconds() - start - ticks[i];
    }
    drift_game_destroy(game);
    bench_report(run, (bench_figure){"animation: those as entities, a tick",
                                     bench_median(ticks, FRAMES), "ms", NULL, 0});
    bench_report(run, (bench_figure){"animation: and a whole picture",
                                     bench_median(pictures, FRAMES), "ms", NULL, 0});
    bench_note("posed, culled, shadowed and submitted, on the null back end");
}

static drift_draw_list make_crowd(drift_renderer *renderer, const drift_model *model,
                                  uint32_t count)
{
    drift_animator_graph *graph =
        drift_animator_graph_create(&(drift_animator_graph_desc){.model = model}, NULL);
    const drift_skeleton *skeleton = drift_animator_graph_skeleton(graph);
    drift_pose pose = drift_pose_create(NULL, skeleton);
    drift_joint_matrix *frames =
        drift_allocate(NULL, (size_t)KEYS * model->node_count, sizeof(*frames));
    for (size_t i = 0; i < KEYS; ++i) {
        drift_clip_sample(drift_animator_graph_clip(graph, 0), (double)i / (KEYS - 1), &pose);
        drift_pose_resolve(skeleton, &pose, frames + i * model->node_count);
    }
    drift_crowd_member *members = drift_allocate(NULL, count + 1, sizeof(*members));
    for (uint32_t i = 0; i < count; ++i) {
        members[i] = (drift_crowd_member){place_in_rows(i), {1, 1, 1, 1}, 0.37f * (float)i, 1};
    }
    const drift_crowd_desc desc = {model,
                                   drift_render_model_create(renderer, model, NULL),
                                   DRIFT_NONE,
                                   frames,
                                   KEYS,
                                   1,
                                   drift_draw_defaults(),
                                   members,
                                   count};
    const drift_draw_list list = drift_crowd_create(renderer, &desc, NULL);
    drift_free(NULL, members);
    drift_free(NULL, frames);
    drift_pose_release(NULL, &pose);
    drift_animator_graph_destroy(graph);
    return list;
}

// The last frame's, with the median times.
static drift_render_stats show_crowd(drift_renderer *renderer, const drift_model *model,
                                     uint32_t count)
{
    const drift_draw_list crowd = make_crowd(renderer, model, count);
    const drift_view view = drift_view_defaults();
    const drift_draw placing = drift_draw_defaults();
    drift_light sun = drift_light_defaults();
    sun.direction = drift_vec3_make(-1, -2, -1);
    drift_frame frame = drift_frame_defaults();
    frame.views = &view;
    frame.view_count = 1;
    frame.width = 1920;
    frame.height = 1080;
    double processor[FRAMES];
    double device[FRAMES];
    drift_render_stats stats;
    for (uint32_t i = 0; i < FRAMES; ++i) {
        frame.time += STEP;
        drift_render_list(renderer, crowd, &placing);
        drift_render_light(renderer, &sun, &placing.transform);
        drift_render_frame(renderer, &frame, NULL);
        drift_gpu_wait(drift_renderer_get_gpu(renderer));
        stats = drift_render_get_stats(renderer);
        processor[i] = stats.cpu_milliseconds;
        device[i] = stats.gpu_milliseconds;
    }
    drift_draw_list_destroy(renderer, crowd);
    stats.cpu_milliseconds = bench_median(processor, FRAMES);
    stats.gpu_milliseconds = bench_median(device, FRAMES);
    return stats;
}

static void report_crowd(bench_run *run, drift_renderer *renderer, const drift_model *model)
{
    const drift_render_stats none = show_crowd(renderer, model, 0);
    const drift_render_stats many = show_crowd(renderer, model, MEMBERS);
    const double passes =
        (double)(many.triangles - none.triangles) / (double)(MEMBERS * model->triangle_count);
    bench_report(run, (bench_figure){"animation: a crowd of 10,000, in a pass",
                                     (many.draws - none.draws) / passes, "draws", NULL, 1.1});
    bench_note(
        "%.0f passes draw its %u triangles each; the frame takes %.3f ms on the null back end",
        passes, (uint32_t)model->triangle_count, many.cpu_milliseconds);
}

static drift_renderer *open_renderer(drift_gpu_backend backend)
{
    drift_gpu_desc device = drift_gpu_defaults();
    device.backend = backend;
    drift_renderer_desc desc = drift_renderer_defaults();
    desc.gpu = drift_gpu_create(&device, NULL);
    return drift_renderer_create(&desc, NULL);
}

static void close_renderer(drift_renderer *renderer)
{
    drift_gpu *gpu = drift_renderer_get_gpu(renderer);
    drift_renderer_destroy(renderer);
    drift_gpu_destroy(gpu);
}

void bench_animation(bench_run *run)
{
    drift_model *model = make_figure();
    report_posing(run, model);
    drift_renderer *renderer = open_renderer(DRIFT_GPU_NULL);
    report_game(run, renderer);
    report_crowd(run, renderer, model);
    close_renderer(renderer);

    const char *name = "animation: that crowd's frame, on the GPU";
    char device[BENCH_DEVICE_NAME_SIZE];
    drift_error error;
    if (bench_find_real_gpu(device, &error)) {
        renderer = open_renderer(drift_gpu_defaults().backend);
        bench_report(run,
                     (bench_figure){name, show_crowd(renderer, model, MEMBERS).gpu_milliseconds,
                                    "ms", NULL, 0});
        bench_note("%s; 1920x1080 at high", device);
        close_renderer(renderer);
    } else {
        bench_skip(name, error.message);
    }
    drift_model_destroy(model);
}

// The promise of no hitches, for any back end.
#include "stage.h"

#include <stdio.h>

enum {
    STEADY_FRAMES = 300,
    WARMING_FRAMES = 4, // one for each frame in flight, and for each half of a view's history
    THINGS = 24,
    MATERIALS = 6,
    LAMPS = 8,
};

typedef struct busy_scene {
    test_stage *stage;
    drift_material materials[MATERIALS];
    drift_object objects[THINGS];
    uint32_t frames;
} busy_scene;

typedef struct counters {
    long allocations;
    uint64_t pipelines, resources;
} counters;

static counters count(test_stage *stage)
{
    const drift_gpu_stats stats = drift_gpu_get_stats(stage->gpu);
    return (counters){stage->memory.allocations, stats.pipelines_created, stats.resources_created};
}

static busy_scene make_scene(test_stage *stage)
{
    const uint8_t texel[4] = {200, 150, 100, 200};
    busy_scene scene = {.stage = stage};
    for (uint32_t i = 0; i < MATERIALS; ++i) {
        drift_material_desc desc = drift_material_defaults();
        desc.surface.alpha_mode = i % 3;
        if (i % 2) {
            desc.maps[DRIFT_MAP_COLOR].texture =
                stage_texture(stage, 1, 1, texel, DRIFT_IMAGE_COLOR_ALPHA);
        }
        scene.materials[i] = stage_material(stage, &desc);
    }
    const drift_draw nothing = drift_draw_defaults();
    for (uint32_t i = 0; i < THINGS; ++i) {
        scene.objects[i] = drift_object_create(stage->renderer, &nothing);
    }
    stage->settings.shadows = true;
    stage->settings.ao = true;
    stage->settings.shadow_size = 64;
    stage->settings.exposure = 0;
    stage->frame.environment = drift_environment_defaults();
    stage->frame.width = STAGE_WIDTH / 4;
    stage->frame.height = STAGE_HEIGHT / 4;
    return scene;
}

// All lie toward -Z, and the view starts with its back to them.
static void move_things(busy_scene *scene, float time)
{
    test_stage *stage = scene->stage;
    for (uint32_t i = 0; i < THINGS; ++i) {
        const float phase = time + (float)i;
        const float mirror = scene->frames > STEADY_FRAMES / 2 && i % 4 == 0 ? -1 : 1;
        drift_draw draw = draw_of(i % 5 ? stage->box : stage->card, scene->materials[i % MATERIALS],
                                  vec3(8 * sinf(phase), 2 * cosf(3 * phase), -12 - (float)(i % 9)),
                                  vec3(mirror, 1, 1));
        drift_object_update(stage->renderer, scene->objects[i], &draw);
        draw.transform.origin.y += 3;
        drift_render_draw(stage->renderer, &draw);
    }
    drift_light lamp = drift_light_defaults();
    lamp.range = 5;
    lamp.shadows = false; // test_lights.c has those
    for (uint32_t i = 0; i < LAMPS; ++i) {
        const drift_affine place =
            drift_affine_at(drift_dvec3_make(6 * sinf(time + (float)i), 1, -11));
        lamp.type = i % 2 ? DRIFT_LIGHT_POINT : DRIFT_LIGHT_SPOT;
        drift_render_light(stage->renderer, &lamp, &place);
    }
}

static drift_render_stats play_frame(busy_scene *scene)
{
    test_stage *stage = scene->stage;
    const float time = (float)scene->frames++ / 60;
    move_things(scene, time);
    stage_sun(stage, vec3(0.4f, 1, 0.3f), 90000 + 1000 * time);
    if (scene->frames > WARMING_FRAMES) {
        const drift_label label = drift_label_defaults();
        char text[32];
        snprintf(text, sizeof(text), "Score\n%u", scene->frames * scene->frames);
        drift_render_panel(stage->renderer, (drift_vec2){0}, (drift_vec2){40, 20}, 4, label.color);
        drift_render_text(stage->renderer, &label, text);
    }
    stage_look(stage, all(0), vec3(sinf(1.3f * time), 0, cosf(1.3f * time)));
    return stage_frame(stage);
}

void steady_frames_allocate_and_create_nothing(void **state)
{
    test_stage *stage = *state;
    busy_scene scene = make_scene(stage);
    for (uint32_t i = 0; i < WARMING_FRAMES; ++i) {
        assert_int_equal(play_frame(&scene).visible, 0);
    }
    const counters before = count(stage);
    uint32_t most_visible = 0;
    for (uint32_t i = 0; i < STEADY_FRAMES; ++i) {
        most_visible = drift_max_u32(most_visible, play_frame(&scene).visible);
    }
    const counters after = count(stage);
    assert_int_equal(most_visible, 2 * THINGS);
    assert_int_equal(after.allocations, before.allocations);
    assert_int_equal(after.pipelines, before.pipelines);
    assert_int_equal(after.resources, before.resources);

    // Each counter can move.
    const uint64_t in_play = drift_render_get_stats(stage->renderer).pipelines_created_in_play;
    stage->settings.antialias = DRIFT_ANTIALIAS_MSAA;
    stage->settings.upscale = 1;
    for (uint32_t i = 0; i < 500 * THINGS; ++i) {
        stage_draw(stage, stage->box, scene.materials[0], vec3(0, -1000, 0), all(1));
    }
    assert_true(play_frame(&scene).pipelines_created_in_play > in_play);
    const counters control = count(stage);
    assert_true(control.allocations > after.allocations);
    assert_true(control.pipelines > after.pipelines);
    assert_true(control.resources > after.resources);
    for (uint32_t i = 0; i < THINGS; ++i) {
        drift_object_destroy(stage->renderer, scene.objects[i]);
    }
}

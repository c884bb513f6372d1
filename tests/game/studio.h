// A game of some entities and a script, drawn on the null back end.
#ifndef DRIFT_TESTS_STUDIO_H
#define DRIFT_TESTS_STUDIO_H

#include "base/text.h"
#include "game/game.h"
#include "game/support.h"

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct studio {
    test_allocator counter;
    test_logger log;
    drift_gpu *gpu;
    drift_game *game;
    drift_game_frame frame;
    drift_camera_turn look;
    void (*in_frame)(struct studio *s);
    drift_transform seen;    // by `in_frame`
    uint32_t visibility;     // likewise
    const drift_view *views; // as the renderer had them in the last picture
    uint32_t count;
} studio;

static inline void frame(drift_game *game, const drift_game_frame *picture)
{
    (void)picture;
    studio *s = drift_game_user(game);
    if (s->in_frame) {
        s->in_frame(s);
    }
}

static inline void open_studio(studio *s, const char *const *entities, const char *script)
{
    *s = (studio){.frame = {NULL, 64, 36, .off_screen = true, .seconds = 0.01f, .blend = 1}};
    test_allocator_start(&s->counter);
    test_logger_start(&s->log);
    drift_gpu_desc gpu = drift_gpu_defaults();
    gpu.backend = DRIFT_GPU_NULL;
    s->gpu = drift_gpu_create(&gpu, NULL);
    drift_renderer_desc renderer = drift_renderer_defaults();
    renderer.gpu = s->gpu;
    renderer.allocator = &s->counter.allocator;
    renderer.logger = &s->log.logger;
    s->frame.renderer = drift_renderer_create(&renderer, NULL);
    drift_buffer list = {0};
    for (; *entities; ++entities) {
        drift_buffer_print(&list, "%s%s", *entities, entities[1] ? "," : "");
    }
    write_scene("main.json", list.bytes);
    drift_buffer_release(&list);
    test_scratch_file("rules.drs", script);
    const test_path manifest =
        write_json("drift.json", "{'drift': 1, 'scene': 'main.json', 'scripts': ['rules.drs']}");
    drift_game_desc desc = drift_game_defaults();
    desc.scene = manifest.text;
    desc.scripting = drift_scripting_defaults();
    desc.allocator = renderer.allocator;
    desc.logger = renderer.logger;
    desc.user = s;
    desc.frame = frame;
    s->game = drift_game_create(&desc, NULL);
    assert_non_null(s->game);
}

static inline void close_studio(studio *s, int warnings)
{
    if (s->log.count != warnings) {
        fail_msg("%d warnings, and the last: %s", s->log.count, s->log.last);
    }
    drift_game_destroy(s->game);
    drift_renderer_destroy(s->frame.renderer);
    assert_int_equal(drift_gpu_get_stats(s->gpu).faults, 0);
    drift_gpu_destroy(s->gpu);
    assert_int_equal(s->counter.live, 0);
}

static inline void draw(studio *s)
{
    s->frame.view = drift_game_view(s->game, &s->frame, s->look);
    assert_true(drift_game_draw(s->game, &s->frame, NULL));
    s->views = s->game->cameras.views.items;
    s->count = s->game->cameras.past.count;
}

static inline void play(studio *s)
{
    drift_game_step(s->game, NULL);
    draw(s);
}

#endif

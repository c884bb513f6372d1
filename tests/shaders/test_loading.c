// Shaders in a game, their files, and the compiler's programs, with nothing drawn.
#include "base/archive.h"
#include "device/gpu/front.h"
#include "drift_test_shaders_surface_shaders.h"
#include "game/drawing/drawing.h"
#include "game/shaders/compiled.h"
#include "support/test.h"
#include "tools/shaders/compiler.h"

#include <stdio.h>

typedef struct rig {
    test_allocator memory;
    test_logger log;
    test_path scene;
    drift_gpu *gpu;
    drift_game *game;
    drift_game_frame frame;
} rig;

// A ball whose shader is `file`.
static void open_rig(rig *self, const char *file)
{
    char scene[DRIFT_MESSAGE_SIZE];
    snprintf(scene, sizeof(scene),
             "{\"drift\": 1, \"entities\": [{\"name\": \"ball\", \"mesh\": {\"sphere\": 1}, "
             "\"shader\": {\"file\": \"%s\"}}]}",
             file);
    self->scene = test_scratch_file("scene.json", scene);
    test_allocator_start(&self->memory);
    test_logger_start(&self->log);
    drift_gpu_desc device = drift_gpu_defaults();
    device.backend = DRIFT_GPU_NULL;
    drift_renderer_desc renderer = drift_renderer_defaults();
    renderer.allocator = &self->memory.allocator;
    renderer.gpu = self->gpu = drift_gpu_create(&device, NULL);
    drift_game_desc desc = drift_game_defaults();
    desc.allocator = &self->memory.allocator;
    desc.logger = &self->log.logger;
    desc.scene = self->scene.text;
    desc.scripting = drift_scripting_defaults();
    desc.load_shader = drift_shader_load_compiled;
    self->game = drift_game_create(&desc, NULL);
    self->frame =
        (drift_game_frame){drift_renderer_create(&renderer, NULL), 64, 36, true, .blend = 1};
    self->frame.view = drift_game_view(self->game, &self->frame, (drift_camera_turn){0});
}

static void close_rig(rig *self)
{
    drift_game_destroy(self->game);
    drift_renderer_destroy(self->frame.renderer);
    assert_int_equal(drift_gpu_get_stats(self->gpu).faults, 0);
    drift_gpu_destroy(self->gpu);
    assert_int_equal(self->memory.live, 0);
}

// Draws twice, and gives the number of the ball's shader, or 0.
static uint32_t draw(rig *self)
{
    assert_true(drift_game_draw(self->game, &self->frame, NULL));
    assert_true(drift_game_draw(self->game, &self->frame, NULL));
    drift_game_drawer *drawer = drift_game_module_data(self->game, &drift_drawing_module);
    drift_shader_use use;
    return drift_shader_use_of(self->game, &drawer->shaders, self->frame.renderer,
                               drift_entity_find(self->game->entities, "ball"), &use)
               ? use.shader.generation << 16 | use.shader.slot
               : 0;
}

static uint32_t count_pipelines(const rig *self)
{
    const drift_pool *pool = &self->gpu->pools[DRIFT_KIND_PIPELINE];
    return pool->generations.count - pool->free_slots.count;
}

static drift_bytes bytes_of(const char *text)
{
    return (drift_bytes){(const uint8_t *)text, strlen(text)};
}

static void save_shader(const char *source, const char *failure)
{
    drift_arena arena = {0};
    const drift_bytes file =
        drift_shader_pack(&arena, &drift_surface_shader_probe, bytes_of(source), failure);
    test_scratch_file("a.glsl", source);
    assert_true(
        drift_file_write(test_scratch_path("a.glsl.compiled").text, file.data, file.size, NULL));
    drift_arena_release(&arena);
}

TEST(pipelines_go_with_the_last_holder_of_their_shader)
{
    rig self;
    open_rig(&self, "");
    draw(&self);
    drift_renderer *renderer = self.frame.renderer;
    const uint32_t before = count_pipelines(&self);
    drift_material_desc desc = drift_material_defaults();
    desc.shader = drift_shader_create(renderer, &drift_surface_shader_probe, NULL);
    const drift_material material = drift_material_create(renderer, &desc, NULL);
    drift_shader_destroy(renderer, desc.shader);
    const uint32_t during = count_pipelines(&self);
    drift_material_destroy(renderer, material);
    assert_true(during > count_pipelines(&self));
    // The depth pass's may be new, and are every material's.
    assert_in_range(count_pipelines(&self), before, before + 2);
    close_rig(&self);
}

TEST(a_game_adds_a_shader_by_name_and_its_values_change_for_nothing)
{
    rig self;
    drift_error error;
    open_rig(&self, "probe");
    assert_true(drift_game_add_shader(self.game, "probe", &drift_surface_shader_probe, NULL));
    assert_false(drift_game_add_shader(self.game, "probe", &drift_surface_shader_probe, &error));
    assert_contains(error.message, "that name is taken");
    assert_true(draw(&self));
    drift_entities *entities = drift_game_entities(self.game);
    drift_shader_component shader = {.file = drift_text_make(entities, "probe")};
    long allocations = 0;
    const uint64_t pipelines = drift_gpu_get_stats(self.gpu).pipelines_created;
    for (int i = 0; i < 20; ++i) {
        allocations = i == 4 ? self.memory.allocations : allocations;
        shader.values[3].w += 1;
        drift_entity_set(entities, drift_entity_find(entities, "ball"),
                         &drift_shader_component_schema, &shader, NULL);
        draw(&self);
    }
    assert_int_equal(self.memory.allocations, allocations);
    assert_int_equal(drift_gpu_get_stats(self.gpu).pipelines_created, pipelines);
    drift_game_forget_renderer(self.game);
    assert_true(draw(&self));
    assert_int_equal(self.log.count, 0);
    close_rig(&self);
}

TEST(an_edit_is_taken_and_a_broken_one_keeps_the_last)
{
    rig self;
    save_shader("first", NULL);
    open_rig(&self, "a.glsl");
    const uint32_t first = draw(&self);
    const uint32_t pipelines = count_pipelines(&self);
    assert_true(first);

    save_shader("broken", "a.glsl:3: wrong");
    assert_true(drift_game_reload(self.game, NULL));
    assert_int_equal(draw(&self), first);
    assert_int_equal(self.log.count, 1);
    assert_string_equal(self.log.last, "a.glsl:3: wrong");

    save_shader("the second", NULL);
    assert_true(drift_game_reload(self.game, NULL));
    assert_true(draw(&self) && draw(&self) != first);
    assert_int_equal(count_pipelines(&self), pipelines);

    test_scratch_file("a.glsl", "not compiled");
    assert_true(drift_game_reload(self.game, NULL));
    assert_true(draw(&self));
    assert_contains(self.log.last, "a.glsl.compiled: its source has changed");
    close_rig(&self);
}

static const char *refusal_of(drift_bytes file, drift_error *error)
{
    assert_null(drift_shader_unpack(NULL, "a", file, NULL, error));
    return error->message;
}

TEST(a_compiled_file_is_read_back_or_refused_by_name)
{
    const drift_shader_code *probe = &drift_surface_shader_probe;
    drift_arena arena = {0};
    drift_error error;
    const drift_bytes file = drift_shader_pack(&arena, probe, bytes_of("a\nb"), NULL);
    const drift_bytes with_returns = bytes_of("a\r\nb");
    drift_shader_code *code = drift_shader_unpack(NULL, "a", file, &with_returns, NULL);
    assert_int_equal(code->stages[DRIFT_SHADER_CUTOUT].spirv_size,
                     probe->stages[DRIFT_SHADER_CUTOUT].spirv_size);
    assert_memory_equal(code->stages[DRIFT_SHADER_CUTOUT].spirv,
                        probe->stages[DRIFT_SHADER_CUTOUT].spirv,
                        probe->stages[DRIFT_SHADER_CUTOUT].spirv_size);
    assert_string_equal(code->stages[DRIFT_SHADER_COLOR].glsl,
                        probe->stages[DRIFT_SHADER_COLOR].glsl);
    assert_null(code->stages[DRIFT_SHADER_COLOR].wgsl);
    drift_free(NULL, code);
    assert_contains(refusal_of((drift_bytes){file.data, file.size - 1}, &error), "is cut short");

    char *bytes = drift_arena_copy_text(&arena, (const char *)file.data, file.size);
    char *header = bytes + 32;
    const drift_bytes changed = {(uint8_t *)bytes, file.size};
    *strstr(header, "0]") = '9';
    assert_contains(refusal_of(changed, &error), "is damaged");
    drift_archive_seal(bytes, file.size);
    assert_contains(refusal_of(changed, &error), "not of the sizes that it says");
    *strstr(header, drift_shader_edition) = 'z';
    drift_archive_seal(bytes, file.size);
    assert_contains(refusal_of(changed, &error), "a: this was compiled for another version");
    drift_arena_release(&arena);
}

TEST(a_program_that_runs_on_is_stopped)
{
    drift_arena arena = {0};
    drift_error error;
    const char *const arguments[] = {drift_process_find(&arena, "sleep"), "600", NULL};
    assert_false(drift_process_run(arguments, test_scratch_path("log").text, 0.05, &error));
    assert_contains(error.message, "sleep took over");
    drift_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pipelines_go_with_the_last_holder_of_their_shader),
        cmocka_unit_test(a_game_adds_a_shader_by_name_and_its_values_change_for_nothing),
        cmocka_unit_test(an_edit_is_taken_and_a_broken_one_keeps_the_last),
        cmocka_unit_test(a_compiled_file_is_read_back_or_refused_by_name),
        cmocka_unit_test(a_program_that_runs_on_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

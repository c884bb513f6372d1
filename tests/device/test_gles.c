// What only the GLES back end has. Troubles that no driver gives on demand are made by swapping
// functions in its table.
#include "device/gpu/front.h"
#include "device/gpu/gles/context.h"
#include "rig.h"

#include <stdlib.h>

static void close_rig(test_rig *rig)
{
    assert_int_equal(drift_gpu_get_stats(rig->gpu).faults, rig->faults);
    drift_gpu_destroy(rig->gpu);
    assert_int_equal(rig->memory.live, 0);
    drift_free(NULL, rig);
}

static void draw_color(test_rig *rig, uint32_t color)
{
    rig_begin(rig);
    drift_gpu_set_pipeline(rig->gpu, rig_pipeline(rig, rig_shapes()));
    rig_draw_triangle(rig, upper_left, color);
}

TEST(the_best_is_gles_where_vulkan_has_no_driver)
{
    setenv("VK_DRIVER_FILES", test_scratch_path("nothing").text, 1);
    test_rig *rig = rig_open(DRIFT_GPU_BEST);
    assert_string_equal(drift_gpu_get_info(rig->gpu).backend, "gles");
    assert_contains(drift_gpu_get_info(rig->gpu).fallback, "mesa-vulkan-drivers");
    draw_color(rig, RED);
    rig_finish(rig);
    assert_pixel(rig, 0, 0, RED);
    close_rig(rig);

    setenv("DRIFT_GPU", "no such make", 1);
    drift_error error = {0};
    const drift_gpu_desc desc = drift_gpu_defaults();
    const drift_gpu *none = drift_gpu_create(&desc, &error);
    unsetenv("DRIFT_GPU");
    assert_null(none);
    assert_contains(error.message, "mesa-vulkan-drivers");
    assert_contains(error.message, "Nor can GLES draw: DRIFT_GPU is \"no such make\"");
}

TEST(two_devices_take_turns_on_one_thread)
{
    test_rig *first = rig_open(DRIFT_GPU_GLES);
    test_rig *second = rig_open(DRIFT_GPU_GLES);
    assert_null(drift_gpu_get_info(first->gpu).fallback);
    draw_color(first, RED);
    draw_color(second, GREEN);
    rig_finish(first);
    assert_pixel(first, 0, 0, RED);
    close_rig(first);
    rig_finish(second);
    assert_pixel(second, 0, 0, GREEN);
    close_rig(second);
}

static void refuse(test_rig *rig, drift_gpu_pipeline_desc desc, const char *part)
{
    drift_error error = {0};
    assert_int_equal(drift_gpu_pipeline_create(rig->gpu, &desc, &error).generation, 0);
    assert_contains(error.message, part);
}

TEST(a_pipeline_that_cannot_work_is_refused_with_the_reason)
{
    test_rig *rig = rig_open(DRIFT_GPU_GLES);
    const drift_gpu_layout none = {0};
    refuse(rig, rig_screen(&(drift_gpu_shader){.glsl = "void main(){unheard_of();}"}, none),
           "unheard_of");
    refuse(rig, rig_screen(&(drift_gpu_shader){0}, none), "no GLSL ES text");
    refuse(rig, rig_screen(&drift_shader_sample_frag, none), "binding 0 of group 0");
    refuse(rig, rig_screen(&drift_shader_second_group_frag, none), "binding 0 of group 1");
    drift_gpu_pipeline_desc wide = rig_shapes();
    wide.streams[0].stride = 256;
    refuse(rig, wide, "stride of 256");
    close_rig(rig);
}

TEST(pipelines_share_a_program_while_any_of_them_lives)
{
    test_rig *rig = rig_open(DRIFT_GPU_GLES);
    const drift_gl *gl = rig->gpu->device;
    drift_gpu_pipeline_desc desc = rig_shapes();
    const drift_gpu_pipeline first = rig_pipeline(rig, desc);
    desc.cull = DRIFT_CULL_BACK;
    const drift_gpu_pipeline second = rig_pipeline(rig, desc);
    assert_int_equal(gl->programs.count, 1);
    drift_gpu_pipeline_destroy(rig->gpu, first);
    rig_begin(rig);
    drift_gpu_set_pipeline(rig->gpu, second);
    rig_draw_triangle(rig, upper_left, BLUE);
    rig_finish(rig);
    assert_pixel(rig, 0, 0, BLUE);
    drift_gpu_pipeline_destroy(rig->gpu, second);
    assert_int_equal(gl->programs.count, 0);
    close_rig(rig);
}

TEST(validation_counts_an_error_and_names_its_pass)
{
    test_rig *rig = rig_open(DRIFT_GPU_GLES);
    const drift_gl *gl = rig->gpu->device;
    draw_color(rig, RED);
    gl->Enable(GL_TEXTURE_2D); // a switch that GLES does not have
    rig_finish(rig);
    rig_expect_fault(rig, "error 0x500, in or before the pass \"picture\"");
    close_rig(rig);
}

static GLenum GL_APIENTRY fail_to_wait(GLsync fence, GLbitfield flags, GLuint64 nanoseconds)
{
    (void)fence;
    (void)flags;
    (void)nanoseconds;
    return GL_WAIT_FAILED;
}

TEST(a_loss_is_reported_and_leaves_every_call_harmless)
{
    test_rig *rig = rig_open(DRIFT_GPU_GLES);
    drift_gpu *gpu = rig->gpu;
    draw_color(rig, RED);
    drift_gpu_end_pass(gpu);
    const drift_gpu_readback readback = drift_gpu_read_texture(gpu, rig->target, NULL);
    drift_gpu_end_frame(gpu);

    // In the middle of a frame, with buffers waiting to be freed.
    draw_color(rig, GREEN);
    ((drift_gl *)gpu->device)->ClientWaitSync = fail_to_wait;
    drift_gpu_readback_poll(gpu, readback, rig->pixels, sizeof(rig->pixels));
    drift_error error = {0};
    assert_int_equal(drift_gpu_poll(gpu, &error), DRIFT_GPU_FAILED);
    assert_contains(error.message, "the GPU was lost");
    assert_int_equal(drift_gpu_readback_poll(gpu, readback, rig->pixels, sizeof(rig->pixels)),
                     DRIFT_GPU_FAILED);
    drift_gpu_end_pass(gpu);
    drift_gpu_end_frame(gpu);
    rig_fill(rig, rig->target, (drift_gpu_region){0}, RED);
    refuse(rig, rig_shapes(), "the GPU was lost");
    close_rig(rig);

    rig = rig_open(DRIFT_GPU_GLES);
    draw_color(rig, BLUE);
    rig_finish(rig);
    assert_pixel(rig, 0, 0, BLUE);
    close_rig(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_is_gles_where_vulkan_has_no_driver),
        cmocka_unit_test(two_devices_take_turns_on_one_thread),
        cmocka_unit_test(a_pipeline_that_cannot_work_is_refused_with_the_reason),
        cmocka_unit_test(pipelines_share_a_program_while_any_of_them_lives),
        cmocka_unit_test(validation_counts_an_error_and_names_its_pass),
        cmocka_unit_test(a_loss_is_reported_and_leaves_every_call_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

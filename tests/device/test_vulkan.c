// What only the Vulkan back end has. Troubles that no driver gives on demand are made by swapping
// functions in its table.
#include "base/file.h"
#include "device/gpu/front.h"
#include "device/gpu/vulkan/context.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

static drift_gpu *open_gpu(test_logger *log, bool cache, drift_error *error)
{
    test_logger_start(log);
    drift_gpu_desc desc = drift_gpu_defaults();
    desc.backend = DRIFT_GPU_VULKAN;
    desc.logger = &log->logger;
    desc.validate = true;
    desc.cache_pipelines = cache;
    return drift_gpu_create(&desc, error);
}

static drift_gpu_buffer make_buffer(drift_gpu *gpu, size_t size, drift_error *error)
{
    const drift_gpu_buffer_desc desc = {"mesh", size, DRIFT_BUFFER_VERTEX, NULL};
    return drift_gpu_buffer_create(gpu, &desc, error);
}

static void refuse_with(const char *variable, const char *value, const char *part)
{
    const char *before = getenv(variable);
    char *kept = before ? strdup(before) : NULL;
    setenv(variable, value, 1);
    test_logger log;
    drift_error error = {0};
    drift_gpu *gpu = open_gpu(&log, false, &error);
    if (kept) {
        setenv(variable, kept, 1);
    } else {
        unsetenv(variable);
    }
    free(kept);
    assert_null(gpu);
    assert_int_equal(error.code, DRIFT_ERROR_UNSUPPORTED);
    assert_contains(error.message, part);
}

TEST(what_is_missing_is_named_with_its_remedy)
{
    const test_path nothing = test_scratch_path("nothing");
    refuse_with("VK_DRIVER_FILES", nothing.text, "mesa-vulkan-drivers");
    refuse_with("VK_LAYER_PATH", nothing.text, "vulkan-validationlayers");
    refuse_with("DRIFT_GPU", "no such make", "is not the one that DRIFT_GPU names");
    drift_error error = {0};
    assert_null(drift_library_open(nothing.text, "libvulkan1", &error));
    assert_contains(error.message, "install the package libvulkan1");
}

static VKAPI_ATTR void VKAPI_CALL skip_barrier(VkCommandBuffer commands,
                                               const VkDependencyInfo *info)
{
    (void)commands;
    (void)info;
}

// The control for every test that passes by drawing no message.
TEST(validation_notices_a_missing_barrier)
{
    test_logger log;
    drift_gpu *gpu = open_gpu(&log, false, NULL);
    assert_non_null(gpu);
    drift_vk *vk = gpu->device;
    vk->CmdPipelineBarrier2 = skip_barrier;
    drift_gpu_buffer_write(gpu, make_buffer(gpu, 4, NULL), 0, "four", 4);
    assert_contains(log.last, "WRITE_AFTER_WRITE");
    assert_int_equal(drift_gpu_get_stats(gpu).faults, log.count);
    drift_gpu_destroy(gpu);
}

static VKAPI_ATTR VkResult VKAPI_CALL lose_on_submit(VkQueue queue, uint32_t count,
                                                     const VkSubmitInfo2 *submits, VkFence fence)
{
    (void)queue;
    (void)count;
    (void)submits;
    (void)fence;
    return VK_ERROR_DEVICE_LOST;
}

TEST(a_lost_device_is_reported_and_calls_turn_harmless)
{
    test_logger log;
    drift_gpu *gpu = open_gpu(&log, false, NULL);
    assert_non_null(gpu);
    const drift_gpu_buffer buffer = make_buffer(gpu, 4, NULL);
    ((drift_vk *)gpu->device)->QueueSubmit2 = lose_on_submit;
    drift_gpu_begin_frame(gpu);
    const drift_gpu_readback readback = drift_gpu_read_buffer(gpu, buffer, NULL);
    drift_gpu_end_frame(gpu);
    drift_error error = {0};
    assert_int_equal(drift_gpu_poll(gpu, &error), DRIFT_GPU_FAILED);
    assert_int_equal(error.code, DRIFT_ERROR_DEVICE);
    assert_contains(error.message, "the GPU was lost");

    char bytes[4] = {0};
    drift_gpu_begin_frame(gpu);
    drift_gpu_buffer_write(gpu, buffer, 0, bytes, sizeof(bytes));
    drift_gpu_begin_compute_pass(gpu, "late");
    drift_gpu_dispatch(gpu, 1, 1, 1);
    drift_gpu_end_pass(gpu);
    drift_gpu_end_frame(gpu);
    drift_gpu_wait(gpu);
    assert_int_equal(drift_gpu_readback_poll(gpu, readback, bytes, sizeof(bytes)),
                     DRIFT_GPU_FAILED);
    assert_int_equal(make_buffer(gpu, 4, &error).generation, 0);
    assert_contains(error.message, "buffer \"mesh\": the GPU was lost");
    drift_gpu_destroy(gpu);
    assert_int_equal(log.count, 0);
}

static VKAPI_ATTR VkResult VKAPI_CALL refuse_memory(VkDevice device,
                                                    const VkMemoryAllocateInfo *info,
                                                    const VkAllocationCallbacks *callbacks,
                                                    VkDeviceMemory *memory)
{
    (void)device;
    (void)info;
    (void)callbacks;
    (void)memory;
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

TEST(small_buffers_share_memory_and_running_out_is_a_refusal)
{
    test_logger log;
    drift_gpu *gpu = open_gpu(&log, false, NULL);
    assert_non_null(gpu);
    make_buffer(gpu, 1000, NULL);
    ((drift_vk *)gpu->device)->AllocateMemory = refuse_memory;
    drift_error error = {0};
    assert_int_equal(make_buffer(gpu, 100 << 20, &error).generation, 0);
    assert_int_equal(error.code, DRIFT_ERROR_LIMIT);
    assert_contains(error.message, "out of memory");
    for (uint32_t i = 0; i < 200; i++) {
        assert_int_not_equal(make_buffer(gpu, 1000 + i, NULL).generation, 0);
    }
    drift_gpu_wait(gpu);
    assert_int_equal(drift_gpu_poll(gpu, NULL), DRIFT_GPU_READY);
    drift_gpu_destroy(gpu);
    assert_int_equal(log.count, 0);
}

static size_t staging_size(const drift_vk *vk)
{
    const drift_vk_host_buffer *lists[] = {vk->spare_host_buffers, vk->frames[0].staging,
                                           vk->frames[1].staging};
    size_t size = 0;
    for (uint32_t i = 0; i < DRIFT_COUNT(lists); i++) {
        for (const drift_vk_host_buffer *piece = lists[i]; piece; piece = piece->next) {
            size += piece->size;
        }
    }
    return size;
}

TEST(staging_for_a_large_load_is_bounded_and_given_back)
{
    test_logger log;
    drift_gpu *gpu = open_gpu(&log, false, NULL);
    assert_non_null(gpu);
    const size_t size = 10 << 20;
    const drift_gpu_buffer buffer = make_buffer(gpu, size, NULL);
    void *data = drift_allocate(NULL, size, 1);
    for (uint32_t i = 0; i < 30; i++) {
        drift_gpu_buffer_write(gpu, buffer, 0, data, size);
    }
    assert_in_range(staging_size(gpu->device), size, 64 << 20);
    for (uint32_t frame = 0; frame < 300; frame++) {
        drift_gpu_begin_frame(gpu);
        drift_gpu_buffer_write(gpu, buffer, 0, data, 4);
        drift_gpu_end_frame(gpu);
    }
    assert_in_range(staging_size(gpu->device), 1, DRIFT_VK_FRAMES * DRIFT_VK_STAGING_SIZE);
    drift_free(NULL, data);
    drift_gpu_destroy(gpu);
    assert_int_equal(log.count, 0);
}

// Opens and closes a device, and says whether the driver was given the file.
static bool cache_is_used(test_path *path)
{
    test_logger log;
    drift_gpu *gpu = open_gpu(&log, true, NULL);
    assert_non_null(gpu);
    const drift_vk *vk = gpu->device;
    const bool used = vk->cache_hash != 0;
    snprintf(path->text, sizeof(path->text), "%s", vk->cache_path);
    drift_gpu_destroy(gpu);
    assert_int_equal(log.count, 0);
    return used;
}

TEST(the_pipeline_cache_is_kept_and_a_damaged_one_is_replaced)
{
    const test_path folder = test_scratch_path("cache");
    setenv("XDG_CACHE_HOME", folder.text, 1);
    test_path path;
    assert_false(cache_is_used(&path));
    assert_contains(path.text, "/cache/drift/");
    assert_true(cache_is_used(&path));

    drift_arena arena = {0};
    drift_bytes file;
    assert_true(drift_file_read(&arena, path.text, &file, NULL));
    ((uint8_t *)file.data)[file.size - 1] ^= 1;
    const size_t sizes[] = {file.size, file.size - 1, 3};
    for (uint32_t i = 0; i < DRIFT_COUNT(sizes); i++) {
        assert_true(drift_file_write(path.text, file.data, sizes[i], NULL));
        assert_false(cache_is_used(&path));
    }
    assert_true(cache_is_used(&path));
    drift_arena_release(&arena);

    setenv("XDG_CACHE_HOME", test_scratch_file("not a folder", "").text, 1);
    assert_false(cache_is_used(&path));
}

TEST(scrgb_is_chosen_only_where_it_is_asked_for_and_offered)
{
    static const VkSurfaceFormatKHR offered[] = {
        {VK_FORMAT_R16G16B16A16_SFLOAT, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR},
        {VK_FORMAT_R16G16B16A16_SFLOAT, VK_COLOR_SPACE_BT709_LINEAR_EXT},
        {VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_COLOR_SPACE_HDR10_ST2084_EXT},
        {VK_FORMAT_B8G8R8A8_UNORM, VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT},
        {VK_FORMAT_B8G8R8A8_SRGB, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR},
        {VK_FORMAT_R8G8B8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR},
        {VK_FORMAT_R16G16B16A16_SFLOAT, VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT},
        {VK_FORMAT_B8G8R8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR},
    };
    static const struct {
        uint32_t first, count;
        bool high_range;
        const VkSurfaceFormatKHR *chosen;
        drift_gpu_format format;
        drift_display_range range;
    } cases[] = {
        {0, 8, true, &offered[6], DRIFT_FORMAT_RGBA16F, DRIFT_DISPLAY_LINEAR},
        {0, 8, false, &offered[5], DRIFT_FORMAT_RGBA8, DRIFT_DISPLAY_STANDARD},
        {6, 2, false, &offered[7], DRIFT_FORMAT_BGRA8, DRIFT_DISPLAY_STANDARD},
        {0, 6, true, &offered[5], DRIFT_FORMAT_RGBA8, DRIFT_DISPLAY_STANDARD},
        {0, 5, true, NULL, DRIFT_FORMAT_NONE, DRIFT_DISPLAY_STANDARD},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); i++) {
        drift_gpu_info info = {0};
        assert_ptr_equal(drift_vk_choose_format(offered + cases[i].first, cases[i].count,
                                                cases[i].high_range, &info),
                         cases[i].chosen);
        assert_int_equal(info.window_format, cases[i].format);
        assert_int_equal(info.range, cases[i].range);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_missing_is_named_with_its_remedy),
        cmocka_unit_test(validation_notices_a_missing_barrier),
        cmocka_unit_test(a_lost_device_is_reported_and_calls_turn_harmless),
        cmocka_unit_test(small_buffers_share_memory_and_running_out_is_a_refusal),
        cmocka_unit_test(staging_for_a_large_load_is_bounded_and_given_back),
        cmocka_unit_test(the_pipeline_cache_is_kept_and_a_damaged_one_is_replaced),
        cmocka_unit_test(scrgb_is_chosen_only_where_it_is_asked_for_and_offered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Timestamps, in pairs: the first spans the frame with its uploads, and the rest a pass each.
#include "device/gpu/vulkan/context.h"

enum {
    PAIRS_A_POOL = 64,
    FRAME_PAIR = 0,
    TIMESTAMP_BITS = 64,
};

static const double nanoseconds_a_millisecond = 1e6;

static VkResult add_pool(drift_vk *vk, drift_vk_frame *frame)
{
    const VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = 2 * PAIRS_A_POOL,
    };
    VkQueryPool pool = VK_NULL_HANDLE;
    const VkResult result = vk->CreateQueryPool(vk->device, &info, NULL, &pool);
    if (result == VK_SUCCESS) {
        DRIFT_ARRAY_PUSH(vk->allocator, &frame->query_pools, pool);
        const uint32_t pair_count = frame->query_pools.count * PAIRS_A_POOL;
        DRIFT_ARRAY_RESERVE(vk->allocator, &frame->pass_labels, pair_count);
        DRIFT_ARRAY_RESERVE(vk->allocator, &vk->timings, pair_count);
    }
    return result;
}

bool drift_vk_open_timing(drift_vk *vk, drift_error *error)
{
    bool opened = true;
    for (uint32_t i = 0; opened && vk->timestamp_bits && i < DRIFT_VK_FRAMES; i++) {
        opened = drift_vk_check(vk, add_pool(vk, &vk->frames[i]), "prepare timestamps", error);
    }
    return opened;
}

void drift_vk_close_timing(drift_vk *vk)
{
    for (uint32_t i = 0; i < DRIFT_VK_FRAMES; i++) {
        drift_vk_frame *frame = &vk->frames[i];
        for (uint32_t pool = 0; pool < frame->query_pools.count; pool++) {
            vk->DestroyQueryPool(vk->device, frame->query_pools.items[pool], NULL);
        }
        DRIFT_ARRAY_FREE(vk->allocator, &frame->query_pools);
        DRIFT_ARRAY_FREE(vk->allocator, &frame->pass_labels);
    }
    DRIFT_ARRAY_FREE(vk->allocator, &vk->timings);
}

static void stamp(drift_vk *vk, VkCommandBuffer commands, uint32_t pair, bool end)
{
    VkQueryPool pool = drift_vk_this_frame(vk)->query_pools.items[pair / PAIRS_A_POOL];
    const uint32_t first = pair % PAIRS_A_POOL * 2;
    if (!end) {
        vk->CmdResetQueryPool(commands, pool, first, 2);
    }
    vk->CmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, pool, first + end);
}

void drift_vk_time_frame_start(drift_vk *vk)
{
    if (vk->timestamp_bits) {
        stamp(vk, drift_vk_this_frame(vk)->uploads, FRAME_PAIR, false);
    }
}

void drift_vk_time_frame_end(drift_vk *vk)
{
    if (vk->timestamp_bits) {
        stamp(vk, vk->commands, FRAME_PAIR, true);
    }
}

void drift_vk_time_pass_start(drift_vk *vk, const char *label)
{
    drift_vk_frame *frame = drift_vk_this_frame(vk);
    const uint32_t pair = frame->pass_labels.count + 1;
    vk->pass_timed = vk->timestamp_bits && (pair < frame->query_pools.count * PAIRS_A_POOL ||
                                            add_pool(vk, frame) == VK_SUCCESS);
    if (vk->pass_timed) {
        DRIFT_ARRAY_PUSH(vk->allocator, &frame->pass_labels, label);
        stamp(vk, vk->commands, pair, false);
    }
}

void drift_vk_time_pass_end(drift_vk *vk)
{
    if (vk->pass_timed) {
        stamp(vk, vk->commands, drift_vk_this_frame(vk)->pass_labels.count, true);
    }
}

static double read_milliseconds(const drift_vk *vk, const drift_vk_frame *frame, uint32_t pair)
{
    uint64_t ticks[2];
    if (vk->GetQueryPoolResults(vk->device, frame->query_pools.items[pair / PAIRS_A_POOL],
                                pair % PAIRS_A_POOL * 2, 2, sizeof(ticks), ticks, sizeof(ticks[0]),
                                VK_QUERY_RESULT_64_BIT) != VK_SUCCESS) {
        return 0;
    }
    const uint64_t elapsed =
        (ticks[1] - ticks[0]) & UINT64_MAX >> (TIMESTAMP_BITS - vk->timestamp_bits);
    return (double)elapsed * vk->properties.limits.timestampPeriod / nanoseconds_a_millisecond;
}

void drift_vk_collect_timings(drift_vk *vk, drift_vk_frame *frame)
{
    if (!vk->timestamp_bits) {
        return;
    }
    vk->frame_milliseconds = read_milliseconds(vk, frame, FRAME_PAIR);
    vk->timings.count = 0;
    for (uint32_t i = 0; i < frame->pass_labels.count; i++) {
        const drift_gpu_timing timing = {frame->pass_labels.items[i],
                                         read_milliseconds(vk, frame, i + 1)};
        DRIFT_ARRAY_PUSH(vk->allocator, &vk->timings, timing);
    }
    frame->pass_labels.count = 0;
}

void drift_vk_get_timings(void *device, drift_gpu_stats *stats)
{
    const drift_vk *vk = device;
    stats->milliseconds = vk->frame_milliseconds;
    stats->timings = vk->timings.items;
    stats->timing_count = vk->timings.count;
}

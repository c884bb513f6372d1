#include "tools/bake/textures/astc.h"

// Without this, its header declares names that the shared library does not have.
#define ASTCENC_DYNAMIC_LIBRARY
#include <astcenc.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>

namespace
{

struct compression {
    astcenc_context *context;
    drift_image part, blocks;
    std::array<astcenc_error, DRIFT_MAX_THREADS> results;
};

// The library shares out the blocks among those who call, and any one of them may do them all.
void join_in(void *user, uint32_t begin, uint32_t, uint32_t)
{
    auto *work = static_cast<compression *>(user);
    astcenc_image image = {work->part.width, work->part.height, 1, ASTCENC_TYPE_U8,
                           &work->part.pixels};
    const astcenc_swizzle swizzle = {ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};
    work->results[begin] = astcenc_compress_image(
        work->context, &image, &swizzle, static_cast<uint8_t *>(work->blocks.pixels),
        static_cast<size_t>(drift_image_size(&work->blocks)), begin);
}

astcenc_error encode_part(compression work, drift_jobs *jobs)
{
    drift_jobs_for(jobs, drift_jobs_threads(jobs), 1, join_in, &work);
    astcenc_compress_reset(work.context);
    return *std::max_element(work.results.begin(), work.results.end());
}

astcenc_error encode(const drift_image *blocks, const drift_image *image, drift_jobs *jobs)
{
    const drift_block_shape shape = drift_image_block(blocks->format);
    astcenc_config config{};
    astcenc_context *context = nullptr;
    astcenc_error result = astcenc_config_init(
        blocks->srgb ? ASTCENC_PRF_LDR_SRGB : ASTCENC_PRF_LDR, shape.width, shape.height, 1,
        ASTCENC_PRE_FAST, ASTCENC_FLG_SELF_DECOMPRESS_ONLY, &config);
    if (result == ASTCENC_SUCCESS) {
        result = astcenc_context_alloc(&config, drift_jobs_threads(jobs), &context);
    }
    const std::unique_ptr<astcenc_context, decltype(&astcenc_context_free)> owner(
        context, astcenc_context_free);
    const uint32_t layers = std::max(image->layers, 1u);
    for (uint32_t i = 0; i < std::max(image->levels, 1u) * layers && result == ASTCENC_SUCCESS;
         ++i) {
        result = encode_part({context,
                              drift_image_part(image, i / layers, i % layers),
                              drift_image_part(blocks, i / layers, i % layers),
                              {}},
                             jobs);
    }
    return result;
}

} // namespace

bool drift_encode_astc(const drift_image *blocks, const drift_image *image, drift_jobs *jobs,
                       drift_error *error)
{
    astcenc_error result = ASTCENC_SUCCESS;
    try {
        result = encode(blocks, image, jobs);
    } catch (const std::bad_alloc &) {
        result = ASTCENC_ERR_OUT_OF_MEM;
    }
    return result == ASTCENC_SUCCESS ||
           drift_fail(error,
                      result == ASTCENC_ERR_OUT_OF_MEM ? DRIFT_ERROR_LIMIT
                                                       : DRIFT_ERROR_UNSUPPORTED,
                      "the ASTC encoder failed (%s)", astcenc_get_error_string(result));
}

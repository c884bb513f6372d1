// The front of the gpu layer: the handles, checks, state filtering and counts that all back ends
// share.
#ifndef DRIFT_DEVICE_GPU_FRONT_H
#define DRIFT_DEVICE_GPU_FRONT_H

#include "base/hash.h"
#include "base/pool.h"
#include "device/gpu/backend.h"

enum {
    DRIFT_GPU_STREAM_ALIGNMENT = 4 // of strides and offsets in vertex data
};

// The start of every record below.
typedef struct drift_gpu_object {
    void *native;
    char *label; // NULL if it has none
} drift_gpu_object;

typedef struct drift_buffer_record {
    drift_gpu_object object;
    size_t size;
    uint32_t usage;
} drift_buffer_record;

typedef struct drift_texture_record {
    drift_gpu_object object;
    drift_gpu_texture_desc desc; // with at least one level and one sample
    uint64_t last_pass;          // the last that drew to it
    bool is_window;
} drift_texture_record;

typedef struct drift_sampler_record {
    drift_gpu_object object;
    bool compares;
} drift_sampler_record;

typedef struct drift_layout_record {
    drift_gpu_object object;
    uint64_t signature; // equal for layouts with equal bindings, which are interchangeable
    uint32_t count;
    drift_gpu_binding bindings[DRIFT_GPU_MAX_BINDINGS];
} drift_layout_record;

typedef struct drift_group_member {
    drift_gpu_kind kind;
    uint32_t slot, generation;
} drift_group_member;

typedef struct drift_group_record {
    drift_gpu_object object;
    uint64_t signature;
    uint64_t checked_epoch; // when its members were last found usable
    size_t max_dynamic_offset;
    bool dynamic;
    uint32_t count;
    drift_group_member members[DRIFT_GPU_MAX_BINDINGS];
} drift_group_record;

// What a pipeline and a pass must agree on.
typedef struct drift_gpu_targets {
    drift_gpu_format colors[DRIFT_GPU_MAX_COLORS], depth;
    uint32_t samples; // 0 for compute
} drift_gpu_targets;

// What a draw needs to know of a pipeline.
typedef struct drift_pipeline_shape {
    uint64_t signatures[DRIFT_GPU_MAX_GROUPS];
    uint32_t group_count;
    uint32_t stream_mask; // those that an attribute reads
    drift_gpu_stream streams[DRIFT_GPU_MAX_STREAMS];
    uint32_t extents[DRIFT_GPU_MAX_STREAMS]; // bytes read of each element
    bool triangles;
} drift_pipeline_shape;

typedef struct drift_pipeline_record {
    drift_gpu_object object;
    drift_gpu_targets targets;
    drift_pipeline_shape shape;
} drift_pipeline_record;

typedef struct drift_readback_record {
    drift_gpu_object object;
    size_t size;
} drift_readback_record;

typedef enum drift_pass_state {
    DRIFT_PASS_CLOSED,
    DRIFT_PASS_RENDER,
    DRIFT_PASS_COMPUTE,
    DRIFT_PASS_SKIPPED, // begun, but refused; what it holds is dropped with no further report
} drift_pass_state;

typedef struct drift_gpu_pass {
    drift_pass_state state;
    const char *label;
    drift_gpu_targets targets;
    uint32_t width, height;
    drift_gpu_rectangle viewport;

    // As the caller set them. The next draw that needs one checks it and hands it on.
    drift_gpu_pipeline pipeline;
    drift_gpu_group groups[DRIFT_GPU_MAX_GROUPS];
    uint32_t dynamic_offsets[DRIFT_GPU_MAX_GROUPS];
    drift_gpu_buffer streams[DRIFT_GPU_MAX_STREAMS], indices;
    size_t stream_offsets[DRIFT_GPU_MAX_STREAMS];
    uint32_t index_size;

    // Which of those the back end has; zeroed to make the next draw check them all again.
    struct {
        bool pipeline, indices;
        uint32_t groups, streams; // a bit each
    } sent;
    drift_pipeline_shape shape;
    const char *pipeline_label;
    size_t stream_sizes[DRIFT_GPU_MAX_STREAMS]; // from the offset on
    size_t index_count;
} drift_gpu_pass;

typedef struct drift_gpu_counts {
    uint32_t passes, draws;
    uint64_t triangles;
} drift_gpu_counts;

struct drift_gpu {
    drift_gpu_common common;
    const drift_gpu_table *table;
    void *device;
    drift_error passed_over; // why the back end that was tried first is not in use
    drift_window *window;    // NULL unless it is a real one
    drift_pool pools[DRIFT_KIND_COUNT];
    drift_map reported;
    uint32_t hidden_blocks;
    drift_gpu_format block_formats[DRIFT_FORMAT_COUNT];

    bool in_frame, window_sought;
    drift_gpu_texture window_texture;
    drift_gpu_pass pass;
    uint64_t pass_number;
    uint64_t epoch; // moves on whenever a group might have become unusable

    drift_gpu_counts counts, last_counts;
    uint64_t pipelines_created, resources_created;
};

// The record behind a handle, or NULL.
#define DRIFT_GPU_FIND(gpu, kind, handle)                                                          \
    drift_pool_find(&(gpu)->pools[kind], (handle).slot, (handle).generation)
#define DRIFT_GPU_SAME(a, b) ((a).slot == (b).slot && (a).generation == (b).generation)

// Files what the back end has just made, and returns its record. Given NULL, returns NULL.
void *drift_gpu_add(drift_gpu *gpu, drift_gpu_kind kind, void *native, const char *label,
                    uint32_t *slot, uint32_t *generation);
// A stale handle is ignored.
void drift_gpu_remove(drift_gpu *gpu, drift_gpu_kind kind, uint32_t slot, uint32_t generation);

// Counts a misuse, and logs it unless the same was said of `label` before. Returns false.
bool drift_gpu_fault(drift_gpu *gpu, const char *label, const char *format, ...) DRIFT_PRINTF(3, 4);
// False, saying why, once the device is lost.
bool drift_gpu_usable(const drift_gpu *gpu, drift_error *error);
// Puts `what` and its label before the message in `cause`, and passes it on.
void drift_gpu_refuse(drift_error *error, const drift_error *cause, const char *what,
                      const char *label);

// Lists the block formats anew, without those families. Textures that exist are kept.
void drift_gpu_hide_blocks(drift_gpu *gpu, uint32_t families);
bool drift_gpu_check_samples(const drift_gpu *gpu, uint32_t samples, drift_error *error);
// Clears the window's picture if no pass has drawn to it, since it starts as anything.
void drift_gpu_settle_window(drift_gpu *gpu);

#endif

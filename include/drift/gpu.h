// drift/gpu.h: a thin layer over the graphics device, shaped like WebGPU.
//
// On every back end clip space has +Y up and depth from 0 to 1, pixel and texel (0, 0) is the top
// left, and front faces wind counter-clockwise. A zeroed handle is null. Creation refuses by name;
// recording never fails, and a draw that lacks a live resource is skipped and reported once.
// Destroying is safe at any time, even while the GPU still uses the thing. One thread at a time.
#ifndef DRIFT_GPU_H
#define DRIFT_GPU_H

#include "drift/window.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_gpu drift_gpu;

DRIFT_HANDLE(drift_gpu_buffer);
DRIFT_HANDLE(drift_gpu_texture);
DRIFT_HANDLE(drift_gpu_sampler);
DRIFT_HANDLE(drift_gpu_layout);
DRIFT_HANDLE(drift_gpu_group);
DRIFT_HANDLE(drift_gpu_pipeline);
DRIFT_HANDLE(drift_gpu_readback);

enum {
    DRIFT_GPU_MAX_GROUPS = 4,
    DRIFT_GPU_MAX_BINDINGS = 32, // in a group
    DRIFT_GPU_MAX_COLORS = 4,
    DRIFT_GPU_MAX_STREAMS = 4,
    DRIFT_GPU_MAX_ATTRIBUTES = 16,
    DRIFT_GPU_MAX_CONSTANTS = 8,
    DRIFT_GPU_UNIFORM_ALIGNMENT = 256,  // of an offset into a uniform buffer
    DRIFT_GPU_MAX_UNIFORM_SIZE = 16384, // of one uniform binding
};

// ---- The device

typedef enum drift_gpu_backend {
    DRIFT_GPU_BEST, // the best that works; never the null one
    DRIFT_GPU_VULKAN,
    DRIFT_GPU_GLES, // WebGL2 in a browser; only the thread that creates it may use it
    DRIFT_GPU_WEBGPU,
    DRIFT_GPU_NULL, // checks and counts every call, draws nothing, and reads back zeros
} drift_gpu_backend;

// When a finished frame reaches the screen. A browser has only the first.
typedef enum drift_gpu_present {
    DRIFT_PRESENT_VSYNC,     // at the next refresh, which paces the program
    DRIFT_PRESENT_RELAXED,   // the same, but a late frame shows at once, and may tear
    DRIFT_PRESENT_MAILBOX,   // the newest at each refresh: no waiting and no tearing; not on GLES
    DRIFT_PRESENT_IMMEDIATE, // at once, and may tear
} drift_gpu_present;

// The families of block formats.
enum {
    DRIFT_BLOCKS_S3TC = 1, // BC1 to BC3
    DRIFT_BLOCKS_RGTC = 2, // BC4 and BC5
    DRIFT_BLOCKS_BPTC = 4, // BC6H and BC7
    DRIFT_BLOCKS_BC = DRIFT_BLOCKS_S3TC | DRIFT_BLOCKS_RGTC | DRIFT_BLOCKS_BPTC,
    DRIFT_BLOCKS_ETC2 = 8, // and EAC
    DRIFT_BLOCKS_ASTC = 16,
};

typedef struct drift_gpu_desc {
    const drift_allocator *allocator;
    const drift_logger *logger;
    drift_gpu_backend backend; // best
    drift_window *window;      // none; NULL or a headless one draws off screen only
    drift_gpu_present present; // vsync; drift_gpu_info says what the window could give
    bool validate;             // false; true logs and counts the driver's validation messages
    bool cache_pipelines;      // true: kept on disk between runs, in the user's cache folder
    bool high_range;           // false; true asks for a window that shows more than white
    uint32_t hidden_blocks;    // none; DRIFT_BLOCKS_ flags for formats that it pretends to lack
} drift_gpu_desc;
drift_gpu_desc drift_gpu_defaults(void);

// Loads the back end's library when it is first needed. Setting DRIFT_VALIDATE=1 in the
// environment turns `validate` on, and DRIFT_GPU=text picks the GPU whose name holds that text.
// DRIFT_HIDE_BLOCKS=bc,etc2,astc adds any of those to `hidden_blocks`.
drift_gpu *drift_gpu_create(const drift_gpu_desc *desc, drift_error *error);
// Frees whatever is left.
void drift_gpu_destroy(drift_gpu *gpu);

typedef enum drift_gpu_progress {
    DRIFT_GPU_PENDING,
    DRIFT_GPU_READY,
    DRIFT_GPU_FAILED,
} drift_gpu_progress;

// Whether the device can be used yet (natively it can at once), or has been lost, and then why.
drift_gpu_progress drift_gpu_poll(drift_gpu *gpu, drift_error *error);

typedef enum drift_gpu_format {
    DRIFT_FORMAT_NONE,
    DRIFT_FORMAT_R8,
    DRIFT_FORMAT_RGBA8,
    DRIFT_FORMAT_RGBA8_SRGB,
    DRIFT_FORMAT_BGRA8,
    DRIFT_FORMAT_RG16F,
    DRIFT_FORMAT_RGBA16F,
    DRIFT_FORMAT_RGBA32F,  // not filtered or blended
    DRIFT_FORMAT_RGBA32UI, // not filtered or blended
    DRIFT_FORMAT_DEPTH16,
    DRIFT_FORMAT_DEPTH32F,
    DRIFT_FORMAT_RGB9E5, // only written and sampled
    // Blocks are only written and sampled. They are listed in the engine's order of preference.
    DRIFT_FORMAT_BC7,
    DRIFT_FORMAT_BC7_SRGB,
    DRIFT_FORMAT_BC6H,
    DRIFT_FORMAT_BC5,
    DRIFT_FORMAT_BC4,
    DRIFT_FORMAT_BC3,
    DRIFT_FORMAT_BC3_SRGB,
    DRIFT_FORMAT_BC2,
    DRIFT_FORMAT_BC2_SRGB,
    DRIFT_FORMAT_BC1,
    DRIFT_FORMAT_BC1_SRGB,
    DRIFT_FORMAT_ASTC_4X4,
    DRIFT_FORMAT_ASTC_4X4_SRGB,
    DRIFT_FORMAT_ASTC_5X4,
    DRIFT_FORMAT_ASTC_5X4_SRGB,
    DRIFT_FORMAT_ASTC_5X5,
    DRIFT_FORMAT_ASTC_5X5_SRGB,
    DRIFT_FORMAT_ASTC_6X5,
    DRIFT_FORMAT_ASTC_6X5_SRGB,
    DRIFT_FORMAT_ASTC_6X6,
    DRIFT_FORMAT_ASTC_6X6_SRGB,
    DRIFT_FORMAT_ASTC_8X5,
    DRIFT_FORMAT_ASTC_8X5_SRGB,
    DRIFT_FORMAT_ASTC_8X6,
    DRIFT_FORMAT_ASTC_8X6_SRGB,
    DRIFT_FORMAT_ASTC_8X8,
    DRIFT_FORMAT_ASTC_8X8_SRGB,
    DRIFT_FORMAT_ASTC_10X5,
    DRIFT_FORMAT_ASTC_10X5_SRGB,
    DRIFT_FORMAT_ASTC_10X6,
    DRIFT_FORMAT_ASTC_10X6_SRGB,
    DRIFT_FORMAT_ASTC_10X8,
    DRIFT_FORMAT_ASTC_10X8_SRGB,
    DRIFT_FORMAT_ASTC_10X10,
    DRIFT_FORMAT_ASTC_10X10_SRGB,
    DRIFT_FORMAT_ASTC_12X10,
    DRIFT_FORMAT_ASTC_12X10_SRGB,
    DRIFT_FORMAT_ASTC_12X12,
    DRIFT_FORMAT_ASTC_12X12_SRGB,
    DRIFT_FORMAT_EAC_RG,
    DRIFT_FORMAT_EAC_R,
    DRIFT_FORMAT_ETC2_RGBA,
    DRIFT_FORMAT_ETC2_RGBA_SRGB,
    DRIFT_FORMAT_ETC2_RGB_A1,
    DRIFT_FORMAT_ETC2_RGB_A1_SRGB,
    DRIFT_FORMAT_ETC2_RGB,
    DRIFT_FORMAT_ETC2_RGB_SRGB,
    DRIFT_FORMAT_COUNT
} drift_gpu_format;

// Bytes a texel, or a block.
uint32_t drift_gpu_format_size(drift_gpu_format format);

// What a window's values mean.
typedef enum drift_display_range {
    DRIFT_DISPLAY_STANDARD, // sRGB's levels, from 0 to 1
    DRIFT_DISPLAY_EXTENDED, // the same curve, in RGBA16F, going on past the display's white at 1
    DRIFT_DISPLAY_LINEAR,   // scRGB: linear light in RGBA16F, where 1 is 80 nits
} drift_display_range;

typedef struct drift_gpu_info {
    const char *backend; // "vulkan", "gles", "webgl2", "webgpu" or "null"
    const char *device;
    const char *driver;
    bool software; // a processor is standing in for a GPU
    bool compute, timestamps;
    uint32_t max_texture_side, max_samples;
    uint32_t max_workgroup; // threads, in a row; 0 with no compute
    uint64_t max_buffer_size;
    drift_gpu_format window_format; // RGBA8 or BGRA8 in the standard range; NONE with no window
    bool coarse_depth;    // GLES without clip control: float depth is good to 24 bits, even near 0
    const char *fallback; // why Vulkan or WebGPU was passed over; NULL if it was not
    drift_gpu_present present;
    drift_display_range range;
    const char *range_reason;              // why a high range was asked for and not had; else NULL
    const drift_gpu_format *block_formats; // that it samples, the most preferred first
    uint32_t block_format_count;
} drift_gpu_info;
// The text lives as long as the device.
drift_gpu_info drift_gpu_get_info(const drift_gpu *gpu);
// Whether it has the format, and takes a texture of that size in it. A browser wants whole blocks.
bool drift_gpu_takes_format(const drift_gpu *gpu, drift_gpu_format format, uint32_t width,
                            uint32_t height);

// ---- Resources. Zero is the default of every field here; a label is for messages and is copied.

enum {
    DRIFT_BUFFER_VERTEX = 1,
    DRIFT_BUFFER_INDEX = 2, // never with vertex or uniform
    DRIFT_BUFFER_UNIFORM = 4,
    DRIFT_BUFFER_STORAGE = 8, // needs `compute`
};

typedef struct drift_gpu_buffer_desc {
    const char *label;
    size_t size;
    uint32_t usage;   // DRIFT_BUFFER_ flags
    const void *data; // `size` bytes, or NULL
} drift_gpu_buffer_desc;
drift_gpu_buffer drift_gpu_buffer_create(drift_gpu *gpu, const drift_gpu_buffer_desc *desc,
                                         drift_error *error);
void drift_gpu_buffer_destroy(drift_gpu *gpu, drift_gpu_buffer buffer);

// Writes may come at any time and copy their data at once. They land, in order, after the frames
// already ended and before every pass of the next to end, even passes already recorded.
void drift_gpu_buffer_write(drift_gpu *gpu, drift_gpu_buffer buffer, size_t offset,
                            const void *data, size_t size);

enum {
    DRIFT_TEXTURE_SAMPLED = 1,
    DRIFT_TEXTURE_TARGET = 2,
};

// Any texture of one sample and a colour format can be written and read back. One of blocks
// holds anything until it is written.
typedef struct drift_gpu_texture_desc {
    const char *label;
    drift_gpu_format format;
    uint32_t width, height;
    uint32_t layers;  // 0 is a texture2D to a shader, and any other count a texture2DArray
    uint32_t levels;  // of mips; 0 means 1
    uint32_t samples; // 0 means 1; with more it can only be a target
    uint32_t usage;   // DRIFT_TEXTURE_ flags
} drift_gpu_texture_desc;
drift_gpu_texture drift_gpu_texture_create(drift_gpu *gpu, const drift_gpu_texture_desc *desc,
                                           drift_error *error);
void drift_gpu_texture_destroy(drift_gpu *gpu, drift_gpu_texture texture);
// Zeroed for a null or stale handle.
drift_gpu_texture_desc drift_gpu_texture_describe(const drift_gpu *gpu, drift_gpu_texture texture);

typedef struct drift_gpu_rectangle {
    uint32_t x, y, width, height;
} drift_gpu_rectangle;

typedef struct drift_gpu_region {
    uint32_t level, layer;
    drift_gpu_rectangle rectangle; // no width means the whole level
} drift_gpu_region;
// `texels` are rows with no gaps. It lands as a buffer's write does. A rectangle of blocks starts
// on a block, and ends on one or at the level's edge.
void drift_gpu_texture_write(drift_gpu *gpu, drift_gpu_texture texture, drift_gpu_region region,
                             const void *texels);

typedef enum drift_gpu_address {
    DRIFT_ADDRESS_CLAMP,
    DRIFT_ADDRESS_REPEAT,
    DRIFT_ADDRESS_MIRROR,
} drift_gpu_address;

typedef enum drift_gpu_compare {
    DRIFT_COMPARE_NONE, // no comparison, or no depth test
    DRIFT_COMPARE_LESS,
    DRIFT_COMPARE_LESS_EQUAL,
    DRIFT_COMPARE_EQUAL,
    DRIFT_COMPARE_GREATER_EQUAL,
    DRIFT_COMPARE_GREATER,
    DRIFT_COMPARE_ALWAYS,
} drift_gpu_compare;

// A format that is not filtered is read, even by texelFetch, with all of the first three set.
typedef struct drift_gpu_sampler_desc {
    bool nearest_magnify, nearest_minify; // else linear, as mips always are
    bool top_level_only;
    drift_gpu_address address_u, address_v;
    uint32_t anisotropy;       // up to 16, cut to what the device has
    drift_gpu_compare compare; // passes when the reference stands so to the texel
} drift_gpu_sampler_desc;
drift_gpu_sampler drift_gpu_sampler_create(drift_gpu *gpu, const drift_gpu_sampler_desc *desc,
                                           drift_error *error);
void drift_gpu_sampler_destroy(drift_gpu *gpu, drift_gpu_sampler sampler);

// ---- Bind groups

typedef enum drift_gpu_binding_type {
    DRIFT_BINDING_UNIFORM,
    DRIFT_BINDING_UNIFORM_DYNAMIC, // takes a further offset when its group is set; one to a group
    DRIFT_BINDING_STORAGE,
    DRIFT_BINDING_TEXTURE,       // a colour format that is filtered
    DRIFT_BINDING_TEXTURE_ARRAY, // the same, and the only kind with layers
    DRIFT_BINDING_TEXTURE_FETCH, // read only by texelFetch: any format but an integer one
    DRIFT_BINDING_TEXTURE_UINT,  // read only by texelFetch
    DRIFT_BINDING_TEXTURE_DEPTH, // read only through a sampler that compares
    DRIFT_BINDING_SAMPLER,
    DRIFT_BINDING_SAMPLER_COMPARE,
} drift_gpu_binding_type;

enum {
    DRIFT_STAGE_VERTEX = 1,
    DRIFT_STAGE_FRAGMENT = 2,
    DRIFT_STAGE_COMPUTE = 4,
};

typedef struct drift_gpu_binding {
    drift_gpu_binding_type type;
    uint32_t stages; // DRIFT_STAGE_ flags
} drift_gpu_binding;

// A binding's number is its place in the list.
drift_gpu_layout drift_gpu_layout_create(drift_gpu *gpu, const drift_gpu_binding *bindings,
                                         uint32_t count, drift_error *error);
void drift_gpu_layout_destroy(drift_gpu *gpu, drift_gpu_layout layout);

// Fill the field that the binding's type calls for.
typedef struct drift_gpu_resource {
    drift_gpu_buffer buffer;
    size_t offset, size; // no size means the rest of the buffer
    drift_gpu_texture texture;
    drift_gpu_sampler sampler;
} drift_gpu_resource;

// One resource for each of the layout's bindings.
drift_gpu_group drift_gpu_group_create(drift_gpu *gpu, drift_gpu_layout layout,
                                       const drift_gpu_resource *resources, uint32_t count,
                                       drift_error *error);
void drift_gpu_group_destroy(drift_gpu *gpu, drift_gpu_group group);

// ---- Pipelines

// One stage, with `main` as its entry, in each back end's language, as drift_add_shaders() makes
// it. A language that the build has no back end for is NULL.
typedef struct drift_gpu_shader {
    const uint32_t *spirv;
    size_t spirv_size; // in bytes
    const char *glsl;  // for GLES; NULL if the stage needs `compute`
    const char *wgsl;  // for WebGPU
} drift_gpu_shader;

typedef enum drift_gpu_vertex_format {
    DRIFT_VERTEX_NONE,
    DRIFT_VERTEX_FLOAT,
    DRIFT_VERTEX_FLOAT2,
    DRIFT_VERTEX_FLOAT3,
    DRIFT_VERTEX_FLOAT4,
    DRIFT_VERTEX_UINT,
    DRIFT_VERTEX_UNORM8X4,
    DRIFT_VERTEX_UNORM16X4,
    DRIFT_VERTEX_SNORM16X4,
} drift_gpu_vertex_format;

typedef struct drift_gpu_attribute {
    drift_gpu_vertex_format format;
    uint32_t stream, offset;
} drift_gpu_attribute;

typedef struct drift_gpu_stream {
    uint32_t stride; // 0 if it is unused
    bool per_instance;
} drift_gpu_stream;

typedef enum drift_gpu_primitive {
    DRIFT_PRIMITIVE_TRIANGLES,
    DRIFT_PRIMITIVE_LINES,
    DRIFT_PRIMITIVE_POINTS,
} drift_gpu_primitive;

typedef enum drift_gpu_cull {
    DRIFT_CULL_NONE,
    DRIFT_CULL_BACK,
    DRIFT_CULL_FRONT,
} drift_gpu_cull;

typedef enum drift_gpu_blend {
    DRIFT_BLEND_NONE,
    DRIFT_BLEND_PREMULTIPLIED, // source + destination * (1 - source alpha)
    DRIFT_BLEND_MULTIPLY,      // source * destination
} drift_gpu_blend;

typedef struct drift_gpu_pipeline_desc {
    const char *label;
    const drift_gpu_shader *vertex;
    const drift_gpu_shader *fragment;               // NULL writes depth alone
    const drift_gpu_shader *compute;                // if given, only layouts and constants count
    uint32_t constants[DRIFT_GPU_MAX_CONSTANTS];    // specialisation constants, by id
    drift_gpu_layout layouts[DRIFT_GPU_MAX_GROUPS]; // up to the first null one
    drift_gpu_stream streams[DRIFT_GPU_MAX_STREAMS];
    drift_gpu_attribute attributes[DRIFT_GPU_MAX_ATTRIBUTES]; // by location; gaps are allowed
    drift_gpu_primitive primitive;
    drift_gpu_cull cull;
    drift_gpu_blend blend;
    drift_gpu_compare depth_compare;
    bool depth_write;
    drift_gpu_format colors[DRIFT_GPU_MAX_COLORS]; // up to the first NONE
    drift_gpu_format depth;
    uint32_t samples; // 0 means 1
    bool
        alpha_to_coverage; // the first colour's alpha is the share of several samples that is drawn
} drift_gpu_pipeline_desc;
drift_gpu_pipeline drift_gpu_pipeline_create(drift_gpu *gpu, const drift_gpu_pipeline_desc *desc,
                                             drift_error *error);
void drift_gpu_pipeline_destroy(drift_gpu *gpu, drift_gpu_pipeline pipeline);
// Whether every pipeline created so far has compiled, or why one could not. Only WebGPU compiles
// after creation has returned, and there a frame that uses such a pipeline is shown late.
drift_gpu_progress drift_gpu_poll_pipelines(drift_gpu *gpu, drift_error *error);

// ---- Frames. Passes run in the order recorded, and each sees what those before it wrote.

// May wait, so that no more than two frames are in flight.
void drift_gpu_begin_frame(drift_gpu *gpu);
// The window's picture for this frame, as a target, at the window's present size. Null while it
// is minimised, and with no window. Ending the frame shows it.
drift_gpu_texture drift_gpu_window_texture(drift_gpu *gpu);
void drift_gpu_end_frame(drift_gpu *gpu);
// Blocks until every ended frame is done. For tools and tests: a browser cannot.
void drift_gpu_wait(drift_gpu *gpu);

typedef enum drift_gpu_load {
    DRIFT_LOAD_CLEAR,
    DRIFT_LOAD_KEEP,
    DRIFT_LOAD_ANY, // the pass covers every pixel
} drift_gpu_load;

typedef struct drift_gpu_attachment {
    drift_gpu_texture texture;
    uint32_t level, layer;
    drift_gpu_load load;
    bool discard;              // nothing reads it after the pass
    drift_vec4 clear;          // depth takes x
    drift_gpu_texture resolve; // receives the mean of a colour's samples, at `level` and `layer`
} drift_gpu_attachment;

typedef struct drift_gpu_pass_desc {
    const char *label; // names its timing; must outlive the device, as a literal does
    drift_gpu_attachment colors[DRIFT_GPU_MAX_COLORS]; // up to the first null texture
    drift_gpu_attachment depth;
} drift_gpu_pass_desc;

// A pass starts with nothing set, and with the whole target as its viewport. It cannot sample any
// level or layer of a texture that it draws to.
void drift_gpu_begin_pass(drift_gpu *gpu, const drift_gpu_pass_desc *desc);
void drift_gpu_begin_compute_pass(drift_gpu *gpu, const char *label);
void drift_gpu_end_pass(drift_gpu *gpu);

// These may come in any order before a draw, and setting what is already set costs nothing.
void drift_gpu_set_pipeline(drift_gpu *gpu, drift_gpu_pipeline pipeline);
void drift_gpu_set_group(drift_gpu *gpu, uint32_t index, drift_gpu_group group,
                         uint32_t dynamic_offset);
void drift_gpu_set_stream(drift_gpu *gpu, uint32_t stream, drift_gpu_buffer buffer, size_t offset);
// `index_size` is 2 or 4. An index must not be the largest of its size, which GLES takes for a gap.
void drift_gpu_set_indices(drift_gpu *gpu, drift_gpu_buffer buffer, uint32_t index_size);
// Also clips to it.
void drift_gpu_set_viewport(drift_gpu *gpu, drift_gpu_rectangle rectangle);

// There is no first instance or base vertex, since WebGL2 has none: offset the stream.
void drift_gpu_draw(drift_gpu *gpu, uint32_t first_vertex, uint32_t vertex_count,
                    uint32_t instance_count);
void drift_gpu_draw_indexed(drift_gpu *gpu, uint32_t first_index, uint32_t index_count,
                            uint32_t instance_count);
void drift_gpu_dispatch(drift_gpu *gpu, uint32_t x, uint32_t y, uint32_t z);

// Within a frame and between passes: asks for a copy of the top level, or of the whole buffer.
drift_gpu_readback drift_gpu_read_texture(drift_gpu *gpu, drift_gpu_texture texture,
                                          drift_error *error);
drift_gpu_readback drift_gpu_read_buffer(drift_gpu *gpu, drift_gpu_buffer buffer,
                                         drift_error *error);
// Once ready, fills `bytes` (rows from the top, with no gaps) and spends the handle. Fails for a
// stale handle, or if `size` is not the size of what was read.
drift_gpu_progress drift_gpu_readback_poll(drift_gpu *gpu, drift_gpu_readback readback, void *bytes,
                                           size_t size);
// For one that is no longer wanted.
void drift_gpu_readback_cancel(drift_gpu *gpu, drift_gpu_readback readback);

// ---- Measurement

typedef struct drift_gpu_timing {
    const char *label;
    double milliseconds;
} drift_gpu_timing;

typedef struct drift_gpu_stats {
    // Of the last frame ended:
    uint32_t passes, draws;
    uint64_t triangles;
    // Of the last frame that the GPU has finished; zero without timestamps:
    double milliseconds;
    const drift_gpu_timing *timings; // each pass's, good until the next call on the device
    uint32_t timing_count;
    // Since the device was created:
    uint64_t pipelines_created, resources_created;
    uint64_t faults; // misuses that were skipped, and validation messages
} drift_gpu_stats;
drift_gpu_stats drift_gpu_get_stats(drift_gpu *gpu);

DRIFT_END_DECLARATIONS
#endif

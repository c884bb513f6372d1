#include "rig.h"

const drift_vec3 upper_left[3] = {{-1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};

test_rig *rig_open(drift_gpu_backend backend)
{
    test_rig *rig = drift_allocate(NULL, 1, sizeof(*rig));
    test_allocator_start(&rig->memory);
    test_logger_start(&rig->log);
    drift_gpu_desc desc = drift_gpu_defaults();
    desc.allocator = &rig->memory.allocator;
    desc.logger = &rig->log.logger;
    desc.backend = backend;
    desc.validate = true;
    desc.cache_pipelines = false;
    rig->gpu = drift_gpu_create(&desc, NULL);
    assert_non_null(rig->gpu);
    rig->draws = backend != DRIFT_GPU_NULL;
    rig->target = rig_texture(rig, (drift_gpu_texture_desc){.label = "target"});
    return rig;
}

int rig_check_faults(void **state)
{
    test_rig *rig = *state;
    drift_gpu_wait(rig->gpu);
    const uint64_t expected = rig->faults;
    rig->faults = drift_gpu_get_stats(rig->gpu).faults;
    if (rig->faults != expected) {
        print_error("unexpected: %s\n", rig->log.last);
    }
    return rig->faults != expected;
}

void rig_expect_fault(test_rig *rig, const char *part)
{
    assert_contains(rig->log.last, part);
    assert_int_equal(drift_gpu_get_stats(rig->gpu).faults, ++rig->faults);
}

static uint8_t channel(uint32_t color, uint32_t index)
{
    return (uint8_t)(color >> (24 - 8 * index));
}

drift_vec4 rig_color(uint32_t color)
{
    return (drift_vec4){channel(color, 0) / 255.0f, channel(color, 1) / 255.0f,
                        channel(color, 2) / 255.0f, channel(color, 3) / 255.0f};
}

drift_gpu_buffer rig_buffer(test_rig *rig, uint32_t usage, const void *data, size_t size)
{
    const drift_gpu_buffer_desc desc = {.size = size, .usage = usage, .data = data};
    const drift_gpu_buffer buffer = drift_gpu_buffer_create(rig->gpu, &desc, NULL);
    assert_int_not_equal(buffer.generation, 0);
    return buffer;
}

drift_gpu_texture rig_texture(test_rig *rig, drift_gpu_texture_desc desc)
{
    desc.width = desc.width ? desc.width : SIDE;
    desc.height = desc.height ? desc.height : SIDE;
    desc.format = desc.format ? desc.format : DRIFT_FORMAT_RGBA8;
    desc.usage = desc.usage ? desc.usage : DRIFT_TEXTURE_SAMPLED | DRIFT_TEXTURE_TARGET;
    const drift_gpu_texture texture = drift_gpu_texture_create(rig->gpu, &desc, NULL);
    assert_int_not_equal(texture.generation, 0);
    return texture;
}

void rig_fill(test_rig *rig, drift_gpu_texture texture, drift_gpu_region region, uint32_t color)
{
    uint8_t texels[SIDE * SIDE * 4];
    for (uint32_t i = 0; i < sizeof(texels); i++) {
        texels[i] = channel(color, i % 4);
    }
    drift_gpu_texture_write(rig->gpu, texture, region, texels);
}

static test_binding bind(test_rig *rig, const drift_gpu_binding *bindings,
                         const drift_gpu_resource *resources, uint32_t count)
{
    test_binding made = {.layout = drift_gpu_layout_create(rig->gpu, bindings, count, NULL)};
    made.group = drift_gpu_group_create(rig->gpu, made.layout, resources, count, NULL);
    assert_int_not_equal(made.group.generation, 0);
    return made;
}

test_binding rig_bind_buffer(test_rig *rig, drift_gpu_binding_type type, drift_gpu_buffer buffer,
                             size_t size)
{
    const drift_gpu_binding binding = {type, DRIFT_STAGE_FRAGMENT | DRIFT_STAGE_COMPUTE};
    const drift_gpu_resource resource = {.buffer = buffer, .size = size};
    return bind(rig, &binding, &resource, 1);
}

test_binding rig_bind_texture(test_rig *rig, drift_gpu_binding_type type, drift_gpu_texture texture,
                              drift_gpu_sampler_desc sampler)
{
    const uint32_t stages = DRIFT_STAGE_VERTEX | DRIFT_STAGE_FRAGMENT;
    const drift_gpu_binding bindings[] = {
        {type, stages},
        {sampler.compare ? DRIFT_BINDING_SAMPLER_COMPARE : DRIFT_BINDING_SAMPLER, stages},
    };
    const drift_gpu_resource resources[] = {
        {.texture = texture},
        {.sampler = drift_gpu_sampler_create(rig->gpu, &sampler, NULL)},
    };
    return bind(rig, bindings, resources, DRIFT_COUNT(bindings));
}

drift_gpu_pipeline_desc rig_screen(const drift_gpu_shader *fragment, drift_gpu_layout layout)
{
    return (drift_gpu_pipeline_desc){
        .vertex = &drift_shader_screen_vert,
        .fragment = fragment,
        .layouts = {layout},
        .colors = {DRIFT_FORMAT_RGBA8},
    };
}

drift_gpu_pipeline_desc rig_shapes(void)
{
    return (drift_gpu_pipeline_desc){
        .vertex = &drift_shader_shape_vert,
        .fragment = &drift_shader_color_frag,
        .streams = {{.stride = sizeof(drift_vec3)}, {.stride = 4, .per_instance = true}},
        .attributes = {[0] = {DRIFT_VERTEX_FLOAT3, 0, 0}, [2] = {DRIFT_VERTEX_UNORM8X4, 1, 0}},
        .colors = {DRIFT_FORMAT_RGBA8},
    };
}

drift_gpu_pipeline rig_pipeline(test_rig *rig, drift_gpu_pipeline_desc desc)
{
    const drift_gpu_pipeline pipeline = drift_gpu_pipeline_create(rig->gpu, &desc, NULL);
    assert_int_not_equal(pipeline.generation, 0);
    return pipeline;
}

void rig_draw_triangle(test_rig *rig, const drift_vec3 corners[3], uint32_t color)
{
    const uint8_t bytes[] = {channel(color, 0), channel(color, 1), channel(color, 2),
                             channel(color, 3)};
    const drift_gpu_buffer streams[] = {
        rig_buffer(rig, DRIFT_BUFFER_VERTEX, corners, 3 * sizeof(*corners)),
        rig_buffer(rig, DRIFT_BUFFER_VERTEX, bytes, sizeof(bytes)),
    };
    drift_gpu_set_stream(rig->gpu, 0, streams[0], 0);
    drift_gpu_set_stream(rig->gpu, 1, streams[1], 0);
    drift_gpu_draw(rig->gpu, 0, 3, 1);
    // Before the GPU has so much as seen them, so every picture also tests deferred destruction.
    drift_gpu_buffer_destroy(rig->gpu, streams[0]);
    drift_gpu_buffer_destroy(rig->gpu, streams[1]);
}

void rig_draw_at_depth(test_rig *rig, float depth, uint32_t color)
{
    const drift_vec3 corners[] = {{-1, -1, depth}, {3, -1, depth}, {-1, 3, depth}};
    rig_draw_triangle(rig, corners, color);
}

void rig_draw_screen(test_rig *rig, drift_gpu_pipeline pipeline, drift_gpu_group group,
                     uint32_t offset)
{
    drift_gpu_set_group(rig->gpu, 0, group, offset);
    drift_gpu_set_pipeline(rig->gpu, pipeline);
    drift_gpu_draw(rig->gpu, 0, 3, 1);
}

void rig_begin_pass(test_rig *rig)
{
    const drift_gpu_pass_desc pass = {.label = "picture", .colors = {{.texture = rig->target}}};
    drift_gpu_begin_pass(rig->gpu, &pass);
}

void rig_begin(test_rig *rig)
{
    drift_gpu_begin_frame(rig->gpu);
    rig_begin_pass(rig);
}

void rig_collect(test_rig *rig, drift_gpu_readback readback, void *bytes, size_t size)
{
    drift_gpu_end_frame(rig->gpu);
    drift_gpu_wait(rig->gpu);
    memset(bytes, 0x55, size);
    assert_int_equal(drift_gpu_readback_poll(rig->gpu, readback, bytes, size), DRIFT_GPU_READY);
}

void rig_finish(test_rig *rig)
{
    drift_gpu_end_pass(rig->gpu);
    rig_collect(rig, drift_gpu_read_texture(rig->gpu, rig->target, NULL), rig->pixels,
                sizeof(rig->pixels));
}

void rig_show(test_rig *rig, drift_gpu_texture texture, drift_gpu_sampler_desc sampler)
{
    const test_binding binding = rig_bind_texture(rig, DRIFT_BINDING_TEXTURE, texture, sampler);
    const drift_gpu_pipeline pipeline =
        rig_pipeline(rig, rig_screen(&drift_shader_sample_frag, binding.layout));
    rig_begin(rig);
    rig_draw_screen(rig, pipeline, binding.group, 0);
    rig_finish(rig);
}

void rig_assert_pixel(const test_rig *rig, uint32_t x, uint32_t y, uint32_t color, const char *file,
                      int line)
{
    for (uint32_t i = 0; i < 4; i++) {
        test_near(rig->pixels[y][x][i], rig->draws ? channel(color, i) : 0, 1, "a channel", file,
                  line);
    }
}

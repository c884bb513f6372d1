#include "stage.h"

drift_geometry stage_card_geometry(void)
{
    static const drift_vec3 positions[] = {
        {-0.5f, 0.5f, 0}, {-0.5f, -0.5f, 0}, {0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}};
    static const drift_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const drift_vec4 tangents[] = {{1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}};
    static const drift_vec2 uvs[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    return (drift_geometry){
        .vertex_count = DRIFT_COUNT(positions),
        .index_count = DRIFT_COUNT(indices),
        .positions = (drift_vec3 *)positions,
        .normals = (drift_vec3 *)normals,
        .tangents = (drift_vec4 *)tangents,
        .uvs = {(drift_vec2 *)uvs},
        .indices = (uint32_t *)indices,
    };
}

static drift_render_settings plain_settings(void)
{
    drift_render_settings settings = drift_render_settings_defaults();
    settings.shadows = false;
    settings.ao = false;
    settings.antialias = DRIFT_ANTIALIAS_NONE;
    settings.exposure = 1;
    settings.tone = DRIFT_TONE_NONE;
    settings.dither = false;
    return settings;
}

static void make_shapes(test_stage *stage)
{
    const drift_geometry card = stage_card_geometry();
    drift_geometry box = drift_geometry_box(NULL, all(1));
    drift_geometry ball = drift_geometry_sphere(NULL, 0.5f, 96);
    stage->card = stage_mesh(stage, &card);
    stage->box = stage_mesh(stage, &box);
    stage->ball = stage_mesh(stage, &ball);
    drift_geometry_release(&box);
    drift_geometry_release(&ball);
}

test_stage *stage_open(drift_gpu_backend backend)
{
    test_stage *stage = drift_allocate(NULL, 1, sizeof(*stage));
    test_allocator_start(&stage->memory);
    test_logger_start(&stage->log);
    drift_gpu_desc device = drift_gpu_defaults();
    device.allocator = &stage->memory.allocator;
    device.logger = &stage->log.logger;
    device.backend = backend;
    device.validate = true;
    device.cache_pipelines = false;
    stage->gpu = drift_gpu_create(&device, NULL);

    const drift_renderer_desc desc = {device.allocator, device.logger, stage->gpu,
                                      plain_settings()};
    stage->renderer = stage->gpu ? drift_renderer_create(&desc, NULL) : NULL;
    if (!stage->renderer) {
        stage_close(stage);
        return NULL;
    }
    const char *name = drift_gpu_get_info(stage->gpu).device;
    stage->coarse_corners = strstr(name, "SwiftShader") || strstr(name, "swiftshader");
    make_shapes(stage);
    return stage;
}

void stage_renew(test_stage *stage)
{
    const drift_renderer_desc desc = {&stage->memory.allocator, &stage->log.logger, stage->gpu,
                                      plain_settings()};
    drift_renderer_destroy(stage->renderer);
    stage->renderer = drift_renderer_create(&desc, NULL);
    assert_non_null(stage->renderer);
    make_shapes(stage);
}

long stage_close(test_stage *stage)
{
    for (uint32_t i = 0; i < STAGE_SHOTS; ++i) {
        drift_image_release(&stage->shots[i]);
    }
    drift_renderer_destroy(stage->renderer);
    drift_gpu_destroy(stage->gpu);
    const long problems = stage->memory.live + stage->log.count;
    if (problems) {
        print_error("%ld blocks leaked, and %d messages: %s\n", (long)stage->memory.live,
                    stage->log.count, stage->log.last);
    }
    drift_free(NULL, stage);
    return problems;
}

int stage_before_test(void **state)
{
    test_stage *stage = *state;
    stage->settings = plain_settings();
    stage->view = drift_view_defaults();
    stage->view.position.z = 10;
    stage->view.fov = 0;
    stage->view.height = (float)STAGE_HEIGHT / PIXELS_A_METRE;
    stage->frame = drift_frame_defaults();
    stage->frame.views = &stage->view;
    stage->frame.view_count = 1;
    stage->frame.environment.type = DRIFT_ENVIRONMENT_NONE;
    stage->frame.width = STAGE_WIDTH;
    stage->frame.height = STAGE_HEIGHT;
    return 0;
}

int stage_after_test(void **state)
{
    test_stage *stage = *state;
    // A refused frame forgets any draws that a failed test has left.
    drift_error refusal;
    drift_render_frame(stage->renderer, &(drift_frame){0}, &refusal);

    drift_gpu_wait(stage->gpu);
    const uint64_t faults = drift_gpu_get_stats(stage->gpu).faults;
    const bool clean = faults == stage->faults && stage->log.count == 0;
    if (!clean) {
        print_error("unexpected: %s\n", stage->log.last);
    }
    stage->faults = faults;
    stage->log.count = 0;
    return !clean;
}

int stage_before_null_test(void **state)
{
    *state = stage_open(DRIFT_GPU_NULL);
    return !*state || stage_before_test(state);
}

int stage_after_null_test(void **state)
{
    const int unclean = stage_after_test(state);
    return stage_close(*state) || unclean;
}

void stage_expect_warning(test_stage *stage, const char *part)
{
    assert_int_equal(stage->log.count, 1);
    assert_contains(stage->log.last, part);
    stage->log.count = 0;
}

drift_mesh stage_mesh(test_stage *stage, const drift_geometry *geometry)
{
    const drift_mesh mesh = drift_mesh_create(stage->renderer, geometry, NULL);
    assert_int_not_equal(mesh.generation, 0);
    return mesh;
}

drift_texture stage_texture(test_stage *stage, uint32_t width, uint32_t height, const void *rgba,
                            drift_image_meaning meaning)
{
    const drift_image image = {
        .width = width, .height = height, .format = DRIFT_IMAGE_RGBA8, .pixels = (void *)rgba};
    const drift_texture texture = drift_texture_create(stage->renderer, &image, meaning, NULL);
    assert_int_not_equal(texture.generation, 0);
    return texture;
}

drift_material stage_material(test_stage *stage, const drift_material_desc *desc)
{
    const drift_material material = drift_material_create(stage->renderer, desc, NULL);
    assert_int_not_equal(material.generation, 0);
    return material;
}

drift_material_desc surface_of(drift_vec3 color, float metallic, float roughness)
{
    drift_material_desc desc = drift_material_defaults();
    desc.surface.color = color;
    desc.surface.metallic = metallic;
    desc.surface.roughness = roughness;
    return desc;
}

drift_material_desc glow_of(drift_vec3 nits)
{
    drift_material_desc desc = surface_of(all(0), 1, 0);
    desc.surface.emissive = nits;
    return desc;
}

drift_material stage_surface(test_stage *stage, drift_vec3 color, float metallic, float roughness)
{
    const drift_material_desc desc = surface_of(color, metallic, roughness);
    return stage_material(stage, &desc);
}

drift_material stage_glow(test_stage *stage, drift_vec3 nits)
{
    const drift_material_desc desc = glow_of(nits);
    return stage_material(stage, &desc);
}

drift_draw draw_of(drift_mesh mesh, drift_material material, drift_vec3 position, drift_vec3 size)
{
    drift_draw draw = drift_draw_defaults();
    draw.mesh = mesh;
    draw.material = material;
    draw.transform = drift_affine_make(drift_dvec3_from(position), drift_quat_identity(), size);
    return draw;
}

void stage_draw(test_stage *stage, drift_mesh mesh, drift_material material, drift_vec3 position,
                drift_vec3 size)
{
    const drift_draw draw = draw_of(mesh, material, position, size);
    drift_render_draw(stage->renderer, &draw);
}

void stage_card(test_stage *stage, drift_material material, float x, float y, float side)
{
    stage_draw(stage, stage->card, material, vec3(x, y, 0), all(side));
}

void stage_sun(test_stage *stage, drift_vec3 toward_sun, float lux)
{
    const drift_affine origin = drift_affine_identity();
    drift_light sun = drift_light_defaults();
    sun.direction = drift_vec3_negate(toward_sun);
    sun.intensity = lux;
    drift_render_light(stage->renderer, &sun, &origin);
}

drift_light lamp_of(drift_light_type type, float intensity)
{
    drift_light lamp = drift_light_defaults();
    lamp.type = type;
    lamp.intensity = intensity;
    return lamp;
}

drift_affine place_at(drift_vec3 position)
{
    return drift_affine_at(drift_dvec3_from(position));
}

void stage_lamp(test_stage *stage, const drift_light *lamp, drift_vec3 position)
{
    const drift_affine place = place_at(position);
    drift_render_light(stage->renderer, lamp, &place);
}

void stage_surround(test_stage *stage, drift_vec3 nits)
{
    stage->frame.environment.type = DRIFT_ENVIRONMENT_UNIFORM;
    stage->frame.environment.color = nits;
}

void stage_look(test_stage *stage, drift_vec3 from, drift_vec3 at)
{
    stage->view.fov = 60;
    stage->view.position = drift_dvec3_from(from);
    stage->view.rotation = drift_quat_look(drift_vec3_subtract(at, from), vec3(0, 1, 0));
}

drift_render_stats stage_frame(test_stage *stage)
{
    assert_true(drift_renderer_set_settings(stage->renderer, &stage->settings, NULL));
    assert_true(drift_render_frame(stage->renderer, &stage->frame, NULL));
    return drift_render_get_stats(stage->renderer);
}

static const drift_image *capture(test_stage *stage, drift_capture what)
{
    drift_image *shot = &stage->shots[stage->shot_count++ % STAGE_SHOTS];
    drift_image_release(shot);
    stage->frame.capture = what;
    stage_frame(stage);
    stage->frame.capture = DRIFT_CAPTURE_NONE;
    drift_gpu_wait(stage->gpu);
    assert_int_equal(drift_render_poll_capture(stage->renderer, shot), DRIFT_GPU_READY);
    return shot;
}

const drift_image *stage_radiance(test_stage *stage)
{
    return capture(stage, DRIFT_CAPTURE_RADIANCE);
}

const drift_image *stage_shadows(test_stage *stage)
{
    return capture(stage, DRIFT_CAPTURE_SHADOWS);
}

const drift_image *stage_picture(test_stage *stage)
{
    return capture(stage, DRIFT_CAPTURE_PICTURE);
}

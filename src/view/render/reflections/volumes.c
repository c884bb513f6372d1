// Takes in a frame's boxes, keeps the nearest, and describes them to the shaders.
#include "base/sort.h"
#include "view/render/frame.h"

#define GRID_REACH 2.5f // outside its box, as in grid.glsl

_Static_assert(sizeof(volume_record) == VOLUME_TEXELS * sizeof(drift_vec4), "the shader's length");

void drift_warn_of_refusal(drift_renderer *renderer, const drift_error *error)
{
    DRIFT_WARN_ONCE(renderer, DRIFT_WARNED_OF_REFUSAL, "left out of the picture: %s",
                    error->message);
}

// Checks the description, and sets the box's place. `scale` is the transform's along each axis.
static bool place(const drift_schema *schema, const void *desc, drift_vec3 size,
                  const drift_affine *transform, drift_volume *volume, drift_vec3 *scale,
                  drift_error *error)
{
    const drift_mat3 *basis = &transform->basis;
    const float determinant = drift_mat3_determinant(*basis);
    drift_cell_position cell;
    if (!isnormal(determinant) || !drift_split_position(transform->origin, &cell)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a %s's transform is flat, too far away or not finite", schema->name);
    }
    const drift_vec3 x = drift_vec3_normalize(basis->x);
    const drift_vec3 y =
        drift_vec3_normalize(drift_vec3_add_scaled(basis->y, x, -drift_vec3_dot(basis->y, x)));
    const drift_vec3 z = drift_vec3_scale(drift_vec3_cross(x, y), determinant < 0 ? -1 : 1);
    *scale = drift_vec3_make(drift_vec3_dot(basis->x, x), drift_vec3_dot(basis->y, y),
                             drift_vec3_dot(basis->z, z));
    volume->center = transform->origin;
    volume->axes = drift_mat3_make(x, y, z);
    volume->half_size = drift_vec3_scale(drift_vec3_multiply(size, *scale), 0.5f);
    return drift_schema_check(schema, desc, error);
}

static void add(drift_renderer *renderer, drift_volume_kind kind, const drift_volume *volume,
                const drift_error *refusal)
{
    if (refusal) {
        drift_warn_of_refusal(renderer, refusal);
    } else {
        DRIFT_ARRAY_PUSH(renderer->allocator, &renderer->reflections.volumes[kind], *volume);
    }
}

void drift_render_reflection_probe(drift_renderer *renderer, const drift_reflection_probe *probe,
                                   const drift_affine *transform, drift_texture panorama)
{
    drift_volume volume = {.probe = *probe, .panorama = panorama};
    drift_vec3 scale = {0};
    drift_error error;
    const drift_texture_entry *texture = drift_texture_find(renderer, panorama);
    const bool good =
        place(&drift_reflection_probe_schema, probe, probe->size, transform, &volume, &scale,
              &error) &&
        (!panorama.generation || (texture && texture->panorama) ||
         drift_fail(&error, DRIFT_ERROR_ARGUMENT,
                    "a reflection_probe's panorama must be a live texture of an RGBA32F image"));
    volume.probe.offset = drift_vec3_multiply(probe->offset, scale);
    add(renderer, DRIFT_VOLUME_PROBE, &volume, good ? NULL : &error);
}

void drift_render_probe_grid(drift_renderer *renderer, const drift_probe_grid *grid,
                             const drift_affine *transform)
{
    drift_volume volume = {.grid = *grid};
    drift_vec3 scale;
    drift_error error;
    const bool good =
        place(&drift_probe_grid_schema, grid, grid->size, transform, &volume, &scale, &error);
    add(renderer, DRIFT_VOLUME_GRID, &volume, good ? NULL : &error);
}

bool drift_mirror_check(const drift_mirror *mirror, drift_error *error)
{
    return drift_schema_check(&drift_mirror_schema, mirror, error) &&
           (drift_vec3_length(mirror->normal) > 0 ||
            drift_fail(error, DRIFT_ERROR_ARGUMENT,
                       "mirror.normal is zero; give the way that the mirror faces"));
}

void drift_render_mirror(drift_renderer *renderer, const drift_mirror *mirror,
                         const drift_affine *transform)
{
    drift_volume volume = {.mirror = *mirror};
    drift_vec3 scale = {1, 1, 1};
    drift_error error;
    const bool good =
        place(&drift_mirror_schema, mirror, mirror->size, transform, &volume, &scale, &error) &&
        drift_mirror_check(mirror, &error);
    const drift_vec3 *normal = &mirror->normal;
    volume.mirror.normal = drift_vec3_normalize(
        drift_vec3_make(normal->x / scale.x, normal->y / scale.y, normal->z / scale.z));
    volume.center = drift_affine_apply(transform, mirror->offset);
    add(renderer, DRIFT_VOLUME_MIRROR, &volume, good ? NULL : &error);
}

void drift_render_reflection_box(drift_renderer *renderer, const drift_reflection_box *box,
                                 const drift_affine *transform)
{
    drift_volume volume = {.box = *box};
    drift_vec3 scale;
    drift_error error;
    const bool good =
        place(&drift_reflection_box_schema, box, box->size, transform, &volume, &scale, &error);
    add(renderer, DRIFT_VOLUME_BOX, &volume, good ? NULL : &error);
}

void drift_render_decal(drift_renderer *renderer, const drift_decal *decal,
                        const drift_affine *transform, drift_light_pattern image)
{
    drift_volume volume = {.decal = *decal, .image = image};
    drift_vec3 scale;
    drift_error error;
    const bool good =
        place(&drift_decal_schema, decal, decal->size, transform, &volume, &scale, &error);
    add(renderer, DRIFT_VOLUME_DECAL, &volume, good ? NULL : &error);
    renderer->reflections.has_had_decals = true;
}

bool drift_volume_in_sight(const drift_volume *volume, const drift_camera *camera)
{
    return drift_camera_sees(camera, drift_dvec3_difference(volume->center, camera->eye),
                             drift_mat3_apply_extent(volume->axes, volume->half_size));
}

// Every pixel tries every decal.
static void drop_unseen_decals(drift_frame_plan *frame)
{
    drift_reflections *reflections = &frame->renderer->reflections;
    drift_volume *decals = reflections->volumes[DRIFT_VOLUME_DECAL].items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < reflections->volumes[DRIFT_VOLUME_DECAL].count; ++i) {
        bool seen = false;
        for (uint32_t view = 0; view < frame->view_count; ++view) {
            seen |= drift_view_shows_volume(&frame->views[view], &decals[i]);
        }
        decals[kept] = decals[i];
        kept += seen;
    }
    reflections->volumes[DRIFT_VOLUME_DECAL].count = kept;
}

static float distance_outside(const drift_volume *volume, drift_dvec3 point)
{
    const drift_vec3 local = drift_mat3_apply(drift_mat3_transpose(volume->axes),
                                              drift_dvec3_difference(point, volume->center));
    return drift_vec3_length(drift_vec3_max(
        drift_vec3_subtract(drift_vec3_abs(local), volume->half_size), drift_vec3_splat(0)));
}

// Leaves the nearest `most` of a kind, the smallest first.
static void keep_nearest(drift_frame_plan *frame, drift_volume_kind kind, uint32_t most)
{
    drift_renderer *renderer = frame->renderer;
    drift_volume *volumes = renderer->reflections.volumes[kind].items;
    const uint32_t given = renderer->reflections.volumes[kind].count;
    const uint32_t kept = drift_min_u32(given, most);
    uint64_t *keys = drift_arena_take_raw(&renderer->scratch, 2 * (size_t)given, sizeof(*keys));
    drift_volume *copies = drift_arena_take_raw(&renderer->scratch, given, sizeof(*copies));
    for (uint32_t i = 0; i < given; ++i) {
        copies[i] = volumes[i];
        keys[i] = drift_key_of(given > most ? distance_outside(&volumes[i], frame->focus) : 0, i);
    }
    drift_sort(keys, keys + given, given, DRIFT_KEY_INDEX_BITS);
    for (uint32_t i = 0; i < kept; ++i) {
        const drift_vec3 half = copies[(uint32_t)keys[i]].half_size;
        keys[i] = drift_key_of(half.x * half.y * half.z, (uint32_t)keys[i]);
    }
    drift_sort(keys, keys + given, kept, 0);
    for (uint32_t i = 0; i < kept; ++i) {
        volumes[i] = copies[(uint32_t)keys[i]];
    }
    renderer->reflections.volumes[kind].count = kept;
    renderer->stats.volumes_left_out += most > 0 ? given - kept : 0;
}

void drift_choose_volumes(drift_frame_plan *frame)
{
    const drift_render_settings *settings = &frame->renderer->settings;
    const bool mirrors = settings->reflections && settings->mirror_scale > 0;
    const bool boxes = settings->reflections && settings->screen_reflections;
    drift_fit_grid(frame);
    keep_nearest(frame, DRIFT_VOLUME_GRID,
                 settings->gi != DRIFT_GI_NONE ? DRIFT_MAX_PROBE_GRIDS : 0);
    keep_nearest(frame, DRIFT_VOLUME_PROBE, DRIFT_MAX_REFLECTION_PROBES);
    keep_nearest(frame, DRIFT_VOLUME_MIRROR, mirrors ? DRIFT_MAX_MIRRORS : 0);
    keep_nearest(frame, DRIFT_VOLUME_BOX, boxes ? DRIFT_MAX_REFLECTION_BOXES : 0);
    drop_unseen_decals(frame);
    keep_nearest(frame, DRIFT_VOLUME_DECAL, DRIFT_MAX_DECALS);
    frame->traces_screen =
        boxes &&
        (frame->traces_screen || frame->renderer->reflections.volumes[DRIFT_VOLUME_BOX].count > 0);
}

static volume_record *describe(const drift_vantage *vantage, const drift_volume *volume,
                               float margin, int32_t index)
{
    const view_uniforms *uniforms = &vantage->uniforms;
    const drift_vec3 center = drift_dvec3_difference(volume->center, vantage->origin);
    const drift_mat3 *axes = &volume->axes;
    const float radius = drift_vec3_length(volume->half_size) + margin;
    volume_record *record = drift_data_texture_edit(&vantage->frame->renderer->shading_data,
                                                    uniforms->first_volume + index * VOLUME_TEXELS);
    *record = (volume_record){
        .sphere = drift_vec4_from(center, radius * radius),
        .rows = {drift_vec4_from(axes->x, -drift_vec3_dot(axes->x, center)),
                 drift_vec4_from(axes->y, -drift_vec3_dot(axes->y, center)),
                 drift_vec4_from(axes->z, -drift_vec3_dot(axes->z, center))},
        .half_size_layer = drift_vec4_from(volume->half_size, (float)(volume->bake + 1)),
    };
    return record;
}

volume_record *drift_vantage_add_volume(drift_vantage *vantage, const drift_volume *volume,
                                        float margin)
{
    const view_uniforms *uniforms = &vantage->uniforms;
    return describe(vantage, volume, margin,
                    uniforms->grid_count + uniforms->probe_count + uniforms->mirror_count +
                        uniforms->box_count);
}

void drift_vantage_add_decals(drift_vantage *vantage)
{
    const float sharpest = 1e-3f;
    const drift_renderer *renderer = vantage->frame->renderer;
    view_uniforms *uniforms = &vantage->uniforms;
    const uint32_t room = renderer->reflections.has_had_decals ? DRIFT_MAX_DECALS : 0;
    const int32_t first = (int32_t)drift_take_texels(vantage->frame, room * VOLUME_TEXELS);
    uniforms->first_decal = (first - uniforms->first_volume) / VOLUME_TEXELS;
    uniforms->decal_count = (int32_t)renderer->reflections.volumes[DRIFT_VOLUME_DECAL].count;
    for (int32_t i = 0; i < uniforms->decal_count; ++i) {
        const drift_volume *volume = &renderer->reflections.volumes[DRIFT_VOLUME_DECAL].items[i];
        const drift_decal *decal = &volume->decal;
        volume_record *record = describe(vantage, volume, 0, uniforms->first_decal + i);
        record->half_size_layer.w =
            drift_pattern_find(renderer, volume->image) ? (float)volume->image.slot : -1;
        record->place = drift_vec4_from(decal->color, decal->opacity);
        record->traits = (drift_vec4){drift_max(decal->softness, sharpest), decal->facing,
                                      (float)decal->channels, 0};
    }
}

void drift_vantage_add_baked(drift_vantage *vantage, drift_volume_kind kind)
{
    const drift_reflections *reflections = &vantage->frame->renderer->reflections;
    for (uint32_t i = 0; i < reflections->volumes[kind].count; ++i) {
        const drift_volume *volume = &reflections->volumes[kind].items[i];
        const drift_bake *bake = &reflections->bakes.items[volume->bake];
        if (!bake->shown) {
            continue;
        }
        const bool is_grid = kind == DRIFT_VOLUME_GRID;
        volume_record *record =
            drift_vantage_add_volume(vantage, volume, is_grid ? GRID_REACH : volume->probe.blend);
        record->traits.x = bake->unit_nits * vantage->frame->lighting.pre_exposure;
        if (is_grid) {
            record->place = drift_vec4_from(drift_grid_counts(volume), 0);
            vantage->uniforms.grid_count += 1;
        } else {
            record->place = drift_vec4_from(volume->probe.offset, volume->probe.blend);
            record->traits.y = volume->probe.parallax;
            record->traits.z = volume->probe.ambient;
            vantage->uniforms.probe_count += 1;
        }
    }
}

void drift_reflections_clear(drift_reflections *reflections)
{
    for (uint32_t kind = 0; kind < DRIFT_VOLUME_KINDS; ++kind) {
        reflections->volumes[kind].count = 0;
    }
    reflections->has_fog = false;
}

void drift_reflections_release(drift_renderer *renderer)
{
    drift_reflections *reflections = &renderer->reflections;
    drift_bakes_forget(renderer);
    for (uint32_t kind = 0; kind < DRIFT_VOLUME_KINDS; ++kind) {
        DRIFT_ARRAY_FREE(renderer->allocator, &reflections->volumes[kind]);
    }
    DRIFT_ARRAY_FREE(renderer->allocator, &reflections->bakes);
    drift_pool_release(&reflections->ambients);
}

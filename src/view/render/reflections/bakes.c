// Finds each probe and grid its layer, and sets the scene for baking one.
#include "view/render/frame.h"

#define LAMP_MARGIN 50.0f // round a bake, within which lamps light what it sees
#define NEAREST_SEEN 0.02f

enum {
    FEW_BAKES = 4
};

void drift_bake_clear(drift_gpu *gpu, drift_bake *bake)
{
    drift_gpu_texture_destroy(gpu, bake->faces);
    for (uint32_t i = 0; i < DRIFT_COUNT(bake->tiles); ++i) {
        drift_gpu_texture_destroy(gpu, bake->tiles[i]);
    }
    *bake = (drift_bake){0};
}

void drift_bakes_forget(drift_renderer *renderer)
{
    for (uint32_t i = 0; i < renderer->reflections.bakes.count; ++i) {
        drift_bake_clear(renderer->gpu, &renderer->reflections.bakes.items[i]);
    }
}

// Of what a bake must share with the one before, to follow on from it. A probe's faces keep to the
// world's axes, so it may move.
static uint64_t kin_of(const drift_volume *volume, drift_volume_kind kind)
{
    if (kind == DRIFT_VOLUME_GRID) {
        const double shape[] = {volume->center.x,    volume->center.y,    volume->center.z,
                                volume->half_size.x, volume->half_size.y, volume->half_size.z,
                                volume->grid.spacing};
        return drift_hash_bytes(shape, sizeof(shape),
                                drift_hash_bytes(&volume->axes, sizeof(volume->axes), 0));
    }
    return drift_hash_bytes(&volume->probe.size, sizeof(volume->probe.size),
                            drift_hash_bytes(&volume->panorama, sizeof(volume->panorama), 0));
}

// Of all that decides the bake, which how it is shown or spread over frames does not.
static uint64_t key_of(const drift_volume *volume, drift_volume_kind kind)
{
    const bool is_grid = kind == DRIFT_VOLUME_GRID;
    const drift_dvec3 eye = is_grid ? volume->center : drift_probe_eye(volume);
    const double rest[] = {eye.x, eye.y, eye.z,
                           is_grid ? volume->grid.version : volume->probe.version,
                           is_grid ? volume->grid.bounces : 0};
    return drift_hash_bytes(rest, sizeof(rest), kin_of(volume, kind)) | 1;
}

// The whole texture is made again, and so is all that was in it. So it grows only twice.
static bool make_room(drift_renderer *renderer, uint32_t wanted, drift_error *error)
{
    drift_reflections *reflections = &renderer->reflections;
    if (wanted <= reflections->bakes.count) {
        return true;
    }
    wanted = wanted <= FEW_BAKES ? FEW_BAKES : DRIFT_MAX_REFLECTION_PROBES + DRIFT_MAX_PROBE_GRIDS;
    drift_gpu_texture_desc desc = drift_gpu_texture_describe(renderer->gpu, renderer->probe);
    desc.layers = 1 + wanted;
    const drift_gpu_texture larger = drift_gpu_texture_create(renderer->gpu, &desc, error);
    if (!larger.generation) {
        return false;
    }
    drift_gpu_texture_destroy(renderer->gpu, renderer->probe);
    renderer->probe = larger;
    renderer->probe_source.filled = false;
    drift_bakes_forget(renderer);
    DRIFT_ARRAY_RESIZE(renderer->allocator, &reflections->bakes, wanted);
    return true;
}

typedef uint32_t claim(drift_renderer *renderer, uint64_t key, uint64_t kin);

static uint32_t claim_own(drift_renderer *renderer, uint64_t key, uint64_t kin)
{
    (void)kin;
    for (uint32_t i = 0; i < renderer->reflections.bakes.count; ++i) {
        drift_bake *bake = &renderer->reflections.bakes.items[i];
        if (bake->key == key && bake->last_used <= renderer->frames) {
            bake->last_used = renderer->frames + 1;
            return i;
        }
    }
    return DRIFT_NONE;
}

// What it showed in the last frame stays until the new bake is whole.
static uint32_t claim_kin(drift_renderer *renderer, uint64_t key, uint64_t kin)
{
    for (uint32_t i = 0; i < renderer->reflections.bakes.count; ++i) {
        drift_bake *bake = &renderer->reflections.bakes.items[i];
        if (bake->key && bake->kin == kin && bake->last_used == renderer->frames) {
            bake->last_used = renderer->frames + 1;
            bake->key = key;
            bake->outdated = true;
            return i;
        }
    }
    return DRIFT_NONE;
}

// Its textures are kept, so that one which changes in every frame makes none.
static uint32_t claim_oldest(drift_renderer *renderer, uint64_t key, uint64_t kin)
{
    drift_bake *bakes = renderer->reflections.bakes.items;
    uint32_t oldest = 0;
    for (uint32_t i = 1; i < renderer->reflections.bakes.count; ++i) {
        oldest = bakes[i].last_used < bakes[oldest].last_used ? i : oldest;
    }
    const drift_bake old = bakes[oldest];
    bakes[oldest] = (drift_bake){.key = key,
                                 .kin = kin,
                                 .outdated = true,
                                 .last_used = renderer->frames + 1,
                                 .faces = old.faces,
                                 .tiles = {old.tiles[0], old.tiles[1], old.tiles[2]}};
    return oldest;
}

bool drift_claim_bakes(drift_frame_plan *frame, drift_error *error)
{
    drift_renderer *renderer = frame->renderer;
    drift_reflections *reflections = &renderer->reflections;
    if (!make_room(renderer,
                   reflections->volumes[DRIFT_VOLUME_GRID].count +
                       reflections->volumes[DRIFT_VOLUME_PROBE].count,
                   error)) {
        return false;
    }
    claim *const rounds[] = {claim_own, frame->cut ? claim_own : claim_kin, claim_oldest};
    for (uint32_t round = 0; round < DRIFT_COUNT(rounds); ++round) {
        for (uint32_t kind = DRIFT_VOLUME_GRID; kind <= DRIFT_VOLUME_PROBE; ++kind) {
            for (uint32_t i = 0; i < reflections->volumes[kind].count; ++i) {
                drift_volume *volume = &reflections->volumes[kind].items[i];
                if (round == 0 || volume->bake == DRIFT_NONE) {
                    volume->bake =
                        rounds[round](renderer, key_of(volume, kind), kin_of(volume, kind));
                }
            }
        }
    }
    return true;
}

bool drift_bake_texture(drift_gpu *gpu, drift_gpu_texture *texture, uint32_t width, uint32_t height,
                        drift_error *error)
{
    const drift_gpu_texture_desc desc = {"bake", DRIFT_SCENE_FORMAT, width, height,
                                         .usage = DRIFT_TEXTURE_SAMPLED | DRIFT_TEXTURE_TARGET};
    return drift_fit_texture(gpu, texture, desc, error);
}

drift_vantage drift_bake_vantage(drift_frame_plan *frame, const drift_volume *volume, bool at_once)
{
    const float radius = drift_vec3_length(volume->half_size);
    if (at_once) {
        frame->shadows_at_once = true;
        drift_lamp_maps_assign(frame, &volume->center);
    }
    drift_vantage vantage = drift_vantage_make(frame, volume->center);
    if (frame->sun_casts) {
        const drift_vec3 toward_sun = drift_vec3_negate(frame->lighting.sun->light.direction);
        drift_vantage_add_sun_shadows(&vantage,
                                      drift_cascades_surround(volume->center, radius, toward_sun,
                                                              &frame->renderer->settings));
    }
    const float reach = radius + LAMP_MARGIN;
    const drift_view box = {.position =
                                drift_dvec3_offset(volume->center, (drift_vec3){0, 0, reach}),
                            .rotation = drift_quat_identity(),
                            .height = 2 * reach,
                            .far_distance = 2 * reach};
    const drift_camera over_all = drift_camera_make(&box, 1);
    drift_vantage_add_lights(&vantage, &over_all);
    return vantage;
}

drift_camera drift_bake_camera(drift_dvec3 eye, uint32_t face)
{
    const drift_view view = {.position = eye,
                             .rotation = drift_quat_from_mat3(drift_cube_face(face)),
                             .fov = 90,
                             .visibility = 1,
                             .near_distance = NEAREST_SEEN};
    return drift_camera_make(&view, 1);
}

// The pictures that a view's surfaces reflect: one for each mirror in sight, the screen's own
// at half size, the light on skin, and the scene for glass to show. They are the layers of
// one texture, with mips for rough surfaces.
#include "view/render/frame.h"

#define SCREEN_SCALE 0.5f
#define CLEARANCE 1.1f     // of a mirror's tolerance: what is nearer its plane is the mirror itself
#define SKIN_DISTANCE 2.0f // round which a half float tells distances apart best
#define LEVEL 0.9f         // the least of the normal that is vertical, for a floor or a ceiling

enum {
    SMALLEST_PICTURE = 32
};

static drift_vec4 plane_of(const drift_volume *mirror, drift_dvec3 origin)
{
    const drift_vec3 normal = drift_mat3_apply(mirror->axes, mirror->mirror.normal);
    return drift_vec4_from(normal,
                           drift_vec3_dot(normal, drift_dvec3_difference(origin, mirror->center)));
}

bool drift_has_wall_mirror(const drift_renderer *renderer)
{
    bool found = false;
    for (uint32_t i = 0; i < renderer->reflections.volumes[DRIFT_VOLUME_MIRROR].count; ++i) {
        const drift_volume *mirror = &renderer->reflections.volumes[DRIFT_VOLUME_MIRROR].items[i];
        found |= fabsf(plane_of(mirror, mirror->center).y) < LEVEL;
    }
    return found;
}

static bool in_sight(const drift_volume *mirror, const drift_camera *camera)
{
    const drift_vec4 plane = plane_of(mirror, camera->eye);
    const bool faces = camera->orthographic
                           ? drift_vec3_dot(drift_vec4_xyz(plane), camera->forward) < 0
                           : plane.w > mirror->mirror.tolerance;
    return faces && drift_volume_in_sight(mirror, camera);
}

bool drift_view_shows_volume(const drift_view_plan *view, const drift_volume *volume)
{
    const drift_reflections *reflections = &view->frame->renderer->reflections;
    bool shown = drift_volume_in_sight(volume, &view->camera);
    for (uint32_t i = 0; !shown && i < reflections->volumes[DRIFT_VOLUME_MIRROR].count; ++i) {
        const drift_volume *mirror = &reflections->volumes[DRIFT_VOLUME_MIRROR].items[i];
        const drift_camera image =
            drift_camera_in_mirror(&view->camera, plane_of(mirror, view->camera.eye), 0);
        shown = in_sight(mirror, &view->camera) && drift_volume_in_sight(volume, &image);
    }
    return shown;
}

static drift_sight sight_in_mirror(const drift_view_plan *view, const drift_vantage *plain,
                                   drift_vec4 plane, float clearance)
{
    drift_vantage vantage = *plain;
    // Reflected half way up the clearance, what is cut off there meets the plane with no gap.
    plane.w -= clearance / 2;
    const drift_camera camera = drift_camera_in_mirror(&view->jittered, plane, clearance / 2);
    vantage.uniforms.mirror_plane = plane;
    vantage.uniforms.alpha_scale = drift_max(plane.w, clearance);
    vantage.uniforms.sun_shadows = vantage.frame->sun_casts ? SUN_BY_PLACE : SUN_UNSHADOWED;
    drift_vantage_add_lights(&vantage, &camera);
    return drift_sight_make(&vantage, &camera, SIGHT_MIRROR, NULL);
}

static float scale_of(const drift_renderer *renderer, const drift_volume *mirror)
{
    return mirror->mirror.resolution * renderer->settings.mirror_scale;
}

static uint32_t scaled(uint32_t pixels, float scale)
{
    return drift_max_u32((uint32_t)((float)pixels * scale), SMALLEST_PICTURE);
}

// The same whatever is in sight, so that turning round makes no texture.
static drift_gpu_texture_desc pictures_desc(const drift_view_plan *view)
{
    const drift_renderer *renderer = view->frame->renderer;
    const uint32_t mirrors = renderer->reflections.volumes[DRIFT_VOLUME_MIRROR].count;
    float scale = view->frame->traces_screen ? SCREEN_SCALE : 0;
    for (uint32_t i = 0; i < mirrors; ++i) {
        const drift_volume *each = &renderer->reflections.volumes[DRIFT_VOLUME_MIRROR].items[i];
        scale = drift_max(scale, scale_of(renderer, each));
    }
    scale = view->frame->has_glass || view->frame->has_skin ? 1 : scale;
    const drift_size size = view->frame->has_glass ? view->size : view->drawn;
    drift_gpu_texture_desc desc = {
        .label = "reflections",
        .format = DRIFT_SCENE_FORMAT,
        .width = scaled(size.width, scale),
        .height = scaled(size.height, scale),
        .layers =
            mirrors + view->frame->traces_screen + view->frame->has_skin + view->frame->has_glass,
    };
    while (desc.levels < REFLECTION_LEVELS &&
           drift_min_u32(desc.width, desc.height) >> desc.levels) {
        desc.levels += 1;
    }
    return desc;
}

// Fills the layer after those of the vantage's mirrors.
static void add_picture(const drift_view_plan *view, const drift_vantage *vantage,
                        drift_sight sight, float scale)
{
    drift_renderer *renderer = view->frame->renderer;
    const char *label = sight.purpose == SIGHT_MIRROR ? "mirror" : "screen reflections";
    drift_sight *kept = DRIFT_ARENA_NEW(&renderer->scratch, drift_sight, 1);
    *kept = sight;
    const drift_graph_texture picture = drift_add_sight_passes(
        (drift_sight_passes){label, view->frame, kept, 1, scaled(view->drawn.width, scale),
                             scaled(view->drawn.height, scale), .occlusion = view->occlusion});
    drift_add_mip_passes(renderer, label, picture, view->reflections, pictures_desc(view),
                         (uint32_t)vantage->uniforms.mirror_count);
}

static void add_mirror(const drift_view_plan *view, drift_vantage *vantage,
                       const drift_vantage *plain, const drift_volume *mirror)
{
    const drift_vec4 plane = plane_of(mirror, vantage->origin);
    add_picture(view, vantage,
                sight_in_mirror(view, plain, plane, CLEARANCE * mirror->mirror.tolerance),
                scale_of(view->frame->renderer, mirror));
    volume_record *record = drift_vantage_add_volume(vantage, mirror, 0);
    record->half_size_layer.w = (float)vantage->uniforms.mirror_count;
    record->place = plane;
    record->traits.x = mirror->mirror.tolerance;
    record->traits.y = mirror->mirror.strength;
    vantage->uniforms.mirror_count += 1;
}

typedef struct requests {
    bool screen, glass;
} requests;

static requests requests_of(const drift_renderer *renderer, drift_instance_list list)
{
    requests found = {0};
    for (uint32_t i = list.first; i < list.first + list.count; ++i) {
        const drift_item *item = &renderer->objects.items.items[renderer->instances.items[i]];
        const drift_material_entry *material =
            drift_pool_at(&renderer->materials, item->material.slot);
        found.screen |= material->screen_reflections;
        found.glass |= material->transmits;
    }
    return found;
}

static void add_screen(const drift_view_plan *view, drift_vantage *vantage, drift_vantage plain)
{
    const drift_renderer *renderer = view->frame->renderer;
    for (uint32_t i = 0; i < renderer->reflections.volumes[DRIFT_VOLUME_BOX].count; ++i) {
        const drift_volume *box = &renderer->reflections.volumes[DRIFT_VOLUME_BOX].items[i];
        if (drift_volume_in_sight(box, &view->camera)) {
            drift_vantage_add_volume(vantage, box, 0)->traits.y = box->box.strength;
            vantage->uniforms.box_count += 1;
        }
    }
    vantage->uniforms.has_screen = vantage->uniforms.box_count > 0 ||
                                   requests_of(renderer, view->visible.solid).screen ||
                                   requests_of(renderer, view->visible.blended).screen;
    if (vantage->uniforms.has_screen) {
        plain.uniforms.has_occlusion = renderer->settings.ao;
        add_picture(view, vantage,
                    drift_sight_make(&plain, &view->camera, SIGHT_REFLECTION, &view->visible),
                    SCREEN_SCALE);
    }
}

// It has the layer before the glass's.
static void add_skin(const drift_view_plan *view, drift_vantage *vantage, drift_vantage plain)
{
    drift_renderer *renderer = view->frame->renderer;
    const drift_visible skin = drift_find_skin(view->frame, view->visible.solid);
    if (skin.solid.count == 0) {
        return;
    }
    drift_gpu_texture_desc desc = pictures_desc(view);
    desc.levels = 1;
    vantage->uniforms.skin_layer = (int32_t)desc.layers - 1 - view->frame->has_glass;
    vantage->uniforms.alpha_scale = plain.uniforms.alpha_scale = SKIN_DISTANCE;
    plain.uniforms.has_occlusion = renderer->settings.ao;
    plain.uniforms.fog.color.w = 0;
    drift_sight *sight = DRIFT_ARENA_NEW(&renderer->scratch, drift_sight, 1);
    *sight = drift_sight_make(&plain, &view->jittered, SIGHT_SKIN, &skin);
    const drift_graph_texture picture = drift_add_sight_passes(
        (drift_sight_passes){"skin", view->frame, sight, 1, view->drawn.width, view->drawn.height,
                             .occlusion = view->occlusion});
    drift_add_mip_passes(renderer, "skin", picture, view->reflections, desc,
                         (uint32_t)vantage->uniforms.skin_layer);
}

void drift_add_reflection_passes(drift_view_plan *view, drift_vantage *vantage)
{
    drift_frame_plan *frame = view->frame;
    const drift_reflections *reflections = &frame->renderer->reflections;
    const drift_gpu_texture_desc desc = pictures_desc(view);
    if (desc.layers == 0) {
        return;
    }
    view->reflections = drift_graph_create(&frame->renderer->graph, desc);
    const drift_vantage plain = *vantage;
    for (uint32_t i = 0; i < reflections->volumes[DRIFT_VOLUME_MIRROR].count; ++i) {
        const drift_volume *mirror = &reflections->volumes[DRIFT_VOLUME_MIRROR].items[i];
        if (in_sight(mirror, &view->camera)) {
            add_mirror(view, vantage, &plain, mirror);
        }
    }
    if (frame->traces_screen) {
        add_screen(view, vantage, plain);
    }
    if (frame->has_skin) {
        add_skin(view, vantage, plain);
    }
    // A copy of a view that is seen through would lack what is under it.
    if (frame->has_glass && !view->desc->see_through &&
        requests_of(frame->renderer, view->visible.blended).glass) {
        view->glass = desc;
        vantage->uniforms.glass_layer = (int32_t)desc.layers - 1;
    } else if (vantage->uniforms.mirror_count == 0 && !vantage->uniforms.has_screen &&
               vantage->uniforms.skin_layer < 0) {
        view->reflections = (drift_graph_texture){0};
    }
}

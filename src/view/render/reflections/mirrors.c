// The pictures that a view's surfaces reflect: one for each mirror in sight, and then the screen's
// own at half size. They are the layers of one texture, with mips for rough surfaces.
#include "view/render/frame.h"

#define SCREEN_SCALE 0.5f
#define CLEARANCE 1.5f // of a mirror's tolerance: what is nearer its plane is the mirror itself

static drift_vec4 plane_of(const drift_volume *mirror, drift_dvec3 origin)
{
    const drift_vec3 normal = drift_mat3_apply(mirror->axes, mirror->mirror.normal);
    return drift_vec4_from(normal,
                           drift_vec3_dot(normal, drift_dvec3_difference(origin, mirror->center)));
}

static bool in_sight(const drift_volume *mirror, const drift_camera *camera)
{
    const drift_vec4 plane = plane_of(mirror, camera->eye);
    const bool faces = camera->orthographic
                           ? drift_vec3_dot(drift_vec4_xyz(plane), camera->forward) < 0
                           : plane.w > mirror->mirror.tolerance;
    return faces && drift_camera_sees(camera, drift_dvec3_difference(mirror->center, camera->eye),
                                      drift_mat3_apply_extent(mirror->axes, mirror->half_size));
}

static drift_sight sight_in_mirror(const drift_view_plan *view, const drift_vantage *plain,
                                   drift_vec4 plane, float clearance)
{
    drift_vantage vantage = *plain;
    const drift_camera camera = drift_camera_in_mirror(&view->camera, plane, clearance);
    vantage.uniforms.mirror_plane = plane;
    vantage.uniforms.alpha_scale = drift_max(plane.w, clearance);
    vantage.uniforms.sun_shadows = vantage.frame->sun_casts ? SUN_BY_PLACE : SUN_UNSHADOWED;
    drift_vantage_add_lights(&vantage, &camera);
    return drift_sight_make(&vantage, &camera, SIGHT_MIRROR, NULL);
}

static drift_gpu_texture_desc pictures_desc(const drift_view_plan *view)
{
    const drift_renderer *renderer = view->frame->renderer;
    const uint32_t mirrors = renderer->reflections.volumes[DRIFT_VOLUME_MIRROR].count;
    float scale = view->frame->traces_screen ? SCREEN_SCALE : 0;
    for (uint32_t i = 0; i < mirrors; ++i) {
        const drift_volume *each = &renderer->reflections.volumes[DRIFT_VOLUME_MIRROR].items[i];
        scale = drift_max(scale, each->mirror.resolution * renderer->settings.mirror_scale);
    }
    const uint32_t smallest = 1 << (REFLECTION_LEVELS - 1);
    return (drift_gpu_texture_desc){
        .label = "reflections",
        .format = DRIFT_SCENE_FORMAT,
        .width = drift_max_u32((uint32_t)((float)view->rectangle.width * scale), smallest),
        .height = drift_max_u32((uint32_t)((float)view->rectangle.height * scale), smallest),
        .layers = mirrors + view->frame->traces_screen,
        .levels = REFLECTION_LEVELS,
    };
}

// A sight with no frame draws nothing.
static void add_picture(const drift_view_plan *view, const char *label, drift_sight sight,
                        drift_gpu_texture_desc desc, uint32_t layer)
{
    drift_renderer *renderer = view->frame->renderer;
    drift_sight *kept = DRIFT_ARENA_NEW(&renderer->scratch, drift_sight, 1);
    *kept = sight;
    const drift_graph_texture picture = drift_add_sight_passes((drift_sight_passes){
        label, view->frame, kept, sight.background.renderer != NULL, desc.width, desc.height,
        .early_depth = true, .occlusion = view->occlusion});
    drift_add_mip_passes(renderer, label, picture, view->reflections, desc, layer);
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
    drift_vantage plain = *vantage;
    uint32_t layer = 0;
    for (uint32_t i = 0; i < reflections->volumes[DRIFT_VOLUME_MIRROR].count; ++i) {
        const drift_volume *mirror = &reflections->volumes[DRIFT_VOLUME_MIRROR].items[i];
        if (!in_sight(mirror, &view->camera)) {
            continue;
        }
        const drift_vec4 plane = plane_of(mirror, vantage->origin);
        add_picture(view, "mirror",
                    sight_in_mirror(view, &plain, plane, CLEARANCE * mirror->mirror.tolerance),
                    desc, layer);
        volume_record *record = drift_vantage_add_volume(vantage, mirror, 0);
        record->half_size_layer.w = (float)layer++;
        record->place = plane;
        record->traits.x = mirror->mirror.tolerance;
        vantage->uniforms.mirror_count += 1;
    }
    for (uint32_t i = 0; i < reflections->volumes[DRIFT_VOLUME_BOX].count; ++i) {
        const drift_volume *box = &reflections->volumes[DRIFT_VOLUME_BOX].items[i];
        drift_vantage_add_volume(vantage, box, 0)->traits.x = box->box.strength;
        vantage->uniforms.box_count += 1;
    }
    if (frame->traces_screen) {
        plain.uniforms.has_occlusion = frame->renderer->settings.ao;
        const drift_sight screen =
            drift_sight_make(&plain, &view->camera, SIGHT_REFLECTION, &view->visible);
        add_picture(view, "screen reflections", screen, desc, layer);
        vantage->uniforms.has_screen = true;
    } else if (layer == 0) {
        // Keeps the textures in use, so that none is made when a mirror comes into sight.
        add_picture(view, "mirror", (drift_sight){0}, desc, layer);
    }
}

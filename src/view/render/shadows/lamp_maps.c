// What a lamp's shadow map sees, and keeping it current.
#include "view/render/frame.h"

#define NEAREST_CASTER 0.03f
#define BULB_CLEARANCE 1.05f // so that a mesh of the emitter's size casts nothing
#define WIDEST_ONE_FACE 1.0f // radians from a spot's axis
#define SPOT_MARGIN 0.06f    // and beyond its cone, for the filter

enum {
    FORWARD_FACE = 2,
    BACKWARD_FACE = 5,
    ALL_FACES = (1 << DRIFT_CUBE_FACES) - 1,
};

_Static_assert(sizeof(drift_lamp_eye) == 80, "it has no padding");

drift_lamp_eye drift_lamp_eye_of(const drift_lights *lights, uint32_t index)
{
    const drift_placed_light *placed = &lights->placed.items[index];
    const drift_light *light = &placed->light;
    const bool flat = light->type == DRIFT_LIGHT_RECTANGLE;
    const float sway = drift_flame_sway(light);
    const float emitter = light->flame > 0 ? light->flame + sway : light->radius * BULB_CLEARANCE;
    drift_lamp_eye eye = {
        .position = lights->bounds.items[index].position,
        .axes = drift_light_axes(placed),
        .near_distance = drift_max(flat ? 0 : emitter, NEAREST_CASTER),
        .reach = light->range > 0 ? light->range + sway : DRIFT_FARTHEST_REACH,
        .faces = flat && !light->two_sided ? ALL_FACES & ~(1u << BACKWARD_FACE) : ALL_FACES,
        .body = placed->body * BULB_CLEARANCE,
    };
    if (light->type == DRIFT_LIGHT_SPOT && light->outer_angle <= WIDEST_ONE_FACE) {
        eye.lens = (float)(1 / drift_tan(light->outer_angle + SPOT_MARGIN));
        eye.faces = 1u << FORWARD_FACE;
    }
    return eye;
}

// A cube's faces overlap by a texel, so that a filtered read stays within one.
static float lens_of(const drift_lamp_eye *eye, uint32_t side)
{
    return eye->lens > 0 ? eye->lens : 1 - 2 / (float)side;
}

// No near plane can clear a rectangle's own mesh, or a flame's, without losing much else.
static bool is_emitter(const drift_lamp_eye *eye, drift_vec3 from_lamp, drift_vec3 half_size)
{
    const drift_vec3 away = drift_vec3_abs(from_lamp);
    const drift_vec3 reach = drift_vec3_add(away, half_size);
    return drift_max(reach.x, drift_max(reach.y, reach.z)) <= eye->body && away.x <= half_size.x &&
           away.y <= half_size.y && away.z <= half_size.z;
}

// A bit for each face.
static uint32_t faces_touched(const drift_lamp_eye *eye, float lens, const drift_caster *caster)
{
    const drift_vec3 from_lamp = drift_dvec3_difference(caster->center, eye->position);
    const drift_vec3 gap = drift_vec3_max(
        drift_vec3_subtract(drift_vec3_abs(from_lamp), caster->half_size), drift_vec3_splat(0));
    if (drift_vec3_dot(gap, gap) > eye->reach * eye->reach ||
        is_emitter(eye, from_lamp, caster->half_size)) {
        return 0;
    }
    const drift_mat3 from_world = drift_mat3_transpose(eye->axes);
    const drift_vec3 local = drift_mat3_apply(from_world, from_lamp);
    const drift_vec3 extent = drift_mat3_apply_extent(from_world, caster->half_size);
    const float center[] = {local.x, local.y, local.z};
    const float half[] = {extent.x, extent.y, extent.z};
    uint32_t touched = 0;
    for (uint32_t axis = 0; axis < 3; ++axis) {
        const uint32_t next = (axis + 1) % 3;
        const uint32_t last = (axis + 2) % 3;
        const float aside =
            drift_max(fabsf(center[next]) - half[next], fabsf(center[last]) - half[last]);
        const float nearest = drift_max(aside * lens, eye->near_distance);
        touched |= (uint32_t)(half[axis] + center[axis] >= nearest) << axis;
        touched |= (uint32_t)(half[axis] - center[axis] >= nearest) << (axis + 3);
    }
    return touched & eye->faces;
}

static void add_to_sums(uint64_t *sums, uint32_t faces, uint64_t signature)
{
    for (uint32_t face = 0; faces >> face; ++face) {
        sums[face] += faces >> face & 1 ? signature : 0;
    }
}

static float lens_of_map(const drift_shadows *shadows, uint32_t map)
{
    return lens_of(&shadows->lamps.items[map].holder.eye,
                   drift_lamp_corner(&shadows->layout, map).width);
}

void drift_lamp_map_take_changes(drift_shadows *shadows, uint32_t map)
{
    drift_lamp_holder *holder = &shadows->lamps.items[map].holder;
    const float lens = lens_of_map(shadows, map);
    for (uint32_t i = 0; holder->counted && i < shadows->motion.changes.count; ++i) {
        const drift_caster *change = &shadows->motion.changes.items[i];
        add_to_sums(holder->still_sums, faces_touched(&holder->eye, lens, change),
                    change->signature);
    }
}

// Adds the keys of the casters that move, or of those that do not, after the first `count`.
static uint32_t gather(drift_frame_plan *frame, uint32_t map, bool moving, uint64_t *sums,
                       uint32_t count)
{
    const drift_shadows *shadows = &frame->renderer->shadows;
    const drift_motion *motion = &shadows->motion;
    const drift_lamp_eye eye = shadows->lamps.items[map].holder.eye;
    const float lens = lens_of_map(shadows, map);
    for (uint32_t face = 0; face < DRIFT_CUBE_FACES; ++face) {
        sums[face] = 0;
    }
    const uint32_t end = moving ? motion->movers.count : motion->casters.count;
    for (uint32_t i = 0; i < end; ++i) {
        const uint32_t index = moving ? motion->movers.items[i] : i;
        const drift_caster *caster = &motion->casters.items[index];
        const bool wanted = caster->signature && (caster->unrest > 0) == moving;
        const uint32_t faces = wanted ? faces_touched(&eye, lens, caster) : 0;
        if (faces) {
            add_to_sums(sums, faces, caster->signature);
            frame->keys[count++] = drift_caster_key(frame, index, faces);
        }
    }
    return count;
}

static drift_tile_view view_of_face(const drift_lamp_eye *eye, drift_gpu_rectangle corner,
                                    uint32_t face)
{
    const float lens = lens_of(eye, corner.width);
    const drift_mat3 axes = drift_mat3_multiply(eye->axes, drift_cube_face(face));
    drift_tile_view view = {
        .origin = eye->position,
        .clip_from_origin = drift_mat4_from_rows(drift_vec4_from(drift_vec3_scale(axes.x, lens), 0),
                                                 drift_vec4_from(drift_vec3_scale(axes.y, lens), 0),
                                                 (drift_vec4){0, 0, 0, eye->near_distance},
                                                 drift_vec4_from(drift_vec3_negate(axes.z), 0)),
        .rectangle = drift_cube_cell(corner, face),
        .bit = face,
    };
    if (eye->lens > 0) {
        view.rectangle =
            (drift_gpu_rectangle){corner.x, corner.y, 2 * corner.width, 2 * corner.width};
    }
    return view;
}

static void bring_up_to_date(drift_frame_plan *frame, uint32_t index)
{
    drift_shadows *shadows = &frame->renderer->shadows;
    drift_lamp_map *map = &shadows->lamps.items[index];
    drift_lamp_holder *holder = &map->holder;
    uint64_t moving_sums[DRIFT_CUBE_FACES];
    uint32_t casters = gather(frame, index, true, moving_sums, 0);
    bool has_still = !holder->counted;
    if (has_still) {
        // Another lamp's faces may have lain over these.
        for (uint32_t face = 0; face < DRIFT_CUBE_FACES; ++face) {
            map->tiles[face] = (drift_shadow_tile){0};
        }
        casters = gather(frame, index, false, holder->still_sums, casters);
        holder->counted = true;
    }
    drift_tile_work work[DRIFT_CUBE_FACES];
    bool any = false;
    for (uint32_t face = 0; face < DRIFT_CUBE_FACES; ++face) {
        const drift_tile_content content = {holder->key, holder->still_sums[face],
                                            moving_sums[face]};
        const bool exists = holder->eye.lens == 0 || face == FORWARD_FACE;
        work[face] = exists ? drift_tile_plan(frame->renderer, &map->tiles[face], content, true)
                            : DRIFT_TILE_CURRENT;
        any |= work[face] != DRIFT_TILE_CURRENT;
        // The cache holds no panes.
        const bool only_movers = work[face] == DRIFT_TILE_FROM_CACHE && !frame->has_panes;
        if (!has_still && work[face] != DRIFT_TILE_CURRENT && !only_movers) {
            uint64_t known_already[DRIFT_CUBE_FACES];
            casters = gather(frame, index, false, known_already, casters);
            has_still = true;
        }
    }
    if (any) {
        drift_casters_sort(frame, casters);
    }
    const drift_gpu_rectangle corner = drift_lamp_corner(&shadows->layout, index);
    for (uint32_t face = 0; face < DRIFT_CUBE_FACES; ++face) {
        if (work[face] != DRIFT_TILE_CURRENT) {
            const drift_tile_view view = view_of_face(&holder->eye, corner, face);
            drift_tile_draw(frame, &view, work[face], casters);
        }
    }
}

// False if the frame has begun as many maps as it may.
static bool begin_map(drift_frame_plan *frame, drift_lamp_holder *holder, bool was_seen_without)
{
    if (!frame->shadows_at_once) {
        if (frame->new_shadow_faces >= frame->renderer->settings.new_shadow_faces) {
            return false;
        }
        frame->new_shadow_faces += holder->eye.lens > 0 ? 1 : DRIFT_CUBE_FACES;
    }
    holder->drawn = true;
    holder->strength =
        was_seen_without && !frame->shadows_at_once ? drift_shadow_fade_step(frame) : 1;
    return true;
}

bool drift_lamp_map_use(drift_frame_plan *frame, uint32_t light, light_record *record)
{
    drift_renderer *renderer = frame->renderer;
    drift_placed_light *placed = &renderer->lights.placed.items[light];
    const uint32_t map = frame->lamp_maps[light] - 1u;
    drift_lamp_holder *holder =
        frame->lamp_maps[light] ? &renderer->shadows.lamps.items[map].holder : NULL;
    if (!holder ||
        !(holder->drawn || begin_map(frame, holder, placed->denied == renderer->frames))) {
        placed->denied = renderer->frames + 1;
        return false;
    }
    bring_up_to_date(frame, map);
    const drift_gpu_rectangle corner = drift_lamp_corner(&renderer->shadows.layout, map);
    const uint32_t side = holder->eye.lens > 0 ? 2 * corner.width : corner.width;
    record->traits.w = holder->strength;
    record->shadow_tile =
        (drift_vec4){(float)corner.x, (float)corner.y, (float)side, holder->eye.near_distance};
    record->sway_lens.w = holder->eye.lens;
    return true;
}

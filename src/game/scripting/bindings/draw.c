// drift/draw: what `draw` and `interface` put in one picture.
#include "game/drawing/drawing.h"
#include "game/scripting/bindings/bindings.h"
#include "sim/script/runtime/runtime.h"

#include <string.h>

#define FARTHEST 1e9

extern const char drift_draw_source[];

static const drift_game_frame *frame_of(const drift_script_call *call)
{
    return drift_scripting_of(call->host)->frame_realm.frame;
}

// False, with a fault, if an argument is no finite number, or the script has drawn too much.
static bool check(drift_script_call *call, uint32_t count, uint64_t cost)
{
    bool sound = true;
    for (const drift_script_value *a = call->arguments; a < call->arguments + count; ++a) {
        const uint32_t parts = a->kind == DRIFT_SCRIPT_VECTOR ? DRIFT_COUNT(a->vector)
                                                              : a->kind == DRIFT_SCRIPT_NUMBER;
        for (uint32_t i = 0; i < parts; ++i) {
            sound = sound && fabs(a->vector[i]) <= FARTHEST;
        }
    }
    return (sound || drift_fail(call->error, DRIFT_ERROR_ARGUMENT,
                                "a number is not finite, or is over %g", FARTHEST)) &&
           drs_spend(call->scripts, cost * DRS_DEAR);
}

static drift_vec2 in_pixels(const drift_script_call *call, drift_script_value point)
{
    const float scale = drift_pixels_a_unit(frame_of(call));
    return (drift_vec2){(float)point.vector[0] * scale, (float)point.vector[1] * scale};
}

static bool write_text(drift_script_call *call, drift_vec2 anchor, uint32_t count)
{
    const drift_script_value *a = call->arguments;
    if (!check(call, count, 1 + strlen(a[0].text))) {
        return false;
    }
    drift_label label = drift_label_defaults();
    label.position = in_pixels(call, a[1]);
    label.anchor = anchor;
    label.size = (float)a[2].number * drift_pixels_a_unit(frame_of(call));
    label.color = drift_vec4_of(a[3]);
    drift_render_text(frame_of(call)->renderer, &label, a[0].text);
    return true;
}

static bool call_text(drift_script_call *call)
{
    return write_text(call, (drift_vec2){0, 0}, 4);
}

static bool call_centered(drift_script_call *call)
{
    return write_text(call, (drift_vec2){0.5f, 0.5f}, 4);
}

static bool call_anchored(drift_script_call *call)
{
    const drift_vec4 anchor = drift_vec4_of(call->arguments[4]);
    return write_text(call, (drift_vec2){anchor.x, anchor.y}, 5);
}

static bool call_measure(drift_script_call *call)
{
    const drift_vec2 size =
        drift_measure_text(call->arguments[0].text, drift_narrow(call->arguments[1].number));
    call->result = drift_script_vector(size.x, size.y, 0, 0);
    return drs_spend(call->scripts, strlen(call->arguments[0].text));
}

static bool call_screen(drift_script_call *call)
{
    const drift_game_frame *frame = frame_of(call);
    call->result = drift_script_vector((float)frame->width / drift_pixels_a_unit(frame),
                                       DRIFT_SCREEN_UNITS, 0, 0);
    return true;
}

static bool call_panel(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    const bool sound = check(call, 4, 1);
    if (sound) {
        drift_render_panel(frame_of(call)->renderer, in_pixels(call, a[0]), in_pixels(call, a[1]),
                           (float)a[2].number * drift_pixels_a_unit(frame_of(call)),
                           drift_vec4_of(a[3]));
    }
    return sound;
}

static bool call_line(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    const bool sound = check(call, 3, 1);
    drift_line line = drift_line_defaults();
    line.start = drift_point_of(a[0]);
    line.end = drift_point_of(a[1]);
    line.color = drift_vec4_of(a[2]);
    if (sound) {
        drift_render_line(frame_of(call)->renderer, &line);
    }
    return sound;
}

static bool call_model(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    const drift_asset held = drift_script_held_asset(call);
    const bool known =
        held.generation || drift_map_find(&((drift_game *)call->host)->models_by_name,
                                          drift_hash_text(a[0].text), NULL);
    if (!check(call, 4, known ? 10 : 10000) ||
        !(known || drift_game_check_path(call->host, a[0].text, call->error))) {
        return false;
    }
    const float scale = (float)a[3].number;
    drift_draw draw = drift_draw_defaults();
    draw.transform =
        drift_affine_make(drift_point_of(a[1]), drift_quat_normalize(drift_rotation_of(a[2])),
                          (drift_vec3){scale, scale, scale});
    if (held.generation) {
        drift_asset_draw(drift_game_assets(call->host), held, &draw);
    } else {
        drift_game_draw_model(call->host, a[0].text, &draw);
    }
    return true;
}

static bool call_box(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    if (!check(call, 4, 1)) {
        return false;
    }
    drift_draw draw = drift_draw_defaults();
    draw.transform =
        drift_affine_make(drift_point_of(a[0]), drift_quat_normalize(drift_rotation_of(a[1])),
                          drift_narrow_point(drift_point_of(a[2])));
    draw.tint = drift_vec4_of(a[3]);
    return drift_draw_shape(call->host, DRIFT_FORM_BOX, draw, call->error);
}

static bool call_sphere(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    if (!check(call, 3, 1)) {
        return false;
    }
    drift_draw draw = drift_draw_defaults();
    draw.transform = drift_affine_make(drift_point_of(a[0]), drift_quat_identity(),
                                       drift_vec3_splat(2 * (float)a[1].number));
    draw.tint = drift_vec4_of(a[2]);
    return drift_draw_shape(call->host, DRIFT_FORM_SPHERE, draw, call->error);
}

static bool call_light(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    const drift_affine place = drift_affine_at(drift_point_of(a[0]));
    drift_light light = drift_light_defaults();
    light.type = DRIFT_LIGHT_POINT;
    light.color = drift_narrow_point(drift_point_of(a[1]));
    light.intensity = drift_narrow(a[2].number);
    light.range = drift_narrow(a[3].number);
    light.shadows = false;
    const bool sound =
        check(call, 4, 10) && drift_schema_check(&drift_light_schema, &light, call->error);
    if (sound) {
        drift_render_light(frame_of(call)->renderer, &light, &place);
    }
    return sound;
}

static bool call_decal(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    const drift_vec4 color = drift_vec4_of(a[3]);
    drift_decal decal = drift_decal_defaults();
    decal.size = drift_narrow_point(drift_point_of(a[2]));
    decal.color = drift_vec3_make(color.x, color.y, color.z);
    decal.opacity = color.w;
    if (!check(call, 4, 10) || !drift_schema_check(&drift_decal_schema, &decal, call->error)) {
        return false;
    }
    const drift_affine place = drift_affine_make(
        drift_point_of(a[0]), drift_quat_normalize(drift_rotation_of(a[1])), drift_vec3_splat(1));
    drift_render_decal(frame_of(call)->renderer, &decal, &place, (drift_light_pattern){0});
    return true;
}

DRIFT_BINDING(call_shown,
              drift_point_value(
                  drift_game_shown_transform(game, a[0].entity, frame_of(call)->blend).position))

DRIFT_BINDING(call_shown_rotation,
              drift_rotation_value(
                  drift_game_shown_transform(game, a[0].entity, frame_of(call)->blend).rotation))

// In metres, of what is seen that far ahead.
static double height_of_view(const drift_view *view, double depth)
{
    return view->fov > 0 ? 2 * depth * drift_tan(view->fov * DRIFT_PI / 360) : view->height;
}

// Where the main view lies on the screen, in its units.
typedef struct window {
    double x, y; // of what is straight ahead
    double height;
} window;

static window window_of(const drift_game_frame *frame)
{
    const drift_view *view = &frame->view;
    const double width = (float)frame->width / drift_pixels_a_unit(frame);
    return (window){width * (view->corner.x + view->size.x * (1.0 - view->shift.x) / 2),
                    DRIFT_SCREEN_UNITS *
                        (view->corner.y + view->size.y * (1.0 + view->shift.y) / 2),
                    DRIFT_SCREEN_UNITS * view->size.y};
}

static bool call_project(drift_script_call *call)
{
    if (!check(call, 1, 0)) {
        return false;
    }
    const drift_view *view = &frame_of(call)->view;
    const drift_vec3 seen = drift_quat_rotate(
        drift_quat_inverse(view->rotation),
        drift_dvec3_difference(drift_point_of(call->arguments[0]), view->position));
    const window place = window_of(frame_of(call));
    const double scale = place.height / height_of_view(view, -seen.z);
    if (-seen.z > view->near_distance) {
        call->result =
            drift_script_vector(place.x + seen.x * scale, place.y - seen.y * scale, 0, 0);
    }
    return true;
}

static bool call_unproject(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    const drift_view *view = &frame_of(call)->view;
    const window place = window_of(frame_of(call));
    const double scale = height_of_view(view, a[1].number) / place.height;
    const drift_dvec3 seen = {(a[0].vector[0] - place.x) * scale,
                              (place.y - a[0].vector[1]) * scale, -a[1].number};
    call->result = drift_point_value(drift_dvec3_offset(
        view->position, drift_quat_rotate(view->rotation, drift_narrow_point(seen))));
    return check(call, 2, 0);
}

static bool call_outline(drift_script_call *call)
{
    const drift_debug_lines which = DRIFT_DEBUG_LINES_SHAPES + (uint32_t)call->arguments[0].number;
    const bool paid = check(call, 0, drift_entity_count(drift_game_entities(call->host)) / 10);
    if (paid) {
        drift_game_draw_debug_lines(call->host, frame_of(call), which);
    }
    return paid;
}

#define DRAWS "host frame"
static const drift_script_function functions[] = {
    {"screen() -> Vec2", DRAWS, call_screen,
     "Its size. It is always 720 units high, and (0, 0) is its top left"},
    {"text(text: String, corner: Vec2, size: f32, color: Vec4)", DRAWS, call_text,
     "From its top left"},
    {"centered(text: String, middle: Vec2, size: f32, color: Vec4)", DRAWS, call_centered,
     "Round its middle"},
    {"anchored(text: String, position: Vec2, size: f32, color: Vec4, anchor: Vec2)", DRAWS,
     call_anchored, "By any point of its box, from (0, 0) to (1, 1)"},
    {"measure(text: String, size: f32) -> Vec2", DRAWS, call_measure, "That box"},
    {"panel(corner: Vec2, size: Vec2, rounding: f32, color: Vec4)", DRAWS, call_panel,
     "A filled rectangle"},
    {"project(point: Vec3) -> Vec2?", DRAWS, call_project,
     "Where the main view shows that on the screen, unless it is behind the eye"},
    {"unproject(position: Vec2, depth: f32) -> Vec3", DRAWS, call_unproject,
     "The other way, that far ahead of the eye. A ray from depth 0 through depth 1 picks with the "
     "pointer"},
    {"shown(e: Entity) -> Vec3", DRAWS, call_shown,
     "Where it is in this picture, between the last two ticks"},
    {"shownRotation(e: Entity) -> Quat", DRAWS, call_shown_rotation, "Likewise"},
    {"outline(which: Outline)", DRAWS, call_outline,
     "The physics' `Shapes`, `Joints`, `Contacts` or `All`, as the setting `debug_lines` does"},
    {"line(start: Vec3, end: Vec3, color: Vec4)", DRAWS, call_line, "In the world"},
    {"box(middle: Vec3, rotation: Quat, size: Vec3, color: Vec4)", DRAWS, call_box,
     "In the world and its light. An alpha under 1 blends"},
    {"sphere(middle: Vec3, radius: f32, color: Vec4)", DRAWS, call_sphere, "Likewise"},
    {"model(file: String, position: Vec3, rotation: Quat, scale: f32)", DRAWS, call_model,
     "One of the game's folder. One that `assets.load` is still loading shows its outline"},
    {"light(position: Vec3, color: Vec3, intensity: f32, range: f32)", DRAWS, call_light,
     "A bulb, as the `light` component has it, that casts no shadows"},
    {"decal(position: Vec3, rotation: Quat, size: Vec3, color: Vec4)", DRAWS, call_decal,
     "A soft ellipse that tints what lies in a box, as the `decal` component does. Alpha is its "
     "opacity"},
};
static const char *const types[] = {"Outline: Shapes Joints Contacts All", NULL};
const drift_script_library drift_script_draw = {"drift/draw", types, functions,
                                                DRIFT_COUNT(functions), drift_draw_source};

// Lights and cameras.
#include "tools/bake/import/blend/shaders.h"

#define LUMENS_A_WATT 683
#define OLD_WATTS 100    // in a lamp whose energy was 1, before 2.80
#define OLD_SENSOR 32.0f // in millimetres, before cameras had a setting for it
#define WIDEST_EXPOSURE 64.0f

enum {
    POINT,
    SUN,
    SPOT,
    HEMISPHERE,
};

enum {
    FIRST_IN_WATTS = 280,
    HAS_RANGE = 1 << 20,
    HAS_TEMPERATURE = 1 << 24,
    ORTHOGRAPHIC = 1,
    FITS_WIDTH = 1,
    FITS_HEIGHT = 2,
};

// By Krystek's fit of the Planckian locus, in CIE 1960.
drift_vec3 drift_blend_blackbody(float kelvin)
{
    const double t = kelvin > 1000 ? drift_min(kelvin, 15000) : 1000;
    const double u = (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) /
                     (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t);
    const double v = (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) /
                     (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t);
    const drift_vec3 xyz = {(float)(1.5 * u / v), 1, (float)((2 - 0.5 * u - 5 * v) / v)};
    const drift_mat3 to_linear = {
        {3.2406f, -0.9689f, 0.0557f}, {-1.5372f, 1.8758f, -0.2040f}, {-0.4986f, 0.0415f, 1.0570f}};
    return drift_vec3_max(drift_mat3_apply(to_linear, xyz), (drift_vec3){0});
}

// Theirs look down Blender's -Z, which has become -Y.
static uint32_t add_pointer(drift_builder *builder, drift_blend_item object, uint32_t node,
                            const char *what)
{
    const drift_words name = drift_blend_name(object);
    const drift_affine turn = {.basis = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}};
    const char *text =
        drift_arena_print(&builder->scratch, "%.*s %s", (int)drift_words_size(name), name.at, what);
    return drift_builder_add_node(builder, drift_words_of(text), node, &turn);
}

// Its colour, times its power in watts.
static drift_vec3 power_of(drift_blend_scene *scene, drift_blend_item lamp, bool is_sun)
{
    const char *field = drift_blend_has(lamp, "energy_new") ? "energy_new" : "energy";
    const float stops = drift_blend_float(lamp, "exposure");
    const float gain = fabsf(stops) < WIDEST_EXPOSURE ? (float)drift_pow(2, stops) : 1;
    const bool is_old = scene->file.version < FIRST_IN_WATTS;
    drift_vec3 power = drift_vec3_scale(
        drift_vec3_make(drift_blend_float(lamp, "r"), drift_blend_float(lamp, "g"),
                        drift_blend_float(lamp, "b")),
        drift_blend_float(lamp, field) * gain * (is_old && !is_sun ? OLD_WATTS : 1));
    if (!is_old && drift_blend_integer(lamp, "mode") & HAS_TEMPERATURE) {
        power = drift_vec3_multiply(power,
                                    drift_blend_blackbody(drift_blend_float(lamp, "temperature")));
    }
    const drift_blend_tree tree = {scene, drift_blend_follow(lamp, "nodetree"), NULL};
    const drift_blend_item shader = drift_blend_follow(
        drift_blend_link_to(tree.item, drift_blend_surface(tree.item)), "fromnode");
    if (drift_blend_integer(lamp, "use_nodes") && drift_blend_node_is(shader, "Emission")) {
        power = drift_vec3_multiply(
            drift_vec3_multiply(
                power, drift_blend_trace(&tree, drift_blend_input(shader, "Color")).factor),
            drift_blend_trace(&tree, drift_blend_input(shader, "Strength")).factor);
    }
    return power;
}

void drift_blend_add_light(drift_blend_scene *scene, drift_blend_item object, uint32_t node)
{
    drift_builder *builder = scene->builder;
    const drift_blend_item lamp = drift_blend_follow(object, "data");
    const int32_t type = drift_blend_integer(lamp, "type");
    if (type < POINT || type > HEMISPHERE) {
        drift_builder_note(builder, "area lights");
        return;
    }
    const bool is_sun = type == SUN || type == HEMISPHERE;
    const drift_vec3 power = power_of(scene, lamp, is_sun);
    const float most = drift_max(power.x, drift_max(power.y, power.z));
    drift_light light = drift_light_defaults();
    light.type = is_sun ? DRIFT_LIGHT_SUN : type == SPOT ? DRIFT_LIGHT_SPOT : DRIFT_LIGHT_POINT;
    if (most > 0) {
        light.color = drift_vec3_make(power.x / most, power.y / most, power.z / most);
    }
    light.intensity = most * LUMENS_A_WATT / (is_sun ? 1 : 4 * DRIFT_PIF);
    if (!is_sun && drift_blend_integer(lamp, "mode") & HAS_RANGE) {
        light.range = drift_blend_float(lamp, "att_dist");
    }
    if (type == SPOT) {
        // Until 2.70 it was in degrees.
        const float width = drift_blend_float(lamp, "spotsize");
        light.outer_angle = (width > DRIFT_PIF + FLT_EPSILON ? drift_radians(width) : width) / 2;
        light.inner_angle = light.outer_angle * (1 - drift_blend_float(lamp, "spotblend"));
    }
    drift_builder_add_light(builder, add_pointer(builder, object, node, "beam"), light);
}

void drift_blend_add_camera(drift_blend_scene *scene, drift_blend_item object, uint32_t node)
{
    drift_builder *builder = scene->builder;
    const drift_blend_item data = drift_blend_follow(object, "data");
    const drift_blend_item picture = drift_blend_member(scene->scene, "r");
    const float width = drift_blend_float(picture, "xsch") * drift_blend_float(picture, "xasp");
    const float height = drift_blend_float(picture, "ysch") * drift_blend_float(picture, "yasp");
    const int32_t fit = drift_blend_integer(data, "sensor_fit");
    const bool spans_width = fit == FITS_WIDTH || (fit != FITS_HEIGHT && width > height);
    const float share = spans_width && width > 0 ? height / width : 1;
    float sensor = OLD_SENSOR;
    drift_blend_floats(data, fit == FITS_HEIGHT ? "sensor_y" : "sensor_x", &sensor, 1);
    drift_model_camera camera = {drift_builder_keep_name(builder, drift_blend_name(data)),
                                 .near_distance = drift_blend_float(data, "clipsta"),
                                 .far_distance = drift_blend_float(data, "clipend")};
    if (drift_blend_integer(data, "type") == ORTHOGRAPHIC) {
        camera.height = drift_blend_float(data, "ortho_scale") * share;
    } else {
        const double half = drift_atan2(sensor * share / 2, drift_blend_float(data, "lens"));
        camera.fov = (float)(2 * half / drift_radians(1));
    }
    drift_builder_add_camera(builder, add_pointer(builder, object, node, "lens"), camera);
}

// The tables of the components that place and shape a view.
#include "game/fields.h"

#define CAMERA(member, kind) DRIFT_FIELD(drift_camera_component, member, kind)
static const drift_field camera_fields[] = {
    {CAMERA(target, DVEC3), DRIFT_POSITION_RANGE, .unit = "m", .given = "has_target",
     .help = "The point it looks at; without one, it looks down its transform's -Z"},
    {CAMERA(has_target, BOOL)},
    {CAMERA(fov, F32), .initial = {60}, DRIFT_RANGE(1, 179), .unit = "degrees",
     .help = "The angle from the top of the picture to the bottom"},
    {CAMERA(follow, ENTITY), .help = "What it circles, turned by the mouse or the right stick"},
    {CAMERA(distance, F32), .initial = {5}, DRIFT_RANGE(0, 10000), .unit = "m",
     .help = "How far behind it follows; a wall brings it nearer"},
    {CAMERA(height, F32), .initial = {1.5}, DRIFT_RANGE(-10000, 10000), .unit = "m",
     .help = "How far above the followed entity is the point it circles"},
    {CAMERA(yaw, F32), DRIFT_RANGE(-1000, 1000), .unit = "rad",
     .help = "The way it first faces when following: 0 is -Z, and more turns toward +X"},
    {CAMERA(pitch, F32), .initial = {-0.3}, DRIFT_RANGE(-1.45, 1.45), .unit = "rad",
     .help = "How far up it first looks when following"},
    {CAMERA(min_pitch, F32), .initial = {-1.45}, DRIFT_RANGE(-1.45, 1.45), .unit = "rad",
     .help = "How far down the player can look"},
    {CAMERA(max_pitch, F32), .initial = {1.45}, DRIFT_RANGE(-1.45, 1.45), .unit = "rad",
     .help = "And how far up"},
    {CAMERA(shoulder, F32), DRIFT_RANGE(-100, 100), .unit = "m",
     .help = "How far to the right it follows"},
    DRIFT_OPTIONAL(drift_camera_component, up, VEC3, .initial = {0, 1, 0}, DRIFT_RANGE(-1e6, 1e6),
                   .help = "In place of the followed character's, or of +Y"),
    {CAMERA(faces_view, BOOL), .help = "Its character faces where it looks, and not where it goes"},
    {CAMERA(hide_within, F32), .initial = {1}, DRIFT_AT_LEAST(0), .unit = "m",
     .help = "When the scenery cuts its boom shorter than this, it does not show what it follows"},
    {CAMERA(boom_radius, F32), .initial = {0.25}, DRIFT_RANGE(0, 100), .unit = "m",
     .help = "How far it keeps from walls; at 0 it goes through them"},
    {CAMERA(retract, F32), DRIFT_RANGE(0, 1000), .unit = "1/s",
     .help = "How fast a wall brings it in; 0 is at once"},
    {CAMERA(recover, F32), .initial = {4}, DRIFT_RANGE(0, 1000), .unit = "1/s",
     .help = "How fast it goes out again"},
    {CAMERA(smoothing, F32), .initial = {14}, DRIFT_RANGE(0, 1000), .unit = "1/s",
     .help = "How fast it follows a step, a crouch or a new up"},
};
DRIFT_DEFINE_SCHEMA("camera", drift_camera_component, camera_fields,
                    "The first camera with no `viewport` is the one seen through. With no camera, "
                    "the whole scene is framed.")

#define PROJECTION(member, kind) DRIFT_FIELD(drift_projection_component, member, kind)
static const drift_field projection_fields[] = {
    {PROJECTION(orthographic, BOOL), .help = "Draws far things as large as near ones"},
    {PROJECTION(height, F32), .initial = {10}, DRIFT_RANGE(0.001, 1e7), .unit = "m",
     .help = "From the top of an orthographic picture to the bottom"},
    {PROJECTION(near_distance, F32), .initial = {0.1}, DRIFT_RANGE(0.0001, 1e7), .unit = "m",
     .help = "What is nearer is cut away"},
    {PROJECTION(far_distance, F32), DRIFT_RANGE(0, 1e9), .unit = "m",
     .help = "What is farther is too; 0 is no limit, or 10 km if it is orthographic"},
    {PROJECTION(shift, VEC2), DRIFT_RANGE(-100, 100),
     .help = "Slides what it sees right and up, in halves of the picture, without turning"},
    {PROJECTION(model_fov, F32), DRIFT_RANGE(0, 179), .unit = "degrees",
     .help = "For view models; 0 is the camera's `fov`"},
    {PROJECTION(visibility, U32), .initial = {1}, DRIFT_RANGE(0, DRIFT_SCENE_VISIBILITY),
     .help = "It sees what shares one of these bits in `appearance.visibility`"},
};
DRIFT_DEFINE_SCHEMA("projection", drift_projection_component, projection_fields,
                    "What this entity's camera takes in")

#define MATRICES(member, kind) DRIFT_FIELD(drift_camera_matrices_component, member, kind)
static const drift_field number_item = {.type = DRIFT_FIELD_F32};
static const drift_field matrices_fields[] = {
    {MATRICES(projection, LIST), .item = &number_item, DRIFT_RANGE(0, 16),
     .help = "16 numbers, column by column, for an eye that looks down -Z"},
    {MATRICES(view, LIST), .item = &number_item, DRIFT_RANGE(0, 16),
     .help = "Likewise, from the world to that eye. With none, the camera keeps its own place"},
    {MATRICES(depth_from_minus_one, BOOL), .initial = {true},
     .help = "As in OpenGL and three.js; else the projection's depth is from 0 to 1"},
};
DRIFT_DEFINE_SCHEMA("camera_matrices", drift_camera_matrices_component, matrices_fields,
                    "Gives this entity's camera the matrices that another program has for it")

#define VIEWPORT(member, kind) DRIFT_FIELD(drift_viewport_component, member, kind)
static const drift_field viewport_fields[] = {
    {VIEWPORT(shown, BOOL), .initial = {true}, .help = "Whether it is drawn"},
    {VIEWPORT(corner, VEC2), DRIFT_RANGE(-100, 100),
     .help = "Its top left, from (0, 0) to (1, 1) across the screen"},
    {VIEWPORT(size, VEC2), .initial = {1, 1}, DRIFT_RANGE(0.001, 100),
     .help = "As shares of the screen's width and height"},
    {VIEWPORT(order, I32), .help = "The higher covers the lower, and of equals the later does"},
    {VIEWPORT(see_through, BOOL), .help = "Leaves out the background, so that what is under shows"},
    {VIEWPORT(texture, TEXT),
     .help = "Draws to a texture of this name, and not to the screen. A map shows it as \"@name\""},
    {VIEWPORT(texture_width, U32), .initial = {512}, DRIFT_RANGE(1, 4096), .unit = "pixels",
     .help = "Of that texture"},
    {VIEWPORT(texture_height, U32), .initial = {288}, DRIFT_RANGE(1, 4096), .unit = "pixels",
     .help = "Likewise"},
    {VIEWPORT(shot, U32), .help = "Change it to declare a cut, when the camera jumps"},
};
DRIFT_DEFINE_SCHEMA("viewport", drift_viewport_component, viewport_fields,
                    "Shows this entity's camera as well as the others: on a part of the screen, "
                    "over all of it, or in a texture")

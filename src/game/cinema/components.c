// The tables of the components that direct a camera.
#include "game/cinema/cinema.h"
#include "game/cinema/ranges.h"

enum {
    MOST_ITEMS = 1024
};
#define ITEMS(of) .item = &(of), DRIFT_RANGE(0, MOST_ITEMS)

#define EYES(member, kind) DRIFT_FIELD(drift_first_person_component, member, kind)
static const drift_field first_person_fields[] = {
    {EYES(eye_height, F32), .initial = {1.65}, DRIFT_RANGE(-10000, 10000), .unit = "m",
     .help = "Above what the camera follows; a crouch lowers it"},
    {EYES(pitch, F32), DRIFT_RANGE(-1.45, 1.45), .unit = "rad",
     .help = "How far up it first looks"},
    {EYES(hides_body, BOOL), .initial = {true},
     .help = "Leaves that entity and its children out of this view. Their shadows stay"},
};
DRIFT_DEFINE_SCHEMA("first_person", drift_first_person_component, first_person_fields,
                    "This entity's camera looks from the eyes of what it follows, which faces "
                    "where it looks")

static const drift_field rig_shot_item = {.type = DRIFT_FIELD_STRUCT,
                                          .schema = &drift_rig_shot_schema};
#define RIG(member, kind) DRIFT_FIELD(drift_camera_rig_component, member, kind)
static const drift_field rig_fields[] = {
    {RIG(subject, ENTITY), .help = "What it frames; without one, the rig does nothing"},
    {RIG(shots, LIST), ITEMS(rig_shot_item), .help = "With none, it chases"},
    {RIG(shot, U32), DRIFT_RANGE(0, MOST_ITEMS - 1), .help = "Which of them; a change is a cut"},
    {RIG(loops, BOOL), .initial = {true}, .help = "After the last shot's hold comes the first"},
    {RIG(anchor, ENTITY), .help = "What an `anchor` shot looks at"},
    {RIG(by_travel, BOOL),
     .help = "Takes the way that the subject goes for its front, as a ball needs"},
    {RIG(position_rate, F32), .initial = {6}, DRIFT_RANGE(0, 1000), .unit = "1/s",
     .help = "How stiff the spring is that places it; 0 is rigid"},
    {RIG(aim_rate, F32), .initial = {9}, DRIFT_RANGE(0, 1000), .unit = "1/s",
     .help = "And the one that aims it"},
    {RIG(boom_radius, F32), .initial = {0.3}, DRIFT_RANGE(0, 100), .unit = "m",
     .help = "How far it keeps from walls; at 0 it goes through them"},
    {RIG(retract, F32), DRIFT_RANGE(0, 1000), .unit = "1/s",
     .help = "How fast a wall brings it in; 0 is at once"},
    {RIG(recover, F32), .initial = {4}, DRIFT_RANGE(0, 1000), .unit = "1/s",
     .help = "How fast it goes out again"},
};
DRIFT_DEFINE_SCHEMA("camera_rig", drift_camera_rig_component, rig_fields,
                    "Frames a subject with this entity's camera, in one shot after another")

#define STATE(member, kind) DRIFT_FIELD(drift_camera_rig_state, member, kind)
static const drift_field state_fields[] = {
    {STATE(subject, ENTITY), .help = "In the last tick"},
    {STATE(shot, U32), .help = "Likewise"},
    {STATE(cuts, U32), .help = "How many there have been"},
    {STATE(age, F64), DRIFT_CLOCK_RANGE, .help = "Since the last"},
    {STATE(snapping, BOOL), .help = "The subject's next move is a teleport"},
    {STATE(position, DVEC3), .unit = "m", .help = "The subject's, in the last tick"},
    {STATE(velocity, VEC3), .unit = "m/s", .help = "Likewise"},
    {STATE(forward, VEC3), .help = "Likewise"},
    {STATE(mark_position, DVEC3), .unit = "m", .help = "The subject's, at the last cut"},
    {STATE(mark_velocity, VEC3), .unit = "m/s", .help = "Likewise"},
    {STATE(mark_forward, VEC3), .help = "Likewise"},
};
DRIFT_DEFINE_SCHEMA("camera_rig_state", drift_camera_rig_state, state_fields,
                    "What the engine keeps beside a `camera_rig`. A scene need not give it.")

static const drift_field key_item = {.type = DRIFT_FIELD_STRUCT,
                                     .schema = &drift_camera_key_schema};
#define PATH(member, kind) DRIFT_FIELD(drift_camera_path_component, member, kind)
static const drift_field path_fields[] = {
    {PATH(keys, LIST), ITEMS(key_item),
     .help = "In the order of their times; in the world, or within the entity's parent"},
    {PATH(period, F32), DRIFT_SHOW_TIME,
     .help = "After which it is back at the first key; with 0 it stops at the last"},
    {PATH(speed, F32), .initial = {1}, DRIFT_RANGE(-1000, 1000), .help = "0 stops it"},
    {PATH(time, F64), DRIFT_CLOCK_RANGE, .help = "How far along it is"},
};
DRIFT_DEFINE_SCHEMA("camera_path", drift_camera_path_component, path_fields,
                    "Takes this entity's camera along a spline")

static const drift_field curve_item = {.type = DRIFT_FIELD_STRUCT,
                                       .schema = &drift_time_curve_schema};
static const drift_field curves_fields[] = {
    {DRIFT_FIELD(drift_time_curves_component, curves, LIST), ITEMS(curve_item),
     .help = "In order, and not overlapping"},
};
DRIFT_DEFINE_SCHEMA("time_curves", drift_time_curves_component, curves_fields,
                    "Re-times this entity's `camera_path`, or the shots of its `cinematic`")

#define SHOT(member, kind) DRIFT_FIELD(drift_cinematic_shot_item, member, kind)
static const drift_field shot_fields[] = {
    {SHOT(start, F32), DRIFT_SHOW_TIME, .help = "It lasts until the next one's"},
    {SHOT(eye, DVEC3), DRIFT_POSITION_RANGE, .unit = "m", .help = "Where a fixed shot is"},
    {SHOT(target, DVEC3), DRIFT_POSITION_RANGE, .unit = "m", .help = "What it looks at"},
    {SHOT(fov, F32), .initial = {60}, DRIFT_FOV_RANGE, .help = "From its top to its bottom"},
    {SHOT(keys, LIST), ITEMS(key_item), .help = "A move, in place of those three"},
    {SHOT(ease, F32), DRIFT_RANGE(0, 1), .help = "How gently the move starts and stops"},
};
static const drift_schema shot_schema = DRIFT_SCHEMA("cinematic_shot", drift_cinematic_shot_item,
                                                     shot_fields, "From one cut to the next.");
static const drift_field shot_item = {.type = DRIFT_FIELD_STRUCT, .schema = &shot_schema};

#define LINE(member, kind) DRIFT_FIELD(drift_cinematic_line_item, member, kind)
static const drift_field line_fields[] = {
    {LINE(start, F32), DRIFT_SHOW_TIME, .help = "When it comes"},
    {LINE(end, F32), DRIFT_SHOW_TIME, .help = "When it has gone"},
    {LINE(text, TEXT), .help = "Is wrapped to fit"},
};
static const drift_schema line_schema = DRIFT_SCHEMA(
    "cinematic_line", drift_cinematic_line_item, line_fields, "Words at the foot of the screen.");
static const drift_field line_item = {.type = DRIFT_FIELD_STRUCT, .schema = &line_schema};

static const char *const statuses[] = {"idle", "started", "running", "finished", "skipped", NULL};
#define CINEMATIC(member, kind) DRIFT_FIELD(drift_cinematic_component, member, kind)
static const drift_field cinematic_fields[] = {
    {CINEMATIC(duration, F32), DRIFT_SHOW_TIME, .help = "How long it lasts"},
    {CINEMATIC(shots, LIST), ITEMS(shot_item),
     .help = "In the world, or within the entity's parent. With none, it only has lines"},
    {CINEMATIC(lines, LIST), ITEMS(line_item), .help = "In order, and not overlapping"},
    {CINEMATIC(playing, BOOL), .help = "Setting it starts it, and clearing it skips the rest"},
    {CINEMATIC(holds_players, BOOL), .initial = {true},
     .help = "While it plays, no player moves a character or a vehicle, or turns a view"},
    {CINEMATIC(skippable, BOOL), .initial = {true}, .help = "Whether a player can skip it"},
    {CINEMATIC(skip_action, TEXT), .help = "The action that does so; none is `jump`"},
    {CINEMATIC(bars, F32), .initial = {0.1}, DRIFT_RANGE(0, 0.4),
     .help = "The share of the screen that is black above, and below"},
    {CINEMATIC(time, F64), DRIFT_SHOW_TIME, .help = "How far into it it is"},
    {CINEMATIC(status, ENUM), .choices = statuses,
     .help = "Reports how it stands. Started, finished and skipped each last one tick"},
};
DRIFT_DEFINE_SCHEMA(
    "cinematic", drift_cinematic_component, cinematic_fields,
    "Timed shots and lines of text, which take over the main camera while they play")

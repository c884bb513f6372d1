#include "drift/tailoring.h"

#define FAR 1e4

static const drift_field fabric_fields[] = {
    {DRIFT_FIELD(drift_garment_fabric, inertia, F32), .initial = {0.8}, DRIFT_RANGE(0, 1),
     .help = "The share of its wearer's motion that it feels"},
    {DRIFT_FIELD(drift_garment_fabric, damping, F32), .initial = {1.5}, DRIFT_RANGE(0, 1000),
     .unit = "1/s", .help = "How fast its motion about its wearer dies"},
    {DRIFT_FIELD(drift_garment_fabric, drag, F32), .initial = {0.8}, DRIFT_RANGE(0, 100),
     .unit = "1/m", .help = "How much the air holds it back; lighter cloth has more"},
    {DRIFT_FIELD(drift_garment_fabric, flutter, F32), .initial = {0.5}, DRIFT_RANGE(0, 1),
     .help = "How much passing air ripples it"},
    {DRIFT_FIELD(drift_garment_fabric, thickness, F32), .initial = {0.015}, DRIFT_RANGE(0, FAR),
     .unit = "m", .help = "The gap that it keeps from colliders"},
    {DRIFT_FIELD(drift_garment_fabric, stop_radius, F32), .initial = {0.5}, DRIFT_RANGE(0.001, 100),
     .unit = "m", .help = "Of the spheres that are its backstops and frontstops"},
    {DRIFT_FIELD(drift_garment_fabric, teleport_distance, F32), .initial = {2}, DRIFT_RANGE(0, FAR),
     .unit = "m", .help = "A longer move between two poses restarts it"},
    {DRIFT_FIELD(drift_garment_fabric, teleport_angle, F32), .initial = {2}, DRIFT_RANGE(0, 4),
     .unit = "rad", .help = "And so does a wider turn"},
    {DRIFT_FIELD(drift_garment_fabric, settle, F32), .initial = {0.3}, DRIFT_RANGE(0, 2),
     .unit = "s", .help = "How long it then settles unseen"},
    {DRIFT_FIELD(drift_garment_fabric, fade, F32), .initial = {0.3}, DRIFT_RANGE(0, 60),
     .unit = "s", .help = "And takes to fade from the skin back to the cloth"},
};
DRIFT_DEFINE_SCHEMA("garment_fabric", drift_garment_fabric, fabric_fields, "How a garment moves")

static const drift_field collider_fields[] = {
    {DRIFT_FIELD(drift_garment_collider, joint, U32), DRIFT_RANGE(0, UINT16_MAX),
     .help = "That carries its first end"},
    {DRIFT_FIELD(drift_garment_collider, end_joint, U32), DRIFT_RANGE(0, UINT16_MAX),
     .help = "And its second"},
    {DRIFT_FIELD(drift_garment_collider, center, VEC3), DRIFT_RANGE(-FAR, FAR), .unit = "m",
     .help = "Of its first end, on the figure as it was bound"},
    {DRIFT_FIELD(drift_garment_collider, end_center, VEC3), DRIFT_RANGE(-FAR, FAR), .unit = "m",
     .help = "Of its second"},
    {DRIFT_FIELD(drift_garment_collider, radius, F32), .initial = {0.1}, DRIFT_RANGE(0, FAR),
     .unit = "m", .help = "Of its first end"},
    {DRIFT_FIELD(drift_garment_collider, end_radius, F32), .initial = {0.1}, DRIFT_RANGE(0, FAR),
     .unit = "m", .help = "Of its second"},
};
DRIFT_DEFINE_SCHEMA("garment_collider", drift_garment_collider, collider_fields,
                    "A capsule on joints that a garment keeps out of")

static const char *const paints[] = {"none", "red", "green", "blue", "alpha", NULL};
static const drift_field settings_fields[] = {
    {DRIFT_FIELD(drift_tailoring_settings, held, F32), .initial = {0.03}, DRIFT_RANGE(0, FAR),
     .unit = "m", .help = "The depth of the part that is held to the skin"},
    {DRIFT_FIELD(drift_tailoring_settings, held_side, VEC3), .initial = {0, 1, 0},
     .help = "The side that it is measured from"},
    {DRIFT_FIELD(drift_tailoring_settings, paint, ENUM), .choices = paints,
     .help = "Or the channel of the vertices' colours that says how free each is; 0 is held"},
    {DRIFT_FIELD(drift_tailoring_settings, reach, F32), .initial = {2}, DRIFT_RANGE(0, FAR),
     .unit = "m", .help = "How far the free end may stray from the skin"},
    {DRIFT_FIELD(drift_tailoring_settings, stiffness, F32), .initial = {0.2}, DRIFT_RANGE(0, 1),
     .help = "From silk to thick leather"},
    {DRIFT_FIELD(drift_tailoring_settings, stretch, F32), DRIFT_RANGE(0, 1),
     .help = "From none to knitwear"},
    {DRIFT_FIELD(drift_tailoring_settings, backstop, F32), .initial = {-1}, DRIFT_RANGE(-1, FAR),
     .unit = "m", .help = "How far it may sink behind the skin; negative for no limit"},
    {DRIFT_FIELD(drift_tailoring_settings, frontstop, F32), .initial = {-1}, DRIFT_RANGE(-1, FAR),
     .unit = "m", .help = "And rise before it"},
    {DRIFT_FIELD(drift_tailoring_settings, bind_distance, F32), .initial = {0.1},
     DRIFT_RANGE(0.001, FAR), .unit = "m",
     .help = "A vertex this far from the particles' sheet keeps to its skin"},
};
DRIFT_DEFINE_SCHEMA("tailoring", drift_tailoring_settings, settings_fields,
                    "How skinned geometry becomes a garment")

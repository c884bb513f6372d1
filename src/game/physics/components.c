#include "game/fields.h"

static const drift_field decomposition_fields[] = {DRIFT_DECOMPOSITION_FIELDS(drift_decomposition)};
static const drift_schema decomposition_schema =
    DRIFT_SCHEMA("decomposition", drift_decomposition, decomposition_fields, NULL);

static const drift_field collider_fields[] = {
    DRIFT_FIGURE_FIELDS(drift_collider_component),
    {DRIFT_FIELD(drift_collider_component, decomposition, STRUCT), .schema = &decomposition_schema},
    DRIFT_COLLIDER_FIELDS(drift_collider_component),
    {DRIFT_FIELD(drift_collider_component, group, U32),
     .help =
         "A number by which its entity is removed with others, as a streamed cell is; 0 is none"},
};
DRIFT_DEFINE_SCHEMA(
    "collider", drift_collider_component, collider_fields,
    "A solid shape: one of `box`, `sphere`, `capsule`, `cylinder`, `hull`, `compound`, "
    "`heightfield` and `model`. It is static unless the entity has a `body`, which a `heightfield` "
    "cannot. "
    "On a body or a sensor, a `model` is cut into convex hulls, as `decomposition` says.")

static const char *const body_types[] = {"dynamic", "kinematic", NULL};
static const drift_field body_fields[] = {
    {DRIFT_FIELD(drift_body_component, type, ENUM), .choices = body_types,
     .help = "Whether forces move it, or only its velocity"},
    DRIFT_BODY_FIELDS(drift_body_component),
};
DRIFT_DEFINE_SCHEMA("body", drift_body_component, body_fields, "Lets the entity's collider move.")

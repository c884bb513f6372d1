// The `ground` and `liquid` components.
#include "game/fields.h"
#include "game/physics/physics.h"

#define LEAST_UP 0.01f // the Y part of a pad's normal; a steeper one is no floor

#define HEIGHT_RANGE DRIFT_RANGE(-1e6, 1e6)

enum {
    MOST_TERMS = 64
};

static const drift_field swell_fields[] = {
    {DRIFT_FIELD(drift_swell, height, F32), .initial = {1}, HEIGHT_RANGE, .unit = "m",
     .help = "Of its crests, over the plane"},
    {DRIFT_FIELD(drift_swell, length, F32), .initial = {20}, DRIFT_SIZE_RANGE, .unit = "m",
     .help = "From crest to crest"},
    {DRIFT_FIELD(drift_swell, yaw, F32), DRIFT_YAW_RANGE, .unit = "rad",
     .help = "The way that it runs: 0 is -Z, and more turns toward +X"},
    {DRIFT_FIELD(drift_swell, phase, F32), DRIFT_YAW_RANGE, .unit = "rad",
     .help = "Of its sine, at the entity"},
};
static const drift_schema swell_schema =
    DRIFT_SCHEMA("swell", drift_swell, swell_fields, "A sine wave across a ground.");
static const drift_field swell_item = {.type = DRIFT_FIELD_STRUCT, .schema = &swell_schema};

static const drift_field mound_fields[] = {
    {DRIFT_FIELD(drift_mound, center, VEC2), DRIFT_POSITION_RANGE, .unit = "m",
     .help = "Along the ground's X and Z"},
    {DRIFT_FIELD(drift_mound, height, F32), .initial = {1}, HEIGHT_RANGE, .unit = "m",
     .help = "At its centre; below 0 it is a hollow"},
    {DRIFT_FIELD(drift_mound, radius, F32), .initial = {5}, DRIFT_SIZE_RANGE, .unit = "m",
     .help = "At which it has levelled out"},
};
static const drift_schema mound_schema =
    DRIFT_SCHEMA("mound", drift_mound, mound_fields, "A round hill on a ground.");
static const drift_field mound_item = {.type = DRIFT_FIELD_STRUCT, .schema = &mound_schema};

static const drift_field ground_fields[] = {
    DRIFT_OPTIONAL(drift_ground_component, size, VEC2, .initial = {1, 1}, DRIFT_SIZE_RANGE,
                   .unit = "m", .help = "Along its X and Z; else it has no end"),
    {DRIFT_FIELD(drift_ground_component, swells, LIST), .item = &swell_item,
     DRIFT_RANGE(0, MOST_TERMS), .help = "[Waves](#swell) that add to its height"},
    {DRIFT_FIELD(drift_ground_component, mounds, LIST), .item = &mound_item,
     DRIFT_RANGE(0, MOST_TERMS), .help = "[Hills](#mound) that do so"},
};
DRIFT_DEFINE_SCHEMA("ground", drift_ground_component, ground_fields,
                    "A plane through the entity, or hills over that, for characters and wheels to "
                    "stand on. It has no "
                    "sides or underside, and bodies and casts pass through it.")

static const drift_field liquid_fields[] = {DRIFT_LIQUID_FIELDS(drift_liquid_component)};
DRIFT_DEFINE_SCHEMA("liquid", drift_liquid_component, liquid_fields,
                    "Fills the entity's box collider, which becomes a sensor. Bodies float in it, "
                    "and characters swim.")

static double swell_height(const drift_swell *swell, double x, double z)
{
    const double along = x * drift_sin(swell->yaw) - z * drift_cos(swell->yaw);
    return swell->height * drift_sin(2 * DRIFT_PI * along / swell->length + swell->phase);
}

static double mound_height(const drift_mound *mound, double x, double z)
{
    const double east = (x - mound->center.x) / mound->radius;
    const double south = (z - mound->center.y) / mound->radius;
    const double share = drift_within(1 - east * east - south * south, 0, 1);
    return mound->height * share * share;
}

static double relief_of(const drift_entities *entities, const drift_ground_component *pad, double x,
                        double z)
{
    double height = 0;
    uint32_t count;
    const drift_swell *swells = drift_list_read(entities, pad->swells, sizeof(*swells), &count);
    for (uint32_t i = 0; i < count; ++i) {
        height += swell_height(&swells[i], x, z);
    }
    const drift_mound *mounds = drift_list_read(entities, pad->mounds, sizeof(*mounds), &count);
    for (uint32_t i = 0; i < count; ++i) {
        height += mound_height(&mounds[i], x, z);
    }
    return height;
}

static double pad_height(void *user, uint32_t row, double x, double z)
{
    const drift_entities *entities = user;
    const drift_entity entity =
        drift_component_owner(entities, &drift_ground_component_schema, row);
    drift_ground_component pad;
    const bool exists = drift_entity_get(entities, entity, &drift_ground_component_schema, &pad);
    const drift_transform place = drift_entity_world_transform(entities, entity);
    const drift_mat3 axes = drift_mat3_from_quat(drift_quat_normalize(place.rotation));
    if (!exists || axes.y.y < LEAST_UP || place.scale.x == 0 || place.scale.z == 0) {
        return INFINITY;
    }
    const drift_dvec3 across = {x - place.position.x, 0, z - place.position.z};
    const double rise = -(across.x * axes.y.x + across.z * axes.y.z) / axes.y.y;
    // In doubles, since a slope is read from heights a millimetre apart.
    const double own_x =
        (across.x * axes.x.x + rise * axes.x.y + across.z * axes.x.z) / place.scale.x;
    const double own_z =
        (across.x * axes.z.x + rise * axes.z.y + across.z * axes.z.z) / place.scale.z;
    if (pad.has_size && (2 * fabs(own_x) > pad.size.x || 2 * fabs(own_z) > pad.size.y)) {
        return INFINITY;
    }
    return place.position.y + rise + place.scale.y * relief_of(entities, &pad, own_x, own_z);
}

void drift_grounds_follow(drift_game_physics *physics)
{
    drift_entities *entities = physics->game->entities;
    const uint32_t count = drift_component_count(entities, &drift_ground_component_schema);
    // Systems that run side by side may all ask, and find nothing changed.
    if (count != physics->pad_count) {
        physics->pad_count = count;
        drift_world_set_ground(physics->world, (drift_ground){pad_height, entities, count});
    }
}

// The game's components, systems and command. All that they keep is in components, so rewinding,
// saving and replaying need no code here.
#include "rules.h"

#define REACH 1.3 // from the player's feet

typedef struct coin {
    uint32_t worth;
} coin;

typedef struct purse {
    uint32_t coins;
} purse;

typedef struct spin {
    float speed;
} spin;

typedef struct door {
    drift_entity to;
} door;

static const drift_field coin_fields[] = {{DRIFT_FIELD(coin, worth, U32), .initial = {1}}};
static const drift_field purse_fields[] = {{DRIFT_FIELD(purse, coins, U32)}};
static const drift_field spin_fields[] = {
    {DRIFT_FIELD(spin, speed, F32), .initial = {2}, .unit = "rad/s"}};
static const drift_field door_fields[] = {
    {DRIFT_FIELD(door, to, ENTITY), .help = "Where one comes out"}};
static const drift_field drop_fields[] = {{DRIFT_FIELD(drop, id, STRING)}};

static const drift_schema coin_schema = DRIFT_SCHEMA("coin", coin, coin_fields, "To be picked up.");
static const drift_schema purse_schema =
    DRIFT_SCHEMA("purse", purse, purse_fields, "What has been.");
static const drift_schema spin_schema =
    DRIFT_SCHEMA("spin", spin, spin_fields, "Turns on the spot.");
static const drift_schema door_schema =
    DRIFT_SCHEMA("door", door, door_fields, "Leads to another place.");
const drift_schema drop_schema = DRIFT_SCHEMA("drop", drop, drop_fields, "Drops a crate.");

static drift_entity player_of(const drift_entities *entities)
{
    return drift_entity_find(entities, "player");
}

uint32_t coins_held(const drift_entities *entities)
{
    purse held;
    drift_entity_get(entities, player_of(entities), &purse_schema, &held);
    return held.coins;
}

// Null if the player is near nothing that has the component.
static drift_entity within_reach(drift_entities *entities, const drift_schema *component)
{
    const drift_entity_search search = {
        .point = drift_entity_world_transform(entities, player_of(entities)).position,
        .radius = REACH,
        .with = component,
    };
    drift_neighbor nearest = {0};
    drift_entities_nearest(entities, &search, &nearest, 1);
    return nearest.entity;
}

static bool turn(const drift_system_call *call, drift_error *error)
{
    (void)error;
    drift_query query = {.with = {&spin_schema, &drift_transform_schema}};
    while (drift_query_next(call->entities, &query)) {
        const float *speeds = drift_query_read(&query, 0, offsetof(spin, speed));
        drift_quat *rotations = drift_query_edit(&query, 1, offsetof(drift_transform, rotation));
        for (uint32_t i = 0; i < query.count; ++i) {
            const drift_quat step = drift_quat_yaw_pitch(speeds[i] * call->seconds, 0);
            rotations[i] = drift_quat_normalize(drift_quat_multiply(step, rotations[i]));
        }
    }
    return true;
}

static bool collect(const drift_system_call *call, drift_error *error)
{
    drift_entities *entities = call->entities;
    const drift_entity found = within_reach(entities, &coin_schema);
    coin picked;
    if (!drift_entity_get(entities, found, &coin_schema, &picked)) {
        return true;
    }
    drift_entity_destroy(entities, found);
    drift_game_play(call->host, "coin", NULL, NULL);
    const purse fuller = {coins_held(entities) + picked.worth};
    return drift_entity_set(entities, player_of(entities), &purse_schema, &fuller, error);
}

static bool pass_doors(const drift_system_call *call, drift_error *error)
{
    drift_entities *entities = call->entities;
    door way;
    if (!drift_entity_get(entities, within_reach(entities, &door_schema), &door_schema, &way)) {
        return true;
    }
    drift_entity place = way.to;
    while (drift_entity_parent(entities, place).generation) {
        place = drift_entity_parent(entities, place);
    }
    drift_game_play(call->host, "gate", NULL, NULL);
    const drift_transform arrival = drift_entity_world_transform(entities, way.to);
    return drift_game_enter_place(call->host, place, error) &&
           drift_entity_set(entities, player_of(entities), &drift_transform_schema, &arrival,
                            error);
}

static bool drop_crate(drift_game *game, uint32_t player, const void *value, drift_error *error)
{
    (void)player;
    drift_entities *entities = drift_game_entities(game);
    const drift_transform feet = drift_entity_world_transform(entities, player_of(entities));
    drift_transform ahead = drift_transform_defaults();
    ahead.position = drift_dvec3_make(0, 3, -1.5);
    ahead = drift_transform_combine(&feet, &ahead);
    drift_game_play(game, "drop", NULL, NULL);
    const drift_entity crate =
        drift_game_spawn(game, "crate.json", ((const drop *)value)->id, &ahead, error);
    return crate.generation &&
           drift_entity_set_parent(entities, crate, drift_game_place(game), error);
}

void add_rules(drift_game_desc *desc)
{
    static const drift_schema *const components[] = {&coin_schema, &purse_schema, &spin_schema,
                                                     &door_schema, NULL};
    static const drift_system systems[] = {
        {"turn", turn, .reads = {&spin_schema}, .writes = {&drift_transform_schema}},
        {"collect", collect, .reads = {&coin_schema, &drift_transform_schema},
         .writes = {&purse_schema}, .alone = true},
        {"doors", pass_doors, .every = 3, .alone = true},
    };
    static const drift_command_type commands[] = {{&drop_schema, drop_crate}};
    desc->components = components;
    desc->systems = systems;
    desc->system_count = DRIFT_COUNT(systems);
    desc->commands = commands;
    desc->command_count = DRIFT_COUNT(commands);
}

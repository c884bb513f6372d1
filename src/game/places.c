// Places: one is active, and the others are parked with all their children.
#include "game/fields.h"
#include "game/game.h"

static const drift_field fields[] = {
    {DRIFT_FIELD(drift_place_component, active, BOOL),
     .help =
         "Whether the game is here; at the start, else in the first place. Setting it goes there"}};
DRIFT_DEFINE_SCHEMA("place", drift_place_component, fields,
                    "A part of the world, made of this entity's children. While another place is "
                    "active they are parked: kept, but neither simulated nor drawn.")

// How strong a place's claim is to be the active one.
typedef enum claim {
    CLAIM_NONE,
    CLAIM_NEW,
    CLAIM_PRESENT,
    CLAIM_ASKED_FOR,
} claim;

static claim claim_of(const drift_entities *entities, drift_entity entity, bool active)
{
    if (drift_entity_parked(entities, entity)) {
        return active ? CLAIM_ASKED_FOR : CLAIM_NONE;
    }
    return active ? CLAIM_PRESENT : CLAIM_NEW;
}

drift_entity drift_game_place(const drift_game *game)
{
    drift_entity best = {0};
    claim strongest = CLAIM_NONE;
    drift_query query = {.with = {&drift_place_component_schema}, .parked_too = true};
    while (drift_query_next(game->entities, &query)) {
        const bool *active = drift_query_read(&query, 0, offsetof(drift_place_component, active));
        for (uint32_t i = 0; i < query.count; ++i) {
            const claim own = claim_of(game->entities, query.entities[i], active[i]);
            best = own > strongest ? query.entities[i] : best;
            strongest = own > strongest ? own : strongest;
        }
    }
    return best;
}

// One whose flag or parking is not as it should be; or null.
static drift_entity find_stray(drift_entities *entities, drift_entity chosen)
{
    drift_query query = {.with = {&drift_place_component_schema}, .parked_too = true};
    while (drift_query_next(entities, &query)) {
        const bool *active = drift_query_read(&query, 0, offsetof(drift_place_component, active));
        for (uint32_t i = 0; i < query.count; ++i) {
            const bool here = drift_entity_equal(query.entities[i], chosen);
            if (active[i] != here || drift_entity_parked(entities, query.entities[i]) == here) {
                return query.entities[i];
            }
        }
    }
    return (drift_entity){0};
}

static bool catch_up(drift_game *game, void *data, drift_error *error)
{
    (void)data;
    (void)error;
    const drift_entity chosen = drift_game_place(game);
    for (drift_entity stray = find_stray(game->entities, chosen); stray.generation;
         stray = find_stray(game->entities, chosen)) {
        const drift_place_component place = {drift_entity_equal(stray, chosen)};
        // Or parking one place would park another, and this would never end.
        drift_entity_remove_now(game->entities, stray, &drift_parent_schema);
        drift_entity_set(game->entities, stray, &drift_place_component_schema, &place, NULL);
        drift_entity_set_parked(game->entities, stray, !place.active);
    }
    return true;
}

static bool load(drift_game *game, void *data, drift_entity entity, drift_error *error)
{
    (void)data;
    return !drift_entity_has(game->entities, entity, &drift_place_component_schema) ||
           !drift_entity_parent(game->entities, entity).generation ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "a place cannot have a parent, or be in a prefab");
}

bool drift_game_enter_place(drift_game *game, drift_entity place, drift_error *error)
{
    if (!drift_entities_check_alone(game->entities, "enter a place", error)) {
        return false;
    }
    if (!drift_entity_has(game->entities, place, &drift_place_component_schema)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "\"%s\" is not a place",
                          drift_entity_name(game->entities, place));
    }
    // Of several that are asked for in one tick, the last is entered.
    drift_query query = {.with = {&drift_place_component_schema}, .parked_too = true};
    while (drift_query_next(game->entities, &query)) {
        bool *active = drift_query_edit(&query, 0, offsetof(drift_place_component, active));
        for (uint32_t i = 0; i < query.count; ++i) {
            active[i] = drift_entity_equal(query.entities[i], place);
        }
    }
    return true;
}

static const drift_field entering_fields[] = {
    {DRIFT_FIELD(drift_enter_place, place, ENTITY), .help = "Where to go"}};
const drift_schema drift_enter_place_schema = DRIFT_SCHEMA(
    "enter_place", drift_enter_place, entering_fields, "Makes a place the active one.");

static bool enter(drift_game *game, uint32_t player, const void *value, drift_error *error)
{
    (void)player;
    return drift_game_enter_place(game, ((const drift_enter_place *)value)->place, error);
}

static const drift_schema *const components[] = {&drift_place_component_schema, NULL};
static const drift_command_type commands[] = {{&drift_enter_place_schema, enter}};

const drift_module drift_places_module = {
    .components = components,
    .commands = commands,
    .command_count = DRIFT_COUNT(commands),
    .load = load,
    .catch_up = catch_up,
};

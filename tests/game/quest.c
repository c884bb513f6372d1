#include "game/quest.h"

#include <string.h>

static const char *const moods[] = {"calm", "angry", "asleep", NULL};
static const drift_field item_fields[] = {{DRIFT_FIELD(item, name, TEXT)},
                                          {DRIFT_FIELD(item, count, U32)}};
static const drift_schema item_schema = DRIFT_SCHEMA("item", item, item_fields, NULL);
static const drift_field an_item = {.type = DRIFT_FIELD_STRUCT, .schema = &item_schema};
static const drift_field hero_fields[] = {
    {DRIFT_FIELD(hero, seed, U64)},
    {DRIFT_FIELD(hero, health, F32), .initial = {50}},
    {DRIFT_FIELD(hero, gold, I32)},
    {DRIFT_FIELD(hero, luck, I32)},
    {DRIFT_FIELD(hero, mood, ENUM), .choices = moods},
    {DRIFT_FIELD(hero, title, TEXT)},
    {DRIFT_FIELD(hero, items, LIST), .item = &an_item},
    {DRIFT_FIELD(hero, quarry, ENTITY)},
    DRIFT_OPTIONAL(hero, shield, F32),
};
const drift_schema hero_schema = DRIFT_SCHEMA("hero", hero, hero_fields, NULL);

static const char *const patched_moods[] = {"bored", "asleep", "angry", "calm", NULL};
static const drift_field patched_item_fields[] = {
    {DRIFT_FIELD(patched_item, name, TEXT)},
    {DRIFT_FIELD(patched_item, count, U32)},
    {DRIFT_FIELD(patched_item, weight, F32), .initial = {2.5}}};
static const drift_schema patched_item_schema =
    DRIFT_SCHEMA("item", patched_item, patched_item_fields, NULL);
static const drift_field a_patched_item = {.type = DRIFT_FIELD_STRUCT,
                                           .schema = &patched_item_schema};
static const drift_field patched_fields[] = {
    {DRIFT_FIELD(patched_hero, gold, F64)},
    {DRIFT_FIELD(patched_hero, seed, U64)},
    {DRIFT_FIELD(patched_hero, mood, ENUM), .choices = patched_moods},
    {DRIFT_FIELD(patched_hero, stamina, F32), .initial = {7}},
    {DRIFT_FIELD(patched_hero, health, F32), .initial = {50}, DRIFT_RANGE(0, 80)},
    {DRIFT_FIELD(patched_hero, items, LIST), .item = &a_patched_item},
    {DRIFT_FIELD(patched_hero, title, TEXT)},
    {DRIFT_FIELD(patched_hero, quarry, ENTITY)},
    DRIFT_OPTIONAL(patched_hero, shield, F32),
};
const drift_schema patched_hero_schema = DRIFT_SCHEMA("hero", patched_hero, patched_fields, NULL);

static const drift_field throw_fields[] = {
    {DRIFT_FIELD(throw_ball, name, STRING)},
    {DRIFT_FIELD(throw_ball, from, DVEC3)},
    {DRIFT_FIELD(throw_ball, radius, F32), .initial = {0.25}}};
const drift_schema throw_ball_schema = DRIFT_SCHEMA("throw", throw_ball, throw_fields, NULL);

static bool throw(drift_game * game, uint32_t player, const void *value, drift_error *error)
{
    (void)player;
    const throw_ball *asked = value;
    drift_entities *entities = drift_game_entities(game);
    const drift_entity ball = drift_entity_create(entities, asked->name, error);
    drift_transform transform = drift_transform_defaults();
    drift_collider_component collider = drift_collider_component_defaults();
    transform.position = asked->from;
    collider.form = DRIFT_FORM_SPHERE;
    collider.sphere = asked->radius;
    return ball.generation &&
           drift_entity_set(entities, ball, &drift_transform_schema, &transform, error) &&
           drift_entity_set(entities, ball, &drift_body_component_schema, NULL, error) &&
           drift_entity_set(entities, ball, &drift_persistent_component_schema, NULL, error) &&
           drift_entity_set(entities, ball, &drift_collider_component_schema, &collider, error);
}

static void tick(drift_game *game)
{
    drift_entities *entities = drift_game_entities(game);
    const drift_entity player = drift_entity_find(entities, "player");
    hero self;
    if (drift_game_ticks(game) != QUEST_TICKS / 2 ||
        !drift_entity_get(entities, player, &hero_schema, &self)) {
        return;
    }
    const item items[] = {{drift_text_make(entities, "key"), 1},
                          {drift_text_make(entities, "rope"), 3}};
    self = (hero){.seed = UINT64_MAX - 2,
                  .health = 95,
                  .gold = -12,
                  .luck = 4,
                  .mood = MOOD_ANGRY,
                  .items = drift_list_make(entities, items, DRIFT_COUNT(items), sizeof(item)),
                  .quarry = drift_entity_find(entities, "ball")};
    self.title = drift_text_make(entities, "Zoë \"the bold\"");
    drift_entity_set(entities, player, &hero_schema, &self, NULL);
    drift_entity_destroy(entities, drift_entity_find(entities, "key"));
}

static bool migrate(drift_game *game, uint32_t version, drift_old_value *values, uint32_t count,
                    drift_error *error)
{
    drift_entities *entities = drift_game_entities(game);
    for (drift_old_value *old = values; old < values + count; ++old) {
        patched_hero self;
        if (version == 1 && strcmp(old->field, "gold") == 0 &&
            drift_entity_get(entities, old->entity, &patched_hero_schema, &self)) {
            self.gold = old->numbers[0] / 100;
            old->taken =
                drift_entity_set(entities, old->entity, &patched_hero_schema, &self, error);
        }
    }
    return true;
}

drift_game_desc quest_describe(bool patched)
{
    static const drift_schema *const components[][2] = {{&hero_schema}, {&patched_hero_schema}};
    static const drift_action actions[] = {{.name = "duck"}, {.name = "shout"}};
    static const drift_command_type commands[] = {{&throw_ball_schema, throw}};
    drift_game_desc desc = drift_game_defaults();
    desc.id = "quest";
    desc.version = patched ? 2 : 1;
    desc.components = components[patched];
    // The patch puts another action first.
    desc.actions = actions + !patched;
    desc.action_count = 1 + patched;
    desc.commands = commands;
    desc.command_count = DRIFT_COUNT(commands);
    desc.tick = tick;
    desc.migrate = patched ? migrate : NULL;
    return desc;
}

drift_input quest_input(uint32_t tick)
{
    static const drift_command command = {"throw", "{\"name\": \"ball\", \"from\": [6, 3, 0]}", 0};
    const uint32_t shout = DRIFT_BUILT_IN_ACTIONS;
    drift_input input = {.commands = &command, .command_count = tick == 20};
    input.actions[0][DRIFT_ACTION_MOVE] = (drift_vec2){tick < 30 ? 0.5f : 0, 1};
    input.actions[0][shout].x = tick >= 60;
    return input;
}

// Character: a figure that idles, walks, runs, jumps and trips, with planted feet and a cape.
//
// scenes/hero.json has its states and blends. `--model FILE` puts a model of your own in its place.
#include "character.h"

#include <stdio.h>
#include <string.h>

#define WALKING 1.3f
#define RUNNING 4.2f
#define NEAR_THE_LANTERN 6.0f
#define SOFT_LANDING 2.0f // m/s

typedef struct tally {
    uint32_t steps;
} tally;
static const drift_field tally_fields[] = {
    {DRIFT_FIELD(tally, steps, U32), .help = "That it has taken"}};
static const drift_schema tally_schema =
    DRIFT_SCHEMA("tally", tally, tally_fields, "What the hero has done.");
static const drift_schema *const components[] = {&tally_schema, NULL};

enum {
    WALK = DRIFT_BUILT_IN_ACTIONS,
    WAVE,
    TRIP,
};
static const drift_action actions[] = {
    {.name = "walk", .buttons = {DRIFT_KEY_LEFT_SHIFT, DRIFT_PAD_LEFT_SHOULDER}},
    {.name = "wave", .buttons = {DRIFT_KEY_E, DRIFT_PAD_WEST}},
    {.name = "trip", .buttons = {DRIFT_KEY_R, DRIFT_PAD_EAST}},
};

static drift_entity hero_of(const drift_game *game)
{
    return drift_entity_find(drift_game_entities(game), "hero");
}

static bool start(drift_game *game, drift_error *error)
{
    return make_land(game, error) && dress_hero(game, hero_of(game), drift_game_user(game), error);
}

static void count_steps(drift_game *game, drift_entity hero)
{
    tally done;
    uint32_t count;
    const drift_animation_event *events = drift_game_animation_events(game, &count);
    drift_entity_get(drift_game_entities(game), hero, &tally_schema, &done);
    for (uint32_t i = 0; i < count; ++i) {
        if (strcmp(events[i].name, "step") == 0) {
            done.steps += 1;
            drift_game_play(game, "step", NULL, NULL);
        }
    }
    drift_entity_set(drift_game_entities(game), hero, &tally_schema, &done, NULL);
}

static void sound_jumps(drift_game *game, drift_entity hero)
{
    const drift_character_status status =
        drift_character_get_status(drift_game_world(game), drift_game_body(game, hero));
    if (status.jumped) {
        drift_game_play(game, "jump", NULL, NULL);
    }
    if (status.landing_speed > SOFT_LANDING) {
        drift_game_play(game, "land", NULL, NULL);
    }
}

static void notice_the_lantern(drift_entities *entities, drift_entity hero)
{
    drift_look_at_component look;
    if (drift_entity_get(entities, hero, &drift_look_at_component_schema, &look)) {
        const drift_vec3 way =
            drift_dvec3_difference(drift_entity_world_transform(entities, look.target).position,
                                   drift_entity_world_transform(entities, hero).position);
        look.weight = 1 - smooth(NEAR_THE_LANTERN / 2, NEAR_THE_LANTERN, drift_vec3_length(way));
        drift_entity_set(entities, hero, &drift_look_at_component_schema, &look, NULL);
    }
}

// It falls with whatever speed it had, and gets up by itself once it has come to rest.
static void trip_or_rise(drift_game *game, drift_entity hero)
{
    drift_entities *entities = drift_game_entities(game);
    drift_ragdoll_component doll;
    drift_entity_get(entities, hero, &drift_ragdoll_component_schema, &doll);
    const bool pressed = drift_game_pressed(game, 0, "trip");
    if (pressed || doll.resting) {
        doll.active = !doll.active;
        drift_entity_set(entities, hero, &drift_ragdoll_component_schema, &doll, NULL);
    }
}

static void tick(drift_game *game)
{
    drift_entities *entities = drift_game_entities(game);
    const drift_entity hero = hero_of(game);
    drift_character_component character;
    drift_entity_get(entities, hero, &drift_character_component_schema, &character);
    const float speed = drift_game_action(game, 0, "walk").x > 0 ? WALKING : RUNNING;
    if (speed != character.speed) {
        character.speed = speed;
        drift_entity_set(entities, hero, &drift_character_component_schema, &character, NULL);
    }
    if (drift_game_pressed(game, 0, "wave")) {
        drift_game_set_parameter(game, hero, "wave", 1, NULL);
    }
    trip_or_rise(game, hero);
    count_steps(game, hero);
    sound_jumps(game, hero);
    notice_the_lantern(entities, hero);
}

// Up the steps, with a halt on them; down the ramp; and away over the hummocks.
static bool demo(drift_game *game, drift_input *input)
{
    static const struct {
        uint32_t until;
        drift_vec2 way; // east and north
        bool walk, jump, wave;
    } legs[] = {{30, {0, 0}, true, false, false},        {240, {0, 1}, true, false, false},
                {270, {1, 0}, true, false, false},       {300, {0, 0}, true, false, false},
                {390, {0, 0}, true, false, true},        {530, {0, 1}, true, false, false},
                {640, {-1, 0}, false, false, false},     {660, {-1, -0.5f}, false, true, false},
                {790, {-0.3f, -1}, false, false, false}, {800, {0, 0}, false, true, false},
                {900, {0, 0}, false, false, false}};
    uint32_t leg = 0;
    while (leg + 1 < DRIFT_COUNT(legs) && drift_game_ticks(game) >= legs[leg].until) {
        ++leg;
    }
    drift_camera_component camera;
    drift_entities *entities = drift_game_entities(game);
    drift_entity_get(entities, drift_entity_find(entities, "camera"),
                     &drift_camera_component_schema, &camera);
    const drift_vec3 stick = drift_quat_rotate(drift_quat_yaw_pitch(-camera.yaw, 0),
                                               vec3(legs[leg].way.x, 0, -legs[leg].way.y));
    input->actions[0][DRIFT_ACTION_MOVE] = (drift_vec2){stick.x, -stick.z};
    input->actions[0][DRIFT_ACTION_JUMP].x = legs[leg].jump;
    input->actions[0][WALK].x = legs[leg].walk;
    input->actions[0][WAVE].x = legs[leg].wave;
    return drift_game_ticks(game) < legs[leg].until;
}

static void frame(drift_game *game, const drift_game_frame *picture)
{
    const drift_entities *entities = drift_game_entities(game);
    drift_animator_component animator;
    tally done;
    drift_entity_get(entities, hero_of(game), &drift_animator_component_schema, &animator);
    drift_entity_get(entities, hero_of(game), &tally_schema, &done);
    char text[64];
    snprintf(text, sizeof(text), "%s      %u steps", drift_text_read(entities, animator.state),
             done.steps);
    drift_label label = drift_label_defaults();
    label.size = (float)picture->height / 32;
    label.position = (drift_vec2){label.size, label.size};
    drift_render_text(picture->renderer, &label, text);
    label.anchor = (drift_vec2){0.5f, 1};
    label.position = (drift_vec2){(float)picture->width / 2, (float)picture->height - label.size};
    drift_render_text(picture->renderer, &label,
                      "WASD  run      Shift  walk      Space  jump      E  wave      R  trip");
}

// Takes it out of the arguments, which drift_main() has the rest of.
static char *take_model_option(int *argc, char **argv)
{
    for (int i = 1; i + 1 < *argc; ++i) {
        if (strcmp(argv[i], "--model") == 0) {
            char *path = argv[i + 1];
            *argc -= 2;
            memmove((void *)(argv + i), (void *)(argv + i + 2),
                    (size_t)(*argc - i + 1) * sizeof(*argv));
            return path;
        }
    }
    return NULL;
}

int main(int argc, char **argv)
{
    drift_game_desc desc = drift_game_defaults();
    desc.title = "Character";
    desc.scene = "character-scenes/hill.json";
    desc.scripting = drift_scripting_defaults(); // so that it takes edits
    desc.components = components;
    desc.actions = actions;
    desc.action_count = DRIFT_COUNT(actions);
    desc.user = take_model_option(&argc, argv);
    desc.start = start;
    desc.tick = tick;
    desc.frame = frame;
    desc.demo = demo;
    return drift_main(&desc, argc, argv);
}

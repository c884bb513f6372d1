// The player is an unseen character, which Drift walks. The robot's body and feet follow it.
#include "art/art.h"
#include "courtyard.h"

#define STRIDE_PER_METRE 3.4f // radians
#define EFFORT_RATE 10.0f     // a second
#define LEAN 0.22f            // radians, at a run
#define WADDLE 0.07f
#define BOB_HEIGHT 0.05f
#define FOOT_SPREAD 0.15f
#define FOOT_SWING 0.2f
#define FOOT_LIFT 0.12f

static const drift_field gait_fields[] = {
    {DRIFT_FIELD(gait_state, stride, F32), .unit = "rad", .help = "How far through two steps"},
    {DRIFT_FIELD(gait_state, effort, F32), .help = "From 0, standing, to 1, running"},
};
const drift_schema gait_schema =
    DRIFT_SCHEMA("gait", gait_state, gait_fields, "How the robot is walking.");

void place_hero(drift_game *game, drift_dvec3 position)
{
    drift_entities *entities = drift_game_entities(game);
    const drift_entity player = named(entities, "player");
    drift_character_component character = drift_character_component_defaults();
    character.has_player = true;
    character.height = HERO_HEIGHT;
    character.speed = 5;
    character.acceleration = 35;
    character.jump_speed = 6.4f;
    character.mass = 20;
    character.push_force = 2500;
    drift_entity_set(entities, player, &drift_character_component_schema, &character, NULL);
    drift_entity_set(entities, player, &gait_schema, NULL, NULL);
    place(entities, player, position, drift_quat_identity());
    // A teleport keeps its momentum.
    drift_body_set_velocity(drift_game_world(game), drift_game_body(game, player),
                            drift_vec3_splat(0));

    show_model(entities, named(entities, "body"), "robot", true);
    show_model(entities, named(entities, "left-foot"), "foot", true);
    show_model(entities, named(entities, "right-foot"), "foot", true);
    pose_hero(game);
}

static void pose_part(drift_entities *entities, const char *name, const drift_transform *hero,
                      drift_vec3 offset, drift_quat turn)
{
    place(entities, named(entities, name),
          drift_dvec3_offset(hero->position, drift_quat_rotate(hero->rotation, offset)),
          drift_quat_multiply(hero->rotation, turn));
}

// `side` is -1 for the left and 1 for the right.
static void pose_foot(drift_entities *entities, const char *name, const drift_transform *hero,
                      gait_state gait, float side)
{
    const float forward = side * gait.effort * (float)drift_sin(gait.stride);
    const float lift = drift_max(side * gait.effort * (float)drift_cos(gait.stride), 0);
    const drift_vec3 offset = {side * FOOT_SPREAD, lift * FOOT_LIFT, -forward * FOOT_SWING};
    pose_part(entities, name, hero, offset, drift_quat_yaw_pitch(0, forward / 2));
}

void pose_hero(drift_game *game)
{
    drift_entities *entities = drift_game_entities(game);
    const drift_entity player = named(entities, "player");
    drift_character_component character;
    drift_entity_get(entities, player, &drift_character_component_schema, &character);
    const float speed =
        drift_vec3_length(drift_vec3_make(character.velocity.x, 0, character.velocity.z));

    gait_state gait;
    drift_entity_get(entities, player, &gait_schema, &gait);
    gait.effort = drift_lerp(gait.effort, speed / character.speed, EFFORT_RATE * TICK_SECONDS);
    if (character.grounded) {
        const bool was_on_left = drift_cos(gait.stride) > 0;
        gait.stride = fmodf(gait.stride + speed * STRIDE_PER_METRE * TICK_SECONDS, 2 * DRIFT_PIF);
        if (was_on_left != (drift_cos(gait.stride) > 0)) {
            drift_game_play(game, "step", NULL, NULL);
        }
    }
    drift_entity_set(entities, player, &gait_schema, &gait, NULL);

    const drift_transform hero = transform_of(entities, player);
    const float sway = gait.effort * (float)drift_cos(gait.stride);
    const drift_quat lean = drift_quat_yaw_pitch(0, -LEAN * gait.effort);
    const drift_quat roll = drift_quat_axis_angle(drift_vec3_make(0, 0, 1), WADDLE * sway);
    pose_part(entities, "body", &hero, drift_vec3_make(0, BOB_HEIGHT * fabsf(sway), 0),
              drift_quat_multiply(lean, roll));
    pose_foot(entities, "left-foot", &hero, gait, -1);
    pose_foot(entities, "right-foot", &hero, gait, 1);
}

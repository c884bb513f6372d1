// Plays a round with the player's own three actions. It remembers nothing, and steers by what it
// sees, so it copes wherever the crates happen to fall.
#include "courtyard.h"

#define TURNING_RATE 3.0f  // a second
#define LINED_UP 0.97f     // the cosine of the angle off a leg's line
#define NEAR 1.7f          // metres from the goal, along the ground
#define OVERHEAD 1.3f      // an orb this far above the feet needs a jump
#define OUT_OF_REACH 2.6f  // and one this far needs its crates toppled
#define BLOCKED_SPEED 0.5f // m/s
#define BOW_TICKS 130      // after the round ends, when it turns to the camera
#define LAST_TICKS 160

// An orb and, if a wall may be in the way, a point from which none is.
typedef struct leg {
    const char *orb;
    bool roundabout;
    drift_dvec3 approach;
} leg;

static const leg route[ORB_COUNT] = {
    {.orb = "orb-path"},
    {.orb = "orb-tower"},
    {.orb = "orb-terrace", .roundabout = true, .approach = {0, 0, -4}},
    {.orb = "orb-leap", .roundabout = true, .approach = {0, 0, -9.6}},
    {.orb = "orb-cloister", .roundabout = true, .approach = {6.5, 0, -4.5}},
    {.orb = "orb-pyramid", .roundabout = true, .approach = {7.5, 0, -4.2}},
    {.orb = "orb-fountain"},
    {.orb = "orb-jump"},
};

// Where it stands for the last picture.
static const drift_dvec3 stage = {-3.2, 0, 4.6};
static const float stage_heading = 0.36f;

static drift_vec3 along_ground(drift_dvec3 from, drift_dvec3 to)
{
    return drift_vec3_make((float)(to.x - from.x), 0, (float)(to.z - from.z));
}

// Eases the view toward `heading`, and pushes the stick, which is relative to the view, `way`.
static void steer(drift_vec2 *actions, drift_vec3 way, float heading)
{
    float *view = &actions[DRIFT_ACTION_HEADING].x;
    *view += remainderf(heading - *view, 2 * DRIFT_PIF) * TURNING_RATE * TICK_SECONDS;
    const drift_vec3 stick = drift_quat_rotate(drift_quat_yaw_pitch(-*view, 0), way);
    actions[DRIFT_ACTION_MOVE] = (drift_vec2){stick.x, -stick.z};
}

static void chase(const drift_entities *entities, const leg *next, drift_vec2 *actions)
{
    const drift_entity player = drift_entity_find(entities, "player");
    const drift_dvec3 feet = transform_of(entities, player).position;
    const drift_dvec3 orb = transform_of(entities, drift_entity_find(entities, next->orb)).position;
    const drift_vec3 to_orb = along_ground(feet, orb);
    const bool near = drift_vec3_length(to_orb) < NEAR;
    const drift_vec3 line = drift_vec3_normalize(along_ground(next->approach, orb));
    const bool lined_up = drift_vec3_dot(drift_vec3_normalize(to_orb), line) > LINED_UP;
    const bool direct = !next->roundabout || near || lined_up;
    const drift_vec3 way =
        drift_vec3_normalize(direct ? to_orb : along_ground(feet, next->approach));
    steer(actions, way, (float)drift_atan2(way.x, -way.z));

    drift_character_component hero;
    drift_entity_get(entities, player, &drift_character_component_schema, &hero);
    const double rise = orb.y - feet.y;
    const bool blocked =
        drift_vec3_length(hero.move) > 0 && drift_vec3_length(hero.velocity) < BLOCKED_SPEED;
    const bool leap = near && rise > OVERHEAD && rise < OUT_OF_REACH;
    const bool held = actions[DRIFT_ACTION_JUMP].x > 0;
    actions[DRIFT_ACTION_JUMP].x = hero.grounded && !held && (leap || blocked) ? 1 : 0;
}

static void take_a_bow(const drift_entities *entities, uint32_t ticks, drift_vec2 *actions)
{
    const drift_dvec3 feet = transform_of(entities, drift_entity_find(entities, "player")).position;
    const drift_vec3 toward_camera = {-0.03f, 0, 0.2f};
    steer(actions, ticks < BOW_TICKS ? along_ground(feet, stage) : toward_camera, stage_heading);
    actions[DRIFT_ACTION_JUMP].x = 0;
}

bool play_demo(drift_game *game, drift_input *input)
{
    const drift_entities *entities = drift_game_entities(game);
    const round_state round = current_round(entities);
    if (round.phase != PHASE_PLAYING) {
        take_a_bow(entities, round.ticks_since_end, input->actions[0]);
        return round.ticks_since_end < LAST_TICKS;
    }
    for (uint32_t i = 0; i < ORB_COUNT; ++i) {
        if (drift_entity_alive(entities, drift_entity_find(entities, route[i].orb))) {
            chase(entities, &route[i], input->actions[0]);
            break;
        }
    }
    return true;
}

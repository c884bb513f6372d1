// A round: the clock, collecting, winning, losing and starting again.
#include "art/art.h"
#include "courtyard.h"

#define REACH 0.8f      // from the hero's middle to an orb's
#define MUSIC_FADE 0.5f // seconds

// The schema puts a struct in the fingerprint, in saves and in --trace.
static const char *const phases[] = {"playing", "won", "lost", NULL};
static const drift_field round_fields[] = {
    {DRIFT_FIELD(round_state, phase, ENUM), .choices = phases, .help = "How the round stands"},
    {DRIFT_FIELD(round_state, collected, U32), .help = "How many orbs the player has"},
    {DRIFT_FIELD(round_state, ticks_left, U32), .initial = {ROUND_TICKS}, .help = "The clock"},
    {DRIFT_FIELD(round_state, ticks_since_end, U32), .help = "How long the banner has been up"},
};
const drift_schema round_schema =
    DRIFT_SCHEMA("round", round_state, round_fields, "The score and the clock.");

static const drift_vec3 over_head = {0, HERO_HEIGHT, 0};
static const spray burst = {"spark", .count = 20, .ticks = 35, .outward = 2.5f, .upward = 4};
static const spray confetti = {"confetti", .count = 1, .ticks = 65, .outward = 2.2f,
                               .upward = 4.5f};

round_state current_round(const drift_entities *entities)
{
    round_state round;
    drift_entity_get(entities, drift_entity_find(entities, "round"), &round_schema, &round);
    return round;
}

void start_round(drift_game *game)
{
    drift_entities *entities = drift_game_entities(game);
    drift_entity_set(entities, named(entities, "round"), &round_schema, NULL, NULL);
    reset_level(game);
    drift_game_play_music(game, "theme", MUSIC_FADE, NULL);
}

static uint32_t collect_orbs(drift_game *game, drift_dvec3 hero)
{
    drift_entities *entities = drift_game_entities(game);
    uint32_t collected = 0;
    // Backward, since destroying an orb moves the last one into its row.
    for (uint32_t row = drift_component_count(entities, &orb_schema); row-- > 0;) {
        const drift_entity orb = drift_component_owner(entities, &orb_schema, row);
        const drift_dvec3 position = transform_of(entities, orb).position;
        if (drift_vec3_length(drift_dvec3_difference(position, hero)) < REACH) {
            drift_entity_destroy(entities, orb);
            throw_sparks(game, &burst, position);
            drift_game_play(game, "orb", NULL, NULL);
            collected += 1;
        }
    }
    return collected;
}

void apply_rules(drift_game *game)
{
    if (drift_game_pressed(game, 0, "restart")) {
        start_round(game);
        return;
    }

    drift_entities *entities = drift_game_entities(game);
    drift_dvec3 hero = transform_of(entities, drift_entity_find(entities, "player")).position;
    hero.y += HERO_HEIGHT / 2;
    round_state round = current_round(entities);
    if (round.phase == PHASE_PLAYING) {
        round.collected += collect_orbs(game, hero);
        round.ticks_left -= 1;
        if (round.collected == ORB_COUNT) {
            round.phase = PHASE_WON;
        } else if (round.ticks_left == 0) {
            round.phase = PHASE_LOST;
        }
        if (round.phase != PHASE_PLAYING) {
            drift_game_play_music(game, "", MUSIC_FADE, NULL);
            drift_game_play(game, round.phase == PHASE_WON ? "won" : "lost", NULL, NULL);
        }
    } else {
        round.ticks_since_end += 1;
    }
    if (round.phase == PHASE_WON) {
        throw_sparks(game, &confetti, drift_dvec3_offset(hero, over_head));
    }
    drift_entity_set(entities, named(entities, "round"), &round_schema, &round, NULL);
}

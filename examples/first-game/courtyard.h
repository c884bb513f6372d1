// The game's components, which hold all of its state, and what each of its files offers the rest.
#ifndef COURTYARD_H
#define COURTYARD_H

#include <drift/drift.h>

#define ORB_COUNT 8
#define TICK_RATE 60
#define ROUND_TICKS (60 * TICK_RATE)
#define TICK_SECONDS (1.0f / TICK_RATE)
#define GRAVITY 16.0f // more than the Earth's, for a brisk jump

// ---- rules.c

typedef enum round_phase {
    PHASE_PLAYING,
    PHASE_WON,
    PHASE_LOST,
} round_phase;

typedef struct round_state {
    round_phase phase;
    uint32_t collected;
    uint32_t ticks_left;
    uint32_t ticks_since_end;
} round_state;
extern const drift_schema round_schema;

round_state current_round(const drift_entities *entities);
void start_round(drift_game *game);
void apply_rules(drift_game *game);

// ---- level.c

// What lasts from round to round.
void create_level(drift_entities *entities);
// Puts the player, the crates and the orbs where a round starts.
void reset_level(drift_game *game);
void run_fountain(drift_game *game);

// ---- orbs.c

typedef struct orb_state {
    float hover;
} orb_state;
extern const drift_schema orb_schema;

void place_orb(drift_entities *entities, const char *name, drift_dvec3 position, float hover);
void move_orbs(drift_game *game);
void draw_halos(drift_game *game, const drift_game_frame *frame);

// ---- hero.c

typedef struct gait_state {
    float stride, effort;
} gait_state;
extern const drift_schema gait_schema;

void place_hero(drift_game *game, drift_dvec3 position);
void pose_hero(drift_game *game);

// ---- sparks.c

typedef struct spark_state {
    drift_vec3 velocity;
    uint32_t ticks_left;
} spark_state;
extern const drift_schema spark_schema;

// A ring of `count` copies of a model, thrown `outward` and `upward` in m/s.
typedef struct spray {
    const char *model;
    uint32_t count, ticks;
    float outward, upward;
} spray;
void throw_sparks(drift_game *game, const spray *kind, drift_dvec3 from);
void move_sparks(drift_entities *entities);

// ---- sounds.c

bool add_sounds(drift_game *game, drift_error *error);
void sound_hero(drift_game *game);
void sound_crates(drift_game *game);

// ---- hud.c and demo.c

void draw_hud(const drift_entities *entities, const drift_game_frame *frame);
bool play_demo(drift_game *game, drift_input *input);

// ---- things.c

// The entity of that name, made if there is none. A NULL name always makes one.
drift_entity named(drift_entities *entities, const char *name);
drift_transform transform_of(const drift_entities *entities, drift_entity entity);
void place(drift_entities *entities, drift_entity entity, drift_dvec3 position,
           drift_quat rotation);
void show_model(drift_entities *entities, drift_entity entity, const char *model, bool shadows);

#endif

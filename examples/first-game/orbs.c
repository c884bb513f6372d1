// Orbs float above whatever is under them, so one that is out of reach sinks when its crates fall.
#include "courtyard.h"

#define LONGEST_DROP 10.0f
#define SETTLING_RATE 4.0f // a second
#define BOB_HEIGHT 0.09f
#define BOB_RATE 2.6 // radians a second
#define SPIN_RATE 1.8f

static const drift_field orb_fields[] = {
    {DRIFT_FIELD(orb_state, hover, F32), .unit = "m", .help = "How high it floats"},
};
const drift_schema orb_schema = DRIFT_SCHEMA("orb", orb_state, orb_fields, "A thing to collect.");

void place_orb(drift_entities *entities, const char *name, drift_dvec3 position, float hover)
{
    const drift_entity orb = named(entities, name);
    drift_entity_set(entities, orb, &orb_schema, &(orb_state){hover}, NULL);
    place(entities, orb, position, drift_quat_yaw_pitch((float)position.x, 0));
    show_model(entities, orb, "orb", true);

    drift_light glow = drift_light_defaults();
    glow.type = DRIFT_LIGHT_POINT;
    glow.color = drift_vec3_make(0.1f, 0.8f, 1);
    glow.intensity = 9000; // candela, to show beside the sun
    glow.range = 3;
    glow.shadows = false; // or the orb would shut its own light in
    drift_entity_set(entities, orb, &drift_light_schema, &glow, NULL);
}

static float drop_below(drift_game *game, drift_dvec3 position)
{
    const drift_entity player = drift_entity_find(drift_game_entities(game), "player");
    const drift_cast down = {.origin = position,
                             .translation = {0, -LONGEST_DROP, 0},
                             .ignore = drift_game_body(game, player)};
    drift_hit hit;
    return drift_world_cast_ray(drift_game_world(game), &down, &hit) ? hit.fraction * LONGEST_DROP
                                                                     : 0;
}

void move_orbs(drift_game *game)
{
    drift_entities *entities = drift_game_entities(game);
    const double seconds = (double)drift_game_ticks(game) / TICK_RATE;
    const drift_quat spin = drift_quat_yaw_pitch(SPIN_RATE * TICK_SECONDS, 0);
    for (uint32_t row = 0; row < drift_component_count(entities, &orb_schema); ++row) {
        const drift_entity entity = drift_component_owner(entities, &orb_schema, row);
        orb_state orb;
        drift_entity_get(entities, entity, &orb_schema, &orb);
        drift_transform now = transform_of(entities, entity);
        // drift_sin, unlike sin, gives the same bits on every machine.
        const double wanted =
            orb.hover + BOB_HEIGHT * drift_sin(BOB_RATE * seconds + now.position.x);
        now.position.y += (wanted - drop_below(game, now.position)) * SETTLING_RATE * TICK_SECONDS;
        place(entities, entity, now.position,
              drift_quat_normalize(drift_quat_multiply(spin, now.rotation)));
    }
}

// A halo faces the eye, which only a frame knows, so it is drawn here and is not an entity.
void draw_halos(drift_game *game, const drift_game_frame *frame)
{
    const drift_entities *entities = drift_game_entities(game);
    for (uint32_t row = 0; row < drift_component_count(entities, &orb_schema); ++row) {
        const drift_entity orb = drift_component_owner(entities, &orb_schema, row);
        const drift_transform shown = drift_game_shown_transform(game, orb, frame->blend);
        drift_draw draw = drift_draw_defaults();
        draw.transform = drift_affine_make(shown.position, frame->view.rotation, shown.scale);
        draw.flags = DRIFT_DRAW_NO_SHADOW;
        drift_game_draw_model(game, "halo", &draw);
    }
}

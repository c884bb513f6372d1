// What the playground's files share.
#ifndef PLAYGROUND_H
#define PLAYGROUND_H

#include <drift/drift.h>

// Marks what goes when the scene is switched.
typedef struct prop {
    drift_text caption;
    drift_vec3 caption_place;
    drift_vec3 nudge; // a velocity that it is given now and then, to keep it moving
} prop;
extern const drift_schema prop_schema;

// Something solid, drawn as it collides.
typedef struct thing {
    drift_collider_component collider;
    drift_vec3 position;
    drift_quat rotation;
    drift_vec3 color;
    bool moves;
} thing;

extern const drift_vec3 stone_color, timber_color;
// One of a few bright ones.
drift_vec3 paint_color(uint32_t index);

// ---- props.c
// Each is light, moves, and stands at the origin.
thing box_thing(drift_vec3 size);
thing sphere_thing(float radius);
thing round_thing(drift_shape_form form, float radius, float height);
thing compound_thing(drift_entities *entities, const drift_collider_part *parts, uint32_t count);
drift_collider_part box_part(drift_vec3 size, drift_vec3 position);

drift_entity add_prop(drift_entities *entities);
drift_entity add_thing(drift_entities *entities, thing what);
drift_entity add_moving(drift_entities *entities, thing what, drift_vec3 position,
                        drift_vec3 color);
drift_entity add_fixed(drift_entities *entities, thing what, drift_vec3 position, drift_vec3 color);
void add_caption(drift_entities *entities, const char *text, drift_vec3 place);
void keep_nudging(drift_entities *entities, drift_entity entity, drift_vec3 velocity);
void nudge_props(drift_entities *entities);
void clear_props(drift_entities *entities);

// ---- shapes.c
bool add_shape_models(drift_game *game, drift_error *error);
// Hills round a paved square.
void add_valley(drift_entities *entities);
void show_shapes(drift_entities *entities);

// ---- joints.c
void show_joints(drift_entities *entities);

// ---- overlay.c
void draw_cords(drift_game *game, const drift_game_frame *frame);
void draw_captions(drift_game *game, const drift_game_frame *frame);
void draw_help(drift_game *game, const drift_game_frame *frame);

#endif

// drift/cloth_component.h: a sheet of drift/cloth.h as an entity of a game. See docs/cloth.md.
#ifndef DRIFT_CLOTH_COMPONENT_H
#define DRIFT_CLOTH_COMPONENT_H

#include "drift/cloth.h"
#include "drift/game.h"

DRIFT_BEGIN_DECLARATIONS

// It comes after the physics module, which it needs, and after the drawing module if there is one.
extern const drift_module drift_cloth_module;

// Which of a cloth's fields gives its shape.
typedef enum drift_cloth_form {
    DRIFT_CLOTH_GRID,
    DRIFT_CLOTH_MODEL,
    DRIFT_CLOTH_TRIANGLES,
} drift_cloth_form;

typedef struct drift_cloth_triangles {
    drift_list positions; // of drift_vec3
    drift_list indices;   // of uint32_t
    drift_list uvs;       // of drift_vec2; none, or one for each position
} drift_cloth_triangles;

// Of the box round its shape, in the entity's X and Y.
typedef enum drift_cloth_pinning {
    DRIFT_PINNED_NONE,
    DRIFT_PINNED_TOP,
    DRIFT_PINNED_LEFT,
    DRIFT_PINNED_TOP_AND_BOTTOM,
    DRIFT_PINNED_TOP_CORNERS,
    DRIFT_PINNED_CORNERS,
} drift_cloth_pinning;

// It is made where the entity then is, at its scale, and never moves the entity. Writing a field
// before `density` makes it again.
typedef struct drift_cloth_component {
    drift_cloth_form form; // grid
    drift_cloth_grid grid;
    drift_text model; // as a mesh's
    drift_cloth_triangles triangles;
    drift_cloth_pinning pinned; // none
    drift_list pins; // of drift_vec3, in the entity's axes; the nearest vertex to each is pinned
    drift_entity holder; // that those pins move with; none means this entity
    // See drift_fabric.
    float density, stretch, stiffness, damping, drag, lift, thickness, friction, push,
        self_distance;
    uint32_t substeps, layers, mask;
    drift_vec3 wind; // if `has_wind`; else the `weather`'s
    bool has_wind;   // false
    bool shadows;    // true
} drift_cloth_component;
drift_cloth_component drift_cloth_component_defaults(void);
extern const drift_schema drift_cloth_component_schema;

// The game's sheets, or NULL without the module; and an entity's, or null. Each first brings them
// up to date with the components. A pin's `carrier` is drift_entity_to_number().
drift_cloths *drift_game_cloths(drift_game *game);
drift_cloth drift_game_cloth(drift_game *game, drift_entity entity);

DRIFT_END_DECLARATIONS
#endif

// Shadow maps, which last from frame to frame in one atlas.
//
// A map is known by what it shows: where it looks from, and the sum of its casters' signatures. It
// is drawn when that changes, whole and before it is read, so it is never stale or partial.
#ifndef DRIFT_RENDER_SHADOWS_H
#define DRIFT_RENDER_SHADOWS_H

#include "base/hash.h"
#include "content/image/parts.h"
#include "view/render/objects.h"

enum {
    DRIFT_MOST_LAMP_MAPS = 126,
};

// A caster, as the last frame had it.
typedef struct drift_caster {
    uint64_t signature; // 0 for an item that casts nothing
    drift_dvec3 center;
    drift_vec3 half_size;
    uint32_t unrest; // frames until it counts as still
} drift_caster;

// Tells what stands still from what moves, with no help from the game.
typedef struct drift_motion {
    DRIFT_ARRAY(drift_caster) casters; // by item
    // Of this frame:
    DRIFT_ARRAY(drift_caster) changes; // to the still ones; one that has gone is negated
    DRIFT_ARRAY(drift_caster) departed;
    DRIFT_ARRAY(uint32_t) movers;
    drift_map departed_by_signature;
} drift_motion;

typedef struct drift_tile_content {
    uint64_t placement, still, moving;
} drift_tile_content;

typedef struct drift_shadow_tile {
    uint64_t placement, shown; // in the atlas
    uint64_t cached;           // in the same place of the cache, which holds only what is still
} drift_shadow_tile;

typedef enum drift_tile_work {
    DRIFT_TILE_CURRENT,
    DRIFT_TILE_DRAW_ALL,
    DRIFT_TILE_FILL_CACHE, // and then as for the next
    DRIFT_TILE_FROM_CACHE,
} drift_tile_work;

// What a lamp's map looks at.
typedef struct drift_lamp_eye {
    drift_dvec3 position;
    drift_mat3 axes;
    float near_distance, reach;
    float lens;     // of a spot's one face, or 0 for a cube
    uint32_t faces; // a bit for each that casters can matter to
    float body;     // a caster that holds the lamp and lies within this of it casts nothing
} drift_lamp_eye;

// The lamp that has a map. It may change places with another, to be sharper.
typedef struct drift_lamp_holder {
    bool held, drawn, counted;
    uint32_t light, rank; // in this frame
    float strength;
    drift_lamp_eye eye;
    uint64_t key;                          // of the eye
    uint64_t still_sums[DRIFT_CUBE_FACES]; // good if it is `counted`
} drift_lamp_holder;

typedef struct drift_lamp_map {
    drift_lamp_holder holder;
    drift_shadow_tile tiles[DRIFT_CUBE_FACES];
} drift_lamp_map;

// The sun's square is on the left, if there has been a sun, and the lamps' maps beside it.
typedef struct drift_atlas_layout {
    uint32_t cascade_side, lamp_side, lamp_count;
    drift_glass_shadows panes;
} drift_atlas_layout;

typedef struct drift_shadows {
    drift_motion motion;
    drift_atlas_layout layout;
    drift_gpu_texture atlas, cache;
    drift_gpu_texture panes; // laid out as the atlas, once there has been any glass
    drift_shadow_tile cascades[CASCADE_COUNT];
    DRIFT_ARRAY(drift_lamp_map) lamps;
    DRIFT_ARRAY(struct drift_shadow_job) jobs; // of this frame
} drift_shadows;

// ---- atlas.c
// The most that a lamp's face can be, beside the sun's cascades on this GPU.
uint32_t drift_lamp_side_that_fits(const drift_gpu *gpu, uint32_t cascade_side);
// 0 for the sharpest maps.
uint32_t drift_lamp_tier(uint32_t map);
// Of the map's first face.
drift_gpu_rectangle drift_lamp_corner(const drift_atlas_layout *layout, uint32_t map);
// For when what was planned was never drawn.
void drift_shadows_forget(drift_shadows *shadows);
void drift_shadows_release(drift_renderer *renderer);

#endif

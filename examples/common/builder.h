// A workbench on which models are put together from simple shapes. Sizes and UVs are in metres.
#ifndef EXAMPLES_BUILDER_H
#define EXAMPLES_BUILDER_H

#include "common/recipe.h"

enum {
    MOST_MATERIALS = 32
};

typedef struct paint {
    uint32_t kind;  // the game's own number for a material
    uint32_t color; // 0xRRGGBB, in sRGB
} paint;

// A box, or the upright cylinder inside it, that keeps the sky from what is near.
typedef struct occluder {
    drift_vec3 middle, half_size;
    bool round;
} occluder;

typedef struct builder {
    drift_affine frame; // what is added is placed within this
    drift_random random;
    drift_geometry parts[MOST_MATERIALS];
    drift_geometry collision;
    occluder *occluders;
    uint32_t occluder_count;
} builder;

static inline drift_vec3 vec3(float x, float y, float z)
{
    return drift_vec3_make(x, y, z);
}

// ---- builder.c

// Moves the frame within itself and turns it about Y. Returns what it was, to be put back.
drift_affine enter(builder *model, drift_vec3 origin, float turn);
float random_between(builder *model, float low, float high);
// In a circle round the origin, in the XY plane.
drift_vec3 on_circle(float radius, float angle);
drift_quat about_z(float angle);
drift_vec4 linear_color(uint32_t color);
// Up to `amount` darker, at random.
paint weathered(builder *model, paint finish, float amount);

// The UV of a texture that is cast on along `normal`.
drift_vec2 project(drift_vec3 position, drift_vec3 normal, drift_vec3 right);

// Releases `shape`.
void add_shape(builder *model, paint finish, drift_geometry shape, drift_vec3 position,
               drift_quat rotation);
// With sharp edges, or else rounded ones if `radius` is more than 0.
drift_geometry box_shape(builder *model, drift_vec3 size, float radius);
void add_box(builder *model, paint finish, drift_vec3 middle, drift_vec3 size, float radius);
void add_ball(builder *model, paint finish, drift_vec3 middle, float radius);
void add_rod(builder *model, paint finish, drift_vec3 from, drift_vec3 to, float radius);
void add_lathe(builder *model, paint finish, drift_vec3 base, const drift_vec2 *outline,
               uint32_t count, uint32_t segments);

// ---- sheets.c

// A surface over u and v from 0 to 1. Seen from the front, u runs right and v runs up.
typedef drift_vec3 sheet(const void *data, float u, float v);
void add_sheet(builder *model, paint finish, uint32_t columns, uint32_t rows, sheet *shape,
               const void *data);
// A flat sheet, with enough vertices to carry shade.
void add_panel(builder *model, paint finish, drift_vec3 corner, drift_vec3 right, drift_vec3 up);
// Panels for the sides and top of a box that is also solid.
void add_block(builder *model, paint finish, drift_vec3 low, drift_vec3 high);

// ---- solids.c. None of these is seen.

// Stops bodies.
void add_barrier(builder *model, drift_vec3 low, drift_vec3 high);
// Stops bodies, and shades what is near. The frame must be turned by whole right angles.
void add_solid(builder *model, drift_vec3 low, drift_vec3 high);
void add_round_solid(builder *model, drift_vec3 base, float radius, float height);

#endif

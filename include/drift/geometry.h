// drift/geometry.h: vertices and indices, and the primitive shapes.
#ifndef DRIFT_GEOMETRY_H
#define DRIFT_GEOMETRY_H

#include "drift/schema.h"
#include "drift/skinning.h"

DRIFT_BEGIN_DECLARATIONS

typedef enum drift_topology {
    DRIFT_TRIANGLES, // counter-clockwise seen from the front
    DRIFT_LINES,
    DRIFT_POINTS,
} drift_topology;

enum {
    DRIFT_UV_SETS = 2
};

// What else a vertex can say of its surface.
typedef struct drift_vertex_traits {
    // From 0 to 1, each multiplies the material's own; 1.
    float emission, roughness, specular, thickness, grain, relief;
    float sun;      // the share of the sun that reaches it; 1
    float sway;     // the share of the material's; -1, which goes by its height in the mesh
    uint32_t slice; // of the material's arrays, the same at a face's three corners; 0
} drift_vertex_traits;
drift_vertex_traits drift_vertex_traits_defaults(void);

// Each array has `vertex_count` items, and all but `positions` may be NULL. A zeroed geometry is
// empty. One that this header's functions made owns its arrays; you may also fill one with your
// own, for any function that takes it as const.
typedef struct drift_geometry {
    drift_topology topology;
    uint32_t vertex_count, index_count;
    drift_vec3 *positions;
    drift_vec3 *normals;            // unit length
    drift_vec4 *tangents;           // toward +U; cross(normal, xyz) * w points up the image
    drift_vec2 *uvs[DRIFT_UV_SETS]; // (0, 0) is the image's top left
    drift_vec4 *colors;             // linear, 0 to 1
    drift_vertex_traits *traits;
    drift_influences *influences;
    uint32_t *indices; // always a list: never a strip, fan or loop
    const drift_allocator *allocator;
} drift_geometry;

void drift_geometry_release(drift_geometry *geometry);
// Refuses an index past the vertices, a partial triangle or line, or a position that is not finite.
bool drift_geometry_check(const drift_geometry *geometry, drift_error *error);
drift_bounds drift_geometry_bounds(const drift_geometry *geometry);

// Shapes are centred on the origin, stand along Y, and have normals, tangents and UVs. Sizes are
// full extents, so a capsule's height includes its ends. `segments` counts the sides round the
// axis, and is kept within 3 to 1,024.
drift_geometry drift_geometry_box(const drift_allocator *allocator, drift_vec3 size);
// With its edges and corners rounded to `radius`, in `segments` steps an edge (made even).
drift_geometry drift_geometry_rounded_box(const drift_allocator *allocator, drift_vec3 size,
                                          float radius, uint32_t segments);
// In the XZ plane, facing up.
drift_geometry drift_geometry_plane(const drift_allocator *allocator, drift_vec2 size);
// Between four corners, given in order round it either way. It faces away from the point, or up
// if that is NULL; edge on to either, it faces whoever sees them run counter-clockwise. The first
// corner is the image's top left.
drift_geometry drift_geometry_quad(const drift_allocator *allocator, const drift_vec3 corners[4],
                                   const drift_vec3 *away_from);
drift_geometry drift_geometry_sphere(const drift_allocator *allocator, float radius,
                                     uint32_t segments);
drift_geometry drift_geometry_capsule(const drift_allocator *allocator, float radius, float height,
                                      uint32_t segments);
drift_geometry drift_geometry_cylinder(const drift_allocator *allocator, float radius, float height,
                                       uint32_t segments);
// Turns an outline of (radius, height) points, listed from the bottom, round the Y axis. A point
// given twice makes a sharp edge.
drift_geometry drift_geometry_lathe(const drift_allocator *allocator, const drift_vec2 *outline,
                                    uint32_t point_count, uint32_t segments);

// These two are the surfaces that drift/physics.h makes of the same values. A refusal gives an
// empty geometry.

// The smallest convex solid that holds the points, or the 64 that stand out most. It has flat
// normals, and no tangents or UVs.
drift_geometry drift_geometry_hull(const drift_allocator *allocator, const drift_vec3 *points,
                                   uint32_t count, drift_error *error);
// A smooth sheet that faces up, of `size` along X and Z. A row of heights runs along X.
drift_geometry drift_geometry_heightfield(const drift_allocator *allocator, const float *heights,
                                          uint32_t columns, uint32_t rows, drift_vec2 size,
                                          drift_error *error);

// Adds a copy of `part`, placed by `transform` and with its colours multiplied by `color`. `whole`
// may start as {.allocator = allocator}; an attribute that only one side has is filled in. Both
// must have one topology. `transform` may be NULL.
void drift_geometry_append(drift_geometry *whole, const drift_geometry *part,
                           const drift_affine *transform, drift_vec4 color);
// Gives each triangle its own flat normal, splitting vertices as needed.
void drift_geometry_make_flat_normals(drift_geometry *geometry);
// Gives each vertex the mean normal of the triangles that share it, by their areas. It allocates
// only if there were no normals.
void drift_geometry_make_smooth_normals(drift_geometry *geometry);
// From the normals and one UV set, splitting vertices where the UVs are mirrored.
void drift_geometry_make_tangents(drift_geometry *geometry, uint32_t uv_set);

// How far each point of the surface may change. The last three hold for each component.
typedef struct drift_simplifying {
    float error;        // in the geometry's own metres; 0.001
    float uv_error;     // 1/1,024
    float color_error;  // 1/255
    float normal_error; // 0.25
} drift_simplifying;
drift_simplifying drift_simplifying_defaults(void);
extern const drift_schema drift_simplifying_schema; // a scene's `simplify`

// A copy with fewer triangles, none of them flipped, on some of the same vertices. It keeps every
// vertex on a border, on a seam of any attribute, or next to one with other traits. Lines, points
// and skinned geometry are copied as they are.
drift_geometry drift_geometry_simplify(const drift_allocator *allocator,
                                       const drift_geometry *geometry,
                                       const drift_simplifying *simplifying);

// The receiver's triangles, clipped to the cube from -0.5 to 0.5 that `box` places, for an image
// cast down the box's -Y with its top toward -Z. Triangles whose cosine to the box's +Y is at most
// `facing` are left out. The result is in the box's axes, so draw it with `box` as its transform.
// It has the receiver's normals and its own UVs and tangents, and is empty if nothing is hit.
// `receiver_transform` may be NULL.
drift_geometry drift_geometry_decal(const drift_allocator *allocator,
                                    const drift_geometry *receiver,
                                    const drift_affine *receiver_transform, const drift_affine *box,
                                    float facing);

typedef struct drift_scattering {
    uint32_t count;   // 100
    uint32_t seed;    // 0
    drift_vec2 scale; // the least and the most; 0.8 and 1.2
    float yaw;        // the width of the range of random turns, which is centred on none; 2 pi
    float align;      // from 0, upright, to 1, along the triangle's normal; 0
    float max_slope;  // steeper ground stays bare; 0.8
} drift_scattering;
drift_scattering drift_scattering_defaults(void);

// Fills `placed`, which has room for `count`, with places in the world spread evenly by area over
// the ground's triangles. A seed gives the same ones on every machine. Returns `count`, or 0 if no
// ground is level enough. `ground_transform` may be NULL; its scale does not pass to what is
// placed.
uint32_t drift_geometry_scatter(const drift_allocator *allocator, const drift_geometry *ground,
                                const drift_affine *ground_transform,
                                const drift_scattering *scattering, drift_affine *placed);

DRIFT_END_DECLARATIONS
#endif

// drift/tailoring.h: what a garment is made of, and making one of skinned geometry.
//
// A garment is particles that are skinned to a figure's joints, and may stray from there as cloth.
// A mesh is bound to them. drift/garment.h moves it. Places and lengths are in the mesh's space as
// it was bound to its skin, which is taken to be in metres.
#ifndef DRIFT_TAILORING_H
#define DRIFT_TAILORING_H

#include "drift/geometry.h"

DRIFT_BEGIN_DECLARATIONS

enum {
    DRIFT_MOST_GARMENT_PARTICLES = 65536,
    DRIFT_MOST_GARMENT_LINKS = 262144,
    DRIFT_MOST_GARMENT_VERTICES = 524288,
    DRIFT_MOST_GARMENT_COLLIDERS = 32,
    DRIFT_MOST_PARTICLE_LINKS = 256, // that one particle is an end or a wing of
};
#define DRIFT_NO_PARTICLE UINT32_MAX

// How it moves.
typedef struct drift_garment_fabric {
    float inertia;     // the share of its wearer's motion that it feels; 0.8
    float damping;     // the rate at which its motion about its wearer dies, a second; 1.5
    float drag;        // a metre: face on, it falls at sqrt(gravity / drag); 0.8
    float flutter;     // how much passing air ripples it, from 0 to 1; 0.5
    float thickness;   // that it keeps from colliders; 0.015
    float stop_radius; // of the spheres that are its backstops and frontstops; 0.5
    // A wearer who moves or turns more than this between two poses has teleported; 2 and 2.
    float teleport_distance, teleport_angle;
    // After a teleport it shows the skin while it settles, and then fades back; 0.3 s each.
    float settle, fade;
} drift_garment_fabric;
drift_garment_fabric drift_garment_fabric_defaults(void);
extern const drift_schema drift_garment_fabric_schema;

// A capsule that may taper, with each end on a joint. Two equal ends make a sphere.
typedef struct drift_garment_collider {
    uint32_t joint, end_joint; // places in the palette; 0
    drift_vec3 center, end_center;
    float radius, end_radius; // 0.1
} drift_garment_collider;
drift_garment_collider drift_garment_collider_defaults(void);
extern const drift_schema drift_garment_collider_schema;

typedef struct drift_garment_particle {
    drift_vec3 position;
    drift_vec3 normal; // unit length, toward the front
    drift_influences influences;
    float mass;  // above 0
    float reach; // the farthest that it strays from its skinned place; 0 holds it there
    // How far it may go behind that place, and before it; negative for no limit.
    float backstop, frontstop;
    uint32_t tether; // a held particle, or DRIFT_NO_PARTICLE
    float tether_length;
} drift_garment_particle;

// Keeps two particles at a distance. With wings it also keeps the angle between the triangles
// (ends[0], ends[1], wings[0]) and (ends[1], ends[0], wings[1]).
typedef struct drift_garment_link {
    uint32_t ends[2];
    uint32_t wings[2]; // both DRIFT_NO_PARTICLE for none
    float length;
    float angle;           // 0 is flat, and a positive one lifts the wings to the front; up to pi
    float compliance;      // in metres a newton; 0 does not stretch
    float bend_compliance; // in radians a newton metre; 0 does not bend
} drift_garment_link;

// Where a vertex of the mesh lies among the particles.
typedef struct drift_garment_binding {
    uint32_t particles[3];
    float weights[3]; // they sum to 1
    float distance;   // from the place that they give, by which another mesh is known
    float share;      // from 0, which follows its own skin, to 1, which follows the particles
} drift_garment_binding;

// One that drift_tailor() made owns its arrays, and you may change what they hold. You may also
// fill one with your own, for any function that takes it as const.
typedef struct drift_tailoring {
    uint32_t particle_count, link_count, collider_count;
    uint32_t vertex_count; // of the mesh, with a binding each
    drift_garment_particle *particles;
    drift_garment_link *links;
    drift_garment_collider *colliders;
    drift_garment_binding *bindings;
    drift_garment_fabric fabric;
    const drift_allocator *allocator;
} drift_tailoring;

void drift_tailoring_release(drift_tailoring *tailoring);
// Refuses, naming the item, whatever is out of range or past the limits above, and a mesh that has
// no skin or is not the one that was bound.
bool drift_tailoring_check(const drift_tailoring *tailoring, const drift_geometry *mesh,
                           drift_error *error);

// The channel of the vertices' colours that says how free each is, from 0, held, to 1.
typedef enum drift_garment_paint {
    DRIFT_PAINT_NONE,
    DRIFT_PAINT_RED,
    DRIFT_PAINT_GREEN,
    DRIFT_PAINT_BLUE,
    DRIFT_PAINT_ALPHA,
} drift_garment_paint;

typedef struct drift_tailoring_settings {
    float held;                // the depth of the part that is held to the skin; 0.03
    drift_vec3 held_side;      // the side that it is measured from; +Y, the top
    drift_garment_paint paint; // none; any other takes the place of those two
    float reach;               // how far the free end may stray, and nearer parts less; 2
    float stiffness;           // from 0, silk, to 1, thick leather; 0.2
    float stretch;             // from 0, none, to 1, knitwear; 0
    float backstop, frontstop; // every particle's; -1, for none
    float bind_distance;       // a vertex this far from the sheet keeps to its skin; 0.1
} drift_tailoring_settings;
drift_tailoring_settings drift_tailoring_settings_defaults(void);
extern const drift_schema drift_tailoring_settings_schema;

typedef struct drift_tailoring_desc {
    const drift_allocator *allocator;
    const drift_geometry *mesh;  // what is drawn: triangles with influences; required
    const drift_geometry *sheet; // the same, whose vertices are the particles; none, for the mesh
    const drift_garment_collider *colliders; // copied; none
    uint32_t collider_count;
    drift_tailoring_settings settings;
    drift_garment_fabric fabric;
} drift_tailoring_desc;
drift_tailoring_desc drift_tailoring_defaults(void);

// Vertices of the sheet in one place become one particle, so seams hold. A piece that is joined to
// nothing held is held itself. It refuses a mesh that lies nowhere near the sheet. A refusal leaves
// `tailoring` empty.
bool drift_tailor(drift_tailoring *tailoring, const drift_tailoring_desc *desc, drift_error *error);

DRIFT_END_DECLARATIONS
#endif

// Uneven ground to try the feet on: hummocks, steps, a ramp and boulders.
#include "character.h"

#define SIZE 90.0f

enum {
    SIDE_POINTS = 181,
    STEPS = 6,
    BOULDERS = 46,
    TREES = 70,
    TUFTS = 24000,
    BLADES = 10,
};

typedef struct land {
    drift_entities *entities;
    drift_random random;
    drift_error *error;
} land;

// Nearly level round the ruin, and rising all round to hide its edge.
static float height_at(float x, float z)
{
    const float u = x / SIZE + 0.5f;
    const float v = z / SIZE + 0.5f;
    const float out = sqrtf(x * x + z * z);
    const float hummocks = 0.9f * (noise(u, v, 30, 30) - 0.5f) + 2.5f * (noise(u, v, 9, 9) - 0.5f);
    return hummocks * smooth(2.5f, 11, out) + smooth(22, 44, out) * (3 + 6 * noise(u, v, 7, 7));
}

static drift_surface rough(drift_vec3 color, float grain_scale)
{
    drift_surface surface = drift_surface_defaults();
    surface.color = color;
    surface.roughness = 0.95f;
    surface.specular = 0.2f;
    surface.grain = 0.13f;
    surface.grain_scale = grain_scale;
    surface.relief = 0.1f;
    surface.relief_scale = grain_scale / 3;
    return surface;
}

// It collides as it is drawn.
static bool add(const land *work, drift_transform transform, const drift_mesh_component *mesh,
                const drift_surface *surface)
{
    drift_collider_component collider = drift_collider_component_defaults();
    collider.form = mesh->form;
    collider.box = mesh->box;
    collider.cylinder = mesh->cylinder;
    collider.hull = mesh->hull;
    collider.heightfield = mesh->heightfield;
    drift_entities *entities = work->entities;
    const drift_entity entity = drift_entity_create(entities, NULL, work->error);
    return drift_entity_set(entities, entity, &drift_transform_schema, &transform, work->error) &&
           drift_entity_set(entities, entity, &drift_mesh_component_schema, mesh, work->error) &&
           drift_entity_set(entities, entity, &drift_surface_schema, surface, work->error) &&
           drift_entity_set(entities, entity, &drift_collider_component_schema, &collider,
                            work->error);
}

static drift_transform at(float x, float y, float z)
{
    return (drift_transform){{x, y, z}, drift_quat_identity(), {1, 1, 1}};
}

static bool add_ground(const land *work)
{
    const uint32_t count = SIDE_POINTS * SIDE_POINTS;
    const float spacing = SIZE / (SIDE_POINTS - 1);
    float *heights = drift_allocate(NULL, count, sizeof(float));
    for (uint32_t row = 0; row < SIDE_POINTS; ++row) {
        for (uint32_t column = 0; column < SIDE_POINTS; ++column) {
            heights[row * SIDE_POINTS + column] =
                height_at((float)column * spacing - SIZE / 2, (float)row * spacing - SIZE / 2);
        }
    }
    drift_mesh_component mesh = drift_mesh_component_defaults();
    mesh.form = DRIFT_FORM_HEIGHTFIELD;
    mesh.heightfield = (drift_heightfield){
        drift_list_make(work->entities, heights, count, sizeof(float)), SIDE_POINTS, {SIZE, SIZE}};
    drift_free(NULL, heights);
    const drift_surface grass = rough(vec3(0.13f, 0.2f, 0.045f), 22);
    return add(work, at(0, 0, 0), &mesh, &grass);
}

// On the first thing that collides, which is the ground.
static bool add_tufts(land *work)
{
    drift_vec3 corners[3 * BLADES];
    drift_vec3 normals[3 * BLADES];
    for (size_t i = 0; i < BLADES; ++i) {
        const drift_vec3 out =
            on_circle(drift_random_range(&work->random, 0.03f, 0.2f), 2.4f * (float)i);
        const drift_vec3 across =
            drift_vec3_scale(drift_vec3_normalize(vec3(-out.y, 0, out.x)), 0.012f);
        const drift_vec3 root = vec3(out.x, -0.02f, out.y);
        corners[3 * i] = drift_vec3_subtract(root, across);
        corners[3 * i + 1] = drift_vec3_add(root, across);
        corners[3 * i + 2] =
            vec3(1.4f * out.x, drift_random_range(&work->random, 0.07f, 0.17f), 1.4f * out.y);
        normals[3 * i] = normals[3 * i + 1] = normals[3 * i + 2] = vec3(0, 1, 0);
    }
    drift_entities *entities = work->entities;
    drift_geometry_component tuft = drift_geometry_component_defaults();
    tuft.positions = drift_list_make(entities, corners, DRIFT_COUNT(corners), sizeof(*corners));
    tuft.normals = drift_list_make(entities, normals, DRIFT_COUNT(normals), sizeof(*normals));
    tuft.shadows = false;
    drift_scatter_component scatter = drift_scatter_component_defaults();
    scatter.ground = drift_component_owner(entities, &drift_collider_component_schema, 0);
    scatter.count = TUFTS;
    scatter.align = 1;
    scatter.tint = vec3(1.5f, 1.1f, 0.7f);
    drift_surface green = drift_surface_defaults();
    green.color = vec3(0.15f, 0.25f, 0.05f);
    green.roughness = 1;
    green.sway = 0.15f;
    const drift_entity entity = drift_entity_create(entities, "grass", work->error);
    return drift_entity_set(entities, entity, &drift_geometry_component_schema, &tuft,
                            work->error) &&
           drift_entity_set(entities, entity, &drift_scatter_component_schema, &scatter,
                            work->error) &&
           drift_entity_set(entities, entity, &drift_surface_schema, &green, work->error);
}

static bool add_stone(land *work, drift_transform transform, drift_vec3 size)
{
    drift_mesh_component mesh = drift_mesh_component_defaults();
    mesh.box = size;
    const float shade = drift_random_range(&work->random, 0.85f, 1.1f);
    const drift_surface stone = rough(drift_vec3_scale(vec3(0.42f, 0.37f, 0.3f), shade), 40);
    return add(work, transform, &mesh, &stone);
}

static bool add_lantern(const land *work, drift_transform transform)
{
    drift_mesh_component mesh = drift_mesh_component_defaults();
    mesh.form = DRIFT_FORM_SPHERE;
    mesh.sphere = 0.17f;
    drift_surface glow = drift_surface_defaults();
    glow.emissive = vec3(3, 1.5f, 0.35f);
    const drift_entity entity = drift_entity_create(work->entities, "lantern", work->error);
    return drift_entity_set(work->entities, entity, &drift_transform_schema, &transform,
                            work->error) &&
           drift_entity_set(work->entities, entity, &drift_mesh_component_schema, &mesh,
                            work->error) &&
           drift_entity_set(work->entities, entity, &drift_surface_schema, &glow, work->error);
}

static bool add_ruin(land *work)
{
    const float rise = 0.17f;
    const float top = rise * (float)STEPS;
    bool added = true;
    for (uint32_t i = 1; added && i < STEPS; ++i) {
        added = add_stone(work, at(0, rise * (float)i - 1, 2.4f - 0.4f * (float)i),
                          vec3(2.6f, 2, 0.4f));
    }
    drift_transform ramp = at(-4.4f, top - 1.02f, -1.5f);
    ramp.rotation = about_z(0.3f);
    return added && add_stone(work, at(0, top - 1, -1.8f), vec3(4.2f, 2, 4)) &&
           add_stone(work, ramp, vec3(5, 0.6f, 1.8f)) &&
           add_stone(work, at(1.6f, top + 0.6f, -1.4f), vec3(0.4f, 1.2f, 0.4f)) &&
           add_stone(work, at(-1.7f, top + 1.1f, -3.4f), vec3(0.5f, 2.2f, 0.5f)) &&
           add_stone(work, at(1.7f, top + 0.85f, -3.4f), vec3(0.5f, 1.7f, 0.5f)) &&
           add_lantern(work, at(1.6f, top + 1.36f, -1.4f));
}

static drift_transform somewhere(land *work, float nearest, float farthest)
{
    const float distance = drift_random_range(&work->random, nearest, farthest);
    const drift_vec3 place =
        on_circle(distance, drift_random_range(&work->random, 0, 2 * DRIFT_PIF));
    return at(place.x, height_at(place.x, place.y), place.y);
}

// A rough ball, or as `point` nears 1, a cone.
static bool add_lump(land *work, drift_transform transform, drift_vec3 size, float point,
                     const drift_surface *surface)
{
    drift_vec3 points[28];
    for (uint32_t i = 0; i < DRIFT_COUNT(points); ++i) {
        const float up = 1 - 2 * (float)i / (DRIFT_COUNT(points) - 1);
        const float radius = drift_lerp(sqrtf(1 - up * up), (1 - up) / 2, point);
        const drift_vec3 round =
            on_circle(radius * drift_random_range(&work->random, 0.8f, 1.1f), 2.4f * (float)i);
        points[i] = drift_vec3_multiply(vec3(round.x, drift_max(up, -0.7f), round.y), size);
    }
    drift_mesh_component mesh = drift_mesh_component_defaults();
    mesh.form = DRIFT_FORM_HULL;
    mesh.hull = drift_list_make(work->entities, points, DRIFT_COUNT(points), sizeof(*points));
    return add(work, transform, &mesh, surface);
}

static bool add_tree(land *work)
{
    const drift_surface bark = rough(vec3(0.12f, 0.07f, 0.04f), 12);
    const drift_surface needles =
        rough(vec3(0.035f, drift_random_range(&work->random, 0.08f, 0.13f), 0.04f), 5);
    const float size = drift_random_range(&work->random, 1.2f, 2);
    drift_transform transform = somewhere(work, 15, 40);
    drift_mesh_component trunk = drift_mesh_component_defaults();
    trunk.form = DRIFT_FORM_CYLINDER;
    trunk.cylinder = (drift_round_size){0.12f * size, 3};
    bool added = add(work, transform, &trunk, &bark);
    transform.position.y += 1.1f;
    for (uint32_t tier = 0; added && tier < 2; ++tier) {
        const float width = size * (1.1f - 0.3f * (float)tier);
        transform.position.y += 0.85f * size;
        added = add_lump(work, transform, vec3(width, 1.2f * size, width), 1, &needles);
    }
    return added;
}

bool make_land(drift_game *game, drift_error *error)
{
    land work = {drift_game_entities(game), {7}, error};
    bool added = add_ground(&work) && add_tufts(&work) && add_ruin(&work);
    const drift_surface rock = rough(vec3(0.3f, 0.29f, 0.27f), 30);
    for (uint32_t i = 0; added && i < BOULDERS; ++i) {
        const float size = drift_random_range(&work.random, 0.35f, 1.1f);
        added = add_lump(&work, somewhere(&work, 7.5f, 24), vec3(size, 0.4f * size, 0.8f * size), 0,
                         &rock);
    }
    for (uint32_t i = 0; added && i < TREES; ++i) {
        added = add_tree(&work);
    }
    return added;
}

// The player's model, and the components that move it.
#include "character.h"

#define HEIGHT 1.85f

typedef struct dresser {
    drift_entities *entities;
    drift_entity hero;
    const drift_model *model;
    float scale;
    drift_error *error;
} dresser;

#define SET(work, entity, type, value)                                                             \
    drift_entity_set((work)->entities, entity, &type##_schema, value, (work)->error)

static drift_text text(const dresser *work, const char *name)
{
    return drift_text_make(work->entities, name);
}

static drift_vec3 place_of(const dresser *work, uint32_t node)
{
    return drift_vec3_scale(drift_vec3_from(work->model->nodes[node].world.origin), work->scale);
}

// Some rigs hang their feet from the root, and then there is no leg to bend.
static bool has_leg(const dresser *work, const char *foot)
{
    uint32_t node = find_node(work->model, foot);
    for (uint32_t above = 0; above < 3 && node != DRIFT_NONE; ++above) {
        const uint32_t parent = work->model->nodes[node].parent;
        node = parent != DRIFT_NONE && place_of(work, parent).y > 0 ? parent : DRIFT_NONE;
    }
    return node != DRIFT_NONE;
}

static bool animate(const dresser *work)
{
    drift_transform transform;
    drift_entity_get(work->entities, work->hero, &drift_transform_schema, &transform);
    transform.scale = drift_vec3_splat(work->scale);
    drift_mesh_component mesh = drift_mesh_component_defaults();
    mesh.form = DRIFT_FORM_MODEL;
    mesh.model = text(work, "hero");
    drift_animator_component animator = drift_animator_component_defaults();
    animator.file = text(work, "hero.json");
    animator.hidden = list_spares(work->entities, work->model);
    return SET(work, work->hero, drift_transform, &transform) &&
           SET(work, work->hero, drift_mesh_component, &mesh) &&
           SET(work, work->hero, drift_animator_component, &animator) &&
           SET(work, work->hero, drift_ragdoll_component, NULL);
}

static bool plant_feet(const dresser *work)
{
    const drift_text ankles[] = {text(work, "left_foot"), text(work, "right_foot")};
    drift_planted_feet_component feet = drift_planted_feet_component_defaults();
    feet.joints = drift_list_make(work->entities, ankles, DRIFT_COUNT(ankles), sizeof(*ankles));
    return SET(work, work->hero, drift_planted_feet_component, &feet);
}

static bool loosen_cap(const dresser *work)
{
    drift_spring_chain cap = drift_spring_chain_defaults();
    cap.joint = text(work, "cap");
    cap.frequency = 3.5f;
    cap.damping = 0.2f;
    cap.limit = 0.05f;
    const drift_spring_joints_component springs = {
        drift_list_make(work->entities, &cap, 1, sizeof(cap))};
    return SET(work, work->hero, drift_spring_joints_component, &springs);
}

static bool watch_the_lantern(const dresser *work)
{
    drift_look_at_component look = drift_look_at_component_defaults();
    look.target = drift_entity_find(work->entities, "lantern");
    look.limit = 50;
    look.weight = 0;
    return SET(work, work->hero, drift_look_at_component, &look);
}

// A body, shoulders and two legs, as wide as the model's shoulders say.
static drift_list list_limbs(const dresser *work, float width, float neck)
{
    const drift_text chest = text(work, "chest");
    drift_garment_limb limbs[6] = {
        {text(work, "hips"),
         chest,
         {0, -0.2f * width, 0},
         {0, 0.3f * neck, 0},
         0.85f * width,
         0.78f * width},
        {chest, chest, {-width, 0.6f * neck, 0}, {width, 0.6f * neck, 0}, 0.36f * width, 0}};
    const drift_model_node *nodes = work->model->nodes;
    for (uint32_t side = 0; side < 2; ++side) {
        const drift_model_node *foot =
            &nodes[find_node(work->model, side ? "left_foot" : "right_foot")];
        const drift_text knee = text(work, nodes[foot->parent].name);
        limbs[2 + 2 * side] =
            (drift_garment_limb){text(work, nodes[nodes[foot->parent].parent].name), knee,
                                 .radius = 0.5f * width, .end_radius = 0.4f * width};
        limbs[3 + 2 * side] =
            (drift_garment_limb){knee, text(work, foot->name), .radius = 0.42f * width};
    }
    return drift_list_make(work->entities, limbs, DRIFT_COUNT(limbs), sizeof(*limbs));
}

static bool put_on_cape(const dresser *work)
{
    const float chest = place_of(work, find_node(work->model, "chest")).y;
    const float neck = 0.85f * (place_of(work, find_node(work->model, "head")).y - chest);
    const float width =
        drift_max(fabsf(place_of(work, find_node(work->model, "right_arm")).x), 0.2f) *
        drift_clamp(1.2f / chest, 1, 1.45f);
    drift_garment_component cape = drift_garment_component_defaults();
    cape.drape.joint = text(work, "chest");
    cape.drape.offset.y = neck;
    cape.drape.top = (drift_vec2){0.5f * width, 0.5f * width};
    cape.drape.hem = (drift_vec2){2.2f * width, 2 * width};
    cape.drape.length = 0.76f * (chest + neck);
    cape.drape.arc = 150;
    cape.limbs = list_limbs(work, width, neck);
    cape.tailoring.held = 0.06f;
    cape.tailoring.stiffness = 0.15f;
    drift_surface wool = drift_surface_defaults();
    wool.color = vec3(0.42f, 0.025f, 0.02f);
    wool.roughness = 0.85f;
    const drift_entity entity = drift_entity_create(work->entities, "cape", work->error);
    return drift_entity_set_parent(work->entities, entity, work->hero, work->error) &&
           SET(work, entity, drift_garment_component, &cape) &&
           SET(work, entity, drift_surface, &wool);
}

bool dress_hero(drift_game *game, drift_entity hero, const char *path, drift_error *error)
{
    const looks style = {0xe8b08a, 0x2f6f8f, 0x5b5142, 0x5a3520, 0xb02a22, false};
    drift_model *model = path ? load_stranger(path, error) : make_person(&style);
    if (!model || !drift_game_add_model(game, "hero", model, error)) {
        return false;
    }
    const dresser work = {drift_game_entities(game), hero, model,
                          path ? HEIGHT / drift_max(model->bounds.max.y, 0.01f) : 1, error};
    const bool has_legs = has_leg(&work, "left_foot") && has_leg(&work, "right_foot");
    const bool has_head = find_node(model, "head") != DRIFT_NONE;
    const bool has_body =
        find_node(model, "hips") != DRIFT_NONE && find_node(model, "chest") != DRIFT_NONE;
    return animate(&work) && (!has_legs || plant_feet(&work)) && (path || loosen_cap(&work)) &&
           (!has_head || watch_the_lantern(&work)) &&
           (!(has_legs && has_head && has_body) || put_on_cape(&work)) &&
           drift_game_animator(game, hero, NULL, error);
}

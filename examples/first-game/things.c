// Shorthand for what the game does to every kind of entity.
//
// Here and elsewhere the game passes no drift_error, so Drift prints any refusal itself.
#include "courtyard.h"

drift_entity named(drift_entities *entities, const char *name)
{
    const drift_entity found = name ? drift_entity_find(entities, name) : (drift_entity){0};
    return drift_entity_alive(entities, found) ? found : drift_entity_create(entities, name, NULL);
}

drift_transform transform_of(const drift_entities *entities, drift_entity entity)
{
    drift_transform transform;
    drift_entity_get(entities, entity, &drift_transform_schema, &transform);
    return transform;
}

void place(drift_entities *entities, drift_entity entity, drift_dvec3 position, drift_quat rotation)
{
    const drift_transform transform = {position, rotation, drift_vec3_splat(1)};
    drift_entity_set(entities, entity, &drift_transform_schema, &transform, NULL);
}

void show_model(drift_entities *entities, drift_entity entity, const char *model, bool shadows)
{
    drift_mesh_component mesh = drift_mesh_component_defaults();
    mesh.form = DRIFT_FORM_MODEL;
    mesh.model = drift_text_make(entities, model);
    mesh.shadows = shadows;
    drift_entity_set(entities, entity, &drift_mesh_component_schema, &mesh, NULL);
}

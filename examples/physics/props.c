#include "playground.h"

#define DENSITY 150.0f

static const drift_field prop_fields[] = {
    {DRIFT_FIELD(prop, caption, TEXT)},
    {DRIFT_FIELD(prop, caption_place, VEC3)},
    {DRIFT_FIELD(prop, nudge, VEC3)},
};
const drift_schema prop_schema = DRIFT_SCHEMA("prop", prop, prop_fields, "Part of a scene");

const drift_vec3 stone_color = {0.5f, 0.45f, 0.37f};
const drift_vec3 timber_color = {0.16f, 0.085f, 0.04f};

drift_vec3 paint_color(uint32_t index)
{
    static const drift_vec3 colors[] = {{0.8f, 0.13f, 0.05f},
                                        {0.9f, 0.5f, 0.05f},
                                        {0.03f, 0.4f, 0.42f},
                                        {0.8f, 0.74f, 0.6f},
                                        {0.05f, 0.16f, 0.5f}};
    return colors[index % DRIFT_COUNT(colors)];
}

static thing thing_of(drift_shape_form form)
{
    thing made = {drift_collider_component_defaults(), .rotation = drift_quat_identity(),
                  .moves = true};
    made.collider.form = form;
    made.collider.density = DENSITY;
    return made;
}

thing box_thing(drift_vec3 size)
{
    thing made = thing_of(DRIFT_FORM_BOX);
    made.collider.box = size;
    return made;
}

thing sphere_thing(float radius)
{
    thing made = thing_of(DRIFT_FORM_SPHERE);
    made.collider.sphere = radius;
    return made;
}

thing round_thing(drift_shape_form form, float radius, float height)
{
    thing made = thing_of(form);
    made.collider.capsule = made.collider.cylinder = (drift_round_size){radius, height};
    return made;
}

thing compound_thing(drift_entities *entities, const drift_collider_part *parts, uint32_t count)
{
    thing made = thing_of(DRIFT_FORM_COMPOUND);
    made.collider.compound = drift_list_make(entities, parts, count, sizeof(*parts));
    return made;
}

drift_collider_part box_part(drift_vec3 size, drift_vec3 position)
{
    drift_collider_part part = drift_collider_part_defaults();
    part.box = size;
    part.position = position;
    return part;
}

drift_entity add_prop(drift_entities *entities)
{
    const drift_entity entity = drift_entity_create(entities, NULL, NULL);
    drift_entity_set(entities, entity, &prop_schema, NULL, NULL);
    return entity;
}

drift_entity add_thing(drift_entities *entities, thing what)
{
    const drift_entity entity = add_prop(entities);
    const drift_collider_component *collider = &what.collider;
    const drift_transform transform = {drift_dvec3_from(what.position), what.rotation,
                                       drift_vec3_splat(1)};
    const drift_mesh_component mesh = {.form = collider->form,
                                       .box = collider->box,
                                       .sphere = collider->sphere,
                                       .capsule = collider->capsule,
                                       .cylinder = collider->cylinder,
                                       .model = collider->model,
                                       .hull = collider->hull,
                                       .compound = collider->compound,
                                       .heightfield = collider->heightfield,
                                       .shadows = true};
    drift_surface surface = drift_surface_defaults();
    surface.color = what.color;
    surface.roughness = what.moves ? 0.4f : 0.95f;
    drift_entity_set(entities, entity, &drift_transform_schema, &transform, NULL);
    drift_entity_set(entities, entity, &drift_collider_component_schema, collider, NULL);
    drift_entity_set(entities, entity, &drift_mesh_component_schema, &mesh, NULL);
    drift_entity_set(entities, entity, &drift_surface_schema, &surface, NULL);
    if (what.moves) {
        drift_entity_set(entities, entity, &drift_body_component_schema, NULL, NULL);
    }
    return entity;
}

drift_entity add_moving(drift_entities *entities, thing what, drift_vec3 position, drift_vec3 color)
{
    what.position = position;
    what.color = color;
    return add_thing(entities, what);
}

drift_entity add_fixed(drift_entities *entities, thing what, drift_vec3 position, drift_vec3 color)
{
    what.position = position;
    what.color = color;
    what.moves = false;
    return add_thing(entities, what);
}

void add_caption(drift_entities *entities, const char *text, drift_vec3 place)
{
    const prop sign = {.caption = drift_text_make(entities, text), .caption_place = place};
    drift_entity_set(entities, add_prop(entities), &prop_schema, &sign, NULL);
}

void keep_nudging(drift_entities *entities, drift_entity entity, drift_vec3 velocity)
{
    drift_entity_set(entities, entity, &prop_schema, &(prop){.nudge = velocity}, NULL);
}

void nudge_props(drift_entities *entities)
{
    for (uint32_t row = 0; row < drift_component_count(entities, &prop_schema); ++row) {
        const drift_entity entity = drift_component_owner(entities, &prop_schema, row);
        prop each;
        drift_body_component body;
        drift_entity_get(entities, entity, &prop_schema, &each);
        if (drift_vec3_length(each.nudge) > 0 &&
            drift_entity_get(entities, entity, &drift_body_component_schema, &body)) {
            body.velocity = each.nudge;
            drift_entity_set(entities, entity, &drift_body_component_schema, &body, NULL);
        }
    }
}

void clear_props(drift_entities *entities)
{
    while (drift_component_count(entities, &prop_schema) > 0) {
        drift_entity_destroy(entities, drift_component_owner(entities, &prop_schema, 0));
    }
}

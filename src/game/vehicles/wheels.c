// From a vehicle's children to its wheels, and back.
#include "game/drawing/drawing.h"
#include "game/vehicles/vehicles.h"
#include "sim/entities/watch.h"

#define PUBLISH(entities, entity, member)                                                          \
    drift_entity_publish(entities, entity, &drift_wheel_component_schema,                          \
                         offsetof(drift_wheel_component, member))

#define ON_THE_MIDDLE 0.01f // as a share of the distance from the first axle to the last

drift_entity drift_next_wheel(const drift_entities *entities, drift_entity vehicle,
                              drift_entity wheel)
{
    drift_entity child = wheel.generation ? drift_entity_next_sibling(entities, wheel)
                                          : drift_entity_first_child(entities, vehicle);
    while (child.generation && (!drift_entity_has(entities, child, &drift_wheel_component_schema) ||
                                drift_entity_parked(entities, child))) {
        child = drift_entity_next_sibling(entities, child);
    }
    return child;
}

// Its transform is about to be overwritten, so the component takes over what that said.
static drift_wheel_component read_wheel(drift_entities *entities, drift_entity entity)
{
    drift_wheel_component wheel;
    drift_entity_get(entities, entity, &drift_wheel_component_schema, &wheel);
    if (wheel.has_position && wheel.has_rotation) {
        return wheel;
    }
    drift_transform transform;
    drift_entity_get(entities, entity, &drift_transform_schema, &transform);
    wheel.position = wheel.has_position ? wheel.position : drift_vec3_from(transform.position);
    wheel.rotation = wheel.has_rotation ? wheel.rotation : transform.rotation;
    wheel.has_position = wheel.has_rotation = true;
    drift_error refused_with_the_vehicle;
    drift_entity_set(entities, entity, &drift_wheel_component_schema, &wheel,
                     &refused_with_the_vehicle);
    return wheel;
}

uint32_t drift_describe_wheels(drift_entities *entities, drift_entity vehicle,
                               drift_wheel_desc wheels[DRIFT_VEHICLE_MAX_WHEELS])
{
    const drift_vec3 scale = drift_entity_world_transform(entities, vehicle).scale;
    drift_wheel_component given[DRIFT_VEHICLE_MAX_WHEELS];
    drift_bounds span = drift_bounds_empty();
    uint32_t count = 0;
    for (drift_entity child = {0}; (child = drift_next_wheel(entities, vehicle, child)).generation;
         ++count) {
        if (count < DRIFT_VEHICLE_MAX_WHEELS) {
            given[count] = read_wheel(entities, child);
            given[count].position = drift_vec3_multiply(given[count].position, scale);
            span = drift_bounds_include(span, given[count].position);
        }
    }
    for (uint32_t i = 0; i < drift_min_u32(count, DRIFT_VEHICLE_MAX_WHEELS); ++i) {
        const drift_wheel_component *wheel = &given[i];
        const bool front = drift_bounds_center(span).z - wheel->position.z >
                           ON_THE_MIDDLE * drift_bounds_size(span).z;
        wheels[i] = (drift_wheel_desc){wheel->position,
                                       wheel->radius * fabsf(scale.y),
                                       wheel->has_steer ? wheel->steer : (float)front,
                                       wheel->drive,
                                       wheel->has_handbrake ? wheel->handbrake : (float)!front,
                                       wheel->grip};
    }
    return count;
}

static void publish_wheel(drift_entities *entities, drift_entity entity,
                          const drift_wheel_status *status, drift_vec3 scale)
{
    drift_wheel_component wheel;
    drift_entity_get(entities, entity, &drift_wheel_component_schema, &wheel);
    *(bool *)PUBLISH(entities, entity, grounded) = status->grounded;
    *(float *)PUBLISH(entities, entity, load) = status->load;
    *(float *)PUBLISH(entities, entity, slip) = status->slip;
    *(float *)PUBLISH(entities, entity, side_slip) = status->side_slip;
    drift_transform transform;
    drift_entity_get(entities, entity, &drift_transform_schema, &transform);
    transform.position =
        drift_dvec3_make(wheel.position.x, status->position.y / scale.y, wheel.position.z);
    transform.rotation =
        drift_quat_normalize(drift_quat_multiply(status->rotation, wheel.rotation));
    drift_error not_finite;
    drift_entity_set(entities, entity, &drift_transform_schema, &transform, &not_finite);
}

void drift_publish_wheels(const drift_game_vehicle_data *self, drift_entity entity)
{
    drift_entities *entities = self->game->entities;
    const drift_vehicle vehicle = drift_vehicle_of(self, entity);
    const drift_vec3 scale = drift_entity_world_transform(entities, entity).scale;
    drift_entity child = {0};
    for (uint32_t i = 0; (child = drift_next_wheel(entities, entity, child)).generation; ++i) {
        const drift_wheel_status status = drift_vehicle_get_wheel(self->vehicles, vehicle, i);
        if (status.radius > 0) {
            publish_wheel(entities, child, &status, scale);
        }
    }
}

static bool draw_plain_wheel(drift_game *game, const drift_transform *body,
                             const drift_wheel_status *wheel, drift_error *error)
{
    // A tyre, and a bar across it that shows it turn. The sizes are in radii.
    static const struct {
        drift_shape_form form;
        drift_vec3 size;
        drift_vec4 color;
    } parts[] = {{DRIFT_FORM_CYLINDER, {2, 0.7f, 2}, {0.02f, 0.02f, 0.02f, 1}},
                 {DRIFT_FORM_BOX, {1.2f, 0.74f, 0.3f}, {0.6f, 0.6f, 0.6f, 1}}};
    const drift_quat on_its_side = drift_quat_axis_angle(drift_vec3_make(0, 0, 1), DRIFT_PIF / 2);
    const drift_quat turn = drift_quat_normalize(body->rotation);
    bool drawn = true;
    for (uint32_t i = 0; drawn && i < DRIFT_COUNT(parts); ++i) {
        drift_draw draw = drift_draw_defaults();
        draw.transform = drift_affine_make(
            drift_dvec3_offset(body->position, drift_quat_rotate(turn, wheel->position)),
            drift_quat_multiply(drift_quat_multiply(turn, wheel->rotation), on_its_side),
            drift_vec3_scale(parts[i].size, wheel->radius));
        draw.tint = parts[i].color;
        drawn = drift_draw_shape(game, parts[i].form, draw, error);
    }
    return drawn;
}

bool drift_draw_plain_wheels(drift_game *game, void *data, drift_game_drawing *drawing,
                             drift_error *error)
{
    const drift_game_vehicle_data *self = data;
    const drift_schema *schema = &drift_vehicle_component_schema;
    const drift_game_drawer *drawer = drift_game_module_data(game, &drift_drawing_module);
    bool drawn = true;
    for (uint32_t row = 0;
         drawer && drawer->renderer && row < drift_component_count(game->entities, schema); ++row) {
        const drift_entity entity = drift_component_owner(game->entities, schema, row);
        if (!drift_has_shape(game, entity) ||
            drift_next_wheel(game->entities, entity, (drift_entity){0}).generation) {
            continue;
        }
        const drift_vehicle vehicle = drift_vehicle_of(self, entity);
        const drift_transform body =
            drift_game_shown_transform(game, entity, drawing->frame->blend);
        const uint32_t count = drift_vehicle_get_status(self->vehicles, vehicle).wheels;
        for (uint32_t i = 0; drawn && i < count; ++i) {
            const drift_wheel_status wheel = drift_vehicle_get_wheel(self->vehicles, vehicle, i);
            drawn = draw_plain_wheel(game, &body, &wheel, error);
        }
    }
    return drawn;
}

// Small things that fly, shrink and vanish: an orb's burst, confetti and the fountain's spray.
#include "courtyard.h"

#define SPARK_GRAVITY 9.81f
#define SHRINKING_TICKS 15.0f
#define SLOWEST_SHARE 0.75f

static const drift_field spark_fields[] = {
    {DRIFT_FIELD(spark_state, velocity, VEC3), .unit = "m/s", .help = "How it is flying"},
    {DRIFT_FIELD(spark_state, ticks_left, U32), .help = "Until it vanishes"},
};
const drift_schema spark_schema =
    DRIFT_SCHEMA("spark", spark_state, spark_fields, "A speck that touches nothing.");

void throw_sparks(drift_game *game, const spray *kind, drift_dvec3 from)
{
    drift_entities *entities = drift_game_entities(game);
    drift_random random = {(uint32_t)drift_game_ticks(game)};
    for (uint32_t i = 0; i < kind->count; ++i) {
        const drift_quat way =
            drift_quat_yaw_pitch(drift_random_range(&random, 0, 2 * DRIFT_PIF), 0);
        const float outward = kind->outward * drift_random_range(&random, SLOWEST_SHARE, 1);
        const float upward = kind->upward * drift_random_range(&random, SLOWEST_SHARE, 1);
        const spark_state spark = {drift_quat_rotate(way, drift_vec3_make(outward, upward, 0)),
                                   kind->ticks};
        const drift_entity entity = named(entities, NULL);
        drift_entity_set(entities, entity, &spark_schema, &spark, NULL);
        place(entities, entity, from, way);
        show_model(entities, entity, kind->model, false);
    }
}

void move_sparks(drift_entities *entities)
{
    for (uint32_t row = drift_component_count(entities, &spark_schema); row-- > 0;) {
        const drift_entity entity = drift_component_owner(entities, &spark_schema, row);
        spark_state spark;
        drift_entity_get(entities, entity, &spark_schema, &spark);
        if (spark.ticks_left == 0) {
            drift_entity_destroy(entities, entity);
            continue;
        }
        spark.ticks_left -= 1;
        spark.velocity.y -= SPARK_GRAVITY * TICK_SECONDS;
        drift_entity_set(entities, entity, &spark_schema, &spark, NULL);

        const drift_transform moved = {
            drift_dvec3_offset(transform_of(entities, entity).position,
                               drift_vec3_scale(spark.velocity, TICK_SECONDS)),
            drift_quat_look(spark.velocity, drift_vec3_make(0, 1, 0)),
            drift_vec3_splat(drift_min((float)(spark.ticks_left + 1) / SHRINKING_TICKS, 1)),
        };
        drift_entity_set(entities, entity, &drift_transform_schema, &moved, NULL);
    }
}

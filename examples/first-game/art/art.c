// The list of models.
#include "art.h"

#include "models.h"

static const struct {
    const char *name;
    void (*build)(builder *model);
    const char *collision_name;
} models[] = {
    {"courtyard", build_courtyard, "courtyard-collision"},
    {"water", build_water, NULL},
    {"coast", build_coast, NULL},
    {"crate", build_crate, NULL},
    {"robot", build_robot, NULL},
    {"foot", build_foot, NULL},
    {"orb", build_orb, NULL},
    {"halo", build_halo, NULL},
    {"spark", build_spark, NULL},
    {"confetti", build_confetti, NULL},
    {"drop", build_drop, NULL},
};

static drift_model *finish(builder *built)
{
    drift_model *model = drift_model_create(NULL);
    const drift_affine unmoved = drift_affine_identity();
    for (material kind = 0; kind < MATERIAL_COUNT; ++kind) {
        drift_geometry *part = &built->parts[kind];
        if (part->vertex_count > 0) {
            const bool shaded = built->occluder_count > 0 && kind != FOLIAGE;
            if (shaded) {
                bake_shade(built, part);
            }
            const uint32_t mesh =
                drift_model_add_mesh(model, part, add_material(model, kind, shaded));
            drift_model_add_node(model, mesh, &unmoved);
        }
    }
    return model;
}

static drift_model *finish_collision(builder *built)
{
    drift_model *model = drift_model_create(NULL);
    const drift_affine unmoved = drift_affine_identity();
    drift_model_add_node(model, drift_model_add_mesh(model, &built->collision, DRIFT_NONE),
                         &unmoved);
    return model;
}

bool add_models(drift_game *game, drift_error *error)
{
    for (uint32_t i = 0; i < DRIFT_COUNT(models); ++i) {
        builder built = {.frame = drift_affine_identity()};
        models[i].build(&built);
        const char *collision = models[i].collision_name;
        const bool added =
            drift_game_add_model(game, models[i].name, finish(&built), error) &&
            (!collision || drift_game_add_model(game, collision, finish_collision(&built), error));
        drift_geometry_release(&built.collision);
        drift_free(NULL, built.occluders);
        if (!added) {
            return false;
        }
    }
    return true;
}

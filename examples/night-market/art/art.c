// The list of models.
#include "art.h"

static const struct {
    const char *name;
    maker *build;
    uint32_t variant;
} models[] = {
    {"paving", build_paving, 0},
    {"warehouse", build_house, 0},
    {"shop", build_house, 1},
    {"inn", build_house, 2},
    {"tea-house", build_house, 3},
    {"tower", build_tower, 0},
    {"gate", build_gate, 0},
    {"noodle-stall", build_stall, NOODLES},
    {"fruit-stall", build_stall, FRUIT},
    {"pottery-stall", build_stall, POTTERY},
    {"crates", build_crates, 0},
    {"tree", build_tree, 0},
    {"seller", build_figure, false},
    {"walker", build_figure, true},
    {"red-lantern", build_lantern, RED_PAPER},
    {"amber-lantern", build_lantern, AMBER_PAPER},
    {"bulb", build_bulb, 0},
    {"cord", build_cord, 0},
    {"tea-sign", build_sign, CYAN_NEON},
    {"inn-sign", build_sign, PINK_NEON},
    {"light-box", build_light_box, 0},
    {"pierced-lamp", build_pierced_lamp, 0},
    {"brazier", build_brazier, 0},
    {"fire", build_fire, 0},
};

static drift_model *make_model(maker *build, uint32_t variant)
{
    builder built = {.frame = drift_affine_identity(), .random = {variant}};
    build(&built, variant);

    drift_model *model = drift_model_create(NULL);
    const drift_affine origin = drift_affine_identity();
    for (material kind = 0; kind < MATERIAL_COUNT; ++kind) {
        if (built.parts[kind].vertex_count > 0) {
            const drift_model_material made = follow_recipe(model, &recipes[kind]);
            const uint32_t look = drift_model_add_material(model, &made);
            drift_model_add_node(model, drift_model_add_mesh(model, &built.parts[kind], look),
                                 &origin);
        }
    }
    return model;
}

bool add_models(drift_game *game, drift_error *error)
{
    for (uint32_t i = 0; i < DRIFT_COUNT(models); ++i) {
        drift_model *model = make_model(models[i].build, models[i].variant);
        if (!drift_game_add_model(game, models[i].name, model, error)) {
            return false;
        }
    }
    return true;
}

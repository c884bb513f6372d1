// The order of the passes that a model and each of its authored levels go through.
#include "tools/bake/passes/passes.h"

void drift_bake_tidy(drift_baker *baker, drift_model *model)
{
    const uint32_t unseen = drift_bake_prune_meshes(model);
    if (unseen > 0) {
        drift_baker_note(baker, "Dropped %u mesh%s that no node shows", unseen,
                         unseen == 1 ? "" : "es");
    }
    if (baker->options.blend_as_cutout) {
        drift_bake_cut_out_blends(baker, model);
    }
    drift_bake_tidy_surfaces(baker, model);
}

void drift_bake_meshes(drift_baker *baker, drift_model *model)
{
    const drift_bake_options *options = &baker->options;
    drift_bake_strip(baker, model);
    drift_bake_weld(baker, model);
    // Before anything that could treat two copies differently.
    if (!options->no_instances) {
        drift_bake_instance(baker, model);
    }
    if (options->simplify > 0) {
        drift_simplifying simplifying = drift_simplifying_defaults();
        simplifying.error = options->simplify;
        drift_bake_simplify(baker, model, &simplifying);
    }
    if (options->merge) {
        drift_bake_merge(baker, model);
    }
    drift_bake_order(baker, model);
}

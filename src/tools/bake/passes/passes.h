// What the baker does to a model. Each pass leaves its parts current, notes what it changed, and
// gives the same result with any number of threads. One that refuses fills the baker's `error`.
#ifndef DRIFT_TOOLS_BAKE_PASSES_H
#define DRIFT_TOOLS_BAKE_PASSES_H

#include "drift/drft.h"
#include "tools/bake/baker.h"

// ---- Runs of those below, as the options ask

// Drops and merges what is unused or repeated, without touching a vertex.
void drift_bake_tidy(drift_baker *baker, drift_model *model);
void drift_bake_meshes(drift_baker *baker, drift_model *model);

// ---- Materials and images

// Merges those that are equal, and drops those that nothing uses.
void drift_bake_tidy_surfaces(drift_baker *baker, drift_model *model);
void drift_bake_cut_out_blends(drift_baker *baker, drift_model *model);
// Decodes each image, to find damage now and not in the game. `thumbnails` has room for them all,
// and each that is RGBA8 gets a small copy, which the caller releases. It may be NULL.
bool drift_bake_inspect_images(drift_baker *baker, drift_model *model, drift_image *thumbnails);
// Resizes and encodes them as the options say. Each is also halved `halvings` times, and until it
// fits `longest` unless that is 0.
bool drift_bake_convert_images(drift_baker *baker, drift_model *model, uint32_t halvings,
                               uint32_t longest);

// ---- Meshes

// Drops arrays that say nothing, and tangents that no material needs.
void drift_bake_strip(drift_baker *baker, drift_model *model);
// Joins vertices that agree in every attribute and morph.
void drift_bake_weld(drift_baker *baker, drift_model *model);
// Keeps one mesh of those that are the same but for being moved, turned or evenly scaled.
void drift_bake_instance(drift_baker *baker, drift_model *model);
// The error is in the model's metres.
void drift_bake_simplify(drift_baker *baker, drift_model *model,
                         const drift_simplifying *simplifying);
// For a detail level, which is a copy of `original` or of a finer level. It aims at an error in
// metres, and may move seams and borders. Returns how far the level then strays from `original`.
float drift_bake_coarsen(drift_baker *baker, drift_model *level, const drift_model *original,
                         float error);
// Takes the meshes off nodes that never move, and joins them by material.
void drift_bake_merge(drift_baker *baker, drift_model *model);
// Orders triangles for the vertex cache, and vertices as they are fetched.
void drift_bake_order(drift_baker *baker, drift_model *model);
// Drops those that no node shows, and returns how many.
uint32_t drift_bake_prune_meshes(drift_model *model);

// ---- What is derived

// Those that it collides by, with each position once. The caller releases it.
drift_geometry drift_bake_welded_triangles(const drift_model *model);
// Makes the convex pieces that `hulls_wanted` asks for.
bool drift_bake_hulls(drift_baker *baker, drift_model *model);
// Of what never moves. The caller frees the samples.
bool drift_bake_field(drift_baker *baker, const drift_model *model, float cell,
                      drift_drft_field *field);
// The scene's vertices gathered on a grid with `cells` along its longest side, in the colours of
// their materials. `thumbnails` may be NULL. The caller releases it.
drift_geometry drift_bake_outline(const drift_model *model, const drift_image *thumbnails,
                                  uint32_t cells);

#endif

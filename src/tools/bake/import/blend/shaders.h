// What a tree of shader nodes feeds to an input, as far as a glTF material can say it.
#ifndef DRIFT_TOOLS_IMPORT_BLEND_SHADERS_H
#define DRIFT_TOOLS_IMPORT_BLEND_SHADERS_H

#include "tools/bake/import/blend/scene.h"
#include "tools/bake/import/looks.h"

typedef struct drift_blend_tree {
    drift_blend_scene *scene;
    drift_blend_item item;
    const drift_blend_uv_sets *sets; // NULL if it is to have no textures
} drift_blend_tree;

// A factor, times a map, times the colours of vertices.
typedef struct drift_blend_signal {
    drift_vec3 factor; // a plain number is in all three
    drift_model_map map;
    drift_look_channel channel;
    bool inverted;  // the map is taken from one
    bool is_height; // for a bump
    bool is_cut;    // to 0 or 1, at the cutoff
    float cutoff;
    bool uses_colors;
    drift_words colors;
} drift_blend_signal;

// ---- nodes.c
// `kind` is what follows "ShaderNode" in the name of its type.
bool drift_blend_node_is(drift_blend_item node, const char *kind);
drift_blend_item drift_blend_input(drift_blend_item node, const char *identifier);
// The link that feeds a socket, past any reroutes and muted nodes.
drift_blend_item drift_blend_link_to(drift_blend_item tree, drift_blend_item socket);
// The socket for the surface, on the tree's output node.
drift_blend_item drift_blend_surface(drift_blend_item tree);
// What it holds when nothing feeds it.
drift_vec3 drift_blend_socket_value(drift_blend_item socket);

// ---- signals.c
drift_blend_signal drift_blend_trace(const drift_blend_tree *tree, drift_blend_item socket);

// ---- textures.c
// Of an Image Texture node.
drift_model_map drift_blend_texture(const drift_blend_tree *tree, drift_blend_item node);

// ---- lights.c
// Linear, with a luminance of 1.
drift_vec3 drift_blend_blackbody(float kelvin);

#endif

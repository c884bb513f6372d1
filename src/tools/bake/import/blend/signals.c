// Follows an input back through the nodes that Blender's glTF export understands.
#include "tools/bake/import/blend/shaders.h"

enum {
    DEEPEST = 32,
    MIX_MULTIPLY = 2,
    MIXES_COLORS = 2,
    MATH_SUBTRACT = 1,
    MATH_MULTIPLY = 2,
    MATH_ROUND = 14,
    MATH_LESS = 15,
    MATH_GREATER = 16,
};

// What a node's output gives. If nothing is known, the input that it feeds keeps its own value.
typedef struct finding {
    drift_blend_signal signal;
    bool is_known;
} finding;

// An output is worked out once, since the paths to it may double with each node.
typedef struct tracing {
    const drift_blend_tree *tree;
    DRIFT_ARRAY(finding) findings;
    drift_map places; // in the findings, by output
} tracing;

typedef struct step {
    tracing *work;
    const drift_blend_tree *tree;
    drift_blend_item node;
    drift_blend_item output;
    uint32_t depth;
} step;

static drift_blend_signal trace(tracing *work, drift_blend_item socket, uint32_t depth);

static drift_blend_signal constant(drift_vec3 factor)
{
    return (drift_blend_signal){
        factor, {DRIFT_NONE, drift_mapping_defaults()}, .colors = drift_words_of("")};
}

static bool varies(const drift_blend_signal *signal)
{
    return signal->map.image != DRIFT_NONE || signal->uses_colors;
}

static drift_blend_signal input(const step *at, const char *identifier)
{
    return trace(at->work, drift_blend_input(at->node, identifier), at->depth + 1);
}

static void note_node(const drift_blend_tree *tree)
{
    drift_builder_note(tree->scene->builder, "shader nodes that work on colours or make patterns");
}

static drift_blend_signal multiply(const step *at, const char *first, const char *second)
{
    const drift_blend_signal a = input(at, first);
    const drift_blend_signal b = input(at, second);
    if (a.map.image != DRIFT_NONE && b.map.image != DRIFT_NONE) {
        note_node(at->tree);
    }
    drift_blend_signal product = a.map.image != DRIFT_NONE ? a : b;
    product.factor = drift_vec3_multiply(a.factor, b.factor);
    product.uses_colors = a.uses_colors || b.uses_colors;
    product.colors = a.uses_colors ? a.colors : b.colors;
    return product;
}

static drift_blend_signal invert(drift_blend_signal signal)
{
    signal.inverted ^= varies(&signal);
    if (!varies(&signal)) {
        signal.factor = drift_vec3_subtract(drift_vec3_splat(1), signal.factor);
    }
    return signal;
}

static bool trace_math(const step *at, drift_blend_signal *signal)
{
    const int32_t operation = drift_blend_integer(at->node, "custom1");
    if (operation == MATH_MULTIPLY) {
        *signal = multiply(at, "Value", "Value_001");
        return true;
    }
    const drift_blend_signal a = input(at, "Value");
    const drift_blend_signal b = input(at, "Value_001");
    if (operation == MATH_SUBTRACT && !varies(&a) && a.factor.x == 1) {
        *signal = invert(b);
        return true;
    }
    if (operation < MATH_ROUND || operation > MATH_GREATER || !varies(&a)) {
        return false;
    }
    *signal = operation == MATH_LESS ? invert(a) : a;
    signal->is_cut = true;
    signal->cutoff = operation == MATH_ROUND ? 0.5f : b.factor.x;
    return true;
}

static drift_look_channel channel_of(drift_blend_item output)
{
    const drift_words name = drift_blend_text(output, "identifier");
    switch (name.at < name.end ? *name.at : 0) {
    case 'R':
        return DRIFT_LOOK_RED;
    case 'G':
        return DRIFT_LOOK_GREEN;
    case 'B':
        return DRIFT_LOOK_BLUE;
    case 'A':
        return DRIFT_LOOK_ALPHA;
    default:
        return DRIFT_LOOK_WHOLE;
    }
}

static bool trace_source(const step *at, drift_blend_signal *signal)
{
    const drift_blend_item node = at->node;
    const bool is_attribute = drift_blend_node_is(node, "Attribute");
    if (drift_blend_node_is(node, "TexImage")) {
        signal->map = drift_blend_texture(at->tree, node);
        signal->channel = channel_of(at->output);
    } else if (drift_blend_node_is(node, "RGB") || drift_blend_node_is(node, "Value")) {
        signal->factor = drift_blend_socket_value(at->output);
    } else if (drift_blend_node_is(node, "Blackbody")) {
        signal->factor = drift_blend_blackbody(input(at, "Temperature").factor.x);
    } else if (is_attribute || drift_blend_node_is(node, "VertexColor")) {
        signal->uses_colors = true;
        signal->colors = drift_blend_text(drift_blend_follow(node, "storage"),
                                          is_attribute ? "name" : "layer_name");
    } else {
        return false;
    }
    return true;
}

static bool trace_filter(const step *at, drift_blend_signal *signal)
{
    const drift_blend_item node = at->node;
    const drift_blend_item storage = drift_blend_follow(node, "storage");
    const bool separates_rgb = drift_blend_node_is(node, "SeparateRGB");
    if (separates_rgb || drift_blend_node_is(node, "SeparateColor")) {
        *signal = input(at, separates_rgb ? "Image" : "Color");
        signal->channel = channel_of(at->output);
        signal->factor = drift_vec3_splat(signal->channel == DRIFT_LOOK_RED     ? signal->factor.x
                                          : signal->channel == DRIFT_LOOK_GREEN ? signal->factor.y
                                                                                : signal->factor.z);
    } else if (drift_blend_node_is(node, "MixRGB") &&
               drift_blend_integer(node, "custom1") == MIX_MULTIPLY) {
        *signal = multiply(at, "Color1", "Color2");
    } else if (drift_blend_node_is(node, "Mix") &&
               drift_blend_integer(storage, "data_type") == MIXES_COLORS &&
               drift_blend_integer(storage, "blend_type") == MIX_MULTIPLY) {
        *signal = multiply(at, "A_Color", "B_Color");
    } else if (drift_blend_node_is(node, "Invert")) {
        *signal = invert(input(at, "Color"));
    } else if (drift_blend_node_is(node, "NormalMap") && !drift_blend_integer(storage, "space")) {
        *signal = input(at, "Color");
        signal->map.mapping.strength = input(at, "Strength").factor.x;
    } else if (drift_blend_node_is(node, "Bump")) {
        *signal = input(at, "Normal");
        if (signal->map.image == DRIFT_NONE) {
            *signal = input(at, "Height");
            signal->is_height = true;
            signal->map.mapping.strength = input(at, "Strength").factor.x;
        }
    } else {
        return drift_blend_node_is(node, "Math") && trace_math(at, signal);
    }
    return true;
}

// Any other node is looked through, for the first picture that feeds it.
static bool look_through(const step *at, drift_blend_signal *signal)
{
    note_node(at->tree);
    DRIFT_BLEND_EACH (earlier, at->node, "inputs") {
        *signal = trace(at->work, earlier, at->depth + 1);
        if (varies(signal) && !drift_blend_node_is(at->node, "NormalMap")) {
            return true;
        }
    }
    return false;
}

static finding find(const step *at)
{
    tracing *work = at->work;
    drift_builder *builder = at->tree->scene->builder;
    const uint64_t key = drift_blend_identity(at->output);
    uint32_t place = DRIFT_NONE;
    drift_map_find(&work->places, key, &place);
    if (place < work->findings.count) {
        return work->findings.items[place];
    }
    finding found = {constant(drift_vec3_splat(1)), false};
    found.is_known = trace_source(at, &found.signal) || trace_filter(at, &found.signal) ||
                     look_through(at, &found.signal);
    if (drift_builder_spend(builder, sizeof(found))) {
        drift_map_set(&work->places, key, work->findings.count);
        DRIFT_ARRAY_PUSH(builder->allocator, &work->findings, found);
    }
    return found;
}

static drift_blend_signal trace(tracing *work, drift_blend_item socket, uint32_t depth)
{
    const drift_blend_item link = drift_blend_link_to(work->tree->item, socket);
    if (link.at && depth <= DEEPEST) {
        const finding found = find(&(step){work, work->tree, drift_blend_follow(link, "fromnode"),
                                           drift_blend_follow(link, "fromsock"), depth});
        if (found.is_known) {
            return found.signal;
        }
    }
    return constant(drift_blend_socket_value(socket));
}

drift_blend_signal drift_blend_trace(const drift_blend_tree *tree, drift_blend_item socket)
{
    const drift_allocator *allocator = tree->scene->builder->allocator;
    tracing work = {tree, .places = {.allocator = allocator}};
    const drift_blend_signal signal = trace(&work, socket, 0);
    DRIFT_ARRAY_FREE(allocator, &work.findings);
    drift_map_release(&work.places);
    return signal;
}

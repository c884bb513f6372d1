// An animator's file from the outside in: its parameters, its layers, and its root motion.
#include "sim/animation/reader.h"

static float read_value(drift_graph_reader *reader, const drift_json *json)
{
    return json && json->type == DRIFT_JSON_BOOL
               ? (float)json->boolean
               : drift_graph_number(reader, json, -DRIFT_LARGEST_NUMBER, 0);
}

static drift_graph_parameter read_parameter(drift_graph_reader *reader, const drift_json *json)
{
    static const char *const keys[] = {"value", "from", "ease", NULL};
    static const char *const sources[] = {"game", "trigger",  "speed",    "forward", "right",
                                          "rise", "grounded", "distance", NULL};
    const bool is_object = json->type == DRIFT_JSON_OBJECT;
    const bool is_source = json->type == DRIFT_JSON_STRING;
    if (is_object) {
        drift_graph_expect_keys(reader, json, keys);
    }
    drift_graph_parameter parameter = {0};
    parameter.source = (drift_parameter_source)drift_graph_choice(
        reader, is_source ? json : drift_json_find(json, "from"), sources, DRIFT_FROM_GAME);
    parameter.initial =
        read_value(reader, is_object || is_source ? drift_json_find(json, "value") : json);
    parameter.ease = drift_graph_number(reader, drift_json_find(json, "ease"), 0, 0);
    return parameter;
}

static void read_parameters(drift_graph_reader *reader, const drift_json *json)
{
    drift_animator_graph *graph = reader->graph;
    const drift_json_items all = drift_graph_members(reader, json);
    for (const drift_json *each = all.items; graph->parameter_count < all.count; ++each) {
        if (each->key[strcspn(each->key, " \t<>=!")]) {
            drift_graph_fail(reader, each, "a parameter's name has no spaces, nor any of <>=!");
        }
        if (!drift_graph_add_name(reader, DRIFT_ANIMATOR_PARAMETER, each->key, each)) {
            return;
        }
        graph->parameters[graph->parameter_count++] = read_parameter(reader, each);
    }
}

// Each joint that is not named is as its parent.
static const float *read_mask(drift_graph_reader *reader, const drift_json *json)
{
    const float unnamed = -1;
    const drift_skeleton *skeleton = reader->graph->skeleton;
    const bool weighted = json->type == DRIFT_JSON_OBJECT;
    const drift_json_items named =
        weighted ? drift_graph_members(reader, json) : drift_graph_list(reader, json);
    float *mask = DRIFT_ARENA_NEW(&reader->graph->arena, float, skeleton->joint_count);
    for (uint32_t i = 0; i < skeleton->joint_count; ++i) {
        mask[i] = unnamed;
    }
    for (uint32_t i = 0; i < named.count; ++i) {
        const drift_json *each = &named.items[i];
        const drift_json key = {DRIFT_JSON_STRING, .place = each->key_place, .string = each->key};
        const uint32_t joint = drift_graph_joint(reader, weighted ? &key : each);
        if (joint != DRIFT_NONE) {
            mask[joint] = weighted ? drift_graph_number(reader, each, 0, 1) : 1;
        }
    }
    for (uint32_t i = 0; i < skeleton->joint_count; ++i) {
        if (mask[i] == unnamed) {
            mask[i] = skeleton->parents[i] == DRIFT_NONE ? 0 : mask[skeleton->parents[i]];
        }
    }
    return mask;
}

static void read_layer(drift_graph_reader *reader, const drift_json *json)
{
    static const char *const addings[] = {"none", "from_start", "from_rest", NULL};
    drift_animator_graph *graph = reader->graph;
    drift_graph_layer *layer = &graph->layers[graph->layer_count++];
    const drift_json *mask = drift_json_find(json, "mask");
    const drift_json *additive = drift_json_find(json, "additive");
    layer->first_state = DRIFT_NONE;
    layer->weight = drift_graph_amount(reader, drift_json_find(json, "weight"));
    layer->mask = mask ? read_mask(reader, mask) : NULL;
    layer->adding = (drift_adding)(additive && additive->type == DRIFT_JSON_BOOL
                                       ? additive->boolean
                                       : drift_graph_choice(reader, additive, addings, 0));
    if (graph->layer_count == 1 && !drift_json_find(json, "states")) {
        drift_make_clips_states(reader, json);
    }
    drift_read_states(reader, drift_json_find(json, "states"));
    drift_read_transitions(reader, drift_json_find(json, "transitions"));
}

static void read_upper_layers(drift_graph_reader *reader, const drift_json *json)
{
    static const char *const keys[] = {"states", "transitions", "weight", "mask", "additive", NULL};
    const drift_json_items all = drift_graph_list(reader, json);
    if (all.count >= DRIFT_MOST_ANIMATOR_LAYERS) {
        drift_graph_fail(reader, json, "an animator has at most %d layers over its first",
                         DRIFT_MOST_ANIMATOR_LAYERS - 1);
    }
    for (uint32_t i = 0; i < all.count && drift_graph_expect_keys(reader, &all.items[i], keys);
         ++i) {
        read_layer(reader, &all.items[i]);
    }
}

static void read_root_motion(drift_graph_reader *reader, const drift_json *json)
{
    static const char *const keys[] = {"joint", "turns", NULL};
    const drift_json *joint = json;
    if (json && json->type != DRIFT_JSON_STRING && drift_graph_expect_keys(reader, json, keys)) {
        joint = drift_json_find(json, "joint");
        if (!joint) {
            drift_graph_fail(reader, json, "root_motion needs a \"joint\"");
        }
    }
    reader->graph->root = drift_graph_joint(reader, joint);
    reader->graph->root_turns = drift_graph_bool(reader, drift_json_find(json, "turns"), false);
}

void drift_read_graph(drift_graph_reader *reader, const drift_json *root)
{
    static const char *const keys[] = {"libraries",   "bones",  "retarget",    "clips",
                                       "parameters",  "states", "transitions", "layers",
                                       "root_motion", NULL};
    if (drift_graph_expect_keys(reader, root, keys)) {
        drift_read_clips(reader, root);
        read_parameters(reader, drift_json_find(root, "parameters"));
        read_layer(reader, root);
        read_upper_layers(reader, drift_json_find(root, "layers"));
        read_root_motion(reader, drift_json_find(root, "root_motion"));
    }
}

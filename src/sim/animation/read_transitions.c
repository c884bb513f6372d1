// Transitions, and their conditions: "grounded", "!grounded" or "speed > 0.5".
#include "sim/animation/reader.h"

#define USUAL_FADE 0.2f
#define SPACES " \t"

static const struct comparison {
    const char *sign;
    uint32_t passes;
} comparisons[] = {
    {"<=", DRIFT_IF_LESS | DRIFT_IF_EQUAL},
    {">=", DRIFT_IF_GREATER | DRIFT_IF_EQUAL},
    {"!=", DRIFT_IF_LESS | DRIFT_IF_GREATER},
    {"==", DRIFT_IF_EQUAL},
    {"<", DRIFT_IF_LESS},
    {">", DRIFT_IF_GREATER},
};

static bool read_comparison(const char *text, drift_condition *condition)
{
    for (uint32_t i = 0; i < DRIFT_COUNT(comparisons); ++i) {
        const size_t length = strlen(comparisons[i].sign);
        if (strncmp(text, comparisons[i].sign, length) == 0) {
            condition->passes = comparisons[i].passes;
            return drift_parse_numbers(text + length, &condition->number, 1) == 1;
        }
    }
    return false;
}

static drift_condition read_condition(drift_graph_reader *reader, const drift_json *json)
{
    drift_condition condition = {0};
    if (!drift_graph_expect(reader, json, DRIFT_JSON_STRING)) {
        return condition;
    }
    const char *text = json->string + strspn(json->string, SPACES);
    const bool negated = *text == '!';
    text += negated + strspn(text + negated, SPACES);
    const size_t length = strcspn(text, SPACES "<>=!");
    const char *rest = text + length + strspn(text + length, SPACES);
    condition.passes = negated ? DRIFT_IF_EQUAL : DRIFT_IF_LESS | DRIFT_IF_GREATER;
    if (*rest && (negated || !read_comparison(rest, &condition))) {
        drift_graph_fail(reader, json,
                         "a condition is like \"grounded\", \"!grounded\" or \"speed > 0.5\"; for "
                         "several, give a list");
    }
    drift_json name = *json;
    name.string = drift_arena_copy_text(&reader->scratch, text, length);
    condition.parameter = drift_graph_item(reader, &name, DRIFT_ANIMATOR_PARAMETER);
    return condition;
}

static uint32_t read_state(drift_graph_reader *reader, const drift_json *json)
{
    const uint32_t state = drift_graph_item(reader, json, DRIFT_ANIMATOR_STATE);
    if (state != DRIFT_NONE &&
        reader->graph->states.items[state].layer != reader->graph->layer_count - 1) {
        drift_graph_fail(reader, json, "\"%s\" is a state of another layer", json->string);
    }
    return state;
}

static drift_transition read_transition(drift_graph_reader *reader, const drift_json *json)
{
    static const char *const keys[] = {"from", "to", "when", "after", "fade", "sync", NULL};
    drift_graph_expect_keys(reader, json, keys);
    if (!drift_json_find(json, "to")) {
        drift_graph_fail(reader, json, "a transition needs a state to go \"to\"");
    }
    const drift_json_items from = drift_graph_list(reader, drift_json_find(json, "from"));
    const drift_json_items when = drift_graph_list(reader, drift_json_find(json, "when"));
    uint32_t *states = DRIFT_ARENA_NEW(&reader->graph->arena, uint32_t, from.count);
    drift_condition *conditions =
        DRIFT_ARENA_NEW(&reader->graph->arena, drift_condition, when.count);
    for (uint32_t i = 0; i < from.count; ++i) {
        states[i] = read_state(reader, &from.items[i]);
    }
    for (uint32_t i = 0; i < when.count; ++i) {
        conditions[i] = read_condition(reader, &when.items[i]);
    }
    drift_transition transition = {states, conditions, from.count, when.count,
                                   .to = read_state(reader, drift_json_find(json, "to"))};
    transition.after =
        drift_graph_number(reader, drift_json_find(json, "after"), 0, when.count == 0);
    transition.fade = drift_graph_number(reader, drift_json_find(json, "fade"), 0, USUAL_FADE);
    transition.synced = drift_graph_bool(reader, drift_json_find(json, "sync"), false);
    return transition;
}

void drift_read_transitions(drift_graph_reader *reader, const drift_json *transitions)
{
    drift_animator_graph *graph = reader->graph;
    drift_graph_layer *layer = &graph->layers[graph->layer_count - 1];
    const drift_json_items all = drift_graph_list(reader, transitions);
    layer->transitions = DRIFT_ARENA_NEW(&graph->arena, drift_transition, all.count);
    for (uint32_t i = 0; i < all.count && !reader->failed; ++i) {
        layer->transitions[layer->transition_count++] = read_transition(reader, &all.items[i]);
    }
}

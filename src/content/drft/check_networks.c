// The rules of NNET, and of the two chunks that hold JSON: NGRF and ENTS.
#include "base/json.h"
#include "content/drft/chunks.h"

enum {
    MOST_HIDDEN_LAYERS = 8,
    WIDEST_LAYER = 4096,
    LARGEST_DIMENSION = 1 << 24,
    HALF_BITS = 16,
    SINGLE_BITS = 32,
    BITS_IN_A_BYTE = 8,
};

typedef struct network {
    uint32_t role, inputs, outputs, hidden_count, hidden[MOST_HIDDEN_LAYERS], bits, weight_count;
} network;

static void check_role(const drift_drft_cursor *cursor, uint32_t role, drift_map *seen)
{
    uint8_t letters[sizeof(role)];
    memcpy(letters, &role, sizeof(role));
    for (uint32_t i = 0; i < DRIFT_COUNT(letters); ++i) {
        DRIFT_DRFT_REQUIRE(cursor, letters[i] >= ' ' && letters[i] <= '~',
                           "a role is not printable ASCII");
    }
    DRIFT_DRFT_REQUIRE(cursor, !drift_map_find(seen, role, NULL), "the role %.4s is given twice",
                       (const char *)letters);
    drift_map_set(seen, role, 0);
}

static bool check_width(const drift_drft_cursor *cursor, uint32_t width)
{
    return DRIFT_DRFT_REQUIRE(cursor, width >= 1 && width <= WIDEST_LAYER,
                              "a layer is %u wide, and must be 1 to %d", width, WIDEST_LAYER);
}

static void check_network(drift_drft_cursor *cursor, const network *net)
{
    DRIFT_DRFT_REQUIRE(cursor, net->hidden_count <= MOST_HIDDEN_LAYERS,
                       "a network has %u hidden layers, and may have %d", net->hidden_count,
                       MOST_HIDDEN_LAYERS);
    DRIFT_DRFT_REQUIRE(cursor, net->bits == HALF_BITS || net->bits == SINGLE_BITS,
                       "weights have %u bits, and must have 16 or 32", net->bits);
    uint32_t before = net->inputs;
    uint32_t needed = 0;
    for (uint32_t i = 0; check_width(cursor, before) && i <= net->hidden_count; ++i) {
        const uint32_t width = i < net->hidden_count ? net->hidden[i] : net->outputs;
        needed += width * (before + 1);
        before = width;
    }
    for (uint32_t i = net->hidden_count; i < MOST_HIDDEN_LAYERS; ++i) {
        DRIFT_DRFT_REQUIRE(cursor, net->hidden[i] == 0, "an unused hidden width is not 0");
    }
    DRIFT_DRFT_REQUIRE(cursor, net->weight_count == needed,
                       "a network has %u weights, and its layers need %u", net->weight_count,
                       needed);
    drift_drft_take(cursor, needed, net->bits / BITS_IN_A_BYTE, "weights");
    drift_drft_align(cursor);
}

void drift_drft_check_networks(drift_drft_cursor *cursor, drift_drft_file *file)
{
    uint32_t count;
    const network *networks = drift_drft_list(cursor, &count, sizeof(*networks), "networks");
    drift_map roles = {.allocator = file->allocator};
    for (uint32_t i = 0; i < count && drift_drft_ok(cursor); ++i) {
        check_role(cursor, networks[i].role, &roles);
        check_network(cursor, &networks[i]);
    }
    drift_map_release(&roles);
}

// NULL on failure.
static const drift_json *parse(const drift_drft_cursor *cursor, drift_arena *arena,
                               drift_bytes text)
{
    if (!drift_drft_ok(cursor)) {
        return NULL;
    }
    drift_error fault;
    const drift_json *root = drift_json_parse(arena, "JSON", text.data, text.size, &fault);
    if (!root) {
        drift_drft_fail(cursor, fault.code, "in its %s", fault.message);
    }
    return root;
}

// An empty value on failure.
static const drift_json *member(const drift_drft_cursor *cursor, const drift_json *object,
                                const char *key, drift_json_type type)
{
    static const drift_json nothing = {0};
    const drift_json *value = drift_json_find(object, key);
    return DRIFT_DRFT_REQUIRE(cursor, value && value->type == type, "\"%s\" must be there, as %s",
                              key, drift_json_type_name(type))
               ? value
               : &nothing;
}

static bool all_are(const drift_json *array, drift_json_type type)
{
    for (uint32_t i = 0; i < array->count; ++i) {
        if (array->items[i].type != type) {
            return false;
        }
    }
    return true;
}

static bool is_whole(const drift_json *value, double least, double most)
{
    return value->type == DRIFT_JSON_NUMBER && value->number >= least && value->number <= most &&
           value->number == floor(value->number);
}

static void check_names(const drift_drft_cursor *cursor, const drift_json *object, const char *key)
{
    DRIFT_DRFT_REQUIRE(cursor,
                       all_are(member(cursor, object, key, DRIFT_JSON_ARRAY), DRIFT_JSON_STRING),
                       "\"%s\" must hold names", key);
}

// Gives the number of its elements.
static double check_shaped(const drift_drft_cursor *cursor, const drift_json *value)
{
    member(cursor, value, "name", DRIFT_JSON_STRING);
    const drift_json *shape = member(cursor, value, "shape", DRIFT_JSON_ARRAY);
    double size = 1;
    for (uint32_t i = 0; i < shape->count; ++i) {
        if (DRIFT_DRFT_REQUIRE(cursor, is_whole(&shape->items[i], 1, LARGEST_DIMENSION),
                               "a dimension must be a whole number from 1 to %d",
                               LARGEST_DIMENSION)) {
            size *= shape->items[i].number;
        }
    }
    return size;
}

static void check_operator(const drift_drft_cursor *cursor, const drift_json *node)
{
    member(cursor, node, "op", DRIFT_JSON_STRING);
    member(cursor, node, "output", DRIFT_JSON_STRING);
    check_names(cursor, node, "inputs");
    const drift_json *attributes = member(cursor, node, "attributes", DRIFT_JSON_OBJECT);
    for (uint32_t i = 0; i < attributes->count; ++i) {
        const drift_json *value = &attributes->items[i];
        const bool allowed = value->type == DRIFT_JSON_ARRAY ? all_are(value, DRIFT_JSON_NUMBER)
                                                             : value->type != DRIFT_JSON_NULL &&
                                                                   value->type != DRIFT_JSON_OBJECT;
        DRIFT_DRFT_REQUIRE(cursor, allowed,
                           "the attribute \"%.64s\" must be a number, string, boolean or numbers",
                           value->key);
    }
}

static void check_tensor(const drift_drft_cursor *cursor, const drift_json *tensor,
                         uint32_t data_size)
{
    const double size = check_shaped(cursor, tensor);
    const double bits = member(cursor, tensor, "precision", DRIFT_JSON_NUMBER)->number;
    const drift_json *offset = member(cursor, tensor, "offset", DRIFT_JSON_NUMBER);
    DRIFT_DRFT_REQUIRE(cursor, bits == (double)HALF_BITS || bits == (double)SINGLE_BITS,
                       "a tensor's precision must be 16 or 32");
    DRIFT_DRFT_REQUIRE(
        cursor, is_whole(offset, 0, UINT32_MAX) && (uint32_t)offset->number % DRIFT_DRFT_WORD == 0,
        "a tensor's offset must be a multiple of 4");
    DRIFT_DRFT_REQUIRE(cursor, offset->number + size * bits / (double)BITS_IN_A_BYTE <= data_size,
                       "a tensor does not fit in the data");
}

static void check_graph(drift_drft_cursor *cursor, drift_arena *arena)
{
    drift_bytes text = {.size = drift_drft_u32(cursor)};
    const uint32_t data_size = drift_drft_u32(cursor);
    text.data = drift_drft_take(cursor, text.size, 1, "JSON");
    drift_drft_align(cursor);
    drift_drft_take(cursor, data_size, 1, "tensors");
    drift_drft_align(cursor);
    const drift_json *root = parse(cursor, arena, text);
    const drift_json *inputs = member(cursor, root, "inputs", DRIFT_JSON_ARRAY);
    const drift_json *nodes = member(cursor, root, "nodes", DRIFT_JSON_ARRAY);
    const drift_json *tensors = member(cursor, root, "tensors", DRIFT_JSON_ARRAY);
    check_names(cursor, root, "outputs");
    for (uint32_t i = 0; i < inputs->count; ++i) {
        check_shaped(cursor, &inputs->items[i]);
    }
    for (uint32_t i = 0; i < nodes->count; ++i) {
        check_operator(cursor, &nodes->items[i]);
    }
    for (uint32_t i = 0; i < tensors->count; ++i) {
        check_tensor(cursor, &tensors->items[i], data_size);
    }
}

void drift_drft_check_graphs(drift_drft_cursor *cursor, drift_drft_file *file)
{
    const uint32_t count = drift_drft_count(cursor, 3 * DRIFT_DRFT_WORD, "graphs");
    drift_map roles = {.allocator = file->allocator};
    drift_arena arena = {.allocator = file->allocator};
    for (uint32_t i = 0; i < count && drift_drft_ok(cursor); ++i) {
        check_role(cursor, drift_drft_u32(cursor), &roles);
        check_graph(cursor, &arena);
        drift_arena_reset(&arena);
    }
    drift_arena_release(&arena);
    drift_map_release(&roles);
}

void drift_drft_check_entities(drift_drft_cursor *cursor, drift_drft_file *file)
{
    drift_arena arena = {.allocator = file->allocator};
    const drift_json *root = parse(cursor, &arena, drift_drft_text(cursor));
    const drift_json *version = member(cursor, root, "version", DRIFT_JSON_NUMBER);
    DRIFT_DRFT_REQUIRE(cursor, is_whole(version, 1, DBL_MAX),
                       "\"version\" must be a whole number from 1");
    member(cursor, root, "schemas", DRIFT_JSON_OBJECT);
    const drift_json *entities = member(cursor, root, "entities", DRIFT_JSON_ARRAY);
    for (uint32_t i = 0; i < entities->count; ++i) {
        const drift_json *components =
            member(cursor, &entities->items[i], "components", DRIFT_JSON_OBJECT);
        DRIFT_DRFT_REQUIRE(cursor, all_are(components, DRIFT_JSON_OBJECT),
                           "a component of entity %u is not an object", i);
    }
    drift_arena_release(&arena);
}

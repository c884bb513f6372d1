// Finds the curves of each take: in stacks from version 7, and in a section of their own before.
#include "tools/bake/import/fbx/takes.h"

#include <string.h>

#define TICKS_A_SECOND 46186158000.0
#define LATEST_KEY 1e6f // in seconds
#define PLAIN_REACH (1.0f / 3)
#define FULL_REACH 9999.0f
#define LEAST_CHANGE 1e-3f // in a scale that counts as varying

enum {
    FLAG_CONSTANT = 0x2,
    FLAG_CUBIC = 0x8,
    FLAG_CONSTANT_NEXT = 0x100,
    FLAG_WEIGHTED = 0x1000000, // and the bit above, for the span's other end
    NUMBERS_AN_ATTRIBUTE = 4,
    FIRST_VERSION_WITH_BITS = 7200,
};

typedef struct take_reader {
    drift_fbx_document *document;
    drift_builder *builder;
    drift_fbx_take *take;
    drift_fbx_take **link;
    float last_key;
} take_reader;

static drift_fbx_key plain_key(const take_reader *reader, double ticks, double value)
{
    return (drift_fbx_key){drift_narrow((ticks - reader->take->start) / TICKS_A_SECOND),
                           drift_narrow(value), .reaches = {PLAIN_REACH, PLAIN_REACH}};
}

static void add_curve(take_reader *reader, drift_fbx_object *object, uint32_t channel,
                      uint32_t axis, drift_fbx_curve curve)
{
    if (!object->motion) {
        object->motion = drift_builder_take(reader->builder, 1, sizeof(drift_fbx_motion));
        if (!object->motion) {
            return;
        }
        *object->motion = (drift_fbx_motion){object, .next = reader->take->motions};
        reader->take->motions = object->motion;
    }
    object->motion->curves[channel][axis] = curve;
    const drift_vec3 rest = drift_fbx_get_vector(object, "Lcl Scaling", drift_vec3_splat(1));
    for (uint32_t i = 0; i < curve.key_count; ++i) {
        const drift_fbx_key *key = &curve.keys[i];
        if (!(fabsf(key->time) <= LATEST_KEY) || (i > 0 && key->time < key[-1].time)) {
            drift_builder_fail(reader->builder, DRIFT_ERROR_FORMAT,
                               "the keys of \"%.*s\" are out of order or range",
                               DRIFT_QUOTED(object->name));
        }
        object->scale_varies |= channel == DRIFT_CHANNEL_SCALE &&
                                fabsf(key->value - rest.x) > LEAST_CHANGE * fabsf(rest.x);
        reader->last_key = drift_max(reader->last_key, key->time);
    }
}

static bool begin_take(take_reader *reader, drift_words name, double start, double stop)
{
    reader->take = drift_builder_take(reader->builder, 1, sizeof(drift_fbx_take));
    reader->last_key = 0;
    if (reader->take) {
        const float seconds = drift_narrow((stop - start) / TICKS_A_SECOND);
        const bool stated = seconds > 0 && seconds <= LATEST_KEY;
        *reader->take = (drift_fbx_take){name, stated ? start : 0, .seconds = stated ? seconds : 0};
    }
    return reader->take != NULL;
}

static void end_take(take_reader *reader)
{
    drift_fbx_take *take = reader->take;
    take->seconds = take->seconds > 0 ? take->seconds : reader->last_key;
    for (const drift_fbx_motion *motion = take->motions; motion; motion = motion->next) {
        motion->object->motion = NULL;
    }
    *reader->link = take;
    reader->link = &take->next;
}

// ---- Version 7

// Text files spell these floats as the whole numbers that have their bits.
static uint32_t attribute_bits(const take_reader *reader, double number)
{
    if (reader->document->is_text && reader->document->version >= FIRST_VERSION_WITH_BITS) {
        return fabs(number) <= UINT32_MAX ? (uint32_t)(int64_t)number : 0;
    }
    const float value = drift_narrow(number);
    uint32_t bits;
    memcpy(&bits, &value, sizeof(bits));
    return bits;
}

static void shape_key(const take_reader *reader, drift_fbx_key *key, double stored_flags,
                      const double *attribute)
{
    const uint32_t flags = fabs(stored_flags) <= UINT32_MAX ? (uint32_t)(int64_t)stored_flags : 0;
    if (flags & FLAG_CONSTANT) {
        key->span = flags & FLAG_CONSTANT_NEXT ? DRIFT_FBX_JUMP : DRIFT_FBX_HOLD;
    } else if (flags & FLAG_CUBIC) {
        key->span = DRIFT_FBX_CUBIC;
    }
    for (uint32_t end = 0; end < 2; ++end) {
        const uint32_t slope = attribute_bits(reader, attribute[end]);
        memcpy(&key->slopes[end], &slope, sizeof(slope));
        const uint16_t reach = (uint16_t)(attribute_bits(reader, attribute[2]) >> 16 * end);
        if (flags & FLAG_WEIGHTED << end) {
            key->reaches[end] = drift_min((float)reach / FULL_REACH, 1);
        }
    }
}

static drift_fbx_curve read_curve(const take_reader *reader, const drift_fbx_record *record)
{
    drift_builder *builder = reader->builder;
    const drift_fbx_numbers times = drift_fbx_array(builder, record, "KeyTime");
    const drift_fbx_numbers values = drift_fbx_array(builder, record, "KeyValueFloat");
    const drift_fbx_numbers flags = drift_fbx_array(builder, record, "KeyAttrFlags");
    const drift_fbx_numbers data = drift_fbx_array(builder, record, "KeyAttrDataFloat");
    const drift_fbx_numbers runs = drift_fbx_array(builder, record, "KeyAttrRefCount");
    const uint32_t count = drift_min_u32(times.count, values.count);
    drift_fbx_key *keys = drift_builder_take(builder, count, sizeof(*keys));
    if (!keys) {
        return (drift_fbx_curve){0};
    }
    for (uint32_t i = 0; i < count; ++i) {
        keys[i] = plain_key(reader, times.items[i], values.items[i]);
    }
    // Each attribute serves a run of keys.
    const uint32_t attributes =
        drift_min_u32(drift_min_u32(flags.count, runs.count), data.count / NUMBERS_AN_ATTRIBUTE);
    for (uint32_t run = 0, key = 0; run < attributes; ++run) {
        for (uint32_t i = 0; i < runs.items[run] && key < count; ++i, ++key) {
            shape_key(reader, &keys[key], flags.items[run],
                      data.items + (size_t)run * NUMBERS_AN_ATTRIBUTE);
        }
    }
    return (drift_fbx_curve){keys, count};
}

// DRIFT_FBX_CHANNELS for a property that cannot be played.
static uint32_t channel_of(const drift_fbx_link *link)
{
    if (drift_fbx_is(link->target, "Deformer", "BlendShapeChannel")) {
        return 0;
    }
    uint32_t channel = drift_fbx_is(link->target, "Model", NULL) ? 0 : DRIFT_FBX_CHANNELS;
    while (channel < DRIFT_FBX_CHANNELS &&
           !drift_words_are(link->property, drift_fbx_channel_names[channel])) {
        ++channel;
    }
    return channel;
}

static bool varies(drift_fbx_curve curve)
{
    for (uint32_t i = 1; i < curve.key_count; ++i) {
        if (curve.keys[i].value != curve.keys[0].value) {
            return true;
        }
    }
    return false;
}

// Says whether it moves a node or a morph.
static bool read_curve_node(take_reader *reader, const drift_fbx_object *node)
{
    const drift_fbx_link *driven = node->targets;
    bool repeats = false; // a blend shape's curve, which some exporters also give to the mesh
    while (driven && channel_of(driven) == DRIFT_FBX_CHANNELS) {
        repeats |= drift_fbx_is(driven->target, "Geometry", NULL);
        driven = driven->next_of_source;
    }
    bool moves = false;
    DRIFT_FBX_EACH_SOURCE(link, node, "AnimationCurve", NULL)
    {
        const drift_fbx_curve curve = read_curve(reader, link->source->record);
        const uint32_t axis = drift_words_are(link->property, "d|Y")   ? 1
                              : drift_words_are(link->property, "d|Z") ? 2
                                                                       : 0;
        if (driven && curve.key_count > 0) {
            add_curve(reader, driven->target, channel_of(driven), axis, curve);
            moves = true;
        } else if (!repeats && varies(curve)) {
            drift_builder_note(reader->builder, "animation of anything but nodes and morphs");
        }
    }
    return moves;
}

static void read_stack(take_reader *reader, const drift_fbx_object *stack)
{
    if (!begin_take(reader, stack->name, drift_fbx_get_number(stack, "LocalStart", 0),
                    drift_fbx_get_number(stack, "LocalStop", 0))) {
        return;
    }
    uint32_t layers = 0;
    DRIFT_FBX_EACH_SOURCE(layer, stack, "AnimationLayer", NULL)
    {
        bool moves = false;
        if (drift_fbx_get_number(layer->source, "Mute", 0) != 0) {
            continue;
        }
        DRIFT_FBX_EACH_SOURCE(link, layer->source, "AnimationCurveNode", NULL)
        {
            moves |= !reader->builder->failed && read_curve_node(reader, link->source);
        }
        layers += moves;
    }
    if (layers > 1) {
        drift_builder_fail(reader->builder, DRIFT_ERROR_UNSUPPORTED,
                           "the take \"%.*s\" has %u animation layers; merge or bake them",
                           DRIFT_QUOTED(stack->name), layers);
    }
    end_take(reader);
}

// ---- Version 6

static char letter_at(const drift_fbx_record *record, uint32_t index)
{
    const drift_words word = drift_fbx_text(record, index);
    return drift_words_size(word) == 1 ? *word.at : '\0';
}

// A key is its time, its value and a capital letter. Small letters and numbers may follow.
static drift_fbx_curve read_old_curve(const take_reader *reader, const drift_fbx_record *record)
{
    enum {
        SHORTEST_KEY = 3
    };
    const uint32_t size = record ? record->value_count : 0;
    drift_fbx_key *keys = drift_builder_take(reader->builder, size / SHORTEST_KEY, sizeof(*keys));
    uint32_t count = 0;
    for (uint32_t at = 2; keys && at < size; ++at) {
        const char kind = letter_at(record, at);
        if (kind < 'A' || kind > 'Z') {
            continue;
        }
        drift_fbx_key *key = &keys[count++];
        *key = plain_key(reader, drift_fbx_number(record, at - 2, NAN),
                         drift_fbx_number(record, at - 1, NAN));
        const char manner = letter_at(record, at + 1);
        if (kind == 'C') {
            key->span = manner == 'n' ? DRIFT_FBX_JUMP : DRIFT_FBX_HOLD;
        } else if (kind == 'U' && (manner == 's' || manner == 'b')) {
            key->span = DRIFT_FBX_CUBIC;
            key->slopes[0] = drift_narrow(drift_fbx_number(record, at + 2, 0));
            key->slopes[1] = drift_narrow(drift_fbx_number(record, at + 3, 0));
        }
        at += SHORTEST_KEY - 1;
    }
    return (drift_fbx_curve){keys, count};
}

static const drift_fbx_record *old_channel(const drift_fbx_record *parent, const char *name)
{
    const drift_fbx_record *channel = drift_fbx_child(parent, "Channel");
    while (channel && !drift_words_are(drift_fbx_text(channel, 0), name)) {
        channel = drift_fbx_next_alike(channel);
    }
    return channel;
}

static void read_old_take(take_reader *reader, const drift_fbx_record *record)
{
    static const char *const channels[] = {"T", "R", "S"};
    static const char *const axes[] = {"X", "Y", "Z"};
    const drift_fbx_record *range = drift_fbx_child(record, "LocalTime");
    if (!begin_take(reader, drift_fbx_text(record, 0), drift_fbx_number(range, 0, 0),
                    drift_fbx_number(range, 1, 0))) {
        return;
    }
    for (const drift_fbx_record *each = drift_fbx_child(record, "Model"); each;
         each = drift_fbx_next_alike(each)) {
        drift_fbx_object *model = drift_fbx_find(reader->document, each, 0);
        for (uint32_t i = 0; model && i < DRIFT_FBX_CHANNELS * DRIFT_FBX_AXES; ++i) {
            const drift_fbx_record *channel =
                old_channel(old_channel(each, "Transform"), channels[i / DRIFT_FBX_AXES]);
            const drift_fbx_curve curve = read_old_curve(
                reader, drift_fbx_child(old_channel(channel, axes[i % DRIFT_FBX_AXES]), "Key"));
            if (curve.key_count > 0) {
                add_curve(reader, model, i / DRIFT_FBX_AXES, i % DRIFT_FBX_AXES, curve);
            }
        }
    }
    end_take(reader);
}

void drift_fbx_read_takes(drift_fbx_document *document)
{
    take_reader reader = {document, document->builder, .link = &document->takes};
    for (uint32_t i = 0; i < document->object_count; ++i) {
        if (drift_fbx_is(&document->objects[i], "AnimationStack", NULL)) {
            read_stack(&reader, &document->objects[i]);
        }
    }
    const drift_fbx_record *old = document->takes ? NULL : drift_fbx_child(document->root, "Takes");
    for (old = drift_fbx_child(old, "Take"); old; old = drift_fbx_next_alike(old)) {
        read_old_take(&reader, old);
    }
}

#include "tools/bake/import/fbx/records.h"

#include "tools/bake/import/inflate.h"

#include <string.h>

static const drift_fbx_record *find(const drift_fbx_record *first, drift_words name)
{
    while (first && !drift_words_same(first->name, name)) {
        first = first->next;
    }
    return first;
}

const drift_fbx_record *drift_fbx_child(const drift_fbx_record *record, const char *name)
{
    return record ? find(record->first_child, drift_words_of(name)) : NULL;
}

const drift_fbx_record *drift_fbx_next_alike(const drift_fbx_record *record)
{
    return record ? find(record->next, record->name) : NULL;
}

static bool holds(const drift_fbx_record *record, uint32_t index, drift_fbx_value_kind kind)
{
    return record && index < record->value_count && record->values[index].kind == kind;
}

double drift_fbx_number(const drift_fbx_record *record, uint32_t index, double fallback)
{
    return holds(record, index, DRIFT_FBX_NUMBER) ? record->values[index].number : fallback;
}

drift_words drift_fbx_text(const drift_fbx_record *record, uint32_t index)
{
    return holds(record, index, DRIFT_FBX_TEXT) ? record->values[index].text : drift_words_of("");
}

static drift_fbx_numbers unpack(drift_builder *builder, const drift_fbx_value *array)
{
    const drift_bytes stored = drift_bytes_of_words(array->text);
    const uint64_t size = (uint64_t)array->count * array->item_size;
    const uint8_t *bytes =
        array->deflated && size ? drift_builder_inflate(builder, stored, size, NULL) : stored.data;
    double *items = drift_builder_take(builder, array->count, sizeof(double));
    for (size_t i = 0; items && i < array->count; ++i) {
        items[i] = drift_little_number(bytes + i * array->item_size, array->item_size,
                                       (drift_number_kind)array->item_kind);
    }
    return (drift_fbx_numbers){items, items ? array->count : 0};
}

drift_fbx_numbers drift_fbx_array(drift_builder *builder, const drift_fbx_record *record,
                                  const char *name)
{
    record = drift_fbx_child(record, name);
    if (holds(record, 0, DRIFT_FBX_ARRAY)) {
        return unpack(builder, record->values);
    }
    // Text puts them in a child, and version 6 makes each a value of the record itself.
    record = drift_fbx_child(record, "a") ? drift_fbx_child(record, "a") : record;
    double *items =
        record ? drift_builder_take(builder, record->value_count, sizeof(double)) : NULL;
    for (uint32_t i = 0; items && i < record->value_count; ++i) {
        items[i] = drift_fbx_number(record, i, NAN);
    }
    return (drift_fbx_numbers){items, items ? record->value_count : 0};
}

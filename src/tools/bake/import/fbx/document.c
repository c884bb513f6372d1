#include "tools/bake/import/fbx/document.h"

#include <string.h>

// Binary files put a class after the bytes 00 01, and text ones before two colons.
static drift_words without_class(const drift_fbx_document *document, drift_words name)
{
    const char *zero = memchr(name.at, 0, drift_words_size(name));
    const char *colons = document->is_text ? drift_words_find(name, "::") : NULL;
    return (drift_words){colons && !zero ? colons + 2 : name.at, zero ? zero : name.end};
}

// Version 6 knows objects by name, and later ones by number.
static uint64_t identity(const drift_fbx_record *record, uint32_t index)
{
    if (index < record->value_count && record->values[index].kind == DRIFT_FBX_NUMBER) {
        return drift_hash_mix(record->values[index].whole);
    }
    const drift_words name = drift_fbx_text(record, index);
    return drift_hash_bytes(name.at, drift_words_size(name), 0);
}

drift_fbx_object *drift_fbx_find(const drift_fbx_document *document, const drift_fbx_record *record,
                                 uint32_t index)
{
    uint32_t found = DRIFT_NONE;
    drift_map_find(&document->known, identity(record, index), &found);
    return found < document->object_count ? &document->objects[found] : NULL;
}

drift_fbx_object drift_fbx_object_of(const drift_fbx_record *record)
{
    const drift_fbx_record *properties = drift_fbx_child(record, "Properties70");
    return (drift_fbx_object){record,
                              properties ? properties : drift_fbx_child(record, "Properties60"),
                              .index = DRIFT_NONE, .holder = DRIFT_NONE};
}

static const drift_fbx_record *defaults_of(const drift_fbx_record *definitions, const char *kind)
{
    const drift_fbx_record *type = drift_fbx_child(definitions, "ObjectType");
    while (type && !drift_words_are(drift_fbx_text(type, 0), kind)) {
        type = drift_fbx_next_alike(type);
    }
    return drift_fbx_object_of(drift_fbx_child(type, "PropertyTemplate")).properties;
}

static void list_objects(drift_fbx_document *document, const drift_fbx_record *first)
{
    uint32_t count = 0;
    for (const drift_fbx_record *record = first; record; record = record->next) {
        ++count;
    }
    document->objects = drift_builder_take(document->builder, count, sizeof(drift_fbx_object));
    const drift_fbx_record *definitions = drift_fbx_child(document->root, "Definitions");
    // Those of other kinds are the same in every file, or are for only one of the kind's types.
    const drift_fbx_record *for_models = defaults_of(definitions, "Model");
    const drift_fbx_record *for_materials = defaults_of(definitions, "Material");
    for (const drift_fbx_record *record = first; record && document->objects;
         record = record->next) {
        const uint32_t name_at = document->version < 7000 ? 0 : 1;
        drift_fbx_object object = drift_fbx_object_of(record);
        object.name = without_class(document, drift_fbx_text(record, name_at));
        object.type = drift_fbx_text(record, name_at + 1);
        object.defaults = drift_fbx_is(&object, "Model", NULL)      ? for_models
                          : drift_fbx_is(&object, "Material", NULL) ? for_materials
                                                                    : NULL;
        drift_map_set(&document->known, identity(record, 0), document->object_count);
        document->objects[document->object_count++] = object;
    }
}

void drift_fbx_link_objects(drift_fbx_document *document)
{
    drift_builder *builder = document->builder;
    const drift_fbx_record *objects = drift_fbx_child(document->root, "Objects");
    const drift_fbx_record *connections = drift_fbx_child(document->root, "Connections");
    if (!objects || !connections) {
        drift_builder_fail(builder, DRIFT_ERROR_FORMAT,
                           "the file is truncated, or is not FBX: it has no \"%s\"",
                           objects ? "Connections" : "Objects");
        return;
    }
    list_objects(document, objects->first_child);
    DRIFT_ARRAY(drift_fbx_link *) links = {0};
    for (const drift_fbx_record *record = connections->first_child; record; record = record->next) {
        const drift_fbx_link link = {drift_fbx_find(document, record, 1),
                                     drift_fbx_find(document, record, 2),
                                     .property = drift_fbx_text(record, 3)};
        drift_fbx_link *kept = drift_builder_take(builder, 1, sizeof(link));
        if (link.source) {
            link.source->connected = true;
        }
        if (kept && link.source && link.target) {
            *kept = link;
            DRIFT_ARRAY_PUSH(builder->allocator, &links, kept);
        }
    }
    for (uint32_t i = links.count; i-- > 0;) {
        drift_fbx_link *link = links.items[i];
        link->next_of_target = link->target->sources;
        link->target->sources = link;
        link->next_of_source = link->source->targets;
        link->source->targets = link;
    }
    DRIFT_ARRAY_FREE(builder->allocator, &links);
}

bool drift_fbx_is(const drift_fbx_object *object, const char *kind, const char *type)
{
    return drift_words_are(object->record->name, kind) &&
           (!type || drift_words_are(object->type, type));
}

const drift_fbx_link *drift_fbx_seek(const drift_fbx_link *link, const char *kind, const char *type)
{
    while (link && !drift_fbx_is(link->source, kind, type)) {
        link = link->next_of_target;
    }
    return link;
}

drift_fbx_object *drift_fbx_source(const drift_fbx_object *object, const char *kind,
                                   const char *type)
{
    const drift_fbx_link *link = object ? drift_fbx_seek(object->sources, kind, type) : NULL;
    return link ? link->source : NULL;
}

static const drift_fbx_record *find_property(const drift_fbx_record *list, const char *name)
{
    const size_t size = strlen(name);
    for (const drift_fbx_record *each = list ? list->first_child : NULL; each; each = each->next) {
        const drift_words own = drift_fbx_text(each, 0);
        const bool fits =
            *name == '|' ? drift_words_size(own) >= size : drift_words_size(own) == size;
        if (fits && memcmp(own.end - size, name, size) == 0) {
            return each;
        }
    }
    return NULL;
}

const drift_fbx_record *drift_fbx_property(const drift_fbx_object *object, const char *name)
{
    const drift_fbx_record *own = find_property(object->properties, name);
    return own ? own : find_property(object->defaults, name);
}

// Where a property's value starts among those of its record.
static uint32_t value_start(const drift_fbx_record *property)
{
    return property && drift_words_are(property->name, "P") ? 4 : 3;
}

double drift_fbx_get_number(const drift_fbx_object *object, const char *name, double fallback)
{
    const drift_fbx_record *property = drift_fbx_property(object, name);
    return drift_fbx_number(property, value_start(property), fallback);
}

float drift_fbx_get_float(const drift_fbx_object *object, const char *name, float fallback)
{
    return drift_narrow(drift_fbx_get_number(object, name, fallback));
}

uint32_t drift_fbx_get_choice(const drift_fbx_object *object, const char *name, uint32_t fallback)
{
    const double choice = drift_fbx_get_number(object, name, fallback);
    return choice >= 0 && choice <= UINT8_MAX ? (uint32_t)choice : DRIFT_NONE;
}

drift_vec3 drift_fbx_get_vector(const drift_fbx_object *object, const char *name,
                                drift_vec3 fallback)
{
    const drift_fbx_record *property = drift_fbx_property(object, name);
    const uint32_t start = value_start(property);
    return drift_vec3_make(drift_narrow(drift_fbx_number(property, start, fallback.x)),
                           drift_narrow(drift_fbx_number(property, start + 1, fallback.y)),
                           drift_narrow(drift_fbx_number(property, start + 2, fallback.z)));
}

drift_words drift_fbx_get_text(const drift_fbx_object *object, const char *name)
{
    const drift_fbx_record *property = drift_fbx_property(object, name);
    return drift_fbx_text(property, value_start(property));
}

// The host's components, declared for a program as if by one more file. Only those whose names
// it has anywhere are.
#include "base/schema.h"
#include "sim/script/compiler/compiler.h"

#include <string.h>

#define UNIT_ID "host components"

// NULL for what has no type of its own in a script.
static const char *type_name(const drift_field *field)
{
    static const char *const names[DRIFT_FIELD_LIST + 1] = {
        [DRIFT_FIELD_BOOL] = "bool",    [DRIFT_FIELD_I8] = "i8",
        [DRIFT_FIELD_I16] = "i16",      [DRIFT_FIELD_I32] = "i32",
        [DRIFT_FIELD_I64] = "i64",      [DRIFT_FIELD_U8] = "u8",
        [DRIFT_FIELD_U16] = "u16",      [DRIFT_FIELD_U32] = "u32",
        [DRIFT_FIELD_U64] = "u64",      [DRIFT_FIELD_F32] = "f32",
        [DRIFT_FIELD_F64] = "f64",      [DRIFT_FIELD_VEC2] = "Vec2",
        [DRIFT_FIELD_VEC3] = "Vec3",    [DRIFT_FIELD_VEC4] = "Vec4",
        [DRIFT_FIELD_DVEC3] = "Vec3",   [DRIFT_FIELD_QUAT] = "Quat",
        [DRIFT_FIELD_TEXT] = "String",  [DRIFT_FIELD_PATH] = "String",
        [DRIFT_FIELD_ENTITY] = "Entity"};
    return names[field->type];
}

static bool is_name(drs_compiler *c, const char *text)
{
    return *text > '9' && !text[strspn(text, DRS_NAME_LETTERS)] &&
           !drs_is_reserved(drs_intern_text(c, text));
}

// "alpha_mode" is AlphaMode.
static const char *capitalise(drs_compiler *c, const char *text)
{
    char *capitals = drift_arena_take(&c->arena, strlen(text) + 1, 1);
    size_t size = 0;
    for (const char *at = text; *at; ++at) {
        const bool first = (at == text || strchr("_-", at[-1])) && *at >= 'a' && *at <= 'z';
        capitals[size] = (char)(first ? *at - 'a' + 'A' : *at);
        size += !strchr("_-", *at);
    }
    capitals[size] = 0;
    return capitals;
}

static bool has_names_for_choices(drs_compiler *c, const drift_field *field)
{
    bool has = field->type == DRIFT_FIELD_ENUM;
    for (const char *const *choice = field->choices; has && *choice; ++choice) {
        has = is_name(c, capitalise(c, *choice));
    }
    return has;
}

typedef struct writer {
    drs_compiler *c;
    uint32_t mentioned; // the names that the program's files have
    drift_buffer types; // the enums and records of the components' fields
    bool wanted;
} writer;

// A component, or the record for an item of one's list.
typedef struct declaration {
    drift_buffer text;
    bool item;
} declaration;

static bool is_mentioned(const writer *w, const char *name)
{
    return drs_intern_text(w->c, name)->index < w->mentioned;
}

static bool has_written(const writer *w, const char *text)
{
    return w->types.size > 0 && strstr(w->types.bytes, text);
}

static void write_help(drift_buffer *text, const char *indent, const char *help)
{
    help = help ? help : "";
    drift_buffer_print(text, "%s// %.*s\n", indent, (int)strcspn(help, "\r\n"), help);
}

// Those within one struct share its enums.
static const char *write_enum(writer *w, const drift_schema *owner, const drift_field *field)
{
    const char *name =
        capitalise(w->c, drift_arena_print(&w->c->arena, "%s_%s", owner->name, field->name));
    const char *start = drift_arena_print(&w->c->arena, "enum %s {", name);
    w->wanted |= is_mentioned(w, name);
    if (!has_written(w, start)) {
        drift_buffer_print(&w->types, "%s", start);
        for (const char *const *choice = field->choices; *choice; ++choice) {
            drift_buffer_print(&w->types, " %s", capitalise(w->c, *choice));
        }
        drift_buffer_print(&w->types, " }\n");
    }
    return name;
}

static void write_fields(writer *w, declaration *to, const drift_schema *schema,
                         const drift_field *outer, bool optional);

static bool names_a_component(const writer *w, const char *name)
{
    bool found = false;
    for (const drift_schema *const *schema = w->c->desc->components; *schema; ++schema) {
        found |= strcmp((*schema)->name, name) == 0;
    }
    return found;
}

// NULL if something else has its name.
static const char *write_record(writer *w, const drift_schema *schema)
{
    if (!is_name(w->c, schema->name) || names_a_component(w, schema->name)) {
        return NULL;
    }
    const char *start = drift_arena_print(&w->c->arena, "data %s {\n", schema->name);
    declaration record = {{.allocator = w->c->allocator}, true};
    write_help(&record.text, "", schema->help);
    drift_buffer_print(&record.text, "%s", start);
    write_fields(w, &record, schema, NULL, false);
    drift_buffer_print(&record.text, "}\n");
    if (!has_written(w, start)) {
        drift_buffer_print(&w->types, "%s", record.text.bytes);
    }
    const bool written = has_written(w, record.text.bytes);
    drift_buffer_release(&record.text);
    w->wanted |= is_mentioned(w, schema->name);
    return written ? schema->name : NULL;
}

// NULL for what a script cannot hold.
static const char *write_type(writer *w, const drift_schema *owner, const drift_field *field)
{
    if (field->type != DRIFT_FIELD_LIST) {
        return has_names_for_choices(w->c, field) ? write_enum(w, owner, field) : type_name(field);
    }
    drift_field item = *field->item;
    item.name = field->name;
    const char *type = item.type == DRIFT_FIELD_STRUCT ? write_record(w, item.schema)
                                                       : write_type(w, owner, &item);
    return type ? drift_arena_print(&w->c->arena, "List<%s>", type) : NULL;
}

static void write_numbers(drift_buffer *text, const drift_field *field, const char *type)
{
    double value[DRIFT_FIELD_MAX_PARTS] = {0};
    double parts[DRIFT_FIELD_MAX_PARTS];
    const uint32_t count = drift_field_parts(field);
    drift_field_default(field, value);
    drift_field_load(field, value, parts);
    if (count > 1) { // a Vec3 is made by vec3()
        drift_buffer_print(text, "%c%s(", *type - 'A' + 'a', type + 1);
    }
    for (uint32_t i = 0; i < count; ++i) {
        char number[DRIFT_NUMBER_TEXT_SIZE];
        drift_format_number(number, parts[i], false);
        drift_buffer_print(text, "%s%s", i > 0 ? ", " : "", number);
    }
    drift_buffer_print(text, "%s", count > 1 ? ")" : "");
}

static void write_default(writer *w, drift_buffer *text, const drift_field *field, const char *type)
{
    if (field->type == DRIFT_FIELD_ENUM) {
        drift_buffer_print(text, " = %s.%s", type,
                           capitalise(w->c, field->choices[(uint32_t)field->initial[0]]));
    } else if (field->type == DRIFT_FIELD_BOOL) {
        drift_buffer_print(text, " = %s", field->initial[0] != 0 ? "true" : "false");
    } else if (drift_field_parts(field) > 0) {
        drift_buffer_print(text, " = ");
        write_numbers(text, field, type);
    } else if (field->type != DRIFT_FIELD_ENTITY) {
        drift_buffer_print(text, " = %s", field->type == DRIFT_FIELD_LIST ? "[]" : "\"\"");
    }
}

// In an item, each case of a variant is an option, so that it shows which one applies.
static void write_fields(writer *w, declaration *to, const drift_schema *schema,
                         const drift_field *outer, bool optional)
{
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        if (!drift_schema_shows(schema, field) || !is_name(w->c, field->name)) {
            continue;
        }
        uint32_t choice;
        const bool option = optional || field->given ||
                            (to->item && drift_schema_variant_of(schema, field, &choice));
        const char *type = write_type(w, schema, field);
        if (field->type == DRIFT_FIELD_STRUCT && !outer) {
            write_fields(w, to, field->schema, field, option && to->item);
        } else if (type) {
            write_help(&to->text, "    ", field->help);
            if (outer) {
                drift_buffer_print(&to->text, "    @id(\"%s.%s\") %s_", outer->name, field->name,
                                   outer->name);
            }
            drift_buffer_print(&to->text, "%s%s: %s%s", outer ? "" : "    ", field->name, type,
                               !option    ? ""
                               : to->item ? "? = none"
                                          : "?");
            if (to->item && !option) {
                write_default(w, &to->text, field, type);
            }
            drift_buffer_print(&to->text, "\n");
        }
    }
}

static void write_component(writer *w, const drift_schema *schema, drift_buffer *text)
{
    const size_t types = w->types.size;
    declaration component = {{.allocator = w->c->allocator}, false};
    w->wanted = is_mentioned(w, schema->name);
    write_help(&component.text, "", schema->help);
    drift_buffer_print(&component.text, "component %s from host {\n", schema->name);
    write_fields(w, &component, schema, NULL, false);
    if (w->wanted) {
        drift_buffer_print(text, "%s}\n", component.text.bytes);
    } else if (w->types.size > types) {
        w->types.bytes[w->types.size = types] = 0;
    }
    drift_buffer_release(&component.text);
}

void drs_load_host_components(drs_compiler *c)
{
    drift_buffer text = {.allocator = c->allocator};
    writer w = {c, c->names.count, .types = text};
    for (const drift_schema *const *schema = c->desc->components; schema && *schema; ++schema) {
        if (is_name(c, (*schema)->name)) {
            write_component(&w, *schema, &text);
        }
    }
    if (text.size > 0) {
        c->host_components = drs_load_text(
            c, UNIT_ID,
            drift_arena_print(&c->arena, "%s%s", text.bytes, w.types.size ? w.types.bytes : ""));
    }
    drift_buffer_release(&text);
    drift_buffer_release(&w.types);
}

void drs_drop_unused_host_components(drs_compiler *c)
{
    uint32_t kept = 0;
    c->field_count = 0;
    for (uint32_t i = 0; i < c->components.count; ++i) {
        drs_component_info *component = c->components.items[i];
        if (component->unit == c->host_components && !component->used) {
            continue;
        }
        component->index = kept;
        c->components.items[kept++] = component;
        for (uint32_t k = 0; k < component->field_count; ++k) {
            component->fields[k].index = c->field_count++;
        }
    }
    c->components.count = kept;
}

// The host's components, declared for a program as if by one more file. Only those whose names
// it has anywhere are.
#include "base/schema.h"
#include "sim/script/compiler/compiler.h"

#include <string.h>

#define UNIT_ID "host components"

// NULL for what a script cannot hold.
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
    drift_buffer fields, enums;
    bool wanted;
} writer;

static bool is_mentioned(const writer *w, const char *name)
{
    return drs_intern_text(w->c, name)->index < w->mentioned;
}

// Those within one struct share its enums.
static const char *write_enum(writer *w, const drift_schema *owner, const drift_field *field)
{
    const char *name = capitalise(w->c, drs_print(w->c, "%s_%s", owner->name, field->name));
    const char *start = drs_print(w->c, "enum %s {", name);
    w->wanted |= is_mentioned(w, name);
    if (!w->enums.size || !strstr(w->enums.bytes, start)) {
        drift_buffer_print(&w->enums, "%s", start);
        for (const char *const *choice = field->choices; *choice; ++choice) {
            drift_buffer_print(&w->enums, " %s", capitalise(w->c, *choice));
        }
        drift_buffer_print(&w->enums, " }\n");
    }
    return name;
}

static void write_fields(writer *w, const drift_schema *schema, const char *outer)
{
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        if (!drift_schema_shows(schema, field) || !is_name(w->c, field->name)) {
            continue;
        }
        const char *type =
            has_names_for_choices(w->c, field) ? write_enum(w, schema, field) : type_name(field);
        if (field->type == DRIFT_FIELD_STRUCT && !outer) {
            write_fields(w, field->schema, field->name);
        } else if (type) {
            const char *help = field->help ? field->help : "";
            drift_buffer_print(&w->fields, "    // %.*s\n    ", (int)strcspn(help, "\r\n"), help);
            if (outer) {
                drift_buffer_print(&w->fields, "@id(\"%s.%s\") %s_", outer, field->name, outer);
            }
            drift_buffer_print(&w->fields, "%s: %s%s\n", field->name, type,
                               field->given ? "?" : "");
        }
    }
}

static void write_component(writer *w, const drift_schema *schema, drift_buffer *text)
{
    const size_t enums = w->enums.size;
    const char *help = schema->help ? schema->help : "";
    w->wanted = is_mentioned(w, schema->name);
    w->fields.size = 0;
    drift_buffer_print(&w->fields, "// %.*s\ncomponent %s from host {\n",
                       (int)strcspn(help, "\r\n"), help, schema->name);
    write_fields(w, schema, NULL);
    if (w->wanted) {
        drift_buffer_print(text, "%s}\n", w->fields.bytes);
    } else if (w->enums.size > enums) {
        w->enums.bytes[w->enums.size = enums] = 0;
    }
}

void drs_load_host_components(drs_compiler *c)
{
    drift_buffer text = {.allocator = c->allocator};
    writer w = {c, c->names.count, .fields = text, .enums = text};
    for (const drift_schema *const *schema = c->desc->components; schema && *schema; ++schema) {
        if (is_name(c, (*schema)->name)) {
            write_component(&w, *schema, &text);
        }
    }
    if (text.size > 0) {
        c->host_components = drs_load_text(
            c, UNIT_ID, drs_print(c, "%s%s", text.bytes, w.enums.size ? w.enums.bytes : ""));
    }
    drift_buffer_release(&text);
    drift_buffer_release(&w.fields);
    drift_buffer_release(&w.enums);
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

// A script's components as schemas, so that scenes, saves and the host see them as any other.
#include "base/hash.h"
#include "base/stored_type.h"
#include "sim/entities/cells.h"
#include "sim/entities/loading.h"
#include "sim/script/runtime/runtime.h"

#include <inttypes.h>
#include <string.h>

#define GIVEN_SUFFIX "?" // of the bool beside an optional field

static const char *copy_text(drift_arena *arena, const char *text)
{
    return drift_arena_copy_text(arena, text, strlen(text));
}

// Without its option.
static uint32_t bare_type(const drift_program *program, const drs_field *field)
{
    const drs_type *type = &program->types[field->type];
    return type->kind == DRS_OPTION ? program->members[type->first_member + DRS_TAG_SOME].type
                                    : field->type;
}

static drift_field_type stored_as(uint32_t kind)
{
    static const drift_field_type types[] = {
        DRIFT_FIELD_I8,   DRIFT_FIELD_I16,    DRIFT_FIELD_I32,  DRIFT_FIELD_I64,  DRIFT_FIELD_U8,
        DRIFT_FIELD_U16,  DRIFT_FIELD_U32,    DRIFT_FIELD_U64,  DRIFT_FIELD_F32,  DRIFT_FIELD_F64,
        DRIFT_FIELD_BOOL, DRIFT_FIELD_ENTITY, DRIFT_FIELD_TEXT, DRIFT_FIELD_VEC2, DRIFT_FIELD_DVEC3,
        DRIFT_FIELD_VEC4, DRIFT_FIELD_QUAT};
    return kind < DRIFT_COUNT(types) ? types[kind]
           : kind == DRS_LIST        ? DRIFT_FIELD_LIST
           : kind == DRS_RECORD      ? DRIFT_FIELD_STRUCT
                                     : DRIFT_FIELD_ENUM;
}

static void describe_field(const drift_program *program, drift_arena *arena, const drs_field *field,
                           drift_field *stored)
{
    const drs_type *type = &program->types[bare_type(program, field)];
    const bool optional = type != &program->types[field->type];
    const drs_word *initial =
        field->initial == DRS_NONE
            ? NULL
            : (const drs_word *)&program->constants[field->initial + optional];
    *stored = (drift_field){copy_text(arena, program->texts + field->id),
                            .type = stored_as(type->kind), .help = ""};
    const char **choices = stored->type == DRIFT_FIELD_ENUM
                               ? DRIFT_ARENA_NEW(arena, const char *, type->member_count + 1)
                               : NULL;
    for (uint32_t i = 0; choices && i < type->member_count; ++i) {
        const drs_member *variant = &program->members[type->first_member + i];
        choices[i] = copy_text(arena, program->texts + variant->name);
        stored->initial[0] = initial && initial->whole == variant->tag ? i : stored->initial[0];
    }
    stored->choices = choices;
    for (uint32_t i = 0; initial && !choices && i < drift_field_parts(stored); ++i) {
        stored->initial[i] =
            drift_field_is_real(stored) ? initial[i].real : (double)initial[i].whole;
    }
}

static void place_field(drift_schema *schema, drift_field *field)
{
    const uint32_t alignment = drift_field_alignment(field);
    field->offset = (schema->size + alignment - 1) / alignment * alignment;
    schema->size = field->offset + drift_field_size(field);
    schema->field_count += 1;
}

static drift_schema describe(const drift_program *program, drift_arena *arena,
                             const drs_component *component)
{
    drift_field *fields =
        DRIFT_ARENA_NEW(arena, drift_field, 2 * (size_t)component->field_count + 1);
    drift_schema schema = {copy_text(arena, program->texts + component->name), 0, 0, fields,
                           "A script's."};
    for (uint32_t i = 0; i < component->field_count; ++i) {
        const drs_field *field = &program->fields[component->first_field + i];
        drift_field *stored = &fields[schema.field_count];
        describe_field(program, arena, field, stored);
        place_field(&schema, stored);
        if (bare_type(program, field) != field->type) {
            const char *given = drift_arena_print(arena, "%s" GIVEN_SUFFIX, stored->name);
            stored[1] = (drift_field){
                given, .type = DRIFT_FIELD_BOOL,
                .initial = {field->initial != DRS_NONE && program->constants[field->initial]},
                .help = ""};
            stored->given = given;
            place_field(&schema, &stored[1]);
        }
    }
    schema.size += (uint32_t)(sizeof(double) - schema.size % sizeof(double));
    return schema;
}

uint32_t drs_find_component(const drift_program *program, const char *name)
{
    for (uint32_t i = 0; i < program->components_count; ++i) {
        if (!program->components[i].from_host &&
            strcmp(program->texts + program->components[i].name, name) == 0) {
            return i;
        }
    }
    return DRS_NONE;
}

// NULL unless these scripts registered it.
static drift_schema *own_schema(const drift_scripts *s, const char *name)
{
    for (uint32_t i = 0; i < s->components.count; ++i) {
        if (strcmp(s->components.items[i]->name, name) == 0) {
            return s->components.items[i];
        }
    }
    return NULL;
}

// As BallJoint is like ball_joint.
static bool is_spelt_like(const char *a, const char *b)
{
    for (;; ++a, ++b) {
        a += strspn(a, "_-");
        b += strspn(b, "_-");
        if (!*a || !drift_text_matches((char[]){*a, 0}, (char[]){*b, 0})) {
            return *a == *b;
        }
    }
}

// DRS_NONE if it has none of that name, however that is spelt.
static uint32_t choice_in(const drift_field *field, const char *name)
{
    uint32_t found = DRS_NONE;
    for (uint32_t i = 0; field->choices[i]; ++i) {
        found = strcmp(field->choices[i], name) == 0 ||
                        (found == DRS_NONE && is_spelt_like(field->choices[i], name))
                    ? i
                    : found;
    }
    return found;
}

// Also one within a struct, as "capsule.radius" is. NULL if there is none.
static const drift_field *find_stored(const drift_schema *schema, const char *name,
                                      const drift_field **outer)
{
    const drift_field *found = drift_schema_find(schema, name);
    *outer = NULL;
    for (uint32_t index = 0; !found && index < schema->field_count; ++index) {
        const drift_field *each = &schema->fields[index];
        const size_t length = strlen(each->name);
        if (each->type == DRIFT_FIELD_STRUCT && strncmp(each->name, name, length) == 0 &&
            name[length] == '.') {
            found = drift_schema_find(each->schema, name + length + 1);
            *outer = each;
        }
    }
    return found;
}

static bool has_choices_of(const drift_field *field, const drift_field *other)
{
    bool has = true;
    for (uint32_t i = 0; has && other->choices && other->choices[i]; ++i) {
        has = choice_in(field, other->choices[i]) != DRS_NONE;
    }
    return has;
}

static bool can_stand_for(const drift_field *declared, const drift_field *stored, bool from_host)
{
    const bool akin =
        from_host && ((declared->type == DRIFT_FIELD_DVEC3 && stored->type == DRIFT_FIELD_VEC3) ||
                      (declared->type == DRIFT_FIELD_TEXT && stored->type == DRIFT_FIELD_PATH));
    return (akin || declared->type == stored->type) && !declared->given == !stored->given &&
           has_choices_of(declared, stored) && has_choices_of(stored, declared);
}

// An enum's, by the store's choices.
static void join_tags(const drift_program *program, drift_arena *arena, const drift_field *declared,
                      drs_cell *cell)
{
    const char *const *choices = cell->field->choices;
    while (choices && choices[cell->choice_count]) {
        ++cell->choice_count;
    }
    uint32_t *tags = DRIFT_ARENA_NEW(arena, uint32_t, cell->choice_count);
    const drs_member *variants = program->members + program->types[cell->type].first_member;
    for (uint32_t choice = 0; choices && choice < cell->choice_count; ++choice) {
        tags[choice] = variants[choice_in(declared, choices[choice])].tag;
    }
    cell->tags = tags;
}

static bool join(const drift_program *program, drift_arena *arena, const drs_field *field,
                 drs_cell *cell);

static bool join_within(const drift_program *program, drift_arena *arena, drs_cell *cell)
{
    const drs_type *type = &program->types[cell->type];
    drs_cell *within = DRIFT_ARENA_NEW(arena, drs_cell, type->member_count);
    cell->within = within;
    bool joined = true;
    for (uint32_t i = 0; joined && i < type->member_count; ++i) {
        const drs_member *member = &program->members[type->first_member + i];
        drs_field field = {.id = member->id, .type = member->type, .initial = DRS_NONE};
        if (type->kind == DRS_LIST) {
            within[i].field = cell->field->item;
        } else {
            within[i].schema = cell->field->schema;
            field.id += (uint32_t)(strlen(program->texts + type->id) + strlen("::"));
        }
        joined = join(program, arena, &field, &within[i]);
    }
    return joined;
}

// The cell starts with the `schema` that has the field, or with the `field` that is a list's item.
// False if the store has another type.
static bool join(const drift_program *program, drift_arena *arena, const drs_field *field,
                 drs_cell *cell)
{
    if (cell->schema) {
        cell->field = find_stored(cell->schema, program->texts + field->id, &cell->outer);
    }
    if (!cell->field) {
        return false;
    }
    if (cell->schema && cell->field->given) {
        cell->given =
            drift_schema_find(cell->outer ? cell->outer->schema : cell->schema, cell->field->given);
    }
    cell->type = bare_type(program, field);
    cell->optional = cell->type != field->type;
    drift_field declared;
    describe_field(program, arena, field, &declared);
    declared.given = cell->field->given;
    if (!can_stand_for(&declared, cell->field, true)) {
        return false;
    }
    join_tags(program, arena, &declared, cell);
    return (declared.type != DRIFT_FIELD_LIST && declared.type != DRIFT_FIELD_STRUCT) ||
           join_within(program, arena, cell);
}

// What is wrong with the field; or NULL.
static const char *compare_field(const drift_field *declared, const drift_schema *store,
                                 bool defining, bool from_host)
{
    const drift_field *outer;
    const drift_field *stored = find_stored(store, declared->name, &outer);
    if (defining) {
        return stored && (stored->type != declared->type || !stored->given != !declared->given)
                   ? "has changed its type"
                   : NULL;
    }
    return !stored ? "is not in the component that already has that name"
           : can_stand_for(declared, stored, from_host)
               ? NULL
               : "has another type in the component that already has that name";
}

static bool has_same_fields(const drift_schema *a, const drift_schema *b)
{
    bool same = a->field_count == b->field_count;
    for (uint32_t i = 0; same && i < a->field_count; ++i) {
        same = strcmp(a->fields[i].name, b->fields[i].name) == 0 &&
               drift_types_match(&a->fields[i], &b->fields[i]);
    }
    return same;
}

static bool check_component(const drift_scripts *s, drs_bound *bound, uint32_t index,
                            drift_error *error)
{
    const drift_program *program = bound->program;
    const drs_component *component = &program->components[index];
    const drift_schema *shape = &bound->shapes[index];
    const char *path = program->texts + program->files[component->file].path;
    const uint32_t definer = drs_find_component(program, shape->name);
    const drift_schema *store = definer == index || definer == DRS_NONE
                                    ? drift_component_find(s->desc.entities, shape->name)
                                    : &bound->shapes[definer];
    const bool reserved = strcmp(shape->name, "name") == 0 || strcmp(shape->name, "overrides") == 0;
    const bool defining = definer == index && !s->desc.observer;
    if (defining ? reserved || store != own_schema(s, shape->name) : !store) {
        return drift_fail(
            error, DRIFT_ERROR_ARGUMENT,
            defining
                ? "%s:%u: the host has taken the name `%s`; rename this, or declare it `from host`"
                : "%s:%u: the host has no component `%s`",
            path, component->line, shape->name);
    }
    for (uint32_t i = 0; store && i < shape->field_count; ++i) {
        const char *fault =
            drift_schema_shows(shape, &shape->fields[i])
                ? compare_field(&shape->fields[i], store, definer == index, component->from_host)
                : NULL;
        if (fault) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s:%u: %s.%s %s", path, component->line,
                              shape->name, shape->fields[i].name, fault);
        }
    }
    for (uint32_t i = 0; component->from_host && i < component->field_count; ++i) {
        const drs_field *field = &program->fields[component->first_field + i];
        if (!join(program, &bound->arena, field, &(drs_cell){.schema = store})) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "%s:%u: %s.%s has other items in the host", path, component->line,
                              shape->name, program->texts + field->id);
        }
    }
    if (shape->size > DRIFT_MAX_COMPONENT_SIZE) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "%s:%u: `%s` is %u bytes, and the limit is %d",
                          path, component->line, shape->name, shape->size,
                          DRIFT_MAX_COMPONENT_SIZE);
    }
    drift_error cause;
    return component->from_host || drift_schema_validate(shape, false, &cause) ||
           drift_fail(error, cause.code, "%s:%u: %s", path, component->line, cause.message);
}

bool drs_plan_components(drift_scripts *s, drs_bound *bound, drift_error *error)
{
    const drift_program *program = bound->program;
    bound->shapes = DRIFT_ARENA_NEW(&bound->arena, drift_schema, program->components_count);
    for (uint32_t i = 0; i < program->components_count; ++i) {
        bound->shapes[i] = describe(program, &bound->arena, &program->components[i]);
    }
    bool planned = true;
    for (uint32_t i = 0; planned && i < program->components_count; ++i) {
        planned = check_component(s, bound, i, error);
    }
    return planned;
}

typedef struct carriage {
    drift_scripts *s;
    const drift_schema *old, *shape;
    const char *const *texts;
    bool warned;
} carriage;

static void hear_left_over(void *user, const char *path, const drift_field *old, const void *value,
                           bool changed)
{
    carriage *c = user;
    if (changed && !c->warned) {
        drift_report(c->s->desc.logger, DRIFT_LOG_WARNING,
                     "%s.%s can no longer be %s, so it has its default", c->shape->name, path,
                     old->choices[*(const uint32_t *)value]);
        c->warned = true;
    }
}

static void carry(void *user, const void *old_record, void *record)
{
    carriage *c = user;
    drift_schema_defaults(c->shape, record);
    drift_fill_texts(c->s->desc.entities, c->shape, c->texts, record);
    drift_record_adapt(&(drift_adapter){NULL, hear_left_over, c}, c->old, old_record, c->shape,
                       record);
}

// By the schema's fields; NULL if none has one.
static const char *const *default_texts(const drift_program *program, drift_arena *arena,
                                        const drs_component *component, const drift_schema *schema)
{
    const char **texts = NULL;
    for (uint32_t i = 0; i < component->field_count; ++i) {
        const drs_field *field = &program->fields[component->first_field + i];
        const drift_field *stored = drift_schema_find(schema, program->texts + field->id);
        if (stored->type == DRIFT_FIELD_TEXT && field->initial != DRS_NONE) {
            const int64_t literal = program->constants[field->initial + (stored->given != NULL)];
            texts = texts ? texts : DRIFT_ARENA_NEW(arena, const char *, schema->field_count);
            texts[stored - schema->fields] =
                copy_text(arena, drs_text_bytes((const drs_word *)program->literals, literal));
        }
    }
    return texts;
}

static void define(drift_scripts *s, const drs_component *component)
{
    drift_arena *kept = drift_entities_keep(s->desc.entities);
    const drift_schema shape = describe(s->program, kept, component);
    const char *const *texts = default_texts(s->program, kept, component, &shape);
    drift_schema *schema = own_schema(s, shape.name);
    if (schema) {
        carriage c = {s, schema, &shape, texts, false};
        drift_component_reshape(s->desc.entities, schema, &shape,
                                has_same_fields(schema, &shape) ? NULL : carry, &c);
    } else {
        schema = DRIFT_ARENA_NEW(kept, drift_schema, 1);
        *schema = shape;
        drift_component_register(s->desc.entities, schema, NULL);
        DRIFT_ARRAY_PUSH(s->desc.allocator, &s->components, schema);
    }
    drift_component_set_default_texts(s->desc.entities, schema, texts);
}

// A snapshot knows a column only by its name and size, and so would not notice that an enum's
// variants have changed places. It is refused for lacking this array instead.
static void mark_fields(drift_scripts *s)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < s->components.count; ++i) {
        s->text.size = 0;
        drift_types_write(&s->text, s->components.items[i]);
        hash += drift_hash_bytes(s->text.bytes, s->text.size,
                                 drift_hash_text(s->components.items[i]->name));
    }
    s->text.size = 0;
    drift_buffer_print(
        &s->text,
        DRIFT_COMPONENT_ARRAY_PREFIX "fields as the scripts now have them (%016" PRIx64 ")", hash);
    if (!drift_state_has(s->desc.state, s->text.bytes)) {
        drift_state_unregister(s->desc.state, s->fields_mark);
        s->fields_mark = drift_state_register(s->desc.state, s->text.bytes, 1, NULL, 0);
    }
}

static void join_field(drift_scripts *s, uint32_t index)
{
    const drift_program *program = s->program;
    const drs_field *field = &program->fields[index];
    drs_cell *cell = &s->bound.cells[index];
    cell->schema = s->bound.schemas[field->component];
    cell->from_host = !own_schema(s, cell->schema->name);
    join(program, &s->bound.arena, field, cell);
    cell->table = drift_component_table(s->desc.entities, cell->schema);
    cell->column = (uint32_t)((cell->outer ? cell->outer : cell->field) - cell->schema->fields);
    cell->offset = cell->outer ? cell->field->offset : 0;
    if (!cell->given && drift_field_is_real(cell->field)) {
        const uint32_t parts = drift_field_parts(cell->field);
        const bool narrow = drift_field_size(cell->field) == parts * sizeof(float);
        *(narrow ? &cell->floats : &cell->doubles) = (uint8_t)parts;
    }
}

void drs_register_components(drift_scripts *s)
{
    const drift_program *program = s->program;
    s->bound.schemas =
        DRIFT_ARENA_NEW(&s->bound.arena, const drift_schema *, program->components_count);
    s->bound.cells = DRIFT_ARENA_NEW(&s->bound.arena, drs_cell, program->fields_count);
    for (uint32_t i = 0; i < program->components_count; ++i) {
        if (drs_find_component(program, s->bound.shapes[i].name) == i && !s->desc.observer) {
            define(s, &program->components[i]);
        }
    }
    mark_fields(s);
    for (uint32_t i = 0; i < program->components_count; ++i) {
        s->bound.schemas[i] = drift_component_find(s->desc.entities, s->bound.shapes[i].name);
    }
    for (uint32_t i = 0; i < program->fields_count; ++i) {
        join_field(s, i);
    }
}

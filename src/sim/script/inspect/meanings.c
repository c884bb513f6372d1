// What each name stands for, once the checker has given the types.
#include "sim/script/inspect/inspection.h"
#include "sim/script/library/library.h"

#include <string.h>

static const drs_thing nothing = {DRS_MEANS_NOTHING, .name = ""};

static const drs_mention *related(const drs_inspection *inspection, const drs_mention *mention)
{
    return mention->related == DRS_NONE ? NULL : &inspection->mentions.items[mention->related];
}

drs_thing drs_thing_of_symbol(const drs_symbol *symbol)
{
    static const drs_meaning meanings[] = {
        [DRS_SPACE_TYPE] = DRS_MEANS_TYPE,         [DRS_SPACE_FUNCTION] = DRS_MEANS_FUNCTION,
        [DRS_SPACE_TASK] = DRS_MEANS_TASK,         [DRS_SPACE_EVENT] = DRS_MEANS_EVENT,
        [DRS_SPACE_CONSTANT] = DRS_MEANS_CONSTANT, [DRS_SPACE_STATE] = DRS_MEANS_STATE,
        [DRS_SPACE_SYSTEM] = DRS_MEANS_SYSTEM,     [DRS_SPACE_PREFAB] = DRS_MEANS_PREFAB,
        [DRS_SPACE_LIBRARY] = DRS_MEANS_LIBRARY,   [DRS_SPACE_HOST_FUNCTION] = DRS_MEANS_NOTHING};
    if (!symbol || !symbol->name) {
        return nothing;
    }
    drs_thing thing = {meanings[symbol->space], symbol->name->text, symbol->unit,
                       symbol->declaration,     symbol->type,       .library = symbol->library};
    if (thing.meaning == DRS_MEANS_TYPE && thing.type) {
        thing.meaning = thing.type->component                ? DRS_MEANS_COMPONENT
                        : drs_has_variants(thing.type->kind) ? DRS_MEANS_ENUM
                                                             : DRS_MEANS_TYPE;
    }
    return thing;
}

drs_thing drs_thing_of_function(drs_compiler *c, const drift_script_library *library,
                                uint32_t index)
{
    const drift_script_function *function = &library->functions[index];
    return (drs_thing){DRS_MEANS_FUNCTION,
                       drs_intern(c, function->signature, strcspn(function->signature, "("))->text,
                       .library = library, .function = function};
}

const char *drs_library_word(const drift_script_library *library)
{
    const char *slash = strrchr(library->path, '/');
    return slash ? slash + 1 : library->path;
}

static const drs_node *item_named(const drs_node *declaration, const drs_name *name)
{
    const drs_node *item = declaration ? declaration->items : NULL;
    while (item && item->name != name) {
        item = item->next;
    }
    return item;
}

static drs_thing member_of(const drs_type_info *type, uint32_t index)
{
    while (type->base && index < type->base->member_count) {
        type = type->base;
    }
    const drs_member_info *member = &type->members[index];
    const bool declared = type->kind == DRS_RECORD || type->kind == DRS_ENUM;
    return (drs_thing){type->kind == DRS_RECORD ? DRS_MEANS_FIELD : DRS_MEANS_VARIANT,
                       member->name->text,
                       type->unit,
                       declared ? item_named(type->declaration, member->name) : NULL,
                       member->type,
                       .owner = type};
}

drs_thing drs_part_of(drs_compiler *c, const drs_type_info *type, uint32_t index)
{
    static const char *const lanes[] = {"x", "y", "z", "w"};
    const drs_component_info *component = type->component;
    if (component && index < component->field_count) {
        const drs_field_info *field = &component->fields[index];
        return (drs_thing){DRS_MEANS_FIELD, field->name->text,
                           component->unit, item_named(component->declaration, field->name),
                           field->type,     .owner = type};
    }
    if (drs_is_vector(type->kind) && index < type->size) {
        return (drs_thing){DRS_MEANS_FIELD, lanes[index], .type = drs_primitive(c, DRS_F32),
                           .owner = type};
    }
    const bool named = type->kind == DRS_RECORD || drs_has_variants(type->kind);
    return named && index < type->member_count ? member_of(type, index) : nothing;
}

static drs_thing part_named(drs_compiler *c, const drs_type_info *type, const drs_name *name)
{
    for (uint32_t i = 0; type; ++i) {
        const drs_thing part = drs_part_of(c, type, i);
        if (!part.meaning || strcmp(part.name, name->text) == 0) {
            return part;
        }
    }
    return nothing;
}

static drs_thing function_named(drs_compiler *c, const drift_script_library *library,
                                const drs_name *name)
{
    for (uint32_t i = 0; library && i < library->function_count; ++i) {
        const drs_thing function = drs_thing_of_function(c, library, i);
        if (function.name == name->text) {
            return function;
        }
    }
    const drs_unit *source = library ? drs_library_unit(c, library) : NULL;
    const drs_node *declared = source ? item_named(source->root, name) : NULL;
    return declared && declared->kind != DRS_NODE_IMPORT ? drs_thing_of_symbol(declared->symbol)
                                                         : nothing;
}

static drs_thing find(drs_compiler *c, drs_unit *unit, drs_space space, const drs_name *name)
{
    c->unit = unit;
    return drs_thing_of_symbol(drs_find(c, space, name));
}

static drs_thing either(drs_thing first, drs_thing second)
{
    return first.meaning ? first : second;
}

// As the runtime seeks systems, prefabs and the components that a string names.
static drs_thing find_anywhere(drs_compiler *c, drs_unit *unit, drs_space space,
                               const drs_name *name)
{
    drs_thing thing = find(c, unit, space, name);
    for (uint32_t i = 0; !thing.meaning && i < c->units.count; ++i) {
        thing = find(c, c->units.items[i], space, name);
    }
    return thing;
}

static drs_thing word(const drs_name *name)
{
    return (drs_thing){drs_describe_word(name).meaning, name->text, .is_word = true};
}

static const drs_type_info *type_of_local(const drs_compiler *c, const drs_mention *local)
{
    for (uint32_t i = 0; local->context && i < c->routines.count; ++i) {
        const drs_routine *routine = c->routines.items[i];
        for (const drs_local *each = routine->declaration == local->context ? routine->locals
                                                                            : NULL;
             each; each = each->next) {
            if (each->name == local->name) {
                return each->type;
            }
        }
    }
    return !local->context && local->node->local ? local->node->local->type : c->unknown;
}

static drs_thing local_thing(const drs_compiler *c, const drs_mention *local)
{
    return (drs_thing){DRS_MEANS_LOCAL, local->name->text, local->unit, local->node,
                       .type = type_of_local(c, local)};
}

static drs_thing library_thing(drs_compiler *c, drs_unit *unit, const drs_name *name)
{
    drs_thing thing = find(c, unit, DRS_SPACE_LIBRARY, name);
    DRS_EACH(node, unit->root)
    {
        if (thing.meaning && !thing.declaration && node->kind == DRS_NODE_IMPORT &&
            node->name == name) {
            thing.unit = unit;
            thing.declaration = node;
        }
    }
    return thing;
}

// One that is not imported, which is still worth offering and explaining.
static drs_thing unimported_library(const drs_compiler *c, const drs_name *name)
{
    const drift_script_library *library;
    for (uint32_t i = 0; (library = drs_library_at(c->desc->libraries, i)); ++i) {
        if (strcmp(drs_library_word(library), name->text) == 0) {
            return (drs_thing){DRS_MEANS_LIBRARY, name->text, .library = library};
        }
    }
    return nothing;
}

static drs_thing value_thing(drs_inspection *inspection, const drs_mention *mention)
{
    drs_compiler *c = &inspection->compiler;
    const drs_name *name = mention->name;
    const drs_thing function = find(c, mention->unit, DRS_SPACE_FUNCTION, name);
    if (mention->use == DRS_USE_CALLEE) {
        return either(function, word(name));
    }
    if (mention->related != DRS_NONE) {
        return local_thing(c, related(inspection, mention));
    }
    if (name->word == DRS_WORD_WORLD && mention->node->type == c->world) {
        return (drs_thing){DRS_MEANS_LOCAL, name->text, .type = c->world};
    }
    const drs_thing type = find(c, mention->unit, DRS_SPACE_TYPE, name);
    const drs_thing constant = find(c, mention->unit, DRS_SPACE_CONSTANT, name);
    if (mention->use == DRS_USE_VALUE) {
        return either(either(constant, function), either(type, word(name)));
    }
    return type.meaning == DRS_MEANS_ENUM
               ? type
               : either(either(library_thing(c, mention->unit, name), constant),
                        either(unimported_library(c, name), word(name)));
}

const drs_type_info *drs_owner_of(drs_inspection *inspection, const drs_mention *mention)
{
    const drs_mention *before = related(inspection, mention);
    if (mention->use == DRS_USE_PAIR) {
        return drs_meaning_of(inspection, before).type;
    }
    if (before && before->use == DRS_USE_QUALIFIER) {
        const drs_thing qualifier = drs_meaning_of(inspection, before);
        if (qualifier.meaning == DRS_MEANS_ENUM) {
            return qualifier.type;
        }
    }
    const drs_type_info *type = mention->context->type;
    if (type && mention->use == DRS_USE_MAYBE) {
        type = type->kind == DRS_OPTION ? drs_payload(type) : NULL;
    }
    return type && drs_has_variants(type->kind) == (mention->use == DRS_USE_ARM) ? type : NULL;
}

static drs_thing member_thing(drs_inspection *inspection, const drs_mention *mention)
{
    drs_compiler *c = &inspection->compiler;
    const drs_mention *before = related(inspection, mention);
    const drs_thing qualifier =
        before && before->use == DRS_USE_QUALIFIER ? drs_meaning_of(inspection, before) : nothing;
    if (qualifier.meaning == DRS_MEANS_LIBRARY) {
        return function_named(c, qualifier.library, mention->name);
    }
    if (qualifier.meaning == DRS_MEANS_TYPE) {
        return word(mention->name);
    }
    const drs_type_info *owner = drs_owner_of(inspection, mention);
    return owner == drs_primitive(c, DRS_ENTITY)
               ? find(c, mention->unit, DRS_SPACE_TYPE, mention->name)
               : part_named(c, owner, mention->name);
}

static drs_thing imported_thing(drs_compiler *c, const drs_mention *mention)
{
    const drs_node *import = mention->context;
    drs_unit *from = drs_imported_unit(c, mention->unit, import);
    const drift_script_library *library =
        drs_find_library(c->desc->libraries, import->right->name->text);
    if (mention->use == DRS_USE_PATH) {
        return from      ? (drs_thing){DRS_MEANS_FILE, from->source.id, .unit = from}
               : library ? (drs_thing){DRS_MEANS_LIBRARY, library->path, .library = library}
                         : nothing;
    }
    drs_thing thing = function_named(c, library, mention->name);
    for (drs_space space = 0; from && space < DRS_SPACE_STATE; ++space) {
        thing = either(thing, find(c, from, space, mention->name));
    }
    return thing;
}

// Whether that parameter's name starts with `start`.
static bool is_parameter(const drift_script_function *function, uint32_t index, const char *start)
{
    const char *at = strchr(function->signature, '(');
    for (uint32_t colons = 0; at && colons <= index; ++colons) {
        at = strchr(at + 1, ':');
    }
    while (at && at[-1] != ' ' && at[-1] != '(') {
        --at;
    }
    return at && strncmp(at, start, strlen(start)) == 0;
}

drs_meaning drs_argument_meaning(drs_inspection *inspection, const drs_mention *mention,
                                 const drs_type_info **owner)
{
    const drift_script_function *function =
        drs_meaning_of(inspection, related(inspection, mention)).function;
    if (!function || !is_parameter(function, mention->argument, "field")) {
        return !function                                                 ? DRS_MEANS_NOTHING
               : is_parameter(function, mention->argument, "component:") ? DRS_MEANS_COMPONENT
               : is_parameter(function, mention->argument, "prefab:")    ? DRS_MEANS_PREFAB
                                                                         : DRS_MEANS_NOTHING;
    }
    for (const drs_mention *other = related(inspection, mention); other < mention; ++other) {
        if (other->use == DRS_USE_ARGUMENT && other->related == mention->related &&
            is_parameter(function, other->argument, "component:")) {
            *owner = drs_meaning_of(inspection, other).type;
        }
    }
    return DRS_MEANS_FIELD;
}

static drs_thing argument_thing(drs_inspection *inspection, const drs_mention *mention)
{
    drs_compiler *c = &inspection->compiler;
    const drs_type_info *owner = NULL;
    const drs_meaning meaning = drs_argument_meaning(inspection, mention, &owner);
    const drs_thing thing =
        meaning == DRS_MEANS_FIELD
            ? part_named(c, owner, mention->name)
            : find_anywhere(c, mention->unit,
                            meaning == DRS_MEANS_PREFAB ? DRS_SPACE_PREFAB : DRS_SPACE_TYPE,
                            mention->name);
    return thing.meaning == meaning ? thing : nothing;
}

drs_thing drs_meaning_of(drs_inspection *inspection, const drs_mention *mention)
{
    drs_compiler *c = &inspection->compiler;
    drs_unit *unit = mention->unit;
    const drs_name *name = mention->name;
    switch (mention->use) {
    case DRS_USE_DECLARATION:
        return drs_thing_of_symbol(mention->node->symbol);
    case DRS_USE_PART:
        return part_named(c, mention->context->symbol->type, name);
    case DRS_USE_LOCAL:
        return local_thing(c, mention);
    case DRS_USE_MEMBER:
        return member_thing(inspection, mention);
    case DRS_USE_MAYBE:
    case DRS_USE_PAIR:
    case DRS_USE_ARM:
        return part_named(c, drs_owner_of(inspection, mention), name);
    case DRS_USE_TYPE:
    case DRS_USE_RECORD:
        return either(find(c, unit, DRS_SPACE_TYPE, name),
                      either(find(c, unit, DRS_SPACE_EVENT, name), word(name)));
    case DRS_USE_COMPONENT:
        return find_anywhere(c, unit, DRS_SPACE_TYPE, name);
    case DRS_USE_EVENT:
        return find(c, unit, DRS_SPACE_EVENT, name);
    case DRS_USE_TASK:
        return either(word(name).meaning == DRS_MEANS_TASK ? word(name) : nothing,
                      find(c, unit, DRS_SPACE_TASK, name));
    case DRS_USE_STATE:
        return find(c, unit, DRS_SPACE_STATE, name);
    case DRS_USE_SYSTEM:
        return find_anywhere(c, unit, DRS_SPACE_SYSTEM, name);
    case DRS_USE_IMPORTED:
    case DRS_USE_PATH:
        return imported_thing(c, mention);
    case DRS_USE_ALIAS:
        return library_thing(c, unit, name);
    case DRS_USE_ARGUMENT:
        return argument_thing(inspection, mention);
    default:
        return value_thing(inspection, mention);
    }
}

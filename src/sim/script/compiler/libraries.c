// The host's libraries, as the compiler sees them.
#include "sim/script/compiler/compiler.h"
#include "sim/script/library/library.h"

#include <string.h>

static void declare_host_enum(drs_compiler *c, drs_type_info *type, const char *variants)
{
    type->members = DRIFT_ARENA_NEW(&c->arena, drs_member_info, strlen(variants));
    for (variants += strspn(variants, ": "); *variants; variants += strspn(variants, " ")) {
        drs_name *name = drs_intern(c, variants, strcspn(variants, " "));
        type->members[type->member_count] =
            (drs_member_info){.name = name, .id = name->text, .tag = type->member_count};
        type->member_count += 1;
        variants += name->length;
    }
}

static drs_type_info *declare_host_type(drs_compiler *c, const char *text)
{
    drs_symbol *symbol = DRS_NEW(c, drs_symbol);
    *symbol =
        (drs_symbol){DRS_SPACE_TYPE, drs_intern(c, text, strcspn(text, ": ")), .unit = c->prelude};
    if (drs_bind(c, c->prelude, symbol, NULL)) {
        const char *variants = text + symbol->name->length;
        const bool plain = !variants[strspn(variants, ": ")];
        symbol->type = drs_type_create(c, plain ? DRS_HANDLE : DRS_HOST_ENUM, symbol->name->text,
                                       symbol->name->text);
        declare_host_enum(c, symbol->type, variants);
    }
    return symbol->type;
}

void drs_declare_host_types(drs_compiler *c)
{
    c->prelude = drs_unit_create(c, (drs_source){"", "", "", 0});
    c->world = declare_host_type(c, "World");
    for (const drift_script_library *const *library = c->desc->libraries; library && *library;
         ++library) {
        for (const char *const *type = (*library)->types; type && *type; ++type) {
            declare_host_type(c, *type);
        }
    }
}

bool drs_has_library(const drs_compiler *c, const char *path)
{
    return drs_find_library(c->desc->libraries, path);
}

static drs_name *name_of(drs_compiler *c, const drift_script_function *function)
{
    return drs_intern(c, function->signature, strcspn(function->signature, "("));
}

const drift_script_function *drs_function_in(const drift_script_library *library,
                                             const drs_name *name)
{
    for (uint32_t i = 0; i < library->function_count; ++i) {
        const char *signature = library->functions[i].signature;
        if (strncmp(signature, name->text, name->length) == 0 && signature[name->length] == '(') {
            return &library->functions[i];
        }
    }
    return NULL;
}

static void refuse_function(drs_compiler *c, const drift_script_library *library,
                            const drs_node *named)
{
    drift_suggestion *suggestion = drs_suggest(c, named->name);
    for (uint32_t i = 0; i < library->function_count; ++i) {
        drift_suggestion_offer(suggestion, name_of(c, &library->functions[i])->text);
    }
    const drs_unit *source = drs_library_unit(c, library);
    for (const drs_node *node = source ? source->root->items : NULL; node; node = node->next) {
        if (node->kind != DRS_NODE_IMPORT) {
            drift_suggestion_offer(suggestion, node->name->text);
        }
    }
    DRS_REPORT_NAME(c, 236, named, "\"%s\" has no function `%s`%s", library->path,
                    named->name->text, drs_advice(c, suggestion));
}

static void read_signature(drs_compiler *c, drs_host_function *host)
{
    const char *text = host->function->signature;
    drs_unit *importer = c->unit;
    drs_unit *own =
        drs_unit_create(c, (drs_source){"", host->library->path, text, (uint32_t)strlen(text)});
    own->home = host->library->source && drs_library_unit(c, host->library)
                    ? drs_library_unit(c, host->library)
                    : own;
    drs_node *signature = drs_parse_signature(c, own);
    host->result = signature && signature->written ? drs_resolve_type(c, signature->written, false)
                                                   : drs_primitive(c, DRS_NOTHING);
    for (drs_node *parameter = signature ? signature->items : NULL; parameter;
         parameter = parameter->next) {
        if (host->parameter_count == DRIFT_SCRIPT_MAX_ARGUMENTS) {
            DRS_REPORT(c, 600, parameter, "a host function has at most %d parameters",
                       DRIFT_SCRIPT_MAX_ARGUMENTS);
            break;
        }
        host->parameters[host->parameter_count++] = drs_resolve_type(c, parameter->written, false);
    }
    c->unit = importer;
}

// Such a type needs no import, but one is harmless.
static bool has_type(const drift_script_library *library, const drs_name *name)
{
    const char *const *type = library->types;
    while (type && *type && strcmp(*type, name->text) != 0) {
        ++type;
    }
    return type && *type;
}

static void import_function(drs_compiler *c, const drs_symbol *space,
                            const drift_script_library *library, drs_node *named)
{
    const drift_script_function *function = drs_function_in(library, named->name);
    drs_unit *source = drs_library_unit(c, library);
    drs_name *name = drs_intern_text(
        c, drift_arena_print(&c->arena, "%s.%s", space->name->text, named->name->text));
    if (!function) {
        if (!has_type(library, named->name) &&
            (!source || !drs_import_name(c, named, source, name))) {
            refuse_function(c, library, named);
        }
        return;
    }
    drs_symbol *symbol = DRS_NEW(c, drs_symbol);
    *symbol = (drs_symbol){DRS_SPACE_HOST_FUNCTION, name, .host = DRS_NEW(c, drs_host_function)};
    *symbol->host = (drs_host_function){library, function, name->text,
                                        .effects = drs_parse_effects(function->effects)};
    drs_bind(c, c->unit, symbol, named);
}

static void refuse_library(drs_compiler *c, const drs_node *import)
{
    const drs_name *path = import->right->name;
    drift_suggestion *suggestion = drs_suggest(c, path);
    for (uint32_t i = 0; drs_library_at(c->desc->libraries, i); ++i) {
        drift_suggestion_offer(suggestion, drs_library_at(c->desc->libraries, i)->path);
    }
    DRS_REPORT(c, 301, import, "this game provides no module \"%s\"\n%s", path->text,
               strncmp(path->text, "std/", strlen("std/")) == 0 ||
                       strncmp(path->text, "drift/", strlen("drift/")) == 0
                   ? drift_suggestion_advice(suggestion)
                   : "the path of a file starts with \"./\", and that of a module with \"std/\" or "
                     "\"drift/\"");
}

// NULL if the path ends in something that is no name.
static drs_name *namespace_of(drs_compiler *c, const drs_node *import)
{
    const char *path = import->right->name->text;
    const char *last = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const bool named = *last > '9' && !last[strspn(last, DRS_NAME_LETTERS)];
    return import->name ? import->name : named ? drs_intern_text(c, last) : NULL;
}

void drs_import_library(drs_compiler *c, drs_node *import)
{
    const char *path = import->right->name->text;
    drs_symbol *space = DRS_NEW(c, drs_symbol);
    *space = (drs_symbol){DRS_SPACE_LIBRARY, namespace_of(c, import),
                          .library = drs_find_library(c->desc->libraries, path)};
    if (!space->name) {
        DRS_REPORT(c, 139, import,
                   "\"%s\" does not end in a name to call it by\ngive it one with `as`", path);
    } else if (!space->library) {
        refuse_library(c, import);
    } else if (!drs_bind(c, c->unit, space, NULL) &&
               drs_find(c, DRS_SPACE_LIBRARY, space->name)->library != space->library) {
        DRS_REPORT(c, 139, import, "two modules are called `%s`\ngive one another name with `as`",
                   space->name->text);
    } else {
        DRS_EACH(named, import)
        {
            import_function(c, space, space->library, named);
        }
    }
}

// NULL if its source declares none of that name.
static const drs_node *declaration_in(drs_compiler *c, const drift_script_library *library,
                                      const drs_name *name)
{
    const drs_unit *source = drs_library_unit(c, library);
    const drs_node *node = source ? source->root->items : NULL;
    while (node && (node->kind == DRS_NODE_IMPORT || node->name != name)) {
        node = node->next;
    }
    return node;
}

drs_symbol *drs_find_library_function(drs_compiler *c, drs_symbol *library, drs_node *member)
{
    const char *name =
        drift_arena_print(&c->arena, "%s.%s", library->name->text, member->name->text);
    drs_symbol *symbol = drs_find(c, DRS_SPACE_HOST_FUNCTION, drs_intern_text(c, name));
    const drs_node *declared = symbol ? NULL : declaration_in(c, library->library, member->name);
    if (declared && declared->kind != DRS_NODE_FN) {
        DRS_REPORT(c, 236, member,
                   "`%s` is not a function\nimport it from \"%s\", and write it without `%s.`",
                   member->name->text, library->library->path, library->name->text);
    } else if (!symbol && (declared || drs_function_in(library->library, member->name))) {
        DRS_REPORT(c, 235, member, "`%s` has not been imported\nadd `%s` to the import from \"%s\"",
                   name, member->name->text, library->library->path);
    } else if (!symbol) {
        refuse_function(c, library->library, member);
    }
    // Only now are there the records that it may name.
    if (symbol && symbol->host && !symbol->host->result) {
        read_signature(c, symbol->host);
    }
    return symbol && !symbol->host ? symbol->declaration->symbol : symbol;
}

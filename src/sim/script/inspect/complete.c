// The names that could stand at the cursor.
#include "sim/script/compiler/checker.h"
#include "sim/script/inspect/inspection.h"
#include "sim/script/library/library.h"

#include <string.h>

#define MEANING(name) (1u << DRS_MEANS_##name)
#define TYPES (MEANING(TYPE) | MEANING(ENUM) | MEANING(COMPONENT) | MEANING(EVENT))
#define VALUES (TYPES | MEANING(CONSTANT) | MEANING(FUNCTION) | MEANING(LIBRARY) | MEANING(KEYWORD))

typedef struct completer {
    drs_inspection *inspection;
    drs_compiler *c;
    drs_unit *unit;
    uint32_t cursor;
    drift_map offered; // by the hash of a name, since the first hides the rest
} completer;

// NULL if the name has been offered.
static drs_completion *offer(completer *k, drs_thing thing)
{
    drs_inspection *inspection = k->inspection;
    const uint64_t key = drift_hash_text(thing.name);
    if (!*thing.name || drift_map_find(&k->offered, key, NULL)) {
        return NULL;
    }
    drift_map_set(&k->offered, key, 0);
    const drs_completion completion = {.thing = drs_describe(inspection, &thing)};
    DRIFT_ARRAY_PUSH(k->c->allocator, &inspection->completions, completion);
    return &inspection->completions.items[inspection->completions.count - 1];
}

// NULL outside any body.
static const drs_routine *routine_at_cursor(const completer *k)
{
    for (uint32_t i = 0; i < k->c->routines.count; ++i) {
        const drs_routine *routine = k->c->routines.items[i];
        if (routine->unit == k->unit && routine->body && k->cursor >= routine->body->start &&
            k->cursor < routine->body->end) {
            return routine;
        }
    }
    return NULL;
}

static void offer_locals(completer *k)
{
    for (uint32_t i = k->inspection->mentions.count; i-- > 0;) {
        const drs_mention *local = &k->inspection->mentions.items[i];
        if (local->use == DRS_USE_LOCAL && local->unit == k->unit &&
            k->cursor >= local->scope_start && k->cursor < local->scope_end) {
            offer(k, drs_meaning_of(k->inspection, local));
        }
    }
    const drs_routine *routine = routine_at_cursor(k);
    if (routine && (routine->role == DRS_ROLE_SYSTEM || drs_has_unsaid_world(routine))) {
        offer(k, (drs_thing){DRS_MEANS_LOCAL, "world", .type = k->c->world});
    }
}

// Those that `unit` sees; or with NULL, those of every file.
static void offer_names(completer *k, const drs_unit *unit, uint32_t meanings)
{
    for (uint32_t i = 0; i < k->c->bindings.count; ++i) {
        const drs_binding *binding = &k->c->bindings.items[i];
        const drs_thing thing = drs_thing_of_symbol(binding->symbol);
        if ((!unit || binding->unit == unit || binding->unit == k->c->prelude) &&
            meanings >> thing.meaning & 1) {
            offer(k, thing);
        }
    }
}

static void offer_words(completer *k, drs_keyword first, drs_keyword last, uint32_t meanings)
{
    for (drs_keyword word = first; word <= last; ++word) {
        const drs_description said = drs_describe_word(drs_word_name(k->c, word));
        if (meanings >> said.meaning & 1) {
            offer(k, (drs_thing){said.meaning, said.name, .is_word = true});
        }
    }
}

static void offer_libraries(completer *k, bool by_path)
{
    const drift_script_library *library;
    for (uint32_t i = 0; (library = drs_library_at(k->c->desc->libraries, i)); ++i) {
        if (library->function_count > 0 || library->source) {
            offer(k, (drs_thing){DRS_MEANS_LIBRARY,
                                 by_path ? library->path : drs_library_word(library),
                                 .library = library});
        }
    }
}

static void offer_values(completer *k)
{
    offer_locals(k);
    offer_names(k, k->unit, VALUES);
    offer_libraries(k, false);
    offer_words(k, DRS_WORD_LET, DRS_WORD_NONE, VALUES);
    offer_words(k, DRS_WORD_SOME, DRS_WORD_COUNT - 1, VALUES);
}

static void offer_parts(completer *k, const drs_type_info *type)
{
    drs_thing part;
    for (uint32_t i = 0; type && (part = drs_part_of(k->c, type, i)).meaning; ++i) {
        offer(k, part);
    }
}

// Adds its name to the file's import of the library, or an import after the last.
static void add_import(completer *k, drs_completion *completion, const drs_thing *library)
{
    const char *name = completion->thing.name;
    const char *path = library->library->path;
    const drs_node *last = NULL;
    DRS_EACH(node, k->unit->root)
    {
        last = node->kind == DRS_NODE_IMPORT ? node : last;
        const bool same = last == node && strcmp(node->right->name->text, path) == 0 &&
                          (library->declaration ? node == library->declaration : !node->name);
        const char *brace = same ? strchr(k->unit->source.text + node->start, '{') : NULL;
        if (brace) {
            completion->import =
                drift_arena_print(&k->c->arena, node->items ? "%s, " : " %s", name);
            completion->import_at =
                node->items ? node->items->start : (uint32_t)(brace + 1 - k->unit->source.text);
            return;
        }
    }
    completion->import = drift_arena_print(&k->c->arena, "%simport { %s } from \"%s\"%s",
                                           last ? "\n" : "", name, path, last ? "" : "\n");
    completion->import_at =
        last ? last->end + (uint32_t)strcspn(k->unit->source.text + last->end, "\r\n") : 0;
}

static void offer_function(completer *k, const drs_thing *library, drs_thing function)
{
    drs_completion *completion = offer(k, function);
    const char *whole = drift_arena_print(&k->c->arena, "%s.%s", library->name, function.name);
    k->c->unit = k->unit;
    if (completion && !drs_find(k->c, DRS_SPACE_HOST_FUNCTION, drs_intern_text(k->c, whole))) {
        add_import(k, completion, library);
    }
}

static void offer_functions(completer *k, const drs_thing *library)
{
    for (uint32_t i = 0; i < library->library->function_count; ++i) {
        offer_function(k, library, drs_thing_of_function(k->c, library->library, i));
    }
    const drs_unit *source = drs_library_unit(k->c, library->library);
    for (const drs_node *node = source ? source->root->items : NULL; node; node = node->next) {
        if (node->kind == DRS_NODE_FN) {
            offer_function(k, library, drs_thing_of_symbol(node->symbol));
        }
    }
}

static void offer_members(completer *k, const drs_mention *mention)
{
    const drs_mention *before =
        mention->related == DRS_NONE ? NULL : &k->inspection->mentions.items[mention->related];
    const drs_thing qualifier = before && before->use == DRS_USE_QUALIFIER
                                    ? drs_meaning_of(k->inspection, before)
                                    : (drs_thing){0};
    const drs_keyword word = before && qualifier.meaning ? before->name->word : DRS_WORD_PLAIN;
    const drs_type_info *owner = drs_owner_of(k->inspection, mention);
    if (qualifier.meaning == DRS_MEANS_LIBRARY) {
        offer_functions(k, &qualifier);
    } else if (word == DRS_WORD_F32 || word == DRS_WORD_F64) {
        offer_words(k, DRS_WORD_NEAREST, DRS_WORD_NEAREST, VALUES);
    } else if (word >= DRS_WORD_I8 && word <= DRS_WORD_U64) {
        offer_words(k, DRS_WORD_CHECKED, DRS_WORD_WRAP, VALUES);
    } else if (owner == drs_primitive(k->c, DRS_ENTITY)) {
        offer_names(k, k->unit, MEANING(COMPONENT));
    } else {
        offer_parts(k, owner);
    }
}

// But for those that the list has.
static void offer_imports(completer *k, const drs_mention *mention)
{
    const drs_node *import = mention->context;
    const drs_unit *from = drs_imported_unit(k->c, k->unit, import);
    const drift_script_library *library =
        drs_find_library(k->c->desc->libraries, import->right->name->text);
    from = library ? drs_library_unit(k->c, library) : from;
    DRS_EACH(name, import)
    {
        drift_map_set(&k->offered, drift_hash_text(name->name->text), 0);
    }
    for (uint32_t i = 0; library && i < library->function_count; ++i) {
        offer(k, drs_thing_of_function(k->c, library, i));
    }
    for (uint32_t i = 0; from && i < k->c->bindings.count; ++i) {
        const drs_binding *binding = &k->c->bindings.items[i];
        if (binding->unit == from && !binding->import && binding->symbol->space < DRS_SPACE_STATE) {
            offer(k, drs_thing_of_symbol(binding->symbol));
        }
    }
}

static void offer_arguments(completer *k, const drs_mention *mention)
{
    const drs_type_info *owner = NULL;
    const drs_meaning meaning = drs_argument_meaning(k->inspection, mention, &owner);
    if (meaning == DRS_MEANS_FIELD) {
        offer_parts(k, owner);
    } else if (meaning) {
        offer_names(k, NULL, 1u << meaning);
    }
}

static void offer_for(completer *k, const drs_mention *mention)
{
    static const uint32_t meanings[DRS_USE_ARGUMENT + 1] = {
        [DRS_USE_TYPE] = TYPES,           [DRS_USE_COMPONENT] = MEANING(COMPONENT),
        [DRS_USE_EVENT] = MEANING(EVENT), [DRS_USE_TASK] = MEANING(TASK),
        [DRS_USE_STATE] = MEANING(STATE), [DRS_USE_SYSTEM] = MEANING(SYSTEM)};
    switch (mention->use) {
    case DRS_USE_VALUE:
    case DRS_USE_CALLEE:
    case DRS_USE_QUALIFIER:
    case DRS_USE_RECORD:
        offer_values(k);
        break;
    case DRS_USE_MEMBER:
        offer_members(k, mention);
        break;
    case DRS_USE_MAYBE:
    case DRS_USE_PAIR:
    case DRS_USE_ARM:
        offer_parts(k, drs_owner_of(k->inspection, mention));
        break;
    case DRS_USE_IMPORTED:
        offer_imports(k, mention);
        break;
    case DRS_USE_PATH:
        offer_libraries(k, true);
        break;
    case DRS_USE_ARGUMENT:
        offer_arguments(k, mention);
        break;
    default:
        offer_names(k, mention->use == DRS_USE_SYSTEM ? NULL : k->unit, meanings[mention->use]);
        if (mention->node->kind != DRS_NODE_SPAWN) {
            offer_words(k, DRS_WORD_LET, DRS_WORD_WALL_TIME, meanings[mention->use]);
        }
    }
}

// Where the parser wanted a keyword, or had lost its way.
static void offer_unparsed(completer *k, const drs_token *token)
{
    if (token > k->unit->tokens && token[-1].kind == DRS_TOKEN_DOT) {
        if (token - 1 > k->unit->tokens && token[-2].kind == DRS_TOKEN_CLOSE) {
            offer_words(k, DRS_WORD_WITH, DRS_WORD_WITHOUT, VALUES);
        }
    } else if (routine_at_cursor(k)) {
        offer_values(k);
    } else {
        offer_words(k, DRS_WORD_LET, DRS_WORD_WITHOUT, MEANING(KEYWORD));
    }
}

drs_completions drs_complete(drs_inspection *inspection, const char *path, uint32_t cursor)
{
    drs_compiler *c = &inspection->compiler;
    completer k = {inspection, c, drs_unit_at(inspection, path), cursor,
                   .offered.allocator = c->allocator};
    const drs_mention *mention = drs_mention_at(inspection, path, cursor);
    drs_completions found = {.start = mention ? mention->start : cursor,
                             .of_path = mention && mention->use == DRS_USE_PATH};
    inspection->completions.count = 0;
    if (mention) {
        offer_for(&k, mention);
    }
    for (uint32_t i = 0; !mention && k.unit && i < k.unit->token_count; ++i) {
        const drs_token *token = &k.unit->tokens[i];
        if (token->kind == DRS_TOKEN_NAME && token->start <= cursor && cursor < token->end) {
            found.start = token->start;
            offer_unparsed(&k, token);
        }
    }
    drift_map_release(&k.offered);
    found.items = inspection->completions.items;
    found.count = inspection->completions.count;
    return found;
}

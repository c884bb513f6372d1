// Finds every use of a name, and tries another in its place.
#include "base/sort.h"
#include "sim/script/inspect/inspection.h"

#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

static bool refuse(drift_error *error, const char *name, const char *why)
{
    return drift_fail(error, DRIFT_ERROR_ARGUMENT, "`%s` %s", name, why);
}

// The runtime knows these by their names alone, whatever file has them.
static bool is_shared(drs_meaning meaning)
{
    return meaning >= DRS_MEANS_COMPONENT && meaning <= DRS_MEANS_PREFAB &&
           meaning != DRS_MEANS_STATE;
}

// Another of the same kind, which has that name.
static bool check_alone(drs_inspection *inspection, const drs_description *thing, const char *name,
                        drift_error *error)
{
    const drs_compiler *c = &inspection->compiler;
    for (uint32_t i = 0; is_shared(thing->meaning) && i < c->bindings.count; ++i) {
        const drs_thing other = drs_thing_of_symbol(c->bindings.items[i].symbol);
        const bool own = drs_is_file(other.unit);
        if (other.meaning == thing->meaning && strcmp(other.name, name) == 0 &&
            !(own && other.unit->source.path == thing->declared.path)) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "%s also declares `%s`, and a game knows it by its name alone",
                              own ? other.unit->source.path : "the engine", name);
        }
    }
    return true;
}

static bool check_own(const drs_thing *thing, const drs_description *said, drift_error *error)
{
    static const char *const entries[] = {"main", "start", "draw", "interface"};
    const drs_node *holder = thing->owner ? thing->owner->declaration : thing->declaration;
    if (thing->meaning == DRS_MEANS_FILE) {
        return refuse(error, thing->name, "is a file; rename that, and mend its imports");
    }
    if (!said->declared.path || (holder && holder->from_host)) {
        return refuse(error, thing->name,
                      thing->meaning == DRS_MEANS_LIBRARY
                          ? "is the engine's; import it `as` another name"
                          : "is the engine's, and cannot be renamed");
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(entries); ++i) {
        if ((thing->meaning == DRS_MEANS_FUNCTION || thing->meaning == DRS_MEANS_TASK) &&
            strcmp(thing->name, entries[i]) == 0) {
            return refuse(error, thing->name, "is called by the engine, under that name");
        }
    }
    return true;
}

// In a file with errors, each token of that name must be understood.
static bool check_seen(drs_inspection *inspection, const drs_unit *unit, const drs_name *name,
                       drift_error *error)
{
    const char *path = unit->source.path;
    for (uint32_t i = 0;
         drift_map_find(&inspection->faulty, drift_hash_text(path), NULL) && i < unit->token_count;
         ++i) {
        const drs_token *token = &unit->tokens[i];
        if (token->kind != DRS_TOKEN_NAME || token->name != name) {
            continue;
        }
        const drs_mention *mention = drs_mention_at(inspection, path, token->start);
        if (!mention || !drs_meaning_of(inspection, mention).meaning) {
            return drift_fail(error, DRIFT_ERROR_FORMAT,
                              "%s:%u: an error hides what this `%s` is; mend that first", path,
                              drs_site_of(unit, token->start).line, name->text);
        }
    }
    return true;
}

// In the order of the files, and then of the text.
static void list_places(drs_inspection *inspection, drs_compiler *c, const drs_name *name,
                        const drs_node *declaration)
{
    uint64_t *keys = DRIFT_ARENA_NEW(&c->arena, uint64_t, 2 * (size_t)inspection->mentions.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < inspection->mentions.count; ++i) {
        const drs_mention *mention = &inspection->mentions.items[i];
        if (mention->name == name &&
            drs_meaning_of(inspection, mention).declaration == declaration) {
            keys[count++] = (uint64_t)mention->unit->index << 32 | mention->start;
        }
    }
    drift_sort(keys, keys + count, count, 0);
    inspection->places.count = 0;
    for (uint32_t i = 0; i < count; ++i) {
        // After an error, the parser may go over a name again.
        if (i > 0 && keys[i] == keys[i - 1]) {
            continue;
        }
        const uint32_t start = (uint32_t)keys[i];
        DRIFT_ARRAY_PUSH(
            c->allocator, &inspection->places,
            (drs_extent){c->units.items[keys[i] >> 32]->source.path, start, start + name->length});
    }
}

// A field with an @id is stored under that.
static const char *stored_in(const drs_thing *thing)
{
    if (thing->meaning == DRS_MEANS_FIELD && thing->owner->component) {
        return drs_find_annotation(thing->declaration, "id") ? NULL : thing->owner->name;
    }
    return thing->meaning == DRS_MEANS_COMPONENT ? thing->name : NULL;
}

bool drs_plan_renaming(drs_inspection *inspection, const char *path, uint32_t offset,
                       drs_renaming *renaming, drift_error *error)
{
    drs_compiler *c = &inspection->compiler;
    const drs_mention *chosen = drs_mention_at(inspection, path, offset);
    const drs_thing thing = chosen ? drs_meaning_of(inspection, chosen) : (drs_thing){0};
    if (!chosen || !thing.meaning) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "there is no known name here to rename");
    }
    const drs_description said = drs_describe(inspection, &thing);
    bool sound =
        check_own(&thing, &said, error) && check_alone(inspection, &said, said.name, error);
    for (uint32_t i = 0; sound && i < c->units.count; ++i) {
        sound = (thing.meaning == DRS_MEANS_LOCAL && c->units.items[i] != thing.unit) ||
                check_seen(inspection, c->units.items[i], chosen->name, error);
    }
    if (!sound) {
        return false;
    }
    list_places(inspection, c, chosen->name, thing.declaration);
    *renaming =
        (drs_renaming){said, inspection->places.items, inspection->places.count, stored_in(&thing)};
    return true;
}

typedef struct trial {
    const drs_inspection *before;
    const drs_renaming *renaming;
    const char *name;
    drift_buffer text;
} trial;

static bool read_renamed(void *user, const char *path, const char **bytes, size_t *size,
                         drift_error *error)
{
    trial *t = user;
    const drs_unit *unit = drs_unit_at(t->before, path);
    if (!unit) {
        return drift_fail(error, DRIFT_ERROR_FILE, "%s: there is no such file", path);
    }
    uint32_t from = 0;
    t->text.size = 0;
    for (uint32_t i = 0; i < t->renaming->count; ++i) {
        const drs_extent *place = &t->renaming->places[i];
        if (place->path == unit->source.path) {
            drift_buffer_append(&t->text, unit->source.text + from, place->start - from);
            drift_buffer_print(&t->text, "%s", t->name);
            from = place->end;
        }
    }
    drift_buffer_append(&t->text, unit->source.text + from, unit->source.size - from);
    *bytes = t->text.size ? t->text.bytes : "";
    *size = t->text.size;
    return true;
}

// A number for what it stands for, which no renaming changes.
static uint64_t identity_of(drs_inspection *inspection, const drs_mention *mention)
{
    const drs_thing thing = drs_meaning_of(inspection, mention);
    for (uint32_t i = 0; thing.declaration && i < inspection->mentions.count; ++i) {
        if (inspection->mentions.items[i].node == thing.declaration) {
            return i;
        }
    }
    return (uint64_t)(thing.meaning + 1) << 32;
}

static bool compare(drs_inspection *before, drs_inspection *after, const char *name,
                    drift_error *error)
{
    if (after->errors > before->errors || after->mentions.count != before->mentions.count) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "`%s` would not compile%s%s", name,
                          before->errors ? "" : ": ",
                          before->errors ? "" : after->first_error.message);
    }
    for (uint32_t i = 0; i < after->mentions.count; ++i) {
        const drs_mention *mention = &after->mentions.items[i];
        if (strcmp(mention->name->text, name) == 0 &&
            identity_of(after, mention) != identity_of(before, &before->mentions.items[i])) {
            return drift_fail(
                error, DRIFT_ERROR_ARGUMENT, "%s:%u: one `%s` would hide the other here",
                mention->unit->source.path, drs_site_of(mention->unit, mention->start).line, name);
        }
    }
    return true;
}

bool drs_check_renaming(drs_inspection *inspection, const drs_renaming *renaming, const char *name,
                        drift_error *error)
{
    if (strspn(name, LETTERS) == 0 || name[strspn(name, LETTERS "0123456789")]) {
        return refuse(error, name,
                      "is not a name: use letters, digits and `_`, and no digit first");
    }
    if (drs_is_reserved(drs_intern_text(&inspection->compiler, name))) {
        return refuse(error, name, "is a reserved word");
    }
    if (!check_alone(inspection, &renaming->thing, name, error)) {
        return false;
    }
    trial t = {inspection, renaming, name, .text.allocator = inspection->desc.allocator};
    drift_program_desc desc = inspection->desc;
    desc.read = read_renamed;
    desc.user = &t;
    drs_inspection *after = drs_inspect(&desc);
    const bool same = compare(inspection, after, name, error);
    drs_inspection_destroy(after);
    drift_buffer_release(&t.text);
    return same;
}

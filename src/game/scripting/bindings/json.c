// drift/json: data in the game's folder, to read. A value is a file and a path, so it can be saved.
#include "base/file.h"
#include "game/scripting/bindings/bindings.h"
#include "sim/script/runtime/runtime.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_FILE = 16 << 20,
    JSON_FIELDS = 2,
};

extern const char drift_json_source[];

static const drift_data_file *read_file(drift_script_call *call, const char *name)
{
    drift_game *game = call->host;
    drift_game_scripting *self = drift_scripting_of(game);
    if (self->data_reloads != game->reloads) {
        drift_arena_reset(&self->data);
        self->data_files.count = 0;
        self->data_reloads = game->reloads;
    }
    drift_data_file file = {drift_hash_text(name), NULL, NULL};
    for (uint32_t i = 0; i < self->data_files.count; ++i) {
        if (self->data_files.items[i].name == file.name) {
            return &self->data_files.items[i];
        }
    }
    drift_bytes bytes;
    if (!drift_game_check_path(game, name, call->error)) {
        return NULL;
    }
    file.path = drift_path_beside(&self->data, game->home, name);
    if (drift_game_read_file(game, &self->data, file.path, LARGEST_FILE, &bytes, call->error)) {
        file.root = drift_json_parse(&self->data, file.path, bytes.data, bytes.size, call->error);
    }
    if (file.root) {
        DRIFT_ARRAY_PUSH(game->desc.allocator, &self->data_files, file);
    }
    return file.root ? &self->data_files.items[self->data_files.count - 1] : NULL;
}

// NULL if there is none.
static const drift_json *step_into(drift_scripts *scripts, const drift_json *json, const char *key,
                                   size_t length)
{
    char *end;
    const unsigned long index = strtoul(key, &end, 10);
    if (json->type == DRIFT_JSON_ARRAY) {
        return end == key + length && *key >= '0' && index < json->count ? &json->items[index]
                                                                         : NULL;
    }
    for (uint32_t i = 0;
         json->type == DRIFT_JSON_OBJECT && i < json->count && drs_spend(scripts, 1); ++i) {
        if (strncmp(json->items[i].key, key, length) == 0 && !json->items[i].key[length]) {
            return &json->items[i];
        }
    }
    return NULL;
}

typedef struct finding {
    const char *name, *file; // as the script has it, and the whole path
    const char *path;        // in self->text
    const drift_json *value; // or NULL
    const drift_json *last;  // the deepest that there is
} finding;

// The first two arguments are a Json and a path.
static bool find(drift_script_call *call, finding *found)
{
    drift_scripts *s = call->scripts;
    const drs_word *fields = &s->machine.heap[drs_held_record(s, call->arguments[0].record) + 1];
    const char *start = drs_text_bytes(s->machine.heap, fields[1].whole);
    drift_buffer *text = &drift_scripting_of(call->host)->text;
    text->size = 0;
    drift_buffer_print(text, "%s%c%s%s%s", drs_text_bytes(s->machine.heap, fields[0].whole), 0,
                       start, *start && *call->arguments[1].text ? "." : "",
                       call->arguments[1].text);
    const drift_data_file *file = read_file(call, text->bytes);
    if (!file) {
        return false;
    }
    *found = (finding){text->bytes, file->path, text->bytes + strlen(text->bytes) + 1, file->root,
                       file->root};
    for (const char *key = found->path; *key && found->value;) {
        const size_t length = strcspn(key, ".");
        found->last = found->value;
        found->value = step_into(s, found->value, key, length);
        key += length + (key[length] != 0);
    }
    return drs_spend(s, text->size);
}

static const drift_json *require(drift_script_call *call, finding *found, drift_json_type type)
{
    if (!find(call, found)) {
        return NULL;
    }
    if (!found->value) {
        drift_json_fail(call->error, found->file, found->last->place, "there is no \"%s\"",
                        found->path);
        return NULL;
    }
    return drift_json_expect(found->value, type, found->file, *found->path ? found->path : "this",
                             call->error)
               ? found->value
               : NULL;
}

static bool give_place(drift_script_call *call, const char *file, const char *path)
{
    drift_script_value *fields = drift_script_give_items(call, JSON_FIELDS);
    fields[0] = drift_script_text(file);
    fields[1] = drift_script_text(path);
    return true;
}

static bool call_open(drift_script_call *call)
{
    return read_file(call, call->arguments[0].text) &&
           give_place(call, call->arguments[0].text, "");
}

static bool call_at(drift_script_call *call)
{
    finding found;
    return find(call, &found) && give_place(call, found.name, found.path);
}

static bool call_has(drift_script_call *call)
{
    finding found = {0};
    const bool read = find(call, &found);
    call->result.truth = found.value && found.value->type != DRIFT_JSON_NULL;
    return read;
}

static bool call_number(drift_script_call *call)
{
    const drift_json *value = require(call, &(finding){0}, DRIFT_JSON_NUMBER);
    call->result.number = value ? value->number : 0;
    return value;
}

static bool call_text(drift_script_call *call)
{
    const drift_json *value = require(call, &(finding){0}, DRIFT_JSON_STRING);
    call->result.text = value ? value->string : "";
    return value;
}

static bool call_flag(drift_script_call *call)
{
    const drift_json *value = require(call, &(finding){0}, DRIFT_JSON_BOOL);
    call->result.truth = value && value->boolean;
    return value;
}

static bool call_vector(drift_script_call *call)
{
    finding found;
    const drift_json *list = require(call, &found, DRIFT_JSON_ARRAY);
    bool numbers = list && list->count == 3;
    for (uint32_t i = 0; numbers && i < list->count; ++i) {
        numbers = list->items[i].type == DRIFT_JSON_NUMBER;
        call->result.vector[i] = numbers ? list->items[i].number : 0;
    }
    return numbers || (list && drift_json_fail(call->error, found.file, list->place,
                                               "%s should be three numbers", found.path));
}

static bool call_count(drift_script_call *call)
{
    const drift_json *list = require(call, &(finding){0}, DRIFT_JSON_ARRAY);
    call->result.number = list ? list->count : 0;
    return list;
}

static bool call_keys(drift_script_call *call)
{
    const drift_json *object = require(call, &(finding){0}, DRIFT_JSON_OBJECT);
    drift_script_value *keys = drift_script_give_items(call, object ? object->count : 0);
    for (uint32_t i = 0; object && i < object->count; ++i) {
        keys[i] = drift_script_text(object->items[i].key);
    }
    return object;
}

#define READS "scene.read"
static const drift_script_function functions[] = {
    {"open(file: String) -> Json", READS " allocates", call_open,
     "One of up to 16 MiB, in the game's folder"},
    {"at(json: Json, path: String) -> Json", READS " allocates", call_at, "A place within it"},
    {"has(json: Json, path: String) -> bool", READS, call_has,
     "Whether anything but null is there"},
    {"number(json: Json, path: String) -> float", READS, call_number,
     "Or a fault, with the file's line, if none is there"},
    {"text(json: Json, path: String) -> String", READS " allocates", call_text, "Likewise"},
    {"flag(json: Json, path: String) -> bool", READS, call_flag, "Likewise"},
    {"vector(json: Json, path: String) -> Vec3", READS, call_vector, "Likewise, from [x, y, z]"},
    {"count(json: Json, path: String) -> u32", READS, call_count, "Of a list"},
    {"keys(json: Json, path: String) -> List<String>", READS " allocates", call_keys,
     "Of an object, in the file's order"},
};
const drift_script_library drift_script_json = {"drift/json", NULL, functions,
                                                DRIFT_COUNT(functions), drift_json_source};

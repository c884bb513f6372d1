// A model as a prefab: an entity for each named node, with the components that its extras give.
#include "base/file.h"
#include "base/schema.h"
#include "game/assets/nodes.h"
#include "game/fields.h"
#include "game/game.h"

#include <string.h>

#define ROOT "/" // The entity that stands for the whole model. No piece has such a name.

typedef struct writer {
    drift_game *game;
    const char *path;
    const drift_pieces *pieces;
    drift_arena arena;
    drift_buffer text;
    drift_error *error;
} writer;

static bool take_any_name(void *user, const drift_field *field, const char *name, void *handle,
                          drift_error *error)
{
    (void)user;
    (void)field;
    (void)name;
    (void)handle;
    (void)error;
    return true;
}

static drift_list take_any_list(void *user, const void *items, uint32_t count, size_t item_size)
{
    (void)user;
    (void)items;
    (void)count;
    (void)item_size;
    return (drift_list){0};
}

static const drift_json *parse(drift_arena *arena, const char *name, const char *text,
                               drift_error *error)
{
    drift_json *root = (drift_json *)drift_json_parse(arena, name, text, strlen(text), error);
    if (root) {
        drift_json_forget_places(root);
    }
    return root;
}

static bool says_no(const drift_json *given)
{
    return given->type == DRIFT_JSON_NULL || (given->type == DRIFT_JSON_BOOL && !given->boolean) ||
           (given->type == DRIFT_JSON_NUMBER && given->number == 0);
}

// What a modelling program's properties can say: an object, the text of one, or yes or no.
static const drift_json *wish_in(writer *work, const char *where, const drift_json *given)
{
    static const drift_json yes = {.type = DRIFT_JSON_OBJECT};
    static const drift_json no = {.type = DRIFT_JSON_NULL};
    if (given->type == DRIFT_JSON_BOOL || given->type == DRIFT_JSON_NUMBER) {
        return says_no(given) ? &no : &yes;
    }
    const bool holds_json =
        given->type == DRIFT_JSON_STRING && given->string[strspn(given->string, " ")] == '{';
    return holds_json ? parse(&work->arena, where, given->string, work->error) : given;
}

// Now, while a refusal can still name the node.
static bool check_wish(writer *work, const char *where, const drift_schema *schema,
                       const drift_json *wish)
{
    const drift_schema_names names = {.to_handle = take_any_name,
                                      .scratch = &work->arena,
                                      .to_list = take_any_list,
                                      .layers = work->game->layers,
                                      .amending = true};
    void *value = drift_arena_take(&work->arena, 1, DRIFT_MAX_COMPONENT_SIZE);
    drift_component_defaults(work->game->entities, schema, value);
    return wish->type == DRIFT_JSON_NULL ||
           drift_schema_read(schema, value, wish, where, &names, work->error);
}

static bool names_a_shape(const drift_json *json)
{
    bool named = false;
    for (const char *const *form = drift_form_names; *form; ++form) {
        named |= drift_json_find(json, *form) != NULL;
    }
    return named;
}

static void write_member(writer *work, const char *key, const drift_json *value)
{
    drift_json_write_key(&work->text, key);
    drift_json_write(&work->text, value);
    drift_buffer_print(&work->text, ",");
}

// The author's fields go over those that the node itself gives. `own` may be NULL.
static void write_merged(writer *work, const char *key, const drift_json *own,
                         const drift_json *wish)
{
    if (!own || own->type != DRIFT_JSON_OBJECT || wish->type != DRIFT_JSON_OBJECT ||
        (names_a_shape(own) && names_a_shape(wish))) {
        write_member(work, key, wish);
        return;
    }
    drift_json_write_key(&work->text, key);
    drift_buffer_print(&work->text, "{");
    for (uint32_t i = 0; i < own->count + wish->count; ++i) {
        const drift_json *member = i < own->count ? &own->items[i] : &wish->items[i - own->count];
        if (i >= own->count || !drift_json_find(wish, member->key)) {
            write_member(work, member->key, member);
        }
    }
    drift_buffer_print(&work->text, "},");
}

static const char *no_name(void *user, const drift_field *field, const void *handle)
{
    (void)user;
    (void)field;
    (void)handle;
    return "";
}

static void describe_component(drift_buffer *text, const drift_schema *schema, const void *value)
{
    drift_json_write_key(text, schema->name);
    drift_schema_write(text, schema, value, &(drift_schema_names){.to_name = no_name});
    drift_buffer_print(text, ",");
}

static void describe_name(drift_buffer *text, const char *before, const char *name,
                          const char *after)
{
    drift_buffer_print(text, "%s", before);
    drift_json_write_string(text, name);
    drift_buffer_print(text, "%s,", after);
}

// Its "collider" is only the shape that one would have.
static const drift_json *describe(writer *work, const drift_piece *piece)
{
    const drift_model *model = work->pieces->model;
    drift_buffer text = {.allocator = work->arena.allocator};
    describe_name(&text, "{\"name\": ", piece->node == DRIFT_NONE ? ROOT : piece->name, "");
    if (piece->parent != 0) {
        describe_name(&text, "\"parent\": ", work->pieces->items[piece->parent].name, "");
    }
    describe_component(&text, &drift_transform_schema, &piece->local);
    if (piece->part_count > 0) {
        const char *name =
            drift_arena_print(&work->arena, "%s#%s", drift_path_name(work->path), piece->name);
        describe_name(&text, "\"mesh\": {\"model\": ", name, "}");
        describe_name(&text, "\"collider\": {\"model\": ", name, "}");
    }
    if (piece->node != DRIFT_NONE && model->nodes[piece->node].light != DRIFT_NONE) {
        describe_component(&text, &drift_light_schema,
                           &model->lights[model->nodes[piece->node].light]);
    }
    drift_buffer_print(&text, "}");
    const drift_json *json = parse(&work->arena, work->path, text.bytes, work->error);
    drift_buffer_release(&text);
    return json;
}

// Extras that name no component are some other program's.
static bool write_wishes(writer *work, const char *where, const drift_json *own,
                         const drift_json *extras)
{
    for (uint32_t i = 0; extras && extras->type == DRIFT_JSON_OBJECT && i < extras->count; ++i) {
        const drift_json *given = &extras->items[i];
        const drift_schema *schema = drift_component_find(work->game->entities, given->key);
        if (!schema) {
            continue;
        }
        const drift_json *wish = wish_in(work, where, given);
        if (!wish || !check_wish(work, where, schema, wish)) {
            return false;
        }
        write_merged(work, given->key, drift_json_find(own, given->key), wish);
    }
    return true;
}

static bool write_entity(writer *work, const drift_piece *piece)
{
    const drift_entities *entities = work->game->entities;
    const char *where = drift_arena_print(&work->arena, "%s#%s", work->path, piece->name);
    const char *text =
        piece->node == DRIFT_NONE ? NULL : work->pieces->model->nodes[piece->node].extras;
    const drift_json *extras = text ? parse(&work->arena, where, text, work->error) : NULL;
    const drift_json *own = describe(work, piece);
    drift_buffer_print(&work->text, "{");
    if (!own || (text && !extras) || !write_wishes(work, where, own, extras)) {
        return false;
    }
    const drift_json *body = drift_json_find(extras, "body");
    const bool has_body = body && !says_no(body);
    for (uint32_t i = 0; i < own->count; ++i) {
        const char *key = own->items[i].key;
        const bool left_to_it =
            drift_component_find(entities, key) && !drift_json_find(extras, key);
        const bool wanted = strcmp(key, "collider") != 0 || has_body;
        if (strcmp(key, "name") == 0 || (left_to_it && wanted)) {
            write_member(work, key, &own->items[i]);
        }
    }
    drift_buffer_print(&work->text, "},");
    return true;
}

bool drift_model_scene_write(drift_game *game, drift_arena *arena, const char *path,
                             drift_bytes *text, drift_error *error)
{
    writer work = {game, path, .arena.allocator = game->desc.allocator,
                   .text.allocator = game->desc.allocator, .error = error};
    work.pieces = drift_models_pieces(
        game, drift_path_from(arena, game->home, path, drift_path_name(path)), error);
    drift_buffer_print(&work.text, "{\"drift\": %d, \"root\": \"" ROOT "\", \"entities\": [",
                       DRIFT_SCENE_VERSION);
    bool written = work.pieces;
    for (uint32_t i = 0; written && i < work.pieces->count; ++i) {
        written = write_entity(&work, &work.pieces->items[i]);
        drift_arena_reset(&work.arena);
    }
    drift_buffer_print(&work.text, "]}");
    *text = (drift_bytes){
        (const uint8_t *)drift_arena_copy_text(arena, work.text.bytes, work.text.size),
        work.text.size};
    drift_buffer_release(&work.text);
    drift_arena_release(&work.arena);
    return written;
}

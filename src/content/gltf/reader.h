// The state of one glTF file being read, and checked access to its JSON.
//
// The first failure fills the error and sticks. From then on, and for what is absent or null, each
// getter gives its fallback, so a caller reads all it needs and then tests `failed` once.
#ifndef DRIFT_CONTENT_GLTF_READER_H
#define DRIFT_CONTENT_GLTF_READER_H

#include "base/file.h"
#include "base/json.h"
#include "content/finder.h"
#include "content/model/limits.h"

// docs/models.md states these.
enum {
    DRIFT_GLTF_MAX_ITEMS = 1 << 20,    // in any one list
    DRIFT_GLTF_MAX_ELEMENTS = 1 << 28, // in an accessor
    DRIFT_GLTF_MAX_NOTES_SIZE = 700,
};

// One of the file's arrays, with the name that messages give it.
typedef struct drift_gltf_list {
    const char *name;
    const drift_json *items;
    uint32_t count;
} drift_gltf_list;

typedef struct drift_gltf_view {
    drift_bytes bytes;
    uint32_t stride; // 0 for tightly packed
} drift_gltf_view;

typedef struct drift_gltf_reader {
    const char *path;
    drift_model_options options;
    drift_error *error;
    bool failed;
    bool binary;
    drift_bytes binary_chunk;
    drift_arena scratch; // all that the model does not keep
    drift_model_store *store;
    uint64_t bytes_read, bytes_made;
    drift_buffer notes;
    DRIFT_ARRAY(drift_bytes) files;
    drift_map file_of_path;
    drift_finder finder;
    bool uses_meshopt;

    const drift_json *root;
    drift_gltf_list buffers, views, accessors, images, samplers, textures, materials, meshes;
    drift_gltf_list cameras, lights, skins, nodes, scenes, variants, animations;

    // Each of these has an item for each in the list of that kind.
    drift_gltf_view *view_data;
    struct drift_gltf_accessor *accessor_data;
    struct drift_gltf_mesh *mesh_data;
    uint32_t *image_fallbacks; // what shows if it cannot be read, or DRIFT_NONE
    uint32_t *node_places;     // in the model, where parents come first
} drift_gltf_reader;

typedef struct drift_gltf_mesh {
    uint32_t morph_count;
    uint32_t joints_needed;
    float *weights;
} drift_gltf_mesh;

// Fails with "FILE:LINE:COLUMN: accessors[3].count " and then the text, and returns false.
bool drift_gltf_fail(drift_gltf_reader *reader, const drift_json *value, const char *format, ...)
    DRIFT_PRINTF(3, 4);
bool drift_gltf_fail_as(drift_gltf_reader *reader, drift_error_code code, const drift_json *value,
                        const char *format, ...) DRIFT_PRINTF(4, 5);
// Adds to the file's one warning, unless it is there already.
void drift_gltf_note(drift_gltf_reader *reader, const char *what);
// Counts memory that `value` is about to need, and fails once the file has asked for too much.
bool drift_gltf_spend(drift_gltf_reader *reader, const drift_json *value, uint64_t bytes);
// Spends that much, and takes it from the scratch. NULL on failure.
void *drift_gltf_take(drift_gltf_reader *reader, const drift_json *value, uint64_t bytes);

// NULL if it is absent; a value of another type fails.
const drift_json *drift_gltf_get(drift_gltf_reader *reader, const drift_json *object,
                                 const char *key, drift_json_type type);
// Fails unless `object` has the member.
bool drift_gltf_require(drift_gltf_reader *reader, const drift_json *object, const char *key);
const drift_json *drift_gltf_extension(drift_gltf_reader *reader, const drift_json *object,
                                       const char *name);
// An array whose items all have one type.
drift_gltf_list drift_gltf_get_list(drift_gltf_reader *reader, const drift_json *object,
                                    const char *key, drift_json_type type);
bool drift_gltf_get_bool(drift_gltf_reader *reader, const drift_json *object, const char *key);
const char *drift_gltf_get_text(drift_gltf_reader *reader, const drift_json *object,
                                const char *key, const char *fallback);
// A copy that the model keeps, or "".
const char *drift_gltf_get_name(drift_gltf_reader *reader, const drift_json *object);
float drift_gltf_get_float(drift_gltf_reader *reader, const drift_json *object, const char *key,
                           float fallback);
// Exactly `count` numbers. False, with `values` untouched, if they are absent or wrong.
bool drift_gltf_get_floats(drift_gltf_reader *reader, const drift_json *object, const char *key,
                           float *values, uint32_t count);
uint32_t drift_gltf_get_whole(drift_gltf_reader *reader, const drift_json *object, const char *key,
                              uint32_t fallback);
// Which of `names` a member is, or `fallback` if it is absent. `count` if it is none of them.
uint32_t drift_gltf_get_choice(drift_gltf_reader *reader, const drift_json *object, const char *key,
                               const char *const *names, uint32_t count, uint32_t fallback);
// An index into `list`, or DRIFT_NONE.
uint32_t drift_gltf_get_index(drift_gltf_reader *reader, const drift_json *object, const char *key,
                              const drift_gltf_list *list);
uint32_t drift_gltf_as_index(drift_gltf_reader *reader, const drift_json *value,
                             const drift_gltf_list *list);

// The bytes that an object's "uri" names. `name` gets the file's path, or NULL for a data URI.
// An image gives `unread`: a file that cannot be read fills that, and does not fail the reader.
bool drift_gltf_read_uri(drift_gltf_reader *reader, const drift_json *uri, drift_bytes *bytes,
                         const char **name, drift_error *unread);

// Sets the substance and the surface fields that a material's "extras" name, and warns of each
// that it cannot.
void drift_gltf_read_extras(drift_gltf_reader *reader, uint32_t index);
// An object's "extras" as text that the model keeps; NULL unless they are an object with members.
const char *drift_gltf_keep_extras(drift_gltf_reader *reader, const drift_json *object);

// Of a texture's own image and those of its extensions, the best that can be read; or DRIFT_NONE.
uint32_t drift_gltf_choose_image(drift_gltf_reader *reader, const drift_json *texture);

// A primitive's material in each variant, in a list that the model keeps; NULL if none changes it.
uint32_t *drift_gltf_map_variants(drift_gltf_reader *reader, const drift_json *primitive,
                                  uint32_t material);

// Sets `root`, or refuses the file.
bool drift_gltf_parse(drift_gltf_reader *reader, drift_bytes file);

// The stages, in the order that they run. Each does nothing more once the reader has failed.
void drift_gltf_read_buffers(drift_gltf_reader *reader);
void drift_gltf_read_accessors(drift_gltf_reader *reader);
void drift_gltf_read_materials(drift_gltf_reader *reader);
void drift_gltf_read_variants(drift_gltf_reader *reader);
void drift_gltf_read_cameras(drift_gltf_reader *reader);
void drift_gltf_read_lights(drift_gltf_reader *reader);
void drift_gltf_read_meshes(drift_gltf_reader *reader);
void drift_gltf_read_nodes(drift_gltf_reader *reader);
void drift_gltf_read_skins(drift_gltf_reader *reader);
void drift_gltf_read_scene(drift_gltf_reader *reader);
void drift_gltf_read_animations(drift_gltf_reader *reader);
void drift_gltf_read_images(drift_gltf_reader *reader);

#endif

// What the tools' readers share for making a drift_model. polygons.h and looks.h add to it.
//
// A reader adds things in the file's own unit, in any order, and may set their fields through
// `model`. The first failure fills the error and sticks: from then on, what adds gives DRIFT_NONE
// or NULL. Finishing scales it all to metres, checks it, and reads the images that are used.
#ifndef DRIFT_TOOLS_IMPORT_BUILDER_H
#define DRIFT_TOOLS_IMPORT_BUILDER_H

#include "base/text.h"
#include "content/finder.h"
#include "content/image_batch.h"
#include "content/model/limits.h"
#include "tools/bake/import/import.h"
#include "tools/bake/import/words.h"

// docs/models.md states these.
enum {
    DRIFT_IMPORT_MAX_NODES = 1 << 20,
    DRIFT_IMPORT_MAX_DEPTH = 1024, // of whatever nests in a file
};

// What turns the axes of a file whose Z is up to ours.
#define DRIFT_Z_UP ((drift_mat3){{1, 0, 0}, {0, 0, -1}, {0, 1, 0}})

typedef struct drift_builder_image {
    drift_image_task task;
    bool made; // its pixels are in the model already
    bool lost;
} drift_builder_image;

typedef struct drift_builder {
    const char *path;
    drift_import_options options;
    const drift_allocator *allocator;
    drift_model *model;
    drift_model_store *store;
    drift_arena scratch; // lasts until the finish
    double unit; // the metres in one of the file's lengths; 1. Set it before adding anything
    bool failed;
    bool deferred; // the failure is only that Blender must read it

    // The rest is the builder's own.
    drift_error *error;
    uint64_t bytes_read, bytes_made;
    drift_buffer notes;
    drift_finder finder;
    DRIFT_ARRAY(drift_builder_image) images; // one for each of the model's
    drift_map known_images;
    DRIFT_ARRAY(drift_model_camera) cameras;
    DRIFT_ARRAY(drift_light) lights;
    DRIFT_ARRAY(drift_model_track) tracks; // of the animation being added
} drift_builder;

void drift_builder_begin(drift_builder *builder, const char *path, size_t file_size,
                         const drift_import_options *options, drift_error *error);
// Releases the builder. NULL if it has failed, or holds nothing.
drift_model *drift_builder_finish(drift_builder *builder);

// These fail with "FILE: " or "FILE:LINE: " and then the text, and return false. The second gives
// DRIFT_ERROR_FORMAT, for the line of `whole` that holds `at`.
bool drift_builder_fail(drift_builder *builder, drift_error_code code, const char *format, ...)
    DRIFT_PRINTF(3, 4);
bool drift_builder_fail_at(drift_builder *builder, drift_words whole, const char *at,
                           const char *format, ...) DRIFT_PRINTF(4, 5);
// For `things`, such as "nodes", that nest past the limit.
void drift_builder_refuse_depth(drift_builder *builder, const char *things);
// Fails with what it is in the file that only Blender can work out.
bool drift_builder_defer(drift_builder *builder, const char *format, ...) DRIFT_PRINTF(2, 3);
// Adds to the file's one warning of what is left out, unless it is there already.
void drift_builder_note(drift_builder *builder, const char *what);
// Counts memory or work that is about to be needed, and fails once the file has asked for too much.
bool drift_builder_spend(drift_builder *builder, uint64_t bytes);
// Spends it, and takes it zeroed from the scratch.
void *drift_builder_take(drift_builder *builder, uint64_t count, size_t item_size);
// As valid UTF-8 in the scratch, with a terminator, however it was saved. It may be written to.
drift_words drift_builder_decode_text(drift_builder *builder, drift_bytes bytes);
// These two copy as valid UTF-8: into the scratch, and for the model to keep. Never NULL.
const char *drift_builder_copy_text(drift_builder *builder, drift_words text);
const char *drift_builder_keep_name(drift_builder *builder, drift_words name);

// ---- Other files

// As drift_finder_find(). It fails a model that must be self-contained.
const char *drift_builder_find(drift_builder *builder, const char *from, const char *name,
                               bool is_image);
// Tells the options, and reads it into the scratch. Not being able to is left to the caller.
bool drift_builder_read(drift_builder *builder, const char *path, drift_bytes *bytes,
                        drift_error *fault);

// These give an image of the model, which is read at the finish if a material uses it. The same
// file or bytes give the same image. Bytes must last until then, and `label` is for messages.
uint32_t drift_builder_add_image_file(drift_builder *builder, const char *from, const char *name);
uint32_t drift_builder_add_image_bytes(drift_builder *builder, const char *label,
                                       drift_bytes bytes);
// Takes the pixels.
uint32_t drift_builder_add_image(drift_builder *builder, drift_image *image);
// Decodes one of the first two kinds now, for the caller to release. Empty if it is lost.
drift_image drift_builder_decode_image(drift_builder *builder, uint32_t index);
// For the finish.
void drift_builder_read_images(drift_builder *builder);

// ---- The scene

// An empty mesh. The primitives that are added next are its own.
uint32_t drift_builder_add_mesh(drift_builder *builder, drift_words name);
// Takes the arrays, even if it fails; a list of morphs must be in the store's arena. Normals and
// tangents that it lacks are made at the finish.
void drift_builder_add_primitive(drift_builder *builder, const drift_model_primitive *primitive);
// `parent` may be DRIFT_NONE, and `local` NULL. Clearing its `in_scene` hides all that is under it.
uint32_t drift_builder_add_node(drift_builder *builder, drift_words name, uint32_t parent,
                                const drift_affine *local);
// The parent for a file's top nodes, which turns its `axes` to ours: none if they are the same.
uint32_t drift_builder_add_root(drift_builder *builder, drift_mat3 axes);
// Shows the mesh there, with weights for its morphs that start at 0. Either may be DRIFT_NONE.
void drift_builder_place_mesh(drift_builder *builder, uint32_t node, uint32_t mesh);
// With room for its joints and inverse binds, for the caller to fill.
uint32_t drift_builder_add_skin(drift_builder *builder, drift_words name, uint32_t joint_count);
// A lens or a light that is out of range is mended, or left out.
void drift_builder_add_camera(drift_builder *builder, uint32_t node, drift_model_camera camera);
void drift_builder_add_light(drift_builder *builder, uint32_t node, drift_light light);
// Copies its keys, less those that change nothing. Its node must have its mesh by now.
void drift_builder_add_track(drift_builder *builder, const drift_model_track *track);
// The tracks that take a node through these transforms, one at each of the times.
void drift_builder_add_motion(drift_builder *builder, uint32_t node,
                              drift_interpolation interpolation, const float *times,
                              const drift_affine *locals, uint32_t count);
// Makes an animation of the tracks since the last, if there are any.
void drift_builder_end_animation(drift_builder *builder, drift_words name);

#endif

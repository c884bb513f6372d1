// An FBX file from the outside in: its form, version, unit and axes, and then each stage.
#include "tools/bake/import/fbx/document.h"
#include "tools/bake/import/formats.h"

#define CENTIMETRE 0.01

enum {
    OLDEST_VERSION = 6000,
    NEWEST_VERSION = 7999,
};

bool drift_is_fbx(drift_bytes file)
{
    const drift_words opening = drift_bytes_opening(file);
    return drift_bytes_start_with(file, DRIFT_FBX_BINARY_MARK) ||
           drift_words_start_with(opening, "; FBX ");
}

static void read_header(drift_fbx_document *document)
{
    const drift_fbx_record *header = drift_fbx_child(document->root, "FBXHeaderExtension");
    const double version = drift_fbx_number(drift_fbx_child(header, "FBXVersion"), 0, 0);
    if (!header) {
        drift_builder_fail(document->builder, DRIFT_ERROR_FORMAT,
                           "this is not FBX: it has no \"FBXHeaderExtension\"");
    } else if (!(version >= (int)OLDEST_VERSION && version <= (int)NEWEST_VERSION)) {
        drift_builder_fail(document->builder, DRIFT_ERROR_UNSUPPORTED,
                           "this is FBX version %g, and only %d to %d are read", version,
                           OLDEST_VERSION, NEWEST_VERSION);
    } else {
        document->version = (uint32_t)version;
    }
    document->by_blender =
        drift_words_find(drift_fbx_text(drift_fbx_child(header, "Creator"), 0), "Blender") != NULL;
}

// The file's axis that plays one of our parts.
static drift_vec3 read_axis(const drift_fbx_object *settings, const char *name,
                            const char *sign_name, double fallback)
{
    const double axis = drift_fbx_get_number(settings, name, fallback);
    const float sign = drift_fbx_get_number(settings, sign_name, 1) < 0 ? -1 : 1;
    return drift_vec3_make(axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0);
}

static void read_settings(drift_fbx_document *document)
{
    const drift_fbx_record *record = drift_fbx_child(document->root, "GlobalSettings");
    const drift_fbx_object settings = drift_fbx_object_of(
        record ? record
               : drift_fbx_child(drift_fbx_child(document->root, "Objects"), "GlobalSettings"));
    const double centimetres = drift_fbx_get_number(&settings, "UnitScaleFactor", 1);
    const drift_mat3 axes = drift_mat3_transpose(
        drift_mat3_make(read_axis(&settings, "CoordAxis", "CoordAxisSign", 0),
                        read_axis(&settings, "UpAxis", "UpAxisSign", 1),
                        read_axis(&settings, "FrontAxis", "FrontAxisSign", 2)));
    if (!(centimetres > 0 && centimetres < DRIFT_MODEL_MAX_MAGNITUDE) ||
        drift_mat3_determinant(axes) == 0) {
        drift_builder_fail(document->builder, DRIFT_ERROR_FORMAT,
                           "its GlobalSettings give no usable unit and axes");
    }
    document->builder->unit = centimetres * CENTIMETRE;
    document->axes = (drift_affine){.basis = axes};
}

// After every node, since a skin names others.
static void read_meshes(drift_fbx_document *document)
{
    for (uint32_t i = 0; i < document->object_count && !document->builder->failed; ++i) {
        drift_fbx_object *object = &document->objects[i];
        if (object->index != DRIFT_NONE && drift_fbx_is(object, "Model", NULL)) {
            drift_fbx_read_mesh(document, object);
        }
    }
}

void drift_read_fbx(drift_builder *builder, drift_bytes file)
{
    static void (*const stages[])(drift_fbx_document *) = {
        read_header,          read_settings, drift_fbx_link_objects,   drift_fbx_read_takes,
        drift_fbx_read_nodes, read_meshes,   drift_fbx_unpose_normals, drift_fbx_add_animations};
    const bool is_text = !drift_bytes_start_with(file, DRIFT_FBX_BINARY_MARK);
    drift_fbx_document document = {builder,
                                   is_text ? drift_fbx_parse_text(builder, file)
                                           : drift_fbx_parse_binary(builder, file),
                                   .is_text = is_text, .known = {.allocator = builder->allocator}};
    for (uint32_t i = 0; i < DRIFT_COUNT(stages) && !builder->failed; ++i) {
        stages[i](&document);
    }
    drift_map_release(&document.known);
}

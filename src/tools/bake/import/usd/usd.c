// Opens a layer or a package, and walks its prims.
#include "tools/bake/import/formats.h"
#include "tools/bake/import/usd/scene.h"

#include <string.h>

#define USUAL_UNIT 0.01
#define USUAL_RATE 24
// A camera's lens is measured in tenths of the unit.
#define LENS_UNIT 0.1
#define USUAL_APERTURE 15.2908
#define USUAL_FOCAL_LENGTH 50

bool drift_is_usd(drift_bytes file)
{
    const drift_words opening = drift_bytes_opening(file);
    return drift_bytes_start_with(file, DRIFT_USD_CRATE_MARK) ||
           drift_words_start_with(opening, DRIFT_USD_TEXT_MARK);
}

// `types` has a space before and after each.
static bool is_among(const drift_usd_prim *prim, const char *types)
{
    const size_t length = strlen(prim->type);
    const char *found = length > 0 ? strstr(types, prim->type) : NULL;
    while (found && !(found > types && found[-1] == ' ' && found[length] == ' ')) {
        found = strstr(found + 1, prim->type);
    }
    return found != NULL;
}

static void add_camera(drift_builder *builder, const drift_usd_prim *prim)
{
    const double height = drift_usd_number(drift_usd_get(prim, "verticalAperture"), USUAL_APERTURE);
    const double focal = drift_usd_number(drift_usd_get(prim, "focalLength"), USUAL_FOCAL_LENGTH);
    double range[] = {0, 0};
    drift_usd_blend(drift_usd_get(prim, "clippingRange"), 0, 0, range, 2);
    const bool is_flat = drift_usd_says(drift_usd_get(prim, "projection"), "orthographic");
    const drift_model_camera camera = {
        drift_builder_keep_name(builder, drift_words_of(prim->name)),
        drift_narrow(2 * drift_atan2(height / 2, focal) / drift_radians(1)),
        is_flat ? drift_narrow(height * LENS_UNIT) : 0, drift_narrow(range[0]),
        drift_narrow(range[1])};
    drift_builder_add_camera(builder, prim->node, camera);
}

static void add_content(drift_usd_scene *scene, drift_usd_prim *prim)
{
    drift_builder *builder = scene->builder;
    if (is_among(prim, " Mesh ") || drift_usd_is_solid(prim)) {
        DRIFT_ARRAY_PUSH(builder->allocator, &scene->shapes, prim);
    } else if (is_among(prim, " Skeleton ")) {
        drift_usd_add_joints(scene, prim);
    } else if (is_among(prim, " Camera ")) {
        add_camera(builder, prim);
    } else if (is_among(prim, " PointInstancer NurbsPatch TetMesh Capsule_1 Cylinder_1 ")) {
        drift_builder_defer(builder, "the prim \"%.80s\" is a %s", prim->name, prim->type);
    } else if (is_among(prim, " BasisCurves NurbsCurves HermiteCurves Points Volume ")) {
        drift_builder_note(builder, "curves, points and volumes");
    } else if (strstr(prim->type, "Light")) {
        drift_builder_note(builder, "lights");
    }
}

static void add_prims(drift_usd_scene *scene, const drift_usd_prim *parent, uint32_t top)
{
    drift_builder *builder = scene->builder;
    for (drift_usd_prim *prim = parent->first_child; prim && !builder->failed; prim = prim->next) {
        if (is_among(prim, " Material Shader NodeGraph GeomSubset SkelAnimation BlendShape ")) {
            continue;
        }
        drift_usd_place(scene, prim, parent->node, top);
        if (builder->failed) {
            return;
        }
        const drift_usd_value *purpose = drift_usd_get(prim, "purpose");
        const drift_usd_value *visibility = drift_usd_get(prim, "visibility");
        builder->model->nodes[prim->node].in_scene =
            !drift_usd_says(purpose, "guide") && !drift_usd_says(purpose, "proxy") &&
            !drift_usd_says(drift_usd_held(visibility, scene->start), "invisible");
        if (visibility->sample_count > 1) {
            drift_builder_note(builder, "animation of visibility");
        }
        add_content(scene, prim);
        add_prims(scene, prim, top);
    }
}

static double setting(const drift_usd_prim *root, const char *name, double otherwise)
{
    const double value = drift_usd_number(drift_usd_field(root, NULL, name), 0);
    return value > 0 && isfinite(value) ? value : otherwise;
}

static void read_stage(drift_usd_scene *scene, drift_usd_prim *root)
{
    drift_builder *builder = scene->builder;
    const double start = drift_usd_number(drift_usd_field(root, NULL, "startTimeCode"), 0);
    builder->unit = setting(root, "metersPerUnit", USUAL_UNIT);
    scene->start = isfinite(start) ? start : 0;
    scene->rate = setting(root, "timeCodesPerSecond", setting(root, "framesPerSecond", USUAL_RATE));
    if (drift_usd_says(drift_usd_field(root, NULL, "upAxis"), "Z")) {
        root->node = drift_builder_add_root(builder, DRIFT_Z_UP);
    }
    add_prims(scene, root, root->node);
    // Only now has every skeleton its nodes.
    for (uint32_t i = 0; i < scene->shapes.count && !builder->failed; ++i) {
        const drift_usd_prim *prim = scene->shapes.items[i];
        (drift_usd_is_solid(prim) ? drift_usd_show_solid : drift_usd_show_mesh)(scene, prim);
    }
    drift_builder_end_animation(builder, drift_words_of("Animation"));
}

void drift_read_usd(drift_builder *builder, drift_bytes file)
{
    const drift_map empty = {.allocator = builder->allocator};
    drift_usd_scene scene = {builder, .meshes = empty, .materials = empty};
    drift_usd_layer layer = {builder, .root = {.name = ""}};
    // A package's first file is its layer.
    if (drift_bytes_start_with(file, "PK")) {
        scene.package = drift_zip_open(builder, file);
        file = scene.package.entry_count ? drift_zip_read(&scene.package, scene.package.entries)
                                         : (drift_bytes){0};
    }
    (drift_bytes_start_with(file, DRIFT_USD_CRATE_MARK) ? drift_usd_read_crate
                                                        : drift_usd_read_text)(&layer, file);
    drift_usd_prim *root = drift_usd_compose(&layer);
    if (root) {
        read_stage(&scene, root);
    }
    drift_map_release(&scene.meshes);
    drift_map_release(&scene.materials);
    DRIFT_ARRAY_FREE(builder->allocator, &scene.made_materials);
    DRIFT_ARRAY_FREE(builder->allocator, &scene.shapes);
    DRIFT_ARRAY_FREE(builder->allocator, &scene.keys);
    drift_usd_layer_release(&layer);
}

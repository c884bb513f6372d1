// drift/import.h: what is done to a model as it is loaded. See docs/assets.md.
#ifndef DRIFT_IMPORT_H
#define DRIFT_IMPORT_H

#include "drift/model.h"

DRIFT_BEGIN_DECLARATIONS

// drift_model_load() reads these two: a file of this name in the model's folder, and then the
// model's own name with this after it.
#define DRIFT_FOLDER_SETTINGS "drift.import.json"
#define DRIFT_ASSET_SETTINGS ".import.json"

typedef enum drift_up_axis {
    DRIFT_UP_Y,
    DRIFT_UP_Z,
    DRIFT_UP_X,
    DRIFT_UP_MINUS_Y,
    DRIFT_UP_MINUS_Z,
    DRIFT_UP_MINUS_X,
} drift_up_axis;

typedef enum drift_pivot {
    DRIFT_PIVOT_ORIGIN, // the file's own
    DRIFT_PIVOT_FLOOR,  // under the middle of its bounds
    DRIFT_PIVOT_CENTER,
} drift_pivot;

typedef enum drift_model_collider {
    DRIFT_COLLIDER_OWN, // the hulls in its file, or else its triangles
    DRIFT_COLLIDER_BOX,
    DRIFT_COLLIDER_HULL, // convex pieces
} drift_model_collider;

typedef struct drift_import_settings {
    drift_up_axis up; // the axis that is up in the model as it was read; Y
    float scale;      // 1
    float size;       // with `has_size`, its longest side, in place of `scale`
    bool has_size;    // false
    drift_pivot pivot;
    drift_model_collider collider;
    uint32_t max_hulls; // 16
} drift_import_settings;
drift_import_settings drift_import_settings_defaults(void);
extern const drift_schema drift_import_settings_schema;

// Turns, scales and then moves it, with its clips, lights and hulls. If that takes it out of range
// it is refused, and is fit only to be destroyed.
bool drift_model_adjust(drift_model *model, const drift_import_settings *settings,
                        drift_error *error);

// As drift_image_load(), with the options' allocator, and by their `convert` if it needs that.
bool drift_image_load_converted(drift_image *image, const char *path,
                                const drift_model_options *options, drift_error *error);

DRIFT_END_DECLARATIONS
#endif

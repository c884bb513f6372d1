// How a texture gets to the GPU: the choice of its format, its upload, and encoding it again.
#ifndef DRIFT_RENDER_MATERIALS_TEXTURES_H
#define DRIFT_RENDER_MATERIALS_TEXTURES_H

#include "base/text.h"
#include "content/image/cube.h"
#include "content/image/mips.h"
#include "drift/errand.h"
#include "view/render/resources.h"

// ---- texture_formats.c

// How some images become a texture.
typedef struct drift_texture_plan {
    drift_gpu_texture_desc desc;
    bool decode;      // else blocks go as they are
    bool remake;      // their stored mips will not do
    uint32_t skipped; // levels, which are too large for the GPU
} drift_texture_plan;

// NONE for pixels, and for blocks that cannot be read with that meaning.
drift_gpu_format drift_block_format(drift_image_format format, drift_image_meaning meaning);
drift_texture_plan drift_plan_texture_upload(const drift_gpu *gpu, const drift_texture_entry *entry,
                                             const drift_image *image);
// Writes a band of rows, in the texture's own format. Light is divided by `scale`.
void drift_write_rows(drift_renderer *renderer, drift_gpu_texture texture, const drift_image *rows,
                      drift_gpu_region region, float scale);

// ---- panorama.c

// What comes before a panorama's upload: unrolling a cube, and finding the mean.
typedef struct drift_panorama_work {
    drift_image source; // borrowed; once it is done, the panorama to upload
    drift_unrolling cube;
    uint32_t face, row;
    drift_dvec3 sum;
    double weight;
    bool done;
    drift_vec3 mean;
} drift_panorama_work;

// The size and format that an image has as a panorama.
drift_image drift_panorama_shape(const drift_image *image);
// Returns its cost.
size_t drift_panorama_step(drift_panorama_work *work, const drift_allocator *allocator);

// ---- recoding.c

// A decoded texture's bands, kept to be encoded as ETC2 by errands.
typedef struct drift_recoding {
    struct drift_recoding *next;
    uint32_t slot; // of its texture; DRIFT_NONE once that has no use for it
    drift_gpu_texture_desc desc;
    drift_image_meaning meaning;
    drift_image_format format;
    DRIFT_ARRAY(drift_buffer) messages;
    size_t last_texels; // in the last of them
    uint32_t sent;
    drift_errand *errand;
    drift_gpu_texture texture; // that the replies are written to
} drift_recoding;

// NULL unless the device lacks the format, and would take the result.
drift_recoding *drift_recoding_begin(drift_renderer *renderer, const drift_texture_plan *plan,
                                     drift_image_format from, drift_image_meaning meaning);
// Keeps a copy of the band, which was written to `region`.
void drift_recoding_keep(drift_renderer *renderer, drift_recoding *recoding, const drift_band *band,
                         drift_gpu_region region);
void drift_recoding_queue(drift_renderer *renderer, drift_recoding *recoding, uint32_t slot);
// NULL is ignored.
void drift_recoding_destroy(drift_renderer *renderer, drift_recoding *recoding);
void drift_recodings_drop(drift_renderer *renderer, uint32_t slot);
// Once a frame.
void drift_recodings_step(drift_renderer *renderer);
uint32_t drift_recodings_count(const drift_renderer *renderer);
void drift_recodings_release(drift_renderer *renderer);

// ---- texture_upload.c
// Gives up an upload, if the texture has one.
void drift_texture_end_upload(drift_renderer *renderer, drift_texture_entry *entry);

// ---- texture.c
// Puts other texels behind a handle, and frees those that it had.
void drift_texture_swap(drift_renderer *renderer, uint32_t slot, drift_gpu_texture texture);

#endif

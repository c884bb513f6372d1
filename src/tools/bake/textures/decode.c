// Chooses the reader for an image file.
#include "tools/bake/textures/decode.h"

#include "content/image/ktx2.h"
#include "tools/bake/textures/readers.h"

#include <string.h>

#define TGA_FOOTER "TRUEVISION-XFILE."

typedef struct file_kind {
    const char *name;
    bool (*read)(const drift_image_reading *reading);
    size_t offset;
    const char *mark;
} file_kind;

#if !DRIFT_WITH_TINYEXR
bool drift_read_exr(const drift_image_reading *reading)
{
    return drift_reading_lacks_package(reading, "libtinyexr-dev");
}
#endif

// It starts with no mark, and only some end with one. Its second byte is 0 or 1, as that of a PNG
// or JPEG under the wrong name is not.
static bool is_tga(const char *name, drift_bytes bytes)
{
    const bool signed_off = bytes.size >= sizeof(TGA_FOOTER) &&
                            drift_bytes_have(bytes, bytes.size - sizeof(TGA_FOOTER), TGA_FOOTER);
    return bytes.size > 1 && bytes.data[1] <= 1 &&
           (signed_off || drift_path_has_extension(name, ".tga"));
}

// NULL if it is for the runtime to read or refuse.
static const file_kind *kind_of(const char *name, drift_bytes bytes)
{
    static const file_kind marked[] = {
        {"KTX2 texture", drift_read_ktx2, 0, DRIFT_KTX2_MARK},
        {"WebP image", drift_read_webp, 8, "WEBP"},
        {"AVIF image", drift_read_avif, 4, "ftypavi"},
        {"OpenEXR image", drift_read_exr, 0, "v/1\1"},
        {"BMP image", drift_read_bmp, 0, "BM"},
    };
    static const file_kind tga = {.name = "TGA image", .read = drift_read_tga};
    for (uint32_t i = 0; i < DRIFT_COUNT(marked); ++i) {
        if (drift_bytes_have(bytes, marked[i].offset, marked[i].mark)) {
            return &marked[i];
        }
    }
    return is_tga(name, bytes) ? &tga : NULL;
}

bool drift_tools_decode_image(drift_image *image, const drift_allocator *allocator,
                              const char *name, drift_bytes bytes, drift_error *error)
{
    const file_kind *kind = kind_of(name, bytes);
    if (!kind || bytes.size > DRIFT_MAX_FILE_SIZE) {
        return drift_image_decode(image, allocator, name, bytes.data, bytes.size, error);
    }
    *image = (drift_image){0};
    if (!kind->read(&(drift_image_reading){name, kind->name, bytes, allocator, image, error})) {
        drift_image_release(image);
        return false;
    }
    return true;
}

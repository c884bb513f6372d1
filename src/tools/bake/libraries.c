#include "tools/bake/libraries.h"

#include "drift/base.h"

#include <stdio.h>

void drift_bake_list_libraries(void)
{
    static const struct {
        bool found;
        const char *name, *package, *use;
    } libraries[] = {
        {DRIFT_WITH_ASSIMP, "assimp", "libassimp-dev", "Collada"},
        {DRIFT_WITH_DRACO, "Draco", "libdraco-dev", "glTF with Draco"},
        {DRIFT_WITH_MESHOPTIMIZER, "meshopt", "libmeshoptimizer-dev", "vertex cache order"},
        {DRIFT_WITH_ZLIB, "zlib", "zlib1g-dev", "FBX, 3MF and other zipped files"},
        {DRIFT_WITH_ZSTD, "Zstandard", "libzstd-dev", "KTX2 and .blend with Zstandard"},
        {DRIFT_WITH_WEBP, "WebP", "libwebp-dev", "WebP images"},
        {DRIFT_WITH_AVIF, "AVIF", "libavif-dev", "AVIF images"},
        {DRIFT_WITH_TINYEXR, "TinyEXR", "libtinyexr-dev", "OpenEXR panoramas"},
        {DRIFT_WITH_ASTCENC, "astcenc", "libastcenc-dev", "compression to ASTC"},
        {DRIFT_WITH_SNDFILE, "sndfile", "libsndfile1-dev", "Opus, MP3, FLAC and AIFF sounds"},
        {DRIFT_WITH_VORBISENC, "vorbisenc", "libvorbis-dev", "compression to Ogg Vorbis"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(libraries); ++i) {
        printf("%s\t%s\t%s\t%s\n", libraries[i].found ? "yes" : "no", libraries[i].name,
               libraries[i].package, libraries[i].use);
    }
}

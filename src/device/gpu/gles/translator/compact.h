// Shortens SPIRV-Cross's text, which is part of every web game's download.
#ifndef DRIFT_DEVICE_GPU_GLES_TRANSLATOR_COMPACT_H
#define DRIFT_DEVICE_GPU_GLES_TRANSLATOR_COMPACT_H

#include "base/text.h"

// Drops spaces and directives, renames what has only a number, and gives each specialisation
// constant the back end's macro. `main` becomes `entry`.
bool drift_glsl_compact(const char *text, const char *entry, drift_buffer *output,
                        drift_error *error);

#endif

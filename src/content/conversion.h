// Reaching the tools, for a file that only they read.
#ifndef DRIFT_CONTENT_CONVERSION_H
#define DRIFT_CONTENT_CONVERSION_H

#include "drift/model.h"

// Of what it becomes, with the dot.
const char *drift_conversion_extension(drift_conversion kind);
// Given why the file was refused, finds one that will not be; or says how to make that.
bool drift_convert_refused(const char *path, drift_conversion kind,
                           const drift_model_options *options, char converted[DRIFT_PATH_SIZE],
                           drift_error *cause);

#endif

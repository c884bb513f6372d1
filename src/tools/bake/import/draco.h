// Draco's decoder, for C. It exists only with DRIFT_WITH_DRACO.
#ifndef DRIFT_TOOLS_IMPORT_DRACO_H
#define DRIFT_TOOLS_IMPORT_DRACO_H

#include "drift/base.h"

DRIFT_BEGIN_DECLARATIONS

#include "content/decoders.h"

bool drift_tools_decode_draco(drift_draco_mesh *mesh, drift_bytes bytes, drift_error *error);

DRIFT_END_DECLARATIONS
#endif

// Making a Collada file's text fit for assimp.
#ifndef DRIFT_TOOLS_IMPORT_COLLADA_TEXT_H
#define DRIFT_TOOLS_IMPORT_COLLADA_TEXT_H

#include "tools/bake/import/builder.h"

// In the scratch. It is of no use if the builder has failed.
drift_words drift_collada_prepare_text(drift_builder *builder, drift_bytes file);

#endif

// Large arrays that are about to be filled.
#ifndef DRIFT_BASE_MEMORY_H
#define DRIFT_BASE_MEMORY_H

#include "drift/base.h"

// As drift_reallocate(), but NULL when there is no room, and `memory` is then kept.
void *drift_try_reallocate(const drift_allocator *allocator, void *memory, size_t count,
                           size_t item_size);

#endif

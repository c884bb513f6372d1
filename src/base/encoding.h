// Text files as editors save them.
#ifndef DRIFT_BASE_ENCODING_H
#define DRIFT_BASE_ENCODING_H

#include "base/text.h"

// Appends `bytes` as valid UTF-8 with no byte-order mark. They may be UTF-8 or UTF-16, and a byte
// that is not valid UTF-8 is read as Windows-1252.
void drift_buffer_append_decoded(drift_buffer *buffer, const void *bytes, size_t size);

// The code point that starts at `unit`, and whether it takes `next` too. A lone half gives U+FFFD.
uint32_t drift_utf16_decode(uint32_t unit, uint32_t next, bool *paired);

#endif

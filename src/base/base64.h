// Bytes as text, and back.
#ifndef DRIFT_BASE_BASE64_H
#define DRIFT_BASE_BASE64_H

#include "base/text.h"

// With no padding.
void drift_buffer_append_base64(drift_buffer *buffer, const void *bytes, size_t size);
// In place. Takes either alphabet, with or without padding and line breaks.
bool drift_base64_decode(uint8_t *text, size_t *size);

#endif

// Making chunks, and a file of them.
#ifndef DRIFT_CONTENT_DRFT_PUT_H
#define DRIFT_CONTENT_DRFT_PUT_H

#include "base/text.h"
#include "content/drft/mesh.h"

void drift_drft_put_u32(drift_buffer *buffer, uint32_t value);
void drift_drft_put_f32(drift_buffer *buffer, float value);
void drift_drft_put_padding(drift_buffer *buffer);
// NULL is empty.
void drift_drft_put_text(drift_buffer *buffer, const char *text);
// The fields that differ from their defaults, by name.
void drift_drft_put_record(drift_buffer *buffer, const drift_schema *schema, const void *record);

// Values that are all equal are stored once, whichever of these is asked for but the first.
typedef enum drift_drft_packing {
    DRIFT_DRFT_PACK_RAW,
    DRIFT_DRFT_PACK_EXACT,
    DRIFT_DRFT_PACK_RANGE,
    DRIFT_DRFT_PACK_DIRECTION,
} drift_drft_packing;
void drift_drft_put_block(drift_buffer *buffer, const float *values, uint32_t count, uint32_t width,
                          drift_drft_packing packing);
// As an MSHQ. Its blocks are raw or constant, and its indices are not short.
void drift_drft_put_mesh(drift_buffer *buffer, const drift_drft_mesh *mesh, bool quantise);

// A chunk's payload, which is `head`, then `body`, then some zeros. So an image need not be copied
// to be given a header. One that decides the order of meshes is all in `head`.
typedef struct drift_drft_piece {
    char code[DRIFT_DRFT_CODE_SIZE + 1];
    drift_bytes head, body;
    uint32_t zeros;
} drift_drft_piece;

// As drift_drft_assemble(). `name` is for messages.
drift_data drift_drft_join(const drift_allocator *allocator, const char *name,
                           const drift_drft_piece *pieces, uint32_t count, drift_error *error);

#endif

// Ogg Vorbis. The pages, the headers' sizes and all seeking are ours; stb decodes each packet.
#ifndef DRIFT_CONTENT_SOUND_VORBIS_H
#define DRIFT_CONTENT_SOUND_VORBIS_H

#include "content/sound/ogg.h"

#define DRIFT_VORBIS_MARK "\1vorbis"

typedef struct drift_vorbis drift_vorbis;
// The bytes must outlive it.
drift_vorbis *drift_vorbis_open(const drift_allocator *allocator, const char *name, drift_ogg ogg,
                                drift_samples_format *format, drift_error *error);
// NULL is ignored.
void drift_vorbis_close(drift_vorbis *vorbis);
// False if some of it could not be decoded, and was left silent.
bool drift_vorbis_read(drift_vorbis *vorbis, uint32_t first, uint32_t count, float *values);

// Whether the codebooks in a setup packet are whole, and small enough for stb's arithmetic.
bool drift_vorbis_books_are_safe(drift_bytes setup);

typedef struct drift_vorbis_decoder drift_vorbis_decoder;
// `pages` holds the three headers, each wrapped alone. It is freed by drift_free(); NULL if they
// are refused, with the reason.
drift_vorbis_decoder *drift_vorbis_decoder_create(const drift_allocator *allocator,
                                                  drift_bytes pages, const char **reason);
// The size in frames of the block in a packet that starts so; 0 if it holds none.
uint32_t drift_vorbis_block_size(const drift_vorbis_decoder *decoder, uint8_t first_byte);

// What is finished once a packet has been decoded, in frames from the start of its block.
typedef struct drift_vorbis_block {
    float *const *channels;
    uint32_t start, end;
} drift_vorbis_block;
// `page` wraps one packet. Unless it `follows` the one before, only its later half is finished.
bool drift_vorbis_decode(drift_vorbis_decoder *decoder, drift_bytes page, bool follows,
                         drift_vorbis_block *block);

#endif

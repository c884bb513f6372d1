// Ogg: pages, and the packets that run across them.
#ifndef DRIFT_CONTENT_SOUND_OGG_H
#define DRIFT_CONTENT_SOUND_OGG_H

#include "content/sound/codec.h"

enum {
    DRIFT_OGG_HEADER_SIZE = 27,
    DRIFT_OGG_FLAGS_AT = 5,
    DRIFT_OGG_GRANULE_AT = 6,
    DRIFT_OGG_SERIAL_AT = 14,
    DRIFT_OGG_SEQUENCE_AT = 18,
    DRIFT_OGG_CHECKSUM_AT = 22,
    DRIFT_OGG_SEGMENTS_AT = 26,
    DRIFT_OGG_FIRST_PAGE = 2,
    DRIFT_OGG_LAST_PAGE = 4,
    DRIFT_OGG_FULL_SEGMENT = 255,
    // The longest packet that one page holds, and the room for that page's header.
    DRIFT_OGG_LONGEST_WRAPPED = 255 * 255 - 1,
    DRIFT_OGG_LONGEST_HEADER = DRIFT_OGG_HEADER_SIZE + 255,
};

// One stream of a file.
typedef struct drift_ogg {
    drift_bytes bytes;
    uint32_t serial;
} drift_ogg;

// Between two packets. It starts as zero.
typedef struct drift_ogg_place {
    uint32_t page;    // in bytes from the start
    uint16_t segment; // in that page
    uint16_t offset;  // in bytes from the start of its body
} drift_ogg_place;

// Of the page at `at`; 0 if no whole one is there.
uint32_t drift_ogg_page_size(drift_bytes bytes, size_t at);
// What its header should hold.
uint32_t drift_ogg_checksum(const uint8_t *page, uint32_t size);
// Finds the stream whose first packet starts with `mark`.
bool drift_ogg_find(drift_ogg *ogg, drift_bytes bytes, const char *mark);
// Refuses it unless every page is there and sound, and drops what follows the last.
bool drift_ogg_check(drift_ogg *ogg, const char *name, drift_error *error);
// Steps over a packet, and copies as much of it as there is room for. False at the end.
bool drift_ogg_next(const drift_ogg *ogg, drift_ogg_place *place, uint8_t *packet, uint32_t room,
                    uint32_t *size);
// The position that the page gives, if the packet before `place` was the last to end on it; or -1.
int64_t drift_ogg_granule(const drift_ogg *ogg, drift_ogg_place place);
// Writes the header of a page for this packet alone, with no position or checksum, just before the
// packet. Returns where the page starts.
uint8_t *drift_ogg_wrap(uint8_t *packet, uint32_t size, uint8_t flags);

#endif

#include "content/sound/ogg.h"

#define POLYNOMIAL 0x04c11db7u

uint32_t drift_ogg_page_size(drift_bytes bytes, size_t at)
{
    if (!drift_bytes_have(bytes, at, "OggS") || bytes.size - at < DRIFT_OGG_HEADER_SIZE) {
        return 0;
    }
    const uint8_t *page = bytes.data + at;
    const uint32_t header = DRIFT_OGG_HEADER_SIZE + page[DRIFT_OGG_SEGMENTS_AT];
    uint32_t size = header;
    for (uint32_t i = DRIFT_OGG_HEADER_SIZE; i < header && i < bytes.size - at; ++i) {
        size += page[i];
    }
    return size <= bytes.size - at ? size : 0;
}

uint32_t drift_ogg_checksum(const uint8_t *page, uint32_t size)
{
    uint32_t table[256];
    table[0] = 0;
    for (uint32_t i = 1; i < DRIFT_COUNT(table); ++i) {
        const uint32_t half = table[i / 2];
        table[i] = half << 1 ^ ((half >> 31 ^ i) & 1 ? POLYNOMIAL : 0);
    }
    uint32_t sum = 0;
    for (uint32_t i = 0; i < size; ++i) {
        const bool own = i >= DRIFT_OGG_CHECKSUM_AT && i < DRIFT_OGG_SEGMENTS_AT;
        sum = sum << 8 ^ table[sum >> 24 ^ (own ? 0 : page[i])];
    }
    return sum;
}

static uint32_t serial_of(const uint8_t *page)
{
    return drift_little_endian(page + DRIFT_OGG_SERIAL_AT, 4);
}

bool drift_ogg_find(drift_ogg *ogg, drift_bytes bytes, const char *mark)
{
    size_t at = 0;
    for (uint32_t size; (size = drift_ogg_page_size(bytes, at)) > 0; at += size) {
        const drift_bytes page = {bytes.data + at, size};
        if (!(page.data[DRIFT_OGG_FLAGS_AT] & DRIFT_OGG_FIRST_PAGE)) {
            break;
        }
        if (drift_bytes_have(page, DRIFT_OGG_HEADER_SIZE + page.data[DRIFT_OGG_SEGMENTS_AT],
                             mark)) {
            *ogg = (drift_ogg){bytes, serial_of(page.data)};
            return true;
        }
    }
    return false;
}

static bool end_at(drift_ogg *ogg, size_t end, const char *name, drift_error *error)
{
    const bool chained = drift_ogg_page_size(ogg->bytes, end) &&
                         ogg->bytes.data[end + DRIFT_OGG_FLAGS_AT] & DRIFT_OGG_FIRST_PAGE;
    ogg->bytes.size = end;
    return !chained ||
           drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                      "%s: it is several Ogg files joined end to end; save it as one", name);
}

bool drift_ogg_check(drift_ogg *ogg, const char *name, drift_error *error)
{
    uint32_t pages = 0;
    uint32_t sequence = 0;
    size_t at = 0;
    for (uint32_t size; (size = drift_ogg_page_size(ogg->bytes, at)) > 0; at += size) {
        const uint8_t *page = ogg->bytes.data + at;
        if (drift_ogg_checksum(page, size) !=
            drift_little_endian(page + DRIFT_OGG_CHECKSUM_AT, 4)) {
            return drift_fail(error, DRIFT_ERROR_FORMAT,
                              "%s: the Ogg page at byte %zu is damaged: its checksum is wrong",
                              name, at);
        }
        if (serial_of(page) != ogg->serial) {
            continue;
        }
        const uint32_t before = sequence;
        sequence = drift_little_endian(page + DRIFT_OGG_SEQUENCE_AT, 4);
        if (pages++ > 0 && sequence != before + 1) {
            return drift_fail(error, DRIFT_ERROR_FORMAT,
                              "%s: an Ogg page is missing before byte %zu", name, at);
        }
        if (page[DRIFT_OGG_FLAGS_AT] & DRIFT_OGG_LAST_PAGE) {
            return end_at(ogg, at + size, name, error);
        }
    }
    return drift_fail(error, DRIFT_ERROR_FORMAT,
                      "%s: the Ogg file is cut short or damaged at byte %zu", name, at);
}

bool drift_ogg_next(const drift_ogg *ogg, drift_ogg_place *place, uint8_t *packet, uint32_t room,
                    uint32_t *size)
{
    *size = 0;
    for (uint32_t page_size; (page_size = drift_ogg_page_size(ogg->bytes, place->page)) > 0;) {
        const uint8_t *page = ogg->bytes.data + place->page;
        const uint8_t *lengths = page + DRIFT_OGG_HEADER_SIZE;
        const uint32_t segments = page[DRIFT_OGG_SEGMENTS_AT];
        while (serial_of(page) == ogg->serial && place->segment < segments) {
            const uint32_t length = lengths[place->segment++];
            if (*size < room) {
                memcpy(packet + *size, lengths + segments + place->offset,
                       drift_min_u32(length, room - *size));
            }
            *size += length;
            place->offset = (uint16_t)(place->offset + length);
            if (length < DRIFT_OGG_FULL_SEGMENT) {
                return true;
            }
        }
        *place = (drift_ogg_place){.page = place->page + page_size};
    }
    return false;
}

int64_t drift_ogg_granule(const drift_ogg *ogg, drift_ogg_place place)
{
    const uint8_t *page = ogg->bytes.data + place.page;
    for (uint32_t i = place.segment; i < page[DRIFT_OGG_SEGMENTS_AT]; ++i) {
        if (page[DRIFT_OGG_HEADER_SIZE + i] < DRIFT_OGG_FULL_SEGMENT) {
            return -1;
        }
    }
    int64_t granule;
    memcpy(&granule, page + DRIFT_OGG_GRANULE_AT, sizeof(granule));
    return granule < 0 ? -1 : granule;
}

uint8_t *drift_ogg_wrap(uint8_t *packet, uint32_t size, uint8_t flags)
{
    const uint32_t segments = size / DRIFT_OGG_FULL_SEGMENT + 1;
    uint8_t *page = packet - segments - DRIFT_OGG_HEADER_SIZE;
    const uint8_t header[DRIFT_OGG_HEADER_SIZE] = {
        'O', 'g', 'g', 'S', 0, flags, [DRIFT_OGG_SEGMENTS_AT] = (uint8_t)segments};
    memcpy(page, header, sizeof(header));
    memset(page + DRIFT_OGG_GRANULE_AT, 0xff, sizeof(int64_t));
    memset(page + DRIFT_OGG_HEADER_SIZE, DRIFT_OGG_FULL_SEGMENT, segments);
    packet[-1] = (uint8_t)(size % DRIFT_OGG_FULL_SEGMENT);
    return page;
}

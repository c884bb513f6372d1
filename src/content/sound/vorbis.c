// Blocks overlap by half, so time is counted from the centre of the first to that of each other.
#include "content/sound/vorbis.h"

#include "base/array.h"

enum {
    NAME_SIZE = 7, // of a header's packet
    IDENTITY_SIZE = 30,
    PACKETS_A_MARK = 8,
    // Further ahead than this, a seek is quicker than decoding the way there.
    LONGEST_SKIP = 16384,
};

typedef struct seek_mark {
    drift_ogg_place place; // before a packet
    uint32_t centre;       // of its block
} seek_mark;

struct drift_vorbis {
    const drift_allocator *allocator;
    drift_ogg ogg;
    drift_vorbis_decoder *decoder;
    uint32_t channels;
    uint32_t lead; // frames that the file says to drop from the start
    DRIFT_ARRAY(seek_mark) marks;
    uint8_t *page; // room to wrap the longest packet
    uint32_t longest_packet;

    // The packet last decoded. `block_size` is 0 if there is none.
    drift_ogg_place after;
    int64_t centre;
    uint32_t block_size;
    drift_vorbis_block block;
};

static bool fail_headers(const char *name, const char *reason, drift_error *error)
{
    return drift_fail(error, DRIFT_ERROR_FORMAT, "%s: its Vorbis headers %s", name, reason);
}

// Empty if there is none.
static drift_bytes take_packet(drift_arena *arena, const drift_ogg *ogg, drift_ogg_place *place)
{
    drift_ogg_place ahead = *place;
    uint32_t size = 0;
    uint8_t *packet = drift_ogg_next(ogg, &ahead, NULL, 0, &size)
                          ? drift_arena_try_take(arena, (size_t)size + 1, 1)
                          : NULL;
    const bool taken = packet && drift_ogg_next(ogg, place, packet, size, &size);
    return (drift_bytes){packet, taken ? size : 0};
}

// Returns where the page starts.
static uint8_t *wrap_before(uint8_t *end, drift_bytes packet, uint8_t flags)
{
    memcpy(end - packet.size, packet.data, packet.size);
    return drift_ogg_wrap(end - packet.size, (uint32_t)packet.size, flags);
}

static bool read_headers(drift_vorbis *vorbis, drift_arena *arena, const char *name,
                         drift_samples_format *format, drift_error *error)
{
    const drift_bytes identity = take_packet(arena, &vorbis->ogg, &vorbis->after);
    const drift_bytes comments = take_packet(arena, &vorbis->ogg, &vorbis->after);
    const drift_bytes setup = take_packet(arena, &vorbis->ogg, &vorbis->after);
    if (identity.size != IDENTITY_SIZE || !drift_bytes_have(comments, 0, "\3vorbis") ||
        !setup.data || setup.size > DRIFT_OGG_LONGEST_WRAPPED ||
        !drift_vorbis_books_are_safe(setup)) {
        return fail_headers(name, "are damaged", error);
    }
    format->channels = identity.data[11];
    format->rate = drift_little_endian(identity.data + 12, 4);
    vorbis->channels = format->channels;
    if (!drift_sound_check_format(name, format, error)) {
        return false;
    }
    if (!drift_sound_read_comments(
            (drift_bytes){comments.data + NAME_SIZE, comments.size - NAME_SIZE}, format)) {
        return fail_headers(name, "are damaged", error);
    }
    // stb trusts the comments' sizes, and would keep a cover picture, so it is shown none.
    static const uint8_t no_comments[] = {3, 'v', 'o', 'r', 'b', 'i', 's', [15] = 1};
    const size_t room = setup.size + 3 * (size_t)DRIFT_OGG_LONGEST_HEADER;
    uint8_t *end = DRIFT_ARENA_NEW(arena, uint8_t, room) + room;
    uint8_t *start = wrap_before(end, setup, 0);
    start = wrap_before(start, (drift_bytes){no_comments, sizeof(no_comments)}, 0);
    start = wrap_before(start, identity, DRIFT_OGG_FIRST_PAGE);
    const char *reason = NULL;
    vorbis->decoder = drift_vorbis_decoder_create(
        vorbis->allocator, (drift_bytes){start, (size_t)(end - start)}, &reason);
    return vorbis->decoder || fail_headers(name, reason, error);
}

// Finds every block's time from its first byte. The pages' own positions only trim the two ends.
static uint32_t mark_blocks(drift_vorbis *vorbis)
{
    uint32_t blocks = 0;
    uint32_t last_size = 0;
    int64_t centre = 0;
    int64_t first_granule = -1;
    int64_t first_centre = 0;
    int64_t last_granule = -1;
    drift_ogg_place place = vorbis->after;
    drift_ogg_place before = place;
    uint8_t first_byte = 0;
    uint32_t size = 0;
    for (; drift_ogg_next(&vorbis->ogg, &place, &first_byte, 1, &size); before = place) {
        const uint32_t block_size = size ? drift_vorbis_block_size(vorbis->decoder, first_byte) : 0;
        if (block_size) {
            centre += last_size ? (last_size + block_size) / 4 : 0;
            last_size = block_size;
            if (centre > DRIFT_MAX_SOUND_FRAMES) {
                return UINT32_MAX;
            }
            if (blocks++ % PACKETS_A_MARK == 0) {
                DRIFT_ARRAY_PUSH(vorbis->allocator, &vorbis->marks,
                                 (seek_mark){before, (uint32_t)centre});
            }
            vorbis->longest_packet = drift_max_u32(vorbis->longest_packet, size);
        }
        last_granule = drift_ogg_granule(&vorbis->ogg, place);
        const uint8_t flags = vorbis->ogg.bytes.data[place.page + DRIFT_OGG_FLAGS_AT];
        if (first_granule < 0 && centre > 0 && !(flags & DRIFT_OGG_LAST_PAGE)) {
            first_granule = last_granule;
            first_centre = centre;
        }
    }
    const int64_t start = first_granule < 0 ? 0 : first_granule - first_centre;
    const int64_t end =
        last_granule >= 0 && last_granule - centre < start ? last_granule - start : centre;
    vorbis->lead = start < 0 ? (uint32_t)-start : 0;
    return end > vorbis->lead ? (uint32_t)(end - vorbis->lead) : 0;
}

drift_vorbis *drift_vorbis_open(const drift_allocator *allocator, const char *name, drift_ogg ogg,
                                drift_samples_format *format, drift_error *error)
{
    if (!drift_ogg_check(&ogg, name, error)) {
        return NULL;
    }
    drift_vorbis *vorbis = drift_allocate(allocator, 1, sizeof(*vorbis));
    vorbis->allocator = allocator;
    vorbis->ogg = ogg;
    drift_arena arena = {.allocator = allocator};
    const bool read = read_headers(vorbis, &arena, name, format, error);
    drift_arena_release(&arena);
    if (!read) {
        drift_vorbis_close(vorbis);
        return NULL;
    }
    format->frames = mark_blocks(vorbis);
    // Vorbis lets a packet be cut anywhere, and loses only fine detail.
    vorbis->longest_packet = drift_min_u32(vorbis->longest_packet, DRIFT_OGG_LONGEST_WRAPPED);
    vorbis->page = drift_allocate(allocator, DRIFT_OGG_LONGEST_HEADER + vorbis->longest_packet, 1);
    return vorbis;
}

void drift_vorbis_close(drift_vorbis *vorbis)
{
    if (vorbis) {
        DRIFT_ARRAY_FREE(vorbis->allocator, &vorbis->marks);
        drift_free(vorbis->allocator, vorbis->page);
        drift_free(vorbis->allocator, vorbis->decoder);
        drift_free(vorbis->allocator, vorbis);
    }
}

// To the last mark that is not after `frame`.
static void seek(drift_vorbis *vorbis, int64_t frame)
{
    uint32_t low = 0;
    for (uint32_t high = vorbis->marks.count; high - low > 1;) {
        const uint32_t middle = (low + high) / 2;
        if (vorbis->marks.items[middle].centre <= frame) {
            low = middle;
        } else {
            high = middle;
        }
    }
    vorbis->after = vorbis->marks.items[low].place;
    vorbis->centre = vorbis->marks.items[low].centre;
    vorbis->block_size = 0;
}

static bool decode_next(drift_vorbis *vorbis)
{
    uint8_t *packet = vorbis->page + DRIFT_OGG_LONGEST_HEADER;
    const uint32_t last_size = vorbis->block_size;
    uint32_t size = 0;
    vorbis->block_size = 0;
    while (!vorbis->block_size) {
        if (!drift_ogg_next(&vorbis->ogg, &vorbis->after, packet, vorbis->longest_packet, &size)) {
            return false;
        }
        vorbis->block_size = size ? drift_vorbis_block_size(vorbis->decoder, packet[0]) : 0;
    }
    vorbis->centre += last_size ? (last_size + vorbis->block_size) / 4 : 0;
    size = drift_min_u32(size, vorbis->longest_packet);
    const uint8_t *page = drift_ogg_wrap(packet, size, 0);
    return drift_vorbis_decode(vorbis->decoder, (drift_bytes){page, (size_t)(packet - page) + size},
                               last_size > 0, &vorbis->block);
}

// Within the block last decoded.
static int64_t place_in_block(const drift_vorbis *vorbis, int64_t frame)
{
    return frame - vorbis->centre + vorbis->block_size / 2;
}

static void copy_frames(const drift_vorbis *vorbis, uint32_t first, uint32_t count, float *values)
{
    const uint32_t channels = vorbis->channels;
    for (uint32_t channel = 0; channel < channels; ++channel) {
        const float *from = vorbis->block.channels[drift_ogg_channel(channels, channel)] + first;
        for (size_t i = 0; i < count; ++i) {
            values[i * channels + channel] = drift_sound_tame(from[i]);
        }
    }
}

bool drift_vorbis_read(drift_vorbis *vorbis, uint32_t first, uint32_t count, float *values)
{
    int64_t frame = (int64_t)first + vorbis->lead;
    int64_t at = place_in_block(vorbis, frame);
    if (!vorbis->block_size || at < vorbis->block.start || at > vorbis->block.end + LONGEST_SKIP) {
        seek(vorbis, frame);
    }
    while (count > 0) {
        at = place_in_block(vorbis, frame);
        if (!vorbis->block_size || at >= vorbis->block.end) {
            if (decode_next(vorbis)) {
                continue;
            }
            vorbis->block_size = 0;
            memset(values, 0, sizeof(float) * count * vorbis->channels);
            return false;
        }
        // Blocks that disagree about their overlap leave a gap.
        const bool gap = at < vorbis->block.start;
        const uint32_t stop = gap ? vorbis->block.start : vorbis->block.end;
        const uint32_t now = drift_min_u32(count, (uint32_t)(stop - at));
        if (gap) {
            memset(values, 0, sizeof(float) * now * vorbis->channels);
        } else {
            copy_frames(vorbis, (uint32_t)at, now, values);
        }
        values += (size_t)now * vorbis->channels;
        frame += now;
        count -= now;
    }
    return true;
}

#include "base/encoding.h"

#include <string.h>

enum {
    REPLACEMENT_CHARACTER = 0xFFFD,
    BYTE_ORDER_MARK = 0xFEFF,
    LONGEST_SEQUENCE = 4,
};

static void append_code_point(drift_buffer *buffer, uint32_t code_point)
{
    char bytes[LONGEST_SEQUENCE];
    drift_buffer_append(buffer, bytes, drift_utf8_encode(bytes, code_point));
}

static uint32_t from_windows_1252(uint8_t byte)
{
    static const uint16_t from_128[] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178,
    };
    return byte - 128u < DRIFT_COUNT(from_128) ? from_128[byte - 128] : byte;
}

static void append_utf8(drift_buffer *buffer, const uint8_t *bytes, size_t size)
{
    size_t at = 0;
    while (at < size) {
        size_t ascii_end = at;
        while (ascii_end < size && bytes[ascii_end] < 128) {
            ++ascii_end;
        }
        drift_buffer_append(buffer, bytes + at, ascii_end - at);
        at = ascii_end;
        if (at == size) {
            break;
        }
        char sequence[LONGEST_SEQUENCE + 1] = {0};
        memcpy(sequence, bytes + at, size - at < LONGEST_SEQUENCE ? size - at : LONGEST_SEQUENCE);
        const char *next = sequence;
        const uint32_t code_point = drift_utf8_next(&next);
        if (at > 0 || code_point != BYTE_ORDER_MARK) {
            append_code_point(buffer,
                              next == sequence + 1 ? from_windows_1252(bytes[at]) : code_point);
        }
        at += (size_t)(next - sequence);
    }
}

static uint32_t unit_at(const uint8_t *bytes, bool big_endian)
{
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

uint32_t drift_utf16_decode(uint32_t unit, uint32_t next, bool *paired)
{
    *paired = (unit & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00;
    if (*paired) {
        return 0x10000 + ((unit & 0x3FF) << 10 | (next & 0x3FF));
    }
    return (unit & 0xF800) == 0xD800 ? REPLACEMENT_CHARACTER : unit;
}

static void append_utf16(drift_buffer *buffer, const uint8_t *bytes, size_t size, bool big_endian)
{
    size_t at = unit_at(bytes, big_endian) == BYTE_ORDER_MARK ? 2 : 0;
    while (at + 2 <= size) {
        const uint32_t next = at + 4 <= size ? unit_at(bytes + at + 2, big_endian) : 0;
        bool paired;
        append_code_point(buffer,
                          drift_utf16_decode(unit_at(bytes + at, big_endian), next, &paired));
        at += paired ? 4 : 2;
    }
}

// With no mark, a text that opens with an ASCII character still shows its order by the zero.
static bool is_utf16(const uint8_t *bytes, size_t size, bool big_endian)
{
    const uint32_t first = size >= 2 && size % 2 == 0 ? unit_at(bytes, big_endian) : 0;
    return first == BYTE_ORDER_MARK || (first > 0 && first < 128);
}

void drift_buffer_append_decoded(drift_buffer *buffer, const void *bytes, size_t size)
{
    drift_buffer_append(buffer, "", 0);
    if (is_utf16(bytes, size, false)) {
        append_utf16(buffer, bytes, size, false);
    } else if (is_utf16(bytes, size, true)) {
        append_utf16(buffer, bytes, size, true);
    } else {
        append_utf8(buffer, bytes, size);
    }
}

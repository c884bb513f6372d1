#include "base/base64.h"

#include <string.h>

enum {
    NOT_A_DIGIT = 0xFF,
    DIGIT_MASK = 0x3F,
};

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void drift_buffer_append_base64(drift_buffer *buffer, const void *bytes, size_t size)
{
    for (const uint8_t *group = bytes; size > 0;) {
        const size_t count = size < 3 ? size : 3;
        const uint32_t bits = (uint32_t)group[0] << 16 | (count > 1 ? (uint32_t)group[1] << 8 : 0) |
                              (count > 2 ? group[2] : 0);
        const char digits[] = {alphabet[bits >> 18], alphabet[bits >> 12 & DIGIT_MASK],
                               alphabet[bits >> 6 & DIGIT_MASK], alphabet[bits & DIGIT_MASK]};
        drift_buffer_append(buffer, digits, count + 1);
        group += count;
        size -= count;
    }
}

bool drift_base64_decode(uint8_t *text, size_t *size)
{
    uint8_t digits[256];
    memset(digits, NOT_A_DIGIT, sizeof(digits));
    for (uint8_t i = 0; alphabet[i]; ++i) {
        digits[(uint8_t)alphabet[i]] = i;
    }
    digits['-'] = digits['+'];
    digits['_'] = digits['/'];
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    size_t written = 0;
    for (size_t i = 0; i < *size; ++i) {
        if (digits[text[i]] != NOT_A_DIGIT) {
            bits = bits << 6 | digits[text[i]];
            bit_count += 6;
        } else if (text[i] == '=') {
            bit_count = 0;
        } else if (text[i] == '\0' || !strchr(" \t\r\n", text[i])) {
            return false;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            text[written++] = (uint8_t)(bits >> bit_count);
        }
    }
    *size = written;
    return true;
}

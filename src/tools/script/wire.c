#include "tools/script/wire.h"

#include "base/encoding.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define LENGTH "Content-Length:"

enum {
    LENGTH_SIZE = sizeof(LENGTH) - 1,
    READ_AT_ONCE = 65536,
};

bool drift_wire_receive(drift_wire *wire)
{
    drift_buffer *received = &wire->received;
    if (wire->taken > 0) {
        received->size -= wire->taken;
        memmove(received->bytes, received->bytes + wire->taken, received->size + 1);
        wire->taken = 0;
    }
    char bytes[READ_AT_ONCE];
    const ssize_t size = read(wire->input, bytes, sizeof(bytes));
    if (size > 0) {
        drift_buffer_append(received, bytes, (size_t)size);
    }
    return size > 0 || (size < 0 && errno == EINTR);
}

bool drift_wire_is_ready(const drift_wire *wire)
{
    return poll(&(struct pollfd){.fd = wire->input, .events = POLLIN}, 1, 0) > 0;
}

static void find_way(drift_wire *wire)
{
    while (wire->lost && wire->received.size - wire->taken >= LENGTH_SIZE) {
        wire->lost = strncasecmp(wire->received.bytes + wire->taken, LENGTH, LENGTH_SIZE) != 0;
        wire->taken += wire->lost;
    }
}

static drift_wire_status refuse(drift_wire *wire, size_t skipped)
{
    wire->taken += skipped;
    wire->lost = true;
    return DRIFT_WIRE_REFUSED;
}

// SIZE_MAX if it is no length that may be.
static size_t read_length(const char *text)
{
    text += strspn(text, " \t");
    const size_t digits = strspn(text, "0123456789");
    const unsigned long long length = strtoull(text, NULL, 10);
    const char after = text[digits + strspn(text + digits, " \t\r")];
    return digits > 0 && after == '\n' && length <= DRIFT_WIRE_MAX_BODY ? (size_t)length : SIZE_MAX;
}

static drift_wire_status take_body(drift_wire *wire, drift_bytes *body, drift_error *error)
{
    const char *first = wire->received.bytes + wire->taken;
    const size_t size = wire->received.size - wire->taken;
    const size_t searched = size < DRIFT_WIRE_MAX_HEADERS ? size : DRIFT_WIRE_MAX_HEADERS;
    size_t length = SIZE_MAX;
    size_t line = 0;
    for (const char *end; (end = memchr(first + line, '\n', searched - line));) {
        const size_t next = (size_t)(end - first) + 1;
        if (strncasecmp(first + line, LENGTH, LENGTH_SIZE) == 0) {
            length = read_length(first + line + LENGTH_SIZE);
            if (length == SIZE_MAX) {
                drift_fail(error, DRIFT_ERROR_LIMIT,
                           "Content-Length must be a number of bytes, up to %d",
                           DRIFT_WIRE_MAX_BODY);
                return refuse(wire, next);
            }
        } else if (first + line + (first[line] == '\r') == end) {
            if (length == SIZE_MAX) {
                drift_fail(error, DRIFT_ERROR_FORMAT, "a message must start with Content-Length");
                return refuse(wire, 1);
            }
            *body = (drift_bytes){(const uint8_t *)first + next, length};
            wire->taken += size - next < length ? 0 : next + length;
            return size - next < length ? DRIFT_WIRE_WAITING : DRIFT_WIRE_MESSAGE;
        }
        line = next;
    }
    if (size < DRIFT_WIRE_MAX_HEADERS) {
        return DRIFT_WIRE_WAITING;
    }
    drift_fail(error, DRIFT_ERROR_LIMIT, "a message's headers must end within %d bytes",
               DRIFT_WIRE_MAX_HEADERS);
    return refuse(wire, 1);
}

drift_wire_status drift_wire_take(drift_wire *wire, drift_arena *arena, const drift_json **message,
                                  drift_error *error)
{
    drift_bytes body;
    find_way(wire);
    const drift_wire_status status = wire->lost || wire->taken == wire->received.size
                                         ? DRIFT_WIRE_WAITING
                                         : take_body(wire, &body, error);
    if (status != DRIFT_WIRE_MESSAGE) {
        return status;
    }
    *message = drift_json_parse(arena, "message", body.data, body.size, error);
    return *message && drift_json_expect(*message, DRIFT_JSON_OBJECT, "message", "this", error)
               ? DRIFT_WIRE_MESSAGE
               : DRIFT_WIRE_REFUSED;
}

void drift_wire_send(const drift_wire *wire, drift_buffer *body)
{
    drift_buffer whole = {0};
    drift_buffer_print(&whole, LENGTH " %zu\r\n\r\n", body->size);
    drift_buffer_append(&whole, body->bytes, body->size);
    for (size_t sent = 0; sent < whole.size;) {
        const ssize_t size = write(wire->output, whole.bytes + sent, whole.size - sent);
        sent = size >= 0 ? sent + (size_t)size : errno == EINTR ? sent : whole.size;
    }
    drift_buffer_release(&whole);
    drift_buffer_release(body);
}

void drift_wire_write_text(drift_buffer *out, const char *key, const char *text)
{
    drift_buffer valid = {0};
    drift_buffer_append_decoded(&valid, text, strlen(text));
    drift_json_write_key(out, key);
    drift_json_write_string(out, valid.size ? valid.bytes : "");
    drift_buffer_print(out, ", ");
    drift_buffer_release(&valid);
}

void drift_wire_close(drift_buffer *out, const char *bracket)
{
    out->size -= out->size >= 2 && memcmp(out->bytes + out->size - 2, ", ", 2) == 0 ? 2 : 0;
    drift_buffer_print(out, "%s", bracket);
}

bool drift_wire_read_count(const drift_json *object, const char *key, uint32_t *count)
{
    const drift_json *value = drift_json_find(object, key);
    const bool whole = value && value->type == DRIFT_JSON_NUMBER && value->number >= 0 &&
                       value->number <= INT32_MAX && value->number == floor(value->number);
    *count = whole ? (uint32_t)value->number : 0;
    return whole;
}

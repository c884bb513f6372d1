// Messages between `drift script` and an editor: headers that give a length, and then JSON.
#ifndef DRIFT_TOOLS_SCRIPT_WIRE_H
#define DRIFT_TOOLS_SCRIPT_WIRE_H

#include "base/file.h"
#include "base/json.h"

enum {
    DRIFT_WIRE_MAX_HEADERS = 1024,
    DRIFT_WIRE_MAX_BODY = 32 << 20,
};

typedef enum drift_wire_status {
    DRIFT_WIRE_WAITING, // for the rest
    DRIFT_WIRE_MESSAGE,
    DRIFT_WIRE_REFUSED,
} drift_wire_status;

// Starts as {.input = a descriptor, .output = another}.
typedef struct drift_wire {
    int input, output;
    drift_buffer received;
    size_t taken;
    bool lost; // after bad headers, until the next that give a length
} drift_wire;

// Waits for more bytes. False at their end.
bool drift_wire_receive(drift_wire *wire);
// Whether that would not wait.
bool drift_wire_is_ready(const drift_wire *wire);
// The next of what has been received, which is an object in `arena`.
drift_wire_status drift_wire_take(drift_wire *wire, drift_arena *arena, const drift_json **message,
                                  drift_error *error);
// And releases `body`. If the editor has gone, the input ends too, so this says nothing.
void drift_wire_send(const drift_wire *wire, drift_buffer *body);

// Adds `"key": "text", `. Any bytes are made valid UTF-8.
void drift_wire_write_text(drift_buffer *out, const char *key, const char *text);
// Ends an array or an object with `bracket`, in place of the comma after its last item.
void drift_wire_close(drift_buffer *out, const char *bracket);
// False unless that member is a whole number from 0 to 2^31 - 1.
bool drift_wire_read_count(const drift_json *object, const char *key, uint32_t *count);

#endif

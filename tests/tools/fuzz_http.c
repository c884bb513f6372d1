#include "support/fuzz.h"
#include "tools/web/http.h"

#include <stdlib.h>
#include <string.h>

// A body lies within what was received, and a name survives being written as an address.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    drift_http_request request;
    if (drift_http_parse(&request, (drift_bytes){data, size}, UINT16_MAX) != DRIFT_HTTP_OK) {
        return 0;
    }
    char name[DRIFT_PATH_SIZE];
    drift_buffer url = {0};
    drift_url_encode(&url, request.name);
    if (request.body.data + request.body.size > data + size ||
        !drift_url_decode(name, url.bytes, url.size) || strcmp(name, request.name) != 0) {
        abort();
    }
    drift_buffer_release(&url);
    return 0;
}

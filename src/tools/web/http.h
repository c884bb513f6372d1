// As much of HTTP/1.1 as serving a game to a browser takes.
#ifndef DRIFT_TOOLS_HTTP_H
#define DRIFT_TOOLS_HTTP_H

#include "base/file.h"
#include "base/text.h"

enum {
    DRIFT_HTTP_MAX_HEAD = 16 << 10,
    DRIFT_HTTP_WORD_SIZE = 256,
};

typedef enum drift_http_status {
    DRIFT_HTTP_UNFINISHED = 0,
    DRIFT_HTTP_OK = 200,
    DRIFT_HTTP_BAD_REQUEST = 400,
    DRIFT_HTTP_FORBIDDEN = 403,
    DRIFT_HTTP_NOT_FOUND = 404,
    DRIFT_HTTP_WRONG_METHOD = 405,
    DRIFT_HTTP_TOO_LARGE = 413,
} drift_http_status;

typedef struct drift_http_request {
    char method[DRIFT_HTTP_WORD_SIZE];
    char host[DRIFT_HTTP_WORD_SIZE]; // without its port
    char name[DRIFT_PATH_SIZE];      // decoded, without the first slash or the query
    drift_bytes body;
} drift_http_request;

// Of the bytes received so far. The body points into them.
drift_http_status drift_http_parse(drift_http_request *request, drift_bytes received,
                                   size_t largest_body);
// The type comes from the extension of `name`. With `head_only`, the body is only measured.
void drift_http_respond(drift_buffer *response, drift_http_status status, const char *name,
                        drift_bytes body, bool head_only);

// Escapes all but letters, digits, slashes and "-._~".
void drift_url_encode(drift_buffer *url, const char *text);
// `text` has room for `length` and a zero. False for a broken escape, or one of zero.
bool drift_url_decode(char *text, const char *url, size_t length);

#endif

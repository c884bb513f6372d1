#include "tools/web/http.h"

#include <string.h>

static int hex_digit(char letter)
{
    const char *digits = "0123456789abcdef";
    const char *found =
        letter ? strchr(digits, letter >= 'A' && letter <= 'F' ? letter - 'A' + 'a' : letter)
               : NULL;
    return found ? (int)(found - digits) : -1;
}

bool drift_url_decode(char *text, const char *url, size_t length)
{
    for (size_t at = 0; at < length; ++at) {
        const bool escaped = url[at] == '%';
        if (escaped &&
            (length - at < 3 || hex_digit(url[at + 1]) < 0 || hex_digit(url[at + 2]) < 0)) {
            return false;
        }
        *text = escaped ? (char)(hex_digit(url[at + 1]) * 16 + hex_digit(url[at + 2])) : url[at];
        if (*text++ == 0) {
            return false;
        }
        at += escaped ? 2 : 0;
    }
    *text = 0;
    return true;
}

void drift_url_encode(drift_buffer *url, const char *text)
{
    for (; *text; ++text) {
        const char lower = (char)(*text | ' ');
        const bool plain = (lower >= 'a' && lower <= 'z') || strchr("0123456789/-._~", *text);
        drift_buffer_print(url, plain ? "%c" : "%%%02X", (unsigned char)*text);
    }
}

static bool copy_word(char word[DRIFT_HTTP_WORD_SIZE], const char *text, size_t length)
{
    if (length >= DRIFT_HTTP_WORD_SIZE) {
        return false;
    }
    memcpy(word, text, length);
    word[length] = 0;
    return true;
}

static bool read_first_line(drift_http_request *request, const char *line)
{
    const size_t method_length = strcspn(line, " \r");
    if (!copy_word(request->method, line, method_length) ||
        strncmp(line + method_length, " /", 2) != 0) {
        return false;
    }
    const char *target = line + method_length + 2;
    const size_t length = strcspn(target, " ?#\r");
    return length < sizeof(request->name) && drift_url_decode(request->name, target, length);
}

// Null if there is no such header.
static const char *find_header(const char *head, const char *wanted)
{
    for (const char *line = strchr(head, '\n'); line; line = strchr(line + 1, '\n')) {
        char name[DRIFT_HTTP_WORD_SIZE];
        const size_t length = strcspn(line + 1, ":\n");
        if (line[1 + length] == ':' && copy_word(name, line + 1, length) &&
            drift_text_matches(name, wanted)) {
            return line + 2 + length + strspn(line + 2 + length, " \t");
        }
    }
    return NULL;
}

drift_http_status drift_http_parse(drift_http_request *request, drift_bytes received,
                                   size_t largest_body)
{
    char head[DRIFT_HTTP_MAX_HEAD + 1];
    const size_t seen = received.size < DRIFT_HTTP_MAX_HEAD ? received.size : DRIFT_HTTP_MAX_HEAD;
    memcpy(head, seen ? (const char *)received.data : "", seen);
    head[seen] = 0;
    char *end = strstr(head, "\r\n\r\n");
    if (!end) {
        return strlen(head) < seen           ? DRIFT_HTTP_BAD_REQUEST
               : seen == DRIFT_HTTP_MAX_HEAD ? DRIFT_HTTP_TOO_LARGE
                                             : DRIFT_HTTP_UNFINISHED;
    }
    *end = 0;
    const size_t head_size = (size_t)(end - head) + strlen("\r\n\r\n");
    const char *host = find_header(head, "host");
    const char *length = find_header(head, "content-length");
    double size = 0;
    if (!read_first_line(request, head) || !host ||
        !copy_word(request->host, host, strcspn(host, ":\r")) ||
        (length && (!drift_parse_number(length, end, &size) || size < 0))) {
        return DRIFT_HTTP_BAD_REQUEST;
    }
    if (size > (double)largest_body) {
        return DRIFT_HTTP_TOO_LARGE;
    }
    request->body = (drift_bytes){received.data + head_size, (size_t)size};
    return received.size - head_size < request->body.size ? DRIFT_HTTP_UNFINISHED : DRIFT_HTTP_OK;
}

// A game's own files are only ever bytes, so that none can act as a page.
static const char *type_of(const char *name)
{
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".json", "application/json"},
                                           {".wasm", "application/wasm"},
                                           {".txt", "text/plain; charset=utf-8"}};
    for (uint32_t i = 0; !strchr(name, '/') && i < DRIFT_COUNT(types); ++i) {
        if (drift_path_has_extension(name, types[i][0])) {
            return types[i][1];
        }
    }
    return "application/octet-stream";
}

void drift_http_respond(drift_buffer *response, drift_http_status status, const char *name,
                        drift_bytes body, bool head_only)
{
    drift_buffer_print(
        response,
        "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\nCache-Control: no-cache\r\n"
        "X-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n",
        status, status == DRIFT_HTTP_OK ? "OK" : "Refused", type_of(name), body.size);
    drift_buffer_append(response, body.data, head_only ? 0 : body.size);
}

// Serves a site to browsers, on one thread.
#ifndef DRIFT_TOOLS_SERVER_H
#define DRIFT_TOOLS_SERVER_H

#include "tools/web/http.h"
#include "tools/web/site.h"

enum {
    DRIFT_SERVER_CONNECTIONS = 64
};

typedef struct drift_connection {
    int socket;
    drift_buffer received, response;
    size_t sent;
    double last_heard;
} drift_connection;

// Set the first four, and then open it.
typedef struct drift_server {
    const drift_site *site;
    // May be NULL. It hears of each request first, and may answer it by returning true.
    bool (*intercept)(void *user, const drift_http_request *request, drift_buffer *response);
    void *user;
    size_t largest_body;

    int listener;
    uint16_t port;
    bool loopback;
    drift_connection connections[DRIFT_SERVER_CONNECTIONS];
    uint32_t connection_count;
} drift_server;

// Port 0 takes any that is free.
bool drift_server_open(drift_server *server, const char *address, uint16_t port,
                       drift_error *error);
// Serves for up to `seconds`. Returns whether `other`, a descriptor or -1, has something to read.
bool drift_server_pump(drift_server *server, int other, double seconds);
void drift_server_close(drift_server *server);

#endif

#include "tools/web/server.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define IDLE_SECONDS 20.0

enum {
    LOOPBACK_NETWORK = 127,
    MILLISECONDS_A_SECOND = 1000,
    PIECE_SIZE = 64 << 10,
};

static bool make_private_and_prompt(int descriptor)
{
    return descriptor >= 0 && fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0 &&
           fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0;
}

bool drift_server_open(drift_server *server, const char *address, uint16_t port, drift_error *error)
{
    struct sockaddr_in place = {.sin_family = AF_INET, .sin_port = htons(port)};
    socklen_t size = sizeof(place);
    const int yes = 1;
    if (inet_pton(AF_INET, address, &place.sin_addr) != 1) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "--address is \"%s\", but must be like 127.0.0.1", address);
    }
    server->listener = socket(AF_INET, SOCK_STREAM, 0);
    if (!make_private_and_prompt(server->listener) ||
        setsockopt(server->listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes)) != 0 ||
        bind(server->listener, (struct sockaddr *)&place, size) != 0 ||
        listen(server->listener, DRIFT_SERVER_CONNECTIONS) != 0 ||
        getsockname(server->listener, (struct sockaddr *)&place, &size) != 0) {
        const int cause = errno;
        close(server->listener);
        return drift_fail(error, DRIFT_ERROR_DEVICE, "cannot listen on %s:%u: %s%s", address, port,
                          strerror(cause),
                          cause == EADDRINUSE ? "; choose another with --port" : "");
    }
    server->port = ntohs(place.sin_port);
    server->loopback = ntohl(place.sin_addr.s_addr) >> 24 == LOOPBACK_NETWORK;
    return true;
}

// Another site could point a name of its own at this machine, and so read what is served here.
static bool is_welcome(const drift_server *server, const char *host)
{
    struct in_addr ignored;
    return !server->loopback || drift_text_matches(host, "localhost") ||
           inet_pton(AF_INET, host, &ignored) == 1;
}

static drift_http_status answer(const drift_server *server, const drift_http_request *request,
                                drift_buffer *response)
{
    if (!is_welcome(server, request->host)) {
        return DRIFT_HTTP_FORBIDDEN;
    }
    if (server->intercept && server->intercept(server->user, request, response)) {
        return DRIFT_HTTP_OK;
    }
    const bool head_only = strcmp(request->method, "HEAD") == 0;
    if (!head_only && strcmp(request->method, "GET") != 0) {
        return DRIFT_HTTP_WRONG_METHOD;
    }
    const drift_site_file *file =
        drift_site_find(server->site, *request->name ? request->name : DRIFT_SITE_PAGE);
    if (file) {
        drift_http_respond(response, DRIFT_HTTP_OK, file->name, file->bytes, head_only);
    }
    return file ? DRIFT_HTTP_OK : DRIFT_HTTP_NOT_FOUND;
}

// Each of these returns false when the connection is finished with.
static bool receive(const drift_server *server, drift_connection *connection)
{
    char piece[PIECE_SIZE];
    const ssize_t size = recv(connection->socket, piece, sizeof(piece), 0);
    if (size <= 0) {
        return size < 0 && (errno == EAGAIN || errno == EINTR);
    }
    drift_buffer *received = &connection->received;
    drift_http_request request;
    drift_buffer_append(received, piece, (size_t)size);
    drift_http_status status = drift_http_parse(
        &request, (drift_bytes){(uint8_t *)received->bytes, received->size}, server->largest_body);
    status = status == DRIFT_HTTP_OK ? answer(server, &request, &connection->response) : status;
    if (status != DRIFT_HTTP_OK && status != DRIFT_HTTP_UNFINISHED) {
        drift_http_respond(&connection->response, status, ".txt", (drift_bytes){0}, false);
    }
    return true;
}

static bool send_more(drift_connection *connection)
{
    const drift_buffer *response = &connection->response;
    const ssize_t size = send(connection->socket, response->bytes + connection->sent,
                              response->size - connection->sent, MSG_NOSIGNAL);
    connection->sent += size > 0 ? (size_t)size : 0;
    return size < 0 ? errno == EAGAIN || errno == EINTR : connection->sent < response->size;
}

static void hang_up(drift_server *server, uint32_t index)
{
    drift_connection *connection = &server->connections[index];
    close(connection->socket);
    drift_buffer_release(&connection->received);
    drift_buffer_release(&connection->response);
    *connection = server->connections[--server->connection_count];
}

bool drift_server_pump(drift_server *server, int other, double seconds)
{
    struct pollfd waits[DRIFT_SERVER_CONNECTIONS + 2];
    const uint32_t count = server->connection_count;
    for (uint32_t i = 0; i < count; ++i) {
        const drift_connection *each = &server->connections[i];
        waits[i] =
            (struct pollfd){.fd = each->socket, .events = each->response.size ? POLLOUT : POLLIN};
    }
    waits[count] = (struct pollfd){.fd = count < DRIFT_SERVER_CONNECTIONS ? server->listener : -1,
                                   .events = POLLIN};
    waits[count + 1] = (struct pollfd){.fd = other, .events = POLLIN};
    poll(waits, count + 2, (int)(seconds * (double)MILLISECONDS_A_SECOND));

    const double now = drift_clock_seconds();
    for (uint32_t i = count; i-- > 0;) {
        drift_connection *each = &server->connections[i];
        each->last_heard = waits[i].revents ? now : each->last_heard;
        const bool open = !waits[i].revents     ? now - each->last_heard < IDLE_SECONDS
                          : each->response.size ? send_more(each)
                                                : receive(server, each);
        if (!open) {
            hang_up(server, i);
        }
    }
    const int accepted = waits[count].revents ? accept(server->listener, NULL, NULL) : -1;
    if (make_private_and_prompt(accepted)) {
        server->connections[server->connection_count++] =
            (drift_connection){.socket = accepted, .last_heard = now};
    }
    return waits[count + 1].revents;
}

void drift_server_close(drift_server *server)
{
    while (server->connection_count > 0) {
        hang_up(server, 0);
    }
    close(server->listener);
}

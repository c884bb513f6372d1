// A host with no screen and no devices.
#include "device/host.h"

typedef struct headless {
    const drift_allocator *allocator;
    drift_window_status status;
} headless;

static void *create(drift_window *window, const drift_window_desc *desc, drift_error *error)
{
    (void)window;
    (void)error;
    headless *self = drift_allocate(desc->allocator, 1, sizeof(*self));
    self->allocator = desc->allocator;
    self->status = (drift_window_status){
        .width = desc->width, .height = desc->height, .focused = true, .density = 1};
    return self;
}

static void destroy(void *host)
{
    headless *self = host;
    drift_free(self->allocator, self);
}

static drift_window_status get_status(void *host)
{
    const headless *self = host;
    return self->status;
}

static void capture_mouse(void *host, bool captured)
{
    headless *self = host;
    self->status.mouse_captured = captured;
}

static void set_size(void *host, uint32_t width, uint32_t height)
{
    headless *self = host;
    self->status.width = width;
    self->status.height = height;
}

const drift_host_table drift_headless_host = {
    .create = create,
    .destroy = destroy,
    .get_status = get_status,
    .capture_mouse = capture_mouse,
    .set_size = set_size,
};

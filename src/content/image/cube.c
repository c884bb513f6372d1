#include "content/image/cube.h"

static drift_vec4 texel_of(const drift_unrolling *work, const drift_image *face, uint32_t x,
                           uint32_t y)
{
    const uint32_t last = face->width - 1;
    const size_t index = (size_t)drift_min_u32(y, last) * face->width + drift_min_u32(x, last);
    if (face->format == DRIFT_IMAGE_RGBA32F) {
        return ((const drift_vec4 *)face->pixels)[index];
    }
    const uint8_t *bytes = (const uint8_t *)face->pixels + 4 * index;
    return (drift_vec4){work->linear[bytes[0]], work->linear[bytes[1]], work->linear[bytes[2]], 1};
}

// A cube's axes are left-handed, so its +Z is the world's -Z, which a camera faces.
static drift_vec4 look(const drift_unrolling *work, drift_vec3 way)
{
    const drift_vec3 size = drift_vec3_abs(way);
    uint32_t index = way.z < 0 ? 4 : 5;
    drift_vec3 place = {way.z < 0 ? way.x : -way.x, -way.y, size.z};
    if (size.x >= size.y && size.x >= size.z) {
        index = way.x > 0 ? 0 : 1;
        place = (drift_vec3){way.x > 0 ? way.z : -way.z, -way.y, size.x};
    } else if (size.y >= size.z) {
        index = way.y > 0 ? 2 : 3;
        place = (drift_vec3){way.x, way.y > 0 ? -way.z : way.z, size.y};
    }
    const drift_image *face = &work->faces[index];
    const float half = (float)face->width / 2;
    const float x = drift_max((place.x / place.z + 1) * half - 0.5f, 0);
    const float y = drift_max((place.y / place.z + 1) * half - 0.5f, 0);
    const uint32_t left = (uint32_t)x;
    const uint32_t top = (uint32_t)y;
    const float across[] = {(float)left + 1 - x, x - (float)left};
    const float down[] = {(float)top + 1 - y, y - (float)top};
    drift_vec4 sum = {0};
    for (uint32_t i = 0; i < 4; ++i) {
        sum = drift_vec4_add_scaled(sum, texel_of(work, face, left + i % 2, top + i / 2),
                                    across[i % 2] * down[i / 2]);
    }
    return sum;
}

static void fill_tables(drift_unrolling *work)
{
    const uint32_t width = work->panorama.width;
    work->headings = drift_allocate(work->panorama.allocator, width, sizeof(*work->headings));
    for (uint32_t x = 0; x < width; ++x) {
        const double angle = ((x + 0.5) / width - 0.5) * 2 * DRIFT_PI;
        work->headings[x] = (drift_vec2){(float)drift_sin(angle), -(float)drift_cos(angle)};
    }
    for (uint32_t level = 0; level <= UINT8_MAX; ++level) {
        work->linear[level] = drift_srgb_to_linear((float)level / UINT8_MAX);
    }
}

void drift_unroll_rows(drift_unrolling *work, uint32_t first, uint32_t end)
{
    if (!work->headings) {
        fill_tables(work);
    }
    const drift_image *panorama = &work->panorama;
    drift_vec4 *pixel = drift_image_rows(panorama, first, end - first).pixels;
    for (uint32_t y = first; y < end; ++y) {
        const double angle = (y + 0.5) / panorama->height * DRIFT_PI;
        const float radius = (float)drift_sin(angle);
        const float height = (float)drift_cos(angle);
        for (uint32_t x = 0; x < panorama->width; ++x) {
            const drift_vec2 heading = work->headings[x];
            *pixel++ = look(work, (drift_vec3){radius * heading.x, height, radius * heading.y});
        }
    }
}

void drift_unrolling_release(drift_unrolling *work)
{
    drift_free(work->panorama.allocator, work->headings);
    work->headings = NULL;
    drift_image_release(&work->panorama);
    for (uint32_t i = 0; i < DRIFT_CUBE_FACES; ++i) {
        drift_image_release(&work->faces[i]);
    }
}

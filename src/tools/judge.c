// What an unattended check can say of a picture.
#include "tools/command.h"

#include <stdio.h>
#include <stdlib.h>

#define BLANK_SHARE 0.995 // of the pixels, in one colour
#define PERCENT 100.0

enum {
    CHANNELS = 4,
    COLORS = 3,
    LEVELS = 256,
    NOISE = 2, // levels, which dither and rounding stay within
};

static int distance(const uint8_t *a, const uint8_t *b)
{
    int largest = 0;
    for (uint32_t i = 0; i < COLORS; ++i) {
        largest = abs(a[i] - b[i]) > largest ? abs(a[i] - b[i]) : largest;
    }
    return largest;
}

static uint8_t median_level(const uint8_t *channel, size_t count)
{
    size_t tallies[LEVELS] = {0};
    for (size_t i = 0; i < count; ++i) {
        tallies[channel[i * CHANNELS]] += 1;
    }
    uint8_t level = 0;
    for (size_t seen = tallies[0]; 2 * seen < count; seen += tallies[level]) {
        ++level;
    }
    return level;
}

// If one colour is nearly all of it, then that colour is the median.
bool drift_picture_check_drawn(const drift_image *image, const char *name, drift_error *error)
{
    if (image->format != DRIFT_IMAGE_RGBA8) {
        return drift_fail(error, DRIFT_ERROR_FORMAT, "%s must be a .png, to be compared", name);
    }
    const uint8_t *pixels = image->pixels;
    const size_t count = (size_t)image->width * image->height;
    const uint8_t median[COLORS] = {median_level(pixels, count), median_level(pixels + 1, count),
                                    median_level(pixels + 2, count)};
    size_t same = 0;
    for (size_t i = 0; i < count; ++i) {
        same += distance(pixels + i * CHANNELS, median) <= NOISE;
    }
    return (double)same < BLANK_SHARE * (double)count ||
           drift_fail(error, DRIFT_ERROR_DEVICE, "%s is blank: it is all but one colour", name);
}

static void print_difference(const drift_image *image, const drift_image *earlier, const char *path)
{
    const size_t count = (size_t)image->width * image->height;
    double changed = 0;
    double total = 0;
    for (size_t i = 0; i < count; ++i) {
        const int levels = distance((const uint8_t *)image->pixels + i * CHANNELS,
                                    (const uint8_t *)earlier->pixels + i * CHANNELS);
        changed += levels > NOISE;
        total += levels;
    }
    printf("%.2f%% of the pixels differ from %s; the mean difference is %.2f of 255\n",
           PERCENT * changed / (double)count, path, total / (double)count);
}

bool drift_picture_compare(const drift_image *image, const char *path, drift_error *error)
{
    drift_image earlier;
    if (!drift_image_load(&earlier, NULL, path, error)) {
        return false;
    }
    const bool comparable =
        drift_picture_check_drawn(image, "the new picture", error) &&
        drift_picture_check_drawn(&earlier, path, error) &&
        ((earlier.width == image->width && earlier.height == image->height) ||
         drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s is %ux%u, but the new picture is %ux%u", path,
                    earlier.width, earlier.height, image->width, image->height));
    if (comparable) {
        print_difference(image, &earlier, path);
    }
    drift_image_release(&earlier);
    return comparable;
}

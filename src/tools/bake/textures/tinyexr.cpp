// OpenEXR, by tinyexr, as opaque light.
#include "tools/bake/textures/readers.h"

#include <tinyexr.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <exception>
#include <string>

namespace
{

constexpr float largest_half = 65504;
constexpr uint64_t most_samples = uint64_t{1} << 29; // of all channels, which is 2 GiB of floats
constexpr uint64_t most_samples_a_byte = 1024;       // more than any compression gives

using color_channels = std::array<int, 3>;

struct exr_file {
    EXRHeader header{};
    EXRImage image{};
    const char *message = nullptr;

    exr_file() = default;
    exr_file(const exr_file &) = delete;
    exr_file &operator=(const exr_file &) = delete;
    ~exr_file()
    {
        FreeEXRImage(&image);
        FreeEXRHeader(&header);
        FreeEXRErrorMessage(message);
    }
};

bool refuse(const drift_image_reading *reading, const exr_file &file)
{
    const std::string message = file.message ? file.message : "it is damaged";
    if (message.find("ompression") != std::string::npos) {
        return drift_reading_refuse(reading, DRIFT_ERROR_UNSUPPORTED,
                                    "has a compression that is not read; save it with ZIP or PIZ");
    }
    return drift_fail(reading->error, DRIFT_ERROR_FORMAT, "%s: the %s cannot be decoded (%s)",
                      reading->name, reading->kind,
                      message.substr(0, message.find_first_of(".\n")).c_str());
}

int find_channel(const EXRHeader &header, const std::string &name)
{
    for (int i = 0; i < header.num_channels; ++i) {
        if (name == header.channels[i].name && header.pixel_types[i] != TINYEXR_PIXELTYPE_UINT) {
            return i;
        }
    }
    return -1;
}

bool find_layer(const EXRHeader &header, const std::string &layer, color_channels &colors)
{
    colors = {find_channel(header, layer + "R"), find_channel(header, layer + "G"),
              find_channel(header, layer + "B")};
    return *std::min_element(colors.begin(), colors.end()) >= 0;
}

// The colours that are in no layer; or else a render's whole picture, any other layer, or grey.
bool find_colors(const EXRHeader &header, color_channels &colors)
{
    if (find_layer(header, "", colors)) {
        return true;
    }
    for (const char *wanted : {"Combined.", "."}) {
        for (int i = 0; i < header.num_channels; ++i) {
            const std::string name = header.channels[i].name;
            const std::string layer = name.substr(0, name.rfind('.') + 1);
            if (layer.find(wanted) != std::string::npos && find_layer(header, layer, colors)) {
                return true;
            }
        }
    }
    colors.fill(find_channel(header, header.num_channels == 1 ? header.channels[0].name : "Y"));
    return colors[0] >= 0;
}

uint32_t side_between(int first, int last)
{
    return static_cast<uint32_t>(
        std::min<int64_t>(std::max<int64_t>(int64_t{last} - first + 1, 0), UINT32_MAX));
}

// The library takes room for every channel of every tile before it looks at the data.
bool check_size(const drift_image_reading *reading, const EXRHeader &header)
{
    const EXRBox2i &window = header.data_window;
    if (!drift_reading_set_shape(reading, side_between(window.min_x, window.max_x),
                                 side_between(window.min_y, window.max_y), DRIFT_IMAGE_RGBA32F)) {
        return false;
    }
    const uint64_t width = reading->image->width;
    const uint64_t height = reading->image->height;
    const int64_t across = header.tiled ? header.tile_size_x : 1;
    const int64_t down = header.tiled ? header.tile_size_y : 1;
    if (std::min(across, down) < 1 || std::max(across, down) > DRIFT_IMAGE_MAX_SIDE) {
        return drift_reading_refuse(reading, DRIFT_ERROR_FORMAT, "has tiles of a wrong size");
    }
    const uint64_t channels = static_cast<uint64_t>(header.num_channels);
    if ((width + across - 1) * (height + down - 1) * channels > most_samples) {
        return drift_reading_refuse(reading, DRIFT_ERROR_LIMIT,
                                    "has channels that come to over 2 GiB");
    }
    return width * height * channels / most_samples_a_byte <= reading->bytes.size ||
           drift_reading_refuse(reading, DRIFT_ERROR_FORMAT, "is truncated");
}

bool read_header(const drift_image_reading *reading, exr_file &file, color_channels &colors)
{
    const drift_bytes bytes = reading->bytes;
    EXRHeader &header = file.header;
    EXRVersion version{};
    if (ParseEXRVersionFromMemory(&version, bytes.data, bytes.size) != TINYEXR_SUCCESS) {
        return refuse(reading, file);
    }
    if (version.multipart || version.non_image) {
        return drift_reading_refuse(reading, DRIFT_ERROR_UNSUPPORTED,
                                    "is deep or has several parts; save one flat picture");
    }
    if (ParseEXRHeaderFromMemory(&header, &version, bytes.data, bytes.size, &file.message) !=
        TINYEXR_SUCCESS) {
        return refuse(reading, file);
    }
    bool whole = true;
    for (int i = 0; i < header.num_channels; ++i) {
        whole = whole && header.channels[i].x_sampling == 1 && header.channels[i].y_sampling == 1;
        if (header.pixel_types[i] == TINYEXR_PIXELTYPE_HALF) {
            header.requested_pixel_types[i] = TINYEXR_PIXELTYPE_FLOAT;
        }
    }
    if (!whole || !find_colors(header, colors)) {
        return drift_reading_refuse(
            reading, DRIFT_ERROR_UNSUPPORTED,
            "needs R, G and B channels of halves or floats, or one of grey");
    }
    // It is only the order of the rows in the file, but the library would turn the picture over.
    header.line_order = 0;
    return check_size(reading, header);
}

// A sun too bright for a half is stored as infinite.
float mended(float light)
{
    if (!(light > 0)) {
        return 0;
    }
    return std::isinf(light) ? largest_half : light;
}

struct area {
    int64_t left, top, width, height;
};

void copy_area(const drift_image &image, unsigned char *const *planes, const color_channels &colors,
               area from)
{
    const int64_t width = std::min<int64_t>(from.width, image.width - from.left);
    const int64_t height = std::min<int64_t>(from.height, image.height - from.top);
    for (int64_t y = 0; y < height; ++y) {
        for (int64_t x = 0; x < width; ++x) {
            float *pixel = static_cast<float *>(image.pixels) +
                           4 * ((from.top + y) * image.width + from.left + x);
            for (const int channel : colors) {
                *pixel++ =
                    mended(reinterpret_cast<const float *>(planes[channel])[y * from.width + x]);
            }
            *pixel = 1;
        }
    }
}

bool read(const drift_image_reading *reading)
{
    exr_file file;
    color_channels colors{};
    if (!read_header(reading, file, colors)) {
        return false;
    }
    // If it fails, the library frees so many channels, and leaves its pointers to them.
    file.image.num_channels = file.header.num_channels;
    if (LoadEXRImageFromMemory(&file.image, &file.header, reading->bytes.data, reading->bytes.size,
                               &file.message) != TINYEXR_SUCCESS) {
        file.image = {};
        return refuse(reading, file);
    }
    if (!drift_reading_allocate(reading)) {
        return false;
    }
    if (file.image.images) {
        copy_area(*reading->image, file.image.images, colors,
                  {0, 0, file.image.width, file.image.height});
    }
    const int64_t across = file.header.tile_size_x;
    const int64_t down = file.header.tile_size_y;
    for (int i = 0; i < file.image.num_tiles; ++i) {
        const EXRTile &tile = file.image.tiles[i];
        if (tile.offset_x < 0 || tile.offset_y < 0 || !tile.images) {
            return refuse(reading, file);
        }
        copy_area(*reading->image, tile.images, colors,
                  {tile.offset_x * across, tile.offset_y * down, across, down});
    }
    return true;
}

} // namespace

bool drift_read_exr(const drift_image_reading *reading)
{
    try {
        return read(reading);
    } catch (const std::exception &) {
        return drift_reading_lacks_memory(reading);
    }
}

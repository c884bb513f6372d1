#include "content/sound/wav.h"

#include <math.h>

enum {
    VALUES_AT_ONCE = 1024,
    MIDDLE_C = 60,
    HEADER_ROOM = 256,
};

struct drift_wav_writer {
    const drift_allocator *allocator;
    drift_file_writer *file;
    drift_samples_format format;
    uint32_t width;
    char path[];
};

typedef struct wav_header {
    uint8_t bytes[HEADER_ROOM];
    uint32_t size;
} wav_header;

static void put(wav_header *header, uint32_t value, uint32_t size)
{
    memcpy(header->bytes + header->size, &value, size);
    header->size += size;
}

static void put_name(wav_header *header, const char *name)
{
    put(header, drift_little_endian((const uint8_t *)name, 4), 4);
}

static void put_format(wav_header *header, const drift_samples_format *format, uint32_t width)
{
    const uint32_t coding = width == sizeof(float) ? DRIFT_WAV_REAL : DRIFT_WAV_WHOLE;
    const uint32_t usual = drift_usual_speakers(format->channels);
    const uint32_t speakers = format->speakers ? format->speakers : usual;
    const bool plain = format->channels <= 2 && width == sizeof(int16_t) && speakers == usual;
    put_name(header, "fmt ");
    put(header, plain ? DRIFT_WAV_PLAIN_FORMAT_SIZE : DRIFT_WAV_EXTENDED_FORMAT_SIZE, 4);
    put(header, plain ? coding : DRIFT_WAV_EXTENSIBLE, 2);
    put(header, format->channels, 2);
    put(header, format->rate, 4);
    put(header, format->rate * format->channels * width, 4);
    put(header, format->channels * width, 2);
    put(header, 8 * width, 2);
    if (plain) {
        return;
    }
    put(header, DRIFT_WAV_EXTENDED_FORMAT_SIZE - DRIFT_WAV_PLAIN_FORMAT_SIZE - 2, 2);
    put(header, 8 * width, 2);
    const uint32_t speakers_and_guid[] = {speakers, coding, 0x00100000, 0xaa000080, 0x719b3800};
    for (uint32_t i = 0; i < DRIFT_COUNT(speakers_and_guid); ++i) {
        put(header, speakers_and_guid[i], 4);
    }
}

static void put_loop(wav_header *header, const drift_samples_format *format)
{
    const uint32_t words[DRIFT_WAV_SAMPLER_SIZE / 4] = {
        [2] = 1000000000 / format->rate, // nanoseconds a frame
        [3] = MIDDLE_C,
        [7] = 1, // loop
        [11] = format->loop_start,
        [12] = format->loop_end - 1,
    };
    put_name(header, "smpl");
    put(header, DRIFT_WAV_SAMPLER_SIZE, 4);
    for (uint32_t i = 0; i < DRIFT_COUNT(words); ++i) {
        put(header, words[i], 4);
    }
}

static uint32_t data_size(const drift_wav_writer *writer)
{
    return writer->format.frames * writer->format.channels * writer->width;
}

// Until it is finished the sizes are unknown, and in a pipe they stay so.
static wav_header make_header(const drift_wav_writer *writer, bool finished)
{
    wav_header header = {0};
    const uint32_t size = data_size(writer);
    put_name(&header, "RIFF");
    put(&header, UINT32_MAX, 4);
    put_name(&header, "WAVE");
    put_format(&header, &writer->format, writer->width);
    if (writer->format.loop_end > writer->format.loop_start) {
        put_loop(&header, &writer->format);
    }
    put_name(&header, "data");
    put(&header, finished ? size : UINT32_MAX, 4);
    if (finished) {
        const uint32_t whole = header.size - DRIFT_WAV_CHUNK_HEADER_SIZE + size + size % 2;
        memcpy(header.bytes + 4, &whole, sizeof(whole));
    }
    return header;
}

drift_wav_writer *drift_wav_begin_as(const drift_allocator *allocator, const char *path,
                                     const drift_samples_format *format, uint32_t width,
                                     drift_error *error)
{
    drift_samples_format checked = *format;
    if (!drift_sound_check_format(path, &checked, error)) {
        return NULL;
    }
    drift_file_writer *file = drift_file_begin(allocator, path, error);
    if (!file) {
        return NULL;
    }
    const size_t path_size = strlen(path) + 1;
    drift_wav_writer *writer = drift_allocate(allocator, 1, sizeof(*writer) + path_size);
    checked.frames = 0;
    *writer = (drift_wav_writer){allocator, file, checked, width};
    memcpy(writer->path, path, path_size);
    const wav_header header = make_header(writer, false);
    drift_file_append(file, header.bytes, header.size);
    return writer;
}

drift_wav_writer *drift_wav_begin(const drift_allocator *allocator, const char *path, uint32_t rate,
                                  uint32_t channels, drift_error *error)
{
    const drift_samples_format format = {.rate = rate, .channels = channels};
    return drift_wav_begin_as(allocator, path, &format, sizeof(int16_t), error);
}

static uint32_t encode(float value, uint32_t width)
{
    value = drift_sound_tame(value);
    if (width == sizeof(float)) {
        uint32_t bits;
        memcpy(&bits, &value, sizeof(bits));
        return bits;
    }
    const float full = (float)(1u << (8 * width - 1));
    return (uint32_t)(int32_t)rintf(drift_clamp(value * full, -full, full - 1));
}

bool drift_wav_write(drift_wav_writer *writer, const float *values, uint32_t frames,
                     drift_error *error)
{
    const uint32_t width = writer->width;
    const uint64_t count = (uint64_t)frames * writer->format.channels;
    if (data_size(writer) + count * width > DRIFT_MAX_WAV_BYTES) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "%s: a WAV holds at most %d bytes of sound",
                          writer->path, DRIFT_MAX_WAV_BYTES);
    }
    writer->format.frames += frames;
    uint8_t bytes[VALUES_AT_ONCE * sizeof(float)];
    for (uint32_t done = 0; done < count; done += VALUES_AT_ONCE) {
        const uint32_t now = drift_min_u32((uint32_t)count - done, VALUES_AT_ONCE);
        for (uint32_t i = 0; i < now; ++i) {
            const uint32_t bits = encode(values[done + i], width);
            memcpy(bytes + (size_t)i * width, &bits, sizeof(bits));
        }
        drift_file_append(writer->file, bytes, (size_t)now * width);
    }
    return true;
}

bool drift_wav_end(drift_wav_writer *writer, bool keep, drift_error *error)
{
    if (!writer) {
        return true;
    }
    bool done = true;
    if (keep) {
        const wav_header header = make_header(writer, true);
        drift_file_append(writer->file, "", data_size(writer) % 2);
        drift_file_rewrite_start(writer->file, header.bytes, header.size);
        done = drift_file_commit(writer->file, error);
    } else {
        drift_file_abandon(writer->file);
    }
    drift_free(writer->allocator, writer);
    return done;
}

bool drift_samples_save(const drift_samples *samples, const char *path, drift_error *error)
{
    drift_wav_writer *writer =
        drift_wav_begin_as(samples->allocator, path, &samples->format, sizeof(int16_t), error);
    const bool written =
        writer && drift_wav_write(writer, samples->values, samples->format.frames, error);
    return drift_wav_end(writer, written, error) && written;
}

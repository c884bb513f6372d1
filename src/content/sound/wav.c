#include "content/sound/wav.h"

enum {
    FIRST_CHUNK = 12,
    // What cannot go back to write a size leaves 0, or something from here up.
    LEAST_UNKNOWN_SIZE = 0x7fff0000,
    KNOWN_SPEAKERS = 0x3ffff,
};

typedef struct wav_chunks {
    drift_bytes format, data, sampler;
    bool cut_short; // within the data
} wav_chunks;

static bool is_chunk_name(drift_bytes bytes, size_t at)
{
    for (size_t i = at; i < at + 4; ++i) {
        if (i >= bytes.size || bytes.data[i] < ' ' || bytes.data[i] > '~') {
            return false;
        }
    }
    return true;
}

static wav_chunks find_chunks(drift_bytes bytes)
{
    wav_chunks chunks = {0};
    size_t at = FIRST_CHUNK;
    while (at + DRIFT_WAV_CHUNK_HEADER_SIZE <= bytes.size) {
        const size_t start = at + DRIFT_WAV_CHUNK_HEADER_SIZE;
        const size_t rest = bytes.size - start;
        drift_bytes body = {bytes.data + start, drift_little_endian(bytes.data + at + 4, 4)};
        if (drift_bytes_have(bytes, at, "data") && !chunks.data.data) {
            const bool finished =
                drift_little_endian(bytes.data + 4, 4) == bytes.size - DRIFT_WAV_CHUNK_HEADER_SIZE;
            const bool unknown = body.size ? body.size >= LEAST_UNKNOWN_SIZE : !finished;
            body.size = unknown ? rest : body.size;
            chunks.data = body;
            chunks.cut_short = body.size > rest;
        }
        if (body.size > rest) {
            break;
        }
        if (drift_bytes_have(bytes, at, "fmt ") && !chunks.format.data) {
            chunks.format = body;
        } else if (drift_bytes_have(bytes, at, "smpl")) {
            chunks.sampler = body;
        }
        at = start + body.size;
        // A byte pads an odd chunk, but some programs leave it out.
        at += body.size % 2 && !is_chunk_name(bytes, at);
    }
    return chunks;
}

static void read_sampler(drift_bytes sampler, drift_samples_format *format)
{
    if (sampler.size >= DRIFT_WAV_SAMPLER_SIZE && drift_little_endian(sampler.data + 28, 4) > 0) {
        format->loop_start = drift_little_endian(sampler.data + 44, 4);
        format->loop_end = drift_little_endian(sampler.data + 48, 4) + 1; // it names the last
    }
}

void drift_wav_read_loop(drift_bytes bytes, drift_samples_format *format)
{
    read_sampler(find_chunks(bytes).sampler, format);
}

static bool width_suits_coding(const drift_wav *wav)
{
    if (wav->coding == DRIFT_WAV_WHOLE) {
        return wav->width >= 1 && wav->width <= sizeof(int32_t);
    }
    if (wav->coding == DRIFT_WAV_REAL) {
        return wav->width == sizeof(float) || wav->width == sizeof(double);
    }
    return wav->width == 1;
}

static bool read_format(drift_wav *wav, const char *name, drift_bytes chunk,
                        drift_samples_format *format, drift_error *error)
{
    wav->coding = drift_little_endian(chunk.data, 2);
    format->channels = drift_little_endian(chunk.data + 2, 2);
    format->rate = drift_little_endian(chunk.data + 4, 4);
    const uint32_t frame_size = drift_little_endian(chunk.data + 12, 2);
    const uint32_t bits = drift_little_endian(chunk.data + 14, 2);
    if (wav->coding == DRIFT_WAV_EXTENSIBLE && chunk.size >= DRIFT_WAV_EXTENDED_FORMAT_SIZE) {
        format->speakers = drift_little_endian(chunk.data + 20, 4) & KNOWN_SPEAKERS;
        wav->coding = drift_little_endian(chunk.data + 24, 2);
    }
    if (!drift_sound_check_format(name, format, error)) {
        return false;
    }
    if (wav->coding != DRIFT_WAV_WHOLE && wav->coding != DRIFT_WAV_REAL &&
        wav->coding != DRIFT_WAV_A_LAW && wav->coding != DRIFT_WAV_MU_LAW) {
        return drift_fail(error, DRIFT_ERROR_UNCONVERTED,
                          "%s: it is a compressed WAV (coding 0x%x), which only the tools read",
                          name, wav->coding);
    }
    // Values lie at the top of their room, so only its width matters.
    wav->width = drift_max_u32((bits + 7) / 8, frame_size / format->channels);
    return width_suits_coding(wav) ||
           drift_fail(error, DRIFT_ERROR_FORMAT, "%s: the WAV's samples cannot be %u bytes wide",
                      name, wav->width);
}

bool drift_wav_open(drift_wav *wav, const char *name, drift_bytes bytes,
                    drift_samples_format *format, drift_error *error)
{
    const wav_chunks chunks = find_chunks(bytes);
    if (chunks.cut_short) {
        return drift_fail(error, DRIFT_ERROR_FORMAT,
                          "%s: the WAV is cut short: it has %zu of its %zu bytes of sound", name,
                          (size_t)(bytes.data + bytes.size - chunks.data.data), chunks.data.size);
    }
    if (chunks.format.size < DRIFT_WAV_PLAIN_FORMAT_SIZE || !chunks.data.data) {
        return drift_fail(error, DRIFT_ERROR_FORMAT,
                          "%s: the WAV is damaged or cut short: it has no whole \"%s\" chunk", name,
                          chunks.format.size < DRIFT_WAV_PLAIN_FORMAT_SIZE ? "fmt" : "data");
    }
    if (!read_format(wav, name, chunks.format, format, error)) {
        return false;
    }
    wav->data = chunks.data.data;
    format->frames = (uint32_t)(chunks.data.size / wav->width / format->channels);
    read_sampler(chunks.sampler, format);
    return true;
}

// G.711: a sign, three bits of exponent and four of mantissa.
static float expand(uint32_t coding, uint32_t byte)
{
    byte ^= coding == DRIFT_WAV_A_LAW ? 0xd5 : 0xff;
    const uint32_t exponent = byte >> 4 & 7;
    const uint32_t mantissa = 2 * (byte & 15) + 1;
    const uint32_t size = coding == DRIFT_WAV_MU_LAW ? ((mantissa + 32) << exponent) - 33
                          : exponent                 ? (mantissa + 32) << exponent
                                                     : 2 * mantissa;
    return (float)size * (byte & 0x80 ? -0x1p-13f : 0x1p-13f);
}

static float read_value(const drift_wav *wav, const uint8_t *bytes)
{
    if (wav->coding == DRIFT_WAV_WHOLE) {
        const uint32_t top =
            (uint32_t)((uint64_t)drift_little_endian(bytes, wav->width) << (32 - 8 * wav->width));
        // Single bytes alone have no sign.
        return (float)(int32_t)(wav->width == 1 ? top ^ 0x80000000u : top) * 0x1p-31f;
    }
    if (wav->coding != DRIFT_WAV_REAL) {
        return expand(wav->coding, *bytes);
    }
    union {
        float narrow;
        double wide;
    } real;
    if (wav->width == sizeof(float)) {
        memcpy(&real.narrow, bytes, sizeof(float));
        return drift_sound_tame(real.narrow);
    }
    memcpy(&real.wide, bytes, sizeof(double));
    return drift_sound_tame(real.wide);
}

void drift_wav_read(const drift_wav *wav, size_t first, size_t count, float *values)
{
    const uint8_t *bytes = wav->data + first * wav->width;
    if (wav->coding == DRIFT_WAV_WHOLE && wav->width == sizeof(int16_t)) {
        for (size_t i = 0; i < count; ++i) {
            int16_t value;
            memcpy(&value, bytes + i * sizeof(value), sizeof(value));
            values[i] = (float)value * 0x1p-15f;
        }
        return;
    }
    for (size_t i = 0; i < count; ++i) {
        values[i] = read_value(wav, bytes + i * wav->width);
    }
}

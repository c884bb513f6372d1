// By libvorbisenc itself: libsndfile would number the stream at random, and drop the loop marks.
#include "base/text.h"
#include "content/sound/codec.h"
#include "tools/bake/sounds/sounds.h"

#if DRIFT_WITH_VORBISENC && DRIFT_WITH_VORBIS && DRIFT_WITH_OGG
#include <stdio.h>
#include <vorbis/vorbisenc.h>

#define QUALITY 0.5f // about 160 kbit/s for music in stereo

enum {
    SERIAL = 1
};

typedef struct encoder {
    drift_file_writer *file;
    vorbis_dsp_state state;
    vorbis_block block;
    ogg_stream_state stream;
} encoder;

static void write_pages(encoder *work, int (*next)(ogg_stream_state *, ogg_page *))
{
    for (ogg_page page; next(&work->stream, &page);) {
        drift_file_append(work->file, page.header, (size_t)page.header_len);
        drift_file_append(work->file, page.body, (size_t)page.body_len);
    }
}

static void add_frames(vorbis_comment *comments, const char *name, uint32_t frames)
{
    char text[DRIFT_NUMBER_TEXT_SIZE];
    snprintf(text, sizeof(text), "%u", frames);
    vorbis_comment_add_tag(comments, name, text);
}

static void write_headers(encoder *work, const drift_samples_format *format)
{
    vorbis_comment comments;
    vorbis_comment_init(&comments);
    if (format->loop_end > 0) {
        add_frames(&comments, "LOOPSTART", format->loop_start);
        add_frames(&comments, "LOOPLENGTH", format->loop_end - format->loop_start);
    }
    ogg_packet headers[3];
    vorbis_analysis_headerout(&work->state, &comments, &headers[0], &headers[1], &headers[2]);
    for (uint32_t i = 0; i < DRIFT_COUNT(headers); ++i) {
        ogg_stream_packetin(&work->stream, &headers[i]);
    }
    write_pages(work, ogg_stream_flush);
    vorbis_comment_clear(&comments);
}

// No frames at all end the stream.
static void write_frames(encoder *work, const float *values, uint32_t count, uint32_t channels)
{
    float **planes = vorbis_analysis_buffer(&work->state, DRIFT_SOUND_PIECE);
    for (uint32_t channel = 0; channel < channels; ++channel) {
        float *plane = planes[drift_ogg_channel(channels, channel)];
        for (size_t i = 0; i < count; ++i) {
            plane[i] = drift_sound_tame(values[i * channels + channel]);
        }
    }
    vorbis_analysis_wrote(&work->state, (int)count);
    while (vorbis_analysis_blockout(&work->state, &work->block) == 1) {
        ogg_packet packet;
        vorbis_analysis(&work->block, &packet);
        ogg_stream_packetin(&work->stream, &packet);
        write_pages(work, ogg_stream_pageout);
    }
}

static bool encode(drift_sound_source *source, vorbis_info *info, drift_file_writer *file,
                   drift_error *error)
{
    encoder work = {.file = file};
    vorbis_analysis_init(&work.state, info);
    vorbis_block_init(&work.state, &work.block);
    ogg_stream_init(&work.stream, SERIAL);
    write_headers(&work, &source->format);
    float values[DRIFT_SOUND_PIECE * DRIFT_MAX_SOUND_CHANNELS];
    bool read = true;
    for (uint32_t count = 1; read && count > 0;) {
        read = drift_sound_source_read(source, values, &count, error);
        if (read) {
            write_frames(&work, values, count, source->format.channels);
        }
    }
    write_pages(&work, ogg_stream_flush);
    ogg_stream_clear(&work.stream);
    vorbis_block_clear(&work.block);
    vorbis_dsp_clear(&work.state);
    return read;
}

bool drift_vorbis_save(drift_sound_source *source, const char *path, drift_error *error)
{
    vorbis_info info;
    vorbis_info_init(&info);
    if (vorbis_encode_init_vbr(&info, source->format.channels, source->format.rate, QUALITY) != 0) {
        vorbis_info_clear(&info);
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "%s: Vorbis cannot hold sound at %u Hz",
                          source->path, source->format.rate);
    }
    drift_file_writer *file = drift_file_begin(NULL, path, error);
    const bool encoded = file && encode(source, &info, file, error);
    vorbis_info_clear(&info);
    if (!encoded) {
        drift_file_abandon(file);
    }
    return encoded && drift_file_commit(file, error);
}

#else

bool drift_vorbis_save(drift_sound_source *source, const char *path, drift_error *error)
{
    (void)path;
    return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                      "%s: to write Ogg Vorbis, install libvorbis-dev and build again",
                      source->path);
}

#endif

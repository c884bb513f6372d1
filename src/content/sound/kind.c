#include "content/sound/kind.h"

#include "content/sound/vorbis.h"

// Some programs pad the tag of an MP3 further than they say.
static drift_sound_kind kind_of_frame(drift_bytes bytes)
{
    size_t at = 0;
    while (at < bytes.size && bytes.data[at] == 0) {
        ++at;
    }
    if (bytes.size - at < 4 || bytes.data[at] != 0xff || bytes.data[at + 1] < 0xe0) {
        return DRIFT_SOUND_UNKNOWN;
    }
    // Layer I is left out, as UTF-16 text starts like it.
    const uint32_t layer_code = bytes.data[at + 1] >> 1 & 3;
    return layer_code == 0   ? DRIFT_SOUND_AAC
           : layer_code == 3 ? DRIFT_SOUND_UNKNOWN
                             : DRIFT_SOUND_MP3;
}

drift_sound_kind drift_sound_kind_of(drift_bytes bytes)
{
    static const struct {
        char start[5], later[5];
        uint8_t later_at, kind;
    } marks[] = {
        {"RIFF", "WAVE", 8, DRIFT_SOUND_WAV},      {"RIFX", "WAVE", 8, DRIFT_SOUND_RARE_WAV},
        {"RF64", "WAVE", 8, DRIFT_SOUND_RARE_WAV}, {"riff", "wave", 24, DRIFT_SOUND_RARE_WAV},
        {"FORM", "AIF", 8, DRIFT_SOUND_AIFF},      {"fLaC", "", 0, DRIFT_SOUND_FLAC},
        {"caff", "", 0, DRIFT_SOUND_CAF},          {".snd", "", 0, DRIFT_SOUND_AU},
        {"", "ftyp", 4, DRIFT_SOUND_AAC},
    };
    bytes = drift_sound_skip_tags(bytes);
    for (uint32_t i = 0; i < DRIFT_COUNT(marks); ++i) {
        if (drift_bytes_have(bytes, 0, marks[i].start) &&
            drift_bytes_have(bytes, marks[i].later_at, marks[i].later)) {
            return (drift_sound_kind)marks[i].kind;
        }
    }
    if (!drift_bytes_have(bytes, 0, "OggS")) {
        return kind_of_frame(bytes);
    }
    drift_ogg ogg;
    if (drift_ogg_find(&ogg, bytes, DRIFT_VORBIS_MARK)) {
        return DRIFT_SOUND_VORBIS;
    }
    return drift_ogg_find(&ogg, bytes, "OpusHead") ? DRIFT_SOUND_OPUS : DRIFT_SOUND_OTHER_OGG;
}

bool drift_has_sound_extension(const char *path)
{
    static const char extensions[][6] = {".wav", ".wave", ".ogg", ".oga",  ".opus",
                                         ".mp3", ".flac", ".aif", ".aiff", ".aifc",
                                         ".caf", ".au",   ".w64", ".m4a",  ".aac"};
    bool named = false;
    for (uint32_t i = 0; i < DRIFT_COUNT(extensions); ++i) {
        named |= drift_path_has_extension(path, extensions[i]);
    }
    return named;
}

const char *drift_sound_kind_name(drift_sound_kind kind)
{
    static const char *const names[] = {
        [DRIFT_SOUND_UNKNOWN] = "not a sound file of any known kind",
        [DRIFT_SOUND_WAV] = "WAV",
        [DRIFT_SOUND_VORBIS] = "Ogg Vorbis",
        [DRIFT_SOUND_OPUS] = "Opus",
        [DRIFT_SOUND_MP3] = "MP3",
        [DRIFT_SOUND_FLAC] = "FLAC",
        [DRIFT_SOUND_AIFF] = "AIFF",
        [DRIFT_SOUND_RARE_WAV] = "RF64, RIFX or Wave64",
        [DRIFT_SOUND_CAF] = "CAF",
        [DRIFT_SOUND_AU] = "AU",
        [DRIFT_SOUND_OTHER_OGG] = "an Ogg file that is damaged, or holds neither Vorbis nor Opus",
        [DRIFT_SOUND_AAC] = "AAC or MP4",
    };
    return names[kind];
}

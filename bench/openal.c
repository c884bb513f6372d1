// The peer of the mixer: OpenAL Soft's loopback device.
#include "openal.h"

#if BENCH_WITH_OPENAL
#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <string.h>

typedef struct mixing {
    ALCdevice *device;
    ALuint buffers[BENCH_SOUNDS], sources[BENCH_MOST_VOICES], effect, slot;
} mixing;

// Negative if there is none.
static ALint find_resampler(const char *name)
{
    ALint index = alGetInteger(AL_NUM_RESAMPLERS_SOFT) - 1;
    while (index >= 0 && strcmp(alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, index), name) != 0) {
        --index;
    }
    return index;
}

static void start(mixing *mix, const bench_chorus *chorus, ALint resampler)
{
    alGenBuffers(BENCH_SOUNDS, mix->buffers);
    for (uint32_t i = 0; i < BENCH_SOUNDS; ++i) {
        alBufferData(mix->buffers[i], AL_FORMAT_MONO_FLOAT32, chorus->values,
                     BENCH_SOUND_FRAMES * sizeof(float), BENCH_SOUND_RATE);
    }
    if (chorus->reverb) {
        alGenEffects(1, &mix->effect);
        alEffecti(mix->effect, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
        alGenAuxiliaryEffectSlots(1, &mix->slot);
        alAuxiliaryEffectSloti(mix->slot, AL_EFFECTSLOT_EFFECT, (ALint)mix->effect);
    }
    alGenSources((ALsizei)chorus->voices, mix->sources);
    for (uint32_t i = 0; i < chorus->voices; ++i) {
        const ALuint source = mix->sources[i];
        alSourcei(source, AL_BUFFER, (ALint)mix->buffers[i % BENCH_SOUNDS]);
        alSourcei(source, AL_LOOPING, AL_TRUE);
        alSourcei(source, AL_SOURCE_RESAMPLER_SOFT, resampler);
        alSourcef(source, AL_PITCH, bench_voice_pitch(i));
        alSource3i(source, AL_AUXILIARY_SEND_FILTER, (ALint)mix->slot, 0, AL_FILTER_NULL);
        alSourcePlay(source);
    }
}

static void step(void *user, const bench_chorus *chorus, uint32_t tick, float *values)
{
    const mixing *mix = user;
    for (uint32_t i = 0; i < chorus->voices; ++i) {
        const drift_vec3 place = bench_voice_place(i, tick);
        alSource3f(mix->sources[i], AL_POSITION, place.x, place.y, place.z);
    }
    alcRenderSamplesSOFT(mix->device, values, BENCH_TICK_FRAMES);
}

static void stop(const mixing *mix, const bench_chorus *chorus)
{
    alDeleteSources((ALsizei)chorus->voices, mix->sources);
    alDeleteBuffers(BENCH_SOUNDS, mix->buffers);
    if (chorus->reverb) {
        alDeleteAuxiliaryEffectSlots(1, &mix->slot);
        alDeleteEffects(1, &mix->effect);
    }
}

static double time_on(ALCdevice *device, const bench_chorus *chorus, const char *name)
{
    ALCint binaural;
    alcGetIntegerv(device, ALC_HRTF_SOFT, 1, &binaural);
    const ALint resampler = find_resampler(name);
    if (resampler < 0 || binaural != chorus->binaural) {
        return 0;
    }
    mixing mix = {.device = device};
    start(&mix, chorus, resampler);
    const double share = alGetError() == AL_NO_ERROR ? bench_time_chorus(chorus, step, &mix) : 0;
    stop(&mix, chorus);
    return share;
}

double bench_openal(const bench_chorus *chorus, const char *resampler)
{
    const ALCint attributes[][2] = {
        {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT}, {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
        {ALC_FREQUENCY, DRIFT_AUDIO_RATE},           {ALC_HRTF_SOFT, chorus->binaural},
        {ALC_MONO_SOURCES, BENCH_MOST_VOICES},       {0, 0}};
    ALCdevice *device = alcLoopbackOpenDeviceSOFT(NULL);
    if (!device) {
        return 0;
    }
    ALCcontext *context = alcCreateContext(device, (const ALCint *)attributes);
    const double share =
        context && alcMakeContextCurrent(context) ? time_on(device, chorus, resampler) : 0;
    alcMakeContextCurrent(NULL);
    alcDestroyContext(context);
    alcCloseDevice(device);
    return share;
}
#else
double bench_openal(const bench_chorus *chorus, const char *resampler)
{
    (void)chorus;
    (void)resampler;
    return 0;
}
#endif

#!/usr/bin/env bash
# Sound files through `drift info`, `drift bake` and the cache.
source tests/support/test.sh

# make_flac SECONDS FILE: a kick twice a second.
make_flac() {
    export XDG_CACHE_HOME=$PWD/cache
    command -v ffmpeg >/dev/null || skip "ffmpeg is not installed"
    "$DRIFT_BUILD/drift-bake" --list-libraries >libraries.txt
    grep -q '^yes.sndfile' libraries.txt || skip "libsndfile is not installed"
    ffmpeg -v error -f lavfi -i "aevalsrc=0.8*sin(380*mod(t\,0.5))*exp(-15*mod(t\,0.5)):d=$1" \
        -sample_fmt s16 -metadata LOOPSTART=441 "$2"
}

info_describes_a_sound_and_converts_it_once() {
    make_flac 6 'my beat.flac'
    "$drift" info 'my beat.flac' >/dev/null
    "$drift" info 'my beat.flac' --json >info.json
    json info.json '.[0] | .format == "FLAC" and .seconds == 6 and .loop_start == 441 and
        .loop_end == 264600 and .kicks == 12 and (.tempo - 120 | fabs) < 0.2 and .peak > 0.7'
    [[ $(find cache -name '*.wav' | wc -l) == 1 ]]
    head -c 9000 'my beat.flac' >cut.flac
    refuses 1 "cut.flac: the FLAC is damaged or cut short" "$drift" info cut.flac
}

bake_writes_wav_or_vorbis() {
    make_flac 1 beat.flac
    "$drift" bake beat.flac >/dev/null
    "$drift" bake beat.wav -o beat.ogg >/dev/null
    "$drift" info beat.ogg --json >info.json
    json info.json '.[0] | .format == "Ogg Vorbis" and .frames == 44100 and .loop_start == 441'
    refuses 2 "must end in .wav or .ogg" "$drift" bake beat.flac -o beat.mp3
    refuses 2 "does not go with a sound" "$drift" bake beat.flac --merge
}

check info_describes_a_sound_and_converts_it_once
check bake_writes_wav_or_vorbis

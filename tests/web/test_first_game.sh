#!/usr/bin/env bash
# The first game in a browser.
source tests/support/test.sh
site=$DRIFT_BUILD/web/examples/first-game

its_whole_download_is_under_870_KB_gzipped() {
    local file size=0
    for file in "$site"/*; do
        size=$((size + $(gzip -9 <"$file" | wc -c)))
    done
    echo "$size bytes"
    ((size > 100000 && size < 870000))
}

its_recorded_round_gives_the_native_fingerprint() {
    local native backend
    native=$("$DRIFT_BUILD/examples/first-game" --headless --demo --record round.replay)
    for backend in webgl2 webgpu; do
        [[ $("$drift" look "$site" --backend $backend --replay round.replay --size 160x90 --quality low) == "$native" ]]
    done
}

check its_whole_download_is_under_870_KB_gzipped
check its_recorded_round_gives_the_native_fingerprint
if [[ -n ${DRIFT_TEST_LONG-} ]]; then
    node tests/web/first_game.js
fi

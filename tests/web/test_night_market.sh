#!/usr/bin/env bash
# The night market in a browser.
source tests/support/test.sh
site=$DRIFT_BUILD/web/examples/night-market

it_is_drawn_on_both_back_ends_with_the_native_fingerprint() {
    [[ -n ${DRIFT_TEST_LONG-} ]] || skip 'the night market is drawn in a browser only by make test-long'
    local native backend
    native=$("$DRIFT_BUILD/examples/night-market" --headless --ticks 30)
    for backend in webgl2 webgpu; do
        [[ $("$drift" look "$site" --backend $backend --ticks 30 --size 64x36 --quality low --stats stats.json \
            --set probe_size=16 --set screen_reflections=true --set lamp_shadows=3 --set lamp_shadow_size=32 \
            --set shadow_taps=4) == "$native" ]]
        json stats.json '.[0] | .faults == 0 and .lights_shown > 300 and .lamp_shadows == 3 and
            (.passes_ms | has("mirror") and has("screen reflections"))'
    done
}

check it_is_drawn_on_both_back_ends_with_the_native_fingerprint

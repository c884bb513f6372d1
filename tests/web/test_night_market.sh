#!/usr/bin/env bash
# The night market in a browser.
source tests/support/test.sh
site=$DRIFT_BUILD/web/examples/night-market
# Every kind of light and reflection, at the least cost. The grid would take minutes with no GPU.
cheaply=(--ticks 30 --size 64x36 --quality low --set mirror_scale=1 --set screen_reflections=true
    --set probe_size=16 --set lamp_shadows=3 --set lamp_shadow_size=32 --set shadow_taps=4)

both_back_ends_show_its_lamps_with_the_native_fingerprint() {
    local native backend
    native=$("$DRIFT_BUILD/examples/night-market" --headless --ticks 30)
    for backend in webgl2 webgpu; do
        [[ $("$drift" look "$site" --backend $backend "${cheaply[@]}" --stats stats.json) == "$native" ]]
        json stats.json '.[0] | .lights_shown > 300 and .lamp_shadows == 3 and .faults == 0'
    done
}

check both_back_ends_show_its_lamps_with_the_native_fingerprint

#!/usr/bin/env bash
# The night market in a browser.
source tests/support/test.sh
site=$DRIFT_BUILD/web/examples/night-market
cheaply=(--ticks 30 --size 64x36 --quality low --set mirror_scale=1 --set probe_size=16)

# on_both_back_ends CONDITION OPTION...: the condition is on the statistics.
on_both_back_ends() {
    local native backend
    native=$("$DRIFT_BUILD/examples/night-market" --headless --ticks 30)
    for backend in webgl2 webgpu; do
        [[ $("$drift" look "$site" --backend $backend "${cheaply[@]}" "${@:2}" --stats stats.json) == "$native" ]]
        json stats.json ".[0] | .faults == 0 and .lights_shown > 300 and $1"
    done
}

its_lamps_and_its_mirror_are_drawn_with_the_native_fingerprint() {
    on_both_back_ends '.lamp_shadows == 0 and (.passes_ms | has("mirror"))' --set shadows=false
}

# With no GPU, WebGL 2 takes over a minute to compile these.
its_shadows_and_screen_reflections_are_drawn() {
    on_both_back_ends '.lamp_shadows == 3 and (.passes_ms | has("screen reflections"))' \
        --set screen_reflections=true --set lamp_shadows=3 --set lamp_shadow_size=32 --set shadow_taps=4
}

check its_lamps_and_its_mirror_are_drawn_with_the_native_fingerprint
if [[ -n ${DRIFT_TEST_LONG-} ]]; then
    check its_shadows_and_screen_reflections_are_drawn
fi

#!/usr/bin/env bash
# The gallery of materials in a browser. It takes minutes to compile in software, so only a long run draws it.
source tests/support/test.sh

it_is_drawn_on_both_back_ends_with_the_native_fingerprint() {
    [[ -n ${DRIFT_TEST_LONG-} ]] || skip 'the gallery is drawn in a browser only by make test-long'
    local native backend
    native=$("$drift" run "$DRIFT_SOURCE/examples/materials" --headless --ticks 30)
    for backend in webgl2 webgpu; do
        [[ $("$drift" look "$DRIFT_BUILD/web/examples/materials" --backend $backend --ticks 30 --size 64x36 \
            --set probe_size=16 --set shadow_size=256 --stats stats.json) == "$native" ]]
        json stats.json '.[0] | .faults == 0 and (.passes_ms | has("glass") and has("skin"))'
    done
}

check it_is_drawn_on_both_back_ends_with_the_native_fingerprint

#!/usr/bin/env bash
# The examples of the lens and of a game's own passes, in a browser.
source tests/support/test.sh
small=(--ticks 30 --size 64x36 --set shadows=false --set ao=false --stats stats.json)

the_custom_passes_run_on_both_back_ends_and_compute_where_they_can() {
    local native backend
    native=$("$DRIFT_BUILD/examples/custom-pass" --headless --ticks 30)
    for backend in webgl2 webgpu; do
        [[ $("$drift" look "$DRIFT_BUILD/web/examples/custom-pass" --backend $backend --quality low "${small[@]}") == "$native" ]]
        json stats.json '.[0] | .faults == 0 and (.passes_ms | has("scanner") and has("motes") and
            has("move motes") == '"$([[ $backend == webgpu ]] && echo true || echo false)"')'
    done
}

the_pier_is_drawn_on_both_back_ends_with_a_grade_from_the_command_line() {
    [[ -n ${DRIFT_TEST_LONG-} ]] || skip 'the pier is drawn in a browser only by make test-long'
    local native backend
    native=$("$drift" run "$DRIFT_SOURCE/examples/lens" --headless --ticks 30)
    cp "$DRIFT_SOURCE/examples/lens/dusk.cube" own.cube
    for backend in webgl2 webgpu; do
        [[ $("$drift" look "$DRIFT_BUILD/web/examples/lens" --backend $backend "${small[@]}" --frames 2 \
            --set grade=own.cube) == "$native" ]]
        json stats.json '.[0] | .faults == 0 and (.passes_ms | keys | any(startswith("bloom")))'
    done
}

the_pond_is_drawn_on_both_back_ends() {
    [[ -n ${DRIFT_TEST_LONG-} ]] || skip 'the pond is drawn in a browser only by make test-long'
    local native backend
    native=$("$drift" run "$DRIFT_SOURCE/examples/pond" --headless --ticks 30)
    for backend in webgl2 webgpu; do
        [[ $("$drift" look "$DRIFT_BUILD/web/examples/pond" --backend $backend --quality low "${small[@]}") == "$native" ]]
        json stats.json '.[0] | .faults == 0 and (.passes_ms | has("compute") and has("shader pass"))'
    done
}

check the_pond_is_drawn_on_both_back_ends
check the_custom_passes_run_on_both_back_ends_and_compute_where_they_can
check the_pier_is_drawn_on_both_back_ends_with_a_grade_from_the_command_line

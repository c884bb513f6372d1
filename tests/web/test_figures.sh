#!/usr/bin/env bash
# The examples of a character, a crowd and cloth in a browser.
source tests/support/test.sh
sites=$DRIFT_BUILD/web/examples

# plays EXAMPLE BACKEND OPTION...
plays() {
    local native=("$DRIFT_BUILD/examples/$1")
    [[ -e ${native[0]} ]] || native=("$drift" run "$DRIFT_SOURCE/examples/$1")
    [[ $("$drift" look "$sites/$1" --backend "$2" --size 64x36 --quality low --stats stats.json "${@:3}") == \
        "$("${native[@]}" --headless "${@:3}")" ]]
    json stats.json '.[0].faults == 0'
}

the_character_is_drawn_with_the_native_fingerprint() {
    plays character webgpu --demo --ticks 680
}

each_is_drawn_on_both_back_ends() {
    [[ -n ${DRIFT_TEST_LONG-} ]] || skip 'the other figures are drawn in a browser only by make test-long'
    plays character webgl2 --demo --ticks 680
    local backend
    for backend in webgl2 webgpu; do
        plays crowd $backend --ticks 30
        plays cloth $backend --ticks 30
    done
}

check the_character_is_drawn_with_the_native_fingerprint
check each_is_drawn_on_both_back_ends

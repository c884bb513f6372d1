#!/usr/bin/env bash
# The game that has no C, in a browser.
source tests/support/test.sh
example=$DRIFT_SOURCE/examples/script-game

both_levels_are_won_with_the_native_fingerprint() {
    local native play=(--input win.json --ticks 3600)
    jq -nf "$DRIFT_SOURCE/tests/examples/script_game.jq" >win.json
    native=$(XDG_DATA_HOME=$PWD/data "$drift" run "$example" --headless "${play[@]}")
    [[ $("$drift" look "$example" "${play[@]}" --size 160x90 --quality low) == "$native" ]]
}

check both_levels_are_won_with_the_native_fingerprint

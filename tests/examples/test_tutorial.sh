#!/usr/bin/env bash
# The tutorial, followed from an empty folder. After each step, what it promises is checked.
source tests/support/test.sh
page=$DRIFT_SOURCE/docs/tutorial.md

# The page's command, with no window.
drift() {
    if [[ $1 == run ]]; then
        "$drift" "$@" --headless --ticks 5
    else
        "$drift" "$@"
    fi
}

follow() {
    node "$DRIFT_SOURCE/tests/examples/tutorial.js" "$page" "$1" >../commands.sh
    source ../commands.sh >../said.txt
    followed=$1
}

# play TICKS WATCHED [START JUMP]: walks forward from one tick, and jumps at another.
play() {
    jq -n --argjson start "${3-9999}" --argjson jump "${4-9999}" \
        '[{tick: $start, action: "move", value: [0, 1]}, {tick: $jump, action: "jump", value: 1}]' >../input.json
    "$drift" run . --headless --ticks "$1" --input ../input.json --trace "$trace" --watch "$2" 2>../log.txt >/dev/null
    ! grep -v -- --watch ../log.txt
}

picture() {
    "$drift" run . --headless --ticks 1 --size 160x90 --quality low --screenshot "../$1.png" >/dev/null 2>&1
}

each_step_does_what_it_says() {
    local trace=$PWD/trace.jsonl followed
    export XDG_DATA_HOME=$PWD/data
    mkdir game
    cd game

    follow 1
    play 60 player 0
    json "$trace" '.[-1].entities.player | .character.grounded and (.transform.position[2] + 2.5 | fabs) < 0.01'

    follow 2
    play 90 crate
    json "$trace" '.[-1].entities.crate.transform.position[1] - 0.5 | fabs < 0.02'
    sed 's/"body"/"bdoy"/' one.json >slip.json
    refuses 1 'did you mean "body"' "$drift" info slip.json
    rm slip.json refusal.txt

    follow 3
    play 30 near
    json "$trace" '.[-1].entities.near.transform.rotation[1] + (0.5 | sin) | fabs < 0.001'
    picture plain

    follow 4
    play 170 player,near 0
    json "$trace" '.[-1].entities | .player.Hero.embers == 1 and (has("near") | not) and .player.transform.position[2] > -2'
    picture tally
    [[ $(md5sum <../plain.png) != $(md5sum <../tally.png) ]]

    # Of two jumps that differ only in their timing, one meets the ball.
    follow 5
    play 200 player 67 147
    json "$trace" '.[-1].entities.player.Hero.embers == 1 and all(.entities.player.transform.position[1] > -0.1)'
    play 200 player 0 80
    json "$trace" '.[-1].entities.player.Hero.embers == 2'

    follow 6
    play 260 player,ferry 0 80
    json "$trace" '.[-1].entities | has("ferry") and .player.Hero.embers == 2 and .player.transform.position[2] > -1'

    follow 7
    play 260 player 0 80
    play 5 player,ferry
    json "$trace" '.[-1].entities | has("ferry") and .player.Hero.embers == 2'

    # The first ember is met between these two stretches.
    follow 8
    rm -r "$XDG_DATA_HOME"
    echo '[{"tick": 0, "action": "move", "value": [0, 1]}]' >../walk.json
    "$drift" run . --headless --ticks 70 --input ../walk.json --audio ../mix.wav >/dev/null
    node "$DRIFT_SOURCE/tests/examples/measure.js" ../mix.wav 20 40 50 70 >../heard.jsonl
    json ../heard.jsonl '.[0].level > -50 and .[1].level > .[0].level + 10'

    follow 9
    grep -qx '1 passed, 0 failed' ../said.txt

    follow 10
    [[ $(grep -c '^## ' "$page") == "$followed" ]]
}

check each_step_does_what_it_says

#!/usr/bin/env bash
# The example of input, played from outside.
source tests/support/test.sh

play() {
    XDG_DATA_HOME=$PWD/data "$drift" run "$DRIFT_SOURCE/examples/controls" --headless --input input.json "$@"
}

# Half a second at half of 2.8 radians a second, and then 2 m forward.
scripted_look_turns_the_walk_and_a_throw_rewinds_and_replays() {
    echo '[{"tick": 0, "action": "throw", "value": 1}, {"tick": 1, "action": "look", "value": [0.5, 0.2]},
        {"tick": 31, "action": "look", "value": [0, 0]}, {"tick": 31, "action": "move", "value": [0, 1]},
        {"tick": 61, "action": "move", "value": [0, 0]}]' >input.json
    play --ticks 90 --trace trace.jsonl --watch player --record run.replay >plain.txt
    json trace.jsonl '.[-1].entities.player.transform.position |
        (.[0] - 2 * (0.7 | sin) | fabs) < 0.05 and (.[2] - 3 + 2 * (0.7 | cos) | fabs) < 0.05'
    play --ticks 90 --check-rollback 4 | cmp - plain.txt
    "$drift" run "$DRIFT_SOURCE/examples/controls" --headless --replay run.replay | cmp - plain.txt
    [[ ! -e data ]]
}

check scripted_look_turns_the_walk_and_a_throw_rewinds_and_replays

#!/usr/bin/env bash
# Checkpoints, replays and rollback from the command line, and the JSON Schema of scenes.
source tests/support/test.sh
scene=$DRIFT_SOURCE/tests/cross/scenes/characters.json
input=$DRIFT_SOURCE/tests/cross/inputs/characters.json
pile=$DRIFT_SOURCE/tests/cross/scenes/pile.json

play() {
    "$drift" run "$scene" --headless "$@"
}

a_run_in_three_parts_through_one_file_ends_as_the_whole_does() {
    play --input "$input" --ticks 70 --save game.save >/dev/null
    play --input "$input" --ticks 70 --load game.save --save game.save >/dev/null
    [[ $(play --input "$input" --ticks 60 --load game.save) == "$(play --input "$input" --ticks 200)" ]]
    "$drift" info game.save --json >info.json
    json info.json '.[0] | .kind == "checkpoint" and .tick == 140'
}

a_replay_plays_to_its_end_from_any_tick_and_under_rollback() {
    local recorded
    recorded=$(play --input "$input" --ticks 700 --record run.replay)
    [[ $recorded != "$(play --ticks 700)" ]]
    [[ $(play --replay run.replay) == "$recorded" ]]
    [[ $(play --replay run.replay --seek 650 --check-rollback 8 --threads 2) == "$recorded" ]]
    [[ $(play --replay run.replay --seek 100 --ticks 20) == "$(play --input "$input" --ticks 120)" ]]
    [[ $("$drift" run "$pile" --headless --replay run.replay 2>warning.txt) == "$recorded" ]]
    grep -q 'no longer starts as it did' warning.txt
}

options_that_contradict_each_other_are_refused() {
    play --ticks 5 --record run.replay --save game.save >/dev/null
    refuses 2 'leave out --input' play --replay run.replay --input "$input"
    refuses 2 '--seek needs --replay' play --ticks 1 --seek 3
    refuses 1 'it is 5 ticks long' play --replay run.replay --seek 6
    refuses 1 'run.replay: this is a replay, not a checkpoint' play --ticks 1 --load run.replay
    refuses 1 'will not be written over' play --replay run.replay --record run.replay
    refuses 1 'cannot share one file' play --ticks 1 --record both --save both
    echo '[{"tick": 0, "command": "enter_plaice"}]' >typo.json
    refuses 1 'did you mean "enter_place"?' play --ticks 1 --input typo.json
}

no_output_is_written_over_a_scene_or_prefab_that_the_game_reads() {
    mkdir game
    echo '{"drift": 1, "scene": "world.json"}' >game/drift.json
    echo '{"drift": 1, "entities": [{"prefab": "part.json"}]}' >game/world.json
    echo '{"drift": 1}' >game/part.json
    refuses 1 'will not be written over' "$drift" run game --headless --ticks 1 --save game/world.json
    refuses 1 'will not be written over' "$drift" run game --headless --ticks 1 --record game/part.json
    "$drift" info game >/dev/null
}

a_player_save_is_not_taken_for_a_scene() {
    refuses 1 'this is a player save' "$drift" info "$DRIFT_SOURCE/tests/fixtures/quest-1.save.json"
}

a_full_disk_or_a_kill_during_a_save_leaves_the_last_one_whole() {
    "$drift" run "$pile" --headless --ticks 1 --save game.save >/dev/null
    cp game.save kept
    # Past the limit a write fails if the signal is ignored, and else kills the writer.
    (trap '' XFSZ && ulimit -f 8 &&
        refuses 1 'game.save: cannot write it' "$drift" run "$pile" --headless --ticks 9 --save game.save)
    local status=0
    (ulimit -c 0 -f 8 && "$drift" run "$pile" --headless --ticks 9 --save game.save) 2>/dev/null || status=$?
    [[ $(kill -l "$status") == XFSZ ]]
    cmp game.save kept
    [[ $(ls) == $'game.save\nkept\nrefusal.txt' ]]
}

# Prints the files that the schema refuses.
validate() {
    /usr/bin/python3 - "$@" <<'END'
import json, re, sys, jsonschema
schema = json.load(open("schema.json"))
jsonschema.Draft7Validator.check_schema(schema)
for path in sys.argv[1:]:
    scene = json.loads(re.sub(r"(?m)^\s*//.*$", "", open(path).read()))
    if not jsonschema.Draft7Validator(schema).is_valid(scene):
        print(path)
END
}

the_json_schema_takes_the_scenes_that_drift_does_and_refuses_their_faults() {
    "$drift" reference "$DRIFT_SOURCE/tests/cross/scenes/scripts.json" --json -o schema.json
    validate "$DRIFT_SOURCE"/tests/cross/scenes/*.json "$DRIFT_SOURCE"/examples/first-scene/yard.json \
        "$DRIFT_SOURCE"/examples/rewind/scenes/{crate,stack,swing,garden}.json >refused.txt
    [[ ! -s refused.txt ]] || { cat refused.txt && false; }
    local fault count=0
    for fault in '"colider": {}' '"collider": {"sphere": -1}' '"collider": {"sphere": 1, "box": [1, 1, 1]}' \
        '"transform": {"position": [1, 2]}' '"light": {"type": "moon"}' '"character": {"player": 0.5}' \
        '"parent": 3' '"name": "#1"' '"collider": {"hull": [[0, 0, 0]]}'; do
        echo "{\"drift\": 1, \"entities\": [{$fault}]}" >"bad$((++count)).json"
        refuses 1 "bad$count.json:" "$drift" info "bad$count.json"
    done
    [[ $(validate bad*.json | wc -l) == "$count" ]]
}

it_does_the_same_for_a_games_manifest() {
    "$drift" reference --json -o schema.json
    echo '{"drift": 1}' >world.json
    echo '{"drift": 1, "scene": "world.json", "title": "A", "id": "a", "version": 2, "layers": ["b"], "scripts": [],
        "actions": {"use": "e", "aim": {"up": ["i", "pad_select"], "stick": "right"}}, "render": {"dither": false}}' >drift.json
    "$drift" info . >/dev/null
    [[ -z $(validate drift.json "$DRIFT_SOURCE"/examples/*/drift.json) ]]
    local fault count=0
    for fault in '"entities": []' '"titel": "A"' '"id": ""' '"version": -1' '"layers": ["a", "a"]' \
        '"actions": {"use": "esc"}' '"actions": {"use": ["a", "b", "c", "d", "e"]}' '"actions": {"heading": "h"}' \
        '"actions": {"aim": {"north": "i"}}' '"settings": {"tick_rate": 0}'; do
        echo "{\"drift\": 1, \"scene\": \"world.json\", $fault}" | tee "bad$((++count)).json" >drift.json
        refuses 1 drift.json: "$drift" info .
    done
    echo '{"drift": 1, "title": "A"}' >"bad$((++count)).json"
    [[ $(validate bad*.json | wc -l) == "$count" ]]
}

check a_run_in_three_parts_through_one_file_ends_as_the_whole_does
check a_replay_plays_to_its_end_from_any_tick_and_under_rollback
check options_that_contradict_each_other_are_refused
check no_output_is_written_over_a_scene_or_prefab_that_the_game_reads
check a_player_save_is_not_taken_for_a_scene
check a_full_disk_or_a_kill_during_a_save_leaves_the_last_one_whole
check the_json_schema_takes_the_scenes_that_drift_does_and_refuses_their_faults
check it_does_the_same_for_a_games_manifest

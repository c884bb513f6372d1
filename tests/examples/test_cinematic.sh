#!/usr/bin/env bash
# The example of cameras, the manual's, and what a cinematic and the first person put on the screen.
source tests/support/test.sh
play=("$drift" run "$DRIFT_SOURCE/examples/cinematic" --headless)

the_opening_lights_the_lamp_and_lets_the_player_go_whether_watched_or_skipped() {
    echo '[{"tick": 0, "action": "move", "value": [1, 0]}]' >watch.json
    jq '. + [{"tick": 9, "action": "jump", "value": 1}]' watch.json >early.json
    "${play[@]}" --ticks 870 --input watch.json --trace watched.jsonl --watch player,flame >/dev/null
    json watched.jsonl '.[830].entities.player.transform.position[0] < 0.1 and .[-1].entities.player.transform.position[0] > 1'
    json watched.jsonl '.[530].entities.flame.light == null and .[550].entities.flame.light != null'
    "${play[@]}" --ticks 60 --input early.json --check-rollback 3 --trace skipped.jsonl --watch player,flame >/dev/null
    json skipped.jsonl '.[-1].entities | .player.transform.position[0] > 1 and .flame.light != null'
}

every_camera_is_drawn_with_no_warning_and_changes_no_fingerprint() {
    jq -n '[{tick: 2, action: "jump", value: 1}] + [range(8) | {tick: (5 + 2 * .), action: "next", value: ((. + 1) % 2)}]' >tour.json
    local plain
    plain=$("${play[@]}" --ticks 22 --input tour.json --check-rollback 3)
    [[ $("${play[@]}" --ticks 22 --input tour.json --lead-in 21 --backend null --size 64x36 --stats stats.json 2>log.txt) == "$plain" ]]
    diff /dev/null log.txt
}

the_manuals_scene_and_script_run_with_no_warning() {
    awk '/^```(json|drs)$/ { file = "sample." substr($0, 4); next } /^```$/ { file = "" } file { print >file }' \
        "$DRIFT_SOURCE/docs/cinematics.md"
    jq '.scripts = ["sample.drs"]' sample.json >scene.json
    "$drift" run scene.json --headless --ticks 250 --backend null --size 64x36 --stats stats.json 2>&1 >/dev/null | diff /dev/null -
}

# picture ENTITIES: its checksum, in the dark.
picture() {
    echo '{"drift": 1, "entities": [{"name": "body", "transform": {}}, '"$1"']}' >scene.json
    "$drift" run scene.json --headless --ticks 1 --size 64x36 --env none --exposure 1 --quality low --screenshot picture.png >/dev/null
    cksum <picture.png
}

the_first_person_hides_the_body_and_a_line_shows_only_in_its_time() {
    local nose='{"parent": "body", "transform": {"position": [0, 1.65, -1]}, "mesh": {"sphere": 0.3}, "material": {"unlit": true}}'
    local eye='"camera": {"follow": "body"}' lines='"duration": 9, "playing": true, "bars": 0, "lines": [{"start": 2, "end": 5, "text": "Hello"}]'
    local empty
    empty=$(picture "$nose, {$eye, \"first_person\": {}, \"cinematic\": {$lines}}")
    [[ $(picture "{$eye}") == "$empty" ]]
    [[ $(picture "$nose, {$eye, \"first_person\": {\"hides_body\": false}}") != "$empty" ]]
    [[ $(picture "{$eye, \"cinematic\": {$lines, \"time\": 3}}") != "$empty" ]]
}

check the_opening_lights_the_lamp_and_lets_the_player_go_whether_watched_or_skipped
check every_camera_is_drawn_with_no_warning_and_changes_no_fingerprint
check the_manuals_scene_and_script_run_with_no_warning
check the_first_person_hides_the_body_and_a_line_shows_only_in_its_time

#!/ usr / bin / env bash
#The platform game, played by its demo and by a player's input.
source tests/support/test.sh
example=$DRIFT_SOURCE/examples/platformer

#demo GAME TICKS OPTION...
demo() {
    echo '[{"tick": 1, "command": "emit", "value": {"event": "Demo", "fields": "{}"}}]' >demo.json
    "$drift" run "$1" --headless --input demo.json --ticks "${@:2}"
}

#last GAME TICKS writes where the demo has got to by then, as last.json.
last() {
    demo "$1" "$2" --save end.checkpoint >/dev/null
    "$drift" run "$1" --headless --load end.checkpoint --ticks 0 --trace last.json --watch hero >/dev/null
}

its_scripts_are_tidy() {
    "$drift" script check "$example" 2>&1 | diff /dev/null -
    "$drift" script format --check "$example"
}

the_demo_reaches_the_goal_by_every_obstacle() {
    demo "$example" 3600 --trace trace.jsonl --watch hero >/dev/null 2>log.txt
    diff /dev/null log.txt
    json trace.jsonl 'map(.entities.hero) | (last.Hero | .won and .falls == 0 and .stars >= 14) and (map(.character)
        | any(.crouched) and (map(select(.sliding)) | length > 20) and any(.swimming) and any(.grounded and .up[1] < 0)
        and ["meadow/stairs", "meadow/slope", "ruins/crate", "crossing/ferry", "crossing/turntable", "crossing/barge",
             "ascent/lift", "ascent/called", "ascent/moon"] - map(.support) == [])'
}

#The tower's top is at 8.3 m, and the pool beyond it is below 2 m.
the_tower_cannot_be_passed_without_the_crate() {
    last "$example" 1100
    json last.json '.[0].entities.hero.transform.position[1] < 2'
    cp -r "$example" game
    sed -i 's/push_force": [0-9]*/push_force": 0/' game/parts/rabbit.json
    last game 1100
    json last.json '.[0].entities.hero | .Hero.falls == 0 and (.transform.position[1] | . > 5 and . < 6)'
}

it_plays_the_same_in_rollbacks() {
    demo "$example" 1100 >plain.txt
    demo "$example" 1100 --check-rollback 3 | diff plain.txt -
}

#A whole jump is 10.5 ^ 2 / (2 * 2.6 * 9.81) = 2.16 m high.
a_player_skips_the_opening_hops_jumps_and_comes_back_from_a_fall() {
    jq -n '[[0, "move", [0, -1]], [20, "move", [0, 0]], [30, "jump", 1], [31, "jump", 0], [60, "jump", 1],
        [62, "jump", 0], [120, "jump", 1], [170, "jump", 0], [180, "move", [0, -1]], [250, "move", [0, 0]]]
        | map({tick: .[0], action: .[1], value: .[2]})' >input.json
    "$drift" run "$example" --headless --input input.json --ticks 330 --trace trace.jsonl --watch hero >/dev/null
    json trace.jsonl 'map(.entities.hero.transform.position) | (.[:60] | all(.[1] < 0.01 and (.[2] - 3 | fabs) < 0.05))
        and (.[60:120] | map(.[1]) | max | . > 0.3 and . < 1) and (.[120:180] | map(.[1]) | max - 2.16 | fabs < 0.01)'
    json trace.jsonl 'last.entities.hero | .Hero.falls == 1 and .character.grounded and .transform.position[2] < 4'
}

a_pendulum_knocks_the_rabbit_off_the_bridge_and_shakes_the_camera() {
    cp -r "$example" game
    sed -i 's/\[0, 0, 3\]}/[0, 1.1, -45.5]}, "parent": "crossing"/' game/course/world.json
    "$drift" run game --headless --ticks 160 --trace trace.jsonl --watch hero,camera >/dev/null
    json trace.jsonl 'map(.entities) | .[30].hero.character.support == "crossing/bridge" and last.hero.Hero.falls == 1
        and any(.camera.camera_shake.strength > 0.5)'
}

check its_scripts_are_tidy
check the_demo_reaches_the_goal_by_every_obstacle
check the_tower_cannot_be_passed_without_the_crate
check it_plays_the_same_in_rollbacks
check a_player_skips_the_opening_hops_jumps_and_comes_back_from_a_fall
check a_pendulum_knocks_the_rabbit_off_the_bridge_and_shakes_the_camera

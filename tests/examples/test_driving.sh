#!/usr/bin/env bash
# The example of vehicles, and the ragdoll of the character's.
source tests/support/test.sh
play=("$drift" run "$DRIFT_SOURCE/examples/driving" --headless)

the_rivals_wait_for_the_player_and_then_fly_from_the_ramps_and_finish_a_lap() {
    echo '[{"tick": 30, "action": "move", "value": [0, 1]}, {"tick": 45, "action": "move", "value": [0, 0]}]' >input.json
    "${play[@]}" --ticks 1900 --input input.json --trace trace.jsonl --watch blue >/dev/null 2>log.txt
    diff /dev/null log.txt
    json trace.jsonl 'map(.entities.blue) | (.[30].vehicle.speed | fabs) < 0.1
        and (map(.transform.position[1]) | max) > 2 and (.[-1].Racer.best | . > 24 and . < 30)'
}

the_player_slides_on_the_handbrake_is_put_back_and_it_all_rewinds() {
    echo '[{"tick": 0, "action": "move", "value": [0, 1]}, {"tick": 150, "action": "move", "value": [-1, 1]},
        {"tick": 160, "action": "jump", "value": 1}, {"tick": 200, "action": "reset", "value": 1}]' >input.json
    local plain
    plain=$("${play[@]}" --ticks 205 --input input.json --check-rollback 2 --trace trace.jsonl --watch 'player,player/rear left')
    json trace.jsonl 'map(.entities) | .[150].player.vehicle.gear == 2 and .[195]["player/rear left"].wheel.side_slip > 0.3
        and (.[-1].player.vehicle.speed | fabs) < 1'
    [[ $("${play[@]}" --ticks 205 --input input.json --lead-in 20 --backend null --stats stats.json 2>log.txt) == "$plain" ]]
    diff /dev/null log.txt
    json stats.json '.[0].faults == 0'
}

the_hero_trips_comes_to_rest_and_gets_up_and_it_all_rewinds() {
    echo '[{"tick": 0, "action": "move", "value": [0.3, -1]}, {"tick": 50, "action": "trip", "value": 1},
        {"tick": 60, "action": "move", "value": [0, 0]}]' >input.json
    "$DRIFT_BUILD/examples/character" --headless --ticks 420 --input input.json --check-rollback 2 \
        --trace trace.jsonl --watch hero >/dev/null
    json trace.jsonl 'map(.entities.hero) | .[100].ragdoll.active and .[100].ragdoll_state.bones[0].head[1] < 0.5
        and (.[-1] | .character.grounded and .ragdoll_state == null)'
}

check the_rivals_wait_for_the_player_and_then_fly_from_the_ramps_and_finish_a_lap
check the_player_slides_on_the_handbrake_is_put_back_and_it_all_rewinds
check the_hero_trips_comes_to_rest_and_gets_up_and_it_all_rewinds

source tests/support/test.sh
playground=$DRIFT_BUILD/examples/physics

# play ACTION OPTION...: presses that, and then throws a ball.
play() {
    echo "[{\"tick\": 1, \"action\": \"$1\", \"value\": 1}, {\"tick\": 5, \"action\": \"throw\", \"value\": 1}]" >input.json
    "$playground" --headless --ticks 20 --input input.json "${@:2}" >/dev/null 2>errors.txt
    [[ ! -s errors.txt ]]
}

each_scene_can_be_switched_to_and_drawn() {
    local counts=()
    for action in shapes joints next pyramid pile chains; do
        play "$action" --backend null --stats stats.json
        counts+=("$(jq .objects stats.json)")
    done
    # With the hills, the square, the player and the ball.
    [[ ${counts[*]} == '103 30 30 175 1964 333' ]]
}

a_key_shows_the_debug_lines() {
    local run=("$playground" --headless --ticks 5 --size 96x54 --quality low)
    echo '[{"tick": 1, "action": "lines", "value": 1}]' >input.json
    "${run[@]}" --input input.json --screenshot key.png
    "${run[@]}" --set debug_lines=all --screenshot setting.png
    "${run[@]}" --screenshot plain.png
    cmp key.png setting.png
    [[ $(md5sum <key.png) != $(md5sum <plain.png) ]]
}

check each_scene_can_be_switched_to_and_drawn
check a_key_shows_the_debug_lines

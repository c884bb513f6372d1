source tests/support/test.sh

each_scene_can_be_switched_to_and_drawn() {
    local counts=()
    for scene in pile chains pyramid; do
        echo "[{\"tick\": 1, \"action\": \"$scene\", \"value\": 1}, {\"tick\": 5, \"action\": \"throw\", \"value\": 1}]" >input.json
        "$DRIFT_BUILD/examples/physics" --headless --ticks 20 --input input.json --backend null --stats stats.json 2>errors.txt
        [[ ! -s errors.txt ]]
        counts+=("$(jq .objects stats.json)")
    done
    # With the ground, the player and the ball.
    [[ ${counts[*]} == '1963 323 174' ]]
}

check each_scene_can_be_switched_to_and_drawn

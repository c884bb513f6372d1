#!/usr/bin/env bash
# The scripted example, played from outside.
source tests/support/test.sh

play() {
    "$drift" run "$DRIFT_SOURCE/examples/fireflies" --headless "$@"
}

# To 2 m from the beacon, and then round it at 4 m/s, a quarter of a metre wider for each radian.
spiral() {
    jq -n '[{tick: 0, action: "move", value: [-0.25, 0.97]}] + [range(0; 2400; 5) | {tick: (. + 60), action: "move",
        value: (((. / 60 * 4 * 0.5 + 4 | sqrt) - 2) * 4 | [cos, sin])}]' >input.json
}

a_walk_through_the_glade_lights_the_beacon_and_rewinds_on_the_way() {
    spiral
    play --input input.json --ticks 2700 --trace trace.jsonl --watch beacon >/dev/null 2>log.txt
    json trace.jsonl '.[0].entities.beacon.Beacon.guests == 0 and
        (.[-1].entities.beacon | .Beacon.guests == 12 and .light.intensity == 24)'
    [[ $(grep -c 'to go' log.txt) == 11 ]] && grep -q 'The beacon is lit' log.txt
    [[ $(play --input input.json --ticks 600 2>/dev/null) == $(play --input input.json --ticks 600 --check-rollback 8 2>/dev/null) ]]
}

nothing_is_written_over_a_script_even_an_imported_one() {
    cp -r "$DRIFT_SOURCE/examples/fireflies" game
    refuses 1 flight.drs "$drift" run game --headless --ticks 1 --save game/flight.drs
    cmp game/flight.drs "$DRIFT_SOURCE/examples/fireflies/flight.drs"
}

check a_walk_through_the_glade_lights_the_beacon_and_rewinds_on_the_way
check nothing_is_written_over_a_script_even_an_imported_one

#!/usr/bin/env bash
# The night market, seen and walked from outside.
source tests/support/test.sh
market=$DRIFT_BUILD/examples/night-market

# draw NAME OPTION... writes NAME.png and NAME.json, as cheaply as a software driver can.
draw() {
    "$market" --headless --ticks 0 --size 32x18 --quality low --set probe_size=16 --set shadow_taps=4 \
        --screenshot "$1.png" --stats "$1.json" "${@:2}" >/dev/null 2>said.txt
    [[ ! -s said.txt ]]
}

its_first_view_shows_over_300_lamps_within_every_budget() {
    draw all --set lamp_shadows=30 --set lamp_shadow_size=32
    json all.json '.[0] | .lights_shown > 300 and .lights_left_out == 0 and .lamp_shadows > 10
        and .shadows_left_out == 0 and .probe_faces_drawn == 6 and .volumes_left_out == 0 and .faults == 0'

    draw few --set lights=20 --set lamp_shadows=2 --set lamp_shadow_size=32
    json few.json '.[0] | .lights_shown == 20 and .lights_left_out > 280 and .lamp_shadows <= 2'
    # Unlit houses pack into less.
    (($(stat -c %s few.png) < $(stat -c %s all.png)))
}

the_visitor_walks_to_the_gate_while_the_walker_goes_round() {
    echo '[{"tick": 0, "action": "heading", "value": 0.04},
           {"tick": 0, "action": "move", "value": [0, 1]}]' >input.json
    "$market" --headless --input input.json --ticks 1440 --trace trace.jsonl --watch player,street/walker >/dev/null
    json trace.jsonl '.[-1].entities.player.transform.position | .[1] > -0.05 and .[2] < -40 and .[2] > -41'
    json trace.jsonl 'map(.entities["street/walker"].transform.position[2]) | min < -16 and (.[0] - .[-1] | fabs) < 0.01'
}

check its_first_view_shows_over_300_lamps_within_every_budget
check the_visitor_walks_to_the_gate_while_the_walker_goes_round

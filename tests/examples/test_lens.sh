#!/usr/bin/env bash
# The examples of the lens and of a game's own passes.
source tests/support/test.sh

each_step_of_the_tour_can_be_drawn_and_it_comes_round_again() {
    jq -n '[range(16) | {tick: (. * 2), action: "next", value: true}, {tick: (. * 2 + 1), action: "next", value: false}]' >input.json
    local step
    for step in {0..16}; do
        "$drift" run "$DRIFT_SOURCE/examples/lens" --headless --input input.json --ticks $((step * 2)) --backend null \
            --size 64x36 --frames 2 --stats "$step.json" >/dev/null 2>>log.txt
    done
    diff /dev/null log.txt
    cat {0..16}.json >all.json
    json all.json 'all(.faults == 0) and .[0].drawn_width == 64 and .[12].drawn_width == 32 and
        .[14].drawn_width == 32 and .[16].drawn_width == 64 and .[15].draws != .[1].draws and .[1].draws < .[2].draws'
}

the_passes_show_until_their_keys_are_pressed_and_both_back_ends_move_the_motes_alike() {
    local play=("$DRIFT_BUILD/examples/custom-pass" --headless --ticks 30 --size 96x54 --quality low --set shadows=false) pass
    "${play[@]}" --screenshot both.pfm --stats stats.json >/dev/null
    json stats.json '.[0] | .faults == 0'
    for pass in scanner motes; do
        echo "[{\"tick\": 0, \"action\": \"$pass\", \"value\": true}]" >input.json
        "${play[@]}" --input input.json --screenshot "no-$pass.pfm" >/dev/null
    done
    [[ $(md5sum ./*.pfm | cut -c 1-32 | sort -u | wc -l) == 3 ]]

    # GLES has no compute jobs.
    "${play[@]}" --screenshot gles.pfm --backend gles >/dev/null
    awk "BEGIN { exit !($(difference both.pfm gles.pfm) < $(difference both.pfm no-motes.pfm) / 10) }"
}

difference() {
    paste <(tail -c $((96 * 54 * 12)) "$1" | od -An -v -tf4 -w4) <(tail -c $((96 * 54 * 12)) "$2" | od -An -v -tf4 -w4) |
        awk '{ sum += ($1 > $2 ? $1 - $2 : $2 - $1) } END { print sum }'
}

check each_step_of_the_tour_can_be_drawn_and_it_comes_round_again
check the_passes_show_until_their_keys_are_pressed_and_both_back_ends_move_the_motes_alike

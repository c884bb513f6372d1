#!/usr/bin/env bash
# The example of shader passes, a list, and geometry that a script writes.
source tests/support/test.sh
play=("$drift" run "$DRIFT_SOURCE/examples/pond" --headless)

it_rewinds_and_a_lead_in_computes_without_changing_the_game() {
    local plain
    plain=$("${play[@]}" --ticks 20 --check-rollback 4)
    [[ $("${play[@]}" --ticks 20 --lead-in 10 --backend null --stats stats.json 2>log.txt) == "$plain" ]]
    diff /dev/null log.txt
    json stats.json '.[0] | .faults == 0 and .pipelines_created_in_play == 0 and .moving == 0'
    refuses 2 '--lead-in needs' "${play[@]}" --ticks 1 --lead-in 1
}

check it_rewinds_and_a_lead_in_computes_without_changing_the_game

#!/usr/bin/env bash
# The example of cloth, and how a sheet is drawn.
source tests/support/test.sh
play=("$drift" run "$DRIFT_SOURCE/examples/cloth" --headless)

it_rewinds_while_the_ball_goes_through_the_curtains_and_is_slowed() {
    "${play[@]}" --ticks 145 --save before.checkpoint >/dev/null
    local plain
    plain=$("${play[@]}" --load before.checkpoint --ticks 25 --check-rollback 2 --trace trace.jsonl --watch ball)
    [[ $("${play[@]}" --ticks 170 --lead-in 3 --backend null --stats stats.json 2>log.txt) == "$plain" ]]
    diff /dev/null log.txt
    json stats.json '.[0] | .faults == 0 and .pipelines_created_in_play == 0'
    json trace.jsonl '.[0].entities.ball.body.velocity[2] == 6.5 and (.[-1].entities.ball.body.velocity[2] | . > 1 and . < 6)'
}

# picture EYE COMPONENTS: its checksum, with one sheet that glows in the dark.
picture() {
    echo '{"drift": 1, "entities": [{"material": {"color": [0, 0, 0], "specular": 0, "emissive": [1, 0, 0]}, '"$2"'}]}' >scene.json
    "$drift" run scene.json --headless --ticks 1 --size 8x8 --eye "$1" --target 0,0,0 --env none \
        --exposure 1 --quality low --screenshot picture.png >/dev/null
    cksum <picture.png
}

both_sides_show_whatever_the_material_says() {
    local sheet='"cloth": {"grid": {"size": [9, 9]}}' front
    front=$(picture 0,0,1 "$sheet")
    [[ $(picture 0,0,-1 "$sheet") == "$front" ]]
    [[ $(picture 0,0,-1 '"geometry": {"positions": [[-9, -9, 0], [9, -9, 0], [0, 9, 0]]}') != "$front" ]]
}

check it_rewinds_while_the_ball_goes_through_the_curtains_and_is_slowed
check both_sides_show_whatever_the_material_says

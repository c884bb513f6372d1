#!/usr/bin/env bash
# The examples of a character and of a crowd, and the command line's clips.
source tests/support/test.sh
character=("$DRIFT_BUILD/examples/character" --headless --demo)
biped=$DRIFT_SOURCE/tests/cross/models/biped.gltf

the_character_goes_through_every_state_and_rewinds() {
    local plain
    plain=$("${character[@]}" --check-rollback 3 --trace trace.jsonl --watch hero)
    json trace.jsonl '[.[1:][].entities.hero.animator.state] | unique == ["fall", "jump", "land", "move"]'
    # It has halted with a foot on each of two steps.
    json trace.jsonl '.[330].entities.hero.figure_state.feet | .[0].height - .[1].height - 0.17 | fabs < 0.001'
    [[ $("${character[@]}" --ticks 900 --lead-in 30 --backend null --stats stats.json 2>log.txt) == "$plain" ]]
    diff /dev/null log.txt
    json stats.json '.[0] | .faults == 0 and .pipelines_created_in_play == 0'
}

it_takes_a_model_of_anybodys() {
    need_data gltf/Knight/Knight.glb
    local model
    for model in Knight/Knight.glb Robot/robot.glb Fox/Fox.glb KenneyPlatformer/character.glb CesiumMan/CesiumMan.glb; do
        "${character[@]}" --model "$DRIFT_TEST_DATA/gltf/$model" --ticks 700 --lead-in 2 --backend null \
            --stats stats.json >/dev/null 2>log.txt
        diff /dev/null log.txt
    done
}

the_crowd_rewinds_and_its_thousands_are_a_few_objects() {
    "$DRIFT_BUILD/examples/crowd" --headless --ticks 30 --check-rollback 3 --backend null --stats stats.json >/dev/null
    json stats.json '.[0] | .faults == 0 and .objects == 18 and .triangles > 1000000'
}

picture() {
    "$drift" render "$biped" -o picture.png --size 32x32 --quality low --eye 0,1,4 --target 0,1,0 "$@"
    cksum <picture.png
}

a_model_is_listed_and_drawn_at_a_moment_of_a_clip() {
    "$drift" info "$biped" --json >info.json
    json info.json '.[0] | .clips[:2] == ["idle", "walk"] and .joints[1] == "hips"'
    local risen
    risen=$(picture --clip rise --time 0.5)
    [[ $(picture --clip rise --time 2.5) == "$risen" && $(picture --time 0.5) != "$risen" ]]
    refuses 1 'did you mean "rise"' "$drift" render "$biped" -o picture.png --clip rose
}

a_package_has_each_animator_and_its_libraries() {
    mkdir -p game/rules web
    touch web/{index.html,drift.js}
    printf '\0asm1' >web/drift-run.wasm # Only the gathering is tested.
    cp "$biped" game/biped.gltf
    cp "$biped" game/rules/moves.gltf
    echo '{"libraries": ["moves.gltf"]}' >game/rules/biped.json
    echo '{"drift": 1, "entities": [{"mesh": {"model": "biped.gltf"}, "animator": "rules/biped.json"}]}' >game/main.json
    DRIFT_WEB=$PWD/web "$drift" package game/main.json --target web -o site >/dev/null
    "$drift" run site/files/main.json --headless --ticks 1 >/dev/null
}

# Triangles drawn, where the figure hides those nodes.
caped() {
    echo '{"drift": 1, "entities": [{"name": "figure", "mesh": {"model": "'"$biped"'"}, "animator": {"hidden": ['"$1"']}},
        {"parent": "figure", "garment": {"drape": {"joint": "head"}, "fabric": {"inertia": 0.5}}}]}' >caped.json
    "$drift" run caped.json --headless --ticks 1 --backend null --stats stats.json >/dev/null
    jq .triangles stats.json
}

a_garment_is_hidden_with_its_joint() {
    (($(caped '') > $(caped '"head"') + 1000))
}

check the_character_goes_through_every_state_and_rewinds
check it_takes_a_model_of_anybodys
check the_crowd_rewinds_and_its_thousands_are_a_few_objects
check a_model_is_listed_and_drawn_at_a_moment_of_a_clip
check a_package_has_each_animator_and_its_libraries
check a_garment_is_hidden_with_its_joint

#!/usr/bin/env bash
# The engine's libraries, by the scripts of bound/, which test themselves; and what they refuse.
source tests/support/test.sh
bound=$DRIFT_SOURCE/tests/game/bound
export XDG_DATA_HOME=data

they_pass_on_both_back_ends_and_leave_no_files() {
    "$drift" script test "$bound" >machine.txt
    "$drift" script test $(grep -l @test "$bound"/*.drs) --native | diff - machine.txt
    [[ ! -e data ]]
}

# faults TEXT IMPORT STATEMENT
faults() {
    printf '%s\nfn main(world: World) {\n%s\n}\n' "$2" "$3" >game/main.drs
    refuses 1 "$1" "$drift" script run game/main.drs
    grep -q '^game/main.drs:3:' refusal.txt
}

a_script_reads_nothing_outside_its_games_folder() {
    cp -r "$bound" game
    echo '{"drift": 1}' >secret.json
    ln -s ../secret.json game/link.json
    local path
    for path in ../secret.json "$PWD/secret.json" parts/../../secret.json link.json; do
        faults "game's folder" 'import { open } from "drift/json"' "json.open(\"$path\")"
        faults "game's folder" 'import { place } from "drift/entities"' "entities.place(\"$path\", vec3(0, 0, 0))"
        faults "game's folder" 'import { named } from "drift/entities"' \
            "entities.named(\"root\").mesh = mesh { model: \"$path\" }"
        faults "game's folder" 'import { named } from "drift/entities"' \
            "entities.named(\"root\").mesh = mesh { compound: [part { model: \"$path\" }] }"
    done
}

a_slip_names_the_scripts_line_and_what_was_meant() {
    cp -r "$bound" game
    faults 'did you mean "root"' 'import { named } from "drift/entities"' 'entities.named("rot")'
    faults 'did you mean "Marked"' 'import { first } from "drift/entities"' 'entities.first("Markd")'
    faults 'did you mean "fire"' 'import { held } from "drift/input"' 'input.held("fir")'
    faults 'waves.json:2:12: there is no "waves.0.size"' 'import { open, number } from "drift/json"' \
        'json.number(json.open("parts/waves.json"), "waves.0.size")'
    faults 'waves.json:1:11: title' 'import { open, flag } from "drift/json"' 'json.flag(json.open("parts/waves.json"), "title")'
    faults 'collider.sphere' 'import { named } from "drift/entities"' 'entities.named("root").collider = collider { sphere: -1 }'
    faults 'did you mean "ghosts"' 'import { layer } from "drift/physics"' 'physics.layer("ghost")'
    faults 'abs(' 'import { abs } from "std/math"' 'let least: i8 = -128 print("{}", math.abs(least))'
    echo 'fn slip() { 1 + }' >>game/tags.drs
    echo 'fn fine() { }' >game/parts/fine.drs
    refuses 1 'game/tags.drs:' "$drift" script check game/parts/fine.drs game/tags.drs
    [[ $(grep -c '^game/.*: [0-9]* errors\?$' refusal.txt) == 1 ]]
    cp "$bound/tags.drs" game
    faults 'not for a tick' 'import { screen } from "drift/draw"' 'draw.screen()'
    faults 'did you mean `transform`' 'import { named } from "drift/entities"' 'entities.named("root").transfrom.scale.x = 1'
}

a_name_that_was_not_imported_is_traced_to_its_library() {
    cp -r "$bound" game
    faults 'import { WHITE } from "drift/draw"' '' 'print(WHITE)'
    faults 'import { Ease } from "drift/tween"' '' 'print(Ease.In)'
    faults 'import { Rang } from "drift/timers"' '' 'emit Rang { }'
    faults 'import { scaleTo } from "drift/tween"' '' 'spawn scaleTo()'
    faults 'write `draw.text`' 'import { text } from "drift/draw"' 'text("a")'
    faults 'e.transform.position' 'import { named } from "drift/entities"' 'print(entities.named("root").position)'
}

a_bad_list_shape_or_name_is_refused_with_its_cause() {
    cp -r "$bound" game
    local named='import { named } from "drift/entities"' root='entities.named("root")'
    faults 'collider.hull' "$named" "$root.collider = collider { hull: [vec3(0, 0, 0)] }"
    faults 'part.sphere' "$named" "$root.mesh = mesh { compound: [part { sphere: -1 }] }"
    faults 'give only one' "$named" "$root.mesh = mesh { compound: [part { sphere: 1, capsule_height: 2 }] }"
    faults 'gives a copy' "$named" "push($root.collider.hull, vec3(0, 0, 0))"
    faults 'gives a copy' "$named" "$root.platform.points[0].yaw = 1"
    faults 'no collider that is a heightfield' "$named"' import { heightAt, of } from "drift/terrain"' \
        "terrain.heightAt(terrain.of($root), 0, 0)"
    faults 'box.size' 'import { overlapBox } from "drift/physics"' \
        'physics.overlapBox(vec3(0, 0, 0), quat(0, 0, 0, 1), vec3(1, 0, 1))'
    faults 'ball.radius' 'import { overlap } from "drift/physics"' 'physics.overlap(vec3(0, 0, 0), -1)'
    faults '"root"' 'import { createNamed } from "drift/entities"' 'entities.createNamed("root", vec3(0, 0, 0))'
    faults 'at most 256' 'import { around } from "drift/entities"' 'entities.around("Marked", vec3(0, 0, 0), 1, 257)'
}

any_scene_of_a_game_plays_with_that_games_scripts_and_actions() {
    echo '[{"tick": 0, "action": "fire", "value": 1}]' >input.json
    (cd "$bound/parts" && "$drift" run lamp.json --headless --ticks 1 --input "$OLDPWD/input.json" \
        --trace "$OLDPWD/trace.jsonl" --watch bulb >/dev/null)
    json trace.jsonl '.[1].entities.bulb.Marked == {}'
}

# Each loop has too few turns to use up the budget, unless the engine's work is counted too.
the_engines_dear_work_is_paid_for() {
    cp -r "$bound" game
    local work
    for work in 'root.transform.position.x = 1' 'entities.moveTo(root, vec3(0, 0, 0))' \
        'for j in 0..20 { entities.position(leaf) }' 'persistence.remove(store, "key")' \
        'for j in 0..20 { root.collider.friction = 1 }'; do
        echo "import { create, moveTo, position, setParent } from \"drift/entities\"
        import { remove } from \"drift/persistence\"
        fn main(world: World, store: Store) {
            let root = entities.create(vec3(0, 0, 0))
            var leaf = root
            for i in 0..30 {
                let child = entities.create(vec3(0, 0, 0))
                entities.setParent(child, leaf)
                leaf = child
            }
            for i in 0..300 { $work }
        }" >game/main.drs
        refuses 1 'main.drs:11:' "$drift" script run game/main.drs --budget 100000
        grep -q budget refusal.txt
    done
}

# picture NAME STATEMENTS [ENTITY [OPTION...]]
picture() {
    mkdir -p "$1"
    printf '%s\n' 'import { box, outline, sphere } from "drift/draw"' 'import { exposure, veil } from "drift/render"' \
        "fn draw(renderer: Renderer) { $2 }" >"$1/show.drs"
    echo '{"drift": 1, "scripts": ["show.drs"], "render": {"exposure": 0.5}, "entities": ['"${3-}"'
        {"transform": {"position": [0, 0, 5]}, "camera": {}}]}' >"$1/scene.json"
    "$drift" run "$1/scene.json" --headless --ticks 1 --size 64x36 --quality low --screenshot "$1.png" "${@:4}" >/dev/null 2>&1
}

what_a_script_draws_is_what_a_scene_would_show() {
    picture drawn 'draw.box(vec3(-2, 0, 0), quat(0, 0.6, 0, 0.8), vec3(1, 2, 3), vec4(1, 0, 0, 1))
        draw.sphere(vec3(2, 0, 0), 1.5, vec4(0, 0, 1, 0.5))'
    picture placed '' '{"transform": {"position": [-2, 0, 0], "rotation": [0, 0.6, 0, 0.8]},
        "mesh": {"box": [1, 2, 3]}, "material": {"color": [1, 0, 0]}},
        {"transform": {"position": [2, 0, 0]}, "mesh": {"sphere": 1.5},
        "material": {"color": [0, 0, 1], "alpha": 0.5, "alpha_mode": "blend"}},'
    cmp drawn.png placed.png
    picture outlined 'draw.outline(Outline.Shapes)' '{"collider": {"sphere": 1}},'
    picture set '' '{"collider": {"sphere": 1}},' --set debug_lines=shapes
    cmp outlined.png set.png
    picture empty ''
    picture bright 'render.exposure(renderer, 2)'
    picture veiled 'render.veil(renderer, 1, 0, 0, 0.5)'
    [[ $(md5sum {drawn,empty,bright,veiled,outlined}.png | cut -c 1-32 | sort -u | wc -l) == 5 ]]
}

# Each line of host_functions.txt against the page that the binding tables give.
every_function_of_driftengine_is_bound_as_it_was_or_waits_for_its_system() {
    "$drift" script library | awk -F '|' '/^## / { module = substr($0, 4) }
        /^\| `/ { name = $2; gsub(/^ `|` $|[A-Za-z]+: /, "", name); effects = $3
            gsub(/ (allocates|local|output|cue)/, "", effects); gsub(/^ +| +$/, "", effects)
            print module " " name ": " (effects ? effects : "pure") }' >bound.txt
    awk '/^drift/ { module = $1 } /^ / { sub(/^ +/, ""); print module " " $0 }' \
        "$DRIFT_SOURCE/tests/game/host_functions.txt" >wanted.txt
    [[ $(wc -l <wanted.txt) == 327 ]]
    grep '(' wanted.txt | { ! grep -vFxf bound.txt; }
    grep -v '(' wanted.txt | awk '{ print $1 " " $2 "(" }' | { ! grep -Ff - bound.txt; }
}

check they_pass_on_both_back_ends_and_leave_no_files
check a_script_reads_nothing_outside_its_games_folder
check a_slip_names_the_scripts_line_and_what_was_meant
check a_name_that_was_not_imported_is_traced_to_its_library
check a_bad_list_shape_or_name_is_refused_with_its_cause
check any_scene_of_a_game_plays_with_that_games_scripts_and_actions
check the_engines_dear_work_is_paid_for
check what_a_script_draws_is_what_a_scene_would_show
check every_function_of_driftengine_is_bound_as_it_was_or_waits_for_its_system

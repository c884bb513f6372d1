# Cameras and the lens, in pictures of glowing cards with nothing else to see.
source tests/support/test.sh
small=(--size 16x8 --env none --exposure 1 --tone none --set dither=false --set ao=false --set shadows=false)

# card X Y Z WIDTH HEIGHT NITS [COMPONENTS]
card() {
    echo "{\"transform\": {\"position\": [$1, $2, $3]}, \"mesh\": {\"box\": [$4, $5, 0.001]},
        \"material\": {\"color\": [0, 0, 0], \"specular\": 0, \"emissive\": [$6]}${7-}},"
}

# camera X PROJECTION VIEWPORT: looks down -Z at a strip that is two metres high.
camera() {
    echo "{\"transform\": {\"position\": [$1, 0, 5]}, \"camera\": {},
        \"projection\": {\"orthographic\": true, \"height\": 2${2-}}, \"viewport\": {${3-}}},"
}

# scene FILE ENTITIES [KEYS]
scene() {
    echo "{\"drift\": 1, ${3-} \"entities\": [$2 {}]}" >"$1"
}

# sees ROWS [OPTION...]: every other pixel of rows 1 and 6 of scene.json, as r, g, b or a dot.
sees() {
    "$drift" render scene.json -o seen.pfm "${small[@]}" --set antialias=none "${@:2}"
    local seen
    seen=$(tail -c $((16 * 8 * 12)) seen.pfm | od -An -v -tf4 -w12 | awk '
        NR % 2 { row = int((NR - 1) / 16); rows[row] = rows[row] ($1 > 0.5 ? "r" : $2 > 0.5 ? "g" : $3 > 0.5 ? "b" : ".") }
        END { print rows[6] " " rows[1] }')
    [[ $seen == "$1" ]] || { echo "saw $seen, and not $1" && false; }
}

write_grade() {
    printf 'LUT_3D_SIZE 2\n0 0 0\n0 1 0\n1 0 0\n1 1 0\n0 0 1\n0 1 1\n1 0 1\n1 1 1\n' >"$1" # swaps red and green
}

a_split_screen_and_an_inset_show_what_their_cameras_may_see() {
    scene scene.json "$(card 0 0 0 9 9 1,0,0) $(card 20 0.5 0 9 1 0,1,0)
        $(card 0 0 1 9 9 0,0,1 ', "appearance": {"visibility": 2}')
        $(camera 0 '' '"size": [0.5, 1]') $(camera 20 '' '"size": [0.5, 1], "corner": [0.5, 0]')
        $(camera 0 ', "visibility": 2' '"size": [0.25, 0.5], "corner": [0, 0.5]')"
    sees 'rrrrgggg bbrr....'
    sees 'rrrrrrrr rrrrrrrr' --eye 0,0,3 --target 0,0,0
}

a_monitor_in_a_prefab_shows_its_camera_upright_in_the_first_picture() {
    mkdir parts
    scene parts/monitor.json "$(card 0 0 0 4 2 1,1,1 ', "maps": {"emissive": "@yard"}')"
    scene scene.json "{\"prefab\": \"parts/monitor.json\"}, $(card 19 0.5 0 2 1 1,0,0) $(card 21 -0.5 0 2 1 0,0,1)
        $(camera 20 '' '"texture": "yard", "texture_width": 32, "texture_height": 16') $(camera 0)"
    sees 'rrrr.... ....bbbb'
}

a_view_model_covers_a_wall_that_it_reaches_into_and_only_for_its_own_camera() {
    local model
    for model in true:'rrrrrrrr ggggrrrr' false:'rrrrrrrr rrrrrrrr'; do
        scene scene.json "$(card 0 0 4 99 99 1,0,0) $(camera 0 '' '"size": [0.5, 1], "corner": [0.5, 0]')
            {\"name\": \"eye\", \"transform\": {\"position\": [0, 0, 5]}, \"camera\": {}},
            $(card 0 -2 -2 9 4 0,1,0 ", \"parent\": \"eye\", \"appearance\": {\"view_model\": ${model%:*}}")"
        sees "${model#*:}"
    done
}

a_scene_a_script_and_the_command_line_give_the_same_lens() {
    local red green lens='"lens": {"vignette": 0.5, "grade": "swap.cube"}'
    red=$(card 0 0 0 99 99 1,0,0) green=$(card 0 0 0 99 99 0,1,0)
    mkdir game
    write_grade game/swap.cube
    echo 'import { set, setLens } from "drift/render"
        fn start(r: Renderer) { render.setLens(r, "vignette", 0.5) render.set(r, "grade", "swap.cube") }' >game/lens.drs
    scene game/green.json "$green"
    scene game/red.json "$red"
    scene game/lens.json "$red {$lens},"
    scene game/script.json "$red" '"scripts": ["lens.drs"],'
    local draw=("$drift" render "${small[@]}" --eye 0,0,3 --target 0,0,0)
    "${draw[@]}" game/green.json -o plain.png
    "${draw[@]}" game/green.json -o wanted.png --set vignette=0.5
    "${draw[@]}" game/red.json -o set.png --set vignette=0.5 --set grade=game/swap.cube
    "${draw[@]}" game/lens.json -o scene.png
    "${draw[@]}" game/script.json -o script.png
    "${draw[@]}" game/script.json -o over.png --set vignette=0 --set grade=
    "${draw[@]}" game/red.json -o red.png
    [[ $(md5sum {plain,wanted,red}.png | cut -c 1-32 | sort -u | wc -l) == 3 ]]
    cmp set.png scene.png
    cmp set.png script.png
    cmp over.png red.png
    # The table is read between its entries, so a level may be rounded the other way.
    "${draw[@]}" game/red.json -o set.png --set vignette=0.5 --set grade=game/swap.cube --compare wanted.png >difference.txt
    grep -q '^0.00%' difference.txt
}

a_still_picture_is_drawn_until_taa_has_settled_and_its_statistics_say_how() {
    scene scene.json "$(card 0.1 0.1 0 1.3 1.1 1,1,1) $(camera 0)"
    echo 'import { set } from "drift/render" fn draw(r: Renderer) { render.set(r, "antialias", "taa") }' >taa.drs
    scene script.json "$(card 0.1 0.1 0 1.3 1.1 1,1,1) $(camera 0)" '"scripts": ["taa.drs"],'
    local draw=("$drift" render "${small[@]}")
    "${draw[@]}" scene.json -o one.png --set antialias=taa --frames 1
    "${draw[@]}" scene.json -o nine.png --set antialias=taa --frames 9
    "${draw[@]}" scene.json -o settled.png --set antialias=taa
    "${draw[@]}" script.json -o script.png
    [[ $(md5sum {one,nine,settled}.png | cut -c 1-32 | sort -u | wc -l) == 3 ]]
    cmp settled.png script.png
    "$drift" run scene.json --headless --ticks 1 --backend null --size 64x32 --stats stats.json \
        --set antialias=taa --set upscale=2 --set high_range=true >/dev/null 2>log.txt
    json stats.json '.[0] | .drawn_width == 32 and .drawn_height == 16 and .moving == 0 and
        .range == "standard" and .range_reason != ""'
    [[ $(grep -cF "$(jq -r .range_reason stats.json)" log.txt) == 1 ]]
}

no_upscale_changes_the_fingerprint() {
    scene scene.json "{\"mesh\": {\"box\": [1, 1, 1]}, \"collider\": {\"box\": [1, 1, 1]}, \"body\": {}}, $(camera 0)"
    local run=("$drift" run scene.json --headless --backend null --size 64x32 --stats stats.json --set antialias=taa)
    [[ $("${run[@]}" --ticks 5) == "$("${run[@]}" --ticks 5 --set upscale=1.5)" ]]
    json stats.json '.[0].drawn_width == 43'
}

a_bad_lens_camera_or_combination_is_refused_with_its_cause() {
    local run=("$drift" run scene.json --headless --ticks 1)
    scene scene.json ''
    refuses 2 '"vignette"' "${run[@]}" --set vignete=1
    refuses 2 '"shadows"' "${run[@]}" --set shadws=1
    refuses 2 'lens.grain is 7' "${run[@]}" --set grain=7
    refuses 2 'taa' "${run[@]}" --set upscale=2
    refuses 2 'taa' "$drift" render scene.json -o out.png --set upscale=2 --set antialias=msaa
    refuses 2 'taa' "$drift" view scene.json --set upscale=2
    refuses 1 'absent.cube' "$drift" render scene.json -o out.png --set grade=absent.cube
    scene scene.json '' '"render": {"upscale": 2},'
    refuses 1 'scene.json:1:' "${run[@]}"
    scene scene.json '{"lens": {"grade": "bad.cube"}},'
    printf 'LUT_3D_SIZE 2\n0 0 nought\n' >bad.cube
    refuses 1 'bad.cube:2' "${run[@]}"
    scene scene.json '{"viewport": {}},'
    refuses 1 'needs a `camera`' "${run[@]}"
    scene scene.json "$(camera 0 ', "far_distance": 0.05')"
    refuses 1 'projection.far_distance' "${run[@]}"
}

a_package_has_the_grades_that_scenes_and_scripts_name() {
    mkdir game web
    touch web/{index.html,drift.js}
    printf '\0asm1' >web/drift-run.wasm # Only the gathering is tested.
    write_grade game/first.cube
    write_grade game/second.cube
    write_grade game/unused.cube
    echo '{"drift": 1, "scene": "scene.json", "scripts": ["lens.drs"]}' >game/drift.json
    echo 'import { set } from "drift/render" fn start(r: Renderer) { render.set(r, "grade", "second.cube") }' >game/lens.drs
    scene game/scene.json '{"lens": {"grade": "first.cube"}},'
    DRIFT_WEB=$PWD/web "$drift" package game --target web -o site >/dev/null
    [[ $(cd site/files && echo *.cube) == 'first.cube second.cube' ]]
}

the_manuals_scene_and_script_run_with_no_warning() {
    awk '/^```(json|drs)$/ { file = "sample." substr($0, 4); next } /^```$/ { file = "" } file { print >file }' \
        "$DRIFT_SOURCE/docs/cameras.md"
    jq '.scripts = ["sample.drs"]' sample.json >scene.json
    "$drift" run scene.json --headless --ticks 1 --backend null --size 64x36 --stats stats.json 2>&1 >/dev/null | diff /dev/null -
}

a_script_projects_into_the_main_views_rectangle() {
    echo 'import { project, unproject } from "drift/draw"
        fn draw() { print("{} {}", draw.project(vec3(0.5, 0.5, 0)), draw.unproject(vec2(1260, 180), 5)) }' >where.drs
    scene scene.json "$(camera 0 ', "shift": [0.25, 0]' '"size": [0.5, 0.5], "corner": [0.5, 0.5]')" '"scripts": ["where.drs"],'
    "$drift" run scene.json --headless --ticks 1 --backend null --size 16x8 --stats stats.json >/dev/null 2>log.txt
    grep -qF 'some((1080, 450)) (1.5, 2, 0)' log.txt
}

check a_split_screen_and_an_inset_show_what_their_cameras_may_see
check a_monitor_in_a_prefab_shows_its_camera_upright_in_the_first_picture
check a_view_model_covers_a_wall_that_it_reaches_into_and_only_for_its_own_camera
check a_scene_a_script_and_the_command_line_give_the_same_lens
check a_still_picture_is_drawn_until_taa_has_settled_and_its_statistics_say_how
check no_upscale_changes_the_fingerprint
check a_bad_lens_camera_or_combination_is_refused_with_its_cause
check a_package_has_the_grades_that_scenes_and_scripts_name
check the_manuals_scene_and_script_run_with_no_warning
check a_script_projects_into_the_main_views_rectangle

# Surface shaders in a package, and in Chromium.
source tests/support/test.sh
source tests/shaders/scene.sh

a_package_is_refused_for_a_shader_that_is_broken_or_absent() {
    write_scene
    sed -i s/glow.glsl/broken.glsl/ scene.json
    refuses 1 "broken.glsl:5: 'hash'" "$drift" package scene.json --target web -o site
    rm broken.glsl
    refuses 1 'broken.glsl: there is no such file' "$drift" package scene.json --target web -o site
    [[ ! -e site ]]
    mkdir bin
    ln -s "$(command -v glslangValidator)" "$(command -v spirv-opt)" bin
    refuses 1 'node is not here' env PATH="$PWD/bin" "$drift" shader glow.glsl --target web
}

both_back_ends_draw_it_and_report_the_broken_one() {
    [[ -n ${DRIFT_TEST_LONG-} ]] || skip "only a long run draws a surface shader in Chromium"
    write_scene
    local view=(--ticks 2 --size 48x16 --quality low --exposure 1 --tone none)
    jq '.entities[2].material.emissive = [0, 0.5, 1] | del(.entities[].shader)' scene.json >plain.json
    "$drift" run plain.json --headless "${view[@]}" --screenshot plain.png &>/dev/null
    for backend in webgl2 webgpu; do
        "$drift" look scene.json --backend $backend "${view[@]}" --compare plain.png &>log.txt
        grep -qF "broken.glsl:5: 'hash'" log.txt
        grep -q '^0.00% of the pixels differ' log.txt
    done
    sed -i s/broken.glsl/glow.glsl/ scene.json
    "$drift" package scene.json --target web -o site >/dev/null
    json site/drift-web.json '.[0].files | any(.path == "glow.glsl.compiled")'
}

both_back_ends_run_a_screen_shader() {
    [[ -n ${DRIFT_TEST_LONG-} ]] || skip "only a long run draws a screen shader in Chromium"
    write_screen_scene
    "$drift" run plain.json --headless "${screen_view[@]}" --screenshot plain.png >/dev/null
    for backend in webgl2 webgpu; do
        "$drift" look scene.json --backend $backend "${screen_view[@]}" --compare plain.png &>log.txt
        grep -q '^0.00% of the pixels differ' log.txt
    done
}

both_back_ends_run_a_shader_pass() {
    [[ -n ${DRIFT_TEST_LONG-} ]] || skip "only a long run draws a shader pass in Chromium"
    write_pass_scene
    "$drift" run plain.json --headless "${pass_view[@]}" --screenshot plain.png >/dev/null
    for backend in webgl2 webgpu; do
        "$drift" look scene.json --backend $backend "${pass_view[@]}" --compare plain.png &>log.txt
        grep -q '^0.00% of the pixels differ' log.txt
    done
}

check both_back_ends_run_a_shader_pass
check both_back_ends_run_a_screen_shader
check a_package_is_refused_for_a_shader_that_is_broken_or_absent
check both_back_ends_draw_it_and_report_the_broken_one

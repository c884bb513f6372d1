# Surface shaders, screen shaders and shader passes from a scene file, and what is said of a bad one.
source tests/support/test.sh
source tests/shaders/scene.sh

a_scene_draws_its_shader_and_reports_a_broken_one_once() {
    write_scene
    "$drift" run scene.json --headless "${picture[@]}" --screenshot out.pfm >/dev/null 2>log.txt
    shows "$shaded"
    [[ $(grep -c . log.txt) == 1 ]]
    grep -qF "broken.glsl:5: 'hash' : undeclared identifier" log.txt
    DRIFT_VALIDATE='' "$drift" run scene.json --headless "${picture[@]}" --screenshot out.pfm --backend gles &>/dev/null
    shows "$shaded"
}

a_program_with_no_compiler_takes_one_compiled_ahead() {
    write_scene
    PATH=/nowhere "$drift" run scene.json --headless "${picture[@]}" --screenshot out.pfm >/dev/null 2>log.txt
    shows "$unshaded"
    grep -q 'glow.glsl: cannot compile this: glslangValidator is not here; install' log.txt
    PATH=/nowhere "$drift" doctor 2>&1 | grep '^absent *shaders *glslangValidator' >/dev/null
    "$drift" shader glow.glsl >/dev/null
    "$DRIFT_BUILD/drift-run" scene.json --headless "${picture[@]}" --screenshot out.pfm >/dev/null 2>log.txt
    shows "$shaded"
    grep -q 'broken.glsl: compile this first' log.txt
}

a_screen_shader_reads_colour_and_distance_and_a_scripts_values() {
    write_screen_scene
    "$drift" run plain.json --headless "${screen_view[@]}" --screenshot plain.png >/dev/null
    "$drift" run scene.json --headless "${screen_view[@]}" --screenshot out.png >/dev/null
    cmp out.png plain.png
    "$drift" shader flip.glsl >/dev/null
    DRIFT_VALIDATE='' "$DRIFT_BUILD/drift-run" scene.json --headless "${screen_view[@]}" --screenshot out.png --backend gles >/dev/null
    cmp out.png plain.png

    jq '.entities[2].shader = {file: "flip.glsl"}' plain.json >wrong.json
    "$drift" run wrong.json --headless "${screen_view[@]}" --screenshot out.png >/dev/null 2>log.txt
    grep -q "flip.glsl: this has finish(), so it is for the screen" log.txt
    cmp out.png plain.png
    says "a.glsl:2: 'finish' must be written as void finish(inout" '\nvoid finish(drift_pixel p) {}'
    says "a.glsl:2: 'depth_at' : no matching" 'void finish(inout drift_pixel p) {\np.color.r = depth_at(p.uv); }'
}

screen_shaders_keep_their_order_read_maps_and_stay_within_a_layer() {
    node "$DRIFT_SOURCE/tests/support/png.js" blue.png 1 0000ff
    echo 'void finish(inout drift_pixel pixel)
        { pixel.color = 0.5 * pixel.color + pixel.values[0].rgb * drift_map(1, pixel.uv).rgb; }' >add.glsl
    echo 'import { named, destroy } from "drift/entities" fn start() { entities.destroy(entities.named("gone")) }' >rules.drs
    local eye='"transform": {"position": [0, 0, 10]}, "camera": {}' add='"screen_shader": {"file": "add.glsl", "value_0"'
    echo '{"drift": 1, "scripts": ["rules.drs"], "entities": [{"environment": {"type": "none"}}, {'"$eye"'},
        {'"$eye"', "projection": {"visibility": 2}, "viewport": {"see_through": true}},
        {"name": "gone", '"$add"': [1, 1, 1, 0]}}, {'"$add"': [0.5, 0.5, 0.5, 0], "order": 1}, "maps": {"custom_1": "blue.png"}},
        {'"$add"': [1, 0, 0, 0]}}, {'"$add"': [0, 1, 0, 0]}}, {'"$add"': [1, 1, 1, 0], "visibility": 2}}]}' >scene.json
    "$drift" run scene.json --headless "${pass_view[@]}" --screenshot out.png >/dev/null
    echo '{"drift": 1, "entities": []}' >plain.json
    "$drift" run plain.json --headless "${pass_view[@]}" --env 0.25,0.5,0.5 --screenshot plain.png >/dev/null
    cmp out.png plain.png
}

a_shader_pass_computes_a_map_and_draws_with_a_scripts_values() {
    write_pass_scene
    "$drift" run plain.json --headless "${pass_view[@]}" --screenshot plain.png >/dev/null
    "$drift" run scene.json --headless "${pass_view[@]}" --screenshot out.png >/dev/null
    cmp out.png plain.png
    "$drift" shader cells.glsl >/dev/null
    DRIFT_VALIDATE='' "$DRIFT_BUILD/drift-run" scene.json --headless "${pass_view[@]}" --screenshot out.png --backend gles >/dev/null
    cmp out.png plain.png

    # Three ticks drawn before the last make four steps.
    sed -i 's/state\[0\] = cell.values\[0\]/state[0] += vec4(0.125, 0.0625, 0.0, 0.25)/' cells.glsl
    "$drift" run scene.json --headless "${pass_view[@]}" --ticks 9 --lead-in 3 --screenshot out.png >/dev/null
    cmp out.png plain.png

    local place='void place(inout drift_vertex v) {}'
    says "a.glsl:1: 'paint' is missing; write void paint(inout drift_fragment fragment)" "$place"
    says "a.glsl:2: 'compute' must be written as void compute(inout drift_cell cell)" '\nvoid compute(drift_cell c) {}'
    says "a.glsl:2: 'place' must be written as" 'void compute(inout drift_cell c) {}\nvoid Place(inout drift_vertex v) {}'
    says "a.glsl:2: finish() and place() need a file each" "void finish(inout drift_pixel p) {}\n$place"
    says "a.glsl:2: 'colour' : no such field" "$place\nvoid paint(inout drift_fragment f) { f.colour.a = 0.0; }"
}

# The stand-ins note each call of the compiler, and save the time of optimising.
only_a_picture_compiles_and_only_once() {
    write_scene
    mkdir bin
    printf '#!/bin/sh\necho >>%s/calls\nexec %s "$@"\n' "$PWD" "$(command -v glslangValidator)" >bin/glslangValidator
    printf '#!/bin/sh\nexec %s --strip-debug "$5" "$6" "$7"\n' "$(command -v spirv-opt)" >bin/spirv-opt
    chmod +x bin/*
    export PATH=$PWD/bin:$PATH XDG_CACHE_HOME=$PWD/cache
    "$drift" run scene.json --headless --ticks 2 >/dev/null
    [[ ! -e calls ]]
    "$drift" shader glow.glsl >/dev/null
    "$drift" shader glow.glsl >/dev/null
    [[ $(wc -l <calls) == 2 ]]
    truncate -s 100 cache/drift/shaders/*
    "$drift" shader glow.glsl >/dev/null
    [[ $(wc -l <calls) == 4 ]]
}

# says TEXT SOURCE
says() {
    printf "$2" >a.glsl
    refuses 1 "$1" "$drift" shader a.glsl
}

mistakes_are_told_in_the_files_own_terms() {
    local shade='void shade(inout drift_surface s)'
    says "a.glsl:1: there is no function 'shade'" ''
    says "a.glsl:2: 'shade' must be written as void shade(inout" '\nvoid shade(drift_surface s) {}'
    says "a.glsl:1: 'shade' must be written as" 'vec3 shade(inout drift_surface s) { return s.color; }'
    says "a.glsl:3: 'uniform': a game's shader cannot declare" "/* uniform\n*/\nuniform float t;\n$shade {}"
    says "a.glsl:2: 'out': a game's shader cannot declare" "void f(out float x) {}\nout vec4 c;\n$shade {}"
    says "a.glsl:1: 'discard': to cut a hole" "$shade { discard; }"
    says "a.glsl:2: 'main'" "$shade {}\nvoid main() {}"
    says "a.glsl:1: a game's shader is one file of plain GLSL, with no #include" "#include \"b.glsl\"\n$shade {}"
    says "a.glsl:3: 'colour' : no such field" "\xef\xbb\xbf// caf\xe9\r\n$shade {\r\n\xc2\xa0s.colour = vec3(1);\r\n}"
    says "a.glsl:2: 'saturate' : no matching overloaded function" "$shade {\rs.alpha = saturate(2.0); }"
    says 'a.glsl:3: syntax error' "$shade {\ns.alpha = 1.0\n}"
    says 'a.glsl: this is not text' 'abc\0def'
    head -c 200000 /dev/zero | tr '\0' ' ' >a.glsl
    refuses 1 'limit' "$drift" shader a.glsl
}

the_sample_compiles() {
    [[ -n ${DRIFT_TEST_LONG-} ]] || skip "only a long run compiles the sample"
    cp "$DRIFT_SOURCE/examples/materials/lava.glsl" .
    "$drift" shader lava.glsl --target web >/dev/null
}

check a_scene_draws_its_shader_and_reports_a_broken_one_once
check a_screen_shader_reads_colour_and_distance_and_a_scripts_values
check screen_shaders_keep_their_order_read_maps_and_stay_within_a_layer
check a_shader_pass_computes_a_map_and_draws_with_a_scripts_values
check a_program_with_no_compiler_takes_one_compiled_ahead
check only_a_picture_compiles_and_only_once
check mistakes_are_told_in_the_files_own_terms
check the_sample_compiles

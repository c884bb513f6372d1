# The drift command, as its users meet it.
source tests/support/test.sh
yard=$DRIFT_SOURCE/examples/first-scene
small=(--size 64x36 --quality low)

every_command_has_help_with_an_example() {
    for command in $("$drift" --help | sed -n 's/^  \([a-z]*\) .*/\1/p'); do
        "$drift" "$command" --help >help.txt
        grep -q "^Example: drift $command" help.txt
    done
    [[ $command == script ]]
}

wrong_usage_exits_with_2_and_says_what_to_do() {
    refuses 2 'did you mean "render"' "$drift" rendr
    refuses 2 'did you mean "--ticks"' "$drift" run "$yard" --tick 5
    refuses 2 'needs a value' "$drift" run "$yard" --ticks
    refuses 2 'a whole number' "$drift" run "$yard" --ticks -1
    refuses 2 'needs --ticks' "$drift" run "$yard" --headless
    refuses 2 'cannot play itself' "$drift" run "$yard" --demo
    refuses 2 'with -o' "$drift" render "$yard"
    refuses 2 '.png or .pfm' "$drift" render "$yard" -o a.bmp
    refuses 2 'like 1280x720' "$drift" render "$yard" -o a.png --size 0x9
    refuses 2 'the same point' "$drift" render "$yard" -o a.png --eye 1,2,3 --target 1,2,3
    refuses 2 'draws no picture' "$drift" render "$yard" -o a.png --backend null
    refuses 2 'three numbers' "$drift" render "$yard" -o a.png --eye 1,2
    refuses 2 'did you mean "shadows"' "$drift" render "$yard" -o a.png --set shadow=false
    refuses 2 'quotes round a path' "$drift" info my model.glb
}

bad_input_exits_with_1_and_leaves_no_file() {
    local run=("$drift" run "$yard" --headless --ticks 2 --trace out.jsonl)
    echo '[{"tick": 1, "action": "jmup", "value": 1}]' >input.json
    echo 'v 0 0 0' >model.max
    refuses 1 'input.json:1:24: there is no action "jmup"; did you mean "jump"?' "${run[@]}" --input input.json
    refuses 1 'did you mean "ball"' "${run[@]}" --watch bal
    refuses 1 'absent/a.png' "${run[@]}" "${small[@]}" --screenshot absent/a.png
    refuses 1 'absent/s.json' "$drift" render "$yard" -o out.png --stats absent/s.json
    refuses 1 'not be written over' "${run[@]}" --input input.json --stats input.json
    refuses 1 'absent.hdr' "$drift" render "$yard" -o out.png --env absent.hdr
    refuses 1 'model.max: Drift does not read this kind of file' "$drift" render model.max -o out.png
    refuses 1 'drift.json: cannot open' "$drift" run . --headless --ticks 1
    refuses 1 'no display' env -u DISPLAY "${run[@]:0:3}" --trace out.jsonl
    [[ $(echo *) == 'input.json model.max refusal.txt' ]]
}

a_trace_on_standard_output_adds_to_it() {
    echo precious >log
    "$drift" run "$yard/drift.json" --headless --ticks 0 --trace /dev/stdout >>log
    [[ $(cut -c 1-7 log | tr '\n' '|') == 'preciou|{"tick"|tick 0 |' ]]
}

a_run_that_is_killed_leaves_no_file() {
    local status=0
    timeout --signal KILL 0.5 "$drift" run "$yard" --headless --ticks 4000000000 --trace trace.jsonl || status=$?
    [[ $status == 137 && -z $(ls) ]]
}

scripted_input_acts_from_its_tick_in_any_order() {
    echo '[{"tick": 40, "action": "move", "value": [0, 0]}, {"tick": 10, "action": "move", "value": [1, 0]}]' >input.json
    "$drift" run "$yard" --headless --ticks 60 --input input.json --trace trace.jsonl --watch 'player, ball' >out.txt
    json trace.jsonl 'map(.entities.player.transform.position[0]) | length == 61 and .[10] == 0 and .[11] > 0 and (.[60] - 2 | fabs) < 0.001'
    json trace.jsonl "\"tick 60 fingerprint \" + .[-1].fingerprint == \"$(cat out.txt)\""
}

a_headless_run_needs_no_library_but_libc() {
    ldd "$drift" >libraries.txt
    [[ $(grep -cvE 'linux-vdso|ld-linux|lib[cm]\.so' libraries.txt || true) == 0 ]]
    LD_DEBUG=files "$drift" run "$yard" --headless --ticks 1 2>loaded.txt >/dev/null
    [[ $(grep -c 'dynamically loaded' loaded.txt || true) == 0 ]]
    LD_DEBUG=files "$drift" render "$yard" -o a.png "${small[@]}" 2>loaded.txt
    grep -q 'libvulkan.*dynamically loaded' loaded.txt
    [[ $(grep -c libSDL loaded.txt || true) == 0 ]]
}

a_picture_repeats_and_follows_its_options() {
    "$drift" render "$yard" -o a.png "${small[@]}" --frames 3 --stats stats.json
    "$drift" run "$yard" --headless --ticks 0 --screenshot b.png "${small[@]}" >/dev/null
    "$drift" render "$yard" -o c.png "${small[@]}" --set shadows=false
    cmp a.png b.png
    [[ $(cksum <a.png) != "$(cksum <c.png)" ]]
    json stats.json '.[0] | .backend == "vulkan" and .objects == 9 and .triangles > 0 and .gpu_ms > 0 and .pipelines_created_in_play == 0'
}

two_pictures_are_compared_and_two_blank_ones_never_pass() {
    local render=("$drift" render "$yard" "${small[@]}")
    "${render[@]}" -o a.png
    [[ $("${render[@]}" -o b.png --compare a.png) == '0.00% of the pixels differ from a.png; the mean difference is 0.00 of 255' ]]
    # A black box in the dark that fills the left half, and then the top left quarter, of a white view.
    local scene=(scene.json --size 64x64 --quality low --env 1,1,1 --exposure 1 --tone none --eye 0,0,10 --target 0,0,0)
    local box='{"drift": 1, "entities": [{"transform": {"position": [-20, %s, 0]}, "mesh": {"box": [40, 40, 0.001]}, "material": {"color": [0, 0, 0], "metallic": 1}}]}'
    printf "$box" 0 >scene.json
    "$drift" render "${scene[@]}" -o half.png
    printf "$box" 20 >scene.json
    [[ $("$drift" render "${scene[@]}" -o quarter.png --compare half.png) == '25.00% of the pixels differ'* ]]
    refuses 1 'half.png is 64x64, but the new picture is 64x36' "${render[@]}" -o b.png --compare half.png
    render+=(--env 0.3,0.3,0.3 --exposure 1 --set dither=true --eye 0,50,0 --target 0,100,1)
    "${render[@]}" -o blank.png
    refuses 1 'is blank' "${render[@]}" -o b.png --compare blank.png
}

# Mesa takes the name of its GL renderer from the environment.
a_real_gpu_is_preferred_whatever_its_back_end_and_can_be_demanded() {
    local render=("$drift" render "$yard" -o a.png "${small[@]}" --stats stats.json)
    "${render[@]}"
    json stats.json '.[0].software' >/dev/null || skip 'this machine has a GPU'
    refuses 1 '--hardware asks for a GPU, but llvmpipe' "${render[@]}" --hardware
    force_gl_renderer='Fine GPU' "${render[@]}" --hardware 2>log.txt
    json stats.json '.[0] | .backend == "gles" and .device == "Fine GPU" and (.fallback | test("software"))'
    grep -q 'since Vulkan has only llvmpipe' log.txt
}

info_counts_a_scene() {
    "$drift" info "$yard" --json >info.json
    json info.json '.[0] | .entities == 11 and .body == 4 and .bounds.min == [-200, -1, -200]'
}

doctor_tells_a_working_machine_from_one_with_no_driver() {
    SDL_AUDIODRIVER=dummy SDL_AUDIO_DRIVER=dummy "$drift" doctor >report.txt
    grep -q '^ok *picture' report.txt
    grep -q '^ok *sound  ' report.txt
    local status=0
    SDL_AUDIODRIVER=none SDL_AUDIO_DRIVER=none VK_DRIVER_FILES=$PWD/none.json "$drift" doctor >report.txt
    grep -q '^absent *sound  ' report.txt
    grep -q '^absent *Vulkan.*driver' report.txt
    grep -q '^ok *picture' report.txt
    VK_DRIVER_FILES=$PWD/none.json __EGL_VENDOR_LIBRARY_FILENAMES=$PWD/none.json \
        "$drift" doctor >report.txt || status=$?
    [[ $status == 1 ]]
    grep -q '^failed *GPU.*driver' report.txt
}

more_threads_than_processors_is_reported() {
    "$drift" run "$yard" --headless --ticks 1 --threads 1 >one.txt 2>errors.txt
    [[ ! -s errors.txt ]]
    local processor
    processor=$(taskset --cpu-list --pid $$ | grep -oP ': \K\d+')
    taskset --cpu-list "$processor" "$drift" run "$yard" --headless --ticks 1 --threads 6 >six.txt 2>errors.txt
    grep -q 'asks for 6, but only 1 can run at once: there are no more processors' errors.txt
    cmp one.txt six.txt
}

check every_command_has_help_with_an_example
check wrong_usage_exits_with_2_and_says_what_to_do
check bad_input_exits_with_1_and_leaves_no_file
check a_trace_on_standard_output_adds_to_it
check a_run_that_is_killed_leaves_no_file
check scripted_input_acts_from_its_tick_in_any_order
check a_headless_run_needs_no_library_but_libc
check a_picture_repeats_and_follows_its_options
check two_pictures_are_compared_and_two_blank_ones_never_pass
check a_real_gpu_is_preferred_whatever_its_back_end_and_can_be_demanded
check info_counts_a_scene
check doctor_tells_a_working_machine_from_one_with_no_driver
check more_threads_than_processors_is_reported

# Every target gives the same bits, and they are the pinned ones.
source tests/support/test.sh
source tests/cross/targets.sh
found=$DRIFT_BUILD/logs/cross
saved_ticks=90 later_ticks=20
rm -rf "$found"
mkdir -p "$found"

# A file of results for each run, named TARGET.THREADS. The slowest target goes beside the rest.
gather() {
    local target threads
    for target in "$@"; do
        for threads in $(threads_of "$target"); do
            results "$target" "$threads" >"$found/$target.$threads"
        done
    done
}
gather arm64 &
gather $(printf '%s\n' "${targets[@]}" | grep -vx arm64)
wait

show_where_one_run_parts() {
    local run subject
    for subject in $(subjects); do
        for run in *; do
            if ! grep -qxE "$subject failed|$(grep "^$subject " gcc.1)" "$run"; then
                echo "$subject: $run parts from gcc.1 on tick $(parting "$subject" "${run%.*}" "${run#*.}")"
                return
            fi
        done
    done
}

the_targets_agree_with_each_other() {
    cd "$found"
    judge ./gcc.1 * || {
        show_where_one_run_parts
        exit 1
    }
}

they_agree_with_the_pins() {
    cd "$found"
    judge ./gcc.1 * >/dev/null || skip 'the pins are not judged while the targets disagree'
    judge "$cross/pins.txt" * || exit 1
}

# Each target reads what the one before it wrote, so that every one both writes and reads.
hand_over() {
    local writer=${targets[-1]} reader at_save later
    at_save=$(play "$writer" "$1" --ticks $saved_ticks --save "$1.$writer.save" --record "$1.$writer.replay")
    later=$(play gcc "$1" --ticks $((saved_ticks + later_ticks)))
    [[ $at_save != failed && $later != failed && $at_save != "$later" ]] || echo "$1: it does not run"
    for reader in "${targets[@]}"; do
        [[ $(start "$reader" "$1" --replay "$1.$writer.replay") == "$at_save" ]] ||
            echo "$1: a replay from $writer plays otherwise on $reader"
        [[ $(play "$reader" "$1" --load "$1.$writer.save" --ticks $later_ticks --check-rollback 1) == "$later" ]] ||
            echo "$1: a checkpoint from $writer goes on otherwise on $reader"
        writer=$reader
        [[ $writer == "${targets[-1]}" ]] ||
            play "$writer" "$1" --ticks $saved_ticks --save "$1.$writer.save" --record "$1.$writer.replay" >/dev/null
    done
}

checkpoints_and_replays_go_on_alike_on_another_target() {
    local subject
    for subject in $(subjects); do
        hand_over "$subject" >"$subject.faults" &
    done
    wait
    cat ./*.faults
    [[ -z $(cat ./*.faults) ]]
}

# The park has synthesis, a measured head, Doppler, occlusion, stems and reverbs.
the_mix_is_the_same_bytes_on_each_target() {
    local target
    for target in "${targets[@]}"; do
        "$on_target" "$target" drift-run "$DRIFT_SOURCE/examples/sound-stage" --headless --ticks 30 --audio "$target.wav"
        cmp gcc.wav "$target.wav"
    done
    (($(gzip <gcc.wav | wc -c) > 20000))
}

the_judge_tells_a_disagreement_from_an_old_pin() {
    printf 'pile 0001\nfar 1e10\n' | tee pins one >two
    judge pins one two
    printf 'pile 0001\nfar 10e9\n' >two
    judge pins one two >said && return 1
    grep -qx 'far: the targets disagree with each other' said
    judge two one one >said && return 1
    grep -q '^far: all agree, but not with the pin' said
    : >two
    judge pins one two >said && return 1
    grep -q 'nothing: two' said
}

# The same objects for arm64, but for one file whose multiplies and adds may be fused.
a_fused_multiply_add_would_be_noticed() {
    local built=$DRIFT_SOURCE/build-cross/arm64
    aarch64-linux-gnu-gcc -O2 -ffp-contract=fast -I"$DRIFT_SOURCE"/include -I"$DRIFT_SOURCE"/src \
        "$DRIFT_SOURCE/src/base/transcendental.c" "$built"/tests/cross/*/cross-digests.dir/*.o \
        "$built"/src/{sim/physics,base}/*.a -lm -o fused
    qemu-aarch64 -L /usr/aarch64-linux-gnu fused >fused.txt
    grep -qxF "$(grep ^randomness fused.txt)" "$found/gcc.1"
    [[ $(grep ^transcendentals fused.txt) != "$(grep ^transcendentals "$found/gcc.1")" ]]
}

files_threads_and_clocks_work_on_each_system() {
    local target extra
    for target in "${targets[@]}"; do
        mkdir "Zoë's $target"
        printf old >"Zoë's $target/été 存档.txt"
        case $target in
        wasm32) extra=(1) ;;
        windows) extra=(3 kernel32.dll Sleep) ;;
        *) extra=(3 libm.so.6 floor) ;;
        esac
        XDG_DATA_HOME=$PWD/data "$on_target" "$target" cross-system "Zoë's $target" \
            "$DRIFT_SOURCE/tests/fixtures" "${extra[@]}"
    done
}

a_headless_build_says_that_it_cannot_draw() {
    refuses 1 'this build is headless' "$on_target" arm64 drift-run "$cross/scenes/pile.json"
    refuses 1 'this build is headless' "$on_target" wasm32 drift-run "$cross/scenes/pile.json" \
        --headless --ticks 1 --screenshot picture.png
}

check the_targets_agree_with_each_other
check they_agree_with_the_pins
check checkpoints_and_replays_go_on_alike_on_another_target
check the_mix_is_the_same_bytes_on_each_target
check the_judge_tells_a_disagreement_from_an_old_pin
check a_fused_multiply_add_would_be_noticed
check files_threads_and_clocks_work_on_each_system
check a_headless_build_says_that_it_cannot_draw

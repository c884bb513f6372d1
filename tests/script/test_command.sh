#!/usr/bin/env bash
# `drift script`: faults, mistakes in its use, files as people save them, and the formatter.
source tests/support/test.sh
scripts=$DRIFT_SOURCE/tests/script

# prints TEXT COMMAND...: holds if the command succeeds, and that is all of its output.
prints() {
    "${@:2}" >printed.txt
    diff <(printf '%s\n' "$1") printed.txt
}

# fails FILE COMMAND...: holds if the command exits with 1. All that it writes goes to the file.
fails() {
    local status=0
    "${@:2}" >"$1" 2>&1 || status=$?
    [[ $status == 1 ]]
}

each_fault_names_its_line_alike_on_both_back_ends() {
    local line words
    cp "$scripts/faults.drs" .
    fails vm.txt "$drift" script test faults.drs --budget 10000000
    fails native.txt "$drift" script test faults.drs --budget 10000000 --native
    diff vm.txt native.txt
    grep -qx "0 passed, $(grep -c '// fault: ' faults.drs) failed" vm.txt
    grep -n '// fault: ' faults.drs | sed -E 's|^([0-9]+):.*// fault: |\1 |' >expected.txt
    while read -r line words; do
        grep -E "faults.drs:$line:[0-9]+: " vm.txt | grep -F -- "$words" >/dev/null
    done <expected.txt
}

a_fault_shows_every_call_through_every_file() {
    mkdir parts
    cat >parts/sums.drs <<'END'
fn double(n: u8) -> u8 {
    return n * 2
}
END
    cat >main.drs <<'END'
import { double } from "./parts/sums"
event Grow { n: u8 }
on Grow as grow { print(double(grow.n)) }
task grower(n: u8) { emit Grow { n: n } }
fn main() {
    spawn grower(1)
    spawn grower(200)
    print("never")
}
END
    cat >expected.txt <<'END'
2
parts/sums.drs:2:12: overflow: 400 is outside the range of u8
    in double, at parts/sums.drs:2:12
    in on Grow, at main.drs:3:25
    in the task grower, at main.drs:4:22
    in main, at main.drs:7:5
END
    fails vm.txt "$drift" script run main.drs
    fails native.txt "$drift" script run main.drs --native
    diff expected.txt vm.txt
    diff expected.txt native.txt
}

runaway_memory_is_stopped_alike_on_both_back_ends() {
    cat >main.drs <<'END'
fn main() {
    var hoard: List<Vec4> = []
    while true { push(hoard, vec4(1, 2, 3, 4)) }
}
END
    fails vm.txt "$drift" script run main.drs
    fails native.txt "$drift" script run main.drs --native
    grep -q '^main.drs:3:18: .* 256 MiB of memory' vm.txt
    diff vm.txt native.txt
}

run_prints_what_main_gives_and_steps_a_task() {
    echo 'fn main() -> List<f32?> { return [some(1.5), none] }' >value.drs
    prints '[some(1.5), none]' "$drift" script run value.drs
    echo 'task main(world: World) { await fixedTime(1s) print("late") }' >waits.drs
    prints late "$drift" script run waits.drs
    echo 'task main() { for i in 0..4000000000 { print(i) await fixedTime(500ms) } }' >endless.drs
    "$drift" script run endless.drs --ticks 10 --tick-rate 10 >steps.txt
    [[ $(tr '\n' ' ' <steps.txt) =~ ^'0 1 2 tick 10 fingerprint '[0-9a-f]{16}' '$ ]]
    refuses 1 'not finished after 36000 steps' "$drift" script run endless.drs
    echo 'fn mane() { }' >none.drs
    refuses 1 'no function "main"' "$drift" script run none.drs
    echo 'fn main(a: World, b: u32) { }' >needy.drs
    refuses 1 'argument 2 of main must be u32' "$drift" script run needy.drs
}

test_counts_each_test_of_its_own_files_once() {
    mkdir -p game/.hidden
    echo '@test fn shared() { } fn helper() { }' >game/b.drs
    echo 'not a script' | tee game/.hidden/c.drs >game/notes.txt
    cat >game/a.drs <<'END'
import { helper } from "./b"
@test fn good() { helper() }
@test fn bad() { assertEqual(1, 2) }
@test task slow() { await fixedTime(1s) }
END
    cat >expected.txt <<'END'
ok     game/a.drs: good
game/a.drs:3:18: this is 1, but should be 2
    in bad, at game/a.drs:3:18
FAILED game/a.drs: bad
the task slow has not finished after 59 steps; --ticks sets how many
FAILED game/a.drs: slow
ok     game/b.drs: shared
2 passed, 2 failed
END
    fails got.txt "$drift" script test game --ticks 59
    diff expected.txt got.txt
    echo 'fn main() { }' >plain.drs
    refuses 1 'there are no tests' "$drift" script test plain.drs
}

check_reports_a_shared_file_once_and_passes_warnings() {
    echo 'fn shared() -> u8 { return 256 }' >shared.drs
    echo 'import { shared } from "./shared" fn f() { shared() }' | tee a.drs >b.drs
    fails got.txt "$drift" script check .
    [[ $(grep -c DS0222 got.txt) == 1 ]]
    echo 'import { sqrt } from "std/math"' >warned.drs
    refuses 0 'warned.drs:1:10: warning DS0290' "$drift" script check warned.drs
    "$drift" script check "$scripts/programs" 2>quiet.txt
    [[ ! -s quiet.txt ]]
}

a_wrong_order_of_systems_is_refused_by_name() {
    echo 'system Draw { after Moev update { } } system Move { update { } }' >unknown.drs
    refuses 1 'did you mean "Move"' "$drift" script run unknown.drs --ticks 1
    echo 'system A { after B update { } } system B { after A update { } }' >cycle.drs
    refuses 1 'cycle' "$drift" script run cycle.drs --ticks 1
}

mistakes_in_its_use_are_named() {
    echo 'fn main() { }' >a.drs
    mkdir empty
    "$drift" script --help | grep -F 'drift script run hello.drs' >/dev/null
    refuses 2 'Usage: drift script' "$drift" script
    refuses 2 'did you mean "check"' "$drift" script chekc a.drs
    refuses 2 'needs a file' "$drift" script run
    refuses 2 'takes one file' "$drift" script run a.drs a.drs
    refuses 2 'no option --native' "$drift" script check a.drs --native
    refuses 2 'no option --tick' "$drift" script run a.drs --tick 1
    refuses 2 '--ticks needs a value' "$drift" script run a.drs --ticks
    refuses 2 'not "1.5"' "$drift" script run a.drs --ticks 1.5
    refuses 2 'not "0"' "$drift" script run a.drs --tick-rate 0
    refuses 2 'holds no .drs file' "$drift" script check empty
    refuses 2 'needs -o FILE' "$drift" script build a.drs
    refuses 1 'absent.drs: cannot open it' "$drift" script run absent.drs
    refuses 1 'empty' "$drift" script run empty
    refuses 1 'name one in CC' env CC=./absent "$drift" script run a.drs --native
}

build_writes_c_and_never_harms_a_script() {
    echo 'fn main() -> u8 { return 7 }' | tee a.drs >kept.txt
    "$drift" script build a.drs -o a.c --name rules
    "${CC:-cc}" -std=c11 -Wall -Werror -c a.c
    nm a.o | grep -w rules >/dev/null
    refuses 1 "a script's name" "$drift" script build a.drs -o ./a.drs
    refuses 1 'two words' "$drift" script build a.drs -o b.c --name 'two words'
    cmp a.drs kept.txt
    cp a.c kept.c
    echo 'fn' >a.drs
    refuses 1 DS0102 "$drift" script build a.drs -o a.c
    cmp a.c kept.c
}

files_read_alike_however_they_were_saved() {
    local file
    mkdir 'mes jeux'
    cd 'mes jeux'
    printf '// Größe\nfn main() {\n\tprint("été €")\n\treturn\n\tprint("never")\n}\n' >plain.drs
    sed 's/$/\r/' plain.drs >windows.drs
    tr '\n' '\r' <plain.drs >classic.drs
    { printf '\xef\xbb\xbf' && cat windows.drs; } >marked.drs
    head -c -1 plain.drs >unended.drs
    iconv -f UTF-8 -t UTF-16 windows.drs >wide.drs
    iconv -f UTF-8 -t UTF-16BE plain.drs >wide-unmarked.drs
    iconv -f UTF-8 -t WINDOWS-1252 windows.drs >ANSI.DRS
    for file in *.drs ANSI.DRS; do
        prints 'été €' "$drift" script run "../mes jeux/$file"
    done
    "$drift" script format .
    for file in *.drs ANSI.DRS; do
        prints 'été €' "$drift" script run "$file"
    done
    printf '\r\n\r/* é */ let X: u8 = 256' >lines.drs
    refuses 1 'lines.drs:3:21' "$drift" script check lines.drs
    : >empty.drs
    "$drift" script check empty.drs
    printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR' >picture.drs
    refuses 1 'picture.drs:1:1' "$drift" script check picture.drs
    head -c 4194305 /dev/zero | tr '\0' ' ' >huge.drs
    refuses 1 'huge.drs' "$drift" script check huge.drs
}

format_lays_out_each_form() {
    cat >a.drs <<'END'


import{sqrt,min}from"std/math"as m   // aligned
@editorOnly data  A:B{@editor(range:-1 .. 1)x:f32=-1,
ys:List < List<u8 ?> >=[ ]



/* a block
   comment */
}
enum E{P( f32 ),Q}
fn f ( a :mut A,b:f32 ? )->f32?{

	if a.x< -1&&!( a.x>2 ){return none}
else{a.x-=-a . ys[ 0 ] [1]
// last

}
for i,y in [ "k" :1 ]{ i ;y }
let v=m.min(1,
2)
+3
return match b{some(v)=>some((b? ).x),
_=>b ?. y}
}
system S{reads C
update at 2Hz{for e in query < C > ( ) . without<D>(){}}}
END
    cat >expected.drs <<'END'
import { sqrt, min } from "std/math" as m   // aligned
@editorOnly data A : B { @editor(range: -1..1) x: f32 = -1,
    ys: List<List<u8?>> = []

    /* a block
   comment */
}
enum E { P(f32), Q }
fn f(a: mut A, b: f32?) -> f32? {
    if a.x < -1 && !(a.x > 2) { return none }
    else { a.x -= -a.ys[0][1]
        // last
    }
    for i, y in ["k": 1] { i; y }
    let v = m.min(1,
        2)
        + 3
    return match b { some(v) => some((b?).x),
        _ => b?.y }
}
system S { reads C
    update at 2Hz { for e in query<C>().without<D>() { } } }
END
    cp a.drs before.drs
    refuses 1 'would change this' "$drift" script format a.drs --check
    cmp a.drs before.drs
    chmod 751 a.drs
    "$drift" script format a.drs
    diff expected.drs a.drs
    [[ $(stat -c %a a.drs) == 751 ]]
    "$drift" script format a.drs --check
}

format_changes_only_white_space_and_keeps_meaning() {
    cp -r "$scripts/programs" tidy
    cp -r tidy untidy
    find untidy -name '*.drs' -exec sed -i -E 's/^ +//; /"|\/\//!s/([({,]) ?/\1\t /g; s/$/ \r/' {} +
    cp -r untidy before
    "$drift" script format tidy untidy
    "$drift" script format tidy untidy --check
    diff -r --ignore-all-space before untidy
    # The inside of a block comment stays as it is.
    diff -r --strip-trailing-cr --ignore-matching-lines='n = 0' tidy untidy
    "$drift" script test untidy >results.txt
}

format_leaves_a_broken_file_alone() {
    printf 'fn  f( {\n' | tee broken.drs >kept.txt
    printf 'fn  g( ){ }' >sound.drs
    ln -s sound.drs link.txt
    refuses 1 'broken.drs:1:8' "$drift" script format broken.drs link.txt
    cmp broken.drs kept.txt
    [[ $(cat sound.drs) == 'fn g() { }' && -L link.txt ]]
}

check each_fault_names_its_line_alike_on_both_back_ends
check a_fault_shows_every_call_through_every_file
check runaway_memory_is_stopped_alike_on_both_back_ends
check run_prints_what_main_gives_and_steps_a_task
check test_counts_each_test_of_its_own_files_once
check check_reports_a_shared_file_once_and_passes_warnings
check a_wrong_order_of_systems_is_refused_by_name
check mistakes_in_its_use_are_named
check build_writes_c_and_never_harms_a_script
check files_read_alike_however_they_were_saved
check format_lays_out_each_form
check format_changes_only_white_space_and_keeps_meaning
check format_leaves_a_broken_file_alone

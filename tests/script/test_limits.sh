#!/usr/bin/env bash
# No script can crash or hang the engine, even on a stack of 1 MB. The inputs are large enough that
# work which grew with the square of their size would pass the limits on time and memory below.
source tests/support/test.sh
ulimit -S -s 1024
ulimit -S -v $((2 << 20)) 2>/dev/null

# repeat COUNT TEXT: in each copy, # is its number from 0, and % is one more.
repeat() {
    TEXT=$2 awk -v count="$1" 'BEGIN {
        for (rest = ENVIRON["TEXT"]; match(rest, /[#%]/); rest = substr(rest, RSTART + 1)) {
            before[++holes] = substr(rest, 1, RSTART - 1)
            more[holes] = substr(rest, RSTART, 1) == "%"
        }
        for (i = 0; i < count; ++i) {
            for (hole = 1; hole <= holes; ++hole) {
                printf "%s%d", before[hole], i + more[hole]
            }
            printf "%s", rest
        }
    }'
}

script() {
    timeout 60 "$drift" script "$@"
}

# refused TEXT SOURCE
refused() {
    echo "$2" >a.drs
    refuses 1 "$1" script check a.drs
}

# gives OUTPUT SOURCE [OPTION...]
gives() {
    echo "$2" >a.drs
    [[ $(script run a.drs "${@:3}") == "$1" ]]
}

a_file_has_at_most_4_mib() {
    local main='fn main() { print(1) }'
    gives 1 "$main$(repeat $(((4 << 20) - ${#main} - 1)) ' ')"
    echo >>a.drs
    refuses 1 'a.drs' script check a.drs
    grep -qE '4194304|4 Mi?B' refusal.txt
}

a_program_has_at_most_1024_files() {
    for ((i = 1; i < 1024; ++i)); do
        echo "import { g$((i + 1)) } from \"./$((i + 1))\" fn g$i() { g$((i + 1))() }" >$i.drs
    done
    echo 'fn g1024() { print(1) }' >1024.drs
    gives 1 'import { g2 } from "./2" fn main() { g2() }'
    refused 'at most 1024 files' 'import { g1 } from "./1" fn main() { g1() }'
}

nesting_stops_at_200() {
    local deep='nested more than 200 deep' n=100000
    gives 1 "fn main() { $(repeat 95 'for i in [1] { if true { ')
        print($(repeat 4 '(')i$(repeat 4 ')')) $(repeat 190 '}') }"
    gives 1 "fn g(x: u8) -> u8 { return x } fn main() { print($(repeat 190 'g(')1$(repeat 190 ')')) }"
    gives 191 "fn main() { let x = 1 print(x$(repeat 190 ' + x')) }"
    refused "$deep" "let x = $(repeat $n '(')1$(repeat $n ')')"
    refused "$deep" "let x = $(repeat $n '[')"
    refused "$deep" "let x = $(repeat $n '-')1"
    refused "$deep" "let x = 1$(repeat $n ' + 1')"
    refused "$deep" "let x = a$(repeat $n '.a')"
    refused "$deep" "let x = $(repeat $n 'match a { _ => ')"
    refused "$deep" "fn g() { $(repeat $n 'if true { ')"
    refused "$deep" "fn g(x: u8$(repeat $n '?')) { }"
    refused "$deep" "fn g(x: $(repeat $n 'List<')u8$(repeat $n '>')) { }"
    refuses 1 "$deep" script format a.drs
}

long_chains_compile() {
    local n=50000
    gives 49999 "fn g(x: u32) -> u32 { $(repeat $n 'if x == # { return # } else ') { return 0 } }
        fn main() { print(g(49999)) }"
    script format a.drs
    gives 1 "$(repeat $n '@pure @hot fn g#() { g%() } ') fn g$n() { } fn main() { print(1) }"
    gives $n "let C0: u32 = 0 $(repeat $n 'let C% = C# + 1 ') fn main() { print(C$n) }"
    gives 1 "$(repeat $n 'data D# { next: D% } ') data D$n { } fn main() { print(1) }"
    gives 1 "task main() { $(repeat 30000 'await fixedTime(0) ') print(1) }"
}

chains_that_multiply_are_refused() {
    local n=50000
    refused 'more than 32 parts' "fn g() { let a0 = 1 $(repeat $n 'let a% = [a#] ') }"
    refused 'more than 256 numbers' "enum E0 { A } $(repeat 100 'enum E% { A(E#), B(E#) } ')"
    refused 'more than 256 numbers' "$(repeat $n 'enum E# { A(E%) } ') enum E$n { A }"
    refused 'at most 200 bases' "$(repeat $n 'data D# : D% { } ') data D$n { }"
    refused 'too many constants wait' "$(repeat $n 'let C# = C% ') let C$n = 1"
    refused 'at most 524288 fields' "data B { $(repeat 1000 'a#: u8 ') } $(repeat $n 'data D# : B { } ')"
    refused 'the program is too large' "event E { $(repeat 1000 'a#: u8 = 1 ') }
        fn g() { $(repeat $n 'emit E { } ') }"
    refused 'the program is too large' "task g() { $(repeat 1000 'let a# = 1 ')
        $(repeat $n 'await fixedTime(0) ') }"
}

huge_literals_compile() {
    gives 200000 "fn main() { print(len([$(repeat 200000 '#, ')])) }"
    gives 100000 "fn main() { let m: Map<u32, u8> = [$(repeat 100000 '#: 1, ')] print(len(m)) }"
    gives 2000000 "import { length } from \"std/text\"
        fn main() { print(text.length(\"$(repeat 200000 0123456789)\")) }"
    gives 1 "fn main() { $(repeat 80 "format(\"$(repeat 8000 '{}')\"$(repeat 8000 ',1')) ") print(1) }"
}

too_many_of_anything_are_refused() {
    local n=50000
    refused 'the limit is 1024' "data D { $(repeat $n 'a#: u8 ') }"
    refused 'the limit is 1024' "enum E { $(repeat $n 'A# ') }"
    refused 'the limit is 1024' "fn g($(repeat $n 'a#: u8, ')) { }"
    refused 'more than 8192 numbers' "fn g() { $(repeat $n 'let a# = 1 ') }"
    refused 'at most 1024 locals' "task g() { $(repeat $n 'let a# = 1 ') await fixedTime(0) }"
    refused 'at most 1024 components' "$(repeat $n 'component C# { } ')"
    refused 'at most 16384 fields' "$(repeat 200 "component C# { $(repeat 100 'a#: u8 ') } ")"
    refused 'at most 64 components' "component C { } entity E { $(repeat 65 'require C ') }"
    refused 'at most 1024 systems' "$(repeat $n 'system S# { update { } } ')"
    refused 'at most 255 characters' "data $(repeat 256 A) { }"
    refused 'at most 255 bytes' "data D { @id(\"$(repeat 256 a)\") a: u8 }"
    refused 'nothing called `h0`' "$(repeat $n 'fn g#() { h#() } ')"
    (($(wc -c <refusal.txt) < 100000))
}

# faults TEXT [OPTION...]: holds if every test of a.drs faults so, and alike on both back ends.
faults() {
    refuses 1 "$1" script test a.drs "${@:2}"
    mv refusal.txt machine.txt
    refuses 1 "$1" script test a.drs --native "${@:2}"
    diff machine.txt refusal.txt
    [[ $(grep -c "^a.drs:[0-9]*:[0-9]*: .*$1" machine.txt) == $(grep -c @test a.drs) ]]
}

cycles='data Node { left: Node?, right: Node? }
fn ring() -> Node {
    var node = Node { left: none, right: none }
    node.left = some(node)
    node.right = some(node)
    return node
}
fn ladder() -> Node {
    var node = Node { left: none, right: none }
    for i in 0..100 { node = Node { left: some(node), right: some(node) } }
    return node
}'

endless_work_uses_up_the_budget() {
    cat >a.drs <<END
$cycles
event Knock { }
task sleep() { await fixedTime(9) }
fn fork(n: u8) { if n > 0 { fork(n - 1) fork(n - 1) } }
@test fn loop() { while true { } }
@test fn range() { let end: u64 = 9007199254740991 for i in 0..end { } }
@test fn calls() { fork(200) }
@test fn growing() { var xs = [1] for x in xs { insert(xs, 0, 1) } }
@test fn comparing() { print(ladder() == ladder()) }
@test fn printing() { while true { print(ring()) } }
@test fn emitting() { while true { emit Knock { } } }
@test task scopes() { while true { scope each { spawn sleep() } } }
END
    faults 'budget of 1000000 steps' --budget 1000000
    echo 'fn main() { while true { } }' >a.drs
    refuses 1 'budget of 100000000 steps' script run a.drs
}

# Each loop has too few turns to use up the budget, unless what it does is counted too.
dear_work_costs_more_than_a_step() {
    local huge n=0
    huge=1$(repeat 300 0)
    cat >a.drs <<END
import { sin } from "std/math"
import { length, contains, endsWith, find, slice } from "std/text"
enum Many { $(repeat 500 'V# ') Last(u8) }
fn long() -> String {
    var s = "0123456789abcdef"
    for i in 0..13 { s = format("{}{}", s, s) }
    return s
}
fn many() -> List<u32> {
    var xs: List<u32> = []
    for i in 0..20000 { push(xs, i) }
    return xs
}
fn body(y: f64) { var x = y $(repeat 1000 'x = x * y ') }
@test fn long_loop() { var x = 1 for i in 0..100000 { $(repeat 1000 'x = x * x ') } }
@test fn middling_loop() { var x = 1 for i in 0..300000 { $(repeat 50 'x = x * x ') } }
fn middling(y: f64) { var x = y $(repeat 50 'x = x * y ') }
@test fn middling_function() { for i in 0..300000 { middling(1) } }
@test fn long_function() { for i in 0..100000 { body(1) } }
@test fn long_choice() { for i in 1000..400000 { $(repeat 300 'if i == # { return } else ') { } } }
@test fn remainder() { var x: f64 = $huge for i in 0..20000 { let y = x % 3 } }
@test fn angle() { var x: f64 = $huge for i in 0..20000 { math.sin(x) } }
@test fn reals() { for i in 0..5000 { format("{}", vec4(0.1, 0.2, 0.3, 0.4)) } }
@test fn variants() { var x = Many.Last(1) for i in 0..50000 { assert(x == x) } }
$(for work in 'text.length(s)' 'text.contains("a", s)' 'text.endsWith("a", s)' 'text.find(s, "x")' \
    'text.slice(s, 99999, 1)' 'format("{}", s)' 'assert(s == t)' 'has(m, t)'; do
    echo "@test fn text$((++n))() { let s = long() let t = long() let m = [s: 1] for i in 0..100 { $work } }"
done)
@test fn printed() { let s = long() for i in 0..10 { print(s) } }
@test fn neighbouring_keys() {
    var m = [long(): 1]
    for i in 0..2000 {
        let key = format("{}", i)
        m[key] = 1
        remove(m, key)
    }
}
$(for work in 'has(xs, 99999)' 'assert(xs == ys)' 'insert(xs, 0, 1)' 'removeAt(xs, 0)'; do
    echo "@test fn list$((++n))() { var xs = many() let ys = many() for i in 0..1000 { $work } }"
done)
END
    faults 'budget of 1000000 steps' --budget 1000000
    gives 1 'fn main() { var x = 1 for i in 0..980000 { x = x * x } print(x) }' --budget 1000000
}

handlers_that_do_not_hear_cost_too() {
    echo "event A { } event B { } $(repeat 20000 'on A as a { } ')
        fn main() { for i in 0..1000 { emit B { } } }" >a.drs
    refuses 1 'budget' script run a.drs --budget 1000000
}

# Its loop goes in pairs of rows through C.
a_long_query_runs_out_at_the_same_row() {
    cat >a.drs <<END
import { instantiate } from "drift/ecs"
component Cell { x: f64 }
prefab Row { Cell { } }
@test fn walk(world: World) {
    for i in 0..101 { ecs.instantiate(world, "Row") }
    while true { for e in query<Cell>() {
        $(repeat 60 $'e.Cell.x += 1\n')
    } }
}
END
    faults 'budget' --budget 100001
    script build a.drs -o a.c
    grep -q 'drs_pair sum' a.c
}

memory_stops_at_256_mib() {
    cat >a.drs <<END
$cycles
task sleep() { await fixedTime(9) }
@test fn list() { var xs = [1] while true { push(xs, 1) } }
@test fn records() { var node = ring() while true { node = Node { left: some(node), right: none } } }
@test fn tasks() { while true { spawn sleep() } }
END
    faults 'their 256 MiB' --budget 1000000000
    echo '@test fn doubling() { var s = "a" while true { s = format("{}{}", s, s) } }' >a.drs
    faults 'a text has at most'
}

recursion_stops_before_the_stack_does() {
    local sum='fn sum(n: u32) -> u32 { if n == 0 { return 0 } return n + sum(n - 1) }'
    gives 8002000 "$sum fn main() { print(sum(4000)) }"
    cat >a.drs <<END
$sum
data Box { x: f64 }
component Cell { x: f64 }
event Knock { }
on Knock as k { emit Knock { } }
task again() { spawn again() }
fn wide($(repeat 100 'a#: f64, ')) -> f64 { return wide($(repeat 99 'a%, ') a0) + $(repeat 100 'a# * ') a0 }
// A C compiler keeps each quotient across the call, though no register here does.
fn repetitive(box: mut Box, y: f64) {
    $(repeat 150 'box.x *= y / #.5 ')
    repetitive(box, box.x)
    $(repeat 150 'box.x *= y / #.5 ')
}
@test fn plain() { sum(100000) }
@test fn events() { emit Knock { } }
@test fn tasks() { spawn again() }
@test fn arguments() { wide($(repeat 100 '#, ')) }
@test fn spills() { repetitive(Box { x: 1 }, 2) }
@test fn queries(world: World) {
    for e in query<Cell>() { $(repeat 10 'e.Cell.x *= 3 ') }
    queries(world)
}
END
    faults 'nested too deeply'
    printf '#!/bin/sh\nexec %s "$@" -O0\n' "${CC:-cc}" >unoptimised
    chmod +x unoptimised
    CC=$PWD/unoptimised faults 'nested too deeply'
}

values_that_hold_themselves_are_safe() {
    echo "$cycles fn deep(n: u32) { if n > 0 { deep(n - 1) } else { print(ring() == ring()) } }
        @test fn comparing() { deep(3000) }" >a.drs
    faults 'hold themselves'
    echo "$cycles task main() {
        var node = ring()
        for i in 0..1000000 { node = Node { left: some(node), right: none } }
        await fixedTime(0)
        print(node)
    }" >a.drs
    script run a.drs | grep -qF '...'
}

check a_file_has_at_most_4_mib
check a_program_has_at_most_1024_files
check nesting_stops_at_200
check long_chains_compile
check chains_that_multiply_are_refused
check huge_literals_compile
check too_many_of_anything_are_refused
check endless_work_uses_up_the_budget
check dear_work_costs_more_than_a_step
check handlers_that_do_not_hear_cost_too
check a_long_query_runs_out_at_the_same_row
check memory_stops_at_256_mib
check recursion_stops_before_the_stack_does
check values_that_hold_themselves_are_safe

# What is played on every target, and how the results are compared. Source it from the project's root.
cross=$PWD/tests/cross
on_target=$PWD/scripts/on-target
# clang also builds for wasm32, so its build for this machine is left to a long run.
targets=(gcc ${DRIFT_TEST_LONG:+clang} arm64 wasm32 windows)
scene_ticks=600

# The numbers of threads that a target plays with. Emulated, arm64 is too slow for more than one run.
threads_of() {
    case $1 in
    wasm32) echo 1 ;;
    arm64) echo 2 ;;
    *) echo 1 2 5 ;;
    esac
}

subjects() {
    basename --suffix=.json "$cross"/scenes/*.json
    echo first-game
}

# start TARGET SUBJECT [OPTION...] runs a scene or first-game, and prints its last fingerprint.
start() {
    if [[ $2 == first-game ]]; then
        fingerprint "$1" examples/first-game "${@:3}"
    else
        fingerprint "$1" drift-run "$cross/scenes/$2.json" "${@:3}"
    fi
}

# The same, with the subject's own input and length.
play() {
    local options=(--ticks "$scene_ticks")
    [[ ! -e $cross/inputs/$2.json ]] || options+=(--input "$cross/inputs/$2.json")
    [[ $2 != first-game ]] || options=(--demo)
    start "$1" "$2" "${options[@]}" "${@:3}"
}

# fingerprint TARGET PROGRAM [OPTION...] prints "failed" if it does not get as far as one.
fingerprint() {
    local said
    if said=$("$on_target" "$@" --headless </dev/null 2>&1) && [[ $said =~ fingerprint\ ([0-9a-f]{16}) ]]; then
        echo "${BASH_REMATCH[1]}"
    else
        echo "$*: $said" >&2
        echo failed
    fi
}

# results TARGET THREADS prints "NAME HASH" for everything that is pinned.
results() {
    local subject
    for subject in $(subjects); do
        echo "$subject $(play "$1" "$subject" --threads "$2")"
    done
    "$on_target" "$1" cross-digests </dev/null | tr -d '\r'
}

# judge PINS RESULTS...: holds if every file of results is the same as the pins. It tells targets
# that disagree, which is always a fault, from a pin that is merely out of date.
judge() {
    awk '
        FILENAME == ARGV[1] { if (!/^#/) { pin[$1] = $2; names[$1] } next }
        { got[FILENAME, $1] = $2; names[$1] }
        END {
            for (name in names) {
                split("", who)
                kinds = 0
                for (i = 2; i < ARGC; i++) {
                    value = (ARGV[i], name) in got ? got[ARGV[i], name] "" : "nothing"
                    kinds += !(value in who)
                    who[value] = who[value] " " ARGV[i]
                }
                if ("failed" in who) {
                    print name ": it does not run on" who["failed"]
                } else if (kinds > 1) {
                    print name ": the targets disagree with each other"
                    for (value in who) print "    " value ":" who[value]
                } else if (value != pin[name] "") {
                    print name ": all agree, but not with the pin. If that is meant, run `make pin`."
                } else {
                    continue
                }
                faults++
            }
            exit faults > 0
        }' "$@"
}

# parting SUBJECT TARGET THREADS prints the first tick on which that run differs from gcc's.
parting() {
    local same=-1 different=$((1 << 12)) middle
    [[ $1 == first-game ]] || different=$scene_ticks
    while ((different - same > 1)); do
        middle=$(((same + different) / 2))
        if [[ $(play gcc "$1" --threads 1 --ticks $middle) == $(play "$2" "$1" --threads "$3" --ticks $middle) ]]; then
            same=$middle
        else
            different=$middle
        fi
    done
    echo "$different"
}

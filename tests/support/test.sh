# Helpers for suites that drive whole programs. Source it, define a function for each case, and
# pass each name to `check`; any command that fails, fails the case.
DRIFT_SOURCE=$PWD
DRIFT_BUILD=${DRIFT_BUILD:-$PWD/build}
DRIFT_TEST_DATA=${DRIFT_TEST_DATA:-$PWD/../shared/data}
drift=$DRIFT_BUILD/drift
skip_status=77

# Runs a case in a folder of its own, and reports as cmocka does.
check() {
    local folder status
    folder=$(mktemp -d)
    (
        set -Eeuo pipefail
        trap 'echo "${BASH_SOURCE[0]}:$LINENO: failed: $BASH_COMMAND"' ERR
        trap 'jobs -p | xargs -r kill 2>/dev/null || true' EXIT
        cd "$folder"
        "$1"
    )
    status=$?
    rm -rf "$folder"
    case $status in
    0) echo "[       OK ] $1" ;;
    "$skip_status") echo "[  SKIPPED ] $1" ;;
    *) echo "[  FAILED  ] $1" ;;
    esac
}

skip() {
    echo "skipped: $1"
    exit "$skip_status"
}

need_data() {
    [[ -e $DRIFT_TEST_DATA/$1 ]] || skip "the public test file $1 is not here"
}

# json FILE EXPRESSION: holds if the jq expression is true of the list of the file's values, so that
# a trace's last line is .[-1] and a plain file is .[0].
json() {
    jq --exit-status --slurp "$2" "$1" >/dev/null || {
        echo "$1: not true: $2"
        tail -n 1 "$1" | cut -c 1-1000
        return 1
    }
}

# refuses STATUS TEXT COMMAND...: holds if the command exits so, with that text on standard error.
refuses() {
    local status=0
    "${@:3}" 2>refusal.txt >/dev/null || status=$?
    if [[ $status != "$1" ]] || ! grep -qF -- "$2" refusal.txt; then
        echo "${*:3}: exit $status, want $1 with '$2': $(cat refusal.txt)"
        return 1
    fi
}

# eventually COMMAND...: holds if the command does within a minute.
eventually() {
    local deadline=$((SECONDS + 60))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || return 1
        sleep 0.1
    done
}

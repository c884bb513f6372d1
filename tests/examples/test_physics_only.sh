source tests/support/test.sh
program=$DRIFT_BUILD/examples/physics-only
source=$DRIFT_SOURCE/examples/physics-only/main.c

# Stepping at 240 Hz puts a body ahead of the parabola by at most 1.5 cm in this fall.
the_ball_falls_as_galileo_says_and_rests_on_its_radius() {
    "$program" >heights.txt
    awk '{ want = 3 - 9.81 * $1 * $1 / 2; if (want < 0.5) want = 0.5 }
        ($3 - want) ^ 2 > 0.02 ^ 2 { print "at " $1 " s: " $3 ", want " want; wrong = 1 }
        END { exit wrong || NR < 60 || ($3 - 0.5) ^ 2 > 0.002 ^ 2 }' heights.txt
}

it_is_at_most_thirty_lines_and_the_manual_has_the_same() {
    (($(wc -l <"$source") <= 30))
    awk '/^```$/ { exit } inside; /^```c$/ { inside = 1 }' "$DRIFT_SOURCE/docs/physics.md" | diff - "$source"
}

it_links_no_graphics() {
    local graphics=' drift_(gpu|render|window|image|game)_'
    nm "$program" >own.txt
    nm "$drift" >whole.txt
    grep -q ' drift_world_step$' own.txt
    grep -qE "$graphics" whole.txt
    [[ -z $(grep -E "$graphics" own.txt || true) ]]
    [[ -z $(ldd "$program" | grep -iE 'vulkan|SDL|libE?GL|X11|wayland' || true) ]]
}

check the_ball_falls_as_galileo_says_and_rests_on_its_radius
check it_is_at_most_thirty_lines_and_the_manual_has_the_same
check it_links_no_graphics

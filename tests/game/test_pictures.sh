# What a game draws of its physics, and that it can draw without any.
source tests/support/test.sh
small=(--size 96x54 --quality low)
hull='"hull": [[-1, 0, -1], [1, 0, -1], [0, 0, 1], [0, 1, 0]]'

write_scene() {
    echo "{\"drift\": 1, \"entities\": [
        {\"transform\": {\"position\": [0, -0.5, 0]}, \"collider\": {\"box\": [4, 1, 4]}},
        {\"name\": \"rock\", \"mesh\": {$hull}, \"collider\": {$hull}, \"body\": {}}$1]}" >scene.json
}

each_kind_of_debug_line_shows_only_where_there_is_something_of_that_kind() {
    write_scene ''
    for lines in none shapes joints contacts all; do
        "$drift" run scene.json --headless --ticks 5 --screenshot "$lines.png" "${small[@]}" \
            --set "debug_lines=$lines" >>fingerprints.txt
    done
    cmp none.png joints.png
    [[ $(md5sum {none,shapes,contacts,all}.png | cut -c 1-32 | sort -u | wc -l) == 4 ]]
    [[ $(sort -u fingerprints.txt | wc -l) == 1 ]]

    write_scene ', {"joint": {"type": "hinge", "a": "rock"}}'
    "$drift" render scene.json -o none.png "${small[@]}"
    "$drift" render scene.json -o joints.png "${small[@]}" --set debug_lines=joints
    "$drift" render scene.json -o far.png "${small[@]}" --set debug_lines=joints --set debug_distance=0.1
    [[ $(md5sum <none.png) != $(md5sum <joints.png) ]]
    cmp none.png far.png
}

a_game_that_only_draws_shows_a_hull_and_links_no_physics() {
    echo "{\"drift\": 1, \"entities\": [{\"mesh\": {$hull}}]}" >scene.json
    cat >main.c <<'END'
#include <drift/drift.h>
int main(int argc, char **argv)
{
    drift_game_desc desc = drift_game_bare();
    desc.modules = (const drift_module *const[]){&drift_drawing_module, NULL};
    desc.scene = "scene.json";
    return drift_main(&desc, argc, argv);
}
END
    gcc -std=c17 -I"$DRIFT_SOURCE/include" main.c \
        "$DRIFT_BUILD"/src/{game,view/render,sim/entities,content,device,base}/*.a -lm -o game
    ./game --headless --ticks 1 --screenshot own.png "${small[@]}"
    "$drift" run scene.json --headless --ticks 1 --screenshot whole.png "${small[@]}"
    cmp own.png whole.png
}

check each_kind_of_debug_line_shows_only_where_there_is_something_of_that_kind
check a_game_that_only_draws_shows_a_hull_and_links_no_physics

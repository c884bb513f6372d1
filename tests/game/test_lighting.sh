# Lights, probes, mirrors and fog from scene files and scripts. The renderer's own suite has the rest.
source tests/support/test.sh

# scene FOLDER ENTITIES [SCRIPT]: a white wall that fills the view, in the dark.
scene() {
    mkdir -p "$1"
    echo "${3-}" >"$1/rules.drs"
    echo '{"drift": 1, "scripts": ["rules.drs"], "render": {"ao": false, "antialias": "none", "probe_size": 16},
        "entities": [{"environment": {"type": "none"}}, {"transform": {"position": [0, 0, 4]}, "camera": {}},
        {"name": "wall", "mesh": {"box": [40, 40, 0.001]}, "material": {"color": [1, 1, 1], "roughness": 1}'"$2"']}' \
        >"$1/scene.json"
}

# shows FOLDER RED GREEN BLUE [OPTION...]: the nits of the middle pixel, within 3%.
shows() {
    "$drift" run "$1/scene.json" --headless --ticks 2 --size 1x1 --screenshot "$1.pfm" --stats "$1.json" "${@:5}" >/dev/null
    tail -c 12 "$1.pfm" | od -An -f | tr -s ' ' '\n' >nits.json
    json nits.json "[., [$2, $3, $4]] | transpose | all((.[0] - .[1] | fabs) <= 0.03 * .[1] + 0.001)"
}

# lamp FIELDS: 2 m from the wall, which it makes one nit bright.
lamp() {
    echo '}, {"name": "lamp", "transform": {"position": [0, 0, 2]},
        "light": {"type": "spot", "intensity": 12.566, "inner_angle": 0.5, "shadows": false'"${1-}"'}}'
}

write_profile() {
    printf 'IESNA:LM-63-2002\r\nTILT=NONE\r\n1 -1 1 3 1 1 2 0 0 0\r\n1 1 10\r\n0 20 90\r\n0\r\n%s\r\n' "$2" >"$1"
}

write_radiance() {
    printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x40\x00\x81\x80\x40\x00\x81' >"$1"
}

a_scene_names_a_profile_a_cookie_and_a_probes_panorama() {
    scene shaped "$(lamp ', "profile": "beam.ies", "cookie": "amber.hdr", "as_measured": true')"
    write_profile shaped/beam.ies '25.13 25.13 0'
    write_radiance shaped/amber.hdr
    shows shaped 2 1 0
    scene probed ', "reflection_probe": {"panorama": "amber.hdr"}}'
    write_radiance probed/amber.hdr
    shows probed 1 0.5 0
}

a_script_changes_lights_ambients_fog_and_settings() {
    scene changed ", \"ambient\": {}, \"fog\": {\"density\": 0, \"falloff\": 0}$(lamp)" \
        'system Change { update {
            for e in query<light>() { e.light.color = vec3(1, 0, 0) }
            for e in query<ambient, fog>() { e.ambient.color = vec3(0, 4, 0)  e.fog.density = 0.1733 } } }'
    shows changed 0.5 2 0

    scene chosen ", \"probe_grid\": {\"spacing\": 10, \"bounces\": 1}$(lamp)" \
        'import { quality, set } from "drift/render"
        fn draw(renderer: Renderer) { render.quality(renderer, Quality.Low)  render.set(renderer, "gi", "placed") }'
    shows chosen 1 1 1
    json chosen.json '.[0] | .probe_faces_drawn == 6 and .lights_shown == 1'
    sed -i 's/render.set(.*")//' chosen/rules.drs
    shows chosen 1 1 1
    json chosen.json '.[0].probe_faces_drawn == 0'

    sed -i 's/render.quality(.*Low)/render.set(renderer, "shadow_tap", "8")/' chosen/rules.drs
    "$drift" run chosen/scene.json --headless --ticks 1 --size 1x1 --screenshot any.png 2>log.txt >/dev/null || true
    grep -q 'rules.drs:2:.*shadow_taps' log.txt
}

a_lamp_shines_out_of_its_own_shape_and_of_no_other() {
    # Three metres from the wall's middle and out of the view, at a cosine of two thirds.
    local place='"transform": {"position": [2, 1, 2]}' light='"light": {"type": "point", "intensity": 42.41}'
    scene own "}, {$place, $light, \"mesh\": {\"box\": [0.4, 0.2, 0.3]}}"
    shows own 1 1 1
    scene other "}, {$place, $light}, {$place, \"mesh\": {\"box\": [0.4, 0.2, 0.3]}}"
    shows other 0 0 0

    # A flame's lamp is an eighth of a metre over its foot.
    scene flame "}, {${place/1/0.875}, ${light%\}}, \"flame\": 0.15, \"flicker\": 0.001}, \"mesh\": {\"sphere\": 0.5}}"
    shows flame 1 1 1

    # Its own cosine is two thirds too.
    light='"light": {"type": "rectangle", "intensity": 1590, "size": [0.2, 0.2]}'
    scene panel "}, {$place, $light, \"mesh\": {\"box\": [0.4, 0.4, 0.1]}}"
    shows panel 1 1 1
    scene shaded "}, {$place, $light, \"mesh\": {\"box\": [2, 2, 0.1]}}, {\"mesh\": {\"sphere\": 0.2},
        \"transform\": {\"position\": [1.6, 0.8, 1.6]}}"
    shows shaded 0 0 0
}

a_bad_light_mirror_or_fog_is_refused_with_its_line() {
    local run=("$drift" run bad/scene.json --headless --ticks 1)
    scene bad "$(lamp ', "profile": "beam.ies"')"
    refuses 1 'beam.ies' "${run[@]}"
    write_profile bad/beam.ies '1 one 1'
    refuses 1 'beam.ies:7' "${run[@]}"
    scene bad "$(lamp ', "cookie": "rules.drs"')"
    refuses 1 'rules.drs' "${run[@]}"
    scene bad "$(lamp ', "direction": [0, 0, 0]')"
    refuses 1 'light.direction is zero' "${run[@]}"
    scene bad ', "mirror": {"normal": [0, 0, 0]}}'
    refuses 1 'mirror.normal is zero' "${run[@]}"
    grep -q 'scene.json:3:' refusal.txt
    scene bad ', "fog": {"type": "linear", "start": 300}}'
    refuses 1 'fog.end' "${run[@]}"
}

check a_scene_names_a_profile_a_cookie_and_a_probes_panorama
check a_script_changes_lights_ambients_fog_and_settings
check a_lamp_shines_out_of_its_own_shape_and_of_no_other
check a_bad_light_mirror_or_fog_is_refused_with_its_line

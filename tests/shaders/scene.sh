# A scene of three cards that glow red. The shader of the first makes it show its first value, which
# a script sets; the second's is broken; and the third has none.
glow='void shade(inout drift_surface surface)
{
    if (surface.values[0].w > 0.0) {
        surface.emissive = surface.values[0].rgb * drift_map(0, surface.uv).rgb;
    }
}'

write_scene() {
    local card='"mesh": {"box": [2, 9, 0.1]}, "material": {"color": [0, 0, 0], "emissive": [1, 0, 0]}'
    echo "$glow" >glow.glsl
    printf '// A slip.\n%s\n' "${glow/surface.uv/hash}" >broken.glsl
    echo 'system Dye { update { for e in query<shader>() { e.shader.value_0.y = 0.5 } } }' >rules.drs
    echo '{"drift": 1, "scripts": ["rules.drs"], "entities": [{"environment": {"type": "none"}},
        {"transform": {"position": [0, 0, 10]}, "camera": {"fov": 11.42}},
        {"transform": {"position": [-2, 0, 0]}, '"$card"', "shader": {"file": "glow.glsl", "value_0": [0, 0, 1, 1]}},
        {'"$card"', "shader": {"file": "broken.glsl", "value_0": [0, 0, 1, 1]}},
        {"transform": {"position": [2, 0, 0]}, '"$card"'}]}' >scene.json
}

picture=(--ticks 2 --size 3x1 --quality low --frames 2)
shaded='[0, 0.5, 1, 1, 0, 0, 1, 0, 0]'
unshaded='[1, 0, 0, 1, 0, 0, 1, 0, 0]'

# shows NITS: of the three pixels of out.pfm.
shows() {
    tail -c 36 out.pfm | od -An -vf | tr -s ' ' '\n' >nits.json
    json nits.json "[., $1] | transpose | all((.[0] - .[1] | fabs) <= 0.02)" || {
        xargs <nits.json
        return 1
    }
}

# The same cards with no shaders, and over them one for the screen. It shows the picture from right to
# left, with red made its first value, and the distance in green. An unshaded twin goes in plain.json.
write_screen_scene() {
    local card='"mesh": {"box": [2, 9, 0.1]}, "material": {"unlit": true, "color"'
    echo 'void finish(inout drift_pixel pixel)
    {
        vec2 uv = vec2(1.0 - pixel.uv.x, pixel.uv.y);
        pixel.color = drift_color_at(uv).r * pixel.values[0].rgb;
        pixel.color.g = drift_distance_at(uv) / 99.5;
    }' >flip.glsl
    echo 'system Dye { update { for e in query<screen_shader>() { e.screen_shader.value_0.z = 0.7 } } }' >rules.drs
    echo '{"drift": 1, "scripts": ["rules.drs"], "entities": [{"environment": {"type": "none"}},
        {"transform": {"position": [0, 0, 10]}, "camera": {"fov": 11.42}},
        {"transform": {"position": [-2, 0, 0]}, '"$card"': [1, 0, 0]}},
        {'"$card"': [0.4, 1, 0]}},
        {"transform": {"position": [2, 0, 0]}, '"$card"': [0, 0, 1]}},
        {"screen_shader": {"file": "flip.glsl", "value_0": [0.25, 0, 0, 0]}},
        {"screen_shader": {"file": "flip.glsl", "visibility": 2}}]}' >scene.json
    jq 'del(.entities[5, 6]) | .entities[2].material.color = [0, 0.1, 0] |
        .entities[3].material.color = [0.1, 0.1, 0.28] | .entities[4].material.color = [0.25, 0.1, 0.7]' scene.json >plain.json
}
screen_view=(--ticks 2 --size 48x16 --quality low --tone none)

# A pass whose cells hold a script's value. One card shows their second state, and the pass draws a
# square of their first. A twin with no pass goes in plain.json.
write_pass_scene() {
    local card='"mesh": {"box": [2, 9, 0.1]}, "material": {"unlit": true, "color": [1, 1, 1]}'
    echo 'void compute(inout drift_cell cell) { cell.state[0] = cell.values[0]; cell.state[1] = cell.values[0].bgra; }
        void place(inout drift_vertex vertex) { vertex.offset = vertex.corner; vertex.color = vertex.state[0]; }
        void paint(inout drift_fragment fragment) { fragment.color.a += fwidth(fragment.color.a); }' >cells.glsl
    echo 'system Dye { update { for e in query<shader_pass>() { e.shader_pass.value_0.x = 0.5 } } }' >rules.drs
    echo '{"drift": 1, "scripts": ["rules.drs"], "entities": [{"environment": {"type": "none"}},
        {"transform": {"position": [0, 0, 10]}, "camera": {}, "projection": {"orthographic": true, "height": 2}},
        {"transform": {"position": [-2, 0, 0]}, '"$card"', "maps": {"color": "@cells"}},
        {"transform": {"position": [2, 0, 0]},
         "shader_pass": {"file": "cells.glsl", "columns": 1, "rows": 1, "texture_1": "cells", "value_0": [0, 0.25, 0, 1]}}]}' >scene.json
    jq 'del(.entities[2].maps) | .entities[3] = .entities[2] | .entities[2].material.color = [0, 0.25, 0.5] |
        .entities[3].material.color = [0.5, 0.25, 0] | .entities[3].transform.position[0] = 2' scene.json >plain.json
}
pass_view=("${screen_view[@]}" --exposure 1)

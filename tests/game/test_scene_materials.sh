# Maps, layers, effects, decals and scatter from scene files and scripts. Each picture is a row of
# tiles one metre across, seen from above in an even light of one nit, with four pixels to a tile.
source tests/support/test.sh

red=[1,0,0] green=[0,1,0] blue=[0,0,1] white=[1,1,1] black=[0,0,0]
slab='"mesh": {"box": [1, 0.1, 1]}'
tiles=() wanted=()

write_images() {
    node "$DRIFT_SOURCE/tests/support/png.js" four.png 2 ff0000 00ff00 0000ff ffffff \
        strip.png 1 ff0000 00ff00 0000ff grey.png 1 808080 clear.png 2 ff0000 ff000000 ff000000 ff0000 \
        mask.png 2 00000000 ff000000 00ff0000 00000000
    printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x20\x81' >baked.hdr
    # A DDS array of two BC1 blocks, red and green, word by word.
    node -e 'const words = new Uint32Array(41)
        words.set([0x20534444, 124, 0x1007, 4, 4]), words.set([32, 4, 0x30315844], 19)
        words.set([71, 3, 0, 2, 0, 0xF800, 0, 0x07E0], 32), process.stdout.write(new Uint8Array(words.buffer))' >pair.dds
    echo 'no picture' >damaged.png
}

# A level square one metre across, which is green, or blue as "wet".
write_model() {
    local minus='\0\0\0\xbf' plus='\0\0\0\x3f' zero='\0\0\0\0'
    printf '%b' "$minus$zero$minus" "$minus$zero$plus" "$plus$zero$minus" \
        "$plus$zero$minus" "$minus$zero$plus" "$plus$zero$plus" >corners.bin
    echo '{"asset": {"version": "2.0"}, "buffers": [{"uri": "corners.bin", "byteLength": 72}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 6}],
        "extensions": {"KHR_materials_variants": {"variants": [{"name": "wet"}]}},
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1], "metallicFactor": 0}},
            {"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 1], "metallicFactor": 0}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0,
            "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}}]}],
        "nodes": [{"mesh": 0}]}' >square.gltf
}

# tile COLOURS COMPONENTS...: one colour, or four in reading order; and the entities that stand there.
tile() {
    local components
    for components in "${@:2}"; do
        tiles+=(", {\"transform\": {\"position\": [${#wanted[@]}, 0, 0]}, $components}")
    done
    wanted+=("[$1]")
}

# shoot SCRIPT TICKS
shoot() {
    local count=${#wanted[@]} middle
    middle=$(jq -n "($count - 1) / 2")
    echo "$1" >rules.drs
    echo '{"drift": 1, "scripts": ["rules.drs"], "entities": [{"environment": {"type": "uniform"}},
        {"transform": {"position": ['"$middle"', 57.34, 0], "rotation": [-1, 0, 0, 1]}, "camera": {"fov": 1}}
        '"${tiles[*]}"']}' >scene.json
    "$drift" run scene.json --headless --ticks "$2" --size "$((2 * count))x2" --quality low --set shadows=false \
        --screenshot out.pfm >/dev/null 2>log.txt || { cat log.txt && false; }
}

# The rows of a .pfm run from the bottom. The margin is what a non-metal reflects.
tiles_are_as_wanted() {
    tail -c "$((48 * ${#wanted[@]}))" out.pfm | od -An -v -f -w12 | jq -Rc '[splits(" +") | select(. != "") | tonumber]' |
        jq -sc '(length / 2) as $width | . as $pixels | $ARGS.positional | to_entries[] | (2 * .key) as $x |
            {tile: .key, wanted: (.value | if length == 1 then . + . + . + . else . end),
             seen: [$pixels[$width + $x, $width + $x + 1, $x, $x + 1]]} |
            select([.wanted, .seen] | map(flatten) | transpose | any(.[0] - .[1] | fabs > 0.05))' \
            --jsonargs "${wanted[@]}" >wrong.json
    cat wrong.json
    [[ ! -s wrong.json ]]
}

maps_are_read_placed_and_sliced() {
    write_images
    tile "$red, $green, $blue, $white" "$slab"', "maps": {"color": "four.png"}'
    tile "$green, $red, $white, $blue" "$slab"', "maps": {"color": "four.png", "offset": [0.5, 0]}'
    tile "$green, $green, $white, $white" "$slab"', "maps": {"color": "four.png", "offset": [0.5, 0], "wrap": "clamp"}'
    tile "$blue, $white, $red, $green" "$slab"', "maps": {"color": "four.png", "scale": [1, -1]}'
    tile "$blue, $red, $white, $green" "$slab"', "maps": {"color": "four.png", "rotation": 1.5708}'
    tile "$red, $black, $black, $red" "$slab"', "maps": {"color": "four.png"}, "material": {"color": [1, 0, 0]}'
    tile "$blue" "$slab"', "maps": {"color": "strip.png", "slices": 3, "slice": 2}'
    tile "$green" "$slab"', "maps": {"color": "pair.dds", "slices": 2, "slice": 1}'
    tile "$blue" "$slab"', "maps": {"color": "four.png", "nearest": true},
        "appearance": {"uv_cell": {"corner": [0, 0.5], "size": [0.5, 0.5]}}'
    # One file is sRGB as a colour, and linear as occlusion.
    tile '[0.216, 0.216, 0.216]' "$slab"', "maps": {"color": "grey.png"}'
    tile '[0.502, 0.502, 0.502]' "$slab"', "maps": {"occlusion": "grey.png"}'
    tile '[0.751, 0.751, 0.751]' "$slab"', "maps": {"occlusion": "grey.png", "occlusion_strength": 0.5}'
    tile '[3, 0, 0]' "$slab"', "maps": {"color": "strip.png", "emissive": "strip.png", "slices": 3}, "appearance": {"glow": 2}'
    tile "$green" "$slab"', "name": "swapped", "maps": {"color": "four.png"}'
    tile '[0.5, 0, 1]' "$slab"', "name": "dyed", "material": {"color": [1, 1, 1]}'
    # One texel of the check, whatever the material's colour; and no glow from a lost map.
    local corner='"appearance": {"uv_cell": {"size": [0.1, 0.1]}}'
    tile '[1, 0, 1]' "$slab, $corner"', "maps": {"color": "absent.png"}, "material": {"color": [0, 1, 0]}'
    tile '[1, 0, 1]' "$slab, $corner"', "maps": {"color": "damaged.png", "normal": "absent.png"}'
    tile "$white" "$slab"', "maps": {"emissive": "absent.png", "occlusion": "damaged.png"}'
    shoot 'import { named } from "drift/entities"
        system Change { update {
            let swapped = entities.named("swapped")
            swapped.maps = maps { color: "strip.png", slices: 3, slice: 1 }
            let dyed = entities.named("dyed")
            dyed.appearance = appearance { tint: vec4(0.5, 0, 1, 1) }
        } }' 2
    tiles_are_as_wanted
    [[ $(grep -c absent.png log.txt) == 1 && $(grep -c damaged.png log.txt) == 1 && $(wc -l <log.txt) == 2 ]]
}

layers_follow_their_masks_and_effects_the_ticks() {
    write_images
    local layers='"layers": {"list": [{"slice": 0}, {"slice": 1}, {"slice": 2}]}'
    local strip='"color": "strip.png", "slices": 3'
    # The masks take no notice of the scale.
    tile "$red, $green, $blue, $red" "$slab, $layers, \"maps\": {$strip, \"layer_mask\": \"mask.png\", \"scale\": [7, 7]}"
    tile "$green, $green, $red, $red" "$slab, $layers, \"maps\": {$strip, \"world_mask\": \"mask.png\",
        \"world_mask_size\": [4, 1], \"world_mask_offset\": [0, 0], \"nearest\": true}"
    tile "$red, $red, $blue, $blue" "$slab, $layers, \"maps\": {$strip, \"world_mask\": \"mask.png\",
        \"world_mask_size\": [4, 1], \"world_mask_offset\": [3, 0], \"nearest\": true}"
    tile '[0, 0, 0.5]' "$slab, $layers, \"name\": \"laid\", \"maps\": {$strip, \"layer_mask\": \"mask.png\"}"
    # Half a second in, these have gone half way round.
    tile "$green, $red, $white, $blue" "$slab"', "maps": {"color": "four.png"}, "surface_effect": {"scroll": [1, 0]}'
    local effects='"slice_effects": {"list": [{"slice": 1, "scroll": [1, 0]}]}'
    local rows='"color": "four.png", "slices": 2'
    tile "$red, $green, $red, $green" "$slab, $effects, \"maps\": {$rows}"
    tile "$white, $blue, $white, $blue" "$slab, $effects, \"maps\": {$rows, \"slice\": 1}"
    tile "$green, $red, $green, $red" "$slab, $effects, \"maps\": {$rows}, \"name\": \"listed\""
    # White returns its lux over pi, less the 4% that it mirrors, beside the even light.
    tile '[2.92, 1.96, 1.48]' "$slab"', "maps": {"light": "baked.hdr", "light_strength": 6.283}'
    local script='import { named } from "drift/entities"
        system Change { update {
            let laid = entities.named("laid")
            laid.layers.list = [layer { slice: 2, tint: vec3(1, 1, 0.5) }]
            let listed = entities.named("listed")
            listed.slice_effects.list = [slice_effect { scroll: vec2(1, 0) }]
        } }'
    shoot "$script" 30
    tiles_are_as_wanted
    [[ ! -s log.txt ]]
    mv out.pfm first.pfm
    shoot "$script" 30
    cmp first.pfm out.pfm
}

decals_mark_what_is_in_their_boxes_and_overlays_go_over_models() {
    write_images
    write_model
    local floor="$slab"', "material": {"color": [1, 1, 1]}' square='"mesh": {"model": "square.gltf"}'
    local four="$red, $green, $blue, $white" picture='"maps": {"color": "four.png"}'
    tile "$four" "$floor" '"baked_decal": {}, '"$picture"
    tile "$red, $green, $green, $red" "$square" '"baked_decal": {}, "maps": {"color": "clear.png"}'
    # It lies only where there are triangles: here, on the left half.
    tile "$red, $white, $blue, $white" '"mesh": {"box": [0.5, 0.1, 1], "offset": [-0.25, 0, 0]}' '"baked_decal": {}, '"$picture"
    local moving="$floor"', "body": {"type": "kinematic"}, "collider": {"sphere": 0.1}'
    tile "$white" "$moving" '"baked_decal": {}, '"$picture"
    tile "$four" "$moving"', "name": "crate"' '"baked_decal": {"receiver": "crate"}, '"$picture"
    tile "$white" "$floor" '"baked_decal": {"facing": 1}, '"$picture"
    tile '[1, 0.5, 0]' "$floor" '"decal": {"size": [1.4, 1, 1.4], "color": [1, 0.5, 0], "softness": 0}'
    # In the middle of the row, where its slope shifts it least.
    tile "$four" '"mesh": {"heightfield": {"heights": [-0.05, 0, 0, 0.05]}}' '"baked_decal": {}, '"$picture"
    tile "$red, $white, $white, $red" "$floor" '"decal": {"image": "clear.png"}'
    tile '[0.5, 0.5, 1]' "$floor"
    tile "$green" "$square"
    tile "$white" "$square"', "overlay": {"dissolve": 1}'
    tile "$red" "$square"', "overlay": {"rim": 1, "rim_falloff": 0, "rim_painted": true, "rim_color": [1, 0, 0]}'
    tile "$white" "$square"', "appearance": {"fade": 1}'
    tile "$blue" '"mesh": {"model": "square.gltf", "variant": "wet"}, "appearance": {"depth_layer": 1}' "$square"
    shoot 'import { decal } from "drift/draw"
        fn draw() { draw.decal(vec3(9, 0, 0), quat(0, 0, 0, 1), vec3(1.45, 1, 1.45), vec4(0, 0, 1, 0.5)) }' 1
    tiles_are_as_wanted
    [[ ! -s log.txt ]]
}

a_scatter_covers_its_ground_and_leans_in_the_wind() {
    write_model
    local tuft='"mesh": {"box": [0.1, 0.2, 0.1]}, "material": {"color": [1, 0, 0]}'
    tile "$red" "$tuft"', "scatter": {"size": [1, 1], "count": 1500}'
    tile "$white" '"mesh": {"sphere": 1}, "material": {"color": [1, 0, 0]}, "scatter": {"count": 0}'
    tile "$white, $blue, $white, $blue" '"name": "lawn", "mesh": {"box": [0.5, 0.1, 1], "offset": [0.25, 0, 0]}'
    tile "$white" '"mesh": {"model": "square.gltf", "variant": "wet", "offset": [0, 1, 0]},
        "scatter": {"ground": "lawn", "count": 800, "scale": [0.1, 0.1]}'
    tile "$red" '"name": "patch", "mesh": {"model": "square.gltf"}' "$tuft"', "scatter": {"ground": "patch", "count": 1500}'
    tile "$green" '"name": "steep", "mesh": {"heightfield": {"heights": [0, 0.3, 0, 0.3]}}, "material": {"color": [0, 1, 0]}' \
        "$tuft"', "scatter": {"ground": "steep", "max_slope": 0.2, "count": 1500}'
    # The top of the one that sways has gone half a metre to the right.
    local post='"mesh": {"box": [0.5, 0.2, 0.5], "offset": [-0.25, 0, -0.25]}'
    tile "$red, $white, $white, $white" "$post"', "material": {"color": [1, 0, 0]}'
    tile "$red, $red, $white, $white" "$post"', "material": {"color": [1, 0, 0], "specular": 0, "sway": 0.5}' '"weather": {"gusts": 0}'
    shoot 'system Blow { update { for e in query<weather>() { e.weather.wind = vec3(10, 0, 0) } } }' 2
    tiles_are_as_wanted
    [[ ! -s log.txt ]]
}

geometry_lists_and_dials_come_from_scenes_and_scripts() {
    write_images
    write_model
    local left='[[-0.5, 0, -0.5], [-0.5, 0, 0.5], [0, 0, 0.5], [0, 0, -0.5]]'
    local quad='"material": {"color": [1, 1, 1]}, "geometry": {"indices": [0, 1, 2, 0, 2, 3], "positions": '"$left"
    local dyed='"colors": [[1, 0, 0, 1], [1, 0, 0, 1], [1, 0, 0, 1], [1, 0, 0, 1]]'
    tile "$red, $white, $red, $white" "$quad, $dyed}"
    tile "$white, $red, $white, $red" "$quad, $dyed}"', "name": "slid"'
    tile "$blue, $white, $blue, $white" "$quad"', "uvs": [[0, 0], [0, 1], [1, 1], [1, 0]],
        "traits": [{"slice": 2}, {"slice": 2}, {"slice": 2}, {"slice": 2}]}, "maps": {"color": "strip.png", "slices": 3}'
    tile "$red, $white, $blue, $white" "$quad}" '"baked_decal": {}, "maps": {"color": "four.png"}'
    tile '[0, 0, 2]' "$slab"', "material": {"color": [0, 0, 0], "emissive": [0, 0, 1]}'
    # The list is tinted and half turned, one member is moved and another is dyed.
    tile "$white, [0, 0.5, 0], $blue, $red" '"name": "list", "draw_list": {}, "appearance": {"tint": [1, 0.5, 1, 1]}'
    local member='"parent": "list", "mesh": {"box": [0.5, 0.1, 0.5]}, "material": {"color": [1, 0, 0]}'
    tiles+=(', {"name": "moved", '"$member"'}, {"name": "dyed", "transform": {"position": [0.25, 0, -0.25]}, '"$member"'},
        {"parent": "list", "transform": {"position": [-0.25, 0, 0.25], "scale": [0.5, 0.5, 0.5]}, "mesh": {"model": "square.gltf"}},
        {"name": "dials", "surface_dials": {}}')
    shoot 'import { named } from "drift/entities"
        system Change { update {
            let slid = entities.named("slid")
            slid.geometry.positions = [vec3(0, 0, -0.5), vec3(0, 0, 0.5), vec3(0.5, 0, 0.5), vec3(0.5, 0, -0.5)]
            let list = entities.named("list")
            list.transform.rotation = quat(0, 1, 0, 0)
            let moved = entities.named("moved")
            moved.transform = transform { position: vec3(-0.25, 0, -0.25) }
            let dyed = entities.named("dyed")
            dyed.material.color = vec3(0, 0, 1)
            let dials = entities.named("dials")
            dials.surface_dials.glow = 2
        } }' 2
    tiles_are_as_wanted
    [[ ! -s log.txt ]]
}

a_list_gives_its_members_no_shear_and_a_scripts_grass_ignores_a_lamp() {
    local stretched='"transform": {"scale": [3, 1, 1]}, "name": "list"' listed
    for listed in '' ', "draw_list": {}'; do
        echo '{"drift": 1, "entities": [{'"$stretched$listed"'},
            {"parent": "list", "transform": {"position": [0.1, 0, 0], "rotation": {"roll": 0.8}}, "mesh": {"box": [1, 1, 1]}}]}' >scene.json
        "$drift" render scene.json -o "shape${listed:+d}.png" --size 32x32 --quality low --eye 0,0,5 --target 0,0,0
    done
    cmp shape.png shaped.png

    tile "$red" "$slab"', "name": "dark", "material": {"color": [1, 0, 0], "specular": 0}, "scatter": {"size": [0.01, 0.01], "count": 1, "yaw": 0}' \
        '"light": {"type": "point", "intensity": 100}'
    tiles[1]=${tiles[1]/0, 0]/2, 0]}
    shoot 'system Dim { update { for e in query<scatter>() { e.appearance = appearance { lamps: false } } } }' 1
    tiles_are_as_wanted
    shoot '' 1
    [[ $(tiles_are_as_wanted || echo lit) == *lit ]]
}

# is_refused TEXT COMPONENTS
is_refused() {
    echo '{"drift": 1, "entities": [{"name": "bare"}, {"name": "it", '"$2"'}]}' >scene.json
    refuses 1 "$1" "$drift" run scene.json --headless --ticks 1
}

components_that_do_not_fit_are_refused() {
    write_model
    is_refused 'maps.slice asks for slice 3, counting from 0, but maps.slices is 3' '"maps": {"slices": 3, "slice": 3}'
    is_refused 'layers.list asks for slice 1' '"maps": {}, "layers": {"list": [{}, {"slice": 1}]}'
    is_refused 'slice_effects.list asks for slice 2' '"maps": {}, "slice_effects": {"list": [{"slice": 2}]}'
    is_refused 'an effect on a model needs a `material`' '"mesh": {"model": "square.gltf"}, "surface_effect": {}'
    is_refused 'baked_decal.receiver is "bare", which has no mesh' '"baked_decal": {"receiver": "bare"}'
    is_refused 'give it an entity of its own' '"mesh": {"sphere": 1}, "baked_decal": {}'
    is_refused 'absent.png: cannot open it' '"decal": {"image": "absent.png"}'
    is_refused 'a scatter needs a `mesh`' '"scatter": {}'
    is_refused 'scatter.ground is "it", which is scattered itself' '"mesh": {"sphere": 1}, "scatter": {"ground": "it"}'
    is_refused 'a scatter cannot have an `overlay`' '"mesh": {"sphere": 1}, "scatter": {}, "overlay": {}'
    is_refused 'give only one' '"mesh": {"sphere": 1}, "geometry": {}'
    is_refused 'geometry.uvs has 1 items, but there are 0 positions' '"geometry": {"uvs": [[0, 0]]}'
    is_refused 'taken 3 at a time, but there are 1' '"geometry": {"positions": [[0, 0, 0]]}'
    is_refused 'geometry: indices[2] is 1, but there are 1 vertices' '"geometry": {"positions": [[0, 0, 0]], "indices": [0, 0, 1]}'
    is_refused 'shader_pass.vertices is 4, but they come in threes' '"shader_pass": {"vertices": 4}'
    is_refused 'need a name each' '"shader_pass": {"texture_0": "a", "texture_1": "a"}'
    is_refused "last row must be 0, 0, 0, 1" '"camera": {}, "camera_matrices": {
        "projection": [1,0,0,0, 0,1,0,0, 0,0,-2,-1, 0,0,-3,0], "view": [1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]}'
    is_refused 'camera_matrices.projection has 1 numbers' '"camera": {}, "camera_matrices": {"projection": [1]}'
    jq '.nodes += .nodes' square.gltf >two.gltf
    is_refused 'the mesh has 2 parts' '"mesh": {"model": "two.gltf"}, "scatter": {"count": 600000}'
}

a_package_has_every_image_or_is_refused() {
    # Only the gathering is tested, so the web build is a stand-in.
    mkdir web game
    touch web/{index.html,drift.js}
    printf '\0asm1' >web/drift-run.wasm
    local package=(env DRIFT_WEB="$PWD/web" "$drift" package game --target web -o site)
    (cd game && write_images && write_model)
    echo '{"drift": 1, "scene": "main.json", "scripts": ["rules.drs"]}' >game/drift.json
    echo 'system Swap { update { for e in query<maps>() { e.maps.color = "grey.png" } } }' >game/rules.drs
    scene() { echo '{"drift": 1, "entities": [{'"$1"'}]}' >game/main.json; }
    scene '"maps": {"color": "four.png", "layer_mask": "mask.png"}, "decal": {"image": "clear.png"}'
    "${package[@]}" >/dev/null
    [[ $(cd site/files && echo *.png) == 'clear.png four.png grey.png mask.png' ]]

    jq '.nodes[0] += {name: "Sign", extras: {maps: ({color: "mask.png"} | tojson)}}' game/square.gltf >game/sign.gltf
    scene '"prefab": "sign.gltf"'
    DRIFT_WEB=$PWD/web "$drift" package game/main.json --target web -o single >/dev/null
    [[ -e single/files/mask.png ]]

    scene '"maps": {"normal": "absent.png"}'
    refuses 1 'absent.png: cannot open it' "${package[@]}"
    scene '"maps": {"color": "strip.png", "slices": 2}'
    refuses 1 'strip.png: its 3 rows do not make 2 slices' "${package[@]}"
    scene '"maps": {"color": "pair.dds", "slices": 3}'
    refuses 1 'pair.dds: it must be an array of at least 3 layers, but it has 2' "${package[@]}"
    scene '"environment": {"panorama": "pair.dds"}'
    refuses 1 'pair.dds: a panorama must be' "${package[@]}"
    scene '"maps": {"color": "baked.hdr"}'
    refuses 1 'only maps.light may be a Radiance file' "${package[@]}"

    jq '.images = [{uri: "absent.png"}] | .textures = [{source: 0}] | .materials[0].emissiveTexture = {index: 0}' \
        game/square.gltf >game/torn.gltf
    scene '"mesh": {"model": "torn.gltf"}'
    refuses 1 'absent.png: cannot open it' "${package[@]}"
    "$drift" run game --headless --ticks 1 --backend null --stats stats.json >/dev/null 2>log.txt
    [[ $(grep -c 'shown without.*absent.png' log.txt) == 1 ]]
}

check maps_are_read_placed_and_sliced
check layers_follow_their_masks_and_effects_the_ticks
check decals_mark_what_is_in_their_boxes_and_overlays_go_over_models
check a_scatter_covers_its_ground_and_leans_in_the_wind
check geometry_lists_and_dials_come_from_scenes_and_scripts
check a_list_gives_its_members_no_shear_and_a_scripts_grass_ignores_a_lamp
check components_that_do_not_fit_are_refused
check a_package_has_every_image_or_is_refused

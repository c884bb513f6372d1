# Glass and variants from scene files and scripts, and the gallery.
source tests/support/test.sh

# shows ENTITIES SCRIPT RED GREEN BLUE: the nits of the middle pixel, before a backdrop of one nit.
shows() {
    echo "$2" >rules.drs
    echo '{"drift": 1, "scripts": ["rules.drs"], "entities": [{"environment": {"type": "uniform"}},
        {"transform": {"position": [0, 0, 9]}, "camera": {"fov": 1}}, '"$1"']}' >scene.json
    "$drift" run scene.json --headless --ticks 2 --size 1x1 --quality low --screenshot out.pfm >/dev/null
    tail -c 12 out.pfm | od -An -f | tr -s ' ' '\n' >nits.json
    json nits.json "[., [$3, $4, $5]] | transpose | all((.[0] - .[1] | fabs) <= 0.02)"
}

thickness_is_in_metres_whatever_the_shapes_size() {
    local glass='"material": {"color": [1, 1, 1], "roughness": 0, "ior": 1, "transmission": 1, "thickness": 1,
        "attenuation_color": [1, 0.5, 0.25], "attenuation_distance": 1}'
    shows "{\"mesh\": {\"box\": [5, 3, 0.1]}, $glass}" '' 1 0.5 0.25
    shows "{\"mesh\": {\"sphere\": 0.3}, \"transform\": {\"scale\": [2, 2, 2]}, $glass}" '' 1 0.25 0.0625
    shows "{\"mesh\": {\"sphere\": 2}, $glass}" 'system Thin { update { for e in query<material>() { e.material.thickness = 0.5 } } }' \
        1 0.707 0.5
}

# red_through_skin BOX THICKNESS: the nits that a sun behind it adds.
red_through_skin() {
    echo '{"drift": 1, "entities": [{"environment": {"type": "none"}}, {"light": {"type": "sun", "direction": [0, 0, 1],
        "intensity": 10, "shadows": false}}, {"transform": {"position": [0, 0, 9]}, "camera": {"fov": 1}},
        {"mesh": {"box": '"$1"'}, "material": {"shading": "skin", "thickness": '"$2"'}}]}' >scene.json
    "$drift" run scene.json --headless --ticks 1 --size 1x1 --quality low --screenshot out.pfm >/dev/null
    tail -c 12 out.pfm | od -An -f -N4
}

so_is_that_of_skin() {
    {
        red_through_skin '[1, 1, 1]' 0.004
        red_through_skin '[5, 5, 5]' 0.004
        red_through_skin '[1, 1, 1]' 0.02
    } >nits.json
    json nits.json '.[0] > 0.05 and (.[0] - .[1] | fabs) < 0.002 and .[2] < .[0] / 2'
}

# A triangle that glows red, or green as "leaf".
write_model() {
    local black='"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1], "roughnessFactor": 0}'
    printf '\0\0\x80\xbf\0\0\x80\xbf\0\0\0\0\0\0\x80\x3f\0\0\x80\xbf\0\0\0\0\0\0\0\0\0\0\x80\x3f\0\0\0\0' >corners.bin
    echo '{"asset": {"version": "2.0"}, "buffers": [{"uri": "corners.bin", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "extensions": {"KHR_materials_variants": {"variants": [{"name": "same"}, {"name": "leaf"}]}},
        "materials": [{'"$black"', "emissiveFactor": [1, 0, 0]}, {'"$black"', "emissiveFactor": [0, 1, 0]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0,
            "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [1]}]}}}]}],
        "nodes": [{"mesh": 0}]}' >flag.gltf
}

a_scene_or_a_script_chooses_a_variant() {
    write_model
    shows '{"mesh": {"model": "flag.gltf", "variant": "same"}}' '' 1 0 0
    shows '{"mesh": {"model": "flag.gltf", "variant": "leaf"}}' '' 0 1 0
    shows '{"mesh": {"model": "flag.gltf"}}' \
        'system Dye { update { for e in query<mesh>() { e.mesh.variant = "leaf" } } }' 0 1 0
    sed -i 's/"flag.gltf"/&, "variant": "lead"/' scene.json
    refuses 1 'mesh.variant is "lead", but the model has "same", "leaf"' "$drift" run scene.json --headless --ticks 1
}

# Drawn in software, its twenty kinds of material would take a minute to compile.
the_gallery_draws_with_no_fault_and_no_pipeline_made_in_play() {
    "$drift" run "$DRIFT_SOURCE/examples/materials" --headless --ticks 1 --size 64x36 --backend null --frames 3 \
        --stats stats.json >/dev/null 2>log.txt
    [[ ! -s log.txt ]]
    json stats.json '.[0] | .faults == 0 and .pipelines_created_in_play == 0 and .visible > 40'
}

check thickness_is_in_metres_whatever_the_shapes_size
check so_is_that_of_skin
check a_scene_or_a_script_chooses_a_variant
check the_gallery_draws_with_no_fault_and_no_pipeline_made_in_play

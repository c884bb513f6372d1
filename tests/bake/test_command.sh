# `drift bake`, as a person runs it.
source tests/support/test.sh

# props N SIDES: an OBJ of that many candles, each turned, moved and written out in full.
props() {
    awk -v count="$1" -v sides="$2" 'BEGIN {
        for (n = 0; n < count; ++n) {
            print "o Candle_" n
            for (i = 0; i < 2 * sides; ++i) {
                angle = n + 6.283185307 * int(i / 2) / sides
                radius = i == 0 ? 0.07 : 0.05
                printf "v %.6f %.6f %.6f\n", n % 100 + radius * cos(angle), i % 2 * 0.3,
                    int(n / 100) + radius * sin(angle)
            }
            for (i = -2 * sides; i < 0; i += 2) {
                after = i == -2 ? -2 * sides : i + 2
                print "f", i, i + 1, after + 1, after
            }
        }
    }'
}

# hill SIDE: an OBJ of a smooth hill, 10 m across and 2 m high, in the material "grass".
hill() {
    awk -v side="$1" 'BEGIN {
        print "mtllib hill.mtl\nusemtl grass\ns 1"
        for (i = 0; i < (side + 1) ^ 2; ++i) {
            u = i % (side + 1) / side
            v = int(i / (side + 1)) / side
            print "v", 10 * u, 2 * sin(3.14159265 * u) * sin(3.14159265 * v), 10 * v
            print "vt", u, v
        }
        for (i = 1; i < side * (side + 1); ++i) {
            a = i + side + 1
            if (i % (side + 1)) print "f", i "/" i, a "/" a, a + 1 "/" a + 1, i + 1 "/" i + 1
        }
    }'
    printf 'newmtl grass\nKd 1 1 1\nmap_Kd grass.tga\n' >hill.mtl
    # 64 by 64 pixels of three bytes, which are the digits of 3,072 numbers.
    printf '\0\0\2\0\0\0\0\0\0\0\0\0\100\0\100\0\30\0' >grass.tga
    printf %d {1000..4071} >>grass.tga
}

describe() {
    "$drift" info "$1" --json >info.json
}

wrong_usage_suggests_the_nearest() {
    refuses 2 --no-quantise "$drift" bake a.obj --no-quantize
    refuses 2 "from 1 to 32" "$drift" bake a.obj --collider hull:33
    refuses 2 "must end in .drft" "$drift" bake a.obj -o a.glb
    refuses 2 "does not go with an image" "$drift" bake a.png --simplify 0.1
    refuses 2 "not both" "$drift" bake a.obj --lod --no-lod
    refuses 2 "give the model" "$drift" bake
}

a_failure_names_the_file_and_leaves_nothing() {
    printf 'v 0 0 0\nf 1 2 3\n' >broken.obj
    refuses 1 broken.obj "$drift" bake broken.obj
    props 3 6 >fine.obj
    refuses 1 "fine.obj: it needs over 1 MiB" "$drift" bake fine.obj --max-memory 1
    mkdir crashing
    cp "$drift" crashing/
    printf '#!/bin/sh\nkill -KILL $$\n' >crashing/drift-bake
    chmod +x crashing/drift-bake
    refuses 1 "fine.obj: it could not be baked" crashing/drift bake fine.obj
    [[ -z $(find . -name '*drft*') ]]
}

a_conversion_lists_its_inputs_and_changes_nothing() {
    mkdir art
    (cd art && hill 4 >hill.obj && rm grass.tga)
    echo '{"scale": 5}' >art/drift.import.json
    "$DRIFT_BUILD/drift-bake" --as-is --list-inputs list.txt -o out.drft -- art/hill.obj >said.txt 2>&1
    [[ $(sort list.txt | xargs) == "grass.tga hill.mtl" ]]
    [[ $(wc -l <said.txt) == 1 ]]
    grep -q '^warning: art/hill.obj: .*grass.tga' said.txt
    describe out.drft
    json info.json '.[0].bounds.max == [10, 2, 10]'
}

ten_thousand_copies_take_under_three_megabytes() {
    props 10000 6 >candles.obj
    "$drift" bake candles.obj >report.txt
    (($(stat -c %s candles.drft) < 3000000))
    grep -q 'instances of 9999 repeated meshes' report.txt
    grep -q Candle_9999 candles.drft
    describe candles.drft
    json info.json '.[0] | .meshes == 1 and .triangles == 120000'
}

the_bytes_do_not_depend_on_folder_or_threads() {
    mkdir -p one "two/far away"
    (cd one && hill 24 >hill.obj && props 20 8 >>hill.obj)
    cp one/* "two/far away"
    local options=(--compress bc --levels 2 --sdf 1 --collider hull:3 --simplify 0.001 --lod 8)
    "$drift" bake one/hill.obj --threads 1 "${options[@]}" >report.txt
    "$drift" bake two --threads 5 "${options[@]}" >report.txt
    grep -q 'Stored 1 image as bc7' report.txt
    cmp one/hill.drft "two/far away/hill.drft"
    "$drift" info one/hill.drft >chunks.txt
    for code in LODM LODF SDFV COLL INST; do
        grep -q $code chunks.txt
    done
}

options_go_over_settings_and_levels_follow() {
    hill 16 >hill.obj
    hill 1 >hill_LOD1.obj
    props 1 6 >scan.stl
    echo '{"size": 1, "pivot": "floor"}' >drift.import.json
    "$drift" bake . --scale 2 -o hill.drft >report.txt
    grep -q 'Chose hill.obj, of 3' report.txt
    # That level is flat, so it is out by the whole height.
    grep -q 'Level 1 from hill_LOD1.obj has 2 triangles, and strays by 4 m' report.txt
    describe hill.drft
    json info.json '.[0].bounds | .min == [-10, 0, -10] and .max == [10, 4, 10]'
}

a_drft_keeps_its_other_chunks_unless_it_is_reshaped() {
    hill 24 >hill.obj
    "$drift" bake hill.obj --sdf 1 --lod 4 >report.txt
    [[ $("$drift" info hill.drft) == *LODM* ]]
    refuses 1 "will not be written over" "$drift" bake hill.drft -o hill.drft
    "$drift" bake hill.drft --no-lod >report.txt
    "$drift" info hill.baked.drft >chunks.txt
    grep -q SDFV chunks.txt
    [[ $(<chunks.txt) != *LODM* ]]
    refuses 0 "left out: SDFV" "$drift" bake hill.drft --up z
    [[ $("$drift" info hill.baked.drft) != *SDFV* ]]
}

a_mesh_collider_is_spared_by_simplifying() {
    hill 24 >hill.obj
    "$drift" bake hill.obj --simplify 0.2 --collider mesh >report.txt
    describe hill.drft
    # After its 56 bytes of counts and bounds come all the hill's corners and triangles.
    json info.json '.[0] | .triangles < 600 and
        (.chunks[] | select(.code == "REGN").bytes) == 56 + 12 * (25 * 25 + 2 * 24 * 24)'
    "$drift" bake hill.drft --collider none >report.txt
    [[ $("$drift" info hill.baked.drft) != *REGN* ]]
}

an_image_becomes_a_ktx2() {
    hill 1 >hill.obj
    "$drift" bake grass.tga --max-texture 32 --compress etc2 --map normal >report.txt
    describe grass.ktx2
    json info.json '.[0] | .width == 32 and .levels == 6 and .format == "eac_rg"'
}

check wrong_usage_suggests_the_nearest
check a_failure_names_the_file_and_leaves_nothing
check a_conversion_lists_its_inputs_and_changes_nothing
check ten_thousand_copies_take_under_three_megabytes
check the_bytes_do_not_depend_on_folder_or_threads
check options_go_over_settings_and_levels_follow
check a_drft_keeps_its_other_chunks_unless_it_is_reshaped
check a_mesh_collider_is_spared_by_simplifying
check an_image_becomes_a_ktx2

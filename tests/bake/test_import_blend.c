// .blend files of each era, written here, and other people's.
#include "bake/blend_writing.h"
#include "bake/importing.h"
#include "bake/posing.h"

#include <stdio.h>

#define SHARED_STRUCTS                                                                             \
    "List *first\n"                                                                                \
    "ID char name[24] *properties\n"                                                               \
    "Link *next *ob\n"                                                                             \
    "Collection ID id List gobject\n"                                                              \
    "LayerCollection *next *collection List layer_collections\n"                                   \
    "Base *next *object int lay\n"                                                                 \
    "Scene ID id List view_layers List base int lay\n"                                             \
    "Object ID id short type *data float loc[3] *adt List modifiers *parent\n"                     \
    "CustomDataLayer int type char name[16] *data\n"                                               \
    "CustomData *layers int totlayer\n"                                                            \
    "ModifierData *next int mode char name[16]\n"

// Two faces that meet along the Y axis: one looks up Blender's Z, and the other along X.
#define POINTS "0 0 0  0 1 0  -1 0 0  0 0 -1"
#define CORNERS "0 1 2 1 0 3"
#define OLD_SCENE "SC 1 Scene SCScene 0 0 2 1\nDATA 2 Base 0 10 1\n"
#define NEW_SCENE                                                                                  \
    "SC 1 Scene SCScene 0 2\nDATA 2 LayerCollection 0 0 3\nDATA 3 LayerCollection 0 4\n"           \
    "DATA 4 Collection GRAll 0 5\nDATA 5 Link 0 10\n"
#define STILL "OB 10 Object OBRoof 0 1 20 1 2 3\n"

static test_file make(const char *header, const char *structs, const char *const *blocks)
{
    blend_writer writer;
    blend_begin(&writer, header);
    blend_declare(&writer, SHARED_STRUCTS);
    blend_declare(&writer, structs);
    for (; *blocks; ++blocks) {
        blend_add(&writer, *blocks);
    }
    return blend_finish(&writer);
}

static test_file legacy(const char *header, const char *object, const char *corners)
{
    return make(header,
                "Mesh ID id int totvert int totpoly int totloop CustomData vdata CustomData pdata "
                "CustomData ldata\n"
                "MVert float co[3]\nMPoly int loopstart int totloop char flag\nMLoop int v\n"
                "ArrayModifierData ModifierData modifier",
                (const char *const[]){OLD_SCENE, object,
                                      "ME 20 Mesh MERoof 0 4 2 6 21 1 22 1 23 1\n"
                                      "DATA 21 CustomDataLayer 0 a 31\nDATA 31 MVert " POINTS "\n"
                                      "DATA 22 CustomDataLayer 25 a 32\nDATA 32 MPoly 0 3 1 3 3 1\n"
                                      "DATA 23 CustomDataLayer 26 a 33",
                                      corners, NULL});
}

static test_file with_named_layers(const char *object)
{
    return make(
        "BLENDER-v402",
        "Mesh ID id int totvert int totpoly int totloop *poly_offset_indices CustomData vdata "
        "CustomData ldata\n"
        "IDPropertyData List group float val\n"
        "IDProperty *next char type char name[8] IDPropertyData data\n"
        "Settings *properties\nbNodeTree ID id\n"
        "NodesModifierData ModifierData modifier *node_group Settings settings",
        (const char *const[]){NEW_SCENE, object,
                              "ME 20 Mesh MERoof 0 4 2 6 22 21 1 23 1\nDATA 22 int 0 3 6\n"
                              "DATA 21 CustomDataLayer 48 position 31\nDATA 31 float " POINTS "\n"
                              "DATA 23 CustomDataLayer 11 .corner_vert 33\nDATA 33 int " CORNERS,
                              NULL});
}

// Its data uses the addresses that the scene's does, and its action has a slot for another object.
static test_file newest(void)
{
    return make(
        "BLENDER17-01v0500",
        "Attribute *name short data_type char domain char storage_type *data\n"
        "AttributeArray *data\nAttributeStorage *dna_attributes int dna_attributes_num\n"
        "Mesh ID id int totvert int totpoly int totloop *poly_offset_indices AttributeStorage "
        "attribute_storage\n"
        "AnimData *action int slot_handle\n"
        "bAction ID id *strip_keyframe_data_array int strip_keyframe_data_array_num\n"
        "Keys *channelbag_array int channelbag_array_num\n"
        "Bag int slot_handle *fcurve_array int fcurve_array_num\n"
        "FCurve *rna_path int array_index *bezt int totvert\nBezTriple float vec[9] char ipo",
        (const char *const[]){
            NEW_SCENE "OB 10 Object OBRoof 0 1 20 1 2 3 2\nDATA 2 AnimData 90 7\n"
                      "ME 20 Mesh MERoof 0 4 2 6 2 3 3\nDATA 2 int 0 3 6\n"
                      "DATA 3 Attribute 4 7 0 0 5  6 3 3 0 7  8 0 2 1 9\n"
                      "DATA 4 text position\nDATA 5 AttributeArray 31\nDATA 31 float " POINTS "\n"
                      "DATA 6 text .corner_vert\nDATA 7 AttributeArray 33\nDATA 33 int " CORNERS
                      "\n"
                      "DATA 8 text sharp_face\nDATA 9 AttributeArray 34\nDATA 34 char 1",
            "AC 90 bAction ACRise 0 2 1\nDATA 2 void 3\nDATA 3 Keys 4 2\nDATA 4 void 5 6\n"
            "DATA 5 Bag 6 7 1\nDATA 6 Bag 7 8 1\nDATA 7 void 11\nDATA 8 void 12\n"
            "DATA 11 FCurve 13 0 14 2\nDATA 12 FCurve 13 2 14 2\nDATA 13 text location\n"
            "DATA 14 BezTriple 0 0 0 0 0 0 8 0 0 2  16 8 0 24 8 0 24 8 0 2",
            NULL});
}

// Gives how many vertices it has.
static uint32_t expect_roof(test_file file, drift_vec3 first_normal)
{
    drift_model *model = import_bytes("a.BLEND", file.bytes, file.size, NULL);
    expect_bounds(model, VEC3(0, 2, -3), VEC3(1, 3, -2));
    const drift_geometry *roof = &model->primitives->geometry;
    assert_vec3_near(roof->normals[roof->indices[0]], first_normal, 1e-6);
    const uint32_t count = roof->vertex_count;
    drift_model_destroy(model);
    return count;
}

static const drift_vec3 blended = {0.70710678f, 0.70710678f, 0};

TEST(pointers_of_either_size_and_bytes_in_either_order_read_alike)
{
    static const char *const headers[] = {"BLENDER_v279", "BLENDER-v279", "BLENDER_V279",
                                          "BLENDER-V279"};
    for (uint32_t i = 0; i < DRIFT_COUNT(headers); ++i) {
        assert_int_equal(expect_roof(legacy(headers[i], STILL, "DATA 33 MLoop " CORNERS), blended),
                         4);
    }
}

TEST(named_layers_and_attribute_storage_give_the_same_mesh)
{
    assert_int_equal(expect_roof(with_named_layers(STILL), blended), 4);
    assert_int_equal(expect_roof(newest(), VEC3(0, 1, 0)), 6);
}

#define SMOOTHED(angle)                                                                            \
    "OB 10 Object OBRoof 0 1 20 1 2 3 0 2\nDATA 2 NodesModifierData 0 1 Smooth 80 3\n"             \
    "DATA 3 IDProperty 0 6 all 4\nDATA 4 IDProperty 0 2 Input_1 0 " #angle "\n"                    \
    "NT 80 bNodeTree NTSmooth~by~Angle"

TEST(smooth_by_angle_needs_no_blender)
{
    assert_int_equal(expect_roof(with_named_layers(SMOOTHED(1.5)), VEC3(0, 1, 0)), 6);
    assert_int_equal(expect_roof(with_named_layers(SMOOTHED(1.6)), blended), 4);
}

TEST(a_layered_action_moves_only_its_own_slot)
{
    const test_file file = newest();
    drift_model *model = import_bytes("a.blend", file.bytes, file.size, NULL);
    assert_string_equal(model->animations->name, "Rise");
    // Flat handles a third of the way along make a smoothstep.
    pose_at(model, 0, 0.25);
    assert_vec3_near(drift_vec3_from(model->nodes->world.origin), VEC3(1, 8 * 0.15625f, -2), 1e-5);
    drift_model_destroy(model);
}

// Each node feeds both inputs of the next, so the paths through them double each time.
TEST(a_long_chain_of_shader_nodes_is_read_quickly)
{
    enum {
        CHAIN = 16
    };
    char text[1 << 13];
    int size = 0;
    for (int i = 0; i < CHAIN; ++i) {
        const int at = 100 + 10 * i;
        size += snprintf(text + size, sizeof(text) - (size_t)size,
                         "DATA %d bNode 0 ShaderNodeMath %d\nDATA %d bNodeSocket %d Value\n"
                         "DATA %d bNodeSocket 0 Value_001\nDATA %d bNodeSocket 0 Out\n"
                         "DATA %d bNodeLink %d %d %d %d\nDATA %d bNodeLink %d %d %d %d\n",
                         at, at + 1, at + 1, at + 2, at + 2, at + 3, at + 4, at + 5, at + 10,
                         at + 13, at + 1, at + 5, at + 14, at + 10, at + 13, at + 2);
    }
    const test_file file =
        make("BLENDER-v402",
             "Lamp ID id float r float energy short use_nodes *nodetree\n"
             "bNodeTree List nodes List links\nbNode *next char idname[24] List inputs\n"
             "bNodeSocket *next char identifier[12]\nbNodeLink *next *fromnode *fromsock *tosock",
             (const char *const[]){
                 NEW_SCENE "OB 10 Object OBBulb 0 10 20\nLA 20 Lamp LABulb 0 1 10 1 21\n"
                           "DATA 21 bNodeTree 22 26\nDATA 22 bNode 0 ShaderNodeOutputLight 23\n"
                           "DATA 23 bNodeSocket 0 Surface\nDATA 24 bNode 0 ShaderNodeEmission 25\n"
                           "DATA 25 bNodeSocket 0 Strength\nDATA 26 bNodeLink 27 24 0 23\n"
                           "DATA 27 bNodeLink 104 100 103 25",
                 text, NULL});
    drift_model *model = import_bytes("a.blend", file.bytes, file.size, "shader nodes");
    assert_int_equal(model->light_count, 1);
    drift_model_destroy(model);
}

TEST(what_needs_blender_or_is_damaged_is_refused_by_name)
{
    static const char *const cases[][3] = {
        {"OB 10 Object OBRoof 0 1 20 0 0 0 0 2\nDATA 2 ArrayModifierData 0 1 Row", CORNERS,
         "the object \"Roof\" has the modifier \"Row\""},
        {"OB 10 Object OBHero 0 25", CORNERS, "the object \"Hero\" is a rig"},
        {"OB 10 Object OBSign 0 4", CORNERS, "text"},
        {"ID 10 ID OBTree", CORNERS, "\"Tree\" is linked from another file"},
        {"OB 10 Object OBRoof 0 1 20 0 0 0 0 0 10", CORNERS, "nest over 1024 deep"},
        {"OB 10 Object OBRoof 0 1 20 0 0 0 0 2\nDATA 2 ArrayModifierData 2", CORNERS,
         "forms a loop"},
        {"OB 10 Object OBRoof 0 1 77", CORNERS, "the object \"Roof\" has lost its data"},
        {STILL, "0 1 2 1 0 4", "the mesh \"Roof\" is damaged"},
        {STILL, "0 1 2 1 0", "the mesh \"Roof\" is damaged"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        char corners[64];
        snprintf(corners, sizeof(corners), "DATA 33 MLoop %s", cases[i][1]);
        const test_file file = legacy("BLENDER-v279", cases[i][0], corners);
        import_refusal("a.blend", file.bytes, file.size, cases[i][2]);
    }
    const test_file file = newest();
    for (size_t size = 17; size < file.size - 32; size += 53) {
        import_refusal("a.blend", file.bytes, size, "truncated");
    }
    import_refusal("a.blend", "\x1F\x8B\x08 and no more", 15, DRIFT_WITH_ZLIB ? "damaged" : "zlib");
}

TEST(public_files_of_2_52_and_2_93_are_read_directly)
{
    const drift_import_options options = {.blender = DRIFT_BLENDER_NEVER};
    drift_model *cube =
        drift_import_model(test_data_path("models/blend/cube.blend").text, &options, NULL);
    assert_non_null(cube);
    assert_near(volume_of(cube), 8, 1e-5);
    drift_model_destroy(cube);
    drift_model *torus = drift_import_model(
        test_data_path("models/blend/TorusLightsCams_250_compressed.blend").text, &options, NULL);
    assert_non_null(torus);
    // As Blender exports it, which is inside out.
    assert_near(volume_of(torus), -1.09281, 1e-5);
    assert_int_equal(torus->light_count, 5);
    assert_near(torus->lights->intensity, 5435.14, 0.01);
    assert_int_equal(torus->camera_count, 2);
    drift_model_destroy(torus);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pointers_of_either_size_and_bytes_in_either_order_read_alike),
        cmocka_unit_test(named_layers_and_attribute_storage_give_the_same_mesh),
        cmocka_unit_test(smooth_by_angle_needs_no_blender),
        cmocka_unit_test(a_layered_action_moves_only_its_own_slot),
        cmocka_unit_test(a_long_chain_of_shader_nodes_is_read_quickly),
        cmocka_unit_test(what_needs_blender_or_is_damaged_is_refused_by_name),
        cmocka_unit_test(public_files_of_2_52_and_2_93_are_read_directly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

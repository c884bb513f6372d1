// Damaged, inconsistent and oversized glTF files.
#include "content/files.h"

#include "base/text.h"

#define ACCESSORS(more) TEST_VIEW(40) "'accessors':[" TEST_CORNERS more "]"
#define PRIMITIVE(members) ",'meshes':[{'primitives':[{" members "}]}]"
#define ZEROS(type, count) "{'componentType':5126,'type':'" type "','count':" #count "}"
#define BYTES(offset, count)                                                                       \
    ",{'bufferView':0,'byteOffset':" #offset                                                       \
    ",'componentType':5121,'type':'SCALAR','count':" #count "}"
#define SPARSE(offset)                                                                             \
    ",{'componentType':5126,'type':'SCALAR','count':3,'sparse':{'count':2,'values':{'bufferView':" \
    "0},"                                                                                          \
    "'indices':{'bufferView':0,'componentType':5121,'byteOffset':" #offset "}}}"
#define INSTANCED(accessor)                                                                        \
    ",'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE'"           \
    ":" #accessor "}}}}]"

typedef struct refusal {
    const char *members, *message;
} refusal;

static void expect_refusals(const refusal *cases, uint32_t count, drift_error_code code)
{
    test_file buffer = test_triangle();
    TEST_ADD(&buffer, uint8_t, 1, 0, 3, 127); // also a float of 1.7e38
    for (uint32_t i = 0; i < count; ++i) {
        const test_file file = test_glb(cases[i].members, &buffer);
        assert_int_equal(test_refusal("test.glb", file.bytes, file.size, cases[i].message).code,
                         code);
    }
}

TEST(data_must_lie_within_what_holds_it)
{
    static const refusal cases[] = {
        {"'bufferViews':[{'buffer':0,'byteOffset':4294967290,'byteLength':10}]",
         "bufferViews[0] ends at byte 4294967300"},
        {"'bufferViews':[{'buffer':1,'byteLength':1}]",
         "bufferViews[0].buffer is 1, but there is no buffers[1]"},
        {"'bufferViews':[{'buffer':0,'byteLength':-1}]",
         "byteLength is -1, but must be a whole number"},
        {"'bufferViews':[{'buffer':0}]", "bufferViews[0] has no \"byteLength\""},
        {"'buffers':[{'byteLength':41}]", "buffers[0] is truncated: it needs 41 bytes"},
        {"'buffers':[{'byteLength':1,'uri':'absent.bin'}]",
         "buffers[0].uri cannot be read: absent.bin"},
        {ACCESSORS(BYTES(38, 3)), "accessors[1] needs 41 bytes"},
        {ACCESSORS(BYTES(0, 400000000)), "accessors[1] needs 400000000 bytes"},
        {"'bufferViews':[{'buffer':0,'byteLength':40,'byteStride':4}],'accessors':[" TEST_CORNERS
         "]",
         "byteStride"},
        {ACCESSORS(SPARSE(36)), "accessors[1].sparse.indices must rise"},
        {ACCESSORS(SPARSE(37)), "holds 3, but the accessor has 3 elements"},
        {ACCESSORS(SPARSE(39)), "sparse.indices needs 41 bytes"},
        {ACCESSORS("," ZEROS("VEC5", 1)), "accessors[1] has the unknown type \"VEC5\""},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        const bool missing = strstr(cases[i].members, "absent") != NULL;
        expect_refusals(&cases[i], 1, missing ? DRIFT_ERROR_FILE : DRIFT_ERROR_FORMAT);
    }
}

TEST(references_and_counts_must_agree)
{
    static const refusal cases[] = {
        {ACCESSORS("") PRIMITIVE("'attributes':{'POSITION':99}"),
         "meshes[0].primitives[0].attributes.POSITION is 99"},
        {ACCESSORS(BYTES(36, 3)) PRIMITIVE("'indices':1,'attributes':{'POSITION':0}"),
         "accessors[1] holds the index 3"},
        {ACCESSORS(BYTES(36, 2)) PRIMITIVE("'indices':1,'attributes':{'POSITION':0}"),
         "do not make whole triangles"},
        {ACCESSORS("," ZEROS("SCALAR", 3)) PRIMITIVE("'indices':1,'attributes':{'POSITION':0}"),
         "unsigned integers"},
        {ACCESSORS("," ZEROS("VEC3", 2)) PRIMITIVE("'attributes':{'POSITION':0,'NORMAL':1}"),
         "NORMAL needs 3 elements"},
        {ACCESSORS("") PRIMITIVE("'attributes':{'POSITION':0,'TEXCOORD_0':0}"), "must be VEC2"},
        {ACCESSORS("") PRIMITIVE("'mode':7,'attributes':{'POSITION':0}"), "unknown mode 7"},
        {ACCESSORS("") PRIMITIVE("'material':0,'attributes':{'POSITION':0}"), "no materials[0]"},
        {ACCESSORS(",{'bufferView':0,'byteOffset':4,'componentType':5126,'type':'VEC3','count':3}")
             PRIMITIVE("'attributes':{'POSITION':1}"),
         "accessors[1] holds a position"},
        {"'nodes':[{'children':[0]}]", "nodes[0] is its own ancestor"},
        {"'nodes':[{},{'children':[2,0]},{'children':[1]}]", "nodes[1] is its own ancestor"},
        {"'nodes':[{'children':[2]},{'children':[2]},{}]", "already a child of nodes[0]"},
        {"'nodes':[{'scale':[1e10,1,1],'children':[1]},{'scale':[1e10,1,1]}]",
         "nodes[1] has a transform"},
        {"'nodes':[{'rotation':[0,0,1]}]", "nodes[0].rotation has 3 numbers, but must have 4"},
        {"'nodes':[{'mesh':'0'}]", "nodes[0].mesh is text, but must be a number"},
        {"'nodes':[7]", "nodes[0] is a number, but must be an object"},
        {"'scenes':[{'nodes':[0]}]", "scenes[0].nodes[0] is 0"},
        {"'scenes':[{}],'scene':1", "no scenes[1]"},
        {"'skins':[{'joints':[3]}]", "skins[0].joints[0] is 3"},
        {"'materials':[{'normalTexture':{'index':0}}]", "no textures[0]"},
        {"'materials':[{'alphaMode':'CLEAR'}]", "materials[0].alphaMode is \"CLEAR\""},
        {"'cameras':[{'type':'perspective'}]", "cameras[0] has no \"perspective\""},
    };
    expect_refusals(cases, DRIFT_COUNT(cases), DRIFT_ERROR_FORMAT);
}

TEST(what_cannot_be_decoded_is_refused_by_name)
{
    static const refusal cases[] = {
        {"'extensionsRequired':['KHR_materials_sheen','KHR_interactivity']", "KHR_interactivity"},
        {"'asset':{'version':'1.0'}", "glTF 1.0"},
        {"'asset':{'version':'2.1','minVersion':'2.1'}", "glTF 2.1"},
    };
    expect_refusals(cases, DRIFT_COUNT(cases), DRIFT_ERROR_UNSUPPORTED);
}

TEST(what_only_the_tools_read_is_refused_as_unconverted)
{
    static const refusal draco = {
        ACCESSORS("," ZEROS("VEC3", 3))
            PRIMITIVE("'attributes':{'POSITION':1},'extensions':{'KHR_draco_mesh_compression':{}}"),
        "needs KHR_draco"};
    expect_refusals(&draco, 1, DRIFT_ERROR_UNCONVERTED);
    const char *const cases[][3] = {{"a.FBX", "; FBX", "FBX"},
                                    {"a.3mf", "PK\3\4", "3MF"},
                                    {"a.usdz", "PK\3\4", "USD"},
                                    {"a.kn5", "sc6969", "KN5"},
                                    {"a.glb", "Kaydara FBX Binary", "FBX"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        const char *bytes = cases[i][1];
        assert_int_equal(test_refusal(cases[i][0], bytes, strlen(bytes), cases[i][2]).code,
                         DRIFT_ERROR_UNCONVERTED);
    }
}

TEST(small_files_cannot_ask_for_the_earth)
{
    static const refusal cases[] = {
        {ACCESSORS("," ZEROS("VEC3", 4000000000)), "accessors[1] has 4000000000 elements"},
        {ACCESSORS("," ZEROS("VEC3", 30000000)) PRIMITIVE("'attributes':{'POSITION':1}"),
         "past 256 MiB"},
        {ACCESSORS("," ZEROS("VEC3", 3000000))
             PRIMITIVE("'attributes':{'POSITION':1}},{'attributes':{'POSITION':1}"),
         "primitives[1] takes the model past"},
        {ACCESSORS("," ZEROS("VEC3", 200000000)) PRIMITIVE("'attributes':{'POSITION':0}")
             INSTANCED(1),
         "past 256 MiB"},
        {ACCESSORS("," ZEROS("VEC3", 30000)) PRIMITIVE("'attributes':{'POSITION':1}") INSTANCED(1),
         "268435456 triangles"},
    };
    expect_refusals(cases, DRIFT_COUNT(cases), DRIFT_ERROR_LIMIT);
}

TEST(reuse_cannot_multiply_parts_without_end)
{
    const uint32_t count = 1500;
    drift_buffer text = {0};
    drift_buffer_print(&text, "{\"asset\":{\"version\":\"2.0\"},\"accessors\":[{\"componentType\":"
                              "5126,\"type\":\"VEC3\",\"count\":3}],\"meshes\":[{\"primitives\":[");
    for (uint32_t i = 0; i < count; ++i) {
        drift_buffer_print(&text, "%s{\"attributes\":{\"POSITION\":0}}", i ? "," : "");
    }
    drift_buffer_print(&text, "]}],\"nodes\":[");
    for (uint32_t i = 0; i < count; ++i) {
        drift_buffer_print(&text, "%s{\"mesh\":0}", i ? "," : "");
    }
    drift_buffer_print(&text, "]}");
    test_refusal("many.gltf", text.bytes, text.size, "placed primitives");
    drift_buffer_release(&text);
}

TEST(a_glb_cut_anywhere_is_refused)
{
    const test_file buffer = test_triangle();
    test_file file = test_glb(TEST_TRIANGLE_MESH "'nodes':[{'mesh':0}]", &buffer);
    for (uint32_t size = 0; size < file.size; ++size) {
        test_refusal("cut.glb", file.bytes, size,
                     size >= 4 ? "truncated"
                     : size    ? "not a GLB"
                               : "empty");
    }
    // Also when its header agrees with the cut.
    for (uint32_t size = 12; size < file.size; ++size) {
        memcpy(file.bytes + 8, &size, sizeof(size));
        test_refusal("cut.glb", file.bytes, size, "cut.glb: ");
    }
}

TEST(text_is_refused_at_its_line_and_column)
{
    const char *const cases[][3] = {
        {"a.gltf", "{\"asset\": {\"version\": \"2.0\"},\n \"nodes\": [{},\n   {\"mesh\": 4}]}",
         "a.gltf:3:13: nodes[1].mesh is 4"},
        {"a.gltf", "{\"asset\":\n  {\"version\" 2}}", "a.gltf:2:14: "},
        {"a.gltf", "[1]", "is not glTF"},
        {"a.obj", "v 0 0 0", "only the tools read OBJ"},
        {"a.glb", "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
        {"a.MTL", "newmtl brick\nKd 1 0 0\n", "give the .obj that names it"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        test_refusal(cases[i][0], cases[i][1], strlen(cases[i][1]), cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(data_must_lie_within_what_holds_it),
        cmocka_unit_test(references_and_counts_must_agree),
        cmocka_unit_test(what_cannot_be_decoded_is_refused_by_name),
        cmocka_unit_test(what_only_the_tools_read_is_refused_as_unconverted),
        cmocka_unit_test(small_files_cannot_ask_for_the_earth),
        cmocka_unit_test(reuse_cannot_multiply_parts_without_end),
        cmocka_unit_test(a_glb_cut_anywhere_is_refused),
        cmocka_unit_test(text_is_refused_at_its_line_and_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

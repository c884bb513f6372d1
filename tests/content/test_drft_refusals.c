// Every rule of the container, broken once, beside a file that keeps them all.
#include "content/drft_files.h"

#include <stdio.h>

typedef struct refusal {
    const char *chunks, *message;
} refusal;

static drift_error expect_refused(const test_file *file, const char *message)
{
    const drift_error error = test_refusal("test.drft", file->bytes, file->size, message);
    assert_ptr_equal(strstr(error.message, "test.drft: "), error.message);
    return error;
}

// Each comes after a HEAD and one triangle.
static void expect_all_refused(const refusal *cases, uint32_t count)
{
    for (uint32_t i = 0; i < count; ++i) {
        char text[2048];
        snprintf(text, sizeof(text), HEAD TRIANGLE "%s", cases[i].chunks);
        const test_file file = test_drft(text);
        expect_refused(&file, cases[i].message);
    }
}

static test_file patched(size_t offset, uint32_t word)
{
    test_file file = test_drft(HEAD TRIANGLE);
    memcpy(file.bytes + offset, &word, sizeof(word));
    return file;
}

#define QUANTISED(set, blocks) "MSHQ: 3 3 " #set " 1 " blocks " h0 h1 h2 h0;"
#define PLACED " 0x300" CORNERS
#define PLAIN_BLOCKS PLACED "0x301 0.0 0.0 1.0  0x301 1.0*3  0x101 0.0 "
#define REGION(id, levels, props) "REGN: " #id " 0.0*3 1.0*3 " levels " " props " 0 0 0;"
#define EVERY_KIND                                                                                 \
    HEAD "LODM: 3 3 0 0" CORNERS FACING RED "0.0*3 0 1 2; LODF:;"                                  \
         "MATL: 4 4 0*4; NODE: 1 48 -1 0.0*6 1.0*4 1 'n'; INST: 1 1 1" UNMOVED "; KITS: 1 0;"      \
         "LITE: 1 1 'l' 0 0 0.0*14; SKIN: 1 0 -1" UNMOVED "'j';"                                   \
         "ANIM: 1 1.0 4 0 '' 0 0 1 1.0 0.0*3;" TRIANGLE                                            \
         "MORP: 1 1 0.0*9;" QUANTISED(0, PLAIN_BLOCKS)                                             \
             REGION(7, "1 0.0 1 2", "0") "MSHC: 0 1" GREY_SURFACE "1 0 0" PLAIN_COPY ";" TRIANGLE  \
                                         "TEXS: 4 1 1 4 -1 ''; SUBS: 1 1 3 r'oak' b0;"             \
                                         "COLL: 1 1 0 1 0.0*3;" CARRIED

TEST(a_file_of_every_kind_opens_and_lists_its_chunks)
{
    const test_file level = test_drft(HEAD TRIANGLE);
    const test_file file = test_drft_holding(EVERY_KIND, "LODF", &level);
    drift_error error = {0};
    const drift_drft *opened = drift_drft_read(NULL, "test.drft", file.bytes, file.size, &error);
    assert_string_equal(error.message, "");
    const char *codes = "HEADMESHMATLTEXSLODMSPLTNODESKINANIMMORPSUBSLODFCOLLDTEXMSHLSDFVNNETNGRF"
                        "NAVMENTSINSTMSHQLITEREGNLVOLKITSMSHC";
    assert_int_equal(strlen(codes), 27 * 4);
    for (; *codes; codes += 4) {
        char code[5] = "";
        assert_non_null(drift_drft_find(opened, memcpy(code, codes, 4), 0));
    }
    assert_memory_equal(drift_drft_find(opened, "XTRA", 0)->data, "kept", 4);
    assert_non_null(drift_drft_find(opened, "SPLT", 1));
    assert_null(drift_drft_find(opened, "SPLT", 2));
    drift_model *model = drift_drft_model(opened, NULL, &error);
    drift_drft_close(opened);
    assert_int_equal(model->triangle_count, 3);
    drift_model_destroy(model);
}

TEST(a_file_cut_anywhere_is_refused)
{
    test_file file = test_drft(HEAD TRIANGLE);
    while (file.size-- > 0) {
        expect_refused(&file, "the file is truncated");
    }
}

TEST(a_bad_frame_is_refused)
{
    const struct {
        size_t offset;
        uint32_t word;
        const char *message;
    } cases[] = {
        {0, 0x54465245, "this is not a .drft file"},
        {8, 0x10002, "this is .drft 1.24, which needs a reader of version 2, and Drift reads 1.24"},
        {12, 15, "its table of 15 chunks reaches past its 256 bytes"},
        {12, UINT32_MAX, "reaches past"},
        {16, 260, "it has 256 of its 260 bytes"},
        {52, 106, "MESH (chunk 1): its offset 106 is not a multiple of 4"},
        {52, 0xFFFFFFFC, "reach past the file's 256"},
        {56, 152, "MESH (chunk 1): its 152 bytes at 108 reach past"},
        {52, 104, "MESH (chunk 1): it overlaps"},
        {32, 0x41414141, "it has no HEAD"},
        {48, 0x41414141, "it has no content"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        const test_file file = patched(cases[i].offset, cases[i].word);
        expect_refused(&file, cases[i].message);
    }
    const test_file unknown = test_drft(HEAD TRIANGLE "!NEWS: 1;");
    assert_int_equal(expect_refused(&unknown, "NEWS (chunk 2): it is required").code,
                     DRIFT_ERROR_UNSUPPORTED);
    const test_file no_networks = test_drft(HEAD "NNET: 0; NGRF: 0;");
    expect_refused(&no_networks, "it has no content");
}

TEST(versions_reserved_fields_and_trailing_bytes_are_passed_over)
{
    const uint32_t patches[][2] = {
        {4, 0x00630009}, {8, 0xFFFF0001}, {20, 77}, {44, 0xFFFF}, {120, 5}};
    for (uint32_t i = 0; i < DRIFT_COUNT(patches); ++i) {
        test_file file = patched(patches[i][0], patches[i][1]);
        test_file_add(&file, "junk", 4);
        drift_model *model = test_drft_warned(&file, (drift_model_options){0}, 0, "");
        assert_int_equal(model->triangle_count, 1);
        drift_model_destroy(model);
    }
}

TEST(bad_meshes_are_refused)
{
    static const refusal cases[] = {
        {"HEAD: 1.0 0.0*6 99;", "HEAD (chunk 2): it is too short for its text"},
        {"MESH: 3 3;", "MESH (chunk 2): it is too short"},
        {"MESH: 3 3 0 0" CORNERS FACING "1.0*8;", "too short for its colours"},
        {"MESH: -1 -1 0 0 0.0*30;", "too short for its positions"},
        {"MESH: 3 6 0 0 0.0*30 0 1 2;", "too short for its indices"},
        {"MESH: 3 3 0 0 0.0*30 0 1 3;", "an index past its 3 vertices"},
        {"MESH: 3 129 0 0 0.0*30 0*70 3 0*58;", "an index past its 3 vertices"},
        {"MESH: 0 3 0 0 0 0 0;", "an index past its 0 vertices"},
        {"MESH: 3 2 0 0 0.0*30 0 1;", "its 2 indices do not make whole triangles"},
        {MESH_WITH(0x2000, ""), "attributes 0x2000 include one that Drift does not know"},
        {MESH_WITH(0x80, "0.0*12"), "joints but no weights"},
        {MESH_WITH(0x100, "0.0*12"), "weights but no joints"},
        {MESH_WITH(0x980, "0.0*36"), "second joints but no second weights"},
        {MESH_WITH(0x1180, "0.0*36"), "second weights but no second joints"},
        {MESH_WITH(0x1800, "0.0*24"), "second joints but no joints"},
        {MESH_WITH(0x200, "0.0*3"), "layers but no UVs"},
        {MESH_WITH(0x202, "0.0*8 1.5"), "the layer 1.5 is not"},
        {MESH_WITH(0x202, "0.0*8 -1.0"), "the layer -1 is not"},
        {MESH_WITH(0x180, "0.5*12 0.25*12"), "a joint that is not the number of one"},
        {"MESH: 3 3 0 0 nan 0.0*29 0 1 2;", "MESH (chunk 2): it holds a number that is not finite"},
        {"LODM: 3 3 0 0 0.0*30 0 1 3;", "LODM (chunk 2): it has an index past"},
        {QUANTISED(0, "0x200 0.0*6"), "its positions have the width 2, and not 3"},
        {QUANTISED(0, "0x305 0.0*9"), "unknown encoding 5"},
        {QUANTISED(0, PLACED "0x304 0*4"), "normals have encoding 4, which is for a width of 4"},
        {QUANTISED(0x40, PLAIN_BLOCKS "0x403 0*3"), "encoding 3, which is for a width of 3"},
        {"MSHQ: 3 3 0 1 0x302 0.0*6 h0*8;", "too short for its positions"},
        {"MSHQ: 3 3 0 1" PLAIN_BLOCKS "h0 h1 h3;", "MSHQ (chunk 2): it has an index past"},
        {"MSHQ: 3 3 0 1" PLAIN_BLOCKS "h0 h3 h1;", "an index past"},
        {"MSHQ: 3 3 0 1" PLAIN_BLOCKS "h3 h0 h1;", "an index past"},
        {QUANTISED(0x202, PLAIN_BLOCKS "0x201 0.0*2 0x101 0.5"), "the layer 0.5 is not"},
        {QUANTISED(0x80, PLAIN_BLOCKS "0x401 0.0*4"), "joints but no weights"},
        {"LODF: 0*8;", "LODF (chunk 2): this is not a .drft file"},
    };
    expect_all_refused(cases, DRIFT_COUNT(cases));
}

TEST(bad_surfaces_and_rigs_are_refused)
{
    static const refusal cases[] = {
        {"MATL: 2 4 0 0;", "MATL (chunk 2): it has 2 materials for 1 meshes"},
        {"MATL: 1 3 0;", "its stride of 3 is under 4"},
        {"MATL: 1 100 0*24;", "too short for its entries"},
        {"MATL: 1 44 0*10 0;", "material 0 names texture 0, and there are 0"},
        {"MATL: 1 60 0*10 -1 0 -1 -1 1; TEXS: 4 1 1 4 0;", "names texture 1, and there are 1"},
        {"TEXS: 4 1 1 8 0;", "TEXS (chunk 2): it is too short for its image"},
        {"SUBS: 1 0 9 r'oak';", "SUBS (chunk 2): it is too short"},
        {"NODE: 1 44 0*12;", "its stride of 44 is under 48"},
        {"NODE: 1 48 0 0.0*10 -1 '';", "node 0 has the parent 0, which must come before it"},
        {"NODE: 1 48 -1 0.0*10 -1;", "NODE (chunk 2): it is too short"},
        {"NODE: 1 48 -1 inf 0.0*9 -1 '';", "NODE (chunk 2): a transform is not finite"},
        {"SKIN: 2 0 1 -1" UNMOVED UNMOVED "'' '';", "joint 0 has the parent 1"},
        {"SKIN: 1 0 -1 0.0*15;", "too short for its matrices"},
        {"ANIM: 1 1.0 4 0 '' 0 3 0;", "ANIM (chunk 2): a track has the unknown path 3"},
        {"ANIM: 0 1.0 4 0 'long name';", "its name does not fit a field of 4 bytes"},
        {"ANIM: 1 1.0 4 0 '' 0 1 1 0.0 0.0*3;", "too short for its keys"},
        {"ANIM: 1 1.0 4 0 '' 0 0 2 1.0 0.5 0.0*6;", "the times of track 0 do not ascend"},
        {"MORP: 0 0;", "MORP (chunk 2): it has no targets"},
        {"MORP: 1 1 0.0*9;", "it names mesh 1, and there are 1"},
        {"MORP: 2 0 0.0*17;", "too short for its mesh's offsets"},
        {"MORP: 1 0 0.0*12;", "more offsets than mesh 0 has vertices"},
        {"COLL: 33 33 0*133;", "it has 33 hulls, and may have 32"},
        {"COLL: 1 2 1 2 0.0*6;", "its starts do not run from 0 to its 2 points"},
        {"COLL: 1 2 0 1 0.0*6;", "its starts do not run"},
        {"COLL: 2 1 0 0 1 0.0*3;", "hull 0 has 0 points"},
        {"COLL: 1 65 0 65 0.0*195;", "hull 0 has 65 points"},
        {"LITE: 1 0 3 0 0.0*14;", "light 0 is of the unknown kind 3"},
        {"LITE: 0 2 'a' 'a';", "name 1 repeats"},
        {"LITE: 1 0 0*15;", "too short for its lights"},
    };
    expect_all_refused(cases, DRIFT_COUNT(cases));
}

#define ASSEMBLY(set, surface, copy) "KITS: 1 0; MSHC: " #set " 1 " surface " 1 " copy ";"
#define NO_MESHES "1 0.0 0"
#define PROP "1 0 1" UNMOVED

TEST(bad_worlds_are_refused)
{
    static const refusal cases[] = {
        {"INST: 1 1 1" UNMOVED ";", "INST (chunk 2): it names mesh 1, and there are 1"},
        {"INST: 1 0 2" UNMOVED ";", "too short for its copies"},
        {"INST: 1 0 1" UNMOVED "; KITS: 1 0;", "mesh 0, which is a kit piece"},
        {"INST: 1 0 1" UNMOVED ";" REGION(1, "1 0.0 1 0", "0"), "mesh 0, which is in a region"},
        {"INST: 1 0 1" UNMOVED ";" REGION(1, NO_MESHES, PROP), "mesh 0, which is in a region"},
        {REGION(1, NO_MESHES, "0") REGION(1, NO_MESHES, "0"),
         "REGN (chunk 3): its id 1 is another"},
        {"REGN: 1 1.0*3 0.0*3 1 0.0 0 0 0 0 0;", "minimum is above its maximum"},
        {"REGN: 1 0.0*6 1 0.0 0 0 1 1.0*3 0.0*3 0 0;", "minimum is above its maximum"},
        {REGION(1, "0", "0"), "it has 0 levels"},
        {REGION(1, "255 0*510", "0"), "it has 255 levels"},
        {REGION(1, "1 -1.0 0", "0"), "the error of level 0 is -1"},
        {REGION(1, "1 inf 0", "0"), "the error of level 0 is inf"},
        {REGION(1, "2 1.0 0 0.5 0", "0"), "the error of level 1 is 0.5"},
        {REGION(1, "1 0.0 1 1", "0"), "it names mesh 1, and there are 1"},
        {REGION(1, NO_MESHES, "1 1 1" UNMOVED), "it names mesh 1, and there are 1"},
        {REGION(1, "2 0.0 1 0 0.0 1 0", "0"), "mesh 0, which is already a level"},
        {REGION(1, "1 0.0 1 0", PROP), "mesh 0, which is already a level"},
        {REGION(1, NO_MESHES, PROP) REGION(2, "1 0.0 1 0", "0"), "which is already a prop"},
        {REGION(1, NO_MESHES, "2 0 1" UNMOVED "0 1" UNMOVED), "two groups of the prop 0"},
        {REGION(1, NO_MESHES, "1 0 0"), "a prop has no copies"},
        {"REGN: 1 0.0*6 1 0.0 0 0 0 3 2" CORNERS "0 1;", "do not make whole triangles"},
        {"REGN: 1 0.0*6 1 0.0 0 0 0 3 3" CORNERS "0 1 3;", "an index past its 3 vertices"},
        {"KITS: 1 0;" REGION(1, "1 0.0 1 0", "0"), "mesh 0, which is a kit piece"},
        {TRIANGLE "KITS: 2 1 1;", "KITS (chunk 3): its pieces do not ascend"},
        {"KITS: 1 1;", "it names mesh 1, and there are 1"},
        {"KITS: 1 1; MSHC: 0 0 0;", "the piece 1 is itself an MSHC"},
        {"MSHC: 0 1" GREY_SURFACE "1 0 0" PLAIN_COPY ";", "not an earlier piece in KITS"},
        {"KITS: 1 2; MSHC: 0 1" GREY_SURFACE "1 2 0" PLAIN_COPY ";" TRIANGLE,
         "not an earlier piece"},
        {ASSEMBLY(0x180, GREY_SURFACE, "0 0" PLAIN_COPY), "0x180 lie outside 0x67F"},
        {ASSEMBLY(0x200, GREY_SURFACE, "0 0" PLAIN_COPY), "layers but no UVs"},
        {ASSEMBLY(0x2, GREY_SURFACE, "0 0" PLAIN_COPY), "UVs but no tangents"},
        {ASSEMBLY(0x42, GREY_SURFACE, "0 0" PLAIN_COPY), "the piece 0 lacks"},
        {ASSEMBLY(0x400, GREY_SURFACE, "0 0" PLAIN_COPY), "the piece 0 lacks"},
        {ASSEMBLY(0, GREY_SURFACE, "0 1" PLAIN_COPY), "copy 0 names surface 1"},
        {ASSEMBLY(0, "nan 0.0*11", "0 0" PLAIN_COPY), "surface 0 is not finite"},
        {ASSEMBLY(0, "0.0*11 0.5", "0 0" PLAIN_COPY), "the layer 0.5 is not"},
        {ASSEMBLY(0, GREY_SURFACE, "0 0 1.0*19 inf"), "copy 0 is not finite"},
        {ASSEMBLY(0, GREY_SURFACE, "0 0 1.0*20"), "copy 0 is flattened"},
    };
    expect_all_refused(cases, DRIFT_COUNT(cases));
}

#define NETWORK(entry) "NNET: 1 " entry " 0.0*8;"
#define LAYER "r'ROLE' 1 1 0 0*8 32 2 "

TEST(bad_chunks_that_are_only_carried_are_refused)
{
    static const refusal cases[] = {
        {"SPLT: 2 1 1 0 0.0*6 0 0;", "SPLT (chunk 2): it has 2 splats of a total of 1"},
        {"SPLT: 1 1 0 0 0.0*6;", "its records have no words"},
        {"SPLT: 1 1 8 0 0.0*6 0*7;", "too short for its records"},
        {"SPLT: 1 2 1 0 0.0*6 0; SPLT: 1 2 2 0 0.0*6 0 0;", "differs from the first block's"},
        {"SPLT: 1 2 1 0 0.0*6 0;", "the blocks hold 1 splats, and not their total of 2"},
        {"MSHL: 0x100001 0;", "it has 1048577 clusters"},
        {"MSHL: 0 2 0 0;", "MSHL (chunk 2): its 2 indices do not make whole"},
        {"MSHL: 1 3 1 1 0.0*10 0 1 2;", "cluster 0 lies outside the 1 triangles"},
        {"MSHL: 1 3 0 1 0.0*10 0 1;", "too short for its indices"},
        {"LVOL: 0.0*3 0.0 1 1 1 1;", "its spacing 0 is not above 0"},
        {"LVOL: 0.0*3 1.0 1 0 1;", "a dimension is 0"},
        {"LVOL: 0.0*3 1.0 1 1 1 0xC0000001;", "unknown kind 3"},
        {"LVOL: 0.0*3 1.0 1 1 1 0;", "a run is empty"},
        {"LVOL: 0.0*3 1.0 1 1 1 2;", "a run goes past the last sample"},
        {"LVOL: 0.0*3 1.0 -1 -1 -1 1;", "LVOL (chunk 2): it is too short"},
        {"LVOL: 0.0*3 1.0 1 1 1 0x80000001 h0*6;", "too short for its samples"},
        {"SDFV: 1 0 1 0 1 0.0*6;", "field 0 is 1 x 0 x 1"},
        {"SDFV: 1 0 513 512 512 0.0*6;", "field 0 is 513 x 512 x 512"},
        {"SDFV: 1 0 2 1 1 0.0*7;", "too short for its samples"},
        {"NAVM: 0 0 2 0.0*3;", "a polygon has 2 slots"},
        {"NAVM: 1 1 3 0.0*3 0 0  0 0 1 -1*3 0;", "the corner 1 is out of range"},
        {"NAVM: 1 1 3 0.0*3 0 0  0*3 -1 -2 -1 0;", "the neighbour -2 is out of range"},
        {"NAVM: 1 1 3 0.0*3 0 0  0*3 -1*3;", "too short for its regions"},
        {"ENTS: '{';", "ENTS (chunk 2): in its JSON:1:"},
        {"ENTS: '[]';", "\"version\" must be there, as a number"},
        {"ENTS: '{`version`:0.5}';", "\"version\" must be a whole number from 1"},
        {"ENTS: '{`version`:1,`schemas`:[]}';", "\"schemas\" must be there, as an object"},
        {"ENTS: '{`version`:1,`schemas`:{}}';", "\"entities\" must be there"},
        {"ENTS: '{`version`:1,`schemas`:{},`entities`:[3]}';", "\"components\" must be there"},
        {"ENTS: '{`version`:1,`schemas`:{},`entities`:[{`components`:{`a`:1}}]}';",
         "not an object"},
        {"DTEX: 0 1 1 5 0 1 0 0 0*6 0*5;", "it has 5 components"},
        {"DTEX: 0 1 1 1 0 0 0 0 0*6 0;", "it has no nodes"},
        {"DTEX: 0 1 1 1 0 1 0 4 0*6 0*5;", "unknown address mode 4"},
        {"DTEX: 0 1 1 1 0 1 16 0 0*6 0 0 0 16 0;", "writes register 16"},
        {"DTEX: 0 1 1 1 0 1 2 0 0*6 0*5;", "no node writes the result register 2"},
        {"DTEX: 0 3 2 1 0 1 0 0 0*6 0*4 0;", "too short for its latent"},
        {"DTEX: 0 1 1 1 0 1 0 0 0*5 4 0*5;", "0 tiles with an edge of 4"},
        {"DTEX: 0 5 1 1 0 1 0 0 0*4 1 4 0*4 0*5;", "1 tiles with an edge of 4 do not make 5 x 1"},
        {"DTEX: 0 1 1 1 0 1 0 0 0*4 1 4 0*4 2 3 0 0 0;", "tile 0 lies outside the latent"},
        {NETWORK("1 1 1 0 0*8 32 2"), "a role is not printable"},
        {"NNET: 2 " LAYER LAYER "0.0*4;", "the role ROLE is given twice"},
        {NETWORK("r'ROLE' 1 1 9 1*8 32 2"), "9 hidden layers"},
        {NETWORK("r'ROLE' 1 1 0 0*8 8 2"), "weights have 8 bits"},
        {NETWORK("r'ROLE' 0 1 0 0*8 32 1"), "a layer is 0 wide"},
        {NETWORK("r'ROLE' 1 4097 0 0*8 32 2"), "a layer is 4097 wide"},
        {NETWORK("r'ROLE' 1 1 0 1 0*7 32 2"), "an unused hidden width"},
        {NETWORK("r'ROLE' 1 1 1 2 0*7 32 6"), "has 6 weights, and its layers need 7"},
        {"NNET: 1 " LAYER "0.0;", "too short for its weights"},
        {"NGRF: 1 r'ROLE' 99 0 0;", "too short for its JSON"},
    };
    expect_all_refused(cases, DRIFT_COUNT(cases));
}

static test_file graph_file(const char *inputs, const char *nodes, const char *tensors)
{
    char json[512];
    char text[1024];
    const int size = snprintf(json, sizeof(json),
                              "{`inputs`:[%s],`outputs`:[`y`],`nodes`:[%s],`tensors`:[%s]}    ",
                              inputs, nodes, tensors);
    snprintf(text, sizeof(text), HEAD "NGRF: 1 r'ROLE' %d 8 r'%.*s' 0.0*2;", size / 4 * 4,
             size / 4 * 4, json);
    return test_drft(text);
}

TEST(bad_graphs_are_refused_and_a_good_one_is_content_enough)
{
    static const char *const cases[][4] = {
        {"{`name`:`x`}", "", "", "\"shape\" must be there"},
        {"{`name`:`x`,`shape`:[0]}", "", "", "a dimension must be"},
        {"{`name`:`x`,`shape`:[16777217]}", "", "", "a dimension must be"},
        {"", "{`op`:`add`,`inputs`:[1],`output`:`y`}", "", "\"inputs\" must hold names"},
        {"", "{`op`:`a`,`inputs`:[],`output`:`y`,`attributes`:{`k`:[`s`]}}", "", "attribute \"k\""},
        {"", "", "{`name`:`w`,`shape`:[1],`precision`:8,`offset`:0}", "precision must be"},
        {"", "", "{`name`:`w`,`shape`:[1],`precision`:16,`offset`:2}", "multiple of 4"},
        {"", "", "{`name`:`w`,`shape`:[3],`precision`:16,`offset`:4}", "does not fit"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        const test_file file = graph_file(cases[i][0], cases[i][1], cases[i][2]);
        expect_refused(&file, cases[i][3]);
    }
    const test_file good = graph_file(
        "{`name`:`x`,`shape`:[2]}", "{`op`:`a`,`inputs`:[`x`],`output`:`y`,`attributes`:{`k`:[1]}}",
        "{`name`:`w`,`shape`:[2],`precision`:16,`offset`:4}");
    drift_model_destroy(test_drft_warned(&good, (drift_model_options){0}, 1, "no mesh to show"));
}

#define CONSTANT_MESH(vertices)                                                                    \
    "MSHQ: " #vertices " 3 0 1 0x301 0.0*3 0x301 1.0 0.0*2 0x301 1.0*3 0x101 0.0 h0 h1 h2 h0;"
#define FOUR(text) text text text text

TEST(a_small_file_cannot_ask_for_much)
{
    static const refusal cases[] = {
        {CONSTANT_MESH(4000000000), "MSHQ (chunk 1): it takes the model past 256 MiB"},
        {"KITS: 1 0;" CONSTANT_MESH(1000000) "MSHC: 0 1" GREY_SURFACE
                                             "16" FOUR(FOUR(" 0 0" PLAIN_COPY)) ";",
         "MSHC (chunk 3): it takes the model past 256 MiB"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        char text[2048];
        snprintf(text, sizeof(text), HEAD "%s", cases[i].chunks);
        const test_file file = test_drft(text);
        assert_int_equal(expect_refused(&file, cases[i].message).code, DRIFT_ERROR_LIMIT);
    }
    test_file nested = test_drft(HEAD TRIANGLE);
    for (uint32_t depth = 0; depth < 5; ++depth) {
        drift_model_destroy(test_drft_warned(&nested, (drift_model_options){0}, 0, ""));
        nested = test_drft_holding(HEAD "LODF:;" TRIANGLE, "LODF", &nested);
    }
    assert_int_equal(expect_refused(&nested, "nested past the limit of 4").code, DRIFT_ERROR_LIMIT);
}

TEST(instances_cannot_multiply_past_the_limit)
{
    enum {
        INDICES = 3 << 16,
        COPIES = 4097
    };
    test_file head = {0};
    test_file start = {0};
    test_drft_words(&head, "1.0 0.0*6 '' ''");
    test_drft_words(&start, "3 196608 0 1" PLAIN_BLOCKS);
    uint8_t *mesh = calloc(start.size + 2 * INDICES, 1);
    uint32_t *groups = calloc(3 + 16 * COPIES, sizeof(uint32_t));
    memcpy(mesh, start.bytes, start.size);
    memcpy(groups, (const uint32_t[]){1, 0, COPIES}, 12);
    const drift_drft_chunk chunks[] = {{"HEAD", head.bytes, .size = (uint32_t)head.size},
                                       {"MSHQ", mesh, .size = (uint32_t)start.size + 2 * INDICES},
                                       {"INST", groups, .size = 12 + 64 * COPIES}};
    drift_data data = drift_drft_assemble(NULL, chunks, DRIFT_COUNT(chunks), NULL);
    test_refusal("test.drft", data.bytes, data.size, "it draws more than the limit of 268435456");
    drift_data_release(&data);
    free(groups);
    free(mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_of_every_kind_opens_and_lists_its_chunks),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(a_bad_frame_is_refused),
        cmocka_unit_test(versions_reserved_fields_and_trailing_bytes_are_passed_over),
        cmocka_unit_test(bad_meshes_are_refused),
        cmocka_unit_test(bad_surfaces_and_rigs_are_refused),
        cmocka_unit_test(bad_worlds_are_refused),
        cmocka_unit_test(bad_chunks_that_are_only_carried_are_refused),
        cmocka_unit_test(bad_graphs_are_refused_and_a_good_one_is_content_enough),
        cmocka_unit_test(a_small_file_cannot_ask_for_much),
        cmocka_unit_test(instances_cannot_multiply_past_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "assets_scene.h"

#include "base/file.h"
#include "base/text.h"
#include "content/image/formats.h"
#include "drift/random.h"

#include <stdio.h>

#define TILE_SIZE 10.0f

enum {
    TILES_A_ROW = 20,
    MAP_LEVELS = 11,
    BC7_MODE_6 = 0x40,
    PROPS = 10000,
    PROPS_A_ROW = 100,
    PROP_SEGMENTS = 12,
};

static drift_geometry make_tile(drift_random *random)
{
    float heights[BENCH_SCENE_MESH_SIDE * BENCH_SCENE_MESH_SIDE];
    for (uint32_t i = 0; i < DRIFT_COUNT(heights); ++i) {
        heights[i] = drift_random_range(random, 0, 0.2f);
    }
    return drift_geometry_heightfield(NULL, heights, BENCH_SCENE_MESH_SIDE, BENCH_SCENE_MESH_SIDE,
                                      (drift_vec2){TILE_SIZE, TILE_SIZE}, NULL);
}

// What its blocks show makes no difference to how long they take to load.
static drift_image make_map(uint32_t number)
{
    drift_image map = {BENCH_SCENE_MAP_SIDE, BENCH_SCENE_MAP_SIDE, DRIFT_IMAGE_BC7,
                       .levels = MAP_LEVELS, .srgb = true};
    const size_t size = (size_t)drift_image_size(&map);
    uint8_t *bytes = drift_allocate(NULL, size, 1);
    for (size_t i = 0; i < size; ++i) {
        bytes[i] = i % drift_image_block(map.format).size ? (uint8_t)(i * number) : BC7_MODE_6;
    }
    map.pixels = bytes;
    return map;
}

drift_model *bench_make_scene(void)
{
    drift_model *scene = drift_model_create(NULL);
    drift_random random = {1};
    for (uint32_t i = 0; i < BENCH_SCENE_MESHES; ++i) {
        drift_image map = make_map(i);
        drift_geometry tile = make_tile(&random);
        drift_model_material material = drift_model_material_defaults();
        material.maps[DRIFT_MAP_COLOR].image = drift_model_add_image(scene, &map);
        const uint32_t row = i / TILES_A_ROW;
        const drift_affine place = drift_affine_at(
            (drift_dvec3){TILE_SIZE * (float)(i % TILES_A_ROW), 0, TILE_SIZE * (float)row});
        drift_model_add_node(
            scene, drift_model_add_mesh(scene, &tile, drift_model_add_material(scene, &material)),
            &place);
    }
    return scene;
}

// Smooth, with a little noise, so that it packs about as a painted map does.
static drift_data make_png(void)
{
    drift_image image;
    drift_random random = {2};
    drift_image_create(&image, NULL, BENCH_SCENE_MAP_SIDE, BENCH_SCENE_MAP_SIDE, DRIFT_IMAGE_RGBA8,
                       NULL);
    uint8_t *bytes = image.pixels;
    for (size_t i = 0; i < drift_image_size(&image); ++i) {
        const size_t texel = i / 4;
        const size_t slope = (texel % image.width + texel / image.width * (i % 4)) / 16;
        bytes[i] =
            i % 4 == 3 ? UINT8_MAX : (uint8_t)(slope + (size_t)drift_random_range(&random, 0, 3));
    }
    drift_data png = {0};
    png.bytes = (char *)drift_stb_encode_png(NULL, bytes, image.width, image.height, 4, &png.size);
    drift_image_release(&image);
    return png;
}

typedef struct glb {
    drift_buffer data, views, accessors, meshes, nodes, materials, textures, images;
    uint32_t view_count, accessor_count;
} glb;

static const char *comma(const drift_buffer *list)
{
    return list->size ? "," : "";
}

static uint32_t add_view(glb *file, const void *bytes, size_t size)
{
    drift_buffer_print(&file->views, "%s{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}",
                       comma(&file->views), file->data.size, size);
    drift_buffer_append(&file->data, bytes, size);
    drift_buffer_append(&file->data, "\0\0\0", -size % 4);
    return file->view_count++;
}

// `rest` gives its type.
static uint32_t add_accessor(glb *file, const void *items, uint32_t count, size_t size,
                             const char *rest)
{
    drift_buffer_print(&file->accessors, "%s{\"bufferView\":%u,\"count\":%u,%s}",
                       comma(&file->accessors), add_view(file, items, count * size), count, rest);
    return file->accessor_count++;
}

#define FLOATS(type) "\"componentType\":5126,\"type\":\"" type "\""

static void add_tile(glb *file, const drift_model *scene, uint32_t number, drift_data png)
{
    const drift_geometry *tile = scene->geometries[number];
    const drift_dvec3 place = scene->nodes[number].world.origin;
    const uint32_t count = tile->vertex_count;
    const uint32_t first = add_accessor(file, tile->positions, count, sizeof(drift_vec3),
                                        FLOATS("VEC3") ",\"min\":[-5,0,-5],\"max\":[5,1,5]");
    add_accessor(file, tile->normals, count, sizeof(drift_vec3), FLOATS("VEC3"));
    add_accessor(file, tile->tangents, count, sizeof(drift_vec4), FLOATS("VEC4"));
    add_accessor(file, tile->uvs[0], count, sizeof(drift_vec2), FLOATS("VEC2"));
    add_accessor(file, tile->indices, tile->index_count, sizeof(uint32_t),
                 "\"componentType\":5125,\"type\":\"SCALAR\"");
    const char *gap = comma(&file->meshes);
    drift_buffer_print(
        &file->meshes,
        "%s{\"primitives\":[{\"attributes\":{\"POSITION\":%u,\"NORMAL\":%u,\"TANGENT\":%u,"
        "\"TEXCOORD_0\":%u},\"indices\":%u,\"material\":%u}]}",
        gap, first, first + 1, first + 2, first + 3, first + 4, number);
    drift_buffer_print(&file->nodes, "%s{\"mesh\":%u,\"translation\":[%g,0,%g]}", gap, number,
                       place.x, place.z);
    drift_buffer_print(&file->materials,
                       "%s{\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":%u}}}", gap,
                       number);
    drift_buffer_print(&file->textures, "%s{\"source\":%u}", gap, number);
    drift_buffer_print(&file->images, "%s{\"mimeType\":\"image/png\",\"bufferView\":%u}", gap,
                       add_view(file, png.bytes, png.size));
}

static drift_buffer describe(glb *file)
{
    drift_buffer json = {0};
    drift_buffer_print(&json,
                       "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"byteLength\":%zu}],",
                       file->data.size);
    const struct {
        const char *key;
        drift_buffer *list;
    } lists[] = {{"bufferViews", &file->views},   {"accessors", &file->accessors},
                 {"meshes", &file->meshes},       {"nodes", &file->nodes},
                 {"materials", &file->materials}, {"textures", &file->textures},
                 {"images", &file->images}};
    for (uint32_t i = 0; i < DRIFT_COUNT(lists); ++i) {
        drift_buffer_print(&json, "\"%s\":[%s],", lists[i].key, lists[i].list->bytes);
        drift_buffer_release(lists[i].list);
    }
    drift_buffer_print(&json, "\"scene\":0,\"scenes\":[{\"nodes\":[0");
    for (uint32_t i = 1; i < BENCH_SCENE_MESHES; ++i) {
        drift_buffer_print(&json, ",%u", i);
    }
    drift_buffer_print(&json, "]}]}");
    drift_buffer_append(&json, "   ", -json.size % 4);
    return json;
}

bool bench_write_glb(const drift_model *scene, const char *path, drift_error *error)
{
    glb file = {0};
    drift_data png = make_png();
    for (uint32_t i = 0; i < BENCH_SCENE_MESHES; ++i) {
        add_tile(&file, scene, i, png);
    }
    drift_data_release(&png);
    drift_buffer json = describe(&file);
    // "glTF", its version and its size; and then the size and kind of each chunk.
    const uint32_t binary_head[] = {(uint32_t)file.data.size, 0x004E4942};
    uint32_t head[] = {0x46546C67, 2, 0, (uint32_t)json.size, 0x4E4F534A};
    head[2] = (uint32_t)(sizeof(head) + json.size + sizeof(binary_head) + file.data.size);
    drift_file_writer *writer = drift_file_begin(NULL, path, error);
    if (writer) {
        drift_file_append(writer, head, sizeof(head));
        drift_file_append(writer, json.bytes, json.size);
        drift_file_append(writer, binary_head, sizeof(binary_head));
        drift_file_append(writer, file.data.bytes, file.data.size);
    }
    drift_buffer_release(&json);
    drift_buffer_release(&file.data);
    return writer && drift_file_commit(writer, error);
}

static void write_prop(FILE *file, const drift_geometry *prop, uint32_t number,
                       const drift_affine *place)
{
    fprintf(file, "o candle%u\n", number);
    for (uint32_t i = 0; i < prop->vertex_count; ++i) {
        const drift_dvec3 point = drift_affine_apply(place, prop->positions[i]);
        const drift_vec3 normal = drift_mat3_apply(place->basis, prop->normals[i]);
        fprintf(file, "v %f %f %f\nvn %f %f %f\n", point.x, point.y, point.z, normal.x, normal.y,
                normal.z);
    }
    for (uint32_t i = 0; i < prop->index_count; ++i) {
        const uint32_t index = 1 + number * prop->vertex_count + prop->indices[i];
        fprintf(file, "%s %u//%u%s", i % 3 == 0 ? "f" : "", index, index, i % 3 == 2 ? "\n" : "");
    }
}

bool bench_write_props(const char *path)
{
    static const drift_vec2 outline[] = {{0, 0},         {0.06f, 0},    {0.05f, 0.02f},
                                         {0.02f, 0.03f}, {0.02f, 0.2f}, {0, 0.22f}};
    FILE *file = fopen(path, "w");
    if (!file) {
        return false;
    }
    drift_random random = {3};
    drift_geometry prop = drift_geometry_lathe(NULL, outline, DRIFT_COUNT(outline), PROP_SEGMENTS);
    for (uint32_t i = 0; i < PROPS; ++i) {
        const uint32_t row = i / PROPS_A_ROW;
        const drift_quat turn = drift_quat_yaw_pitch(drift_random_range(&random, 0, 6), 0);
        const drift_affine place = drift_affine_make(
            (drift_dvec3){0.3 * (i % PROPS_A_ROW), 0, 0.3 * row}, turn, drift_vec3_splat(1));
        write_prop(file, &prop, i, &place);
    }
    drift_geometry_release(&prop);
    return fclose(file) == 0;
}

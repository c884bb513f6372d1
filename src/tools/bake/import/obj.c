// Wavefront OBJ. Each object or group becomes a node.
#include "tools/bake/import/formats.h"
#include "tools/bake/import/looks.h"
#include "tools/bake/import/mtl.h"
#include "tools/bake/import/polygons.h"

#include <string.h>

enum {
    WITH_COLOR = 6, // the numbers of a vertex that has one
    SECTOR_SIZE = 512,
};

typedef struct point {
    drift_vec3 position, color;
    bool colored;
} point;

typedef struct group {
    drift_words name;
    drift_polygons polygons;
} group;

typedef struct obj_reader {
    drift_builder *builder;
    drift_words whole;
    drift_mtl mtl;
    DRIFT_ARRAY(point) points;
    DRIFT_ARRAY(drift_vec3) normals;
    DRIFT_ARRAY(drift_vec2) uvs;
    DRIFT_ARRAY(group) groups;
    drift_map known_groups;
    // What the next face gets.
    drift_words object_name, group_name;
    uint32_t group; // DRIFT_NONE until it is looked up
    uint32_t material, smoothing;
} obj_reader;

static drift_polygons *current_polygons(obj_reader *reader)
{
    if (reader->group == DRIFT_NONE) {
        const drift_words object = reader->object_name;
        const drift_words name =
            reader->group_name.at < reader->group_name.end ? reader->group_name : object;
        const uint64_t key =
            drift_hash_bytes(name.at, drift_words_size(name), drift_words_key(object));
        if (!drift_map_find(&reader->known_groups, key, &reader->group)) {
            reader->group = reader->groups.count;
            drift_map_set(&reader->known_groups, key, reader->group);
            DRIFT_ARRAY_PUSH(reader->builder->allocator, &reader->groups,
                             (group){name, {.builder = reader->builder}});
        }
    }
    return &reader->groups.items[reader->group].polygons;
}

static void read_vector(obj_reader *reader, drift_words word, drift_words line)
{
    const drift_allocator *allocator = reader->builder->allocator;
    const bool is_uv = drift_words_are(word, "vt");
    float parts[WITH_COLOR] = {0};
    const uint32_t count = drift_words_take_floats(&line, parts, WITH_COLOR);
    const drift_vec3 vector = {parts[0], parts[1], parts[2]};
    if (count < (is_uv ? 1 : 3)) {
        drift_builder_fail_at(reader->builder, reader->whole, word.at, "\"%.*s\" needs %s",
                              DRIFT_QUOTED(word), is_uv ? "a number" : "three numbers");
    } else if (is_uv) {
        DRIFT_ARRAY_PUSH(allocator, &reader->uvs, (drift_vec2){parts[0], parts[1]});
    } else if (drift_words_are(word, "vn")) {
        DRIFT_ARRAY_PUSH(allocator, &reader->normals, vector);
    } else if (count == WITH_COLOR) {
        const bool in_bytes = parts[3] >= 2 || parts[4] >= 2 || parts[5] >= 2;
        const drift_vec3 color = drift_vec3_scale(drift_vec3_make(parts[3], parts[4], parts[5]),
                                                  in_bytes ? 1.0f / UINT8_MAX : 1);
        DRIFT_ARRAY_PUSH(allocator, &reader->points,
                         (point){vector, drift_color_to_linear(color), true});
    } else {
        DRIFT_ARRAY_PUSH(allocator, &reader->points, (point){vector, drift_vec3_splat(1), false});
    }
}

// Takes one of the numbers in "1/2/3". DRIFT_NONE if it is left out, or on failure.
static uint32_t take_index(obj_reader *reader, drift_words *corner, uint32_t count,
                           const char *what, bool required)
{
    const char *slash = memchr(corner->at, '/', drift_words_size(*corner));
    const drift_words text = {corner->at, slash ? slash : corner->end};
    corner->at = slash ? slash + 1 : corner->end;
    double number = 0;
    const bool is_number = drift_words_take_number(&(drift_words){text.at, text.end}, &number);
    // Some exporters write 0, or go on counting, for a list that they left out.
    if (!required && (text.at == text.end || (is_number && (number == 0 || count == 0)))) {
        return DRIFT_NONE;
    }
    const double index = number < 0 ? count + number : number - 1;
    if (!(index >= 0 && index < count)) {
        drift_builder_fail_at(reader->builder, reader->whole, text.at,
                              "\"%.*s\" names no %s: there are %u so far", DRIFT_QUOTED(text), what,
                              count);
        return DRIFT_NONE;
    }
    return (uint32_t)index;
}

static drift_polygon_vertex vertex_of(const obj_reader *reader, drift_polygons *polygons,
                                      uint32_t index)
{
    const point *own = &reader->points.items[index];
    drift_polygon_vertex vertex = drift_polygon_vertex_at(own->position, index);
    vertex.color = drift_vec4_from(own->color, 1);
    polygons->has_colors |= own->colored;
    return vertex;
}

static bool read_corner(obj_reader *reader, drift_polygons *polygons, drift_words corner,
                        drift_polygon_vertex *vertex)
{
    const uint32_t index = take_index(reader, &corner, reader->points.count, "vertex", true);
    const uint32_t uv = take_index(reader, &corner, reader->uvs.count, "UV", false);
    const uint32_t normal = take_index(reader, &corner, reader->normals.count, "normal", false);
    if (reader->builder->failed || index >= reader->points.count) {
        return false;
    }
    *vertex = vertex_of(reader, polygons, index);
    if (uv != DRIFT_NONE) {
        vertex->uvs[0] = reader->uvs.items[uv];
        polygons->uv_set_count = 1;
    }
    if (normal != DRIFT_NONE) {
        vertex->normal = reader->normals.items[normal];
    }
    return true;
}

// A face, a run of lines, or points.
static void read_element(obj_reader *reader, drift_topology topology, drift_words line)
{
    drift_polygons *polygons = current_polygons(reader);
    drift_polygon_vertex before = {0};
    drift_polygon_vertex vertex;
    uint32_t count = 0;
    for (drift_words word = drift_words_take(&line);
         word.at < word.end && *word.at != '#' && read_corner(reader, polygons, word, &vertex);
         word = drift_words_take(&line), before = vertex, ++count) {
        if (topology == DRIFT_LINES && count > 1) {
            drift_polygons_add_corner(polygons, &before);
        }
        drift_polygons_add_corner(polygons, &vertex);
        if (topology == DRIFT_POINTS || (topology == DRIFT_LINES && count > 0)) {
            drift_polygons_end_face(polygons, reader->material, 0);
        }
    }

    drift_polygons_end_face(polygons, reader->material, reader->smoothing);
}

static bool is_vector(drift_words word)
{
    return drift_words_are(word, "v") || drift_words_are(word, "vn") || drift_words_are(word, "vt");
}

static void read_line(obj_reader *reader, drift_words line)
{
    const drift_words word = drift_words_take(&line);
    const drift_words rest = drift_words_trim(line);
    if (is_vector(word)) {
        read_vector(reader, word, line);
    } else if (drift_words_are(word, "f")) {
        read_element(reader, DRIFT_TRIANGLES, line);
    } else if (drift_words_are(word, "l") || drift_words_are(word, "p")) {
        read_element(reader, drift_words_are(word, "l") ? DRIFT_LINES : DRIFT_POINTS, line);
    } else if (drift_words_are(word, "o") || drift_words_are(word, "g")) {
        const bool is_object = drift_words_are(word, "o");
        reader->object_name = is_object ? rest : reader->object_name;
        reader->group_name =
            is_object || drift_words_are(rest, "default") ? drift_words_of("") : rest;
        reader->group = DRIFT_NONE;
    } else if (drift_words_are(word, "s")) {
        const bool off = drift_words_are(rest, "off") || drift_words_are(rest, "0");
        reader->smoothing = off ? 0 : (uint32_t)drift_words_key(rest) | 1;
    } else if (drift_words_are(word, "usemtl")) {
        reader->material = drift_mtl_use(&reader->mtl, rest);
    } else if (drift_words_are(word, "curv")) {
        drift_builder_note(reader->builder, "free-form curves");
    } else if (drift_words_are(word, "surf")) {
        drift_builder_fail(reader->builder, DRIFT_ERROR_UNSUPPORTED,
                           "it holds free-form surfaces; export it with polygons");
    }
}

// A backslash after a space carries a line on. Any other may be the end of a path in a comment.
static void join_lines(drift_words whole)
{
    for (drift_words line; drift_words_take_line(&whole, &line);) {
        line = drift_words_trim(line);
        if (drift_words_size(line) >= 2 && memcmp(line.end - 2, " \\", 2) == 0) {
            memset((char *)line.end - 1, ' ', (size_t)(whole.at - line.end) + 1);
        }
    }
}

// Which of its numbers a corner such as "1//3" has, and the slashes between them.
static uint32_t form_of(drift_words corner)
{
    uint32_t form = 0;
    for (const char *at = corner.at; at < corner.end; ++at) {
        form = *at == '/' ? (form | 2) << 2 : form | 1;
    }
    return form;
}

// Many whole files lack their last line end, so that alone says nothing. But hardly one ends with
// a vertex, or with a face that is short of corners or of a corner's numbers.
static void refuse_if_cut(const obj_reader *reader)
{
    drift_words line = {reader->whole.end, reader->whole.end};
    while (line.at > reader->whole.at && line.at[-1] != '\n' && line.at[-1] != '\r') {
        --line.at;
    }
    if (drift_words_find(line, "#")) {
        return;
    }
    const drift_words word = drift_words_take(&line);
    const drift_words first = drift_words_take(&line);
    drift_words_take(&line);
    drift_words last = drift_words_take(&line);
    while (drift_words_size(drift_words_trim(line)) > 0) {
        last = drift_words_take(&line);
    }
    if (is_vector(word) ||
        (drift_words_are(word, "f") && (last.at == last.end || form_of(last) != form_of(first)))) {
        drift_builder_fail_at(
            reader->builder, reader->whole, word.at,
            "the file is truncated within this line; if it is whole, end the line");
    }
}

static void show_groups(obj_reader *reader)
{
    if (reader->points.count == 0) {
        drift_builder_fail(reader->builder, DRIFT_ERROR_FORMAT,
                           "this is not an OBJ model: it has no vertices");
    }
    const bool only_points = reader->groups.count == 0;
    for (uint32_t i = 0; only_points && i < reader->points.count; ++i) {
        drift_polygons *polygons = current_polygons(reader);
        const drift_polygon_vertex vertex = vertex_of(reader, polygons, i);
        drift_polygons_add_corner(polygons, &vertex);
        drift_polygons_end_face(polygons, reader->material, 0);
    }
    for (uint32_t i = 0; i < reader->groups.count; ++i) {
        drift_polygons_show(&reader->groups.items[i].polygons, reader->groups.items[i].name);
    }
}

// Nothing marks the end of an OBJ, so one whose copying broke off would read as a part of itself.
static bool has_blank_sector(drift_bytes file)
{
    size_t zeros = 0;
    for (size_t i = 0; i < file.size && zeros < SECTOR_SIZE; ++i) {
        zeros = file.data[i] == 0 ? zeros + 1 : 0;
    }
    return zeros == SECTOR_SIZE;
}

void drift_read_obj(drift_builder *builder, drift_bytes file)
{
    if (has_blank_sector(file)) {
        drift_builder_fail(builder, DRIFT_ERROR_FORMAT,
                           "part of it is blank, so it was not copied whole, or is not an OBJ");
        return;
    }
    obj_reader reader = {builder,
                         drift_builder_decode_text(builder, file),
                         drift_mtl_begin(builder),
                         .known_groups = {.allocator = builder->allocator},
                         .object_name = drift_words_of(""),
                         .group_name = drift_words_of(""),
                         .group = DRIFT_NONE,
                         .material = DRIFT_NONE};
    join_lines(reader.whole);
    refuse_if_cut(&reader);
    // A library may be named after its first use.
    drift_words line;
    for (drift_words rest = reader.whole; drift_words_take_line(&rest, &line);) {
        if (drift_words_are(drift_words_take(&line), "mtllib")) {
            drift_mtl_read(&reader.mtl, line);
        }
    }
    for (drift_words rest = reader.whole;
         !builder->failed && drift_words_take_line(&rest, &line);) {
        read_line(&reader, line);
    }
    show_groups(&reader);
    DRIFT_ARRAY_FREE(builder->allocator, &reader.points);
    DRIFT_ARRAY_FREE(builder->allocator, &reader.normals);
    DRIFT_ARRAY_FREE(builder->allocator, &reader.uvs);
    DRIFT_ARRAY_FREE(builder->allocator, &reader.groups);
    drift_map_release(&reader.known_groups);
    drift_mtl_release(&reader.mtl);
}

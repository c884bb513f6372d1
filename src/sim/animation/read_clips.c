// The clips that a file declares, and then the rest of its model's and its libraries'.
#include "base/file.h"
#include "sim/animation/clip.h"
#include "sim/animation/reader.h"

#include <string.h>

enum {
    MOST_FILES = 256,
    MOST_KEPT_FLOATS = 1 << 27,
};

// The model's own comes first, and has no skeleton.
typedef struct clip_file {
    const drift_model *model;
    drift_skeleton *skeleton;
    const drift_json *json;
    const char **names; // of its animations
} clip_file;

typedef struct clip_reader {
    drift_graph_reader *reader;
    drift_clip_desc shared;
    clip_file *files;
    uint32_t file_count, library_count; // the second with the model's own, and they come first
    uint64_t floats;
    drift_map taken; // the names of those, each to its file
} clip_reader;

// Mixamo gives every clip the same name, in a file of its own. So a lone clip with no useful name
// takes its file's, and any other whose name is taken gets that before it.
static void name_animations(clip_reader *work, clip_file *file, bool is_library)
{
    drift_arena *scratch = &work->reader->scratch;
    const uint32_t index = (uint32_t)(file - work->files);
    const uint32_t count = file->model->animation_count;
    const char *path = is_library ? drift_path_name(file->json->string) : "";
    const char *dot = strrchr(path, '.');
    const char *stem =
        drift_arena_copy_text(scratch, path, dot ? (size_t)(dot - path) : strlen(path));
    file->names = DRIFT_ARENA_NEW(scratch, const char *, count);
    for (uint32_t i = 0; i < count; ++i) {
        const char *own = file->model->animations[i].name;
        const char *name = *own ? own : drift_arena_print(scratch, "#%u", i);
        uint32_t holder = index;
        drift_map_find(&work->taken, drift_hash_text(name), &holder);
        if (is_library && count == 1 &&
            (holder != index || !*own || strcmp(own, "mixamo.com") == 0)) {
            name = stem;
        } else if (is_library && holder != index) {
            name = drift_arena_print(scratch, "%s/%s", stem, name);
        }
        drift_map_set(&work->taken, drift_hash_text(name), index);
        file->names[i] = name;
    }
}

static const clip_file *open_file(clip_reader *work, const drift_json *name)
{
    drift_graph_reader *reader = work->reader;
    const drift_animator_graph_desc *desc = reader->desc;
    if (!drift_graph_expect(reader, name, DRIFT_JSON_STRING)) {
        return NULL;
    }
    for (uint32_t i = 1; i < work->file_count; ++i) {
        if (strcmp(work->files[i].json->string, name->string) == 0) {
            return &work->files[i];
        }
    }
    if (!desc->open || work->file_count > MOST_FILES) {
        drift_graph_fail(reader, name, "this animator can open %d other files, and no more",
                         desc->open ? MOST_FILES : 0);
        return NULL;
    }
    const drift_model *model = desc->open(desc->user, name->string, &reader->cause);
    drift_skeleton *skeleton =
        model ? drift_skeleton_from_model(desc->allocator, model, &reader->cause) : NULL;
    if (!drift_graph_check(reader, name, skeleton) || !model) {
        return NULL;
    }
    work->files[work->file_count] = (clip_file){model, skeleton, name, NULL};
    name_animations(work, &work->files[work->file_count], work->library_count == 0);
    return &work->files[work->file_count++];
}

static void read_bones(clip_reader *work, const drift_json *root)
{
    static const char *const ways[] = {"copy", "from_rest", NULL};
    drift_graph_reader *reader = work->reader;
    const drift_json_items bones = drift_graph_members(reader, drift_json_find(root, "bones"));
    drift_joint_alias *aliases = DRIFT_ARENA_NEW(&reader->scratch, drift_joint_alias, bones.count);
    for (uint32_t i = 0; i < bones.count; ++i) {
        if (drift_graph_joint(reader, &bones.items[i]) != DRIFT_NONE) {
            aliases[work->shared.alias_count++] =
                (drift_joint_alias){bones.items[i].key, bones.items[i].string};
        }
    }
    work->shared.aliases = aliases;
    work->shared.from_rest =
        drift_graph_choice(reader, drift_json_find(root, "retarget"), ways, bones.count > 0);
}

static void add_clip(clip_reader *work, const char *name, const drift_json *json,
                     const drift_clip_desc *desc)
{
    drift_graph_reader *reader = work->reader;
    drift_animator_graph *graph = reader->graph;
    const drift_skeleton *source = desc->source ? desc->source : desc->skeleton;
    work->floats += source->joint_count + desc->alias_count;
    for (uint32_t i = 0; i < desc->animation->track_count; ++i) {
        const drift_model_track *track = &desc->animation->tracks[i];
        work->floats += drift_model_track_size(track, drift_weight_count(source, track->node));
    }
    if (work->floats > MOST_KEPT_FLOATS) {
        drift_graph_fail(reader, json, "an animator's clips may have %d numbers in all",
                         MOST_KEPT_FLOATS);
    }
    if (drift_graph_add_name(reader, DRIFT_ANIMATOR_CLIP, name, json)) {
        drift_model_animation named = *desc->animation;
        drift_clip_desc own = *desc;
        named.name = name;
        own.animation = &named;
        drift_clip *clip = drift_clip_create(&own, &reader->cause);
        drift_graph_check(reader, json, clip);
        DRIFT_ARRAY_PUSH(graph->arena.allocator, &graph->clips, clip);
    }
}

static bool find_animation(drift_graph_reader *reader, const clip_file *files, uint32_t count,
                           const char *name, drift_clip_desc *desc)
{
    for (const clip_file *file = files; file < files + count; ++file) {
        for (uint32_t i = 0; i < file->model->animation_count; ++i) {
            if (!name || strcmp(file->names[i], name) == 0) {
                desc->animation = &file->model->animations[i];
                desc->source = file->skeleton;
                return true;
            }
        }
    }
    drift_suggestion suggestion = {.wrong = name ? name : ""};
    for (const clip_file *file = files; file < files + count; ++file) {
        for (uint32_t i = 0; i < file->model->animation_count; ++i) {
            drift_suggestion_offer(&suggestion, file->names[i]);
        }
    }
    return drift_fail(&reader->cause, DRIFT_ERROR_ARGUMENT, "there is no animation \"%s\"; %s",
                      suggestion.wrong,
                      suggestion.nearest ? drift_suggestion_advice(&suggestion) : "there are none");
}

// In seconds, or as "50%".
static drift_clip_event read_event(drift_graph_reader *reader, const char *name,
                                   const drift_json *json)
{
    if (json->type != DRIFT_JSON_STRING) {
        return (drift_clip_event){name, drift_graph_number(reader, json, 0, 0), false};
    }
    double percent = 0;
    const char *unit =
        drift_parse_number(json->string, json->string + strlen(json->string), &percent);
    if (!unit || strcmp(unit, "%") != 0 || !(percent >= 0 && percent <= 100)) {
        drift_graph_fail(reader, json, "an event's time is seconds, or from \"0%%\" to \"100%%\"");
        percent = 0;
    }
    return (drift_clip_event){name, (float)(percent / 100), true};
}

static void read_events(drift_graph_reader *reader, const drift_json *json, drift_clip_desc *desc)
{
    const drift_json_items names = drift_graph_members(reader, json);
    uint32_t count = 0;
    for (uint32_t i = 0; i < names.count; ++i) {
        count += drift_graph_list(reader, &names.items[i]).count;
    }
    drift_clip_event *events = DRIFT_ARENA_NEW(&reader->scratch, drift_clip_event, count);
    for (uint32_t i = 0; i < names.count; ++i) {
        const drift_json_items times = drift_graph_list(reader, &names.items[i]);
        for (uint32_t time = 0; time < times.count; ++time) {
            events[desc->event_count++] =
                read_event(reader, names.items[i].key, &times.items[time]);
        }
    }
    desc->events = events;
}

static void read_clip(clip_reader *work, const drift_json *json)
{
    static const char *const keys[] = {"from", "file", "loop", "start", "end", "events", NULL};
    drift_graph_reader *reader = work->reader;
    if (!drift_graph_expect_keys(reader, json, keys)) {
        return;
    }
    drift_clip_desc desc = work->shared;
    desc.loop = drift_graph_bool(reader, drift_json_find(json, "loop"), true);
    desc.start = drift_graph_number(reader, drift_json_find(json, "start"), 0, 0);
    desc.end = drift_graph_number(reader, drift_json_find(json, "end"), 0, 0);
    read_events(reader, drift_json_find(json, "events"), &desc);
    const clip_file *file = open_file(work, drift_json_find(json, "file"));
    const drift_json *from = drift_json_find(json, "from");
    const char *name = drift_graph_expect(reader, from, DRIFT_JSON_STRING) ? from->string
                       : file && file->model->animation_count == 1         ? NULL
                                                                           : json->key;
    if (!reader->failed &&
        drift_graph_check(reader, from ? from : json,
                          find_animation(reader, file ? file : work->files,
                                         file ? 1 : work->library_count, name, &desc))) {
        add_clip(work, json->key, json, &desc);
    }
}

// The first of each name.
static void add_the_rest(clip_reader *work, const clip_file *file)
{
    drift_clip_desc desc = work->shared;
    desc.source = file->skeleton;
    for (uint32_t i = 0; i < file->model->animation_count && !work->reader->failed; ++i) {
        const char *name = file->names[i];
        desc.animation = &file->model->animations[i];
        if (drift_animator_graph_find(work->reader->graph, DRIFT_ANIMATOR_CLIP, name) ==
            DRIFT_NONE) {
            add_clip(work, name, file->json, &desc);
        }
    }
}

static void check_bones(const clip_reader *work, const drift_json *root)
{
    drift_graph_reader *reader = work->reader;
    const drift_json_items bones = drift_graph_members(reader, drift_json_find(root, "bones"));
    for (uint32_t i = 0; i < bones.count && work->file_count > 1 && !reader->failed; ++i) {
        const char *name = bones.items[i].key;
        bool found = false;
        for (uint32_t file = 1; !found && file < work->file_count; ++file) {
            found = drift_skeleton_find(work->files[file].skeleton, name) != DRIFT_NONE;
        }
        if (!found) {
            drift_skeleton_require(work->files[1].skeleton, name, &reader->cause);
            drift_graph_fail(reader, &bones.items[i], "%s: %s", work->files[1].json->string,
                             reader->cause.message);
        }
    }
}

void drift_read_clips(drift_graph_reader *reader, const drift_json *root)
{
    clip_reader work = {reader, drift_clip_defaults(),
                        DRIFT_ARENA_NEW(&reader->scratch, clip_file, MOST_FILES + 1),
                        .file_count = 1, .taken.allocator = reader->desc->allocator};
    work.shared.allocator = reader->desc->allocator;
    work.shared.skeleton = reader->graph->skeleton;
    work.files[0] = (clip_file){reader->desc->model, NULL, root, NULL};
    name_animations(&work, work.files, false);
    read_bones(&work, root);
    const drift_json_items libraries = drift_graph_list(reader, drift_json_find(root, "libraries"));
    for (uint32_t i = 0; i < libraries.count; ++i) {
        open_file(&work, &libraries.items[i]);
    }
    work.library_count = work.file_count;
    const drift_json_items clips = drift_graph_members(reader, drift_json_find(root, "clips"));
    for (uint32_t i = 0; i < clips.count; ++i) {
        read_clip(&work, &clips.items[i]);
    }
    check_bones(&work, root);
    for (uint32_t i = 0; i < work.library_count; ++i) {
        add_the_rest(&work, &work.files[i]);
    }
    drift_map_release(&work.taken);
    for (uint32_t i = 1; i < work.file_count; ++i) {
        drift_skeleton_destroy(work.files[i].skeleton);
    }
}

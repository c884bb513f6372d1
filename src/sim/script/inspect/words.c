// The language's own words, as an editor explains them.
#include "sim/script/inspect/inspection.h"

typedef struct explanation {
    const char *signature, *help;
} explanation;

static const explanation explanations[DRS_WORD_COUNT] = {
    [DRS_WORD_ENTITY_TYPE] = {"Entity", "A thing in the world. Its components follow a dot"},
    [DRS_WORD_STRING] = {"String", "Text, which never changes"},
    [DRS_WORD_LIST] = {"List<T>", "Items in order, shared and not copied"},
    [DRS_WORD_MAP] = {"Map<K, V>", "A value for each key, shared and not copied"},
    [DRS_WORD_RESULT] = {"Result<T, E>", "`Ok(value)` or `Err(error)`"},
    [DRS_WORD_FIXED_TIME] = {"fixedTime(seconds: f32)",
                             "Waits by the simulation's clock, rounded up to whole steps"},
    [DRS_WORD_FRAME_TIME] = {"frameTime(seconds: f32)", "Waits by the host's clock of frames"},
    [DRS_WORD_WALL_TIME] = {"wallTime(seconds: f32)", "Waits by the host's real clock"},
    [DRS_WORD_CHECKED] = {"checked(number) -> T?",
                          "Drops the fraction, and gives `none` if the rest does not fit"},
    [DRS_WORD_CLAMP] = {"clamp(number) -> T", "Drops the fraction, and stops at the type's limit"},
    [DRS_WORD_WRAP] = {"wrap(number) -> T", "Drops the fraction, and keeps the low bits"},
    [DRS_WORD_NEAREST] = {"nearest(number) -> T", "The nearest float of this width"},
    [DRS_WORD_SOME] = {"some(value: T) -> T?", "An option that has a value"},
    [DRS_WORD_OK] = {"Ok(value: T) -> Result<T, E>", "A result that went well"},
    [DRS_WORD_ERR] = {"Err(error: E) -> Result<T, E>", "A result that did not go well"},
    [DRS_WORD_LEN] = {"len(items) -> u32", "How many a list or a map holds"},
    [DRS_WORD_PUSH] = {"push(items: mut List<T>, item: T)", "Adds it at the end"},
    [DRS_WORD_POP] = {"pop(items: mut List<T>) -> T?", "Takes the last, if there is one"},
    [DRS_WORD_INSERT] = {"insert(items: mut List<T>, index: u32, item: T)",
                         "Puts it there, and moves the rest along"},
    [DRS_WORD_REMOVE_AT] = {"removeAt(items: mut List<T>, index: u32) -> T",
                            "Takes it out, and moves the rest along"},
    [DRS_WORD_REMOVE] = {"remove(items, item) -> bool",
                         "Removes a list's first such item, or a map's key; false if it has none"},
    [DRS_WORD_CLEAR] = {"clear(items)", "Empties a list or a map"},
    [DRS_WORD_INDEX_OF] = {"indexOf(items: List<T>, item: T) -> u32?", "Its first place"},
    [DRS_WORD_HAS] = {"has(items, item) -> bool", "Whether a list has the item, or a map the key"},
    [DRS_WORD_GET] = {"get(items, index) -> T?", "A list's item or a map's value, if it has one"},
    [DRS_WORD_FORMAT] = {"format(pattern, ...) -> String",
                         "Puts a value in place of each `{}`; `{:.2}` gives two decimals"},
    [DRS_WORD_PRINT] = {"print(pattern, ...)", "Logs what `format` would give, or one value"},
    [DRS_WORD_ASSERT] = {"assert(condition: bool, pattern, ...)",
                         "Faults if it is false. The pattern may be left out"},
    [DRS_WORD_ASSERT_EQUAL] = {"assertEqual(got: T, wanted: T)", "Faults if they differ"},
    [DRS_WORD_VEC2] = {"vec2(x: f32, y: f32) -> Vec2", ""},
    [DRS_WORD_VEC3] = {"vec3(x: f32, y: f32, z: f32) -> Vec3", ""},
    [DRS_WORD_VEC4] = {"vec4(x: f32, y: f32, z: f32, w: f32) -> Vec4", ""},
    [DRS_WORD_QUAT] = {"quat(x: f32, y: f32, z: f32, w: f32) -> Quat", ""},
};

static bool is_between(drs_keyword word, drs_keyword first, drs_keyword last)
{
    return word >= first && word <= last;
}

static drs_meaning meaning_of(drs_keyword word)
{
    if (is_between(word, DRS_WORD_I8, DRS_WORD_QUAT_TYPE) ||
        is_between(word, DRS_WORD_LIST, DRS_WORD_RESULT)) {
        return DRS_MEANS_TYPE;
    }
    if (is_between(word, DRS_WORD_FIXED_TIME, DRS_WORD_WALL_TIME)) {
        return DRS_MEANS_TASK;
    }
    if (word >= DRS_WORD_CHECKED) {
        return DRS_MEANS_FUNCTION;
    }
    return is_between(word, DRS_WORD_LET, DRS_WORD_WITHOUT) || word == DRS_WORD_NONE
               ? DRS_MEANS_KEYWORD
               : DRS_MEANS_NOTHING;
}

drs_description drs_describe_word(const drs_name *name)
{
    const explanation *known = &explanations[name->word];
    return (drs_description){meaning_of(name->word), name->text,
                             known->signature ? known->signature : name->text,
                             .help = known->help ? known->help : ""};
}

#include "tools/bake/import/collada/text.h"

#include "tools/bake/import/xml.h"

#include <string.h>

static void check_claim(drift_builder *builder, const drift_xml_tag *tag, double claim, size_t most)
{
    if (claim > (double)most) {
        drift_builder_fail(builder, DRIFT_ERROR_FORMAT,
                           "its <%.*s> refers to %.0f items, which is more than the file holds",
                           DRIFT_QUOTED(tag->name), claim);
    }
}

// Assimp takes counts on trust, and fills gigabytes before it finds that nothing follows them.
static void check_claims(drift_builder *builder, drift_words whole)
{
    const size_t most = drift_words_size(whole);
    drift_words rest = whole;
    for (drift_xml_tag tag; !builder->failed && drift_xml_take_tag(&rest, &tag);) {
        drift_words count = drift_xml_attribute(&tag, "count");
        double number = 0;
        if (drift_words_take_number(&count, &number)) {
            check_claim(builder, &tag, number, most);
        }
        const bool sums = drift_words_are(tag.name, "vcount");
        const char *end = memchr(rest.at, '<', drift_words_size(rest));
        if (!tag.closes && end && (sums || drift_words_are(tag.name, "v"))) {
            double claim = 0;
            for (drift_words list = {rest.at, end}; drift_words_take_number(&list, &number);) {
                claim = sums ? claim + number : number > claim ? number : claim;
            }
            check_claim(builder, &tag, claim, most);
        }
    }
}

// Assimp 5.2 refuses any file that has a morph. One that nothing goes through is blanked out, which
// leaves its mesh at rest.
static void remove_morphs(drift_builder *builder, drift_words whole)
{
    drift_words rest = whole;
    for (drift_xml_tag tag; !builder->failed && drift_xml_take_tag(&rest, &tag);) {
        const bool is_controller = tag.opens && drift_words_are(tag.name, "controller");
        const char *end = is_controller ? drift_words_find(rest, "</controller>") : NULL;
        if (!end || !drift_words_find((drift_words){rest.at, end}, "<morph") ||
            !drift_builder_spend(builder, drift_words_size(whole))) {
            continue;
        }
        const drift_words id = drift_xml_attribute(&tag, "id");
        if (drift_words_find(whole,
                             drift_arena_print(&builder->scratch, "\"#%.*s\"", DRIFT_QUOTED(id)))) {
            drift_builder_fail(builder, DRIFT_ERROR_UNSUPPORTED,
                               "it needs the morph \"%.*s\"; export it as glTF or FBX",
                               DRIFT_QUOTED(id));
        }
        drift_builder_note(builder, "morphs");
        char *start = (char *)tag.name.at - 1;
        memset(start, ' ', (size_t)(end - start) + strlen("</controller>"));
    }
}

// It is optional, but without it assimp 5.2 binds with a matrix of zeros. A skin's own, coming
// later, replaces the one that this puts first.
static drift_words add_bind_shapes(drift_builder *builder, drift_words whole)
{
    drift_buffer mended = {.allocator = builder->allocator};
    drift_words rest = whole;
    for (drift_xml_tag tag; drift_xml_take_tag(&rest, &tag);) {
        if (!tag.closes && drift_words_are(tag.name, "skin")) {
            drift_buffer_append(&mended, whole.at, (size_t)(rest.at - whole.at));
            drift_buffer_print(&mended, "<bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1"
                                        "</bind_shape_matrix>");
            whole.at = rest.at;
        }
    }
    if (mended.size > 0) {
        drift_buffer_append(&mended, whole.at, drift_words_size(whole));
        whole.at = drift_arena_copy_text(&builder->scratch, mended.bytes, mended.size);
        whole.end = whole.at + mended.size;
    }
    drift_buffer_release(&mended);
    return whole;
}

drift_words drift_collada_prepare_text(drift_builder *builder, drift_bytes file)
{
    // As UTF-8 whatever it was, so it must not go on declaring another encoding.
    drift_words text = drift_builder_decode_text(builder, file);
    text.at = drift_words_find(text, "<COLLADA");
    if (!text.at || !drift_words_find(text, "</COLLADA")) {
        drift_builder_fail(builder, DRIFT_ERROR_FORMAT, "%s",
                           text.at ? "the file is truncated" : "this is not Collada");
        return text;
    }
    check_claims(builder, text);
    remove_morphs(builder, text);
    return builder->failed ? text : add_bind_shapes(builder, text);
}

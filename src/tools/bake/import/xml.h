// A little of XML: its tags in turn, and their attributes.
#ifndef DRIFT_TOOLS_IMPORT_XML_H
#define DRIFT_TOOLS_IMPORT_XML_H

#include "tools/bake/import/builder.h"

typedef struct drift_xml_tag {
    drift_words name; // without its prefix
    drift_words attributes;
    bool opens, closes; // an empty element does both
} drift_xml_tag;

// Passes over text, comments and declarations. False once no whole tag is left.
bool drift_xml_take_tag(drift_words *rest, drift_xml_tag *tag);
// As it is written; empty if there is none. A name with no prefix matches one with any.
drift_words drift_xml_attribute(const drift_xml_tag *tag, const char *name);
// With what each "&...;" stands for, in the scratch.
drift_words drift_xml_unescape(drift_builder *builder, drift_words text);

#endif

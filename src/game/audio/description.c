// What the JSON Schema and the reference say of a sounds file.
#include "game/audio/sounds.h"

#define PART(name) "{\"$ref\": \"#/definitions/sounds." name "\"}"
#define BY_NAME(value) "{\"type\": \"object\", \"additionalProperties\": " value "}"
#define LIST(item) "{\"type\": \"array\", \"items\": " item "}"
#define EITHER(one, other) "{\"anyOf\": [" one ", " other "]}"
#define PATH "{\"type\": \"string\", \"minLength\": 1}"
#define FILES EITHER(PATH, LIST(PATH))
#define SOUND "\"file\": " FILES ", \"synth\": " EITHER(PART("synth"), LIST(PART("synth"))) ", "
#define SOURCE EITHER(FILES, PART("source"))

// clang-format off
const drift_described_part drift_sounds_file_parts[] = {
    {NULL, NULL,
     "\"buses\": " BY_NAME(PART("bus")) ", \"snapshots\": " BY_NAME(BY_NAME(PART("bus"))) ",\n"
     "  \"slots\": " BY_NAME(EITHER(FILES, PART("slot"))) ", "},
    {"sounds.bus", &drift_bus_settings_schema,
     "\"sends\": " BY_NAME("{\"type\": \"number\", \"minimum\": 0}") ", "
     "\"inserts\": " LIST(PART("insert")) ", "},
    {"sounds.insert", &drift_insert_desc_schema, "\"impulse\": " PATH ", "},
    {"sounds.slot", &drift_slot_settings_schema,
     SOUND "\"variants\": " LIST(SOURCE) ", \"stems\": " BY_NAME(SOURCE) ", "},
    {"sounds.source", &drift_slot_source_schema, SOUND},
    {"sounds.synth", &drift_synth_desc_schema, ""},
    {0},
};
// clang-format on

#include "drift/synthesis.h"

static const char *const types[] = {"tone", "sweep", "pluck",  "bell", "metal", "kick",  "snare",
                                    "hat",  "noise", "scrape", "fire", "wind",  "water", NULL};
static const char *const waves[] = {"sine", "triangle", "square", "saw", NULL};

#define FIELD(member, kind) DRIFT_FIELD(drift_synth_desc, member, kind)
static const drift_field fields[] = {
    {FIELD(type, ENUM), .choices = types, .help = "What makes the sound"},
    {FIELD(wave, ENUM), .choices = waves, .help = "Of a tone or a sweep"},
    {FIELD(frequency, F32), DRIFT_RANGE(0, 20000), .unit = "Hz",
     .help = "Its pitch, or the edge of its noise; 0 takes the type's own"},
    {FIELD(to, F32), DRIFT_RANGE(0, 20000), .unit = "Hz",
     .help = "Where that glides to; 0 takes the type's own"},
    {FIELD(seconds, F32), DRIFT_RANGE(0, 60), .unit = "s",
     .help = "The length of one note; 0 takes the type's own"},
    {FIELD(attack, F32), DRIFT_RANGE(0, 60), .unit = "s",
     .help = "The rise to full level; 0 takes the type's own"},
    {FIELD(hold, F32), DRIFT_RANGE(0, 1),
     .help = "The share of the rest for which it stays at full level"},
    {FIELD(cutoff, F32), .initial = {5000}, DRIFT_RANGE(20, 20000), .unit = "Hz",
     .help = "Overtones above this are softened"},
    {FIELD(gain, F32), .initial = {0.5}, DRIFT_RANGE(0, 16), .help = "Its peak"},
    {FIELD(delay, F32), DRIFT_RANGE(0, 60), .unit = "s", .help = "Before it starts"},
    {FIELD(notes, STRING),
     .help = "A word a step: C4, F#3, C4+E4+G4, x, o (soft), - (tie), . (rest)"},
    {FIELD(tempo, F32), DRIFT_RANGE(0, 1000),
     .help = "Beats a minute; 0 takes that of the layer before, or 120"},
    {FIELD(steps, U8), .initial = {2}, DRIFT_RANGE(1, 16), .help = "To a beat"},
    {FIELD(loop, BOOL), .help = "Makes the whole sound a seamless loop"},
    {FIELD(seed, U16), .help = "Of its noise"},
};
DRIFT_DEFINE_SCHEMA("synth", drift_synth_desc, fields, "One layer of a synthesised sound")

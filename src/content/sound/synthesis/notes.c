// A tune, from text such as "C4 E4 - G4+B4 . | x o".
#include "content/sound/synthesis/kit.h"

#include <string.h>

#define SPACES " \t\r\n|"
#define CONCERT_A 440.0
#define SOFTLY 0.45f

enum {
    SEMITONES = 12,
    CONCERT_OCTAVE = 4,
    LONGEST_QUOTE = 24,
};

// Returns what follows it, or NULL if it is no note.
static const char *read_note(const char *text, drift_synth_event *event)
{
    static const int8_t from_a[] = {0, 2, -9, -7, -5, -4, -2};
    event->frequency = 0;
    event->level = *text == 'o' ? SOFTLY : 1;
    if (*text == 'x' || *text == 'o') {
        return text + 1;
    }
    const int letter = *text - (*text >= 'a' ? 'a' : 'A');
    if (letter < 0 || letter >= (int)DRIFT_COUNT(from_a)) {
        return NULL;
    }
    const int sharps = (text[1] == '#') - (text[1] == 'b');
    text += sharps ? 2 : 1;
    if (*text < '0' || *text > '9') {
        return NULL;
    }
    const int semitones = from_a[letter] + sharps + SEMITONES * (*text - '0' - CONCERT_OCTAVE);
    event->frequency = (float)(CONCERT_A * drift_pow(2, (double)semitones / SEMITONES));
    return text + 1;
}

static bool read_chord(drift_synth_pattern *pattern, const char *word, const char *end,
                       const drift_allocator *allocator)
{
    drift_synth_event event = {.step = pattern->steps};
    while (pattern->events.count <= DRIFT_MAX_SYNTH_NOTES) {
        word = read_note(word, &event);
        if (!word || (word != end && *word != '+')) {
            return false;
        }
        DRIFT_ARRAY_PUSH(allocator, &pattern->events, event);
        if (word++ == end) {
            break;
        }
    }
    return true;
}

bool drift_synth_read_notes(drift_synth_pattern *pattern, const char *notes,
                            const drift_allocator *allocator, drift_error *error)
{
    uint32_t sounding = 0; // the first of those that a tie lengthens
    for (const char *word = notes + strspn(notes, SPACES); *word; word += strspn(word, SPACES)) {
        const size_t length = strcspn(word, SPACES);
        if (length == 1 && *word == '-') {
            for (uint32_t i = sounding; i < pattern->events.count; ++i) {
                ++pattern->events.items[i].ties;
            }
        } else {
            sounding = pattern->events.count;
            const bool rests = length == 1 && *word == '.';
            if (!rests && !read_chord(pattern, word, word + length, allocator)) {
                return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                                  "synth.notes has \"%.*s\" at step %u, but each must be a note "
                                  "such as C4 or F#3, a chord such as C4+E4, or one of x o - .",
                                  length < LONGEST_QUOTE ? (int)length : LONGEST_QUOTE, word,
                                  pattern->steps + 1);
            }
        }
        if (++pattern->steps > DRIFT_MAX_SYNTH_NOTES ||
            pattern->events.count > DRIFT_MAX_SYNTH_NOTES) {
            return drift_fail(error, DRIFT_ERROR_LIMIT,
                              "synth.notes has more than the limit of %d steps or notes",
                              DRIFT_MAX_SYNTH_NOTES);
        }
        word += length;
    }
    return true;
}

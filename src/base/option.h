// Reading a command line by a table of its options.
#ifndef DRIFT_BASE_OPTION_H
#define DRIFT_BASE_OPTION_H

#include "base/text.h"

typedef struct drift_option drift_option;
// `field` is the option's own member of the record, or with an offset of 0 the whole of it.
typedef bool drift_option_reader(const drift_option *self, void *field, const char *value,
                                 drift_error *error);

struct drift_option {
    const char *name, *value; // no value makes it a switch, and a number in brackets is optional
    uint32_t sets;            // that it belongs to, as bits; UINT32_MAX is always offered
    drift_option_reader *read;
    size_t field, given; // offsets in the record; a `given` of 0 is none
    const char *help;
    double low, high;
    const char *heading; // that it starts in the help
};

// Those of the items that are in any of the sets.
typedef struct drift_option_table {
    const drift_option *items;
    uint32_t count, sets;
} drift_option_table;

// Into a const char *, a uint32_t, a float, and an enum whose names in order are "a|b|c".
drift_option_reader drift_option_text, drift_option_count, drift_option_float, drift_option_choice;
// For other readers. `count` is 1 or 3.
bool drift_option_numbers(const drift_option *self, const char *value, double *numbers,
                          uint32_t count, bool whole, drift_error *error);
bool drift_option_refuse(const drift_option *self, const char *value, const char *wanted,
                         drift_error *error);

// By "--name" or "--name=value". NULL, with the nearest name in `error`, if there is none.
const drift_option *drift_option_find(drift_option_table table, const char *word,
                                      drift_error *error);
// Reads argv[*index] into `record`, and moves `index` to its value if that is a word of its own.
// `value` is left alone if it has none.
bool drift_option_take(const drift_option *option, void *record, int argc, char **argv, int *index,
                       const char **value, drift_error *error);
// To standard output, with each one's help after `column`.
void drift_option_print_all(drift_option_table table, int column);

#endif

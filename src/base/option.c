#include "base/option.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_NAME = 64
};

bool drift_option_refuse(const drift_option *self, const char *value, const char *wanted,
                         drift_error *error)
{
    return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s is \"%s\", but must be %s", self->name,
                      value, wanted);
}

bool drift_option_text(const drift_option *self, void *field, const char *value, drift_error *error)
{
    *(const char **)field = value;
    return *value || drift_option_refuse(self, value, "more than nothing", error);
}

bool drift_option_numbers(const drift_option *self, const char *value, double *numbers,
                          uint32_t count, bool whole, drift_error *error)
{
    bool fits = drift_parse_numbers(value, numbers, count) == count;
    for (uint32_t i = 0; fits && i < count; ++i) {
        fits = numbers[i] >= self->low && numbers[i] <= self->high &&
               (!whole || floor(numbers[i]) == numbers[i]);
    }
    char wanted[DRIFT_MESSAGE_SIZE / 4];
    snprintf(wanted, sizeof(wanted), "%s from %.10g to %.10g",
             count > 1 ? "three numbers with commas between, each"
             : whole   ? "a whole number"
                       : "a number",
             self->low, self->high);
    return fits || drift_option_refuse(self, value, wanted, error);
}

bool drift_option_count(const drift_option *self, void *field, const char *value,
                        drift_error *error)
{
    double number;
    if (!drift_option_numbers(self, value, &number, 1, true, error)) {
        return false;
    }
    *(uint32_t *)field = (uint32_t)number;
    return true;
}

bool drift_option_float(const drift_option *self, void *field, const char *value,
                        drift_error *error)
{
    double number;
    if (!drift_option_numbers(self, value, &number, 1, false, error)) {
        return false;
    }
    *(float *)field = (float)number;
    return true;
}

bool drift_option_choice(const drift_option *self, void *field, const char *value,
                         drift_error *error)
{
    uint32_t index = 0;
    for (const char *choice = self->value; *choice; ++index) {
        const size_t length = strcspn(choice, "|");
        if (length == strlen(value) && strncmp(choice, value, length) == 0) {
            *(uint32_t *)field = index;
            return true;
        }
        choice += length + (choice[length] == '|');
    }
    return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s is \"%s\", but must be one of %s",
                      self->name, value, self->value);
}

static bool offers(drift_option_table table, const drift_option *option)
{
    return option->sets == UINT32_MAX || (option->sets & table.sets);
}

const drift_option *drift_option_find(drift_option_table table, const char *word,
                                      drift_error *error)
{
    char name[LONGEST_NAME];
    snprintf(name, sizeof(name), "%.*s", (int)strcspn(word, "="), word);
    drift_suggestion suggestion = {.wrong = strcmp(name, "-h") == 0 ? "--help" : name};
    for (const drift_option *each = table.items; each < table.items + table.count; ++each) {
        if (!offers(table, each)) {
            continue;
        }
        if (strcmp(each->name, suggestion.wrong) == 0) {
            return each;
        }
        drift_suggestion_offer(&suggestion, each->name);
    }
    drift_fail(error, DRIFT_ERROR_ARGUMENT, "there is no option %s; %s", name,
               drift_suggestion_advice(&suggestion));
    return NULL;
}

bool drift_option_take(const drift_option *option, void *record, int argc, char **argv, int *index,
                       const char **value, drift_error *error)
{
    if (option->given) {
        *(bool *)((char *)record + option->given) = true;
    }
    const char *equals = strchr(argv[*index], '=');
    if (!option->value) {
        return !equals ||
               drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s takes no value", option->name);
    }
    const char *next = *index + 1 < argc ? argv[*index + 1] : NULL;
    if (*option->value == '[' && !equals && !(next && drift_parse_numbers(next, &(double){0}, 1))) {
        return true;
    }
    if (!equals && !next) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s needs a value: %s", option->name,
                          option->value);
    }
    *value = equals ? equals + 1 : next;
    *index += !equals;
    return option->read(option, (char *)record + option->field, *value, error);
}

void drift_option_print_all(drift_option_table table, int column)
{
    for (const drift_option *each = table.items; each < table.items + table.count; ++each) {
        if (!offers(table, each)) {
            continue;
        }
        if (each->heading) {
            printf("\n%s:\n", each->heading);
        }
        const int width = printf("  %s %s", each->name, each->value ? each->value : "");
        printf("%*s %s\n", column - width, "", each->help);
    }
}

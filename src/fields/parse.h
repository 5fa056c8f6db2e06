/* Values as people type them, and their ranges. No locale changes a result. */
#ifndef FIELDS_PARSE_H
#define FIELDS_PARSE_H

#include "wick.h"

/* A colour component above this was most likely meant on the 0..255 scale. */
#define COLOR_MAX 16

/* Reads a decimal number, and returns what follows it; or NULL. Too large a one is infinite. */
const char *parse_number(const char *text, double *number);
/* Reads all of `text` as up to `most` finite numbers with `separator` between them, in any letter
 * case. Returns how many, or 0. */
int parse_numbers(const char *text, char separator, double *numbers, int most);
/* Reads `count` hexadecimal digits, or returns -1. */
int parse_hex(const char *text, int count);
/* Reads all of `text` as "#rrggbb" or "#rgb". Returns 0xrrggbb, or -1. */
int parse_hex_color(const char *text);
wick_color color_from_hex(int packed);

/* A sentence for a fault. */
struct phrase {
    char text[400];
};

/* A field whose `min` and `max` are both 0 takes any finite number. */
bool field_takes_number(const wick_field *field, double number);
bool color_in_range(wick_color color);
/* As in "a number from 0 to 1". */
struct phrase field_expectation(const wick_field *field);
/* Sets `value`, which is the field's own member; or says why not, and leaves it alone. */
bool field_from_text(const wick_field *field, const char *text, void *value, struct phrase *why);

static inline void *field_member(const wick_field *field, void *settings)
{
    return (char *)settings + field->offset;
}

#endif

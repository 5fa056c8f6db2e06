/* Setting a field from text, and holding it to its range. */
#ifndef FIELDS_FIELDS_H
#define FIELDS_FIELDS_H

#include "wick.h"

/* A colour component above this was most likely meant on the 0..255 scale. */
#define COLOR_MAX 16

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

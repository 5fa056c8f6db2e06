/* Tables that describe the members of a settings struct. */
#ifndef WICK_FIELDS_H
#define WICK_FIELDS_H

#include "base.h"

WICK_BEGIN_API

/* A table of fields describes a settings struct, and ends with a zeroed row. Flags, JSON keys,
 * validation, help, the schema and shell completion all read these tables. */

typedef enum wick_field_type {
    WICK_FIELD_FLAG,    /* bool */
    WICK_FIELD_INTEGER, /* int */
    WICK_FIELD_NUMBER,  /* double */
    WICK_FIELD_CHOICE,  /* an enum: the index of the name */
    WICK_FIELD_TEXT,    /* const char * */
    WICK_FIELD_PATH,    /* const char * that names a file */
    WICK_FIELD_VECTOR,  /* wick_vector, typed as X,Y,Z */
    WICK_FIELD_SIZE,    /* wick_size, typed as WxH */
    WICK_FIELD_COLOR,   /* wick_color, typed as #rrggbb, #rgb, R,G,B or one number */
    WICK_FIELD_CUSTOM   /* whatever `parse` makes of it */
} wick_field_type;

/* Stands in a NUMBER field for the word "auto", where the field allows it. */
#define WICK_AUTO (-1.0)

typedef struct wick_field {
    const char *name; /* as a JSON key; a flag has '-' for each '_' */
    wick_field_type type;
    size_t offset;
    const char *help;
    const char *value_name; /* for help, as in "PX"; NULL to go by the type */
    double min, max;
    bool allows_auto;
    /* Ends with NULL. An empty name holds the place of a value that cannot be asked for. */
    const char *const *choices;
    /* Returns NULL, or what is expected, as in "WxH or a percentage". May borrow `text`. */
    const char *(*parse)(const char *text, void *value);
    bool optional; /* the greatest whole number below `min` is valid, and means "not set" */
} wick_field;

/* Rows for a table. Further designated initialisers may follow the help. */
#define WICK_FIELD(kind, owner, member, ...)                                                       \
    {                                                                                              \
        .name = #member, .type = WICK_FIELD_##kind, .offset = offsetof(owner, member),             \
        .help = __VA_ARGS__                                                                        \
    }

/* Sets one field of `settings` from text as a person types it. Text fields borrow `text`. */
wick_status wick_field_parse(const wick_field *field, const char *text, void *settings,
                             wick_report *report);

/* Adds a fault for every field of `settings` that is out of its range. */
wick_status wick_fields_validate(const wick_field *fields, const void *settings,
                                 wick_report *report);

WICK_END_API

#endif

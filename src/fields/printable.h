/* Telling text that is safe to show from bytes that are not. */
#ifndef FIELDS_PRINTABLE_H
#define FIELDS_PRINTABLE_H

#include <stddef.h>

/* The bytes in the first character of `text`; or 0 if that is not UTF-8, or is a control. */
size_t printable_length(const char *text);

#endif

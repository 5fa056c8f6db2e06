/* Values as people type them. No locale changes a result. */
#ifndef FIELDS_PARSE_H
#define FIELDS_PARSE_H

#include "wick.h"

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

#endif

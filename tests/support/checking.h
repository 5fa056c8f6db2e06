/* Running `wick check` and reading its JSON report. */
#ifndef SUPPORT_CHECKING_H
#define SUPPORT_CHECKING_H

#include "support/pictures.h"
#include "support/spoil.h"

struct checked {
    int status;
    const char *files;    /* "PATH " for each */
    const char *findings; /* "PATH:RULE " for each, with "!" after the rule of an error */
    const char *repair;   /* the first */
};

struct checked check(const char *arguments);
void assert_has(const char *text, const char *words);
/* An opaque red square. */
void save_sprite(const char *path, int side);
/* Inserts it right after the header. */
void add_png_chunk(const char *path, const char *name, const void *data, size_t length);
/* Writes each ' as ". */
void write_quoted_json(const char *path, const char *text);

#endif

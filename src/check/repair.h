/* Commands that mend a file, safe to paste into a POSIX shell whatever the file is called. */
#ifndef CHECK_REPAIR_H
#define CHECK_REPAIR_H

#include "base/text.h"
#include "wick.h"

struct repair {
    char text[2 * WICK_PATH_BYTES]; /* empty if the command would not fit */
    size_t length;
};

/* `wick COMMAND PATH OPTIONS`, replacing the file; or, if it is no PNG, making one beside it. */
PRINTF_LIKE(4, 5)
const char *repair_in_place(struct repair *repair, const char *command, const char *path,
                            const char *options, ...);
/* `wick normal ART OPTIONS -o PATH`; or NULL if `path` cannot be named as an output. */
const char *repair_from_art(struct repair *repair, const char *art, const char *options,
                            const char *path);

#endif

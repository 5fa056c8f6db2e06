/* Commands that mend a file, safe to paste into a POSIX shell whatever the file is called. */
#ifndef CHECK_REPAIR_H
#define CHECK_REPAIR_H

#include "check/asset.h"

struct repair {
    char text[2 * WICK_PATH_BYTES]; /* empty if the command would not fit */
};

/* Each returns "" where its command would not work, or might destroy art. */

/* `wick COMMAND PATH OPTIONS`, replacing a PNG. */
PRINTF_LIKE(4, 5)
const char *repair_in_place(struct repair *repair, const struct asset *asset, const char *command,
                            const char *options, ...);
/* `wick convert` with the asset's `conversions`, making a PNG beside a file that is none. */
const char *repair_beside(struct repair *repair, const struct asset *asset);
/* `wick normal ART OPTIONS`, replacing the asset; or, if it is no PNG, making one beside it. */
const char *repair_from_art(struct repair *repair, const struct asset *asset, const char *art,
                            const char *options);

#endif

/* Commands that mend a file, safe to paste into a POSIX shell whatever the file is called.
 *
 * Only a green flip replaces the file, because running it again undoes it exactly. Every other
 * repair writes a new file, with one command for all the faults. */
#ifndef CHECK_REPAIR_H
#define CHECK_REPAIR_H

#include "check/asset.h"

#define REPAIR_FLIP_GREEN "--flip-green"

struct repair {
    char text[2 * WICK_PATH_BYTES];
};

bool repair_is_in_place(const struct asset *asset, const char *flags);
/* Call it for each of the asset's findings before asking for any command. */
void repair_add_flags(struct asset *asset, const char *flags);
/* The command for the finding that has these flags, or "" if no command would work. */
const char *repair_command(const struct asset *asset, const char *flags, struct repair *repair);

#endif

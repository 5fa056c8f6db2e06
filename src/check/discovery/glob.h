#ifndef CHECK_DISCOVERY_GLOB_H
#define CHECK_DISCOVERY_GLOB_H

#include <stdbool.h>

/* Whether `glob` matches the last names of `path`, or all of them if it starts with "/" or "./". It
 * may have *, ** (which crosses folders), ? and [a-z]. With `or_folder`, or if it ends in "/", a
 * match with any folder on the path counts too. It never backtracks. */
bool glob_matches(const char *glob, const char *path, bool or_folder);

#endif

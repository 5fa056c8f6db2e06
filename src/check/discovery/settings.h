/* Which settings each file gets. */
#ifndef CHECK_DISCOVERY_SETTINGS_H
#define CHECK_DISCOVERY_SETTINGS_H

#include "base/memory.h"
#include "base/system.h"

struct config {
    const wick_check_options *options;
    struct config_entry *entries;
    size_t count;
    char folder[SYSTEM_PATH_BYTES]; /* the real path of the settings file's folder */
};

/* Borrows `options`, and keeps the rest in `arena`. */
wick_status config_load(struct arena *arena, const wick_check_options *options,
                        struct config *config, wick_report *report);
/* Whether the options' `excludes` match, in which case a folder is not even opened. */
bool config_shuts_out(const struct config *config, const char *path);
/* False for a file that is excluded. */
bool config_settings_for(const struct config *config, const char *path,
                         wick_check_settings *settings);

#endif

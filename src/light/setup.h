/* Checking what a caller hands to a renderer. */
#ifndef LIGHT_SETUP_H
#define LIGHT_SETUP_H

#include "wick.h"

/* Refuses what has no meaning; then fills in the size, and the maps that the packed one stands in
 * for. */
wick_status setup_complete(wick_setup *setup, wick_report *report);

/* `setup` is settled. */
wick_status setup_validate_light(const wick_setup *setup, const wick_light *light, int index,
                                 wick_report *report);
wick_status setup_validate_ambient(wick_color ambient, wick_report *report);

/* Refuses a view that is malformed or holds floats. */
wick_status setup_validate_view(wick_view view, const char *name, wick_report *report);

#endif

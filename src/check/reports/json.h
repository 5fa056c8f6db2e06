#ifndef CHECK_REPORTS_JSON_H
#define CHECK_REPORTS_JSON_H

#include "wick.h"

void print_json_report(const wick_check_result *result, void (*take)(void *user, const char *text),
                       void *user);

#endif

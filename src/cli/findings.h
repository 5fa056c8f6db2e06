/* What the commands that report findings have in common. */
#ifndef CLI_FINDINGS_H
#define CLI_FINDINGS_H

#include "cli/command.h"

struct report_options {
    wick_check_format format;
    bool all;
};

extern const wick_field report_fields[];

/* Prints the report on standard output, frees the result, and returns the command's status. */
wick_status call_print_findings(struct call *call, struct report_options options,
                                wick_check_result *result);

#endif

/* Lists the layers or tags that a file has, for when the user asks for one that it lacks. */
#ifndef DOCUMENT_NAME_LIST_H
#define DOCUMENT_NAME_LIST_H

#include "base/report.h"

#include <stdio.h>
#include <string.h>

/* Start it zeroed. */
struct name_list {
    char text[1024];
    int left_out;
};

static inline void name_list_add(struct name_list *list, const char *name)
{
    char quoted[200];
    snprintf(quoted, sizeof quoted, "\"%.190s\"", name);
    if (!*name || strstr(list->text, quoted))
        return;
    if (strlen(list->text) + strlen(quoted) + sizeof ",  and 1000000 more" > sizeof list->text)
        list->left_out++;
    else
        TEXT_APPEND(list->text, "%s%s", *list->text ? ", " : "", quoted);
}

/* Once all are added. It is empty if there are none. */
static inline const char *name_list_finish(struct name_list *list)
{
    if (list->left_out)
        TEXT_APPEND(list->text, " and %d more", list->left_out);
    list->left_out = 0;
    return list->text;
}

/* `noun` is what the names are of, as in "layer". */
static inline wick_status name_list_refuse(struct name_list *list, const char *file,
                                           const char *noun, const char *wanted,
                                           wick_report *report)
{
    if (!*name_list_finish(list))
        return report_fault(report, WICK_ERROR_DATA, file, "has no %s \"%s\"; it has no %ss at all",
                            noun, wanted, noun);
    return report_fault(report, WICK_ERROR_DATA, file, "has no %s \"%s\"; its %ss are %s", noun,
                        wanted, noun, list->text);
}

#endif

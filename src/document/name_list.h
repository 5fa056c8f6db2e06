/* Lists the layers or tags that a file has, for when the user asks for one that it lacks. */
#ifndef DOCUMENT_NAME_LIST_H
#define DOCUMENT_NAME_LIST_H

#include "base/report.h"

#include <string.h>

/* Start it zeroed. */
struct name_list {
    char text[1024];
    int left_out;
};

static inline void name_list_add(struct name_list *list, const char *name)
{
    if (strlen(list->text) + strlen(name) + sizeof ", \"\"" + sizeof " and 1000000 more" >
        sizeof list->text)
        list->left_out++;
    else
        TEXT_APPEND(list->text, "%s\"%s\"", *list->text ? ", " : "", name);
}

/* `noun` is what the names are of, as in "layer". */
static inline wick_status name_list_refuse(struct name_list *list, const char *file,
                                           const char *noun, const char *wanted,
                                           wick_report *report)
{
    if (list->left_out)
        TEXT_APPEND(list->text, " and %d more", list->left_out);
    if (!*list->text)
        return report_fault(report, WICK_ERROR_DATA, file, "has no %s \"%s\"; it has no %ss at all",
                            noun, wanted, noun);
    return report_fault(report, WICK_ERROR_DATA, file, "has no %s \"%s\"; its %ss are %s", noun,
                        wanted, noun, list->text);
}

#endif

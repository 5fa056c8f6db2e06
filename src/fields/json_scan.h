/* A strict pass over JSON text before cJSON sees it. cJSON lets much through that is not JSON, says
 * nothing of causes or positions, and has no bound on its memory. */
#ifndef FIELDS_JSON_SCAN_H
#define FIELDS_JSON_SCAN_H

#include "fields/json.h"

/* One value of the text. A node's `valueint` is the index of its mark. */
struct json_mark {
    union {
        char *digits;      /* of a number, during the scan */
        double number;     /* until the tree is built */
        const cJSON *node; /* from then on */
    };
    int line, column;  /* of the value, or of its key */
    int parent, index; /* the mark of what holds it, and which of that one's values it is */
};

/* Fills `marks` in the text's order, or adds a fault. The text has a terminator after its `bytes`.
 * Numbers move to their marks and leave a 0 behind, since cJSON would read them by the locale. */
bool json_scan(struct json *json, char *text, size_t bytes);

#endif

/* What the name of a file or a layer says about which map it holds. */
#ifndef DOCUMENT_MAP_NAMES_H
#define DOCUMENT_MAP_NAMES_H

#include "wick.h"

enum {
    NAME_SET_BYTES = 256
};

struct name_meaning {
    wick_kind kind;
    wick_green green;
    bool is_terse;        /* by one letter, which may as well be a size or a direction */
    bool is_adjective;    /* by "normal" alone, which may be the opposite of "hard" or "boss" */
    bool is_widget_state; /* as in button_normal */
    /* Such as walk_w or button_hover, beside which walk_n and button_normal are art too. */
    bool is_variant;
    char set[NAME_SET_BYTES]; /* the rest of the name, which the maps of one set share */
};

bool name_is_json(const char *path);
struct name_meaning name_meaning_of(const char *path);

#endif

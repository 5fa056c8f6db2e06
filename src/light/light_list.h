/* A renderer's lights, and the memory that they keep between frames. */
#ifndef LIGHT_LIGHT_LIST_H
#define LIGHT_LIGHT_LIST_H

#include "wick.h"

/* Takes in the lights of the renderer's setup. Either way, it needs light_list_free. */
wick_status light_list_init(wick_renderer *renderer, wick_report *report);
void light_list_free(wick_renderer *renderer);

#endif

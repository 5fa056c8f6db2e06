/* Reads the JSON of a sheet. */
#ifndef DOCUMENT_ATLAS_JSON_H
#define DOCUMENT_ATLAS_JSON_H

#include "document/atlas.h"

/* Fills an atlas that has only its arena and size. After a failure it is only good for atlas_free.
 */
wick_status atlas_read(struct atlas *atlas, const char *path, const char *image_name,
                       wick_report *report);

#endif

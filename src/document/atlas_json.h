/* The JSON of a sheet, for atlas.c. */
#ifndef DOCUMENT_ATLAS_JSON_H
#define DOCUMENT_ATLAS_JSON_H

#include "document/atlas.h"

/* Gives an empty atlas its document and frames. After a failure it is only good for atlas_free. */
wick_status atlas_read(struct atlas *atlas, const char *path, wick_size size,
                       const char *image_name, wick_report *report);
void atlas_document_free(struct atlas *atlas);

#endif

/* The JSON file beside a sprite sheet. */
#ifndef JOB_SHEET_JSON_H
#define JOB_SHEET_JSON_H

#include "base/output.h"
#include "document/atlas_writer.h"

/* Empty if the image goes to memory (NULL), a stream or a device. */
wick_status sheet_json_path(const char *image, char path[WICK_PATH_BYTES], wick_report *report);

/* Writes the JSON for the caller to commit and close, or leaves it NULL if the image has none. It
 * refuses to replace JSON that wick did not write, and under no-clobber it refuses one of the two
 * files without the other. */
wick_status sheet_json_write(wick_context *context, struct sheet_description sheet, wick_sink image,
                             struct output **json, wick_report *report);

#endif

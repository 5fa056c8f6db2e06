/* Reads Tiled's XML into the tree that its JSON would give, so that one reader serves both. Numbers
 * and flags stay text. */
#ifndef DOCUMENT_LEVEL_XML_H
#define DOCUMENT_LEVEL_XML_H

#include "fields/json_parser.h"

/* As json_parse_text. The root's "type" is the name of the outermost element. */
struct json_syntax xml_parse_text(struct arena *arena, const char *name, const char *text,
                                  size_t bytes, size_t max_values, wick_report *report);

#endif

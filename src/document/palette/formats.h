/* The parsers of palette files. Each adds the file's colours to the builder. */
#ifndef DOCUMENT_PALETTE_FORMATS_H
#define DOCUMENT_PALETTE_FORMATS_H

#include "base/file.h"
#include "document/palette/builder.h"

/* The end of a message about a file that is not a palette. */
#define PALETTE_FORMATS                                                                            \
    "use a GIMP .gpl, a .hex list, a JASC .pal, a Paint.NET .txt, an Adobe .ase, an "              \
    "Aseprite file or an image"

/* It may change the file's bytes. */
typedef wick_status palette_parser(struct palette_builder *builder, struct file_bytes file);

palette_parser palette_parse_gimp, palette_parse_hex, palette_parse_jasc, palette_parse_paint_net;
palette_parser palette_parse_adobe;

#endif

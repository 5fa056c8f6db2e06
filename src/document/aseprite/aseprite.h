/* Aseprite's own files, .aseprite and .ase. */
#ifndef DOCUMENT_ASEPRITE_ASEPRITE_H
#define DOCUMENT_ASEPRITE_ASEPRITE_H

#include "document/document.h"

extern const struct document_reader aseprite_reader;

/* Adobe's palettes share the extension .ase with Aseprite's sprites. */
bool is_adobe_palette(const char *path);

#endif

/* The settings that divide an image into frames. */
#include "wick.h"

const wick_field wick_sheet_fields[] = {
    WICK_FIELD(SIZE, wick_sheet_options, grid, "treat the image as cells of this size", .min = 1,
               .max = WICK_MAX_SIDE),
    WICK_FIELD(PATH, wick_sheet_options, atlas,
               "take the frames from Aseprite's or TexturePacker's JSON"),
    {0}};

#include "job/pixel_color.h"

#include "base/text.h"
#include "fields/parse.h"

#include <math.h>
#include <string.h>

/* Each index has red, green and blue as its three bits. */
static const char *const names[] = {"black",   "blue",   "green", "cyan", "red",
                                    "magenta", "yellow", "white", NULL};

/* The '#' may be left out, since a shell takes it for the start of a comment. */
static int parse_packed(const char *text)
{
    const int bits = text_find(text, names);
    if (bits >= 0)
        return (bits & 4 ? 0xff0000 : 0) | (bits & 2 ? 0xff00 : 0) | (bits & 1 ? 0xff : 0);
    return strlen(text) == 6 && *text != '#' ? parse_hex(text, 6) : parse_hex_color(text);
}

const char *pixel_color_parse(const char *text, void *color)
{
    const int packed = parse_packed(text);
    double parts[3];
    if (packed >= 0) {
        *(wick_color *)color = color_from_hex(packed);
        return NULL;
    }
    if (parse_numbers(text, ',', parts, 3) == 3) {
        const double least = fmin(fmin(parts[0], parts[1]), parts[2]);
        const double most = fmax(fmax(parts[0], parts[1]), parts[2]), full = most > 1 ? 255 : 1;
        *(wick_color *)color = (wick_color){parts[0] / full, parts[1] / full, parts[2] / full};
        if (least >= 0 && most <= full)
            return NULL;
    }
    return "#rrggbb, R,G,B up to 1 or up to 255, or a name such as magenta";
}

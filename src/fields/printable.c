#include "fields/printable.h"

#include "fields/utf8.h"
#include "wick.h"

#include <stdio.h>
#include <string.h>

/* Line separators and the marks that reorder text count too, as do the two that XML forbids. */
static bool is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xfffe || code == 0xffff;
}

size_t printable_length(const char *text)
{
    uint32_t code;
    const int length = utf8_decode(text, &code);
    return length && !is_control(code) ? (size_t)length : 0;
}

size_t wick_printable(const char *text, char *safe, size_t capacity)
{
    size_t total = 0, kept = 0;
    while (*text) {
        char escape[sizeof "\\xNN"];
        const size_t plain = printable_length(text), length = plain ? plain : sizeof escape - 1;
        if (!plain)
            snprintf(escape, sizeof escape, "\\x%02x", (uint8_t)*text);
        if (total + length < capacity) {
            memcpy(safe + total, plain ? text : escape, length);
            kept += length;
        }
        total += length;
        text += plain ? plain : 1;
    }
    if (capacity)
        safe[kept] = '\0';
    return total;
}

/* The characters of UTF-8 text. */
#ifndef FIELDS_UTF8_H
#define FIELDS_UTF8_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Returns the bytes that the character at `text` takes, or 0 if it is not well formed. */
static inline int utf8_decode(const char *text, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    *code = bytes[0];
    if (*code < 0x80)
        return 1;
    if (*code < 0xc0 || *code > 0xf4)
        return 0;
    const int length = *code >= 0xf0 ? 4 : *code >= 0xe0 ? 3 : 2;
    *code &= 0x7fU >> length;
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3fU);
    }
    const int is_surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < least[length] || *code > 0x10ffff || is_surrogate ? 0 : length;
}

/* Writes a character's one to four bytes, and returns how many. */
static inline int utf8_encode(uint32_t code, char *text)
{
    static const uint8_t leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    const int length = 1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (int i = length - 1; i > 0; i--, code >>= 6)
        text[i] = (char)(0x80 | (code & 0x3f));
    text[0] = (char)(leads[length] | code);
    return length;
}

static inline bool utf8_is_valid(const char *text)
{
    uint32_t code;
    for (int length; *text && (length = utf8_decode(text, &code));)
        text += length;
    return !*text;
}

/* The bytes of the byte order mark that `text` starts with, if any. */
static inline size_t utf8_mark_bytes(const char *text)
{
    return strncmp(text, "\xef\xbb\xbf", 3) ? 0 : 3;
}

/* The bytes of the whole characters among the first `most` bytes, for "%.*s". */
static inline int utf8_fitting(const char *text, size_t most)
{
    size_t length = strnlen(text, most);
    while (length && (text[length] & 0xc0) == 0x80)
        length--;
    return (int)length;
}

#endif

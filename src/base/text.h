/* Names and words. Letter case is ASCII's, so that no locale changes a result. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline char text_lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static inline bool text_is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

/* In any letter case. */
bool text_same(const char *a, const char *b);
/* What follows `start` in `text`, or NULL if it does not start so. */
const char *text_after(const char *text, const char *start);
bool text_ends_with(const char *text, const char *ending);
/* The index of `word` in `names`, which ends with NULL, in any letter case; or -1. */
int text_find(const char *word, const char *const *names);

/* With the terminator. Leaves `arguments` unread. */
PRINTF_LIKE(1, 0) size_t text_formatted_bytes(const char *format, va_list arguments);

/* Adds to the string in an array of `size` bytes, as far as there is room. */
PRINTF_LIKE(3, 4) void text_append(char *text, size_t size, const char *format, ...);
#define TEXT_APPEND(array, ...) text_append(array, sizeof(array), __VA_ARGS__)

/* Finds the name that a mistyped word was most likely meant to be: start it as {word}, and offer
 * each. */
struct suggestion {
    const char *word;
    const char *best; /* NULL while none is close */
    size_t edits;
};

void suggestion_offer(struct suggestion *suggestion, const char *name);

#endif

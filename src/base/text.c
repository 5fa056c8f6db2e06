#include "base/text.h"

#include "wick.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_NAME = 40
};

const char *text_after(const char *text, const char *start)
{
    for (; *start; text++, start++)
        if (text_lower(*text) != text_lower(*start))
            return NULL;
    return text;
}

bool text_same(const char *a, const char *b)
{
    const char *rest = text_after(a, b);
    return rest && !*rest;
}

bool text_ends_with(const char *text, const char *ending)
{
    const size_t length = strlen(text), ending_length = strlen(ending);
    return length >= ending_length && text_same(text + length - ending_length, ending);
}

int text_find(const char *word, const char *const *names)
{
    for (int i = 0; names[i]; i++)
        if (*names[i] && text_same(word, names[i]))
            return i;
    return -1;
}

size_t text_formatted_bytes(const char *format, va_list arguments)
{
    va_list copy;
    va_copy(copy, arguments);
    const int length = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    return length < 0 ? 1 : (size_t)length + 1;
}

void text_append(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t used = strlen(text);
    vsnprintf(text + used, size - used, format, arguments);
    va_end(arguments);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Edit distance, with a swap of two neighbours counted as one edit. */
static size_t count_edits(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            const char from = text_lower(a[i - 1]), to = text_lower(b[j - 1]);
            cost[i][j] =
                least(cost[i - 1][j - 1] + (from != to), least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && from == text_lower(b[j - 2]) && to == text_lower(a[i - 2]))
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

void suggestion_offer(struct suggestion *suggestion, const char *name)
{
    const size_t word_length = strlen(suggestion->word), name_length = strlen(name);
    if (!word_length || !name_length || word_length > LONGEST_NAME || name_length > LONGEST_NAME)
        return;
    const size_t edits = count_edits(suggestion->word, word_length, name, name_length);
    const size_t shorter = least(word_length, name_length);
    const bool cut_short = shorter >= 3 && edits == word_length + name_length - 2 * shorter &&
                           text_lower(*suggestion->word) == text_lower(*name);
    const bool close = cut_short || (edits < shorter && edits <= (name_length + 3) / 4);
    if (close && (!suggestion->best || edits < suggestion->edits)) {
        suggestion->best = name;
        suggestion->edits = edits;
    }
}

const char *wick_closest_name(const char *word, const char *const *names)
{
    struct suggestion suggestion = {.word = word};
    for (; *names; names++)
        suggestion_offer(&suggestion, *names);
    return suggestion.best;
}

#include "batch/pattern.h"

#include "base/path.h"
#include "base/report.h"

enum {
    WIDEST_NUMBER = 32
};

struct filling {
    char *path;
    size_t length; /* goes on counting past the end of `path` */
};

static void put(struct filling *filling, const char *text, size_t length)
{
    if (filling->length + length < WICK_PATH_BYTES)
        memcpy(filling->path + filling->length, text, length);
    filling->length += length;
}

static bool take(const char **text, const char *blank)
{
    const bool found = strncmp(*text, blank, strlen(blank)) == 0;
    if (found)
        *text += strlen(blank);
    return found;
}

/* Takes %d, %3d or %03d. */
static bool take_number(const char **text, int *width)
{
    const char *next = *text;
    if (*next++ != '%')
        return false;
    for (*width = 0; *next >= '0' && *next <= '9' && *width <= WIDEST_NUMBER; next++)
        *width = *width * 10 + *next - '0';
    if (*next != 'd' || *width > WIDEST_NUMBER)
        return false;
    *text = next + 1;
    return true;
}

static void put_number(struct filling *filling, int number, int width)
{
    char digits[WIDEST_NUMBER + 1];
    put(filling, digits, (size_t)snprintf(digits, sizeof digits, "%0*d", width, number));
}

static void put_folder(struct filling *filling, const char *input, const char **rest)
{
    const size_t length = path_folder_length(input);
    if (length)
        put(filling, input, length - 1);
    else if (filling->length || !system_is_separator(**rest))
        put(filling, ".", 1);
    else /* "hero_n.png" reads better than "./hero_n.png" */
        while (system_is_separator(**rest))
            ++*rest;
}

/* Fills the blank at the start of `text`, or copies one byte. */
static void fill_next(struct filling *filling, const wick_pattern *pattern, const char **text)
{
    int width;
    if (pattern->input && take(text, "{name}")) {
        const char *name = path_name(pattern->input);
        put(filling, name, (size_t)(path_extension(name) - name));
    } else if (pattern->input && take(text, "{dir}")) {
        put_folder(filling, pattern->input, text);
    } else if (pattern->channel && take(text, "{channel}")) {
        put(filling, pattern->channel, strlen(pattern->channel));
    } else if (pattern->numbered && take(text, "%%")) {
        put(filling, "%", 1);
    } else if (pattern->numbered && take_number(text, &width)) {
        put_number(filling, pattern->number, width);
    } else {
        put(filling, (*text)++, 1);
    }
}

bool wick_pattern_needs_input(const char *text)
{
    return strstr(text, "{name}") || strstr(text, "{dir}");
}

bool wick_pattern_has_number(const char *text)
{
    int width;
    while (*text) {
        if (take_number(&text, &width))
            return true;
        if (!take(&text, "%%"))
            text++;
    }
    return false;
}

wick_status wick_pattern_expand(wick_pattern pattern, char path[WICK_PATH_BYTES],
                                wick_report *report)
{
    *path = '\0';
    const bool named = pattern.input && !path_is_stream(pattern.input);
    if (!named && wick_pattern_needs_input(pattern.text))
        return report_fault(report, WICK_ERROR_USAGE, pattern.text,
                            "needs an input file to take its name or folder from%s",
                            pattern.input ? ", and standard input has neither" : "");
    if (!pattern.channel && strstr(pattern.text, "{channel}"))
        return report_fault(report, WICK_ERROR_USAGE, pattern.text,
                            "{channel} has a meaning only in the output of `wick unpack`");

    struct filling filling = {path};
    for (const char *text = pattern.text; *text;)
        fill_next(&filling, &pattern, &text);
    if (filling.length >= WICK_PATH_BYTES) {
        *path = '\0';
        return report_fault(report, WICK_ERROR_FILE, pattern.text,
                            "makes a path past the limit of %d bytes", WICK_PATH_BYTES - 1);
    }
    path[filling.length] = '\0';
    /* A file that happens to be called "-" is not a stream. */
    if (path_is_stream(path) && !path_is_stream(pattern.text))
        memcpy(path, "./-", sizeof "./-");
    return WICK_OK;
}

/* The blank for what other programs call `word`, or NULL. */
static const char *blank_for(const char *word)
{
    static const struct {
        const char *blank, *words[8];
    } others[] = {{"{name}", {"stem", "base", "basename", "file", "filename", "input"}},
                  {"{dir}", {"folder", "directory", "dirname", "parent", "path"}},
                  {"%03d", {"frame", "frame0", "frame000", "index", "number", "n", "i"}},
                  {"png", {"ext", "extension"}}};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (text_find(word, others[i].words) >= 0)
            return others[i].blank;
    return NULL;
}

wick_status pattern_refuse_slips(const char *output, wick_report *report)
{
    static const char *const blanks[] = {"name", "dir", "channel", NULL};
    for (const char *open = output; (open = strchr(open, '{')); open++) {
        char word[16];
        const size_t length = strcspn(open + 1, "}");
        if (!open[1 + length] || length >= sizeof word)
            continue;
        snprintf(word, length + 1, "%s", open + 1);
        const char *meant = wick_closest_name(word, blanks);
        char bare[sizeof word];
        snprintf(bare, strcspn(word, ":") + 1, "%s", word);
        if (blank_for(bare))
            return report_fault(report, WICK_ERROR_USAGE, output,
                                "{%s} stands for nothing; did you mean %s?", word, blank_for(bare));
        if (meant && strcmp(meant, word) != 0)
            return report_fault(report, WICK_ERROR_USAGE, output,
                                "{%s} stands for nothing; did you mean {%s}?", word, meant);
    }
    return WICK_OK;
}

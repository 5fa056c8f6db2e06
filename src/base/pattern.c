#include "base/pattern.h"

#include "base/path.h"
#include "base/report.h"

enum {
    WIDEST_NUMBER = 32
};

struct expansion {
    char *path;
    size_t length; /* goes on counting past the end of `path` */
};

static void put(struct expansion *expansion, const char *text, size_t length)
{
    if (expansion->length + length < WICK_PATH_BYTES)
        memcpy(expansion->path + expansion->length, text, length);
    expansion->length += length;
}

static bool take(const char **text, const char *placeholder)
{
    const bool found = strncmp(*text, placeholder, strlen(placeholder)) == 0;
    if (found)
        *text += strlen(placeholder);
    return found;
}

/* Takes %d, %3d or %03d. */
static bool take_number(const char **text, int *width)
{
    const char *next = *text;
    if (*next++ != '%')
        return false;
    for (*width = 0; text_is_digit(*next) && *width <= WIDEST_NUMBER; next++)
        *width = *width * 10 + *next - '0';
    if (*next != 'd' || *width > WIDEST_NUMBER)
        return false;
    *text = next + 1;
    return true;
}

static void put_number(struct expansion *expansion, int number, int width)
{
    char digits[WIDEST_NUMBER + 1];
    put(expansion, digits, (size_t)snprintf(digits, sizeof digits, "%0*d", width, number));
}

/* Puts the names in `folder` without its root and without any ".." that leads above its start. */
static void put_contained(struct expansion *expansion, const char *folder, const char *end)
{
    const size_t start = expansion->length;
    if (system_is_absolute(folder))
        folder += strcspn(folder, "/\\");
    for (const char *next; folder < end; folder = next + 1) {
        for (next = folder; !system_is_separator(*next);)
            next++;
        const size_t length = (size_t)(next - folder);
        if (length > 2 || strspn(folder, ".") < length) {
            put(expansion, "/", expansion->length > start);
            put(expansion, folder, length);
        } else if (length == 2 && expansion->length < WICK_PATH_BYTES) {
            while (expansion->length > start && expansion->path[--expansion->length] != '/')
                continue;
        }
    }
    put(expansion, ".", expansion->length == start);
}

/* After a folder of the pattern's own, as in out/{dir}, the input's folder stays inside that. */
static void put_folder(struct expansion *expansion, const wick_pattern *pattern, const char **rest)
{
    const size_t length = path_folder_length(pattern->input);
    const bool leads = !expansion->length || (expansion->length == 2 && *pattern->text == '.' &&
                                              system_is_separator(pattern->text[1]));
    if (length && !leads)
        put_contained(expansion, pattern->input, pattern->input + length);
    else if (length)
        put(expansion, pattern->input, length - 1);
    else if (expansion->length || !system_is_separator(**rest))
        put(expansion, ".", 1);
    else /* "hero_n.png" reads better than "./hero_n.png" */
        while (system_is_separator(**rest))
            ++*rest;
}

/* The stem of "...png" would be "..", which leads out of the output's folder. */
static void put_stem(struct expansion *expansion, const char *input)
{
    const char *name = path_name(input);
    const size_t length = (size_t)(path_extension(name) - name);
    put(expansion, name, strspn(name, ".") < length ? length : strlen(name));
}

/* Expands the placeholder at the start of `text`, or copies one byte. */
static void expand_next(struct expansion *expansion, const wick_pattern *pattern, const char **text)
{
    int width;
    if (pattern->name && take(text, "{name}")) {
        put(expansion, pattern->name, strlen(pattern->name));
    } else if (pattern->input && take(text, "{name}")) {
        put_stem(expansion, pattern->input);
    } else if (pattern->input && take(text, "{dir}")) {
        put_folder(expansion, pattern, text);
    } else if (pattern->channel && take(text, "{channel}")) {
        put(expansion, pattern->channel, strlen(pattern->channel));
    } else if (pattern->numbered && take(text, "%%")) {
        put(expansion, "%", 1);
    } else if (pattern->numbered && take_number(text, &width)) {
        put_number(expansion, pattern->number, width);
    } else {
        put(expansion, (*text)++, 1);
    }
}

/* Where in the text the input's subfolder goes, or NULL. */
static const char *find_subfolder_place(const wick_pattern *pattern)
{
    const char *place = strstr(pattern->text, "{name}");
    if (!place || !pattern->subfolder || strstr(pattern->text, "{dir}"))
        return NULL;
    while (place > pattern->text && !system_is_separator(place[-1]))
        place--;
    return place;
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

    struct expansion expansion = {path};
    const char *mirror_at = find_subfolder_place(&pattern);
    for (const char *text = pattern.text; *text;) {
        if (text == mirror_at)
            put(&expansion, pattern.subfolder, strlen(pattern.subfolder));
        expand_next(&expansion, &pattern, &text);
    }
    if (expansion.length >= WICK_PATH_BYTES) {
        *path = '\0';
        return report_fault(report, WICK_ERROR_FILE, pattern.text,
                            "makes a path past the limit of %d bytes", WICK_PATH_BYTES - 1);
    }
    path[expansion.length] = '\0';
    /* A file that happens to be called "-" is not a stream. */
    if (path_is_stream(path) && !path_is_stream(pattern.text))
        memcpy(path, "./-", sizeof "./-");
    return WICK_OK;
}

/* The placeholder for what other programs call `word`, or NULL. */
static const char *placeholder_for(const char *word)
{
    static const struct {
        const char *placeholder, *words[8];
    } others[] = {{"{name}", {"stem", "base", "basename", "file", "filename", "input", "title"}},
                  {"{dir}", {"folder", "directory", "dirname", "parent", "path"}},
                  {"%03d", {"frame", "frame0", "frame000", "index", "number", "n", "i"}},
                  {"png", {"ext", "extension"}}};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (text_find(word, others[i].words) >= 0)
            return others[i].placeholder;
    return NULL;
}

wick_status pattern_refuse_typos(const char *output, wick_report *report)
{
    static const char *const placeholders[] = {"name", "dir", "channel", NULL};
    for (const char *open = output; (open = strchr(open, '{')); open++) {
        char word[16];
        const size_t length = strcspn(open + 1, "}");
        if (!open[1 + length] || length >= sizeof word)
            continue;
        snprintf(word, length + 1, "%s", open + 1);
        const char *meant = wick_closest_name(word, placeholders);
        char bare[sizeof word];
        snprintf(bare, strcspn(word, ":") + 1, "%s", word);
        if (placeholder_for(bare))
            return report_fault(report, WICK_ERROR_USAGE, output,
                                "{%s} is not a placeholder; did you mean %s?", word,
                                placeholder_for(bare));
        /* Aseprite's exporter splits a sprite by these two. */
        if (text_same(word, "tag") || text_same(word, "layer"))
            return report_fault(report, WICK_ERROR_USAGE, output,
                                "{%s} is not a placeholder; run once for each, with `tag` or "
                                "FILE#LAYER",
                                word);
        if (meant && strcmp(meant, word) != 0)
            return report_fault(report, WICK_ERROR_USAGE, output,
                                "{%s} is not a placeholder; did you mean {%s}?", word, meant);
    }
    return WICK_OK;
}

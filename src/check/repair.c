#include "check/repair.h"

#include "base/path.h"
#include "fields/printable.h"

static bool is_printable(const char *text)
{
    for (size_t length; (length = printable_length(text));)
        text += length;
    return !*text;
}

static bool is_plain(char letter)
{
    const char lower = text_lower(letter);
    return (lower >= 'a' && lower <= 'z') || (letter >= '0' && letter <= '9') ||
           (letter && strchr("_-./", letter));
}

/* A name that cannot be shown is spelt in octal, so the command is exact in every report format. */
static void add_path(struct repair *repair, const char *path)
{
    const char *start = *path == '-' ? "./" : "", *special = path;
    while (is_plain(*special))
        special++;
    if (!*special) {
        TEXT_APPEND(repair->text, " %s%s", start, path);
    } else if (is_printable(path)) {
        TEXT_APPEND(repair->text, " '%s", start);
        for (; *path; path++)
            TEXT_APPEND(repair->text, "%s%c", *path == '\'' ? "'\\'" : "", *path);
        TEXT_APPEND(repair->text, "'");
    } else {
        TEXT_APPEND(repair->text, " \"$(printf '%s", start);
        for (; *path; path++)
            TEXT_APPEND(repair->text, is_plain(*path) ? "%c" : "\\%03o", (uint8_t)*path);
        TEXT_APPEND(repair->text, "')\"");
    }
}

static void begin(struct repair *repair, const char *command, const char *path)
{
    *repair->text = '\0';
    TEXT_APPEND(repair->text, "wick %s", command);
    add_path(repair, path);
}

static const char *finish(struct repair *repair)
{
    if (strlen(repair->text) == sizeof repair->text - 1)
        *repair->text = '\0';
    return repair->text;
}

static bool may_replace(const struct asset *asset)
{
    return text_ends_with(asset->path, ".png") && !asset->may_be_art && !asset->is_animated;
}

const char *repair_in_place(struct repair *repair, const struct asset *asset, const char *command,
                            const char *options, ...)
{
    if (!may_replace(asset))
        return "";
    begin(repair, command, asset->path);
    TEXT_APPEND(repair->text, " ");
    va_list arguments;
    va_start(arguments, options);
    text_append_list(repair->text, sizeof repair->text, options, arguments);
    va_end(arguments);
    TEXT_APPEND(repair->text, "%s--in-place", text_ends_with(repair->text, " ") ? "" : " ");
    return finish(repair);
}

static const char *finish_beside(struct repair *repair, const struct asset *asset)
{
    char png[WICK_PATH_BYTES];
    snprintf(png, sizeof png, "%.*s.png", (int)(path_extension(asset->path) - asset->path),
             asset->path);
    if (path_is_stream(asset->path) || asset->is_animated ||
        system_file_facts(png).kind != FILE_MISSING)
        return "";
    TEXT_APPEND(repair->text, " --no-clobber -o '{dir}/{name}.png'");
    return finish(repair);
}

const char *repair_beside(struct repair *repair, const struct asset *asset)
{
    begin(repair, "convert", asset->path);
    TEXT_APPEND(repair->text, "%s%s", asset->needs_force ? " --force" : "", asset->conversions);
    return finish_beside(repair, asset);
}

const char *repair_from_art(struct repair *repair, const struct asset *asset, const char *art,
                            const char *options)
{
    begin(repair, "normal", art);
    TEXT_APPEND(repair->text, "%s%s", *options ? " " : "", options);
    if (art == asset->path && !text_ends_with(art, ".png"))
        return finish_beside(repair, asset);
    if (!may_replace(asset) || (art != asset->path && strchr(asset->path, '{')))
        return "";
    TEXT_APPEND(repair->text, art == asset->path ? " --in-place" : " -o");
    if (art != asset->path)
        add_path(repair, asset->path);
    return finish(repair);
}

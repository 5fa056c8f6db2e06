#include "check/repair.h"

#include "base/path.h"
#include "base/text.h"
#include "codec/codec.h"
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
    return (lower >= 'a' && lower <= 'z') || text_is_digit(letter) ||
           (letter && strchr("_-./", letter));
}

/* A name that is not printable is written in octal, so that it survives every report format. */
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

bool repair_is_in_place(const struct asset *asset, const char *flags)
{
    return strcmp(flags, REPAIR_FLIP_GREEN) == 0 && asset->conversion.can_be_replaced &&
           !asset->conversion.is_impossible;
}

void repair_add_flags(struct asset *asset, const char *flags)
{
    if (*flags && !repair_is_in_place(asset, flags) && !strstr(asset->conversion.flags, flags))
        TEXT_APPEND(asset->conversion.flags, " %s", flags);
}

/* The new file keeps the name, since that says what kind of map it is. It goes beside the old one
 * if only the extension tells them apart, and otherwise in a subfolder. */
static bool add_new_file(struct repair *repair, const char *path)
{
    const char *extension = codec_default()->extensions[0], *name = path_name(path);
    const char *folder = text_same(path_extension(path), extension) ? "repaired/" : "";
    char made[WICK_PATH_BYTES];
    snprintf(made, sizeof made, "%.*s%s%.*s%s", (int)(name - path), path, folder,
             (int)(path_extension(path) - name), name, extension);
    TEXT_APPEND(repair->text, " --no-clobber -o '{dir}/%s{name}%s'", folder, extension);
    return system_file_facts(made).kind == FILE_MISSING;
}

const char *repair_command(const struct asset *asset, const char *flags, struct repair *repair)
{
    const struct conversion *conversion = &asset->conversion;
    if (conversion->is_impossible || system_file_facts(asset->path).kind != FILE_REGULAR)
        return "";
    strcpy(repair->text, "wick convert");
    add_path(repair, asset->path);
    const bool in_place = repair_is_in_place(asset, flags);
    TEXT_APPEND(repair->text, "%s%s", conversion->needs_force ? " --force" : "",
                in_place ? " " REPAIR_FLIP_GREEN " --in-place" : conversion->flags);
    if (!in_place && !add_new_file(repair, asset->path))
        return "";
    return strlen(repair->text) < sizeof repair->text - 1 ? repair->text : "";
}

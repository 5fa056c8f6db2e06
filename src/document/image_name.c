#include "document/image_name.h"

#include "base/path.h"
#include "base/report.h"
#include "document/document.h"

/* The first five are in the order of wick_channel. */
static const char *const selectors[] = {"luma",  "r",    "g",     "b",      "a", "red",
                                        "green", "blue", "alpha", "invert", NULL};

enum {
    FIRST_LONG_SELECTOR = 5,
    INVERT_SELECTOR = 9
};

static bool exists(const char *path)
{
    return path_is_stream(path) || system_file_facts(path).kind != FILE_MISSING;
}

/* Returns false, and takes nothing, if `word` is no selector or repeats one. */
static bool take_selector(const char *word, struct image_name *name)
{
    const int index = text_find(word, selectors);
    bool *taken = index == INVERT_SELECTOR ? &name->invert : &name->has_channel;
    if (index < 0 || *taken)
        return false;
    *taken = true;
    if (index < FIRST_LONG_SELECTOR)
        name->channel = (wick_channel)index;
    else if (index != INVERT_SELECTOR)
        name->channel = (wick_channel)(WICK_CHANNEL_RED + index - FIRST_LONG_SELECTOR);
    return true;
}

/* The '#' that ends the longest name of an existing file. If the file is missing, it is the first
 * that follows an extension, so that "frame#1.png" stays whole. */
static char *find_part(char *file)
{
    char *longest = NULL, *first = NULL;
    for (char *mark = file; (mark = strchr(mark, '#')); mark++) {
        *mark = '\0';
        if (exists(file) && system_file_facts(file).kind != FILE_FOLDER)
            longest = mark;
        if (!first && *path_extension(file))
            first = mark;
        *mark = '#';
    }
    return longest ? longest : first;
}

void image_name_parse(const char *text, struct image_name *name)
{
    *name = (struct image_name){text};
    snprintf(name->file, sizeof name->file, "%s", text);
    while (strpbrk(name->file, "#:") && !exists(name->file)) {
        char *colon = strrchr(name->file, ':');
        if (colon && colon != name->file && take_selector(colon + 1, name)) {
            *colon = '\0';
            continue;
        }
        char *mark = find_part(name->file);
        if (mark && mark[1]) {
            *mark = '\0';
            snprintf(name->part, sizeof name->part, "%s", mark + 1);
        }
        return;
    }
}

wick_status image_name_validate(const struct image_name *name, wick_report *report)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if (strlen(name->text) >= WICK_PATH_BYTES)
        return report_fault(report, WICK_ERROR_FILE, name->text,
                            "is a name past the limit of %d bytes", WICK_PATH_BYTES - 1);
    const char *colon = strrchr(name->file, ':'), *word = colon ? colon + 1 : "";
    if (!colon || colon == name->file || word[strspn(word, letters)] || exists(name->file))
        return WICK_OK;
    if (text_find(word, selectors) >= 0)
        return report_fault(report, WICK_ERROR_USAGE, name->text,
                            "an image takes one channel and one :invert at most");
    const char *meant = wick_closest_name(word, selectors);
    return report_fault(report, WICK_ERROR_USAGE, name->text,
                        "\":%s\" is not :r, :g, :b, :a, :luma or :invert%s%s%s", word,
                        meant ? "; did you mean :" : "", meant ? meant : "", meant ? "?" : "");
}

bool name_is_image(const char *path)
{
    const struct document_reader *reader = document_reader_by_name(path);
    return reader ? !reader->reads_other_files : codec_reads_images(codec_of_path(path));
}

wick_status image_open_if_level(wick_context *context, const struct image_name *name,
                                struct document **level)
{
    const struct document_reader *reader = document_reader_by_name(name->file);
    *level = NULL;
    /* Tiled also saves its maps as plain .json, which only their content tells. */
    const bool may_be_level =
        reader ? reader->reads_other_files : text_ends_with(name->file, ".json");
    if (!may_be_level || system_file_facts(name->file).kind != FILE_REGULAR)
        return WICK_OK;
    return document_open_to_list(context, name->file, *name->part ? name->part : NULL, level);
}

bool image_list_files(wick_context *context, const char *text,
                      void (*visit)(void *user, const char *path), void *user)
{
    struct image_name name;
    struct document *level;
    image_name_parse(text, &name);
    const wick_status status = image_open_if_level(context, &name, &level);
    for (size_t i = 0; level && i < level->files.count; i++)
        visit(user, level->files.items[i]);
    document_close(level);
    return status != WICK_ERROR_MEMORY;
}

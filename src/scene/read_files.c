/* Reading the names of maps and other files. */
#include "scene/reader.h"

#include <string.h>

struct named_file *named_file_create(struct reader *reader, int count)
{
    struct named_file *file = reader_get(reader, 1, sizeof *file);
    if (file)
        file->patterns = reader_get(reader, (size_t)count, sizeof *file->patterns);
    return file && file->patterns ? file : NULL;
}

char *named_file_add(struct reader *reader, struct named_file *file, const char *pattern)
{
    char *copy = reader_copy(reader, pattern);
    if (copy)
        file->patterns[file->count++] = copy;
    file->needs_input |= wick_pattern_needs_input(pattern);
    return copy;
}

static void add_path(struct reader *reader, const cJSON *node, struct named_file *file)
{
    const char *text;
    if (!json_field(reader->json, node, &(wick_field){.type = WICK_FIELD_PATH}, &text))
        return;
    if (strpbrk(text, "\b\f\n\r\t")) {
        json_fault(
            reader->json, node,
            "a backslash has made a control character of a letter; in a path, write / or \\\\");
        return;
    }
    /* A scene that was written on Windows works everywhere. */
    for (char *letter = named_file_add(reader, file, text); letter && *letter; letter++)
        if (*letter == '\\')
            *letter = '/';
}

static bool is_word(const cJSON *node, const char *word)
{
    return cJSON_IsString(node) && text_same(node->valuestring, word);
}

static void add_normal_map(struct reader *reader, const cJSON *node, struct named_file *file)
{
    wick_relief *relief = &file->relief;
    const bool is_auto = is_word(node, "auto") || cJSON_IsTrue(json_member(node, "auto"));
    *relief = is_auto ? wick_relief_for_sprites() : wick_relief_defaults();
    if (cJSON_IsObject(node)) {
        json_fields(reader->json, node, wick_relief_fields, relief);
    } else if (!is_auto) {
        add_path(reader, node, file);
        return;
    }
    file->or_derived = true;
}

/* Reads `count` candidates, from `first` on. */
static void read_candidates(struct reader *reader, const cJSON *node, const cJSON *first, int count,
                            enum shape shape, const struct named_file **member)
{
    const int faults_before = reader->json->fault_count;
    struct named_file *file = named_file_create(reader, count);
    if (!file)
        return;
    file->where = reader_location(reader, node);
    for (const cJSON *item = first; count--; item = item->next) {
        if (file->or_derived)
            json_fault(reader->json, item, "is never used, since what is before it always works");
        else if (shape == SHAPE_AUTO_MAP && is_word(item, "auto"))
            file->or_derived = true;
        else if (shape == SHAPE_NORMAL_MAP)
            add_normal_map(reader, item, file);
        else
            add_path(reader, item, file);
    }
    if (reader->json->fault_count == faults_before)
        *member = file;
}

void read_file(struct reader *reader, const cJSON *node, const struct scene_key *key, void *member)
{
    read_candidates(reader, node, node, 1, key->shape, member);
}

void read_map(struct reader *reader, const cJSON *node, const struct scene_key *key, void *member)
{
    if (!cJSON_IsArray(node) || !node->child)
        read_file(reader, node, key, member);
    else
        read_candidates(reader, node, node->child, cJSON_GetArraySize(node), key->shape, member);
}

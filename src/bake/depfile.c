#include "bake/depfile.h"

#include "base/output.h"
#include "base/report.h"
#include "base/system.h"
#include "batch/identity.h"

#include <string.h>

/* What Make takes for syntax, however it is escaped; or NULL. */
static const char *unreadable_part(const char *path)
{
    for (const char *at = path; *at; at++) {
        if ((unsigned char)*at < ' ')
            return "a control character";
        if (strchr("=;|", *at))
            return "'=', ';' or '|'";
        if (*at == '\\' && !system_is_separator(*at))
            return "a backslash";
    }
    if (*path == '~' || strncmp(path, "./~", 3) == 0)
        return "'~' at its start";
    if (*path == '.' && path[1] >= 'A' && path[1] <= 'Z' && !strpbrk(path + 1, "./"))
        return "the form of a special target";
    if (*path && strchr(")&: ", path[strlen(path) - 1]))
        return "')', '&', ':' or a space at its end";
    return NULL;
}

static wick_status check_list(struct arena *arena, const struct path_list *list, bool goes_in_rules,
                              const struct identity *depfile, wick_report *report)
{
    for (size_t i = 0; i < list->count; i++) {
        const char *path = list->items[i], *part = unreadable_part(path);
        struct identity file;
        if (part && goes_in_rules)
            return report_fault(report, WICK_ERROR_FILE, path,
                                "cannot go in a depfile, since Make cannot read a name with %s; "
                                "rename it",
                                part);
        if (!identity_find(arena, path, &file))
            return report_no_memory(report, path);
        if (identity_compare(&file, depfile) == 0)
            return report_fault(report, WICK_ERROR_USAGE, path,
                                "is one of the bake's own files, and the depfile would replace "
                                "it; name another depfile");
    }
    return WICK_OK;
}

wick_status depfile_plan(wick_context *context, const char *path, const struct order_files *files,
                         wick_report *report)
{
    if (files->images.count == 0)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "a depfile needs a file for its target; name one with -o");
    if (!*path || wick_pattern_needs_input(path))
        return report_fault(report, WICK_ERROR_USAGE, path,
                            "one depfile serves the whole call; give it a plain name");
    struct arena arena = {context};
    struct identity depfile;
    wick_status status =
        identity_find(&arena, path, &depfile) ? WICK_OK : report_no_memory(report, path);
    const struct path_list *lists[] = {&files->reads, &files->images, &files->json,
                                       &files->own_maps};
    for (size_t i = 0; i < COUNT_OF(lists) && status == WICK_OK; i++)
        status = check_list(&arena, lists[i], lists[i] != &files->own_maps, &depfile, report);
    arena_free(&arena);
    return status;
}

/* With no bytes, it only counts. */
struct text {
    char *bytes;
    size_t count;
};

static void put_letter(struct text *text, char letter)
{
    if (text->bytes)
        text->bytes[text->count] = letter;
    text->count++;
}

static void put_syntax(struct text *text, const char *syntax)
{
    for (; *syntax; syntax++)
        put_letter(text, *syntax);
}

/* A % makes a pattern only of a target, and elsewhere its backslash would stay in the name. */
static void put_path(struct text *text, const char *path, bool is_target)
{
    for (; *path; path++) {
        if (*path == '$')
            put_letter(text, '$');
        else if (strchr(" #:*?[", *path) || (*path == '%' && is_target))
            put_letter(text, '\\');
        put_letter(text, (char)(system_is_separator(*path) ? '/' : *path));
    }
}

static void put_rules(struct text *text, const struct path_list *targets,
                      const struct path_list *inputs)
{
    for (size_t i = 0; i < targets->count; i++) {
        put_syntax(text, i ? " \\\n " : "");
        put_path(text, targets->items[i], true);
    }
    put_syntax(text, ":");
    for (size_t i = 0; i < inputs->count; i++) {
        put_syntax(text, " \\\n  ");
        put_path(text, inputs->items[i], false);
    }
    put_syntax(text, "\n");
    for (size_t i = 0; i < inputs->count; i++) {
        put_path(text, inputs->items[i], true);
        put_syntax(text, ":\n");
    }
}

static wick_status save_rules(wick_context *context, const char *path,
                              const struct path_list *targets, const struct path_list *inputs,
                              wick_report *report)
{
    struct text measured = {0};
    put_rules(&measured, targets, inputs);
    struct text text = {memory_get(context, measured.count, 1)};
    if (!text.bytes)
        return report_no_memory(report, path);
    put_rules(&text, targets, inputs);
    const wick_status status = output_save(context, path, 0, text.bytes, text.count, report);
    memory_free(context, text.bytes);
    return status;
}

/* A file that is missing is left out, since it would make the images stale for ever. */
wick_status depfile_save(wick_context *context, const char *path, const struct order_files *files,
                         wick_report *report)
{
    struct path_list present = {.items = memory_get(context, files->reads.count, sizeof(char *))};
    if (!present.items)
        return report_no_memory(report, path);
    for (size_t i = 0; i < files->reads.count; i++)
        if (system_file_facts(files->reads.items[i]).kind == FILE_REGULAR)
            present.items[present.count++] = files->reads.items[i];
    const wick_status status = save_rules(context, path, &files->images, &present, report);
    memory_free(context, present.items);
    return status;
}

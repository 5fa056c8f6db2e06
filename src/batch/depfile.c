#include "batch/depfile.h"

#include "base/file.h"
#include "base/output.h"
#include "base/path.h"
#include "base/path_list.h"
#include "base/report.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    MAX_DEPFILE_BYTES = 256 << 20
};

/* A target that never exists, so that whatever depends on it is made again. */
#define FORCE "wick-file-appeared"

/* ---- Validating ---- */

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

static wick_status check_name(const char *path, wick_report *report)
{
    const char *part = unreadable_part(path);
    return part ? report_fault(report, WICK_ERROR_FILE, path,
                               "cannot go in a depfile, since Make cannot read a name with %s; "
                               "rename it",
                               part)
                : WICK_OK;
}

static bool ends_in_extension(const char *text, const char *end)
{
    const char *start = end;
    while (start > text && isalnum((unsigned char)start[-1]))
        start--;
    return start > text && start < end && start[-1] == '.';
}

/* One rule with no recipe, and then only empty rules. A note such as "TODO: fix" has that form too,
 * so the target must look like a file, or the rule must be laid out as wick does it. */
static bool is_depfile_text(const char *text)
{
    bool has_words = false, has_colon = false, is_first = true;
    for (const char *at = text; *at; at++) {
        if (*at == '\\' && at[1]) {
            at += at[1] == '\r' && at[2] ? 2 : 1;
        } else if (*at == ':' && strchr(" \r\n", at[1])) {
            if (has_colon ||
                (is_first && !ends_in_extension(text, at) && strncmp(at, ": \\\n  ", 6) != 0))
                return false;
            has_colon = true;
        } else if (*at == '\n') {
            if (has_words && !has_colon)
                return false;
            is_first &= !has_words;
            has_words = has_colon = false;
        } else if (*at != ' ' && *at != '\r') {
            if (strchr("=;|\t", *at) || (has_colon && !is_first))
                return false;
            has_words = true;
        }
    }
    return has_colon || !has_words;
}

static wick_status protect_other_file(wick_context *context, const char *path, wick_report *report)
{
    if (path_is_stream(path) || system_file_facts(path).kind != FILE_REGULAR)
        return WICK_OK;
    struct file_bytes old;
    const wick_status status = file_read_all(context, path, MAX_DEPFILE_BYTES, &old, report);
    if (status != WICK_OK)
        return status;
    const bool is_depfile = strlen(old.bytes) == old.count && is_depfile_text(old.bytes);
    memory_free(context, old.bytes);
    return is_depfile ? WICK_OK
                      : report_fault(report, WICK_ERROR_USAGE, path,
                                     "is not a depfile, and the depfile would replace it; name "
                                     "another depfile, or remove this file");
}

static bool is_in_rule(const struct planned_file *file)
{
    return !file->task->skipped && !path_is_stream(file->path) &&
           (file->role <= ROLE_PART || file->role == ROLE_OUTPUT);
}

wick_status depfile_validate(wick_plan *plan, wick_report *report)
{
    const char *path = plan->batch->depfile;
    if (!*path || wick_pattern_needs_input(path))
        return report_fault(report, WICK_ERROR_USAGE, path,
                            "one depfile serves the whole call; give it a plain name");
    if (plan->batch->in_place)
        return report_misuse(report, "under `in_place` each file would depend on itself; give "
                                     "`output`, or leave out `depfile`");
    struct identity depfile;
    if (!identity_find(&plan->arena, path, &depfile))
        return report_no_memory(report, path);
    for (size_t i = 0; i < plan->folders.count; i++)
        if (check_name(plan->folders.items[i], report) != WICK_OK)
            return WICK_ERROR_FILE;
    bool has_target = false, has_failure = false;
    for (size_t i = 0; i < plan->task_count; i++)
        has_failure |= plan->tasks[i].status != WICK_OK;
    for (size_t i = 0; i < plan->file_count; i++) {
        const struct planned_file *file = &plan->files[i];
        if (is_in_rule(file) && check_name(file->path, report) != WICK_OK)
            return WICK_ERROR_FILE;
        if (identity_compare(&file->identity, &depfile) == 0)
            return report_fault(report, WICK_ERROR_USAGE, file->path,
                                "is read or written by this call, and the depfile would replace "
                                "it; name another depfile");
        has_target |= is_in_rule(file) && file->role == ROLE_OUTPUT;
    }
    return has_target || has_failure
               ? protect_other_file(plan->arena.context, path, report)
               : report_misuse(report,
                               "a depfile needs a file for its target; name one with `output`");
}

/* ---- Writing ---- */

struct rule {
    struct path_list targets, prerequisites;
    struct path_list awaited; /* files that would be read if they existed */
    bool has_folder;          /* among its prerequisites */
};

/* The last folder on the way to `path` that exists. */
static const char *nearest_folder(struct arena *arena, const char *path)
{
    char *folder = arena_format(arena, "%s", path);
    for (size_t length; folder && (length = path_folder_length(folder));) {
        folder[length > 1 ? length - 1 : 1] = '\0';
        if (length == 1 || system_file_facts(folder).kind == FILE_FOLDER)
            return folder;
    }
    return folder ? "." : NULL;
}

/* A missing prerequisite would make the targets stale for ever. Make can test whether the file has
 * appeared, but Ninja cannot read such a test. So unless Make runs wick, the targets depend on the
 * folder instead, whose time changes when a file appears in it. */
static bool add_missing(struct arena *arena, struct rule *rule, const char *path)
{
    if (getenv("MAKELEVEL") && !strpbrk(path, "()#:%"))
        return path_list_add(arena->context, &rule->awaited, path);
    rule->has_folder = true;
    return path_list_add(arena->context, &rule->prerequisites, nearest_folder(arena, path));
}

static bool make_rule(wick_plan *plan, struct rule *rule)
{
    wick_context *context = plan->arena.context;
    bool whole = true;
    rule->has_folder = plan->folders.count;
    for (size_t i = 0; i < plan->folders.count; i++)
        whole &= path_list_add(context, &rule->prerequisites, plan->folders.items[i]);
    for (size_t i = 0; i < plan->file_count; i++) {
        const struct planned_file *file = &plan->files[i];
        if (!is_in_rule(file))
            continue;
        if (file->role == ROLE_OUTPUT)
            whole &= path_list_add(context, &rule->targets, file->path);
        else if (!identity_exists(&file->identity))
            whole &= add_missing(&plan->arena, rule, file->path);
        else if (file->identity.nearest.kind == FILE_REGULAR)
            whole &= path_list_add(context, &rule->prerequisites, file->path);
    }
    path_list_sort_unique(&rule->targets);
    path_list_sort_unique(&rule->prerequisites);
    path_list_sort_unique(&rule->awaited);
    return whole;
}

/* Make reads % as a pattern only in a target. Elsewhere a backslash would stay in the name. */
static void put_path(struct text_output *writer, const char *before, const char *path,
                     bool is_target)
{
    output_put_text(writer, before);
    for (; *path; path++) {
        if (*path == '$')
            output_put_text(writer, "$");
        else if (strchr(" #:*?[", *path) || (*path == '%' && is_target))
            output_put_text(writer, "\\");
        output_put_text(writer, system_is_separator(*path) ? "/" : (char[]){*path, '\0'});
    }
}

/* Each prerequisite gets an empty rule, so that Make does not stop if it is deleted. */
static void put_rule(struct text_output *writer, const struct rule *rule)
{
    for (size_t i = 0; i < rule->targets.count; i++)
        put_path(writer, i ? " \\\n " : "", rule->targets.items[i], true);
    output_put_text(writer, ":");
    for (size_t i = 0; i < rule->prerequisites.count; i++)
        put_path(writer, " \\\n  ", rule->prerequisites.items[i], false);
    for (size_t i = 0; i < rule->awaited.count; i++) {
        put_path(writer, " \\\n  $(if $(wildcard ", rule->awaited.items[i], false);
        output_put_text(writer, ")," FORCE ")");
    }
    output_put_text(writer, rule->awaited.count ? "\n" FORCE ":\n" : "\n");
    for (size_t i = 0; i < rule->prerequisites.count; i++) {
        put_path(writer, "", rule->prerequisites.items[i], true);
        output_put_text(writer, ":\n");
    }
}

wick_status depfile_save(wick_plan *plan, wick_report *report)
{
    wick_context *context = plan->arena.context;
    const char *path = plan->batch->depfile;
    struct rule rule = {0};
    struct text_output writer = {.report = report};
    writer.status = make_rule(plan, &rule) ? output_open(context, path, 0, &writer.output, report)
                                           : report_no_memory(report, path);
    put_rule(&writer, &rule);
    if (writer.status == WICK_OK)
        writer.status = output_commit(writer.output, report);
    /* Writing the outputs and the depfile may have made such a folder newer than the outputs. */
    if (writer.status == WICK_OK && rule.has_folder && !plan->batch->no_clobber)
        for (size_t i = 0; i < rule.targets.count; i++)
            system_touch(rule.targets.items[i]);
    output_close(writer.output);
    memory_free(context, rule.targets.items);
    memory_free(context, rule.prerequisites.items);
    memory_free(context, rule.awaited.items);
    return writer.status;
}

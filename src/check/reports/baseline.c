/* A finding is matched by its file, its rule and its place in a scene, but not by its message,
 * which changes with the pixels and with wick's version. Each known finding excuses just one. */
#include "check/reports/baseline.h"

#include "base/folder.h"
#include "check/findings.h"
#include "fields/json.h"

#include <stdlib.h>
#include <string.h>

struct known_finding {
    const char *path, *place;
    int rule; /* -1 once it has been used, or if this version has no such rule */
    bool is_error;
};

/* One spelling for every path to a file. A link keeps its own name, as it does in reports. */
static const char *full_path(const char *path, char full[SYSTEM_PATH_BYTES])
{
    if (!folder_real_path(path, full))
        return path;
    text_append(full, SYSTEM_PATH_BYTES, "/%s", path_name(path));
    return full;
}

/* The report may have been made in the current folder, or in the one that it is kept in. */
static const char *locate(struct arena *arena, const char *report, const char *path)
{
    char beside[SYSTEM_PATH_BYTES], full[SYSTEM_PATH_BYTES];
    if (!path)
        return NULL;
    snprintf(beside, sizeof beside, "%.*s%s", (int)path_folder_length(report), report, path);
    const bool is_beside = system_file_facts(path).kind == FILE_MISSING &&
                           system_file_facts(beside).kind != FILE_MISSING;
    return arena_format(arena, "%s", full_path(is_beside ? beside : path, full));
}

/* Which pixel is the worst changes with any edit, so that place is not compared. */
static const char *lasting_place(const char *place)
{
    return !place || strncmp(place, "pixel ", strlen("pixel ")) == 0 ? "" : place;
}

/* Reports write each byte that is not UTF-8 as \xNN. Such bytes are all 0x80 or more. */
static char *restore_bytes(char *path)
{
    for (char *at = path; at && (at = strstr(at, "\\x")); at++) {
        if (strspn(at + 2, "0123456789abcdef") < 2 || at[2] < '8')
            continue;
        *at = (char)strtol((char[]){at[2], at[3], '\0'}, NULL, 16);
        memmove(at + 1, at + 4, strlen(at + 4) + 1);
    }
    return path;
}

static void read_file(struct json *json, const cJSON *file, struct arena *arena,
                      struct baseline *baseline)
{
    const char *path, *rule, *severity;
    const cJSON *finding;
    if (!json_is_object(json, file) || !json_text(json, json_require(json, file, "path"), &path) ||
        !json_is_list(json, json_require(json, file, "findings")))
        return;
    cJSON_ArrayForEach(finding, json_member(file, "findings"))
    {
        if (!json_is_object(json, finding) ||
            !json_text(json, json_require(json, finding, "rule"), &rule) ||
            !json_text(json, json_require(json, finding, "severity"), &severity) ||
            text_same(severity, "fixed"))
            continue;
        const char *place = lasting_place(cJSON_GetStringValue(json_member(finding, "place")));
        const struct known_finding known = {
            locate(arena, baseline->path, restore_bytes(arena_format(arena, "%s", path))),
            arena_format(arena, "%s", place), text_find(rule, wick_rule_names),
            text_same(severity, "error")};
        if (known.path && known.place)
            baseline->findings[baseline->count++] = known;
        else
            json_no_memory(json);
    }
}

static void read_files(struct json *json, struct arena *arena, struct baseline *baseline)
{
    const cJSON *files = json_member(json->root, "files"), *file;
    if (!cJSON_IsArray(files)) {
        json_fault(json, NULL, "is not a report; make one with `wick check --format json`");
        return;
    }
    size_t most = 0;
    cJSON_ArrayForEach(file, files) most +=
        (size_t)cJSON_GetArraySize(json_member(file, "findings"));
    if (!(baseline->findings = arena_get(arena, most, sizeof *baseline->findings))) {
        json_no_memory(json);
        return;
    }
    cJSON_ArrayForEach(file, files) read_file(json, file, arena, baseline);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const struct known_finding *)a)->path, ((const struct known_finding *)b)->path);
}

wick_status baseline_load(struct arena *arena, const char *path, struct baseline *baseline,
                          wick_report *report)
{
    *baseline = (struct baseline){path};
    if (!path)
        return WICK_OK;
    struct json json;
    if (json_read(arena->context, path, &json, report))
        read_files(&json, arena, baseline);
    if (baseline->count)
        qsort(baseline->findings, baseline->count, sizeof *baseline->findings, compare_paths);
    return json_close(&json);
}

/* A known warning does not excuse an error. */
static bool excuse(struct known_finding *known, const struct known_finding *end,
                   const wick_finding *finding)
{
    for (; known < end; known++) {
        if (known->rule == (int)finding->rule && known->is_error >= finding->is_error &&
            strcmp(known->place, lasting_place(finding->place)) == 0) {
            known->rule = -1;
            return true;
        }
    }
    return false;
}

size_t baseline_apply(struct baseline *baseline, struct asset *asset)
{
    const size_t before = asset->finding_count;
    if (!baseline->count || !before)
        return 0;
    char full[SYSTEM_PATH_BYTES];
    const struct known_finding key = {full_path(asset->path, full)};
    struct known_finding *all = baseline->findings;
    struct known_finding *first = bsearch(&key, all, baseline->count, sizeof key, compare_paths);
    if (!first)
        return 0;
    const struct known_finding *end = first;
    while (first > all && !compare_paths(first - 1, &key))
        first--;
    while (end < all + baseline->count && !compare_paths(end, &key))
        end++;
    for (size_t i = 0; i < asset->finding_count;)
        if (excuse(first, end, &asset->findings[i]))
            finding_remove(asset, i);
        else
            i++;
    return before - asset->finding_count;
}

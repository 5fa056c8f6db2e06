/* wick_compare: pairs up the images of its two arguments, and compares each pair. */
#include "base/file.h"
#include "base/folder.h"
#include "check/compare/images.h"
#include "check/findings.h"
#include "check/run.h"
#include "codec/codec.h"
#include "document/image_name.h"
#include "document/map_names.h"

static const char *const kinds[] = {[WICK_KIND_BY_NAME] = "", "normal", "", "", "color", NULL};

const wick_field wick_compare_fields[] = {
    WICK_FIELD(NUMBER, wick_compare_options, tolerance,
               "the difference to allow: levels out of 255, or degrees for normal maps",
               .max = 255),
    WICK_FIELD(CHOICE, wick_compare_options, as,
               "whether the images are normal maps, whatever their names", .choices = kinds),
    WICK_FIELD(PATH, wick_compare_options, diff,
               "write a picture of where they differ; for two folders, a folder of them"),
    {0}};

struct comparison {
    struct inventory *inventory;
    const wick_compare_options *options;
    const char *roots[2];
    int side; /* which root is being walked */
};

static struct asset *add(struct comparison *comparison, const char *path, enum scope scope)
{
    struct asset *asset =
        inventory_add(comparison->inventory, path, (wick_check_settings){comparison->options->as});
    if (asset)
        asset->scope = scope;
    return asset;
}

/* ---- Two folders ---- */

static const char *path_below(const char *root, const char *path)
{
    const size_t length = strlen(root);
    path += strncmp(path, root, length) == 0 &&
                    (system_is_separator(root[length - 1]) || system_is_separator(path[length]))
                ? length
                : 0;
    return path + system_is_separator(*path);
}

static bool enter_folder(void *user, const char *path, struct file_facts folder)
{
    (void)user, (void)path, (void)folder;
    return true;
}

static void add_unreadable(void *user, const char *path)
{
    const struct comparison *comparison = user;
    inventory_add_unreachable(comparison->inventory, path);
}

/* An image of the second folder becomes the partner of the one with its name in the first. */
static void add_file(void *user, const char *path, enum file_kind kind, struct file_facts folder)
{
    (void)folder;
    struct comparison *comparison = user;
    if (path_is_hidden(path) || kind == FILE_SPECIAL || !name_is_image(path)) {
        comparison->inventory->skipped++;
        return;
    }
    const char *name = path_below(comparison->roots[comparison->side], path);
    struct entry *entry = inventory_entry(comparison->inventory, (struct file_facts){0}, name);
    if (entry && entry->asset)
        entry->asset->relations.partner = add(comparison, path, SCOPE_COMPANION);
    else if (entry && (entry->asset = add(comparison, path, SCOPE_FOUND)))
        entry->asset->role.set =
            comparison->roots[!comparison->side]; /* where its partner belongs */
}

static void compare_in_folders(struct asset *asset, void *data)
{
    const struct comparison *comparison = data;
    const struct asset *partner = asset->relations.partner;
    if (asset->scope < SCOPE_FOUND || asset->content == CONTENT_FAULTY)
        return;
    if (!partner) {
        finding_add(asset, (struct finding){WICK_RULE_DIFFERENCE, true}, "%s has no such image",
                    asset->role.set);
        return;
    }
    char diff[WICK_PATH_BYTES] = "";
    const bool has_extension = codec_of_path(asset->path) == codec_default();
    if (comparison->options->diff)
        TEXT_APPEND(diff, "%s/%s%s", comparison->options->diff,
                    path_below(comparison->roots[0], asset->path),
                    has_extension ? "" : codec_default()->extensions[0]);
    compare_images(
        asset, &(struct image_pair){{wick_from_file(asset->path), wick_from_file(partner->path)},
                                    comparison->options,
                                    *diff ? diff : NULL});
}

static void compare_folders(struct run *run, struct comparison *comparison)
{
    const struct folder_visitor visitor = {comparison, enter_folder, add_file, add_unreadable};
    for (; comparison->side < 2 && run->inventory.status == WICK_OK; comparison->side++) {
        const wick_status status =
            folder_walk(&run->inventory.arena, &comparison->roots[comparison->side], 1, &visitor);
        if (status != WICK_OK)
            run->inventory.status = status;
    }
    run_each(run, compare_in_folders, comparison, true);
}

/* ---- The arguments ---- */

static bool is_folder(const char *path)
{
    return path && !path_is_stream(path) && system_file_facts(path).kind == FILE_FOLDER;
}

/* Whether writing to `output` could replace `input`, or for folders, anything in it. */
static bool overlaps(const char *output, const char *input)
{
    char real[SYSTEM_PATH_BYTES], root[SYSTEM_PATH_BYTES], start[SYSTEM_PATH_BYTES];
    struct image_name name;
    image_name_parse(input, &name);
    if (!is_folder(input))
        return system_file_facts(output).kind == FILE_REGULAR &&
               file_is_same(system_file_facts(output), system_file_facts(name.file));
    if (!system_real_path(input, root))
        return false;
    if (system_real_path(output, real))
        return folder_remainder(root, real) || folder_remainder(real, root);
    /* It does not exist yet, so the nearest folder that does decides. */
    snprintf(start, sizeof start, "%s", output);
    while (!folder_real_path(start, real) && path_folder_length(start) > 1)
        start[path_folder_length(start) - 1] = '\0';
    return folder_real_path(start, real) && folder_remainder(root, real);
}

static const char *misuse_of(const char *a, const char *b, const char *diff)
{
    const bool is_missing = (a && system_file_facts(a).kind == FILE_MISSING && is_folder(b)) ||
                            (b && system_file_facts(b).kind == FILE_MISSING && is_folder(a));
    if (is_folder(a) != is_folder(b) && !is_missing)
        return "a folder can only be compared with a folder";
    if (path_is_stream(a) && path_is_stream(b))
        return "only one of the images can come from standard input";
    if (path_is_stream(diff))
        return "`diff` needs a file, since the report is on standard output";
    if (diff && ((a && overlaps(diff, a)) || (b && overlaps(diff, b))))
        return "`diff` must be apart from what is compared, or it could replace it";
    return NULL;
}

wick_status wick_compare(wick_context *context, wick_source a, wick_source b,
                         const wick_compare_options *options, wick_check_result **result,
                         wick_report *report)
{
    static const wick_compare_options defaults;
    static const wick_check_options no_settings;
    options = options ? options : &defaults;
    struct run *run;
    wick_status status = run_begin(context, &no_settings, &run, report);
    if (status == WICK_OK)
        status = wick_fields_validate(wick_compare_fields, options, report);
    if (status == WICK_OK)
        status = report_misuse(report, misuse_of(a.path, b.path, options->diff));
    if (status != WICK_OK)
        return run_end(run, status, result, report);

    run->result.is_comparison = true;
    struct comparison comparison = {&run->inventory, options, {a.path, b.path}};
    if (a.path && b.path && (is_folder(a.path) || is_folder(b.path))) {
        compare_folders(run, &comparison);
    } else {
        struct asset *first = add(&comparison, a.path ? a.path : "the first image", SCOPE_NAMED);
        struct asset *second =
            add(&comparison, b.path ? b.path : "the second image", SCOPE_COMPANION);
        if (first && (first->relations.partner = second))
            compare_images(first, &(struct image_pair){{a, b}, options, options->diff, true});
    }
    return run_end(run, WICK_OK, result, report);
}

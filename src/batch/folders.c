#include "batch/folders.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/report.h"
#include "base/stamp.h"
#include "codec/encoder.h"
#include "document/aseprite/aseprite.h"
#include "document/map_names.h"

#include <stdlib.h>

/* ---- Finding the images ---- */

struct search {
    wick_plan *plan;
    struct watch *watch;
    const char *root;
    char outputs[SYSTEM_PATH_BYTES]; /* the real path of an output folder to skip, or empty */
    bool in_outputs;                 /* the current folder is inside that */
};

/* The folder before the output's first placeholder, unless the whole tree is inside it. */
static void find_output_folder(struct search *search)
{
    const char *output = search->plan->output ? search->plan->output : "";
    char start[SYSTEM_PATH_BYTES], root[SYSTEM_PATH_BYTES];
    snprintf(start, sizeof start, "%.*s", (int)strcspn(output, "{"), output);
    if (!path_folder_length(start) || !folder_real_path(start, search->outputs) ||
        !system_real_path(search->root, root) || folder_remainder(search->outputs, root))
        *search->outputs = '\0';
}

static bool enter_folder(void *user, const char *path, struct file_facts facts)
{
    (void)facts;
    struct search *search = user;
    wick_plan *plan = search->plan;
    char real[SYSTEM_PATH_BYTES];
    search->in_outputs =
        *search->outputs && system_real_path(path, real) && folder_remainder(search->outputs, real);
    if (!search->in_outputs) {
        watch_add_folder(search->watch, path);
        plan->out_of_memory |= !path_list_add(plan->arena.context, &plan->folders, path);
    }
    return true;
}

/* A level is not art: it is drawn from images that are usually in the tree themselves. */
static bool has_wanted_format(const wick_batch *batch, const char *path)
{
    const struct codec *codec = codec_of_path(path);
    const struct document_reader *reader = document_reader_by_name(path);
    if (batch->folders == WICK_FOLDERS_VECTORS)
        return codec && codec->holds_vectors && !codec->band_writer->is_text;
    return codec_reads_images(codec) ||
           (reader && !is_adobe_palette(path) &&
            (!reader->reads_other_files || batch->folders == WICK_FOLDERS_IMAGES));
}

static void add_file(void *user, const char *path, enum file_kind kind, struct file_facts folder)
{
    (void)folder;
    const struct search *search = user;
    wick_plan *plan = search->plan;
    if (kind != FILE_REGULAR || path_is_hidden(path) || !has_wanted_format(plan->batch, path))
        return;
    const size_t root_length = strlen(search->root);
    const char *below = path + (strncmp(path, search->root, root_length) == 0 ? root_length : 0);
    below += system_is_separator(*below);
    struct planned_task *planned = plan_add_task(plan, path);
    if (!planned)
        return;
    planned->skipped = search->in_outputs;
    planned->task.pattern.subfolder =
        arena_format(&plan->arena, "%.*s", (int)path_folder_length(below), below);
    plan->out_of_memory |= !planned->task.pattern.subfolder;
}

static void add_unreadable(void *user, const char *path)
{
    wick_report report = {0};
    const wick_status status = file_fault(&report, path, "open");
    struct planned_task *planned = plan_add_task(((const struct search *)user)->plan, path);
    if (planned) {
        planned->status = status;
        report_move(&planned->report, &report);
    }
    wick_report_clear(&report);
}

/* ---- Choosing among them ---- */

struct image {
    struct planned_task *task;
    struct name_meaning name;
    bool is_map; /* by its name and those of the others */
};

static int compare_stems(const struct image *a, const struct image *b)
{
    const char *a_path = a->task->task.input, *b_path = b->task->task.input;
    const ptrdiff_t a_length = path_extension(a_path) - a_path;
    const ptrdiff_t b_length = path_extension(b_path) - b_path;
    return a_length != b_length ? (int)(a_length - b_length)
                                : memcmp(a_path, b_path, (size_t)a_length);
}

static int compare_images(const void *first, const void *second)
{
    const struct image *a = first, *b = second;
    int order = strcmp(a->name.set, b->name.set);
    order = order ? order : compare_stems(a, b);
    return order ? order : strcmp(a->task->task.input, b->task->task.input);
}

/* Of images whose names differ only in the word for a map. Such a word is not enough by itself,
 * since speed_bump.png and rock_s.png may be art, and so is walk_n.png beside walk_w.png. */
static void find_maps_in_set(struct image *first, const struct image *end)
{
    bool has_art = false, has_variant = false;
    for (const struct image *image = first; image != end; image++) {
        has_art |= image->name.kind == WICK_KIND_COLOR;
        has_variant |= image->name.is_variant;
    }
    for (struct image *image = first; image != end; image++) {
        struct name_meaning *name = &image->name;
        const bool doubtful = name->is_terse || name->is_adjective;
        if (name->is_widget_state || (doubtful && has_variant))
            name->kind = WICK_KIND_COLOR;
        image->is_map =
            name->kind != WICK_KIND_COLOR && (has_art || (!name->is_terse && end - first > 1) ||
                                              (!doubtful && name->kind == WICK_KIND_NORMAL));
    }
}

static void skip_unwanted_kinds(wick_folders wanted, struct image *images, size_t count)
{
    if (wanted == WICK_FOLDERS_IMAGES || wanted == WICK_FOLDERS_VECTORS)
        return;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(images[first].name.set, images[end].name.set) == 0)
            end++;
        find_maps_in_set(images + first, images + end);
    }
    static const wick_kind kinds[] = {[WICK_FOLDERS_ART] = WICK_KIND_COLOR,
                                      [WICK_FOLDERS_RELIEF] = WICK_KIND_HEIGHT,
                                      [WICK_FOLDERS_NORMALS] = WICK_KIND_NORMAL,
                                      [WICK_FOLDERS_HEIGHTS] = WICK_KIND_HEIGHT,
                                      [WICK_FOLDERS_PACKED] = WICK_KIND_PACKED};
    const wick_kind kind = kinds[wanted];
    bool only_kind = false;
    for (size_t i = 0; i < count && wanted >= WICK_FOLDERS_NORMALS; i++)
        only_kind |= images[i].name.kind == kind;
    for (size_t i = 0; i < count; i++)
        images[i].task->skipped = images[i].name.kind != kind && (only_kind || images[i].is_map);
}

enum preference {
    WICKS_OWN,
    OTHER_FORMAT,
    OUTPUT_FORMAT
};

static enum preference preference_of(const wick_plan *plan, const struct planned_task *planned)
{
    if (stamp_is_intact(planned->task.input))
        return WICKS_OWN;
    return text_ends_with(planned->task.input, plan->extension) ? OUTPUT_FORMAT : OTHER_FORMAT;
}

/* hero.aseprite and its export hero.png would share an output. The export is what the game loads,
 * unless wick made it. With no reason to prefer either, both stay and the plan is refused. */
static void skip_other_formats(const wick_plan *plan, const struct image *images, size_t count)
{
    for (size_t best = 0, next = 1; next < count; next++) {
        struct planned_task *a = images[best].task, *b = images[next].task;
        if (a->skipped || compare_stems(&images[best], &images[next]) != 0) {
            best = next;
            continue;
        }
        const enum preference of_a = preference_of(plan, a), of_b = preference_of(plan, b);
        if (of_a == of_b && of_a != WICKS_OWN)
            continue;
        struct planned_task *used = of_b > of_a ? b : a, *unused = of_b > of_a ? a : b;
        best = of_b > of_a ? next : best;
        unused->skipped = true;
        if (of_a != WICKS_OWN && of_b != WICKS_OWN)
            report_warning(&used->report, WICK_REASON_OTHER, unused->task.input,
                           "is skipped, since %s beside it has the same output",
                           path_name(used->task.input));
    }
}

/* Returns whether any of the tasks from `first` on is left. */
static bool choose_images(wick_plan *plan, size_t first)
{
    struct image *images =
        memory_get(plan->arena.context, plan->task_count - first + 1, sizeof *images);
    plan->out_of_memory |= !images;
    if (!images)
        return false;
    size_t count = 0;
    for (struct planned_task *task = plan->tasks + first; task < plan->tasks + plan->task_count;
         task++)
        if (!task->skipped && task->status == WICK_OK)
            images[count++] = (struct image){task, name_meaning_of(task->task.input)};
    qsort(images, count, sizeof *images, compare_images);
    skip_unwanted_kinds(plan->batch->folders, images, count);
    skip_other_formats(plan, images, count);
    memory_free(plan->arena.context, images);
    while (first < plan->task_count && plan->tasks[first].skipped)
        first++;
    return first < plan->task_count;
}

wick_status plan_add_folder(wick_plan *plan, const char *root, struct watch *watch)
{
    struct search search = {plan, watch, root};
    find_output_folder(&search);
    const size_t first = plan->task_count;
    const struct folder_visitor visitor = {&search, enter_folder, add_file, add_unreadable};
    const wick_status status = folder_walk(&plan->arena, &root, 1, &visitor);
    plan->out_of_memory |= status == WICK_ERROR_MEMORY;
    if (status != WICK_OK || (plan->task_count > first && choose_images(plan, first)))
        return status;
    const bool has_images = plan->task_count > first;
    struct planned_task *planned = plan_add_task(plan, root);
    if (planned)
        planned->status = report_fault(
            &planned->report, WICK_ERROR_FILE, root,
            has_images ? "holds only outputs and other kinds of map; name the files to use"
                       : "holds no file that this command reads");
    return WICK_OK;
}

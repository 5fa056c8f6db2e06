/* Running one operation on many files. */
#ifndef WICK_BATCH_H
#define WICK_BATCH_H

#include "image.h"

WICK_BEGIN_API

/* ---- Patterns ---- */

#define WICK_PATH_BYTES 4096

/* A path with placeholders, and their values. It is expanded in one pass, so braces or a % in a
 * file's name stay as they are. So does any other text in braces. */
typedef struct wick_pattern {
    const char *text;
    const char *input;   /* its stem stands for {name} and its folder for {dir}; may be NULL */
    const char *channel; /* for {channel}; may be NULL */
    bool numbered;       /* then `number` stands for %d or %03d, and % for %% */
    int number;
    /* Where the input lies in a folder that is mirrored, as "a/b/"; may be NULL. Unless the text
     * has {dir}, this goes before the first part of the path that has {name}. */
    const char *subfolder;
    const char *name; /* for {name} instead of the input's stem, as a level's name; may be NULL */
} wick_pattern;

/* Whether it has {name} or {dir}; whether it has %d or %03d. */
bool wick_pattern_needs_input(const char *text);
bool wick_pattern_has_number(const char *text);

/* Fails if a placeholder has no value, or if the path would be too long. */
wick_status wick_pattern_expand(wick_pattern pattern, char path[WICK_PATH_BYTES],
                                wick_report *report);

/* ---- Batches ----
 *
 * One operation on many files. All of it is planned before any work, by the files' identity and not
 * their names: an input that is another's output or map is skipped, and an output that is
 * shared, or that would replace something which the batch reads, is refused. So is one that would
 * replace an image that is skipped, unless it is exactly as wick wrote it. */

#define WICK_BATCH_MAPS 12
#define WICK_BATCH_CHANNELS 4

/* The work on one input, with every pattern expanded. */
typedef struct wick_task {
    const char *input; /* with any #LAYER or :channel; NULL in a batch with no inputs */
    const char *maps[WICK_BATCH_MAPS]; /* NULL where the batch has none */
    /* One for each channel; or the first alone. Their paths are NULL under `own_outputs`, and if
     * the batch has no output. */
    wick_sink outputs[WICK_BATCH_CHANNELS];
    wick_pattern pattern; /* of the outputs, with "DIR/" spelt out, to number frames by */
    wick_source source;   /* the batch's, with `input` for its path and its atlas expanded */
} wick_task;

typedef struct wick_plan wick_plan;

/* Which files are taken from an input that is a folder, and from the folders below it. Maps are
 * told from art by their names, as hero_n.png is beside hero.png. Hidden files and folders are left
 * out, and so is an output folder inside the tree. */
typedef enum wick_folders {
    WICK_FOLDERS_NONE,   /* every input is one task, even a folder or a project of levels */
    WICK_FOLDERS_IMAGES, /* all of them, and levels too */
    WICK_FOLDERS_VECTORS,
    WICK_FOLDERS_ART,
    WICK_FOLDERS_RELIEF, /* art and height maps */
    /* The images named as such maps, or if there are none, all that are not other maps. */
    WICK_FOLDERS_NORMALS,
    WICK_FOLDERS_HEIGHTS,
    WICK_FOLDERS_PACKED
} wick_folders;

typedef struct wick_batch {
    const char *const *inputs;
    size_t input_count; /* with none, there is one task that has no input */
    /* A pattern, a folder (one that exists, or any that ends in a separator), "-", or NULL if the
     * tasks write no files. */
    const char *output;
    const char *extension; /* what a name gets in a folder, and must have in place; NULL: ".png" */
    bool in_place;         /* instead of `output` */
    bool offers_in_place;  /* a refusal may suggest --in-place */
    bool no_clobber;
    wick_compress compress;
    const char *maps[WICK_BATCH_MAPS]; /* patterns for the other files that each task reads */
    const char *channels[WICK_BATCH_CHANNELS]; /* names for {channel}, one for each output */
    bool own_outputs; /* `describe` states all the outputs, as for numbered frames */

    /* Optional: states more of a task's files, with wick_plan_reads and wick_plan_writes. It is
     * called for each input in order, on the caller's thread. If it fails, that task is not run,
     * and its faults are reported unless the input is skipped. */
    wick_status (*describe)(void *user, const wick_task *task, wick_plan *plan,
                            wick_report *report);
    /* Called from many threads at once, each with a report of its own. */
    wick_status (*run)(void *user, wick_context *context, const wick_task *task,
                       wick_report *report);
    void *user;

    /* Optional: a file for Make and Ninja, written once all has succeeded, by which every output
     * depends on every file that is read. */
    const char *depfile;
    wick_folders folders;

    wick_source source; /* the tag, key and sheet for every input; the atlas may be a pattern */
    wick_output_options output_options; /* for every sink */
    /* The tasks can write animations, so an output with %d gives one file for each frame. */
    bool writes_frames;
    /* Optional: how many frames a task has, for those files. By default its images are counted. */
    int (*count_frames)(void *user, const wick_task *task);
} wick_batch;

/* Both copy the path, and expand no placeholder in it. What is read may be an image's name with a
 * #LAYER or a :channel. If memory runs out, the batch fails. */
void wick_plan_reads(wick_plan *plan, const char *path);
void wick_plan_writes(wick_plan *plan, const char *path);

/* A task that fails does not stop the rest. Faults come in the inputs' order, and the status is
 * that of the first task to fail in that order, or WICK_CANCELLED. */
wick_status wick_batch_run(wick_context *context, const wick_batch *batch, wick_report *report);

/* Gets the status of each round of a watch. The faults are in the watch's report, which it should
 * clear. */
typedef void wick_watch_callback(void *user, wick_status status);

/* Runs the batch now, and each task again whenever a file that it reads changes, until the context
 * is cancelled. Only wrong usage in the first round ends the watch sooner. */
wick_status wick_batch_watch(wick_context *context, const wick_batch *batch,
                             wick_watch_callback *on_round, void *user, wick_report *report);

WICK_END_API

#endif

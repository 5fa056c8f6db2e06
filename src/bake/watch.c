/* Bakes again when a file changes. Files are polled by name, which works on every system and share,
 * and sees an editor that saves by renaming. */
#include "bake/order.h"

#include "base/path.h"
#include "base/report.h"
#include "base/system.h"

static const double poll_seconds = 0.02;

/* Any change to any of the files changes this, but for one chance in 2^64. */
typedef uint64_t fingerprint;

static fingerprint add_file(fingerprint sum, const char *path)
{
    const struct file_facts facts = system_file_facts(path);
    const uint64_t words[] = {facts.kind, facts.number, facts.bytes, (uint64_t)facts.changed};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        sum = (sum ^ words[i]) * UINT64_C(0x9e3779b97f4a7c15);
        sum ^= sum >> 32;
    }
    return sum;
}

static fingerprint add_files(fingerprint sum, const struct path_list *files)
{
    for (size_t i = 0; i < files->count; i++)
        sum = add_file(sum, files->items[i]);
    return sum;
}

/* What goes wrong here goes wrong again in the bake, which reports it. */
static void list_files(wick_context *context, const wick_bake_order *order,
                       struct order_files *files)
{
    wick_scene *scene = NULL;
    order_files_clear(files);
    if (wick_scene_load(context, order->scene, &order->overrides, &scene, NULL) == WICK_OK)
        order_list_files(context, order, scene, files, NULL);
    wick_scene_free(scene);
}

/* Returns once the files have changed and then rested, so that a save has time to finish. */
static void wait_for_change(wick_context *context, const char *scene, const struct path_list *reads,
                            fingerprint baked)
{
    for (fingerprint last = baked; !wick_context_cancelled(context);) {
        system_sleep(poll_seconds);
        const fingerprint now = add_files(add_file(0, scene), reads);
        if (now != baked && now == last)
            return;
        last = now;
    }
}

static const char *misuse_of(const wick_bake_order *order)
{
    bool streams = path_is_stream(order->scene);
    streams |= path_is_stream(order->output);
    streams |= path_is_stream(order->options.cells.atlas);
    for (size_t i = 0; i < order->color_count; i++)
        streams |= path_is_stream(order->colors[i]);
    for (int map = 0; map < WICK_MAP_COUNT; map++)
        streams |= path_is_stream(order->overrides.maps[map]);
    if (streams)
        return "`watch` needs files, not standard input or output";
    return order->no_clobber ? "`watch` replaces the output, which `no_clobber` forbids" : NULL;
}

wick_status wick_bake_watch(wick_context *context, const wick_bake_order *order,
                            void (*heard)(void *user, wick_status status), void *user,
                            wick_report *report)
{
    const char *misuse = misuse_of(order);
    if (misuse)
        return report_misuse(report, misuse);
    struct order_files files = {{context}};
    wick_status status = WICK_OK;
    for (bool first = true; !wick_context_cancelled(context); first = false) {
        /* Each file is looked at before it is read, so a save during the bake is not missed. */
        const fingerprint scene = add_file(0, order->scene);
        list_files(context, order, &files);
        const fingerprint baked = add_files(scene, &files.reads);
        status = wick_bake_files(context, order, report);
        if (status == WICK_CANCELLED || (first && status == WICK_ERROR_USAGE))
            break;
        heard(user, status);
        wait_for_change(context, order->scene, &files.reads, baked);
    }
    order_files_clear(&files);
    return wick_context_cancelled(context) ? WICK_CANCELLED : status;
}

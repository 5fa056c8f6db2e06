/* The files of one check. Each is there once, however many ways lead to it. */
#ifndef CHECK_DISCOVERY_INVENTORY_H
#define CHECK_DISCOVERY_INVENTORY_H

#include "check/asset.h"
#include "check/config.h"

struct inventory {
    struct arena arena;
    struct config config;
    struct asset **assets;
    size_t count, capacity;
    struct entry *entries; /* a hash table */
    size_t entry_count, entry_capacity;
    size_t passed_over;
    wick_status status; /* only lack of memory or cancellation */
};

/* What is known of one name in one folder. The name "" stands for the folder. */
struct entry {
    uint64_t device, number;
    const char *name;
    struct asset *asset;
    bool is_walked; /* of a file: it has been counted, as checked or as passed over */
    bool is_listed; /* of a folder: its images are there as neighbours, at least */
};

/* ---- inventory.c ---- */

/* Finds or makes an entry, which may move at the next call. NULL if memory runs out. */
struct entry *inventory_entry(struct inventory *inventory, struct file_facts folder,
                              const char *name);
/* Finds or makes the asset for a path in `folder`. NULL if it is excluded, or memory runs out. */
struct asset *inventory_asset(struct inventory *inventory, struct file_facts folder,
                              const char *path);
/* Makes an asset that no other path can lead to. */
struct asset *inventory_add(struct inventory *inventory, const char *path,
                            wick_check_settings settings);
void inventory_sort(struct inventory *inventory, int (*compare)(const void *, const void *));
void inventory_free(struct inventory *inventory);

/* ---- walk.c ---- */

/* Adds the files that are named or lie in the named folders, and the images beside those named. */
void inventory_gather(struct inventory *inventory, const char *const *paths, size_t count);

/* ---- sets.c ---- */

/* Before images are read: adds the maps of the scenes, and pairs up the maps of each set. */
void sets_link(struct inventory *inventory);
/* After, with the assets in the order that sets_link left. */
void sets_check_sizes(struct inventory *inventory);

#endif

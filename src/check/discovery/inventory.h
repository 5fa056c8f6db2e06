/* The files of one check. Each is there once, however many paths lead to it. */
#ifndef CHECK_DISCOVERY_INVENTORY_H
#define CHECK_DISCOVERY_INVENTORY_H

#include "check/asset.h"
#include "check/discovery/settings.h"

struct inventory {
    struct arena arena;
    struct config config;
    struct asset **assets;
    size_t count, capacity;
    struct entry *entries; /* a hash table */
    size_t entry_count, entry_capacity;
    size_t skipped;
    wick_status status; /* only lack of memory or cancellation */
};

/* What is known of one name in one folder. The name "" stands for the folder. */
struct entry {
    uint64_t device, number;
    const char *name;
    struct asset *asset;
    bool is_walked; /* of a file: it has been counted, as checked or as skipped */
    bool is_listed; /* of a folder: all its images are in the inventory */
};

/* Finds or makes an entry, which may move at the next call. NULL if memory runs out. */
struct entry *inventory_entry(struct inventory *inventory, struct file_facts folder,
                              const char *name);
/* Finds or makes the asset for a path in `folder`. NULL if it is excluded, or memory runs out. */
struct asset *inventory_asset(struct inventory *inventory, struct file_facts folder,
                              const char *path);
/* Makes an asset that no other path can lead to. */
struct asset *inventory_add(struct inventory *inventory, const char *path,
                            wick_check_settings settings);
/* Makes an asset for a path that could not be opened, with errno's reason as its finding. */
void inventory_add_unreachable(struct inventory *inventory, const char *path);
void inventory_sort(struct inventory *inventory, int (*compare)(const void *, const void *));
void inventory_free(struct inventory *inventory);

#endif

/* Which file a path means, whether or not it exists yet. */
#ifndef BATCH_IDENTITY_H
#define BATCH_IDENTITY_H

#include "base/memory.h"
#include "base/system.h"

/* Equal for any two ways to name one file: through links, "." and "..". */
struct identity {
    struct file_facts nearest; /* the file, or else the last folder in its path that exists */
    const char *rest;          /* the path below that folder; empty if the file exists */
};

static inline bool identity_exists(const struct identity *identity)
{
    return !*identity->rest;
}

/* False if memory runs out. */
bool identity_find(struct arena *arena, const char *path, struct identity *identity);
int identity_compare(const struct identity *a, const struct identity *b);

#endif

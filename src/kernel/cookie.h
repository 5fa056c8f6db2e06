/* A hand-drawn light shape, stretched over the light's square. */
#ifndef KERNEL_COOKIE_H
#define KERNEL_COOKIE_H

#include "kernel/respond.h"

struct cookie_kernels {
    /* Writes span->tint, or for a grey cookie only its first plane. */
    void (*project)(struct span *span, struct range range, const struct beam *beam);
};

DECLARE_KERNELS(cookie);

#endif

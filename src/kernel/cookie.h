/* A hand-drawn light shape, stretched over the light's square. */
#ifndef KERNEL_COOKIE_H
#define KERNEL_COOKIE_H

#include "kernel/respond.h"

struct cookie_kernels {
    /* Multiplies span->reach by a grey cookie, or writes a coloured one to span->tint. */
    void (*project)(struct span *span, struct range range, const struct beam *beam);
};

DECLARE_KERNELS(cookie);

#endif

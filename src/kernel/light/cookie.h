/* A hand-drawn light shape, stretched over the light's square. */
#ifndef KERNEL_LIGHT_COOKIE_H
#define KERNEL_LIGHT_COOKIE_H

#include "kernel/light/respond.h"

struct cookie_kernels {
    /* Writes span->tint, or for a grey cookie only its first plane. */
    void (*project)(struct span *span, struct range range, const struct light_shape *shape);
};

DECLARE_KERNELS(cookie);

#endif

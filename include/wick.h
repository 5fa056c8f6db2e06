/* libwick: normal maps, channel packing and lighting for 2D games, on the CPU.
 *
 * These comments are the contract; libwick(3) has a guided tour.
 *
 * Failure.    A call that can fail returns a wick_status and adds what went wrong to the caller's
 *             report, which may be NULL. A failed call leaves no output and nothing to free.
 * Ownership.  What a *_create, *_load or *_read call makes, the matching *_free releases; each
 *             takes NULL. Everything else is borrowed for the call unless its comment says more.
 * Settings.   Start from the struct's *_defaults function and change what you need.
 * Threads.    Any number of threads may share a context. Other objects serve one call at a time
 *             unless that call takes them as const.
 * Results.    Pixels are the same on every CPU, compiler and thread count.
 *
 * The library never prints and never exits. */
#ifndef WICK_H
#define WICK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(default)
#endif

#define WICK_VERSION "0.1.0"

// clang-format off
#include "wick/core.h"
#include "wick/fields.h"
#include "wick/image.h"
#include "wick/batch.h"
#include "wick/sheet.h"
#include "wick/normal.h"
#include "wick/maps.h"
#include "wick/light.h"
#include "wick/tiles.h"
#include "wick/renderer.h"
#include "wick/scene.h"
#include "wick/bake.h"
#include "wick/check.h"
// clang-format on

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif

/* libwick: normal maps, channel packing and lighting for 2D games, on the CPU.
 *
 * This header includes all those in wick/, whose comments are the contract;
 * libwick(3) has a guided tour.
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

#include "wick/bake.h"
#include "wick/base.h"
#include "wick/batch.h"
#include "wick/check.h"
#include "wick/fields.h"
#include "wick/image.h"
#include "wick/light.h"
#include "wick/maps.h"
#include "wick/scene.h"
#include "wick/tiles.h"

#endif

/* The peer: a scene as a GLSL shader on Mesa's llvmpipe. */
#ifndef BENCH_COMMON_SHADER_H
#define BENCH_COMMON_SHADER_H

#include "wick.h"

struct shader;

/* Takes RGBA8 colour and normal maps, one map for both specular and gloss, and up to 8 point lights
 * with a radius. With a GRAY8 height map, each pixel walks to each light. The maps are uploaded
 * here, once. */
struct shader *shader_create(const wick_setup *setup);
/* For a contender. Draws the frame and waits for it, without reading it back. */
void shader_draw(void *shader, int round);
wick_view shader_picture(struct shader *shader);

#endif

/* stb_image, with only its TGA and BMP decoders, and private to the one file that includes this.
 * Its allocator hooks take no argument of ours, so its memory is the C library's. */
#ifndef CODEC_STB_H
#define CODEC_STB_H

#define STB_IMAGE_STATIC
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_FAILURE_STRINGS
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif

/* It declares functions for the decoders that are left out. */
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

#endif

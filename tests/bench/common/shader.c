#include "bench/common/shader.h"

#include "bench/common/bench.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct shader {
    OSMesaContext context;
    wick_view target;
};

static const char vertex_source[] =
    "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }\n";

/* The count of lights is a constant, so the loop unrolls; all that is the same for every pixel is
 * worked out beforehand; and no texture is filtered. */
static const char fragment_source[] =
    "uniform sampler2D colors, normals, packs, heights;\n"
    "uniform vec4 place[LIGHTS];\n" /* w is 1 / radius^2 */
    "uniform vec3 diffuse[LIGHTS], specular[LIGHTS], ambient;\n"
    "uniform float scale;\n"
    "out vec4 result;\n"
    "float seen(vec3 from, vec3 path) {\n"
    "    float steps = max(abs(path.x), abs(path.y));\n"
    "    vec3 stride = path / steps;\n"
    "    for (float i = 1.0; i < steps; i++) {\n"
    "        vec3 at = from + stride * i;\n"
    "        if (texelFetch(heights, ivec2(at.xy + 0.5), 0).r * scale > at.z) return 0.0;\n"
    "    }\n"
    "    return 1.0;\n"
    "}\n"
    "void main() {\n"
    "    ivec2 pixel = ivec2(gl_FragCoord.xy);\n"
    "    vec4 color = texelFetch(colors, pixel, 0);\n"
    "    vec3 n = normalize((texelFetch(normals, pixel, 0).xyz - 0.5) * vec3(1, -1, 1));\n"
    "    vec2 pack = texelFetch(packs, pixel, 0).rg;\n"
    "    float gloss = pack.g * 255.0;\n"
    "    vec3 at = vec3(pixel, SHADOWS ? texelFetch(heights, pixel, 0).r * scale : 0.0);\n"
    "    vec3 lit = ambient, shine = vec3(0);\n"
    "    for (int i = 0; i < LIGHTS; i++) {\n"
    "        vec3 path = place[i].xyz - at, l = normalize(path);\n"
    "        float k = max(1.0 - dot(path.xy, path.xy) * place[i].w, 0.0) * max(dot(n, l), 0.0);\n"
    "        if (SHADOWS) k *= seen(at, path);\n"
    "        float c = dot(n, normalize(l + vec3(0, 0, 1)));\n"
    "        lit += diffuse[i] * k;\n"
    "        shine += specular[i] * (k * pow(max(c, 1e-9), gloss));\n"
    "    }\n"
    "    result = vec4(color.rgb * lit + pack.r * shine, color.a);\n"
    "}\n";

static void attach(GLuint program, GLenum type, const char *head, const char *body)
{
    const GLuint stage = glCreateShader(type);
    glShaderSource(stage, 2, (const char *[]){head, body}, NULL);
    glCompileShader(stage);
    glAttachShader(program, stage);
}

static GLuint build_program(const wick_setup *setup)
{
    char head[100];
    snprintf(head, sizeof head, "#version 330 core\n#define LIGHTS %d\n#define SHADOWS %s\n",
             setup->light_count, setup->maps[WICK_MAP_HEIGHT].pixels ? "true" : "false");
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, head, vertex_source);
    attach(program, GL_FRAGMENT_SHADER, head, fragment_source);
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    bench_require(linked, "building the shader");
    glUseProgram(program);
    return program;
}

static void upload(GLuint program, int unit, const char *name, wick_view map)
{
    const bool gray = map.format == WICK_GRAY8;
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, gray ? GL_R8 : GL_RGBA8, map.width, map.height, 0,
                 gray ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE, map.pixels);
    glUniform1i(glGetUniformLocation(program, name), unit);
}

static void set_color(GLint location, wick_color color, wick_color times, double factor)
{
    glUniform3f(location, (float)(color.r * times.r * factor), (float)(color.g * times.g * factor),
                (float)(color.b * times.b * factor));
}

static void set_lights(GLuint program, const wick_setup *setup)
{
    const wick_material *material = &setup->material;
    set_color(glGetUniformLocation(program, "ambient"), setup->ambient, material->ambient, 1);
    glUniform1f(glGetUniformLocation(program, "scale"), (float)setup->height_scale);
    for (int i = 0; i < setup->light_count; i++) {
        const wick_light *light = &setup->lights[i];
        glUniform4f(glGetUniformLocation(program, "place") + i, (float)light->position.x,
                    (float)light->position.y, (float)light->position.z,
                    (float)(1 / (light->radius * light->radius)));
        set_color(glGetUniformLocation(program, "diffuse") + i, light->color, material->diffuse,
                  light->intensity);
        set_color(glGetUniformLocation(program, "specular") + i, light->color, material->specular,
                  light->intensity);
    }
}

static void make_current(const struct shader *shader)
{
    if (OSMesaGetCurrentContext() != shader->context)
        bench_require(
            OSMesaMakeCurrent(shader->context, shader->target.pixels, GL_UNSIGNED_BYTE, 1, 1),
            "starting OSMesa");
}

/* OSMesa copies its own buffer to the caller's on every glFinish, so the frame goes elsewhere. */
static void bind_frame(wick_size size)
{
    GLuint frame, storage, vertices;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size.width, size.height);
    glGenFramebuffers(1, &frame);
    glBindFramebuffer(GL_FRAMEBUFFER, frame);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage);
    glViewport(0, 0, size.width, size.height);
    glGenVertexArrays(1, &vertices);
    glBindVertexArray(vertices);
}

struct shader *shader_create(const wick_setup *setup)
{
    static const int attributes[] = {OSMESA_PROFILE,
                                     OSMESA_CORE_PROFILE,
                                     OSMESA_CONTEXT_MAJOR_VERSION,
                                     3,
                                     OSMESA_CONTEXT_MINOR_VERSION,
                                     3,
                                     0};
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    setenv("LP_NUM_THREADS", (const char[]){'0' + BENCH_THREADS, 0}, 1);
    struct shader *shader = malloc(sizeof *shader);
    bench_require(shader, "getting memory");
    shader->context = OSMesaCreateContextAttribs(attributes, NULL);
    shader->target = bench_view(setup->size.width, setup->size.height, WICK_RGBA8);
    make_current(shader);
    bench_require(strstr((const char *)glGetString(GL_RENDERER), "llvmpipe"), "finding llvmpipe");
    bind_frame(setup->size);
    const GLuint program = build_program(setup);
    upload(program, 0, "colors", setup->maps[WICK_MAP_COLOR]);
    upload(program, 1, "normals", setup->maps[WICK_MAP_NORMAL]);
    upload(program, 2, "packs", setup->maps[WICK_MAP_SPECULAR]);
    if (setup->maps[WICK_MAP_HEIGHT].pixels)
        upload(program, 3, "heights", setup->maps[WICK_MAP_HEIGHT]);
    set_lights(program, setup);
    return shader;
}

void shader_draw(void *shader, int round)
{
    (void)round;
    make_current(shader);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glFinish();
}

wick_view shader_picture(struct shader *shader)
{
    const wick_view target = shader->target;
    make_current(shader);
    glReadPixels(0, 0, target.width, target.height, GL_RGBA, GL_UNSIGNED_BYTE, target.pixels);
    return target;
}

#include "figure/gpu/program.h"

#include <epoxy/gl.h>
#include <glib/gi18n.h>
#include <stddef.h>

#include "figure-shader.h"
#include "figure/gpu/gpu.h"
#include "figure/gpu/uniforms.h"

#define LOG_BYTES 200
#define SHARED(name)                                                                               \
    { #name, name }
#define BLOCK(name, member)                                                                        \
    { name, offsetof(Uniforms, member), sizeof(((Uniforms *)NULL)->member) }

static const struct {
    const char *name;
    int value;
} CONSTANTS[] = {
    SHARED(SCENE_MAX_PARTS), SHARED(SCENE_MAX_MARKS), SHARED(PART_BODY),  SHARED(PART_EYE),
    SHARED(PART_PLATE),      SHARED(PART_ROD),        SHARED(PART_SHELL), SHARED(MARK_SPOT),
    SHARED(MARK_CURVE),      SHARED(MARK_SPIRAL),
};

static const struct {
    const char *name;
    GLintptr offset;
    GLsizeiptr size;
} BLOCKS[] = {BLOCK("Setting", setting), BLOCK("Shapes", shapes), BLOCK("Coats", coats)};

/* One triangle that covers the surface. */
static const char VERTEX_SHADER[] =
    "void main() {\n"
    "    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);\n"
    "}\n";

static char *write_preamble(void) {
    GString *text = g_string_new("#version 300 es\n");
    for (int i = 0; i < LENGTH_OF(CONSTANTS); i++) {
        g_string_append_printf(text, "#define %s %d\n", CONSTANTS[i].name, CONSTANTS[i].value);
    }
    g_string_append_printf(text, "#define WORD_ORDER %s\n#line 1\n",
                           G_BYTE_ORDER == G_LITTLE_ENDIAN ? "bgra" : "argb");
    return g_string_free(text, false);
}

static bool refuse(char *log, GError **error) {
    g_autofree char *line = g_utf8_make_valid(g_strstrip(g_strdelimit(log, "\r\n", ' ')), -1);
    g_set_error(error, GPU_ERROR, 0, _("the driver refused the shader: %s"), line);
    return false;
}

static bool attach(GLuint program, GLenum stage, const char *source, GError **error) {
    g_autofree char *preamble = write_preamble();
    char log[LOG_BYTES] = "";
    GLint is_compiled = false;
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *[]){preamble, source}, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return is_compiled || refuse(log, error);
}

static bool link_program(GLuint program, GError **error) {
    char log[LOG_BYTES] = "";
    GLint is_linked = false;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return is_linked || refuse(log, error);
}

bool program_install(GError **error) {
    GLuint program = glCreateProgram();
    if (!attach(program, GL_VERTEX_SHADER, VERTEX_SHADER, error) ||
        !attach(program, GL_FRAGMENT_SHADER, FIGURE_SHADER, error) ||
        !link_program(program, error)) {
        return false;
    }
    glUseProgram(program);

    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_UNIFORM_BUFFER, buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof(Uniforms), NULL, GL_STREAM_DRAW);
    for (int i = 0; i < LENGTH_OF(BLOCKS); i++) {
        glUniformBlockBinding(program, glGetUniformBlockIndex(program, BLOCKS[i].name), i);
        glBindBufferRange(GL_UNIFORM_BUFFER, i, buffer, BLOCKS[i].offset, BLOCKS[i].size);
    }
    return true;
}

#pragma once

#include <glib.h>
#include <stdbool.h>

/* Compiles the shader, and leaves it in use with a buffer for one Uniforms bound to its blocks. */
bool program_install(GError **error);

#pragma once

// The one way to include OpenGL.
#ifdef MOTES_GLAD_1
#include <glad/glad.h>
#else
#include <glad/gl.h>
#endif

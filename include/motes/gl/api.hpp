#pragma once

// The one way to include OpenGL.
#include <glad/gl.h>

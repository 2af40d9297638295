#version 330 core
#include "blur.glsl"

in vec2 uv;
uniform sampler2D source;

out vec4 result;

void main() {
    result = vec4(blurred(source, uv, 0.8), 0.0);
}

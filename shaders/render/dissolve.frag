#version 330 core
// Stretches a picture over the target.
in vec2 uv;
uniform sampler2D source;
out vec4 result;

void main() {
    result = textureLod(source, uv, 0.0);
}

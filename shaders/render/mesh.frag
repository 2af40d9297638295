#version 330 core

in vec3 color;
in vec3 inset;
uniform float opacity;
uniform float weight;

out vec4 result;

void main() {
    result = vec4(color * weight, 1.0) * opacity * clamp(min(inset.x, min(inset.y, inset.z)), 0.0, 1.0);
}

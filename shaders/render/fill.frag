#version 330 core
// For a pass that only blends.
out vec4 result;

void main() {
    result = vec4(0.0);
}

#version 330 core
#include "resample.glsl"

uniform float gain;

out vec4 result;

void main() {
    result = resampled() * gain;
}

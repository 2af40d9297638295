#version 430 core
// Adds to each run that scan.comp summed the total of all the runs before it.
layout(local_size_x = 256) in;
#include "compute.glsl"

layout(std430, binding = 0) restrict buffer Numbers { uvec4 numbers[]; };
layout(std430, binding = 1) restrict readonly buffer Carries { uint carries[]; };

void main() {
    numbers[invocation_index()] += carries[group_index()];
}

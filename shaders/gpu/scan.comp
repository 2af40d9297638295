#version 430 core
// Replaces each run of 1024 numbers by its exclusive prefix sums, and notes the run's total.
layout(local_size_x = 256) in;
#include "compute.glsl"

layout(std430, binding = 0) restrict buffer Numbers { uvec4 numbers[]; }; // whole runs
layout(std430, binding = 1) restrict writeonly buffer Totals { uint totals[]; };

shared uint sums[2][gl_WorkGroupSize.x];

void main() {
    uint lane = gl_LocalInvocationID.x;
    uvec4 own = numbers[invocation_index()];
    uvec4 before = uvec4(0u, own.x, own.x + own.y, own.x + own.y + own.z);
    uint own_total = before.w + own.w;
    uint sum = own_total;
    for (uint stride = 1u, side = 0u; stride < gl_WorkGroupSize.x; stride *= 2u, side ^= 1u) {
        sums[side][lane] = sum;
        synchronise();
        if (lane >= stride) sum += sums[side][lane - stride];
    }
    numbers[invocation_index()] = before + (sum - own_total);
    if (lane == gl_WorkGroupSize.x - 1u) totals[group_index()] = sum;
}

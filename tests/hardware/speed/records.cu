// Each moves 524,288 particles of eight floats.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define N (1 << 19)
struct Particle { float x, y, z, mass, vx, vy, vz, charge; };
__global__ void by_member(float* p) {
    Particle& own = ((Particle*)p)[INDEX];
    own.x += own.vx;
    own.y += own.vy;
    own.z += own.vz;
}
__global__ void by_copy(float* p) {
    Particle own = ((Particle*)p)[INDEX];
    own.x += own.vx;
    own.y += own.vy;
    own.z += own.vz;
    ((Particle*)p)[INDEX] = own;
}
__global__ void by_vectors(float* p) {
    float4* own = (float4*)p + 2 * INDEX;
    float4 at = own[0], speed = own[1];
    own[0] = make_float4(at.x + speed.x, at.y + speed.y, at.z + speed.z, at.w);
}
__global__ void by_columns(float* p) {
    int i = INDEX;
    for (int axis = 0; axis < 3; axis++) p[axis * N + i] += p[(axis + 4) * N + i];
}

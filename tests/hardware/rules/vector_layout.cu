// The sizes and alignments of CUDA's vectors, and what they do to a struct.
template <class T> __device__ int shape() { return sizeof(T) * 100 + alignof(T); }
struct Particle { float mass; float4 position; float3 speed; };
struct Pixel { char tag; uchar4 colour; uchar3 rgb; short2 at; };
__global__ void vector_layout(const int* in, int* out) {
    out[0] = shape<char2>(); out[1] = shape<uchar3>(); out[2] = shape<char4>(); out[3] = shape<short3>(); out[4] = shape<ushort4>(); out[5] = shape<int1>();
    out[6] = shape<int2>(); out[7] = shape<float3>(); out[8] = shape<uint4>(); out[9] = shape<long2>(); out[10] = shape<double2>(); out[11] = shape<double3>();
    out[12] = shape<double4>(); out[13] = shape<dim3>(); out[14] = shape<Particle>(); out[15] = shape<Pixel>();
    dim3 d(in[0]);
    uint3 u = d;
    float4 part = {1.0f, 2.0f};
    out[16] = u.x * 100 + u.y * 10 + u.z; out[17] = part.y + part.w;
}

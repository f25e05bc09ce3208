// Comes before any other part.
#define D __device__
#define HD __host__ __device__
#define DC __host__ __device__ constexpr

// Comes before any other part.
#define D __device__
#define DC __device__ constexpr

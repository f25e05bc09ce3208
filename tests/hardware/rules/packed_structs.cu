// Packing removes padding, and the fields still read and write.
#pragma pack(push, 1)
struct Header { char tag; int size; short kind; };
#pragma pack(2)
struct Even { char tag; double v; };
#pragma pack(pop)
struct Usual { char tag; int size; };
struct __attribute__((packed)) Record { char tag; long long id; };
__device__ Header headers[2];
__global__ void packed_structs(const int* in, int* out) {
    out[0] = sizeof(Header); out[1] = sizeof(Even); out[2] = alignof(Even); out[3] = sizeof(Usual); out[4] = sizeof(Record);
    headers[in[1] - 1].size = 0x01020304 * in[0];
    out[5] = headers[1].size; out[6] = ((unsigned char*)headers)[in[3] + 2];
}

typedef float Matrix[2][3];
__constant__ int cube[2][2][3] = {{{1, 2, 3}, {4}}, {{7, 8}, {10, 11, 12}}};
__device__ float row_sum(const float row[], int n) { float s = 0; while (n--) s += *row++; return s; }
__device__ float column_sum(float m[][3], int rows, int x) { return rows == 2 ? m[0][x] + m[1][x] : 0; }
__device__ float corner(const Matrix m) { return m[1][2]; }
__device__ float last(float (&row)[3]) { return row[2]; }
__global__ void matrices(float flat[], float* out) {
    __shared__ Matrix tile;
    int x = threadIdx.x, y = threadIdx.y;
    float (*rows)[3] = (float (*)[3])flat, *o = out + 8 * (y * 3 + x);
    tile[y][x] = rows[1 - y][x] * 2;
    __syncthreads();
    int local[][2] = {1, 2, 3, 4, 5};
    local[x][y] += 10;
    float (*next)[3] = tile; next++;
    *o++ = row_sum(tile[y], 3); *o++ = column_sum(tile, 2, x); *o++ = corner(tile) + last(tile[0]); *o++ = (*next)[x];
    *o++ = *(*(tile + y) + x); *o++ = cube[y][x & 1][x]; *o++ = local[2][1] + local[1][0] + sizeof local;
    *o++ = next - tile + (&tile[y][x] - &tile[y][0]);
}

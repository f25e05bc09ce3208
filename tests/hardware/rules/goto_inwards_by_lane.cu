// Lanes enter loops, branches and switches in their middles, each by its own way.
__global__ void goto_inwards_by_lane(const int* in, int* out) {
    int t = threadIdx.x, count = in[t] + 1, sum = 0, trips = (count + 3) / 4, i = 5;
    out += 4 * t;
    switch (count % 4) {
        case 0: do { sum += 1;
        case 3: sum += 10;
        case 2: sum += 100;
        case 1: sum += 1000;
        } while (--trips > 0);
    }
    out[0] = sum; sum = 0;
    if (t % 3 == 0) goto middle;
    for (i = 0; i < 7; i++) { sum += 100; if (i == t) continue; middle: sum += i; }
    out[1] = sum; sum = 0;
    if (t & 1) { sum = 1; if (t & 2) goto other; sum += 10; } else if (t > 4) { sum = 2; other: sum += 100; } else sum = 3;
    out[2] = sum; sum = 0;
    if (t == 7) goto late;
    switch (t) { case 0: early: sum += 1; break; case 1: sum += 10; goto early; default: sum += 100; late: sum += 1000; case 2: sum += 5; }
    out[3] = sum;
}

// Every lane takes a path of its own.
__global__ void worst_case() {
  int tx = threadIdx.x;
  switch (tx) {
    case 0: doWork(1); break;
    case 1: doWork(1); break;
    case 2: doWork(1); break;
    case 3: doWork(1); break;
    case 4: doWork(1); break;
    case 5: doWork(1); break;
    case 6: doWork(1); break;
    case 7: doWork(1); break;
    case 8: doWork(1); break;
    case 9: doWork(1); break;
    case 10: doWork(1); break;
    case 11: doWork(1); break;
    case 12: doWork(1); break;
    case 13: doWork(1); break;
    case 14: doWork(1); break;
    case 15: doWork(1); break;
    case 16: doWork(1); break;
    case 17: doWork(1); break;
    case 18: doWork(1); break;
    case 19: doWork(1); break;
    case 20: doWork(1); break;
    case 21: doWork(1); break;
    case 22: doWork(1); break;
    case 23: doWork(1); break;
    case 24: doWork(1); break;
    case 25: doWork(1); break;
    case 26: doWork(1); break;
    case 27: doWork(1); break;
    case 28: doWork(1); break;
    case 29: doWork(1); break;
    case 30: doWork(1); break;
    case 31: doWork(1); break;
  }
}

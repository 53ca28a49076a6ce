int overlap(int a, int b, int c, int d) {
    if (a > b || c > d) return -1;
    int start = a > c ? a : c;
    int end = b < d ? b : d;
    if (start > end) return 0;
    return end - start + 1;
}

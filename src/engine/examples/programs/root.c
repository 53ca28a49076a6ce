int root(int n) {
    int low = 0, high = 512;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (middle * middle <= n) low = middle;
        else high = middle;
    }
    return low;
}

int median(int a, int b, int c) {
    int middle = c;
    if (b < c) {
        if (a < b) middle = b;
        else if (a < c) middle = a;
    } else {
        if (a > b) middle = b;
        else if (a > c) middle = a;
    }
    return middle;
}

int roots(int a, int b, int c) {
    if (a == 0) {
        if (b != 0) return 1;
        return c == 0 ? -1 : 0;
    }
    int discriminant = b * b - 4 * a * c;
    if (discriminant > 0) return 2;
    if (discriminant == 0) return 1;
    return 0;
}

/* x to the power y. */
double power(int x, int y) {
    int count;
    if (y < 0)
        count = -y;
    else
        count = y;
    double z = 1;
    while (count != 0) {
        z = z * x;
        count = count - 1;
    }
    if (y < 0)
        z = 1 / z;
    return z;
}

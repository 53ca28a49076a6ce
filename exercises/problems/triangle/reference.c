#define MIN_SIDE 1
#define MAX_SIDE 200

enum kind { EQUILATERAL, ISOSCELES, SCALENE, NOT_A_TRIANGLE, OUT_OF_RANGE };

enum kind triangle(int a, int b, int c) {
    if (a < MIN_SIDE || a > MAX_SIDE)
        return OUT_OF_RANGE;
    if (b < MIN_SIDE || b > MAX_SIDE)
        return OUT_OF_RANGE;
    if (c < MIN_SIDE || c > MAX_SIDE)
        return OUT_OF_RANGE;
    if (a >= b + c || b >= a + c || c >= a + b)
        return NOT_A_TRIANGLE;
    if (a == b && b == c)
        return EQUILATERAL;
    if (a == b || a == c || b == c)
        return ISOSCELES;
    return SCALENE;
}

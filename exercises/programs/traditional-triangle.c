enum kind { EQUILATERAL, ISOSCELES, SCALENE, NOT_A_TRIANGLE };

enum kind triangle(int a, int b, int c) {
    int match = 0;
    if (a == b) match = match + 1;
    if (a == c) match = match + 2;
    if (b == c) match = match + 3;
    if (match == 0) {
        if (a + b <= c) return NOT_A_TRIANGLE;
        if (b + c <= a) return NOT_A_TRIANGLE;
        if (a + c <= b) return NOT_A_TRIANGLE;
        return SCALENE;
    }
    if (match == 1) {
        if (a + b <= c) return NOT_A_TRIANGLE;
        return ISOSCELES;
    }
    if (match == 2) {
        if (a + c <= b) return NOT_A_TRIANGLE;
        return ISOSCELES;
    }
    if (match == 3) {
        if (b + c <= a) return NOT_A_TRIANGLE;
        return ISOSCELES;
    }
    return EQUILATERAL;
}

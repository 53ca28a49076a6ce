#include <stdio.h>
int main() {
    int a, b, c;
    char again;
    do {
        printf("Sides: ");
        scanf("%d %d %d", &a, &b, &c);
        if (a < 1 || b < 1 || c < 1 || a > 200 || b > 200 || c > 200) printf("Out of range\n");
        else if (a + b <= c || a + c <= b || b + c <= a) printf("The triangle cannot be formed\n");
        else if (a == b && b == c) printf("It is an equilateral triangle\n");
        else if (a == b || b == c || a == c) printf("It is an isosceles triangle\n");
        else printf("It is a scalene triangle\n");
        printf("Again (y/n)? ");
        scanf(" %c", &again);
    } while (again == 'y');
    printf("Goodbye\n");
}

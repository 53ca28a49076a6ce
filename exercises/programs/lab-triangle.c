#include <stdio.h>

int main()
{
    int a, b, c;
    printf("Enter the three sides: ");
    scanf("%d%d%d", &a, &b, &c);
    if (a < 1 || a > 200 || b < 1 || b > 200 || c < 1 || c > 200)
        printf("Out of range\n");
    else if (a > b + c || b > a + c || c > a + b)
        printf("Not a triangle\n");
    else if (a == b && b == c)
        printf("Equilateral triangle\n");
    else if (a == b || b == c || a == c)
        printf("Isosceles triangle\n");
    else
        printf("Scalene triangle\n");
    return 0;
}

#include <stdio.h>
#include <math.h>
int main(void) {
    double a, b, c;
    scanf("%lf %lf %lf", &a, &b, &c);
    double d = pow(b, 2) - 4 * a * c;
    if (a == 0) printf("Not a quadratic\n");
    else if (d < 0) printf("No real roots\n");
    else printf("Roots: %.2lf and %.2lf\n", (-b + sqrt(d)) / (2 * a), (-b - sqrt(d)) / (2 * a));
    return 0;
}

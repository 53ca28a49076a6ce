#include <stdio.h>
long factorial(int n) { return n == 0 ? 1 : n * factorial(n - 1); }
int main() {
    printf("5! = %ld\n", factorial(5));
    return 0;
}

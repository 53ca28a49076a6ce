#include <stdio.h>
int main() {
    char op;
    int x, y;
    printf("Operator? ");
    scanf(" %c", &op);
    scanf("%d %d", &x, &y);
    switch (op) {
    case '+': printf("%d\n", x + y); break;
    case '-': printf("%d\n", x - y); break;
    case '/': printf("%d\n", x / y); break;
    default: puts("Unknown operator");
    }
}

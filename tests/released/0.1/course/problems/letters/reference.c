#include <stdio.h>

int main(void) {
    char word[8];
    int number, total = 0;
    scanf("%s", word);
    while (scanf("%d", &number) == 1 && number != 0) total += number;
    printf("Total: %d", word[0] == 'a' ? total : -total);
}

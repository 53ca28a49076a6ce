/* Every construct of the subset, with output that depends on each. */
#include <ctype.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define SIZE 5
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#ifndef LIMIT
#define LIMIT (SIZE * 2)
#endif
#if 0
This isn't C.
#endif

typedef enum { RED, GREEN = 5, BLUE } Colour;
enum shape { ROUND = -1, SQUARE };
typedef long wide;
const char *names[] = {"red", "green", "blue"};
int grid[2][3] = {{1, 2, 3}, {4}}, flat[][2] = {1, 2, 3, 4}, calls;
char words[2][6] = {"one", "three"};
static const double rate = 0.15;

int later(int);
wide factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }
void swap(int *a, int *b) { int kept = *a; *a = *b; *b = kept; }
int counter(void) { static int count = 10; return count++; }
int total(int rows[][3], int n) {
    int sum = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < 3; ++j) sum += rows[i][j];
    return sum;
}
const char *name(Colour colour) {
    switch (colour) {
    case RED: return names[0];
    case GREEN:
    case BLUE: return colour == GREEN ? names[1] : "blue";
    }
    return "none";
}

int main() {
    int a, b, list[SIZE] = {0};
    float x;
    char flag, text[20] = "ab";
    bool odd;
    if (scanf("%d%d %f", &a, &b, &x) != 3) exit(1);
    scanf("%c", &flag);
    printf("%d ", flag);
    scanf(" %c", &flag);
    odd = a & 1;
    printf("%d %d %d %d %d %d\n", a / 3, a % 3, -a >> 1, ~a ^ b, (a | b) & 0xF, !a);
    printf("[%5d|%-5d|%05d|%+d|%.3d|%x|%u|%c|%%]\n", a, a, a, a, a, a, a, toupper(flag));
    printf("[%f|%8.2f|%-8.0f|%08.3f|%g|%e|%g]\n", x, x, x, -x, x * 1e7, x / 3, x / 7);
    printf("%.9f %.9f %d\n", x / 3, x * rate, (int)x);
    printf("%.6f %.6f %.0f %.0f %.0f %d\n", sqrt(fabs(x)), pow(x, 2), floor(x), ceil(x), round(x), abs(a));
    printf("%d %d %u %ld\n", (char)(a * 50), (short)(a * 9000), 3u - a, factorial(abs(a) % 15));
    printf("%d %zu %d\n", a < strlen(text) - 3, sizeof list / sizeof(list[0]), (int)sizeof(wide));
    swap(&a, &b);
    for (int i = 0, j = LIMIT; i < SIZE; i++, j--) {
        if (i == 1) continue;
        list[i] += MAX(a, j) * i;
        if (list[i] > 60 && !(odd || b < 0)) break;
    }
    swap(&list[0], &list[2]);
    int k = 0;
    do printf("%d,", list[k]); while (++k < SIZE);
    while (1) {
        switch (k--) {
        default: calls += 100;
        case 4: calls++; break;
        case 2: continue;
        case 0: goto done;
        }
        calls *= 2;
    }
done:
    strcat(text, name(a > b ? GREEN : odd ? BLUE : RED));
    counter();
    printf("%s|%8s|%-6.2s|%d %d\n", text, words[1], words[0], strcmp(text, "abred") == 0, counter());
    puts("tab\t" "quote\" \101\x42");
    putchar('0' + (a > 0 || b > 0));
    register size_t place = abs(a) % 2;
    const int primes[] = {2, 3, 5}, *odd_primes = &primes[1];
    switch (place - 1 > 0 ? -1u : 0u) { case -1: printf("%d", odd_primes[place]); }
    k = 7, k <<= 2, k -= 1.5, k %= 9;
    printf(" %d %d %d %d %d %.1f\n", k, calls, total(grid, 2), flat[1][0], later(ROUND), odd ? 1 : 2.5);
    return scanf("%d", &a) == EOF ? 0 : 1;
}

int later(int n) { return n - 010; }

#include <stdio.h>

#define MOST 12

int main(void) {
    int locks, stocks, barrels;
    int sales = 0;
    scanf("%d", &locks);
    while (locks != -1) {
        scanf("%d %d", &stocks, &barrels);
        int good = locks >= 1 && locks <= MOST && stocks >= 1
            && stocks <= MOST && barrels >= 1 && barrels <= MOST;
        if (good)
            sales = sales + 45 * locks + 30 * stocks + 25 * barrels;
        scanf("%d", &locks);
    }
    double pay = 0.10 * sales;
    if (sales > 1000)
        pay = pay + 0.05 * (sales - 1000);
    if (sales > 1800)
        pay = pay + 0.05 * (sales - 1800);
    printf("Commission: %.2f\n", pay);
    return 0;
}

#include<stdio.h>
int main()
{
    int locks, stocks, barrels, tlocks, tstocks, tbarrels;
    float lprice, sprice, bprice, sales, comm;
    int c1, c2, c3, temp;
    lprice = 45.0; sprice = 30.0; bprice = 25.0;
    tlocks = tstocks = tbarrels = 0;
    printf("\nenter the number of locks and to exit the loop enter -1 for locks\n");
    scanf("%d", &locks);
    while (locks != -1) {
        c1 = (locks <= 0 || locks > 70);
        printf("enter the number of stocks and barrels\n");
        scanf("%d%d", &stocks, &barrels);
        c2 = (stocks <= 0 || stocks > 80);
        c3 = (barrels <= 0 || barrels > 90);
        if (c1 || c2 || c3) {
            printf("value not in the range\n");
            return 1;
        }
        temp = tlocks + locks;
        tlocks = temp;
        tstocks += stocks;
        tbarrels += barrels;
        printf("\nenter the number of locks and to exit the loop enter -1 for locks\n");
        scanf("%d", &locks);
    }
    if (tlocks == 0) {
        printf("Program terminates\n");
        return 0;
    }
    sales = lprice * tlocks + sprice * tstocks + bprice * tbarrels;
    printf("\nthe total sales=%f\n", sales);
    if (sales > 1800.0) {
        comm = 0.10 * 1000.0;
        comm = comm + 0.15 * 800;
        comm = comm + 0.20 * (sales - 1800.0);
    } else if (sales > 1000) {
        comm = 0.10 * 1000;
        comm = comm + 0.15 * (sales - 1000);
    } else
        comm = 0.10 * sales;
    printf("the commission is=%f\n", comm);
    return 0;
}

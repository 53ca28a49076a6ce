#include <stdio.h>
#include <stdlib.h>

int days[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

void main()
{
    int dd, mm, yy;
    char ok;
    do {
        ok = 'y';
        printf("Enter the date as dd mm yyyy: ");
        scanf("%d%d%d", &dd, &mm, &yy);
        if (dd < 1 || dd > 31 || mm < 1 || mm > 12 || yy < 1812 || yy > 2012) {
            printf("Value is not in the range\n");
            ok = 'n';
        }
    } while (ok == 'n');
    if (yy % 4 == 0)
        days[1] = 29;
    if (dd > days[mm - 1]) {
        printf("%d-%d-%d is an invalid date\n", dd, mm, yy);
        exit(0);
    }
    if (++dd > days[mm - 1]) {
        dd = 1;
        if (++mm > 12) {
            mm = 1;
            yy++;
        }
    }
    printf("The next date is %02d-%02d-%d\n", dd, mm, yy);
}

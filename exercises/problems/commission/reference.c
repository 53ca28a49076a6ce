#define MAX_LOCKS 70
#define MAX_STOCKS 80
#define MAX_BARRELS 90
#define LOCK_PRICE 45
#define STOCK_PRICE 30
#define BARREL_PRICE 25
#define FIRST_BAND 1000
#define SECOND_BAND 1800

enum { OUT_OF_RANGE = -2, END = -1 };

/* The commission in dollars. */
double commission(int locks, int stocks, int barrels) {
    if (locks == -1)
        return END;
    if (locks < 1 || locks > MAX_LOCKS)
        return OUT_OF_RANGE;
    if (stocks < 1 || stocks > MAX_STOCKS)
        return OUT_OF_RANGE;
    if (barrels < 1 || barrels > MAX_BARRELS)
        return OUT_OF_RANGE;
    int sales = LOCK_PRICE * locks + STOCK_PRICE * stocks + BARREL_PRICE * barrels;
    if (sales <= FIRST_BAND)
        return 0.10 * sales;
    if (sales <= SECOND_BAND)
        return 0.10 * FIRST_BAND + 0.15 * (sales - FIRST_BAND);
    return 0.10 * FIRST_BAND + 0.15 * (SECOND_BAND - FIRST_BAND) + 0.20 * (sales - SECOND_BAND);
}

#define MAX_MINUTES 600
#define FREE_MINUTES 30
#define HOURLY_RATE 2
#define DAILY_CAP 15

/* The fee in dollars, or -1 if an input is out of range. */
int parking_fee(int minutes, int vouchers) {
    if (minutes < 1 || minutes > MAX_MINUTES || vouchers < 0 || vouchers > 6)
        return -1;
    if (minutes <= FREE_MINUTES)
        return 0;
    int fee = HOURLY_RATE * ((minutes + 59) / 60);
    if (fee > DAILY_CAP)
        fee = DAILY_CAP;
    return vouchers >= fee ? 0 : fee - vouchers;
}

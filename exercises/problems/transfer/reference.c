#define SMALL 100

enum outcome { SENT, HELD, REFUSED, OUT_OF_RANGE };

enum outcome transfer(int amount, int balance, int verified) {
    if (amount < 1 || amount > 500 || balance < 0 || balance > 500)
        return OUT_OF_RANGE;
    if (verified < 0 || verified > 1)
        return OUT_OF_RANGE;
    if (amount > balance)
        return REFUSED;
    if (!verified && amount > SMALL)
        return HELD;
    return SENT;
}

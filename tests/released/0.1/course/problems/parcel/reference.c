#define HEAVY 5

double price(double kilos, int zone) {
    if (kilos < 0.5 || kilos > 9.5) return -1;
    return (kilos > HEAVY ? 8 : 4) + zone;
}

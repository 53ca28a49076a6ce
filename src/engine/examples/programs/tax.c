int tax(int income, int children) {
    int taxable = income - 9000 - children * 1500;
    int due = 0;
    if (taxable <= 0) return 0;
    if (taxable > 100000) {
        due = due + (taxable - 100000) * 45 / 100;
        taxable = 100000;
    }
    if (taxable > 35000) {
        due = due + (taxable - 35000) * 40 / 100;
        taxable = 35000;
    }
    due = due + taxable / 5;
    if (children > 2 && income < 50000) due = due / 2;
    return due;
}

int bill(int count, int price) {
    int total;
    int fee = 0;
    fee = 3;
    total = total + count * price;
    int free_items = count >= 10 ? 1 : 0;
    int discount = free_items * price;
    return total + fee;
}
